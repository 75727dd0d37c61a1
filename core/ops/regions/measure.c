/* Statistics of labelled regions. One region is a masked reduction, and several are groups. */
#include <math.h>

#include "core/graph/steps.h"
#include "cpgpu/toolboxes/regions.h"

/* Either `groups` is set, or there is one region: `mask`, or without that everything. Group 0 has
 * the elements that were not asked for, and the last group has none. */
typedef struct {
  cpg_shape shape; /* of the elements */
  cpg_array *mask;
  cpg_grouping groups;
  cpg_array *slots; /* the group of each entry of the index, in its shape */
} regions;

static cpg_array *as_type(cpg_scope *s, cpg_array *x, cpg_dtype dtype) {
  return CPG_IN(s, cpg_numpy_cast, x, dtype);
}

static cpg_array *combined(cpg_scope *s, cpg_operation operation, cpg_array *a, cpg_array *b) {
  return CPG_IN(s, cpg_numpy_binary, operation, a, b);
}

static cpg_array *constant(cpg_scope *s, double value, cpg_dtype dtype) {
  return cpg_in_cast(s, cpg_in_double(s, value), dtype);
}

static cpg_array *spread(cpg_scope *s, const regions *r, cpg_array *x) {
  return CPG_IN(s, cpg_numpy_broadcast, x, &r->shape);
}

/* The type of the same order that the searches and the groups take. */
static cpg_dtype ordinary(cpg_dtype dtype) {
  return dtype == CPG_BOOL ? CPG_UINT8 : dtype == CPG_FLOAT16 ? CPG_FLOAT32 : dtype;
}

static void find_groups(cpg_scope *outer, regions *r, cpg_array *labels, cpg_array *index) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  const cpg_dtype dtype = ordinary(cpg_dtype_of(labels));
  const int64_t none = cpg_count(index) + 1;
  cpg_array *wanted = as_type(s, index, dtype), *set = cpg_in_flatten(s, wanted);
  cpg_array *places = CPG_IN(s, cpg_members, set, wanted, true);
  cpg_array *fits = combined(s, CPG_OP_eq, wanted, index);
  places = cpg_in_reshape(s, places, cpg_shape_of(index));
  r->slots = cpg_in_also(outer, cpg_in_select(s, fits, places, cpg_in_int64(s, none)));
  labels = cpg_in_flatten(s, as_type(s, labels, dtype));
  cpg_array *groups = CPG_IN(s, cpg_members, set, labels, true);
  r->mask = cpg_in_also(outer, cpg_in_with_int(s, CPG_OP_gt, groups, 0));
  r->groups = (cpg_grouping){cpg_in_result_of(outer, s, groups), 0, none + 1};
}

static regions find_regions(cpg_scope *s, cpg_array *x, cpg_array *labels, cpg_array *index) {
  regions r = {.shape = cpg_shape_of(x)};
  if (!labels) return r;
  const cpg_shape own = cpg_shape_of(labels);
  CPG_DO(s, cpg_numpy_broadcast_shapes(&r.shape, &own, &r.shape));
  labels = spread(s, &r, labels);
  if (index && cpg_rank(index) > 0)
    find_groups(s, &r, labels, index);
  else
    r.mask = cpg_in_flatten(s, combined(s, index ? CPG_OP_eq : CPG_OP_gt, labels,
                                        index ? index : constant(s, 0, CPG_BOOL)));
  return r;
}

static cpg_array *elements(cpg_scope *s, const regions *r, cpg_array *x) {
  return cpg_in_flatten(s, spread(s, r, x));
}

/* `x` where an element is in a region, and elsewhere a value that changes nothing. */
static cpg_array *masked(cpg_scope *s, const regions *r, cpg_array *x, double neutral) {
  if (!r->mask) return x;
  cpg_array *other = constant(s, neutral, cpg_dtype_of(x));
  return CPG_IN(s, cpg_numpy_where, r->mask, x, other);
}

/* Gives each element the value of its region. */
static cpg_array *handed_out(cpg_scope *s, const regions *r, cpg_array *each) {
  return r->slots ? cpg_in_take(s, each, 0, r->groups.labels) : each;
}

static cpg_array *sizes(cpg_scope *outer, const regions *r) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  cpg_array *counts = r->slots  ? CPG_IN(s, cpg_count_groups, &r->groups)
                      : r->mask ? cpg_in_reduce_all(s, CPG_SUM, as_type(s, r->mask, CPG_FLOAT64))
                                : cpg_in_int64(s, cpg_shape_count(&r->shape));
  return cpg_in_result_of(outer, s, as_type(s, counts, CPG_FLOAT64));
}

/* Groups are summed in float64, and one region as NumPy's `sum` does. */
static cpg_array *sums(cpg_scope *outer, const regions *r, cpg_array *x) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  const cpg_dtype own = cpg_dtype_of(x);
  cpg_dtype dtype = cpg_dtype_kind(own) == CPG_KIND_UNSIGNED ? CPG_UINT64 : CPG_INT64;
  if (r->slots || cpg_is_floating(own)) dtype = r->slots ? CPG_FLOAT64 : own;
  x = masked(s, r, as_type(s, x, dtype), 0);
  cpg_array *total = NULL;
  if (!r->slots)
    total = CPG_IN(s, cpg_numpy_reduce, CPG_SUM, x, 1, false);
  else if (!cpg_stopped(s))
    total = cpg_scope_keep(s, cpg_reduce_groups(CPG_SUM, x, 0, &r->groups, &s->made, NULL));
  return cpg_in_result_of(outer, s, total);
}

static cpg_array *variances(cpg_scope *outer, const regions *r, cpg_array *x) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  if (r->slots || !cpg_is_floating(cpg_dtype_of(x))) x = as_type(s, x, CPG_FLOAT64);
  cpg_array *counts = sizes(s, r);
  cpg_array *wide = as_type(s, x, ordinary(cpg_dtype_of(x)));
  cpg_array *means =
      as_type(s, combined(s, CPG_OP_rdivide, sums(s, r, wide), counts), cpg_dtype_of(x));
  cpg_array *apart = combined(s, CPG_OP_minus, x, handed_out(s, r, means));
  cpg_array *other = cpg_has_parts(x) ? cpg_in_unary(s, CPG_OP_conj, apart) : apart;
  cpg_array *squares = sums(s, r, combined(s, CPG_OP_times, apart, other));
  return cpg_in_result_of(outer, s, combined(s, CPG_OP_rdivide, squares, counts));
}

/* An empty group has 0. NaN counts as the largest value of a group, but spoils a lone region. */
static cpg_array *extrema(cpg_scope *outer, const regions *r, cpg_array *x, bool is_least) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  const cpg_reduction reduction = is_least ? CPG_MIN : CPG_MAX;
  const cpg_dtype dtype = cpg_dtype_of(x);
  if (!r->slots) {
    x = masked(s, r, x, is_least ? INFINITY : -INFINITY);
    return cpg_in_result_of(outer, s, CPG_IN(s, cpg_numpy_reduce, reduction, x, 1, false));
  }
  cpg_array *zero = constant(s, 0, dtype);
  cpg_array *each = CPG_IN(s, cpg_group_extrema, reduction, x, &r->groups, zero);
  if (!is_least && cpg_is_floating(dtype)) {
    cpg_array *is_nan = cpg_in_cast(s, cpg_in_unary(s, CPG_OP_isnan, x), CPG_UINT8);
    cpg_array *no = constant(s, 0, CPG_UINT8);
    cpg_array *has_nan = CPG_IN(s, cpg_group_extrema, CPG_MAX, is_nan, &r->groups, no);
    each = cpg_in_select(s, cpg_in_cast(s, has_nan, CPG_BOOL), constant(s, NAN, dtype), each);
  }
  return cpg_in_result_of(outer, s, each);
}

/* The place of an extremum in C order, as a double. Of several, a group's maximum is the last and
 * any other the first, as a stable sort would have it. A lone region with none gives Inf. */
static cpg_array *places_of_extrema(cpg_scope *outer, const regions *r, cpg_array *x,
                                    bool is_least) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  const bool is_first = is_least || !r->slots;
  cpg_array *best = handed_out(s, r, extrema(s, r, x, is_least));
  cpg_array *hits = combined(s, CPG_OP_eq, x, best);
  if (r->slots && cpg_is_floating(cpg_dtype_of(x)))
    hits = cpg_in_binary(s, CPG_OP_or, hits,
                         cpg_in_binary(s, CPG_OP_and, cpg_in_unary(s, CPG_OP_isnan, x),
                                       cpg_in_unary(s, CPG_OP_isnan, best)));
  cpg_shape reversed = r->shape;
  for (int axis = 0; axis < reversed.rank; axis++)
    reversed.dims[axis] = r->shape.dims[reversed.rank - 1 - axis];
  cpg_array *order = cpg_in_iota(s, reversed);
  order = cpg_in_cast(s, cpg_in_flatten(s, CPG_IN(s, cpg_reverse_axes, order)), CPG_FLOAT64);
  order = cpg_in_select(s, hits, order, cpg_in_double(s, is_first ? INFINITY : -INFINITY));
  cpg_array *zero = cpg_in_double(s, 0);
  cpg_array *places =
      r->slots ? CPG_IN(s, cpg_group_extrema, is_first ? CPG_MIN : CPG_MAX, order, &r->groups, zero)
               : cpg_in_reduce_all(s, CPG_MIN, masked(s, r, order, INFINITY));
  return cpg_in_result_of(outer, s, places);
}

static cpg_array *asked_for(cpg_scope *s, const regions *r, cpg_array *each) {
  if (!r->slots) return each;
  return cpg_in_reshape(s, cpg_in_take(s, each, 0, r->slots), cpg_shape_of(r->slots));
}

/* Adds one subscript of each region to those that `joined` has, along the last axis. */
static cpg_array *with_subscript(cpg_scope *s, cpg_array *joined, cpg_array *next) {
  const int axis = cpg_rank(next);
  next = cpg_in_reshape(s, next, cpg_with_length(cpg_shape_of(next), axis, 1));
  return joined ? cpg_in_joined(s, axis, joined, next) : next;
}

static cpg_array *centres(cpg_scope *outer, const regions *r, cpg_array *x) {
  cpg_array *joined = NULL, *masses = sums(outer, r, elements(outer, r, x));
  for (int axis = 0; axis < cpg_rank(x); axis++) {
    cpg_scope scope = cpg_open_inside(outer), *s = &scope;
    cpg_shape line = {cpg_rank(x), {0}};
    for (int k = 0; k < line.rank; k++) line.dims[k] = k == axis ? cpg_dim(x, k) : 1;
    cpg_array *places = cpg_in_cast(s, cpg_in_iota(s, line), CPG_FLOAT64);
    cpg_array *moments = sums(s, r, elements(s, r, combined(s, CPG_OP_times, x, places)));
    cpg_array *next = asked_for(s, r, combined(s, CPG_OP_rdivide, moments, masses));
    joined = cpg_in_result_of(outer, s, with_subscript(s, joined, next));
  }
  return joined;
}

static cpg_array *subscripts(cpg_scope *outer, const regions *r, cpg_array *places) {
  cpg_array *joined = NULL;
  int64_t stride = cpg_shape_count(&r->shape);
  for (int axis = 0; axis < r->shape.rank; axis++) {
    cpg_scope scope = cpg_open_inside(outer), *s = &scope;
    const int64_t length = cpg_greatest(r->shape.dims[axis], 1);
    stride = cpg_greatest(stride / length, 1);
    cpg_array *next = as_type(s, asked_for(s, r, places), CPG_INT64);
    next = combined(s, CPG_OP_floor_quotient, next, cpg_in_int64(s, stride));
    next = combined(s, CPG_OP_floor_remainder, next, cpg_in_int64(s, length));
    joined = cpg_in_result_of(outer, s, with_subscript(s, joined, next));
  }
  return joined;
}

/* Fails unless the scalar `x` is finite and at least `least`. */
static void require(cpg_scope *s, cpg_array *x, double least, const char *cause) {
  cpg_scope inner = cpg_open_inside(s);
  const double value = cpg_in_value_of(s, &inner, cpg_in_also(&inner, x));
  if (!(isfinite(value) && value >= least)) CPG_DO(s, CPG_FAIL(CPG_ERROR_ARGUMENT, "%s", cause));
}

static cpg_array *measure_extrema(cpg_scope *s, const regions *r, cpg_region_statistic statistic,
                                  cpg_array *x) {
  const cpg_dtype dtype = cpg_dtype_of(x);
  const bool is_least = statistic == CPG_REGION_MINIMUM || statistic == CPG_REGION_MINIMUM_PLACE;
  x = elements(s, r, as_type(s, x, ordinary(dtype)));
  if (statistic == CPG_REGION_MINIMUM || statistic == CPG_REGION_MAXIMUM) {
    if (!r->slots) require(s, sizes(s, r), 1, "the region is empty");
    return as_type(s, asked_for(s, r, extrema(s, r, x, is_least)), dtype);
  }
  cpg_array *places = places_of_extrema(s, r, x, is_least);
  if (!r->slots) require(s, places, 0, "the region is empty, or has a NaN");
  return subscripts(s, r, places);
}

static cpg_array *measure(cpg_scope *s, const regions *r, cpg_region_statistic statistic,
                          cpg_array *x) {
  switch (statistic) {
  case CPG_REGION_SUM: return asked_for(s, r, sums(s, r, elements(s, r, x)));
  case CPG_REGION_MEAN:
    x = sums(s, r, elements(s, r, x));
    return asked_for(s, r, combined(s, CPG_OP_rdivide, x, sizes(s, r)));
  case CPG_REGION_VARIANCE: return asked_for(s, r, variances(s, r, elements(s, r, x)));
  case CPG_REGION_DEVIATION: {
    /* A variance is never negative, so this root needs no bet on being real. */
    x = asked_for(s, r, variances(s, r, elements(s, r, x)));
    return as_type(s, cpg_in_unary(s, CPG_OP_sqrt, cpg_in_unary(s, CPG_OP_abs, x)),
                   cpg_dtype_of(x));
  }
  case CPG_REGION_CENTRE: return centres(s, r, x);
  default: return measure_extrema(s, r, statistic, x);
  }
}

cpg_status cpg_measure_regions(cpg_region_statistic statistic, cpg_array *x, cpg_array *labels,
                               cpg_array *index, cpg_array **out) {
  const bool are_groups = labels && index && cpg_rank(index) > 0;
  const bool orders = statistic >= CPG_REGION_MINIMUM && statistic != CPG_REGION_CENTRE;
  if (cpg_has_parts(labels) || cpg_has_parts(index))
    return CPG_FAIL(CPG_ERROR_TYPE, "the labels and the index must be real");
  if (cpg_has_parts(x) && (are_groups || orders))
    return CPG_FAIL(CPG_ERROR_TYPE, "the input must be real");
  if (statistic >= CPG_REGION_CENTRE && (cpg_rank(x) == 0 || cpg_rank(index) == CPG_MAX_RANK))
    return CPG_FAIL(CPG_ERROR_SHAPE, "the input must be at least 1-d, and the index below %d-d",
                    CPG_MAX_RANK);
  cpg_scope s = cpg_open_scope();
  const regions r = find_regions(&s, x, labels, index);
  if (!cpg_stopped(&s) && cpg_shape_count(&r.shape) == 0 && (are_groups || orders))
    s.status = CPG_FAIL(CPG_ERROR_SHAPE, "the input is empty");
  return cpg_close_scope(&s, cpg_stopped(&s) ? NULL : measure(&s, &r, statistic, x), out);
}
