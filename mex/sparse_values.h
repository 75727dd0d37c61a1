/* Sparse arguments and results, for commands whose role is CPG_SPARSE.
 *
 * No other command is run with a sparse device argument: the call goes to the CPG_SPARSE command of
 * the same name, or else to the host. Such a command finds host sparse arguments already moved to
 * the device. To the functions of gateway.h a sparse argument is CPG_VALUE_OTHER, and no array. */
#ifndef CPG_SPARSE_VALUES_H
#define CPG_SPARSE_VALUES_H

#include "bridge.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The matrix of a sparse device value, borrowed; otherwise NULL. */
cpg_sparse *cpg_value_sparse(const cpg_value *value);
/* Takes over the reference. False if host memory ran out. */
bool cpg_results_add_sparse(cpg_results *results, cpg_sparse *a);
/* Octave's own sparse factorizations. */
extern const cpg_host_solver cpg_octave_solver;

/* Argument `k` if it is sparse; otherwise NULL. Never declines. */
cpg_sparse *cpg_sparse_at(const cpg_call *call, int k);
/* Argument 0, after `cpg_expect`. Declines unless it is sparse. */
cpg_sparse *cpg_expect_sparse(cpg_call *call, int fewest, int most, int outputs);
/* Argument `k`, made full if it is sparse. Declines unless it is double or logical, and a matrix:
 * Octave lets nothing else meet a sparse one. */
cpg_array *cpg_full_operand(cpg_call *call, int k);
/* Likewise, but read as by `cpg_call_argument`. */
cpg_array *cpg_operand_for_call(cpg_call *call, int k);
/* Argument `k`, made sparse if it is full: a new reference, or NULL as for `cpg_full_operand`. */
cpg_sparse *cpg_as_sparse(cpg_call *call, int k);
/* Takes over the reference to `a`, which is NULL only if the call has stopped. */
void cpg_return_sparse(cpg_call *call, cpg_sparse *a);
/* Returns a full matrix as a sparse one. */
void cpg_return_as_sparse(cpg_call *call, cpg_array *x);

/* Returns the result of a function whose last argument is its one sparse output. */
#define CPG_RETURN_SPARSE(call, function, ...)                                                     \
  do {                                                                                             \
    cpg_sparse *made_ = NULL;                                                                      \
    CPG_DO(&(call)->scope, function(__VA_ARGS__, &made_));                                         \
    cpg_return_sparse(call, made_);                                                                \
  } while (0)

static inline cpg_shape cpg_sparse_shape(const cpg_sparse *a) {
  const cpg_shape shape = {2, {cpg_sparse_dim(a, 0), cpg_sparse_dim(a, 1)}};
  return shape;
}

#ifdef __cplusplus
}
#endif

#endif
