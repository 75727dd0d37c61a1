/* Scans and sorts on the CUDA back end. */
#include <dlfcn.h>
#include <limits.h>
#include <string.h>

#include "core/base/error.h"
#include "core/base/util.h"
#include "core/device/memory.h"
#include "core/device/order.h"
#include "core/device/profile.h"
#include "driver.h"
#include "kernels/routines/find.h"
#include "kernels/routines/search.h"

enum { WARPS = 4, LANES = 32 }; /* as in kernels/cuda/scan.cuh */
enum { COUNT_THREADS = 512 };   /* as in kernels/cuda/count.cuh and bins.cuh */

static cpg_cub_sort_function *cub_sort;

/* The library is never closed. */
bool cpg_cuda_load_cub(void) {
  static bool was_sought;
  if (was_sought || !cpg_cuda_usable()) return cub_sort;
  was_sought = true;
  char path[PATH_MAX];
  size_t bytes = 0;
  cpg_cuda_path_beside("libcpgpu_cub.so", path, sizeof path);
  void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  void *function = library ? dlsym(library, "cpg_cub_sort") : NULL;
  memcpy((void *)&cub_sort, (const void *)&function, sizeof function);
  /* Sizing a workspace asks the driver for the card's code. */
  cpg_sorting trial = {.count = 1 << 20, .key_bytes = 4, .bits = 32};
  if (cub_sort && cub_sort(&trial, NULL, &bytes, cpg_gpu->stream)) cub_sort = NULL;
  return cub_sort;
}

static cpg_status call_cub(cpg_sorting *sorting, void *workspace, size_t *bytes) {
  CPG_TRY(cpg_cuda_enter());
  const char *cause = cub_sort(sorting, workspace, bytes, cpg_gpu->stream);
  return cause ? cpg_cuda_library_failed("CUB", cause) : CPG_OK;
}

static cpg_status sort(cpg_sorting *sorting) {
  size_t bytes = 0;
  void *workspace = NULL;
  if (!cpg_cuda_load_cub()) return cpg_sort_in_passes(sorting);
  CPG_TRY(call_cub(sorting, NULL, &bytes));
  /* Without a workspace the second call would be another query. */
  const size_t allocated = bytes > 0 ? bytes : 1;
  CPG_TRY(cpg_allocate(allocated, &workspace));
  const cpg_status status = call_cub(sorting, workspace, &bytes);
  cpg_free(workspace, allocated);
  return status;
}

static cpg_status scan_contiguous(const cpg_scan_pass *pass, cpg_dtype dtype) {
  /* A chunk holds hundreds of elements, so memory runs out long before the grid does. */
  const cpg_kernel_geometry geometry = {
      .grid = {(unsigned)((pass->count + WARPS - 1) / WARPS), 1, 1},
      .block = {WARPS * LANES, 1, 1}};
  cpg_count_launch("scan");
  return cpg_cuda_launch_fixed((cpg_fixed_kernel){CPG_KERNEL_OF_SCAN, dtype, (int)pass->reduction},
                               &geometry, pass);
}

static cpg_status count(const cpg_counting *counting) {
  /* Each block clears and adds a table of its own, so start only as many as run at once. */
  const int64_t wanted = (counting->labels.count - 1) / COUNT_THREADS + 1;
  const int64_t most = 4LL * cpg_gpu->card.multiprocessors;
  const cpg_kernel_geometry geometry = {.grid = {(unsigned)(wanted < most ? wanted : most), 1, 1},
                                        .block = {COUNT_THREADS, 1, 1}};
  return cpg_cuda_launch_fixed((cpg_fixed_kernel){CPG_KERNEL_OF_COUNT, CPG_INT64, 0}, &geometry,
                               counting);
}

static cpg_status count_bins(const cpg_binning *binning, cpg_dtype dtype) {
  enum { MOST_SHARED_BYTES = 48 << 10, LEAST_SHARE = 4 * COUNT_THREADS };
  const int64_t page = binning->inner * binning->length, cells = binning->inner * binning->bins;
  const int64_t edges = cpg_edge_place((int)cpg_least(binning->bins, MOST_SHARED_BYTES), true);
  const int64_t bytes = edges * (int64_t)cpg_dtype_size(dtype) + cells * 4;
  const int64_t most = 4LL * cpg_gpu->card.multiprocessors;
  struct {
    cpg_binning binning;
    int64_t shares;
  } job = {*binning, 0};
  cpg_kernel_geometry geometry = {.grid = {1, 1, 1}, .block = {COUNT_THREADS, 1, 1}};
  /* A block's own table must repay its clearing and adding, and its counts fit 32 bits. */
  if (bytes <= MOST_SHARED_BYTES && page >= cpg_greatest(cells, COUNT_THREADS)) {
    job.shares = cpg_least(cpg_divide_up(page, cpg_greatest(cells, LEAST_SHARE)),
                           cpg_greatest(most / binning->outer, page >> 30) + (binning->outer > 1));
    geometry.grid[0] = (unsigned)(job.shares * binning->outer);
    geometry.shared_bytes = (unsigned)bytes;
  } else {
    geometry.grid[0] =
        (unsigned)cpg_least(cpg_divide_up(page * binning->outer, COUNT_THREADS), most);
  }
  return cpg_cuda_launch_fixed((cpg_fixed_kernel){CPG_KERNEL_OF_BINS, dtype, 0}, &geometry, &job);
}

static cpg_status pack(const cpg_packing *packing) {
  const struct {
    cpg_packing packing;
    void *finished;
  } job = {*packing, cpg_cuda_pointer(cpg_gpu->counters)};
  const cpg_kernel_geometry geometry = {
      .grid = {(unsigned)cpg_divide_up(packing->count, 64LL * CPG_FIND_RUN), 1, 1},
      .block = {CPG_FIND_RUN, 1, 1}};
  return cpg_cuda_launch_fixed((cpg_fixed_kernel){CPG_KERNEL_OF_PACK, CPG_BOOL, 0}, &geometry,
                               &job);
}

static cpg_status sum_groups(const cpg_group_sums *job, cpg_dtype dtype) {
  const cpg_kernel_geometry geometry = {
      .grid = {(unsigned)((job->labels.count - 1) / job->chunk_length + 1), 1, 1},
      .block = {LANES, 1, 1},
      .shared_bytes = (unsigned)((size_t)job->labels.group_count * cpg_dtype_size(dtype))};
  return cpg_cuda_launch_fixed((cpg_fixed_kernel){CPG_KERNEL_OF_GROUP_SUMS, dtype, 0}, &geometry,
                               job);
}

static cpg_status sort_doubles(const double *in, double *out, int64_t count) {
  if (!cpg_cuda_load_cub()) return CPG_ERROR_LIMIT;
  return sort(&(cpg_sorting){.keys = {out}, .doubles = in, .count = count});
}

const struct cpg_order_backend cpg_cuda_order = {.sort = sort,
                                                 .scan_contiguous = scan_contiguous,
                                                 .count = count,
                                                 .count_bins = count_bins,
                                                 .pack = pack,
                                                 .sum_groups = sum_groups,
                                                 .most_tables = 3072,
                                                 .most_table_groups = 4096, /* fill 32 KB */
                                                 .sort_doubles = sort_doubles};
