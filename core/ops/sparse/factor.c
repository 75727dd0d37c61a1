/* Incomplete factorizations with no fill. */
#include "core/ops/gradients/rules.h"
#include "matrix.h"

static cpg_status refuse_pivot(void) {
  return CPG_FAIL(CPG_ERROR_ARGUMENT, "the factorization met an unusable pivot");
}

/* Pivots must be finite and not zero, and if `positive`, real and above zero. */
static cpg_status check_pivots(const cpg_sparse *a, bool positive) {
  cpg_scope s = cpg_open_scope();
  cpg_array *pivots = cpg_in_numbers(&s, CPG_IN(&s, cpg_sparse_diagonal, a, 0));
  cpg_array *zero = cpg_in_double(&s, 0);
  cpg_array *usable = cpg_in_binary(&s, CPG_OP_ne, pivots, zero);
  if (positive) {
    cpg_array *real = cpg_in_unary(&s, CPG_OP_real, pivots);
    usable = cpg_in_binary(&s, CPG_OP_and, cpg_in_binary(&s, CPG_OP_gt, real, zero),
                           cpg_in_binary(&s, CPG_OP_eq, real, pivots));
  }
  usable = cpg_in_binary(&s, CPG_OP_and, usable, cpg_in_unary(&s, CPG_OP_isfinite, pivots));
  unsigned char all = 0;
  CPG_TRY(cpg_close_and_read(&s, cpg_in_reduce_all(&s, CPG_ALL, usable), CPG_BOOL, &all));
  return all ? CPG_OK : refuse_pivot();
}

typedef struct {
  const cpg_csr *csr;
  bool cholesky;
} factor_form;

static void run_factor(cpg_scope *s, const cpg_job *job) {
  const factor_form *form = job->parameters;
  bool broke_down = false;
  s->status = CPG_LAUNCH("incomplete factorization",
                         sparse->factor(form->csr, form->cholesky, job->out[0].data, &broke_down));
  if (broke_down) CPG_DO(s, refuse_pivot());
}

/* The factors, together in the places of `a`. */
static cpg_status factor_in_place(cpg_sparse *a, bool cholesky, cpg_sparse **out) {
  if (a->rows != a->columns || a->rows == 0)
    return CPG_FAIL(CPG_ERROR_SHAPE, "the matrix must be square and not empty");
  CPG_TRY(check_pivots(a, cholesky));
  CPG_TRY(cpg_sparse_compress(a, 0));
  const cpg_compressed *rows = &a->compressed[0];

  CPG_PRIMITIVE(factor, "incomplete_factors", sizeof(factor_form), 1, cpg_describe_as_copy,
                run_factor, .no_derivative = "the factors only precondition");
  const factor_form form = {&rows->csr, cholesky};
  cpg_scope s = cpg_open_scope();
  cpg_array *values = CPG_IN_CALL(&s, &factor, &form, NULL, rows->values);
  CPG_DO(&s, cpg_evaluate(values));
  values = cpg_in_without_rule(&s, values, a->values);

  /* Sorting by column undoes the sort by row. */
  cpg_array *order = NULL;
  cpg_in_sort(&s, rows->indices, 0, false, &order);
  cpg_sparse *factors = NULL;
  CPG_TRY(cpg_close_as_sparse(&s, a->rows, a->columns, a->places, cpg_in_take(&s, values, 0, order),
                              &factors));
  const cpg_status status = check_pivots(factors, cholesky);
  if (status == CPG_OK)
    *out = factors;
  else
    cpg_sparse_release(factors);
  return status;
}

static cpg_status unit_lower(const cpg_sparse *factors, cpg_sparse **out) {
  cpg_scope s = cpg_open_scope();
  cpg_array *offsets = cpg_in_offsets(&s, factors), *zero = cpg_in_int64(&s, 0);
  cpg_array *identity = cpg_in_numbers(&s, cpg_in_binary(&s, CPG_OP_eq, offsets, zero));
  cpg_array *values =
      cpg_in_select(&s, cpg_in_binary(&s, CPG_OP_lt, offsets, zero), factors->values, identity);
  return cpg_close_as_sparse(&s, factors->rows, factors->columns, factors->places, values, out);
}

cpg_status cpg_sparse_incomplete_lu(cpg_sparse *a, cpg_sparse **lower, cpg_sparse **upper) {
  cpg_sparse *factors = NULL, *unit = NULL;
  CPG_TRY(factor_in_place(a, false, &factors));
  cpg_status status = unit_lower(factors, &unit);
  if (status == CPG_OK) status = cpg_sparse_triangle(factors, true, 0, upper);
  if (status == CPG_OK) *lower = cpg_sparse_retain(unit);
  cpg_sparse_release(unit);
  cpg_sparse_release(factors);
  return status;
}

cpg_status cpg_sparse_incomplete_cholesky(const cpg_sparse *a, cpg_sparse **lower) {
  cpg_sparse *triangle = NULL;
  CPG_TRY(cpg_sparse_triangle(a, false, 0, &triangle));
  const cpg_status status = factor_in_place(triangle, true, lower);
  cpg_sparse_release(triangle);
  return status;
}
