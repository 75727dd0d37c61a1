/* What the files of dense algebra share. Like every step, these do nothing once the scope has
 * failed, and then take NULL for any array. */
#ifndef CPG_DENSE_STEPS_H
#define CPG_DENSE_STEPS_H

#include <float.h>

#include "../error.h"
#include "../storage.h"
#include "../util.h"
#include "dense_backend.h"

static inline bool cpg_stopped(const cpg_scope *s) { return s->status != CPG_OK; }

static inline double cpg_epsilon(const cpg_array *x) {
  return cpg_real_dtype(cpg_dtype_of(x)) == CPG_FLOAT32 ? FLT_EPSILON : DBL_EPSILON;
}

static inline cpg_shape cpg_matrix_shape(int64_t rows, int64_t columns) {
  return (cpg_shape){2, {rows, columns}};
}

/* The shape of `x`, with pages of another size. */
cpg_shape cpg_paged_shape(const cpg_array *x, int64_t rows, int64_t columns);

/* Closes `inner`, so that its intermediate arrays are not stored, and hands `result` to `s`. */
cpg_array *cpg_in_result_of(cpg_scope *s, cpg_scope *inner, cpg_array *result);
/* Closes `inner`, and reads `result`, which is a real scalar. */
double cpg_in_value_of(cpg_scope *s, cpg_scope *inner, cpg_array *result);
/* A scope that has failed if `s` has. */
cpg_scope cpg_open_inside(const cpg_scope *s);

/* A real scalar in the precision of `like`. */
cpg_array *cpg_in_real_like(cpg_scope *s, double value, const cpg_array *like);
/* A real matrix of one value, likewise. */
cpg_array *cpg_in_filled(cpg_scope *s, double value, int64_t rows, int64_t columns,
                         const cpg_array *like);
cpg_array *cpg_in_product(cpg_scope *s, cpg_array *a, cpg_array *b);
/* Each element's row less its column, as int64 compared with 0 by `comparison`. */
cpg_array *cpg_in_side(cpg_scope *s, cpg_operation comparison, const cpg_array *x);
/* The 1-norm of each page. A NaN makes it infinite. */
cpg_array *cpg_in_one_norm(cpg_scope *s, cpg_array *x);

/* Waits. */
bool cpg_in_any_nan(cpg_scope *s, cpg_array *x);

/* Arrays for the back end to write. Record nothing that reads one until it has been written. */
typedef struct {
  cpg_array *array;
  void *data;
} cpg_output;

cpg_output cpg_in_output(cpg_scope *s, cpg_dtype dtype, cpg_shape shape);
/* LAPACK's `info` for each page of `x`. */
cpg_output cpg_in_info(cpg_scope *s, const cpg_array *x);
/* The largest of them. Waits. */
int64_t cpg_in_read_info(cpg_scope *s, cpg_array *info);
/* A copy of `x`, which is not empty, with the type of `like`. */
cpg_array *cpg_in_working_copy(cpg_scope *s, cpg_array *x, const cpg_array *like,
                               cpg_matrices *matrices);
/* Counts a launch. */
const struct cpg_dense_backend *cpg_dense_call(void);

/* Solves with each of `count` triangles of `a` in turn. `b` has the same pages. */
cpg_array *cpg_in_substitute(cpg_scope *s, cpg_array *a, int count, const cpg_triangle_form *forms,
                             cpg_array *b);
/* The inverse of one triangle. */
cpg_array *cpg_in_triangular_inverse(cpg_scope *s, cpg_array *a, bool upper);

typedef enum {
  CPG_UPPER_TRIANGULAR,
  CPG_LOWER_TRIANGULAR,
  CPG_POSITIVE_DEFINITE,
  CPG_GENERAL
} cpg_structure;

/* A square matrix, ready to solve with. */
typedef struct {
  cpg_structure structure;
  cpg_array *matrix;
  cpg_lu lu; /* `packed` is the matrix, its lower Cholesky factor or its LU; the rest is for LU */
  bool zero_pivot;
} cpg_factored;

/* Factors `a` by its structure, or by LU if `general`. Waits. */
cpg_factored cpg_in_factored(cpg_scope *s, cpg_array *a, bool general);
/* Solves with the triangles, or with their adjoints, and leaves out the interchanges of rows. */
cpg_array *cpg_in_unpivoted_solve(cpg_scope *s, const cpg_factored *f, bool adjoint, cpg_array *b);
/* The reciprocal condition as LAPACK estimates it. If that is far above `worry`, the result may be
 * any number that is so too, for a fraction of the work. Waits. */
double cpg_in_estimate_rcond(cpg_scope *s, const cpg_factored *f, double worry);

cpg_array *cpg_in_least_squares(cpg_scope *s, cpg_array *a, cpg_array *b);

#endif
