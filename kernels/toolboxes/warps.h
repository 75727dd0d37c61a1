/* The interpolation of imresize and imrotate. Terms, their order and their precision are the image
 * package's, so that an integer image rounds as it does there. */
#ifndef CPG_TOOLBOXES_WARPS_H
#define CPG_TOOLBOXES_WARPS_H

#include "../routines/team.h"
#include "pixels.h"

/* In the order of cpg_pixel_kernel. */
#define CPG_WARP_BOX 0
#define CPG_WARP_TRIANGLE 1
#define CPG_WARP_CUBIC 2
#define CPG_WARP_GIVEN 3

#define CPG_RESIZE_LINES 4 /* that share a call, and so its reads of the weights */

#define SUFFIX f32
#include "typed/warps.h"
#define SUFFIX f64
#include "typed/warps.h"

/* Keys's cubic, for the four pixels around a point that lies `part` past the second. */
CPG_FUNCTION void cpg_cubic_weights(cpg_f64 part, cpg_f64 *weights) {
  CPG_UNROLLED
  for (int k = 0; k < 4; k++) {
    const cpg_f64 apart = fabs(k - 1 - part), square = apart * apart, cube = square * apart;
    weights[k] = k == 1 || k == 2 ? 1.5 * cube - 2.5 * square + 1
                                  : -0.5 * cube + 2.5 * square - 4 * apart + 2;
  }
}

/* How many pixels of a row share a call, so that their reads are under way together. */
#define CPG_WARP_MOST_PIXELS 4
#define CPG_WARP_PIXELS(kernel) ((kernel) == CPG_WARP_CUBIC ? 1 : CPG_WARP_MOST_PIXELS)

/* Words, after those of the tiles, in which a column stands for a call's pixels: the image, the
 * result, their two types, the image's rows, columns and planes, the value outside, the first x and
 * y of the result, whether the host's products are fused, the two rows of the matrix that takes
 * [x; y; 1] into the image, and the result's columns.
 *
 * Tells whether a pixel lies in the image: past a row and a column, by a part of each. */
CPG_FUNCTION int cpg_warp_point(int kernel, cpg_f64 x, cpg_f64 y, const cpg_word *words, int *cells,
                                cpg_f64 *parts) {
  const cpg_f64 margin = kernel == CPG_WARP_CUBIC ? 0.5 : 0;
  int is_inside = 1;
  CPG_UNROLLED
  for (int axis = 0; axis < 2; axis++) {
    const cpg_word *map = words + (axis == 0 ? 17 : 14);
    const int length = (int)words[7 + axis].i64;
    const cpg_f64 across = map[0].f64 * x;
    cpg_f64 point = words[13].i64 ? fma(map[1].f64, y, across) : across + map[1].f64 * y;
    point += map[2].f64;
    is_inside &= (point >= 1 - margin) & (point <= length + margin);
    if (!is_inside) point = 1;
    const int node = kernel == CPG_WARP_CUBIC ? (int)point : cpg_min_i32((int)point, length - 1);
    parts[axis] = point - node;
    cells[axis] = node - 1 + (kernel == CPG_WARP_BOX && parts[axis] >= 0.5);
  }
  return is_inside;
}

CPG_FUNCTION cpg_f64 cpg_cubic_value(int type, cpg_i64 start, const int *cells,
                                     const cpg_f64 *parts, const cpg_word *words) {
  cpg_f64 weights[2][4], value = 0;
  cpg_i64 rows[4];
  cpg_cubic_weights(parts[0], weights[0]);
  cpg_cubic_weights(parts[1], weights[1]);
  CPG_UNROLLED
  for (int i = 0; i < 4; i++) rows[i] = cpg_reflected_place(cells[0] - 1LL + i, words[7].i64);
  CPG_UNROLLED
  for (int j = 0; j < 4; j++) {
    const cpg_i64 top =
        start + cpg_reflected_place(cells[1] - 1LL + j, words[8].i64) * words[7].i64;
    cpg_f64 sum = 0;
    CPG_UNROLLED
    for (int i = 0; i < 4; i++) {
      const cpg_f64 term = cpg_load_pixel(words[3].in, type, top + rows[i]) * weights[0][i];
      sum = i == 0 ? term : sum + term;
    }
    value = j == 0 ? sum * weights[1][j] : value + sum * weights[1][j];
  }
  return value;
}

/* Of the plane from `start`. A point outside also has cells that may be read. */
CPG_FUNCTION cpg_f64 cpg_warped_value(int kernel, int type, cpg_i64 start, int is_inside,
                                      const int *cells, const cpg_f64 *parts,
                                      const cpg_word *words) {
  if (kernel == CPG_WARP_CUBIC)
    return is_inside ? cpg_cubic_value(type, start, cells, parts, words) : words[10].f64;
  const void *in = words[3].in;
  const int rows = (int)words[7].i64;
  const cpg_i64 at = start + cells[0] + (cpg_i64)cells[1] * rows;
  cpg_f64 value = cpg_load_pixel(in, type, at);
  if (kernel == CPG_WARP_TRIANGLE) {
    const cpg_f64 right = cpg_load_pixel(in, type, at + rows) - value;
    const cpg_f64 down = cpg_load_pixel(in, type, at + 1) - value;
    const cpg_f64 twist = cpg_load_pixel(in, type, at + rows + 1) - value - right - down;
    value = value + right * parts[1] + down * parts[0] + twist * parts[1] * parts[0];
  }
  return is_inside ? value : words[10].f64;
}

CPG_FUNCTION void cpg_warp_pixels(int kernel, int type, int result_type, cpg_i64 index,
                                  const cpg_word *words) {
  cpg_i64 row = 0, first = 0;
  if (!cpg_find_pixel(index, words, &row, &first)) return;
  first *= CPG_WARP_PIXELS(kernel);
  const cpg_f64 x = words[11].f64 + (cpg_f64)first, y = words[12].f64 + (cpg_f64)row;
  int is_inside[CPG_WARP_MOST_PIXELS], cells[CPG_WARP_MOST_PIXELS][2];
  cpg_f64 parts[CPG_WARP_MOST_PIXELS][2];
  CPG_UNROLLED
  for (int k = 0; k < CPG_WARP_PIXELS(kernel); k++)
    is_inside[k] = cpg_warp_point(kernel, x + k, y, words, cells[k], parts[k]);
  CPG_ROLLED
  for (cpg_i64 plane = 0; plane < words[9].i64; plane++) {
    const cpg_i64 start = plane * words[7].i64 * words[8].i64;
    const cpg_i64 to = row + (first + plane * words[20].i64) * words[0].i64;
    cpg_f64 values[CPG_WARP_MOST_PIXELS];
    CPG_UNROLLED
    for (int k = 0; k < CPG_WARP_PIXELS(kernel); k++)
      values[k] = cpg_warped_value(kernel, type, start, is_inside[k], cells[k], parts[k], words);
    CPG_UNROLLED
    for (int k = 0; k < CPG_WARP_PIXELS(kernel); k++)
      if (first + k < words[20].i64)
        cpg_store_pixel(words[4].out, result_type, to + k * words[0].i64, values[k]);
  }
}

/* The usual types have code of their own, with no branch between two reads. */
CPG_FUNCTION void cpg_warp_by_type(int kernel, cpg_i64 index, const cpg_word *words) {
  const int type = (int)words[6].i64;
  if (type == CPG_PIXEL_F64)
    cpg_warp_pixels(kernel, CPG_PIXEL_F64, CPG_PIXEL_F64, index, words);
  else if (type == CPG_PIXEL_F32)
    cpg_warp_pixels(kernel, CPG_PIXEL_F32, CPG_PIXEL_F32, index, words);
  else if (type == CPG_PIXEL_U8)
    cpg_warp_pixels(kernel, CPG_PIXEL_U8, CPG_PIXEL_U8, index, words);
  else
    cpg_warp_pixels(kernel, (int)words[5].i64, type, index, words);
}

#define CPG_WARP_WITH(name, kernel)                                                                \
  CPG_FUNCTION void cpg_warp_##name(cpg_i64 index, const cpg_word *words) {                        \
    cpg_warp_by_type(kernel, index, words);                                                        \
  }
CPG_WARP_WITH(nearest, CPG_WARP_BOX)
CPG_WARP_WITH(linear, CPG_WARP_TRIANGLE)
CPG_WARP_WITH(cubic, CPG_WARP_CUBIC)
#undef CPG_WARP_WITH

#endif
