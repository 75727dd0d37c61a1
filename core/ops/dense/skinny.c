/* Chooses the products that fuse. They are bound by memory, so a pass saved is more than BLAS
 * gains. */
#include "core/device/product.h"
#include "core/graph/node.h"
#include "core/graph/product.h"
#include "steps.h"

enum {
  /* Smaller products are not worth a kernel of their own. */
  LEAST_RESULT = 1 << 16,
  LEAST_OPERAND = 1 << 20,
  /* Shorter sums would spend their time on the totals, across a matrix and down it. */
  LEAST_ACROSS = 32,
  LEAST_DOWN = 128,
  LEAST_SUMS_ACROSS = 1024,
  /* With more totals a thread runs out of registers, and with more weights a column out of cache.
   */
  MOST_TOTALS_BYTES = 40,
  MOST_WEIGHTS_BYTES = 8 << 20,
  MOST_COLUMNS_DOWN = 1024 /* BLAS has work enough in more */
};

static bool lies_transposed(cpg_array *x) {
  return x->kind == CPG_NODE_VIEW && cpg_strides(x)[1] == 1;
}

/* The large factor `x` is reduced along `axis`, in the order in which it lies. */
static cpg_array *weighted(cpg_scope *s, cpg_array *x, int axis, cpg_array *weights) {
  const bool flips = lies_transposed(x), comes_second = axis == 0;
  const bool runs_down = axis == flips;
  if (cpg_count(x) < LEAST_OPERAND || cpg_dim(x, axis) < (runs_down ? LEAST_DOWN : LEAST_ACROSS) ||
      (runs_down &&
       (cpg_bytes(weights) > MOST_WEIGHTS_BYTES || cpg_dim(x, 1 - axis) > MOST_COLUMNS_DOWN)))
    return NULL;
  if (flips) x = cpg_in_transpose(s, x, false);
  if (comes_second) weights = cpg_in_transpose(s, weights, false);
  cpg_array *sums = CPG_IN(s, cpg_weighted_sums, x, axis != flips, weights);
  return comes_second ? cpg_in_transpose(s, sums, false) : sums;
}

/* BLAS is as fast for a matrix and a vector, and needs no compiling. But a sum spares storing the
 * multiple in `alpha * A * x`. It is chosen whether or not that is stored already, to give the same
 * bits. */
static cpg_array *by_vector(cpg_scope *s, cpg_array *a, cpg_array *b) {
  const cpg_shape result = {2, {cpg_dim(a, 0), cpg_dim(b, 1)}};
  const int axis = result.dims[1] == 1;
  cpg_array *x = axis ? a : b;
  if (!cpg_started_backend()->product->fused.takes_vectors || !(x->flags & CPG_MULTIPLE) ||
      cpg_count(x) < LEAST_OPERAND || (axis == 1 && result.dims[0] < LEAST_SUMS_ACROSS))
    return NULL;
  cpg_array *terms = cpg_in_binary(s, CPG_OP_times, x, cpg_in_transpose(s, axis ? b : a, false));
  return cpg_in_reduce(s, CPG_SUM, terms, axis);
}

cpg_array *cpg_in_skinny_product(cpg_scope *s, cpg_array *a, cpg_array *b) {
  if (cpg_rank(a) != 2 || cpg_rank(b) != 2 || cpg_has_parts(a) || cpg_has_parts(b)) return NULL;
  const int64_t rows = cpg_dim(a, 0), inner = cpg_dim(a, 1), columns = cpg_dim(b, 1);
  const int64_t size = (int64_t)cpg_dtype_size(cpg_dtype_of(a)),
                most = cpg_started_backend()->product->fused.most_bytes / size;
  if (inner <= most && rows * columns >= LEAST_RESULT) return CPG_IN(s, cpg_short_product, a, b);
  const int64_t few = cpg_least(rows, columns);
  if (few == 1) return by_vector(s, a, b);
  if (few > most || few * size > MOST_TOTALS_BYTES) return NULL;
  return columns <= rows ? weighted(s, a, 1, b) : weighted(s, b, 0, a);
}

/* A layer's gradient, `x' * d`, has long sums and a small result. cuBLAS splits such sums too, but
 * in single it takes a fifth longer, and then a pass of its own to add the parts. */
int64_t cpg_count_slices(cpg_array *a, cpg_array *b) {
  enum { TILE = 128, MOST_TILES = 8, LEAST_SLICE = 512 };
  if (cpg_rank(a) != 2 || cpg_rank(b) != 2 || cpg_dtype_of(a) != CPG_FLOAT32 ||
      cpg_dtype_of(b) != CPG_FLOAT32 || !lies_transposed(a) ||
      cpg_least(cpg_dim(a, 0), cpg_dim(b, 1)) <= TILE / 2)
    return 1;
  const int64_t tiles = cpg_divide_up(cpg_dim(a, 0), TILE) * cpg_divide_up(cpg_dim(b, 1), TILE);
  const int64_t slices = cpg_started_backend()->product->fused.least_tiles / tiles;
  return tiles <= MOST_TILES && slices > 1 && cpg_dim(a, 1) >= slices * LEAST_SLICE ? slices : 1;
}
