/* Filters that make each result from a neighbourhood of an array: sums, extrema and ranks.
 *
 * A neighbourhood is a list of taps, each an offset and a value. A team copies a tile of up to
 * three axes into shared memory, with its margins and what lies past the array's edges, so that a
 * tap is one read there. Where no tile serves, the same functions read an array that was padded
 * before.
 *
 * Elements are converted as they are copied, so four working types serve every type of array. */
#ifndef CPG_TOOLBOXES_NEIGHBOURHOOD_H
#define CPG_TOOLBOXES_NEIGHBOURHOOD_H

#include "../routines/filter.h"
#include "../scalar.h"

#define CPG_NEAR_AXES 3
#define CPG_NEAR_TEAM 256
#define CPG_NEAR_OWN_BITS 3 /* a member's results lie along one axis */
#define CPG_NEAR_OWN (1 << CPG_NEAR_OWN_BITS)
#define CPG_NEAR_TILE_BITS 11
#define CPG_NEAR_WARP_BITS 5
#define CPG_NEAR_BATCH 5 /* elements that a member reads together */
#define CPG_NEAR_ROOM(bytes) ((bytes) == 8 ? 6000 : 8192)
#define CPG_NEAR_RECIPROCAL_BITS 22

#define CPG_NEAR_IN 0
#define CPG_NEAR_OUT 1
#define CPG_NEAR_TAPS 2 /* two words each: an offset, and a value of the working type */
#define CPG_NEAR_TAP_COUNT 3
#define CPG_NEAR_IN_TYPE 4
#define CPG_NEAR_OUT_TYPE 5
#define CPG_NEAR_EDGE 6
#define CPG_NEAR_FILL 7
#define CPG_NEAR_OPTIONS 8
#define CPG_NEAR_NUMBER 9  /* a sum's divisor, an extremum's start, a rank, or a round */
#define CPG_NEAR_LOWEST 10 /* of integer results: doubles for a sum, and otherwise keys */
#define CPG_NEAR_HIGHEST 11
#define CPG_NEAR_LENGTH(axis) (12 + (axis))
#define CPG_NEAR_RESULTS(axis) (15 + (axis))
#define CPG_NEAR_BEFORE(axis) (18 + (axis))
#define CPG_NEAR_BITS(axis) (21 + (axis)) /* a tile has a power of two of results each way */
#define CPG_NEAR_SPAN(axis) (24 + (axis)) /* with the margins. The high half is its reciprocal */
#define CPG_NEAR_TILES(axis) (27 + (axis))
#define CPG_NEAR_CORNERS 30 /* without tiles: where each result's neighbourhood starts */
#define CPG_NEAR_WORDS 32
/* Without tiles, the results are seen as three axes, and those of a call lie along the second. */
#define CPG_NEAR_GROUPS CPG_NEAR_TILES(1) /* calls along that axis */
#define CPG_NEAR_APART CPG_NEAR_BITS(1)   /* a call's results: 1, or else the number of groups */
#define CPG_NEAR_STEP CPG_NEAR_SPAN(1)    /* from one of their neighbourhoods to the next */

/* The types, numbered as in cpgpu/types.h. */
#define CPG_NEAR_I8 1
#define CPG_NEAR_I16 2
#define CPG_NEAR_I32 3
#define CPG_NEAR_I64 4
#define CPG_NEAR_U8 5
#define CPG_NEAR_U16 6
#define CPG_NEAR_U32 7
#define CPG_NEAR_U64 8
#define CPG_NEAR_F32 9
#define CPG_NEAR_F64 10

/* The edges, numbered as in cpgpu/toolboxes/neighbourhood.h. */
#define CPG_NEAR_FILLS 0
#define CPG_NEAR_NEAREST 1
#define CPG_NEAR_PERIODIC 2
#define CPG_NEAR_SYMMETRIC 3

/* The options. With one of the first two, a signed integer is the key of another type's bits. */
#define CPG_NEAR_UNSIGNED_KEYS 1
#define CPG_NEAR_FLOATING_KEYS 2
#define CPG_NEAR_EVEN 4        /* each tap after the first stands for its opposite about that too */
#define CPG_NEAR_ODD 8         /* likewise, with the other sign */
#define CPG_NEAR_FROM_FIRST 16 /* start from the first tap */
#define CPG_NEAR_FUSED 32
#define CPG_NEAR_SATURATES 64
#define CPG_NEAR_GREATEST 128
#define CPG_NEAR_HEIGHTS 256
#define CPG_NEAR_TRUTHS 512

#define CPG_NEAR_INT(word) ((int)words[word].i64)
#define CPG_NEAR_HAS(option) (CPG_NEAR_INT(CPG_NEAR_OPTIONS) & (option))

/* The place of the element that is seen at `place`, or -1 for the fill. */
CPG_FUNCTION int cpg_near_source(int place, int length, int edge) {
  if ((unsigned)place < (unsigned)length) return place;
  if (edge == CPG_NEAR_FILLS) return -1;
  if (edge == CPG_NEAR_NEAREST || length == 1) return place < 0 ? 0 : length - 1;
  const unsigned own = (unsigned)length, twice = edge == CPG_NEAR_SYMMETRIC;
  const unsigned period = edge == CPG_NEAR_PERIODIC ? own : 2 * (own - 1 + twice);
  const unsigned rest = (unsigned)(place < 0 ? -1 - place : place) % period;
  const unsigned phase = place < 0 ? period - 1 - rest : rest;
  return (int)(phase < own ? phase : period - twice - phase);
}

CPG_FUNCTION_APART cpg_i64 cpg_near_outside(int i, int j, int k, int rows, int columns, int layers,
                                            int edge) {
  i = cpg_near_source(i, rows, edge);
  j = cpg_near_source(j, columns, edge);
  k = cpg_near_source(k, layers, edge);
  return (i | j | k) < 0 ? -1 : i + rows * (j + (cpg_i64)columns * k);
}

/* Finds a tile's first result along each axis, and gives its page. */
CPG_FUNCTION cpg_i64 cpg_near_locate(cpg_i64 index, const cpg_word *words, int *first) {
  unsigned rest = (unsigned)index;
  CPG_UNROLLED
  for (int axis = 0; axis < CPG_NEAR_AXES; axis++) {
    const unsigned tiles = (unsigned)words[CPG_NEAR_TILES(axis)].i64;
    const unsigned next = rest < tiles ? 0 : rest / tiles;
    first[axis] = (int)(rest - next * tiles) << CPG_NEAR_INT(CPG_NEAR_BITS(axis));
    rest = next;
  }
  return rest;
}

/* The coordinates of an element of a tile with its margins. `count` is at most CPG_NEAR_TEAM. */
CPG_FUNCTION void cpg_near_split(int count, const cpg_word *words, int *at) {
  CPG_UNROLLED
  for (int axis = 0; axis < CPG_NEAR_AXES - 1; axis++) {
    const int reciprocal = (int)(words[CPG_NEAR_SPAN(axis)].u64 >> 32);
    const int next = (count * reciprocal) >> CPG_NEAR_RECIPROCAL_BITS;
    at[axis] = count - next * CPG_NEAR_INT(CPG_NEAR_SPAN(axis));
    count = next;
  }
  at[CPG_NEAR_AXES - 1] = count;
}

/* Finds the coordinates of result `spot` of a tile, and gives where its neighbourhood starts. */
CPG_FUNCTION int cpg_near_spot(int spot, const cpg_word *words, int *at) {
  const int bits0 = CPG_NEAR_INT(CPG_NEAR_BITS(0)), bits1 = CPG_NEAR_INT(CPG_NEAR_BITS(1));
  at[0] = spot & ((1 << bits0) - 1);
  at[1] = (spot >> bits0) & ((1 << bits1) - 1);
  at[2] = spot >> (bits0 + bits1);
  return at[0] + CPG_NEAR_INT(CPG_NEAR_SPAN(0)) * (at[1] + CPG_NEAR_INT(CPG_NEAR_SPAN(1)) * at[2]);
}

/* NVIDIA's compiler would save a register by computing the number again for every tap. */
CPG_FUNCTION int cpg_near_kept(int number) {
#ifdef CPG_SOURCE_TEXT
  asm volatile("" : "+r"(number));
#endif
  return number;
}

/* Finds a member's first result, and how far apart its results are. They are neighbours, and so
 * share what they read, unless that would scatter the reads of a warp. */
CPG_FUNCTION int cpg_near_first_spot(int member, const cpg_word *words, int *at, int *apart,
                                     int *step) {
  const int bits0 = CPG_NEAR_INT(CPG_NEAR_BITS(0)), bits1 = CPG_NEAR_INT(CPG_NEAR_BITS(1));
  const int below = bits0 + bits1 < CPG_NEAR_TILE_BITS ? bits0 + bits1 : bits0;
  const int spots =
      bits0 >= CPG_NEAR_WARP_BITS && bits0 < CPG_NEAR_TILE_BITS ? 1 << below : CPG_NEAR_TEAM;
  const int low = member & (spots - 1);
  *step = cpg_near_kept(cpg_near_spot(spots, words, apart));
  return cpg_near_kept(cpg_near_spot(low + (member - low) * CPG_NEAR_OWN, words, at));
}

CPG_FUNCTION cpg_i64 cpg_near_result_index(const int *at, cpg_i64 page, const cpg_word *words) {
  const cpg_i64 layer = at[2] + words[CPG_NEAR_RESULTS(2)].i64 * page;
  return at[0] + words[CPG_NEAR_RESULTS(0)].i64 * (at[1] + words[CPG_NEAR_RESULTS(1)].i64 * layer);
}

/* Moves coordinates from a tile to the array, and tells whether there is such a result. */
CPG_FUNCTION int cpg_near_place(int *at, const int *first, const cpg_word *words) {
  int exists = 1;
  CPG_UNROLLED
  for (int axis = 0; axis < CPG_NEAR_AXES; axis++) {
    at[axis] += first[axis];
    exists &= at[axis] < CPG_NEAR_INT(CPG_NEAR_RESULTS(axis));
  }
  return exists;
}

/* How many of a member's results exist: the first is `at`, and each is `apart` from the last. */
CPG_FUNCTION int cpg_near_share(const int *at, const int *apart, const cpg_word *words) {
  const int left = apart[0]   ? CPG_NEAR_INT(CPG_NEAR_RESULTS(0)) - at[0]
                   : apart[1] ? CPG_NEAR_INT(CPG_NEAR_RESULTS(1)) - at[1]
                              : CPG_NEAR_INT(CPG_NEAR_RESULTS(2)) - at[2];
  const int advance = apart[0] + apart[1] + apart[2];
  if (left > (CPG_NEAR_OWN - 1) * advance) return CPG_NEAR_OWN;
  return (left + advance - 1) / advance;
}

/* Without tiles: turns the index of a call into that of its first result, and gives how many exist.
 */
CPG_FUNCTION int cpg_near_group(cpg_i64 *index, const cpg_word *words) {
  const cpg_i64 inner = words[CPG_NEAR_RESULTS(0)].i64, length = words[CPG_NEAR_RESULTS(1)].i64;
  const cpg_i64 apart = words[CPG_NEAR_APART].i64, across = cpg_filter_digit(index, inner);
  const cpg_i64 place =
      cpg_filter_digit(index, words[CPG_NEAR_GROUPS].i64) * (apart > 1 ? 1 : CPG_NEAR_OWN);
  int count = CPG_NEAR_OWN;
  while (count > 1 && place + (count - 1) * apart >= length) count--;
  *index = across + inner * (place + length * *index);
  return count;
}

CPG_FUNCTION void cpg_near_put_whole(cpg_i64 index, cpg_i64 whole, const cpg_word *words) {
  void *out = words[CPG_NEAR_OUT].out;
  const int type = CPG_NEAR_INT(CPG_NEAR_OUT_TYPE);
  if (type == CPG_NEAR_U8 || type == CPG_NEAR_I8)
    ((cpg_u8 *)out)[index] = (cpg_u8)whole;
  else if (type == CPG_NEAR_U16 || type == CPG_NEAR_I16)
    ((cpg_u16 *)out)[index] = (cpg_u16)whole;
  else
    ((cpg_u32 *)out)[index] = (cpg_u32)whole;
}

#define CPG_NEAR_TYPED(name) CPG_PASTE(cpg_near_##name##_, SUFFIX)
#define CPG_NEAR_T CPG_PASTE(cpg_, SUFFIX)

/* A filter is a function of: where a first neighbourhood starts, the step to the next one, how
 * many can be read, how many results exist, the first one's index, the step to the next one, the
 * options of the keys that are still to be made, and the words. This gives it its two routines. */
#define CPG_NEAR_TILE_ROUTINE(routine, filter)                                                     \
  CPG_FUNCTION void routine(cpg_i64 index, const cpg_word *words) {                                \
    CPG_SHARED CPG_NEAR_T tile[CPG_NEAR_ROOM(sizeof(CPG_NEAR_T))];                                 \
    int first[CPG_NEAR_AXES];                                                                      \
    const cpg_i64 page = cpg_near_locate(index, words, first);                                     \
    CPG_EACH(member, CPG_NEAR_TEAM) {                                                              \
      CPG_NEAR_TYPED(load)(tile, member, words[CPG_NEAR_IN].in, first, page, words);               \
    }                                                                                              \
    CPG_EACH(member, CPG_NEAR_TEAM) {                                                              \
      int at[CPG_NEAR_AXES], apart[CPG_NEAR_AXES], step;                                           \
      const int corner = cpg_near_first_spot(member, words, at, apart, &step);                     \
      if (cpg_near_place(at, first, words))                                                        \
        filter(tile + corner, step, CPG_NEAR_OWN, cpg_near_share(at, apart, words),                \
               cpg_near_result_index(at, page, words), cpg_near_result_index(apart, 0, words), 0,  \
               words);                                                                             \
    }                                                                                              \
  }
#define CPG_NEAR_DIRECT_ROUTINE(routine, filter, element, own)                                     \
  CPG_FUNCTION void routine(cpg_i64 index, const cpg_word *words) {                                \
    const cpg_i64 corner = ((const cpg_i64 *)words[CPG_NEAR_CORNERS].in)[index];                   \
    const int count = (own) == 1 ? 1 : cpg_near_group(&index, words);                              \
    filter((const element *)words[CPG_NEAR_IN].in + corner, words[CPG_NEAR_STEP].i64, own, count,  \
           index, words[CPG_NEAR_APART].i64 * words[CPG_NEAR_RESULTS(0)].i64,                      \
           CPG_NEAR_INT(CPG_NEAR_OPTIONS), words);                                                 \
  }
#define CPG_NEAR_FILTER(name) CPG_NEAR_FILTER_OF(name, CPG_NEAR_T)
#define CPG_NEAR_FILTER_OF(name, element)                                                          \
  CPG_FUNCTION void name(const element *x, cpg_i64 step, int own, int count, cpg_i64 index,        \
                         cpg_i64 index_step, int keys, const cpg_word *words)
/* Over the neighbourhoods of a filter, so that their numbers stay in registers. */
#define CPG_NEAR_EACH_OWN(k)                                                                       \
  CPG_UNROLLED                                                                                     \
  for (int k = 0; k < CPG_NEAR_OWN; k++)                                                           \
    if (k < own)

#include "typed/neighbourhood_truths.h"

#define SUFFIX f32
#include "typed/neighbourhood.h"
#include "typed/neighbourhood_sum.h"
#undef SUFFIX

#define SUFFIX f64
#define NARROWER cpg_f32
#include "typed/neighbourhood.h"
#include "typed/neighbourhood_sum.h"
#undef NARROWER
#undef SUFFIX

#define SUFFIX i32
#define KEY_BITS 32
#include "typed/neighbourhood.h"
#include "typed/neighbourhood_rank.h"
#undef KEY_BITS
#undef SUFFIX

#define SUFFIX i64
#define KEY_BITS 64
#include "typed/neighbourhood.h"
#include "typed/neighbourhood_rank.h"
#undef KEY_BITS
#undef SUFFIX

#endif
