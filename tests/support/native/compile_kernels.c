/* Compiles with NVRTC every kernel that the tests wrote to CPGPU_DUMP_DIR, which is all that a
 * machine without a GPU can do with them. Its argument is an architecture such as sm_75; without
 * one it stops at PTX, which is quicker.
 *
 * Given --doubles, an architecture and some of those files, it prints instead how many instructions
 * on doubles each has in its PTX.
 *
 * Starting NVRTC costs more than a small kernel does, so a program holds many kernels, each whole
 * in a namespace of its own. Sources are named by hash: one that has passed is not tried again. */
#include <glob.h>
#include <nvrtc.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { BATCH = 64, PATH_BYTES = 4096 };

static char passed_folder[64], architecture[32];
static bool compiles_fast;

static void *need(void *pointer, const char *what) {
  if (pointer) return pointer;
  perror(what);
  exit(EXIT_FAILURE);
}

static const char *mark_of(const char *path) {
  static char mark[PATH_BYTES];
  snprintf(mark, sizeof mark, "%s/%s", passed_folder, strrchr(path, '/') + 1);
  return mark;
}

static bool has_passed(const char *path) { return access(mark_of(path), F_OK) == 0; }

static void append_kernel(FILE *program, const char *path, size_t number) {
  FILE *source = need(fopen(path, "r"), path);
  fprintf(program, "#define cpg_kernel cpg_kernel_%zu\nnamespace kernel_%zu {\n#line 1 \"%s\"\n",
          number, number, path);
  char *line = NULL, macro[128];
  size_t capacity = 0;
  while (getline(&line, &capacity, source) > 0) fputs(line, program);
  /* A source that lacks its entry point would compile. */
  fputs("\nusing cpg_entry_point = decltype(&cpg_kernel);\n}\n#undef cpg_kernel\n", program);
  rewind(source);
  while (getline(&line, &capacity, source) > 0)
    if (sscanf(line, " # define %127[A-Za-z0-9_]", macro) == 1)
      fprintf(program, "#undef %s\n", macro);
  free(line);
  fclose(source);
}

/* If `ptx` is given, it gets text that the caller frees. */
static bool compiles(char **paths, size_t count, char **ptx) {
  char *text = NULL;
  size_t length = 0;
  FILE *stream = need(open_memstream(&text, &length), "open_memstream");
  for (size_t k = 0; k < count; k++) append_kernel(stream, paths[k], k);
  fclose(stream);

  const char *options[] = {"--fmad=false", "-std=c++17", architecture, "-Ofc=max"};
  nvrtcProgram program = NULL;
  nvrtcResult result = nvrtcCreateProgram(&program, text, "kernels.cu", 0, NULL, NULL);
  if (result == NVRTC_SUCCESS) result = nvrtcCompileProgram(program, 3 + compiles_fast, options);
  if (result != NVRTC_SUCCESS && count == 1) {
    nvrtcGetProgramLogSize(program, &length);
    char *log = need(calloc(length + 1, 1), "calloc");
    nvrtcGetProgramLog(program, log);
    printf("%s: %s\n%.2000s\n", paths[0], nvrtcGetErrorString(result), log);
    free(log);
  }
  if (result == NVRTC_SUCCESS && ptx) {
    nvrtcGetPTXSize(program, &length);
    result = nvrtcGetPTX(program, *ptx = need(calloc(length + 1, 1), "calloc"));
  }
  nvrtcDestroyProgram(&program);
  free(text);
  return result == NVRTC_SUCCESS;
}

/* Marks the kernels that compile. A fault in a skeleton breaks thousands, so this gives up once it
 * has shown a few. */
static void check(char **paths, size_t count) {
  static int shown;
  if (shown >= 5) return;
  if (compiles(paths, count, NULL)) {
    for (size_t k = 0; k < count; k++) fclose(need(fopen(mark_of(paths[k]), "w"), passed_folder));
  } else if (count == 1) {
    shown++;
  } else {
    check(paths, count / 2);
    check(paths + count / 2, count - count / 2);
  }
}

static void check_in_parallel(char **paths, size_t count, size_t jobs) {
  for (size_t job = 0; job < jobs; job++) {
    if (fork() != 0) continue;
    for (size_t first = job * BATCH; first < count; first += jobs * BATCH)
      check(paths + first, count - first < BATCH ? count - first : BATCH);
    exit(EXIT_SUCCESS);
  }
  while (wait(NULL) > 0) continue;
}

/* Arithmetic, a comparison or a conversion. Moving a double is as quick as moving other bits. */
static bool works_on_doubles(const char *line) {
  static const char *const others[] = {".reg", ".param", "ld.", "st.", "mov.", "selp."};
  for (size_t k = 0; k < sizeof others / sizeof *others; k++)
    if (strncmp(line + strspn(line, " \t"), others[k], strlen(others[k])) == 0) return false;
  return strstr(line, ".f64") != NULL;
}

/* A function that was not inlined counts against every kernel. */
static int count_doubles(const char *target, char **paths, size_t count) {
  char *ptx = NULL;
  snprintf(architecture, sizeof architecture, "-arch=%s", target);
  if (!compiles(paths, count, &ptx)) {
    free(ptx);
    return EXIT_FAILURE;
  }
  static const char ENTRY[] = ".entry cpg_kernel_";
  int *doubles = need(calloc(count + 1, sizeof *doubles), "calloc");
  size_t kernel = count, seen = 0;
  for (const char *line = strtok(ptx, "\n"); line; line = strtok(NULL, "\n")) {
    const char *entry = strstr(line, ENTRY);
    if (entry) kernel = strtoul(entry + strlen(ENTRY), NULL, 10), seen++;
    if (strstr(line, ".func")) kernel = count;
    doubles[kernel] += works_on_doubles(line);
  }
  for (size_t k = 0; k < count; k++) printf("%d\n", doubles[k] + doubles[count]);
  free(doubles);
  free(ptx);
  return seen != count;
}

int main(int argc, char **argv) {
  if (argc > 3 && strcmp(argv[1], "--doubles") == 0)
    return count_doubles(argv[2], argv + 3, (size_t)argc - 3);
  const char *target = argc > 1 ? argv[1] : "compute_90";
  const char *folder = getenv("CPGPU_DUMP_DIR"), *jobs = getenv("TEST_JOBS");
  char pattern[PATH_BYTES];
  glob_t found;
  snprintf(pattern, sizeof pattern, "%s/*.cu", folder ? folder : "");
  if (!folder || glob(pattern, 0, NULL, &found) != 0) {
    puts("compile_kernels: CPGPU_DUMP_DIR names no folder of kernels");
    return EXIT_FAILURE;
  }

  int major = 0, minor = 0;
  nvrtcVersion(&major, &minor);
  compiles_fast = major * 100 + minor >= 1209;
  snprintf(passed_folder, sizeof passed_folder, "build/compiled-%d.%d-%s", major, minor, target);
  snprintf(architecture, sizeof architecture, "-arch=%s", target);
  mkdir(passed_folder, 0777);

  char **waiting = need(calloc(found.gl_pathc, sizeof *waiting), "calloc");
  size_t count = 0, failed = 0;
  for (size_t k = 0; k < found.gl_pathc; k++)
    if (!has_passed(found.gl_pathv[k])) waiting[count++] = found.gl_pathv[k];
  check_in_parallel(waiting, count, jobs ? strtoul(jobs, NULL, 10) : 1);
  for (size_t k = 0; k < count; k++) failed += !has_passed(waiting[k]);

  /* One test, or thousands of kernels would drown the count of the others. */
  printf("%zu of %zu kernels compiled\n%d passed, %d failed\n", found.gl_pathc - failed,
         found.gl_pathc, failed == 0, failed != 0);
  free(waiting);
  globfree(&found);
  return failed != 0;
}
