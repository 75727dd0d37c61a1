/* gradient and del2. The terms and their order are Octave's. Each is one formula for all elements,
 * since a pick past an end gets the end. What differs at an edge is broadcast from a slice, which
 * the planner stores if that is worth a launch. */
#include "mex/grids.h"
#include "order.h"

/* Along one axis. */
typedef struct {
  int axis;
  int64_t length;
  cpg_array *steps; /* one for all, or a vector of those between neighbours */
  bool is_even, is_unit;
} spacing;

/* `k` is -1 for steps of 1. */
static spacing read_spacing(cpg_call *call, int k, const cpg_array *x, int axis) {
  cpg_scope *s = &call->scope;
  spacing h = {axis, cpg_dim(x, axis), NULL, k < 0 || cpg_count_at(call, k) == 1, k < 0};
  h.steps = k < 0 ? cpg_in_double(s, 1) : cpg_floating_argument(call, k, true);
  if (k >= 0 && h.is_even && cpg_kind_at(call, k) == CPG_VALUE_FULL &&
      cpg_dtype_of(h.steps) == CPG_FLOAT64)
    h.is_unit = cpg_double_or(call, k, 0) == 1;
  if (h.is_even) return h;
  if (!cpg_is_vector_at(call, k) || cpg_count(h.steps) != h.length) cpg_decline(call);
  cpg_array *nodes = cpg_in_flatten(s, h.steps);
  cpg_array *near = CPG_IN(s, cpg_slice, nodes, &((cpg_span){0, 1, h.length - 1}));
  cpg_array *far = CPG_IN(s, cpg_slice, nodes, &((cpg_span){1, 1, h.length - 1}));
  h.steps = cpg_in_binary(s, CPG_OP_minus, far, near);
  return h;
}

static cpg_array *places_along(cpg_scope *s, const spacing *h) {
  cpg_shape line = {h->axis + 1, {0}};
  for (int k = 0; k <= h->axis; k++) line.dims[k] = k == h->axis ? h->length : 1;
  return cpg_in_iota(s, line);
}

static cpg_array *step_after(cpg_scope *s, const spacing *h, cpg_array *places) {
  return h->is_even ? h->steps : cpg_in_picked(s, h->steps, places);
}

static cpg_array *is_place(cpg_scope *s, cpg_array *places, int64_t place) {
  return cpg_in_binary(s, CPG_OP_eq, places, cpg_in_int64(s, place));
}

static cpg_array *over(cpg_scope *s, cpg_array *x, cpg_array *divisor) {
  return cpg_in_binary(s, CPG_OP_rdivide, x, divisor);
}

static cpg_array *as_precise_as(cpg_scope *s, cpg_array *x, const cpg_array *model) {
  const cpg_dtype dtype = cpg_real_dtype(cpg_dtype_of(model));
  return cpg_real_dtype(cpg_dtype_of(x)) == dtype ? x : cpg_in_cast(s, x, dtype);
}

static cpg_array *derivative(cpg_scope *s, cpg_array *x, const spacing *h) {
  const cpg_shape shape = cpg_shape_of(x);
  const int64_t last = h->length - 1;
  if (last == 0) return CPG_IN(s, cpg_zeros, cpg_real_dtype(cpg_dtype_of(x)), &shape);
  cpg_array *places = places_along(s, h), *previous = cpg_in_shifted(s, places, -1);
  cpg_array *ahead = cpg_in_take(s, x, h->axis, cpg_in_shifted(s, places, 1));
  cpg_array *rise = cpg_in_binary(s, CPG_OP_minus, ahead, cpg_in_take(s, x, h->axis, previous));
  cpg_array *is_last = is_place(s, places, last);
  cpg_array *is_end = cpg_in_binary(s, CPG_OP_or, is_place(s, places, 0), is_last);
  if (h->is_unit && cpg_is_floating(cpg_dtype_of(x)))
    return cpg_in_select(s, is_end, rise,
                         cpg_in_binary(s, CPG_OP_times, rise, cpg_in_double(s, 0.5)));
  cpg_array *step = step_after(s, h, places);
  cpg_array *across = cpg_in_binary(s, CPG_OP_plus, step_after(s, h, previous), step);
  if (cpg_real_dtype(cpg_dtype_of(x)) == CPG_FLOAT32) {
    step = as_precise_as(s, step, x);
    across = as_precise_as(s, across, x);
  }
  cpg_array *slope = over(s, rise, cpg_in_select(s, is_end, step, across));
  cpg_array *inner = cpg_in_int64(s, last - 1), *final = step_after(s, h, inner);
  cpg_array *near = over(s, cpg_in_take(s, x, h->axis, inner), final);
  cpg_array *far = over(s, cpg_in_take(s, x, h->axis, cpg_in_int64(s, last)), final);
  return as_precise_as(
      s, cpg_in_select(s, is_last, cpg_in_binary(s, CPG_OP_minus, far, near), slope), x);
}

/* A formula for one axis, whose steps do not count against the call's. */
static cpg_array *along_axis(cpg_call *call, int k, cpg_array *x, int axis,
                             cpg_array *(*formula)(cpg_scope *, cpg_array *, const spacing *)) {
  const spacing h = read_spacing(call, k, x, axis);
  cpg_scope s = cpg_open_within(&call->scope);
  cpg_array *result = formula(&s, x, &h);
  return cpg_close_into(&call->scope, &s, result);
}

static cpg_array *read_values(cpg_call *call) {
  const cpg_value_kind kind = cpg_kind_at(call, 0);
  if (kind == CPG_VALUE_ABSENT || kind == CPG_VALUE_OTHER) cpg_decline(call);
  return cpg_shaped_by(cpg_lazy_argument, call, 0);
}

/* Octave counts the columns' axis first. */
static int swapped(int axis) { return axis < 2 ? 1 - axis : axis; }

static void run_gradient(cpg_call *call) {
  cpg_array *x = read_values(call);
  if (!x) return;
  const cpg_dtype dtype = cpg_dtype_of(x);
  const int rank = cpg_rank(x), wanted = call->wanted > 1 ? call->wanted : 1;
  const bool is_shared = call->count == 1 || (call->count == 2 && cpg_count_at(call, 1) == 1);
  const bool is_column = rank == 2 && cpg_dim(x, 1) == 1;
  /* Octave reshapes the results of a longer array that has an axis of length 1. */
  bool suits =
      cpg_count(x) > 0 && dtype != CPG_BOOL && !(cpg_is_integer(dtype) && CPG_SINCE_OCTAVE(11));
  for (int axis = 0; axis < rank && rank > 2; axis++) suits &= cpg_dim(x, axis) > 1;
  if (!suits || wanted > (is_shared ? rank : call->count - 1) ||
      (call->count > 2 && call->count != rank + 1))
    cpg_decline(call);
  cpg_array *row =
      is_column ? cpg_in_reshape(&call->scope, x, (cpg_shape){2, {1, cpg_count(x)}}) : x;
  for (int k = wanted; k < call->count - 1; k++) read_spacing(call, k + 1, row, swapped(k));
  for (int k = 0; k < wanted && cpg_going(call); k++) {
    const int given = call->count == 1 ? -1 : (is_shared ? 1 : k + 1);
    const bool turns = is_column && k == 0;
    cpg_return(call, along_axis(call, given, turns ? x : row, turns ? 0 : swapped(k), derivative));
  }
}

/* Half the second derivative, at `places` that are not at an end. */
static cpg_array *curvature_at(cpg_scope *s, cpg_array *x, const spacing *h, cpg_array *places) {
  cpg_array *own = cpg_in_take(s, x, h->axis, places), *previous = cpg_in_shifted(s, places, -1);
  cpg_array *sides[] = {previous, cpg_in_shifted(s, places, 1)};
  cpg_array *steps[] = {step_after(s, h, previous), step_after(s, h, places)};
  const bool is_exact = h->is_unit && cpg_is_floating(cpg_dtype_of(x));
  for (int k = 0; k < 2; k++) {
    sides[k] = cpg_in_binary(s, CPG_OP_minus, cpg_in_take(s, x, h->axis, sides[k]), own);
    if (!is_exact) sides[k] = over(s, sides[k], steps[k]);
  }
  cpg_array *sum = cpg_in_binary(s, CPG_OP_plus, sides[0], sides[1]);
  sum = is_exact ? cpg_in_binary(s, CPG_OP_times, sum, cpg_in_double(s, 0.5))
                 : over(s, sum, cpg_in_binary(s, CPG_OP_plus, steps[0], steps[1]));
  return cpg_in_cast(s, sum, CPG_FLOAT64);
}

/* The line through the two curvatures that are nearest to the end at `edge`. */
static cpg_array *curvature_at_end(cpg_scope *s, cpg_array *x, const spacing *h, int64_t edge) {
  const int64_t inward = edge == 0 ? 1 : -1, cell = edge - (edge > 0);
  cpg_array *near = curvature_at(s, x, h, cpg_in_int64(s, edge + inward));
  if (h->length == 3) return near;
  cpg_array *far = curvature_at(s, x, h, cpg_in_int64(s, edge + 2 * inward));
  cpg_array *reach = step_after(s, h, cpg_in_int64(s, cell));
  cpg_array *gap = step_after(s, h, cpg_in_int64(s, cell + inward));
  near =
      cpg_in_binary(s, CPG_OP_times, over(s, cpg_in_binary(s, CPG_OP_plus, reach, gap), gap), near);
  far = cpg_in_binary(s, CPG_OP_times, over(s, reach, gap), far);
  return cpg_in_cast(s, cpg_in_binary(s, CPG_OP_minus, near, far), CPG_FLOAT64);
}

static cpg_array *curvature(cpg_scope *s, cpg_array *x, const spacing *h) {
  cpg_array *places = places_along(s, h), *result = curvature_at(s, x, h, places);
  for (int64_t edge = 0; edge < h->length; edge += h->length - 1) {
    cpg_array *at_end = curvature_at_end(s, x, h, edge);
    result = cpg_in_select(s, is_place(s, places, edge), at_end, result);
  }
  return result;
}

static void run_del2(cpg_call *call) {
  cpg_scope *s = &call->scope;
  cpg_array *x = cpg_expect(call, 1, INT32_MAX, 1) ? read_values(call) : NULL;
  if (!x) return;
  const cpg_shape shape = cpg_shape_of(x);
  const bool is_shared = call->count == 2 && cpg_count_at(call, 1) == 1;
  if (call->count - 1 > shape.rank) cpg_decline(call);
  cpg_array *sum = CPG_IN(s, cpg_zeros, CPG_FLOAT64, &shape);
  for (int axis = 0; axis < shape.rank; axis++) {
    const int given = is_shared ? 1 : (swapped(axis) + 1 < call->count ? swapped(axis) + 1 : -1);
    if (shape.dims[axis] >= 3 && cpg_count(x) > 0)
      sum = cpg_in_binary(s, CPG_OP_plus, sum, along_axis(call, given, x, axis, curvature));
    else if (given > 0 && cpg_count_at(call, given) != 1 &&
             (!cpg_is_vector_at(call, given) || cpg_count_at(call, given) != shape.dims[axis]))
      cpg_decline(call);
  }
  cpg_return(call, over(s, sum, cpg_in_double(s, shape.rank)));
}

const cpg_command cpg_octave_gradient_commands[] = {{"gradient", run_gradient, 0, CPG_PLAIN},
                                                    {"del2", run_del2, 0, CPG_PLAIN},
                                                    {NULL, NULL, 0, CPG_PLAIN}};
