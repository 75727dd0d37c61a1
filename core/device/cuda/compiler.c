#include "compiler.h"

#include <limits.h>
#include <nvrtc.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "core/base/error.h"
#include "driver.h"
#include "server.h"

#define FUNCTIONS(X) X(nvrtcVersion) X(nvrtcGetNumSupportedArchs) X(nvrtcGetSupportedArchs)

static struct { FUNCTIONS(CPG_CUDA_POINTER) } nvrtc;

#define SYMBOL(function) CPG_CUDA_SYMBOL(nvrtc, function)
static const cpg_cuda_symbol symbols[] = {FUNCTIONS(SYMBOL){NULL, NULL}};

enum { OPTIONS_CAPACITY = 256, MOST_ARCHITECTURES = 128, MOST_JOBS = 12 };

/* From CUDA 12.4, NVRTC can skip the declarations of textures and of the runtime. */
enum { SINCE_MINIMAL = 12040 };

int cpg_nvrtc_version;

static char options[OPTIONS_CAPACITY];

static cpg_status choose_architecture(const cpg_device_info *card) {
  const int capability = 10 * card->capability_major + card->capability_minor;
  int known[MOST_ARCHITECTURES], count = 0, best = 0;
  if (nvrtc.nvrtcGetNumSupportedArchs(&count) != NVRTC_SUCCESS || count > MOST_ARCHITECTURES ||
      nvrtc.nvrtcGetSupportedArchs(known) != NVRTC_SUCCESS)
    return CPG_FAIL(CPG_ERROR_DEVICE, "NVRTC cannot list its architectures");
  for (int k = 0; k < count; k++)
    if (known[k] <= capability && known[k] > best) best = known[k];
  (void)snprintf(cpg_gpu->architecture, sizeof cpg_gpu->architecture, "--gpu-architecture=%s_%d",
                 best == capability ? "sm" : "compute", best);
  /* Arithmetic must round as the host's does. */
  (void)snprintf(options, sizeof options,
                 "%s\n--std=c++17\n--fmad=false\n--ftz=false\n--prec-div=true\n--prec-sqrt=true\n"
                 "--disable-warnings%s",
                 cpg_gpu->architecture, cpg_nvrtc_version >= SINCE_MINIMAL ? "\n--minimal" : "");
  return CPG_OK;
}

cpg_status cpg_cuda_start_compiler(cpg_device_info *card) {
  int major = 0, minor = 0;
  CPG_TRY(cpg_cuda_load_compiler(card, symbols));
  (void)nvrtc.nvrtcVersion(&major, &minor);
  cpg_nvrtc_version = card->toolkit_version = 1000 * major + 10 * minor;
  return choose_architecture(card);
}

struct cpg_cuda_build {
  cpg_text key; /* ends with the source */
  const char *source;
  void *binary;
  size_t size;
  bool done;
  int job;
  cpg_cuda_build **seat; /* while it has a job */
};

static cpg_cuda_build *seats[MOST_JOBS];

static cpg_status collect(cpg_cuda_build *build) {
  const cpg_status status = cpg_cuda_collect(build->job, &build->binary, &build->size);
  if (status == CPG_OK)
    cpg_write_cached(build->key.data, build->binary, build->size, CPG_DISK_CACHE_BYTES);
  if (status != CPG_ERROR_ARGUMENT) return status;
  return CPG_FAIL(CPG_ERROR_DEVICE, "cannot compile a kernel (CPGPU_DUMP_DIR keeps its source): %s",
                  cpg_last_error());
}

/* A failure is left for `cpg_cuda_end_build` to meet again and report. */
static void leave_seat(cpg_cuda_build *build) {
  (void)collect(build);
  *build->seat = NULL;
  build->seat = NULL;
  build->done = true;
}

static cpg_status submit(cpg_cuda_build *build) {
  return cpg_cuda_submit(CPG_JOB_KERNEL, options, "", build->source, &build->job);
}

static void take_seat(cpg_cuda_build *build) {
  for (int k = 0; k < MOST_JOBS; k++) {
    if (seats[k] && cpg_cuda_has_reply(seats[k]->job, 0)) leave_seat(seats[k]);
    if (seats[k]) continue;
    build->done = submit(build) != CPG_OK;
    if (build->done) return;
    seats[k] = build;
    build->seat = &seats[k];
    return;
  }
}

/* Code for an architecture also runs on the later ones with the same first number. */
bool cpg_cuda_find_prebuilt(const char *name, char *path, size_t capacity) {
  for (int minor = cpg_gpu->card.capability_minor; minor >= 0; minor--) {
    char within[OPTIONS_CAPACITY];
    (void)snprintf(within, sizeof within, "prebuilt/%d/sm_%d%d/%s", cpg_cuda_toolkit_major(),
                   cpg_gpu->card.capability_major, minor, name);
    cpg_cuda_path_beside(within, path, capacity);
    if (access(path, R_OK) == 0) return true;
  }
  return false;
}

/* What is prebuilt is known by its source alone. */
static bool read_stored(cpg_cuda_build *build) {
  char folder[PATH_MAX];
  return (cpg_cuda_find_prebuilt("kernels", folder, sizeof folder) &&
          cpg_read_installed(folder, build->source, &build->binary, &build->size)) ||
         cpg_read_cached(build->key.data, &build->binary, &build->size);
}

cpg_status cpg_cuda_begin_build(const char *source, cpg_cuda_build **out) {
  char *complete = NULL;
  CPG_TRY(cpg_complete_source(source, &complete));
  cpg_text key = {0};
  cpg_append(&key, "NVRTC %d\n%s\n\n", cpg_nvrtc_version, options);
  const size_t source_at = key.length;
  cpg_append(&key, "%s", complete);
  free(complete);
  cpg_cuda_build *build = key.failed ? NULL : calloc(1, sizeof *build);
  if (!build) {
    free(key.data);
    return CPG_FAIL_HOST_MEMORY();
  }
  build->key = key;
  build->source = key.data + source_at;
  build->done = read_stored(build);
  *out = build;
  return CPG_OK;
}

bool cpg_cuda_advance_build(cpg_cuda_build *build) {
  if (build->seat && cpg_cuda_has_reply(build->job, 0)) leave_seat(build);
  if (!build->done && !build->seat) take_seat(build);
  return build->done;
}

cpg_status cpg_cuda_end_build(cpg_cuda_build *build, void **binary) {
  cpg_status status = CPG_OK;
  if (build->seat) leave_seat(build);
  if (!build->binary && (status = submit(build)) == CPG_OK) status = collect(build);
  *binary = build->binary;
  build->binary = NULL;
  cpg_cuda_drop_build(build);
  return status;
}

void cpg_cuda_drop_build(cpg_cuda_build *build) {
  if (build->seat) {
    (void)close(build->job);
    *build->seat = NULL;
  }
  free(build->binary);
  free(build->key.data);
  free(build);
}

cpg_status cpg_cuda_prebuild(const char *source) {
  char *complete = NULL;
  void *binary = NULL;
  size_t size = 0;
  int job = -1;
  CPG_TRY(cpg_complete_source(source, &complete));
  cpg_status status = cpg_cuda_submit(CPG_JOB_KERNEL, options, "", complete, &job);
  if (status == CPG_OK) status = cpg_cuda_collect(job, &binary, &size);
  if (status == CPG_OK) cpg_write_cached(complete, binary, size, CPG_DISK_CACHE_BYTES);
  free(binary);
  free(complete);
  return status;
}

void cpg_cuda_fetch_library(const cpg_cuda_library *library) {
  cpg_text files = {0};
  int job = -1;
  for (int k = 0; k < CPG_CUDA_FILES && library->files[k].stem; k++) {
    char path[PATH_MAX];
    cpg_cuda_find_file(&library->files[k], path, sizeof path);
    cpg_append(&files, "%s\n", path);
  }
  if (!files.failed && cpg_cuda_submit(CPG_JOB_OPEN, "", files.data, "", &job) == CPG_OK)
    (void)close(job);
  free(files.data);
}
