/* The regularised incomplete gamma functions P and Q, and their inverses. The parameter is a, and
 * the options. A scaled tail is one divided by the Poisson term `x^a * exp (-x) / gamma (a + 1)`.
 */

/* From here Stirling's series, and Temme's expansion, reach full precision. */
#define LARGE_SHAPE 20

/* What Stirling's formula leaves out of `log (gamma (a))`: 5.11.1. */
CPG_FUNCTION cpg_f64 cpg_stirling_rest(cpg_f64 a) {
  const cpg_f64 inverse = 1 / a;
  cpg_f64 series = 0;
  UNROLLED
  for (int k = 6; k > 0; k--)
    series = FUSED(series, inverse * inverse, cpg_bernoulli(k) / (2 * k * (2 * k - 1)));
  return series * inverse;
}

/* The logarithm of the Poisson term has a part that is the same for every x. */
CPG_FUNCTION_APART cpg_f64 cpg_poisson_constant(cpg_f64 a) {
  if (a >= LARGE_SHAPE) return -(log(a) + log(2 * CPG_PI)) / 2 - cpg_stirling_rest(a);
  return a == floor(a) ? -log(cpg_gamma_f64(a + 1)) : -cpg_log_factorial(a);
}

/* The rest of it, given also x - a. */
CPG_FUNCTION cpg_f64 cpg_poisson_exponent(cpg_f64 a, cpg_f64 x, cpg_f64 excess) {
  return a < LARGE_SHAPE ? a * log(x) - x : -a * cpg_deviance(excess / a, x / a);
}

/* That at x = a + more, plus `more`, which would cancel most of it. */
CPG_FUNCTION cpg_f64 cpg_poisson_power(cpg_f64 a, cpg_f64 more) {
  return a * (a < LARGE_SHAPE ? log(a + more) - 1 : log1p(more / a));
}

/* The scaled P by the series 8.7.1, summed as one fraction to spare divisions. A power of two keeps
 * its factors near 1. */
CPG_FUNCTION cpg_f64 cpg_gamma_series(cpg_f64 a, cpg_f64 x) {
  const cpg_f64 unit = cpg_from_bits_f64((2047 - (cpg_bits_f64(a + 8) >> 52)) << 52);
  cpg_f64 factor = a * unit, power = 1, above = 1, below = 1;
  x *= unit;
  while (power > CPG_ROUNDING * above) {
    UNROLLED
    for (int k = 0; k < 2; k++) {
      factor += unit, power *= x, below *= factor;
      above = FUSED(above, factor, power);
    }
  }
  return above / below;
}

/* The scaled Q by the even part of the continued fraction 8.9.2, for x past a and 1.5. It ends by
 * itself if a is whole. */
CPG_FUNCTION cpg_f64 cpg_gamma_fraction(cpg_f64 a, cpg_f64 x) {
  const cpg_f64 unit = 1 / x;
  cpg_f64 partial = (x - a + 1) * unit, gap = 1;
  cpg_f64 above = 1, below = partial, last_above = 0, last_below = 1;
  ROLLED
  for (cpg_f64 n = 1; n < 100; n++) {
    const cpg_f64 numerator = n * unit * ((a - n) * unit);
    partial += 2 * unit, gap *= numerator;
    const cpg_f64 next_above = FUSED(partial, above, numerator * last_above);
    const cpg_f64 next_below = FUSED(partial, below, numerator * last_below);
    if (fabs(gap) <= CPG_ROUNDING / 2 * above * next_below) break;
    last_above = above, last_below = below, above = next_above, below = next_below;
  }
  return a * unit * above / below;
}

/* The smaller tail, scaled, by Temme's uniform expansion 8.12.3. Its sum comes from a recurrence on
 * the Taylor coefficients of eta / (lambda - 1) (Gil, Segura and Temme, SIAM J. Sci. Comput. 34).
 */
CPG_FUNCTION_APART cpg_f64 cpg_gamma_transition(cpg_f64 a, cpg_f64 x) {
  const cpg_f64 taylor[26] = {
      -0.3333333333333333,     0.08333333333333333,    -0.014814814814814815,
      1.1574074074074073e-3,   3.527336860670194e-4,   -1.787551440329218e-4,
      3.919263178522438e-5,    -2.185448510679992e-6,  -1.85406221071516e-6,
      8.296711340953087e-7,    -1.7665952736826078e-7, 6.707853543401498e-9,
      1.0261809784240309e-8,   -4.382036018453353e-9,  9.14769958223679e-10,
      -2.551419399494625e-11,  -5.830772132550426e-11, 2.4361948020667415e-11,
      -5.0276692801141755e-12, 1.1004392031956135e-13, 3.371763262400985e-13,
      -1.392388722418162e-13,  2.8534893807047445e-14, -5.139111834242572e-16,
      -1.975228829434944e-15,  8.099521156704561e-16};
  const cpg_f64 deviance = cpg_deviance((x - a) / a, x / a), sign = x < a ? -1 : 1;
  const cpg_f64 eta = sign * sqrt(2 * deviance), inverse = 1 / a;
  cpg_f64 sum = 0, next = 0, after = 0;
  UNROLLED
  for (int n = 25; n >= 0; n--) {
    const cpg_f64 coefficient = FUSED((n + 2) * inverse, after, taylor[n]);
    sum = FUSED(sum, eta, coefficient);
    after = next, next = coefficient;
  }
  return (1 + after * inverse) * sqrt(CPG_PI / 2) * sqrt(a) * cpg_erfcx_f64(sqrt(a * deviance)) +
         sign * sum;
}

/* Q for a up to 1/2 and x up to 1.5, where 1 - P would cancel: 8.7.3. */
CPG_FUNCTION_APART cpg_f64 cpg_gamma_small_shape(cpg_f64 a, cpg_f64 x) {
  const cpg_f64 less = expm1(a * log(x) - cpg_log_factorial(a));
  cpg_f64 term = 1, sum = 0;
  ROLLED
  for (cpg_f64 n = 1; n <= 21; n++) {
    term *= -x / n;
    sum += term / (a + n);
  }
  return -less - (1 + less) * a * sum;
}

/* A scaled tail that keeps its digits, for positive finite a and x. `*upper` says which is wanted,
 * and then which it is. */
CPG_FUNCTION cpg_f64 cpg_gamma_tail(cpg_f64 a, cpg_f64 x, cpg_f64 log_poisson, cpg_b8 *upper) {
  if (*upper && a <= 0.5 && x <= 1.5) return cpg_gamma_small_shape(a, x) * exp(-log_poisson);
  *upper = x >= a && x > 1.5;
  if (a >= LARGE_SHAPE && x > 0.31 * a && x < 2.3 * a) return cpg_gamma_transition(a, x);
  return *upper ? cpg_gamma_fraction(a, x) : cpg_gamma_series(a, x);
}

/* The scaled P at -y, which is the mean of a / (a + n) under Poisson's law. Far out, it is the
 * continued fraction that 13.3.2 gives. */
CPG_FUNCTION cpg_f64 cpg_gamma_reflected(cpg_f64 a, cpg_f64 y) {
  if (y > 100) {
    cpg_f64 rest = a + y;
    ROLLED
    for (cpg_f64 n = 30; n > 0; n--) rest = a + (n - 1) + y - n * (y / rest);
    return a / rest;
  }
  cpg_f64 term = 1, sum = 1;
  for (cpg_f64 n = 1; n < y || term * a > CPG_ROUNDING * sum * (a + n); n++) {
    term *= y / n;
    sum += term * (a / (a + n));
  }
  return sum * exp(-y);
}

CPG_FUNCTION_APART cpg_c128 cpg_gammainc_of_negative(cpg_f64 x, cpg_c128 parameter) {
  const cpg_b8 upper = CPG_MEMBER_OF(parameter), scaled = CPG_HAS_OPTION(parameter, SCALED);
  const cpg_f64 a = parameter.re;
  if (a == 1 && upper) return PAIR(scaled ? 1 / x : exp(-x), 0);
  if (a == 1) return PAIR(scaled ? expm1(x) / x : -expm1(-x), 0);
  const cpg_f64 ratio = cpg_gamma_reflected(a, -x);
  if (scaled && !upper) return PAIR(ratio, 0);
  const cpg_f64 exponent = cpg_poisson_constant(a) + cpg_poisson_exponent(a, -x, -x - a) - 2 * x;
  if (scaled) return SHIFT(cpg_times_exp(cpg_half_turns(-a), PAIR(-exponent, 0)), -ratio);
  const cpg_c128 lower = cpg_times_exp(SCALE(cpg_half_turns(a), ratio), PAIR(exponent, 0));
  return upper ? SHIFT(cpg_uminus_c128(lower), 1) : lower;
}

/* Where x or a is 0 or infinite, in Octave's order of precedence. */
CPG_FUNCTION cpg_f64 cpg_gammainc_limit(cpg_f64 x, cpg_f64 a, cpg_b8 upper, cpg_b8 scaled) {
  const cpg_f64 huge = cpg_infinity_f64();
  if (x == huge && a == huge) return cpg_nan_f64();
  if (x == huge) return upper ? 0 : scaled ? huge : 1;
  if (a == 0) return upper ? 0 : scaled ? exp(x) : 1;
  if (x == 0 || a == huge) return scaled ? (upper ? huge : 1) : upper;
  return cpg_nan_f64();
}

CPG_FUNCTION cpg_b8 cpg_gammainc_may_be_complex_f64(cpg_f64 x, cpg_c128 parameter) {
  return x < 0 && parameter.re > floor(parameter.re);
}

CPG_FUNCTION cpg_f64 cpg_gammainc_f64(cpg_f64 x, cpg_c128 parameter) {
  const cpg_b8 upper = CPG_MEMBER_OF(parameter), scaled = CPG_HAS_OPTION(parameter, SCALED);
  const cpg_f64 a = parameter.re, huge = cpg_infinity_f64();
  if (!(a > 0 && a < huge && x < huge && x != 0)) return cpg_gammainc_limit(x, a, upper, scaled);
  if (x < 0) return cpg_gammainc_of_negative(x, parameter).re;
  const cpg_f64 log_poisson = cpg_poisson_constant(a) + cpg_poisson_exponent(a, x, x - a);
  cpg_b8 found = upper;
  const cpg_f64 ratio = cpg_gamma_tail(a, x, log_poisson, &found);
  const cpg_f64 factor = exp(scaled ? -log_poisson : log_poisson);
  if (scaled) return found == upper ? ratio : factor - ratio;
  const cpg_f64 tail = ratio * factor > 1 ? 1 : ratio * factor;
  return found == upper ? tail : 1 - tail;
}

/* Only on the real axis. */
CPG_FUNCTION cpg_c128 cpg_gammainc_c128(cpg_c128 z, cpg_c128 parameter) {
  if (z.im != 0) return PAIR(cpg_nan_f64(), cpg_nan_f64());
  if (cpg_gammainc_may_be_complex_f64(z.re, parameter))
    return cpg_gammainc_of_negative(z.re, parameter);
  return PAIR(cpg_gammainc_f64(z.re, parameter), 0);
}

/* Halley's step towards a zero of `miss`, the logarithm of a tail over its target. As a function of
 * log (x), or of the log of the odds, that is concave, so the steps converge from anywhere. Its
 * second derivative is `slope * (drift - slope)`. */
CPG_FUNCTION cpg_f64 cpg_step_to_quantile(cpg_f64 miss, cpg_f64 slope, cpg_f64 drift) {
  const cpg_f64 newton = -miss / slope, bend = newton * (drift - slope) / 2;
  return fabs(bend) < 0.5 ? newton / (1 + bend) : newton;
}

/* The normal quantile of a tail up to 1/2, within 0.003, as a positive number (Abramowitz and
 * Stegun 26.2.22). */
CPG_FUNCTION cpg_f64 cpg_rough_deviate(cpg_f64 log_tail) {
  const cpg_f64 t = sqrt(-2 * log_tail);
  return t - (2.30753 + 0.27061 * t) / (1 + t * (0.99229 + 0.04481 * t));
}

CPG_FUNCTION cpg_f64 cpg_gammaincinv_f64(cpg_f64 y, cpg_c128 parameter) {
  const cpg_f64 a = parameter.re;
  cpg_b8 upper = CPG_MEMBER_OF(parameter);
  if (y > 0.5) y = 1 - y, upper = !upper;
  if (y == 0) return upper ? cpg_infinity_f64() : 0;
  if (!(y > 0 && a > 0 && a < cpg_infinity_f64())) return cpg_nan_f64();
  const cpg_f64 target = log(y), log_lower = upper ? log1p(-y) : target;
  if (a == 1) return upper ? -target : -log1p(-y);
  /* The first term of the series bounds x from below, and is all that a tiny x needs. */
  const cpg_f64 log_factorial = cpg_log_factorial(a), constant = cpg_poisson_constant(a);
  const cpg_f64 least = a < 1e300 ? exp((log_lower + log_factorial) / a) : 1;
  if (least < CPG_ROUNDING) return least;
  /* Wilson and Hilferty's cube, or for a small shape the far tail. */
  const cpg_f64 spread = 1 / (3 * sqrt(a)), deviate = cpg_rough_deviate(target);
  const cpg_f64 cube = a * cpg_cube_f64(1 + spread * ((upper ? deviate : -deviate) - spread));
  cpg_f64 x = fmax(least, a > 1 ? cube : upper ? log(a) - log_factorial - target : 0);
  ROLLED
  for (int round = 0; round < 60; round++) {
    const cpg_f64 log_poisson = constant + cpg_poisson_exponent(a, x, x - a);
    cpg_b8 found = upper;
    cpg_f64 ratio = cpg_gamma_tail(a, x, log_poisson, &found);
    if (found != upper) ratio = exp(-log_poisson) - ratio;
    const cpg_f64 miss = log_poisson + log(ratio) - target;
    const cpg_f64 step = cpg_step_to_quantile(miss, (upper ? -a : a) / ratio, a - x);
    if (!cpg_isfinite_f64(step)) break;
    x = FUSED(x, expm1(fmax(-2.0, fmin(step, 1.0))), x);
    if (fabs(step) < CPG_ROUNDING || (fabs(miss) < 2e-6 && fabs(step) < 2e-6)) break;
  }
  return x;
}

#undef LARGE_SHAPE
