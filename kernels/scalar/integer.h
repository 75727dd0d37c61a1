/* Integer functions. Results are rounded to the nearest, ties away from zero, and saturate. */

CPG_FUNCTION T F(cast_u64)(cpg_u64 x) { return (T)(x >= (cpg_u64)HIGHEST ? (cpg_u64)HIGHEST : x); }

CPG_FUNCTION T F(cast_i64)(cpg_i64 x) {
#if BITS == 64
  return SIGNED || x > 0 ? (T)x : LOWEST;
#else
  return (T)(x < LOWEST ? LOWEST : x > HIGHEST ? HIGHEST : x);
#endif
}

/* Adding just under a half, then truncating, rounds every number rightly. */
CPG_FUNCTION T F(cast_f64)(cpg_f64 x) {
  if (x >= (cpg_f64)HIGHEST) return HIGHEST;
  if (x > (cpg_f64)LOWEST) return (T)(x + copysign(0x1.fffffffffffffp-2, x));
  return x < 0 ? LOWEST : 0;
}

CPG_FUNCTION T F(cast_f32)(cpg_f32 x) {
  if (x >= (cpg_f32)HIGHEST) return HIGHEST;
  if (x > (cpg_f32)LOWEST) return (T)(x + copysignf(0x1.fffffep-2F, x));
  return x < 0 ? LOWEST : 0;
}

CPG_FUNCTION T F(cast_c64)(cpg_c64 x) { return F(cast_f32)(x.re); }
CPG_FUNCTION T F(cast_c128)(cpg_c128 x) { return F(cast_f64)(x.re); }
#include "casts.h"

CPG_FUNCTION cpg_b8 F(isnan)(T x) { return (void)x, 0; }
#include "ordered.h"

CPG_FUNCTION T F(wrap_plus)(T a, T b) { return (T)((U)a + (U)b); }
CPG_FUNCTION T F(wrap_minus)(T a, T b) { return (T)((U)a - (U)b); }
CPG_FUNCTION T F(wrap_times)(T a, T b) { return (T)((U)a * (U)b); }
CPG_FUNCTION T F (bitand)(T a, T b) { return (T)(a & b); }
CPG_FUNCTION T F(bitor)(T a, T b) { return (T)(a | b); }
CPG_FUNCTION T F(bitxor)(T a, T b) { return (T)(a ^ b); }

CPG_FUNCTION cpg_b8 F(below_zero)(T x) { return F(lt)(x, 0); }
CPG_FUNCTION U F(magnitude)(T x) { return F(below_zero)(x) ? 0 - (U)x : (U)x; }

CPG_FUNCTION T F(with_sign)(cpg_u64 magnitude, cpg_b8 negative) {
  if (magnitude > (cpg_u64)HIGHEST - !SIGNED) return negative ? LOWEST : HIGHEST;
  return (T)(negative ? (SIGNED ? 0 - magnitude : 0) : magnitude);
}

#if BITS < 64
CPG_FUNCTION T F(clamp)(WIDE x) { return (T)(x < LOWEST ? LOWEST : x > HIGHEST ? HIGHEST : x); }
CPG_FUNCTION T F(plus)(T a, T b) { return F(clamp)((WIDE)a + b); }
CPG_FUNCTION T F(minus)(T a, T b) { return F(clamp)((WIDE)a - b); }
CPG_FUNCTION T F(times)(T a, T b) {
  return SIGNED ? F(clamp)((WIDE)a * b) : F(cast_u64)((cpg_u64)a * (cpg_u64)b);
}
#else
CPG_FUNCTION T F(plus)(T a, T b) {
  const T sum = F(wrap_plus)(a, b);
  return F(below_zero)(b) ? (sum > a ? LOWEST : sum) : (sum < a ? HIGHEST : sum);
}

CPG_FUNCTION T F(minus)(T a, T b) {
  const T rest = F(wrap_minus)(a, b);
  return F(below_zero)(b) ? (rest < a ? HIGHEST : rest) : (rest > a ? LOWEST : rest);
}

CPG_FUNCTION T F(times)(T a, T b) {
  const U p = F(magnitude)(a), q = F(magnitude)(b), large = p > q ? p : q, small = p > q ? q : p;
  const U upper = (large >> 32) * small + ((large & 0xFFFFFFFFU) * small >> 32);
  return F(with_sign)((small | upper) >> 32 ? ~0ULL : p * q, F(below_zero)(a) != F(below_zero)(b));
}
#endif

CPG_FUNCTION T F(rdivide)(T a, T b) {
  if (b == 0) return (T)(a == 0 ? 0 : a > 0 ? HIGHEST : LOWEST);
  const U p = F(magnitude)(a), q = F(magnitude)(b), rest = p % q;
  return F(with_sign)(p / q + (rest >= q - rest), F(below_zero)(a) != F(below_zero)(b));
}

CPG_FUNCTION T F(rem)(T a, T b) { return (T)(b == 0 || (SIGNED && b == (T)-1) ? 0 : a % b); }

CPG_FUNCTION T F(mod)(T a, T b) {
  const T rest = F(rem)(a, b);
  if (b == 0) return a;
  return (T)(rest != 0 && F(below_zero)(rest) != F(below_zero)(b) ? rest + b : rest);
}

CPG_FUNCTION T F(uminus)(T x) { return F(minus)(0, x); }
CPG_FUNCTION T F(abs)(T x) { return F(below_zero)(x) ? F(uminus)(x) : x; }
CPG_FUNCTION T F(sign)(T x) { return (T)((x > 0) - F(below_zero)(x)); }
CPG_FUNCTION T F(imag)(T x) { return (T)((void)x, 0); }
CPG_FUNCTION T F(square)(T x) { return F(times)(x, x); }
CPG_FUNCTION T F(abs2)(T x) { return F(times)(x, x); }

CPG_FUNCTION T F(power)(T a, T b) {
  if (F(below_zero)(b) && F(magnitude)(a) != 1) return 0;
  T power = 1;
  for (U rest = F(magnitude)(b); rest; rest /= 2) {
    if (rest % 2) power = F(times)(power, a);
    a = F(times)(a, a);
  }
  return power;
}

CPG_FUNCTION T F(bitshift)(T a, cpg_i32 places) {
  if (places <= -BITS) return (T)(0 - F(below_zero)(a));
  return (T)(places >= BITS - SIGNED ? 0 : places < 0 ? (U)(a >> -places) : (U)a << places);
}

/* Euclid's algorithm on the magnitudes. Gives `u * first + v * second`, where `u * |a| + v * |b|`
 * is the divisor. */
CPG_FUNCTION T F(euclid)(T a, T b, T first, T second) {
  /* NOLINTNEXTLINE(bugprone-signed-char-misuse): a magnitude has no sign to extend */
  U p = (U)F(abs)(a), q = (U)F(abs)(b);
  while (q) {
    const U rest = p % q;
    const T next = F(wrap_minus)(first, F(wrap_times)((T)(p / q), second));
    p = q, q = rest;
    first = second, second = next;
  }
  return first;
}

CPG_FUNCTION T F(gcd)(T a, T b) { return F(euclid)(a, b, F(abs)(a), F(abs)(b)); }
CPG_FUNCTION T F(bezout_first)(T a, T b) { return F(times)(F(euclid)(a, b, 1, 0), F(sign)(a)); }
CPG_FUNCTION T F(bezout_second)(T a, T b) { return F(times)(F(euclid)(a, b, 0, 1), F(sign)(b)); }

#include "numpy_integer.h"

#undef S
#undef SIGNED
#undef HIGHEST
#undef LOWEST
