/* Completes a symmetric or Hermitian matrix from its upper triangle, in place. */
#ifndef CPG_ROUTINES_MIRROR_H
#define CPG_ROUTINES_MIRROR_H

#include "../prelude.h"

/* One index for each real number. Words: the matrix, its rows, the numbers in an element (1 or 2),
 * whether they are doubles, and whether to conjugate. */
CPG_FUNCTION void cpg_mirror(cpg_i64 index, const cpg_word *words) {
  const cpg_i64 rows = words[1].i64, parts = words[2].i64;
  const cpg_i64 part = index % parts, row = index / parts % rows, column = index / parts / rows;
  const int negate = words[4].i64 != 0 && part == 1;
  if (row < column || (row == column && !negate)) return;
  const cpg_i64 from = (row * rows + column) * parts + part;
  if (words[3].i64 != 0) {
    cpg_f64 *matrix = (cpg_f64 *)words[0].out;
    matrix[index] = row == column ? 0 : negate ? -matrix[from] : matrix[from];
  } else {
    cpg_f32 *matrix = (cpg_f32 *)words[0].out;
    matrix[index] = row == column ? 0 : negate ? -matrix[from] : matrix[from];
  }
}

#endif
