/* Launches the kernels for small pages. */
#include "core/device/pages.h"
#include "core/base/error.h"
#include "core/base/util.h"
#include "core/device/cuda/driver.h"

_Static_assert(sizeof(cpg_page_kernel) > sizeof(cpg_fixed_kernel), "its key is never another's");

static cpg_status find_kernel(const cpg_page_kernel *wanted, CUfunction *kernel) {
  *kernel = cpg_table_find(&cpg_gpu->kernels_by_purpose, wanted, sizeof *wanted);
  if (*kernel) return CPG_OK;
  char *source = NULL;
  CPG_TRY(cpg_page_kernel_source(wanted, &source));
  CPG_TRY(cpg_cuda_compile_and_free(source, kernel));
  return cpg_table_add(&cpg_gpu->kernels_by_purpose, wanted, sizeof *wanted, *kernel);
}

cpg_status cpg_cuda_small_pages(cpg_page_method method, cpg_dtype dtype, const cpg_page_job *job) {
  enum { WARP = 32, MOST_THREADS = 128 }; /* the last as in kernels/cuda/pages.cuh */
  const cpg_page_kernel wanted = cpg_page_kernel_for(method, dtype, job);
  CUfunction kernel = NULL;
  CPG_TRY(find_kernel(&wanted, &kernel));
  const int64_t room =
      wanted.room ? wanted.room : cpg_page_room(method, job->rows, job->columns, job->width);
  const int64_t bytes = wanted.lanes > 1 ? room * (int64_t)cpg_dtype_size(dtype) : 0;
  /* The kernel for any lengths has one team in a block, and so need not know the size of a room. */
  int threads = wanted.room || wanted.lanes == 1 ? MOST_THREADS : WARP;
  while (threads > WARP && threads / wanted.lanes * bytes > CPG_MOST_ROOM_BYTES / 4) threads /= 2;
  const int64_t teams = threads / wanted.lanes, blocks = cpg_divide_up(job->count, teams);
  if (blocks > INT32_MAX) return CPG_FAIL(CPG_ERROR_LIMIT, "too many pages for one kernel");
  const cpg_kernel_geometry geometry = {.grid = {(unsigned)blocks, 1, 1},
                                        .block = {(unsigned)threads, 1, 1},
                                        .shared_bytes = (unsigned)(teams * bytes)};
  return cpg_cuda_launch(kernel, &geometry, job);
}
