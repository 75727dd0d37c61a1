/* What interpolation cannot compose from whole-array operations. */
#ifndef CPG_ROUTINES_INTERPOLATE_H
#define CPG_ROUTINES_INTERPOLATE_H

#include "../scalar.h"

/* In a diagonally dominant system a row's influence shrinks by a third or more with each row. So
 * chunks of rows are solved in parallel, each from a guess made a margin away. */
#define CPG_TRIDIAGONAL_CHUNK 256
#define CPG_TRIDIAGONAL_MARGIN 128

/* Words of both passes: bands, right sides, rows, chunks in a column, and the outputs: the band
 * above the diagonal and the right sides after elimination, and the solution. */
CPG_FUNCTION void cpg_tridiagonal_eliminate(cpg_i64 index, const cpg_word *words) {
  const cpg_i64 rows = words[2].i64, column = index / words[3].i64;
  const cpg_i64 first = index % words[3].i64 * CPG_TRIDIAGONAL_CHUNK;
  const cpg_f64 *bands = (const cpg_f64 *)words[0].in;
  cpg_f64 above = 0, right = 0;
  for (cpg_i64 row = first > 0 ? first - CPG_TRIDIAGONAL_MARGIN : 0;
       row < rows && row < first + CPG_TRIDIAGONAL_CHUNK; row++) {
    const cpg_f64 below = bands[row], pivot = bands[rows + row] - below * above;
    above = bands[2 * rows + row] / pivot;
    right = (((const cpg_f64 *)words[1].in)[column * rows + row] - below * right) / pivot;
    if (row < first) continue;
    if (column == 0) ((cpg_f64 *)words[4].out)[row] = above;
    ((cpg_f64 *)words[5].out)[column * rows + row] = right;
  }
}

CPG_FUNCTION void cpg_tridiagonal_substitute(cpg_i64 index, const cpg_word *words) {
  const cpg_i64 rows = words[2].i64, start = index / words[3].i64 * rows;
  const cpg_i64 first = index % words[3].i64 * CPG_TRIDIAGONAL_CHUNK;
  const cpg_i64 end = first + CPG_TRIDIAGONAL_CHUNK, far = end + CPG_TRIDIAGONAL_MARGIN;
  const cpg_f64 *above = (const cpg_f64 *)words[4].in, *right = (const cpg_f64 *)words[5].in;
  cpg_f64 unknown = 0;
  for (cpg_i64 row = (far < rows ? far : rows) - 1; row >= first; row--) {
    unknown = right[start + row] - above[row] * unknown;
    if (row < end) ((cpg_f64 *)words[6].out)[start + row] = unknown;
  }
}

/* The words of linear interpolation: values, out, the result outside, the rank, flags, and
 * then these. The first flag has NA replaced like what is outside, and the others mark even grids.
 * A null grid counts from 1. */
#define CPG_INTERPOLATE_AXES 9
#define CPG_INTERPOLATE_GRID(axis) (5 + 3 * (axis))
#define CPG_INTERPOLATE_POINTS(axis) (6 + 3 * (axis))
#define CPG_INTERPOLATE_LENGTH(axis) (7 + 3 * (axis))

#define SUFFIX f32
#include "typed/interpolate.h"
#define SUFFIX f64
#include "typed/interpolate.h"

#endif
