/* Sparse factorizations on cuDSS, in the mode that gives the same bits on every run. That mode
 * solves for one column at a time, and does not refine. Matching rows to columns is left off, since
 * an analysis with it may never end. */
#include <library_types.h>
#include <stdlib.h>

#include "core/base/error.h"
#include "core/base/util.h"
#include "core/device/memory.h"
#include "core/device/sparse.h"
#include "library.h"

typedef struct {
  void *memory;
  size_t bytes;
} block;

enum { STARTS, INDICES, VALUES, RIGHT_SIDE, SOLUTION, BUFFERS };

/* A handle cannot change from real to complex, so each has its own. It works only on buffers of
 * its own, since it outlives the matrices. */
typedef struct {
  void *handle, *config, *data, *matrix, *right_side, *solution;
  block buffers[BUFFERS];
  CPG_LIST(block) blocks; /* all the memory that it has, the buffers included */
  bool lacked_memory;
} analysis;

/* cuDSS gets memory much as the driver would give it: clean, and ready for any stream. It goes back
 * only once the device is idle. */
static bool clear(void *memory, size_t bytes) {
  return cpg_driver.cuMemsetD8Async(cpg_cuda_address(memory), 0, bytes, cpg_gpu->stream) ==
             CUDA_SUCCESS &&
         cpg_driver.cuStreamSynchronize(cpg_gpu->stream) == CUDA_SUCCESS;
}

static int allocate(void *owner, void **memory, size_t bytes, CUstream stream) {
  (void)stream;
  analysis *d = owner;
  if (cpg_allocate(bytes, memory) == CPG_OK) {
    /* No bytes must give NULL: cuDSS does not note such a block, and then fails to free it. */
    if (bytes == 0 || (clear(*memory, bytes) && CPG_PUSH(d->blocks, (block){*memory, bytes})))
      return 0;
    cpg_free(*memory, bytes);
  }
  *memory = NULL;
  d->lacked_memory = true;
  return CUDSS_OUT_OF_MEMORY;
}

static int release(void *owner, void *memory, size_t bytes, CUstream stream) {
  (void)bytes, (void)stream;
  analysis *d = owner;
  for (int k = d->blocks.count - 1; k >= 0; k--) {
    if (d->blocks.items[k].memory != memory) continue;
    (void)cpg_driver.cuCtxSynchronize();
    cpg_free(memory, d->blocks.items[k].bytes);
    d->blocks.items[k] = d->blocks.items[--d->blocks.count];
    break;
  }
  return 0;
}

static int64_t bytes_of(const void *given) {
  const analysis *d = given;
  size_t bytes = 0;
  for (int k = 0; k < d->blocks.count; k++) bytes += d->blocks.items[k].bytes;
  return (int64_t)bytes;
}

static void forget(void *given) {
  analysis *d = given;
  if (d->handle && cpg_cuda_usable()) {
    (void)cpg_cudss.SetStream(d->handle, cpg_gpu->stream);
    void *const matrices[] = {d->matrix, d->right_side, d->solution};
    for (size_t k = 0; k < sizeof matrices / sizeof *matrices; k++)
      if (matrices[k]) (void)cpg_cudss.MatrixDestroy(matrices[k]);
    if (d->data) (void)cpg_cudss.DataDestroy(d->handle, d->data);
    if (d->config) (void)cpg_cudss.ConfigDestroy(d->config);
    (void)cpg_cudss.Destroy(d->handle);
  }
  for (int k = 0; k < d->blocks.count; k++)
    cpg_free(d->blocks.items[k].memory, d->blocks.items[k].bytes);
  free(d->blocks.items);
  free(d);
}

static cpg_status check(const analysis *d, int result) {
  return cpg_cuda_check_library("cuDSS", d->lacked_memory ? CUDSS_OUT_OF_MEMORY : result,
                                CUDSS_OUT_OF_MEMORY);
}

#define CUDSS_TRY(call) CPG_TRY(check(d, cpg_cudss.call))

static cpg_status run(analysis *d, int phases) {
  CUDSS_TRY(SetStream(d->handle, cpg_gpu->stream));
  return check(d, cpg_cudss.Execute(d->handle, phases, d->config, d->data, d->matrix, d->solution,
                                    d->right_side));
}

static cpg_status fill(const analysis *d, int buffer, const void *from) {
  return cpg_cuda_copy(d->buffers[buffer].memory, from, d->buffers[buffer].bytes);
}

static cpg_status start(analysis *d) {
  const cpg_cudss_allocator allocator = {d, allocate, release, "cpgpu"};
  const int on = 1;
  CPG_TRY(check(d, CPG_CUDA_WITH_ROOM(cpg_cudss.Create(&d->handle))));
  CUDSS_TRY(SetStream(d->handle, cpg_gpu->stream));
  CUDSS_TRY(SetDeviceMemHandler(d->handle, &allocator));
  if (cpg_cudss.threading_layer) CUDSS_TRY(SetThreadingLayer(d->handle, cpg_cudss.threading_layer));
  CUDSS_TRY(ConfigCreate(&d->config));
  CUDSS_TRY(ConfigSet(d->config, CUDSS_SET_DETERMINISTIC, &on, sizeof on));
  return check(d, cpg_cudss.DataCreate(d->handle, &d->data));
}

static cpg_status describe(analysis *d, const cpg_csr *a, bool hermitian) {
  const size_t size = cpg_dtype_size(a->dtype), rows = (size_t)a->rows, count = (size_t)a->count;
  const size_t bytes[BUFFERS] = {(rows + 1) * sizeof(int32_t), count * sizeof(int32_t),
                                 count * size, rows * size, rows * size};
  block *buffers = d->buffers;
  for (int k = 0; k < BUFFERS; k++) {
    buffers[k].bytes = bytes[k];
    CPG_TRY(check(d, allocate(d, &buffers[k].memory, bytes[k], cpg_gpu->stream)));
  }
  CPG_TRY(fill(d, STARTS, a->starts));
  CPG_TRY(fill(d, INDICES, a->indices));
  CPG_TRY(fill(d, VALUES, a->values));
  const bool complex = cpg_is_complex(a->dtype);
  const int type = complex ? CUDA_C_64F : CUDA_R_64F;
  const int kind = complex ? CUDSS_HERMITIAN : CUDSS_SYMMETRIC;
  CUDSS_TRY(MatrixCreateCsr(&d->matrix, a->rows, a->rows, a->count, buffers[STARTS].memory, NULL,
                            buffers[INDICES].memory, buffers[VALUES].memory, CUDA_R_32I, type,
                            hermitian ? kind : CUDSS_GENERAL,
                            hermitian ? CUDSS_UPPER_HALF : CUDSS_WHOLE, CUDSS_FROM_ZERO));
  CUDSS_TRY(MatrixCreateDn(&d->right_side, a->rows, 1, a->rows, buffers[RIGHT_SIDE].memory, type,
                           CUDSS_BY_COLUMNS));
  return check(d, cpg_cudss.MatrixCreateDn(&d->solution, a->rows, 1, a->rows,
                                           buffers[SOLUTION].memory, type, CUDSS_BY_COLUMNS));
}

static cpg_status analyse(const cpg_csr *a, bool hermitian, void **out) {
  CPG_TRY(cpg_cuda_enter());
  analysis *d = calloc(1, sizeof *d);
  if (!d) return CPG_FAIL_HOST_MEMORY();
  cpg_status status = start(d);
  if (status == CPG_OK) status = describe(d, a, hermitian);
  if (status == CPG_OK) status = run(d, CUDSS_ANALYSE);
  if (status == CPG_OK)
    *out = d;
  else
    forget(d);
  return status;
}

static cpg_status factor(void *given, const cpg_csr *a, double least_pivot, bool *broke_down) {
  analysis *d = given;
  int info = 0;
  size_t written = 0;
  CPG_TRY(fill(d, VALUES, a->values));
  CUDSS_TRY(ConfigSet(d->config, CUDSS_SET_LEAST_PIVOT, &least_pivot, sizeof least_pivot));
  CPG_TRY(run(d, CUDSS_FACTOR));
  /* cuDSS would wait by itself, deaf to an interrupt. */
  cpg_counters.waits++;
  CPG_TRY(cpg_cuda_await_stream());
  CUDSS_TRY(DataGet(d->handle, d->data, CUDSS_DATA_INFO, &info, sizeof info, &written));
  *broke_down = info != 0;
  info = 0;
  if (*broke_down) CUDSS_TRY(DataSet(d->handle, d->data, CUDSS_DATA_INFO, &info, sizeof info));
  return CPG_OK;
}

static cpg_status solve(void *given, void *column) {
  analysis *d = given;
  CPG_TRY(fill(d, RIGHT_SIDE, column));
  CPG_TRY(run(d, CUDSS_SOLVE));
  return cpg_cuda_copy(column, d->buffers[SOLUTION].memory, d->buffers[SOLUTION].bytes);
}

const struct cpg_direct_solver cpg_cudss_solver = {cpg_cudss_open, analyse,  factor,
                                                   solve,          bytes_of, forget};
