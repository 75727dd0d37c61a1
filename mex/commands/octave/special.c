/* The special functions: Bessel's, Airy's, the incomplete and elliptic ones, and their kin. */
#include "mex/assigned_type.h"
#include "mex/gateway.h"

#include <strings.h>

enum { MOST_OPERANDS = 3, MOST_OPTION_LENGTH = 16 };

/* These functions do not take text for numbers. */
static cpg_array *number_at(cpg_call *call, int k) {
  if (cpg_is_text(call, k)) cpg_decline(call);
  return cpg_raw_argument(call, k);
}

/* The place of argument `k` in `options`, in either case. The first is the default. */
static int option_at(cpg_call *call, int k, const char *const *options) {
  char text[MOST_OPTION_LENGTH];
  if (k >= call->count || !cpg_read_text(call, k, text, sizeof text)) return 0;
  for (int choice = 0; options[choice]; choice++)
    if (strcasecmp(text, options[choice]) == 0) return choice;
  return cpg_decline(call);
}

/* A whole number from `least` to `most`, less `least`. */
static int choice_at(cpg_call *call, int k, int least, int most) {
  const int64_t choice = cpg_integer_or(call, k, least);
  return choice >= least && choice <= most ? (int)choice - least : cpg_decline(call);
}

/* Declines unless those that are not scalars have one size. */
static void expect_common_size(cpg_call *call, int count, cpg_array *const *operands) {
  const cpg_array *sized = NULL;
  for (int k = 0; k < count; k++) {
    if (cpg_count(operands[k]) == 1) continue;
    if (sized && !cpg_has_size(operands[k], cpg_shape_of(sized))) cpg_decline(call);
    sized = operands[k];
  }
}

static bool accepts(cpg_call *call, cpg_special_function function, cpg_array *const *operands) {
  bool inside = false;
  return cpg_going(call) && cpg_check(call, cpg_special_accepts(function, operands, &inside)) &&
         inside;
}

static cpg_array *special(cpg_call *call, cpg_special_function function, bool scaled,
                          cpg_array *const *operands) {
  return CPG_IN(&call->scope, cpg_special, function, scaled, operands);
}

static void return_errors(cpg_call *call, cpg_special_function function, bool scaled,
                          cpg_array *const *operands, bool in_double) {
  if (call->wanted < 2) return;
  cpg_array *errors = CPG_IN(&call->scope, cpg_special_errors, function, scaled, operands);
  cpg_return(call, in_double ? cpg_in_cast(&call->scope, errors, CPG_FLOAT64) : errors);
}

/* The order is argument 0, and the option follows argument `x_at`. */
static void bessel(cpg_call *call, cpg_special_function function, int x_at) {
  cpg_array *operands[] = {number_at(call, x_at), number_at(call, 0)};
  const bool scaled = choice_at(call, x_at + 1, 0, 1);
  /* Octave converts integer arrays, but not an integer scalar. */
  if (cpg_is_integer(cpg_dtype_of(operands[0])) && cpg_count(operands[0]) == 1) cpg_decline(call);
  if (!cpg_going(call)) return;
  /* It takes [] for a row of orders, and for a column of arguments. */
  const int64_t rows = cpg_count(operands[0]), columns = cpg_count(operands[1]);
  if (columns != 1 && cpg_dim(operands[0], 0) == rows && cpg_dim(operands[1], 1) == columns) {
    operands[0] = cpg_in_reshape(&call->scope, operands[0], (cpg_shape){2, {rows, 1}});
    operands[1] = cpg_in_reshape(&call->scope, operands[1], (cpg_shape){2, {1, columns}});
  } else {
    expect_common_size(call, 2, operands);
  }
  cpg_return(call, special(call, function, scaled, operands));
  return_errors(call, function, scaled, operands, rows != 1 || columns != 1);
}

static void run_bessel(cpg_call *call) {
  if (cpg_expect(call, 2, 3, 2)) bessel(call, call->datum, 1);
}

static void run_besselh(cpg_call *call) {
  if (!cpg_expect(call, 2, 4, 2)) return;
  if (call->count == 2)
    bessel(call, CPG_HANKEL_1, 1);
  else
    bessel(call, CPG_HANKEL_1 + choice_at(call, 1, 1, 2), 2);
}

static cpg_array *zero_at_infinity(cpg_scope *s, cpg_array *value, cpg_array *z) {
  cpg_array *zero = cpg_in_cast(s, cpg_in_double(s, 0), cpg_real_dtype(cpg_dtype_of(value)));
  return CPG_IN(s, cpg_let_narrow, cpg_in_select(s, cpg_in_unary(s, CPG_OP_isinf, z), zero, value));
}

static void run_airy(cpg_call *call) {
  if (!cpg_expect(call, 1, 3, 2)) return;
  const cpg_special_function function =
      CPG_AIRY_AI + (call->count > 1 ? choice_at(call, 0, 0, 3) : 0);
  /* Octave 7 scales whenever there is a third argument. */
  const bool scaled = CPG_SINCE_OCTAVE(8) ? choice_at(call, 2, 0, 1) : call->count == 3;
  cpg_array *z = number_at(call, call->count > 1);
  cpg_array *value = special(call, function, scaled, &z);
  /* Where there is no result, Octave 7 unscales a zero, and later versions keep it. */
  if (CPG_SINCE_OCTAVE(8) && !scaled) value = zero_at_infinity(&call->scope, value, z);
  cpg_return(call, value);
  return_errors(call, function, scaled, &z, true);
}

/* For the functions whose files write their results into an array of doubles. */
static void return_as_written(cpg_call *call, cpg_array *x) {
  cpg_dtype dtype = cpg_dtype_of(x);
  if (!cpg_assigned_type(CPG_FLOAT64, false, dtype, &dtype)) cpg_decline(call);
  cpg_return(call, cpg_in_cast(&call->scope, x, dtype));
}

/* `call->datum` is the function of the lower tail, and that of the upper follows it. */
static void run_incomplete(cpg_call *call) {
  static const char *const tails[] = {"lower", "upper", "scaledlower", "scaledupper", NULL};
  const int count = call->datum >= CPG_BETA_LOWER ? 3 : 2;
  if (!cpg_expect(call, count, count + 1, 1)) return;
  const int tail = option_at(call, count, tails);
  cpg_array *operands[MOST_OPERANDS] = {NULL};
  for (int k = 0; k < count; k++) {
    operands[k] = number_at(call, k);
    /* For these Octave raises, or rounds its result to their class. */
    const cpg_dtype dtype = cpg_dtype_of(operands[k]);
    if (dtype == CPG_BOOL && (k == 0 || count == 3)) cpg_decline(call);
    if (cpg_is_integer(dtype) &&
        (call->datum == CPG_BETA_LOWER_INVERSE || (call->datum == CPG_BETA_LOWER && k == 0)))
      cpg_decline(call);
  }
  expect_common_size(call, count, operands);
  const cpg_special_function function = call->datum + tail % 2;
  if (!accepts(call, function, operands)) cpg_decline(call);
  cpg_array *value = special(call, function, tail >= 2, operands);
  const bool follows_x = CPG_SINCE_OCTAVE(9) && call->datum == CPG_BETA_LOWER &&
                         cpg_dtype_of(operands[0]) == CPG_FLOAT64;
  (follows_x ? return_as_written : cpg_return)(call, value);
}

static void run_integral(cpg_call *call) {
  cpg_array *x = cpg_expect(call, 1, 1, 1) ? number_at(call, 0) : NULL;
  if (cpg_dtype_of(x) == CPG_BOOL) cpg_decline(call);
  /* Only `cosint` keeps the sign of an imaginary part that is zero throughout. */
  if (call->datum != CPG_COSINE_INTEGRAL) x = CPG_IN(&call->scope, cpg_let_narrow, x);
  cpg_return(call, special(call, call->datum, false, &x));
}

/* The result has full precision. Octave's is off by a quarter of the square of its tolerance, so a
 * loose one is left to it. */
static void run_ellipke(cpg_call *call) {
  const double loosest = 1e-5;
  cpg_array *m = cpg_expect(call, 1, 2, 2) ? number_at(call, 0) : NULL;
  const double tolerance = cpg_count_at(call, 1) > 0 ? cpg_double_or(call, 1, 0) : loosest;
  if (!(tolerance > 0 && tolerance <= loosest)) cpg_decline(call);
  if (!cpg_is_floating(cpg_dtype_of(m)) || !accepts(call, CPG_ELLIPTIC_K, &m)) cpg_decline(call);
  return_as_written(call, special(call, CPG_ELLIPTIC_K, false, &m));
  if (call->wanted > 1) return_as_written(call, special(call, CPG_ELLIPTIC_E, false, &m));
}

/* Octave works in double, and ignores the tolerance. */
static void run_ellipj(cpg_call *call) {
  enum { FUNCTIONS = 3 };
  if (!cpg_expect(call, 2, 3, FUNCTIONS + 1)) return;
  cpg_scope *s = &call->scope;
  cpg_array *operands[] = {cpg_in_cast(s, number_at(call, 0), CPG_FLOAT64),
                           cpg_in_cast(s, number_at(call, 1), CPG_FLOAT64)};
  if (!cpg_going(call)) return;
  /* A column of arguments may meet a row of parameters. */
  const cpg_shape u = cpg_octave_shape(operands[0]), m = cpg_octave_shape(operands[1]);
  if (u.rank != 2 || u.dims[1] != 1 || m.rank != 2 || m.dims[0] != 1)
    expect_common_size(call, 2, operands);
  if (!accepts(call, CPG_JACOBI_SN, operands)) cpg_decline(call);
  cpg_array *result = NULL;
  for (int k = 0; k < FUNCTIONS && (k == 0 || k < call->wanted); k++) {
    result = special(call, CPG_JACOBI_SN + k, false, operands);
    cpg_return(call, result);
  }
  if (call->wanted <= FUNCTIONS) return;
  /* The iteration fails only for a NaN. */
  const cpg_shape shape = cpg_shape_of(result);
  cpg_array *zeros = CPG_IN(s, cpg_fill, CPG_FLOAT64, &shape, &(double){0});
  cpg_return(call,
             cpg_in_binary(s, CPG_OP_plus, zeros, cpg_in_unary(s, CPG_OP_isnan, operands[1])));
}

/* The orders run down a new first axis. */
static void run_legendre(cpg_call *call) {
  static const char *const normalisations[] = {"unnorm", "sch", "norm", NULL};
  if (!cpg_expect(call, 2, 3, 1)) return;
  cpg_scope *s = &call->scope;
  const cpg_special_function function = CPG_LEGENDRE + option_at(call, 2, normalisations);
  const int degree = choice_at(call, 0, 0, CPG_MOST_LEGENDRE_DEGREE);
  cpg_array *x = number_at(call, 1);
  if (!cpg_going(call)) return;
  const cpg_shape given = cpg_octave_shape(x);
  /* With integers, Octave rounds every step. */
  if (cpg_is_integer(cpg_dtype_of(x)) || !cpg_is_floating(cpg_real_dtype_at(call, 0)) ||
      given.rank == CPG_MAX_RANK)
    cpg_decline(call);
  cpg_array *n = cpg_in_double(s, degree), *orders = cpg_in_iota(s, (cpg_shape){1, {degree + 1}});
  if (!accepts(call, function, (cpg_array *[]){x, n, orders})) {
    cpg_decline(call);
    return;
  }
  cpg_shape shape = {2, {1, cpg_count(x)}};
  if (given.rank > 2 || (given.dims[0] != 1 && given.dims[1] != 1))
    for (shape.rank = 1; shape.rank <= given.rank; shape.rank++)
      shape.dims[shape.rank] = given.dims[shape.rank - 1];
  cpg_array *operands[] = {cpg_in_reshape(s, x, shape), n, orders};
  return_as_written(call, special(call, function, false, operands));
}

/* clang-format off */
const cpg_command cpg_octave_special_commands[] = {
    {"besselj",     run_bessel,     CPG_BESSEL_J,             CPG_PLAIN},
    {"bessely",     run_bessel,     CPG_BESSEL_Y,             CPG_PLAIN},
    {"besseli",     run_bessel,     CPG_BESSEL_I,             CPG_PLAIN},
    {"besselk",     run_bessel,     CPG_BESSEL_K,             CPG_PLAIN},
    {"besselh",     run_besselh,    0,                        CPG_PLAIN},
    {"airy",        run_airy,       0,                        CPG_PLAIN},
    {"gammainc",    run_incomplete, CPG_GAMMA_LOWER,          CPG_PLAIN},
    {"gammaincinv", run_incomplete, CPG_GAMMA_LOWER_INVERSE,  CPG_PLAIN},
    {"betainc",     run_incomplete, CPG_BETA_LOWER,           CPG_PLAIN},
    {"betaincinv",  run_incomplete, CPG_BETA_LOWER_INVERSE,   CPG_PLAIN},
    {"expint",      run_integral,   CPG_EXPONENTIAL_INTEGRAL, CPG_PLAIN},
    {"sinint",      run_integral,   CPG_SINE_INTEGRAL,        CPG_PLAIN},
    {"cosint",      run_integral,   CPG_COSINE_INTEGRAL,      CPG_PLAIN},
    {"ellipke",     run_ellipke,    0,                        CPG_PLAIN},
    {"ellipj",      run_ellipj,     0,                        CPG_PLAIN},
    {"legendre",    run_legendre,   0,                        CPG_PLAIN},
    {NULL, NULL, 0, CPG_PLAIN}};
/* clang-format on */
