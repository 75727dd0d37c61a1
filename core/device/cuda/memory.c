/* Device memory, from the driver's stream-ordered pool where the card has one. */
#include "core/base/error.h"
#include "driver.h"

/* A call of the pool costs as much as recording an operation does. */
enum { KEPT_MOST_BYTES = 64 << 20 };

/* A failure here is a lost context, which the next call that can fail reports. */
static void give_back(void *memory) {
  if (!cpg_cuda_usable()) return;
  if (cpg_gpu->pool)
    (void)cpg_driver.cuMemFreeAsync(cpg_cuda_address(memory), cpg_gpu->stream);
  else if (cpg_driver.cuStreamSynchronize(cpg_gpu->stream) == CUDA_SUCCESS)
    (void)cpg_driver.cuMemFree(cpg_cuda_address(memory));
}

void cpg_cuda_release_kept(void) { cpg_release_kept(&cpg_gpu->kept, give_back); }

cpg_status cpg_cuda_start_memory(void) {
  const char *const action = "set up the GPU's memory pool";
  int supported = 0;
  CPG_CUDA_TRY(
      cuDeviceGetAttribute(&supported, CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED, cpg_gpu->device),
      action);
  if (!supported) return CPG_OK;
  CPG_CUDA_TRY(cuDeviceGetDefaultMemPool(&cpg_gpu->pool, cpg_gpu->device), action);
  /* Otherwise every wait would give the idle memory back, to be mapped again at great cost. */
  cuuint64_t threshold = UINT64_MAX;
  CPG_CUDA_TRY(cuMemPoolSetAttribute(cpg_gpu->pool, CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, &threshold),
               action);
  return CPG_OK;
}

cpg_status cpg_cuda_describe_memory(cpg_device_info *info) {
  const char *const action = "query the GPU's memory";
  size_t unclaimed = 0, total = 0;
  cuuint64_t reserved = 0, used = 0;
  CPG_TRY(cpg_cuda_enter());
  cpg_cuda_release_kept();
  CPG_CUDA_TRY(cuMemGetInfo(&unclaimed, &total), action);
  if (cpg_gpu->pool) {
    CPG_CUDA_TRY(
        cuMemPoolGetAttribute(cpg_gpu->pool, CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT, &reserved),
        action);
    CPG_CUDA_TRY(cuMemPoolGetAttribute(cpg_gpu->pool, CU_MEMPOOL_ATTR_USED_MEM_CURRENT, &used),
                 action);
  }
  info->idle_bytes = (int64_t)(reserved - used);
  info->available_bytes = (int64_t)unclaimed + info->idle_bytes;
  return CPG_OK;
}

cpg_status cpg_cuda_allocate(size_t bytes, void **memory) {
  CPG_TRY(cpg_cuda_enter());
  if ((*memory = cpg_take_kept(&cpg_gpu->kept, bytes))) return CPG_OK;
  CUdeviceptr address = 0;
  CUresult result = CUDA_ERROR_OUT_OF_MEMORY;
  /* The pool would map all that the card has before it gave up, and starve other processes. */
  int64_t available = cpg_gpu->card.total_bytes;
  if (bytes > (size_t)available / 16) {
    cpg_device_info now;
    CPG_TRY(cpg_cuda_describe_memory(&now));
    available = now.available_bytes;
  }
  if (bytes <= (size_t)available)
    result = cpg_gpu->pool ? cpg_driver.cuMemAllocAsync(&address, bytes, cpg_gpu->stream)
                           : cpg_driver.cuMemAlloc(&address, bytes);
  if (result == CUDA_ERROR_OUT_OF_MEMORY)
    return CPG_FAIL(CPG_ERROR_MEMORY, "out of device memory; clear variables or use single");
  CPG_TRY(cpg_cuda_check(result, "allocate device memory"));
  *memory = cpg_cuda_pointer(address);
  return CPG_OK;
}

void cpg_cuda_release(void *memory, size_t bytes) {
  if (memory) cpg_keep(&cpg_gpu->kept, memory, bytes, KEPT_MOST_BYTES, give_back);
}

void cpg_cuda_trim(void) {
  cpg_cuda_release_kept();
  if (cpg_gpu->pool && cpg_cuda_usable() &&
      cpg_driver.cuStreamSynchronize(cpg_gpu->stream) == CUDA_SUCCESS)
    (void)cpg_driver.cuMemPoolTrimTo(cpg_gpu->pool, 0);
}
