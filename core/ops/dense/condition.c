/* Estimates of the condition number, by the method of Hager and Higham (ACM TOMS 14, 1988). */
#include <math.h>

#include "steps.h"

enum { MOST_COLUMNS_TRIED = 4 };

/* The 1-norm of the solution for `x`, which goes to `*solution`. It is infinite after an overflow.
 */
static double solution_norm(cpg_scope *s, const cpg_factored *f, cpg_array *x,
                            cpg_array **solution) {
  *solution = cpg_in_unpivoted_solve(s, f, false, x);
  cpg_scope in = cpg_open_inside(s);
  return cpg_in_value_of(s, &in, cpg_in_one_norm(&in, *solution));
}

/* The column of the inverse towards which the norm rises fastest from `solution`, or -1 if none is
 * better than `last`. */
static int64_t steepest_column(cpg_scope *s, const cpg_factored *f, cpg_array *solution,
                               int64_t last) {
  cpg_scope scope = cpg_open_inside(s), *in = &scope;
  cpg_array *signs =
      cpg_in_select(in, cpg_in_with(in, CPG_OP_eq, solution, 0), cpg_in_real_like(in, 1, f->matrix),
                    cpg_in_unary(in, CPG_OP_sign, solution));
  cpg_array *slopes = cpg_in_unary(in, CPG_OP_abs, cpg_in_unpivoted_solve(in, f, true, signs));
  cpg_array *best = cpg_in_reduce(in, CPG_ARGMAX, slopes, 0);
  if (last >= 0) {
    cpg_array *level = cpg_in_binary(in, CPG_OP_eq, cpg_in_take(in, slopes, 0, best),
                                     cpg_in_take(in, slopes, 0, cpg_in_int64(in, last)));
    best = cpg_in_select(in, level, cpg_in_int64(in, -1), best);
  }
  return (int64_t)cpg_in_value_of(s, in, best);
}

static cpg_array *places(cpg_scope *s, int64_t rows) {
  return cpg_in_cast(s, cpg_in_iota(s, cpg_matrix_shape(rows, 1)), CPG_FLOAT64);
}

/* Magnitudes that rise from 1 to 2, with alternate signs. */
static cpg_array *alternating(cpg_scope *s, int64_t rows) {
  cpg_array *k = places(s, rows), *one = cpg_in_double(s, 1);
  cpg_array *size =
      cpg_in_binary(s, CPG_OP_plus, one, cpg_in_with(s, CPG_OP_rdivide, k, (double)rows - 1));
  cpg_array *odd = cpg_in_binary(s, CPG_OP_eq, cpg_in_with(s, CPG_OP_mod, k, 2), one);
  return cpg_in_select(s, odd, cpg_in_unary(s, CPG_OP_uminus, size), size);
}

static double inverse_norm(cpg_scope *s, const cpg_factored *f, int64_t rows) {
  cpg_array *solution = NULL;
  double estimate =
      solution_norm(s, f, cpg_in_filled(s, 1 / (double)rows, rows, 1, f->matrix), &solution);
  if (rows == 1) return estimate;
  int64_t column = -1;
  for (int tried = 0; tried < MOST_COLUMNS_TRIED && isfinite(estimate); tried++) {
    column = steepest_column(s, f, solution, column);
    if (column < 0) break;
    cpg_array *unit =
        cpg_in_with_int(s, CPG_OP_eq, cpg_in_iota(s, cpg_matrix_shape(rows, 1)), column);
    const double before = estimate;
    estimate = solution_norm(s, f, unit, &solution);
    if (estimate <= before) break;
  }
  return fmax(estimate,
              solution_norm(s, f, alternating(s, rows), &solution) / (1.5 * (double)rows));
}

/* Numbers in [-1, 1] that follow no pattern that a matrix is likely to share. */
static cpg_array *irregular(cpg_scope *s, int64_t rows, int64_t columns) {
  cpg_scope in = cpg_open_inside(s);
  cpg_array *k = cpg_in_with(&in, CPG_OP_plus, places(&in, rows * columns), 1);
  k = cpg_in_reshape(&in, k, cpg_matrix_shape(rows, columns));
  return cpg_in_result_of(s, &in,
                          cpg_in_unary(&in, CPG_OP_sin, cpg_in_unary(&in, CPG_OP_square, k)));
}

/* The solution for an irregular vector is shorter than the inverse's longest column by a margin
 * about once in as many matrices. So one solve clears most matrices, in place of five or more.
 * Single precision has no room for a wide margin, and takes the longest of several solutions. */
enum { WIDE_MARGIN = 10000, NARROW_MARGIN = 10, SOLUTIONS_FOR_NARROW = 4 };

cpg_array *cpg_in_growth(cpg_scope *s, const cpg_factored *f) {
  cpg_scope in = cpg_open_inside(s);
  cpg_array *sides =
      irregular(&in, cpg_dim(f->matrix, 0), cpg_is_single(f->matrix) ? SOLUTIONS_FOR_NARROW : 1);
  cpg_array *length = cpg_in_one_norm(&in, cpg_in_unpivoted_solve(&in, f, false, sides));
  return cpg_in_result_of(
      s, &in, cpg_in_binary(&in, CPG_OP_times, cpg_in_one_norm(&in, f->matrix), length));
}

double cpg_in_estimate_rcond(cpg_scope *s, const cpg_factored *f, double worry) {
  if (cpg_stopped(s) || f->zero_pivot) return 0;
  const int64_t rows = cpg_dim(f->matrix, 0);
  const double margin = cpg_is_single(f->matrix) ? NARROW_MARGIN : WIDE_MARGIN;
  double growth = f->growth;
  if (worry * margin < 1 && growth == 0) {
    cpg_scope in = cpg_open_scope();
    growth = cpg_in_value_of(s, &in, cpg_in_growth(&in, f));
  }
  if (worry * margin < 1 && growth > 0 && growth * worry * margin < 1) return 1 / growth;
  cpg_scope scope = cpg_open_inside(s), *in = &scope;
  cpg_array *norm = cpg_in_one_norm(in, f->matrix);
  const double estimate = inverse_norm(in, f, rows);
  const double size = cpg_in_value_of(s, in, norm);
  const double rcond = estimate > 0 && size > 0 ? 1 / estimate / size : 0;
  return cpg_is_single(f->matrix) ? (float)rcond : rcond;
}

double cpg_in_rcond(cpg_scope *s, cpg_array *a) {
  const cpg_factored f = cpg_in_factored(s, a, false, false);
  return cpg_in_estimate_rcond(s, &f, 1);
}
