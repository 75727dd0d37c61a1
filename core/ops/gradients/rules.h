/* The rules that the operations of core/ops/ name. One whose input is traced hands over to its
 * `cpg_in_taped_` form, which calls it again inside a bracket. */
#ifndef CPG_GRADIENT_RULES_H
#define CPG_GRADIENT_RULES_H

#include "core/ops/dense/steps.h"
#include "cpgpu/gradients/algebra.h"
#include "cpgpu/toolboxes/formulas.h"
#include "cpgpu/toolboxes/geometry.h"
#include "cpgpu/toolboxes/neighbours.h"

/* The reason of a primitive that is only ever called inside a bracket. */
#define CPG_STEP_OF(operation) .no_derivative = "a step of " operation ", which has the rule"

/* solves.c */
cpg_array *cpg_in_taped_solve(cpg_scope *s, cpg_array *a, cpg_array *b, cpg_conditioning *found,
                              double *rcond);
cpg_array *cpg_in_taped_solve_pages(cpg_scope *s, cpg_array *a, cpg_array *b, cpg_array **rcond);
cpg_array *cpg_in_taped_inverse(cpg_scope *s, cpg_array *a, bool want_rcond,
                                cpg_conditioning *found);
cpg_array *cpg_in_taped_pseudo_inverse(cpg_scope *s, cpg_array *a);
cpg_array *cpg_in_taped_substitute(cpg_scope *s, cpg_array *a, int count,
                                   const cpg_triangle_form *forms, cpg_array *b);
cpg_array *cpg_in_taped_determinant(cpg_scope *s, cpg_array *a, double *rcond);
cpg_array *cpg_in_taped_diagonal_determinant(cpg_scope *s, cpg_array *diagonal);

/* factors.c. The input of this one is the matrix, and its parameter whether the factor is upper. */
extern const cpg_derivative cpg_cholesky_derivative;
cpg_lu cpg_in_taped_lu(cpg_scope *s, cpg_array *a);
cpg_qr cpg_in_taped_qr(cpg_scope *s, cpg_array *a, cpg_vectors vectors);

/* spectra.c */
cpg_spectrum cpg_in_taped_eig(cpg_scope *s, cpg_array *a, cpg_eig_options options);
cpg_spectrum cpg_in_taped_svd(cpg_scope *s, cpg_array *a, cpg_vectors vectors);

/* order.c */
typedef struct {
  cpg_reduction reduction;
  int axis;
} cpg_scan_form;
extern const cpg_derivative cpg_scan_derivative;
/* Its parameter is the axis, and its results are the values and their places. */
extern const cpg_derivative cpg_sort_derivative;
/* Its parameters are a scan's. Its inputs are the values, and their int64 groups from 0. */
extern const cpg_derivative cpg_groups_derivative;
/* Its parameter is the order, which is positive and finite. */
extern const cpg_derivative cpg_norm_derivative;

/* signals.c */
extern const cpg_derivative cpg_convolution_derivative, cpg_filter_derivative,
    cpg_tridiagonal_derivative;
typedef struct {
  int first, end;
  enum { CPG_FFT_FORWARD, CPG_FFT_INVERSE, CPG_FFT_OF_REAL, CPG_FFT_TO_REAL } kind;
} cpg_fft_form;
extern const cpg_derivative cpg_fft_derivative;

/* models.c. Each gives the constant `exact` the derivatives of the function that it is of. */
cpg_array *cpg_in_traced_interpolation(cpg_scope *s, cpg_array *exact, cpg_array *values, int rank,
                                       const cpg_grid *grids, cpg_array *const *points);
cpg_array *cpg_in_traced_distances(cpg_scope *s, cpg_array *exact, const cpg_metric *metric,
                                   cpg_array *x, cpg_array *y, cpg_array *weights);
/* `padded` has what the windows see, from where the first starts, and NaN where that is nothing. */
cpg_array *cpg_in_traced_windows(cpg_scope *s, cpg_array *exact, cpg_array *padded,
                                 const cpg_window *w);
/* The weights are constants. */
cpg_status cpg_taped_resize_planes(cpg_array *x, const cpg_resizing *how,
                                   cpg_array *const weights[2], cpg_array **out);

/* special.c. The inputs of these are the operands. The parameter of the second is its formula. */
typedef struct {
  cpg_special_function function;
  bool scaled;
  const char *name;
} cpg_special_form;
extern const cpg_derivative cpg_special_derivative, cpg_formula_derivative;

/* sparse.c. The inputs of this one are the values, and the position at which each run ends. */
extern const cpg_derivative cpg_run_sums_derivative;
cpg_status cpg_taped_sparse_apply(cpg_sparse *a, cpg_array *x, int axis, cpg_array **out);
cpg_status cpg_taped_sparse_solve(cpg_sparse *a, cpg_array *x, const cpg_host_solver *host,
                                  cpg_array **out);

#endif
