/* Sparse matrices of CPG_BOOL, CPG_FLOAT64 or CPG_COMPLEX128. They are values, and store no zero.
 *
 * The *place* of an element is its int64 linear index. A function that makes a matrix waits, to
 * learn how many elements are not zero. Products and solvers fail with CPG_ERROR_LIMIT if a length
 * or the number of stored elements is past 2^31 - 1. Every result is the same on every run. */
#ifndef CPGPU_SPARSE_H
#define CPGPU_SPARSE_H

#include "index.h"
#include "operations.h"
#include "types.h"

typedef struct cpg_sparse cpg_sparse;

/* Refuses negative lengths, and a matrix whose places would not fit. */
cpg_status cpg_sparse_check_size(int64_t rows, int64_t columns);

/* `places` rise and are in range, and there is one of `values` for each. Zeros are dropped, and
 * numbers of any other type become doubles. */
cpg_status cpg_sparse_from_entries(int64_t rows, int64_t columns, cpg_array *places,
                                   cpg_array *values, cpg_sparse **out);
/* Likewise from places in any order. The values of a repeated place are added (or for CPG_BOOL,
 * joined by "or") if `add`, and otherwise the last one stands. */
cpg_status cpg_sparse_assemble(int64_t rows, int64_t columns, cpg_array *places, cpg_array *values,
                               bool add, cpg_sparse **out);
/* `a` with other values in its places. */
cpg_status cpg_sparse_with_values(const cpg_sparse *a, cpg_array *values, cpg_sparse **out);
/* Applies CPG_OP_times or CPG_OP_rdivide with `scale`, or CPG_OP_uminus, to the stored elements. It
 * seldom waits, and a product does it on the way. */
cpg_status cpg_sparse_scale(cpg_sparse *a, cpg_operation operation, double scale, cpg_sparse **out);
/* Axes past the second are folded into the columns. */
cpg_status cpg_sparse_from_full(cpg_array *x, cpg_sparse **out);
cpg_status cpg_sparse_to_full(const cpg_sparse *a, cpg_array **out);

/* Copies the compressed rows of a floating matrix from the host. Something is stored, and the
 * columns rise in each row. This form is all that products need, and takes the least memory. */
cpg_status cpg_sparse_upload_rows(cpg_dtype dtype, int64_t rows, int64_t columns,
                                  const int32_t *starts, const int32_t *indices, const void *values,
                                  cpg_sparse **out);
/* Gives such a matrix its places and values, and does nothing to any other. Call it first, unless
 * only the size, count or type is asked for, or the matrix is given to `cpg_sparse_apply`. */
cpg_status cpg_sparse_list(cpg_sparse *a);

/* `cpg_sparse_release` accepts NULL. */
cpg_sparse *cpg_sparse_retain(cpg_sparse *a);
void cpg_sparse_release(cpg_sparse *a);

int64_t cpg_sparse_dim(const cpg_sparse *a, int axis);
cpg_dtype cpg_sparse_dtype(const cpg_sparse *a);
/* How many elements are stored. */
int64_t cpg_sparse_count(const cpg_sparse *a);
/* Of the stored elements: borrowed, with rank 1, and of a settled type. */
cpg_array *cpg_sparse_places(const cpg_sparse *a);
cpg_array *cpg_sparse_values(const cpg_sparse *a);
/* The int64 row (axis 0) or column of each stored element. */
cpg_status cpg_sparse_indices(const cpg_sparse *a, int axis, cpg_array **out);
/* The elements at `places`, stored or not, with rank 1. */
cpg_status cpg_sparse_elements(const cpg_sparse *a, cpg_array *places, cpg_array **out);
/* The rising places at which either stores an element. */
cpg_status cpg_sparse_union(const cpg_sparse *a, const cpg_sparse *b, cpg_array **out);

/* `a` keeps the result, so that `A' * x` in a loop transposes once. */
cpg_status cpg_sparse_transpose(cpg_sparse *a, bool conjugate, cpg_sparse **out);
/* As `cpg_triangle`, `cpg_diagonal` and `cpg_concatenate` (of two, along axis 0 or 1). */
cpg_status cpg_sparse_triangle(const cpg_sparse *a, bool upper, int64_t offset, cpg_sparse **out);
cpg_status cpg_sparse_diagonal(const cpg_sparse *a, int64_t offset, cpg_array **out);
cpg_status cpg_sparse_concatenate(int axis, const cpg_sparse *a, const cpg_sparse *b,
                                  cpg_sparse **out);
/* As `cpg_take`, along axis 0 or 1. */
cpg_status cpg_sparse_take(cpg_sparse *a, int axis, cpg_array *indices, cpg_sparse **out);

/* `a` with `value` written where `subscripts` choose: one of them, which is linear, or two. `value`
 * has one element, or is as long on each axis as its subscript (for one: has as many elements).
 * Where a place repeats, the last write wins. */
cpg_status cpg_sparse_put(const cpg_sparse *a, int count, const cpg_subscript *subscripts,
                          const cpg_sparse *value, cpg_sparse **out);
/* As `cpg_resize`. */
cpg_status cpg_sparse_resize(cpg_sparse *a, int64_t rows, int64_t columns, cpg_sparse **out);

/* Elements that are not stored take no part in a product. */
cpg_status cpg_sparse_kronecker(const cpg_sparse *a, const cpg_sparse *b, cpg_sparse **out);
cpg_status cpg_sparse_product(const cpg_sparse *a, const cpg_sparse *b, cpg_sparse **out);
/* `a * x` if `axis` is 0, and `x * a` if it is 1. `x` is a matrix of one of the three types. */
cpg_status cpg_sparse_apply(cpg_sparse *a, cpg_array *x, int axis, cpg_array **out);

/* `a \ x`. Fails with CPG_ERROR_ARGUMENT unless `a` is square, triangular and finite, with no zero
 * on its diagonal. */
cpg_status cpg_sparse_solve_triangular(cpg_sparse *a, cpg_array *x, cpg_array **out);
/* A GPU solves for one level of unknowns at a time. With more than this, the host is the better. */
int64_t cpg_sparse_most_levels(int64_t rows, int64_t count, int64_t sides);

/* The caller's own factorization, for a matrix that comes again where the device has none. */
typedef struct {
  /* NULL if it failed. `hermitian` says to try Cholesky's first. `*bytes` gets its size. */
  void *(*factor)(cpg_sparse *a, bool hermitian, int64_t *bytes);
  /* Replaces a column in host memory, of the type of `a`, by its solution. `work` is as large.
   * Several threads may call it at once. */
  void (*solve)(const void *factors, void *column, void *work);
  void (*forget)(void *factors);
  /* If not, the device takes small systems too, and factors at once. */
  bool (*may_work)(void);
} cpg_host_solver;

/* `a \ x` for any square `a`. Analyses are kept by pattern and factors by value, also when `a` has
 * gone. Fails with CPG_ERROR_ARGUMENT to leave the system to the caller: if `a` is singular, badly
 * conditioned or not finite, and while factors would not yet repay their cost.
 * So the last bits depend on which systems came before. Waits. */
cpg_status cpg_sparse_solve(cpg_sparse *a, cpg_array *x, const cpg_host_solver *host,
                            cpg_array **out);
/* The path of the cuDSS that it uses. Fails, with the remedy, if there is none. */
cpg_status cpg_sparse_find_solver(const char **path);

/* Factorizations with no fill. They fail with CPG_ERROR_ARGUMENT if a pivot is unusable. */

/* `lower` has ones on its diagonal. */
cpg_status cpg_sparse_incomplete_lu(cpg_sparse *a, cpg_sparse **lower, cpg_sparse **upper);
/* Reads only the lower triangle of `a`. */
cpg_status cpg_sparse_incomplete_cholesky(const cpg_sparse *a, cpg_sparse **lower);

#endif
