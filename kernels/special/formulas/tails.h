/* The incomplete gamma and beta functions, and the distributions that are made of them. `upper`
 * asks for the probability beyond a value. */

CPG_FUNCTION cpg_f64 cpg_gamma_probability(cpg_f64 a, cpg_f64 x, cpg_b8 upper) {
  if (!(a >= 0 && x >= 0) || (a == 0 && x == 0)) return UNDEFINED;
  return cpg_gammainc_f64(x, PAIR(a, upper));
}

CPG_FUNCTION cpg_f64 cpg_gamma_quantile(cpg_f64 a, cpg_f64 p, cpg_b8 upper) {
  return a >= 0 ? cpg_gammaincinv_f64(p, PAIR(a, upper)) : UNDEFINED;
}

/* If one parameter is 0 or infinite, all the weight is at one end. */
CPG_FUNCTION cpg_f64 cpg_beta_probability(cpg_f64 a, cpg_f64 b, cpg_f64 x, cpg_b8 upper) {
  const cpg_b8 at_zero = a == 0 || b == INFINITE, at_one = b == 0 || a == INFINITE;
  if (!(a >= 0 && b >= 0 && x >= 0 && x <= 1) || (at_zero && at_one)) return UNDEFINED;
  if (at_zero || at_one) return (at_zero ? x > 0 : x == 1) != upper;
  return cpg_incomplete_beta(x, a, b, upper);
}

CPG_FUNCTION cpg_f64 cpg_beta_inverse(cpg_f64 a, cpg_f64 b, cpg_f64 p, cpg_b8 upper) {
  return a > 0 && b > 0 ? cpg_inverse_beta(p, a, b, upper) : UNDEFINED;
}

/* The same at `x = u / (u + v)`, which is not rounded where it is near 1. */
CPG_FUNCTION cpg_f64 cpg_beta_of_odds(cpg_f64 a, cpg_f64 b, cpg_f64 u, cpg_f64 v, cpg_b8 upper) {
  const cpg_b8 swap = u > v;
  return cpg_incomplete_beta((swap ? v : u) / (u + v), swap ? b : a, swap ? a : b, upper != swap);
}

/* Those odds, where the lower tail is p. */
CPG_FUNCTION cpg_f64 cpg_odds_of_beta(cpg_f64 a, cpg_f64 b, cpg_f64 p) {
  if (p == 0 || p == 1) return p == 0 ? 0 : INFINITE;
  if (!(p > 0 && p < 1)) return UNDEFINED;
  if (p == 0.5 && a == b) return 1;
  const cpg_b8 swap = p > 0.5;
  const cpg_c128 sides = cpg_beta_quantile(swap ? 1 - p : p, swap ? b : a, swap ? a : b);
  return swap ? sides.im / sides.re : sides.re / sides.im;
}

CPG_FUNCTION cpg_b8 cpg_is_shape(cpg_f64 a) { return a > 0 && a < INFINITE; }

CPG_FUNCTION cpg_f64 cpg_fisher_probability(cpg_f64 a, cpg_f64 b, cpg_f64 x, cpg_b8 upper) {
  if (!(cpg_is_shape(a) && cpg_is_shape(b) && x >= 0)) return UNDEFINED;
  return cpg_beta_of_odds(a / 2, b / 2, a * x, b, upper);
}

CPG_FUNCTION cpg_f64 cpg_fisher_quantile(cpg_f64 a, cpg_f64 b, cpg_f64 p) {
  return cpg_is_shape(a) && cpg_is_shape(b) ? cpg_odds_of_beta(a / 2, b / 2, p) * (b / a)
                                            : UNDEFINED;
}

/* The series 8.17.7 at `x = df / (df + t^2)`, for an x below 1/64. Its power keeps the digits that
 * the exponential of a large logarithm would lose. */
CPG_FUNCTION cpg_f64 cpg_far_student_tail(cpg_f64 a, cpg_f64 x) {
  cpg_f64 sum = 0;
  for (cpg_f64 n = 9; n >= 0; n--) sum = 1 / (a + n) + (n + 0.5) / (n + 1) * x * sum;
  return pow(x, a) * sum * (tgamma(a + 0.5) / tgamma(a)) / (2 * sqrt(CPG_PI));
}

CPG_FUNCTION cpg_f64 cpg_student_probability(cpg_f64 df, cpg_f64 t) {
  if (!(df > 0)) return UNDEFINED;
  if (df == INFINITE) return cpg_formula_ndtr_f64(t);
  const cpg_f64 tail = df < 300 && t * t > 63 * df
                           ? cpg_far_student_tail(df / 2, df / (df + t * t))
                           : cpg_beta_of_odds(df / 2, 0.5, df, t * t, 0) / 2;
  return t > 0 ? 1 - tail : tail;
}

CPG_FUNCTION cpg_f64 cpg_student_quantile(cpg_f64 df, cpg_f64 p) {
  if (!(df > 0)) return UNDEFINED;
  if (df == INFINITE) return cpg_formula_ndtri_f64(p);
  const cpg_f64 size = sqrt(df / cpg_odds_of_beta(df / 2, 0.5, 2 * (p < 0.5 ? p : 1 - p)));
  return p < 0.5 ? -size : size;
}

CPG_FUNCTION cpg_f64 cpg_poisson_probability(cpg_f64 k, cpg_f64 mean, cpg_b8 upper) {
  if (!(k >= 0 && mean >= 0)) return UNDEFINED;
  if (k < 1) return upper ? 0 - expm1(-mean) : exp(-mean);
  return cpg_gamma_probability(floor(k) + 1, mean, !upper);
}

/* Of at most k successes in n trials. */
CPG_FUNCTION cpg_f64 cpg_binomial_probability(cpg_f64 k, cpg_f64 n, cpg_f64 p, cpg_b8 upper) {
  if (!(p >= 0 && p <= 1 && n < INFINITE)) return UNDEFINED;
  if (k < 0) return upper ? 1 : UNDEFINED;
  if (k >= n) return k == n ? (cpg_f64)!upper : UNDEFINED;
  return cpg_incomplete_beta(p, k + 1, n - k, !upper);
}

/* Of at most k failures before success n. */
CPG_FUNCTION cpg_f64 cpg_pascal_probability(cpg_f64 k, cpg_f64 n, cpg_f64 p, cpg_b8 upper) {
  return k >= 0 && cpg_isfinite_f64(k + n) ? cpg_incomplete_beta(p, n, k + 1, upper) : UNDEFINED;
}

OF_TWO(gammainc, a, x) { return cpg_gamma_probability(a, x, 0); }
OF_TWO(gammaincc, a, x) { return cpg_gamma_probability(a, x, 1); }
OF_TWO(gammaincinv, a, p) { return cpg_gamma_quantile(a, p, 0); }
OF_TWO(gammainccinv, a, p) { return cpg_gamma_quantile(a, p, 1); }
OF_THREE(betainc, a, b, x, cpg_beta_probability(a, b, x, 0))
OF_THREE(betaincc, a, b, x, cpg_beta_probability(a, b, x, 1))
OF_THREE(betaincinv, a, b, p, cpg_beta_inverse(a, b, p, 0))
OF_THREE(betainccinv, a, b, p, cpg_beta_inverse(a, b, p, 1))

OF_TWO(chdtr, df, x) { return cpg_gamma_probability(df / 2, x / 2, 0); }
OF_TWO(chdtrc, df, x) { return cpg_gamma_probability(df / 2, x / 2, 1); }
OF_TWO(chdtri, df, p) { return 2 * cpg_gamma_quantile(df / 2, p, 1); }
OF_THREE(gdtr, rate, a, x, x < 0 ? UNDEFINED : cpg_gamma_probability(a, x *rate, 0))
OF_THREE(gdtrc, rate, a, x, x < 0 ? UNDEFINED : cpg_gamma_probability(a, x *rate, 1))
OF_THREE(fdtr, a, b, x, cpg_fisher_probability(a, b, x, 0))
OF_THREE(fdtrc, a, b, x, cpg_fisher_probability(a, b, x, 1))
OF_THREE(fdtri, a, b, p, cpg_fisher_quantile(a, b, p))
OF_TWO(stdtr, df, t) { return cpg_student_probability(df, t); }
OF_TWO(stdtrit, df, p) { return cpg_student_quantile(df, p); }

OF_TWO(pdtr, k, mean) { return cpg_poisson_probability(k, mean, 0); }
OF_TWO(pdtrc, k, mean) { return cpg_poisson_probability(k, mean, 1); }
OF_TWO(pdtri, k, p) {
  return k > -1 && k < INFINITE && p < 1 ? cpg_gamma_quantile(trunc(k) + 1, p, 1) : UNDEFINED;
}
OF_THREE(bdtr, k, n, p, cpg_binomial_probability(floor(k), trunc(n), p, 0))
OF_THREE(bdtrc, k, n, p, cpg_binomial_probability(floor(k), trunc(n), p, 1))
OF_THREE(bdtri, k, n, y, cpg_beta_inverse(floor(k) + 1, trunc(n) - floor(k), y, 1))
OF_THREE(nbdtr, k, n, p, cpg_pascal_probability(trunc(k), trunc(n), p, 0))
OF_THREE(nbdtrc, k, n, p, cpg_pascal_probability(trunc(k), trunc(n), p, 1))
OF_THREE(nbdtri, k, n, y, cpg_beta_inverse(trunc(n), trunc(k) + 1, y, 0))
