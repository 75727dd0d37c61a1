/* Running totals, differences, and totals of groups. */
#include <math.h>

#include "mex/reduction.h"
#include "order.h"

static cpg_array *reversed(cpg_scope *s, cpg_array *x, int axis) {
  if (!x || cpg_dim(x, axis) < 2) return x;
  return CPG_IN(s, cpg_slice_axis, x, axis,
                ((cpg_span){cpg_dim(x, axis) - 1, -1, cpg_dim(x, axis)}));
}

/* The scan takes a phase of -pi for pi, as Octave 11 does not. So this tells whether an element had
 * the magnitude of the best before it, and just one of the two that phase. Waits. */
static bool ties_on_the_cut(cpg_call *call, cpg_array *x, cpg_array *running, int axis) {
  cpg_scope *s = &call->scope;
  if (!running || !cpg_is_complex(cpg_dtype_of(x)) || cpg_dim(x, axis) < 2) return false;
  const int64_t count = cpg_dim(x, axis) - 1;
  cpg_array *pair[] = {CPG_IN(s, cpg_slice_axis, x, axis, ((cpg_span){1, 1, count})),
                       CPG_IN(s, cpg_slice_axis, running, axis, ((cpg_span){0, 1, count}))};
  cpg_array *cut = cpg_in_cast(s, cpg_in_double(s, -M_PI), cpg_real_dtype(cpg_dtype_of(x)));
  cpg_array *size[2], *on_cut[2];
  for (int k = 0; k < 2; k++) {
    size[k] = cpg_in_unary(s, CPG_OP_abs, pair[k]);
    on_cut[k] = cpg_in_binary(s, CPG_OP_le, cpg_in_unary(s, CPG_OP_arg, pair[k]), cut);
  }
  return cpg_holds_anywhere(call, CPG_OP_and, cpg_in_binary(s, CPG_OP_eq, size[0], size[1]),
                            cpg_in_binary(s, CPG_OP_ne, on_cut[0], on_cut[1]));
}

/* From Octave 11, scans keep integers and take options, but no name of a class. */
static void run_scan_with_options(cpg_call *call) {
  cpg_scope *s = &call->scope;
  const bool totals = call->datum <= CPG_PRODUCT;
  const unsigned allowed = CPG_DIRECTION_WORDS | (totals ? CPG_NAN_WORDS : CPG_WORD_OMITNAN);
  cpg_reduction_options options;
  if (!cpg_expect(call, 1, 4, totals ? 1 : 2)) return;
  cpg_array *x = cpg_shaped_by(totals ? cpg_call_argument : cpg_argument, call, 0);
  if (!x || !cpg_read_reduction(call, 1, allowed, 0, &options)) return;
  const bool backwards = options.words & CPG_WORD_REVERSE;
  int axis = cpg_default_axis(x);
  if (options.dimensions == CPG_MAX_RANK) {
    x = cpg_in_reshape(s, x, (cpg_shape){2, {cpg_count(x), 1}});
    axis = 0;
  } else if (options.dimensions > 0) {
    cpg_read_axis(call, 1, &axis);
  }
  if (!cpg_going(call)) return;
  if (backwards && call->wanted == 2) cpg_decline(call);
  if (totals && cpg_dtype_of(x) == CPG_BOOL) x = cpg_as_floating(call, x);
  if (totals && (options.words & CPG_WORD_OMITNAN))
    x = CPG_IN(s, cpg_replace_nan, x, call->datum == CPG_PRODUCT);
  if (backwards) x = reversed(s, x, axis);
  cpg_array *running = CPG_IN(s, cpg_scan, call->datum, x, axis);
  if (!totals && ties_on_the_cut(call, x, running, axis)) cpg_decline(call);
  cpg_return(call, backwards ? reversed(s, running, axis) : running);
  if (call->wanted == 2) cpg_return_places(call, CPG_IN(s, cpg_scan_places, running, axis));
}

/* Only cumsum takes the name of a class, and only the extrema have places. All take MATLAB's words
 * for the direction. */
static void run_scan(cpg_call *call) {
  cpg_scope *s = &call->scope;
  if (CPG_SINCE_OCTAVE(11)) {
    run_scan_with_options(call);
    return;
  }
  const bool totals = call->datum <= CPG_PRODUCT;
  bool native = false, doubled = false, directed = false, backwards = false;
  int count = call->count;
  for (; count > 1 && cpg_is_text(call, count - 1); count--) {
    if (!directed &&
        (cpg_is_option(call, count - 1, "reverse") || cpg_is_option(call, count - 1, "forward"))) {
      directed = true;
      backwards = cpg_is_option(call, count - 1, "reverse");
      continue;
    }
    if (call->datum != CPG_SUM || native || doubled) break;
    native = cpg_is_option(call, count - 1, "native");
    doubled = cpg_is_option(call, count - 1, "double");
    if (!native && !doubled) break;
  }
  if (!cpg_expect(call, 1, 2 + call->count - count, totals ? 1 : 2)) return;
  cpg_array *x = cpg_shaped_by(cpg_call_argument, call, 0);
  if (!x) return;
  int axis = cpg_default_axis(x);
  if (count == 2 && !cpg_read_axis(call, 1, &axis)) return;
  if (call->wanted == 2) cpg_check(call, cpg_narrow(x));
  const cpg_reduction reduction = native && cpg_dtype_of(x) == CPG_BOOL ? CPG_MAX : call->datum;
  if (totals && !native) x = doubled ? cpg_in_cast(s, x, CPG_FLOAT64) : cpg_as_floating(call, x);
  if (backwards) x = reversed(s, x, axis);
  cpg_array *running = CPG_IN(s, cpg_scan, reduction, x, axis);
  cpg_return(call, backwards ? reversed(s, running, axis) : running);
  if (call->wanted < 2) return;
  cpg_array *places = CPG_IN(s, cpg_scan_places, running, axis);
  if (backwards && places)
    places = cpg_in_binary(s, CPG_OP_wrap_minus, cpg_in_int64(s, cpg_dim(x, axis) - 1),
                           reversed(s, places, axis));
  cpg_return_places(call, places);
}

static cpg_status difference(cpg_array *x, int axis, int64_t order, cpg_array **out) {
  if (order > 0 && order >= cpg_dim(x, axis))
    return cpg_slice_axis(x, axis, (cpg_span){0, 1, 0}, out);
  cpg_retain(x);
  for (int64_t k = 0; k < order; k++) {
    const int64_t count = cpg_dim(x, axis) - 1;
    cpg_scope s = cpg_open_scope();
    cpg_array *earlier = CPG_IN(&s, cpg_slice_axis, x, axis, ((cpg_span){0, 1, count}));
    cpg_array *later = CPG_IN(&s, cpg_slice_axis, x, axis, ((cpg_span){1, 1, count}));
    cpg_array *next = cpg_in_binary(&s, CPG_OP_minus, later, earlier);
    cpg_release(x);
    CPG_TRY(cpg_close_scope(&s, next, &x));
  }
  *out = x;
  return CPG_OK;
}

/* With no dimension given, an order that would use up the first one moves Octave on to later ones.
 * Only the last that it reaches has any effect. */
static void spill_order(const cpg_array *x, int *axis, int64_t *order) {
  int64_t left = *order;
  for (int k = *axis; k < cpg_rank(x) && left > 0; k++) {
    *axis = k;
    *order = cpg_dim(x, k) - 1;
    left -= *order;
  }
  if (left > 0) *order = left;
}

static void run_diff(cpg_call *call) {
  if (!cpg_expect(call, 1, 3, 1)) return;
  cpg_array *x = cpg_shaped_argument(call, 0);
  if (!x) return;
  int axis = cpg_default_axis(x);
  int64_t order = 1;
  cpg_shape given;
  const bool has_order = call->count > 1 && !(cpg_value_shape(call->arguments[1], &given) &&
                                              cpg_same_shape(&given, &(cpg_shape){2, {0, 0}}));
  if (has_order) cpg_read_integer(call, 1, &order);
  if (call->count == 3) cpg_read_axis(call, 2, &axis);
  if (order < 0 || order > INT32_MAX || axis >= cpg_rank(x)) cpg_decline(call);
  if (!cpg_going(call)) return;
  if (call->count < 3 && cpg_dim(x, axis) <= order) {
    if (cpg_count(x) == 1) {
      cpg_return(call, CPG_IN(&call->scope, cpg_slice, x, ((cpg_span[]){{0, 1, 0}, {0, 1, 0}})));
      return;
    }
    spill_order(x, &axis, &order);
  }
  if (cpg_dtype_of(x) == CPG_BOOL && (call->count == 3 || order != 0 || cpg_count(x) > 0))
    x = cpg_as_floating(call, x);
  cpg_return(call, CPG_IN(&call->scope, difference, x, axis, order));
}

const cpg_command cpg_octave_scan_commands[] = {
    {"cumsum", run_scan, CPG_SUM, CPG_PLAIN}, {"cumprod", run_scan, CPG_PRODUCT, CPG_PLAIN},
    {"cummin", run_scan, CPG_MIN, CPG_PLAIN}, {"cummax", run_scan, CPG_MAX, CPG_PLAIN},
    {"diff", run_diff, 0, CPG_PLAIN},         {NULL, NULL, 0, CPG_PLAIN}};
