/* Convolutions and recursive filters, for every floating type. A GPU computes one output in each
 * call. A CPU computes a strip of neighbours, so that its loops use vector instructions. Both add
 * the terms of an output in the same order. */
#ifndef CPG_ROUTINES_FILTER_H
#define CPG_ROUTINES_FILTER_H

#include "../scalar.h"

/* The words of a convolution. Each of its axes has four. */
#define CPG_CONVOLVE_AXES 4
#define CPG_CONVOLVE_X 0
#define CPG_CONVOLVE_KERNEL 1
#define CPG_CONVOLVE_OUT 2
#define CPG_CONVOLVE_STRIP 3
#define CPG_CONVOLVE_ADDS 4 /* whether a strip adds to what is there */
#define CPG_CONVOLVE_LENGTH(axis) (5 + 4 * (axis))
#define CPG_CONVOLVE_TAPS(axis) (6 + 4 * (axis))
#define CPG_CONVOLVE_OUTPUTS(axis) (7 + 4 * (axis))
#define CPG_CONVOLVE_SKIPPED(axis) (8 + 4 * (axis)) /* outputs of the full convolution */
/* For sums that are taken in parts. */
#define CPG_CONVOLVE_PARTIALS CPG_CONVOLVE_LENGTH(CPG_CONVOLVE_AXES)
#define CPG_CONVOLVE_PARTS (CPG_CONVOLVE_PARTIALS + 1)
#define CPG_CONVOLVE_COUNT (CPG_CONVOLVE_PARTIALS + 2) /* of the outputs */
#define CPG_CONVOLVE_WORDS (CPG_CONVOLVE_PARTIALS + 3)

/* The words of a filter. */
#define CPG_FILTER_FORWARD words[0].in
#define CPG_FILTER_FEEDBACK words[1].in
#define CPG_FILTER_X words[2].in
#define CPG_FILTER_INITIAL words[3].in
#define CPG_FILTER_OUT words[4].out
#define CPG_FILTER_FINAL words[5].out
#define CPG_FILTER_ORDER words[6].i64
#define CPG_FILTER_INNER words[7].i64
#define CPG_FILTER_LENGTH words[8].i64
#define CPG_FILTER_STRIP 256

#ifdef CPG_SOURCE_TEXT
#define CPG_FILTER_VECTOR_LOOP
#else
#define CPG_FILTER_VECTOR_LOOP _Pragma("omp simd")
#endif

/* Takes the lowest digit off `*number`. A GPU divides 64-bit numbers slowly. */
CPG_FUNCTION cpg_i64 cpg_filter_digit(cpg_i64 *number, cpg_i64 base) {
  const cpg_i64 whole = *number;
  if (whole < base)
    *number = 0;
  else if (base > 1)
    *number = whole >> 32 ? whole / base : (cpg_i64)((cpg_u32)whole / (cpg_u32)base);
  return whole - *number * base;
}

/* Defines `place`, an output's place in the full convolution along `axis`, and the lowest and
 * highest taps that meet the input there. Takes the coordinate off `rest`. */
#define CPG_CONVOLVE_REACH(INDEX, axis)                                                            \
  const INDEX length##axis = (INDEX)words[CPG_CONVOLVE_LENGTH(axis)].i64;                          \
  const INDEX taps##axis = (INDEX)words[CPG_CONVOLVE_TAPS(axis)].i64;                              \
  const INDEX place##axis =                                                                        \
      (INDEX)cpg_filter_digit(&rest, words[CPG_CONVOLVE_OUTPUTS(axis)].i64) +                      \
      (INDEX)words[CPG_CONVOLVE_SKIPPED(axis)].i64;                                                \
  const INDEX low##axis = place##axis < length##axis ? 0 : place##axis - length##axis + 1;         \
  const INDEX high##axis = place##axis < taps##axis ? place##axis : taps##axis - 1

/* Loops over the kernel's columns that meet the input. */
#define CPG_CONVOLVE_COLUMNS(INDEX)                                                                \
  for (INDEX tap3 = high3; tap3 >= low3; tap3--)                                                   \
    for (INDEX tap2 = high2; tap2 >= low2; tap2--)                                                 \
      for (INDEX tap1 = high1; tap1 >= low1; tap1--)
#define CPG_CONVOLVE_KERNEL_COLUMN (tap1 + taps1 * (tap2 + taps2 * tap3))
#define CPG_CONVOLVE_X_COLUMN                                                                      \
  (place1 - tap1 + length1 * (place2 - tap2 + length2 * (place3 - tap3)))

#define SUFFIX f32
#define REAL
#include "typed/filter.h"
#define SUFFIX f64
#define REAL
#include "typed/filter.h"
#define SUFFIX c64
#include "typed/filter.h"
#define SUFFIX c128
#include "typed/filter.h"

#endif
