/* What the methods accumarray, histc, ismember, unique and quantile call. Those named "plain" take
 * a method's own arguments, and serve its ordinary calls. For any other they give false, and the
 * method goes its longer way. */
#include <math.h>
#include <stdlib.h>

#include "mex/reduction.h"
#include "mex/subscripts.h"
#include "order.h"

/* The first two arguments: subscripts, which the caller has checked, and how many groups. They
 * count from `datum`. */
static bool read_grouping(cpg_call *call, cpg_grouping *grouping) {
  *grouping = (cpg_grouping){.labels = cpg_argument(call, 0), .first = call->datum};
  return cpg_read_integer(call, 1, &grouping->count);
}

/* sizes = count_groups (subscripts, count) */
static void run_count_groups(cpg_call *call) {
  cpg_grouping grouping;
  if (!cpg_expect(call, 2, 2, 1) || !read_grouping(call, &grouping)) return;
  cpg_array *sizes = CPG_IN(&call->scope, cpg_count_groups, &grouping);
  cpg_return(call, cpg_in_cast(&call->scope, sizes, CPG_FLOAT64));
}

/* [totals, sizes] = reduce_groups (subscripts, count, "sum", values, dimension) */
static void run_reduce_groups(cpg_call *call) {
  static const char *const names[] = {
      [CPG_SUM] = "sum", [CPG_PRODUCT] = "prod", [CPG_MIN] = "min", [CPG_MAX] = "max", NULL};
  cpg_grouping grouping;
  int reduction = CPG_SUM, axis = 0;
  if (!cpg_expect(call, 5, 5, 2) || !read_grouping(call, &grouping) ||
      !cpg_read_option(call, 2, names, &reduction) || !cpg_read_axis(call, 4, &axis))
    return;
  cpg_array *x = cpg_argument(call, 3), *totals = NULL, *sizes = NULL;
  if (reduction == CPG_SUM || reduction == CPG_PRODUCT) x = cpg_as_floating(call, x);
  CPG_DO(&call->scope, cpg_reduce_groups(reduction, x, axis, &grouping, &totals,
                                         call->wanted > 1 ? &sizes : NULL));
  cpg_return(call, totals);
  if (sizes) cpg_return(call, cpg_in_cast(&call->scope, sizes, CPG_FLOAT64));
  cpg_release(totals);
  cpg_release(sizes);
}

/* Whether argument `k` is a full array of numbers with elements, and then of what real type. */
static bool has_numbers(const cpg_call *call, int k, cpg_dtype *dtype) {
  if (k >= call->count || cpg_count_at(call, k) == 0) return false;
  const cpg_value_kind kind = cpg_kind_at(call, k);
  cpg_shape shape;
  *dtype = cpg_real_dtype_at(call, k);
  return cpg_value_shape(call->arguments[k], &shape) &&
         (cpg_value_array(call->arguments[k]) || kind == CPG_VALUE_FULL || kind == CPG_VALUE_RANGE);
}

/* That argument, if it is real too. Otherwise NULL. */
static cpg_array *real_numbers(cpg_call *call, int k) {
  cpg_dtype dtype = CPG_BOOL;
  cpg_array *x = has_numbers(call, k, &dtype) ? cpg_shaped_argument(call, k) : NULL;
  return cpg_is_complex(cpg_dtype_of(x)) ? NULL : x;
}

/* The largest of the indices, or any bound on it up to `length`. 0 if one is not valid. */
static int64_t extent_of(cpg_call *call, cpg_array *indices, int64_t length) {
  cpg_subscript checked = cpg_span_subscript(0, 1, 0);
  int64_t extent = 0;
  if (!cpg_going(call)) return 0;
  const cpg_status status = cpg_checked_subscript(indices, length, &checked, &extent, &(double){0});
  cpg_release_subscript(&checked);
  return status != CPG_ERROR_INDEX && cpg_check(call, status) ? extent : 0;
}

/* largest_subscript (subscripts): Inf if one is not valid. */
static void run_largest_subscript(cpg_call *call) {
  if (!cpg_expect(call, 1, 1, 1)) return;
  const int64_t extent = extent_of(call, cpg_argument(call, 0), 0);
  cpg_return_double(call, extent > 0 ? (double)extent : INFINITY);
}

/* count_of_groups (labels), of int64 labels that count from 0: Inf if one is negative. */
static void run_count_of_groups(cpg_call *call) {
  if (!cpg_expect(call, 1, 1, 1)) return;
  cpg_array *labels = cpg_argument(call, 0);
  if (!labels) return;
  cpg_scope s = cpg_open_scope();
  cpg_array *counts =
      cpg_in_binary(&s, CPG_OP_plus, cpg_in_cast(&s, labels, CPG_FLOAT64), cpg_in_double(&s, 1));
  cpg_array *valid = cpg_in_binary(&s, CPG_OP_ge, labels, cpg_in_int64(&s, 0));
  cpg_array *highest =
      cpg_in_reduce_all(&s, CPG_MAX, cpg_in_select(&s, valid, counts, cpg_in_double(&s, INFINITY)));
  double count = 0;
  if (cpg_check(call, cpg_close_and_read(&s, highest, CPG_FLOAT64, &count)))
    cpg_return_double(call, count);
}

/* The size in argument `k` of accumarray, or rank 0 if it is left to the subscripts. */
static bool read_size(cpg_call *call, int k, int64_t subscripts, cpg_shape *size) {
  double lengths[CPG_MAX_RANK], count = 1;
  cpg_dtype dtype = CPG_BOOL;
  size->rank = 0;
  if (k == call->count || (cpg_kind_at(call, k) == CPG_VALUE_FULL && cpg_count_at(call, k) == 0))
    return true;
  const int64_t rank = cpg_count_at(call, k);
  cpg_shape given;
  if (!has_numbers(call, k, &dtype) || !cpg_value_dtype(call->arguments[k], &dtype) ||
      dtype != CPG_FLOAT64 || rank < 2 || rank > CPG_MAX_RANK ||
      (subscripts > 1 && rank != subscripts) || !cpg_value_shape(call->arguments[k], &given) ||
      given.dims[1] != rank || !cpg_read_doubles(call, k, CPG_MAX_RANK, lengths, &size->rank))
    return false;
  for (int axis = 0; axis < size->rank; axis++) {
    count *= lengths[axis];
    if (!(lengths[axis] >= 1 && count < 0x1p53) || lengths[axis] != floor(lengths[axis]))
      return false;
    size->dims[axis] = (int64_t)lengths[axis];
  }
  return true;
}

/* The subscripts of accumarray: a vector for each axis. */
typedef struct {
  int count;
  cpg_array *vectors[CPG_MAX_RANK];
  cpg_array *matrix; /* whose columns those are, or NULL */
} subscript_vectors;

/* Argument `k` is a matrix of them, unless others follow from argument `rest` on. */
static bool read_vectors(cpg_call *call, int k, int rest, subscript_vectors *v) {
  cpg_array *first = real_numbers(call, k);
  const bool apart = call->count > rest;
  const int64_t count = apart ? call->count - rest + 1 : cpg_dim(first, 1);
  if (cpg_rank(first) != 2 || count > CPG_MAX_RANK) return false;
  *v = (subscript_vectors){(int)count, {first}, apart || count == 1 ? NULL : first};
  for (int axis = 0; axis < count; axis++) {
    if (v->matrix)
      v->vectors[axis] = CPG_IN(&call->scope, cpg_slice_axis, first, 1, ((cpg_span){axis, 1, 1}));
    else if (axis > 0)
      v->vectors[axis] = real_numbers(call, rest + axis - 1);
    const cpg_array *vector = v->vectors[axis];
    if (!vector || cpg_dtype_of(vector) == CPG_BOOL ||
        cpg_count(vector) != cpg_count(v->vectors[0]))
      return false;
  }
  return true;
}

/* The groups that they name, counting from 1; NULL if one is not valid. */
static cpg_array *linear_labels(cpg_call *call, cpg_scope *s, const subscript_vectors *v,
                                cpg_shape *size) {
  const bool sized = size->rank > 0;
  if (!sized) *size = (cpg_shape){v->count > 1 ? v->count : 2, {1, 1}};
  /* One look at a whole matrix, which is remembered, mostly shows each column to be in range. */
  const int64_t bound = sized && v->matrix ? extent_of(call, v->matrix, size->dims[0]) : INT64_MAX;
  cpg_array *labels = NULL;
  int64_t stride = 1;
  for (int axis = 0; axis < v->count; stride *= size->dims[axis++]) {
    cpg_array *vector = v->vectors[axis];
    const int64_t length = !sized ? 0 : v->count > 1 ? size->dims[axis] : cpg_shape_count(size);
    const int64_t extent = bound <= length ? bound : extent_of(call, vector, length);
    if (extent == 0 || (sized ? extent > length : (double)extent * (double)stride >= 0x1p53))
      return NULL;
    if (!sized) size->dims[axis] = extent;
    if (v->count > 1) vector = cpg_in_cast(s, cpg_in_flatten(s, vector), CPG_INT64);
    if (axis > 0) {
      vector = cpg_in_binary(s, CPG_OP_wrap_minus, vector, cpg_in_int64(s, 1));
      vector = cpg_in_linear_places(s, labels, vector, stride);
    }
    labels = vector;
  }
  return labels;
}

/* An empty group has what argument 0 holds, or 0 if argument 1 is true and no value would lose to
 * that. */
static cpg_array *extrema(cpg_call *call, cpg_array *x, const cpg_grouping *grouping) {
  cpg_array *other = cpg_in_cast(&call->scope, cpg_argument(call, 0), cpg_dtype_of(x));
  if (!other) return NULL;
  if (cpg_double_or(call, 1, 0) == 0)
    return CPG_IN(&call->scope, cpg_group_extrema, call->datum, x, grouping, other);
  cpg_scope s = cpg_open_scope();
  cpg_array *zero = cpg_in_cast(&s, cpg_in_double(&s, 0), cpg_dtype_of(x));
  cpg_array *wins = cpg_in_binary(&s, call->datum == CPG_MAX ? CPG_OP_ge : CPG_OP_le, x, zero);
  cpg_array *fill = cpg_in_select(&s, cpg_in_reduce_all(&s, CPG_ALL, wins), zero, other);
  fill = cpg_scope_keep(&call->scope, cpg_close_scope(&s, fill, &call->scope.made));
  return CPG_IN(&call->scope, cpg_group_extrema, call->datum, x, grouping, fill);
}

/* Takes the subscripts, the values, and perhaps the size and more subscripts. Only sums take values
 * that are not floating. */
static cpg_array *accumulated(cpg_call *call) {
  cpg_scope *s = &call->scope;
  const int first = call->datum == CPG_SUM ? 0 : 2;
  cpg_dtype dtype = CPG_BOOL;
  cpg_shape size;
  subscript_vectors subscripts;
  if (!has_numbers(call, first + 1, &dtype) || (first && !cpg_is_floating(dtype)) ||
      !read_vectors(call, first, first + 3, &subscripts) ||
      !read_size(call, first + 2, subscripts.count, &size))
    return NULL;
  cpg_array *x = cpg_shaped_argument(call, first + 1);
  const bool is_real = !cpg_is_complex(cpg_dtype_of(x));
  const bool counts = !first && cpg_count(x) == 1 && dtype == CPG_FLOAT64 && is_real &&
                      !cpg_is_device(call, 1) && cpg_double_or(call, 1, 0) == 1;
  if (!first) x = cpg_as_floating(call, x);
  if (!counts && cpg_count(x) == 1)
    x = CPG_IN(s, cpg_broadcast, x, &((cpg_shape){2, {cpg_count(subscripts.vectors[0]), 1}}));
  const cpg_shape shape = cpg_shape_of(x);
  if (!counts && (cpg_count(x) != cpg_count(subscripts.vectors[0]) || cpg_vector_axis(&shape) < 0 ||
                  (first && !is_real)))
    return NULL;
  /* Its steps are let go of, or they would be stored. */
  cpg_scope steps = cpg_open_scope();
  cpg_array *labels = linear_labels(call, &steps, &subscripts, &size), *a = NULL;
  labels = cpg_scope_keep(s, cpg_close_scope(&steps, labels, &s->made));
  if (!labels) return NULL;
  const cpg_grouping grouping = {labels, 1, cpg_shape_count(&size)};
  if (counts) {
    a = cpg_in_cast(s, CPG_IN(s, cpg_count_groups, &grouping), CPG_FLOAT64);
  } else if (first) {
    a = extrema(call, x, &grouping);
  } else {
    CPG_DO(s, cpg_reduce_groups(CPG_SUM, x, cpg_vector_axis(&shape), &grouping, &a, NULL));
    cpg_in_adopt(s, a);
  }
  return cpg_in_reshape(s, a, size);
}

/* The result, if there is one, and whether there is. */
static void return_or_false(cpg_call *call, cpg_array *x) {
  x ? cpg_return(call, x) : cpg_return_bool(call, false);
  cpg_return_bool(call, x != NULL);
}

/* [a, done] = plain_sums (...), plain_maxima (fill, prefers_zero, ...), plain_minima (likewise) */
static void run_plain_accumarray(cpg_call *call) { return_or_false(call, accumulated(call)); }

/* The type in which Octave compares the two, if that is floating and compares them as `lookup`
 * does. Otherwise CPG_BOOL. */
static cpg_dtype floating_type_of(cpg_dtype a, cpg_dtype b) {
  if (cpg_is_floating(a) && cpg_is_floating(b)) return a == b ? a : CPG_FLOAT32;
  const bool fit = (a == CPG_FLOAT64 || (cpg_is_integer(a) && cpg_dtype_size(a) < 8)) &&
                   (b == CPG_FLOAT64 || (cpg_is_integer(b) && cpg_dtype_size(b) < 8));
  return fit ? CPG_FLOAT64 : CPG_BOOL;
}

/* Whether argument `k` never falls, and has no NaN. Waits, if it is on the device. */
static bool rises(cpg_call *call, int k) {
  const int64_t count = cpg_count_at(call, k);
  double *edges = count <= INT32_MAX ? malloc((size_t)count * sizeof *edges) : NULL;
  bool rising =
      edges && cpg_read_doubles(call, k, (int)count, edges, &(int){0}) && !isnan(edges[0]);
  for (int64_t at = 1; rising && at < count; at++) rising = edges[at - 1] <= edges[at];
  free(edges);
  return rising;
}

static cpg_array *counted_in_bins(cpg_call *call) {
  cpg_scope *s = &call->scope;
  cpg_array *x = call->count <= 3 ? real_numbers(call, 0) : NULL, *edges = real_numbers(call, 1);
  if (!x || !edges) return NULL;
  double dimension = cpg_default_axis(x) + 1;
  if (call->count == 3) {
    cpg_array *given = real_numbers(call, 2);
    if (!given || cpg_count(given) != 1 || cpg_dtype_of(given) != CPG_FLOAT64) return NULL;
    dimension = cpg_double_or(call, 2, 0);
  }
  if (!(dimension >= 1 && dimension <= cpg_rank(x)) || dimension != floor(dimension)) return NULL;
  const int axis = (int)dimension - 1;
  /* Octave counts all of a vector together, even across its length. */
  const bool across = cpg_rank(x) == 2 && cpg_dim(x, axis) == 1 && cpg_count(x) > 1;
  const cpg_dtype dtype = floating_type_of(cpg_dtype_of(x), cpg_dtype_of(edges));
  if (across || dtype == CPG_BOOL || !rises(call, 1)) return NULL;
  x = cpg_in_cast(s, x, dtype);
  edges = cpg_in_cast(s, edges, dtype);
  return cpg_in_cast(s, CPG_IN(s, cpg_count_bins, x, axis, edges), CPG_FLOAT64);
}

/* [n, done] = plain_histc (x, edges, dimension) */
static void run_plain_histc(cpg_call *call) { return_or_false(call, counted_in_bins(call)); }

/* [found, done] = plain_ismember (values, set). With `datum`, gives the last place in the set. */
static void run_plain_ismember(cpg_call *call) {
  cpg_scope *s = &call->scope;
  cpg_array *x = call->count == 2 ? real_numbers(call, 0) : NULL, *set = real_numbers(call, 1);
  cpg_dtype dtype = cpg_dtype_of(x);
  if (dtype != cpg_dtype_of(set)) dtype = floating_type_of(dtype, cpg_dtype_of(set));
  /* Octave sorts the set before it rounds it to single, which may reorder equals. */
  if (!x || !set || dtype == CPG_BOOL ||
      (call->datum && dtype != cpg_dtype_of(set) && dtype == CPG_FLOAT32)) {
    return_or_false(call, NULL);
    return;
  }
  x = cpg_in_cast(s, x, dtype);
  set = cpg_in_cast(s, set, dtype);
  cpg_array *found = CPG_IN(s, cpg_members, set, x, call->datum);
  return_or_false(call, call->datum ? cpg_in_cast(s, found, CPG_FLOAT64) : found);
}

/* [done, y, i, j] = plain_unique (x) */
static void run_plain_unique(cpg_call *call) {
  cpg_scope *s = &call->scope;
  cpg_array *x = call->count == 1 ? real_numbers(call, 0) : NULL, *found[3] = {NULL, NULL, NULL};
  const bool is_plain = cpg_count(x) > 1;
  cpg_return_bool(call, is_plain);
  for (int k = 1; !is_plain && k < call->wanted; k++) cpg_return_bool(call, false);
  if (!is_plain) return;
  CPG_DO(s, cpg_distinct(x, &found[0], call->wanted > 2 ? &found[1] : NULL,
                         call->wanted > 3 ? &found[2] : NULL));
  for (int k = 0; k < 3; k++) cpg_in_adopt(s, found[k]);
  for (int k = 0; k < 3 && found[k]; k++) {
    const int64_t count = cpg_count(found[k]);
    const bool row = k == 0 && cpg_rank(x) == 2 && cpg_dim(x, 0) == 1;
    cpg_array *shaped =
        cpg_in_reshape(s, found[k], (cpg_shape){2, {row ? 1 : count, row ? count : 1}});
    (k == 0 ? cpg_return : cpg_return_places)(call, shaped);
  }
}

/* [low, high] = ranked (x, lower, higher): what `sort (x(:))` has at two columns of places. */
static void run_ranked(cpg_call *call) {
  cpg_scope *s = &call->scope;
  if (!cpg_expect(call, 3, 3, 2)) return;
  cpg_array *x = cpg_argument(call, 0), *columns[2];
  for (int k = 0; k < 2; k++)
    columns[k] = cpg_in_cast(s, cpg_shaped_argument(call, k + 1), CPG_INT64);
  cpg_array *places = CPG_IN(s, cpg_concatenate, 1, 2, columns);
  places = cpg_in_binary(s, CPG_OP_wrap_minus, places, cpg_in_int64(s, 1));
  cpg_array *values = CPG_IN(s, cpg_ranked, x, places);
  for (int k = 0; k < 2; k++)
    cpg_return(call, CPG_IN(s, cpg_slice_axis, values, 1, ((cpg_span){k, 1, 1})));
}

const cpg_command cpg_octave_group_commands[] = {
    {"count_groups", run_count_groups, 1, CPG_PLAIN},
    {"reduce_groups", run_reduce_groups, 1, CPG_PLAIN},
    {"count_groups_from_0", run_count_groups, 0, CPG_PLAIN},
    {"reduce_groups_from_0", run_reduce_groups, 0, CPG_PLAIN},
    {"largest_subscript", run_largest_subscript, 0, CPG_PLAIN},
    {"count_of_groups", run_count_of_groups, 0, CPG_PLAIN},
    {"plain_sums", run_plain_accumarray, CPG_SUM, CPG_PLAIN},
    {"plain_maxima", run_plain_accumarray, CPG_MAX, CPG_PLAIN},
    {"plain_minima", run_plain_accumarray, CPG_MIN, CPG_PLAIN},
    {"plain_histc", run_plain_histc, 0, CPG_PLAIN},
    {"plain_ismember", run_plain_ismember, false, CPG_PLAIN},
    {"plain_ismember_places", run_plain_ismember, true, CPG_PLAIN},
    {"plain_unique", run_plain_unique, 0, CPG_PLAIN},
    {"ranked", run_ranked, 0, CPG_PLAIN},
    {NULL, NULL, 0, CPG_PLAIN}};
