/* Views and picks. */
#include "core/graph/lowering/form.h"
#include "node.h"
#include "tape/tape.h"

typedef struct {
  cpg_shape shape;
  int64_t offset, strides[CPG_MAX_RANK];
  bool covers; /* every element of the array is read */
} geometry;

bool cpg_is_contiguous(cpg_array *view) {
  int64_t stride = 1;
  for (int axis = 0; axis < view->rank; axis++) {
    if (view->dims[axis] > 1 && cpg_strides(view)[axis] != stride) return false;
    stride *= view->dims[axis];
  }
  return true;
}

static void fill_strides(int rank, const int64_t *dims, int64_t *strides) {
  uint64_t stride = 1; /* may overflow if the array is empty */
  for (int axis = 0; axis < rank; axis++) {
    strides[axis] = (int64_t)stride;
    stride *= (uint64_t)dims[axis];
  }
}

static cpg_status new_view_node(cpg_array *x, const geometry *view, cpg_array **out) {
  cpg_array *node = NULL;
  CPG_TRY(cpg_new_node(CPG_NODE_VIEW, &view->shape, 1, &x, &node));
  node->offset = view->offset;
  for (int axis = 0; axis < node->rank; axis++)
    cpg_strides(node)[axis] = node->dims[axis] > 1 ? view->strides[axis] : 0;
  if (view->covers) node->flags |= CPG_COVERS;
  if (node->count > 0 && node->count == x->count && cpg_is_contiguous(node))
    node->flags |= CPG_RESHAPE | CPG_COVERS;
  *out = node;
  return CPG_OK;
}

/* Restates a view of the view `inner` as one of its input, where strides can say that. */
static bool see_through(cpg_array *inner, geometry *view) {
  cpg_form form, sum;
  cpg_clear_form(&form, view->offset);
  cpg_clear_form(&sum, inner->offset);
  for (int axis = 0; axis < view->shape.rank; axis++)
    cpg_add_term(&form, (cpg_term){axis, view->shape.dims[axis], view->strides[axis]});
  if (!cpg_restride(&form, inner->rank, inner->dims, cpg_strides(inner), cpg_divide_form, &sum))
    return false;
  view->offset = sum.offset;
  view->covers = view->covers && (inner->flags & CPG_COVERS);
  for (int axis = 0; axis < view->shape.rank; axis++) view->strides[axis] = 0;
  for (int k = 0; k < sum.count; k++) view->strides[sum.terms[k].variable] = sum.terms[k].factor;
  return true;
}

static cpg_status reshape_constant(const cpg_array *x, const cpg_shape *shape, cpg_array **out) {
  CPG_TRY(cpg_fill(x->dtype, shape, &x->value, out));
  (*out)->facts &= ~(unsigned)CPG_FACT_COMPLEX;
  (*out)->flags |= x->flags & CPG_COMPUTED;
  return CPG_OK;
}

static cpg_status record_view(cpg_array *x, geometry *view, cpg_array **out) {
  CPG_TRY(cpg_check_shape(&view->shape));
  if (x->kind == CPG_NODE_CONSTANT || cpg_shape_count(&view->shape) == 0)
    return reshape_constant(x, &view->shape, out);
  const unsigned kept_facts = view->covers && cpg_is_settled(x) ? x->facts & CPG_FACT_IMAGINARY : 0;
  cpg_array *base = x->kind == CPG_NODE_VIEW && see_through(x, view) ? cpg_input(x, 0) : x;
  cpg_array *node = NULL;
  CPG_TRY(new_view_node(base, view, &node));
  CPG_TRY(cpg_record(node, out));
  node->facts |= kept_facts;
  if (x->flags & CPG_BOUNDED) cpg_declare_bounds(node, x->lowest, x->highest);
  return CPG_OK;
}

cpg_status cpg_reshape(cpg_array *x, const cpg_shape *shape, cpg_array **out) {
  if (cpg_taping) return cpg_taped_reshape(x, shape, out);
  CPG_TRY(cpg_check_shape(shape));
  if (cpg_shape_count(shape) != x->count)
    return CPG_FAIL(CPG_ERROR_SHAPE, "cannot reshape %lld elements to %lld", (long long)x->count,
                    (long long)cpg_shape_count(shape));
  geometry view = {.shape = *shape, .covers = true};
  fill_strides(shape->rank, shape->dims, view.strides);
  return record_view(x, &view, out);
}

cpg_status cpg_permute(cpg_array *x, int rank, const int *order, cpg_array **out) {
  if (cpg_taping) return cpg_taped_permute(x, rank, order, out);
  geometry view = {.shape.rank = rank, .covers = true};
  int64_t strides[CPG_MAX_RANK] = {0};
  bool taken[CPG_MAX_RANK] = {0};
  CPG_TRY(cpg_check_shape(&view.shape));
  fill_strides(x->rank, x->dims, strides);
  for (int axis = 0; axis < rank; axis++) {
    const int from = order[axis];
    if (from < 0 || from >= rank || taken[from])
      return CPG_FAIL(CPG_ERROR_ARGUMENT, "the order is not a permutation");
    taken[from] = true;
    view.shape.dims[axis] = cpg_dim(x, from);
    view.strides[axis] = strides[from];
  }
  for (int axis = rank; axis < x->rank; axis++)
    if (x->dims[axis] != 1) return CPG_FAIL(CPG_ERROR_ARGUMENT, "the order leaves out an axis");
  return record_view(x, &view, out);
}

cpg_status cpg_broadcast(cpg_array *x, const cpg_shape *shape, cpg_array **out) {
  if (cpg_taping) return cpg_taped_broadcast(x, shape, out);
  CPG_TRY(cpg_check_shape(shape));
  geometry view = {.shape = *shape, .covers = true};
  fill_strides(x->rank, x->dims, view.strides);
  for (int axis = 0; axis < x->rank; axis++) {
    if (x->dims[axis] == 1)
      view.strides[axis] = 0;
    else if (x->dims[axis] != cpg_shape_dim(shape, axis))
      return CPG_FAIL(CPG_ERROR_SHAPE, "cannot broadcast length %lld to %lld",
                      (long long)x->dims[axis], (long long)cpg_shape_dim(shape, axis));
  }
  return record_view(x, &view, out);
}

/* Widens `*lowest .. *highest` by what `count` steps reach. False if that overflows. */
static bool reach(int64_t step, int64_t count, int64_t *lowest, int64_t *highest) {
  int64_t distance = 0;
  if (__builtin_mul_overflow(step, count - 1, &distance)) return false;
  int64_t *end = distance < 0 ? lowest : highest;
  return !__builtin_add_overflow(*end, distance, end);
}

cpg_status cpg_check_spans(const cpg_array *x, const cpg_span *spans, cpg_shape *shape) {
  shape->rank = x->rank;
  for (int axis = 0; axis < x->rank; axis++) {
    const cpg_span *span = &spans[axis];
    int64_t lowest = span->start, highest = span->start;
    shape->dims[axis] = span->count;
    if (span->count > 0 && (!reach(span->step, span->count, &lowest, &highest) || lowest < 0 ||
                            highest >= x->dims[axis]))
      return CPG_FAIL(CPG_ERROR_INDEX, "a slice is out of bound %lld", (long long)x->dims[axis]);
  }
  return cpg_check_shape(shape);
}

static cpg_status slice_geometry(const cpg_array *x, const cpg_span *spans, geometry *view) {
  CPG_TRY(cpg_check_spans(x, spans, &view->shape));
  fill_strides(x->rank, x->dims, view->strides);
  view->offset = 0;
  view->covers = true;
  const bool empty = cpg_shape_count(&view->shape) == 0;
  for (int axis = 0; axis < x->rank && !empty; axis++) {
    const cpg_span *span = &spans[axis];
    view->offset += span->start * view->strides[axis];
    view->strides[axis] *= span->count > 1 ? span->step : 0;
    view->covers &= x->dims[axis] == 1 || (span->count == x->dims[axis] && span->step != 0);
  }
  return CPG_OK;
}

cpg_status cpg_new_slice_node(cpg_array *x, const cpg_span *spans, cpg_array **out) {
  geometry view = {0};
  CPG_TRY(slice_geometry(x, spans, &view));
  return new_view_node(x, &view, out);
}

cpg_status cpg_slice(cpg_array *x, const cpg_span *spans, cpg_array **out) {
  if (cpg_taping) return cpg_taped_slice(x, spans, out);
  geometry view = {0};
  CPG_TRY(slice_geometry(x, spans, &view));
  return record_view(x, &view, out);
}

cpg_status cpg_strided(cpg_array *x, const cpg_shape *shape, int64_t offset, const int64_t *strides,
                       cpg_array **out) {
  if (cpg_taping) return cpg_taped_strided(x, shape, offset, strides, out);
  CPG_TRY(cpg_check_shape(shape));
  geometry view = {.shape = *shape, .offset = offset};
  int64_t lowest = offset, highest = offset;
  bool inside = true;
  for (int axis = 0; axis < shape->rank; axis++) {
    view.strides[axis] = strides[axis];
    inside &= reach(strides[axis], shape->dims[axis], &lowest, &highest);
  }
  if (cpg_shape_count(shape) > 0 && (!inside || lowest < 0 || highest >= x->count))
    return CPG_FAIL(CPG_ERROR_INDEX, "a view is out of bound %lld", (long long)x->count);
  return record_view(x, &view, out);
}

cpg_status cpg_new_take_node(cpg_array *x, const cpg_shape *shape, cpg_layout layout,
                             cpg_array *indices, cpg_array **out) {
  if (indices->dtype != CPG_INT64) return CPG_FAIL(CPG_ERROR_TYPE, "indices must be int64");
  if (layout.length == 0 && cpg_shape_count(shape) > 0)
    return CPG_FAIL(CPG_ERROR_INDEX, "an index is out of bound 0");
  CPG_TRY(cpg_new_node(CPG_NODE_TAKE, shape, 2, (cpg_array *[]){x, indices}, out));
  (*out)->layout = layout;
  return CPG_OK;
}

cpg_status cpg_take(cpg_array *x, int axis, cpg_array *indices, cpg_array **out) {
  if (cpg_taping) return cpg_taped_take(x, axis, indices, out);
  if (axis < 0) return CPG_FAIL(CPG_ERROR_ARGUMENT, "the axis is negative");
  cpg_shape shape = cpg_shape_of(x);
  CPG_TRY(cpg_check_shape(&(cpg_shape){.rank = (int)cpg_least(axis, CPG_MAX_RANK) + 1}));
  while (shape.rank <= axis) shape.dims[shape.rank++] = 1;
  shape.dims[axis] = indices->count;
  if (x->kind == CPG_NODE_CONSTANT) return reshape_constant(x, &shape, out);
  cpg_array *node = NULL;
  CPG_TRY(cpg_new_take_node(x, &shape, cpg_layout_along(x, axis), indices, &node));
  return cpg_record(node, out);
}
