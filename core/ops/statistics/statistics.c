/* Reductions over several axes, norms, moments and order statistics, composed of lazy operations.
 */
#include <math.h>

#include "core/ops/gradients/rules.h"
#include "core/ops/order/keys.h"

static bool has_axis(cpg_axes axes, int axis) { return (axes & cpg_one_axis(axis)) != 0; }

static cpg_array *in_constant(cpg_scope *s, double value, const cpg_array *like) {
  if (s->status != CPG_OK) return NULL;
  return cpg_in_cast(s, cpg_in_double(s, value), cpg_real_dtype(cpg_dtype_of(like)));
}

static cpg_array *in_scaled(cpg_scope *s, cpg_array *x, double factor) {
  return cpg_in_binary(s, CPG_OP_times, x, cpg_in_double(s, factor));
}

static cpg_array *in_sum(cpg_scope *s, cpg_array *x, cpg_axes axes) {
  return CPG_IN(s, cpg_reduce_axes, CPG_SUM, x, axes);
}

int64_t cpg_reduced_count(const cpg_array *x, cpg_axes axes) {
  int64_t count = 1;
  for (int axis = 0; axis < cpg_rank(x); axis++)
    if (has_axis(axes, axis)) count *= cpg_dim(x, axis);
  return count;
}

cpg_shape cpg_reduced_shape(const cpg_array *x, cpg_axes axes) {
  cpg_shape shape = cpg_shape_of(x);
  for (int axis = 0; axis < shape.rank; axis++)
    if (has_axis(axes, axis)) shape.dims[axis] = 1;
  return shape;
}

/* Brings the reduced axes of `x` together as the middle one of three. They gather where the first
 * of them is, so that neighbours need no transposition. */
static cpg_array *in_merged(cpg_scope *s, cpg_array *x, cpg_axes axes) {
  const int rank = cpg_rank(x);
  int first = 0;
  while (first < rank && (!has_axis(axes, first) || cpg_dim(x, first) == 1)) first++;
  cpg_shape merged = {3, {1, 1, 1}};
  int order[CPG_MAX_RANK];
  int placed = 0;
  for (int group = 0; group < 3; group++)
    for (int axis = 0; axis < rank; axis++) {
      const int own_group = axis < first ? 0 : 2 - has_axis(axes, axis);
      if (own_group != group) continue;
      order[placed++] = axis;
      merged.dims[group] *= cpg_dim(x, axis);
    }
  return cpg_in_reshape(s, CPG_IN(s, cpg_permute, x, rank, order), merged);
}

cpg_status cpg_reduce_axes(cpg_reduction reduction, cpg_array *x, cpg_axes axes, cpg_array **out) {
  int last = 0, long_axes = 0;
  bool whole = true, passed = false, apart = false;
  for (int axis = 0, rank = cpg_rank(x); axis < rank; axis++) {
    if (cpg_dim(x, axis) == 1) continue;
    if (has_axis(axes, axis)) {
      last = axis;
      long_axes++;
      apart = passed;
    } else {
      whole = false;
      passed = long_axes > 0;
    }
  }
  if (long_axes == 1) return cpg_reduce(reduction, x, last, out);

  cpg_scope s = cpg_open_scope();
  cpg_shape shape = cpg_reduced_shape(x, axes);
  if (whole || apart || long_axes == 0) {
    x = whole ? cpg_in_reduce_all(&s, reduction, x)
              : cpg_in_reduce(&s, reduction, in_merged(&s, x, axes), 1);
    return cpg_close_scope(&s, cpg_in_reshape(&s, x, shape), out);
  }
  /* Neighbours become one axis by a change of shape alone. */
  shape.dims[last] = cpg_reduced_count(x, axes);
  return cpg_close_scope(&s, cpg_in_reduce(&s, reduction, cpg_in_reshape(&s, x, shape), last), out);
}

/* The linear indices of the elements of `x` that are first along each of `axes`. */
static cpg_array *in_first_indices(cpg_scope *s, const cpg_array *x, cpg_axes axes) {
  cpg_span spans[CPG_MAX_RANK];
  for (int axis = 0; axis < cpg_rank(x); axis++)
    spans[axis] = (cpg_span){0, 1, has_axis(axes, axis) ? 1 : cpg_dim(x, axis)};
  cpg_array *indices = cpg_in_iota(s, cpg_shape_of(x));
  return CPG_IN(s, cpg_slice, indices, spans);
}

cpg_status cpg_linear_places(cpg_array *x, cpg_axes axes, cpg_array *places, cpg_array **out) {
  cpg_scope s = cpg_open_scope();
  if (cpg_count(places) <= 1) return cpg_close_scope(&s, places, out);

  cpg_array *offsets = cpg_in_flatten(&s, in_first_indices(&s, x, ~axes));
  cpg_array *chosen = cpg_in_reshape(&s, cpg_in_take(&s, offsets, 0, places), cpg_shape_of(places));
  cpg_array *indices = cpg_in_binary(&s, CPG_OP_wrap_plus, in_first_indices(&s, x, axes), chosen);
  if (indices) cpg_declare_bounds(indices, 0, cpg_count(x) - 1);
  return cpg_close_scope(&s, indices, out);
}

cpg_status cpg_count_true(cpg_array *mask, cpg_axes axes, cpg_array **out) {
  cpg_scope s = cpg_open_scope();
  cpg_array *count = in_sum(&s, cpg_in_cast(&s, mask, CPG_FLOAT64), axes);
  if (count) cpg_declare_bounds(count, 0, cpg_reduced_count(mask, axes));
  return cpg_close_scope(&s, count, out);
}

cpg_status cpg_replace_nan(cpg_array *x, double value, cpg_array **out) {
  cpg_scope s = cpg_open_scope();
  if (!cpg_is_floating(cpg_dtype_of(x))) return cpg_close_scope(&s, x, out);

  cpg_array *missing = cpg_in_unary(&s, CPG_OP_isnan, x);
  return cpg_close_scope(&s, cpg_in_select(&s, missing, in_constant(&s, value, x), x), out);
}

cpg_status cpg_spread_nan(cpg_array *x, cpg_axes axes, cpg_array *reduced, cpg_array **out) {
  cpg_scope s = cpg_open_scope();
  if (!cpg_is_floating(cpg_dtype_of(x))) return cpg_close_scope(&s, reduced, out);

  cpg_array *missing = cpg_in_unary(&s, CPG_OP_isnan, x);
  cpg_array *spoiled = CPG_IN(&s, cpg_reduce_axes, CPG_ANY, missing, axes);
  cpg_array *nan = in_constant(&s, NAN, reduced);
  return cpg_close_scope(&s, cpg_in_select(&s, spoiled, nan, reduced), out);
}

/* Adding and taking away a number larger than every partial sum leaves high parts on a grid so
 * coarse that they add exactly, in any order. Only the sum of the small remainders is rounded. */
static cpg_array *in_accurate_real_sum(cpg_scope *s, cpg_array *x, cpg_axes axes) {
  cpg_array *bound = in_scaled(s, in_sum(s, cpg_in_unary(s, CPG_OP_abs, x), axes), 4);
  cpg_array *usable =
      cpg_in_binary(s, CPG_OP_lt, in_scaled(s, bound, 2), cpg_in_double(s, INFINITY));
  cpg_array *pivot = cpg_in_select(s, usable, bound, in_constant(s, 0, x));
  cpg_array *high = cpg_in_binary(s, CPG_OP_minus, cpg_in_binary(s, CPG_OP_plus, pivot, x), pivot);
  cpg_array *low = cpg_in_binary(s, CPG_OP_minus, x, high);
  return cpg_in_binary(s, CPG_OP_plus, in_sum(s, high, axes), in_sum(s, low, axes));
}

cpg_status cpg_accurate_sum(cpg_array *x, cpg_axes axes, cpg_array **out) {
  CPG_TRY(cpg_settle(x));
  cpg_scope s = cpg_open_scope();
  if (!cpg_is_complex(cpg_dtype_of(x)))
    return cpg_close_scope(&s, in_accurate_real_sum(&s, x, axes), out);

  cpg_array *re = in_accurate_real_sum(&s, cpg_in_unary(&s, CPG_OP_real, x), axes);
  cpg_array *im = in_accurate_real_sum(&s, cpg_in_unary(&s, CPG_OP_imag, x), axes);
  cpg_array *sum = cpg_in_binary(&s, CPG_OP_complex, re, im);
  /* An array made from two parts would stay complex; the result of arithmetic narrows. */
  return cpg_close_scope(&s, cpg_in_binary(&s, CPG_OP_plus, sum, cpg_in_double(&s, 0)), out);
}

static cpg_array *in_sum_of_squares(cpg_scope *s, cpg_array *x, cpg_axes axes) {
  return in_sum(s, cpg_in_unary(s, CPG_OP_abs2, x), axes);
}

/* The magnitude tells the graph that the root needs no domain check. */
static cpg_array *in_root(cpg_scope *s, cpg_array *x) {
  return cpg_in_unary(s, CPG_OP_sqrt, cpg_in_unary(s, CPG_OP_abs, x));
}

static cpg_array *in_rescaled_norm(cpg_scope *s, cpg_array *x, cpg_axes axes, double scale) {
  return in_scaled(s, in_root(s, in_sum_of_squares(s, in_scaled(s, x, scale), axes)), 1 / scale);
}

/* Squares of singles fit in a double. Doubles are summed at three scales, which can share one pass,
 * and the plain sum tells which of them kept its digits. */
static cpg_array *in_euclidean_norm(cpg_scope *s, cpg_array *x, cpg_axes axes) {
  if (cpg_real_dtype(cpg_dtype_of(x)) == CPG_FLOAT32) {
    cpg_array *sum = in_sum_of_squares(s, cpg_in_cast(s, x, CPG_FLOAT64), axes);
    return cpg_in_cast(s, in_root(s, sum), CPG_FLOAT32);
  }
  cpg_array *sum = in_sum_of_squares(s, x, axes);
  cpg_array *huge = cpg_in_binary(s, CPG_OP_eq, sum, cpg_in_double(s, INFINITY));
  cpg_array *tiny = cpg_in_binary(s, CPG_OP_lt, sum, cpg_in_double(s, 0x1p-900));
  cpg_array *norm = cpg_in_select(s, huge, in_rescaled_norm(s, x, axes, 0x1p-600), in_root(s, sum));
  return cpg_in_select(s, tiny, in_rescaled_norm(s, x, axes, 0x1p600), norm);
}

static cpg_array *in_power_of_magnitude(cpg_scope *s, cpg_array *x, double exponent) {
  return cpg_in_binary(s, CPG_OP_power, cpg_in_unary(s, CPG_OP_abs, x), cpg_in_double(s, exponent));
}

static cpg_array *in_general_norm(cpg_scope *s, cpg_array *x, cpg_axes axes, double p) {
  cpg_array *size = cpg_in_unary(s, CPG_OP_abs, x);
  if (p == 1) return in_sum(s, size, axes);

  cpg_array *extreme = CPG_IN(s, cpg_reduce_axes, p > 0 ? CPG_MAX : CPG_MIN, size, axes);
  if (isinf(p)) return CPG_IN(s, cpg_spread_nan, x, axes, extreme);

  /* The comparison keeps 0 / 0 and Inf / Inf out. */
  cpg_array *ratio =
      cpg_in_select(s, cpg_in_binary(s, CPG_OP_eq, size, extreme), in_constant(s, 1, x),
                    cpg_in_binary(s, CPG_OP_rdivide, size, extreme));
  cpg_array *sum = in_sum(s, in_power_of_magnitude(s, ratio, p), axes);
  return cpg_in_binary(s, CPG_OP_times, extreme, in_power_of_magnitude(s, sum, 1 / p));
}

/* The scalings that are not chosen would give its steps a gradient of NaN. */
static cpg_array *in_scaled_norm(cpg_scope *s, cpg_array *x, cpg_axes axes, double p) {
  const cpg_bracket bracket = cpg_begin_rule();
  cpg_array *norm = p == 2 ? in_euclidean_norm(s, x, axes) : in_general_norm(s, x, axes, p);
  CPG_IN_END_RULE(s, bracket, &cpg_norm_derivative, &p, &norm, x);
  return norm;
}

cpg_status cpg_vector_norm(cpg_array *x, cpg_axes axes, double p, cpg_array **out) {
  if (!cpg_is_floating(cpg_dtype_of(x)))
    return CPG_FAIL(CPG_ERROR_TYPE, "a norm needs a floating-point array");
  if (!(p >= 0 || isinf(p)))
    return CPG_FAIL(CPG_ERROR_ARGUMENT, "the order of a norm must not be negative or NaN");

  cpg_scope s = cpg_open_scope();
  cpg_array *norm = NULL;
  if (cpg_reduced_count(x, axes) == 0) {
    const cpg_shape shape = cpg_reduced_shape(x, axes);
    cpg_array *value = in_constant(&s, p < 0 ? INFINITY : 0, x);
    norm = CPG_IN(&s, cpg_broadcast, value, &shape);
  } else if (p == 0) {
    cpg_array *present = cpg_in_binary(&s, CPG_OP_ne, x, cpg_in_double(&s, 0));
    norm =
        cpg_in_cast(&s, CPG_IN(&s, cpg_count_true, present, axes), cpg_real_dtype(cpg_dtype_of(x)));
  } else {
    norm = p == 1 || isinf(p) ? in_general_norm(&s, x, axes, p) : in_scaled_norm(&s, x, axes, p);
  }
  return cpg_close_scope(&s, norm, out);
}

static cpg_array *in_count_of_numbers(cpg_scope *s, cpg_array *x, cpg_axes axes) {
  cpg_array *present = cpg_in_unary(s, CPG_OP_not, cpg_in_unary(s, CPG_OP_isnan, x));
  return CPG_IN(s, cpg_count_true, present, axes);
}

cpg_status cpg_mean(cpg_array *x, cpg_axes axes, bool omit_nan, cpg_array **out) {
  cpg_scope s = cpg_open_scope();
  cpg_array *terms = omit_nan ? CPG_IN(&s, cpg_replace_nan, x, 0) : x;
  cpg_array *count = omit_nan ? in_count_of_numbers(&s, x, axes)
                              : cpg_in_double(&s, (double)cpg_reduced_count(x, axes));
  cpg_array *mean = cpg_in_binary(&s, CPG_OP_rdivide, in_sum(&s, terms, axes), count);
  return cpg_close_scope(&s, mean, out);
}

cpg_array *cpg_in_variance(cpg_scope *s, cpg_array *x, cpg_axes axes, cpg_array *mean,
                           double correction, double fallback, bool omit_nan) {
  cpg_array *gaps = cpg_in_binary(s, CPG_OP_minus, x, mean);
  /* The slope of a square that is left out would still be NaN. */
  if (omit_nan && cpg_is_traced(gaps))
    gaps = cpg_in_select(s, cpg_in_unary(s, CPG_OP_isnan, x), in_constant(s, 0, gaps), gaps);
  cpg_array *squares = cpg_in_unary(s, CPG_OP_abs2, gaps);
  if (!squares) return NULL;
  cpg_array *divisor = NULL;
  if (omit_nan) {
    squares = cpg_in_select(s, cpg_in_unary(s, CPG_OP_isnan, x), in_constant(s, 0, x), squares);
    cpg_array *count = in_count_of_numbers(s, x, axes), *less = cpg_in_double(s, correction);
    divisor = cpg_in_select(s, cpg_in_binary(s, CPG_OP_gt, count, less),
                            cpg_in_binary(s, CPG_OP_minus, count, less),
                            in_scaled(s, cpg_in_unary(s, CPG_OP_sign, count), fallback));
  } else {
    const double count = (double)cpg_reduced_count(x, axes);
    divisor = cpg_in_double(s, count > correction ? count - correction : (count > 0) * fallback);
  }
  return cpg_in_binary(s, CPG_OP_rdivide, in_sum(s, squares, axes), divisor);
}

cpg_status cpg_variance(cpg_array *x, cpg_axes axes, cpg_array *mean, int correction, bool omit_nan,
                        cpg_array **out) {
  cpg_scope s = cpg_open_scope();
  return cpg_close_scope(&s, cpg_in_variance(&s, x, axes, mean, correction, 1, omit_nan), out);
}

/* Sorts the elements that go into each result along the middle one of three axes. */
static cpg_array *in_sorted_lanes(cpg_scope *outer, cpg_array *x, cpg_axes axes) {
  CPG_DO(outer, cpg_narrow(x));
  cpg_scope s = cpg_open_inside(outer);
  cpg_array *lanes = in_merged(&s, x, axes);
  if (cpg_is_complex(cpg_dtype_of(x))) lanes = CPG_IN(&s, cpg_keep_complex, lanes);
  return cpg_in_result_of(outer, &s, lanes ? cpg_in_sort(&s, lanes, 1, false, NULL) : NULL);
}

/* The element of each lane at its own int64 place. */
static cpg_array *in_lane_element(cpg_scope *s, cpg_array *lanes, cpg_array *places) {
  cpg_array *indices = CPG_IN(s, cpg_linear_places, lanes, cpg_one_axis(1), places);
  return cpg_in_reshape(s, cpg_in_take(s, cpg_in_flatten(s, lanes), 0, indices),
                        cpg_reduced_shape(lanes, cpg_one_axis(1)));
}

static cpg_array *in_truncated(cpg_scope *s, cpg_array *x) {
  return cpg_in_cast(s, cpg_in_unary(s, CPG_OP_fix, x), CPG_INT64);
}

static cpg_array *in_half_of(cpg_scope *s, cpg_operation operation, cpg_array *a, cpg_array *b) {
  return cpg_in_binary(s, CPG_OP_rdivide, cpg_in_binary(s, operation, a, b), cpg_in_double(s, 2));
}

static cpg_array *in_midpoint(cpg_scope *s, cpg_array *low, cpg_array *high, bool saturate) {
  if (!low || cpg_dtype_of(low) == CPG_BOOL) return high;
  cpg_array *halved = in_half_of(s, CPG_OP_plus, low, high);
  if (saturate || !cpg_is_integer(cpg_dtype_of(low))) return halved;
  cpg_array *alike = cpg_in_binary(s, CPG_OP_eq, cpg_in_unary(s, CPG_OP_sign, low),
                                   cpg_in_unary(s, CPG_OP_sign, high));
  cpg_array *stepped = cpg_in_binary(s, CPG_OP_plus, low, in_half_of(s, CPG_OP_minus, high, low));
  return cpg_in_select(s, alike, stepped, halved);
}

static cpg_array *in_each_at(cpg_scope *s, cpg_array *lanes, int64_t place) {
  return cpg_in_take(s, lanes, 1, cpg_in_int64(s, place));
}

cpg_array *cpg_in_middle(cpg_scope *s, cpg_array *lanes, bool omit_nan, bool saturate) {
  if (cpg_stopped(s)) return NULL;
  if (!omit_nan || !cpg_is_floating(cpg_dtype_of(lanes))) {
    const int64_t count = cpg_dim(lanes, 1);
    cpg_array *high = in_each_at(s, lanes, count / 2);
    return count % 2 ? high : in_midpoint(s, in_each_at(s, lanes, count / 2 - 1), high, saturate);
  }
  cpg_array *half = in_scaled(s, in_count_of_numbers(s, lanes, cpg_one_axis(1)), 0.5);
  cpg_array *high = in_lane_element(s, lanes, in_truncated(s, half));
  cpg_array *less = cpg_in_binary(s, CPG_OP_minus, half, cpg_in_double(s, 0.5));
  cpg_array *low = in_lane_element(s, lanes, in_truncated(s, less));
  cpg_array *even = cpg_in_binary(s, CPG_OP_eq, half, cpg_in_unary(s, CPG_OP_fix, half));
  return cpg_in_select(s, even, in_midpoint(s, low, high, saturate), high);
}

/* Of all the elements, which are floating. The places are those of the middle two, and the last. */
static cpg_array *in_selected_median(cpg_scope *s, cpg_array *x, bool omit_nan) {
  cpg_array *count = omit_nan ? in_count_of_numbers(s, cpg_in_flatten(s, x), CPG_ALL_AXES)
                              : cpg_in_double(s, (double)cpg_count(x));
  cpg_array *last = cpg_in_with(s, CPG_OP_minus, count, 1);
  cpg_array *parts[] = {in_scaled(s, last, 0.5), in_scaled(s, count, 0.5), last};
  cpg_array *places = in_truncated(s, CPG_IN(s, cpg_concatenate, 0, 3, parts));
  cpg_array *found = CPG_IN(s, cpg_ranked, x, places), *high = cpg_in_part(s, found, 0, 1, 1);
  cpg_array *odd = cpg_in_binary(s, CPG_OP_eq, parts[0], cpg_in_unary(s, CPG_OP_fix, parts[0]));
  cpg_array *median =
      cpg_in_select(s, odd, high, in_midpoint(s, cpg_in_part(s, found, 0, 0, 1), high, true));
  cpg_array *greatest = cpg_in_part(s, found, 0, 2, 1);
  return cpg_in_select(s, cpg_in_unary(s, CPG_OP_isnan, greatest), greatest, median);
}

cpg_status cpg_median(cpg_array *x, cpg_axes axes, bool omit_nan, bool saturate, cpg_array **out) {
  if (cpg_count(x) == 0) return CPG_FAIL(CPG_ERROR_ARGUMENT, "an empty array has no median");
  cpg_scope s = cpg_open_scope();
  CPG_DO(&s, cpg_narrow(x));
  if (cpg_is_worth_selecting(x) && cpg_reduced_count(x, axes) == cpg_count(x)) {
    cpg_array *selected = in_selected_median(&s, x, omit_nan);
    return cpg_close_scope(&s, cpg_in_reshape(&s, selected, cpg_reduced_shape(x, axes)), out);
  }
  cpg_array *lanes = in_sorted_lanes(&s, x, axes);
  cpg_array *median = cpg_in_middle(&s, lanes, omit_nan, saturate);
  cpg_array *last = omit_nan ? NULL : in_each_at(&s, lanes, cpg_reduced_count(x, axes) - 1);
  if (last) median = CPG_IN(&s, cpg_spread_nan, last, 0, median);
  return cpg_close_scope(&s, cpg_in_reshape(&s, median, cpg_reduced_shape(x, axes)), out);
}

static cpg_array *in_run_lengths(cpg_scope *s, cpg_array *lanes) {
  cpg_array *place = cpg_in_iota(s, (cpg_shape){2, {1, cpg_dim(lanes, 1)}});
  cpg_array *before = cpg_in_binary(s, CPG_OP_wrap_minus, place, cpg_in_int64(s, 1));
  cpg_array *previous =
      cpg_in_take(s, lanes, 1, cpg_in_binary(s, CPG_OP_max, before, cpg_in_int64(s, 0)));
  cpg_array *step = cpg_in_binary(s, CPG_OP_minus, lanes, previous);
  cpg_array *begins = cpg_in_binary(s, CPG_OP_ne, step, cpg_in_double(s, 0));
  cpg_array *marks = cpg_in_select(s, begins, before, cpg_in_int64(s, -1));
  return cpg_in_binary(s, CPG_OP_wrap_minus, place, CPG_IN(s, cpg_scan, CPG_MAX, marks, 1));
}

cpg_status cpg_sorted_runs(cpg_array *x, cpg_axes axes, cpg_array **sorted, cpg_array **lengths) {
  if (cpg_count(x) == 0) return CPG_FAIL(CPG_ERROR_ARGUMENT, "an empty array has no runs");
  cpg_scope s = cpg_open_scope();
  cpg_array *lanes = in_sorted_lanes(&s, x, axes);
  return cpg_close_with_pair(&s, lanes ? in_run_lengths(&s, lanes) : NULL, lengths, lanes, sorted);
}

cpg_status cpg_longest_run(cpg_array *sorted, cpg_array *lengths, cpg_array **out) {
  cpg_scope s = cpg_open_scope();
  cpg_array *ends = cpg_in_reduce(&s, CPG_ARGMAX, lengths, 1);
  return cpg_close_scope(&s, in_lane_element(&s, sorted, ends), out);
}
