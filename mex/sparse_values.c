/* Sparse arguments and results. */
#include "sparse_values.h"
#include "gateway.h"

cpg_sparse *cpg_sparse_at(const cpg_call *call, int k) {
  return k < call->count ? cpg_value_sparse(call->arguments[k]) : NULL;
}

cpg_sparse *cpg_expect_sparse(cpg_call *call, int fewest, int most, int outputs) {
  if (!cpg_sparse_at(call, 0)) cpg_decline(call);
  return cpg_expect(call, fewest, most, outputs) ? cpg_sparse_at(call, 0) : NULL;
}

cpg_array *cpg_full_operand(cpg_call *call, int k) {
  cpg_array *x = cpg_operand_for_call(call, k);
  return x && cpg_check(call, cpg_narrow(x)) ? x : NULL;
}

cpg_array *cpg_operand_for_call(cpg_call *call, int k) {
  const cpg_sparse *a = cpg_sparse_at(call, k);
  if (a) return CPG_IN(&call->scope, cpg_sparse_to_full, a);
  if (cpg_is_text(call, k)) cpg_decline(call);
  cpg_array *x = cpg_call_argument(call, k);
  if (!x) return NULL;
  const cpg_dtype dtype = cpg_real_dtype(cpg_dtype_of(x));
  if ((dtype == CPG_FLOAT64 || dtype == CPG_BOOL) && cpg_octave_shape(x).rank == 2) return x;
  cpg_decline(call);
  return NULL;
}

cpg_sparse *cpg_as_sparse(cpg_call *call, int k) {
  cpg_sparse *a = cpg_sparse_at(call, k);
  if (a) return cpg_sparse_retain(a);
  cpg_array *x = cpg_full_operand(call, k);
  CPG_DO(&call->scope, cpg_sparse_from_full(x, &a));
  return a;
}

void cpg_return_sparse(cpg_call *call, cpg_sparse *a) {
  if (!cpg_going(call))
    cpg_sparse_release(a);
  else
    cpg_check_memory(call, cpg_results_add_sparse(call->results, a));
}

void cpg_return_as_sparse(cpg_call *call, cpg_array *x) {
  CPG_RETURN_SPARSE(call, cpg_sparse_from_full, x);
}
