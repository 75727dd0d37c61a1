/* The rules of linear systems, inverses and determinants. */
#include "rules.h"
#include "steps.h"

enum { MATRIX, SIDES };

/* The parameter tells whether the matrix was square and regular. If not, this is the derivative of
 * `pinv (a) * b` while the rank stays as it is (Golub and Pereyra, 1973). */
static void pull_solve(cpg_scope *s, const cpg_backward *b) {
  if (cpg_input_is_empty(b, MATRIX) || cpg_input_is_empty(b, SIDES)) return;
  cpg_array *a = b->in[MATRIX], *g = b->given[0];
  cpg_array *h = b->gradients[SIDES] = CPG_IN_EXPRESSION(s, "solve(a', g)", "ag", a, g);
  if (!b->wanted[MATRIX]) return;
  const char *text = *(const bool *)b->parameters
                         ? "-h @ x'"
                         : "(b - a @ x) @ solve(a, h)' + solve(a', x) @ (g - a' @ h)' - h @ x'";
  b->gradients[MATRIX] = CPG_IN_EXPRESSION(s, text, "abxgh", a, b->in[SIDES], b->out[0], g, h);
}

static uint64_t choose_for_solve(const void *is_regular, uint32_t traced) {
  if (!(traced & 1U << MATRIX)) return CPG_SAVES_INPUT(MATRIX);
  return CPG_SAVES_RESULT(0) |
         (*(const bool *)is_regular ? CPG_SAVES_INPUT(MATRIX) : CPG_SAVES_INPUTS);
}

cpg_array *cpg_in_taped_solve(cpg_scope *s, cpg_array *a, cpg_array *b, cpg_conditioning *found,
                              double *rcond) {
  CPG_DERIVATIVE(rule, "solve", sizeof(bool), pull_solve, 0, .choose_saves = choose_for_solve);
  const cpg_bracket bracket = cpg_begin_rule();
  cpg_array *x = cpg_in_solve_with_rcond(s, a, b, found, rcond);
  const bool is_regular = cpg_dim(a, 0) == cpg_dim(a, 1) && !found->zero_pivot;
  CPG_IN_END_RULE(s, bracket, &rule, &is_regular, &x, a, b);
  return x;
}

static void pull_inverse(cpg_scope *s, const cpg_backward *b) {
  b->gradients[0] = CPG_IN_EXPRESSION(s, "-(y' @ g @ y')", "yg", b->out[0], b->given[0]);
}

CPG_DERIVATIVE(inversion, "inv", 0, pull_inverse, CPG_SAVES_RESULT(0));

cpg_array *cpg_in_taped_inverse(cpg_scope *s, cpg_array *a, bool want_rcond,
                                cpg_conditioning *found) {
  const cpg_bracket bracket = cpg_begin_rule();
  cpg_array *x = cpg_in_inverse(s, a, want_rcond, found);
  CPG_IN_END_RULE(s, bracket, &inversion, NULL, &x, a);
  return x;
}

cpg_array *cpg_in_without_rule(cpg_scope *s, cpg_array *estimate, cpg_array *a) {
  const cpg_bracket bracket = cpg_begin_rule();
  CPG_IN_END_RULE(s, bracket, NULL, NULL, &estimate, a);
  return estimate;
}

static void pull_pages(cpg_scope *s, const cpg_backward *b) {
  cpg_array *adjoint = cpg_in_transpose(s, b->in[MATRIX], true);
  cpg_array *h = cpg_in_solve_pages(s, adjoint, b->given[0], &(cpg_array *){NULL});
  b->gradients[SIDES] = h;
  if (b->wanted[MATRIX]) b->gradients[MATRIX] = CPG_IN_EXPRESSION(s, "-h @ x'", "hx", h, b->out[0]);
}

cpg_array *cpg_in_taped_solve_pages(cpg_scope *s, cpg_array *a, cpg_array *b, cpg_array **rcond) {
  CPG_DERIVATIVE(rule, "solve pages", 0, pull_pages, CPG_SAVES_INPUT(MATRIX) | CPG_SAVES_RESULT(0));
  const cpg_bracket bracket = cpg_begin_rule();
  cpg_array *x = cpg_in_solve_pages(s, a, b, rcond);
  CPG_IN_END_RULE(s, bracket, b ? &rule : &inversion, NULL, &x, a, b);
  *rcond = cpg_in_without_rule(s, *rcond, a);
  return x;
}

static void pull_pseudo_inverse(cpg_scope *s, const cpg_backward *b) {
  cpg_array *y = b->out[0], *g = b->given[0];
  /* In this order no product is larger than the matrix. */
  const bool is_tall = cpg_dim(y, 0) <= cpg_dim(y, 1);
  cpg_array *a = is_tall ? b->in[0] : cpg_in_transpose(s, b->in[0], true);
  if (!is_tall) y = cpg_in_transpose(s, y, true), g = cpg_in_transpose(s, g, true);
  cpg_array *p = CPG_IN_EXPRESSION(s, "g' @ (y @ y')", "yg", y, g);
  cpg_array *q = CPG_IN_EXPRESSION(s, "y @ g'", "yg", y, g);
  cpg_array *sum =
      CPG_IN_EXPRESSION(s, "p - a @ (y @ p) + y' @ (q - q @ (y @ a) - q')", "aypq", a, y, p, q);
  b->gradients[0] = is_tall ? sum : cpg_in_transpose(s, sum, true);
}

cpg_array *cpg_in_taped_pseudo_inverse(cpg_scope *s, cpg_array *a) {
  CPG_DERIVATIVE(rule, "pinv", 0, pull_pseudo_inverse, CPG_SAVES_INPUT(0) | CPG_SAVES_RESULT(0));
  const cpg_bracket bracket = cpg_begin_rule();
  cpg_array *x = cpg_in_pseudo_inverse(s, a, 0);
  CPG_IN_END_RULE(s, bracket, &rule, NULL, &x, a);
  return x;
}

static void pull_substitution(cpg_scope *s, const cpg_backward *b) {
  static const cpg_operation sides[2][2] = {{CPG_OP_ge, CPG_OP_gt}, {CPG_OP_le, CPG_OP_lt}};
  cpg_triangle_form form = *(const cpg_triangle_form *)b->parameters;
  const char *text = form.adjoint ? "if(m, -x @ h', 0)" : "if(m, -h @ x', 0)";
  form.adjoint = !form.adjoint;
  cpg_array *h = b->gradients[SIDES] = cpg_in_substitute(s, b->in[MATRIX], 1, &form, b->given[0]);
  if (!b->wanted[MATRIX]) return;
  cpg_array *read = cpg_in_side(s, sides[form.upper][form.unit_diagonal], b->in[MATRIX]);
  b->gradients[MATRIX] = CPG_IN_EXPRESSION(s, text, "mhx", read, h, b->out[0]);
}

cpg_array *cpg_in_taped_substitute(cpg_scope *s, cpg_array *a, int count,
                                   const cpg_triangle_form *forms, cpg_array *b) {
  CPG_DERIVATIVE(rule, "substitute", sizeof *forms, pull_substitution,
                 CPG_SAVES_INPUT(MATRIX) | CPG_SAVES_RESULT(0));
  for (int k = 0; k < count; k++) {
    const cpg_bracket bracket = cpg_begin_rule();
    cpg_array *x = cpg_in_substitute(s, a, 1, &forms[k], b);
    CPG_IN_END_RULE(s, bracket, &rule, &forms[k], &x, a, b);
    b = x;
  }
  return b;
}

/* For each element, the product of the rest of its column, with no division. */
static cpg_array *product_of_others(cpg_scope *s, cpg_array *x) {
  const cpg_axes down = cpg_one_axis(0);
  cpg_array *after = cpg_in_product_before(s, cpg_in_reversed(s, x, down), 0);
  after = cpg_in_reversed(s, after, down);
  return cpg_in_binary(s, CPG_OP_times, cpg_in_product_before(s, x, 0), after);
}

static void pull_diagonal(cpg_scope *s, const cpg_backward *b) {
  if (cpg_input_is_empty(b, 0)) return;
  cpg_array *others = product_of_others(s, b->in[0]);
  b->gradients[0] = CPG_IN_EXPRESSION(s, "g * conj(p)", "gp", b->given[0], others);
}

cpg_array *cpg_in_taped_diagonal_determinant(cpg_scope *s, cpg_array *diagonal) {
  CPG_DERIVATIVE(rule, "det", 0, pull_diagonal, CPG_SAVES_INPUT(0));
  const cpg_bracket bracket = cpg_begin_rule();
  cpg_array *x = cpg_in_diagonal_determinant(s, diagonal);
  CPG_IN_END_RULE(s, bracket, &rule, NULL, &x, diagonal);
  return x;
}

/* The adjoint of the adjugate, from the singular values, since there is no inverse. */
static cpg_array *singular_cofactors(cpg_scope *s, cpg_array *a) {
  const cpg_spectrum svd = cpg_in_svd(s, a, CPG_ECONOMY_VECTORS);
  if (cpg_stopped(s)) return NULL;
  cpg_array *others = product_of_others(s, svd.values);
  cpg_array *left = cpg_in_page_determinants(s, svd.left);
  cpg_array *right = cpg_in_page_determinants(s, svd.right);
  return CPG_IN_EXPRESSION(s, "conj(l) * r * ((u * p') @ v')", "lrupv", left, right, svd.left,
                           others, svd.right);
}

static void pull_determinant(cpg_scope *s, const cpg_backward *b) {
  cpg_array *a = b->in[0], *y = b->out[0], *g = b->given[0];
  if (cpg_in_holds_anywhere(s, cpg_in_with(s, CPG_OP_eq, y, 0))) {
    b->gradients[0] = cpg_in_binary(s, CPG_OP_times, g, singular_cofactors(s, a));
    return;
  }
  cpg_array *inverse = cpg_in_solve_pages(s, a, NULL, &(cpg_array *){NULL});
  b->gradients[0] = CPG_IN_EXPRESSION(s, "g * conj(y) * x'", "gyx", g, y, inverse);
}

CPG_DERIVATIVE(determinant, "det", 0, pull_determinant, CPG_SAVES_INPUT(0) | CPG_SAVES_RESULT(0));

cpg_array *cpg_in_taped_determinant(cpg_scope *s, cpg_array *a, double *rcond) {
  const cpg_bracket bracket = cpg_begin_rule();
  cpg_array *x = cpg_in_determinant(s, a, rcond);
  CPG_IN_END_RULE(s, bracket, &determinant, NULL, &x, a);
  return x;
}

cpg_array *cpg_in_page_determinants(cpg_scope *s, cpg_array *a) {
  if (cpg_stopped(s)) return NULL;
  const cpg_bracket bracket = cpg_begin_rule();
  cpg_array *x = cpg_in_diagonal_determinant(s, cpg_in_signed_pivots(s, a));
  CPG_IN_END_RULE(s, bracket, &determinant, NULL, &x, a);
  return x;
}
