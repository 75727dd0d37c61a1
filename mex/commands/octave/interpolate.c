/* Interpolation along one axis. The terms and their order are Octave's, so that its rounding and
 * its infinities are too. */
#include "mex/grids.h"
#include "order.h"

enum { MOST_ORDER = 16 };

typedef enum { LINEAR, NEAREST, PREVIOUS, NEXT, PCHIP, CUBIC } option;

static cpg_array *linear(cpg_scope *s, const cpg_axis_grid *grid, cpg_array *y, cpg_array *points) {
  cpg_array *cell = cpg_in_cells(s, grid, points, grid->count - 2);
  cpg_array *next = cpg_in_shifted(s, cell, 1), *near = cpg_in_nodes(s, grid, cell, points);
  cpg_array *base = cpg_in_take(s, y, 0, cell);
  cpg_array *slope = cpg_in_binary(s, CPG_OP_minus, cpg_in_take(s, y, 0, next), base);
  if (grid->nodes) {
    cpg_array *width = cpg_in_binary(s, CPG_OP_minus, cpg_in_nodes(s, grid, next, points), near);
    slope = cpg_in_binary(s, CPG_OP_rdivide, slope, width);
  }
  cpg_array *offset = cpg_in_binary(s, CPG_OP_minus, points, near);
  return cpg_in_binary(s, CPG_OP_plus, cpg_in_binary(s, CPG_OP_times, slope, offset), base);
}

static cpg_array *nearest(cpg_scope *s, const cpg_axis_grid *grid, cpg_array *y,
                          cpg_array *points) {
  cpg_array *cell = cpg_in_cells(s, grid, points, grid->count - 2);
  cpg_array *next = cpg_in_shifted(s, cell, 1), *near = cpg_in_nodes(s, grid, cell, points);
  cpg_array *sum = cpg_in_binary(s, CPG_OP_plus, near, cpg_in_nodes(s, grid, next, points));
  cpg_array *middle = cpg_in_binary(s, CPG_OP_times, sum, cpg_in_double(s, 0.5));
  return cpg_in_take(s, y, 0,
                     cpg_in_select(s, cpg_in_short_of(s, grid, points, middle), cell, next));
}

static cpg_array *stepwise(cpg_scope *s, cpg_axis_grid grid, cpg_array *y, cpg_array *points,
                           bool takes_next) {
  const int64_t last = grid.count - 1;
  if (takes_next) grid = cpg_reversed_grid(s, grid);
  cpg_array *place = cpg_in_cells(s, &grid, points, last);
  if (takes_next) place = cpg_in_binary(s, CPG_OP_wrap_minus, cpg_in_int64(s, last), place);
  return cpg_in_take(s, y, 0, place);
}

/* The rows of `x` at the near or the `far` end of each cell. */
static cpg_array *ends_of_cells(cpg_scope *s, cpg_array *x, bool far) {
  return CPG_IN(s, cpg_slice_axis, x, 0, ((cpg_span){far, 1, cpg_dim(x, 0) - 1}));
}

static cpg_array *across_cells(cpg_scope *s, cpg_array *x) {
  return cpg_in_binary(s, CPG_OP_minus, ends_of_cells(s, x, true), ends_of_cells(s, x, false));
}

/* The terms of each cell's cubic, from the highest power. */
static void hermite_terms(cpg_scope *s, cpg_array *nodes, cpg_array *y, cpg_array **terms) {
  cpg_array *slopes = cpg_in_monotone_slopes(s, nodes, y, 0), *gaps[2];
  CPG_DO(s, cpg_evaluate(slopes));
  cpg_array *width = across_cells(s, nodes);
  cpg_array *secant = cpg_in_binary(s, CPG_OP_rdivide, across_cells(s, y), width);
  for (int end = 0; end < 2; end++) {
    gaps[end] = cpg_in_binary(s, CPG_OP_minus, ends_of_cells(s, slopes, end), secant);
    gaps[end] = cpg_in_binary(s, CPG_OP_rdivide, gaps[end], width);
  }
  cpg_array *bend = cpg_in_binary(s, CPG_OP_plus, gaps[0], gaps[1]);
  terms[0] = cpg_in_binary(s, CPG_OP_rdivide, bend, width);
  terms[1] = cpg_in_binary(s, CPG_OP_minus, cpg_in_unary(s, CPG_OP_uminus, bend), gaps[0]);
  terms[2] = ends_of_cells(s, slopes, false);
  terms[3] = ends_of_cells(s, y, false);
}

static cpg_array *monotone_cubic(cpg_scope *outer, cpg_axis_grid grid, cpg_array *y,
                                 cpg_array *points) {
  cpg_scope scope = cpg_open_within(outer), *s = &scope;
  if (grid.survey.sense < 0) {
    y = CPG_IN(s, cpg_slice_axis, y, 0, ((cpg_span){grid.count - 1, -1, grid.count}));
    grid = cpg_reversed_grid(s, grid);
  }
  cpg_array *terms[4];
  hermite_terms(s, cpg_in_all_nodes(s, &grid), y, terms);
  CPG_DO(s, cpg_evaluate_together(2, terms));
  cpg_array *cell = cpg_in_cells(s, &grid, points, grid.count - 2);
  cpg_array *offset = cpg_in_binary(s, CPG_OP_minus, points, cpg_in_nodes(s, &grid, cell, points));
  cpg_array *result = cpg_in_take(s, terms[0], 0, cell);
  for (int k = 1; k < 4; k++)
    result = cpg_in_binary(s, CPG_OP_plus, cpg_in_binary(s, CPG_OP_times, result, offset),
                           cpg_in_take(s, terms[k], 0, cell));
  return cpg_close_into(outer, s, result);
}

/* Gives whether to extrapolate. */
static bool read_options(cpg_call *call, int k, option *method, cpg_array **outside) {
  static const char *const names[] = {"linear", "nearest", "previous", "next",
                                      "pchip",  "cubic",   NULL};
  bool extrapolates = false;
  for (; k < call->count; k++) {
    if (cpg_is_option(call, k, "extrap")) {
      extrapolates = true;
    } else if (cpg_is_text(call, k)) {
      *method = cpg_option_or(call, k, names, LINEAR);
    } else {
      *outside = cpg_read_outside(call, k);
      extrapolates = false;
    }
  }
  return extrapolates;
}

/* interp1 ([x,] y, points, ...), where y is a vector, or else has columns and points is one. */
static void run_interp1(cpg_call *call) {
  cpg_scope *s = &call->scope;
  if (!cpg_expect(call, 2, 6, 1)) return;
  const int first = call->count > 2 && !cpg_is_text(call, 2);
  option method = LINEAR;
  cpg_array *outside = NULL;
  const bool extrapolates = read_options(call, first + 2, &method, &outside);
  cpg_array *y = cpg_floating_argument(call, first, method < PCHIP);
  cpg_array *given = cpg_floating_argument(call, first + 1, false);
  if (!given) return;
  cpg_shape shape = cpg_octave_shape(given);
  if (cpg_is_vector_at(call, first))
    y = cpg_in_flatten(s, y);
  else if (cpg_octave_shape(y).rank == 2 && cpg_is_vector_at(call, first + 1) && cpg_count(y) > 0)
    shape = (cpg_shape){2, {cpg_count(given), cpg_dim(y, 1)}};
  else
    cpg_decline(call);
  const int64_t count = cpg_dim(y, 0);
  if (count < 2 || cpg_count(given) == 0 || (first == 1 && cpg_count_at(call, 0) != count))
    cpg_decline(call);
  if (!cpg_going(call)) return;
  cpg_axis_grid grid = first == 1 ? cpg_read_grid(call, 0, count, 1) : cpg_unit_grid(count);
  cpg_require_monotonic(call, &grid, 1);
  if (!cpg_going(call)) return;
  cpg_array *points = cpg_in_flatten(s, given);
  cpg_array *result = method == LINEAR    ? linear(s, &grid, y, points)
                      : method == NEAREST ? nearest(s, &grid, y, points)
                      : method >= PCHIP   ? monotone_cubic(s, grid, y, points)
                                          : stepwise(s, grid, y, points, method == NEXT);
  if (!extrapolates)
    result = cpg_in_masked(s, result, cpg_in_outside(s, &grid, points, true), outside);
  cpg_return(call, cpg_in_reshape(s, result, shape));
}

static bool is_floating(const cpg_call *call, int k) {
  cpg_dtype dtype = CPG_BOOL;
  const cpg_value_kind kind = cpg_kind_at(call, k);
  return (kind == CPG_VALUE_DEVICE || kind == CPG_VALUE_FULL || kind == CPG_VALUE_RANGE) &&
         cpg_value_dtype(call->arguments[k], &dtype) && cpg_is_floating(dtype);
}

/* piecewise (breaks, coefficients, points), for ppval of one curve; false for anything unusual. */
static void run_piecewise(cpg_call *call) {
  cpg_scope *s = &call->scope;
  if (!cpg_expect(call, 3, 3, 1)) return;
  bool suits = is_floating(call, 0) && is_floating(call, 1) && is_floating(call, 2);
  cpg_array *terms = suits ? cpg_argument(call, 1) : NULL;
  cpg_array *given = suits ? cpg_argument(call, 2) : NULL;
  const int64_t pieces = cpg_dim(terms, 0), order = cpg_dim(terms, 1);
  cpg_dtype breaks = CPG_BOOL;
  suits = suits && cpg_value_dtype(call->arguments[0], &breaks) && !cpg_is_complex(breaks) &&
          !cpg_is_complex(cpg_dtype_of(given)) && cpg_count_at(call, 0) == pieces + 1 &&
          cpg_count(terms) == pieces * order && cpg_count(terms) > 0 && order <= MOST_ORDER;
  if (!suits) {
    cpg_return_bool(call, false);
    return;
  }
  const cpg_axis_grid grid = cpg_read_grid(call, 0, pieces + 1, 1);
  cpg_array *points = cpg_in_flatten(s, given), *result = NULL;
  cpg_array *cell = cpg_in_cells(s, &grid, points, pieces - 1);
  cpg_array *offset = cpg_in_binary(s, CPG_OP_minus, points, cpg_in_nodes(s, &grid, cell, points));
  terms = cpg_in_flatten(s, terms);
  for (int64_t k = 0; k < order; k++) {
    cpg_array *term = cpg_in_take(s, terms, 0, cpg_in_shifted(s, cell, k * pieces));
    result = k == 0 ? term
                    : cpg_in_binary(s, CPG_OP_plus, cpg_in_binary(s, CPG_OP_times, result, offset),
                                    term);
  }
  cpg_return(call, cpg_in_reshape(s, result, cpg_shape_of(given)));
}

static cpg_array *part_of(cpg_scope *s, cpg_operation part, cpg_array *x) {
  return cpg_is_complex(cpg_dtype_of(x)) ? cpg_in_unary(s, part, x) : x;
}

/* __pchip_deriv__ (nodes, values, dim). Octave 7 takes only the real part of the values. */
static void run_slopes(cpg_call *call) {
  cpg_scope *s = &call->scope;
  cpg_array *nodes = cpg_expect(call, 2, 3, 1) ? cpg_argument(call, 0) : NULL;
  cpg_array *values = cpg_argument(call, 1);
  const int axis = cpg_double_or(call, 2, 1) == 2;
  if (cpg_count(nodes) < 2 || cpg_dim(values, axis) != cpg_count(nodes) ||
      cpg_octave_shape(values).rank > 2)
    cpg_decline(call);
  if (!cpg_going(call)) return;
  nodes = part_of(s, CPG_OP_real, nodes);
  cpg_array *slopes = cpg_in_monotone_slopes(s, nodes, part_of(s, CPG_OP_real, values), axis);
  if (cpg_is_complex(cpg_dtype_of(values)) && CPG_SINCE_OCTAVE(8)) {
    cpg_array *imaginary = cpg_in_monotone_slopes(s, nodes, part_of(s, CPG_OP_imag, values), axis);
    slopes = cpg_in_binary(s, CPG_OP_complex, slopes, imaginary);
    slopes = CPG_IN(s, cpg_let_narrow, slopes);
  }
  cpg_return(call, slopes);
}

const cpg_command cpg_octave_interpolate_commands[] = {
    {"__pchip_deriv__", run_slopes, 0, CPG_PLAIN},
    {"interp1", run_interp1, 0, CPG_PLAIN},
    {"piecewise", run_piecewise, 0, CPG_PLAIN},
    {NULL, NULL, 0, CPG_PLAIN}};
