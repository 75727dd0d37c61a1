/* NumPy's subscripts. Integers and slices make a view. With an array among them, every chosen
 * element gets its linear index, by lazy arithmetic. */
#include <inttypes.h>

#include "core/ops/index/places.h"

typedef struct {
  const cpg_array *x;
  int axis;                     /* the next of `x` that an item takes */
  int64_t stride;               /* of that axis */
  cpg_span spans[CPG_MAX_RANK]; /* for each axis of `x`, unless there are arrays */
  cpg_shape shape;              /* of the result; at first without the arrays' axes */
  int64_t steps[CPG_MAX_RANK];  /* in the linear order of `x`, for each of those axes */
  int64_t offset;               /* likewise */
  cpg_array *offsets;           /* what the arrays add to that, broadcast together; or NULL */
  int place;                    /* where the axes of `offsets` go */
  bool distinct;                /* no element is chosen twice */
} selection;

static bool is_mask(const cpg_item *item) {
  return item->kind == CPG_ITEM_ARRAY && cpg_dtype_of(item->array) == CPG_BOOL;
}

static int axes_taken(const cpg_item *item) {
  if (is_mask(item)) return cpg_rank(item->array);
  return item->kind != CPG_ITEM_NEW_AXIS && item->kind != CPG_ITEM_ELLIPSIS;
}

static cpg_status too_many_axes(void) {
  return CPG_FAIL(CPG_ERROR_LIMIT, "the result would have more than %d axes", CPG_MAX_RANK);
}

static cpg_status add_result_axis(selection *chosen, int64_t length, int64_t step) {
  if (chosen->shape.rank == CPG_MAX_RANK) return too_many_axes();
  chosen->steps[chosen->shape.rank] = step;
  chosen->shape.dims[chosen->shape.rank++] = length;
  return CPG_OK;
}

static void pass_axis(selection *chosen, cpg_span span) {
  chosen->offset += span.start * chosen->stride;
  chosen->stride *= cpg_dim(chosen->x, chosen->axis);
  chosen->spans[chosen->axis++] = span;
}

static int64_t slice_end(int64_t given, int64_t length, bool backwards) {
  if (given < 0) given += length;
  if (given < 0) return backwards ? -1 : 0;
  return given >= length ? length - backwards : given;
}

static cpg_status take_slice(selection *chosen, const cpg_item *item) {
  if (item->step == 0) return CPG_FAIL(CPG_ERROR_ARGUMENT, "a slice's step cannot be zero");
  const int64_t length = cpg_dim(chosen->x, chosen->axis);
  const bool backwards = item->step < 0;
  const int64_t far = backwards ? -INT64_MAX : INT64_MAX;
  const int64_t start = slice_end(item->has_start ? item->start : -far, length, backwards);
  const int64_t stop = slice_end(item->has_stop ? item->stop : far, length, backwards);
  const int64_t distance = backwards ? start - stop : stop - start;
  const int64_t count =
      distance > 0 ? (distance - 1) / (backwards ? -item->step : item->step) + 1 : 0;
  const cpg_span span = {count ? start : 0, count > 1 ? item->step : 1, count};
  CPG_TRY(add_result_axis(chosen, count, span.step * chosen->stride));
  pass_axis(chosen, span);
  return CPG_OK;
}

static cpg_status take_whole_axes(selection *chosen, int count) {
  const cpg_item colon = {.kind = CPG_ITEM_SLICE, .step = 1};
  for (int k = 0; k < count; k++) CPG_TRY(take_slice(chosen, &colon));
  return CPG_OK;
}

static cpg_status check_index(const selection *chosen, int64_t index) {
  const int64_t length = cpg_dim(chosen->x, chosen->axis);
  if (index >= -length && index < length) return CPG_OK;
  return CPG_FAIL(CPG_ERROR_INDEX,
                  "index %" PRId64 " is out of bounds for axis %d with size %" PRId64, index,
                  chosen->axis, length);
}

static cpg_status take_integer(selection *chosen, int64_t index) {
  CPG_TRY(check_index(chosen, index));
  pass_axis(chosen, (cpg_span){index + (index < 0 ? cpg_dim(chosen->x, chosen->axis) : 0), 1, 1});
  return CPG_OK;
}

/* Closes the scope that made `places`, which count along the next axis. */
static cpg_status add_places(cpg_scope *s, selection *chosen, cpg_array *places) {
  if (chosen->stride != 1)
    places = cpg_in_binary(s, CPG_OP_wrap_times, places, cpg_in_int64(s, chosen->stride));
  cpg_array *before = chosen->offsets;
  if (before) places = CPG_IN(s, cpg_numpy_binary, CPG_OP_plus, before, places);
  CPG_TRY(cpg_close_scope(s, places, &chosen->offsets));
  cpg_release(before);
  return CPG_OK;
}

static cpg_status take_indices(selection *chosen, cpg_array *indices) {
  if (!cpg_is_integer(cpg_dtype_of(indices)))
    return CPG_FAIL(CPG_ERROR_INDEX, "an array of indices must be of integers or bool, not %s",
                    cpg_dtype_name(cpg_dtype_of(indices)));
  const int64_t length = cpg_dim(chosen->x, chosen->axis);
  int64_t lowest = -length, highest = length - 1;
  if (cpg_count(indices) > 0) {
    CPG_TRY(cpg_integer_bounds(indices, &lowest, &highest));
    CPG_TRY(check_index(chosen, lowest));
    CPG_TRY(check_index(chosen, highest));
  }
  cpg_scope s = cpg_open_scope();
  cpg_array *places = cpg_in_cast(&s, indices, CPG_INT64);
  if (lowest < 0) {
    cpg_array *negative = cpg_in_binary(&s, CPG_OP_lt, places, cpg_in_int64(&s, 0));
    cpg_array *turned = cpg_in_binary(&s, CPG_OP_wrap_plus, places, cpg_in_int64(&s, length));
    places = cpg_in_select(&s, negative, turned, places);
  }
  CPG_TRY(add_places(&s, chosen, places));
  chosen->distinct &= cpg_count(indices) <= 1;
  pass_axis(chosen, (cpg_span){0, 1, length});
  return CPG_OK;
}

static cpg_status take_mask(selection *chosen, cpg_array *mask) {
  const cpg_shape shape = cpg_shape_of(mask);
  for (int k = 0; k < shape.rank; k++)
    if (shape.dims[k] != cpg_dim(chosen->x, chosen->axis + k))
      return CPG_FAIL(CPG_ERROR_INDEX,
                      "a mask of length %" PRId64 " does not match axis %d with size %" PRId64,
                      shape.dims[k], chosen->axis + k, cpg_dim(chosen->x, chosen->axis + k));
  cpg_scope s = cpg_open_scope();
  cpg_array *flat = CPG_IN(&s, cpg_numpy_ravel, mask);
  cpg_array *places = CPG_IN(&s, cpg_find, flat);
  if (shape.rank > 1) {
    cpg_array *linear = cpg_in_iota(&s, shape);
    places = cpg_in_take(&s, CPG_IN(&s, cpg_numpy_ravel, linear), 0, places);
  }
  CPG_TRY(add_places(&s, chosen, places));
  for (int k = 0; k < shape.rank; k++) pass_axis(chosen, (cpg_span){0, 1, shape.dims[k]});
  return CPG_OK;
}

static cpg_status take_item(selection *chosen, const cpg_item *item, int spare_axes) {
  switch (item->kind) {
  case CPG_ITEM_INTEGER: return take_integer(chosen, item->start);
  case CPG_ITEM_SLICE: return take_slice(chosen, item);
  case CPG_ITEM_NEW_AXIS: return add_result_axis(chosen, 1, 0);
  case CPG_ITEM_ELLIPSIS: return take_whole_axes(chosen, spare_axes);
  default:
    return is_mask(item) ? take_mask(chosen, item->array) : take_indices(chosen, item->array);
  }
}

/* The caller releases `chosen->offsets`, also after a failure. */
static cpg_status choose(const cpg_array *x, int count, const cpg_item *items, selection *chosen) {
  *chosen = (selection){.x = x, .stride = cpg_count(x) > 0, .place = -1, .distinct = true};
  int taken = 0, ellipses = 0;
  for (int k = 0; k < count; k++) {
    taken += axes_taken(&items[k]);
    ellipses += items[k].kind == CPG_ITEM_ELLIPSIS;
  }
  if (ellipses > 1) return CPG_FAIL(CPG_ERROR_INDEX, "a subscript can have only one ellipsis");
  if (taken > cpg_rank(x))
    return CPG_FAIL(CPG_ERROR_INDEX, "too many indices: the array is %d-dimensional, but got %d",
                    cpg_rank(x), taken);
  /* Arrays and integers that stand together keep their place. Otherwise their axes come first. */
  for (int k = 0, latest = -1; k < count; k++) {
    if (items[k].kind == CPG_ITEM_ARRAY || items[k].kind == CPG_ITEM_INTEGER) {
      if (latest < 0) chosen->place = chosen->shape.rank;
      if (latest >= 0 && latest != k - 1) chosen->place = 0;
      latest = k;
    }
    CPG_TRY(take_item(chosen, &items[k], cpg_rank(x) - taken));
  }
  return take_whole_axes(chosen, cpg_rank(x) - chosen->axis);
}

static cpg_shape ones_of_rank(int rank) {
  cpg_shape shape = {.rank = rank};
  for (int axis = 0; axis < rank; axis++) shape.dims[axis] = 1;
  return shape;
}

/* The linear index of each chosen element, in the shape of the result. */
static cpg_array *linear_indices(cpg_scope *outer, const selection *chosen) {
  const int added = cpg_rank(chosen->offsets), rank = chosen->shape.rank + added;
  if (rank > CPG_MAX_RANK) return cpg_scope_keep(outer, too_many_axes());
  cpg_shape of_arrays = ones_of_rank(rank), of_slices = of_arrays;
  int64_t steps[CPG_MAX_RANK] = {0};
  for (int k = 0; k < added; k++) of_arrays.dims[chosen->place + k] = cpg_dim(chosen->offsets, k);
  for (int k = 0; k < chosen->shape.rank; k++) {
    const int axis = k < chosen->place ? k : k + added;
    of_slices.dims[axis] = chosen->shape.dims[k];
    steps[axis] = chosen->steps[k];
  }
  cpg_scope s = cpg_open_inside(outer);
  cpg_array *linear = cpg_in_reshape(&s, chosen->offsets, of_arrays);
  if (cpg_shape_count(&of_slices) != 1 || chosen->offset != 0) {
    /* An empty array can be sliced in its other axes, if no index points into the empty one. */
    cpg_array *all = cpg_in_iota(&s, (cpg_shape){1, {cpg_count(chosen->x) + 1}});
    cpg_array *base = CPG_IN(&s, cpg_strided, all, &of_slices, chosen->offset, steps);
    linear = cpg_in_binary(&s, CPG_OP_wrap_plus, linear, base);
  }
  return cpg_in_result_of(outer, &s, linear);
}

/* Whether a vector chooses whole rows of a matrix. */
static bool picks_rows(const selection *chosen, const cpg_item *items) {
  const cpg_array *x = chosen->x;
  return items[0].kind == CPG_ITEM_ARRAY && cpg_rank(items[0].array) == 1 && cpg_rank(x) == 2 &&
         cpg_count(x) > 0 && cpg_rank(chosen->offsets) == 1 && chosen->shape.rank == 1 &&
         chosen->shape.dims[0] == cpg_dim(x, 1) && chosen->steps[0] == cpg_dim(x, 0);
}

cpg_status cpg_numpy_index(cpg_array *x, int count, const cpg_item *items, cpg_array **out) {
  selection chosen;
  cpg_scope s = cpg_open_scope();
  CPG_DO(&s, choose(x, count, items, &chosen));
  cpg_array *result = NULL;
  if (chosen.offsets && !cpg_stopped(&s) && picks_rows(&chosen, items)) {
    result = cpg_in_subscripted(&s, x, 0, chosen.offsets);
    chosen.shape = cpg_shape_of(result);
  } else if (chosen.offsets && !cpg_stopped(&s)) {
    cpg_array *linear = linear_indices(&s, &chosen);
    if (linear) chosen.shape = cpg_shape_of(linear);
    result = cpg_in_take(&s, cpg_in_flatten(&s, x), 0, linear);
  } else {
    result = CPG_IN(&s, cpg_slice, x, chosen.spans);
  }
  if (result && !cpg_has_shape(result, &chosen.shape))
    result = cpg_in_reshape(&s, result, chosen.shape);
  cpg_release(chosen.offsets);
  return cpg_close_scope(&s, result, out);
}

/* One element, or as many as `shape` has. Axes of length 1 that come first are spare. */
static cpg_array *fit_value(cpg_scope *outer, cpg_array *value, const cpg_shape *shape) {
  if (cpg_stopped(outer) || cpg_count(value) == 1) return value;
  cpg_shape own = {0};
  for (int axis = 0; axis < cpg_rank(value); axis++)
    if (own.rank > 0 || cpg_dim(value, axis) != 1 || cpg_rank(value) - axis <= shape->rank)
      own.dims[own.rank++] = cpg_dim(value, axis);
  cpg_scope s = cpg_open_inside(outer);
  if (own.rank < cpg_rank(value)) value = cpg_in_reshape(&s, value, own);
  return cpg_in_result_of(outer, &s, CPG_IN(&s, cpg_numpy_broadcast, value, shape));
}

static void write_chosen(cpg_scope *s, cpg_array **target, const selection *chosen,
                         cpg_array *value) {
  cpg_array *linear = linear_indices(s, chosen);
  if (!linear) return;
  const cpg_shape shape = cpg_shape_of(linear), flat = {1, {cpg_count(chosen->x)}};
  value = fit_value(s, value, &shape);
  if (chosen->distinct || (value && cpg_count(value) == 1)) {
    CPG_DO(s, cpg_scatter(target, linear, value));
  } else {
    value = CPG_IN(s, cpg_numpy_ravel, value);
    const cpg_subscript subscript = {
        {0, 1, cpg_count(linear)}, CPG_IN(s, cpg_numpy_ravel, linear), NULL, false};
    CPG_DO(s, cpg_put(target, &flat, &subscript, value));
  }
}

/* `x[mask] = scalar` is elementwise, and need not wait for the mask. */
static bool fills_mask(const cpg_array *x, int count, const cpg_item *items,
                       const cpg_array *value) {
  if (count != 1 || !is_mask(items) || cpg_rank(value) != 0) return false;
  const cpg_shape own = cpg_shape_of(x);
  return cpg_has_shape(items->array, &own);
}

cpg_status cpg_numpy_assign(cpg_array **target, int count, const cpg_item *items,
                            cpg_array *value) {
  cpg_array *x = *target;
  cpg_scope s = cpg_open_scope();
  if (fills_mask(x, count, items, value)) {
    value = CPG_IN(&s, cpg_numpy_cast, value, cpg_dtype_of(x));
    CPG_TRY(cpg_close_scope(&s, cpg_in_select(&s, items->array, value, x), target));
    cpg_release(x);
    return CPG_OK;
  }
  selection chosen;
  CPG_DO(&s, choose(x, count, items, &chosen));
  value = CPG_IN(&s, cpg_numpy_cast, value, cpg_dtype_of(x));
  if (chosen.offsets && value) {
    write_chosen(&s, target, &chosen, value);
  } else {
    value = fit_value(&s, value, &chosen.shape);
    CPG_DO(&s, cpg_assign(target, chosen.spans, value));
  }
  cpg_release(chosen.offsets);
  return cpg_close_scope(&s, NULL, NULL);
}
