/* Filters that make each result from a neighbourhood of an array, and morphological reconstruction.
 * Arrays are real, of any type but CPG_FLOAT16. */
#ifndef CPGPU_TOOLBOXES_NEIGHBOURHOOD_H
#define CPGPU_TOOLBOXES_NEIGHBOURHOOD_H

#include "../types.h"

/* What is seen past the ends of a b c. */
typedef enum {
  CPG_EDGE_FILL,
  CPG_EDGE_NEAREST,   /* a a | a b c | c c */
  CPG_EDGE_PERIODIC,  /* b c | a b c | a b */
  CPG_EDGE_SYMMETRIC, /* b a | a b c | c b */
  CPG_EDGE_MIRROR     /* c b | a b c | b a */
} cpg_edge;

enum { CPG_MOST_TAPS = 1 << 26 };

/* Some places of a window. The window of result i starts at element `i - before` along each axis.
 */
typedef struct {
  cpg_shape size, result; /* of one rank, which is at least the array's */
  int64_t before[CPG_MAX_RANK];
  int64_t count;         /* of the taps */
  const int64_t *places; /* the taps' linear indices in the window; NULL for all, in order */
  const double *values;  /* a weight or a height for each tap, or NULL */
  cpg_edge edge;
  double fill; /* converted as by `cpg_cast`: to the array's type, or to that of a sum */
} cpg_neighbourhood;

/* All that the windows see. It fuses, ignores the taps, and takes any type. */
cpg_status cpg_pad_around(cpg_array *x, const cpg_neighbourhood *near, cpg_array **out);
/* A column for each result, of the elements under its taps. The rank may be half the greatest. */
cpg_status cpg_window_columns(cpg_array *x, const cpg_neighbourhood *near, cpg_array **out);

/* These decide how a sum is rounded, and so which integer it becomes. */
typedef enum {
  CPG_ADD_IN_ORDER,
  CPG_ADD_FUSED,  /* likewise, with one rounding for each tap, as a BLAS's axpy has */
  CPG_ADD_AS_LINE /* SciPy's order for a whole line of taps: in pairs if they are symmetric */
} cpg_addition;

typedef struct {
  cpg_dtype working; /* CPG_FLOAT32 or CPG_FLOAT64 */
  cpg_dtype result;  /* real */
  cpg_addition addition;
  bool saturates; /* an integer result is rounded and saturates; otherwise it truncates and wraps */
} cpg_summing;

/* The weighted sum, or with no weights the mean. */
cpg_status cpg_sum_filter(cpg_array *x, const cpg_neighbourhood *near, const cpg_summing *how,
                          cpg_array **out);

typedef struct {
  bool is_greatest;
  /* Start from the first tap, which then has no height, and keep a NaN there. Otherwise start from
   * the far end of the type. Any other NaN is skipped. */
  bool from_first;
  bool saturates; /* an integer plus a height, which is whole; otherwise that wraps */
} cpg_extremum;

cpg_status cpg_extremum_filter(cpg_array *x, const cpg_neighbourhood *near, const cpg_extremum *how,
                               cpg_array **out);

/* `rank` counts from 0, and NaN comes last. The taps have no values. */
cpg_status cpg_rank_filter(cpg_array *x, const cpg_neighbourhood *near, int64_t rank,
                           cpg_array **out);

/* Raises each element of `marker` to the greatest of its taps, but keeps it within `limit`, until
 * nothing changes. The two have one type and shape, which is the result's. A NaN of `marker` stays
 * and passes nothing on; one of `limit` is no limit. The edge and the values are ignored. Waits,
 * except for truth values and symmetric taps along at most three axes. */
cpg_status cpg_reconstruct(cpg_array *marker, cpg_array *limit, const cpg_neighbourhood *near,
                           cpg_array **out);

#endif
