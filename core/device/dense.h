/* What factorisations and solvers need of a back end. Each entry does what the LAPACK or BLAS
 * routine named beside it does, and overwrites its input likewise. Types are floating, no length is
 * zero, and an `int` holds the number of pages and of the elements in one. All pointers are the
 * back end's own. `info` has one entry for each page. A spectrum of several pages that is refused
 * with CPG_ERROR_MEMORY or CPG_ERROR_LIMIT has changed none of them. */
#ifndef CPG_DENSE_BACKEND_H
#define CPG_DENSE_BACKEND_H

#include "core/base/error.h"
#include "pages.h"
#include "product.h"

/* Contiguous column-major matrices, one after another. */
typedef struct {
  cpg_dtype dtype;
  int rows, columns, pages;
  void *data;
  bool paged; /* they are some of several. This, not their number, chooses the method */
} cpg_matrices;

typedef struct {
  bool upper, unit_diagonal, adjoint;
} cpg_triangle_form;

typedef struct {
  void *values;
  void *left, *right; /* both NULL if only values are wanted */
  int left_columns;   /* the rows or the columns of the matrix */
  bool right_adjoint; /* the back end says whether it gave V' or V */
} cpg_svd_outputs;

/* Batched Jacobi methods take at most this many rows, and give all the left singular vectors. */
enum { CPG_MOST_JACOBI_ROWS = 32 };

struct cpg_dense_backend {
  /* getrf. Pivots count from 1. */
  cpg_status (*lu)(const cpg_matrices *a, int *pivots, int *info);
  /* potrf. Of several pages, it is the lower triangle that is read. */
  cpg_status (*cholesky)(const cpg_matrices *a, bool upper, int *info);
  /* trsm, from the left. It only reads `a`. */
  cpg_status (*substitute)(const cpg_matrices *a, cpg_triangle_form form, const cpg_matrices *b);
  /* geqrf, of one page. Its `info` tells only of an illegal argument, and so does the status. */
  cpg_status (*qr)(const cpg_matrices *a, void *scales, int *info);
  /* orgqr or ungqr, likewise. */
  cpg_status (*form_q)(const cpg_matrices *a, int reflectors, const void *scales, int *info);
  /* gesvd, of finite matrices with no more columns than rows. */
  cpg_status (*svd)(const cpg_matrices *a, cpg_svd_outputs *outputs, int *info);
  /* syevd or heevd, of finite matrices with both triangles filled. */
  cpg_status (*hermitian_eig)(const cpg_matrices *a, bool vectors, void *values, int *info);
  /* geev, of one finite page. The values are complex. The right `vectors` may be NULL, and have the
   * type of `a`: a real matrix gives each conjugate pair as its real and imaginary parts. */
  cpg_status (*general_eig)(const cpg_matrices *a, bool balance, void *values, void *vectors,
                            int *info);
  /* No library's, and it overwrites nothing. A team's room is at most CPG_MOST_ROOM_BYTES. */
  cpg_status (*small_pages)(cpg_page_method method, cpg_dtype dtype, const cpg_page_job *job);
};

static inline cpg_status cpg_refused_argument(int info) {
  return CPG_FAIL(CPG_ERROR_DEVICE, "the dense solver refused its argument %d", -info);
}

static inline size_t cpg_page_bytes(const cpg_matrices *a) {
  return (size_t)a->rows * (size_t)a->columns * cpg_dtype_size(a->dtype);
}

static inline void *cpg_page(const cpg_matrices *a, int page) {
  return (char *)a->data + (size_t)page * cpg_page_bytes(a);
}

static inline size_t cpg_diagonal_length(const cpg_matrices *a) {
  return (size_t)(a->rows < a->columns ? a->rows : a->columns);
}

/* Where the real singular values or eigenvalues of a page go. */
static inline void *cpg_page_values(const cpg_matrices *a, void *values, int page) {
  return (char *)values +
         (size_t)page * cpg_diagonal_length(a) * cpg_dtype_size(cpg_real_dtype(a->dtype));
}

static inline cpg_svd_outputs cpg_page_svd(const cpg_matrices *a, cpg_svd_outputs all, int page) {
  all.values = cpg_page_values(a, all.values, page);
  if (!all.left) return all;
  const size_t bytes = (size_t)page * cpg_dtype_size(a->dtype);
  all.left = (char *)all.left + bytes * (size_t)a->rows * (size_t)all.left_columns;
  all.right = (char *)all.right + bytes * (size_t)a->columns * (size_t)a->columns;
  return all;
}

/* LAPACK's letter for which vectors are wanted. */
static inline char cpg_svd_job(const cpg_matrices *a, const cpg_svd_outputs *outputs) {
  if (!outputs->left) return 'N';
  return outputs->left_columns == a->rows ? 'A' : 'S';
}

#endif
