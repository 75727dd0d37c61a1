/* The table of elementwise operations. A row and a scalar function in kernels/scalar/ make one.
 *
 *   types    the set of signatures that it is written for (core/device/variants/variants.h)
 *   rule     how Octave's rules bring other types to one of those (core/rules/octave.c)
 *   cost     an addition is 1
 *   facts    what is known of a real result (core/rules/facts.c) */
#ifndef CPGPU_OPERATIONS_H
#define CPGPU_OPERATIONS_H

/* clang-format off */
#define CPG_ARITHMETIC_OPERATIONS(X)                                                               \
  /* name            arity types          rule         cost facts */                               \
  X(plus,            2,    ARITHMETIC,    ARITHMETIC,  1,   SUM)                                   \
  X(minus,           2,    ARITHMETIC,    ARITHMETIC,  1,   DIFFERENCE)                            \
  X(times,           2,    ARITHMETIC,    ARITHMETIC,  1,   PRODUCT)                               \
  X(rdivide,         2,    ARITHMETIC,    ARITHMETIC,  4,   QUOTIENT)                              \
  X(power,           2,    ARITHMETIC,    POWER,       24,  POWER)                                 \
  X(min,             2,    ALL,           EXTREMUM,    1,   LEAST)                                 \
  X(max,             2,    ALL,           EXTREMUM,    1,   GREATEST)                              \
  X(mod,             2,    REAL_NUMBERS,  REMAINDER,   8,   MODULUS)                               \
  X(rem,             2,    REAL_NUMBERS,  REMAINDER,   8,   NONE)                                  \
  X(atan2,           2,    REAL,          GEOMETRIC,   16,  NONE)                                  \
  X(hypot,           2,    MAGNITUDES,    GEOMETRIC,   8,   LENGTH)                                \
  X(complex,         2,    WIDENING,      PARTS,       1,   NONE)                                  \
  X(gcd,             2,    DIVISIBLE,     DIVISOR,     100, NONE)                                  \
  X(log2,            1,    FLOATING,      BRANCHED,    8,   NONE)                                  \
  X(eps,             1,    REAL,          EXACT,       2,   NONE)                                  \
  X(psi,             1,    FLOATING,      EXACT,       60,  NONE)                                  \
  X(uminus,          1,    NUMBERS,       MAP,         1,   NEGATION)

#define CPG_LOGICAL_OPERATIONS(X)                                                                  \
  X(lt,              2,    COMPARISON,    ORDER,       1,   NONE)                                  \
  X(le,              2,    COMPARISON,    ORDER,       1,   NONE)                                  \
  X(gt,              2,    COMPARISON,    ORDER,       1,   NONE)                                  \
  X(ge,              2,    COMPARISON,    ORDER,       1,   NONE)                                  \
  X(eq,              2,    COMPARISON,    EQUALITY,    1,   NONE)                                  \
  X(ne,              2,    COMPARISON,    EQUALITY,    1,   NONE)                                  \
  X(and,             2,    BOOL,          CONNECTIVE,  1,   NONE)                                  \
  X(or,              2,    BOOL,          CONNECTIVE,  1,   NONE)                                  \
  X(xor,             2,    BOOL,          TRUTH,       1,   NONE)                                  \
  X(not,             1,    BOOL,          TRUTH,       1,   NONE)                                  \
  X(bitshift,        2,    SHIFT,         SHIFT,       2,   NONE)                                  \
  X(bitand,          2,    BITS,          BITWISE,     1,   LENGTH)                                \
  X(bitor,           2,    BITS,          BITWISE,     1,   LENGTH)                                \
  X(bitxor,          2,    BITS,          BITWISE,     1,   LENGTH)

/* Each is Octave's function of the same name, of one argument. */
#define CPG_MAPPER_OPERATIONS(X)                                                                   \
  X(abs,             1,    NUMBER_PARTS,  MAP,         1,   MAGNITUDE)                             \
  X(real,            1,    COMPLEX_PARTS, PROJECTION,  1,   NONE)                                  \
  X(imag,            1,    NUMBER_PARTS,  MAP,         1,   NONE)                                  \
  X(conj,            1,    COMPLEX,       PROJECTION,  1,   NONE)                                  \
  X(arg,             1,    PARTS,         BRANCHED,    16,  NONE)                                  \
  X(sign,            1,    NUMBERS,       MAP,         1,   SIGN)                                  \
  X(fix,             1,    FLOATING,      PROJECTION,  1,   ROUNDED)                               \
  X(floor,           1,    FLOATING,      PROJECTION,  1,   ROUNDED)                               \
  X(ceil,            1,    FLOATING,      PROJECTION,  1,   ROUNDED)                               \
  X(round,           1,    FLOATING,      PROJECTION,  1,   ROUNDED)                               \
  X(roundb,          1,    FLOATING,      MAP,         2,   ROUNDED)                               \
  X(isnan,           1,    TEST,          MAP,         1,   NONE)                                  \
  X(isinf,           1,    FLOATING_TEST, MAP,         1,   NONE)                                  \
  X(isfinite,        1,    FLOATING_TEST, MAP,         1,   NONE)                                  \
  X(isna,            1,    FLOATING_TEST, MAP,         1,   NONE)                                  \
  X(signbit,         1,    REAL_TEST,     MAP,         1,   NONE)

/* Likewise. */
#define CPG_TRANSCENDENTAL_OPERATIONS(X)                                                           \
  X(sqrt,            1,    FLOATING,      BRANCHED,    4,   ROOT)                                  \
  X(cbrt,            1,    REAL,          MAP,         12,  ODD)                                   \
  X(exp,             1,    FLOATING,      MAP,         8,   POSITIVE)                              \
  X(expm1,           1,    FLOATING,      MAP,         8,   ODD)                                   \
  X(log,             1,    FLOATING,      BRANCHED,    8,   NONE)                                  \
  X(log10,           1,    FLOATING,      BRANCHED,    8,   NONE)                                  \
  X(log1p,           1,    FLOATING,      BRANCHED,    8,   ODD)                                   \
  X(sin,             1,    FLOATING,      MAP,         12,  WAVE)                                  \
  X(cos,             1,    FLOATING,      MAP,         12,  WAVE)                                  \
  X(tan,             1,    FLOATING,      MAP,         16,  NONE)                                  \
  X(asin,            1,    FLOATING,      BRANCHED,    16,  NONE)                                  \
  X(acos,            1,    FLOATING,      BRANCHED,    16,  ANGLE)                                 \
  X(atan,            1,    FLOATING,      MAP,         16,  ODD)                                   \
  X(sinh,            1,    FLOATING,      MAP,         12,  ODD)                                   \
  X(cosh,            1,    FLOATING,      MAP,         12,  POSITIVE)                              \
  X(tanh,            1,    FLOATING,      MAP,         12,  SIGMOID)                               \
  X(asinh,           1,    FLOATING,      MAP,         16,  ODD)                                   \
  X(acosh,           1,    FLOATING,      BRANCHED,    16,  ANGLE)                                 \
  X(atanh,           1,    FLOATING,      BRANCHED,    16,  NONE)                                  \
  X(erf,             1,    FLOATING,      MAP,         16,  SIGMOID)                               \
  X(erfc,            1,    FLOATING,      MAP,         16,  POSITIVE)                              \
  X(erfcx,           1,    FLOATING,      MAP,         32,  POSITIVE)                              \
  X(erfi,            1,    FLOATING,      MAP,         200, ODD)                                   \
  X(dawson,          1,    FLOATING,      MAP,         200, SIGMOID)                               \
  X(erfinv,          1,    REAL,          MAP,         80,  NONE)                                  \
  X(erfcinv,         1,    REAL,          MAP,         80,  NONE)                                  \
  X(gamma,           1,    REAL,          MAP,         40,  NONE)                                  \
  X(lgamma,          1,    REAL,          MAP,         40,  NONE)

/* What other operations are composed of. */
#define CPG_AUXILIARY_OPERATIONS(X)                                                                \
  X(square,          1,    NUMBERS,       MAP,         1,   SQUARE)                                \
  X(cube,            1,    FLOATING,      MAP,         2,   ODD)                                   \
  X(reciprocal,      1,    FLOATING,      MAP,         4,   RECIPROCAL)                            \
  /* The squared magnitude. */                                                                     \
  X(abs2,            1,    NUMBER_PARTS,  MAP,         1,   SQUARE)                                \
  /* a < b (or a > b), or b alone is NaN. */                                                       \
  X(beats_min,       2,    TEST,          EXACT,       1,   NONE)                                  \
  X(beats_max,       2,    TEST,          EXACT,       1,   NONE)                                  \
  /* Modulo the width of the type. */                                                              \
  X(wrap_plus,       2,    INTEGERS,      EXACT,       1,   NONE)                                  \
  X(wrap_minus,      2,    INTEGERS,      EXACT,       1,   NONE)                                  \
  X(wrap_times,      2,    INTEGERS,      EXACT,       1,   NONE)                                  \
  /* Division that rounds down, and what it leaves. A zero divisor gives 0, and leaves all. */     \
  X(floor_divide,    2,    INDEX,         EXACT,       8,   NONE)                                  \
  X(floor_modulus,   2,    INDEX,         EXACT,       8,   NONE)                                  \
  /* The outputs of `[f, e] = log2 (x)`. */                                                        \
  X(significand,     1,    FLOATING,      MAP,         2,   NONE)                                  \
  X(exponent,        1,    PARTS,         MAP,         2,   NONE)                                  \
  /* The `u` and `v` for which `u * a + v * b` is `gcd (a, b)`. */                                 \
  X(bezout_first,    2,    DIVISIBLE,     DIVISOR,     100, NONE)                                  \
  X(bezout_second,   2,    DIVISIBLE,     DIVISOR,     100, NONE)                                  \
  /* `psi (k, x)`, for k from 1 to 100 and x not negative. */                                      \
  X(polygamma,       2,    REAL,          ARITHMETIC,  200, NONE)                                  \
  /* Every part is a finite whole number. */                                                       \
  X(iswhole,         1,    FLOATING_TEST, MAP,         1,   NONE)                                  \
  /* Where a real function has no real value, and its complex value for any real operand. */       \
  X(below_zero,      1,    REAL_TEST,     EXACT,       1,   NONE)                                  \
  X(below_one,       1,    REAL_TEST,     EXACT,       1,   NONE)                                  \
  X(below_minus_one, 1,    REAL_TEST,     EXACT,       1,   NONE)                                  \
  X(beyond_one,      1,    REAL_TEST,     EXACT,       1,   NONE)                                  \
  X(negative_gamma,  1,    REAL_TEST,     EXACT,       2,   NONE)                                  \
  X(root_of_negative, 2,   REAL_TEST,     EXACT,       2,   NONE)                                  \
  X(wide_power,      2,    WIDENING,      EXACT,       48,  NONE)                                  \
  X(wide_sqrt,       1,    WIDENING,      EXACT,       4,   NONE)                                  \
  X(wide_log,        1,    WIDENING,      EXACT,       8,   NONE)                                  \
  X(wide_log2,       1,    WIDENING,      EXACT,       8,   NONE)                                  \
  X(wide_log10,      1,    WIDENING,      EXACT,       8,   NONE)                                  \
  X(wide_log1p,      1,    WIDENING,      EXACT,       8,   NONE)                                  \
  X(wide_asin,       1,    WIDENING,      EXACT,       32,  NONE)                                  \
  X(wide_acos,       1,    WIDENING,      EXACT,       32,  NONE)                                  \
  X(wide_acosh,      1,    WIDENING,      EXACT,       32,  NONE)                                  \
  X(wide_atanh,      1,    WIDENING,      EXACT,       32,  NONE)                                  \
  X(wide_lgamma,     1,    WIDENING,      EXACT,       40,  NONE)

/* See kernels/scalar/random.h. The costs are such that a variable's random array is stored. */
#define CPG_RANDOM_OPERATIONS(X)                                                                   \
  /* Of a counter and a key. */                                                                    \
  X(random_bits,     2,    INDEX,         EXACT,       130, NONE)                                  \
  X(uniform,         2,    DOUBLE_DRAW,   EXACT,       130, FRACTION)                              \
  X(uniform_single,  2,    SINGLE_DRAW,   EXACT,       130, FRACTION)                              \
  X(normal,          2,    DOUBLE_DRAW,   EXACT,       160, DEFINED)                               \
  X(normal_single,   2,    SINGLE_DRAW,   EXACT,       160, DEFINED)                               \
  /* Of a parameter, and a key that is the element's own. */                                       \
  X(random_below,    2,    INDEX,         EXACT,       140, NONE)                                  \
  X(random_gamma,    2,    FAMILY_DRAW,   EXACT,       400, ANGLE)                                 \
  X(random_poisson,  2,    FAMILY_DRAW,   EXACT,       400, ANGLE)

/* What NumPy computes differently, or alone. */
#define CPG_NUMPY_OPERATIONS(X)                                                                    \
  X(wrap_uminus,       1,  INTEGERS,      EXACT,       1,   NONE)                                  \
  X(wrap_abs,          1,  INTEGERS,      EXACT,       1,   NONE)                                  \
  X(wrap_square,       1,  INTEGERS,      EXACT,       1,   NONE)                                  \
  X(wrap_power,        2,  INTEGERS,      EXACT,       24,  NONE)                                  \
  /* The first operand's low bits, in the type of the second. */                                   \
  X(wrap_like,         2,  NARROWING,     EXACT,       1,   NONE)                                  \
  X(as_signed,         1,  SIGNING,       EXACT,       1,   NONE)                                  \
  X(whole_reciprocal,  1,  INTEGERS,      EXACT,       1,   NONE)                                  \
  X(bitnot,            1,  INTEGERS,      EXACT,       1,   NONE)                                  \
  X(shift_left,        2,  INTEGERS,      EXACT,       1,   NONE)                                  \
  X(shift_right,       2,  INTEGERS,      EXACT,       1,   NONE)                                  \
  X(floor_quotient,    2,  REAL_NUMBERS,  EXACT,       24,  NONE)                                  \
  X(floor_remainder,   2,  REAL_NUMBERS,  EXACT,       24,  NONE)                                  \
  X(exact_rem,         2,  REAL,          EXACT,       24,  NONE)                                  \
  X(copysign,          2,  REAL,          EXACT,       1,   NONE)                                  \
  X(nextafter,         2,  ANY_REAL,      EXACT,       2,   NONE)                                  \
  X(logaddexp,         2,  REAL,          EXACT,       24,  NONE)                                  \
  /* With no care for infinite parts. */                                                           \
  X(plain_product,     2,  COMPLEX,       EXACT,       1,   NONE)                                  \
  X(plain_square,      1,  COMPLEX,       EXACT,       1,   NONE)                                  \
  X(plain_power,       2,  COMPLEX,       EXACT,       24,  NONE)                                  \
  /* By real parts, then by imaginary ones. */                                                     \
  X(lexical_lt,        2,  COMPLEX_TEST,  EXACT,       1,   NONE)                                  \
  X(lexical_le,        2,  COMPLEX_TEST,  EXACT,       1,   NONE)                                  \
  X(lexical_gt,        2,  COMPLEX_TEST,  EXACT,       1,   NONE)                                  \
  X(lexical_ge,        2,  COMPLEX_TEST,  EXACT,       1,   NONE)                                  \
  X(lexical_min,       2,  COMPLEX,       EXACT,       1,   NONE)                                  \
  X(lexical_max,       2,  COMPLEX,       EXACT,       1,   NONE)                                  \
  /* Likewise, and NaN wins. */                                                                    \
  X(strict_min,        2,  FLOATING,      EXACT,       1,   NONE)                                  \
  X(strict_max,        2,  FLOATING,      EXACT,       1,   NONE)                                  \
  X(strict_beats_min,  2,  FLOATING_TEST, EXACT,       1,   NONE)                                  \
  X(strict_beats_max,  2,  FLOATING_TEST, EXACT,       1,   NONE)

/* For the library's own use: bets on a result being complex, scaling, and sparing doubles. */
#define CPG_INTERNAL_OPERATIONS(X)                                                                 \
  /* The operand itself, but real if no element has an imaginary part. */                          \
  X(narrowed,          1,  COMPLEX,       PROJECTION,  1,   NONE)                                  \
  /* Appends four bits to the second operand, which show an imaginary part of the first. */        \
  X(tally_imaginary,   2,  TALLY,         EXACT,       0,   NONE)                                  \
  /* Where `z * conj (z)` has a NaN imaginary part. */                                             \
  X(unbounded_parts,   1,  COMPLEX_TEST,  EXACT,       1,   NONE)                                  \
  /* How the larger part suits a factorisation: a cpg_scale_kind. */                               \
  X(scale_kind,        1,  PARTS,         EXACT,       2,   NONE)                                  \
  /* See kernels/scalar/small_integer.h. The last four are in the order of plus and its kin. */    \
  X(offset_by,         2,  PREPARED,      EXACT,       1,   NONE)                                  \
  X(offset_from,       2,  PREPARED,      EXACT,       1,   NONE)                                  \
  X(scaled_by,         2,  PREPARED,      EXACT,       1,   NONE)                                  \
  X(divided_by,        2,  PREPARED,      EXACT,       4,   NONE)                                  \
  X(inward_plus,       2,  SINGLE,        EXACT,       1,   NONE)                                  \
  X(inward_minus,      2,  SINGLE,        EXACT,       1,   NONE)                                  \
  X(inward_times,      2,  SINGLE,        EXACT,       1,   NONE)                                  \
  X(inward_rdivide,    2,  SINGLE,        EXACT,       4,   NONE)

/* What `cpg_special` is made of. A GPU's interpreter has none of these, so each costs more than the
 * most that it takes. */
#define CPG_SPECIAL_OPERATIONS(X)                                                                  \
  /* Of an argument, and of parameters that kernels/special.h explains. */                         \
  X(bessel,                  2, OF_ANY,       EXACT, 2000, NONE)                                   \
  X(hankel,                  2, OF_COMPLEX,   EXACT, 2000, NONE)                                   \
  X(bessel_error,            2, COMPLEX_CODE, EXACT, 2000, NONE)                                   \
  X(small_order_j,           2, OF_REAL,      EXACT, 150,  NONE)                                   \
  X(small_order_y,           2, OF_REAL,      EXACT, 150,  NONE)                                   \
  X(small_order_i,           2, OF_REAL,      EXACT, 300,  NONE)                                   \
  X(small_order_k,           2, OF_REAL,      EXACT, 300,  NONE)                                   \
  X(airy,                    2, OF_ANY,       EXACT, 2000, NONE)                                   \
  X(airy_error,              2, COMPLEX_CODE, EXACT, 30,   NONE)                                   \
  X(gammainc,                2, OF_ANY,       EXACT, 400,  NONE)                                   \
  X(gammaincinv,             2, OF_REAL,      EXACT, 1500, NONE)                                   \
  X(betainc,                 2, OF_REAL,      EXACT, 800,  NONE)                                   \
  X(betainc_upper,           2, OF_REAL,      EXACT, 800,  NONE)                                   \
  X(betaincinv,              2, OF_REAL,      EXACT, 3000, NONE)                                   \
  X(betaincinv_upper,        2, OF_REAL,      EXACT, 3000, NONE)                                   \
  X(ellipj,                  2, OF_ANY,       EXACT, 400,  NONE)                                   \
  X(legendre,                2, OF_REAL,      EXACT, 200,  NONE)                                   \
  X(legendre_schmidt,        2, OF_REAL,      EXACT, 200,  NONE)                                   \
  X(legendre_normalised,     2, OF_REAL,      EXACT, 200,  NONE)                                   \
  /* Of an argument alone. */                                                                      \
  X(expint,                  1, DOUBLES,      EXACT, 300,  NONE)                                   \
  X(sinint,                  1, DOUBLES,      EXACT, 400,  NONE)                                   \
  X(cosint,                  1, DOUBLES,      EXACT, 400,  NONE)                                   \
  X(ellipk,                  1, DOUBLE,       EXACT, 150,  NONE)                                   \
  X(ellipe,                  1, DOUBLE,       EXACT, 150,  NONE)                                   \
  /* Where a real result might be wrong. */                                                        \
  X(bessel_may_be_complex,   2, OF_REAL_TEST, EXACT, 30,   NONE)                                   \
  X(airy_may_be_complex,     2, OF_REAL_TEST, EXACT, 30,   NONE)                                   \
  X(gammainc_may_be_complex, 2, OF_REAL_TEST, EXACT, 30,   NONE)                                   \
  X(cosint_may_be_complex,   1, DOUBLE_TEST,  EXACT, 30,   NONE)
/* clang-format on */

#define CPG_ORDINARY_OPERATIONS(X)                                                                 \
  CPG_ARITHMETIC_OPERATIONS(X)                                                                     \
  CPG_LOGICAL_OPERATIONS(X)                                                                        \
  CPG_MAPPER_OPERATIONS(X)                                                                         \
  CPG_TRANSCENDENTAL_OPERATIONS(X)                                                                 \
  CPG_AUXILIARY_OPERATIONS(X)                                                                      \
  CPG_RANDOM_OPERATIONS(X) CPG_NUMPY_OPERATIONS(X) CPG_INTERNAL_OPERATIONS(X)
#define CPG_OPERATIONS(X) CPG_ORDINARY_OPERATIONS(X) CPG_SPECIAL_OPERATIONS(X)

#define CPG_OPERATION_ID(name, ...) CPG_OP_##name,
typedef enum { CPG_OPERATIONS(CPG_OPERATION_ID) CPG_OPERATION_COUNT } cpg_operation;
#undef CPG_OPERATION_ID

const char *cpg_operation_name(cpg_operation operation);
int cpg_operation_arity(cpg_operation operation);

#endif
