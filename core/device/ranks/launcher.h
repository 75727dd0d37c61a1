/* What the launcher has told this process through its environment. */
#ifndef CPG_LAUNCHER_H
#define CPG_LAUNCHER_H

#include <stdbool.h>

/* The two binary interfaces that MPI libraries have. */
typedef enum { CPG_OPEN_MPI, CPG_MPICH, CPG_MPI_FAMILY_COUNT } cpg_mpi_family;

typedef struct {
  int count; /* 1 without a launcher */
  int place; /* among the ranks of this machine */
  cpg_mpi_family family;
  bool takes_either; /* `family` is only the likelier one */
} cpg_launcher;

cpg_launcher cpg_read_launcher(void);

#endif
