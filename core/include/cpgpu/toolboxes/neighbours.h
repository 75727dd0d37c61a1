/* Distances between points, and the least or greatest few of many values. Neither waits. */
#ifndef CPGPU_TOOLBOXES_NEIGHBOURS_H
#define CPGPU_TOOLBOXES_NEIGHBOURS_H

#include "../scope.h"

/* What is summed over the coordinates x and y of two points. */
typedef enum {
  CPG_SUM_OF_SQUARES,    /* (x - y)^2 */
  CPG_SUM_OF_POWERS,     /* |x - y|^power */
  CPG_LARGEST_GAP,       /* no sum, but the largest |x - y| that is not NaN. It has no weights */
  CPG_SUM_OF_UNEQUAL,    /* x != y */
  CPG_SUM_OF_CANBERRA,   /* |x - y| / (|x| + |y|), or 0 if both are */
  CPG_SUM_OF_CHI_SQUARE, /* (x - y)^2 / (x + y + eps) */
  CPG_SUM_OF_SHANNON     /* the relative entropies of both to their mean */
} cpg_distance_sum;

typedef struct {
  cpg_distance_sum sum;
  double power;
  double scale; /* multiplies the sum */
  bool root;    /* the square root of that is taken */
} cpg_metric;

/* Element (i, j) is the distance from row i of `x` to row j of `y`. `weights`, unless NULL, has one
 * for each column. All have one type, which is real single or double. */
cpg_status cpg_distances(const cpg_metric *metric, cpg_array *x, cpg_array *y, cpg_array *weights,
                         cpg_array **out);

/* The `count` least or `greatest` elements of the real `x` along `axis`, best first, and their
 * int64 places. Equals keep their order, and NaN comes last. `count` is at most the length. */
cpg_array *cpg_in_extremes(cpg_scope *s, cpg_array *x, int axis, int64_t count, bool greatest,
                           cpg_array **places);

#endif
