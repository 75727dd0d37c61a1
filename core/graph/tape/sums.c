/* The rules of reductions and of matrix products. */
#include "tape.h"

typedef struct {
  cpg_reduction reduction; /* a plain one */
  int axis;
} reduction_form;

static cpg_array *reduced(cpg_scope *s, cpg_reduction reduction, cpg_array *x, int axis) {
  return axis < 0 ? cpg_in_reduce_all(s, reduction, x) : cpg_in_reduce(s, reduction, x, axis);
}

static cpg_array *count_of(cpg_scope *s, cpg_array *mask, cpg_dtype dtype, int axis) {
  return reduced(s, CPG_SUM, cpg_in_cast(s, mask, dtype), axis);
}

/* For each element, the product of the rest. Zeros are kept out of the division, but not out of the
 * formula, so that it can be differentiated there too. */
static cpg_array *product_of_others(cpg_scope *s, cpg_array *x, int axis) {
  const cpg_dtype real = cpg_part_type(x);
  cpg_array *one = cpg_in_cast(s, cpg_in_double(s, 1), real);
  cpg_array *none = cpg_in_zeros_for(s, x, (cpg_shape){0});
  cpg_array *is_zero = cpg_in_with(s, CPG_OP_eq, x, 0), *zeros = count_of(s, is_zero, real, axis);
  cpg_array *safe = cpg_in_select(s, is_zero, one, x), *rest = reduced(s, CPG_PRODUCT, safe, axis);
  cpg_array *of_zeros = reduced(s, CPG_PRODUCT, cpg_in_select(s, is_zero, x, one), axis);
  cpg_array *other_zero = reduced(s, CPG_SUM, cpg_in_select(s, is_zero, x, none), axis);
  other_zero = cpg_in_binary(s, CPG_OP_minus, other_zero, x);
  other_zero = cpg_in_select(s, cpg_in_with(s, CPG_OP_eq, zeros, 2), other_zero, none);
  other_zero = cpg_in_select(s, cpg_in_with(s, CPG_OP_eq, zeros, 1), one, other_zero);
  cpg_array *quotient = cpg_in_binary(s, CPG_OP_rdivide, rest, safe);
  return cpg_in_select(s, is_zero, cpg_in_binary(s, CPG_OP_times, rest, other_zero),
                       cpg_in_binary(s, CPG_OP_times, quotient, of_zeros));
}

static void pull_reduction(cpg_scope *s, const cpg_backward *b) {
  const reduction_form *form = b->parameters;
  const cpg_shape shape = cpg_input_shape(b, 0);
  cpg_array *g = b->given[0];
  if (cpg_shape_count(&shape) == 0) return;
  if (form->reduction == CPG_SUM) {
    b->gradients[0] = CPG_IN(s, cpg_broadcast, g, &shape);
  } else if (form->reduction == CPG_PRODUCT) {
    cpg_array *others = cpg_in_conjugate(s, product_of_others(s, b->in[0], form->axis));
    b->gradients[0] = cpg_in_binary(s, CPG_OP_times, g, others);
  } else {
    /* Equal extrema share the gradient. Their mask is made twice, so that it is not stored. */
    cpg_scope in = cpg_open_inside(s);
    cpg_array *ties = cpg_in_binary(&in, CPG_OP_eq, b->in[0], b->out[0]);
    ties = cpg_in_result_of(s, &in, count_of(&in, ties, cpg_part_type(g), form->axis));
    cpg_array *share = cpg_in_binary(s, CPG_OP_rdivide, g, cpg_in_with(s, CPG_OP_max, ties, 1));
    b->gradients[0] = cpg_in_select(s, cpg_in_binary(s, CPG_OP_eq, b->in[0], b->out[0]), share,
                                    cpg_in_zeros_for(s, g, (cpg_shape){0}));
  }
}

static uint64_t choose_for_reduction(const void *parameters, uint32_t traced) {
  const cpg_reduction reduction = ((const reduction_form *)parameters)->reduction;
  (void)traced;
  if (reduction == CPG_SUM) return 0;
  return CPG_SAVES_INPUT(0) | (reduction == CPG_PRODUCT ? 0 : CPG_SAVES_RESULT(0));
}

cpg_status cpg_taped_reduce(cpg_reduction reduction, cpg_array *x, int axis, cpg_array **out) {
  CPG_DERIVATIVE(rule, "reduce", sizeof(reduction_form), pull_reduction, 0,
                 .choose_saves = choose_for_reduction);
  const reduction_form form = {cpg_plain_reduction(reduction), axis};
  const cpg_bracket bracket = cpg_pause_tapes();
  const cpg_status status =
      axis < 0 ? cpg_reduce_all(reduction, x, out) : cpg_reduce(reduction, x, axis, out);
  return CPG_END_RULE(bracket, status, &rule, &form, out, x);
}

/* Of each page. */
static cpg_array *transposed(cpg_scope *s, cpg_array *x, bool conjugate) {
  int order[CPG_MAX_RANK] = {1, 0};
  for (int axis = 2; axis < cpg_rank(x); axis++) order[axis] = axis;
  x = CPG_IN(s, cpg_permute, x, (int)cpg_greatest(cpg_rank(x), 2), order);
  return conjugate ? cpg_in_conjugate(s, x) : x;
}

static void pull_product(cpg_scope *s, const cpg_backward *b) {
  for (int k = 0; k < 2; k++) {
    if (!b->wanted[k]) continue;
    cpg_array *other = transposed(s, b->in[1 - k], true), *g = b->given[0];
    b->gradients[k] = CPG_IN(s, cpg_matrix_product, k ? other : g, k ? g : other);
  }
}

static uint64_t choose_other_factor(const void *parameters, uint32_t traced) {
  (void)parameters;
  return (traced & 1 ? CPG_SAVES_INPUT(1) : 0) | (traced & 2 ? CPG_SAVES_INPUT(0) : 0);
}

const cpg_derivative cpg_product_derivative = {"mtimes", 0, pull_product,
                                               .choose_saves = choose_other_factor, .loads = true};

static void pull_gram(cpg_scope *s, const cpg_backward *b) {
  const cpg_gram_form *form = b->parameters;
  cpg_array *g = b->given[0], *x = form->conjugate ? b->in[0] : cpg_in_conjugate(s, b->in[0]);
  g = cpg_in_binary(s, CPG_OP_plus, g, transposed(s, g, form->conjugate));
  b->gradients[0] =
      CPG_IN(s, cpg_matrix_product, form->transpose_first ? x : g, form->transpose_first ? g : x);
}

const cpg_derivative cpg_gram_derivative = {"mtimes", sizeof(cpg_gram_form), pull_gram,
                                            .saves = CPG_SAVES_INPUT(0)};
