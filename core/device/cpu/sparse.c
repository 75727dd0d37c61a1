/* Sparse products, triangular solves and incomplete factorizations on the host. */
#include <stdlib.h>
#include <string.h>

#include "core/base/error.h"
#include "core/device/source/source.h"
#include "core/device/sparse.h"
#include "kernels/routines/sparse.h"
#include "kernels/routines/sparse_block.h"

enum { LEAST_SHARED_TERMS = 1 << 16 };

/* Where element (row, column) is stored, or -1. */
static int32_t position_of(const cpg_csr *a, int32_t row, int32_t column) {
  int32_t low = a->starts[row], high = a->starts[row + 1];
  while (low < high) {
    const int32_t middle = low + (high - low) / 2;
    if (a->indices[middle] == column) return middle;
    if (a->indices[middle] < column)
      low = middle + 1;
    else
      high = middle;
  }
  return -1;
}

#define SUFFIX f64
#define CONJUGATE(x) (x)
#include "sparse_typed.h"
#define SUFFIX c128
#define CONJUGATE(x) cpg_conj_c128(x)
#include "sparse_typed.h"

static const struct {
  void (*apply)(cpg_i64 index, const cpg_word *words);
  void (*multiply_block)(const cpg_word *words);
  void (*solve)(const cpg_csr *a, bool upper, const void *in, void *out);
  void (*factor[2])(const cpg_csr *a, void *factors);
} typed[] = {
    {cpg_sparse_apply_f64, multiply_block_f64, solve_f64, {factor_lu_f64, factor_cholesky_f64}},
    {cpg_sparse_apply_c128,
     multiply_block_c128,
     solve_c128,
     {factor_lu_c128, factor_cholesky_c128}}};

static cpg_status multiply(cpg_csr *a, const void *x, void *out) {
  const cpg_word words[] = {{.in = a->starts}, {.in = a->indices}, {.in = a->values},   {.in = x},
                            {.out = out},      {.i64 = a->rows},   {.i64 = a->columns}, {.i64 = 1}};
#pragma omp parallel for schedule(guided) if (a->count >= LEAST_SHARED_TERMS)
  for (int64_t index = 0; index < a->rows; index++)
    typed[cpg_is_complex(a->dtype)].apply(index, words);
  return CPG_OK;
}

static cpg_status multiply_block(const cpg_word *words, cpg_dtype dtype) {
  CPG_DUMP(cpg_fixed_kernel_source, &((cpg_fixed_kernel){CPG_KERNEL_OF_SPARSE_BLOCK, dtype, 0}));
  typed[cpg_is_complex(dtype)].multiply_block(words);
  return CPG_OK;
}

static cpg_status solve(cpg_csr *a, bool upper, const void *x, int64_t width, void *out) {
  const int64_t bytes = a->rows * (int64_t)cpg_dtype_size(a->dtype);
#pragma omp parallel for if (width > 1 && a->count * width >= LEAST_SHARED_TERMS)
  for (int64_t column = 0; column < width; column++)
    typed[cpg_is_complex(a->dtype)].solve(a, upper, (const char *)x + column * bytes,
                                          (char *)out + column * bytes);
  return CPG_OK;
}

static cpg_status factor(const cpg_csr *a, bool cholesky, void *values, bool *broke_down) {
  typed[cpg_is_complex(a->dtype)].factor[cholesky](a, values);
  *broke_down = false;
  return CPG_OK;
}

typedef void gtsv_routine(const int *rows, const int *width, void *below, void *diagonal,
                          void *above, void *x, const int *step, int *info);
gtsv_routine dgtsv_, zgtsv_;

static cpg_status solve_tridiagonal(cpg_dtype dtype, int rows, const void *bands, int width,
                                    void *x) {
  const size_t size = cpg_dtype_size(dtype), bytes = (size_t)rows * size;
  char *copy = malloc(3 * bytes);
  if (!copy) return CPG_FAIL_HOST_MEMORY();
  memcpy(copy, bands, 3 * bytes);
  int info = 0;
  (cpg_is_complex(dtype) ? zgtsv_ : dgtsv_)(&rows, &width, copy + size, copy + bytes,
                                            copy + 2 * bytes, x, &rows, &info);
  free(copy);
  return CPG_OK;
}

const struct cpg_sparse_backend cpg_cpu_sparse = {.multiply = multiply,
                                                  .multiply_block = multiply_block,
                                                  .solve = solve,
                                                  .factor = factor,
                                                  .thread_bits = 10,
                                                  .solve_tridiagonal = solve_tridiagonal};
