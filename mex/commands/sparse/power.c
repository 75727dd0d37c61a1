/* Powers and Kronecker products of sparse matrices. */
#include "mex/gateway.h"
#include "mex/sparse_values.h"

static cpg_sparse *identity(cpg_scope *s, int64_t n) {
  const cpg_shape shape = {1, {n}};
  cpg_array *places = cpg_in_iota(s, shape), *one = cpg_in_double(s, 1);
  places = cpg_in_binary(s, CPG_OP_wrap_times, places, cpg_in_int64(s, n + 1));
  cpg_array *ones = CPG_IN(s, cpg_broadcast, one, &shape);
  cpg_sparse *made = NULL;
  CPG_DO(s, cpg_sparse_from_entries(n, n, places, ones, &made));
  return made;
}

/* Replaces `*a`, whose reference it takes over, by its product with `b`. */
static void multiply_by(cpg_scope *s, cpg_sparse **a, cpg_sparse *b) {
  cpg_sparse *product = NULL;
  CPG_DO(s, cpg_sparse_product(*a, b, &product));
  cpg_sparse_release(*a);
  *a = product;
}

/* A negative power needs the inverse, which is the host's work. */
static void run_mpower(cpg_call *call) {
  cpg_scope *s = &call->scope;
  cpg_sparse *a = cpg_expect_sparse(call, 2, 2, 1), *power = NULL;
  int64_t exponent = 0;
  if (!a || !cpg_full_operand(call, 1) || !cpg_read_integer(call, 1, &exponent)) return;
  const int64_t n = cpg_sparse_dim(a, 0);
  if (exponent < 0 || exponent > INT32_MAX || n != cpg_sparse_dim(a, 1) || n < 2) {
    cpg_decline(call);
    return;
  }
  if (exponent == 0) {
    cpg_return_sparse(call, identity(s, n));
    return;
  }
  cpg_sparse *square = cpg_sparse_retain(a);
  if (cpg_sparse_dtype(a) == CPG_BOOL) {
    cpg_array *numbers = cpg_in_cast(s, cpg_sparse_values(a), CPG_FLOAT64);
    cpg_sparse_release(square);
    square = NULL;
    CPG_DO(s, cpg_sparse_with_values(a, numbers, &square));
  }
  for (; exponent > 0 && cpg_going(call); exponent /= 2) {
    if (exponent % 2 && power)
      multiply_by(s, &power, square);
    else if (exponent % 2)
      power = cpg_sparse_retain(square);
    if (exponent > 1) multiply_by(s, &square, square);
  }
  cpg_sparse_release(square);
  cpg_return_sparse(call, power);
}

/* Takes two factors, of which one at least is sparse. */
static void run_kron(cpg_call *call) {
  if (!cpg_expect(call, 2, 2, 1)) return;
  if (!cpg_sparse_at(call, 0) && !cpg_sparse_at(call, 1)) cpg_decline(call);
  cpg_sparse *a = cpg_as_sparse(call, 0), *b = cpg_as_sparse(call, 1);
  CPG_RETURN_SPARSE(call, cpg_sparse_kronecker, a, b);
  cpg_sparse_release(a);
  cpg_sparse_release(b);
}

const cpg_command cpg_sparse_power_commands[] = {{"mpower", run_mpower, 0, CPG_SPARSE},
                                                 {"kron", run_kron, 0, CPG_SPARSE},
                                                 {NULL, NULL, 0, CPG_PLAIN}};
