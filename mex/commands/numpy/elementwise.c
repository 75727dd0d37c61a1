/* NumPy's elementwise functions and products, and the promotion of their arguments. */
#include "mex/numpy.h"

/* An array, or else a host scalar that has yet to be given a type. */
typedef struct {
  cpg_array *array;
  cpg_dtype dtype;
} operand;

/* A function of one argument may give that very array. */
static operand operand_at(cpg_call *call, int k) {
  operand given = {NULL, CPG_BOOL};
  if (cpg_is_weak(call, k, &given.dtype)) return given;
  given.array = (call->count > 1 ? cpg_numpy_operand : cpg_numpy_argument)(call, k);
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

static void run_binary(cpg_call *call) {
  const cpg_operation operation = call->datum;
  operand pair[2];
  cpg_dtype dtype = CPG_BOOL;
  if (!cpg_require(call, 2) || !read_pair(call, 0, pair) ||
      !cpg_check(call, cpg_numpy_operand_type(operation, pair[0].dtype, pair[1].dtype, &dtype)))
    return;
  const bool exact = operation >= CPG_OP_lt && operation <= CPG_OP_ne && cpg_is_integer(dtype);
  cpg_array *both[2];
  for (int k = 0; k < 2; k++)
    both[k] = array_of(call, k, &pair[k],
                       exact && !pair[k].array ? compared_type(call, k, dtype) : dtype);
  cpg_return_numpy(call, CPG_IN(&call->scope, cpg_numpy_binary, operation, both[0], both[1]));
}

static cpg_array *only_operand(cpg_call *call) {
  if (!cpg_require(call, 1)) return NULL;
  const operand given = operand_at(call, 0);
  return cpg_going(call) ? array_of(call, 0, &given, given.dtype) : NULL;
}

static void run_unary(cpg_call *call) {
  cpg_array *x = only_operand(call);
  cpg_return_numpy(call, CPG_IN(&call->scope, cpg_unary, &cpg_numpy_rules, call->datum, x));
}

/* That of a real NaN is NaN. */
static void run_angle(cpg_call *call) {
  cpg_scope *s = &call->scope;
  cpg_array *x = only_operand(call);
  if (!x) return;
  if (cpg_is_complex(cpg_dtype_of(x))) {
    cpg_return_numpy(call, CPG_IN(s, cpg_unary, &cpg_numpy_rules, CPG_OP_arg, x));
    return;
  }
  cpg_array *zero =
      cpg_in_cast(s, cpg_in_int64(s, 0), cpg_promote_weak(cpg_dtype_of(x), CPG_INT64));
  cpg_return_numpy(call, CPG_IN(s, cpg_numpy_binary, CPG_OP_atan2, zero, x));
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
  if (!cpg_require(call, 2)) return;
  cpg_array *a = cpg_numpy_operand(call, 0), *b = cpg_numpy_operand(call, 1);
  cpg_return_numpy(call, CPG_IN(&call->scope, cpg_numpy_matmul, a, b));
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
    {"cp.angle",       run_angle,       0, CPG_NUMPY},
    {"cp.log1p",       run_log1p,       0, CPG_NUMPY},
    {"cp.positive",    run_positive,    0, CPG_NUMPY},
    {"cp.where",       run_where,       0, CPG_NUMPY},
    {"cp.matmul",      run_matmul,      0, CPG_NUMPY},
    {"cp.result_type", run_result_type, 0, CPG_NUMPY},
    {NULL, NULL, 0, CPG_PLAIN}};
/* clang-format on */
