/* The part of MPI that is used, declared here so that the build needs no header of its. */
#ifndef CPG_MPI_H
#define CPG_MPI_H

#include "cpgpu.h"
#include "cpgpu/ranks/ranks.h"

/* An address in Open MPI, and an int in MPICH. The 64-bit little-endian machines that CUDA runs on
 * pass both alike. One that MPI is to write must start as 0. */
typedef uintptr_t cpg_mpi_handle;

typedef struct {
  _Alignas(8) int fields[16];
} cpg_mpi_status;

/* clang-format off */
#define CPG_MPI_FUNCTIONS(X)                                                                       \
  X(Get_library_version, char *, int *)                                                            \
  X(Initialized, int *)                                                                            \
  X(Init_thread, int *, char ***, int, int *)                                                      \
  X(Finalize, void)                                                                                \
  X(Finalized, int *)                                                                              \
  X(Abort, cpg_mpi_handle, int)                                                                    \
  X(Error_string, int, char *, int *)                                                              \
  X(Comm_dup, cpg_mpi_handle, cpg_mpi_handle *)                                                    \
  X(Comm_set_errhandler, cpg_mpi_handle, cpg_mpi_handle)                                           \
  X(Comm_rank, cpg_mpi_handle, int *)                                                              \
  X(Comm_size, cpg_mpi_handle, int *)                                                              \
  X(Iprobe, int, int, cpg_mpi_handle, int *, cpg_mpi_status *)                                     \
  X(Test, cpg_mpi_handle *, int *, cpg_mpi_status *)                                               \
  X(Isend, const void *, int, cpg_mpi_handle, int, int, cpg_mpi_handle, cpg_mpi_handle *)          \
  X(Irecv, void *, int, cpg_mpi_handle, int, int, cpg_mpi_handle, cpg_mpi_handle *)                \
  X(Ibcast, void *, int, cpg_mpi_handle, int, cpg_mpi_handle, cpg_mpi_handle *)                    \
  X(Iallreduce, const void *, void *, int, cpg_mpi_handle, cpg_mpi_handle, cpg_mpi_handle,         \
    cpg_mpi_handle *)
/* clang-format on */

typedef struct {
#define X(name, ...) int (*name)(__VA_ARGS__);
  CPG_MPI_FUNCTIONS(X)
#undef X
  cpg_mpi_handle world, errors_return, byte;
  cpg_mpi_handle types[CPG_DTYPE_COUNT], operations[CPG_COMBINATION_COUNT];
  int any_source, source_field;
  cpg_mpi_handle own; /* a copy of the world, which no other package's messages reach */
  bool was_running;   /* another package has started MPI, and is to end it */
} cpg_mpi_library;

extern cpg_mpi_library cpg_mpi;

cpg_status cpg_start_mpi(int *rank, int *count);
cpg_status cpg_check_mpi(int result);

#define CPG_MPI_TRY(call) CPG_TRY(cpg_check_mpi(cpg_mpi.call))

#endif
