/* Algebra on many small pages, by the methods of kernels/pages/. */
#ifndef CPG_PAGES_BACKEND_H
#define CPG_PAGES_BACKEND_H

#include "backend.h"
#include "kernels/pages/job.h"

/* Each method's function, and its file. */
#define CPG_PAGE_METHODS(X)                                                                        \
  X(multiply, product)                                                                             \
  X(solve, eliminate)                                                                              \
  X(find_pivots, eliminate)                                                                        \
  X(cholesky, eliminate)                                                                           \
  X(qr, reflect)                                                                                   \
  X(svd, rotate)                                                                                   \
  X(hermitian_eig, rotate)

#define CPG_PAGE_METHOD(function, file) CPG_PAGES_##function,
typedef enum { CPG_PAGE_METHODS(CPG_PAGE_METHOD) } cpg_page_method;

enum { CPG_MOST_ROOM_BYTES = 48 << 10 };

/* The elements that a team works in. */
int64_t cpg_page_room(cpg_page_method method, int64_t rows, int64_t columns, int64_t width);

/* What a GPU compiles. Compared as bytes. */
typedef struct {
  cpg_page_method method;
  cpg_dtype dtype;
  int lanes;
  int rows, columns, width, room; /* all 0 in the kernel that serves any lengths */
} cpg_page_kernel;

cpg_page_kernel cpg_page_kernel_for(cpg_page_method method, cpg_dtype dtype,
                                    const cpg_page_job *job);
/* Gives a string for the caller to free. */
cpg_status cpg_page_kernel_source(const cpg_page_kernel *kernel, char **source);

cpg_status cpg_cpu_small_pages(cpg_page_method method, cpg_dtype dtype, const cpg_page_job *job);
cpg_status cpg_cuda_small_pages(cpg_page_method method, cpg_dtype dtype, const cpg_page_job *job);

#endif
