/* The exact Euclidean distance transform, one axis at a time.
 *
 * Along the first axis, the nearest site on each side is looked up in a tree of bits. After that
 * each element of a line has a cost, its squared distance over the earlier axes, and looks for the
 * first element that is cheapest to reach. That choice never moves back along a line, so a few
 * elements choose first, and bound the search of those between them, level by level. */
#ifndef CPG_TOOLBOXES_DISTANCE_H
#define CPG_TOOLBOXES_DISTANCE_H

#include "../routines/atomic.h"
#include "../routines/team.h"
#include "../scalar.h"

#define CPG_NEAREST_LEVEL_BITS 3
#define CPG_NEAREST_GROUP (1 << CPG_NEAREST_LEVEL_BITS)
#define CPG_NEAREST_BATCH 4 /* reads that are under way together */
#define CPG_NEAREST_AXES 12

/* The tree's lowest tier has a bit for each element, and each later one a bit for each word of the
 * one before, which tells if that has any. This counts a tier's words. */
CPG_FUNCTION cpg_i64 cpg_tier_size(cpg_i64 count, int tier) {
  return ((count - 1) >> 6 * (tier + 1)) + 1;
}

/* Words: the sites or the tier below, this tier, the count of the former, and this tier's number.
 */
CPG_FUNCTION void cpg_mark_sites(cpg_i64 index, const cpg_word *words) {
  const cpg_b8 *sites = (const cpg_b8 *)words[0].in;
  const cpg_u64 *below = (const cpg_u64 *)words[0].in;
  const int present = (int)cpg_min_i64(words[2].i64 - 64 * index, 64);
  cpg_u64 marks = 0;
  if (words[3].i64 == 0) {
    CPG_UNROLLED
    for (int k = 0; k < 64; k++) marks |= (cpg_u64)(k < present && sites[64 * index + k]) << k;
  } else {
    CPG_UNROLLED
    for (int k = 0; k < 64; k++) marks |= (cpg_u64)(k < present && below[64 * index + k]) << k;
  }
  ((cpg_u64 *)words[1].out)[index] = marks;
}

CPG_FUNCTION int cpg_first_mark(cpg_u64 marks, int direction) {
  return 63 - cpg_leading_zeros(direction > 0 ? marks & (~marks + 1) : marks);
}

/* The first site from `at` to `end`, going in `direction`, or -1. */
CPG_FUNCTION cpg_i64 cpg_next_site(const cpg_u64 *tree, cpg_i64 count, cpg_i64 at, cpg_i64 end,
                                   int direction) {
  for (int tier = 0;; tree += cpg_tier_size(count, tier++)) {
    const int own = (int)(at & 63);
    const cpg_u64 marks = tree[at >> 6] & (direction > 0 ? ~0ULL << own : ~0ULL >> (63 - own));
    if (marks) {
      at += cpg_first_mark(marks, direction) - own;
      while (tier > 0) {
        tree -= cpg_tier_size(count, --tier);
        at = 64 * at + cpg_first_mark(tree[at], direction);
      }
      return (direction > 0 ? at <= end : at >= end) ? at : -1;
    }
    if (at >> 6 == end >> 6 * (tier + 1)) return -1;
    at = (at >> 6) + direction;
  }
}

/* The routines that choose share these words: the tree or the costs, the new costs, null or the
 * choices, whether the new costs are final and so become distances, the length of a line, and the
 * spacing. */
CPG_FUNCTION void cpg_store_choice(cpg_i64 at, cpg_f64 cost, int choice, const cpg_word *words) {
  ((cpg_f64 *)words[1].out)[at] = words[3].i64 ? sqrt(cost) : cost;
  if (words[2].out) ((cpg_i32 *)words[2].out)[at] = choice;
}

/* Word 6: the count. */
CPG_FUNCTION void cpg_choose_site(cpg_i64 index, const cpg_word *words) {
  const cpg_u64 *tree = (const cpg_u64 *)words[0].in;
  const cpg_i64 start = index - index % words[4].i64;
  const cpg_i64 back = cpg_next_site(tree, words[6].i64, index, start, -1);
  const cpg_i64 on = cpg_next_site(tree, words[6].i64, index, start + words[4].i64 - 1, 1);
  const cpg_i64 site = back < 0 || (on >= 0 && on - index < index - back) ? on : back;
  const cpg_f64 apart = (int)(site - index) * words[5].f64;
  cpg_store_choice(index, site < 0 ? cpg_infinity_f64() : apart * apart,
                   site < 0 ? 0 : (int)(site - start), words);
}

/* Along later axes, a line's posts are the first element of each group, and the last of all.
 * Words from 6: the stride, null or the posts' choices, the last post, the calls for a line, the
 * bits of this level's step in posts, and whether it is the first level.
 *
 * Finds where a call's line starts and which of its calls this is, and gives its posts' choices. */
CPG_FUNCTION cpg_i32 *cpg_find_posts(cpg_i64 index, const cpg_word *words, cpg_i64 *start,
                                     int *call) {
  const cpg_i64 stride = words[6].i64, rest = index / stride, outer = rest / words[9].i64;
  const cpg_i64 inner = index - rest * stride;
  *start = inner + outer * stride * words[4].i64;
  *call = (int)(rest - outer * words[9].i64);
  return words[7].out ? (cpg_i32 *)words[7].out + inner + outer * stride * (words[8].i64 + 1) : 0;
}

/* Narrows a search to two posts' choices. Rounding can put equally good ones out of order. */
CPG_FUNCTION void cpg_bound_search(const cpg_i32 *posts, int first, int span, const cpg_word *words,
                                   int *low, int *high) {
  const int a = posts[first * words[6].i64];
  const int b = posts[cpg_min_i32(first + span, (int)words[8].i64) * words[6].i64];
  *low = cpg_min_i32(a, b);
  *high = cpg_max_i32(a, b);
}

/* The posts of a coarse level are far apart, so each searches outwards by itself. */
CPG_FUNCTION void cpg_choose_outwards(cpg_i64 index, const cpg_word *words) {
  cpg_i64 start = 0;
  int call = 0;
  cpg_i32 *posts = cpg_find_posts(index, words, &start, &call);
  const cpg_i64 stride = words[6].i64;
  const int last = (int)words[8].i64;
  const cpg_f64 *costs = (const cpg_f64 *)words[0].in + start, spacing = words[5].f64;
  const int post = cpg_min_i32(call << words[10].i64, last);
  int low = 0, high = (int)words[4].i64 - 1;
  const int own = (int)cpg_min_i64((cpg_i64)post * CPG_NEAREST_GROUP, high);
  if (!words[11].i64) {
    const int span = CPG_NEAREST_GROUP << words[10].i64;
    if (post == last || call % CPG_NEAREST_GROUP == 0) return;
    cpg_bound_search(posts, post & -span, span, words, &low, &high);
  }
  cpg_f64 best = cpg_infinity_f64();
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
      const cpg_f64 cost = costs[at * stride] + apart * apart;
      if (cost < best || (cost == best && at < choice)) {
        best = cost;
        choice = at;
      }
    }
    left = cpg_max_i32(left, low);
    right = cpg_min_i32(right, high);
  }
  posts[post * stride] = choice;
}

/* In the two finest levels a call chooses for a group of posts, or of elements, which share its
 * reads. */
CPG_FUNCTION void cpg_choose_together(int of_posts, cpg_i64 index, const cpg_word *words) {
  cpg_i64 start = 0;
  int call = 0;
  cpg_i32 *posts = cpg_find_posts(index, words, &start, &call);
  const cpg_i64 stride = words[6].i64;
  const int last = (int)words[8].i64;
  const cpg_f64 *costs = (const cpg_f64 *)words[0].in + start, spacing = words[5].f64;
  const int step = of_posts ? CPG_NEAREST_GROUP : 1, post = call * step;
  const int first = post * CPG_NEAREST_GROUP, length = (int)words[4].i64;
  int low = 0, high = length - 1, choices[CPG_NEAREST_GROUP];
  if (posts) cpg_bound_search(posts, post, step, words, &low, &high);
  cpg_f64 best[CPG_NEAREST_GROUP];
  CPG_UNROLLED
  for (int k = 0; k < CPG_NEAREST_GROUP; k++) {
    best[k] = cpg_infinity_f64();
    choices[k] = low;
  }
  for (int at = low; at <= high; at += CPG_NEAREST_BATCH) {
    cpg_f64 bases[CPG_NEAREST_BATCH];
    CPG_UNROLLED
    for (int j = 0; j < CPG_NEAREST_BATCH; j++)
      bases[j] = at + j <= high ? costs[(at + j) * stride] : cpg_infinity_f64();
    const cpg_f64 ahead = at - first;
    CPG_UNROLLED
    for (int j = 0; j < CPG_NEAREST_BATCH; j++) {
      CPG_UNROLLED
      for (int k = 0; k < CPG_NEAREST_GROUP; k++) {
        const cpg_f64 apart = (ahead + (j - k * step)) * spacing, cost = bases[j] + apart * apart;
        choices[k] = cost < best[k] ? at + j : choices[k];
        best[k] = cost < best[k] ? cost : best[k];
      }
    }
  }
  CPG_UNROLLED
  for (int k = 0; k < CPG_NEAREST_GROUP; k++) {
    if (of_posts && k > 0 && post + k < last) posts[(post + k) * stride] = choices[k];
    if (!of_posts && first + k < length)
      cpg_store_choice(start + (first + k) * stride, best[k], choices[k], words);
  }
}

CPG_FUNCTION void cpg_choose_for_posts(cpg_i64 index, const cpg_word *words) {
  cpg_choose_together(1, index, words);
}

CPG_FUNCTION void cpg_choose_for_elements(cpg_i64 index, const cpg_word *words) {
  cpg_choose_together(0, index, words);
}

/* Words: the distances, the choices of all axes, the subscripts or null, the count, the rank, the
 * tree's last word, the calls, and each axis's length and spacing. */
#define CPG_NEAREST_LENGTH(axis) (7 + 2 * (axis))
#define CPG_NEAREST_SPACING(axis) (8 + 2 * (axis))

CPG_FUNCTION void cpg_measure_without_sites(cpg_i64 index, const cpg_word *words) {
  cpg_i32 *subscripts = (cpg_i32 *)words[2].out;
  const int rank = (int)words[4].i64;
  cpg_i64 rest = index;
  cpg_f64 cost = 0;
  for (int axis = 0; axis < rank; axis++) {
    const cpg_i64 length = words[CPG_NEAREST_LENGTH(axis)].i64, site = axis == 0 ? -1 : 0;
    const cpg_f64 apart = (cpg_f64)(rest % length - site) * words[CPG_NEAREST_SPACING(axis)].f64;
    cost += apart * apart;
    rest /= length;
    if (subscripts) subscripts[index * rank + axis] = (cpg_i32)site;
  }
  ((cpg_f64 *)words[0].out)[index] = sqrt(cost);
}

CPG_FUNCTION void cpg_follow_choices(cpg_i64 index, const cpg_word *words) {
  const int rank = (int)words[4].i64;
  cpg_i64 at = index, rest = index, stride = words[3].i64;
  for (int axis = rank - 1; axis >= 0; axis--) {
    stride /= words[CPG_NEAREST_LENGTH(axis)].i64;
    const cpg_i32 choice = ((const cpg_i32 *)words[1].in)[axis * words[3].i64 + at];
    const cpg_i64 own = rest / stride;
    ((cpg_i32 *)words[2].out)[index * rank + axis] = choice;
    at += (choice - own) * stride;
    rest -= own * stride;
  }
}

CPG_FUNCTION void cpg_finish_distances(cpg_i64 index, const cpg_word *words) {
  const int has_sites = *(const cpg_u64 *)words[5].in != 0;
  if (has_sites && !words[2].out) return;
  for (; index < words[3].i64; index += words[6].i64)
    if (has_sites)
      cpg_follow_choices(index, words);
    else
      cpg_measure_without_sites(index, words);
}

#endif
