/* One look at each stored element of a square matrix, which tells how to solve with it. */
#ifndef CPG_ROUTINES_SPARSE_SURVEY_H
#define CPG_ROUTINES_SPARSE_SURVEY_H

#include "../scalar.h"

#define CPG_SURVEY_STRIP 16

/* What is found. These are summed: hashes of the pattern, the values and those of the adjoint, and
 * counts of what is finite, and of what is positive on the diagonal. */
#define CPG_SURVEY_PATTERN 0
#define CPG_SURVEY_VALUES 1
#define CPG_SURVEY_ADJOINT 2
#define CPG_SURVEY_FINITE 3
#define CPG_SURVEY_POSITIVE 4
#define CPG_SURVEY_SUMS 5
/* Of these the greatest counts: how far an element lies from the diagonal. */
#define CPG_SURVEY_BELOW 5
#define CPG_SURVEY_ABOVE 6
#define CPG_SURVEY_FINDINGS 7

/* The finishing function of Steele, Lea and Flood's SplitMix64. */
CPG_FUNCTION cpg_u64 cpg_scramble(cpg_u64 x) {
  x += 0x9e3779b97f4a7c15ULL;
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9ULL;
  x = (x ^ (x >> 27)) * 0x94d049bb133111ebULL;
  return x ^ (x >> 31);
}

/* The sign of a zero makes no difference. */
CPG_FUNCTION cpg_u64 cpg_scramble_with(cpg_u64 hash, cpg_f64 x) {
  cpg_word word;
  word.f64 = x;
  return cpg_scramble(x == 0 ? hash : hash ^ word.u64);
}

/* Of one strip of elements. A sum of hashes does not depend on the order, so the adjoint needs no
 * sort. Words: the places, the values, their number, the parts of each, the number of rows, that of
 * strips, and the findings, with a column for each. */
CPG_FUNCTION void cpg_survey_strip(cpg_i64 index, const cpg_word *words) {
  const cpg_i64 parts = words[3].i64, rows = words[4].i64;
  const cpg_i64 end = cpg_min_i64((index + 1) * CPG_SURVEY_STRIP, words[2].i64);
  cpg_u64 found[CPG_SURVEY_FINDINGS] = {0};
  for (cpg_i64 k = index * CPG_SURVEY_STRIP; k < end; k++) {
    const cpg_i64 place = ((const cpg_i64 *)words[0].in)[k];
    const cpg_i64 column = place / rows, row = place - column * rows;
    const cpg_f64 *value = (const cpg_f64 *)words[1].in + k * parts;
    const cpg_f64 real = value[0], imaginary = parts > 1 ? value[1] : 0;
    const cpg_u64 own = cpg_scramble(place), mirrored = cpg_scramble(row * rows + column);
    found[CPG_SURVEY_PATTERN] += own;
    found[CPG_SURVEY_VALUES] += cpg_scramble_with(cpg_scramble_with(own, real), imaginary);
    found[CPG_SURVEY_ADJOINT] += cpg_scramble_with(cpg_scramble_with(mirrored, real), -imaginary);
    found[CPG_SURVEY_FINITE] += cpg_isfinite_f64(real) && cpg_isfinite_f64(imaginary);
    found[CPG_SURVEY_POSITIVE] += row == column && real > 0;
    found[CPG_SURVEY_BELOW] = cpg_max_i64((cpg_i64)found[CPG_SURVEY_BELOW], row - column);
    found[CPG_SURVEY_ABOVE] = cpg_max_i64((cpg_i64)found[CPG_SURVEY_ABOVE], column - row);
  }
  for (int k = 0; k < CPG_SURVEY_FINDINGS; k++)
    ((cpg_u64 *)words[6].out)[k * words[5].i64 + index] = found[k];
}

#endif
