/* Operations that only move elements. All of them fuse with their neighbours. */
#ifndef CPGPU_VIEW_H
#define CPGPU_VIEW_H

#include "types.h"

/* The places `start + k * step`, for k below `count`. */
typedef struct {
  int64_t start, step, count;
} cpg_span;

cpg_status cpg_reshape(cpg_array *x, const cpg_shape *shape, cpg_array **out);
/* Axis k of the result is axis `order[k]` of `x`. `rank` is at least that of `x`. */
cpg_status cpg_permute(cpg_array *x, int rank, const int *order, cpg_array **out);
cpg_status cpg_broadcast(cpg_array *x, const cpg_shape *shape, cpg_array **out);
/* One span for each axis of `x`. A step may be negative or zero. */
cpg_status cpg_slice(cpg_array *x, const cpg_span *spans, cpg_array **out);
/* Element (i, j, ...) is that of `x` at linear index `offset + i * strides[0] + j * strides[1] +
 * ...`: diagonals, tilings, sliding windows. */
cpg_status cpg_strided(cpg_array *x, const cpg_shape *shape, int64_t offset, const int64_t *strides,
                       cpg_array **out);

/* Picks the places `indices` (int64, of any shape, in linear order) along `axis`. The caller has
 * checked them: one out of range is clamped, so that no memory outside `x` is read. */
cpg_status cpg_take(cpg_array *x, int axis, cpg_array *indices, cpg_array **out);
/* The parts agree in the other axes, and in type but for being complex. */
cpg_status cpg_concatenate(int axis, int count, cpg_array *const *parts, cpg_array **out);

/* The writes replace `*target`, whose reference they take over, by an array with the new values. An
 * unshared one is written in place. `value` has one element or as many as are written, in linear
 * order, and the target's type but for being complex. */

/* One span for each axis of `*target`, with a step that is not zero. */
cpg_status cpg_assign(cpg_array **target, const cpg_span *spans, cpg_array *value);
/* Writes at the linear `indices` (int64), which the caller has checked as for `cpg_take`. An index
 * may repeat only with the same value. */
cpg_status cpg_scatter(cpg_array **target, cpg_array *indices, cpg_array *value);

/* What is known of the values without reading them. True if every element is a whole number
 * from `*lowest` to `*highest`. Views, picks, casts and sums with whole scalars keep bounds. */
bool cpg_known_bounds(const cpg_array *x, int64_t *lowest, int64_t *highest);
/* Records such bounds, which the caller has made sure of. */
void cpg_declare_bounds(cpg_array *x, int64_t lowest, int64_t highest);

#endif
