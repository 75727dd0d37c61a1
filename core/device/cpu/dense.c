/* Factorisations and solvers on the LAPACK that Octave links. */
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/error.h"
#include "core/device/dense.h"

/* Fortran takes the length of each character argument last. */
typedef const char *letter;
typedef const int *number;
typedef void getrf_routine(number rows, number columns, void *a, number step, int *pivots,
                           int *info);
typedef void potrf_routine(letter triangle, number rows, void *a, number step, int *info, size_t);
typedef void trsm_routine(letter side, letter triangle, letter form, letter diagonal, number rows,
                          number columns, const void *alpha, const void *a, number a_step, void *b,
                          number b_step, size_t, size_t, size_t, size_t);
typedef void geqrf_routine(number rows, number columns, void *a, number step, void *scales,
                           void *work, number work_length, int *info);
typedef void orgqr_routine(number rows, number columns, number reflectors, void *a, number step,
                           const void *scales, void *work, number work_length, int *info);

#define GESVD_ARGUMENTS                                                                            \
  letter left_job, letter right_job, number rows, number columns, void *a, number step,            \
      void *values, void *left, number left_step, void *right, number right_step, void *work,      \
      number work_length
typedef void real_gesvd(GESVD_ARGUMENTS, int *info, size_t, size_t);
typedef void complex_gesvd(GESVD_ARGUMENTS, void *real_work, int *info, size_t, size_t);

#define SYEV_ARGUMENTS                                                                             \
  letter job, letter triangle, number rows, void *a, number step, void *values, void *work,        \
      number work_length
typedef void real_syev(SYEV_ARGUMENTS, int *info, size_t, size_t);
typedef void complex_syev(SYEV_ARGUMENTS, void *real_work, int *info, size_t, size_t);

#define GEEVX_INPUTS                                                                               \
  letter balance, letter left_job, letter right_job, letter sense, number rows, void *a, number step
#define GEEVX_OUTPUTS                                                                              \
  void *left, number left_step, void *right, number right_step, int *low, int *high, void *scales, \
      void *norm, void *value_conditions, void *vector_conditions, void *work, number work_length, \
      void *more_work, int *info, size_t, size_t, size_t, size_t
typedef void real_geevx(GEEVX_INPUTS, void *real_parts, void *imaginary_parts, GEEVX_OUTPUTS);
typedef void complex_geevx(GEEVX_INPUTS, void *values, GEEVX_OUTPUTS);

getrf_routine sgetrf_, dgetrf_, cgetrf_, zgetrf_;
potrf_routine spotrf_, dpotrf_, cpotrf_, zpotrf_;
trsm_routine strsm_, dtrsm_, ctrsm_, ztrsm_;
geqrf_routine sgeqrf_, dgeqrf_, cgeqrf_, zgeqrf_;
orgqr_routine sorgqr_, dorgqr_, cungqr_, zungqr_;
real_gesvd sgesvd_, dgesvd_;
complex_gesvd cgesvd_, zgesvd_;
real_syev ssyev_, dsyev_;
complex_syev cheev_, zheev_;
real_geevx sgeevx_, dgeevx_;
complex_geevx cgeevx_, zgeevx_;

static const struct {
  getrf_routine *getrf;
  potrf_routine *potrf;
  trsm_routine *trsm;
  geqrf_routine *geqrf;
  orgqr_routine *orgqr;
} routines[CPG_BLAS_TYPES] = {{sgetrf_, spotrf_, strsm_, sgeqrf_, sorgqr_},
                              {dgetrf_, dpotrf_, dtrsm_, dgeqrf_, dorgqr_},
                              {cgetrf_, cpotrf_, ctrsm_, cgeqrf_, cungqr_},
                              {zgetrf_, zpotrf_, ztrsm_, zgeqrf_, zungqr_}};

static bool is_single(const cpg_matrices *a) { return cpg_real_dtype(a->dtype) == CPG_FLOAT32; }

/* A routine that needs a workspace is called twice: first to ask for its length. */
typedef struct {
  void *data;
  int length;
  void *reals; /* room for REALS_PER_COLUMN doubles for each column */
  union {
    float narrow[2];
    double wide[2];
  } answer;
} workspace;

enum { REALS_PER_COLUMN = 8 };

static cpg_status open_workspace(const cpg_matrices *a, workspace *work) {
  *work = (workspace){&work->answer, -1, NULL, {{0}}};
  work->reals = calloc((size_t)a->columns * REALS_PER_COLUMN, sizeof(double));
  return work->reals ? CPG_OK : CPG_FAIL_HOST_MEMORY();
}

static bool size_workspace(const cpg_matrices *a, workspace *work) {
  /* A float may have rounded the length down. */
  const double asked =
      is_single(a) ? nextafterf(work->answer.narrow[0], INFINITY) : work->answer.wide[0];
  work->length = (int)fmin(fmax(asked, 1), INT_MAX);
  /* OpenBLAS's complex kernels read up to a column past the end of what they are given. */
  work->data = calloc((size_t)work->length + (size_t)a->rows + 1, cpg_dtype_size(a->dtype));
  return work->data != NULL;
}

static cpg_status close_workspace(workspace *work) {
  const cpg_status status = work->data ? CPG_OK : CPG_FAIL_HOST_MEMORY();
  free(work->data);
  free(work->reals);
  return status;
}

/* Runs `call`, an expression in `page` and `work`, on each page, and returns. */
#define RETURN_FOR_PAGES(a, call)                                                                  \
  workspace work;                                                                                  \
  CPG_TRY(open_workspace(a, &work));                                                               \
  int page = 0;                                                                                    \
  call;                                                                                            \
  if (size_workspace(a, &work))                                                                    \
    for (; page < (a)->pages; page++) call;                                                        \
  return close_workspace(&work)

static cpg_status lu(const cpg_matrices *a, int *pivots, int *info) {
  for (int page = 0; page < a->pages; page++)
    routines[cpg_blas_type(a->dtype)].getrf(&a->rows, &a->columns, cpg_page(a, page), &a->rows,
                                            pivots + page * cpg_diagonal_length(a), info + page);
  return CPG_OK;
}

static cpg_status cholesky(const cpg_matrices *a, bool upper, int *info) {
  for (int page = 0; page < a->pages; page++)
    routines[cpg_blas_type(a->dtype)].potrf(upper ? "U" : "L", &a->rows, cpg_page(a, page),
                                            &a->rows, info + page, 1);
  return CPG_OK;
}

static cpg_status substitute(const cpg_matrices *a, cpg_triangle_form form, const cpg_matrices *b) {
  for (int page = 0; page < a->pages; page++)
    routines[cpg_blas_type(a->dtype)].trsm("L", form.upper ? "U" : "L", form.adjoint ? "C" : "N",
                                           form.unit_diagonal ? "U" : "N", &b->rows, &b->columns,
                                           cpg_blas_one(a->dtype), cpg_page(a, page), &a->rows,
                                           cpg_page(b, page), &b->rows, 1, 1, 1, 1);
  return CPG_OK;
}

static cpg_status call_geqrf(const cpg_matrices *a, void *scales, int *info) {
  RETURN_FOR_PAGES(a,
                   routines[cpg_blas_type(a->dtype)].geqrf(&a->rows, &a->columns, a->data, &a->rows,
                                                           scales, work.data, &work.length, info));
}

static cpg_status call_orgqr(const cpg_matrices *a, int reflectors, const void *scales, int *info) {
  RETURN_FOR_PAGES(a, routines[cpg_blas_type(a->dtype)].orgqr(&a->rows, &a->columns, &reflectors,
                                                              a->data, &a->rows, scales, work.data,
                                                              &work.length, info));
}

static cpg_status qr(const cpg_matrices *a, void *scales, int *info) {
  CPG_TRY(call_geqrf(a, scales, info));
  return *info == 0 ? CPG_OK : cpg_refused_argument(*info);
}

static cpg_status form_q(const cpg_matrices *a, int reflectors, const void *scales, int *info) {
  CPG_TRY(call_orgqr(a, reflectors, scales, info));
  return *info == 0 ? CPG_OK : cpg_refused_argument(*info);
}

static void call_gesvd(const cpg_matrices *a, int page, const cpg_svd_outputs *all, workspace *work,
                       int *info) {
  const cpg_svd_outputs to = cpg_page_svd(a, *all, page);
  const char job = cpg_svd_job(a, all);
#define ARGUMENTS                                                                                  \
  &job, &job, &a->rows, &a->columns, cpg_page(a, page), &a->rows, to.values, to.left, &a->rows,    \
      to.right, &a->columns, work->data, &work->length
  if (cpg_is_complex(a->dtype))
    (is_single(a) ? cgesvd_ : zgesvd_)(ARGUMENTS, work->reals, info + page, 1, 1);
  else
    (is_single(a) ? sgesvd_ : dgesvd_)(ARGUMENTS, info + page, 1, 1);
#undef ARGUMENTS
}

static cpg_status svd(const cpg_matrices *a, cpg_svd_outputs *outputs, int *info) {
  outputs->right_adjoint = true;
  RETURN_FOR_PAGES(a, call_gesvd(a, page, outputs, &work, info));
}

/* The method and the triangle are Octave's, so that the vectors have its signs. */
static void call_syev(const cpg_matrices *a, int page, bool vectors, void *values, workspace *work,
                      int *info) {
#define ARGUMENTS                                                                                  \
  vectors ? "V" : "N", "U", &a->rows, cpg_page(a, page), &a->rows,                                 \
      cpg_page_values(a, values, page), work->data, &work->length
  if (cpg_is_complex(a->dtype))
    (is_single(a) ? cheev_ : zheev_)(ARGUMENTS, work->reals, info + page, 1, 1);
  else
    (is_single(a) ? ssyev_ : dsyev_)(ARGUMENTS, info + page, 1, 1);
#undef ARGUMENTS
}

static cpg_status hermitian_eig(const cpg_matrices *a, bool vectors, void *values, int *info) {
  RETURN_FOR_PAGES(a, call_syev(a, page, vectors, values, &work, info));
}

static void call_geevx(const cpg_matrices *a, bool balance, void *values, void *vectors,
                       workspace *work, int *info) {
  const size_t count = (size_t)a->rows, size = cpg_dtype_size(cpg_real_dtype(a->dtype));
  double *scales = work->reals, *conditions = scales + count, *more = conditions + 2 * count;
  double *parts[] = {more + 2 * count, more + 3 * count}, norm = 0;
  int low = 0, high = 0;
#define INPUTS balance ? "B" : "N", "N", vectors ? "V" : "N", "N", &a->rows, a->data, &a->rows
#define OUTPUTS                                                                                    \
  NULL, &a->rows, vectors, &a->rows, &low, &high, scales, &norm, conditions, conditions + count,   \
      work->data, &work->length, more, info, 1, 1, 1, 1
  if (cpg_is_complex(a->dtype)) {
    (is_single(a) ? cgeevx_ : zgeevx_)(INPUTS, values, OUTPUTS);
    return;
  }
  (is_single(a) ? sgeevx_ : dgeevx_)(INPUTS, parts[0], parts[1], OUTPUTS);
#undef INPUTS
#undef OUTPUTS
  for (size_t k = 0; k < 2 * count; k++)
    memcpy((char *)values + k * size, (char *)parts[k % 2] + k / 2 * size, size);
}

static cpg_status general_eig(const cpg_matrices *a, bool balance, void *values, void *vectors,
                              int *info) {
  RETURN_FOR_PAGES(a, call_geevx(a, balance, values, vectors, &work, info));
}

const struct cpg_dense_backend cpg_cpu_dense = {
    lu, cholesky, substitute, qr, form_q, svd, hermitian_eig, general_eig, cpg_cpu_small_pages};
