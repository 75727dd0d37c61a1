/* Arithmetic on scalars that the host knows. It is done here, with the scalar functions of the cpu
 * back end, but only where a GPU is sure to give the same bits. */
#include "core/device/backend.h"
#include "node.h"

#include <math.h>

bool cpg_is_exact(cpg_operation operation, const cpg_variant *variant) {
  switch (operation) {
#define X(name, ...) case CPG_OP_##name:
    CPG_LOGICAL_OPERATIONS(X)
#undef X
  case CPG_OP_plus:
  case CPG_OP_minus:
  case CPG_OP_times:
  case CPG_OP_rdivide:
  case CPG_OP_uminus:
  case CPG_OP_min:
  case CPG_OP_max:
  case CPG_OP_mod:
  case CPG_OP_rem:
  case CPG_OP_abs:
  case CPG_OP_sign:
  case CPG_OP_fix:
  case CPG_OP_floor:
  case CPG_OP_ceil:
  case CPG_OP_round:
  case CPG_OP_isnan:
  case CPG_OP_isinf:
  case CPG_OP_isfinite:
  case CPG_OP_sqrt:
  case CPG_OP_square: return true;
  default:
    return !variant ||
           variant == cpg_find_variant(CPG_OP_square, variant->operands[0], variant->operands[0]);
  }
}

static bool may_fold(const cpg_array *node) {
  if (node->count != 1 || !cpg_is_elementwise(node) || (node->flags & CPG_STALE) ||
      cpg_is_complex(node->dtype))
    return false;
  for (int k = 0; k < node->input_count; k++)
    if (cpg_is_complex(cpg_input(node, k)->dtype)) return false;
  return node->kind != CPG_NODE_MAP || cpg_is_exact(node->map.operation, node->map.typing.variant);
}

static cpg_scalar operand(const cpg_array *node, int k, cpg_dtype dtype) {
  return cpg_cast_scalar(&cpg_input(node, k)->value, cpg_input(node, k)->dtype, dtype);
}

static cpg_scalar apply(const cpg_array *node, const cpg_variant *variant, cpg_dtype dtype) {
  cpg_scalar operands[2] = {0}, result = {0};
  for (int k = 0; k < variant->arity; k++) operands[k] = operand(node, k, variant->operands[k]);
  variant->loop(1, &result, &operands[0], &operands[1]);
  return cpg_cast_scalar(&result, variant->result, dtype);
}

static bool is_true(cpg_scalar truth) { return memcmp(&truth, &(bool){true}, sizeof(bool)) == 0; }

bool cpg_fold(cpg_array *node) {
  if (!may_fold(node)) return false;
  for (int k = 0; k < node->input_count; k++)
    if (!cpg_is_known(cpg_input(node, k))) return false;
  const cpg_typing *typing = node->kind == CPG_NODE_MAP ? &node->map.typing : NULL;
  /* A device that cannot start is reported by the first work, however small. */
  if (cpg_get_backend(&(const cpg_backend *){NULL}) != CPG_OK ||
      (typing && typing->outside_domain && is_true(apply(node, typing->outside_domain, CPG_BOOL))))
    return false;
  const int chosen = node->kind != CPG_NODE_SELECT         ? 0
                     : is_true(operand(node, 0, CPG_BOOL)) ? 1
                                                           : 2;
  const cpg_scalar value = typing && typing->variant ? apply(node, typing->variant, node->dtype)
                                                     : operand(node, chosen, node->dtype);
  bool computed = false;
  for (int k = 0; k < node->input_count; k++)
    computed |= !cpg_is_plain_constant(cpg_input(node, k));
  /* A GPU's NaN has other bits, and these inputs might as well have been on the device. */
  if (computed && isnan(cpg_cast_scalar(&value, node->dtype, CPG_FLOAT64).words[0].f64))
    return false;
  node->value = value;
  cpg_publish(node, NULL);
  node->kind = CPG_NODE_CONSTANT;
  if (computed) node->flags |= CPG_COMPUTED;
  cpg_resolve_leaf(node, node->dtype);
  return true;
}

cpg_array *cpg_sole_unknown(const cpg_array *node) {
  cpg_array *unknown = NULL;
  for (int k = 0; k < node->input_count && may_fold(node); k++) {
    cpg_array *x = cpg_input(node, k);
    if (cpg_is_known(x)) continue;
    if (unknown && unknown != x) return NULL;
    unknown = x;
  }
  return unknown;
}
