/* Solving with factors that the caller holds. The arrays are as in dense.h, are not empty, and have
 * the same pages. Nothing is checked, and nothing waits. */
#ifndef CPGPU_TOOLBOXES_TRIANGLES_H
#define CPGPU_TOOLBOXES_TRIANGLES_H

#include "../dense.h"

/* As `cpg_in_triangular_solve`, where the diagonal is not read and counts as ones. */
cpg_array *cpg_in_unit_triangular_solve(cpg_scope *s, cpg_array *a, bool upper, bool adjoint,
                                        cpg_array *b);

/* Solves with the square matrix that `cpg_in_lu` gave these two parts of, or with its adjoint. A
 * pivot that is out of range exchanges no rows. */
cpg_array *cpg_in_lu_solve(cpg_scope *outer, cpg_array *packed, cpg_array *pivots, bool adjoint,
                           cpg_array *b);

#endif
