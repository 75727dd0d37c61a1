/* The small steps between the library calls of a factorisation. */
#ifndef CPG_ROUTINES_DENSE_H
#define CPG_ROUTINES_DENSE_H

#include "../scalar.h"

/* Follows one row of one page back through LAPACK's interchanges. Words: the pivots, their number
 * and the rows in a page, where each row came from, and where each went. */
CPG_FUNCTION void cpg_trace_pivots(cpg_i64 index, const cpg_word *words) {
  const cpg_i64 count = words[1].i64, rows = words[2].i64, page = index / rows;
  const cpg_i32 *pivots = (const cpg_i32 *)words[0].in + page * count;
  const cpg_i32 row = (cpg_i32)(index % rows);
  cpg_i32 place = row;
  for (cpg_i32 k = row < count ? row : (cpg_i32)count - 1; k >= 0; k--) {
    /* A library may leave any pivot for a column of NaNs. */
    const cpg_i32 other = pivots[k] > k && pivots[k] <= rows ? pivots[k] - 1 : k;
    place = place == k ? other : place == other ? k : place;
  }
  ((cpg_i64 *)words[3].out)[index] = place;
  ((cpg_i64 *)words[4].out)[page * rows + place] = row;
}

/* Takes a power of two out of a complex number. */
CPG_FUNCTION int cpg_split_power(cpg_f64 *re, cpg_f64 *im) {
  const cpg_f64 size = fmax(fabs(*re), fabs(*im));
  int power = 0;
  if (size - size == 0) (void)frexp(size, &power);
  *re = ldexp(*re, -power);
  *im = ldexp(*im, -power);
  return power;
}

/* A determinant, with no overflow on the way. An index for each page. Words: the diagonals as
 * doubles, their length, the numbers in an element (1 or 2), the pivots or NULL, and the result. */
CPG_FUNCTION void cpg_multiply_diagonal(cpg_i64 index, const cpg_word *words) {
  const cpg_i64 parts = words[2].i64;
  const cpg_f64 *diagonal = (const cpg_f64 *)words[0].in + index * words[1].i64 * parts;
  const cpg_i32 *pivots = (const cpg_i32 *)words[3].in;
  cpg_f64 re = 1, im = 0;
  int power = 0;
  for (cpg_i64 k = 0; k < words[1].i64; k++) {
    const cpg_f64 sign = pivots && pivots[k] != k + 1 ? -1 : 1;
    cpg_f64 x = sign * diagonal[k * parts], y = parts == 2 ? sign * diagonal[2 * k + 1] : 0;
    power += cpg_split_power(&x, &y);
    const cpg_f64 next = parts == 2 ? re * x - im * y : re * x;
    if (parts == 2) im = re * y + im * x;
    re = next;
    power += cpg_split_power(&re, &im);
  }
  cpg_f64 *out = (cpg_f64 *)words[4].out + index * parts;
  out[0] = ldexp(re, power);
  if (parts == 2) out[1] = ldexp(im, power);
}

/* Lists pages as batched routines take them. Words: the first page, its bytes, and the list. */
CPG_FUNCTION void cpg_list_pages(cpg_i64 index, const cpg_word *words) {
  ((cpg_u64 *)words[2].out)[index] = words[0].u64 + (cpg_u64)index * words[1].u64;
}

#endif
