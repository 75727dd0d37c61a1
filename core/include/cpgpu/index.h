/* Subscripts, and rearrangements that are composed of views and picks. */
#ifndef CPGPU_INDEX_H
#define CPGPU_INDEX_H

#include "types.h"
#include "view.h"

/* The places chosen along one axis. It owns its arrays. */
typedef struct {
  cpg_span span;      /* only the count matters if there are `places` */
  cpg_array *places;  /* int64, in range, in linear order; NULL for a span */
  cpg_array *winners; /* for each place, the position of its last mention; may be NULL */
  bool distinct;      /* `places` is known not to repeat */
} cpg_subscript;

static inline cpg_subscript cpg_span_subscript(int64_t start, int64_t step, int64_t count) {
  const cpg_subscript subscript = {{start, step, count}, NULL, NULL, true};
  return subscript;
}

/* From host memory. An arithmetic progression becomes a span; anything else is uploaded. Repeats
 * are looked for only if `for_writing`. */
cpg_status cpg_host_subscript(const int64_t *places, int64_t count, bool for_writing,
                              cpg_subscript *out);
/* The true places of a CPG_BOOL array. Waits. */
cpg_status cpg_mask_subscript(cpg_array *mask, cpg_subscript *out);
/* From real `indices` that count from 1. `*extent` gets the largest, or else any bound on it that
 * is at most `length`. Waits, unless such a bound is known. If an index is not a positive whole
 * number, fails with CPG_ERROR_INDEX, and `*offender` gets the first such. */
cpg_status cpg_checked_subscript(cpg_array *indices, int64_t length, cpg_subscript *out,
                                 int64_t *extent, double *offender);
void cpg_release_subscript(cpg_subscript *subscript);

/* These see the array as having the shape `view`, and take one subscript for each axis of that.
 * Every combination of the subscripts' places is chosen. */

cpg_status cpg_pick(cpg_array *x, const cpg_shape *view, const cpg_subscript *subscripts,
                    cpg_array **out);
/* `*target` and `value` are as for `cpg_assign`. Where a place repeats, the last write wins. */
cpg_status cpg_put(cpg_array **target, const cpg_shape *view, const cpg_subscript *subscripts,
                   cpg_array *value);

/* What is left of `x` without the chosen places of `axis`. */
cpg_status cpg_remove(cpg_array *x, int axis, const cpg_subscript *subscript, cpg_array **out);

/* Zeros that take no device memory. */
cpg_status cpg_zeros(cpg_dtype dtype, const cpg_shape *shape, cpg_array **out);
/* Cuts each axis, or lengthens it with zeros. */
cpg_status cpg_resize(cpg_array *x, const cpg_shape *shape, cpg_array **out);
/* Repeats the whole of `x`, `times->dims[k]` times along axis k. */
cpg_status cpg_tile(cpg_array *x, const cpg_shape *times, cpg_array **out);
/* Repeats each element likewise. */
cpg_status cpg_repeat(cpg_array *x, const cpg_shape *times, cpg_array **out);
/* Moves every element `shift` places along `axis`, round the end. */
cpg_status cpg_roll(cpg_array *x, int axis, int64_t shift, cpg_array **out);

/* Diagonal `offset` of a matrix holds the elements whose column less their row is `offset`. */

/* Zeroes what is below that diagonal if `upper`, and otherwise what is above it. */
cpg_status cpg_triangle(cpg_array *x, bool upper, int64_t offset, cpg_array **out);
/* That diagonal, with rank 1. */
cpg_status cpg_diagonal(cpg_array *x, int64_t offset, cpg_array **out);
/* A matrix of zeros but for that diagonal, which holds `values`: one, or as many as it has room for
 * or more. */
cpg_status cpg_diagonal_matrix(cpg_array *values, int64_t rows, int64_t columns, int64_t offset,
                               cpg_array **out);

#endif
