/* Arrays as memory, for libraries and routines. */
#include "storage.h"
#include "node.h"

cpg_status cpg_new_stored(cpg_dtype dtype, const cpg_shape *shape, cpg_array **out, void **data) {
  cpg_array *node = NULL;
  CPG_TRY(cpg_new_node(CPG_NODE_STORED, shape, 0, NULL, &node));
  cpg_resolve_leaf(node, dtype);
  const cpg_status status =
      node->count > 0 ? cpg_new_buffer(cpg_bytes(node), &node->buffer) : CPG_OK;
  *data = node->buffer ? node->buffer->data : NULL;
  return cpg_hand_over(status, node, out);
}

cpg_status cpg_new_copy(cpg_array *x, cpg_dtype dtype, cpg_array **out, void **data) {
  if (cpg_taping) cpg_note_read(x);
  if (cpg_taping) {
    const cpg_bracket bracket = cpg_pause_tapes();
    return CPG_END_RULE(bracket, cpg_new_copy(x, dtype, out, data), NULL, NULL, out, x);
  }
  const cpg_shape shape = cpg_shape_of(x);
  cpg_array *node = NULL;
  CPG_TRY(cpg_settle(x));
  CPG_TRY(cpg_new_node(CPG_NODE_CAST, &shape, 1, &x, &node));
  node->cast = dtype;
  CPG_TRY(cpg_record(node, &node));
  const cpg_status status = cpg_evaluate(node);
  if (status == CPG_OK) {
    node->flags = 0;
    cpg_resolve_leaf(node, node->dtype);
    *data = node->buffer ? node->buffer->data : NULL;
  }
  return cpg_hand_over(status, node, out);
}

/* Whether `x` is a view whose elements can be read where they lie. */
static bool views_stored_data(const cpg_array *x) {
  if (x->kind != CPG_NODE_VIEW || (x->flags & CPG_STALE)) return false;
  return cpg_input(x, 0)->kind == CPG_NODE_STORED && cpg_input(x, 0)->dtype == x->dtype;
}

bool cpg_is_readable(cpg_array *x) {
  return x->kind <= CPG_NODE_CONSTANT || (views_stored_data(x) && cpg_is_contiguous(x));
}

static const void *first_element(cpg_array *x) {
  if (x->kind == CPG_NODE_STORED) return x->buffer ? x->buffer->data : NULL;
  if (x->lent_until < cpg_backlog.statement) x->lent_until = cpg_backlog.statement;
  return (const char *)cpg_input(x, 0)->buffer->data +
         x->offset * (int64_t)cpg_dtype_size(x->dtype);
}

cpg_array *cpg_to_store(cpg_array *x, bool strided) {
  if (x->kind == CPG_NODE_STORED) return NULL;
  if (views_stored_data(x)) return strided || cpg_is_contiguous(x) ? NULL : x;
  if (!strided || x->kind != CPG_NODE_VIEW) return x;
  cpg_array *base = cpg_input(x, 0);
  const bool is_due = (x->flags & CPG_COVERS) || (base->held > 0 && base->count / 8 <= x->count);
  return is_due && base->kind != CPG_NODE_STORED ? base : x;
}

/* A view of a call's result is read where that will lie. */
static cpg_status store(cpg_array *x, bool strided) {
  if (cpg_taping) cpg_note_read(x);
  if (x->kind == CPG_NODE_VIEW && cpg_input(x, 0)->kind == CPG_NODE_CALL)
    CPG_TRY(cpg_evaluate(cpg_input(x, 0)));
  for (cpg_array *due; (due = cpg_to_store(x, strided));) CPG_TRY(cpg_evaluate(due));
  return CPG_OK;
}

cpg_status cpg_data(cpg_array *x, const void **data) {
  CPG_TRY(store(x, false));
  *data = first_element(x);
  return CPG_OK;
}

cpg_status cpg_strided_data(cpg_array *x, const void **data, int64_t *strides) {
  CPG_TRY(store(x, true));
  *data = first_element(x);
  int64_t stride = 1;
  for (int axis = 0; axis < x->rank; axis++) {
    const bool own = x->kind == CPG_NODE_VIEW && x->dims[axis] > 1;
    strides[axis] = own ? cpg_strides(x)[axis] : stride;
    if (x->count > 0) stride = own ? strides[axis] * x->dims[axis] : stride * x->dims[axis];
  }
  return CPG_OK;
}

cpg_array *cpg_conjugated(const cpg_array *x) {
  return x->kind == CPG_NODE_MAP && x->map.operation == CPG_OP_conj ? cpg_input(x, 0) : NULL;
}
