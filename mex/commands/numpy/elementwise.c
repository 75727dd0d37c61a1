/* NumPy's elementwise functions and products, and the promotion of their arguments. */
#include "mex/numpy.h"

#include <math.h>

/* An array, or else a host scalar that has yet to be given a type. */
typedef struct {
  cpg_array *array;
  cpg_dtype dtype;
} operand;

/* A function of one argument may give that very array. */
static operand operand_at(cpg_call *call, int k) {
  operand given = {NULL, CPG_BOOL};
  if (cpg_is_weak(call, k, &given.dtype)) return given;
  given.array =
      (call->count > 1 && !cpg_is_text(call, 1) ? cpg_numpy_operand : cpg_numpy_argument)(call, k);
  if (given.array) given.dtype = cpg_dtype_of(given.array);
  return given;
}

/* Reads two neighbouring arguments, and gives a scalar the type that it takes beside the other. */
static bool read_pair(cpg_call *call, int first, operand *pair) {
  for (int k = 0; k < 2; k++) pair[k] = operand_at(call, first + k);
  for (int k = 0; k < 2; k++)
    if (!pair[k].array) pair[k].dtype = cpg_promote_weak(pair[1 - k].dtype, pair[k].dtype);
  return cpg_going(call);
}

static cpg_array *array_of(cpg_call *call, int k, const operand *given, cpg_dtype dtype) {
  return given->array ? given->array : cpg_weak_argument(call, k, dtype);
}

/* An integer is compared as it is, even with an array whose type cannot hold it. */
static cpg_dtype compared_type(const cpg_call *call, int k, cpg_dtype dtype) {
  double value = 0;
  (void)cpg_value_read(call->arguments[k], &value);
  if (value >= 0 && value <= INT8_MAX) return dtype;
  return value >= 0x1p63 ? CPG_UINT64 : CPG_INT64;
}

static bool gives_truth(cpg_operation operation) {
  switch (operation) {
  case CPG_OP_and:
  case CPG_OP_or:
  case CPG_OP_xor:
  case CPG_OP_not:
  case CPG_OP_isnan:
  case CPG_OP_isinf:
  case CPG_OP_isfinite:
  case CPG_OP_signbit: return true;
  default: return operation >= CPG_OP_lt && operation <= CPG_OP_ne;
  }
}

/* The type in which `operation` works on an operand of type `given` to give `result`. */
static bool find_loop(cpg_call *call, cpg_operation operation, cpg_dtype given, cpg_dtype result,
                      cpg_dtype *loop) {
  const bool takes_modulus = operation == CPG_OP_abs && cpg_is_complex(given) &&
                             cpg_promote(cpg_real_dtype(given), result) == result &&
                             !cpg_is_complex(result);
  *loop = takes_modulus ? cpg_complex_dtype(result) : result;
  cpg_dtype used = *loop;
  if (gives_truth(operation) || (operation == CPG_OP_abs && cpg_is_complex(result)) ||
      cpg_numpy_operand_type(operation, *loop, *loop, &used) != CPG_OK || used != *loop)
    return cpg_refuse(call, "cannot give the dtype %s", cpg_dtype_name(result));
  return true;
}

/* Reads the keywords after the `arity` operands, and brings those to the type that they ask for. */
static bool apply_keywords(cpg_call *call, cpg_operation operation, int arity, operand *given) {
  static const char *const names[] = {"dtype", "casting", "order", NULL};
  int places[3];
  cpg_dtype result = CPG_BOOL, loop = CPG_BOOL;
  cpg_casting casting = CPG_CAST_SAME_KIND;
  if (!cpg_find_keywords(call, arity, names, places) || !cpg_read_dtype(call, places[0], &result) ||
      !cpg_read_casting(call, places[1], &casting) || !cpg_read_layout(call, places[2]))
    return false;
  const bool converts = places[0] >= 0 && !(gives_truth(operation) && result == CPG_BOOL);
  if (!converts && gives_truth(operation)) return true;
  if (converts ? !find_loop(call, operation, given[0].dtype, result, &loop)
               : !cpg_check(call, cpg_numpy_operand_type(operation, given[0].dtype,
                                                         given[arity - 1].dtype, &loop)))
    return false;
  for (int k = 0; k < arity; k++) {
    cpg_dtype from = given[k].dtype;
    if (!given[k].array && cpg_is_weak(call, k, &from)) from = cpg_promote_weak(loop, from);
    if (!cpg_check_cast(call, from, loop, casting)) return false;
    cpg_array *x = array_of(call, k, &given[k], from);
    given[k] = (operand){CPG_IN(&call->scope, cpg_numpy_cast, x, loop), loop};
  }
  return cpg_going(call);
}

/* The core's takes the size of the lowest integer for the highest, as Octave's does. */
static cpg_array *signed_gcd(cpg_scope *s, cpg_array **both, cpg_dtype dtype) {
  for (int k = 0; k < 2; k++) {
    both[k] = CPG_IN(s, cpg_unary, &cpg_numpy_rules, CPG_OP_abs, cpg_in_cast(s, both[k], dtype));
    both[k] = CPG_IN(s, cpg_numpy_cast, both[k], (cpg_dtype)(dtype - CPG_INT8 + CPG_UINT8));
  }
  return CPG_IN(s, cpg_numpy_cast, CPG_IN(s, cpg_numpy_binary, CPG_OP_gcd, both[0], both[1]),
                dtype);
}

static void run_binary(cpg_call *call) {
  const cpg_operation operation = call->datum;
  operand pair[2];
  cpg_dtype dtype = CPG_BOOL;
  if ((call->count < 2 && !cpg_refuse(call, "takes 2 arguments, but got %d", call->count)) ||
      !read_pair(call, 0, pair) || (call->count > 2 && !apply_keywords(call, operation, 2, pair)) ||
      !cpg_check(call, cpg_numpy_operand_type(operation, pair[0].dtype, pair[1].dtype, &dtype)))
    return;
  const bool exact = operation >= CPG_OP_lt && operation <= CPG_OP_ne && cpg_is_integer(dtype);
  cpg_array *both[2];
  for (int k = 0; k < 2; k++)
    both[k] = array_of(call, k, &pair[k],
                       exact && !pair[k].array ? compared_type(call, k, dtype) : dtype);
  if (operation == CPG_OP_gcd && cpg_dtype_kind(dtype) == CPG_KIND_SIGNED)
    cpg_return_numpy(call, signed_gcd(&call->scope, both, dtype));
  else
    cpg_return_numpy(call, CPG_IN(&call->scope, cpg_numpy_binary, operation, both[0], both[1]));
}

static cpg_array *only_operand(cpg_call *call) {
  if (call->count < 1 && !cpg_refuse(call, "takes 1 argument, but got 0")) return NULL;
  operand given = operand_at(call, 0);
  if (call->count > 1 && cpg_going(call)) apply_keywords(call, call->datum, 1, &given);
  return cpg_going(call) ? array_of(call, 0, &given, given.dtype) : NULL;
}

static void run_unary(cpg_call *call) {
  if (call->datum == CPG_OP_real || call->datum == CPG_OP_imag) cpg_require(call, 1);
  cpg_array *x = only_operand(call);
  cpg_return_numpy(call, CPG_IN(&call->scope, cpg_unary, &cpg_numpy_rules, call->datum, x));
}

/* That of a real NaN is NaN. */
static void run_angle(cpg_call *call) {
  static const char *const names[] = {"deg", NULL};
  cpg_scope *s = &call->scope;
  int place = -1;
  bool in_degrees = false;
  if (!cpg_find_keywords(call, 1, names, &place) ||
      !cpg_read_flag(call, place, "\"deg\"", &in_degrees))
    return;
  const operand given = operand_at(call, 0);
  cpg_array *x = cpg_going(call) ? array_of(call, 0, &given, given.dtype) : NULL, *angle = NULL;
  if (!x) return;
  if (cpg_is_complex(given.dtype)) {
    angle = CPG_IN(s, cpg_unary, &cpg_numpy_rules, CPG_OP_arg, x);
  } else {
    cpg_array *zero = cpg_in_cast(s, cpg_in_int64(s, 0), cpg_promote_weak(given.dtype, CPG_INT64));
    angle = CPG_IN(s, cpg_numpy_binary, CPG_OP_atan2, zero, x);
  }
  if (angle && in_degrees) {
    cpg_array *factor = cpg_in_cast(s, cpg_in_double(s, 180 / M_PI), cpg_dtype_of(angle));
    angle = CPG_IN(s, cpg_numpy_binary, CPG_OP_times, angle, factor);
  }
  cpg_return_numpy(call, angle);
}

/* The core's asin and acos take the other side of the branch cut above 1, as Octave's do. */
static void run_inverse_circular(cpg_call *call) {
  cpg_scope *s = &call->scope;
  cpg_array *x = only_operand(call);
  if (x && cpg_is_complex(cpg_dtype_of(x))) {
    cpg_array *zero = cpg_in_double(s, 0), *one = cpg_in_double(s, 1);
    cpg_array *flat = cpg_in_binary(s, CPG_OP_eq, cpg_in_unary(s, CPG_OP_imag, x), zero);
    cpg_array *above = cpg_in_binary(s, CPG_OP_gt, cpg_in_unary(s, CPG_OP_real, x), one);
    cpg_array *on_cut = cpg_in_binary(s, CPG_OP_and, flat, above);
    x = cpg_in_select(s, on_cut, cpg_in_unary(s, CPG_OP_conj, x), x);
  }
  cpg_return_numpy(call, CPG_IN(s, cpg_unary, &cpg_numpy_rules, call->datum, x));
}

/* The core's loses the sign of a zero imaginary part, as Octave's does. */
static void run_log1p(cpg_call *call) {
  cpg_scope *s = &call->scope;
  cpg_array *x = only_operand(call);
  cpg_array *y = CPG_IN(s, cpg_unary, &cpg_numpy_rules, CPG_OP_log1p, x);
  if (y && cpg_is_complex(cpg_dtype_of(y))) {
    cpg_array *angle = cpg_in_unary(s, CPG_OP_imag, y);
    angle = cpg_in_binary(s, CPG_OP_copysign, angle, cpg_in_unary(s, CPG_OP_imag, x));
    y = cpg_in_binary(s, CPG_OP_complex, cpg_in_unary(s, CPG_OP_real, y), angle);
  }
  cpg_return_numpy(call, y);
}

static void run_positive(cpg_call *call) {
  cpg_array *x = only_operand(call);
  if (x && cpg_dtype_of(x) == CPG_BOOL) cpg_refuse(call, "not defined for bool");
  cpg_return_numpy(call, x);
}

static void run_where(cpg_call *call) {
  operand pair[2];
  if (call->count == 1) cpg_refuse(call, "takes 3 arguments; cp.nonzero finds indices");
  if (!cpg_require(call, 3) || !read_pair(call, 1, pair)) return;
  cpg_array *mask = cpg_numpy_argument(call, 0);
  const cpg_dtype dtype = cpg_promote(pair[0].dtype, pair[1].dtype);
  cpg_array *a = array_of(call, 1, &pair[0], dtype), *b = array_of(call, 2, &pair[1], dtype);
  cpg_return_numpy(call, CPG_IN(&call->scope, cpg_numpy_where, mask, a, b));
}

static void run_matmul(cpg_call *call) {
  if (call->count < 2 && !cpg_refuse(call, "takes 2 arguments, but got %d", call->count)) return;
  operand pair[2];
  for (int k = 0; k < 2; k++) {
    pair[k].array = cpg_numpy_operand(call, k);
    if (!pair[k].array) return;
    pair[k].dtype = cpg_dtype_of(pair[k].array);
  }
  if (call->count > 2 && !apply_keywords(call, CPG_OP_times, 2, pair)) return;
  cpg_return_numpy(call, CPG_IN(&call->scope, cpg_numpy_matmul, pair[0].array, pair[1].array));
}

static void run_result_type(cpg_call *call) {
  cpg_dtype weak = CPG_BOOL, widest = CPG_BOOL, integer = CPG_BOOL;
  if (call->count == 0) cpg_refuse(call, "takes at least 1 argument");
  /* Each integer type meets the floating ones by itself: int8, uint8 and float16 give float16. */
  for (int pass = 0; pass < 2; pass++)
    for (int k = 0; k < call->count && cpg_going(call); k++) {
      operand given = {NULL, CPG_BOOL};
      const bool named = cpg_is_text(call, k);
      if (named)
        cpg_read_dtype(call, k, &given.dtype);
      else
        given = operand_at(call, k);
      if (!named && !given.array)
        weak = cpg_promote(weak, given.dtype);
      else if (cpg_is_floating(given.dtype) || (pass == 1 && widest != CPG_BOOL))
        widest = cpg_promote(widest, given.dtype);
      else
        integer = cpg_promote(integer, given.dtype);
    }
  cpg_return_text(call,
                  cpg_dtype_name(cpg_promote_weak(widest != CPG_BOOL ? widest : integer, weak)));
}

#define UNARY(name, operation)                                                                     \
  { "cp." #name, run_unary, CPG_OP_##operation, CPG_NUMPY }
#define ALIKE(name) UNARY(name, name)
#define BINARY(name, operation)                                                                    \
  { "cp." #name, run_binary, CPG_OP_##operation, CPG_NUMPY }

/* clang-format off */
const cpg_command cpg_numpy_elementwise_commands[] = {
    BINARY(add, plus), BINARY(subtract, minus), BINARY(multiply, times),
    BINARY(divide, rdivide), BINARY(true_divide, rdivide), BINARY(pow, power), BINARY(power, power),
    BINARY(floor_divide, floor_quotient), BINARY(remainder, floor_remainder),
    BINARY(mod, floor_remainder), BINARY(fmod, rem), BINARY(gcd, gcd),
    BINARY(minimum, strict_min), BINARY(maximum, strict_max), BINARY(fmin, min), BINARY(fmax, max),
    BINARY(atan2, atan2), BINARY(arctan2, atan2), BINARY(hypot, hypot), BINARY(copysign, copysign),
    BINARY(nextafter, nextafter), BINARY(logaddexp, logaddexp),
    BINARY(less, lt), BINARY(less_equal, le), BINARY(greater, gt), BINARY(greater_equal, ge),
    BINARY(equal, eq), BINARY(not_equal, ne),
    BINARY(logical_and, and), BINARY(logical_or, or), BINARY(logical_xor, xor),
    UNARY(logical_not, not),
    BINARY(bitwise_and, bitand), BINARY(bitwise_or, bitor), BINARY(bitwise_xor, bitxor),
    BINARY(bitwise_left_shift, shift_left), BINARY(left_shift, shift_left),
    BINARY(bitwise_right_shift, shift_right), BINARY(right_shift, shift_right),
    UNARY(bitwise_invert, bitnot), UNARY(bitwise_not, bitnot), UNARY(invert, bitnot),
    UNARY(negative, uminus), ALIKE(abs), UNARY(absolute, abs), ALIKE(sign), ALIKE(signbit),
    ALIKE(square), ALIKE(reciprocal), ALIKE(sqrt), ALIKE(cbrt),
    ALIKE(real), ALIKE(imag), ALIKE(conj), UNARY(conjugate, conj),
    ALIKE(floor), ALIKE(ceil), UNARY(trunc, fix), UNARY(rint, roundb),
    ALIKE(isnan), ALIKE(isinf), ALIKE(isfinite),
    ALIKE(exp), ALIKE(expm1), ALIKE(log), ALIKE(log2), ALIKE(log10),
    ALIKE(sin), ALIKE(cos), ALIKE(tan), ALIKE(sinh), ALIKE(cosh), ALIKE(tanh),
    ALIKE(atan), ALIKE(asinh), ALIKE(acosh), ALIKE(atanh),
    UNARY(arctan, atan),
    UNARY(arcsinh, asinh), UNARY(arccosh, acosh), UNARY(arctanh, atanh),
    {"cp.asin",   run_inverse_circular, CPG_OP_asin, CPG_NUMPY},
    {"cp.arcsin", run_inverse_circular, CPG_OP_asin, CPG_NUMPY},
    {"cp.acos",   run_inverse_circular, CPG_OP_acos, CPG_NUMPY},
    {"cp.arccos", run_inverse_circular, CPG_OP_acos, CPG_NUMPY},
    {"cp.log1p",  run_log1p,            CPG_OP_log1p, CPG_NUMPY},
    {"cp.positive", run_positive, CPG_OP_uminus, CPG_NUMPY}, /* which takes the same types */
    {"cp.angle",       run_angle,       0, CPG_NUMPY},
    {"cp.where",       run_where,       0, CPG_NUMPY},
    {"cp.matmul",      run_matmul,      0, CPG_NUMPY},
    {"cp.result_type", run_result_type, 0, CPG_NUMPY},
    {NULL, NULL, 0, CPG_PLAIN}};
/* clang-format on */
