/* Matrix products on the BLAS that Octave links. */
#include <limits.h>
#include <string.h>

#include "core/base/error.h"
#include "core/device/product.h"

/* Fortran takes the length of each character argument last. */
typedef void gemm_routine(const char *a_form, const char *b_form, const int *rows,
                          const int *columns, const int *inner, const void *alpha, const void *a,
                          const int *a_step, const void *b, const int *b_step, const void *beta,
                          void *out, const int *out_step, size_t, size_t);
typedef void gemv_routine(const char *form, const int *rows, const int *columns, const void *alpha,
                          const void *a, const int *a_step, const void *x, const int *x_step,
                          const void *beta, void *out, const int *out_step, size_t);
typedef void syrk_routine(const char *triangle, const char *form, const int *rows, const int *inner,
                          const void *alpha, const void *a, const int *a_step, const void *beta,
                          void *out, const int *out_step, size_t, size_t);

gemm_routine sgemm_, dgemm_, cgemm_, zgemm_;
gemv_routine sgemv_, dgemv_, cgemv_, zgemv_;
syrk_routine ssyrk_, dsyrk_, csyrk_, zsyrk_, cherk_, zherk_;

static const struct {
  gemm_routine *gemm;
  gemv_routine *gemv;
  syrk_routine *syrk, *herk;
} routines[CPG_BLAS_TYPES] = {{sgemm_, sgemv_, ssyrk_, ssyrk_},
                              {dgemm_, dgemv_, dsyrk_, dsyrk_},
                              {cgemm_, cgemv_, csyrk_, cherk_},
                              {zgemm_, zgemv_, zsyrk_, zherk_}};

#define INT(value) (&(const int){(int)(value)})

static const char *form(const cpg_factor *factor) {
  static const char *const forms[] = {"N", "T", "C"};
  return forms[factor->orientation];
}

static cpg_status check_lengths(const cpg_product *p) {
  if (p->rows > INT_MAX || p->columns > INT_MAX || p->inner > INT_MAX ||
      p->a.column_step > INT_MAX || p->b.column_step > INT_MAX)
    return CPG_FAIL(CPG_ERROR_LIMIT,
                    "the cpu back end multiplies matrices of at most %d rows and columns; "
                    "multiply in blocks",
                    INT_MAX);
  return CPG_OK;
}

static cpg_status general(const cpg_product *p) {
  CPG_TRY(check_lengths(p));
  const int64_t size = (int64_t)cpg_dtype_size(p->dtype);
  for (int64_t page = 0; page < p->pages; page++)
    routines[cpg_blas_type(p->dtype)].gemm(
        form(&p->a), form(&p->b), INT(p->rows), INT(p->columns), INT(p->inner),
        cpg_blas_one(p->dtype), (const char *)p->a.data + page * p->a.page_step * size,
        INT(p->a.column_step), (const char *)p->b.data + page * p->b.page_step * size,
        INT(p->b.column_step), cpg_blas_zero(), (char *)p->out + page * p->rows * p->columns * size,
        INT(p->rows), 1, 1);
  return CPG_OK;
}

static cpg_status by_vector(const cpg_product *p) {
  CPG_TRY(check_lengths(p));
  /* Some builds of OpenBLAS scale what the result holds by zero, which would keep a NaN. */
  memset(p->out, 0, (size_t)p->rows * cpg_dtype_size(p->dtype));
  routines[cpg_blas_type(p->dtype)].gemv(
      form(&p->a), INT(cpg_stored_rows(p)), INT(cpg_stored_columns(p)), cpg_blas_one(p->dtype),
      p->a.data, INT(p->a.column_step), p->b.data, INT(cpg_vector_step(p)), cpg_blas_zero(), p->out,
      INT(1), 1);
  return CPG_OK;
}

static cpg_status by_own_transpose(const cpg_product *p) {
  CPG_TRY(check_lengths(p));
  const int type = cpg_blas_type(p->dtype);
  memset(p->out, 0, (size_t)(p->rows * p->rows) * cpg_dtype_size(p->dtype));
  (cpg_conjugates(p) ? routines[type].herk : routines[type].syrk)(
      "U", form(&p->a), INT(p->rows), INT(p->inner), cpg_blas_one(p->dtype), p->a.data,
      INT(p->a.column_step), cpg_blas_zero(), p->out, INT(p->rows), 1, 1);
  return CPG_OK;
}

const struct cpg_product_backend cpg_cpu_product = {
    general,
    by_vector,
    by_own_transpose,
    {.most_bytes = 24, .least_swept_rows = 1 << 14, .least_tiles = 4}};
