/* What matrix products need of a back end. Types are floating, and no length is zero. */
#ifndef CPG_PRODUCT_BACKEND_H
#define CPG_PRODUCT_BACKEND_H

#include "backend.h"

typedef enum { CPG_AS_STORED, CPG_TRANSPOSED, CPG_CONJUGATE_TRANSPOSED } cpg_orientation;

/* A column-major matrix, as BLAS takes it. Steps are in elements. */
typedef struct {
  const void *data;
  cpg_orientation orientation;
  int64_t column_step; /* between stored columns; at least their length */
  int64_t page_step;   /* may be zero */
} cpg_factor;

/* For each page, `out = a * b`. Once oriented, `a` is rows x inner and `b` is inner x columns. */
typedef struct {
  cpg_dtype dtype;
  int64_t rows, columns, inner, pages;
  cpg_factor a, b;
  void *out; /* contiguous */
} cpg_product;

enum { CPG_MOST_WEIGHTS = 16 };

/* The products that fused kernels do sooner than BLAS. */
typedef struct {
  /* Of the terms of a sum, or of a row of weights, of which there are at most CPG_MOST_WEIGHTS. */
  int64_t most_bytes;
  int64_t least_swept_rows; /* enough to keep the device busy with a thread or a lane each */
  int64_t least_tiles;      /* of BLAS's results, to keep it busy; see `cpg_count_slices` */
  bool takes_vectors;       /* a plain sum keeps up with BLAS for a large matrix and a vector */
} cpg_fused_products;

struct cpg_product_backend {
  cpg_status (*general)(const cpg_product *product);
  /* One page and one column. `b` is not conjugated. */
  cpg_status (*by_vector)(const cpg_product *product);
  /* One page. The factors differ only in orientation, and one of them is as stored. What is below
   * the diagonal of `out` may be left unwritten. */
  cpg_status (*by_own_transpose)(const cpg_product *product);
  cpg_fused_products fused;
};

/* Floating types are consecutive, so that a table of BLAS routines has these rows: s, d, c, z. */
enum { CPG_BLAS_TYPES = 4 };
static inline int cpg_blas_type(cpg_dtype dtype) { return (int)dtype - CPG_FLOAT32; }

/* These serve as a real or a complex scalar of the precision of `dtype`. */
static inline const void *cpg_blas_one(cpg_dtype dtype) {
  static const _Alignas(16) float narrow[2] = {1, 0};
  static const _Alignas(16) double wide[2] = {1, 0};
  return cpg_real_dtype(dtype) == CPG_FLOAT32 ? (const void *)narrow : wide;
}

static inline const void *cpg_blas_zero(void) {
  static const _Alignas(16) double zero[2] = {0, 0};
  return zero;
}

/* The lengths of `a` as it is stored. */
static inline int64_t cpg_stored_rows(const cpg_product *product) {
  return product->a.orientation == CPG_AS_STORED ? product->rows : product->inner;
}

static inline int64_t cpg_stored_columns(const cpg_product *product) {
  return product->a.orientation == CPG_AS_STORED ? product->inner : product->rows;
}

/* The step between the elements of `b`, where it is one column. */
static inline int64_t cpg_vector_step(const cpg_product *product) {
  return product->b.orientation == CPG_AS_STORED ? 1 : product->b.column_step;
}

static inline bool cpg_conjugates(const cpg_product *product) {
  return product->a.orientation == CPG_CONJUGATE_TRANSPOSED ||
         product->b.orientation == CPG_CONJUGATE_TRANSPOSED;
}

#endif
