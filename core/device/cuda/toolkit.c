/* Chooses the toolkit, and names its files. */
#define _GNU_SOURCE /* NOLINT: the C library's switch for dladdr */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/error.h"
#include "loader.h"
#include "server.h"

enum { OLDEST_TOOLKIT = 12, NEWEST_TOOLKIT = 13 };

char cpg_cuda_toolkit_root[PATH_MAX] = CPG_CUDA_HOME;

static struct {
  void *handle;
  char compiler[PATH_MAX];
  int major, folder_length; /* of the compiler's path, with its last slash */
} toolkit;

typedef struct {
  const cpg_device_info *card;
  int refused; /* the version of the oldest toolkit that was passed over */
} search;

bool cpg_cuda_serves(int toolkit_major, const cpg_device_info *card) {
  const int oldest = toolkit_major == OLDEST_TOOLKIT ? 60 : 75;
  return 10 * card->capability_major + card->capability_minor >= oldest;
}

static cpg_status judge(int major, const cpg_device_info *card) {
  if (major > card->driver_version / 1000)
    return CPG_FAIL(CPG_ERROR_DEVICE,
                    "the NVIDIA driver supports CUDA %d.%d, which is older than the toolkit; "
                    "update the driver (CUDA 12 needs version 525, and CUDA 13 needs 580)",
                    card->driver_version / 1000, card->driver_version % 1000 / 10);
  if (cpg_cuda_serves(major, card)) return CPG_OK;
  return CPG_FAIL(CPG_ERROR_DEVICE, "the GPU (compute capability %d.%d) is too old for CUDA %d; %s",
                  card->capability_major, card->capability_minor, major,
                  cpg_cuda_serves(OLDEST_TOOLKIT, card) ? "install CUDA 12, and then cpgpu again"
                                                        : "cpgpu needs 6.0 or later");
}

/* An empty folder stands for the system's search path. */
static bool try_folder(search *s, const char *root, const char *folder) {
  for (int major = NEWEST_TOOLKIT; major >= OLDEST_TOOLKIT; major--) {
    char path[PATH_MAX];
    Dl_info found;
    (void)snprintf(path, sizeof path, "%s%slibnvrtc.so.%d", root, folder, major);
    void *handle = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    if (!handle || !dladdr(dlsym(handle, "nvrtcVersion"), &found)) continue;
    if (judge(major, s->card) != CPG_OK) {
      if (s->refused == 0 || major < s->refused) s->refused = major;
      continue;
    }
    const char *slash = strrchr(found.dli_fname, '/');
    toolkit.handle = handle;
    toolkit.major = major;
    toolkit.folder_length = slash ? (int)(slash + 1 - found.dli_fname) : 0;
    (void)snprintf(toolkit.compiler, sizeof toolkit.compiler, "%s", found.dli_fname);
    return true;
  }
  return false;
}

static bool try_root(void *s, const char *root) {
  if (!try_folder(s, root, "/lib64/") && !try_folder(s, root, "/lib/") &&
      !try_folder(s, root, "/cuda_nvrtc/lib/"))
    return false;
  (void)snprintf(cpg_cuda_toolkit_root, sizeof cpg_cuda_toolkit_root, "%s", root);
  return true;
}

bool cpg_cuda_try_places(const char *question, const char *argument,
                         bool (*suits)(void *state, const char *place), void *state) {
  char script[PATH_MAX], place[PATH_MAX];
  int ends[2];
  pid_t child = 0;
  cpg_cuda_path_beside("find-cuda", script, sizeof script);
  if (pipe2(ends, O_CLOEXEC) != 0) return false;
  const bool started =
      cpg_cuda_spawn((char *[]){"/bin/sh", script, (char *)question, (char *)argument, NULL},
                     ends[1], STDOUT_FILENO, &child) == 0;
  (void)close(ends[1]);
  FILE *places = fdopen(ends[0], "r");
  bool found = false;
  while (places && fgets(place, sizeof place, places)) {
    place[strcspn(place, "\n")] = '\0';
    found = found || suits(state, place);
  }
  (void)(places ? fclose(places) : close(ends[0]));
  if (started) (void)TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
  return found;
}

static cpg_status choose(const cpg_device_info *card) {
  search s = {.card = card};
  if (try_root(&s, CPG_CUDA_HOME) || cpg_cuda_try_places("places", NULL, try_root, &s) ||
      try_folder(&s, "", ""))
    return CPG_OK;
  if (s.refused) return judge(s.refused, card);
  return CPG_FAIL(CPG_ERROR_DEVICE,
                  "NVRTC (libnvrtc.so.12 or .13) is neither in %s, CUDA_HOME, conda's or Python's "
                  "packages, nor on the library path; install the CUDA toolkit",
                  CPG_CUDA_HOME);
}

cpg_status cpg_cuda_load_compiler(const cpg_device_info *card, const cpg_cuda_symbol *symbols) {
  if (!toolkit.handle) CPG_TRY(choose(card));
  CPG_TRY(judge(toolkit.major, card));
  return cpg_cuda_bind(toolkit.handle, "NVRTC", symbols);
}

const char *cpg_cuda_compiler_path(void) { return toolkit.compiler; }

int cpg_cuda_toolkit_major(void) { return toolkit.major; }

void cpg_cuda_find_file(const cpg_cuda_file *file, char *path, size_t capacity) {
  /* Beside NVRTC, or in a wheel of CUDA 12 beside NVRTC's. */
  static const char *const folders[] = {"",
                                        "../../cublas/lib/",
                                        "../../cufft/lib/",
                                        "../../cusolver/lib/",
                                        "../../cusparse/lib/",
                                        "../../nvjitlink/lib/"};
  const int version = toolkit.major == OLDEST_TOOLKIT ? file->in_cuda_12 : file->in_cuda_13;
  for (size_t k = 0; k < sizeof folders / sizeof *folders; k++) {
    (void)snprintf(path, capacity, "%.*s%slib%s.so.%d", toolkit.folder_length, toolkit.compiler,
                   folders[k], file->stem, version);
    if (access(path, R_OK) == 0) return;
  }
  (void)snprintf(path, capacity, "lib%s.so.%d", file->stem, version);
}
