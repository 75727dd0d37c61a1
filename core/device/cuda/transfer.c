/* Copies between host and device, staged through pinned memory. The driver's own staging is four
 * times slower, and may wait for the device. */
#include <omp.h>
#include <string.h>

#include "driver.h"

enum {
  SLOTS = CPG_RING_SLOTS,
  SMALL_SLOT_BYTES = 256 << 10,
  LARGE_SLOT_BYTES = 4 << 20,
  ALIGNMENT = 256,
  MOST_THREADS = 8, /* more do not copy faster */
  PIECE_BYTES = 256 << 10
};

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

static CUresult prepare(cpg_cuda_ring *r, size_t slot_bytes) {
  r->slot_bytes = slot_bytes;
  CUresult result = CUDA_SUCCESS;
  for (int k = 0; k < SLOTS && result == CUDA_SUCCESS; k++)
    if (!r->done[k]) result = cpg_driver.cuEventCreate(&r->done[k], CU_EVENT_DISABLE_TIMING);
  void *memory = NULL;
  if (result == CUDA_SUCCESS) result = cpg_driver.cuMemHostAlloc(&memory, SLOTS * r->slot_bytes, 0);
  if (result == CUDA_SUCCESS) r->memory = memory;
  return result;
}

cpg_status cpg_cuda_start_transfers(void) {
  return cpg_gpu->small.memory
             ? CPG_OK
             : cpg_cuda_check(prepare(&cpg_gpu->small, SMALL_SLOT_BYTES), "pin host memory");
}

/* Pinning is slow, so the large ring waits to be needed. The small one can stand in for it. */
static cpg_cuda_ring *ring_for(size_t bytes) {
  if (bytes <= SMALL_SLOT_BYTES) return &cpg_gpu->small;
  return cpg_gpu->large.memory || prepare(&cpg_gpu->large, LARGE_SLOT_BYTES) == CUDA_SUCCESS
             ? &cpg_gpu->large
             : &cpg_gpu->small;
}

static void copy_on_host(char *to, const char *from, size_t bytes) {
  const size_t pieces = (bytes + PIECE_BYTES - 1) / PIECE_BYTES;
  if (pieces <= 2) {
    memcpy(to, from, bytes);
    return;
  }
  /* The team keeps one size, as OpenMP ends the threads that a smaller team leaves out. */
#pragma omp parallel for num_threads(least(MOST_THREADS, (size_t)omp_get_max_threads()))
  for (size_t k = 0; k < pieces; k++) {
    const size_t offset = k * PIECE_BYTES;
    memcpy(to + offset, from + offset, least(PIECE_BYTES, bytes - offset));
  }
}

static char *slot_memory(const cpg_cuda_ring *r, size_t turn) {
  return r->memory + turn % SLOTS * r->slot_bytes;
}

/* Gives pinned memory that the device is not reading. */
static cpg_status claim(cpg_cuda_ring *r, size_t bytes, char **memory) {
  if (r->used + bytes > r->slot_bytes) {
    const int next = (r->slot + 1) % SLOTS;
    CPG_CUDA_TRY(cuEventRecord(r->done[r->slot], cpg_gpu->stream), "copy to the GPU");
    CPG_TRY(cpg_cuda_await_event(r->done[next]));
    r->slot = next;
    r->used = 0;
  }
  *memory = slot_memory(r, (size_t)r->slot) + r->used;
  r->used += (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  return CPG_OK;
}

cpg_status cpg_cuda_upload(void *memory, const void *host, size_t bytes) {
  CPG_TRY(cpg_cuda_enter());
  cpg_cuda_ring *r = ring_for(bytes);
  for (size_t offset = 0; offset < bytes; offset += r->slot_bytes) {
    const size_t part = least(r->slot_bytes, bytes - offset);
    char *staged = NULL;
    CPG_TRY(claim(r, part, &staged));
    copy_on_host(staged, (const char *)host + offset, part);
    CPG_CUDA_TRY(
        cuMemcpyHtoDAsync(cpg_cuda_address(memory) + offset, staged, part, cpg_gpu->stream),
        "copy to the GPU");
  }
  return CPG_OK;
}

/* The device writes a slot only after the uploads that read it, as they share the stream; and the
 * stream is idle when this succeeds. So the uploads' place in the ring does not matter here. */
static cpg_status download_through(const cpg_cuda_ring *r, void *host, const void *memory,
                                   size_t bytes) {
  const char *const action = "copy from the GPU";
  CUstream stream = cpg_gpu->stream;
  const size_t parts = (bytes + r->slot_bytes - 1) / r->slot_bytes;
  size_t asked = 0;
  for (size_t part = 0; part < parts; part++) {
    for (; asked < least(parts, part + SLOTS); asked++) {
      const size_t start = asked * r->slot_bytes;
      CPG_CUDA_TRY(cuMemcpyDtoHAsync(slot_memory(r, asked), cpg_cuda_address(memory) + start,
                                     least(r->slot_bytes, bytes - start), stream),
                   action);
      if (asked + 1 < parts) CPG_CUDA_TRY(cuEventRecord(r->done[asked % SLOTS], stream), action);
    }
    CPG_TRY(part + 1 < parts ? cpg_cuda_await_event(r->done[part % SLOTS]) : cpg_cuda_drain());
    const size_t offset = part * r->slot_bytes;
    copy_on_host((char *)host + offset, slot_memory(r, part), least(r->slot_bytes, bytes - offset));
  }
  return CPG_OK;
}

/* The copies of a download that was given up are still to come, so uploads must wait for them. */
static cpg_status hold_back_uploads(cpg_cuda_ring *r) {
  r->used = r->slot_bytes;
  for (int k = 0; k < SLOTS; k++)
    CPG_CUDA_TRY(cuEventRecord(r->done[k], cpg_gpu->stream), "give up a wait");
  return CPG_OK;
}

cpg_status cpg_cuda_download(void *host, const void *memory, size_t bytes) {
  CPG_TRY(cpg_cuda_prepare_to_wait(false));
  cpg_cuda_ring *r = ring_for(bytes);
  const cpg_status status = download_through(r, host, memory, bytes);
  if (status == CPG_ERROR_INTERRUPTED) CPG_TRY(hold_back_uploads(r));
  return status;
}

cpg_status cpg_cuda_copy(void *to, const void *from, size_t bytes) {
  if (bytes == 0) return CPG_OK;
  CPG_TRY(cpg_cuda_enter());
  return cpg_cuda_check(cpg_driver.cuMemcpyDtoDAsync(cpg_cuda_address(to), cpg_cuda_address(from),
                                                     bytes, cpg_gpu->stream),
                        "copy on the GPU");
}
