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

/* A factorization whose pivots are chosen from the pattern, so that its solutions need checking. */
struct cpg_direct_solver {
  /* Fails, with the remedy, if its library is missing or turned off. */
  cpg_status (*open)(const char **path);
  /* The analysis has a copy of the pattern. `hermitian` prepares for L D L'. */
  cpg_status (*analyse)(const cpg_csr *a, bool hermitian, void **analysis);
  /* Replaces the analysis's factors. Smaller pivots than `least_pivot` are raised to it. */
  cpg_status (*factor)(void *analysis, const cpg_csr *a, double least_pivot, bool *broke_down);
  /* Replaces a column by its solution. */
  cpg_status (*solve)(void *analysis, void *column);
  int64_t (*bytes_of)(const void *analysis);
  void (*forget)(void *analysis);
};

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
  /* Replaces `x` by its solution, which is anything if the matrix is singular. `bands` has three
   * columns: what each row has before, on and after the diagonal. There are 3 rows or more. */
  cpg_status (*solve_tridiagonal)(cpg_dtype dtype, int rows, const void *bands, int width, void *x);
  const struct cpg_direct_solver *direct; /* NULL if it has none */
};

/* Works on host memory, whichever back end is in use. */
extern const struct cpg_sparse_backend cpg_cpu_sparse;

#endif
