#include "core/graph/lowering/lower.h"
#include "tape/tape.h"

static cpg_status check_operand(cpg_reduction reduction, const cpg_array *x, int64_t length) {
  if (reduction >= CPG_REDUCTION_COUNT) return CPG_FAIL(CPG_ERROR_ARGUMENT, "no such reduction");
  const bool logical = x->dtype == CPG_BOOL;
  const bool misfit = reduction >= CPG_STRICT_MIN
                          ? !cpg_is_floating(x->dtype)
                          : reduction >= CPG_WRAPPING_SUM && !cpg_is_integer(x->dtype);
  reduction = cpg_plain_reduction(reduction);
  if ((reduction <= CPG_PRODUCT && logical) || (reduction >= CPG_ANY && !logical) || misfit ||
      x->dtype == CPG_FLOAT16)
    return CPG_FAIL(CPG_ERROR_TYPE, "cannot reduce %s values this way", cpg_dtype_name(x->dtype));
  if (reduction > CPG_PRODUCT && reduction < CPG_ANY && length == 0)
    return CPG_FAIL(CPG_ERROR_ARGUMENT, "an empty axis has no extremum");
  return CPG_OK;
}

static cpg_status fill_with_start(cpg_reduction reduction, cpg_dtype dtype, const cpg_shape *shape,
                                  cpg_array **out) {
  const cpg_scalar start = cpg_reduction_start(reduction, cpg_real_dtype(dtype));
  return cpg_fill(cpg_real_dtype(dtype), shape, &start, out);
}

/* Reducing one element is elementwise work, and fuses as such. */
static cpg_status reduce_singletons(cpg_reduction reduction, cpg_array *x, const cpg_shape *shape,
                                    cpg_array **out) {
  if (reduction == CPG_ARGMIN || reduction == CPG_ARGMAX)
    return fill_with_start(CPG_SUM, CPG_INT64, shape, out);
  if (reduction != CPG_SUM || !cpg_is_floating(x->dtype)) return cpg_reshape(x, shape, out);
  cpg_scope s = cpg_open_scope(); /* a sum starts from +0, so it is never -0 */
  const cpg_scalar zero = {0};
  cpg_array *zeros = CPG_IN(&s, cpg_fill, x->dtype, shape, &zero);
  return cpg_close_scope(&s, cpg_in_binary(&s, CPG_OP_plus, zeros, cpg_in_reshape(&s, x, *shape)),
                         out);
}

static cpg_status reduce(cpg_reduction reduction, cpg_array *x, cpg_layout layout,
                         const cpg_shape *shape, cpg_array **out) {
  CPG_TRY(check_operand(reduction, x, layout.length));
  if (layout.length == 0) return fill_with_start(reduction, x->dtype, shape, out);
  if (layout.length == 1) return reduce_singletons(cpg_plain_reduction(reduction), x, shape, out);
  cpg_array *node = NULL;
  CPG_TRY(cpg_new_node(CPG_NODE_REDUCE, shape, 1, &x, &node));
  node->layout = layout;
  node->reduction = reduction;
  return cpg_record(node, out);
}

cpg_status cpg_reduce(cpg_reduction reduction, cpg_array *x, int axis, cpg_array **out) {
  if (axis < 0) return CPG_FAIL(CPG_ERROR_ARGUMENT, "the axis is negative");
  if (cpg_taping) return cpg_taped_reduce(reduction, x, axis, out);
  cpg_shape shape = cpg_shape_of(x);
  if (axis < shape.rank) shape.dims[axis] = 1;
  return reduce(reduction, x, cpg_layout_along(x, axis), &shape, out);
}

cpg_status cpg_reduce_all(cpg_reduction reduction, cpg_array *x, cpg_array **out) {
  if (cpg_taping) return cpg_taped_reduce(reduction, x, -1, out);
  return reduce(reduction, x, (cpg_layout){1, x->count, 1}, &(cpg_shape){0}, out);
}
