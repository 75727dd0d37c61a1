/* softmax, log_softmax and logsumexp of cupyx.scipy.special. Each takes the largest real part from
 * its exponents, so that nothing overflows. */
#include "mex/numpy.h"

#include <math.h>

static cpg_array *unary(cpg_scope *s, cpg_operation operation, cpg_array *x) {
  return CPG_IN(s, cpg_unary, &cpg_numpy_rules, operation, x);
}

static cpg_array *binary(cpg_scope *s, cpg_operation operation, cpg_array *a, cpg_array *b) {
  return CPG_IN(s, cpg_numpy_binary, operation, a, b);
}

static cpg_array *number_like(cpg_scope *s, double value, const cpg_array *x) {
  return cpg_in_cast(s, cpg_in_double(s, value), cpg_real_dtype(cpg_dtype_of(x)));
}

static cpg_array *with(cpg_scope *s, cpg_operation operation, cpg_array *x, double value) {
  return binary(s, operation, x, number_like(s, value, x));
}

/* `value` where `mask` is true, and otherwise `x`. */
static cpg_array *unless(cpg_scope *s, cpg_array *mask, double value, cpg_array *x) {
  cpg_array *other = number_like(s, value, x);
  return CPG_IN(s, cpg_numpy_where, mask, other, x);
}

static cpg_array *total(cpg_scope *s, cpg_array *x, cpg_axes axes, bool keep_axes) {
  return CPG_IN(s, cpg_numpy_reduce, CPG_SUM, x, axes, keep_axes);
}

static cpg_array *largest(cpg_scope *s, cpg_array *x, cpg_axes axes, bool only_finite) {
  cpg_array *real = unary(s, CPG_OP_real, x);
  cpg_array *top = CPG_IN(s, cpg_numpy_reduce, CPG_MAX, real, axes, true);
  return only_finite ? unless(s, unary(s, CPG_OP_not, unary(s, CPG_OP_isfinite, top)), 0, top)
                     : top;
}

static cpg_axes axes_at(cpg_call *call, int k, int rank) {
  cpg_shape given = {0};
  if (k < 0 || !cpg_read_tuple(call, k, "\"axis\"", &given) ||
      !cpg_normalize_axes(call, &given, rank))
    return CPG_ALL_AXES;
  cpg_axes axes = 0;
  for (int i = 0; i < given.rank; i++) axes |= cpg_one_axis(given.dims[i]);
  return axes;
}

/* `call->datum` says whether the logarithm is wanted. */
static void run_softmax(cpg_call *call) {
  static const char *const keywords[] = {"axis", NULL};
  cpg_scope *s = &call->scope;
  int axis_at = -1;
  if (!cpg_find_keywords(call, 1, keywords, &axis_at)) return;
  cpg_array *x = cpg_numpy_operand(call, 0);
  if (!x) return;
  const cpg_axes axes = axes_at(call, axis_at, cpg_rank(x));
  if (cpg_dtype_of(x) == CPG_BOOL) cpg_refuse(call, "not defined for bool");
  if (cpg_reduced_count(x, axes) == 0) cpg_refuse(call, "there is nothing along these axes");
  x = CPG_IN(s, cpg_numpy_cast, x, cpg_promote(cpg_dtype_of(x), CPG_FLOAT16));
  cpg_array *top = largest(s, x, axes, call->datum);

  /* Computing the exponentials twice takes less time than storing them. */
  cpg_scope inner = cpg_open_within(s);
  cpg_array *sum = unary(&inner, CPG_OP_exp, binary(&inner, CPG_OP_minus, x, top));
  sum = total(&inner, sum, axes, true);
  sum = cpg_close_into(s, &inner, call->datum ? unary(&inner, CPG_OP_log, sum) : sum);
  CPG_DO(s, cpg_evaluate(sum));
  cpg_array *shifted = binary(s, CPG_OP_minus, x, top);
  cpg_return_numpy(call, call->datum
                             ? binary(s, CPG_OP_minus, shifted, sum)
                             : binary(s, CPG_OP_rdivide, unary(s, CPG_OP_exp, shifted), sum));
}

/* Gives the exponents, and the weights if `weights_at` is not -1, in one floating dtype. A term
 * whose weight is 0 adds nothing, whatever its exponent. */
static cpg_array *read_terms(cpg_call *call, int weights_at, cpg_array **weights) {
  cpg_scope *s = &call->scope;
  const int places[] = {0, weights_at}, count = weights_at < 0 ? 1 : 2;
  cpg_array *given[] = {NULL, NULL};
  cpg_dtype dtype = CPG_BOOL, weak = CPG_FLOAT64;
  for (int k = 0; k < count; k++) {
    cpg_dtype own = CPG_BOOL;
    given[k] = cpg_numpy_operand(call, places[k]);
    if (!given[k]) return NULL;
    if (cpg_is_weak(call, places[k], &own))
      weak = cpg_promote(weak, own);
    else
      dtype = cpg_promote(dtype, cpg_dtype_of(given[k]));
  }
  dtype = cpg_promote_weak(dtype, weak);
  cpg_array *x = CPG_IN(s, cpg_numpy_cast, given[0], dtype);
  *weights = count > 1 ? CPG_IN(s, cpg_numpy_cast, given[1], dtype) : NULL;
  if (*weights) x = unless(s, with(s, CPG_OP_eq, *weights, 0), -INFINITY, x);
  return CPG_IN(s, cpg_lift, x, 1);
}

/* The logarithm of the magnitude of a real sum, in which a small `rest` keeps its digits. */
static cpg_array *log_of_parts(cpg_scope *s, cpg_array *most, cpg_array *rest, cpg_array *sum) {
  cpg_array *size = unary(s, CPG_OP_abs, most);
  cpg_array *is_small = binary(s, CPG_OP_lt, unary(s, CPG_OP_abs, rest), size);
  cpg_array *excess = unary(s, CPG_OP_log1p, binary(s, CPG_OP_rdivide, rest, most));
  cpg_array *fine = binary(s, CPG_OP_plus, unary(s, CPG_OP_log, size), excess);
  cpg_array *plain = unary(s, CPG_OP_log, unary(s, CPG_OP_abs, sum));
  return CPG_IN(s, cpg_numpy_where, is_small, fine, plain);
}

static void run_logsumexp(cpg_call *call) {
  static const char *const keywords[] = {"axis", "b", "keepdims", "return_sign", NULL};
  cpg_scope *s = &call->scope;
  int places[4];
  bool keep_axes = false, has_sign = false;
  if (!cpg_find_keywords(call, 1, keywords, places) ||
      !cpg_read_flag(call, places[2], "\"keepdims\"", &keep_axes) ||
      !cpg_read_flag(call, places[3], "\"return_sign\"", &has_sign))
    return;
  if (call->wanted > 1 && !has_sign) cpg_refuse(call, "the sign needs \"return_sign\", true");
  cpg_array *weights = NULL, *x = read_terms(call, places[1], &weights);
  if (!x) return;
  const cpg_axes axes = axes_at(call, places[0], cpg_rank(x));
  if (cpg_count(x) == 0) {
    cpg_array *zeros = total(s, x, axes, keep_axes);
    cpg_return_numpy(call, with(s, CPG_OP_minus, zeros, INFINITY));
    cpg_return_numpy(call, with(s, CPG_OP_minus, zeros, 1));
    return;
  }

  /* The terms whose exponent is 0 are summed apart from the others, in the same pass. */
  cpg_array *top = largest(s, x, axes, true), *shifted = binary(s, CPG_OP_minus, x, top);
  cpg_array *terms = unary(s, CPG_OP_exp, shifted);
  if (weights) terms = binary(s, CPG_OP_times, weights, terms);
  cpg_array *most = total(s, unless(s, with(s, CPG_OP_ne, shifted, 0), 0, terms), axes, keep_axes);
  cpg_array *rest = total(s, unless(s, with(s, CPG_OP_eq, shifted, 0), 0, terms), axes, keep_axes);
  cpg_array *sum = binary(s, CPG_OP_plus, most, rest), *y = NULL;
  if (!sum) return;
  if (cpg_is_complex(cpg_dtype_of(sum))) {
    y = unary(s, CPG_OP_log, has_sign ? unary(s, CPG_OP_abs, sum) : sum);
  } else {
    y = log_of_parts(s, most, rest, sum);
    if (weights && !has_sign) y = unless(s, with(s, CPG_OP_lt, sum, 0), NAN, y);
  }
  cpg_return_numpy(call, binary(s, CPG_OP_plus, y, cpg_in_reshape(s, top, cpg_shape_of(sum))));
  if (call->wanted > 1) cpg_return_numpy(call, unary(s, CPG_OP_sign, sum));
}

const cpg_command cpg_toolboxes_softmax_commands[] = {
    {"cupyx.scipy.special.softmax", run_softmax, false, CPG_NUMPY},
    {"cupyx.scipy.special.log_softmax", run_softmax, true, CPG_NUMPY},
    {"cupyx.scipy.special.logsumexp", run_logsumexp, 0, CPG_NUMPY},
    {NULL, NULL, 0, CPG_PLAIN}};
