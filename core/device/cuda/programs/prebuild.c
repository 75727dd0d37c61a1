/* prebuild CAPABILITY: compiles into the disk cache the kernels that no program shapes, for the
 * common types. No interpreter stands in for these, so a first run would wait for each. */
#include <stdio.h>
#include <stdlib.h>

#include "core/device/cuda/compiler.h"
#include "core/device/source/source.h"
#include "kernels/routines/team.h"

#define REAL(name) name "_f32", name "_f64"

static const char *const routines[] = {"cpg_copy_bytes",
                                       "cpg_find_symmetry",
                                       "cpg_leave_tiles",
                                       "cpg_merge_few_f64_f64",
                                       "cpg_survey_strip",
                                       "cpg_find_write",
                                       "cpg_clear_word",
                                       "cpg_hash_entry",
                                       "cpg_find_in_hash",
                                       "cpg_make_guide",
                                       "cpg_mark_groups",
                                       "cpg_scale_sums",
                                       "cpg_add_to_sums",
                                       "cpg_round_sum",
                                       "cpg_impose_symmetry",
                                       "cpg_mirror",
                                       "cpg_multiply_diagonal",
                                       "cpg_note_mention",
                                       "cpg_scale_groups",
                                       "cpg_search_table",
                                       "cpg_sort_by_counting",
                                       "cpg_sort_decode",
                                       "cpg_sort_encode",
                                       "cpg_sort_encode_lines",
                                       "cpg_sort_merge",
                                       "cpg_sparse_apply_f64",
                                       "cpg_sum_runs_f64",
                                       "cpg_trace_pivots",
                                       "cpg_scan_chunk_i64",
                                       REAL("cpg_scan_chunk"),
                                       REAL("cpg_reduce_range"),
                                       REAL("cpg_convolve_one"),
                                       REAL("cpg_convolve_patches_3"),
                                       REAL("cpg_filter_one"),
                                       REAL("cpg_convolve_part"),
                                       REAL("cpg_convolve_total"),
                                       REAL("cpg_interpolate_bilinear"),
                                       REAL("cpg_interpolate_trilinear")};

static const char *const team_routines[] = {REAL("cpg_convolve_tile")};

static const cpg_fixed_kernel skeletons[] = {
    {CPG_KERNEL_OF_SCAN, CPG_FLOAT32, CPG_SUM}, {CPG_KERNEL_OF_SCAN, CPG_FLOAT64, CPG_SUM},
    {CPG_KERNEL_OF_SCAN, CPG_INT64, CPG_SUM},   {CPG_KERNEL_OF_COUNT, CPG_INT64, 0},
    {CPG_KERNEL_OF_BINS, CPG_FLOAT64, 0},       {CPG_KERNEL_OF_PACK, CPG_BOOL, 0},
    {CPG_KERNEL_OF_GROUP_SUMS, CPG_FLOAT64, 0}, {CPG_KERNEL_OF_SPARSE_BLOCK, CPG_FLOAT64, 0}};

enum {
  PLAIN_ROUTINES = sizeof routines / sizeof *routines,
  ROUTINES = PLAIN_ROUTINES + sizeof team_routines / sizeof *team_routines,
  KERNELS = ROUTINES + sizeof skeletons / sizeof *skeletons
};

static cpg_status routine_source(int k, char **source) {
  if (k < PLAIN_ROUTINES)
    return cpg_routine_source(&(cpg_routine){.function = routines[k]}, source);
  const cpg_routine team = {.function = team_routines[k - PLAIN_ROUTINES], .team = CPG_TEAM};
  return cpg_routine_source(&team, source);
}

static cpg_status prebuild(int capability) {
  CPG_TRY(cpg_cuda_start_compiler(&(cpg_device_info){.driver_version = INT32_MAX,
                                                     .capability_major = capability / 10,
                                                     .capability_minor = capability % 10}));
  for (int k = 0; k < KERNELS; k++) {
    char *source = NULL;
    CPG_TRY(k < ROUTINES ? routine_source(k, &source)
                         : cpg_fixed_kernel_source(&skeletons[k - ROUTINES], &source));
    const cpg_status status = cpg_cuda_prebuild(source);
    free(source);
    CPG_TRY(status);
  }
  return CPG_OK;
}

int main(int count, char **arguments) {
  if (count == 2 && prebuild((int)strtol(arguments[1], NULL, 10)) == CPG_OK) return 0;
  (void)fprintf(stderr, "prebuild: %s\n", count == 2 ? cpg_last_error() : "give a capability");
  return 1;
}
