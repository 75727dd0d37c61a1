/* Points of a Sobol sequence. A coordinate is its axis's shift, and the directions that the bits of
 * the point's code choose, all joined by exclusive or. */
#ifndef CPG_TOOLBOXES_SOBOL_H
#define CPG_TOOLBOXES_SOBOL_H

#include "../prelude.h"

#define CPG_SOBOL_SHIFT 64 /* its place in an axis's column, after the directions */
#define CPG_SOBOL_COLUMN 65
#define CPG_SOBOL_LANES 32  /* neighbouring indices make neighbouring points */
#define CPG_SOBOL_ROUNDS 32 /* how many points an index makes */

#define CPG_SOBOL_OUT 0
#define CPG_SOBOL_DIRECTIONS 1
#define CPG_SOBOL_PLACES 2 /* NULL for 0, 1, 2, ... */
#define CPG_SOBOL_COUNT 3
#define CPG_SOBOL_GROUPS 4 /* of lanes, for each axis */
#define CPG_SOBOL_FIRST 5
#define CPG_SOBOL_STEP 6
#define CPG_SOBOL_GRAY 7
#define CPG_SOBOL_WORDS 8

CPG_FUNCTION int cpg_sobol_lowest_bit(cpg_u64 x) {
#ifdef CPG_SOURCE_TEXT
  return __ffsll((cpg_i64)x) - 1;
#else
  return __builtin_ctzll(x);
#endif
}

/* Each point is made from the one before, whose code differs in about two bits. */
CPG_FUNCTION void cpg_fill_sobol_points(cpg_i64 index, const cpg_word *words) {
  const cpg_i64 count = words[CPG_SOBOL_COUNT].i64, groups = words[CPG_SOBOL_GROUPS].i64;
  const cpg_i64 axis = index / CPG_SOBOL_LANES / groups;
  const cpg_u64 *column = (const cpg_u64 *)words[CPG_SOBOL_DIRECTIONS].in + axis * CPG_SOBOL_COLUMN;
  const cpg_i64 *places = (const cpg_i64 *)words[CPG_SOBOL_PLACES].in;
  cpg_f64 *out = (cpg_f64 *)words[CPG_SOBOL_OUT].out + axis * count;
  cpg_i64 row = (index / CPG_SOBOL_LANES - axis * groups) * CPG_SOBOL_LANES * CPG_SOBOL_ROUNDS +
                index % CPG_SOBOL_LANES;
  cpg_u64 x = column[CPG_SOBOL_SHIFT], previous = 0;
  for (int round = 0; round < CPG_SOBOL_ROUNDS && row < count; round++, row += CPG_SOBOL_LANES) {
    cpg_u64 code = words[CPG_SOBOL_FIRST].u64 +
                   words[CPG_SOBOL_STEP].u64 * (cpg_u64)(places ? places[row] : row);
    if (words[CPG_SOBOL_GRAY].i64) code ^= code >> 1;
    for (cpg_u64 changed = code ^ previous; changed != 0; changed &= changed - 1)
      x ^= column[cpg_sobol_lowest_bit(changed)];
    previous = code;
    out[row] = (cpg_f64)(cpg_i64)(x >> 11) * 0x1p-53;
  }
}

#endif
