/* The exponential integral E1, and the sine and cosine integrals. */

/* The even part of the continued fraction 6.9.1 converges as `exp (-4 * real (sqrt (n * z)))`. Far
 * out a few terms do, even on the cut. */
CPG_FUNCTION int cpg_expint_terms(cpg_f64 size, cpg_f64 real) {
  return size >= 50 ? 10 : 8 + (int)(200 / (size + real));
}

/* `exp (z) * E1 (z)` by that fraction, from its far end, as a ratio of two polynomials in 1 / z. */
CPG_FUNCTION_APART cpg_c128 cpg_expint_fraction(cpg_c128 z) {
  const cpg_c128 inverse = DIVIDE(PAIR(1, 0), z);
  cpg_c128 here = PAIR(1, 0), beyond = PAIR(0, 0);
  ROLLED
  for (cpg_f64 n = cpg_expint_terms(cpg_abs_c128(z), z.re); n > 0; n--) {
    const cpg_c128 turned = MULTIPLY(here, inverse);
    here = ADD(here, SUBTRACT(SCALE(turned, 2 * n - 1), SCALE(MULTIPLY(beyond, inverse), n * n)));
    beyond = turned;
  }
  return DIVIDE(beyond, here);
}

CPG_FUNCTION cpg_f64 cpg_expint_f64(cpg_f64 x) {
  if (x > 1.5) {
    const cpg_f64 held = fmin(x, 800.0);
    cpg_f64 here = 1, beyond = 0;
    for (cpg_f64 n = cpg_expint_terms(held, held); n > 0; n--) {
      const cpg_f64 nearer = FUSED(held + (2 * n - 1), here, -n * n * beyond);
      beyond = here, here = nearer;
    }
    return beyond / here * exp(-x);
  }
  cpg_f64 series = 0; /* 6.6.2 */
  UNROLLED
  for (int n = 21; n > 0; n--) series = FUSED(series, -x * (1.0 / (n + 1)), 1.0 / n);
  return x * series - CPG_EULER - log(x);
}

/* On the cut, the sign of the zero chooses the side. */
CPG_FUNCTION_APART cpg_c128 cpg_expint_apart(cpg_c128 z) {
  const cpg_f64 size = cpg_abs_c128(z), cut = cpg_signbit_f64(z.im) ? CPG_PI : -CPG_PI;
  if (z.im == 0 && !(z.re < 0)) return PAIR(cpg_expint_f64(z.re), 0);
  if (z.im == 0 && size == cpg_infinity_f64()) return PAIR(z.re, cut);
  if (z.re > 800) return PAIR(0, 0);
  if (!cpg_isfinite_f64(size)) return PAIR(cpg_nan_f64(), cpg_nan_f64());
  if (size >= 50 || size + z.re > 3) {
    const cpg_c128 y = cpg_times_exp(cpg_expint_fraction(z), cpg_uminus_c128(z));
    return z.re < 0 && fabs(z.im) < 1 && size >= 50 ? PAIR(y.re, y.im + cut) : y;
  }
  /* The terms of 6.6.2 cancel by no more than `exp (size + z.re)`. */
  cpg_c128 series = PAIR(0, 0);
  ROLLED
  for (cpg_f64 n = floor(22 + 2.4 * size); n > 0; n--)
    series = SHIFT(SCALE(MULTIPLY(series, z), -1 / (n + 1)), 1 / n);
  return SUBTRACT(SHIFT(MULTIPLY(series, z), -CPG_EULER), cpg_log_apart(z));
}

CPG_FUNCTION cpg_c128 cpg_expint_c128(cpg_c128 z) { return cpg_expint_apart(z); }

/* The series 6.6.5 of Si over z if `odd`, and else that of 6.6.6 over z^2, for |z| up to 4. */
#define TRIGONOMETRIC_SERIES(s, mixed)                                                             \
  CPG_FUNCTION cpg_##s cpg_integral_series_##s(cpg_##s square, int odd) {                          \
    cpg_##s series = cpg_cast_f64_##s(0);                                                          \
    UNROLLED                                                                                       \
    for (int k = 16; k > 0; k--) {                                                                 \
      const cpg_f64 n = 2 * k - odd;                                                               \
      series = cpg_times_##mixed(cpg_times_##s(series, square), -1 / ((n + 1) * (n + 2)));         \
      series = cpg_plus_##mixed(series, 1 / n);                                                    \
    }                                                                                              \
    return odd ? series : cpg_times_##mixed(series, -0.5);                                         \
  }
TRIGONOMETRIC_SERIES(f64, f64)
TRIGONOMETRIC_SERIES(c128, c128_f64)
#undef TRIGONOMETRIC_SERIES

/* E1 (i x) is `-Ci (x) + i * (Si (x) - pi / 2)`: 6.5.5 and 6.5.6. */
CPG_FUNCTION cpg_c128 cpg_expint_upward(cpg_f64 x) {
  if (x == cpg_infinity_f64()) return PAIR(0, 0);
  return MULTIPLY(cpg_expint_fraction(PAIR(0, x)), cpg_phase(-x));
}

CPG_FUNCTION cpg_f64 cpg_sinint_f64(cpg_f64 x) {
  if (!(fabs(x) > 4)) return x * cpg_integral_series_f64(x * x, 1);
  return copysign(CPG_PI / 2 + cpg_expint_upward(fabs(x)).im, x);
}

CPG_FUNCTION cpg_b8 cpg_cosint_may_be_complex_f64(cpg_f64 x) {
  return cpg_signbit_f64(x) || x != x;
}

CPG_FUNCTION cpg_f64 cpg_cosint_f64(cpg_f64 x) {
  if (x > 4) return 0 - cpg_expint_upward(x).re;
  return CPG_EULER + log(x) + x * x * cpg_integral_series_f64(x * x, 0);
}

/* Si if `odd`, and else Ci, in the first quadrant: 6.5.5 and 6.5.6. */
CPG_FUNCTION cpg_c128 cpg_trigonometric_integral(cpg_c128 z, int odd) {
  if (z.im == 0) return PAIR(odd ? cpg_sinint_f64(z.re) : cpg_cosint_f64(z.re), 0);
  if (cpg_abs2_c128(z) <= 16) {
    const cpg_c128 square = MULTIPLY(z, z), series = cpg_integral_series_c128(square, odd);
    return odd ? MULTIPLY(series, z)
               : ADD(MULTIPLY(series, square), SHIFT(cpg_log_apart(z), CPG_EULER));
  }
  const cpg_c128 up = SCALE(cpg_expint_apart(cpg_times_i_c128(z)), 0.5);
  const cpg_c128 down = SCALE(cpg_expint_apart(cpg_over_i_c128(z)), 0.5);
  return odd ? SHIFT(cpg_over_i_c128(SUBTRACT(up, down)), CPG_PI / 2)
             : cpg_uminus_c128(ADD(up, down));
}

CPG_FUNCTION cpg_c128 cpg_sinint_c128(cpg_c128 z) {
  if (!cpg_isfinite_f64(z.im)) return PAIR(cpg_nan_f64(), cpg_nan_f64());
  const cpg_c128 y = cpg_trigonometric_integral(PAIR(fabs(z.re), fabs(z.im)), 1);
  return PAIR(cpg_signbit_f64(z.re) ? -y.re : y.re, z.im < 0 ? -y.im : y.im);
}

/* The signs of zeros choose the side of the cut: 6.4.4. */
CPG_FUNCTION cpg_c128 cpg_cosint_c128(cpg_c128 z) {
  if (cpg_isnan_c128(z)) return PAIR(cpg_nan_f64(), cpg_nan_f64());
  cpg_c128 y = cpg_trigonometric_integral(PAIR(fabs(z.re), fabs(z.im)), 0);
  if (cpg_signbit_f64(z.re)) y.im = CPG_PI - y.im;
  return cpg_signbit_f64(z.im) ? cpg_conj_c128(y) : y;
}
