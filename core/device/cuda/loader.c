/* Finds the driver and the toolkit. No library is ever closed. */
#define _GNU_SOURCE /* NOLINT: the C library's switch for dladdr */
#include "loader.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "core/base/error.h"

enum { OLDEST_TOOLKIT = 12, NEWEST_TOOLKIT = 13 };

static struct {
  char folder[PATH_MAX]; /* ends with a slash */
  char compiler[PATH_MAX];
  int major;
} toolkit;

/* An empty `folder` stands for the system's search path. */
static void *open_in(const char *folder, const char *name) {
  char path[PATH_MAX + CPG_CUDA_NAME_CAPACITY];
  (void)snprintf(path, sizeof path, "%s%s", folder, name);
  return dlopen(path, RTLD_LAZY | RTLD_LOCAL);
}

static void *open_in_toolkit(const char *name) {
  void *handle = open_in(toolkit.folder, name);
  return handle ? handle : open_in("", name);
}

static cpg_status bind(void *handle, const char *title, const cpg_cuda_symbol *symbols) {
  for (; symbols->name; symbols++) {
    void *function = dlsym(handle, symbols->name);
    if (!function)
      return CPG_FAIL(CPG_ERROR_DEVICE, "%s is too old, as it lacks %s; install a newer one", title,
                      symbols->name);
    memcpy(symbols->slot, (const void *)&function, sizeof function);
  }
  return CPG_OK;
}

cpg_status cpg_cuda_load_driver(const cpg_cuda_symbol *symbols) {
  void *handle = open_in("", "libcuda.so.1");
  if (!handle)
    return CPG_FAIL(CPG_ERROR_DEVICE,
                    "no NVIDIA driver was found (libcuda.so.1); a GPU needs version 525 or later");
  return bind(handle, "the NVIDIA driver", symbols);
}

static void remember_folder(void *compiler) {
  Dl_info found;
  if (!dladdr(dlsym(compiler, "nvrtcVersion"), &found)) return;
  (void)snprintf(toolkit.compiler, sizeof toolkit.compiler, "%s", found.dli_fname);
  const char *slash = strrchr(found.dli_fname, '/');
  if (slash)
    (void)snprintf(toolkit.folder, sizeof toolkit.folder, "%.*s",
                   (int)(slash + 1 - found.dli_fname), found.dli_fname);
}

cpg_status cpg_cuda_load_compiler(int driver_version, const cpg_cuda_symbol *symbols) {
  static const char *const folders[] = {CPG_CUDA_HOME "/lib64/", CPG_CUDA_HOME "/lib/", ""};
  bool too_new = false;
  for (size_t k = 0; k < sizeof folders / sizeof *folders; k++)
    for (int major = NEWEST_TOOLKIT; major >= OLDEST_TOOLKIT; major--) {
      char name[CPG_CUDA_NAME_CAPACITY];
      (void)snprintf(name, sizeof name, "libnvrtc.so.%d", major);
      void *handle = open_in(folders[k], name);
      if (!handle) continue;
      if (major <= driver_version / 1000) {
        toolkit.major = major;
        remember_folder(handle);
        return bind(handle, "NVRTC", symbols);
      }
      too_new = true;
    }
  if (too_new)
    return CPG_FAIL(CPG_ERROR_DEVICE,
                    "the NVIDIA driver supports CUDA %d.%d, which is older than the toolkit; "
                    "update the driver (CUDA 12 needs version 525, and CUDA 13 needs 580)",
                    driver_version / 1000, driver_version % 1000 / 10);
  return CPG_FAIL(CPG_ERROR_DEVICE,
                  "NVRTC (libnvrtc.so.12 or .13) is neither in %s nor on the library path; "
                  "install the CUDA toolkit, or add its libraries to LD_LIBRARY_PATH",
                  CPG_CUDA_HOME);
}

const char *cpg_cuda_compiler_path(void) { return toolkit.compiler; }

const char *cpg_cuda_toolkit_folder(void) { return toolkit.folder; }

void cpg_cuda_name_file(const cpg_cuda_file *file, char *name) {
  (void)snprintf(name, CPG_CUDA_NAME_CAPACITY, "lib%s.so.%d", file->stem,
                 toolkit.major == OLDEST_TOOLKIT ? file->in_cuda_12 : file->in_cuda_13);
}

cpg_status cpg_cuda_load(cpg_cuda_library *library) {
  if (library->loaded) return CPG_OK;
  void *handle = NULL;
  for (int k = 0; k < CPG_CUDA_FILES && library->files[k].stem; k++) {
    char name[CPG_CUDA_NAME_CAPACITY];
    cpg_cuda_name_file(&library->files[k], name);
    handle = open_in_toolkit(name);
    if (!handle)
      return CPG_FAIL(CPG_ERROR_DEVICE,
                      "cannot load %s (%s); install it for CUDA %d in %s, or add its folder to "
                      "LD_LIBRARY_PATH",
                      library->title, dlerror(), toolkit.major, toolkit.folder);
  }
  CPG_TRY(bind(handle, library->title, library->symbols));
  library->loaded = true;
  return CPG_OK;
}

void cpg_cuda_path_beside(const char *name, char *path, size_t capacity) {
  Dl_info self;
  const char *slash = dladdr(&toolkit, &self) ? strrchr(self.dli_fname, '/') : NULL;
  (void)snprintf(path, capacity, "%.*s%s", slash ? (int)(slash + 1 - self.dli_fname) : 0,
                 slash ? self.dli_fname : "", name);
}
