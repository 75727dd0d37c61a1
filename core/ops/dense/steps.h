/* The steps that the files of dense algebra share. */
#ifndef CPG_DENSE_STEPS_H
#define CPG_DENSE_STEPS_H

#include <float.h>

#include "core/device/dense.h"
#include "core/graph/steps.h"

static inline double cpg_epsilon(const cpg_array *x) {
  return cpg_is_single(x) ? FLT_EPSILON : DBL_EPSILON;
}

static inline cpg_shape cpg_matrix_shape(int64_t rows, int64_t columns) {
  return (cpg_shape){2, {rows, columns}};
}

/* Once the back end has started. */
static inline bool cpg_dense_on_cpu(void) { return cpg_started_backend() == &cpg_cpu_backend; }

static inline bool cpg_has_pages(const cpg_array *x) {
  return cpg_count(x) > cpg_dim(x, 0) * cpg_dim(x, 1);
}

/* The shape of `x`, with pages of another size. */
cpg_shape cpg_paged_shape(const cpg_array *x, int64_t rows, int64_t columns);

/* `x` itself if it is NULL, or has that precision already. */
cpg_array *cpg_in_precision(cpg_scope *s, cpg_array *x, cpg_dtype real);
/* `x` with as many pages as `shape` has, or NULL if `x` is. */
cpg_array *cpg_in_with_pages(cpg_scope *s, cpg_array *x, cpg_shape shape);
/* A real scalar in the precision of `like`. */
cpg_array *cpg_in_real_like(cpg_scope *s, double value, const cpg_array *like);
/* A real matrix of one value, likewise. */
cpg_array *cpg_in_filled(cpg_scope *s, double value, int64_t rows, int64_t columns,
                         const cpg_array *like);
cpg_array *cpg_in_product(cpg_scope *s, cpg_array *a, cpg_array *b);
/* Each element's row less its column, as int64 compared with 0 by `comparison`. */
cpg_array *cpg_in_side(cpg_scope *s, cpg_operation comparison, const cpg_array *x);
/* One triangle of each page. */
cpg_array *cpg_in_page_triangle(cpg_scope *s, cpg_array *x, bool upper);
/* The 1-norm of each page. A NaN makes it infinite. */
cpg_array *cpg_in_one_norm(cpg_scope *s, cpg_array *x);

/* Waits, unless `x` is known to have none. */
bool cpg_in_any_nan(cpg_scope *s, cpg_array *x);

/* The largest of LAPACK's `info` for each page, in magnitude. Fails if there is one page, and it is
 * negative. Waits. */
int64_t cpg_in_read_info(cpg_scope *s, cpg_array *info);
cpg_status cpg_check_matrix_size(const cpg_array *x);
/* `x` has been so checked, and is not empty. */
cpg_matrices cpg_matrices_of(const cpg_array *x, cpg_dtype dtype, const void *data);
#define CPG_LAUNCH_DENSE(entry) CPG_LAUNCH("dense solver", dense->entry)

/* One of the back end's entries, for any number of pages. Each reads only its own fields. */
typedef struct {
  enum {
    CPG_PAGED_LU,
    CPG_PAGED_CHOLESKY,
    CPG_PAGED_SUBSTITUTE,
    CPG_PAGED_SVD,
    CPG_PAGED_HERMITIAN_EIG
  } entry;
  const cpg_matrices *a, *b;
  cpg_triangle_form form;
  cpg_svd_outputs *svd;
  bool vectors;
  void *values;
  int *pivots, *info;
} cpg_paged_call;
void cpg_in_paged(cpg_scope *s, cpg_paged_call call);

/* Whether `method` serves the pages of `a`. `width` is as kernels/pages/ has it. */
bool cpg_suits_small_pages(cpg_page_method method, const cpg_array *a, int64_t width);
/* The results of a method, in its own order. `b` may be NULL; it and `a` each have all the pages of
 * the results, or one. */
typedef struct {
  cpg_array *parts[3], *info;
} cpg_page_results;
cpg_page_results cpg_in_small_pages(cpg_scope *s, cpg_page_method method, cpg_array *a,
                                    cpg_array *b, int64_t width, bool upper);
/* Runs a call of a product that takes views, unless its pages are too large or too few. */
bool cpg_in_multiply_small_pages(cpg_scope *s, const cpg_job *job);

/* The values of CPG_OP_scale_kind. The gaps leave room for the marks of a survey. */
typedef enum {
  CPG_SMALL,
  CPG_ORDINARY, /* safe as it is */
  CPG_LARGE,
  CPG_EXTREME = 6, /* the square of some element is near overflow or underflow */
  CPG_NOT_FINITE = 12
} cpg_scale_kind;

/* Of an `a` that is not empty. Waits. */
cpg_scale_kind cpg_in_scale_kind(cpg_scope *s, cpg_array *a);
/* Likewise, and closes `inner`. In the same pass it learns whether any of `marks` is true; the kind
 * is then that of the marked elements. From CPG_EXTREME on, it is that of all, and `*marked` means
 * nothing. Both may be NULL. */
cpg_scale_kind cpg_in_survey(cpg_scope *s, cpg_scope *inner, cpg_array *a, cpg_array *marks,
                             bool *marked);
/* That of the largest part of any element. Inf and NaN count as the largest number. */
cpg_array *cpg_in_largest_size(cpg_scope *s, cpg_array *x);
/* Whether each element is CPG_EXTREME. */
cpg_array *cpg_in_is_extreme(cpg_scope *s, cpg_array *x);

typedef enum {
  CPG_UNSCALED,
  /* Each page, towards 1. It loses only what LAPACK's own scaling does. */
  CPG_FOR_SPECTRUM,
  CPG_FOR_WIDE_SPECTRUM, /* likewise into double precision, where every single has a square */
  /* These lose nothing. */
  CPG_FOR_REFLECTION, /* each column, so that as many of its squares as can be are safe */
  CPG_BY_COLUMN,      /* only as far as makes the square of its largest element safe */
  CPG_BY_PAGE
} cpg_scaling;

/* A factorisation overwrites a copy of its input, times powers of two that are chosen on the
 * device. Its results start with these three, and its parameters with the scaling. */
enum { CPG_COPY, CPG_FACTORS, CPG_INFO, CPG_OWN_RESULTS };
void cpg_describe_copy(cpg_job *job);
/* The first step of its `run`. */
cpg_matrices cpg_in_fill_copy(cpg_scope *s, const cpg_job *job);
/* Runs it at once, since a library may refuse it. `x` is not empty. Unscaled, `factors` is NULL. */
void cpg_in_factorise(cpg_scope *s, const cpg_primitive *primitive, const void *parameters,
                      cpg_array *x, cpg_array **results);
/* That copy alone. */
cpg_array *cpg_in_rescaled(cpg_scope *s, cpg_array *x, cpg_scaling scaling, cpg_array **factors);
/* `x ./ factors`, or `x` if they are NULL. */
cpg_array *cpg_in_unscaled(cpg_scope *s, cpg_array *x, cpg_array *factors);

/* The economy QR, or no `q` if `a` is not very tall, or is ill-conditioned. Waits if it tries. */
cpg_qr cpg_in_tall_qr(cpg_scope *s, cpg_array *a);

/* `cpg_in_svd` of a matrix whose kind is known. */
cpg_spectrum cpg_in_svd_of_kind(cpg_scope *s, cpg_array *a, cpg_scale_kind kind,
                                cpg_vectors vectors);

/* Solves with each of one or two triangles of `a` in turn. `b` has the same pages. */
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
  /* Unless NULL, `packed` is that of `matrix .* factors`, a row for each page. */
  cpg_array *factors;
  double growth; /* the value of `cpg_in_growth`, or 0 if it has not been read */
} cpg_factored;

/* Leaves the other triangle as it was. With several pages, it must be the lower that is read. */
cpg_array *cpg_in_try_cholesky(cpg_scope *s, cpg_array *a, bool upper, cpg_array **info);
/* LU with no wait, and no care for a NaN. */
cpg_factored cpg_in_eliminated_as(cpg_scope *s, cpg_array *a, cpg_scaling scaling);
/* LU, of pages too. With one page, this waits. It leaves `zero_pivot` false. */
cpg_factored cpg_in_eliminated(cpg_scope *s, cpg_array *a);
/* A triangle, with its columns scaled if asked. */
cpg_factored cpg_in_as_triangle(cpg_scope *s, cpg_array *a, cpg_structure structure, bool scaled);
/* `factors' .* x`: the solution for the matrix, from that for its scaled columns. */
cpg_array *cpg_in_times_factors(cpg_scope *s, const cpg_factored *f, cpg_array *x);

/* Factors `a` by its structure, or by LU if `general`. Waits, and if it `screens`, reads the growth
 * in the same wait. */
cpg_factored cpg_in_factored(cpg_scope *s, cpg_array *a, bool general, bool screens);
/* A cheap guess at the condition, from the solution for irregular right-hand sides. */
cpg_array *cpg_in_growth(cpg_scope *s, const cpg_factored *f);
/* Solves with the triangles, or with their adjoints, and leaves out the interchanges of rows. */
cpg_array *cpg_in_unpivoted_solve(cpg_scope *s, const cpg_factored *f, bool adjoint, cpg_array *b);
/* The reciprocal condition as LAPACK estimates it. If that is far above `worry`, the result may be
 * any number that is so too, for a fraction of the work. Waits. */
double cpg_in_estimate_rcond(cpg_scope *s, const cpg_factored *f, double worry);

/* `1 ./ values` where they reach `tolerance`, and 0 elsewhere. */
cpg_array *cpg_in_reciprocals(cpg_scope *s, cpg_array *values, cpg_array *tolerance);

/* `a * b` as fused work, or NULL if it is better left to BLAS. Their types are settled. */
cpg_array *cpg_in_skinny_product(cpg_scope *s, cpg_array *a, cpg_array *b);
/* Into how many slices the sums of a product are best cut, or 1. */
int64_t cpg_count_slices(cpg_array *a, cpg_array *b);

#endif
