/* The sums of sparse products. */
#ifndef CPG_ROUTINES_SPARSE_H
#define CPG_ROUTINES_SPARSE_H

#include "../scalar.h"

/* One element of the product of compressed lines and a full matrix, added in Octave's order.
 * Words: starts, indices, values, the full matrix, out, the number of lines, their length, and the
 * step in the full matrix between the elements that meet one line. */
#define CPG_SPARSE_APPLY(suffix)                                                                   \
  CPG_FUNCTION void cpg_sparse_apply_##suffix(cpg_i64 index, const cpg_word *words) {              \
    const cpg_i32 *starts = (const cpg_i32 *)words[0].in, *indices = (const cpg_i32 *)words[1].in; \
    const cpg_##suffix *values = (const cpg_##suffix *)words[2].in;                                \
    const cpg_##suffix *x = (const cpg_##suffix *)words[3].in;                                     \
    const cpg_i64 lines = words[5].i64, step = words[7].i64;                                       \
    cpg_i64 line = index;                                                                          \
    if (step > 1) {                                                                                \
      line = index / step;                                                                         \
      x += index - line * step;                                                                    \
    } else if (index >= lines) {                                                                   \
      line = index % lines;                                                                        \
      x += index / lines * words[6].i64;                                                           \
    }                                                                                              \
    cpg_##suffix sum = cpg_cast_b8_##suffix(0);                                                    \
    for (cpg_i32 k = starts[line], end = starts[line + 1]; k < end; k++)                           \
      sum = cpg_plus_##suffix(sum, cpg_times_##suffix(x[indices[k] * step], values[k]));           \
    ((cpg_##suffix *)words[4].out)[index] = sum;                                                   \
  }

CPG_SPARSE_APPLY(f64)
CPG_SPARSE_APPLY(c128)

/* Sums of runs of terms. A short run is added in Octave's order, and a long one as a tree that
 * grows from its own start, so that no sum depends on where its run lies. Pass k, from 1, totals
 * every stretch of 2^(k * CPG_RUN_BITS) terms but the first of its run; at most one starts among
 * as many positions, and those are an index. Pass 0 comes last, and has an index for each run.
 * Words: the terms, the int64 last position of each run, their number, the pass, and the output of
 * each pass. */
#define CPG_RUN_BITS 10
#define CPG_RUN_PASSES 5

/* Sets the terms that an index adds, of which there may be none. */
CPG_FUNCTION void cpg_find_stretch(cpg_i64 index, const cpg_word *words, cpg_i64 *first,
                                   cpg_i64 *end) {
  const cpg_i64 *lasts = (const cpg_i64 *)words[1].in;
  const cpg_i64 length = 1LL << (words[3].i64 * CPG_RUN_BITS), position = index * length;
  cpg_i64 run = length == 1 ? index : 0, high = length == 1 ? index : words[2].i64 - 1;
  while (run < high) {
    const cpg_i64 middle = (run + high) >> 1;
    if (lasts[middle] >= position)
      high = middle;
    else
      run = middle + 1;
  }
  const cpg_i64 start = run > 0 ? lasts[run - 1] + 1 : 0;
  *first = start;
  *end = lasts[run] + 1;
  if (length == 1) return;
  *first += (position - start + length - 1) & -length;
  *end = *first == start ? start : cpg_min_i64(*end, *first + length);
}

#define CPG_SUM_RUNS(suffix)                                                                       \
  CPG_FUNCTION void cpg_sum_runs_##suffix(cpg_i64 index, const cpg_word *words) {                  \
    cpg_i64 first = 0, end = 0;                                                                    \
    cpg_find_stretch(index, words, &first, &end);                                                  \
    if (first >= end) return;                                                                      \
    cpg_##suffix sum = ((const cpg_##suffix *)words[0].in)[first];                                 \
    for (int pass = 0; first + (1LL << (pass * CPG_RUN_BITS)) < end; pass++) {                     \
      const cpg_##suffix *parts = (const cpg_##suffix *)words[pass > 0 ? 4 + pass : 0].in;         \
      const int bits = pass * CPG_RUN_BITS;                                                        \
      const cpg_i64 count = cpg_min_i64(((end - first - 1) >> bits) + 1, 1 << CPG_RUN_BITS);       \
      for (cpg_i64 k = 1; k < count; k++)                                                          \
        sum = cpg_plus_##suffix(sum, parts[(first >> bits) + k]);                                  \
    }                                                                                              \
    ((cpg_##suffix *)words[4 + words[3].i64].out)[index] = sum;                                    \
  }

CPG_SUM_RUNS(f64)
CPG_SUM_RUNS(c128)

#endif
