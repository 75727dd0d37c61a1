/* Complex roots, exponentials, logarithms and powers, with the special values of C's Annex G. */

CPG_FUNCTION C Z(sqrt)(C z) {
  if (F(isinf)(z.im)) return F(complex)(F(infinity)(), z.im);
  if (F(isinf)(z.re)) {
    const T other = F(isnan)(z.im) ? z.im : 0;
    return z.re > 0 ? F(complex)(z.re, M(copysign)(other, z.im))
                    : F(complex)(other, M(copysign)(z.re, z.im));
  }
  if (z.re == 0 && z.im == 0) return F(complex)(0, z.im);
  const T size = M(fmax)(F(abs)(z.re), F(abs)(z.im));
  const T scale = size > LARGEST / 4 ? (T)0.5 : size < 4 * SMALLEST ? 1 / EPSILON : 1;
  const C w = ZF(times)(z, scale * scale);
  const T major = M(sqrt)((Z(abs)(w) + F(abs)(w.re)) / 2) / scale;
  const T minor = z.re == 0 ? major : F(abs)(z.im) / (2 * major);
  return z.re > 0 ? F(complex)(major, M(copysign)(minor, z.im))
                  : F(complex)(minor, M(copysign)(major, z.im));
}

CPG_FUNCTION C F(polar)(T size, T angle) {
  return F(complex)(size * M(cos)(angle), size * M(sin)(angle));
}

CPG_FUNCTION C Z(exp)(C z) {
  if (F(isinf)(z.re) && !F(isfinite)(z.im))
    return z.re > 0 ? F(complex)(z.re, F(nan)()) : F(complex)(0, M(copysign)((T)0, z.im));
  /* The parts can be finite when the magnitude is not. */
  const cpg_b8 large = z.re > (BITS == 64 ? 709 : 88);
  const T size = M(exp)(large ? z.re / 2 : z.re);
  C w = F(polar)(size, z.im);
  if (large) w = ZF(times)(w, size);
  return F(complex)(w.re, z.im == 0 ? z.im : w.im);
}

CPG_FUNCTION T Z(log_abs)(C z) {
  const T p = F(abs)(z.re), q = F(abs)(z.im), x = p > q ? p : q, y = p > q ? q : p;
  if (x > (T)0.5 && x < 2 && y != 0) {
    /* Near the unit circle x^2 + y^2 - 1 cancels, so keep what each step rounds away. */
    const T x2 = x * x, y2 = y * y, less = x2 - 1;
    const T lost = M(fma)(x, x, -x2) + M(fma)(y, y, -y2) + (x2 - (less + 1));
    return M(log1p)((less + y2) + lost) / 2;
  }
  const T scale = x > LARGEST / 2 ? (T)0.5 : x < SMALLEST ? 1 / EPSILON : 1;
  const T logarithm = M(log)(F(hypot)(x * scale, y * scale));
  return scale == 1 ? logarithm : logarithm - M(log)(scale);
}

CPG_FUNCTION C Z(log)(C z) { return F(complex)(Z(log_abs)(z), Z(arg)(z)); }

CPG_FUNCTION C F(wide_sqrt)(T x) {
  return x < 0 ? F(complex)(0, M(sqrt)(-x)) : F(complex)(M(sqrt)(x), 0);
}

CPG_FUNCTION C F(wide_log)(T x) { return F(complex)(M(log)(F(abs)(x)), x < 0 ? (T)CPG_PI : 0); }

CPG_FUNCTION C Z(log2)(C z) { return ZF(rdivide)(Z(log)(z), (T)CPG_LN2); }
CPG_FUNCTION C Z(log10)(C z) { return ZF(rdivide)(Z(log)(z), (T)CPG_LN10); }

CPG_FUNCTION C F(wide_log2)(T x) {
  return F(complex)(F(log2)(F(abs)(x)), x < 0 ? (T)(CPG_PI / CPG_LN2) : 0);
}

CPG_FUNCTION C F(wide_log10)(T x) {
  return F(complex)(F(log10)(F(abs)(x)), x < 0 ? (T)1.36437635384184134748 : 0);
}

CPG_FUNCTION C F(wide_log1p)(T x) {
  return x < -1 ? F(wide_log)(1 + x) : F(complex)(M(log1p)(x), 0);
}

CPG_FUNCTION C F(wide_lgamma)(T x) {
  return F(complex)(F(lgamma)(x), F(negative_gamma)(x) ? (T)CPG_PI : 0);
}

CPG_FUNCTION C Z(log1p)(C z) {
  const C sum = Z(plus)(z, F(complex)(1, 0));
  if (!(F(abs)(z.re) < (T)0.5 && F(abs)(z.im) < (T)0.5)) return Z(log)(sum);
  return F(complex)(M(log1p)(2 * z.re + z.re * z.re + z.im * z.im) / 2, Z(arg)(sum));
}

CPG_FUNCTION C Z(expm1)(C z) {
  if (!(Z(abs2)(z) < 1)) return ZF(minus)(Z(exp)(z), 1);
  const T growth = M(expm1)(z.re), versine = 2 * F(square)(M(sin)(z.im / 2));
  return F(complex)(growth * (1 - versine) - versine, (growth + 1) * M(sin)(z.im));
}

CPG_FUNCTION T Z(exponent)(C z) { return F(exponent)(Z(abs)(z)); }

CPG_FUNCTION C Z(significand)(C z) {
  const T size = Z(abs)(z), significand = F(significand)(size);
  return size == significand ? z : ZF(times)(ZF(rdivide)(z, size), significand);
}

CPG_FUNCTION C Z(polar_power)(C a, T b) {
  if (a.im == 0 && a.re > 0) return F(complex)(F(power)(a.re, b), 0);
  const C logarithm = Z(log)(a);
  return F(polar)(M(exp)(b * logarithm.re), b * logarithm.im);
}

CPG_FUNCTION C F(wide_power)(T a, T b) { return Z(polar_power)(F(complex)(a, 0), b); }

CPG_FUNCTION C ZF(power)(C a, T b) {
  if (!F(is_whole_exponent)(b)) return Z(polar_power)(a, b);
  cpg_u32 rest = (cpg_u32)F(abs)(b);
  C power = rest % 2 ? a : F(complex)(1, 0);
  for (rest /= 2; rest; rest /= 2) {
    a = Z(times)(a, a);
    if (rest % 2) power = Z(times)(power, a);
  }
  return b < 0 ? Z(reciprocal)(power) : power;
}

CPG_FUNCTION C Z(power)(C a, C b) { return Z(exp)(Z(times)(b, Z(log)(a))); }

CPG_FUNCTION C FZ(power)(T a, C b) {
  return a > 0 ? F(polar)(F(power)(a, b.re), b.im * M(log)(a)) : Z(power)(F(complex)(a, 0), b);
}
