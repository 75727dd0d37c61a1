#include "product.h"
#include "node.h"

cpg_status cpg_short_product(cpg_array *a, cpg_array *b, cpg_array **out) {
  if (cpg_taping) {
    const cpg_bracket bracket = cpg_pause_tapes();
    return CPG_END_RULE(bracket, cpg_short_product(a, b, out), NULL, NULL, out, a, b);
  }
  const cpg_shape shape = {2, {cpg_dim(a, 0), cpg_dim(b, 1)}};
  cpg_array *node = NULL;
  CPG_TRY(cpg_new_node(CPG_NODE_PRODUCT, &shape, 2, (cpg_array *[]){a, b}, &node));
  node->layout = (cpg_layout){shape.dims[0], cpg_dim(a, 1), shape.dims[1]};
  return cpg_record(node, out);
}

cpg_status cpg_weighted_sums(cpg_array *x, int axis, cpg_array *weights, cpg_array **out) {
  if (cpg_taping) {
    const cpg_bracket bracket = cpg_pause_tapes();
    return CPG_END_RULE(bracket, cpg_weighted_sums(x, axis, weights, out), NULL, NULL, out, x,
                        weights);
  }
  const cpg_shape shape = {2, {cpg_dim(x, 1 - axis), cpg_dim(weights, 1)}};
  cpg_array *node = NULL;
  CPG_TRY(cpg_new_node(CPG_NODE_REDUCE, &shape, 2, (cpg_array *[]){x, weights}, &node));
  node->layout = cpg_layout_along(x, axis);
  node->reduction = CPG_SUM;
  return cpg_record(node, out);
}

/* Lines find their elements by index, so a view with gaps or in another order is copied. */
static cpg_status in_one_run(cpg_array *x, cpg_array **out) {
  if (x->kind != CPG_NODE_VIEW || cpg_is_contiguous(x)) return *out = cpg_retain(x), CPG_OK;
  const cpg_shape shape = cpg_shape_of(x);
  cpg_array *copy = NULL;
  CPG_TRY(cpg_new_node(CPG_NODE_CAST, &shape, 1, &x, &copy));
  copy->cast = x->dtype;
  return cpg_record(copy, out);
}

cpg_status cpg_line_product(const cpg_sparse_lines *lines, cpg_array *x, const cpg_shape *shape,
                            cpg_array **out) {
  if (cpg_taping) {
    const cpg_bracket bracket = cpg_pause_tapes();
    return CPG_END_RULE(bracket, cpg_line_product(lines, x, shape, out), NULL, NULL, out,
                        lines->values, x);
  }
  cpg_array *node = NULL;
  CPG_TRY(in_one_run(x, &x));
  cpg_array *const inputs[] = {lines->starts, lines->indices, lines->values, x};
  const cpg_status status = cpg_new_node(CPG_NODE_SPARSE_PRODUCT, shape, 4, inputs, &node);
  if (status == CPG_OK) {
    const int64_t rows = lines->starts->count - 1, columns = node->count / rows;
    node->layout = (cpg_layout){rows, x->count / columns, columns};
    node->line =
        lines->code + (lines->indices->dtype == CPG_INT16 ? CPG_CODE_NEAR_LINE - CPG_CODE_LINE : 0);
    node->scale = lines->scale;
  }
  /* Only now, so that `x` is not stored for being held. */
  cpg_release(x);
  return status == CPG_OK ? cpg_record(node, out) : status;
}
