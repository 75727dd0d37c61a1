/* Operators and elementwise functions that have a sparse operand. */
#include <math.h>

#include "mex/compact_values.h"
#include "mex/sparse_values.h"
#include "mex/subscripts.h"

static bool is_scalar(const cpg_call *call, int k) {
  return !cpg_sparse_at(call, k) && cpg_count_at(call, k) == 1;
}

/* Whether argument `k` is a sparse scalar, such as `A(1, 1)`, and the other is larger. */
static bool is_lone(const cpg_call *call, int k) {
  return cpg_sparse_at(call, k) && cpg_count_at(call, k) == 1 && cpg_count_at(call, 1 - k) > 1;
}

static bool has_lone(const cpg_call *call) { return is_lone(call, 0) || is_lone(call, 1); }

/* Sparse operands broadcast only from Octave 11, and on the host, which then has other rules for a
 * sparse scalar too. */
static bool expect_pair(cpg_call *call) {
  cpg_shape first, second;
  if (!cpg_expect(call, 2, 2, 1)) return false;
  if (is_scalar(call, 0) || is_scalar(call, 1)) return true;
  if (has_lone(call) && !CPG_SINCE_OCTAVE(11)) return true;
  return (cpg_value_shape(call->arguments[0], &first) &&
          cpg_value_shape(call->arguments[1], &second) && cpg_same_shape(&first, &second)) ||
         cpg_decline(call);
}

/* The call's operation on `x`, in the place of argument `k`, and `other`. */
static cpg_array *in_order(cpg_call *call, cpg_operation operation, int k, cpg_array *x,
                           cpg_array *other) {
  return cpg_in_binary(&call->scope, operation, k == 0 ? x : other, k == 0 ? other : x);
}

static cpg_array *on_full(cpg_call *call, cpg_operation operation) {
  cpg_array *a = cpg_full_operand(call, 0);
  return cpg_in_binary(&call->scope, operation, a, cpg_full_operand(call, 1));
}

static void return_with_values(cpg_call *call, const cpg_sparse *a, cpg_array *values) {
  CPG_RETURN_SPARSE(call, cpg_sparse_with_values, a, values);
}

/* For two sparse operands, and an operation that makes zero of two zeros. */
static void return_merged(cpg_call *call, cpg_operation operation) {
  cpg_scope *s = &call->scope;
  const cpg_sparse *a = cpg_sparse_at(call, 0), *b = cpg_sparse_at(call, 1);
  cpg_array *places = CPG_IN(s, cpg_sparse_union, a, b);
  cpg_array *first = CPG_IN(s, cpg_sparse_elements, a, places);
  cpg_array *values = cpg_in_binary(s, operation, first, CPG_IN(s, cpg_sparse_elements, b, places));
  CPG_RETURN_SPARSE(call, cpg_sparse_from_entries, cpg_sparse_dim(a, 0), cpg_sparse_dim(a, 1),
                    places, values);
}

/* The operation on the stored elements of argument `k` alone, and the other, which is a scalar. */
static void return_scaled(cpg_call *call, cpg_operation operation, int k) {
  cpg_sparse *a = cpg_sparse_at(call, k);
  cpg_array *scalar = cpg_full_operand(call, 1 - k);
  /* The result may have no zero left, and the host has other rules for a complex scalar. */
  if (operation != CPG_OP_power && cpg_spoils_zeros(call, operation, scalar)) cpg_decline(call);
  double scale = 0;
  if (operation != CPG_OP_power && cpg_going(call) && cpg_is_known(scalar) &&
      cpg_dtype_of(scalar) == CPG_FLOAT64 &&
      cpg_check(call, cpg_download(scalar, CPG_FLOAT64, &scale)))
    CPG_RETURN_SPARSE(call, cpg_sparse_scale, a, operation, scale);
  else
    return_with_values(call, a,
                       cpg_in_binary(&call->scope, operation, cpg_sparse_values(a), scalar));
}

/* Before Octave 11, only elements that both sparse operands store are multiplied. */
static cpg_array *common_products(cpg_scope *s, const cpg_sparse *a, const cpg_sparse *b) {
  cpg_array *other = CPG_IN(s, cpg_sparse_elements, b, cpg_sparse_places(a));
  cpg_array *zero = cpg_in_double(s, 0);
  cpg_array *meets = cpg_in_binary(s, CPG_OP_ne, other, zero);
  /* A traced zero may be stored, and has a gradient. */
  if (cpg_is_traced(other))
    meets =
        cpg_in_binary(s, CPG_OP_or, meets, cpg_in_unary(s, CPG_OP_isfinite, cpg_sparse_values(a)));
  return cpg_in_select(s, meets, cpg_in_binary(s, CPG_OP_times, cpg_sparse_values(a), other), zero);
}

/* Argument `k` is sparse and the other full. Zeros are skipped unless that would hide a NaN. */
static void return_with_full(cpg_call *call, cpg_operation operation, int k) {
  cpg_scope *s = &call->scope;
  const cpg_sparse *a = cpg_sparse_at(call, k);
  cpg_array *x = cpg_full_operand(call, 1 - k);
  cpg_array *zero = cpg_in_double(s, 0);
  if (cpg_holds_anywhere(call, CPG_OP_ne, in_order(call, operation, k, zero, x), zero)) {
    cpg_return_as_sparse(call, on_full(call, operation));
    return;
  }
  if (cpg_count(x) != 1) x = cpg_in_take(s, cpg_in_flatten(s, x), 0, cpg_sparse_places(a));
  return_with_values(call, a, in_order(call, operation, k, cpg_sparse_values(a), x));
}

static void return_with_lone(cpg_call *call, cpg_operation operation) {
  const int other = is_lone(call, 0);
  if (cpg_sparse_at(call, other))
    return_with_full(call, operation, other);
  else
    cpg_return_as_sparse(call, on_full(call, operation));
}

static void run_sum(cpg_call *call) {
  if (!expect_pair(call)) return;
  if (!cpg_sparse_at(call, 0) || !cpg_sparse_at(call, 1))
    cpg_return(call, on_full(call, call->datum));
  else
    (has_lone(call) ? return_with_lone : return_merged)(call, call->datum);
}

/* A sparse scalar that stores nothing meets no element. */
static void return_lone_product(cpg_call *call, int k) {
  const cpg_sparse *a = cpg_sparse_at(call, 1 - k);
  if (!a)
    return_with_lone(call, CPG_OP_times);
  else if (cpg_sparse_count(cpg_sparse_at(call, k)) > 0)
    return_scaled(call, CPG_OP_times, 1 - k);
  else
    return_with_values(
        call, a,
        CPG_IN(&call->scope, cpg_zeros, CPG_FLOAT64, &(cpg_shape){1, {cpg_sparse_count(a)}}));
}

static void run_times(cpg_call *call) {
  if (!expect_pair(call)) return;
  const int k = cpg_sparse_at(call, 0) ? 0 : 1;
  const cpg_sparse *a = cpg_sparse_at(call, k), *b = cpg_sparse_at(call, 1 - k);
  if (has_lone(call))
    return_lone_product(call, is_lone(call, 1));
  else if (b && CPG_SINCE_OCTAVE(11) && cpg_count_at(call, k) == 1)
    cpg_decline(call);
  else if (b && CPG_SINCE_OCTAVE(11))
    return_merged(call, CPG_OP_times);
  else if (b)
    return_with_values(call, a, common_products(&call->scope, a, b));
  else
    (is_scalar(call, 1 - k) ? return_scaled : return_with_full)(call, CPG_OP_times, k);
}

/* `all`, but `fill` wherever argument `k` is zero. */
static cpg_array *filled(cpg_call *call, cpg_array *all, int k, cpg_array *fill) {
  cpg_scope *s = &call->scope;
  cpg_array *stored = cpg_in_binary(s, CPG_OP_ne, cpg_full_operand(call, k), cpg_in_double(s, 0));
  return cpg_in_select(s, stored, all, fill);
}

static cpg_array *quotient_of_full(cpg_call *call, int k) {
  cpg_array *dividend = cpg_full_operand(call, k);
  return cpg_in_binary(&call->scope, CPG_OP_rdivide, dividend, cpg_full_operand(call, 1 - k));
}

/* Octave has its own quotients by the zeros: NaN / 0 is -Inf, and a complex zero gives NaN. */
static void return_reciprocals(cpg_call *call) {
  cpg_scope *s = &call->scope;
  cpg_array *scalar = cpg_full_operand(call, 0), *zero = cpg_in_double(s, 0);
  cpg_array *fill = cpg_in_binary(s, CPG_OP_rdivide, scalar, zero);
  const bool complex = cpg_is_complex(cpg_dtype_of(scalar));
  if (!complex && cpg_is_complex(cpg_sparse_dtype(cpg_sparse_at(call, 1))))
    fill = cpg_in_binary(s, CPG_OP_complex, cpg_in_double(s, NAN), cpg_in_double(s, NAN));
  else if (!complex)
    fill =
        cpg_in_select(s, cpg_in_unary(s, CPG_OP_isnan, scalar), cpg_in_double(s, -INFINITY), fill);
  cpg_return(call, filled(call, quotient_of_full(call, 0), 1, fill));
}

/* The datum is the place of the dividend. A zero in the divisor gives Inf or NaN. */
static void run_quotient(cpg_call *call) {
  const int k = call->datum;
  if (!expect_pair(call)) return;
  const bool sparse = cpg_sparse_at(call, k), by_sparse = cpg_sparse_at(call, 1 - k);
  if (sparse && is_scalar(call, 1 - k))
    return_scaled(call, CPG_OP_rdivide, k);
  else if (k == 0 && sparse && !is_lone(call, 0) && (!by_sparse || is_lone(call, 1)))
    return_with_full(call, CPG_OP_rdivide, 0);
  else if (CPG_SINCE_OCTAVE(11) && k == 0 && !sparse && !is_scalar(call, 0))
    cpg_return(call, quotient_of_full(call, k));
  else if (CPG_SINCE_OCTAVE(11) || (k == 1 && is_scalar(call, 1))) /* which it makes complex */
    cpg_decline(call);
  else if (is_scalar(call, 0))
    return_reciprocals(call);
  else
    cpg_return_as_sparse(call, quotient_of_full(call, k));
}

/* Under a scalar, the zeros stay unless it is real and not positive. */
static void return_raised(cpg_call *call) {
  cpg_array *exponent = cpg_full_operand(call, 1);
  const bool real = !cpg_is_complex(cpg_dtype_of(exponent));
  const double power = real ? cpg_double_or(call, 1, 0) : NAN;
  if (CPG_SINCE_OCTAVE(11) && (!(power > 0) || cpg_count_at(call, 0) == 1)) {
    cpg_decline(call);
  } else if (power <= 0) {
    cpg_array *fill = cpg_in_double(&call->scope, power < 0 ? INFINITY : 1);
    cpg_return(call, filled(call, on_full(call, CPG_OP_power), 0, fill));
  } else {
    return_scaled(call, CPG_OP_power, 0);
  }
}

/* Octave's sparse powers of these are complex in other cases than its full ones. */
static bool has_infinity_or_nan(cpg_call *call, int k) {
  cpg_scope *s = &call->scope;
  const cpg_sparse *a = cpg_sparse_at(call, k);
  cpg_array *x = a ? cpg_sparse_values(a) : cpg_full_operand(call, k);
  return cpg_holds_anywhere(call, CPG_OP_eq, cpg_in_unary(s, CPG_OP_isfinite, x),
                            cpg_in_double(s, 0));
}

/* Between two matrices, Octave takes any power of zero to be 1. */
static void run_power(cpg_call *call) {
  if (!expect_pair(call)) return;
  if (cpg_count_at(call, 0) == 0 || is_lone(call, 1) ||
      (CPG_SINCE_OCTAVE(11) && !is_scalar(call, 1)) || has_infinity_or_nan(call, 1) ||
      (!is_scalar(call, 1) && has_infinity_or_nan(call, 0)))
    cpg_decline(call);
  else if (is_scalar(call, 1))
    return_raised(call);
  else if (is_scalar(call, 0))
    cpg_return(call, on_full(call, CPG_OP_power));
  else if (is_lone(call, 0))
    cpg_return_as_sparse(call, on_full(call, CPG_OP_power));
  else
    cpg_return_as_sparse(
        call, filled(call, on_full(call, CPG_OP_power), 0, cpg_in_double(&call->scope, 1)));
}

/* Functions of two real arguments. An extremum with a full matrix is full, and so is the angle of a
 * full first argument. */
static void run_pairwise(cpg_call *call) {
  if (!expect_pair(call)) return;
  const int k = cpg_sparse_at(call, 0) ? 0 : 1;
  const bool extremum = call->datum == CPG_OP_max || call->datum == CPG_OP_min;
  for (int i = 0; i < 2; i++) {
    const cpg_sparse *a = cpg_sparse_at(call, i);
    if (cpg_dtype_of(a ? cpg_sparse_values(a) : cpg_full_operand(call, i)) != CPG_FLOAT64)
      cpg_decline(call);
  }
  if (CPG_SINCE_OCTAVE(11) || cpg_count_at(call, k) < 2 || has_lone(call))
    cpg_decline(call);
  else if (cpg_sparse_at(call, 1 - k) && call->datum == CPG_OP_rem)
    cpg_return_as_sparse(call, on_full(call, call->datum));
  else if (cpg_sparse_at(call, 1 - k))
    return_merged(call, call->datum);
  else if (extremum ? is_scalar(call, 1 - k) : call->datum != CPG_OP_atan2 || k == 0)
    return_with_full(call, call->datum, k);
  else
    cpg_return(call, on_full(call, call->datum));
}

static bool holds_for_zeros(cpg_operation operation) {
  return operation == CPG_OP_eq || operation == CPG_OP_le || operation == CPG_OP_ge;
}

/* Octave orders a sparse complex number and a real one by another rule than it does full ones. */
static bool orders_complex(cpg_call *call) {
  bool complex = false;
  for (int k = 0; k < 2; k++) {
    const cpg_sparse *a = cpg_sparse_at(call, k);
    cpg_array *x = a ? cpg_sparse_values(a) : cpg_value_array(call->arguments[k]);
    cpg_dtype dtype = CPG_FLOAT64;
    if (x && cpg_check(call, cpg_settle(x)))
      dtype = cpg_dtype_of(x);
    else
      cpg_value_dtype(call->arguments[k], &dtype);
    complex |= cpg_is_complex(dtype);
  }
  return complex && (call->datum == CPG_OP_lt || call->datum == CPG_OP_le ||
                     call->datum == CPG_OP_gt || call->datum == CPG_OP_ge);
}

/* Comparisons and connectives. Octave gives no element at all for most empty operands. */
static void run_relation(cpg_call *call) {
  if (!expect_pair(call)) return;
  const int k = cpg_sparse_at(call, 0) ? 0 : 1;
  if (cpg_count_at(call, k) == 0 || orders_complex(call)) {
    cpg_decline(call);
  } else if (has_lone(call)) {
    return_with_lone(call, call->datum);
  } else if (!cpg_sparse_at(call, 1 - k) && call->datum == CPG_OP_or && CPG_SINCE_OCTAVE(11)) {
    cpg_return(call, on_full(call, CPG_OP_or));
  } else if (!cpg_sparse_at(call, 1 - k)) {
    return_with_full(call, call->datum, k);
  } else if (holds_for_zeros(call->datum)) {
    cpg_return_as_sparse(call, on_full(call, call->datum));
  } else {
    return_merged(call, call->datum);
  }
}

static void run_mapper(cpg_call *call) {
  cpg_scope *s = &call->scope;
  const cpg_sparse *a = cpg_expect_sparse(call, 1, 1, 1);
  if (!a) return;
  cpg_array *zero = cpg_in_double(s, 0);
  if (cpg_holds_anywhere(call, CPG_OP_ne, cpg_in_unary(s, call->datum, zero), zero))
    cpg_return_as_sparse(call, cpg_in_unary(s, call->datum, cpg_full_operand(call, 0)));
  else
    return_with_values(call, a, cpg_in_unary(s, call->datum, cpg_sparse_values(a)));
}

static void run_negation(cpg_call *call) {
  cpg_sparse *a = cpg_expect_sparse(call, 1, 1, 1);
  CPG_RETURN_SPARSE(call, cpg_sparse_scale, a, CPG_OP_uminus, -1);
}

static void run_cast(cpg_call *call) {
  const cpg_sparse *a = cpg_expect_sparse(call, 1, 1, 1);
  if (!a) return;
  cpg_array *values = cpg_sparse_values(a);
  if (cpg_real_dtype(cpg_dtype_of(values)) == (cpg_dtype)call->datum)
    cpg_return_argument(call, 0);
  else if (call->datum == CPG_BOOL) /* Unlike a cast, "or" takes complex numbers. */
    return_with_values(call, a, cpg_in_binary(&call->scope, CPG_OP_or, values, values));
  else
    return_with_values(call, a, cpg_in_cast(&call->scope, values, call->datum));
}

/* The diagonal or permutation matrix that is argument `k`, or its pseudo-inverse, acts on that axis
 * of the other, which is sparse. */
static void return_rescaled(cpg_call *call, int k, bool divides) {
  cpg_scope *s = &call->scope;
  cpg_sparse *a = cpg_sparse_at(call, 1 - k);
  const cpg_compact by = cpg_compact_at(call, k);
  const bool across = (k == 0) != divides;
  if (!a || cpg_count_at(call, 1 - k) < 2 ||
      (across ? by.columns : by.rows) != cpg_sparse_dim(a, k) ||
      (!by.permutes && cpg_real_dtype(cpg_dtype_of(by.elements)) != CPG_FLOAT64))
    cpg_decline(call);
  if (!cpg_going(call)) return;
  cpg_shape shape = cpg_sparse_shape(a);
  shape.dims[k] = across ? by.rows : by.columns;
  cpg_array *values = cpg_in_cast(s, cpg_sparse_values(a), CPG_FLOAT64);
  cpg_array *at[] = {CPG_IN(s, cpg_sparse_indices, a, 0), CPG_IN(s, cpg_sparse_indices, a, 1)};
  cpg_array *elements = cpg_in_flatten(s, by.elements);
  if (by.permutes) {
    at[k] = cpg_in_take(s, across ? cpg_in_inverse_places(s, elements) : elements, 0, at[k]);
  } else {
    /* What lies past the end of the diagonal is dropped. */
    cpg_array *inside = cpg_in_binary(s, CPG_OP_lt, at[k], cpg_in_int64(s, cpg_count(elements)));
    values = cpg_in_scaled(s, divides ? CPG_OP_rdivide : CPG_OP_times, values,
                           cpg_in_take(s, elements, 0, at[k]));
    values = cpg_in_select(s, inside, values, cpg_in_double(s, 0));
  }
  CPG_DO(s, cpg_sparse_check_size(shape.dims[0], shape.dims[1]));
  cpg_array *places = cpg_in_linear_places(s, at[0], at[1], shape.dims[0]);
  if (by.permutes)
    CPG_RETURN_SPARSE(call, cpg_sparse_assemble, shape.dims[0], shape.dims[1], places, values,
                      false);
  else
    CPG_RETURN_SPARSE(call, cpg_sparse_from_entries, shape.dims[0], shape.dims[1], places, values);
}

static void run_mtimes(cpg_call *call) {
  if (!cpg_expect(call, 2, 2, 1)) return;
  const int k = cpg_sparse_at(call, 0) ? 0 : 1;
  cpg_sparse *a = cpg_sparse_at(call, k), *b = cpg_sparse_at(call, 1 - k);
  if (cpg_kind_at(call, 1 - k) == CPG_VALUE_DIAGONAL) {
    return_rescaled(call, 1 - k, false);
  } else if (is_scalar(call, 1 - k)) {
    return_scaled(call, CPG_OP_times, k);
  } else if (b) {
    /* Either may be a scalar. */
    if (CPG_SINCE_OCTAVE(11) && (cpg_count_at(call, 0) == 1 || cpg_count_at(call, 1) == 1))
      cpg_decline(call);
    CPG_RETURN_SPARSE(call, cpg_sparse_product, a, b);
  } else if (cpg_count_at(call, k) == 1) {
    cpg_return(call, on_full(call, CPG_OP_times));
  } else {
    cpg_array *x = cpg_operand_for_call(call, 1 - k);
    cpg_return(call, CPG_IN(&call->scope, cpg_sparse_apply, a, x, k));
  }
}

/* `x / a`, which is the transpose of `a.' \ x.'`. */
static cpg_array *solve_from_right(cpg_scope *s, cpg_sparse *a, cpg_array *x) {
  cpg_sparse *transpose = NULL;
  CPG_DO(s, cpg_sparse_transpose(a, false, &transpose));
  x = cpg_in_transpose(s, x, false);
  x = CPG_IN(s, cpg_sparse_solve, transpose, x, &cpg_octave_solver);
  cpg_sparse_release(transpose);
  return cpg_in_transpose(s, x, false);
}

/* A sparse dividend is solved for in its full form, so it may not be much larger than that. */
enum { MOST_FULL_ELEMENTS = 1 << 27 };

/* The datum is the place of the dividend. */
static void run_divide(cpg_call *call) {
  const int k = call->datum;
  if (!cpg_expect(call, 2, 2, 1)) return;
  cpg_sparse *divisor = cpg_sparse_at(call, 1 - k);
  const bool sparse = cpg_sparse_at(call, k) != NULL;
  if (cpg_kind_at(call, 1 - k) == CPG_VALUE_DIAGONAL) {
    return_rescaled(call, 1 - k, true);
  } else if (is_scalar(call, 1 - k)) {
    return_scaled(call, CPG_OP_rdivide, k);
  } else {
    if (!divisor || is_scalar(call, k) || (sparse && cpg_count_at(call, k) > MOST_FULL_ELEMENTS))
      cpg_decline(call);
    cpg_array *x = cpg_operand_for_call(call, k);
    x = k == 0 ? solve_from_right(&call->scope, divisor, x)
               : CPG_IN(&call->scope, cpg_sparse_solve, divisor, x, &cpg_octave_solver);
    (sparse ? cpg_return_as_sparse : cpg_return)(call, x);
  }
}

/* The path of cuDSS, or "" and why it is not used. */
static void run_find_solver(cpg_call *call) {
  const char *path = "";
  const bool found = cpg_sparse_find_solver(&path) == CPG_OK;
  cpg_return_text(call, path);
  cpg_return_text(call, found ? "" : cpg_last_error());
}

static void run_incomplete_lu(cpg_call *call) {
  cpg_sparse *a = cpg_expect_sparse(call, 2, 2, 2), *lower = NULL, *upper = NULL;
  if (!cpg_is_option(call, 1, "off")) cpg_decline(call);
  CPG_DO(&call->scope, cpg_sparse_incomplete_lu(a, &lower, &upper));
  cpg_return_sparse(call, lower);
  cpg_return_sparse(call, upper);
}

static void run_incomplete_cholesky(cpg_call *call) {
  const cpg_sparse *a = cpg_expect_sparse(call, 2, 2, 1);
  if (!cpg_is_option(call, 1, "off")) cpg_decline(call);
  CPG_RETURN_SPARSE(call, cpg_sparse_incomplete_cholesky, a);
}

#define MAPPER(name, ...) {#name, run_mapper, CPG_OP_##name, CPG_SPARSE},

/* clang-format off */
const cpg_command cpg_sparse_arithmetic_commands[] = {
    {"plus",       run_sum,                 CPG_OP_plus,   CPG_SPARSE},
    {"minus",      run_sum,                 CPG_OP_minus,  CPG_SPARSE},
    {"times",      run_times,               0,             CPG_SPARSE},
    {"rdivide",    run_quotient,            0,             CPG_SPARSE},
    {"ldivide",    run_quotient,            1,             CPG_SPARSE},
    {"power",      run_power,               0,             CPG_SPARSE},
    {"lt",         run_relation,            CPG_OP_lt,     CPG_SPARSE},
    {"le",         run_relation,            CPG_OP_le,     CPG_SPARSE},
    {"gt",         run_relation,            CPG_OP_gt,     CPG_SPARSE},
    {"ge",         run_relation,            CPG_OP_ge,     CPG_SPARSE},
    {"eq",         run_relation,            CPG_OP_eq,     CPG_SPARSE},
    {"ne",         run_relation,            CPG_OP_ne,     CPG_SPARSE},
    {"and",        run_relation,            CPG_OP_and,    CPG_SPARSE},
    {"or",         run_relation,            CPG_OP_or,     CPG_SPARSE},
    {"max",        run_pairwise,            CPG_OP_max,    CPG_SPARSE},
    {"min",        run_pairwise,            CPG_OP_min,    CPG_SPARSE},
    {"mod",        run_pairwise,            CPG_OP_mod,    CPG_SPARSE},
    {"rem",        run_pairwise,            CPG_OP_rem,    CPG_SPARSE},
    {"hypot",      run_pairwise,            CPG_OP_hypot,  CPG_SPARSE},
    {"atan2",      run_pairwise,            CPG_OP_atan2,  CPG_SPARSE},
    {"not",        run_mapper,              CPG_OP_not,    CPG_SPARSE},
    {"uminus",     run_negation,            0,             CPG_SPARSE},
    {"uplus",      run_cast,                CPG_FLOAT64,   CPG_SPARSE},
    {"double",     run_cast,                CPG_FLOAT64,   CPG_SPARSE},
    {"logical",    run_cast,                CPG_BOOL,      CPG_SPARSE},
    CPG_MAPPER_OPERATIONS(MAPPER)
    CPG_TRANSCENDENTAL_OPERATIONS(MAPPER)
    {"angle",      run_mapper,              CPG_OP_arg,    CPG_SPARSE},
    {"mtimes",     run_mtimes,              0,             CPG_SPARSE},
    {"mrdivide",   run_divide,              0,             CPG_SPARSE},
    {"mldivide",   run_divide,              1,             CPG_SPARSE},
    {"find_cudss", run_find_solver,         0,             CPG_PLAIN},
    {"__ilu0__",   run_incomplete_lu,       0,             CPG_SPARSE},
    {"__ichol0__", run_incomplete_cholesky, 0,             CPG_SPARSE},
    {NULL, NULL, 0, CPG_PLAIN}};
/* clang-format on */
