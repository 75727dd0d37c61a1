/* What scans and sorts need of a back end. */
#ifndef CPG_ORDER_BACKEND_H
#define CPG_ORDER_BACKEND_H

#include "backend.h"
#include "kernels/sort.h"

/* One pass of a scan over an array of size (inner, length, outer), whose lines are cut into chunks.
 * The fields are the words of a scan routine (kernels/routines/scan.h), and the parameter of
 * kernels/cuda/scan.cuh. */
typedef struct {
  const void *in;
  void *out;    /* NULL for totals alone */
  void *totals; /* of each chunk, with size (inner, chunks, outer); may be NULL */
  /* Running totals of the chunks within each run of them, and of the runs. NULL to scan each chunk
   * on its own. */
  const void *within_runs, *across_runs;
  int64_t inner, length, chunk_length, chunks;
  int64_t reduction;
  int64_t count; /* of the chunks in all lines */
} cpg_scan_pass;

/* At least one label, as kernels/routines/group.h reads them: int32, int64 or whole doubles. */
typedef union {
  struct {
    const void *data;
    int64_t bytes, are_doubles, first, group_count, count;
  };
  cpg_word words[6];
} cpg_labels;

/* The parameter of kernels/cuda/count.cuh. */
typedef struct {
  cpg_labels labels;
  int64_t *sizes;
} cpg_counting;

/* The parameter of kernels/cuda/group_sums.cuh. */
typedef struct {
  cpg_labels labels;
  const void *values; /* real floating numbers */
  void *tables;       /* gets a sum of each group for each chunk, each added in order */
  int64_t chunk_length;
} cpg_group_sums;

/* The start of the parameter of kernels/cuda/bins.cuh. */
typedef struct {
  const void *values, *edges; /* of one real floating type; neither is empty */
  int64_t *sizes;             /* of size (inner, bins, outer) */
  int64_t inner, length, outer, bins;
} cpg_binning;

/* The start of the parameter of kernels/cuda/pack.cuh. See kernels/routines/find.h. */
typedef struct {
  const cpg_b8 *mask;
  cpg_u64 *bits;
  cpg_u32 *within_runs; /* the set bits of each word, and of those before it in its run */
  int64_t *across_runs; /* those before each run, and then all */
  int64_t count;
} cpg_packing;

struct cpg_order_backend {
  /* Stable and rising. */
  cpg_status (*sort)(cpg_sorting *sorting);
  /* A pass whose `inner` is 1. The grouping within a chunk is the back end's own. */
  cpg_status (*scan_contiguous)(const cpg_scan_pass *pass, cpg_dtype dtype);
  /* Adds 1 to a group's size for each time that it is named. */
  cpg_status (*count)(const cpg_counting *counting);
  /* Likewise for the bin of each value. */
  cpg_status (*count_bins)(const cpg_binning *binning, cpg_dtype dtype);
  cpg_status (*pack)(const cpg_packing *packing);
  cpg_status (*sum_groups)(const cpg_group_sums *job, cpg_dtype dtype);
  int64_t most_tables, most_table_groups; /* that `sum_groups` takes */
  /* Sorts doubles with no NaN as `sort` would, sparing the passes that make and read keys. May be
   * NULL, or decline with CPG_ERROR_LIMIT. */
  cpg_status (*sort_doubles)(const double *in, double *out, int64_t count);
};

typedef struct {
  cpg_routine chunk, check, mend, range;
} cpg_scan_routine_set;

extern const cpg_scan_routine_set cpg_scan_routines[CPG_DTYPE_COUNT];

cpg_status cpg_run_scan_pass(const cpg_routine *routine, int64_t count, const cpg_scan_pass *pass);
/* Runs any pass as a routine, which takes each chunk in sequence. */
cpg_status cpg_scan_in_sequence(const cpg_scan_pass *pass, cpg_dtype dtype);
/* Does what `sort` does with routines alone, in many more passes than a radix sort. */
cpg_status cpg_sort_in_passes(cpg_sorting *sorting);

#endif
