/* cpgpu-compiler LIBNVRTC: serves the jobs of ../server.h that come on its input, until that
 * closes. Each has a process of its own, which therefore frees nothing, and ends when it has
 * answered. */
#include "core/device/cuda/server.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <nvrtc.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "core/base/util.h"
#include "core/device/cuda/loader.h"

/* clang-format off */
#define FUNCTIONS(X)                                                                               \
  X(nvrtcVersion) X(nvrtcGetErrorString) X(nvrtcCreateProgram) X(nvrtcDestroyProgram)              \
  X(nvrtcCompileProgram) X(nvrtcGetProgramLogSize) X(nvrtcGetProgramLog) X(nvrtcAddNameExpression) \
  X(nvrtcGetLoweredName) X(nvrtcGetCUBINSize) X(nvrtcGetCUBIN) X(nvrtcGetPTXSize) X(nvrtcGetPTX)
/* clang-format on */

static struct { FUNCTIONS(CPG_CUDA_POINTER) } nvrtc;

#define SYMBOL(function) CPG_CUDA_SYMBOL(nvrtc, function)
static const cpg_cuda_symbol symbols[] = {FUNCTIONS(SYMBOL)};

enum { MOST_INHERITED = 4096, SINCE_DRIVER_CACHE = 1209 };

typedef CPG_LIST(const char *) lines;

static int job = -1, version;
static const char *load_failure;

static _Noreturn void answer(cpg_status status, const char *bytes, size_t size) {
  FILE *out = fdopen(job, "w");
  _exit(!out || fwrite(&(cpg_reply_head){status, size}, sizeof(cpg_reply_head), 1, out) != 1 ||
        fwrite(bytes, 1, size, out) != size || fflush(out) != 0);
}

static _Noreturn void fail(cpg_status status, const char *cause) {
  answer(status, cause, strlen(cause));
}

static void need_memory(bool had) {
  if (!had) fail(CPG_ERROR_MEMORY, "out of host memory");
}

static void check(nvrtcResult result) {
  need_memory(result != NVRTC_ERROR_OUT_OF_MEMORY);
  if (result != NVRTC_SUCCESS) fail(CPG_ERROR_DEVICE, nvrtc.nvrtcGetErrorString(result));
}

static char *allocate(size_t size) {
  char *bytes = calloc(size + 1, 1);
  need_memory(bytes);
  return bytes;
}

static lines split(char *text) {
  lines found = {0};
  for (char *rest = NULL, *line = strtok_r(text, "\n", &rest); line;
       line = strtok_r(NULL, "\n", &rest))
    need_memory(CPG_PUSH(found, line));
  return found;
}

static nvrtcResult compile(nvrtcProgram program, lines options) {
  /* To reach the driver's cache it would start the driver, which takes longer than compiling. */
  if (version >= SINCE_DRIVER_CACHE) need_memory(CPG_PUSH(options, "--no-cache"));
  const nvrtcResult result = nvrtc.nvrtcCompileProgram(program, options.count, options.items);
  free(options.items);
  return result;
}

static _Noreturn void refuse(nvrtcProgram program, nvrtcResult result) {
  size_t size = 0;
  need_memory(result != NVRTC_ERROR_OUT_OF_MEMORY);
  check(nvrtc.nvrtcGetProgramLogSize(program, &size));
  char *log = allocate(size);
  check(nvrtc.nvrtcGetProgramLog(program, log));
  fail(CPG_ERROR_ARGUMENT, *log ? log : nvrtc.nvrtcGetErrorString(result));
}

static _Noreturn void give_code(nvrtcProgram program, bool is_module, lines names) {
  size_t symbol_bytes = is_module, ptx_bytes = 0, cubin_bytes = 0;
  const char *symbol = NULL;
  for (int k = 0; k < names.count; k++) {
    check(nvrtc.nvrtcGetLoweredName(program, names.items[k], &symbol));
    symbol_bytes += strlen(symbol) + 1;
  }
  check(nvrtc.nvrtcGetCUBINSize(program, &cubin_bytes));
  check(nvrtc.nvrtcGetPTXSize(program, &ptx_bytes));
  if (ptx_bytes == 0) fail(CPG_ERROR_ARGUMENT, "these options leave no PTX");
  if (!is_module && cubin_bytes > 0) ptx_bytes = 0;
  const size_t size = symbol_bytes + ptx_bytes + cubin_bytes;
  char *block = allocate(size), *end = block;
  for (int k = 0; k < names.count; k++) {
    check(nvrtc.nvrtcGetLoweredName(program, names.items[k], &symbol));
    end = stpcpy(stpcpy(end, symbol), "\n");
  }
  if (ptx_bytes > 0) check(nvrtc.nvrtcGetPTX(program, block + symbol_bytes));
  if (cubin_bytes > 0) check(nvrtc.nvrtcGetCUBIN(program, block + symbol_bytes + ptx_bytes));
  answer(CPG_OK, block, size);
}

static _Noreturn void translate(bool is_module, char *const *texts) {
  /* NVRTC has what kernels use of these built in, but not the files. */
  static const char *const absent[] = {
      "assert.h", "cassert",  "cmath",    "cstdio",  "cstdlib",  "math.h",  "stdio.h", "stdlib.h",
      "string.h", "stddef.h", "stdint.h", "float.h", "limits.h", "cstdint", "cfloat",  "climits"};
  enum { ABSENT = sizeof absent / sizeof *absent };
  const char *headers[ABSENT];
  for (int k = 0; k < ABSENT; k++) headers[k] = "#include <cpgpu_c_library.h>\n";
  nvrtcProgram program = NULL;
  const lines names = split(texts[CPG_JOB_NAMES]);
  if (load_failure) fail(CPG_ERROR_DEVICE, load_failure);
  check(nvrtc.nvrtcCreateProgram(&program, texts[CPG_JOB_SOURCE], "kernel.cu",
                                 is_module ? ABSENT : 0, headers, absent));
  for (int k = 0; k < names.count; k++)
    check(nvrtc.nvrtcAddNameExpression(program, names.items[k]));
  const nvrtcResult result = compile(program, split(texts[CPG_JOB_OPTIONS]));
  if (result != NVRTC_SUCCESS) refuse(program, result);
  give_code(program, is_module, names);
}

static void *end_when_given_up(void *unused) {
  (void)unused;
  _exit(poll(&(struct pollfd){.fd = job}, 1, -1) < 0);
}

static _Noreturn void serve(void) {
  FILE *in = fdopen(job, "r");
  need_memory(in);
  const int kind = getc(in);
  char *texts[CPG_JOB_TEXTS] = {NULL};
  for (int k = 0; k < CPG_JOB_TEXTS; k++)
    need_memory(getdelim(&texts[k], &(size_t){0}, '\0', in) > 0 && !feof(in));
  if (kind == CPG_JOB_OPEN) {
    const lines files = split(texts[CPG_JOB_NAMES]);
    for (int k = 0; k < files.count; k++) (void)dlopen(files.items[k], RTLD_LAZY);
    _exit(0);
  }
  (void)!chdir(texts[CPG_JOB_FOLDER]); /* only a relative path would miss it */
  (void)pthread_create(&(pthread_t){0}, NULL, end_when_given_up, NULL);
  translate(kind == CPG_JOB_MODULE, texts);
}

static bool load(const char *path) {
  void *library = dlopen(path, RTLD_LAZY);
  for (size_t k = 0; k < sizeof symbols / sizeof *symbols; k++) {
    void *function = library ? dlsym(library, symbols[k].name) : NULL;
    if (!function) return false;
    memcpy(symbols[k].slot, (const void *)&function, sizeof function);
  }
  int major = 0, minor = 0;
  (void)nvrtc.nvrtcVersion(&major, &minor);
  version = 100 * major + minor;
  /* NVRTC looks for this on the library path only. */
  char builtins[PATH_MAX];
  const char *slash = strrchr(path, '/');
  (void)snprintf(builtins, sizeof builtins, "%.*slibnvrtc-builtins.so.%d.%d",
                 slash ? (int)(slash + 1 - path) : 0, path, major, minor);
  (void)dlopen(builtins, RTLD_LAZY);
  return true;
}

/* A process's first compile is the slowest, and every job inherits what it sets up. */
static void warm_up(void) {
  nvrtcProgram program = NULL;
  if (nvrtc.nvrtcCreateProgram(&program, "__global__ void k() {}", "", 0, NULL, NULL)) return;
  (void)compile(program, (lines){0});
  (void)nvrtc.nvrtcDestroyProgram(&program);
}

/* Keeps none of the caller's pipes open, nor its folder in use. */
static bool detach(void) {
  for (int file = STDOUT_FILENO; file < MOST_INHERITED; file++) (void)close(file);
  return open("/dev/null", O_WRONLY) == STDOUT_FILENO && dup(STDOUT_FILENO) == STDERR_FILENO &&
         chdir("/") == 0 && signal(SIGCHLD, SIG_IGN) != SIG_ERR;
}

int main(int count, char **arguments) {
  if (count != 2 || fork() != 0) return count != 2;
  const bool loaded = load(arguments[1]);
  if (!detach()) return 1;
  if (loaded)
    warm_up();
  else
    load_failure = "the compiler cannot load NVRTC";
  cpg_envelope envelope;
  for (;;) {
    const struct cmsghdr *item = cpg_prepare_envelope(&envelope);
    if (recvmsg(STDIN_FILENO, &envelope.header, 0) <= 0) return 0;
    if (item->cmsg_type != SCM_RIGHTS) continue;
    memcpy(&job, CMSG_DATA(item), sizeof job);
    if (fork() == 0) {
      (void)close(STDIN_FILENO);
      serve();
    }
    (void)close(job);
  }
}
