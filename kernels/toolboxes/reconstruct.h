/* Morphological reconstruction: values spread to their neighbours, but never above a limit.
 *
 * Truth values that spread both ways fill whole components, which a forest finds in four launches.
 * Anything else settles a tile at a time, in rounds. The words are those of neighbourhood.h. */
#ifndef CPG_TOOLBOXES_RECONSTRUCT_H
#define CPG_TOOLBOXES_RECONSTRUCT_H

#include "neighbourhood.h"

#define CPG_SPREAD_LIMIT 30
/* The latest round that changed anything, and then that of each tile. Or the forest. */
#define CPG_SPREAD_STATE 31
#define CPG_SPREAD_ROOM 3000
#define CPG_SPREAD_BATCH 8
/* The options that say that a value spreads to the next place along an axis, or to the last. */
#define CPG_SPREAD_FORWARD(axis) (1024 << 2 * (axis))
#define CPG_SPREAD_BACKWARD(axis) (2048 << 2 * (axis))
#define CPG_SPREAD_LOOK_BACK 8

CPG_FUNCTION void cpg_spread_clear(cpg_i64 index, const cpg_word *words) {
  ((cpg_i64 *)words[CPG_SPREAD_STATE].out)[index] = 0;
}

/* Whether the tile in one of the 27 directions changed in the last round, or has in this one. */
CPG_FUNCTION int cpg_spread_is_stirred(int direction, cpg_i64 index, const int *first,
                                       const cpg_word *words) {
  cpg_i64 other = index, stride = 1;
  int exists = direction != 13;
  CPG_UNROLLED
  for (int axis = 0; axis < CPG_NEAR_AXES; axis++, direction /= 3) {
    const int move = direction % 3 - 1, tiles = CPG_NEAR_INT(CPG_NEAR_TILES(axis));
    const int place = (first[axis] >> CPG_NEAR_INT(CPG_NEAR_BITS(axis))) + move;
    exists &= (unsigned)place < (unsigned)tiles;
    other += move * stride;
    stride *= tiles;
  }
  const cpg_i64 *rounds = (const cpg_i64 *)words[CPG_SPREAD_STATE].out;
  return exists && rounds[1 + other] + 1 >= words[CPG_NEAR_NUMBER].i64;
}

#define SUFFIX f32
#include "typed/reconstruct.h"
#define SUFFIX f64
#include "typed/reconstruct.h"
#define SUFFIX i32
#include "typed/reconstruct.h"
#define SUFFIX i64
#include "typed/reconstruct.h"

/* Element p is node p + 1 of the forest, and whatever is marked joins node 0. A parent is never
 * above its child, and only a root is given a new tree, so a stale parent is still an ancestor. */
#ifdef CPG_SOURCE_TEXT
#define CPG_SPREAD_PARENT(node) forest[node]
#define CPG_SPREAD_SET_PARENT(node, parent) (forest[node] = (parent))
#else
#define CPG_SPREAD_PARENT(node) __atomic_load_n(&forest[node], __ATOMIC_RELAXED)
#define CPG_SPREAD_SET_PARENT(node, parent)                                                        \
  __atomic_store_n(&forest[node], parent, __ATOMIC_RELAXED)
#endif

/* Shortens the path as it goes. */
CPG_FUNCTION cpg_u32 cpg_spread_root(cpg_u32 *forest, cpg_u32 node) {
  cpg_u32 parent = CPG_SPREAD_PARENT(node);
  while (parent != node && parent != 0) {
    const cpg_u32 next = CPG_SPREAD_PARENT(parent);
    if (next != parent) CPG_SPREAD_SET_PARENT(node, next);
    node = parent;
    parent = next;
  }
  return parent;
}

/* `a` is a node, and `b` is one or 0. */
CPG_FUNCTION void cpg_spread_unite(cpg_u32 *forest, cpg_u32 a, cpg_u32 b) {
  a = cpg_spread_root(forest, a);
  if (b) b = cpg_spread_root(forest, b);
  while (a != b) {
    const cpg_u32 high = a > b ? a : b;
    b = a > b ? b : a;
#ifdef CPG_SOURCE_TEXT
    a = atomicCAS(&forest[high], high, b);
#else
    a = __sync_val_compare_and_swap(&forest[high], high, b);
#endif
    if (a == high) return;
    if (a) a = cpg_spread_root(forest, a);
  }
}

/* Starts each run along the first axis as one tree. */
CPG_FUNCTION void cpg_spread_plant(cpg_i64 index, const cpg_word *words) {
  const cpg_b8 *limit = (const cpg_b8 *)words[CPG_SPREAD_LIMIT].in + index;
  if (!limit[0]) return;
  const int row = (int)((cpg_u32)index % (cpg_u32)words[CPG_NEAR_LENGTH(0)].i64);
  int back = 0;
  if (CPG_NEAR_HAS(CPG_SPREAD_FORWARD(0)))
    while (back < CPG_SPREAD_LOOK_BACK && back < row && limit[-1 - back]) back++;
  ((cpg_u32 *)words[CPG_SPREAD_STATE].out)[index + 1] = (cpg_u32)(index + 1 - back);
}

/* With all of a long run at it together, its paths halve at each step. */
CPG_FUNCTION void cpg_spread_flatten(cpg_i64 index, const cpg_word *words) {
  cpg_u32 *forest = (cpg_u32 *)words[CPG_SPREAD_STATE].out;
  if (!((const cpg_b8 *)words[CPG_SPREAD_LIMIT].in)[index]) return;
  const cpg_u32 root = cpg_spread_root(forest, (cpg_u32)index + 1);
  CPG_SPREAD_SET_PARENT(index + 1, root);
}

/* A tap is four words: an offset in the array, and a move along each axis. */
CPG_FUNCTION void cpg_spread_join(cpg_i64 index, const cpg_word *words) {
  const cpg_b8 *limit = (const cpg_b8 *)words[CPG_SPREAD_LIMIT].in + index;
  const cpg_b8 *marker = (const cpg_b8 *)words[CPG_NEAR_IN].in + index;
  if (!limit[0]) return;
  cpg_u32 *forest = (cpg_u32 *)words[CPG_SPREAD_STATE].out;
  cpg_u32 at[CPG_NEAR_AXES], rest = (cpg_u32)index;
  CPG_UNROLLED
  for (int axis = 0; axis < CPG_NEAR_AXES; axis++) {
    const cpg_u32 length = (cpg_u32)words[CPG_NEAR_LENGTH(axis)].i64;
    const cpg_u32 next = rest < length ? 0 : rest / length;
    at[axis] = rest - next * length;
    rest = next;
  }
  /* What the previous element of a run joins, this one need not. */
  const int follows = CPG_NEAR_HAS(CPG_SPREAD_FORWARD(0)) && at[0] > 0 && limit[-1];
  if (marker[0] && !(follows && marker[-1])) cpg_spread_unite(forest, (cpg_u32)index + 1, 0);
  const cpg_word *tap = (const cpg_word *)words[CPG_NEAR_TAPS].in;
  for (int k = CPG_NEAR_INT(CPG_NEAR_TAP_COUNT); k > 0; k--, tap += 1 + CPG_NEAR_AXES) {
    int exists = 1;
    CPG_UNROLLED
    for (int axis = 0; axis < CPG_NEAR_AXES; axis++)
      exists &= at[axis] + (cpg_u32)tap[1 + axis].i64 < (cpg_u32)words[CPG_NEAR_LENGTH(axis)].i64;
    if (!exists || !limit[tap[0].i64]) continue;
    if (follows && at[0] + (cpg_u32)tap[1].i64 > 0 && limit[tap[0].i64 - 1]) continue;
    cpg_spread_unite(forest, (cpg_u32)index + 1, (cpg_u32)(index + 1 + tap[0].i64));
  }
}

CPG_FUNCTION void cpg_spread_harvest(cpg_i64 index, const cpg_word *words) {
  ((cpg_b8 *)words[CPG_NEAR_OUT].out)[index] =
      ((const cpg_b8 *)words[CPG_SPREAD_LIMIT].in)[index] &&
      cpg_spread_root((cpg_u32 *)words[CPG_SPREAD_STATE].out, (cpg_u32)index + 1) == 0;
}

#endif
