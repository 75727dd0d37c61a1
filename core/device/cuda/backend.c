/* The CUDA back end: the selected card and its primary context. */
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "core/base/error.h"
#include "core/device/ranks/launcher.h"
#include "driver.h"
#include "program.h"

cpg_driver_functions cpg_driver;

#define DRIVER_SYMBOL(function) CPG_CUDA_SYMBOL(cpg_driver, function)
static const cpg_cuda_symbol driver_symbols[] = {CPG_DRIVER_FUNCTIONS(DRIVER_SYMBOL){NULL, NULL}};

extern const struct cpg_stream_backend cpg_cuda_streams;
extern const struct cpg_stencil_backend cpg_cuda_stencil;
extern const struct cpg_product_backend cpg_cuda_product;
extern const struct cpg_order_backend cpg_cuda_order;
extern const struct cpg_sparse_backend cpg_cuda_sparse;
extern const struct cpg_transform_backend cpg_cuda_transform;
extern const struct cpg_dense_backend cpg_cuda_dense;

static bool watches_forks, forked;

static bool ends_context(CUresult result) {
  switch (result) {
  case CUDA_ERROR_ECC_UNCORRECTABLE:
  case CUDA_ERROR_ILLEGAL_ADDRESS:
  case CUDA_ERROR_LAUNCH_TIMEOUT:
  case CUDA_ERROR_CONTEXT_IS_DESTROYED:
  case CUDA_ERROR_ASSERT:
  case CUDA_ERROR_HARDWARE_STACK_ERROR:
  case CUDA_ERROR_ILLEGAL_INSTRUCTION:
  case CUDA_ERROR_MISALIGNED_ADDRESS:
  case CUDA_ERROR_INVALID_ADDRESS_SPACE:
  case CUDA_ERROR_INVALID_PC:
  case CUDA_ERROR_LAUNCH_FAILED: return true;
  default: return false;
  }
}

cpg_status cpg_cuda_failed(CUresult result, const char *action) {
  const char *cause = NULL;
  if (cpg_driver.cuGetErrorString(result, &cause) != CUDA_SUCCESS || !cause) cause = "unknown";
  if (ends_context(result)) {
    cpg_gpu->fault = result;
    return CPG_FAIL(CPG_ERROR_DEVICE,
                    "the GPU stopped after a fault (CUDA error %d: %s), and its arrays are lost; "
                    "save your host variables by name, and restart the program",
                    (int)result, cause);
  }
  return CPG_FAIL(result == CUDA_ERROR_OUT_OF_MEMORY ? CPG_ERROR_MEMORY : CPG_ERROR_DEVICE,
                  "cannot %s (CUDA error %d: %s)", action, (int)result, cause);
}

cpg_status cpg_cuda_library_failed(const char *library, const char *cause) {
  CPG_TRY(cpg_cuda_synchronize());
  return CPG_FAIL(CPG_ERROR_DEVICE, "%s failed: %s", library, cause);
}

cpg_status cpg_cuda_check_library(const char *library, int result, int out_of_memory) {
  if (result == 0) return CPG_OK;
  if (result == out_of_memory)
    return CPG_FAIL(CPG_ERROR_MEMORY, "out of device memory for %s; clear variables or use single",
                    library);
  char cause[32];
  (void)snprintf(cause, sizeof cause, "status %d", result);
  return cpg_cuda_library_failed(library, cause);
}

static void note_fork(void) { forked = true; }

static cpg_status refuse_fork(void) {
  if (!forked) return CPG_OK;
  return CPG_FAIL(CPG_ERROR_DEVICE, "a forked process cannot use its parent's GPU; fork before the "
                                    "first use of the GPU, or start a new process");
}

static CUresult make_current(void) {
  if (cpg_gpu->fault != CUDA_SUCCESS) return cpg_gpu->fault;
  CUcontext current = NULL;
  const CUresult result = cpg_driver.cuCtxGetCurrent(&current);
  if (result != CUDA_SUCCESS || current == cpg_gpu->context) return result;
  return cpg_driver.cuCtxSetCurrent(cpg_gpu->context);
}

bool cpg_cuda_usable(void) { return !forked && make_current() == CUDA_SUCCESS; }

cpg_status cpg_cuda_enter(void) {
  CPG_TRY(refuse_fork());
  return cpg_cuda_check(make_current(), "use the GPU");
}

cpg_status cpg_cuda_drain(void) {
  CPG_TRY(cpg_cuda_await_stream());
  if (!cpg_gpu->may_print) return CPG_OK;
  /* This shows what kernels have printed. */
  return cpg_cuda_check(cpg_driver.cuStreamSynchronize(cpg_gpu->stream), "wait for the GPU");
}

cpg_status cpg_cuda_synchronize(void) {
  CPG_TRY(cpg_cuda_prepare_to_wait(true));
  return cpg_cuda_drain();
}

static cpg_status try_card(int index) {
  CPG_TRY(cpg_cuda_read_card(index, &cpg_gpu->device, &cpg_gpu->card));
  return cpg_cuda_start_compiler(&cpg_gpu->card);
}

/* A rank starts from its place on its machine. An old card that only drives a display may come
 * first. If none will do, the first says why. */
static cpg_status select_usable_card(void) {
  int count = 0;
  CPG_CUDA_TRY(cuDeviceGetCount(&count), "count the GPUs");
  const int first = count > 0 ? cpg_read_launcher().place % count : 0;
  int index = first;
  cpg_status status = try_card(index);
  for (int tried = 1; status != CPG_OK && tried < count; tried++)
    status = try_card(index = (first + tried) % count);
  if (status != CPG_OK) return count > 1 ? try_card(first) : status;
  if (!cpg_device.chosen) cpg_device.selected = index;
  return CPG_OK;
}

static cpg_status probe(void) {
  CPG_TRY(refuse_fork());
  if (cpg_gpu->probed == cpg_selected_device() + 1) return CPG_OK;
  if (cpg_gpu->context)
    return CPG_FAIL(CPG_ERROR_DEVICE, "another GPU has been partly started; restart");
  cpg_gpu->probed = 0;
  CPG_TRY(cpg_cuda_load_driver(driver_symbols));
  const CUresult result = cpg_driver.cuInit(0);
  if (result == CUDA_ERROR_NO_DEVICE)
    return CPG_FAIL(CPG_ERROR_DEVICE,
                    "the NVIDIA driver sees no GPU; check nvidia-smi and CUDA_VISIBLE_DEVICES");
  CPG_TRY(cpg_cuda_check(result, "start the NVIDIA driver"));
  CPG_TRY(cpg_device.chosen == &cpg_cuda_backend ? try_card(cpg_selected_device())
                                                 : select_usable_card());
  if (!watches_forks && pthread_atfork(NULL, NULL, note_fork) != 0) return CPG_FAIL_HOST_MEMORY();
  watches_forks = true;
  cpg_gpu->probed = cpg_selected_device() + 1;
  return CPG_OK;
}

static int count_devices(void) { return cpg_gpu->card.device_count; }

static cpg_status inspect(int index, cpg_device_properties *properties) {
  CPG_TRY(refuse_fork());
  return cpg_cuda_inspect(index, properties);
}

static cpg_status start(void) {
  const char *const action = "start the GPU";
  const size_t counter_bytes = CPG_CUDA_COUNTERS * sizeof(unsigned);
  CPG_TRY(probe());
  /* The solver's files include cuBLAS. The compiler starts with the first of these. */
  cpg_cuda_fetch_library(&cpg_cuda_solver_library);
  cpg_cuda_fetch_library(&cpg_cuda_fft_library);
  if (!cpg_gpu->context)
    CPG_CUDA_TRY(cuDevicePrimaryCtxRetain(&cpg_gpu->context, cpg_gpu->device), action);
  CPG_TRY(cpg_cuda_enter());
  CPG_TRY(cpg_cuda_start_streams());
  if (!cpg_gpu->shared)
    CPG_CUDA_TRY(cuMemHostAlloc((void **)&cpg_gpu->shared, sizeof *cpg_gpu->shared,
                                CU_MEMHOSTALLOC_DEVICEMAP),
                 action);
  memset((void *)cpg_gpu->shared, 0, sizeof *cpg_gpu->shared);
  if (!cpg_gpu->counters) CPG_CUDA_TRY(cuMemAlloc(&cpg_gpu->counters, counter_bytes), action);
  CPG_CUDA_TRY(cuMemsetD8Async(cpg_gpu->counters, 0, counter_bytes, cpg_gpu->stream), action);
  CPG_TRY(cpg_cuda_start_memory());
  return cpg_cuda_start_transfers();
}

static cpg_status describe(cpg_device_info *info) {
  *info = cpg_gpu->card;
  return cpg_cuda_describe_memory(info);
}

static cpg_prebuilt prebuilt(void) {
  char path[PATH_MAX];
  return (cpg_prebuilt){.kernels = cpg_cuda_find_prebuilt("kernels", path, sizeof path),
                        .interpreter = cpg_cuda_load_interpreter(),
                        .sort = cpg_cuda_load_cub()};
}

static cpg_status take_flag(bool *raised) {
  CPG_TRY(cpg_cuda_prepare_to_wait(false));
  const cpg_status status = cpg_cuda_await_stream();
  if (status == CPG_ERROR_INTERRUPTED)
    CPG_CUDA_TRY(cuMemsetD8Async((uintptr_t)&cpg_gpu->shared->flag, 0, sizeof cpg_gpu->shared->flag,
                                 cpg_gpu->stream),
                 "give up a wait");
  CPG_TRY(status);
  *raised = cpg_gpu->shared->flag != 0;
  if (*raised) cpg_gpu->shared->flag = 0;
  return CPG_OK;
}

static cpg_mailbox *mailbox(void) { return &cpg_gpu->shared->mailbox; }

static cpg_status open_library(cpg_library library) {
  if (library == CPG_BLAS) return cpg_cuda_load(&cpg_cuda_blas_library);
  return cpg_cuda_load(library == CPG_FFT ? &cpg_cuda_fft_library : &cpg_cuda_sparse_library);
}

const cpg_backend cpg_cuda_backend = {.name = "cuda",
                                      .probe = probe,
                                      .count_devices = count_devices,
                                      .inspect = inspect,
                                      .start = start,
                                      .describe = describe,
                                      .prebuilt = prebuilt,
                                      .allocate = cpg_cuda_allocate,
                                      .release = cpg_cuda_release,
                                      .trim = cpg_cuda_trim,
                                      .upload = cpg_cuda_upload,
                                      .download = cpg_cuda_download,
                                      .copy = cpg_cuda_copy,
                                      .synchronize = cpg_cuda_synchronize,
                                      .streams = &cpg_cuda_streams,
                                      .compile = cpg_cuda_compile_program,
                                      .forget = cpg_cuda_forget_program,
                                      .launch = cpg_cuda_launch_program,
                                      .lanes_of_sum = cpg_cuda_lanes_of_sum,
                                      .take_flag = take_flag,
                                      .mailbox = mailbox,
                                      .run_routine = cpg_cuda_run_routine,
                                      .run_listing = cpg_cuda_run_listing,
                                      .open_library = open_library,
                                      .stencil = &cpg_cuda_stencil,
                                      .product = &cpg_cuda_product,
                                      .order = &cpg_cuda_order,
                                      .sparse = &cpg_cuda_sparse,
                                      .transform = &cpg_cuda_transform,
                                      .dense = &cpg_cuda_dense};
