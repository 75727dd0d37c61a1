/* Connected regions, their statistics, and distances from them. Masks are CPG_BOOL. */
#ifndef CPGPU_TOOLBOXES_REGIONS_H
#define CPGPU_TOOLBOXES_REGIONS_H

#include "../types.h"

enum { CPG_MOST_REGION_AXES = 16 };

/* Numbers the regions of `mask` from 1, in the linear order of their first elements. `neighbours`
 * is symmetric, and has the rank of the mask and a length of 3 on each axis. NULL stands for the
 * neighbours that share a face. `*count` has rank 0. Both are int32 if they can be, else int64. */
cpg_status cpg_label_regions(cpg_array *mask, const bool *neighbours, cpg_array **labels,
                             cpg_array **count);
/* Likewise for the 4 or, with `corners`, 8 neighbours in a matrix, in the order of bwlabel. */
cpg_status cpg_label_as_bwlabel(cpg_array *mask, bool corners, cpg_array **labels,
                                cpg_array **count);

/* The exact float64 distance to the nearest of the `sites`, with a spacing for each axis. Unless
 * NULL, `*places` gets that site's int32 subscripts, along a new first axis. Of equally near ones
 * it is the first in linear order. If there is none, one is taken to lie at (-1, 0, 0, ...). */
cpg_status cpg_exact_distances(cpg_array *sites, const double *spacing, cpg_array **distances,
                               cpg_array **places);

typedef enum {
  CPG_METRIC_EUCLIDEAN,
  CPG_METRIC_CHESSBOARD,
  CPG_METRIC_CITYBLOCK,
  CPG_METRIC_QUASI_EUCLIDEAN
} cpg_metric;

/* The float32 distances that bwdist's sweeps find in a matrix, or Inf. Unless NULL, `*places` gets
 * each site's uint32 linear index from 1, or 0. Lengths are from 2 to 32000. Waits. */
cpg_status cpg_swept_distances(cpg_array *sites, cpg_metric metric, cpg_array **distances,
                               cpg_array **places);

typedef enum {
  CPG_REGION_SUM,
  CPG_REGION_MEAN,
  CPG_REGION_VARIANCE,
  CPG_REGION_DEVIATION,
  CPG_REGION_MINIMUM,
  CPG_REGION_MAXIMUM,
  /* These have a last axis for the subscripts. */
  CPG_REGION_CENTRE,
  CPG_REGION_MINIMUM_PLACE,
  CPG_REGION_MAXIMUM_PLACE
} cpg_region_statistic;

/* A statistic of `x`, under SciPy's rules, where `labels` equals each of `index`. With no index it
 * is of the positive labels, and with no labels of everything. The extrema of one region wait. */
cpg_status cpg_measure_regions(cpg_region_statistic statistic, cpg_array *x, cpg_array *labels,
                               cpg_array *index, cpg_array **out);

#endif
