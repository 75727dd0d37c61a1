/* The steps that Octave code for pages, and for stacks of matrices, is made of. */
#include "cpgpu/gradients/algebra.h"
#include "dense.h"

#include <float.h>

/* The first argument, which must not be empty. */
static cpg_array *read_pages(cpg_call *call, bool square) {
  cpg_array *a = cpg_floating_argument(call, 0, 0);
  if (a && (cpg_count(a) == 0 || (square && cpg_dim(a, 0) != cpg_dim(a, 1)))) cpg_decline(call);
  return cpg_going(call) ? a : NULL;
}

static bool is_set(cpg_call *call, int k) { return cpg_double_or(call, k, 0) != 0; }

static bool is_factorable(cpg_call *call, int k) {
  const cpg_value_kind kind = cpg_kind_at(call, k);
  return kind >= CPG_VALUE_DEVICE && kind <= CPG_VALUE_DIAGONAL && cpg_count_at(call, k) > 0 &&
         !cpg_is_integer(cpg_real_dtype_at(call, k));
}

static bool conform(const cpg_array *a, const cpg_array *b) {
  for (int axis = 2; axis < CPG_MAX_RANK; axis++)
    if (cpg_dim(a, axis) != cpg_dim(b, axis) && cpg_dim(a, axis) != 1 && cpg_dim(b, axis) != 1)
      return false;
  return cpg_dim(a, 0) == cpg_dim(a, 1) && (!b || cpg_dim(b, 0) == cpg_dim(a, 0));
}

/* [x, rcond, doubtful] = solve_pages (a, b), or the inverses without `b`. The last is whether any
 * `rcond` is within rounding of zero. Arguments that it does not take give false, false and true,
 * so that the commonest calls need no checks in Octave code. */
static void run_solve_pages(cpg_call *call) {
  cpg_scope *s = &call->scope;
  if (!cpg_expect(call, 1, 2, 3)) return;
  const bool taken = is_factorable(call, 0) && is_factorable(call, call->count - 1);
  cpg_array *a = taken ? cpg_floating_argument(call, 0, 1) : NULL, *rcond = NULL;
  cpg_array *b = taken && call->count == 2 ? cpg_floating_argument(call, 1, 0) : NULL;
  if (!taken || !conform(a, b)) {
    for (int k = 0; k < 3; k++) cpg_return_bool(call, k == 2);
    return;
  }
  cpg_return(call, cpg_in_solve_pages(s, a, b, &rcond));
  cpg_return(call, rcond);
  if (call->wanted < 3) return;
  const double epsilon = cpg_dtype_of(rcond) == CPG_FLOAT32 ? FLT_EPSILON : DBL_EPSILON;
  cpg_return_bool(call, cpg_holds_anywhere(call, CPG_OP_le, rcond, cpg_in_double(s, 2 * epsilon)));
}

/* The datum is whether their products are wanted, which are the determinants. */
static void run_page_pivots(cpg_call *call) {
  cpg_array *a = cpg_expect(call, 1, 1, 1) ? read_pages(call, true) : NULL;
  if (!a) return;
  cpg_return(call,
             (call->datum ? cpg_in_page_determinants : cpg_in_signed_pivots)(&call->scope, a));
}

/* [factors, failed] = page_chol (a, upper) */
static void run_page_chol(cpg_call *call) {
  cpg_array *a = cpg_expect(call, 2, 2, 2) ? read_pages(call, true) : NULL;
  if (!a) return;
  bool failed = false;
  cpg_return(call, cpg_in_cholesky_pages(&call->scope, a, is_set(call, 1), &failed));
  cpg_return_bool(call, failed);
}

/* [q, r] = page_qr (a, economy). One output is `r` with the reflectors below its diagonal. */
static void run_page_qr(cpg_call *call) {
  cpg_array *a = cpg_expect(call, 2, 2, 2) ? read_pages(call, false) : NULL;
  if (!a) return;
  const cpg_vectors vectors = is_set(call, 1) ? CPG_ECONOMY_VECTORS : CPG_ALL_VECTORS;
  const cpg_qr qr = cpg_in_qr(&call->scope, a, call->wanted < 2 ? CPG_NO_VECTORS : vectors);
  if (qr.q) cpg_return(call, qr.q);
  cpg_return(call, qr.r);
}

/* substitute (r, b, adjoint) is `r \ b` or `r' \ b` for the upper triangle of each page. */
static void run_substitute(cpg_call *call) {
  cpg_array *r = cpg_expect(call, 3, 3, 1) ? read_pages(call, true) : NULL;
  cpg_array *b = r ? cpg_floating_argument(call, 1, 0) : NULL;
  if (!b) return;
  if (cpg_count(b) == 0 || !conform(r, b) ||
      cpg_count(b) / cpg_dim(b, 1) != cpg_count(r) / cpg_dim(r, 1))
    cpg_decline(call);
  cpg_return(call, cpg_in_triangular_solve(&call->scope, r, true, is_set(call, 2), b));
}

const cpg_command cpg_octave_pages_commands[] = {{"solve_pages", run_solve_pages, 0, CPG_PLAIN},
                                                 {"page_pivots", run_page_pivots, false, CPG_PLAIN},
                                                 {"page_det", run_page_pivots, true, CPG_PLAIN},
                                                 {"page_chol", run_page_chol, 0, CPG_PLAIN},
                                                 {"page_qr", run_page_qr, 0, CPG_PLAIN},
                                                 {"substitute", run_substitute, 0, CPG_PLAIN},
                                                 {NULL, NULL, 0, CPG_PLAIN}};
