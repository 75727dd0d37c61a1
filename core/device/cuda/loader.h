/* Opens NVIDIA's libraries on first use, so that one build loads on any machine. */
#ifndef CPG_CUDA_LOADER_H
#define CPG_CUDA_LOADER_H

#include "cpgpu.h"

typedef struct {
  const char *name;
  void *slot; /* the address of a function pointer */
} cpg_cuda_symbol;

/* These expand `function` as its header does (cuMemAlloc is cuMemAlloc_v2), so that the symbol
 * always agrees with the prototype. */
#define CPG_CUDA_POINTER(function) __typeof__(function) *(function);
#define CPG_CUDA_SYMBOL(table, function) {CPG_CUDA_QUOTE(function), (void *)&(table).function},
#define CPG_CUDA_QUOTE(text) #text

/* The file libSTEM.so.N. */
typedef struct {
  const char *stem;
  int in_cuda_12, in_cuda_13;
} cpg_cuda_file;

enum { CPG_CUDA_FILES = 5 };

typedef struct {
  const char *title;
  /* The library comes last. Those that it links come first, so that they too are the toolkit's. */
  cpg_cuda_file files[CPG_CUDA_FILES];
  const cpg_cuda_symbol *symbols; /* ends with a NULL name */
  bool loaded;
} cpg_cuda_library;

extern cpg_cuda_library cpg_cuda_blas_library, cpg_cuda_fft_library, cpg_cuda_sparse_library,
    cpg_cuda_solver_library;

cpg_status cpg_cuda_bind(void *handle, const char *title, const cpg_cuda_symbol *symbols);
cpg_status cpg_cuda_load_driver(const cpg_cuda_symbol *symbols);
/* The path of a file that is installed beside this library. */
void cpg_cuda_path_beside(const char *name, char *path, size_t capacity);
/* Loads a library of the chosen toolkit, unless it is loaded. */
cpg_status cpg_cuda_load(cpg_cuda_library *library);

/* toolkit.c */

bool cpg_cuda_serves(int toolkit_major, const cpg_device_info *card);
/* Chooses the toolkit for good, which is the first whose NVRTC opens and suits the driver and the
 * card: the one that built the library, then those that `find-cuda` lists, then the system's. */
cpg_status cpg_cuda_load_compiler(const cpg_device_info *card, const cpg_cuda_symbol *symbols);
/* Of that toolkit. Until one is found in a folder, the root is that of the build's. */
extern char cpg_cuda_toolkit_root[];
int cpg_cuda_toolkit_major(void);
const char *cpg_cuda_compiler_path(void);
/* Whether one of the lines that `find-cuda` prints suits. `argument` may be NULL. */
bool cpg_cuda_try_places(const char *question, const char *argument,
                         bool (*suits)(void *state, const char *place), void *state);
/* The file's path, or its name alone if the toolkit lacks it. */
void cpg_cuda_find_file(const cpg_cuda_file *file, char *path, size_t capacity);

#endif
