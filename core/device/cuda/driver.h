/* What the files of the CUDA back end share. Everything runs on the current stream. */
#ifndef CPG_CUDA_DRIVER_H
#define CPG_CUDA_DRIVER_H

#include <cuda.h>

#include "compiler.h"
#include "core/device/source/source.h"
#include "loader.h"

/* Newer headers name a version of this that only drivers since CUDA 12.8 have. */
#ifdef cuEventElapsedTime
#undef cuEventElapsedTime
CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end);
#endif

/* Each has the same symbol in CUDA 12 and 13. */
/* clang-format off */
#define CPG_DRIVER_FUNCTIONS(X)                                                                    \
  X(cuInit) X(cuDriverGetVersion) X(cuGetErrorString)                                              \
  X(cuDeviceGet) X(cuDeviceGetCount) X(cuDeviceGetName) X(cuDeviceGetAttribute)                    \
  X(cuDeviceTotalMem) X(cuDevicePrimaryCtxRetain) X(cuCtxGetCurrent) X(cuCtxSetCurrent)            \
  X(cuCtxSynchronize) X(cuStreamCreate) X(cuStreamDestroy) X(cuStreamQuery) X(cuStreamSynchronize) \
  X(cuStreamWaitEvent) X(cuEventCreate) X(cuEventDestroy) X(cuEventRecord) X(cuEventQuery)         \
  X(cuEventSynchronize) X(cuEventElapsedTime) X(cuDeviceGetDefaultMemPool)                         \
  X(cuMemPoolSetAttribute) X(cuMemPoolGetAttribute) X(cuMemPoolTrimTo) X(cuMemAllocAsync)          \
  X(cuMemFreeAsync) X(cuMemAlloc) X(cuMemFree) X(cuMemGetInfo) X(cuMemHostAlloc)                   \
  X(cuMemsetD8Async) X(cuMemcpyHtoDAsync) X(cuMemcpyDtoHAsync) X(cuMemcpyDtoDAsync)                \
  X(cuModuleLoad) X(cuModuleLoadData) X(cuModuleUnload) X(cuModuleGetFunction)                     \
  X(cuModuleGetGlobal) X(cuFuncGetAttribute) X(cuFuncSetAttribute) X(cuLaunchKernel)               \
  X(cuLaunchCooperativeKernel) X(cuDeviceGetUuid_v2)
/* clang-format on */

typedef struct {
  CPG_DRIVER_FUNCTIONS(CPG_CUDA_POINTER)
} cpg_driver_functions;

extern cpg_driver_functions cpg_driver;

static cpg_cuda_state *const cpg_gpu = &cpg_device.cuda;

enum { CPG_CUDA_COUNTERS = 4096 };

/* Makes the context current on this thread, or says why the GPU can no longer be used. Call it
 * before a library of NVIDIA's; the functions below do so themselves. */
cpg_status cpg_cuda_enter(void);
/* Likewise, but leaves the last error alone: for cleaning up after one. */
bool cpg_cuda_usable(void);
/* Reports `result`, which is a failure, of the attempt to do `action`. */
cpg_status cpg_cuda_failed(CUresult result, const char *action);

static inline cpg_status cpg_cuda_check(CUresult result, const char *action) {
  return result == CUDA_SUCCESS ? CPG_OK : cpg_cuda_failed(result, action);
}

#define CPG_CUDA_TRY(call, action) CPG_TRY(cpg_cuda_check(cpg_driver.call, action))

/* Reports the failure of a library's call, or the earlier fault of the device that caused it. */
cpg_status cpg_cuda_library_failed(const char *library, const char *cause);
/* Checks a library's `result`, which is 0 for success. */
cpg_status cpg_cuda_check_library(const char *library, int result, int out_of_memory);
/* A library takes no memory from the pool, so a `call` that fails is tried again after a trim. */
#define CPG_CUDA_WITH_ROOM(call) ((call) == 0 ? 0 : (cpg_cuda_trim(), (call)))

static inline void *cpg_cuda_pointer(CUdeviceptr address) {
  return (void *)(uintptr_t)address; /* NOLINT(performance-no-int-to-ptr) */
}

static inline CUdeviceptr cpg_cuda_address(const void *memory) { return (uintptr_t)memory; }

/* Gives the `extern "C" __global__` function `cpg_kernel` of `source`, from memory, the disk cache
 * or NVRTC. The source is first completed by `cpg_complete_source`. */
cpg_status cpg_cuda_compile(const char *source, CUfunction *kernel);
/* Likewise, and frees the source. */
cpg_status cpg_cuda_compile_and_free(char *source, CUfunction *kernel);
/* Ends the build, whether or not this succeeds. */
cpg_status cpg_cuda_load_build(cpg_cuda_build *build, CUmodule *module, CUfunction *kernel);
/* Launches any kernel, in a context that has been entered. */
CUresult cpg_cuda_start(CUfunction kernel, const cpg_kernel_geometry *geometry, void **parameters);
/* One of the library's has one parameter, a struct of at most 4 KB, which `parameter` points to. */
cpg_status cpg_cuda_launch(CUfunction kernel, const cpg_kernel_geometry *geometry,
                           const void *parameter);
cpg_status cpg_cuda_launch_fixed(cpg_fixed_kernel fixed, const cpg_kernel_geometry *geometry,
                                 const void *parameter);

/* These ask the driver about any card, and need no context. The first leaves `toolkit_version` and
 * the memory in use alone. */
cpg_status cpg_cuda_read_card(int index, CUdevice *device, cpg_device_info *card);
cpg_status cpg_cuda_inspect(int index, cpg_device_properties *properties);

/* These fail, with no error, if the build made no code that suits the card and the driver. */
CUfunction cpg_cuda_load_interpreter(void);
bool cpg_cuda_load_cub(void);

/* Parts of the back end's table. Each `start` may be called again after a failure. */

cpg_status cpg_cuda_start_streams(void);
/* Is the two after it. */
cpg_status cpg_cuda_synchronize(void);
/* Enters, and finishes the compiles that program.c does not let outlast a wait. */
cpg_status cpg_cuda_prepare_to_wait(bool for_everything);
cpg_status cpg_cuda_drain(void);
/* These wait, for the current stream or an event, unless the caller interrupts. */
cpg_status cpg_cuda_await_stream(void);
cpg_status cpg_cuda_await_event(CUevent event);

cpg_status cpg_cuda_start_memory(void);
cpg_status cpg_cuda_allocate(size_t bytes, void **memory);
void cpg_cuda_release(void *memory, size_t bytes);
/* Gives the pool the blocks that were kept from it. */
void cpg_cuda_release_kept(void);
/* Gives the pool's idle memory back to the driver, which takes none from it for its own needs. */
void cpg_cuda_trim(void);
/* Sets `available_bytes` and `idle_bytes`. */
cpg_status cpg_cuda_describe_memory(cpg_device_info *info);

cpg_status cpg_cuda_start_transfers(void);
cpg_status cpg_cuda_upload(void *memory, const void *host, size_t bytes);
cpg_status cpg_cuda_download(void *host, const void *memory, size_t bytes);
cpg_status cpg_cuda_copy(void *to, const void *from, size_t bytes);

cpg_status cpg_cuda_compile_program(const cpg_program *program, void **kernel);
void cpg_cuda_forget_program(void *prepared);
cpg_status cpg_cuda_launch_program(void *prepared, const cpg_program *program,
                                   const cpg_arguments *arguments);
cpg_status cpg_cuda_run_listing(const cpg_listing *listing, void **kernel);
cpg_status cpg_cuda_run_routine(const cpg_routine *routine, int64_t count, const cpg_word *words,
                                int word_count);

#endif
