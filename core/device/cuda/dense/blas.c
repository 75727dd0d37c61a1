/* Triangular solves and batched LU, on cuBLAS. */
#include "core/device/cuda/blas.h"
#include "core/device/cuda/driver.h"
#include "core/device/memory.h"
#include "kernels/routines/dense.h"

/* The four types' routines differ only in what their pointers point to. */
typedef cublasStatus_t trsv_routine(cublasHandle_t, cublasFillMode_t, cublasOperation_t,
                                    cublasDiagType_t, int rows, const void *a, int a_step, void *x,
                                    int x_step);
#define TRSM_FORM                                                                                  \
  cublasHandle_t, cublasSideMode_t, cublasFillMode_t, cublasOperation_t, cublasDiagType_t,         \
      int rows, int columns, const void *alpha
typedef cublasStatus_t trsm_routine(TRSM_FORM, const void *a, int a_step, void *b, int b_step);
typedef cublasStatus_t paged_trsm_routine(TRSM_FORM, void *const *a, int a_step, void *const *b,
                                          int b_step, int pages);
typedef cublasStatus_t paged_getrf_routine(cublasHandle_t, int rows, void *const *a, int step,
                                           int *pivots, int *info, int pages);

static struct {
  trsv_routine *trsv;
  trsm_routine *trsm;
  paged_trsm_routine *paged_trsm;
  paged_getrf_routine *paged_getrf;
} routines[CPG_BLAS_TYPES];

/* clang-format off */
#define TYPED_SYMBOLS(type, letter)                                                                \
  {"cublas" letter "trsv_v2", (void *)&routines[type].trsv},                                       \
  {"cublas" letter "trsm_v2", (void *)&routines[type].trsm},                                       \
  {"cublas" letter "trsmBatched", (void *)&routines[type].paged_trsm},                             \
  {"cublas" letter "getrfBatched", (void *)&routines[type].paged_getrf},

static const cpg_cuda_symbol symbols[] = {
    TYPED_SYMBOLS(0, "S") TYPED_SYMBOLS(1, "D") TYPED_SYMBOLS(2, "C") TYPED_SYMBOLS(3, "Z")
    {NULL, NULL}};
/* clang-format on */

static cpg_cuda_library library = {
    .title = "cuBLAS", .files = {CPG_BLAS_FILES}, .symbols = symbols};

static cpg_status enter(void) {
  CPG_TRY(cpg_cuda_enter_blas());
  return cpg_cuda_load(&library);
}

cpg_status cpg_cuda_list_pages(const cpg_matrices *a, void **list) {
  static const cpg_routine routine = CPG_ROUTINE(cpg_list_pages);
  CPG_TRY(cpg_allocate(cpg_cuda_list_bytes(a), list));
  const cpg_word words[] = {{.in = a->data}, {.u64 = cpg_page_bytes(a)}, {.out = *list}};
  return cpg_run_routine(&routine, a->pages, words, sizeof words / sizeof *words);
}

cpg_status cpg_cuda_batched_lu(const cpg_matrices *a, int *pivots, int *info) {
  CPG_TRY(enter());
  void *list = NULL;
  cpg_status status = cpg_cuda_list_pages(a, &list);
  if (status == CPG_OK)
    status = cpg_cuda_check_blas(routines[cpg_blas_type(a->dtype)].paged_getrf(
        cpg_gpu->blas.handle, a->rows, (void *const *)list, a->rows, pivots, info, a->pages));
  cpg_free(list, cpg_cuda_list_bytes(a));
  return status;
}

#define TRIANGLE(a, form)                                                                          \
  (form).upper ? CUBLAS_FILL_MODE_UPPER : CUBLAS_FILL_MODE_LOWER,                                  \
      (form).adjoint ? (cpg_is_complex((a)->dtype) ? CUBLAS_OP_C : CUBLAS_OP_T) : CUBLAS_OP_N,     \
      (form).unit_diagonal ? CUBLAS_DIAG_UNIT : CUBLAS_DIAG_NON_UNIT

static cpg_status substitute_batch(const cpg_matrices *a, cpg_triangle_form form,
                                   const cpg_matrices *b) {
  void *a_list = NULL, *b_list = NULL;
  cpg_status status = cpg_cuda_list_pages(a, &a_list);
  if (status == CPG_OK) status = cpg_cuda_list_pages(b, &b_list);
  if (status == CPG_OK)
    status = cpg_cuda_check_blas(routines[cpg_blas_type(a->dtype)].paged_trsm(
        cpg_gpu->blas.handle, CUBLAS_SIDE_LEFT, TRIANGLE(a, form), b->rows, b->columns,
        cpg_blas_one(a->dtype), (void *const *)a_list, a->rows, (void *const *)b_list, b->rows,
        a->pages));
  cpg_free(a_list, cpg_cuda_list_bytes(a));
  cpg_free(b_list, cpg_cuda_list_bytes(b));
  return status;
}

static cublasStatus_t substitute_page(const cpg_matrices *a, cpg_triangle_form form,
                                      const cpg_matrices *b, int page) {
  const int type = cpg_blas_type(a->dtype);
  if (b->columns == 1)
    return routines[type].trsv(cpg_gpu->blas.handle, TRIANGLE(a, form), a->rows, cpg_page(a, page),
                               a->rows, cpg_page(b, page), 1);
  return routines[type].trsm(cpg_gpu->blas.handle, CUBLAS_SIDE_LEFT, TRIANGLE(a, form), b->rows,
                             b->columns, cpg_blas_one(a->dtype), cpg_page(a, page), a->rows,
                             cpg_page(b, page), b->rows);
}

cpg_status cpg_cuda_substitute(const cpg_matrices *a, cpg_triangle_form form,
                               const cpg_matrices *b) {
  enum { MOST_BATCHED_COLUMNS = 8 * 65535 }; /* that the grid of CUDA 12.0's routine holds */
  CPG_TRY(enter());
  if (a->paged && a->rows <= CPG_MOST_BATCHED_ROWS && b->columns <= MOST_BATCHED_COLUMNS)
    return substitute_batch(a, form, b);
  for (int page = 0; page < a->pages; page++)
    CPG_TRY(cpg_cuda_check_blas(substitute_page(a, form, b, page)));
  return CPG_OK;
}
