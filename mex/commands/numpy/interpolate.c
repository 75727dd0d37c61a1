/* The straight lines of cp.interp. */
#include "mex/numpy.h"

/* The two ends of each point's cell. */
typedef struct {
  cpg_array *places[2], *nodes[2];
} cell;

static cpg_array *line_through(cpg_scope *s, cpg_array *x, const cell *c, cpg_array *values) {
  cpg_array *ends[2], *lines[2];
  for (int k = 0; k < 2; k++) ends[k] = cpg_in_take(s, values, 0, c->places[k]);
  const bool is_traced = cpg_is_traced(x) || cpg_is_traced(c->nodes[0]) || cpg_is_traced(values);
  cpg_array *width = cpg_in_binary(s, CPG_OP_minus, c->nodes[1], c->nodes[0]);
  /* Past the ends a cell is empty. Its line is not used, but a NaN in it would reach a gradient. */
  if (is_traced)
    width =
        cpg_in_binary(s, CPG_OP_plus, width, cpg_in_binary(s, CPG_OP_eq, c->nodes[1], c->nodes[0]));
  cpg_array *slope =
      cpg_in_binary(s, CPG_OP_rdivide, cpg_in_binary(s, CPG_OP_minus, ends[1], ends[0]), width);
  for (int k = 0; k < 2; k++) {
    cpg_array *offset = cpg_in_binary(s, CPG_OP_minus, x, c->nodes[k]);
    lines[k] =
        cpg_in_binary(s, CPG_OP_plus, cpg_in_binary(s, CPG_OP_times, slope, offset), ends[k]);
  }
  /* An infinite point can spoil the line from one end and not from the other. */
  cpg_array *y = cpg_in_select(s, cpg_in_unary(s, CPG_OP_isnan, lines[0]), lines[1], lines[0]);
  cpg_array *is_level = cpg_in_binary(s, CPG_OP_and, cpg_in_unary(s, CPG_OP_isnan, y),
                                      cpg_in_binary(s, CPG_OP_eq, ends[0], ends[1]));
  cpg_array *is_last =
      cpg_in_binary(s, CPG_OP_ge, c->places[1], cpg_in_int64(s, cpg_count(values)));
  /* A traced point on a node has the slope of the cell after it. */
  cpg_array *is_before = cpg_in_binary(s, is_traced ? CPG_OP_lt : CPG_OP_le, x, c->nodes[0]);
  cpg_array *is_given = cpg_in_binary(s, CPG_OP_or, is_before, is_last);
  return cpg_in_select(s, cpg_in_binary(s, CPG_OP_or, is_given, is_level), ends[0], y);
}

/* (x, xp, fp), which are float64 but that the last may be complex128. Beyond the ends, the result
 * is the nearer end's value. */
static void run_interp(cpg_call *call) {
  cpg_scope *s = &call->scope;
  cpg_array *given = cpg_require(call, 3) ? cpg_numpy_operand(call, 0) : NULL;
  cpg_array *nodes = cpg_numpy_operand(call, 1), *values = cpg_numpy_operand(call, 2);
  cpg_array *x = cpg_in_flatten(s, given), *reached = CPG_IN(s, cpg_search, nodes, x), *y = NULL;
  cell c = {.places[1] = cpg_in_binary(s, CPG_OP_max, reached, cpg_in_int64(s, 1))};
  c.places[0] = cpg_in_binary(s, CPG_OP_wrap_minus, c.places[1], cpg_in_int64(s, 1));
  for (int k = 0; k < 2; k++) c.nodes[k] = cpg_in_take(s, nodes, 0, c.places[k]);
  if (cpg_is_complex(cpg_dtype_of(values))) {
    cpg_array *real = line_through(s, x, &c, cpg_in_unary(s, CPG_OP_real, values));
    y = line_through(s, x, &c, cpg_in_unary(s, CPG_OP_imag, values));
    y = cpg_in_binary(s, CPG_OP_complex, real, y);
  } else {
    y = line_through(s, x, &c, values);
  }
  if (cpg_count(nodes) > 1) y = cpg_in_select(s, cpg_in_unary(s, CPG_OP_isnan, x), x, y);
  y = cpg_in_reshape(s, y, cpg_shape_of(given));
  if (cpg_is_complex(cpg_dtype_of(y))) y = CPG_IN(s, cpg_keep_complex, y);
  cpg_return_numpy(call, y);
}

const cpg_command cpg_numpy_interpolate_commands[] = {
    {"__cpgpu_interp__", run_interp, 0, CPG_NUMPY}, {NULL, NULL, 0, CPG_PLAIN}};
