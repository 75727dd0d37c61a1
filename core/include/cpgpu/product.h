/* Matrix products. */
#ifndef CPGPU_PRODUCT_H
#define CPGPU_PRODUCT_H

#include "types.h"

/* Multiplies each page (the first two axes) of `a` by that of `b`. The other axes broadcast, and a
 * page of one element scales the other. Types combine by Octave's rules; integers can only scale or
 * be scaled. A matrix times its own transpose is exactly symmetric, or Hermitian. */
cpg_status cpg_matrix_product(cpg_array *a, cpg_array *b, cpg_array **out);
/* `x' * x` if `transpose_first`, and otherwise `x * x'`, for a floating matrix that is not empty.
 * It is exactly symmetric, or with `conjugate` Hermitian, however `x` is stored. */
cpg_status cpg_gram_product(cpg_array *x, bool transpose_first, bool conjugate, cpg_array **out);

#endif
