/* Connected regions, as a forest in which each element points towards the root of its region. The
 * result is each element's leader: the element by whose place the region is numbered, or -1. */
#ifndef CPG_TOOLBOXES_LABELS_H
#define CPG_TOOLBOXES_LABELS_H

#include "../routines/atomic.h"
#include "../routines/team.h"
#include "../scalar.h"

/* Words of the routines that make the first element the leader: the mask, the parents, and two that
 * each routine names. Then come the lengths, and two words for each neighbouring line along the
 * first axis: how far back it lies, and its traits. */
#define CPG_LABEL_AXES 16
#define CPG_LABEL_LINES 6
#define CPG_LABEL_LENGTH(axis) (4 + (axis))
#define CPG_LABEL_LINE(line) (4 + CPG_LABEL_AXES + 2 * (line))
/* Traits: the faces of the array on which an element lacks that line, which of the three nearest
 * elements in it are neighbours, and whether a run along the first axis is connected. */
#define CPG_LABEL_FACE(axis, is_last) (1ULL << ((axis) + CPG_LABEL_AXES * (is_last)))
#define CPG_LABEL_STEP(step) (1ULL << (33 + (step)))
#define CPG_LABEL_RUNS (1ULL << 35)

#define SUFFIX i32
#define BITS_OF_PLACE cpg_u32
#include "typed/labels.h"
#define SUFFIX i64
#define BITS_OF_PLACE cpg_u64
#include "typed/labels.h"

/* The rest finds the leaders that bwlabel's scan down the columns would. There an element with no
 * earlier neighbour starts a region, and where two regions meet, the one on a certain side wins and
 * keeps its leader. Whether they were still two depends on all earlier meetings.
 *
 * So in each round every tree joins another by its earliest meeting, which at least halves their
 * number. A tree's state is the time at which its leader last changed, above that leader: the
 * latest change in a region stands. Two elements that are one below the other cannot both be
 * meetings, so a pair has one slot, whose number serves as the time.
 *
 * Few slots are meetings, and fewer in each round. So each call lists its own at the front of its
 * share of the slots, and drops those that are over.
 *
 * Words: the mask, the parents, the rows, whether corners connect, the trees, the length of each
 * call's list, each meeting's losing side, winning side and the state that it passes on, the last
 * round that had work, this round, the slots, the calls, the leaders, and each meeting's slot. */
#define CPG_TREE_STATE(root) (2 * (cpg_i64)(root))
#define CPG_TREE_EARLIEST(root) (2 * (cpg_i64)(root) + 1) /* the key of its earliest meeting */

CPG_FUNCTION void cpg_start_meetings(cpg_i64 slot, const cpg_word *words) {
  const cpg_b8 *mask = (const cpg_b8 *)words[0].in;
  const int rows = (int)words[2].i64, corners = (int)words[3].i64, pairs = (rows - 1) / 2 + 1;
  const int column = (int)slot / pairs, first = 2 * ((int)slot % pairs);
  int loser = -1, winner = -1;
  for (int row = first; row < rows && row - first < 2; row++) {
    const int at = column * rows + row, left = at - rows;
    if (!mask[at]) continue;
    const int above = row > 0 && mask[at - 1], beside = column > 0 && mask[left];
    const int high = column > 0 && row > 0 && mask[left - 1];
    const int low = corners && column > 0 && row + 1 < rows && mask[left + 1];
    int parent = above ? at - 1 : at;
    if (low) parent = left + 1;
    if (beside) parent = left;
    if (corners && high) parent = left - 1;
    if (corners ? low && !beside && (high || above) : above && beside && !high) {
      loser = high ? left + 1 : at - 1;
      winner = parent;
    }
    ((cpg_i32 *)words[1].out)[at] = parent;
    if (parent != at) continue;
    ((cpg_u64 *)words[4].out)[CPG_TREE_STATE(at)] = (cpg_u64)at;
    ((cpg_u64 *)words[4].out)[CPG_TREE_EARLIEST(at)] = 0;
  }
  ((cpg_i32 *)words[6].out)[slot] = loser;
  ((cpg_i32 *)words[7].out)[slot] = winner;
  if (slot == 0) *(cpg_i64 *)words[9].out = 0;
}

CPG_FUNCTION void cpg_list_meeting(cpg_i64 entry, cpg_i32 slot, cpg_i32 loser, cpg_i32 winner,
                                   const cpg_word *words) {
  ((cpg_i32 *)words[6].out)[entry] = loser;
  ((cpg_i32 *)words[7].out)[entry] = winner;
  ((cpg_i32 *)words[14].out)[entry] = slot;
}

CPG_FUNCTION void cpg_list_meetings(cpg_i64 index, const cpg_word *words) {
  const cpg_i64 slots = words[11].i64, calls = words[12].i64;
  cpg_i32 listed = 0;
  for (cpg_i64 first = index; first < slots; first += CPG_BATCH * calls) {
    cpg_i32 losers[CPG_BATCH], winners[CPG_BATCH];
    CPG_UNROLLED
    for (int k = 0; k < CPG_BATCH; k++) {
      const cpg_i64 slot = first + k * calls;
      losers[k] = slot < slots ? ((const cpg_i32 *)words[6].in)[slot] : -1;
      winners[k] = slot < slots ? ((const cpg_i32 *)words[7].in)[slot] : -1;
    }
    CPG_UNROLLED
    for (int k = 0; k < CPG_BATCH; k++)
      if (losers[k] >= 0)
        cpg_list_meeting(index + calls * listed++, (cpg_i32)(first + k * calls), losers[k],
                         winners[k], words);
  }
  ((cpg_i32 *)words[5].out)[index] = listed;
}

/* Later rounds and earlier meetings have larger keys. */
CPG_FUNCTION cpg_u64 cpg_meeting_key(cpg_i64 round, cpg_i32 slot) {
  return (cpg_u64)round << 32 | (cpg_u32)~slot;
}

CPG_FUNCTION void cpg_offer_meetings(cpg_i64 index, const cpg_word *words) {
  cpg_i32 *parents = (cpg_i32 *)words[1].out, *length = (cpg_i32 *)words[5].out + index;
  cpg_u64 *trees = (cpg_u64 *)words[4].out;
  cpg_u64 *busy = (cpg_u64 *)words[9].out;
  const cpg_i64 round = words[10].i64, calls = words[12].i64;
  if ((cpg_i64)*busy < round - 1) return;
  cpg_i32 listed = 0;
  for (cpg_i64 entry = index, end = index + calls * *length; entry < end; entry += calls) {
    const cpg_i32 slot = ((const cpg_i32 *)words[14].in)[entry];
    const cpg_i32 winning = ((const cpg_i32 *)words[7].in)[entry];
    const cpg_u64 passed = round > 1 ? ((const cpg_u64 *)words[8].in)[entry] : 0;
    const cpg_i32 loser = cpg_root_of_i32(parents, ((const cpg_i32 *)words[6].in)[entry]);
    const cpg_i32 winner = cpg_root_of_i32(parents, winning);
    if (loser == winner) {
      if (passed) cpg_atomic_raise(&trees[CPG_TREE_STATE(loser)], passed);
      continue;
    }
    cpg_list_meeting(index + calls * listed++, slot, loser, winner, words);
    cpg_atomic_raise(&trees[CPG_TREE_EARLIEST(loser)], cpg_meeting_key(round, slot));
    cpg_atomic_raise(&trees[CPG_TREE_EARLIEST(winner)], cpg_meeting_key(round, slot));
  }
  *length = listed;
  if (listed > 0 && (cpg_i64)*busy < round) *busy = (cpg_u64)round;
}

CPG_FUNCTION void cpg_join_at_meetings(cpg_i64 index, const cpg_word *words) {
  cpg_i32 *parents = (cpg_i32 *)words[1].out;
  const cpg_u64 *trees = (const cpg_u64 *)words[4].in;
  const cpg_i64 round = words[10].i64, calls = words[12].i64;
  if (*(const cpg_i64 *)words[9].in < round) return;
  const cpg_i64 end = index + calls * ((const cpg_i32 *)words[5].in)[index];
  for (cpg_i64 entry = index; entry < end; entry += calls) {
    const cpg_i32 loser = ((const cpg_i32 *)words[6].in)[entry];
    const cpg_i32 winner = ((const cpg_i32 *)words[7].in)[entry];
    const cpg_i32 slot = ((const cpg_i32 *)words[14].in)[entry];
    const cpg_u64 losing = trees[CPG_TREE_STATE(loser)], winning = trees[CPG_TREE_STATE(winner)];
    const cpg_u64 key = cpg_meeting_key(round, slot), now = (cpg_u64)slot << 32;
    cpg_u64 passed = 0;
    if (trees[CPG_TREE_EARLIEST(loser)] == key) {
      parents[loser] = winner;
      if (losing > now) passed = losing;
    } else if (trees[CPG_TREE_EARLIEST(winner)] == key) {
      parents[winner] = loser;
      passed = winning > now ? winning : now | (cpg_u32)winning;
    }
    ((cpg_u64 *)words[8].out)[entry] = passed;
  }
}

CPG_FUNCTION void cpg_read_winners(cpg_i64 index, const cpg_word *words) {
  cpg_i32 leader = -1;
  if (((const cpg_b8 *)words[0].in)[index]) {
    const cpg_i32 root = cpg_root_of_i32((cpg_i32 *)words[1].out, (cpg_i32)index);
    leader = (cpg_i32)(cpg_u32)((const cpg_u64 *)words[4].in)[CPG_TREE_STATE(root)];
  }
  ((cpg_i32 *)words[13].out)[index] = leader;
}

#endif
