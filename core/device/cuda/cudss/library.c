/* Finds and opens cuDSS. */
#define _GNU_SOURCE /* NOLINT: the C library's switch for dladdr */
#include "library.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/base/error.h"

cpg_cudss_functions cpg_cudss;

#define CUDSS_SYMBOL(name, ...) {"cudss" #name, (void *)&cpg_cudss.name},
static const cpg_cuda_symbol symbols[] = {CPG_CUDSS_FUNCTIONS(CUDSS_SYMBOL){NULL, NULL}};

static struct {
  bool was_sought;
  char setting[PATH_MAX], path[PATH_MAX], layer[PATH_MAX];
  char trouble[256]; /* with the first file that would not do */
} library;

static bool refuse(const char *path, const char *reason) {
  if (!library.trouble[0])
    (void)snprintf(library.trouble, sizeof library.trouble, "%.120s %.120s", path, reason);
  return false;
}

static bool has_known_version(void *handle, const char *path) {
  int (*get_property)(int property, int *value) = NULL;
  const cpg_cuda_symbol symbol[] = {{"cudssGetProperty", (void *)&get_property}, {NULL, NULL}};
  int major = -1, minor = -1;
  if (cpg_cuda_bind(handle, "cuDSS", symbol) != CPG_OK || get_property(0, &major) != 0 ||
      get_property(1, &minor) != 0)
    return refuse(path, "is not cuDSS");
  char reason[64];
  (void)snprintf(reason, sizeof reason, "is version %d.%d", major, minor);
  return (major == CUDSS_MAJOR && minor == CUDSS_MINOR) || refuse(path, reason);
}

/* An empty folder stands for the system's search path. */
static bool try_folder(void *unused, const char *folder) {
  (void)unused;
  char path[PATH_MAX];
  (void)snprintf(path, sizeof path, "%s%slibcudss.so.0", folder, *folder ? "/" : "");
  if (*folder && access(path, R_OK) != 0) return false;
  /* It links cuBLAS, which must be the toolkit's. */
  if (cpg_cuda_load(&cpg_cuda_blas_library) != CPG_OK) return refuse(path, "needs cuBLAS");
  void *handle = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
  if (!handle) return *folder && refuse("it cannot be loaded:", dlerror());
  Dl_info found;
  if (!has_known_version(handle, path) || cpg_cuda_bind(handle, "cuDSS", symbols) != CPG_OK ||
      !dladdr(dlsym(handle, "cudssCreate"), &found))
    return false;
  const char *slash = strrchr(found.dli_fname, '/');
  (void)snprintf(library.path, sizeof library.path, "%s", found.dli_fname);
  (void)snprintf(library.layer, sizeof library.layer, "%.*slibcudss_mtlayer_gomp.so.0",
                 slash ? (int)(slash + 1 - found.dli_fname) : 0, found.dli_fname);
  /* cuDSS closes it with each handle, so this reference keeps it. */
  if (dlopen(library.layer, RTLD_LAZY | RTLD_LOCAL)) cpg_cudss.threading_layer = library.layer;
  return true;
}

static void seek(const char *setting) {
  char major[16];
  (void)snprintf(major, sizeof major, "%d", cpg_cuda_toolkit_major());
  library.was_sought = true;
  library.trouble[0] = '\0';
  (void)snprintf(library.setting, sizeof library.setting, "%s", setting);
  if (!*setting)
    (void)(cpg_cuda_try_places("cudss", major, try_folder, NULL) || try_folder(NULL, ""));
  else if (!try_folder(NULL, setting))
    refuse("CPGPU_CUDSS", "names no folder that has libcudss.so.0");
}

cpg_status cpg_cudss_open(const char **path) {
  const char *setting = getenv("CPGPU_CUDSS");
  if (!setting) setting = "";
  if (strcmp(setting, "0") == 0) return CPG_FAIL(CPG_ERROR_DEVICE, "CPGPU_CUDSS is 0");
  if (!library.path[0] && (!library.was_sought || strcmp(setting, library.setting) != 0))
    seek(setting);
  if (!library.path[0])
    return CPG_FAIL(CPG_ERROR_DEVICE, "cuDSS %d.%d was not found%s%s", CUDSS_MAJOR, CUDSS_MINOR,
                    library.trouble[0] ? ", and " : "", library.trouble);
  *path = library.path;
  return CPG_OK;
}
