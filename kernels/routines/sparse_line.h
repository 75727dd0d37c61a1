/* One element of the product of compressed lines and a vector, added in Octave's order. */
#ifndef CPG_ROUTINES_SPARSE_LINE_H
#define CPG_ROUTINES_SPARSE_LINE_H

#include "../scalar.h"

/* What is first done to each stored value, with the scale. */
#define CPG_LINE_AS_STORED 0
#define CPG_LINE_TIMES 1
#define CPG_LINE_OVER 2
/* A form is one of those, plus this if the indices are offsets from the diagonal, of 16 bits. */
#define CPG_LINE_NEAR 3

CPG_FUNCTION cpg_f64 cpg_line_term(cpg_f64 x, cpg_f64 value, int scaling, cpg_f64 scale) {
  if (scaling == CPG_LINE_TIMES) value = cpg_times_f64(value, scale);
  if (scaling == CPG_LINE_OVER) value = cpg_rdivide_f64(value, scale);
  return cpg_times_f64(x, value);
}

/* Words: starts, indices, values, the full operand, and the scale. */
CPG_FUNCTION cpg_f64 cpg_line_sum(const cpg_word *words, int form, cpg_i64 line, cpg_i64 from) {
  const int scaling = form % CPG_LINE_NEAR;
  const cpg_i32 *starts = (const cpg_i32 *)words[0].in;
  const cpg_f64 *values = (const cpg_f64 *)words[2].in, *x = (const cpg_f64 *)words[3].in + from;
  cpg_f64 sum = 0;
  for (cpg_i32 k = starts[line]; k < starts[line + 1]; k++) {
    const cpg_i64 index = form >= CPG_LINE_NEAR ? line + ((const cpg_i16 *)words[1].in)[k]
                                                : ((const cpg_i32 *)words[1].in)[k];
    sum = cpg_plus_f64(sum, cpg_line_term(x[index], values[k], scaling, words[4].f64));
  }
  return sum;
}

/* Words: starts, indices, the offsets to write, and for each line whether one did not fit. */
CPG_FUNCTION void cpg_line_offsets(cpg_i64 line, const cpg_word *words) {
  const cpg_i32 *starts = (const cpg_i32 *)words[0].in;
  cpg_b8 is_far = 0;
  for (cpg_i32 k = starts[line]; k < starts[line + 1]; k++) {
    const cpg_i64 offset = ((const cpg_i32 *)words[1].in)[k] - line;
    ((cpg_i16 *)words[2].out)[k] = (cpg_i16)offset;
    is_far |= offset != (cpg_i16)offset;
  }
  ((cpg_b8 *)words[3].out)[line] = is_far;
}

#endif
