/* The exact Euclidean distance transform, one axis at a time.
 *
 * Each element of a line has a cost, its squared distance over the earlier axes. Each then looks
 * for the first element that is cheapest to reach. That choice never moves back along a line, so a
 * few elements choose first, and bound the search of those between them, level by level. */
#ifndef CPG_TOOLBOXES_DISTANCE_H
#define CPG_TOOLBOXES_DISTANCE_H

#include "../routines/team.h"
#include "../scalar.h"

#define CPG_NEAREST_LEVEL_BITS 3
#define CPG_NEAREST_BATCH 4 /* reads that are under way together, on each side */
#define CPG_NEAREST_AXES 12

/* Words: the sites or the costs, the new costs, the choices, the stride and length of a line, the
 * spacing, the bits of this level's step, its elements in a line, and whether it is the first. */
CPG_FUNCTION void cpg_choose_nearest(int of_sites, cpg_i64 index, const cpg_word *words) {
  const cpg_i64 stride = words[3].i64, each = words[7].i64;
  const int last = (int)words[4].i64 - 1, bits = (int)words[6].i64;
  const cpg_f64 spacing = words[5].f64, never = cpg_infinity_f64();
  const cpg_i64 rest = of_sites ? index : index / stride, outer = rest / each;
  const cpg_i64 start = index - rest * stride + outer * stride * words[4].i64;
  const cpg_i64 wanted = (rest - outer * each) << bits;
  const int own = (int)cpg_min_i64(wanted, last);
  cpg_i32 *choices = (cpg_i32 *)words[2].out + start;
  int low = 0, high = last;
  if (!words[8].i64) {
    const cpg_i64 wide = (cpg_i64)1 << (bits + CPG_NEAREST_LEVEL_BITS), before = wanted & -wide;
    if (own == last || own == before) return;
    const int a = choices[before * stride], b = choices[cpg_min_i64(before + wide, last) * stride];
    /* Rounding can put two equally good choices out of order. */
    low = cpg_min_i32(a, b);
    high = cpg_max_i32(a, b);
  }
  cpg_f64 best = never;
  int choice = low;
  for (int left = cpg_min_i32(cpg_max_i32(own, low), high), right = left + 1;;
       left -= CPG_NEAREST_BATCH, right += CPG_NEAREST_BATCH) {
    const cpg_f64 back = ((cpg_f64)own - left) * spacing, on = ((cpg_f64)right - own) * spacing;
    const int goes_left = left >= low && back * back <= best;
    const int goes_right = right <= high && on * on < best;
    if (!goes_left && !goes_right) break;
    CPG_UNROLLED
    for (int k = 0; k < 2 * CPG_NEAREST_BATCH; k++) {
      const int at = k & 1 ? cpg_min_i32(right + k / 2, high) : cpg_max_i32(left - k / 2, low);
      const cpg_f64 apart = (cpg_f64)(at - own) * spacing;
      const cpg_f64 base = !of_sites ? ((const cpg_f64 *)words[0].in)[start + at * stride]
                           : ((const cpg_b8 *)words[0].in)[start + at] ? 0
                                                                       : never;
      const cpg_f64 cost = base + apart * apart;
      if (cost < best || (cost == best && at < choice)) {
        best = cost;
        choice = at;
      }
    }
    left = cpg_max_i32(left, low);
    right = cpg_min_i32(right, high);
  }
  choices[own * stride] = choice;
  ((cpg_f64 *)words[1].out)[start + own * stride] = best;
}

CPG_FUNCTION void cpg_choose_nearest_site(cpg_i64 index, const cpg_word *words) {
  cpg_choose_nearest(1, index, words);
}

CPG_FUNCTION void cpg_choose_nearest_cost(cpg_i64 index, const cpg_word *words) {
  cpg_choose_nearest(0, index, words);
}

/* Words: the costs, which become distances, the choices of all axes, the subscripts or null, the
 * count, the rank, and each axis's length and spacing. */
#define CPG_NEAREST_LENGTH(axis) (5 + 2 * (axis))
#define CPG_NEAREST_SPACING(axis) (6 + 2 * (axis))

CPG_FUNCTION void cpg_finish_distances(cpg_i64 index, const cpg_word *words) {
  cpg_f64 cost = ((const cpg_f64 *)words[0].in)[index];
  cpg_i32 *subscripts = (cpg_i32 *)words[2].out;
  const int rank = (int)words[4].i64;
  if (cost == cpg_infinity_f64()) {
    cpg_i64 rest = index;
    cost = 0;
    for (int axis = 0; axis < rank; axis++) {
      const cpg_i64 length = words[CPG_NEAREST_LENGTH(axis)].i64, site = axis == 0 ? -1 : 0;
      const cpg_f64 apart = (cpg_f64)(rest % length - site) * words[CPG_NEAREST_SPACING(axis)].f64;
      cost += apart * apart;
      rest /= length;
      if (subscripts) subscripts[index * rank + axis] = (cpg_i32)site;
    }
  } else if (subscripts) {
    cpg_i64 at = index, rest = index, stride = words[3].i64;
    for (int axis = rank - 1; axis >= 0; axis--) {
      stride /= words[CPG_NEAREST_LENGTH(axis)].i64;
      const cpg_i32 choice = ((const cpg_i32 *)words[1].in)[axis * words[3].i64 + at];
      const cpg_i64 own = rest / stride;
      subscripts[index * rank + axis] = choice;
      at += (choice - own) * stride;
      rest -= own * stride;
    }
  }
  ((cpg_f64 *)words[0].out)[index] = sqrt(cost);
}

#endif
