/* Finds, opens and starts MPI. */
#define _GNU_SOURCE /* NOLINT: the C library's switch for dladdr */
#include "mpi.h"
#include "launcher.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { THREAD_SERIALIZED = 2, LONGEST_TEXT = 8192 };

cpg_mpi_library cpg_mpi;

static const struct {
  const char *title, *files[4];
  int any_source, source_field;
} families[] = {
    [CPG_OPEN_MPI] = {"Open MPI 4 or 5", {"libmpi.so.40"}, -1, 0},
    [CPG_MPICH] = {"MPICH", {"libmpi.so.12", "libmpich.so.12", "libmpi_cray.so.12"}, -2, 2}};

static const struct {
  cpg_mpi_handle *slot;
  const char *in_open_mpi;
  cpg_mpi_handle in_mpich;
} handles[] = {{&cpg_mpi.world, "ompi_mpi_comm_world", 0x44000000},
               {&cpg_mpi.errors_return, "ompi_mpi_errors_return", 0x54000001},
               {&cpg_mpi.byte, "ompi_mpi_byte", 0x4c00010d},
               {&cpg_mpi.types[CPG_INT8], "ompi_mpi_int8_t", 0x4c000137},
               {&cpg_mpi.types[CPG_INT32], "ompi_mpi_int32_t", 0x4c000439},
               {&cpg_mpi.types[CPG_INT64], "ompi_mpi_int64_t", 0x4c00083a},
               {&cpg_mpi.types[CPG_FLOAT32], "ompi_mpi_float", 0x4c00040a},
               {&cpg_mpi.types[CPG_FLOAT64], "ompi_mpi_double", 0x4c00080b},
               {&cpg_mpi.operations[CPG_COMBINE_MAX], "ompi_mpi_op_max", 0x58000001},
               {&cpg_mpi.operations[CPG_COMBINE_MIN], "ompi_mpi_op_min", 0x58000002},
               {&cpg_mpi.operations[CPG_COMBINE_SUM], "ompi_mpi_op_sum", 0x58000003},
               {&cpg_mpi.operations[CPG_COMBINE_PRODUCT], "ompi_mpi_op_prod", 0x58000004}};

#define X(name, ...) {"MPI_" #name, (void *)&cpg_mpi.name},
static const struct {
  const char *name;
  void *slot;
} functions[] = {CPG_MPI_FUNCTIONS(X)};
#undef X

static struct {
  char path[PATH_MAX], version[LONGEST_TEXT];
  char trouble[400]; /* with the first file that would not do */
} library;

static bool refuse(const char *what, const char *detail) {
  if (!library.trouble[0])
    (void)snprintf(library.trouble, sizeof library.trouble, " (%.180s %.180s)", what, detail);
  return false;
}

static bool try_file(const char *path) {
  const bool is_placed = strchr(path, '/') != NULL;
  if (is_placed && access(path, R_OK) != 0) return false;
  void *handle = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
  if (!handle) return is_placed && refuse("cannot load", dlerror());
  void *function = NULL;
  for (size_t k = 0; k < sizeof functions / sizeof *functions; k++) {
    if (!(function = dlsym(handle, functions[k].name))) return refuse(path, "is no MPI 3 library");
    memcpy(functions[k].slot, (const void *)&function, sizeof function);
  }
  const cpg_mpi_family family = dlsym(handle, handles[0].in_open_mpi) ? CPG_OPEN_MPI : CPG_MPICH;
  for (size_t k = 0; k < sizeof handles / sizeof *handles; k++) {
    *handles[k].slot = family == CPG_MPICH ? handles[k].in_mpich
                                           : (uintptr_t)dlsym(handle, handles[k].in_open_mpi);
    if (!*handles[k].slot) return refuse(path, "lacks one of Open MPI's objects");
  }
  cpg_mpi.any_source = families[family].any_source;
  cpg_mpi.source_field = families[family].source_field;
  Dl_info found;
  (void)snprintf(library.path, sizeof library.path, "%s",
                 dladdr(function, &found) ? found.dli_fname : path);
  (void)cpg_mpi.Get_library_version(library.version, &(int){0});
  library.version[strcspn(library.version, ",\n")] = '\0';
  for (char *tab = library.version; (tab = strchr(tab, '\t'));) *tab = ' ';
  return true;
}

/* An empty folder stands for the system's search path. */
static bool try_folder(cpg_mpi_family family, const char *folder, const char *within) {
  for (const char *const *file = families[family].files; *file; file++) {
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s%s%s", folder, within, *file) < PATH_MAX && try_file(path))
      return true;
  }
  return false;
}

static bool try_beside(cpg_mpi_family family, const char *program) {
  char path[PATH_MAX];
  if (!realpath(program, path)) return false;
  for (int level = 0; level < 2; level++) {
    char *slash = strrchr(path, '/');
    if (slash) *slash = '\0';
  }
  return try_folder(family, path, "/lib/") || try_folder(family, path, "/lib64/");
}

/* The launcher's own library is the one that can talk to it. */
static bool try_usual_places(cpg_mpi_family family) {
  char program[PATH_MAX];
  (void)snprintf(program, sizeof program, "/proc/%d/exe", (int)getppid());
  if (try_beside(family, program)) return true;
  for (const char *rest = getenv("PATH"); rest && *rest; rest += *rest == ':') {
    const int length = (int)strcspn(rest, ":");
    (void)snprintf(program, sizeof program, "%.*s/mpirun", length, rest);
    rest += length;
    if (access(program, X_OK) != 0) continue;
    if (try_beside(family, program)) return true;
    break;
  }
  return try_folder(family, "", "");
}

static bool try_setting(cpg_mpi_family family, const char *setting) {
  struct stat about;
  if (stat(setting, &about) != 0 || !S_ISDIR(about.st_mode)) return try_file(setting);
  return try_folder(family, setting, "/") || try_folder(family, setting, "/lib/");
}

static cpg_status open_library(void) {
  if (library.path[0]) return CPG_OK;
  library.trouble[0] = '\0';
  const cpg_launcher launcher = cpg_read_launcher();
  const char *setting = getenv("CPGPU_MPI");
  const bool is_set = setting && *setting;
  for (int k = 0; k < (launcher.takes_either ? CPG_MPI_FAMILY_COUNT : 1); k++) {
    const cpg_mpi_family family = (launcher.family + k) % CPG_MPI_FAMILY_COUNT;
    if (is_set ? try_setting(family, setting) : try_usual_places(family)) return CPG_OK;
  }
  if (is_set)
    return CPG_FAIL(CPG_ERROR_DEVICE,
                    "CPGPU_MPI names no MPI library, nor a folder that has one%s; correct it, or "
                    "unset it and install Open MPI (apt install openmpi-bin)",
                    library.trouble);
  return CPG_FAIL(CPG_ERROR_DEVICE,
                  "the library of %s was not found%s; install it (apt install %s), load your "
                  "cluster's MPI module, or set CPGPU_MPI to the library or its folder",
                  families[launcher.family].title, library.trouble,
                  launcher.family == CPG_MPICH ? "mpich" : "openmpi-bin");
}

cpg_status cpg_find_mpi(cpg_found_library *found) {
  CPG_TRY(open_library());
  *found = (cpg_found_library){library.path, library.version};
  return CPG_OK;
}

cpg_status cpg_check_mpi(int result) {
  if (result == 0) return CPG_OK;
  char cause[LONGEST_TEXT] = "";
  (void)cpg_mpi.Error_string(result, cause, &(int){0});
  return CPG_FAIL(CPG_ERROR_DEVICE, "MPI failed, perhaps because a rank has died: %.300s", cause);
}

cpg_status cpg_start_mpi(int *rank, int *count) {
  CPG_TRY(open_library());
  if (!cpg_mpi.own) {
    /* Open MPI's plug-ins expect its symbols to be global. */
    (void)dlopen(library.path, RTLD_LAZY | RTLD_GLOBAL);
    int is_running = 0;
    CPG_MPI_TRY(Initialized(&is_running));
    cpg_mpi.was_running = is_running;
    if (!is_running) CPG_MPI_TRY(Init_thread(NULL, NULL, THREAD_SERIALIZED, &(int){0}));
    CPG_MPI_TRY(Comm_dup(cpg_mpi.world, &cpg_mpi.own));
    CPG_MPI_TRY(Comm_set_errhandler(cpg_mpi.own, cpg_mpi.errors_return));
  }
  CPG_MPI_TRY(Comm_rank(cpg_mpi.own, rank));
  CPG_MPI_TRY(Comm_size(cpg_mpi.own, count));
  const int launched = cpg_read_launcher().count;
  if (*count == launched) return CPG_OK;
  return CPG_FAIL(
      CPG_ERROR_DEVICE,
      "%d ranks were launched, but %.300s sees %d, so it is not the launcher's MPI; set "
      "CPGPU_MPI to that one, or give srun --mpi=pmix or --mpi=pmi2",
      launched, library.path, *count);
}
