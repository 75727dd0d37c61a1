/* Moving windows. A line is seen with its padding, and a window is a range of places in that.
 *
 * A long window is not read element by element. Level k of a pyramid sums up each aligned run of
 * 16^k places, so a window is a few elements and nodes at either end, and larger nodes between. */
#ifndef CPG_ROUTINES_WINDOW_H
#define CPG_ROUTINES_WINDOW_H

#include "scan.h"

#define CPG_WINDOW_SHIFT 4
#define CPG_WINDOW_MOST_LEVELS 8
#define CPG_WINDOW_FEW 9 /* the median of a longer window is found in a sorted tile */

#define CPG_WINDOW_IN 0
#define CPG_WINDOW_OUT 1
#define CPG_WINDOW_INNER 2   /* the distance between a line's elements */
#define CPG_WINDOW_LENGTH 3  /* of a line */
#define CPG_WINDOW_EACH 4    /* how many indices a line has in this launch */
#define CPG_WINDOW_LEAD 5    /* the padding before a line */
#define CPG_WINDOW_PADDED 6  /* its length with all the padding */
#define CPG_WINDOW_BACK 7    /* how far before place i the window of result i starts */
#define CPG_WINDOW_WIDTH 8   /* of a whole window */
#define CPG_WINDOW_RESULTS 9 /* of a line */
#define CPG_WINDOW_OPTIONS 10
#define CPG_WINDOW_FILL 11
#define CPG_WINDOW_START 13 /* the fold of no elements. Like the fill, it has two words */
#define CPG_WINDOW_NODES 15
#define CPG_WINDOW_LINE_NODES 16 /* how many a line has */
#define CPG_WINDOW_LEVELS 17     /* that may be read */
#define CPG_WINDOW_SORTED 18
#define CPG_WINDOW_PLACES 19
#define CPG_WINDOW_STRIP 20
#define CPG_WINDOW_FIRST_NODE(level) (20 + (level))
#define CPG_WINDOW_WORDS (CPG_WINDOW_FIRST_NODE(CPG_WINDOW_MOST_LEVELS) + 1)

/* The options. */
#define CPG_WINDOW_FILLS 1
#define CPG_WINDOW_WRAPS 2
#define CPG_WINDOW_OMITS 4
#define CPG_WINDOW_BUILDS 8 /* the launch writes the nodes of the next level, and no results */
#define CPG_WINDOW_AVERAGES 16
#define CPG_WINDOW_UNBIASED 32
#define CPG_WINDOW_LOWER 64 /* of two middle elements */
#define CPG_WINDOW_UPPER 128
#define CPG_WINDOW_DEVIATES 256

/* A node of the moments: a count, a centre near the mean, and the sums of the distances from that
 * and of their squares. */
#define CPG_WINDOW_MOMENTS 4

CPG_FUNCTION int cpg_window_has(const cpg_word *words, int option) {
  return ((int)words[CPG_WINDOW_OPTIONS].i64 & option) != 0;
}

/* Gives the index's place among those of its line, which is `across` in its `page`. */
CPG_FUNCTION cpg_i64 cpg_window_locate(cpg_i64 index, const cpg_word *words, cpg_i64 *across,
                                       cpg_i64 *page) {
  const cpg_i64 inner = words[CPG_WINDOW_INNER].i64, each = words[CPG_WINDOW_EACH].i64;
  const cpg_i64 row = inner == 1 ? index : index / inner;
  *across = index - row * inner;
  *page = row < each ? 0 : row / each;
  return row - *page * each;
}

/* Where a line starts in an array whose lines are as long as word `length` says. */
CPG_FUNCTION cpg_i64 cpg_window_line(const cpg_word *words, int length, cpg_i64 across,
                                     cpg_i64 page) {
  return across + words[CPG_WINDOW_INNER].i64 * words[length].i64 * page;
}

/* Gives the first place of result or node `k`, and leaves its `end`. */
CPG_FUNCTION cpg_i64 cpg_window_range(const cpg_word *words, cpg_i64 k, cpg_i64 *end) {
  if (cpg_window_has(words, CPG_WINDOW_BUILDS)) {
    const int shift = CPG_WINDOW_SHIFT * ((int)words[CPG_WINDOW_LEVELS].i64 + 1);
    *end = (k + 1) << shift;
    return k << shift;
  }
  const cpg_i64 first = k - words[CPG_WINDOW_BACK].i64;
  *end = cpg_min_i64(first + words[CPG_WINDOW_WIDTH].i64, words[CPG_WINDOW_PADDED].i64);
  return cpg_max_i64(first, 0);
}

/* The run of the largest nodes that starts at `*at`. Gives their count, and moves past them. For
 * elements `*node` is -1, and otherwise it is the first one's place among the line's nodes. */
CPG_FUNCTION int cpg_window_run(const cpg_word *words, cpg_i64 *at, cpg_i64 end, cpg_i64 *node) {
  const int levels = (int)words[CPG_WINDOW_LEVELS].i64, last = (1 << CPG_WINDOW_SHIFT) - 1;
  cpg_i64 first = *at, left = end - first;
  int level = 0;
  for (; level < levels && (first & last) == 0 && left > last; level++) {
    first >>= CPG_WINDOW_SHIFT;
    left >>= CPG_WINDOW_SHIFT;
  }
  const cpg_i64 count = cpg_min_i64(left, level < levels ? last + 1 - (first & last) : 1 << 30);
  *node = level == 0 ? -1 : words[CPG_WINDOW_FIRST_NODE(level)].i64 + first;
  *at += count << (CPG_WINDOW_SHIFT * level);
  return (int)count;
}

/* Where node `k` of the level that is being built goes among the line's nodes. */
CPG_FUNCTION cpg_i64 cpg_window_new_node(const cpg_word *words, cpg_i64 k) {
  return words[CPG_WINDOW_FIRST_NODE(words[CPG_WINDOW_LEVELS].i64 + 1)].i64 + k;
}

#define SUFFIX f32
#define REAL cpg_f32
#include "typed/window.h"
#define SUFFIX f64
#define REAL cpg_f64
#include "typed/window.h"
#define SUFFIX c64
#define REAL cpg_f32
#include "typed/window.h"
#define SUFFIX c128
#define REAL cpg_f64
#include "typed/window.h"
#define SUFFIX i64
#include "typed/window.h"
#define SUFFIX u64
#include "typed/window.h"

#define SUFFIX f32
#include "typed/window_real.h"
#define SUFFIX f64
#include "typed/window_real.h"

#endif
