/* Matrix products on cuBLAS, through its 64-bit interface. */
#include "blas.h"

#include "core/base/error.h"
#include "driver.h"

/* The four types' routines differ only in what their pointers point to. */
typedef cublasStatus_t gemm_routine(cublasHandle_t, cublasOperation_t a_form,
                                    cublasOperation_t b_form, int64_t rows, int64_t columns,
                                    int64_t inner, const void *alpha, const void *a, int64_t a_step,
                                    const void *b, int64_t b_step, const void *beta, void *out,
                                    int64_t out_step);
typedef cublasStatus_t paged_routine(cublasHandle_t, cublasOperation_t a_form,
                                     cublasOperation_t b_form, int64_t rows, int64_t columns,
                                     int64_t inner, const void *alpha, const void *a,
                                     int64_t a_step, long long a_page_step, const void *b,
                                     int64_t b_step, long long b_page_step, const void *beta,
                                     void *out, int64_t out_step, long long out_page_step,
                                     int64_t pages);
typedef cublasStatus_t gemv_routine(cublasHandle_t, cublasOperation_t form, int64_t rows,
                                    int64_t columns, const void *alpha, const void *a,
                                    int64_t a_step, const void *x, int64_t x_step, const void *beta,
                                    void *out, int64_t out_step);
typedef cublasStatus_t syrk_routine(cublasHandle_t, cublasFillMode_t triangle,
                                    cublasOperation_t form, int64_t rows, int64_t inner,
                                    const void *alpha, const void *a, int64_t a_step,
                                    const void *beta, void *out, int64_t out_step);

static struct {
  gemm_routine *gemm;
  paged_routine *paged;
  gemv_routine *gemv;
  syrk_routine *syrk, *herk;
} routines[CPG_BLAS_TYPES];

/* clang-format off */
#define BLAS_FUNCTIONS(X)                                                                          \
  X(cublasCreate) X(cublasSetStream) X(cublasSetWorkspace) X(cublasGetStatusString)

static struct {
  BLAS_FUNCTIONS(CPG_CUDA_POINTER)
} blas;

#define BLAS_SYMBOL(function) CPG_CUDA_SYMBOL(blas, function)
#define TYPED_SYMBOLS(type, letter, hermitian)                                                     \
  {"cublas" letter "gemm_v2_64", (void *)&routines[type].gemm},                                    \
  {"cublas" letter "gemmStridedBatched_64", (void *)&routines[type].paged},                        \
  {"cublas" letter "gemv_v2_64", (void *)&routines[type].gemv},                                    \
  {"cublas" letter "syrk_v2_64", (void *)&routines[type].syrk},                                    \
  {"cublas" letter hermitian "_v2_64", (void *)&routines[type].herk},

static const cpg_cuda_symbol symbols[] = {
    BLAS_FUNCTIONS(BLAS_SYMBOL)
    TYPED_SYMBOLS(0, "S", "syrk") TYPED_SYMBOLS(1, "D", "syrk")
    TYPED_SYMBOLS(2, "C", "herk") TYPED_SYMBOLS(3, "Z", "herk")
    {NULL, NULL}};
/* clang-format on */

cpg_cuda_library cpg_cuda_blas_library = {
    .title = "cuBLAS", .files = {CPG_BLAS_FILES}, .symbols = symbols};

enum {
  WORKSPACE_BYTES = 32 << 20, /* as NVIDIA advises for Hopper; long inner sums are split in it */
  /* A smaller triangle has too few tiles to fill a large card, and gemm can split the sums. */
  FEWEST_SYRK_ROWS = 2048
};

cpg_status cpg_cuda_check_blas(cublasStatus_t result) {
  if (result == CUBLAS_STATUS_SUCCESS || result == CUBLAS_STATUS_ALLOC_FAILED)
    return cpg_cuda_check_library(cpg_cuda_blas_library.title, result, CUBLAS_STATUS_ALLOC_FAILED);
  return cpg_cuda_library_failed(cpg_cuda_blas_library.title, blas.cublasGetStatusString(result));
}

/* A new handle uses neither TF32 nor atomics. */
cpg_status cpg_cuda_enter_blas(void) {
  CPG_TRY(cpg_cuda_enter());
  if (cpg_gpu->blas.stream == cpg_gpu->stream) return CPG_OK;
  CPG_TRY(cpg_cuda_load(&cpg_cuda_blas_library));
  /* It cannot shrink: cuBLAS would then split its sums otherwise. */
  if (!cpg_gpu->blas.workspace &&
      cpg_cuda_allocate(WORKSPACE_BYTES, &cpg_gpu->blas.workspace) != CPG_OK) {
    CPG_TRY(cpg_free_caches());
    CPG_TRY(cpg_cuda_allocate(WORKSPACE_BYTES, &cpg_gpu->blas.workspace));
  }
  if (!cpg_gpu->blas.handle) {
    cublasHandle_t created = NULL;
    CPG_TRY(cpg_cuda_check_blas(CPG_CUDA_WITH_ROOM(blas.cublasCreate(&created))));
    cpg_gpu->blas.handle = created;
  }
  /* In this order, because setting the stream resets the workspace. */
  CPG_TRY(cpg_cuda_check_blas(blas.cublasSetStream(cpg_gpu->blas.handle, cpg_gpu->stream)));
  CPG_TRY(cpg_cuda_check_blas(
      blas.cublasSetWorkspace(cpg_gpu->blas.handle, cpg_gpu->blas.workspace, WORKSPACE_BYTES)));
  cpg_gpu->blas.stream = cpg_gpu->stream;
  return CPG_OK;
}

static cublasOperation_t form(const cpg_factor *factor) {
  static const cublasOperation_t forms[] = {CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C};
  return forms[factor->orientation];
}

static cublasStatus_t call_gemm(const cpg_product *p) {
  const int type = cpg_blas_type(p->dtype);
  if (p->pages == 1)
    return routines[type].gemm(cpg_gpu->blas.handle, form(&p->a), form(&p->b), p->rows, p->columns,
                               p->inner, cpg_blas_one(p->dtype), p->a.data, p->a.column_step,
                               p->b.data, p->b.column_step, cpg_blas_zero(), p->out, p->rows);
  return routines[type].paged(cpg_gpu->blas.handle, form(&p->a), form(&p->b), p->rows, p->columns,
                              p->inner, cpg_blas_one(p->dtype), p->a.data, p->a.column_step,
                              p->a.page_step, p->b.data, p->b.column_step, p->b.page_step,
                              cpg_blas_zero(), p->out, p->rows, p->rows * p->columns, p->pages);
}

static cublasStatus_t call_gemv(const cpg_product *p) {
  return routines[cpg_blas_type(p->dtype)].gemv(
      cpg_gpu->blas.handle, form(&p->a), cpg_stored_rows(p), cpg_stored_columns(p),
      cpg_blas_one(p->dtype), p->a.data, p->a.column_step, p->b.data, cpg_vector_step(p),
      cpg_blas_zero(), p->out, 1);
}

static cublasStatus_t call_syrk(const cpg_product *p) {
  const int type = cpg_blas_type(p->dtype);
  return (cpg_conjugates(p) ? routines[type].herk : routines[type].syrk)(
      cpg_gpu->blas.handle, CUBLAS_FILL_MODE_UPPER, form(&p->a), p->rows, p->inner,
      cpg_blas_one(p->dtype), p->a.data, p->a.column_step, cpg_blas_zero(), p->out, p->rows);
}

static cpg_status run(cublasStatus_t (*call)(const cpg_product *), const cpg_product *product) {
  CPG_TRY(cpg_cuda_enter_blas());
  /* cuBLAS loads each kernel on first use. */
  return cpg_cuda_check_blas(CPG_CUDA_WITH_ROOM(call(product)));
}

static cpg_status general(const cpg_product *product) { return run(call_gemm, product); }
static cpg_status by_vector(const cpg_product *product) { return run(call_gemv, product); }

static cpg_status by_own_transpose(const cpg_product *product) {
  return run(product->rows < FEWEST_SYRK_ROWS ? call_gemm : call_syrk, product);
}

const struct cpg_product_backend cpg_cuda_product = {
    general,
    by_vector,
    by_own_transpose,
    {.most_bytes = 64, .least_swept_rows = 256, .least_tiles = 256, .takes_vectors = true}};
