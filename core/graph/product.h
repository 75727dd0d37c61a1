/* Products that fuse with the work around them. Their operands are real matrices of one type, which
 * is settled, and are not empty. Their callers have the rules for gradients. */
#ifndef CPG_GRAPH_PRODUCT_H
#define CPG_GRAPH_PRODUCT_H

#include "core/device/program.h"

/* `a * b`, for short sums. Each element is computed in the kernel that reads it. */
cpg_status cpg_short_product(cpg_array *a, cpg_array *b, cpg_array **out);

/* `x * weights` if `axis` is 1, and `x.' * weights` if it is 0, for few columns of weights. It is a
 * reduction of `x`, which is computed on the way. */
cpg_status cpg_weighted_sums(cpg_array *x, int axis, cpg_array *weights, cpg_array **out);

typedef struct {
  cpg_array *starts, *indices, *values; /* stored. Indices of 16 bits count from the diagonal */
  cpg_code code;                        /* one that gives a line */
  double scale;
} cpg_sparse_lines;

/* The lines times each column of `x`, as an array of `shape`. It fuses as a short product does. */
cpg_status cpg_line_product(const cpg_sparse_lines *lines, cpg_array *x, const cpg_shape *shape,
                            cpg_array **out);

#endif
