/* The steps that the rules of this folder share. */
#ifndef CPG_GRADIENT_STEPS_H
#define CPG_GRADIENT_STEPS_H

#include "core/ops/dense/steps.h"
#include "cpgpu/gradients/tape.h"

/* Records a formula. Its variables are the letters of `names`, which stand for `arrays` in order.
 *
 *   operators   | &, then == < >, then + -, then * / and the product of pages @, then a sign, then
 *               ^ and the adjoint of pages '
 *   constants   numbers, pi, inf and im, which is the imaginary unit
 *   functions   elementwise operations by their names, `if (mask, a, b)`, the formulas of SciPy
 * with sp_ before their names, and those that expression.c lists */
cpg_array *cpg_in_expression(cpg_scope *s, const char *text, const char *names,
                             cpg_array *const *arrays);
#define CPG_IN_EXPRESSION(s, text, names, ...)                                                     \
  cpg_in_expression(s, text, names, (cpg_array *[]){__VA_ARGS__})

static inline void cpg_in_refuse(cpg_scope *s, const cpg_backward *b, const char *how) {
  CPG_DO(s, cpg_refuse_case(b, how));
}

/* Whether any of a CPG_BOOL array is true. Waits. */
bool cpg_in_holds_anywhere(cpg_scope *s, cpg_array *mask);
/* The gradient by result `k`, or zeros. */
cpg_array *cpg_in_given(cpg_scope *s, const cpg_backward *b, int k);
static inline bool cpg_input_is_empty(const cpg_backward *b, int k) {
  const cpg_shape shape = cpg_input_shape(b, k);
  return cpg_shape_count(&shape) == 0;
}

cpg_array *cpg_in_reversed(cpg_scope *s, cpg_array *x, cpg_axes axes);
/* Zeros that are `length` long on `axis`, with the slices of `x` at `start + k * step`. */
cpg_array *cpg_in_laid_out(cpg_scope *outer, cpg_array *x, int axis, int64_t start, int64_t step,
                           int64_t length);
/* Moves the slices of `x` on by `shift` places. Zeros follow them. */
cpg_array *cpg_in_delayed(cpg_scope *outer, cpg_array *x, int axis, int64_t shift);
/* The linear indices, with rank 1, of int64 `places` along the middle axis of `lines`. */
cpg_array *cpg_in_linear_indices(cpg_scope *outer, cpg_array *places, cpg_lines lines);
/* For each element, the product of those before it along `axis`. */
cpg_array *cpg_in_product_before(cpg_scope *outer, cpg_array *x, int axis);

/* The values of `exact`, which is constant, with the derivatives of `model`: the same function,
 * composed of steps that have rules. Only what their rules read of it is ever computed. */
cpg_array *cpg_in_modelled(cpg_scope *s, cpg_array *exact, cpg_array *model);

#endif
