/* Interprets a program on a block of points at a time: consecutive values of one loop. */
#ifndef CPG_CPU_BLOCK_H
#define CPG_CPU_BLOCK_H

#include "core/device/program.h"

enum {
  CPG_BLOCK = 512,
  /* One instruction's results. The padding spreads the slots over the cache's sets. */
  CPG_SLOT_BYTES = CPG_BLOCK * sizeof(cpg_c128) + 64
};

typedef struct cpg_cpu_kernel {
  struct cpg_cpu_kernel *sequel;
  int slot_count;
  int cost;
  int slots[]; /* where each instruction's results go; a reduction has two, for values and places */
} cpg_cpu_kernel;

/* An index with no `data` is `base + lane * step`. */
typedef struct {
  const void *data;
  int64_t base, step;
} cpg_lanes;

/* One thread's state. */
typedef struct {
  const cpg_cpu_kernel *kernel;
  const cpg_program *program;
  const cpg_arguments *arguments;
  char *memory;
  cpg_lanes *values;
  int64_t coordinates[CPG_MAX_RANK + 1]; /* of the block's first point */
  int lane_loop;
  bool raised;
} cpg_worker;

cpg_status cpg_cpu_compile(const cpg_program *program, void **out);
void cpg_cpu_forget(void *compiled);
int cpg_cpu_lanes_of_sum(int64_t length);
cpg_status cpg_cpu_launch(void *compiled, const cpg_program *program,
                          const cpg_arguments *arguments);
cpg_status cpg_cpu_run_listing(const cpg_listing *listing, void **kernel);

static inline void *cpg_slot(const cpg_worker *worker, int instruction) {
  return worker->memory + (size_t)worker->kernel->slots[instruction] * CPG_SLOT_BYTES;
}

static inline cpg_lanes cpg_lanes_of(const cpg_worker *worker, int value) {
  return value == CPG_NO_VALUE ? (cpg_lanes){0} : worker->values[value];
}

void cpg_fill_lanes(int count, size_t size, void *out, const void *value);
/* out[lane] = mask[lane] ? a[lane] : b[lane], where `out` may be `b`. */
void cpg_select_lanes(int count, size_t size, void *out, const cpg_b8 *mask, const void *a,
                      const void *b);
/* Gives `out`, or unless `copy` the elements where they lie, if those are a run. */
const void *cpg_load_lanes(int count, size_t size, void *out, const char *array, cpg_lanes at,
                           bool copy);
void cpg_store_lanes(int count, size_t size, void *array, const cpg_lanes *index, const void *in);
/* totals[lane] += values[lane] * weights[index], in real numbers. */
void cpg_weigh_lanes(int count, cpg_dtype dtype, void *totals, const void *values,
                     const void *weights, cpg_lanes index);

/* Before the first block, with the most lanes that any will have. */
void cpg_load_constants(cpg_worker *worker, int count);
/* Runs every instruction but the reductions. */
void cpg_run_block(cpg_worker *worker, int count);

#endif
