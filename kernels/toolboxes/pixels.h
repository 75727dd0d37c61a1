/* What the routines that resample an image share: types that are chosen at run time, and tiles. */
#ifndef CPG_TOOLBOXES_PIXELS_H
#define CPG_TOOLBOXES_PIXELS_H

#include "../scalar.h"

/* The real types, in the order of cpg_dtype. */
#define CPG_PIXEL_TYPES(X)                                                                         \
  X(1, i8) X(2, i16) X(3, i32) X(4, i64) X(5, u8) X(6, u16) X(7, u32) X(8, u64)
#define CPG_PIXEL_BOOL 0
#define CPG_PIXEL_U8 5
#define CPG_PIXEL_F32 9
#define CPG_PIXEL_F64 10

/* Of a bool, uint8, float32 or float64 array. */
CPG_FUNCTION cpg_f64 cpg_load_pixel(const void *data, int type, cpg_i64 at) {
  if (type == CPG_PIXEL_F64) return ((const cpg_f64 *)data)[at];
  if (type == CPG_PIXEL_F32) return ((const cpg_f32 *)data)[at];
  return ((const cpg_u8 *)data)[at];
}

/* Converts as Octave does. */
CPG_FUNCTION void cpg_store_pixel(void *data, int type, cpg_i64 at, cpg_f64 value) {
#define CPG_STORE_AS(code, suffix)                                                                 \
  case code: ((cpg_##suffix *)data)[at] = cpg_cast_f64_##suffix(value); break;
  if (type == CPG_PIXEL_F32)
    ((cpg_f32 *)data)[at] = cpg_cast_f64_f32(value);
  else if (type == CPG_PIXEL_F64)
    ((cpg_f64 *)data)[at] = value;
  else
    switch (type) {
      CPG_PIXEL_TYPES(CPG_STORE_AS)
    default: ((cpg_b8 *)data)[at] = value != 0;
    }
#undef CPG_STORE_AS
}

/* Neighbouring calls take a tile of the result, so that they read one patch of the image however it
 * is turned. Words: the rows, the columns, and the bits of a tile's height. False past the edge. */
#define CPG_PIXEL_TILE_BITS 8

CPG_FUNCTION int cpg_find_pixel(cpg_i64 index, const cpg_word *words, cpg_i64 *row,
                                cpg_i64 *column) {
  const int bits = (int)words[2].i64, own = (int)index & ((1 << CPG_PIXEL_TILE_BITS) - 1);
  const cpg_u32 tile = (cpg_u32)(index >> CPG_PIXEL_TILE_BITS);
  const cpg_u32 down = (cpg_u32)((words[0].i64 - 1) >> bits) + 1;
  *row = (cpg_i64)(tile % down) << bits | (own & ((1 << bits) - 1));
  *column = (cpg_i64)(tile / down) << (CPG_PIXEL_TILE_BITS - bits) | own >> bits;
  return *row < words[0].i64 && *column < words[1].i64;
}

/* The place in 0 to `length - 1` that `at` repeats, if the line and its mirror image have this
 * `period`, and `at` mirrors to `turn - at`. */
CPG_FUNCTION_APART cpg_i64 cpg_folded_place(cpg_i64 at, cpg_i64 length, cpg_i64 period,
                                            cpg_i64 turn) {
  if (length == 1) return 0;
  at %= period;
  if (at < 0) at += period;
  return at < length ? at : turn - at;
}

/* With the first and the last element repeated. */
CPG_FUNCTION cpg_i64 cpg_reflected_place(cpg_i64 at, cpg_i64 length) {
  return at >= 0 && at < length ? at : cpg_folded_place(at, length, 2 * length, 2 * length - 1);
}

#endif
