/* Sparse products, triangular solves and incomplete factorizations on cuSPARSE. Of its algorithms,
 * only those are used that give the same bits on every run. */
#define DISABLE_CUSPARSE_DEPRECATED /* the factorizations are, but nothing replaces them */
#include <cusparse.h>
#include <stdlib.h>

#include "core/base/error.h"
#include "core/base/util.h"
#include "core/device/memory.h"
#include "core/device/product.h"
#include "core/device/sparse.h"
#include "driver.h"
#include "kernels/routines/sparse_block.h"

/* clang-format off */
#define SPARSE_FUNCTIONS(X)                                                                        \
  X(cusparseCreate) X(cusparseSetStream) X(cusparseGetErrorString)                                 \
  X(cusparseCreateCsr) X(cusparseSpMatSetAttribute) X(cusparseDestroySpMat)                        \
  X(cusparseCreateDnVec) X(cusparseDnVecSetValues) X(cusparseDestroyDnVec)                         \
  X(cusparseCreateDnMat) X(cusparseDnMatSetValues) X(cusparseDestroyDnMat)                         \
  X(cusparseSpMV_bufferSize) X(cusparseSpMV)                                                        \
  X(cusparseSpSV_createDescr) X(cusparseSpSV_destroyDescr) X(cusparseSpSV_bufferSize)              \
  X(cusparseSpSV_analysis) X(cusparseSpSV_solve)                                                   \
  X(cusparseSpSM_createDescr) X(cusparseSpSM_destroyDescr) X(cusparseSpSM_bufferSize)              \
  X(cusparseSpSM_analysis) X(cusparseSpSM_solve)                                                   \
  X(cusparseCreateMatDescr) X(cusparseDestroyMatDescr)                                             \
  X(cusparseDgtsv2_bufferSizeExt) X(cusparseDgtsv2) X(cusparseZgtsv2_bufferSizeExt) X(cusparseZgtsv2)

static struct {
  SPARSE_FUNCTIONS(CPG_CUDA_POINTER)
} sparse;

/* The routines of the two factorizations and types differ only in what their pointers point to. */
typedef struct {
  cusparseStatus_t (*create)(void **info);
  cusparseStatus_t (*destroy)(void *info);
  cusparseStatus_t (*zero_pivot)(cusparseHandle_t, void *info, int *position);
  struct {
    cusparseStatus_t (*measure)(cusparseHandle_t, int rows, int count, cusparseMatDescr_t,
                                void *values, const int *starts, const int *indices, void *info,
                                int *bytes);
    /* The analysis, and then the factorization. */
    cusparseStatus_t (*steps[2])(cusparseHandle_t, int rows, int count, cusparseMatDescr_t,
                                 void *values, const int *starts, const int *indices, void *info,
                                 cusparseSolvePolicy_t, void *workspace);
  } typed[2];
} factorization;

static factorization factorizations[2];

#define SPARSE_SYMBOL(function) CPG_CUDA_SYMBOL(sparse, function)
#define TYPED_SYMBOLS(k, type, stem)                                                               \
  {stem "_bufferSize", (void *)&factorizations[k].typed[type].measure},                            \
  {stem "_analysis", (void *)&factorizations[k].typed[type].steps[0]},                             \
  {stem, (void *)&factorizations[k].typed[type].steps[1]},
#define FACTOR_SYMBOLS(k, name)                                                                    \
  {"cusparseCreateCsr" name "Info", (void *)&factorizations[k].create},                            \
  {"cusparseDestroyCsr" name "Info", (void *)&factorizations[k].destroy},                          \
  {"cusparseXcsr" name "_zeroPivot", (void *)&factorizations[k].zero_pivot},                       \
  TYPED_SYMBOLS(k, 0, "cusparseDcsr" name) TYPED_SYMBOLS(k, 1, "cusparseZcsr" name)

static const cpg_cuda_symbol symbols[] = {SPARSE_FUNCTIONS(SPARSE_SYMBOL) {NULL, NULL}};
static const cpg_cuda_symbol factor_symbols[] = {
    FACTOR_SYMBOLS(0, "ilu02") FACTOR_SYMBOLS(1, "ic02") {NULL, NULL}};

/* Apart, so that a toolkit without the factorizations still has the rest. */
#define LIBRARY(table)                                                                             \
  {.title = "cuSPARSE", .files = {{"nvJitLink", 12, 13}, {"cusparse", 12, 12}}, .symbols = (table)}
cpg_cuda_library cpg_cuda_sparse_library = LIBRARY(symbols);
static cpg_cuda_library factor_library = LIBRARY(factor_symbols);
/* clang-format on */

static cpg_status check(cusparseStatus_t result) {
  if (result == CUSPARSE_STATUS_SUCCESS) return CPG_OK;
  if (result == CUSPARSE_STATUS_ALLOC_FAILED)
    return CPG_FAIL(CPG_ERROR_MEMORY, "out of device memory for cuSPARSE; clear variables");
  return cpg_cuda_library_failed(cpg_cuda_sparse_library.title,
                                 sparse.cusparseGetErrorString(result));
}

#define SPARSE_TRY(call) CPG_TRY(check(sparse.call))

static cpg_status enter(void) {
  CPG_TRY(cpg_cuda_enter());
  if (cpg_gpu->sparse.handle)
    return check(sparse.cusparseSetStream(cpg_gpu->sparse.handle, cpg_gpu->stream));
  CPG_TRY(cpg_cuda_load(&cpg_cuda_sparse_library));
  cusparseHandle_t created = NULL;
  CPG_TRY(check(CPG_CUDA_WITH_ROOM(sparse.cusparseCreate(&created))));
  SPARSE_TRY(cusparseSetStream(created, cpg_gpu->stream));
  cpg_gpu->sparse.handle = created;
  return CPG_OK;
}

/* What a product or a solve keeps for operands of one width: vectors, or else matrices. */
typedef struct {
  int64_t width; /* 0 until the rest is complete */
  cudaDataType type;
  cusparseSpMatDescr_t matrix;
  cusparseDnVecDescr_t vectors[2]; /* in and out */
  cusparseDnMatDescr_t blocks[2];
  cusparseSpSVDescr_t vector_analysis;
  cusparseSpSMDescr_t block_analysis;
  void *workspace;
  size_t bytes;
} plan;

enum { PLANS = 3 };

typedef struct cpg_cuda_matrix {
  plan plans[PLANS]; /* to multiply, to solve for one column, and for several */
  struct cpg_cuda_matrix *next, **previous;
} prepared;

static void clear_plan(plan *p) {
  if (p->vector_analysis) (void)sparse.cusparseSpSV_destroyDescr(p->vector_analysis);
  if (p->block_analysis) (void)sparse.cusparseSpSM_destroyDescr(p->block_analysis);
  for (int k = 0; k < 2; k++) {
    if (p->vectors[k]) (void)sparse.cusparseDestroyDnVec(p->vectors[k]);
    if (p->blocks[k]) (void)sparse.cusparseDestroyDnMat(p->blocks[k]);
  }
  if (p->matrix) (void)sparse.cusparseDestroySpMat(p->matrix);
  if (p->workspace) cpg_free(p->workspace, p->bytes);
  *p = (plan){0};
}

static void forget(void *kept) {
  prepared *all = kept;
  for (int k = 0; k < PLANS; k++) clear_plan(&all->plans[k]);
  *all->previous = all->next;
  if (all->next) all->next->previous = all->previous;
  free(all);
}

/* That of a solve can be as large as its operands. */
static void clear_idle_plans(void) {
  for (prepared *all = cpg_gpu->sparse.matrices; all; all = all->next)
    for (int k = 0; k < PLANS; k++)
      if (&all->plans[k] != cpg_gpu->sparse.plan_being_made) clear_plan(&all->plans[k]);
}

static cpg_status prepare(cpg_csr *a) {
  if (a->prepared) return CPG_OK;
  prepared *all = a->prepared = calloc(1, sizeof(prepared));
  if (!all) return CPG_FAIL_HOST_MEMORY();
  all->next = cpg_gpu->sparse.matrices;
  all->previous = &cpg_gpu->sparse.matrices;
  if (all->next) all->next->previous = &all->next;
  cpg_gpu->sparse.matrices = all;
  cpg_on_trim(clear_idle_plans);
  return CPG_OK;
}

/* Points the plan at the operands. If it is new, its `width` is 0 and only its operands are set. */
static cpg_status find_plan(cpg_csr *a, bool solves, const void *x, int64_t width, void *out,
                            plan **found) {
  CPG_TRY(enter());
  CPG_TRY(prepare(a));
  plan *p = *found = &((prepared *)a->prepared)->plans[solves + (width > 1)];
  void *const data[] = {(void *)x, out};
  if (p->width == width) {
    for (int k = 0; k < 2; k++)
      CPG_TRY(check(width > 1 ? sparse.cusparseDnMatSetValues(p->blocks[k], data[k])
                              : sparse.cusparseDnVecSetValues(p->vectors[k], data[k])));
    return CPG_OK;
  }
  clear_plan(p);
  p->type = cpg_is_complex(a->dtype) ? CUDA_C_64F : CUDA_R_64F;
  SPARSE_TRY(cusparseCreateCsr(&p->matrix, a->rows, a->columns, a->count, (void *)a->starts,
                               (void *)a->indices, (void *)a->values, CUSPARSE_INDEX_32I,
                               CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, p->type));
  const int64_t lengths[] = {a->columns, a->rows};
  for (int k = 0; k < 2; k++)
    CPG_TRY(check(width > 1
                      ? sparse.cusparseCreateDnMat(&p->blocks[k], lengths[k], width, lengths[k],
                                                   data[k], p->type, CUSPARSE_ORDER_COL)
                      : sparse.cusparseCreateDnVec(&p->vectors[k], lengths[k], data[k], p->type)));
  return CPG_OK;
}

/* Some routines refuse a null workspace even if they need none. */
static cpg_status allocate_workspace(plan *p) {
  if (p->bytes == 0) p->bytes = 1;
  cpg_gpu->sparse.plan_being_made = p;
  const cpg_status status = cpg_allocate(p->bytes, &p->workspace);
  cpg_gpu->sparse.plan_being_made = NULL;
  return status;
}

#define PLAIN CUSPARSE_OPERATION_NON_TRANSPOSE
#define ONE cpg_blas_one(CPG_FLOAT64)
#define VECTOR_PRODUCT(p)                                                                          \
  cpg_gpu->sparse.handle, PLAIN, ONE, (p)->matrix, (p)->vectors[0], cpg_blas_zero(),               \
      (p)->vectors[1], (p)->type, CUSPARSE_SPMV_CSR_ALG2
#define VECTOR_SOLVE(p)                                                                            \
  cpg_gpu->sparse.handle, PLAIN, ONE, (p)->matrix, (p)->vectors[0], (p)->vectors[1], (p)->type,    \
      CUSPARSE_SPSV_ALG_DEFAULT, (p)->vector_analysis
#define BLOCK_SOLVE(p)                                                                             \
  cpg_gpu->sparse.handle, PLAIN, PLAIN, ONE, (p)->matrix, (p)->blocks[0], (p)->blocks[1],          \
      (p)->type, CUSPARSE_SPSM_ALG_DEFAULT, (p)->block_analysis

static cpg_status multiply(cpg_csr *a, const void *x, void *out) {
  plan *p = NULL;
  CPG_TRY(find_plan(a, false, x, 1, out, &p));
  if (p->width == 0) {
    SPARSE_TRY(cusparseSpMV_bufferSize(VECTOR_PRODUCT(p), &p->bytes));
    CPG_TRY(allocate_workspace(p));
    p->width = 1;
  }
  return check(sparse.cusparseSpMV(VECTOR_PRODUCT(p), p->workspace));
}

static cpg_status multiply_block(const cpg_word *words, cpg_dtype dtype) {
  enum { THREADS = 128, MOST_TILES = 65535 }; /* the first as in kernels/cuda/sparse_block.cuh */
  const int64_t threads = CPG_BLOCK_ITEMS << (CPG_BLOCK_LANE_BITS + CPG_BLOCK_ACROSS_BITS);
  const int64_t tiles = cpg_divide_up(CPG_BLOCK_WIDTH, 1LL << CPG_BLOCK_ACROSS_BITS);
  const cpg_kernel_geometry geometry = {.grid = {(unsigned)cpg_divide_up(threads, THREADS),
                                                 (unsigned)cpg_least(tiles, MOST_TILES), 1},
                                        .block = {THREADS, 1, 1}};
  return cpg_cuda_launch_fixed((cpg_fixed_kernel){CPG_KERNEL_OF_SPARSE_BLOCK, dtype, 0}, &geometry,
                               words);
}

static cpg_status analyse(plan *p, bool upper, bool block) {
  cusparseFillMode_t fill = upper ? CUSPARSE_FILL_MODE_UPPER : CUSPARSE_FILL_MODE_LOWER;
  cusparseDiagType_t diagonal = CUSPARSE_DIAG_TYPE_NON_UNIT;
  SPARSE_TRY(cusparseSpMatSetAttribute(p->matrix, CUSPARSE_SPMAT_FILL_MODE, &fill, sizeof fill));
  SPARSE_TRY(
      cusparseSpMatSetAttribute(p->matrix, CUSPARSE_SPMAT_DIAG_TYPE, &diagonal, sizeof diagonal));
  CPG_TRY(check(block ? sparse.cusparseSpSM_createDescr(&p->block_analysis)
                      : sparse.cusparseSpSV_createDescr(&p->vector_analysis)));
  CPG_TRY(check(block ? sparse.cusparseSpSM_bufferSize(BLOCK_SOLVE(p), &p->bytes)
                      : sparse.cusparseSpSV_bufferSize(VECTOR_SOLVE(p), &p->bytes)));
  CPG_TRY(allocate_workspace(p));
  return check(block ? sparse.cusparseSpSM_analysis(BLOCK_SOLVE(p), p->workspace)
                     : sparse.cusparseSpSV_analysis(VECTOR_SOLVE(p), p->workspace));
}

static cpg_status solve(cpg_csr *a, bool upper, const void *x, int64_t width, void *out) {
  plan *p = NULL;
  CPG_TRY(find_plan(a, true, x, width, out, &p));
  if (p->width == 0) CPG_TRY(analyse(p, upper, width > 1));
  p->width = width;
  return check(width > 1 ? sparse.cusparseSpSM_solve(BLOCK_SOLVE(p))
                         : sparse.cusparseSpSV_solve(VECTOR_SOLVE(p)));
}

static cpg_status run_factorization(const factorization *f, cusparseMatDescr_t general, void *info,
                                    const cpg_csr *a, void *values, bool *broke_down) {
  const int type = cpg_is_complex(a->dtype), rows = (int)a->rows, count = (int)a->count;
  int bytes = 0, position = -1;
  void *workspace = NULL;
  CPG_TRY(check(f->typed[type].measure(cpg_gpu->sparse.handle, rows, count, general, values,
                                       a->starts, a->indices, info, &bytes)));
  if (bytes < 0) return CPG_FAIL(CPG_ERROR_LIMIT, "the matrix is too large for cuSPARSE to factor");
  CPG_TRY(cpg_allocate((size_t)bytes + 1, &workspace));
  cusparseStatus_t result = CUSPARSE_STATUS_SUCCESS;
  for (int step = 0; step < 2 && result == CUSPARSE_STATUS_SUCCESS; step++)
    result =
        f->typed[type].steps[step](cpg_gpu->sparse.handle, rows, count, general, values, a->starts,
                                   a->indices, info, CUSPARSE_SOLVE_POLICY_USE_LEVEL, workspace);
  if (result == CUSPARSE_STATUS_SUCCESS)
    result = f->zero_pivot(cpg_gpu->sparse.handle, info, &position);
  cpg_free(workspace, (size_t)bytes + 1);
  *broke_down = result == CUSPARSE_STATUS_ZERO_PIVOT;
  return *broke_down ? CPG_OK : check(result);
}

static cpg_status factor(const cpg_csr *a, bool cholesky, void *values, bool *broke_down) {
  CPG_TRY(enter());
  CPG_TRY(cpg_cuda_load(&factor_library));
  const factorization *f = &factorizations[cholesky];
  cusparseMatDescr_t general = NULL;
  void *info = NULL;
  SPARSE_TRY(cusparseCreateMatDescr(&general));
  cpg_status status = check(f->create(&info));
  if (status == CPG_OK) status = run_factorization(f, general, info, a, values, broke_down);
  if (info) (void)f->destroy(info);
  (void)sparse.cusparseDestroyMatDescr(general);
  return status;
}

static cpg_status solve_tridiagonal(cpg_dtype dtype, int rows, const void *bands, int width,
                                    void *x) {
  CPG_TRY(enter());
  const size_t step = (size_t)rows * cpg_dtype_size(dtype);
  const void *diagonal = (const char *)bands + step, *above = (const char *)bands + 2 * step;
#define TRIDIAGONAL(suffix, last)                                                                  \
  check(cpg_is_complex(dtype)                                                                      \
            ? sparse.cusparseZgtsv2##suffix(cpg_gpu->sparse.handle, rows, width, bands, diagonal,  \
                                            above, x, rows, last)                                  \
            : sparse.cusparseDgtsv2##suffix(cpg_gpu->sparse.handle, rows, width, bands, diagonal,  \
                                            above, x, rows, last))
  size_t bytes = 0;
  void *workspace = NULL;
  CPG_TRY(TRIDIAGONAL(_bufferSizeExt, &bytes));
  CPG_TRY(cpg_allocate(bytes + 1, &workspace));
  const cpg_status status = TRIDIAGONAL(, workspace);
#undef TRIDIAGONAL
  cpg_free(workspace, bytes + 1);
  return status;
}

extern const struct cpg_direct_solver cpg_cudss_solver;

const struct cpg_sparse_backend cpg_cuda_sparse = {multiply,
                                                   multiply_block,
                                                   solve,
                                                   factor,
                                                   forget,
                                                   .warp_bits = 5,
                                                   .thread_bits = 20,
                                                   .solve_tridiagonal = solve_tridiagonal,
                                                   .direct = &cpg_cudss_solver};
