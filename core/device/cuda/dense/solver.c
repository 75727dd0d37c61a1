/* Factorisations on cuSOLVER. */
#include <cusolverDn.h>
#include <stdlib.h>

#include "core/base/error.h"
#include "core/device/cuda/blas.h"
#include "core/device/cuda/driver.h"
#include "core/device/memory.h"

/* The four types' routines differ only in what their pointers point to. */
typedef cusolverDnHandle_t session;
typedef cusolverStatus_t outcome;

#define GETRF session, int rows, int columns, void *a, int step
#define ORGQR session, int rows, int columns, int reflectors, void *a, int step, const void *scales
#define SVD_ARRAYS                                                                                 \
  int rows, int columns, void *a, int step, void *values, void *left, int left_step, void *right,  \
      int right_step
#define SYEVJ                                                                                      \
  session, cusolverEigMode_t, cublasFillMode_t, int rows, void *a, int step, void *values

static struct {
  outcome (*getrf_size)(GETRF, int *length);
  outcome (*getrf)(GETRF, void *work, int *pivots, int *info);
  outcome (*paged_potrf)(session, cublasFillMode_t, int rows, void *list, int step, int *info,
                         int pages);
  outcome (*orgqr_size)(ORGQR, int *length);
  outcome (*orgqr)(ORGQR, void *work, int length, int *info);
  outcome (*gesvd_size)(session, int rows, int columns, int *length);
  outcome (*gesvd)(session, signed char left_job, signed char right_job, SVD_ARRAYS, void *work,
                   int length, void *real_work, int *info);
  outcome (*gesvdj_size)(session, cusolverEigMode_t, SVD_ARRAYS, int *length, gesvdjInfo_t,
                         int pages);
  outcome (*gesvdj)(session, cusolverEigMode_t, SVD_ARRAYS, void *work, int length, int *info,
                    gesvdjInfo_t, int pages);
  outcome (*syevj_size)(SYEVJ, int *length, syevjInfo_t, int pages);
  outcome (*syevj)(SYEVJ, void *work, int length, int *info, syevjInfo_t, int pages);
} routines[CPG_BLAS_TYPES];

/* CUDA 12.0 has these neither in its headers nor in its library. */
#define SYEV_BATCHED                                                                               \
  session, cusolverDnParams_t, cusolverEigMode_t, cublasFillMode_t, int64_t rows, cudaDataType,    \
      void *a, int64_t step, cudaDataType, void *values, cudaDataType
#define GEEV                                                                                       \
  session, cusolverDnParams_t, cusolverEigMode_t left_job, cusolverEigMode_t right_job,            \
      int64_t rows, cudaDataType, void *a, int64_t step, cudaDataType, void *values, cudaDataType, \
      void *left, int64_t left_step, cudaDataType, void *right, int64_t right_step, cudaDataType
#define WORKSPACES void *work, size_t bytes, void *host_work, size_t host_bytes

static struct {
  outcome (*syev_size)(SYEV_BATCHED, size_t *bytes, size_t *host_bytes, int64_t pages);
  outcome (*syev)(SYEV_BATCHED, WORKSPACES, int *info, int64_t pages);
  outcome (*geev_size)(GEEV, size_t *bytes, size_t *host_bytes);
  outcome (*geev)(GEEV, WORKSPACES, int *info);
} recent;

/* clang-format off */
#define SOLVER_FUNCTIONS(X)                                                                        \
  X(cusolverDnCreate) X(cusolverDnSetStream) X(cusolverDnCreateParams)                             \
  X(cusolverDnCreateGesvdjInfo) X(cusolverDnCreateSyevjInfo)                                       \
  X(cusolverDnXpotrf_bufferSize) X(cusolverDnXpotrf) X(cusolverDnXgeqrf_bufferSize)                \
  X(cusolverDnXgeqrf) X(cusolverDnXsyevd_bufferSize) X(cusolverDnXsyevd)                          \
  X(cusolverDnXgesvdp_bufferSize) X(cusolverDnXgesvdp)

static struct {
  SOLVER_FUNCTIONS(CPG_CUDA_POINTER)
} solver;

#define SOLVER_SYMBOL(function) CPG_CUDA_SYMBOL(solver, function)
#define SYMBOL_PAIR(name, slot)                                                                    \
  {"cusolverDn" name "_bufferSize", (void *)&slot##_size}, {"cusolverDn" name, (void *)&slot},
#define TYPED_SYMBOLS(type, letter, unitary, hermitian)                                            \
  SYMBOL_PAIR(letter "getrf", routines[type].getrf)                                                \
  {"cusolverDn" letter "potrfBatched", (void *)&routines[type].paged_potrf},                       \
  SYMBOL_PAIR(letter unitary "gqr", routines[type].orgqr)                                          \
  SYMBOL_PAIR(letter "gesvd", routines[type].gesvd)                                                \
  SYMBOL_PAIR(letter "gesvdjBatched", routines[type].gesvdj)                                       \
  SYMBOL_PAIR(letter hermitian "evjBatched", routines[type].syevj)

static const cpg_cuda_symbol symbols[] = {
    SOLVER_FUNCTIONS(SOLVER_SYMBOL)
    TYPED_SYMBOLS(0, "S", "or", "sy") TYPED_SYMBOLS(1, "D", "or", "sy")
    TYPED_SYMBOLS(2, "C", "un", "he") TYPED_SYMBOLS(3, "Z", "un", "he")
    {NULL, NULL}};
static const cpg_cuda_symbol syev_symbols[] = {SYMBOL_PAIR("XsyevBatched", recent.syev) {NULL, NULL}};
static const cpg_cuda_symbol geev_symbols[] = {SYMBOL_PAIR("Xgeev", recent.geev) {NULL, NULL}};

#define LIBRARY(list)                                                                              \
  {.title = "cuSOLVER", .symbols = list,                                                           \
   .files = {{"nvJitLink", 12, 13}, CPG_BLAS_FILES, {"cusparse", 12, 12}, {"cusolver", 11, 12}}}

cpg_cuda_library cpg_cuda_solver_library = LIBRARY(symbols);
static cpg_cuda_library syev_library = LIBRARY(syev_symbols), geev_library = LIBRARY(geev_symbols);
/* clang-format on */

static __typeof__(cpg_gpu->solver) *const kept = &cpg_device.cuda.solver;

static cpg_status check(outcome result) {
  return cpg_cuda_check_library(cpg_cuda_solver_library.title, result,
                                CUSOLVER_STATUS_ALLOC_FAILED);
}

/* The host's workspace is kept here, and the device's by the pool. */
static void free_host_workspace(void) {
  /* Copies from it may be in flight. */
  if (kept->host_workspace && cpg_cuda_usable())
    (void)cpg_driver.cuStreamSynchronize(cpg_gpu->stream);
  free(kept->host_workspace);
  kept->host_workspace = NULL;
  kept->host_bytes = 0;
}

static cpg_status enter(void) {
  CPG_TRY(cpg_cuda_enter());
  if (kept->stream == cpg_gpu->stream) return CPG_OK;
  CPG_TRY(cpg_cuda_load(&cpg_cuda_solver_library));
  (void)cpg_cuda_load(&syev_library);
  (void)cpg_cuda_load(&geev_library);
  if (!kept->handle) {
    session created = NULL;
    CPG_TRY(check(CPG_CUDA_WITH_ROOM(solver.cusolverDnCreate(&created))));
    kept->handle = created;
  }
  CPG_TRY(check(solver.cusolverDnSetStream(kept->handle, cpg_gpu->stream)));
  if (!kept->defaults) CPG_TRY(check(solver.cusolverDnCreateParams(&kept->defaults)));
  if (!kept->svd_defaults) CPG_TRY(check(solver.cusolverDnCreateGesvdjInfo(&kept->svd_defaults)));
  if (!kept->eig_defaults) CPG_TRY(check(solver.cusolverDnCreateSyevjInfo(&kept->eig_defaults)));
  cpg_on_trim(free_host_workspace);
  kept->stream = cpg_gpu->stream;
  return CPG_OK;
}

/* A size query sets either the length, in elements, or the bytes. */
typedef struct {
  int length;
  size_t bytes, host_bytes;
  void *data;
} workspace;

#define SIZES(work) &(work).bytes, &(work).host_bytes
#define BUFFERS(work) (work).data, (work).bytes, kept->host_workspace, (work).host_bytes

/* `query` is the outcome of the size query. */
static cpg_status reserve(outcome query, const cpg_matrices *a, workspace *work) {
  enum { SPARE_BYTES = 256 }; /* so that no workspace is NULL */
  /* A length that overflows is refused, or comes out negative. */
  if (query != CUSOLVER_STATUS_INVALID_VALUE) CPG_TRY(check(query));
  if (query == CUSOLVER_STATUS_INVALID_VALUE || work->length < 0)
    return CPG_FAIL(CPG_ERROR_LIMIT, "the matrix is too large for cuSOLVER");
  work->bytes += (size_t)work->length * cpg_dtype_size(a->dtype) + SPARE_BYTES;
  /* First, because it may free the host's. */
  CPG_TRY(cpg_allocate(work->bytes, &work->data));
  if (work->host_bytes <= kept->host_bytes) return CPG_OK;
  free_host_workspace();
  kept->host_workspace = malloc(work->host_bytes);
  kept->host_bytes = kept->host_workspace ? work->host_bytes : 0;
  if (kept->host_workspace) return CPG_OK;
  cpg_free(work->data, work->bytes);
  return CPG_FAIL_HOST_MEMORY();
}

static cpg_status finish(outcome result, const workspace *work) {
  const cpg_status status = check(result);
  cpg_free(work->data, work->bytes);
  return status;
}

/* Pages that the library has begun to overwrite cannot be tried again in smaller pieces. */
static cpg_status finish_spectrum(outcome result, const cpg_matrices *a, const workspace *work) {
  const cpg_status status = finish(result, work);
  return status == CPG_ERROR_MEMORY && a->pages > 1 ? CPG_ERROR_DEVICE : status;
}

static cudaDataType data_type(cpg_dtype dtype) {
  static const cudaDataType types[] = {CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F};
  return types[cpg_blas_type(dtype)];
}

static cusolverEigMode_t mode(bool vectors) {
  return vectors ? CUSOLVER_EIG_MODE_VECTOR : CUSOLVER_EIG_MODE_NOVECTOR;
}

#define ROUTINE(a, name) routines[cpg_blas_type((a)->dtype)].name
#define TYPED(a) data_type((a)->dtype), (a)->data, (a)->rows

static cpg_status lu(const cpg_matrices *a, int *pivots, int *info) {
  if (a->paged && a->rows == a->columns && a->rows <= CPG_MOST_BATCHED_ROWS)
    return cpg_cuda_batched_lu(a, pivots, info);
  CPG_TRY(enter());
  workspace work = {0};
  CPG_TRY(reserve(
      ROUTINE(a, getrf_size)(kept->handle, a->rows, a->columns, a->data, a->rows, &work.length), a,
      &work));
  outcome result = CUSOLVER_STATUS_SUCCESS;
  for (int page = 0; page < a->pages && result == CUSOLVER_STATUS_SUCCESS; page++)
    result = ROUTINE(a, getrf)(kept->handle, a->rows, a->columns, cpg_page(a, page), a->rows,
                               work.data, pivots + page * cpg_diagonal_length(a), info + page);
  return finish(result, &work);
}

static cpg_status batched_cholesky(const cpg_matrices *a, int *info) {
  void *list = NULL;
  cpg_status status = cpg_cuda_list_pages(a, &list);
  if (status == CPG_OK)
    status = check(ROUTINE(a, paged_potrf)(kept->handle, CUBLAS_FILL_MODE_LOWER, a->rows, list,
                                           a->rows, info, a->pages));
  cpg_free(list, cpg_cuda_list_bytes(a));
  return status;
}

static cpg_status cholesky(const cpg_matrices *a, bool upper, int *info) {
  CPG_TRY(enter());
  if (a->paged) return batched_cholesky(a, info);
  workspace work = {0};
  const cublasFillMode_t triangle = upper ? CUBLAS_FILL_MODE_UPPER : CUBLAS_FILL_MODE_LOWER;
#define ARGUMENTS kept->handle, kept->defaults, triangle, a->rows, TYPED(a), data_type(a->dtype)
  CPG_TRY(reserve(solver.cusolverDnXpotrf_bufferSize(ARGUMENTS, SIZES(work)), a, &work));
  return finish(solver.cusolverDnXpotrf(ARGUMENTS, BUFFERS(work), info), &work);
#undef ARGUMENTS
}

static cpg_status qr(const cpg_matrices *a, void *scales, int *info) {
  CPG_TRY(enter());
  workspace work = {0};
  const cudaDataType type = data_type(a->dtype);
#define ARGUMENTS kept->handle, kept->defaults, a->rows, a->columns, TYPED(a), type, scales, type
  CPG_TRY(reserve(solver.cusolverDnXgeqrf_bufferSize(ARGUMENTS, SIZES(work)), a, &work));
  return finish(solver.cusolverDnXgeqrf(ARGUMENTS, BUFFERS(work), info), &work);
#undef ARGUMENTS
}

static cpg_status form_q(const cpg_matrices *a, int reflectors, const void *scales, int *info) {
  CPG_TRY(enter());
  workspace work = {0};
#define ARGUMENTS kept->handle, a->rows, a->columns, reflectors, a->data, a->rows, scales
  CPG_TRY(reserve(ROUTINE(a, orgqr_size)(ARGUMENTS, &work.length), a, &work));
  return finish(ROUTINE(a, orgqr)(ARGUMENTS, work.data, work.length, info), &work);
#undef ARGUMENTS
}

static cpg_status jacobi_svd(const cpg_matrices *a, bool vectors, const cpg_svd_outputs *to,
                             int *info) {
  workspace work = {0};
#define ARGUMENTS                                                                                  \
  kept->handle, mode(vectors), a->rows, a->columns, a->data, a->rows, to->values, to->left,        \
      a->rows, to->right, a->columns
  CPG_TRY(reserve(ROUTINE(a, gesvdj_size)(ARGUMENTS, &work.length, kept->svd_defaults, a->pages), a,
                  &work));
  return finish_spectrum(
      ROUTINE(a, gesvdj)(ARGUMENTS, work.data, work.length, info, kept->svd_defaults, a->pages), a,
      &work);
#undef ARGUMENTS
}

/* The routine is given room for vectors even when none are wanted. */
static cpg_status jacobi_values(const cpg_matrices *a, cpg_svd_outputs to, int *info) {
  const size_t bytes = (size_t)a->pages * a->rows * a->rows * cpg_dtype_size(a->dtype);
  CPG_TRY(cpg_allocate(2 * bytes, &to.left));
  to.right = (char *)to.left + bytes;
  const cpg_status status = jacobi_svd(a, false, &to, info);
  cpg_free(to.left, 2 * bytes);
  return status;
}

/* By the polar decomposition, which is made of products. It perturbs a matrix that is near
 * singular, so it works on a copy, and then has not `*served`. */
static cpg_status polar_svd(const cpg_matrices *a, const cpg_svd_outputs *to, int *info,
                            bool *served) {
  const cudaDataType type = data_type(a->dtype), real = data_type(cpg_real_dtype(a->dtype));
  void *copy = NULL;
  workspace work = {0};
  double perturbation = 0;
  int failure = 0;
#define ARGUMENTS                                                                                  \
  kept->handle, kept->defaults, mode(true), to->left_columns < a->rows, a->rows, a->columns, type, \
      copy, a->rows, real, to->values, type, to->left, a->rows, type, to->right, a->columns, type
  CPG_TRY(cpg_allocate(cpg_page_bytes(a), &copy));
  cpg_status status = cpg_cuda_copy(copy, a->data, cpg_page_bytes(a));
  if (status == CPG_OK)
    status = reserve(solver.cusolverDnXgesvdp_bufferSize(ARGUMENTS, SIZES(work)), a, &work);
  if (status == CPG_OK)
    status = finish(solver.cusolverDnXgesvdp(ARGUMENTS, BUFFERS(work), info, &perturbation), &work);
#undef ARGUMENTS
  if (status == CPG_OK) status = cpg_cuda_download(&failure, info, sizeof failure);
  cpg_free(copy, cpg_page_bytes(a));
  *served = status == CPG_OK && failure == 0 && perturbation == 0;
  return status == CPG_ERROR_LIMIT ? CPG_OK : status;
}

static cpg_status svd(const cpg_matrices *a, cpg_svd_outputs *outputs, int *info) {
  CPG_TRY(enter());
  /* In case a routine leaves it unwritten where it has nothing to iterate on. */
  CPG_CUDA_TRY(
      cuMemsetD8Async(cpg_cuda_address(info), 0, (size_t)a->pages * sizeof *info, cpg_gpu->stream),
      "start a factorisation");
  const signed char job = (signed char)cpg_svd_job(a, outputs);
  const bool batched = a->paged && a->rows <= CPG_MOST_JACOBI_ROWS && job != 'S';
  outputs->right_adjoint = !batched;
  if (batched)
    return outputs->left ? jacobi_svd(a, true, outputs, info) : jacobi_values(a, *outputs, info);
  enum { FEWEST_POLAR_COLUMNS = 72, MOST_POLAR_BYTES = 512 << 20 }; /* it takes several copies */
  bool served = false;
  if (outputs->left && !a->paged && a->columns >= FEWEST_POLAR_COLUMNS &&
      cpg_page_bytes(a) <= MOST_POLAR_BYTES)
    CPG_TRY(polar_svd(a, outputs, info, &served));
  outputs->right_adjoint = !served;
  if (served) return CPG_OK;

  workspace work = {0};
  CPG_TRY(
      reserve(ROUTINE(a, gesvd_size)(kept->handle, a->rows, a->columns, &work.length), a, &work));
  outcome result = CUSOLVER_STATUS_SUCCESS;
  for (int page = 0; page < a->pages && result == CUSOLVER_STATUS_SUCCESS; page++) {
    const cpg_svd_outputs to = cpg_page_svd(a, *outputs, page);
    result = ROUTINE(a, gesvd)(kept->handle, job, job, a->rows, a->columns, cpg_page(a, page),
                               a->rows, to.values, to.left, a->rows, to.right, a->columns,
                               work.data, work.length, NULL, info + page);
  }
  return finish_spectrum(result, a, &work);
}

static cpg_status jacobi_eig(const cpg_matrices *a, bool vectors, void *values, int *info) {
  workspace work = {0};
#define ARGUMENTS                                                                                  \
  kept->handle, mode(vectors), CUBLAS_FILL_MODE_LOWER, a->rows, a->data, a->rows, values
  CPG_TRY(reserve(ROUTINE(a, syevj_size)(ARGUMENTS, &work.length, kept->eig_defaults, a->pages), a,
                  &work));
  return finish_spectrum(
      ROUTINE(a, syevj)(ARGUMENTS, work.data, work.length, info, kept->eig_defaults, a->pages), a,
      &work);
#undef ARGUMENTS
}

static cpg_status hermitian_eig(const cpg_matrices *a, bool vectors, void *values, int *info) {
  CPG_TRY(enter());
  if (a->paged && a->rows <= CPG_MOST_JACOBI_ROWS) return jacobi_eig(a, vectors, values, info);
  workspace work = {0};
  const cudaDataType type = data_type(a->dtype), real = data_type(cpg_real_dtype(a->dtype));
#define ARGUMENTS(page)                                                                            \
  kept->handle, kept->defaults, mode(vectors), CUBLAS_FILL_MODE_LOWER, a->rows, type,              \
      cpg_page(a, page), a->rows, real, cpg_page_values(a, values, page), type
  if (a->paged && syev_library.loaded && a->rows <= CPG_MOST_BATCHED_ROWS) {
    CPG_TRY(reserve(recent.syev_size(ARGUMENTS(0), SIZES(work), a->pages), a, &work));
    return finish_spectrum(recent.syev(ARGUMENTS(0), BUFFERS(work), info, a->pages), a, &work);
  }
  CPG_TRY(reserve(solver.cusolverDnXsyevd_bufferSize(ARGUMENTS(0), SIZES(work)), a, &work));
  outcome result = CUSOLVER_STATUS_SUCCESS;
  for (int page = 0; page < a->pages && result == CUSOLVER_STATUS_SUCCESS; page++)
    result = solver.cusolverDnXsyevd(ARGUMENTS(page), BUFFERS(work), info + page);
  return finish_spectrum(result, a, &work);
#undef ARGUMENTS
}

/* cuSOLVER offers no choice about balancing. */
static cpg_status general_eig(const cpg_matrices *a, bool balance, void *values, void *vectors,
                              int *info) {
  (void)balance;
  CPG_TRY(enter());
  if (!geev_library.loaded)
    return CPG_FAIL(CPG_ERROR_TYPE,
                    "the eigenvalues of a matrix that is not Hermitian need CUDA 12.6.2 or later");
  workspace work = {0};
  const cudaDataType type = data_type(a->dtype);
#define ARGUMENTS                                                                                  \
  kept->handle, kept->defaults, mode(false), mode(vectors != NULL), a->rows, TYPED(a),             \
      data_type(cpg_complex_dtype(a->dtype)), values, type, NULL, a->rows, type, vectors, a->rows, \
      type
  CPG_TRY(reserve(recent.geev_size(ARGUMENTS, SIZES(work)), a, &work));
  return finish(recent.geev(ARGUMENTS, BUFFERS(work), info), &work);
#undef ARGUMENTS
}

const struct cpg_dense_backend cpg_cuda_dense = {lu,
                                                 cholesky,
                                                 cpg_cuda_substitute,
                                                 qr,
                                                 form_q,
                                                 svd,
                                                 hermitian_eig,
                                                 general_eig,
                                                 cpg_cuda_small_pages};
