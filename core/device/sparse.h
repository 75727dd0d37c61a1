/* What sparse matrices need of a back end. Types are CPG_FLOAT64 or CPG_COMPLEX128, and no length
 * is zero. */
#ifndef CPG_SPARSE_BACKEND_H
#define CPG_SPARSE_BACKEND_H

#include "backend.h"

/* Compressed rows, in each of which the columns rise. The memory does not move. */
typedef struct {
  cpg_dtype dtype;
  int64_t rows, columns, count;
  const int32_t *starts, *indices;
  const void *values;
  void *prepared; /* what the back end keeps for this matrix; at first NULL */
} cpg_csr;

/* `x` and `out` are contiguous matrices of the type of `a`, with `width` columns. */
struct cpg_sparse_backend {
  /* `out = a * x`, for long or uneven rows and one column. */
  cpg_status (*multiply)(cpg_csr *a, const void *x, void *out);
  /* A pass of kernels/routines/sparse_block.h. */
  cpg_status (*multiply_block)(const cpg_word *words, cpg_dtype dtype);
  /* `out = a \ x`. `a` is a triangle with a whole diagonal. */
  cpg_status (*solve)(cpg_csr *a, bool upper, const void *x, int64_t width, void *out);
  /* Turns `values`, a copy of those of `a`, into the factors with no fill: both of LU, or if
   * `cholesky` the lower one. `a` has a whole diagonal, and for Cholesky nothing above it. A pivot
   * that is unusable either sets `*broke_down` or stays on the diagonal. */
  cpg_status (*factor)(const cpg_csr *a, bool cholesky, void *values, bool *broke_down);
  /* Frees a `prepared` that is not NULL. */
  void (*forget)(void *prepared);
  /* The bits of the threads that can share a sum, and of the number of sums that keep every thread
   * busy to the end. Neither comes from the card, so every card adds in the same order. */
  int warp_bits, thread_bits;
};

/* Works on host memory, whichever back end is in use. */
extern const struct cpg_sparse_backend cpg_cpu_sparse;

#endif
