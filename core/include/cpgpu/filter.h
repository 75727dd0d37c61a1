/* Convolutions, recursive filters and interpolation. Operands are floating and of one precision;
 * if one is complex, all are taken to be. */
#ifndef CPGPU_FILTER_H
#define CPGPU_FILTER_H

#include "types.h"

typedef enum {
  CPG_CONVOLVE_FULL,
  CPG_CONVOLVE_SAME, /* the middle, with the shape of `x` */
  CPG_CONVOLVE_VALID /* where all of the kernel lies on `x` */
} cpg_convolution;

/* Convolves along every axis. Neither operand is empty. A zero of `kernel` adds nothing, even
 * against Inf or NaN. Long ones use transforms for the outputs that this leaves about as accurate.
 */
cpg_status cpg_convolve(cpg_array *x, cpg_array *kernel, cpg_convolution part, cpg_array **out);

/* Filters along `axis` in transposed direct form II, rounding as a sequential loop would.
 * `forward` has one element more than the filter's order. `feedback` is NULL, or has as many, of
 * which the first is taken to be 1. `initial` is NULL for zeros, or holds the state of each line in
 * turn. `final`, which may be NULL, gets a column of state for each line. */
cpg_status cpg_filter(cpg_array *forward, cpg_array *feedback, cpg_array *x, int axis,
                      cpg_array *initial, cpg_array **out, cpg_array **final);
/* The same, but long lines may be cut into parts that are filtered at once, which rounds
 * differently. Whether a recursive filter bears that is judged from `known`, the host's copy
 * of the first `count` elements of `feedback` as pairs of real and imaginary parts. The others must
 * be zero, unless `count` is below 2. */
cpg_status cpg_filter_in_parts(cpg_array *forward, cpg_array *feedback, const double *known,
                               int count, cpg_array *x, int axis, cpg_array *initial,
                               cpg_array **out, cpg_array **final);

/* Solves a diagonally dominant tridiagonal system for each column of `right`. `bands` has three
 * columns: what multiplies the previous unknown, this one and the next. Both are CPG_FLOAT64. Rows
 * too far away to matter are left out, so an Inf or NaN may not reach the whole column. */
cpg_status cpg_solve_tridiagonal(cpg_array *bands, cpg_array *right, cpg_array **out);

enum { CPG_INTERPOLATION_RANK = 9 };

/* Interpolates `values` linearly along each of `rank` axes. `grids[k]` is monotonic, with one entry
 * for each of the two or more places along axis k. `points[k]` has that coordinate of each result.
 * All are real. Outside the grid the result is `outside`. */
cpg_status cpg_interpolate_linear(cpg_array *values, int rank, cpg_array *const *grids,
                                  cpg_array *const *points, double outside, cpg_array **out);

/* The bytes of `x`, of any type, as elements of `dtype`, with rank 1. */
cpg_status cpg_reinterpret(cpg_array *x, cpg_dtype dtype, cpg_array **out);

#endif
