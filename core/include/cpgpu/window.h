/* Statistics of a window that moves along an axis. */
#ifndef CPGPU_WINDOW_H
#define CPGPU_WINDOW_H

#include "types.h"

typedef enum {
  /* Those of integers are CPG_FLOAT64. */
  CPG_WINDOW_SUM,
  CPG_WINDOW_PRODUCT,
  CPG_WINDOW_MEAN,
  CPG_WINDOW_VARIANCE,
  /* In the order of `cpg_sort`. The extrema always skip NaN. */
  CPG_WINDOW_MIN,
  CPG_WINDOW_MAX,
  CPG_WINDOW_MEDIAN,
  /* The mean distance from the mean, and the median one from the median. */
  CPG_WINDOW_MEAN_DEVIATION,
  CPG_WINDOW_MEDIAN_DEVIATION,
  CPG_WINDOW_STATISTIC_COUNT
} cpg_window_statistic;

/* What becomes of a window that reaches past an end. */
typedef enum {
  CPG_ENDS_SHRINK,
  CPG_ENDS_DISCARD, /* it has no result, so the axis gets shorter */
  CPG_ENDS_FILL,
  CPG_ENDS_NEAREST,
  CPG_ENDS_PERIODIC
} cpg_window_ends;

typedef struct {
  cpg_window_statistic statistic;
  int axis;
  int64_t before, after; /* how far it reaches from its own element */
  cpg_window_ends ends;
  double fill;   /* converted as by `cpg_cast` */
  bool omit_nan; /* NaNs of the array are no elements, and a line of nothing else is not filled */
  bool saturate; /* as for `cpg_median` */
  bool unbiased; /* a variance is over one less than the count, unless that is 1 */
} cpg_window;

/* Each result comes from its own window alone, so nothing large or infinite lingers. Up to 48
 * elements are added in order. Only the deviations cost as much as every window's length. */
cpg_status cpg_moving(cpg_array *x, const cpg_window *window, cpg_array **out);

#endif
