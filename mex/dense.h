/* What the commands of dense algebra share. */
#ifndef CPG_MEX_DENSE_H
#define CPG_MEX_DENSE_H

#include "gateway.h"

/* Argument `k`, which may have pages, as a floating array: single if it is, or if `other` is. */
cpg_array *cpg_floating_argument(cpg_call *call, int k, int other);
/* Octave's operators fold the axes past the second into the columns. */
cpg_array *cpg_as_matrix(cpg_scope *s, cpg_array *x);
/* Octave's warning, if the matrix was found singular. */
void cpg_warn_if_singular(cpg_call *call, const cpg_conditioning *found);
/* With the LAPACK of Octave 8 and later, what a matrix with Inf or NaN gives follows no rule. */
void cpg_decline_unless_finite(cpg_call *call, cpg_array *a);
/* Real zeros in the precision of `like`. */
cpg_array *cpg_zeros_like(cpg_scope *s, const cpg_array *like, int64_t rows, int64_t columns);

/* `\` or `/` by a full matrix, which is argument `divisor`. */
void cpg_return_quotient(cpg_call *call, int divisor);
/* `^` of a matrix and a scalar, in either order. */
void cpg_return_matrix_power(cpg_call *call);

#endif
