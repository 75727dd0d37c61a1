/* Loads and launches kernels. */
#include <stdlib.h>
#include <string.h>

#include "core/base/error.h"
#include "core/base/util.h"
#include "core/device/profile.h"
#include "driver.h"

enum {
  UNASKED_SHARED_BYTES = 32 << 10, /* leaves room, below 48 KB, for a kernel's static arrays */
  ROUTINE_THREADS = 256,
  FEW_THREADS = 32,
  MOST_ROUTINE_BLOCKS = 65535
};

static CUresult load_function(const void *binary, CUmodule *module, CUfunction *function) {
  CUresult result = cpg_driver.cuModuleLoadData(module, binary);
  if (result != CUDA_SUCCESS) return result;
  result = cpg_driver.cuModuleGetFunction(function, *module, "cpg_kernel");
  if (result != CUDA_SUCCESS) (void)cpg_driver.cuModuleUnload(*module);
  return result;
}

cpg_status cpg_cuda_load_build(cpg_cuda_build *build, CUmodule *module, CUfunction *kernel) {
  void *binary = NULL;
  CUfunction function = NULL;
  CPG_TRY(cpg_cuda_end_build(build, &binary));
  cpg_status status = cpg_cuda_enter();
  if (status == CPG_OK) {
    CUresult result = load_function(binary, module, &function);
    if (result == CUDA_ERROR_OUT_OF_MEMORY) {
      cpg_cuda_trim();
      result = load_function(binary, module, &function);
    }
    status = cpg_cuda_check(result, "load a kernel");
  }
  free(binary);
  if (cpg_profiling) cpg_note_compiled();
  if (status == CPG_OK) *kernel = function;
  return status;
}

cpg_status cpg_cuda_compile(const char *source, CUfunction *kernel) {
  const size_t length = strlen(source);
  *kernel = cpg_table_find(&cpg_gpu->kernels_by_source, source, length);
  if (*kernel) return CPG_OK;
  cpg_cuda_build *build = NULL;
  if (cpg_dumping()) cpg_dump_source(source);
  CPG_TRY(cpg_cuda_begin_build(source, &build));
  CPG_TRY(cpg_cuda_load_build(build, &(CUmodule){NULL}, kernel));
  return cpg_table_add(&cpg_gpu->kernels_by_source, source, length, *kernel);
}

cpg_status cpg_cuda_compile_and_free(char *source, CUfunction *kernel) {
  const cpg_status status = cpg_cuda_compile(source, kernel);
  free(source);
  return status;
}

static CUresult start(CUfunction kernel, const cpg_kernel_geometry *g, void **parameters) {
#define ARGUMENTS                                                                                  \
  kernel, g->grid[0], g->grid[1], g->grid[2], g->block[0], g->block[1], g->block[2],               \
      g->shared_bytes, cpg_gpu->stream, parameters
  return g->cooperative ? cpg_driver.cuLaunchCooperativeKernel(ARGUMENTS)
                        : cpg_driver.cuLaunchKernel(ARGUMENTS, NULL);
#undef ARGUMENTS
}

CUresult cpg_cuda_start(CUfunction kernel, const cpg_kernel_geometry *geometry, void **parameters) {
  const CUresult result = start(kernel, geometry, parameters);
  if (result != CUDA_ERROR_OUT_OF_MEMORY) return result;
  /* The driver may have had to enlarge the threads' stacks. */
  cpg_cuda_trim();
  return start(kernel, geometry, parameters);
}

cpg_status cpg_cuda_launch(CUfunction kernel, const cpg_kernel_geometry *geometry,
                           const void *parameter) {
  CPG_TRY(cpg_cuda_enter());
  if (geometry->shared_bytes > UNASKED_SHARED_BYTES)
    CPG_CUDA_TRY(cuFuncSetAttribute(kernel, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                    (int)geometry->shared_bytes),
                 "give a kernel its shared memory");
  void *parameters[] = {(void *)parameter};
  return cpg_cuda_check(cpg_cuda_start(kernel, geometry, parameters), "launch a kernel");
}

cpg_status cpg_cuda_launch_fixed(cpg_fixed_kernel fixed, const cpg_kernel_geometry *geometry,
                                 const void *parameter) {
  CUfunction kernel = cpg_table_find(&cpg_gpu->kernels_by_purpose, &fixed, sizeof fixed);
  if (!kernel) {
    char *source = NULL;
    CPG_TRY(cpg_fixed_kernel_source(&fixed, &source));
    CPG_TRY(cpg_cuda_compile_and_free(source, &kernel));
    CPG_TRY(cpg_table_add(&cpg_gpu->kernels_by_purpose, &fixed, sizeof fixed, kernel));
  }
  return cpg_cuda_launch(kernel, geometry, parameter);
}

_Static_assert(sizeof(cpg_fixed_kernel) != sizeof(void *), "its key is never a routine's");

static cpg_status routine_kernel(const cpg_routine *routine, CUfunction *kernel) {
  const void *key = (const void *)&routine->run;
  *kernel = cpg_table_find(&cpg_gpu->kernels_by_purpose, key, sizeof routine->run);
  if (*kernel) return CPG_OK;
  char *source = NULL;
  CPG_TRY(cpg_routine_source(routine, &source));
  CPG_TRY(cpg_cuda_compile_and_free(source, kernel));
  return cpg_table_add(&cpg_gpu->kernels_by_purpose, key, sizeof routine->run, *kernel);
}

cpg_status cpg_cuda_run_routine(const cpg_routine *routine, int64_t count, const cpg_word *words,
                                int word_count) {
  if (word_count > CPG_ROUTINE_WORDS)
    return CPG_FAIL(CPG_ERROR_LIMIT, "a routine takes at most %d words", CPG_ROUTINE_WORDS);
  if (count <= 0) return CPG_OK;
  CUfunction kernel = NULL;
  CPG_TRY(routine_kernel(routine, &kernel));

  struct {
    cpg_i64 count;
    cpg_word words[CPG_ROUTINE_WORDS];
  } parameter = {.count = count};
  for (int k = 0; k < word_count; k++) parameter.words[k] = words[k];

  /* Few indices often mean long loops, which small blocks spread over all the multiprocessors. */
  const bool few = count < (int64_t)cpg_gpu->card.multiprocessors * ROUTINE_THREADS;
  const int threads = routine->team ? routine->team : few ? FEW_THREADS : ROUTINE_THREADS;
  const int64_t blocks =
      routine->team ? count : cpg_least(cpg_divide_up(count, threads), MOST_ROUTINE_BLOCKS);
  if (blocks > INT32_MAX) return CPG_FAIL(CPG_ERROR_LIMIT, "too many elements for one kernel");
  const cpg_kernel_geometry geometry = {.grid = {(unsigned)blocks, 1, 1},
                                        .block = {(unsigned)threads, 1, 1}};
  return cpg_cuda_launch(kernel, &geometry, &parameter);
}
