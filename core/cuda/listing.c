/* Runs a listing on the card, a thread for each element. */
#include "../procedure/listing.h"
#include "../error.h"
#include "runtime.h"

cpg_status cpg_cuda_run_listing(const cpg_listing *listing, void **kernel) {
  if (!*kernel) {
    char *source = NULL;
    cpg_cuda_kernel *compiled = NULL;
    CPG_TRY(cpg_listing_source(listing, &source));
    const cpg_status status = cpg_cuda_compile(source, &compiled);
    free(source);
    CPG_TRY(status);
    *kernel = compiled;
  }
  const int64_t blocks =
      cpg_divide_up(listing->words.items[CPG_COUNT_WORD].i64, CPG_LISTING_THREADS);
  if (blocks > INT32_MAX) return CPG_FAIL(CPG_ERROR_LIMIT, "too many elements for one kernel");
  const cpg_cuda_geometry geometry = {.grid = {(unsigned)blocks, 1, 1},
                                      .block = {CPG_LISTING_THREADS, 1, 1}};
  return cpg_cuda_launch(*kernel, &geometry, listing->words.items);
}
