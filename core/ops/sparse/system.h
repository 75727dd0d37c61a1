/* What the files that solve square sparse systems share. */
#ifndef CPG_SPARSE_SYSTEM_H
#define CPG_SPARSE_SYSTEM_H

#include "matrix.h"

/* How `cpg_sparse_solve` gives a system up. */
static inline cpg_status cpg_leave_system(void) {
  return CPG_FAIL(CPG_ERROR_ARGUMENT, "the system is left to the host's own solver");
}

/* survey.c. Both wait the first time. */

/* Fills `a->survey`, but for the rows and bands. `a` is square, and stores something. */
cpg_status cpg_survey_matrix(cpg_sparse *a);
/* Adds the sum of the magnitudes in each row, and makes sure of the compressed rows. */
cpg_status cpg_survey_rows(cpg_sparse *a);

/* refine.c */

/* Factors of a matrix whose rows have been surveyed. They need only be nearly right. */
typedef struct cpg_factors {
  cpg_sparse *a;
  /* Replaces contiguous columns on the device, of the type of the compressed rows. */
  cpg_status (*solve)(const struct cpg_factors *factors, void *columns, int64_t width);
  void *state;
  const cpg_host_solver *host;
} cpg_factors;

/* `a \ x`, refined until it is backward stable. Leaves the system if it cannot be. `x` is a matrix,
 * which is complex only if `a` is. */
cpg_status cpg_solve_and_refine(const cpg_factors *factors, cpg_array *x, cpg_array **out);
/* Leaves the system unless the factors can be refined and the matrix is well conditioned. */
cpg_status cpg_prove_factors(const cpg_factors *factors);

/* direct.c */

/* Solves by the factors that are kept, or are worth making now. `at_once` makes them in any case.
 */
cpg_status cpg_solve_by_kept_factors(cpg_sparse *a, cpg_array *x, const cpg_host_solver *host,
                                     bool at_once, cpg_array **out);

#endif
