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

/* Words, after those of the tiles: the image, the result, their two types, the image's rows,
 * columns and planes, the value outside, the first x and y of the result, whether the host's
 * products are fused, and the two rows of the matrix that takes [x; y; 1] into the image. */
CPG_FUNCTION void cpg_warp_pixel(int kernel, cpg_i64 index, const cpg_word *words) {
  cpg_i64 row = 0, column = 0, offsets[2][4];
  if (!cpg_find_pixel(index, words, &row, &column)) return;
  const void *in = words[3].in;
  const int type = (int)words[5].i64;
  const cpg_i64 rows = words[7].i64, size = rows * words[8].i64;
  const cpg_f64 x = words[11].f64 + (cpg_f64)column, y = words[12].f64 + (cpg_f64)row;
  const cpg_f64 margin = kernel == CPG_WARP_CUBIC ? 0.5 : 0;
  cpg_f64 parts[2], weights[2][4];
  int is_inside = 1;
  CPG_UNROLLED
  for (int axis = 0; axis < 2; axis++) {
    const cpg_word *map = words + (axis == 0 ? 17 : 14);
    const cpg_i64 length = words[7 + axis].i64, stride = axis == 0 ? 1 : rows;
    const cpg_f64 across = map[0].f64 * x;
    cpg_f64 point = words[13].i64 ? fma(map[1].f64, y, across) : across + map[1].f64 * y;
    point += map[2].f64;
    is_inside &= point >= 1 - margin && point <= (cpg_f64)length + margin;
    if (!is_inside) point = 1;
    const cpg_f64 node =
        kernel == CPG_WARP_CUBIC ? floor(point) : fmin(floor(point), (cpg_f64)(length - 1));
    const cpg_i64 cell = (cpg_i64)node - 1;
    parts[axis] = point - node;
    offsets[axis][0] = (cell + (kernel == CPG_WARP_BOX && parts[axis] >= 0.5)) * stride;
    if (kernel != CPG_WARP_CUBIC) continue;
    cpg_cubic_weights(parts[axis], weights[axis]);
    CPG_UNROLLED
    for (int k = 0; k < 4; k++)
      offsets[axis][k] = cpg_reflected_place(cell - 1 + k, length) * stride;
  }
  for (cpg_i64 plane = 0; plane < words[9].i64; plane++) {
    const cpg_i64 start = plane * size, at = start + offsets[0][0] + offsets[1][0];
    cpg_f64 value = words[10].f64;
    if (is_inside && kernel == CPG_WARP_CUBIC) {
      CPG_UNROLLED
      for (int j = 0; j < 4; j++) {
        cpg_f64 sum = 0;
        CPG_UNROLLED
        for (int i = 0; i < 4; i++) {
          const cpg_f64 term =
              cpg_load_pixel(in, type, start + offsets[0][i] + offsets[1][j]) * weights[0][i];
          sum = i == 0 ? term : sum + term;
        }
        value = j == 0 ? sum * weights[1][j] : value + sum * weights[1][j];
      }
    } else if (is_inside) {
      value = cpg_load_pixel(in, type, at);
    }
    if (is_inside && kernel == CPG_WARP_TRIANGLE) {
      const cpg_f64 right = cpg_load_pixel(in, type, at + rows) - value;
      const cpg_f64 down = cpg_load_pixel(in, type, at + 1) - value;
      const cpg_f64 twist = cpg_load_pixel(in, type, at + rows + 1) - value - right - down;
      value = value + right * parts[1] + down * parts[0] + twist * parts[1] * parts[0];
    }
    cpg_store_pixel(words[4].out, (int)words[6].i64,
                    row + (column + plane * words[1].i64) * words[0].i64, value);
  }
}

#define CPG_WARP_WITH(name, kernel)                                                                \
  CPG_FUNCTION void cpg_warp_##name(cpg_i64 index, const cpg_word *words) {                        \
    cpg_warp_pixel(kernel, index, words);                                                          \
  }
CPG_WARP_WITH(nearest, CPG_WARP_BOX)
CPG_WARP_WITH(linear, CPG_WARP_TRIANGLE)
CPG_WARP_WITH(cubic, CPG_WARP_CUBIC)
#undef CPG_WARP_WITH

#endif
