/* Floating-point functions as NumPy has them: NaN spreads, and complex numbers are ordered by their
 * real parts and then by their imaginary ones. */

CPG_FUNCTION T F(copysign)(T a, T b) { return M(copysign)(a, b); }
CPG_FUNCTION T F(nextafter)(T a, T b) { return M(nextafter)(a, b); }
CPG_FUNCTION T F(exact_rem)(T a, T b) { return M(fmod)(a, b); }

CPG_FUNCTION T F(floor_remainder)(T a, T b) {
  const T rest = M(fmod)(a, b);
  if (rest == 0) return M(copysign)((T)0, b);
  return (rest < 0) != (b < 0) ? rest + b : rest;
}

CPG_FUNCTION T F(floor_quotient)(T a, T b) {
  if (b == 0) return a / b;
  const T rest = M(fmod)(a, b);
  const T quotient = (a - rest) / b - (T)(rest != 0 && (rest < 0) != (b < 0));
  if (quotient == 0) return M(copysign)((T)0, a / b);
  const T whole = M(floor)(quotient);
  return quotient - whole > (T)0.5 ? whole + 1 : whole;
}

CPG_FUNCTION T F(logaddexp)(T a, T b) {
  if (a == b) return a + (T)CPG_LN2;
  return (a > b ? a : b) + M(log1p)(M(exp)(-M(fabs)(a - b)));
}

CPG_FUNCTION cpg_b8 Z(lexical_lt)(C a, C b) {
  return (a.re < b.re && a.im == a.im && b.im == b.im) || (a.re == b.re && a.im < b.im);
}
CPG_FUNCTION cpg_b8 Z(lexical_le)(C a, C b) { return Z(lexical_lt)(a, b) | Z(eq)(a, b); }
CPG_FUNCTION cpg_b8 Z(lexical_gt)(C a, C b) { return Z(lexical_lt)(b, a); }
CPG_FUNCTION cpg_b8 Z(lexical_ge)(C a, C b) { return Z(lexical_le)(b, a); }

#define EXTREMUM(side, no_better)                                                                  \
  CPG_FUNCTION cpg_b8 F(strict_beats_##side)(T a, T b) {                                           \
    return !(F(no_better)(a, b) | F(isnan)(b));                                                    \
  }                                                                                                \
  CPG_FUNCTION cpg_b8 Z(strict_beats_##side)(C a, C b) {                                           \
    return !(Z(lexical_##no_better)(a, b) | Z(isnan)(b));                                          \
  }                                                                                                \
  CPG_FUNCTION T F(strict_##side)(T a, T b) { return F(strict_beats_##side)(b, a) ? b : a; }       \
  CPG_FUNCTION C Z(strict_##side)(C a, C b) { return Z(strict_beats_##side)(b, a) ? b : a; }       \
  CPG_FUNCTION C Z(lexical_##side)(C a, C b) {                                                     \
    return Z(isnan)(b) || Z(lexical_##no_better)(b, a) ? a : b;                                    \
  }
EXTREMUM(min, ge)
EXTREMUM(max, le)
#undef EXTREMUM

CPG_FUNCTION C Z(plain_square)(C z) { return Z(plain_product)(z, z); }

CPG_FUNCTION C Z(plain_power)(C a, C b) {
  if (b.re == 0 && b.im == 0) return F(complex)(1, 0);
  if (a.re == 0 && a.im == 0) return b.re > 0 ? F(complex)(0, 0) : F(complex)(F(nan)(), F(nan)());
  return b.im == 0 && F(iswhole)(b.re) && F(abs)(b.re) < 100 ? ZF(power)(a, b.re) : Z(power)(a, b);
}
