#include "node.h"
#include "tape/tape.h"

static bool spreads_over(const cpg_array *x, const cpg_array *whole) {
  if (x->rank > whole->rank) return false;
  for (int axis = 0; axis < x->rank; axis++)
    if (x->dims[axis] != whole->dims[axis] && x->dims[axis] != 1) return false;
  return true;
}

static cpg_status new_elementwise(cpg_node_kind kind, int count, cpg_array *const *inputs,
                                  cpg_array **out) {
  /* One operand nearly always has the result's shape. */
  for (int k = 0; k < count && count <= 2; k++)
    if (spreads_over(inputs[count - 1 - k], inputs[k]))
      return cpg_new_node_like(kind, inputs[k], count, inputs, out);
  cpg_shape shape = cpg_shape_of(inputs[0]);
  for (int k = 1; k < count; k++) {
    const cpg_shape other = cpg_shape_of(inputs[k]);
    CPG_TRY(cpg_broadcast_shapes(&shape, &other, &shape));
  }
  return cpg_new_node(kind, &shape, count, inputs, out);
}

/* `conj` of a real array, say. A library can then read the operand where it lies. */
static bool changes_nothing(const cpg_array *node) {
  return node->kind == CPG_NODE_MAP && node->input_count == 1 && !node->map.typing.variant &&
         !(node->flags & CPG_SPECULATIVE) && node->dtype == cpg_input(node, 0)->dtype &&
         !cpg_is_complex(node->dtype);
}

static cpg_status map(const cpg_rules *rules, cpg_operation operation, int count,
                      cpg_array *const *inputs, cpg_array **out) {
  if (operation >= CPG_OPERATION_COUNT || cpg_operation_arity(operation) != count)
    return CPG_FAIL(CPG_ERROR_ARGUMENT, "the operation does not take %d operands", count);
  if (cpg_taping) return cpg_taped_map(rules, operation, count, inputs, out);
  cpg_array *node = NULL;
  CPG_TRY(new_elementwise(CPG_NODE_MAP, count, inputs, &node));
  node->map.rules = rules;
  node->map.operation = operation;
  if (operation == CPG_OP_uminus ||
      ((operation == CPG_OP_times || operation == CPG_OP_rdivide) && inputs[1]->count == 1) ||
      (operation == CPG_OP_times && inputs[0]->count == 1))
    node->flags |= CPG_MULTIPLE;
  CPG_TRY(cpg_record(node, out));
  if (changes_nothing(node)) {
    *out = cpg_retain(inputs[0]);
    cpg_release(node);
  }
  return CPG_OK;
}

cpg_status cpg_unary(const cpg_rules *rules, cpg_operation operation, cpg_array *x,
                     cpg_array **out) {
  return map(rules, operation, 1, &x, out);
}

cpg_status cpg_binary(const cpg_rules *rules, cpg_operation operation, cpg_array *a, cpg_array *b,
                      cpg_array **out) {
  return map(rules, operation, 2, (cpg_array *[]){a, b}, out);
}

static cpg_status cast(cpg_array *x, cpg_dtype dtype, unsigned flags, cpg_array **out) {
  if (cpg_taping) {
    const cpg_bracket bracket = cpg_pause_tapes();
    return CPG_END_RULE(bracket, cast(x, dtype, flags, out), &cpg_same_derivative, NULL, out, x);
  }
  cpg_array *node = NULL;
  CPG_TRY(new_elementwise(CPG_NODE_CAST, 1, &x, &node));
  node->cast = dtype;
  node->flags = flags;
  if (x->kind != CPG_NODE_CONSTANT) return cpg_record(node, out);

  /* A constant stays one, so that `x .^ single (2)` still sees its exponent. */
  cpg_status status = cpg_resolve(node);
  if (status == CPG_OK) {
    const cpg_shape shape = cpg_shape_of(x);
    const cpg_scalar value = cpg_cast_scalar(&x->value, x->dtype, node->dtype);
    status = cpg_fill(node->dtype, &shape, &value, out);
  }
  if (status == CPG_OK) (*out)->flags |= x->flags & CPG_COMPUTED;
  if (status == CPG_OK && !flags) (*out)->facts &= ~(unsigned)CPG_FACT_COMPLEX;
  cpg_release(node);
  return status;
}

cpg_status cpg_cast(cpg_array *x, cpg_dtype dtype, cpg_array **out) {
  if (dtype != x->dtype && dtype != cpg_real_dtype(x->dtype)) return cast(x, dtype, 0, out);
  *out = cpg_retain(x);
  return CPG_OK;
}

cpg_status cpg_keep_complex(cpg_array *x, cpg_array **out) {
  if (!cpg_is_floating(x->dtype))
    return CPG_FAIL(CPG_ERROR_TYPE, "%s values cannot be complex", cpg_dtype_name(x->dtype));
  if (!(x->facts & CPG_FACT_COMPLEX))
    return cast(x, cpg_complex_dtype(x->dtype), CPG_KEEPS_COMPLEX, out);
  *out = cpg_retain(x);
  return CPG_OK;
}

cpg_status cpg_select(cpg_array *mask, cpg_array *a, cpg_array *b, cpg_array **out) {
  if (mask->dtype != CPG_BOOL) return CPG_FAIL(CPG_ERROR_TYPE, "the mask must be logical");
  if (cpg_taping) return cpg_taped_select(mask, a, b, out);
  cpg_array *node = NULL;
  CPG_TRY(new_elementwise(CPG_NODE_SELECT, 3, (cpg_array *[]){mask, a, b}, &node));
  return cpg_record(node, out);
}

cpg_status cpg_refuse_nan(cpg_array *x) {
  if (x->facts & CPG_FACT_NO_NAN) CPG_TRY(cpg_settle(x));
  if ((x->facts & CPG_FACT_NO_NAN) || x->count == 0) return CPG_OK;
  bool found = true; /* a constant's facts are complete */
  if (x->kind != CPG_NODE_CONSTANT) {
    cpg_scope s = cpg_open_scope();
    cpg_retain(x);
    cpg_array *any = cpg_in_reduce_all(&s, CPG_ANY, cpg_in_unary(&s, CPG_OP_isnan, x));
    const cpg_status status = cpg_close_and_read(&s, any, CPG_BOOL, &found);
    if (status == CPG_OK && !found) x->facts |= CPG_FACT_NO_NAN;
    cpg_release(x);
    CPG_TRY(status);
  }
  if (found)
    return CPG_FAIL(CPG_ERROR_NAN_TO_LOGICAL, "invalid conversion from NaN to logical value");
  return CPG_OK;
}
