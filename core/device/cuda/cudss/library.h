/* The part of cuDSS 0.7 that is used. It is no part of the toolkit, so the build has no header of
 * it. Its numbers and signatures change from one minor version to the next. */
#ifndef CPG_CUDSS_LIBRARY_H
#define CPG_CUDSS_LIBRARY_H

#include "core/device/cuda/driver.h"

enum { CUDSS_MAJOR = 0, CUDSS_MINOR = 7 };

enum { CUDSS_OUT_OF_MEMORY = 2 };
enum { CUDSS_SET_LEAST_PIVOT = 10, CUDSS_SET_DETERMINISTIC = 25 };
enum { CUDSS_DATA_INFO = 0 };
enum { CUDSS_ANALYSE = 0x3, CUDSS_FACTOR = 0x4, CUDSS_SOLVE = 0x3f0 };
enum { CUDSS_GENERAL = 0, CUDSS_SYMMETRIC = 1, CUDSS_HERMITIAN = 2 };
enum { CUDSS_WHOLE = 0, CUDSS_UPPER_HALF = 2 };
enum { CUDSS_FROM_ZERO = 0, CUDSS_BY_COLUMNS = 0 };

typedef struct {
  void *owner;
  int (*allocate)(void *owner, void **memory, size_t bytes, CUstream stream);
  int (*release)(void *owner, void *memory, size_t bytes, CUstream stream);
  char name[64];
} cpg_cudss_allocator;

/* Each gives 0 for success. */
/* clang-format off */
#define CPG_CUDSS_FUNCTIONS(X)                                                                     \
  X(Create, void **handle)                                                                         \
  X(Destroy, void *handle)                                                                         \
  X(SetStream, void *handle, CUstream stream)                                                      \
  X(SetThreadingLayer, void *handle, const char *path)                                             \
  X(SetDeviceMemHandler, void *handle, const cpg_cudss_allocator *allocator)                       \
  X(ConfigCreate, void **config)                                                                   \
  X(ConfigDestroy, void *config)                                                                   \
  X(ConfigSet, void *config, int setting, const void *value, size_t bytes)                         \
  X(DataCreate, void *handle, void **data)                                                         \
  X(DataDestroy, void *handle, void *data)                                                         \
  X(DataGet, void *handle, void *data, int field, void *value, size_t bytes, size_t *written)      \
  X(DataSet, void *handle, void *data, int field, const void *value, size_t bytes)                 \
  X(MatrixCreateCsr, void **matrix, int64_t rows, int64_t columns, int64_t count, void *starts,    \
    void *ends, void *indices, void *values, int index_type, int type, int kind, int view, int base) \
  X(MatrixCreateDn, void **matrix, int64_t rows, int64_t columns, int64_t step, void *values,      \
    int type, int layout)                                                                          \
  X(MatrixDestroy, void *matrix)                                                                   \
  X(Execute, void *handle, int phases, void *config, void *data, void *matrix, void *solution,     \
    void *right_side)
/* clang-format on */

#define CPG_CUDSS_POINTER(name, ...) int (*(name))(__VA_ARGS__);

typedef struct {
  CPG_CUDSS_FUNCTIONS(CPG_CUDSS_POINTER)
  const char *threading_layer; /* its path; NULL if there is none */
} cpg_cudss_functions;

extern cpg_cudss_functions cpg_cudss;

/* Fills `cpg_cudss`, and gives the library's path. It is looked for once for each CPGPU_CUDSS. */
cpg_status cpg_cudss_open(const char **path);

#endif
