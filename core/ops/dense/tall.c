/* QR of a very tall matrix, by products. All but its first rows are made orthonormal by two rounds
 * of Cholesky's method on their Gram matrix, which is as accurate as Householder's whenever the
 * first round nearly succeeds. Their triangle then stands in for them under those first rows, where
 * Householder's method gives LAPACK's signs. */
#include "steps.h"

static cpg_array *gram_of(cpg_scope *s, cpg_array *x) {
  return CPG_IN(s, cpg_gram_product, x, true, true);
}

static cpg_array *upper_factor(cpg_scope *s, cpg_array *gram, cpg_array **info) {
  return cpg_in_page_triangle(s, cpg_in_try_cholesky(s, gram, true, info), true);
}

/* `a / r`. One correction gives a product with the inverse the residual of a substitution. */
static cpg_array *divided(cpg_scope *s, cpg_array *a, cpg_array *r) {
  cpg_array *inverse = cpg_in_triangular_inverse(s, r, true);
  cpg_scope outer = cpg_open_inside(s);
  cpg_array *q = cpg_in_product(&outer, a, inverse);
  cpg_scope in = cpg_open_inside(&outer);
  cpg_array *left =
      cpg_in_result_of(&outer, &in, cpg_in_binary(&in, CPG_OP_minus, a, cpg_in_product(&in, q, r)));
  return cpg_in_result_of(
      s, &outer, cpg_in_binary(&outer, CPG_OP_plus, q, cpg_in_product(&outer, left, inverse)));
}

static bool is_near_identity(cpg_scope *s, cpg_array *gram, cpg_array *info) {
  cpg_scope in = cpg_open_inside(s);
  cpg_array *identity = cpg_in_identity(&in, cpg_dim(gram, 0), cpg_dim(gram, 0), gram);
  cpg_array *distance = cpg_in_one_norm(&in, cpg_in_binary(&in, CPG_OP_minus, gram, identity));
  distance = cpg_in_binary(&in, CPG_OP_plus, distance, cpg_in_with(&in, CPG_OP_ne, info, 0));
  return cpg_in_value_of(s, &in, distance) <= 0.25 && !cpg_stopped(s);
}

/* It does more arithmetic than Householder's method, and needs one more copy of the matrix. */
static bool pays(const cpg_array *a) {
  enum { FEWEST_ROWS = 1 << 15, FEWEST_COLUMNS = 24, MOST_ELEMENTS = 1 << 27, ASPECT = 32 };
  const int64_t rows = cpg_dim(a, 0), columns = cpg_dim(a, 1);
  return !cpg_has_pages(a) && rows >= FEWEST_ROWS && columns >= FEWEST_COLUMNS &&
         rows >= ASPECT * columns && cpg_count(a) <= MOST_ELEMENTS &&
         (cpg_is_single(a) || !cpg_doubles_are_slow());
}

cpg_qr cpg_in_tall_qr(cpg_scope *s, cpg_array *a) {
  if (cpg_stopped(s) || !pays(a)) return (cpg_qr){0};
  const int64_t n = cpg_dim(a, 1);
  cpg_scope scope = cpg_open_scope(), *in = &scope;
  CPG_DO(in, cpg_evaluate(a));
  cpg_array *rest = cpg_in_part(in, a, 0, n, cpg_dim(a, 0) - n), *info = NULL;
  cpg_array *first = upper_factor(in, gram_of(in, rest), &info);
  cpg_array *q = divided(in, rest, first), *gram = gram_of(in, q);
  if (!is_near_identity(in, gram, info)) return (cpg_qr){cpg_in_result_of(s, in, NULL), NULL};
  cpg_array *second = upper_factor(in, gram, &info);
  cpg_array *stacked =
      cpg_in_joined(in, 0, cpg_in_part(in, a, 0, 0, n), cpg_in_product(in, second, first));
  const cpg_qr small = cpg_in_qr(in, stacked, CPG_ECONOMY_VECTORS);
  cpg_array *mixture =
      cpg_in_triangular_solve(in, second, true, false, cpg_in_part(in, small.q, 0, n, n));
  q = cpg_in_joined(in, 0, cpg_in_part(in, small.q, 0, 0, n), cpg_in_product(in, q, mixture));
  cpg_array *r = cpg_in_also(s, small.r);
  return (cpg_qr){cpg_in_result_of(s, in, q), r};
}
