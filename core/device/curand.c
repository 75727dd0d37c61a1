/* Opens cuRAND, and calls it. Its host generators need no driver, so the cpu back end has it too,
 * even in a build with no toolkit. That is why its few functions are declared here. They are the
 * same in CUDA 12 and 13. */
#include "curand.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "backend.h"
#include "core/base/error.h"
#include "core/base/util.h"
#ifdef CPG_WITH_CUDA
#include "cuda/driver.h"
#endif

#define FILE_NAME "libcurand.so.10"

enum { ALLOCATION_FAILED = 102, MTGP32 = 141, MT19937 = 142, JOE_KUO_64_BITS = 103 };

#define FUNCTIONS(X)                                                                               \
  X(CreateGenerator, void **, int)                                                                 \
  X(CreateGeneratorHost, void **, int)                                                             \
  X(DestroyGenerator, void *)                                                                      \
  X(SetStream, void *, void *)                                                                     \
  X(SetPseudoRandomGeneratorSeed, void *, unsigned long long)                                      \
  X(SetGeneratorOffset, void *, unsigned long long)                                                \
  X(Generate, void *, unsigned *, size_t)                                                          \
  X(GenerateUniform, void *, float *, size_t)                                                      \
  X(GenerateUniformDouble, void *, double *, size_t)                                               \
  X(GenerateNormal, void *, float *, size_t, float, float)                                         \
  X(GenerateNormalDouble, void *, double *, size_t, double, double)                                \
  X(GenerateLogNormal, void *, float *, size_t, float, float)                                      \
  X(GenerateLogNormalDouble, void *, double *, size_t, double, double)                             \
  X(GetDirectionVectors64, const unsigned long long **, int)

#define POINTER(name, ...) int (*(name))(__VA_ARGS__);
#define SYMBOL(name, ...) {"curand" #name, (void *)&curand.name},

static struct {
  FUNCTIONS(POINTER)
  char file[PATH_MAX]; /* "" until it is open */
} curand;

struct cpg_curand {
  void *handle;
  int method;
  bool on_gpu;
};

static bool try_file(const char *path) {
  static const struct {
    const char *name;
    void *slot;
  } symbols[] = {FUNCTIONS(SYMBOL)};
  void *handle = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
  for (size_t k = 0; k < sizeof symbols / sizeof *symbols; k++) {
    void *function = handle ? dlsym(handle, symbols[k].name) : NULL;
    if (!function) return false;
    memcpy(symbols[k].slot, (const void *)&function, sizeof function);
  }
  (void)snprintf(curand.file, sizeof curand.file, "%s", path);
  return true;
}

/* NVIDIA's layout, conda's, and that of the wheels of CUDA 12. */
static bool try_root(void *unused, const char *root) {
  static const char *const folders[] = {"lib64", "lib", "curand/lib"};
  (void)unused;
  for (size_t k = 0; root && *root && k < sizeof folders / sizeof *folders; k++) {
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s/" FILE_NAME, root, folders[k]) < PATH_MAX &&
        try_file(path))
      return true;
  }
  return false;
}

#ifdef CPG_WITH_CUDA
static bool try_toolkits(bool on_gpu) {
  if (try_root(NULL, cpg_cuda_toolkit_root)) return true;
  /* Another toolkit's may be too new for the driver. */
  return (on_gpu && try_file(FILE_NAME)) || cpg_cuda_try_places("places", NULL, try_root, NULL);
}
#else
static bool try_toolkits(bool on_gpu) {
  (void)on_gpu;
  return try_root(NULL, getenv("CUDA_HOME")) || try_root(NULL, getenv("CONDA_PREFIX")) ||
         try_root(NULL, "/usr/local/cuda");
}
#endif

static cpg_status load(bool *on_gpu) {
  const cpg_backend *backend = NULL;
  CPG_TRY(cpg_get_backend(&backend));
  *on_gpu = backend != &cpg_cpu_backend;
  if (*curand.file || try_toolkits(*on_gpu) || try_file(FILE_NAME)) return CPG_OK;
  return CPG_FAIL(CPG_ERROR_DEVICE,
                  "cuRAND (" FILE_NAME "), which needs no GPU, was not found; install the CUDA "
                  "toolkit, conda-forge's libcurand, or pip's nvidia-curand (nvidia-curand-cu12 "
                  "for CUDA 12), or add its folder to LD_LIBRARY_PATH");
}

cpg_status cpg_find_curand(const char **file) {
  bool on_gpu = false;
  *file = curand.file;
  return load(&on_gpu);
}

static cpg_status check(const cpg_curand *generator, int result) {
#ifdef CPG_WITH_CUDA
  if (generator->on_gpu) return cpg_cuda_check_library("cuRAND", result, ALLOCATION_FAILED);
#else
  (void)generator;
#endif
  if (result == ALLOCATION_FAILED) return CPG_FAIL_HOST_MEMORY();
  return result == 0 ? CPG_OK : CPG_FAIL(CPG_ERROR_DEVICE, "cuRAND failed with status %d", result);
}

/* Makes the context current. A generator that exists is given the current stream. */
static cpg_status enter(const cpg_curand *generator) {
#ifdef CPG_WITH_CUDA
  if (generator->on_gpu) CPG_TRY(cpg_cuda_enter());
  if (generator->on_gpu && generator->handle)
    return check(generator, curand.SetStream(generator->handle, cpg_gpu->stream));
#else
  (void)generator;
#endif
  return CPG_OK;
}

/* The library takes its states from the driver, which may first need the pool's idle memory. */
static bool made_room(const cpg_curand *generator, int result) {
  if (result != ALLOCATION_FAILED || !generator->on_gpu) return false;
  cpg_started_backend()->trim();
  return true;
}

static cpg_status create(cpg_curand *generator, uint64_t seed) {
  CPG_TRY(load(&generator->on_gpu));
  CPG_TRY(enter(generator));
  __typeof__(curand.CreateGenerator) make =
      generator->on_gpu ? curand.CreateGenerator : curand.CreateGeneratorHost;
  void *handle = NULL;
  int result = make(&handle, generator->method);
  if (made_room(generator, result)) result = make(&handle, generator->method);
  CPG_TRY(check(generator, result));
  generator->handle = handle;
  return check(generator, curand.SetPseudoRandomGeneratorSeed(handle, seed));
}

cpg_status cpg_new_curand(int method, uint64_t seed, cpg_curand **out) {
  cpg_curand *generator = calloc(1, sizeof *generator);
  if (!generator) return CPG_FAIL_HOST_MEMORY();
  generator->method = method;
  const cpg_status status = create(generator, seed);
  if (status == CPG_OK)
    *out = generator;
  else
    cpg_free_curand(generator);
  return status;
}

void cpg_free_curand(cpg_curand *generator) {
  bool is_usable = generator && generator->handle;
#ifdef CPG_WITH_CUDA
  /* Work that is still queued may use its states. */
  if (is_usable && generator->on_gpu)
    is_usable =
        cpg_cuda_usable() && cpg_driver.cuStreamSynchronize(cpg_gpu->stream) == CUDA_SUCCESS;
#endif
  if (is_usable) (void)curand.DestroyGenerator(generator->handle);
  free(generator);
}

cpg_status cpg_seed_curand(cpg_curand *generator, uint64_t seed) {
  if (generator->method != MTGP32 && generator->method != MT19937) {
    CPG_TRY(enter(generator));
    CPG_TRY(check(generator, curand.SetPseudoRandomGeneratorSeed(generator->handle, seed)));
    return check(generator, curand.SetGeneratorOffset(generator->handle, 0));
  }
  /* These have no offset to set, and a seed alone does not take them back to their start. */
  cpg_curand *fresh = NULL;
  CPG_TRY(cpg_new_curand(generator->method, seed, &fresh));
  void *old = generator->handle;
  generator->handle = fresh->handle;
  fresh->handle = old;
  cpg_free_curand(fresh);
  return CPG_OK;
}

static int generate(void *handle, const cpg_curand_request *r, void *out) {
  const size_t count = (size_t)r->count;
  const bool single = r->dtype == CPG_FLOAT32, normal = r->kind == CPG_CURAND_NORMAL;
  if (r->kind == CPG_CURAND_BITS)
    return curand.Generate(handle, out, count * (cpg_dtype_size(r->dtype) / sizeof(unsigned)));
  if (r->kind == CPG_CURAND_UNIFORM)
    return single ? curand.GenerateUniform(handle, out, count)
                  : curand.GenerateUniformDouble(handle, out, count);
  if (single)
    return (normal ? curand.GenerateNormal : curand.GenerateLogNormal)(
        handle, out, count, (float)r->mean, (float)r->deviation);
  return (normal ? curand.GenerateNormalDouble
                 : curand.GenerateLogNormalDouble)(handle, out, count, r->mean, r->deviation);
}

cpg_status cpg_run_curand(cpg_curand *generator, const cpg_curand_request *request, void *out) {
  CPG_TRY(enter(generator));
  int result = generate(generator->handle, request, out);
  if (made_room(generator, result)) result = generate(generator->handle, request, out);
  return check(generator, result);
}

cpg_status cpg_curand_directions(const unsigned long long **directions) {
  cpg_curand on_host = {0};
  bool on_gpu = false;
  CPG_TRY(load(&on_gpu));
  return check(&on_host, curand.GetDirectionVectors64(directions, JOE_KUO_64_BITS));
}
