#include "launcher.h"

#include <limits.h>
#include <stdlib.h>

/* -1 unless the variable holds a whole number. */
static int number_in(const char *name) {
  const char *text = getenv(name);
  if (!text || !*text) return -1;
  char *end = NULL;
  const long number = strtol(text, &end, 10);
  return *end || number < 0 || number > INT_MAX ? -1 : (int)number;
}

cpg_launcher cpg_read_launcher(void) {
  /* In a Slurm job, mpirun's ranks inherit Slurm's variables, so its own come first. A batch script
   * has SLURM_NTASKS and SLURM_PROCID too, but only srun counts the tasks of a step. */
  static const struct {
    const char *count, *place;
    cpg_mpi_family family;
    bool takes_either;
  } launchers[] = {{"OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_LOCAL_RANK", CPG_OPEN_MPI, false},
                   {"MV2_COMM_WORLD_SIZE", "MV2_COMM_WORLD_LOCAL_RANK", CPG_MPICH, false},
                   {"PMI_SIZE", "MPI_LOCALRANKID", CPG_MPICH, false},
                   {"PMI_SIZE", "PALS_LOCAL_RANKID", CPG_MPICH, false},
                   {"SLURM_STEP_NUM_TASKS", "SLURM_LOCALID", CPG_MPICH, true},
                   {"PMI_SIZE", "PMI_RANK", CPG_MPICH, true}};
  for (size_t k = 0; k < sizeof launchers / sizeof *launchers; k++) {
    cpg_launcher found = {number_in(launchers[k].count), number_in(launchers[k].place),
                          launchers[k].family, launchers[k].takes_either};
    if (found.count < 1 || found.place < 0) continue;
    if (found.takes_either && getenv("PMIX_RANK")) found.family = CPG_OPEN_MPI;
    return found;
  }
  return (cpg_launcher){1, 0, CPG_OPEN_MPI, true};
}
