/* The parameter of a generated kernel: the words below, then each loop's extent and reciprocal,
 * then the program's own words; then those two again for its sequel. */
#ifndef CPG_PARAMETER_H
#define CPG_PARAMETER_H

#include "core/device/program.h"

#define CPG_LAUNCH_WORDS(X)                                                                        \
  X(OUTPUTS)                                                                                       \
  X(FLAG)                                                                                          \
  X(LENGTH) /* of the reduced loop; kernels/cuda/reduce.cuh explains the rest */                   \
  X(CHUNK)                                                                                         \
  X(LANE_BITS)                                                                                     \
  X(LANES_FIRST)                                                                                   \
  X(PARTIALS)                                                                                      \
  X(COUNTERS)                                                                                      \
  X(WIDTH) /* of the first loop; kernels/cuda/tile.cuh explains the rest */                        \
  X(BETWEEN)                                                                                       \
  X(HEIGHT)                                                                                        \
  X(HEIGHT_BITS)

#define CPG_LAUNCH_WORD(name) CPG_WORD_##name,
enum { CPG_LAUNCH_WORDS(CPG_LAUNCH_WORD) CPG_WORD_EXTENTS };
#undef CPG_LAUNCH_WORD

enum {
  CPG_THREAD_BITS = 8,
  CPG_THREADS = 1 << CPG_THREAD_BITS,
  /* More words than this go through device memory, and the parameter points to them. */
  CPG_MOST_PARAMETER_WORDS = 4096 / sizeof(cpg_word),
  /* The most that one reduction adds to a kernel's `totals`. */
  CPG_TOTAL_BYTES = 32
};

static inline int cpg_first_program_word(const cpg_program *program) {
  return CPG_WORD_EXTENTS + 2 * program->loops;
}

static inline int cpg_first_sequel_word(const cpg_program *program) {
  return cpg_first_program_word(program) + program->word_count;
}

static inline int cpg_parameter_words(const cpg_program *program) {
  const cpg_program *sequel = program->sequel;
  return cpg_first_sequel_word(program) + (sequel ? 2 * sequel->loops + sequel->word_count : 0);
}

/* How many points a thread has in hand at once, so that their loads overlap. In a reduction it has
 * that many for each of its rows, which are outputs. */
int cpg_points_per_thread(const cpg_program *program);
int cpg_rows_per_thread(const cpg_program *program);
/* Whether instruction `k` is a term whose first factor a thread loads once for each row. */
bool cpg_holds_factor(const cpg_program *program, int k);
/* Whether a point's weights are loaded with its elements, rather than as they are used. */
bool cpg_fetches_weights(const cpg_program *program);

#endif
