/* Powers and operator norms of matrices. */
#include <math.h>

#include "core/ops/gradients/rules.h"
#include "steps.h"

cpg_array *cpg_in_whole_power(cpg_scope *s, cpg_array *a, uint32_t power) {
  if (cpg_stopped(s) || power == 0) return cpg_in_identity(s, cpg_dim(a, 0), cpg_dim(a, 0), a);
  cpg_array *result = cpg_in_also(s, a), *square = cpg_in_also(s, a);
  for (uint32_t left = power - 1; left > 0; left /= 2) {
    if (left % 2) result = cpg_in_instead(s, result, cpg_in_product(s, square, result));
    if (left > 1) square = cpg_in_instead(s, square, cpg_in_product(s, square, square));
  }
  return cpg_in_instead(s, square, result);
}

cpg_array *cpg_in_spectral_power(cpg_scope *s, cpg_array *base, cpg_array *exponent) {
  const bool scalar_base = cpg_count(base) == 1;
  cpg_array *a = scalar_base ? exponent : base;
  const cpg_spectrum eig = cpg_in_eig(s, a, (cpg_eig_options){.right = true});
  cpg_array *values = cpg_in_transpose(s, eig.values, false);
  values = scalar_base ? cpg_in_binary(s, CPG_OP_power, base, values)
                       : cpg_in_binary(s, CPG_OP_power, values, exponent);
  cpg_conditioning ignored;
  /* Only a Hermitian matrix has left vectors that were not asked for. */
  cpg_array *inverse = eig.left ? cpg_in_transpose(s, eig.left, true)
                                : cpg_in_inverse(s, eig.right, false, &ignored);
  cpg_array *result = cpg_in_product(s, cpg_in_binary(s, CPG_OP_times, eig.right, values), inverse);
  if (!scalar_base || cpg_has_parts(a) || cpg_has_parts(base)) return result;
  cpg_scope in = cpg_open_inside(s);
  return cpg_in_value_of(s, &in, cpg_in_with(&in, CPG_OP_gt, base, 0)) != 0
             ? cpg_in_unary(s, CPG_OP_real, result)
             : result;
}

/* The p-norm is estimated as in Higham, "Estimating the matrix p-norm", Numer. Math. 62, 1992. */

static cpg_array *column_norms(cpg_scope *s, cpg_array *x, double p) {
  return CPG_IN(s, cpg_vector_norm, x, cpg_one_axis(0), p);
}

static cpg_array *unit_columns(cpg_scope *s, cpg_array *x, double p) {
  return cpg_in_binary(s, CPG_OP_rdivide, x, column_norms(s, x, p));
}

/* The vector of unit dual norm whose inner product with `x` is the p-norm of `x`. */
static cpg_array *dual(cpg_scope *s, cpg_array *x, double p) {
  cpg_array *sizes = cpg_in_unary(s, CPG_OP_abs, unit_columns(s, x, p));
  return cpg_in_binary(s, CPG_OP_times, cpg_in_unary(s, CPG_OP_sign, x),
                       cpg_in_with(s, CPG_OP_power, sizes, p - 1));
}

/* Extends `x`, which weighs the columns before `k`, by the best of some mixtures with column k. */
static cpg_array *mixed(cpg_scope *outer, cpg_array *a, int64_t k, double p, cpg_array *x) {
  enum { MOST_SAMPLES = 64 };
  const int64_t samples = cpg_least(4 * k, MOST_SAMPLES), columns = cpg_dim(a, 1);
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  const cpg_shape row = cpg_matrix_shape(1, samples);
  const double step = M_PI / (double)samples;
  cpg_array *angles = CPG_IN(s, cpg_range, cpg_part_type(a), &row, 0, step, M_PI - step);
  cpg_array *place = cpg_in_int64(s, k);
  cpg_array *weights[] = {cpg_in_unary(s, CPG_OP_cos, angles), cpg_in_unary(s, CPG_OP_sin, angles)};
  cpg_array *images[] = {cpg_in_product(s, a, x), cpg_in_take(s, a, 1, place)};
  cpg_array *mixtures = unit_columns(s, CPG_IN(s, cpg_concatenate, 0, 2, weights), p);
  cpg_array *norms =
      column_norms(s, cpg_in_product(s, CPG_IN(s, cpg_concatenate, 1, 2, images), mixtures), p);
  cpg_array *best = cpg_in_take(s, mixtures, 1, cpg_in_reduce(s, CPG_ARGMAX, norms, 1));
  cpg_array *next = cpg_in_select(
      s, cpg_in_binary(s, CPG_OP_eq, cpg_in_iota(s, cpg_matrix_shape(columns, 1)), place),
      cpg_in_take(s, best, 0, cpg_in_int64(s, 1)),
      cpg_in_binary(s, CPG_OP_times, x, cpg_in_corner(s, best, 1, 1)));
  return cpg_in_result_of(outer, s, next);
}

/* One step of the power method. Lets go of `x`, and tells the estimate that it made. */
static cpg_array *improved(cpg_scope *outer, cpg_array *a, double p, cpg_array *x,
                           double *estimate) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  cpg_array *image = cpg_in_product(s, a, x);
  cpg_array *slope = cpg_in_product(s, cpg_in_transpose(s, a, true), dual(s, image, p));
  cpg_array *next = dual(s, slope, p / (p - 1));
  CPG_DO(s, cpg_evaluate(next));
  next = cpg_in_instead(outer, x, cpg_in_also(outer, next));
  *estimate = cpg_in_value_of(outer, s, column_norms(s, image, p));
  return next;
}

static double estimate_norm(cpg_scope *s, cpg_array *a, double p) {
  enum { MOST_STEPS = 256 };
  cpg_array *x = cpg_in_also(s, cpg_in_identity(s, cpg_dim(a, 1), 1, a));
  for (int64_t k = 1; k < cpg_dim(a, 1) && !cpg_stopped(s); k++) {
    x = cpg_in_instead(s, x, mixed(s, a, k, p, x));
    CPG_DO(s, cpg_evaluate(x));
  }
  double estimate = 0;
  x = improved(s, a, p, x, &estimate);
  for (int step = 1; step < MOST_STEPS && estimate > 0; step++) {
    const double before = estimate;
    x = improved(s, a, p, x, &estimate);
    if (estimate - before <= sqrt(cpg_epsilon(a)) * estimate) break;
  }
  cpg_in_instead(s, x, NULL);
  return estimate;
}

/* `x` over its trace. Lets go of `x`. */
static cpg_array *with_unit_trace(cpg_scope *s, cpg_array *x) {
  cpg_scope in = cpg_open_inside(s);
  cpg_array *diagonal = cpg_in_unary(&in, CPG_OP_real, CPG_IN(&in, cpg_diagonal, x, 0));
  cpg_array *trace = cpg_in_reduce_all(&in, CPG_SUM, diagonal);
  cpg_array *unit = cpg_in_result_of(s, &in, cpg_in_binary(&in, CPG_OP_rdivide, x, trace));
  return cpg_in_instead(s, x, unit);
}

/* The eigenvalues of a positive `power` add to 1. So if their squares nearly do, one is hundreds of
 * times any other, and a few products leave nothing but its vector. NULL otherwise. Waits. */
static cpg_array *dominant_vector(cpg_scope *s, cpg_array *power) {
  enum { PRODUCTS = 5 };
  const double least_purity = 0.99;
  cpg_scope in = cpg_open_inside(s);
  cpg_array *purity = cpg_in_reduce_all(&in, CPG_SUM, cpg_in_unary(&in, CPG_OP_abs2, power));
  if (!(cpg_in_value_of(s, &in, purity) >= least_purity)) return NULL;
  cpg_array *diagonal = cpg_in_unary(s, CPG_OP_real, CPG_IN(s, cpg_diagonal, power, 0));
  cpg_array *x = cpg_in_take(s, power, 1, cpg_in_reduce_all(s, CPG_ARGMAX, diagonal));
  for (int k = 0; k < PRODUCTS; k++) x = cpg_in_product(s, power, x);
  return x;
}

/* Only the small singular values suffer from forming `a' * a`. Squaring that again and again
 * singles out its first eigenvector, unless the next is too near. `a` is tall, and of ordinary
 * size. */
static cpg_array *largest_singular_value(cpg_scope *s, cpg_array *a) {
  const bool quick = !cpg_dense_on_cpu() && (cpg_is_single(a) || !cpg_doubles_are_slow());
  const int most_squarings = quick ? 16 : 3;
  cpg_array *gram = CPG_IN(s, cpg_gram_product, a, true, true);
  cpg_array *power = with_unit_trace(s, cpg_in_also(s, gram)), *x = dominant_vector(s, power);
  for (int k = 0; k < most_squarings && !x && !cpg_stopped(s); k++) {
    CPG_DO(s, cpg_evaluate(power));
    power = cpg_in_instead(s, power, CPG_IN(s, cpg_gram_product, power, true, true));
    power = with_unit_trace(s, power);
    x = dominant_vector(s, power);
  }
  if (x)
    return cpg_in_binary(s, CPG_OP_rdivide, column_norms(s, cpg_in_product(s, a, x), 2),
                         column_norms(s, x, 2));
  cpg_in_instead(s, power, NULL);
  cpg_array *values = cpg_in_eig(s, gram, (cpg_eig_options){0}).values;
  return cpg_in_unary(s, CPG_OP_sqrt,
                      cpg_in_unary(s, CPG_OP_abs, cpg_in_reduce_all(s, CPG_MAX, values)));
}

static cpg_array *two_norm(cpg_scope *s, cpg_array *a, cpg_scale_kind kind) {
  enum { FEWEST_ELEMENTS_TO_SQUARE = 4097 };
  if (cpg_stopped(s) || cpg_count(a) < FEWEST_ELEMENTS_TO_SQUARE)
    return cpg_in_corner(s, cpg_in_svd_of_kind(s, a, kind, CPG_NO_VECTORS).values, 1, 1);
  cpg_scope in = cpg_open_scope();
  cpg_array *factor = NULL;
  if (kind != CPG_ORDINARY) a = cpg_in_rescaled(&in, a, CPG_FOR_SPECTRUM, &factor);
  if (cpg_dim(a, 0) < cpg_dim(a, 1)) a = cpg_in_transpose(&in, a, false);
  return cpg_in_result_of(s, &in, cpg_in_unscaled(&in, largest_singular_value(&in, a), factor));
}

cpg_array *cpg_in_operator_norm(cpg_scope *s, cpg_array *a, double p) {
  const cpg_scale_kind kind = cpg_in_scale_kind(s, a);
  if (kind == CPG_NOT_FINITE) return cpg_in_without_rule(s, cpg_in_real_like(s, NAN, a), a);
  if (p == 2 && cpg_is_traced(a))
    return cpg_in_corner(s, cpg_in_svd(s, a, CPG_NO_VECTORS).values, 1, 1);
  if (p == 2) return two_norm(s, a, kind);
  return cpg_in_real_like(s, estimate_norm(s, a, p), a);
}
