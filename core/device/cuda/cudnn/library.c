/* Finds and opens cuDNN, and makes its handle. */
#define _GNU_SOURCE /* NOLINT: the C library's switch for dladdr */
#include "library.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/base/error.h"

cpg_cudnn_functions cpg_cudnn;

#define CUDNN_SYMBOL(name, ...) {"cudnn" #name, (void *)&cpg_cudnn.name},
static const cpg_cuda_symbol symbols[] = {CPG_CUDNN_FUNCTIONS(CUDNN_SYMBOL){NULL, NULL}};

static struct {
  bool was_sought;
  char setting[PATH_MAX], path[PATH_MAX];
  char trouble[256]; /* with the first file that would not do */
} library;

static bool refuse(const char *path, const char *reason) {
  if (!library.trouble[0])
    (void)snprintf(library.trouble, sizeof library.trouble, "%.120s %.120s", path, reason);
  return false;
}

/* The front library ends the process if it cannot open a part, so those are opened first. */
static bool open_parts(const char *front) {
  static const char *const parts[] = {"graph", "ops", "cnn"};
  const char *slash = strrchr(front, '/');
  for (size_t k = 0; k < sizeof parts / sizeof *parts; k++) {
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%.*slibcudnn_%s.so.%d", slash ? (int)(slash + 1 - front) : 0,
                   front, parts[k], CUDNN_MAJOR);
    if (!dlopen(path, RTLD_LAZY | RTLD_LOCAL)) return refuse("a part cannot be loaded:", dlerror());
  }
  return true;
}

static bool start(const char *path) {
  void *created = NULL;
  char reason[64];
  const int result = CPG_CUDA_WITH_ROOM(cpg_cudnn.Create(&created));
  (void)snprintf(reason, sizeof reason, "does not start on this GPU and driver (status %d)",
                 result);
  if (result != 0) return refuse(path, reason);
  cpg_cudnn.handle = created;
  (void)snprintf(library.path, sizeof library.path, "%s", path);
  return true;
}

/* An empty folder stands for the system's search path. */
static bool try_folder(const char *folder, const char *within) {
  char path[PATH_MAX];
  (void)snprintf(path, sizeof path, "%s%slibcudnn.so.%d", folder, within, CUDNN_MAJOR);
  if (*folder && access(path, R_OK) != 0) return false;
  void *handle = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
  if (!handle) return *folder && refuse("it cannot be loaded:", dlerror());
  /* Some of its kernels are cuBLAS's, which must be the toolkit's. */
  if (cpg_cuda_load(&cpg_cuda_blas_library) != CPG_OK) return refuse(path, "needs cuBLAS");
  Dl_info found;
  if (cpg_cuda_bind(handle, "cuDNN", symbols) != CPG_OK ||
      !dladdr(dlsym(handle, "cudnnCreate"), &found))
    return refuse(path, "lacks a function");
  return open_parts(found.dli_fname) && start(found.dli_fname);
}

/* The layout of the wheels, NVIDIA's, and conda's. */
static bool try_root(void *unused, const char *root) {
  (void)unused;
  return *root && (try_folder(root, "/cudnn/lib/") || try_folder(root, "/lib64/") ||
                   try_folder(root, "/lib/"));
}

static void seek(const char *setting) {
  library.was_sought = true;
  library.trouble[0] = '\0';
  (void)snprintf(library.setting, sizeof library.setting, "%s", setting);
  if (!*setting)
    (void)(try_root(NULL, cpg_cuda_toolkit_root) ||
           cpg_cuda_try_places("places", NULL, try_root, NULL) || try_folder("", ""));
  else if (!try_folder(setting, "/"))
    refuse("CPGPU_CUDNN", "names no folder that has libcudnn.so.9");
}

static bool is_turned_off(const char *setting) { return setting && strcmp(setting, "0") == 0; }

bool cpg_cudnn_is_usable(void) {
  const char *setting = getenv("CPGPU_CUDNN");
  if (is_turned_off(setting)) return false;
  if (!setting) setting = "";
  if (!library.path[0] && (!library.was_sought || strcmp(setting, library.setting) != 0) &&
      cpg_cuda_usable())
    seek(setting);
  return library.path[0];
}

cpg_status cpg_cudnn_open(const char **file) {
  CPG_TRY(cpg_cuda_enter());
  if (is_turned_off(getenv("CPGPU_CUDNN"))) return CPG_FAIL(CPG_ERROR_DEVICE, "CPGPU_CUDNN is 0");
  if (!cpg_cudnn_is_usable())
    return CPG_FAIL(CPG_ERROR_DEVICE, "cuDNN %d was not found%s%s", CUDNN_MAJOR,
                    library.trouble[0] ? ", and " : "", library.trouble);
  *file = library.path;
  return CPG_OK;
}
