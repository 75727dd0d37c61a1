/* Scans and sorts on the cpu back end. */
#include <stdlib.h>
#include <string.h>

#include "core/base/util.h"
#include "core/device/order.h"
#include "core/device/source/source.h"
#include "kernels/routines/find.h"
#include "kernels/routines/group.h"
#include "kernels/routines/search.h"

/* A pass counts and moves up to MOST_PARTS parts of the keys in parallel. */
enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS, MOST_PARTS = 16, SHORTEST_PART = 1 << 16 };

static inline unsigned digit_at(const cpg_sorting *sorting, int64_t at, int shift) {
  const uint64_t key = sorting->key_bytes == 8 ? ((const uint64_t *)sorting->keys[0])[at]
                                               : ((const uint32_t *)sorting->keys[0])[at];
  return (unsigned)(key >> shift) % DIGITS;
}

static inline void move_key(const cpg_sorting *sorting, int64_t from, int64_t to) {
  if (sorting->key_bytes == 8)
    ((uint64_t *)sorting->keys[1])[to] = ((const uint64_t *)sorting->keys[0])[from];
  else
    ((uint32_t *)sorting->keys[1])[to] = ((const uint32_t *)sorting->keys[0])[from];
  if (sorting->places[0])
    ((uint32_t *)sorting->places[1])[to] = ((const uint32_t *)sorting->places[0])[from];
}

/* Sorts by one digit into the second buffers. False if the keys all share it, and so stay put. */
static bool sort_by_digit(const cpg_sorting sorting, int shift) {
  const int64_t wanted = sorting.count / SHORTEST_PART + 1;
  const int parts = wanted < MOST_PARTS ? (int)wanted : MOST_PARTS;
  int64_t next[MOST_PARTS][DIGITS];
  memset(next, 0, parts * sizeof *next);
#pragma omp parallel for if (parts > 1) firstprivate(sorting)
  for (int part = 0; part < parts; part++) {
    const int64_t end = sorting.count * (part + 1) / parts;
    for (int64_t at = sorting.count * part / parts; at < end; at++)
      next[part][digit_at(&sorting, at, shift)]++;
  }
  int64_t total = 0;
  for (int digit = 0; digit < DIGITS; digit++) {
    const int64_t before = total;
    for (int part = 0; part < parts; part++) {
      const int64_t count = next[part][digit];
      next[part][digit] = total;
      total += count;
    }
    if (total - before == sorting.count) return false;
  }
#pragma omp parallel for if (parts > 1) firstprivate(sorting)
  for (int part = 0; part < parts; part++) {
    const int64_t end = sorting.count * (part + 1) / parts;
    for (int64_t at = sorting.count * part / parts; at < end; at++)
      move_key(&sorting, at, next[part][digit_at(&sorting, at, shift)]++);
  }
  return true;
}

static cpg_status sort(cpg_sorting *sorting) {
  for (int shift = 0; shift < sorting->bits; shift += DIGIT_BITS)
    if (sort_by_digit(*sorting, shift)) cpg_swap_sort_buffers(sorting);
  return CPG_OK;
}

static cpg_status scan_contiguous(const cpg_scan_pass *pass, cpg_dtype dtype) {
  CPG_DUMP(cpg_fixed_kernel_source,
           &((cpg_fixed_kernel){CPG_KERNEL_OF_SCAN, dtype, (int)pass->reduction}));
  return cpg_scan_in_sequence(pass, dtype);
}

static inline int64_t group_at(const cpg_labels *labels, int64_t at) {
  return cpg_group_of(cpg_load_label(at, labels->words), labels->words);
}

static cpg_status count(const cpg_counting *counting) {
  CPG_DUMP(cpg_fixed_kernel_source, &((cpg_fixed_kernel){CPG_KERNEL_OF_COUNT, CPG_INT64, 0}));
  const cpg_counting job = *counting;
  for (int64_t at = 0; at < job.labels.count; at++) job.sizes[group_at(&job.labels, at)]++;
  return CPG_OK;
}

#define COUNT_BINS(suffix)                                                                         \
  const cpg_##suffix *edges = job.edges, *value = job.values;                                      \
  const cpg_##suffix first = edges[0], last = edges[job.bins - 1];                                 \
  const cpg_##suffix scale = (cpg_##suffix)(job.bins - 1) / (last - first);                        \
  for (int64_t slice = 0; slice < job.length * job.outer; slice++)                                 \
    for (int64_t row = 0; row < job.inner; row++) {                                                \
      const int bin = cpg_bin_##suffix(edges, (int)job.bins, 0, first, last, scale, *value++);     \
      if (bin >= 0) job.sizes[row + job.inner * (bin + job.bins * (slice / job.length))]++;        \
    }

static cpg_status count_bins(const cpg_binning *binning, cpg_dtype dtype) {
  CPG_DUMP(cpg_fixed_kernel_source, &((cpg_fixed_kernel){CPG_KERNEL_OF_BINS, dtype, 0}));
  const cpg_binning job = *binning;
  if (dtype == CPG_FLOAT32) {
    COUNT_BINS(f32)
  } else {
    COUNT_BINS(f64)
  }
  return CPG_OK;
}

static cpg_status pack(const cpg_packing *packing) {
  CPG_DUMP(cpg_fixed_kernel_source, &((cpg_fixed_kernel){CPG_KERNEL_OF_PACK, CPG_BOOL, 0}));
  const cpg_packing job = *packing;
  const int64_t words = cpg_divide_up(job.count, 64), runs = cpg_divide_up(words, CPG_FIND_RUN);
#pragma omp parallel for if (job.count / MOST_PARTS >= SHORTEST_PART)
  for (int64_t run = 0; run < runs; run++) {
    int64_t so_far = 0;
    for (int64_t k = run * CPG_FIND_RUN; k < cpg_least((run + 1) * CPG_FIND_RUN, words); k++) {
      job.bits[k] = cpg_find_pack(job.mask + 64 * k, job.count - 64 * k);
      so_far += cpg_find_count_bits(job.bits[k]);
      job.within_runs[k] = (cpg_u32)so_far;
    }
    job.across_runs[run + 1] = so_far;
  }
  job.across_runs[0] = 0;
  for (int64_t run = 0; run < runs; run++) job.across_runs[run + 1] += job.across_runs[run];
  return CPG_OK;
}

#define SUM_GROUPS(type)                                                                           \
  for (int64_t at = 0; at < job->labels.count; at++)                                               \
  ((type *)job->tables)[group_at(&job->labels, at)] += ((const type *)job->values)[at]

/* One table, filled in the host's own order. */
static cpg_status sum_groups(const cpg_group_sums *job, cpg_dtype dtype) {
  CPG_DUMP(cpg_fixed_kernel_source, &((cpg_fixed_kernel){CPG_KERNEL_OF_GROUP_SUMS, dtype, 0}));
  memset(job->tables, 0, (size_t)job->labels.group_count * cpg_dtype_size(dtype));
  if (dtype == CPG_FLOAT32)
    SUM_GROUPS(float);
  else
    SUM_GROUPS(double);
  return CPG_OK;
}

const struct cpg_order_backend cpg_cpu_order = {.sort = sort,
                                                .scan_contiguous = scan_contiguous,
                                                .count = count,
                                                .count_bins = count_bins,
                                                .pack = pack,
                                                .sum_groups = sum_groups,
                                                .most_tables = 1,
                                                .most_table_groups = INT64_MAX};
