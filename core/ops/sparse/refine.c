/* Checks and improves the solutions that factors give. Nothing else is believed of them: neither
 * that their pivots were safe, nor that a matrix with the same hash is the same. */
#include "system.h"

#include <float.h>
#include <math.h>

/* Backward errors: the largest residual, relative to its row's size and to its solution's. */
static const double GOOD_ERROR = 0x1p-48, WORST_ERROR = 0x1p-44;
enum { MOST_REFINEMENTS = 8 };
/* Condition numbers, with the rows scaled alike and as they are. Octave warns near 1 / eps, by an
 * estimate of its own, so these keep well away from that. */
static const double WORST_SCALED_CONDITION = 1e10, WORST_CONDITION = 1e14;

typedef struct {
  double error, size; /* each the largest among the columns */
} quality;

static cpg_array *solved(cpg_scope *s, const cpg_factors *factors, cpg_array *x) {
  void *columns = NULL;
  cpg_array *solution = cpg_in_own_copy(s, x, factors->a->compressed[0].csr.dtype, &columns);
  CPG_DO(s, factors->solve(factors, columns, cpg_dim(x, 1)));
  return solution;
}

static cpg_array *residual_of(cpg_scope *s, cpg_sparse *a, cpg_array *x, cpg_array *solution) {
  return cpg_in_binary(s, CPG_OP_minus, x, CPG_IN(s, cpg_sparse_apply, a, solution, 0));
}

/* A NaN wins. */
static cpg_array *largest(cpg_scope *s, cpg_array *x, int axis) {
  return cpg_in_reduce(s, CPG_STRICT_MAX, x, axis);
}

static quality judge(cpg_scope *outer, cpg_sparse *a, cpg_array *x, cpg_array *solution) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  cpg_array *misses = cpg_in_unary(s, CPG_OP_abs, residual_of(s, a, x, solution));
  cpg_array *errors = largest(s, cpg_in_binary(s, CPG_OP_rdivide, misses, a->survey.row_sizes), 0);
  cpg_array *sizes = largest(s, cpg_in_unary(s, CPG_OP_abs, solution), 0);
  errors = cpg_in_binary(s, CPG_OP_rdivide, errors, cpg_in_with(s, CPG_OP_plus, sizes, DBL_MIN));
  cpg_array *both = largest(s, cpg_in_joined(s, 0, errors, sizes), 1);
  double found[2] = {NAN, NAN};
  outer->status = cpg_close_and_read(s, both, CPG_FLOAT64, found);
  return (quality){found[0], found[1]};
}

static cpg_array *improved(cpg_scope *outer, const cpg_factors *factors, cpg_array *x,
                           cpg_array *solution) {
  cpg_scope s = cpg_open_inside(outer);
  cpg_array *change = solved(&s, factors, residual_of(&s, factors->a, x, solution));
  return cpg_in_result_of(outer, &s, cpg_in_binary(&s, CPG_OP_plus, solution, change));
}

static cpg_array *refined(cpg_scope *s, const cpg_factors *factors, cpg_array *x, double *size) {
  cpg_array *solution = solved(s, factors, x);
  quality now = judge(s, factors->a, x, solution);
  double before = INFINITY;
  for (int k = 0; k < MOST_REFINEMENTS && now.error > GOOD_ERROR && now.error < before / 2; k++) {
    before = now.error;
    solution = cpg_in_instead(s, solution, improved(s, factors, x, solution));
    now = judge(s, factors->a, x, solution);
  }
  if (!(now.error <= WORST_ERROR && isfinite(now.size))) CPG_DO(s, cpg_leave_system());
  *size = now.size;
  return solution;
}

cpg_status cpg_solve_and_refine(const cpg_factors *factors, cpg_array *x, cpg_array **out) {
  cpg_scope s = cpg_open_scope();
  double size = 0;
  cpg_array *solution = refined(&s, factors, x, &size);
  return cpg_close_scope(&s, CPG_IN(&s, cpg_let_narrow, solution), out);
}

/* The caller's own right side may hide that a matrix is singular, but a random one does not. Its
 * mean is not quite zero, since the commonest null vector is constant. */
cpg_status cpg_prove_factors(const cpg_factors *factors) {
  const cpg_sparse_survey *survey = &factors->a->survey;
  cpg_scope s = cpg_open_scope(), in = cpg_open_scope();
  cpg_array *numbers = cpg_in_iota(&in, (cpg_shape){2, {factors->a->rows, 1}});
  cpg_array *probe =
      cpg_in_with(&in, CPG_OP_times, cpg_in_with_int(&in, CPG_OP_uniform, numbers, 1), 2);
  probe = cpg_in_binary(&in, CPG_OP_times, cpg_in_with(&in, CPG_OP_minus, probe, 0.99),
                        survey->row_sizes);
  double growth = 0;
  refined(&s, factors, cpg_in_result_of(&s, &in, probe), &growth);
  CPG_TRY(cpg_close_scope(&s, NULL, NULL));
  const double spread = survey->greatest_row / survey->least_row;
  return growth <= WORST_SCALED_CONDITION && growth * spread <= WORST_CONDITION
             ? CPG_OK
             : cpg_leave_system();
}
