/* The product of compressed lines and a full matrix. One call adds the terms of one element of the
 * result, in Octave's order. */
#ifndef CPG_ROUTINES_SPARSE_H
#define CPG_ROUTINES_SPARSE_H

#include "../scalar.h"

/* Words: starts, indices, values, the full matrix, out, the number of lines, their length, and the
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
    const cpg_i32 end = starts[line + 1];                                                          \
    for (cpg_i32 k = starts[line]; k < end; k++)                                                   \
      sum = cpg_plus_##suffix(sum, cpg_times_##suffix(x[indices[k] * step], values[k]));           \
    ((cpg_##suffix *)words[4].out)[index] = sum;                                                   \
  }

CPG_SPARSE_APPLY(f64)
CPG_SPARSE_APPLY(c128)

#endif
