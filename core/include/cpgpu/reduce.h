/* Reductions. Their order depends only on the shape and the axis. */
#ifndef CPGPU_REDUCE_H
#define CPGPU_REDUCE_H

#include "types.h"

typedef enum {
  CPG_SUM,     /* in the type of `x`, which is not CPG_BOOL; integers saturate in order */
  CPG_PRODUCT, /* likewise */
  CPG_MIN,     /* skips NaN unless all are; orders complex numbers by magnitude */
  CPG_MAX,
  CPG_ARGMIN, /* the int64 place, along the axis, of the first element that CPG_MIN gives */
  CPG_ARGMAX,
  CPG_ANY, /* `x` is CPG_BOOL */
  CPG_ALL,
  /* NumPy's forms of the first six, in the same order. */
  CPG_WRAPPING_SUM, /* of integers */
  CPG_WRAPPING_PRODUCT,
  CPG_STRICT_MIN, /* of floating types: NaN wins, and complex numbers are ordered by their parts */
  CPG_STRICT_MAX,
  CPG_STRICT_ARGMIN,
  CPG_STRICT_ARGMAX,
  CPG_REDUCTION_COUNT
} cpg_reduction;

/* The one of the first eight that `reduction` is a form of. */
static inline cpg_reduction cpg_plain_reduction(cpg_reduction reduction) {
  return reduction < CPG_WRAPPING_SUM ? reduction : (cpg_reduction)(reduction - CPG_WRAPPING_SUM);
}

/* Reduces `x` along `axis`, keeping it with length 1. The extrema of an empty axis are refused. */
cpg_status cpg_reduce(cpg_reduction reduction, cpg_array *x, int axis, cpg_array **out);
/* Reduces all of `x`, in linear order, to an array of rank 0. */
cpg_status cpg_reduce_all(cpg_reduction reduction, cpg_array *x, cpg_array **out);

#endif
