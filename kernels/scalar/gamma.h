/* The gamma function and the derivatives of its logarithm, in double. */

CPG_FUNCTION cpg_f64 cpg_gamma_f64(cpg_f64 x) {
  if (x == 0) return 1 / x;
  if (x < 0 && x == floor(x)) return cpg_infinity_f64();
  if (x != floor(x) || x > 23) return tgamma(x);
  /* A double holds these factorials exactly. */
  cpg_f64 factorial = 1;
  for (int k = 2; k < (int)x; k++) factorial *= k;
  return factorial;
}

/* The Bernoulli number B (2k), for k from 1 to 8. */
CPG_FUNCTION cpg_f64 cpg_bernoulli(int k) {
  const cpg_f64 numbers[8] = {1.0 / 6,  -1.0 / 30,     1.0 / 42, -1.0 / 30,
                              5.0 / 66, -691.0 / 2730, 7.0 / 6,  -3617.0 / 510};
  return numbers[k - 1];
}

/* Reflects to the right half plane, steps up past 10, and sums the asymptotic series there. */
#define DIGAMMA(s, mixed, real_part)                                                               \
  CPG_FUNCTION cpg_##s cpg_digamma_##s(cpg_##s z) {                                                \
    cpg_##s behind = cpg_cast_f64_##s(0), series = behind;                                         \
    if (real_part(z) < 0) {                                                                        \
      behind = cpg_times_##mixed(CPG_PI,                                                           \
                                 cpg_reciprocal_##s(cpg_tan_##s(cpg_times_##mixed(CPG_PI, z))));   \
      z = cpg_minus_##mixed(1, z);                                                                 \
    }                                                                                              \
    for (; real_part(z) < 10; z = cpg_plus_##mixed(1, z))                                          \
      behind = cpg_plus_##s(behind, cpg_reciprocal_##s(z));                                        \
    const cpg_##s inverse = cpg_reciprocal_##s(z), step = cpg_times_##s(inverse, inverse);         \
    for (int k = 8; k > 0; k--)                                                                    \
      series = cpg_times_##s(step, cpg_plus_##mixed(cpg_bernoulli(k) / (2 * k), series));          \
    series = cpg_plus_##s(series, cpg_times_##mixed(0.5, inverse));                                \
    return cpg_minus_##s(cpg_minus_##s(cpg_log_##s(z), series), behind);                           \
  }
DIGAMMA(f64, f64, cpg_cast_f64_f64)
DIGAMMA(c128, f64_c128, cpg_real_c128)
#undef DIGAMMA

CPG_FUNCTION cpg_f64 cpg_psi_f64(cpg_f64 x) {
  return x <= 0 && x == floor(x) ? -cpg_infinity_f64() : cpg_digamma_f64(x);
}

CPG_FUNCTION cpg_c128 cpg_psi_c128(cpg_c128 z) {
  return z.im == 0 ? cpg_complex_f64(cpg_psi_f64(z.re), 0) : cpg_digamma_c128(z);
}

/* Plus or minus k! times Hurwitz's zeta (k + 1, x), by the Euler-Maclaurin formula. */
CPG_FUNCTION cpg_f64 cpg_polygamma_f64(cpg_f64 k, cpg_f64 x) {
  if (!(x > 0 && k >= 1 && k <= 100)) return cpg_nan_f64();
  cpg_f64 sum = 0;
  while (x < 16 + 2 * k) {
    sum += cpg_power_f64(x, -k - 1);
    x += 1;
  }
  cpg_f64 series = 1 / k + 0.5 / x, term = 1 / k;
  for (int j = 1; j <= 8; j++) {
    term *= (k + 2 * j - 2) * (k + 2 * j - 1) / (2 * j * (2 * j - 1) * x * x);
    series += cpg_bernoulli(j) * term;
  }
  sum = (sum + series * cpg_power_f64(x, -k)) * cpg_gamma_f64(k + 1);
  return (int)k % 2 ? sum : -sum;
}
