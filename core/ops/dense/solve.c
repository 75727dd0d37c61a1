/* Linear systems, inverses and determinants. */
#include <math.h>

#include "core/ops/gradients/rules.h"
#include "kernels/routines/dense.h"
#include "steps.h"

/* Octave's test is whether 1 + rcond rounds to 1. */
static cpg_conditioning judge(cpg_scope *s, const cpg_factored *f, bool want_rcond) {
  const double least = cpg_epsilon(f->matrix) / 2;
  const double rcond = cpg_in_estimate_rcond(s, f, want_rcond ? 1 : least);
  return (cpg_conditioning){f->zero_pivot, rcond <= least, rcond};
}

static cpg_array *solve_factored(cpg_scope *s, const cpg_factored *f, cpg_array *b) {
  if (f->structure == CPG_GENERAL) b = cpg_in_take(s, b, 0, f->lu.sources);
  return cpg_in_unpivoted_solve(s, f, false, b);
}

cpg_array *cpg_in_reciprocals(cpg_scope *s, cpg_array *values, cpg_array *tolerance) {
  cpg_array *zero = cpg_in_real_like(s, 0, values);
  cpg_array *kept = cpg_in_binary(s, CPG_OP_and, cpg_in_binary(s, CPG_OP_ge, values, tolerance),
                                  cpg_in_binary(s, CPG_OP_gt, values, zero));
  return cpg_in_select(s, kept, cpg_in_unary(s, CPG_OP_reciprocal, values), zero);
}

static cpg_array *share_of_largest(cpg_scope *s, cpg_array *values, double share) {
  return cpg_in_with(s, CPG_OP_times, cpg_in_corner(s, values, 1, 1), share);
}

static cpg_array *solve_by_svd(cpg_scope *s, cpg_array *a, cpg_array *b) {
  /* LAPACK's cutoff is half an epsilon, which the rounding error of a zero often passes. */
  const double cutoff = 2;
  const cpg_spectrum svd = cpg_in_svd(s, a, CPG_ECONOMY_VECTORS);
  cpg_array *scales =
      cpg_in_reciprocals(s, svd.values, share_of_largest(s, svd.values, cutoff * cpg_epsilon(a)));
  cpg_array *shares = cpg_in_product(s, cpg_in_transpose(s, svd.left, true), b);
  return cpg_in_product(s, svd.right, cpg_in_binary(s, CPG_OP_times, scales, shares));
}

/* `r \ b`, or `r' \ b`, in the sense of least squares. Substitution is enough at full rank. */
static cpg_array *solve_triangle(cpg_scope *s, cpg_array *r, bool adjoint, cpg_array *b) {
  const cpg_factored f = cpg_in_as_triangle(s, r, CPG_UPPER_TRIANGULAR, false);
  const double worry = 16 * cpg_epsilon(r);
  CPG_DO(s, cpg_evaluate(r));
  if (cpg_in_estimate_rcond(s, &f, worry) > worry) return cpg_in_unpivoted_solve(s, &f, adjoint, b);
  return solve_by_svd(s, adjoint ? cpg_in_transpose(s, r, true) : r, b);
}

static cpg_array *least_squares(cpg_scope *s, cpg_array *a, cpg_array *b) {
  const int64_t rows = cpg_dim(a, 0), columns = cpg_dim(a, 1);
  if (rows == columns) return solve_by_svd(s, a, b);
  const bool wide = rows < columns;
  const cpg_qr qr = cpg_in_qr(s, wide ? cpg_in_transpose(s, a, true) : a, CPG_ECONOMY_VECTORS);
  if (wide) return cpg_in_product(s, qr.q, solve_triangle(s, qr.r, true, b));
  return solve_triangle(s, qr.r, false, cpg_in_product(s, cpg_in_transpose(s, qr.q, true), b));
}

/* The magnitude tells the graph that the root needs no domain check. */
static cpg_array *root(cpg_scope *s, cpg_array *x) {
  return cpg_in_unary(s, CPG_OP_sqrt, cpg_in_unary(s, CPG_OP_abs, x));
}

/* As in LAPACK, both sides are scaled: R and Q' * b can overflow though the solution does not. */
static cpg_array *scaled_least_squares(cpg_scope *s, cpg_array *a, cpg_array *b) {
  cpg_scope in = cpg_open_inside(s);
  cpg_array *extreme =
      cpg_in_binary(&in, CPG_OP_or, cpg_in_is_extreme(&in, cpg_in_largest_size(&in, a)),
                    cpg_in_is_extreme(&in, cpg_in_largest_size(&in, b)));
  if (cpg_in_value_of(s, &in, extreme) == 0) return least_squares(s, a, b);
  if (!cpg_in_all_finite(s, a))
    return cpg_in_filled(s, cpg_in_any_nan(s, a) ? NAN : 0, cpg_dim(a, 1), cpg_dim(b, 1), a);
  cpg_array *factors[2];
  a = cpg_in_rescaled(s, a, CPG_BY_PAGE, &factors[0]);
  b = cpg_in_rescaled(s, b, CPG_BY_COLUMN, &factors[1]);
  /* The ratio of the factors may be out of range, but its root is not. */
  cpg_array *half = cpg_in_binary(s, CPG_OP_rdivide, root(s, factors[0]), root(s, factors[1]));
  return cpg_in_binary(s, CPG_OP_times,
                       cpg_in_binary(s, CPG_OP_times, least_squares(s, a, b), half), half);
}

static cpg_array *solve_square(cpg_scope *s, cpg_array *a, cpg_array *b, cpg_conditioning *found,
                               double *rcond) {
  cpg_factored f = cpg_in_factored(s, a, false, !rcond);
  *found = judge(s, &f, rcond != NULL);
  if (rcond) *rcond = found->rcond;
  if (found->singular && f.structure == CPG_POSITIVE_DEFINITE) {
    f = cpg_in_factored(s, a, true, true);
    const cpg_conditioning again = judge(s, &f, false);
    if (again.singular) *found = again;
  }
  return f.zero_pivot ? scaled_least_squares(s, a, b) : solve_factored(s, &f, b);
}

/* A real matrix solves for each part of `b`, at a fraction of the cost of a complex one. */
static cpg_array *solve_parts(cpg_scope *s, cpg_array *a, cpg_array *b, cpg_conditioning *found,
                              double *rcond) {
  const int64_t columns = cpg_dim(b, 1);
  cpg_array *real = cpg_in_unary(s, CPG_OP_real, b);
  cpg_array *x = cpg_in_solve_with_rcond(
      s, a, cpg_in_joined(s, 1, real, cpg_in_unary(s, CPG_OP_imag, b)), found, rcond);
  real = cpg_in_part(s, x, 1, 0, columns);
  return cpg_in_from_parts(s, real, cpg_in_part(s, x, 1, columns, columns));
}

cpg_array *cpg_in_solve(cpg_scope *s, cpg_array *a, cpg_array *b, cpg_conditioning *found) {
  return cpg_in_solve_with_rcond(s, a, b, found, NULL);
}

cpg_array *cpg_in_solve_with_rcond(cpg_scope *s, cpg_array *a, cpg_array *b,
                                   cpg_conditioning *found, double *rcond) {
  if (cpg_is_traced(a) || cpg_is_traced(b)) return cpg_in_taped_solve(s, a, b, found, rcond);
  *found = (cpg_conditioning){0};
  if (!cpg_stopped(s) && cpg_dim(a, 0) != cpg_dim(b, 0))
    s->status = CPG_FAIL(CPG_ERROR_SHAPE, "the two sides must have the same number of rows");
  if (cpg_stopped(s)) return NULL;
  if (cpg_count(a) == 0 || cpg_count(b) == 0)
    return cpg_in_filled(s, 0, cpg_dim(a, 1), cpg_dim(b, 1), a);
  if (cpg_has_parts(b) && !cpg_has_parts(a)) return solve_parts(s, a, b, found, rcond);
  cpg_scope in = cpg_open_scope();
  return cpg_in_result_of(s, &in,
                          cpg_dim(a, 0) == cpg_dim(a, 1) ? solve_square(&in, a, b, found, rcond)
                                                         : scaled_least_squares(&in, a, b));
}

/* As in Octave, one that underflows becomes the least normal number. */
static cpg_array *default_tolerance(cpg_scope *s, cpg_array *values, int64_t length) {
  cpg_array *least = share_of_largest(s, values, (double)length * cpg_epsilon(values));
  return cpg_in_select(s, cpg_in_with(s, CPG_OP_gt, least, 0), least,
                       cpg_in_real_like(s, cpg_is_single(values) ? FLT_MIN : DBL_MIN, values));
}

cpg_array *cpg_in_pseudo_inverse(cpg_scope *s, cpg_array *a, double tolerance) {
  /* Its own rule takes the values that are dropped for zeros. */
  if (cpg_is_traced(a) && tolerance == 0) return cpg_in_taped_pseudo_inverse(s, a);
  const int64_t rows = cpg_dim(a, 0), columns = cpg_dim(a, 1);
  const cpg_scale_kind kind = cpg_in_scale_kind(s, a);
  if (kind == CPG_NOT_FINITE)
    return cpg_in_without_rule(s, cpg_in_filled(s, NAN, columns, rows, a), a);
  const cpg_spectrum svd = cpg_is_traced(a) ? cpg_in_svd(s, a, CPG_ECONOMY_VECTORS)
                                            : cpg_in_svd_of_kind(s, a, kind, CPG_ECONOMY_VECTORS);
  cpg_array *least = tolerance > 0 ? cpg_in_real_like(s, tolerance, a)
                                   : default_tolerance(s, svd.values, cpg_greatest(rows, columns));
  cpg_array *scales = cpg_in_transpose(s, cpg_in_reciprocals(s, svd.values, least), false);
  return cpg_in_product(s, cpg_in_binary(s, CPG_OP_times, svd.right, scales),
                        cpg_in_transpose(s, svd.left, true));
}

static cpg_array *invert_scalar(cpg_scope *s, cpg_array *a, bool want_rcond,
                                cpg_conditioning *found) {
  *found = (cpg_conditioning){0};
  if (want_rcond) {
    cpg_scope in = cpg_open_inside(s);
    const double size = cpg_in_value_of(s, &in, cpg_in_unary(&in, CPG_OP_abs, a));
    found->rcond = isnan(size) ? (double)NAN : (double)(size > 0 && isfinite(size));
  }
  cpg_array *inverse = cpg_in_binary(s, CPG_OP_rdivide, cpg_in_double(s, 1), a);
  if (!inverse || !cpg_has_parts(a)) return inverse;
  return cpg_in_select(s, cpg_in_with(s, CPG_OP_eq, a, 0), cpg_in_real_like(s, INFINITY, a),
                       inverse);
}

cpg_array *cpg_in_inverse(cpg_scope *s, cpg_array *a, bool want_rcond, cpg_conditioning *found) {
  if (cpg_is_traced(a)) return cpg_in_taped_inverse(s, a, want_rcond, found);
  if (cpg_stopped(s) || cpg_count(a) == 1) return invert_scalar(s, a, want_rcond, found);
  const int64_t rows = cpg_dim(a, 0);
  cpg_factored f = cpg_in_factored(s, a, false, !want_rcond);
  const bool triangular = f.structure < CPG_POSITIVE_DEFINITE;
  /* Octave estimates the condition of a triangle from its inverse. */
  if (triangular) {
    cpg_array *x = cpg_in_triangular_inverse(s, f.lu.packed, f.structure == CPG_UPPER_TRIANGULAR);
    x = cpg_in_times_factors(s, &f, x);
    CPG_DO(s, cpg_evaluate(x));
    const double growth = f.growth;
    f = cpg_in_as_triangle(s, x, f.structure, f.factors != NULL);
    f.growth = growth;
  }
  *found = judge(s, &f, want_rcond);
  if (triangular) return f.matrix;
  if (found->rcond == 0) return cpg_in_filled(s, INFINITY, rows, rows, a);
  if (f.structure == CPG_GENERAL) {
    cpg_array *x = cpg_in_unpivoted_solve(s, &f, false, cpg_in_identity(s, rows, rows, a));
    return cpg_in_take(s, x, 1, f.lu.targets);
  }
  return cpg_in_cholesky_inverse(s, cpg_in_transpose(s, f.lu.packed, true));
}

static void describe_determinant(cpg_job *job) {
  job->in[0].dtype = cpg_is_complex(job->in[0].dtype) ? CPG_COMPLEX128 : CPG_FLOAT64;
  cpg_describe(job, 0, job->in[0].dtype, cpg_paged_shape(job->in[0].array, 1, 1));
}

static void run_determinant(cpg_scope *s, const cpg_job *job) {
  const int64_t pages = cpg_shape_count(&job->out[0].shape);
  const cpg_word words[] = {{.in = job->in[0].data},
                            {.i64 = cpg_count(job->in[0].array) / pages},
                            {.i64 = cpg_is_complex(job->in[0].dtype) ? 2 : 1},
                            {.in = job->in[1].data},
                            {.out = job->out[0].data}};
  CPG_RUN(s, cpg_multiply_diagonal, pages, words);
}

/* The inputs are a diagonal for each page, and pivots that may be left out. The result has double
 * precision. */
CPG_PRIMITIVE(determinant, "det", 0, 1, describe_determinant, run_determinant, CPG_STEP_OF("det"));

cpg_array *cpg_in_diagonal_determinant(cpg_scope *s, cpg_array *diagonal) {
  if (cpg_is_traced(diagonal)) return cpg_in_taped_diagonal_determinant(s, diagonal);
  CPG_DO(s, cpg_narrow(diagonal));
  return cpg_in_cast(s, CPG_IN_CALL(s, &determinant, NULL, NULL, diagonal, NULL),
                     cpg_part_type(diagonal));
}

cpg_array *cpg_in_determinant(cpg_scope *s, cpg_array *a, double *rcond) {
  if (cpg_is_traced(a)) return cpg_in_taped_determinant(s, a, rcond);
  const cpg_factored f = cpg_in_factored(s, a, false, false);
  if (rcond) *rcond = f.structure < CPG_POSITIVE_DEFINITE ? 0 : cpg_in_estimate_rcond(s, &f, 1);
  if (f.zero_pivot || cpg_stopped(s)) return cpg_in_real_like(s, 0, a);

  cpg_array *diagonal = cpg_in_cast(s, CPG_IN(s, cpg_diagonal, f.lu.packed, 0), CPG_FLOAT64);
  if (f.factors)
    diagonal =
        cpg_in_unscaled(s, diagonal, cpg_in_cast(s, cpg_in_flatten(s, f.factors), CPG_FLOAT64));
  cpg_array *result = CPG_IN_CALL(s, &determinant, NULL, NULL, diagonal,
                                  f.structure == CPG_GENERAL ? f.lu.pivots : NULL);
  if (f.structure == CPG_POSITIVE_DEFINITE) result = cpg_in_unary(s, CPG_OP_abs2, result);
  return cpg_in_cast(s, result, cpg_part_type(a));
}
