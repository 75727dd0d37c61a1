/* Complex circular and hyperbolic functions and their inverses, in double. */

CPG_FUNCTION cpg_c128 cpg_times_i(cpg_c128 z) { return cpg_complex_f64(-z.im, z.re); }
CPG_FUNCTION cpg_c128 cpg_over_i(cpg_c128 z) { return cpg_complex_f64(z.im, -z.re); }

/* `factor * sinh (x)` or `factor * cosh (x)`. It is finite whenever the product is, and a zero on
 * either side wins over Inf and NaN. */
CPG_FUNCTION cpg_f64 cpg_scaled_hyperbolic(cpg_f64 factor, cpg_f64 x, cpg_b8 odd) {
  const cpg_f64 sign = odd ? copysign(1.0, x) : 1;
  if (factor == 0) return factor * sign;
  if (odd && x == 0) return factor != factor ? x : factor * x;
  if (!(fabs(x) > 709)) return factor * (odd ? sinh(x) : cosh(x));
  const cpg_f64 root = exp(fabs(x) / 2);
  return sign * factor * root * (root / 2);
}

/* cosh (z) if `odd` is 0, sinh (z) if it is 1. */
CPG_FUNCTION cpg_c128 cpg_hyperbolic(cpg_c128 z, cpg_b8 odd) {
  if (cpg_isinf_f64(z.re) && !cpg_isfinite_f64(z.im))
    return cpg_complex_f64(cpg_infinity_f64(), cpg_nan_f64());
  return cpg_complex_f64(cpg_scaled_hyperbolic(cos(z.im), z.re, odd),
                         cpg_scaled_hyperbolic(sin(z.im), z.re, !odd));
}

CPG_FUNCTION cpg_c128 cpg_sinh_c128(cpg_c128 z) { return cpg_hyperbolic(z, 1); }
CPG_FUNCTION cpg_c128 cpg_cosh_c128(cpg_c128 z) { return cpg_hyperbolic(z, 0); }
CPG_FUNCTION cpg_c128 cpg_cos_c128(cpg_c128 z) { return cpg_cosh_c128(cpg_times_i(z)); }

CPG_FUNCTION cpg_c128 cpg_sin_c128(cpg_c128 z) {
  const cpg_c128 w = cpg_sinh_c128(cpg_complex_f64(z.im, z.re));
  return cpg_complex_f64(w.im, w.re);
}

CPG_FUNCTION cpg_c128 cpg_tanh_c128(cpg_c128 z) {
  if (cpg_isinf_f64(z.re) && !cpg_isfinite_f64(z.im))
    return cpg_complex_f64(copysign(1.0, z.re), copysign(0.0, z.im));
  const cpg_f64 sine = sin(z.im), cosine = cos(z.im);
  if (fabs(z.re) > 40 && cpg_isfinite_f64(z.im))
    return cpg_complex_f64(copysign(1.0, z.re), 4 * sine * cosine * exp(-2 * fabs(z.re)));
  const cpg_f64 odd = sinh(z.re), divisor = odd * odd + cosine * cosine;
  return cpg_complex_f64(z.re == 0 ? z.re : odd * cosh(z.re) / divisor,
                         z.im == 0 ? z.im : sine * cosine / divisor);
}

CPG_FUNCTION cpg_c128 cpg_tan_c128(cpg_c128 z) { return cpg_over_i(cpg_tanh_c128(cpg_times_i(z))); }

/* asin (z), or if `complement` acos (z), with C's branch cuts, by Kahan's formulas. */
CPG_FUNCTION cpg_c128 cpg_inverse_circular(cpg_c128 z, cpg_b8 complement) {
  cpg_f64 angle = 0, stretch = 0;
  if (fabs(z.re) < 0x1p30 && fabs(z.im) < 0x1p30) {
    const cpg_c128 p = cpg_sqrt_c128(cpg_minus_f64_c128(1, z));
    const cpg_c128 q = cpg_sqrt_c128(cpg_plus_f64_c128(1, z));
    angle = complement ? 2 * atan2(p.re, q.re) : atan2(z.re, p.re * q.re - p.im * q.im);
    stretch = asinh(p.re * q.im - p.im * q.re);
  } else {
    const cpg_f64 height = z.re == 0 ? 1 : fabs(z.im);
    angle = complement ? atan2(height, z.re) : atan2(z.re, height);
    stretch = cpg_log_abs_c128(z) + CPG_LN2;
  }
  /* The sign of a NaN does not survive arithmetic on a GPU, so it must not matter. */
  if (!cpg_isnan_f64(z.im)) stretch = copysign(stretch, z.im);
  return cpg_complex_f64(angle, complement ? -stretch : stretch);
}

/* Right of 1 on the real axis, Octave takes the other side of the cut. */
CPG_FUNCTION cpg_c128 cpg_cross_cut(cpg_c128 z) {
  return z.im == 0 && z.re > 1 ? cpg_conj_c128(z) : z;
}

CPG_FUNCTION cpg_c128 cpg_asin_c128(cpg_c128 z) {
  return cpg_inverse_circular(cpg_cross_cut(z), 0);
}
CPG_FUNCTION cpg_c128 cpg_acos_c128(cpg_c128 z) {
  return cpg_inverse_circular(cpg_cross_cut(z), 1);
}

CPG_FUNCTION cpg_c128 cpg_asinh_c128(cpg_c128 z) {
  return cpg_over_i(cpg_inverse_circular(cpg_times_i(z), 0));
}

CPG_FUNCTION cpg_c128 cpg_acosh_c128(cpg_c128 z) {
  const cpg_c128 w = cpg_inverse_circular(z, 1);
  return cpg_complex_f64(fabs(w.im), copysign(w.re, z.im));
}

CPG_FUNCTION cpg_c128 cpg_atanh_c128(cpg_c128 z) {
  const cpg_f64 x = fabs(z.re), y = fabs(z.im);
  cpg_f64 stretch = 0, angle = y != y ? y : CPG_PI / 2;
  if (x > 0x1p60 || y > 0x1p60) {
    const cpg_f64 half = cpg_hypot_f64(x / 2, y / 2);
    if (!cpg_isinf_c128(z)) stretch = x / half / half / 4;
    if (x != x && !cpg_isinf_f64(y)) angle = x;
  } else {
    if (x == 1 && y < 0x1p-60)
      stretch = (CPG_LN2 - log(y)) / 2;
    else if (x != 0)
      stretch = log1p(4 * x / ((1 - x) * (1 - x) + y * y)) / 4;
    angle = atan2(2 * y, y > x ? (1 - y) * (1 + y) - x * x : (1 - x) * (1 + x) - y * y) / 2;
  }
  return cpg_complex_f64(copysign(stretch, z.re), copysign(angle, z.im));
}

CPG_FUNCTION cpg_c128 cpg_atan_c128(cpg_c128 z) {
  return cpg_over_i(cpg_atanh_c128(cpg_times_i(z)));
}

#define WIDEN(name, outside)                                                                       \
  CPG_FUNCTION cpg_c128 cpg_wide_##name##_f64(cpg_f64 x) {                                         \
    return cpg_##outside##_f64(x) ? cpg_##name##_c128(cpg_complex_f64(x, 0))                       \
                                  : cpg_complex_f64(name(x), 0);                                   \
  }                                                                                                \
  CPG_FUNCTION cpg_c64 cpg_wide_##name##_f32(cpg_f32 x) {                                          \
    return cpg_cast_c128_c64(cpg_wide_##name##_f64(x));                                            \
  }
WIDEN(asin, beyond_one)
WIDEN(acos, beyond_one)
WIDEN(atanh, beyond_one)
WIDEN(acosh, below_one)
#undef WIDEN
