/* Convolutions and recursive filters, for every floating type. A GPU computes one output in each
 * call, or a tile or a patch of them. A CPU computes a strip of neighbours, so that its loops use
 * vector instructions. All add the terms of an output in the same order, unless a tile has swapped
 * the operands. */
#ifndef CPG_ROUTINES_FILTER_H
#define CPG_ROUTINES_FILTER_H

#include "../scalar.h"
#include "team.h"

/* The words of a convolution. Each of its axes has four. */
#define CPG_CONVOLVE_AXES 4
#define CPG_CONVOLVE_X 0
#define CPG_CONVOLVE_KERNEL 1
#define CPG_CONVOLVE_OUT 2
#define CPG_CONVOLVE_STRIP 3
#define CPG_CONVOLVE_ADDS 4      /* whether a strip adds to what is there */
#define CPG_CONVOLVE_EVERY_TAP 5 /* whether zeros count too, against Inf and NaN */
#define CPG_CONVOLVE_LENGTH(axis) (6 + 4 * (axis))
#define CPG_CONVOLVE_TAPS(axis) (7 + 4 * (axis))
#define CPG_CONVOLVE_OUTPUTS(axis) (8 + 4 * (axis))
#define CPG_CONVOLVE_SKIPPED(axis) (9 + 4 * (axis)) /* outputs of the full convolution */
/* For sums that are taken in parts. */
#define CPG_CONVOLVE_PARTIALS CPG_CONVOLVE_LENGTH(CPG_CONVOLVE_AXES)
#define CPG_CONVOLVE_PARTS (CPG_CONVOLVE_PARTIALS + 1)
#define CPG_CONVOLVE_COUNT (CPG_CONVOLVE_PARTIALS + 2) /* of the outputs */
/* Or for tiles; see typed/filter_tiles.h. The number of members that share a column is a power of
 * two. SPAN is the taps of one stage, and COUNT the tiles. FILTERED is a filter's axis, from 1, and
 * otherwise 0. SWAPPED says that the input and the kernel have changed places. */
#define CPG_TILE_LANE_BITS CPG_CONVOLVE_PARTIALS
#define CPG_TILE_SPAN(axis) (CPG_TILE_LANE_BITS + 1 + (axis))
#define CPG_TILE_COUNT(axis) (CPG_TILE_LANE_BITS + 3 + (axis))
#define CPG_TILE_PITCH (CPG_TILE_LANE_BITS + 5)
#define CPG_TILE_FILTERED (CPG_TILE_LANE_BITS + 6)
#define CPG_TILE_INITIAL (CPG_TILE_LANE_BITS + 7)
#define CPG_TILE_SWAPPED (CPG_TILE_LANE_BITS + 8)
/* Unless NULL, transforms have done the work, and this int tells whether they left any NaN. */
#define CPG_CONVOLVE_MARKED (CPG_TILE_LANE_BITS + 9)
#define CPG_CONVOLVE_WORDS (CPG_TILE_LANE_BITS + 10)
#define CPG_TILE_OWN 8 /* outputs of each member */
/* Elements that a member reads together, so that a GPU waits for memory once. */
#define CPG_TILE_BATCH 10
#define CPG_TILE_ROOM 2560
#define CPG_TILE_WEIGHTS 256

/* Or for transforms; see typed/filter_spectra.h. */
#define CPG_BLOCKS_AXES 3
#define CPG_BLOCKS_POINTS(axis) (CPG_CONVOLVE_PARTIALS + (axis))
#define CPG_BLOCKS_DATA CPG_BLOCKS_POINTS(CPG_BLOCKS_AXES)
#define CPG_BLOCKS_SIZE (CPG_BLOCKS_DATA + 1)
#define CPG_BLOCKS_FIRST (CPG_BLOCKS_DATA + 2)  /* of those in memory */
#define CPG_BLOCKS_SHARES (CPG_BLOCKS_DATA + 3) /* the surveys of the teams' shares */
#define CPG_BLOCKS_SURVEYS (CPG_BLOCKS_DATA + 4)
#define CPG_BLOCKS_SHARE 1024 /* points of each team */
/* The numbers of a survey. */
#define CPG_SURVEY_LARGEST 0
#define CPG_SURVEY_PEAK 1 /* where that is */
#define CPG_SURVEY_TOTAL 2
#define CPG_SURVEY_UNIT 3 /* the greatest power of two that divides every number */
#define CPG_SURVEY_NUMBERS 4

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
/* For lines that are filtered in parts; see typed/filter_parts.h. */
#define CPG_FILTER_PART_LENGTH words[9].i64
#define CPG_FILTER_PARTS words[10].i64 /* of each line */
#define CPG_FILTER_ALL_PARTS words[11].i64
#define CPG_FILTER_STATES words[12].out
#define CPG_FILTER_NEXT_STATES words[13].out
#define CPG_FILTER_POWERS words[14].in
#define CPG_FILTER_APART words[15].i64
#define CPG_FILTER_SPOILT words[16].out
#define CPG_FILTER_WRITES words[17].i64
#define CPG_FILTER_POLES words[18].i64 /* the order of the sweeps */
#define CPG_FILTER_WORDS 19
#define CPG_FILTER_RING 2048 /* places for a team's state in shared memory */
#define CPG_FILTER_STRIP 256
#define CPG_FILTER_RADIX 8
#define CPG_FILTER_BATCH 16 /* elements of each part that a team reads together */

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

CPG_FUNCTION cpg_i64 cpg_filter_line_start(cpg_i64 line, const cpg_word *words) {
  const cpg_i64 across = cpg_filter_digit(&line, CPG_FILTER_INNER);
  return across + line * CPG_FILTER_INNER * CPG_FILTER_LENGTH;
}

/* Has the input and the kernel change places. */
CPG_FUNCTION void cpg_swap_convolved(cpg_word *words) {
  CPG_UNROLLED
  for (int axis = -1; axis < CPG_CONVOLVE_AXES; axis++) {
    const int first = axis < 0 ? CPG_CONVOLVE_X : CPG_CONVOLVE_LENGTH(axis);
    const int second = axis < 0 ? CPG_CONVOLVE_KERNEL : CPG_CONVOLVE_TAPS(axis);
    const cpg_word kept = words[first];
    words[first] = words[second];
    words[second] = kept;
  }
}

/* A gap after each member's elements keeps the members in different banks of shared memory. */
CPG_FUNCTION int cpg_tile_padded(int at) { return at + (int)((unsigned)at / CPG_TILE_OWN); }

/* Finds the first output of a block along each axis, and tells whether there is such a block. */
CPG_FUNCTION int cpg_locate_block(cpg_i64 block, const cpg_word *words, int *first) {
  CPG_UNROLLED
  for (int axis = 0; axis < CPG_CONVOLVE_AXES; axis++) {
    const int points = axis < CPG_BLOCKS_AXES ? (int)words[CPG_BLOCKS_POINTS(axis)].i64 : 1;
    const int step = points - (int)words[CPG_CONVOLVE_TAPS(axis)].i64 + 1;
    const int blocks = ((int)words[CPG_CONVOLVE_OUTPUTS(axis)].i64 - 1) / step + 1;
    first[axis] = step * (int)cpg_filter_digit(&block, blocks);
  }
  return block == 0;
}

CPG_FUNCTION void cpg_locate_in_block(cpg_i64 point, const cpg_word *words, int *within) {
  within[0] = (int)cpg_filter_digit(&point, words[CPG_BLOCKS_POINTS(0)].i64);
  within[1] = (int)cpg_filter_digit(&point, words[CPG_BLOCKS_POINTS(1)].i64);
  within[2] = (int)point;
  within[3] = 0;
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
#define BITS 32
#define REAL
#include "typed/filter.h"
#define SUFFIX f64
#define BITS 64
#define REAL
#include "typed/filter.h"
#define SUFFIX c64
#define BITS 32
#include "typed/filter.h"
#define SUFFIX c128
#define BITS 64
#include "typed/filter.h"

#endif
