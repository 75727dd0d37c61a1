/* cuBLAS, for the files that share its handle. */
#ifndef CPG_CUDA_BLAS_H
#define CPG_CUDA_BLAS_H

#include <cublas_v2.h>

#include "core/device/dense.h"

/* clang-format off */
#define CPG_BLAS_FILES {"cublasLt", 12, 13}, {"cublas", 12, 13}
/* clang-format on */

/* Enters the context, and binds cuBLAS's handle to the stream. */
cpg_status cpg_cuda_enter_blas(void);
cpg_status cpg_cuda_check_blas(cublasStatus_t result);

/* Up to this many rows, one batched call beats a call for each page. */
enum { CPG_MOST_BATCHED_ROWS = 512 };

/* The pages' addresses, as batched routines take them. The caller frees `*list`, even after a
 * failure. */
cpg_status cpg_cuda_list_pages(const cpg_matrices *a, void **list);
static inline size_t cpg_cuda_list_bytes(const cpg_matrices *a) {
  return (size_t)a->pages * sizeof(void *);
}

/* The parts of the dense table that cuBLAS serves. The pages of an LU are square. */
cpg_status cpg_cuda_batched_lu(const cpg_matrices *a, int *pivots, int *info);
cpg_status cpg_cuda_substitute(const cpg_matrices *a, cpg_triangle_form form,
                               const cpg_matrices *b);

#endif
