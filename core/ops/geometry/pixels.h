/* The host's side of kernels/toolboxes/pixels.h. */
#ifndef CPG_GEOMETRY_PIXELS_H
#define CPG_GEOMETRY_PIXELS_H

#include "core/graph/steps.h"
#include "cpgpu/toolboxes/geometry.h"
#include "kernels/toolboxes/pixels.h"

_Static_assert(CPG_PIXEL_BOOL == CPG_BOOL && CPG_PIXEL_U8 == CPG_UINT8 &&
                   CPG_PIXEL_F32 == CPG_FLOAT32 && CPG_PIXEL_F64 == CPG_FLOAT64,
               "the routines know the types by their numbers");

/* The smaller floating type that holds every value of this one. */
static inline cpg_dtype cpg_pixel_float(cpg_dtype dtype) {
  return dtype == CPG_FLOAT32 || cpg_dtype_size(dtype) <= 2 ? CPG_FLOAT32 : CPG_FLOAT64;
}

/* Fills the three words of `cpg_find_pixel`, and gives the number of calls. */
static inline int64_t cpg_tile_pixels(int64_t rows, int64_t columns, cpg_word *words) {
  enum { WARP_BITS = 5 };
  int bits = 0;
  while (bits < WARP_BITS && rows > (int64_t)1 << bits) bits++;
  while (bits < CPG_PIXEL_TILE_BITS && columns <= (int64_t)1 << (CPG_PIXEL_TILE_BITS - bits - 1))
    bits++;
  words[0].i64 = rows;
  words[1].i64 = columns;
  words[2].i64 = bits;
  return cpg_divide_up(rows, (int64_t)1 << bits) *
             cpg_divide_up(columns, (int64_t)1 << (CPG_PIXEL_TILE_BITS - bits))
         << CPG_PIXEL_TILE_BITS;
}

/* For operands that may yet turn out complex. */
static inline cpg_status cpg_accept_real_pixels(cpg_array *x) {
  CPG_TRY(cpg_settle(x));
  return cpg_has_parts(x) ? CPG_FAIL(CPG_ERROR_TYPE, "the array must be real") : CPG_OK;
}

#endif
