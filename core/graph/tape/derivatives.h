/* The derivatives of the elementwise operations: the table beside cpgpu/operations.h.
 *
 * A formula gives the gradient by one operand, in postfix. `a` and `b` are the operands, `y` is the
 * result and `g` the gradient by that. The other words are numbers, operations, `+ - * /`, and `?`,
 * which selects by a mask. `nonzero` replaces zeros by ones, to keep them out of a division. What
 * follows a `|` serves if an operand or the result is complex. A missing formula stands for zero.
 *
 *   ANALYTIC  the formula is `g` times the derivative, which is conjugated if it is complex
 *   LITERAL   it is used as it is
 *   REAL      likewise, but the result is real, and so only the real part of `g` counts
 *   FLAT      the result is piecewise constant
 *   NONE      there is no rule, for the reason given
 *
 * Ties and kinks are as in JAX. Operations with no floating operand or result need no row. */
#ifndef CPG_DERIVATIVES_H
#define CPG_DERIVATIVES_H

#define TWO_BY_ROOT_PI "1.1283791670955125739"
#define PI "3.1415926535897932385"

#define BY_FACTORS "g b *", "g a *"
#define BY_POWER "g b a 0 eq b 0 eq and 1 a ? b 1 - power * *", "g y a nonzero log * *"
#define BY_EXTREMES "a y eq b y eq g 0.5 * g ? 0 ?", "b y eq a y eq g 0.5 * g ? 0 ?"
#define BY_REMAINDER "g", "g y a - b nonzero / round *"
#define BY_ROOT "g 0.5 * y /"
#define BY_LOG2 "g a 0.69314718055994530942 * /"
#define BY_LOG10 "g a 2.3025850929940456840 * /"
/* For complex values, the result says which branch was taken. */
#define BY_ASIN "g 1 a - 1 a + * abs sqrt / | g y cos /"
#define BY_ACOS "g 1 a - 1 a + * abs sqrt / uminus | g y sin / uminus"
#define BY_ACOSH "g a 1 - a 1 + * abs sqrt / | g y sinh /"
#define BY_ATANH "g 1 a - 1 a + * /"
/* Below zero, by reflection. */
#define BY_PSI                                                                                     \
  "g a 0 lt -1 1 ? 1 a 0 lt 1 a - a ? polygamma * "                                                \
  "a 0 lt " PI " a 0 lt a 0.5 ? " PI " * sin / square 0 ? + *"
#define ONLY_LOWERED "only lowering makes it, from work that is already on the tape"

/* clang-format off */
#define CPG_DERIVATIVES(X)                                                                         \
  /* operation       kind      by a, and by b */                                                   \
  X(plus,            LITERAL,  "g", "g")                                                           \
  X(minus,           LITERAL,  "g", "g uminus")                                                    \
  X(times,           ANALYTIC, BY_FACTORS)                                                         \
  X(rdivide,         ANALYTIC, "g b /", "g b / y * uminus")                                        \
  X(power,           ANALYTIC, BY_POWER)                                                           \
  X(min,             LITERAL,  BY_EXTREMES)                                                        \
  X(max,             LITERAL,  BY_EXTREMES)                                                        \
  X(mod,             REAL,     BY_REMAINDER)                                                       \
  X(rem,             REAL,     BY_REMAINDER)                                                       \
  X(atan2,           REAL,     "g b * a square b square + /", "g a * a square b square + / uminus")\
  X(hypot,           REAL,     "g a y nonzero / *", "g b y nonzero / *")                           \
  X(complex,         LITERAL,  "g real", "g imag")                                                 \
  X(gcd,             FLAT,     NULL)                                                               \
  X(log2,            ANALYTIC, BY_LOG2)                                                            \
  X(eps,             FLAT,     NULL)                                                               \
  X(psi,             ANALYTIC, BY_PSI)                                                             \
  X(uminus,          LITERAL,  "g uminus")                                                         \
  X(bitshift,        FLAT,     NULL)                                                               \
  X(bitand,          FLAT,     NULL)                                                               \
  X(bitor,           FLAT,     NULL)                                                               \
  X(bitxor,          FLAT,     NULL)                                                               \
  X(abs,             REAL,     "a 0 ge g g uminus ? | g a y nonzero / *")                          \
  X(real,            REAL,     "g")                                                                \
  X(imag,            REAL,     "0 g complex")                                                      \
  X(conj,            LITERAL,  "g conj")                                                           \
  X(arg,             REAL,     "0 g complex a * a abs2 nonzero /")                                 \
  X(sign,            LITERAL,  "| 0 y conj g * imag a abs nonzero / complex y *")                  \
  X(fix,             FLAT,     NULL)                                                               \
  X(floor,           FLAT,     NULL)                                                               \
  X(ceil,            FLAT,     NULL)                                                               \
  X(round,           FLAT,     NULL)                                                               \
  X(roundb,          FLAT,     NULL)                                                               \
  X(sqrt,            ANALYTIC, BY_ROOT)                                                            \
  X(cbrt,            ANALYTIC, "g y square 3 * /")                                                 \
  X(exp,             ANALYTIC, "g y *")                                                            \
  X(expm1,           ANALYTIC, "g a exp *")                                                        \
  X(log,             ANALYTIC, "g a /")                                                            \
  X(log10,           ANALYTIC, BY_LOG10)                                                           \
  X(log1p,           ANALYTIC, "g a 1 + /")                                                        \
  X(sin,             ANALYTIC, "g a cos *")                                                        \
  X(cos,             ANALYTIC, "g a sin * uminus")                                                 \
  X(tan,             ANALYTIC, "g 1 y square + *")                                                 \
  X(asin,            ANALYTIC, BY_ASIN)                                                            \
  X(acos,            ANALYTIC, BY_ACOS)                                                            \
  X(atan,            ANALYTIC, "g 1 a square + /")                                                 \
  X(sinh,            ANALYTIC, "g a cosh *")                                                       \
  X(cosh,            ANALYTIC, "g a sinh *")                                                       \
  X(tanh,            ANALYTIC, "g 1 y square - *")                                                 \
  X(asinh,           ANALYTIC, "g 1 a hypot / | g y cosh /")                                       \
  X(acosh,           ANALYTIC, BY_ACOSH)                                                           \
  X(atanh,           ANALYTIC, BY_ATANH)                                                           \
  X(erf,             ANALYTIC, "g a square uminus exp " TWO_BY_ROOT_PI " * *")                     \
  X(erfc,            ANALYTIC, "g a square uminus exp -" TWO_BY_ROOT_PI " * *")                    \
  X(erfcx,           ANALYTIC, "g a y * 2 * " TWO_BY_ROOT_PI " - *")                               \
  X(erfi,            ANALYTIC, "g a square exp " TWO_BY_ROOT_PI " * *")                            \
  X(dawson,          ANALYTIC, "g 1 a y * 2 * - *")                                                \
  X(erfinv,          ANALYTIC, "g y square exp " TWO_BY_ROOT_PI " / *")                            \
  X(erfcinv,         ANALYTIC, "g y square exp -" TWO_BY_ROOT_PI " / *")                           \
  X(gamma,           ANALYTIC, "g y a psi * *")                                                    \
  X(lgamma,          ANALYTIC, "g a psi *")                                                        \
  X(square,          ANALYTIC, "g 2 * a *")                                                        \
  X(cube,            ANALYTIC, "g a square 3 * *")                                                 \
  X(reciprocal,      ANALYTIC, "g y * y * uminus")                                                 \
  X(abs2,            REAL,     "g a * 2 *")                                                        \
  X(significand,     ANALYTIC, "g y nonzero a nonzero / *")                                        \
  X(exponent,        FLAT,     NULL)                                                               \
  X(bezout_first,    FLAT,     NULL)                                                               \
  X(bezout_second,   FLAT,     NULL)                                                               \
  X(polygamma,       ANALYTIC, NULL, "g a 1 + b polygamma *")                                      \
  X(wide_power,      ANALYTIC, BY_POWER)                                                           \
  X(wide_sqrt,       ANALYTIC, BY_ROOT)                                                            \
  X(wide_log,        ANALYTIC, "g a /")                                                            \
  X(wide_log2,       ANALYTIC, BY_LOG2)                                                            \
  X(wide_log10,      ANALYTIC, BY_LOG10)                                                           \
  X(wide_log1p,      ANALYTIC, "g a 1 + /")                                                        \
  X(wide_asin,       ANALYTIC, BY_ASIN)                                                            \
  X(wide_acos,       ANALYTIC, BY_ACOS)                                                            \
  X(wide_acosh,      ANALYTIC, BY_ACOSH)                                                           \
  X(wide_atanh,      ANALYTIC, BY_ATANH)                                                           \
  X(wide_lgamma,     ANALYTIC, "g a psi *")                                                        \
  X(random_gamma,    NONE,     "rejection makes a draw jump with its parameter")                   \
  X(random_poisson,  NONE,     "a draw is a whole number, although its mean is smooth")            \
  X(floor_quotient,  FLAT,     NULL)                                                               \
  X(floor_remainder, REAL,     BY_REMAINDER)                                                       \
  X(exact_rem,       REAL,     BY_REMAINDER)                                                       \
  X(copysign,        REAL,     "a signbit b signbit eq g g uminus ?")                              \
  X(nextafter,       REAL,     "g")                                                                \
  X(logaddexp,       REAL,     "g a y - exp *", "g b y - exp *")                                   \
  X(plain_product,   ANALYTIC, BY_FACTORS)                                                         \
  X(plain_square,    ANALYTIC, "g a * 2 *")                                                        \
  X(plain_power,     ANALYTIC, BY_POWER)                                                           \
  X(lexical_min,     LITERAL,  BY_EXTREMES)                                                        \
  X(lexical_max,     LITERAL,  BY_EXTREMES)                                                        \
  X(strict_min,      LITERAL,  BY_EXTREMES)                                                        \
  X(strict_max,      LITERAL,  BY_EXTREMES)                                                        \
  X(narrowed,        LITERAL,  "g")                                                                \
  X(scale_kind,      FLAT,     NULL)                                                               \
  X(offset_by,       NONE,     ONLY_LOWERED)                                                       \
  X(offset_from,     NONE,     ONLY_LOWERED)                                                       \
  X(scaled_by,       NONE,     ONLY_LOWERED)                                                       \
  X(divided_by,      NONE,     ONLY_LOWERED)                                                       \
  X(inward_plus,     NONE,     ONLY_LOWERED)                                                       \
  X(inward_minus,    NONE,     ONLY_LOWERED)                                                       \
  X(inward_times,    NONE,     ONLY_LOWERED)                                                       \
  X(inward_rdivide,  NONE,     ONLY_LOWERED)

/* Cheaper forms: for an operand that is a given scalar, and last for `a .* sqrt (a)`, as in a cubed
 * distance, which then needs no division and is finite at zero. */
#define CPG_SHORTER_DERIVATIVES(X)                                                                 \
  X(GIVEN_POWER,     ANALYTIC, "g b a b 1 - power * *")                                            \
  X(ONE_OVER,        ANALYTIC, NULL, "g y * y * uminus")                                           \
  X(TIMES_ROOT,      LITERAL,  "g b * 1.5 *")                                                      \
  X(ROOT_TIMES,      LITERAL,  NULL, "g a * 1.5 *")
/* clang-format on */

#endif
