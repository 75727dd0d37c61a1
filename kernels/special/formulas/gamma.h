/* The gamma, beta and zeta functions, and their kin. */

/* Below this the gamma function is finite. */
#define MOST_FACTORIAL 171

CPG_FUNCTION cpg_b8 cpg_is_gamma_pole(cpg_f64 x) { return x <= 0 && x == floor(x); }

OF_ONE(gammasgn, x) {
  if (x != x || (x < 0 && x == floor(x))) return UNDEFINED;
  return cpg_negative_gamma_f64(x) ? -1 : 1;
}

OF_ONE(loggamma, x) { return x < 0 ? UNDEFINED : lgamma(x); }

OF_ONE(rgamma, x) {
  if (cpg_is_gamma_pole(x)) return x == 0 ? x : 0;
  return x > MOST_FACTORIAL ? exp(-lgamma(x)) : 1 / cpg_gamma_f64(x);
}

/* From the left the distance to the nearest pole is exact, and the tangent gets only that. */
OF_ONE(psi, x) {
  if (cpg_is_gamma_pole(x)) return x == 0 ? -1 / x : UNDEFINED;
  return x < 0 ? cpg_digamma_f64(1 - x) - CPG_PI / tan(CPG_PI * (x - rint(x))) : cpg_digamma_f64(x);
}

OF_COMPLEX(psi, z) {
  if (z.im == 0 && cpg_is_gamma_pole(z.re)) return PAIR(UNDEFINED, UNDEFINED);
  if (!(z.re < 0)) return cpg_psi_c128(z);
  const cpg_c128 tangent = cpg_tan_c128(SCALE(PAIR(z.re - rint(z.re), z.im), CPG_PI));
  return SUBTRACT(cpg_psi_c128(PAIR(1 - z.re, -z.im)), SCALE(cpg_reciprocal_c128(tangent), CPG_PI));
}

/* Stirling's series 5.11.1, after steps to where it holds, for z in the first quadrant. The product
 * of the steps turns left by less than a quarter at a time, so its crossings count its turns. */
CPG_FUNCTION cpg_c128 cpg_log_gamma_ahead(cpg_c128 z) {
  cpg_c128 product = PAIR(1, 0), series = PAIR(0, 0);
  int turns = 0;
  for (; z.re < 9 && z.im < 9; z.re++) {
    const cpg_c128 next = MULTIPLY(product, z);
    turns += next.im < 0 && !(product.im < 0);
    product = next;
  }
  const cpg_c128 inverse = cpg_reciprocal_c128(z), square = MULTIPLY(inverse, inverse);
  for (int k = 8; k > 0; k--)
    series = SHIFT(MULTIPLY(series, square), cpg_bernoulli(k) / (2 * k * (2 * k - 1)));
  const cpg_c128 power = SUBTRACT(MULTIPLY(SHIFT(z, -0.5), cpg_log_apart(z)), z);
  const cpg_c128 rest = SUBTRACT(MULTIPLY(series, inverse), cpg_log_apart(product));
  return ADD(ADD(power, rest), PAIR(log(2 * CPG_PI) / 2, -2 * CPG_PI * turns));
}

/* The branch that is continuous off the negative axis. On the left it follows from 5.5.3, with the
 * sine as `exp (-i pi z) * (1 - exp (2 i pi z)) * i / 2`, whose logarithm has no other cut. */
OF_COMPLEX(loggamma, z) {
  if (!cpg_isfinite_c128(z) || (z.im == 0 && cpg_is_gamma_pole(z.re)))
    return PAIR(UNDEFINED, UNDEFINED);
  if (z.im == 0 && z.re > 0) return PAIR(lgamma(z.re), 0);
  const cpg_f64 height = fabs(z.im);
  cpg_c128 y = cpg_log_gamma_ahead(PAIR(z.re < 0 ? 1 - z.re : z.re, height));
  if (z.re < 0) {
    const cpg_c128 gap = cpg_expm1_c128(SCALE(PAIR(-height, z.re - rint(z.re)), 2 * CPG_PI));
    y = ADD(cpg_conj_c128(y), cpg_log_apart(cpg_uminus_c128(gap)));
    y = SUBTRACT(PAIR(log(2 * CPG_PI) - CPG_PI * height, CPG_PI * (z.re - 0.5)), y);
  }
  return cpg_signbit_f64(z.im) ? cpg_conj_c128(y) : y;
}

OF_COMPLEX(gamma, z) {
  if (z.im == 0 && z.re != floor(z.re)) return PAIR(tgamma(z.re), 0);
  return cpg_exp_c128(cpg_formula_loggamma_c128(z));
}

OF_COMPLEX(rgamma, z) {
  if (z.im == 0 && cpg_isfinite_f64(z.re)) return PAIR(cpg_formula_rgamma_f64(z.re), 0);
  return cpg_exp_c128(cpg_uminus_c128(cpg_formula_loggamma_c128(z)));
}

/* The magnitude of the beta function, or its logarithm, and its sign. At a pole that one of the sum
 * cancels, it is the limit. */
CPG_FUNCTION_APART cpg_c128 cpg_beta_parts(cpg_f64 a, cpg_f64 b, cpg_b8 logarithmic) {
  cpg_f64 sign = 1;
  if (cpg_is_gamma_pole(a) || cpg_is_gamma_pole(b)) {
    const cpg_f64 pole = cpg_is_gamma_pole(a) ? a : b, other = cpg_is_gamma_pole(a) ? b : a;
    if (!cpg_iswhole_f64(other) || other <= 0 || !(pole + other < 1) || pole == -INFINITE)
      return PAIR(INFINITE, 1);
    a = 1 - pole - other, b = other, sign = cpg_iswhole_f64(other / 2) ? 1 : -1;
  }
  const cpg_f64 low = a < b ? a : b, high = a < b ? b : a, total = a + b;
  if (total != total || low == INFINITE) return PAIR(UNDEFINED, 1);
  if (high == INFINITE) return PAIR(low < 0 ? INFINITE : logarithmic ? -INFINITE : 0, 1);
  if (cpg_is_gamma_pole(total)) return PAIR(logarithmic ? -INFINITE : 0, 1);
  if (cpg_negative_gamma_f64(a) ^ cpg_negative_gamma_f64(b) ^ cpg_negative_gamma_f64(total))
    sign = -sign;
  if (fabs(a) + fabs(b) < MOST_FACTORIAL) {
    const cpg_f64 size = fabs(cpg_gamma_f64(high) / cpg_gamma_f64(total) * cpg_gamma_f64(low));
    return PAIR(logarithmic ? log(size) : size, sign);
  }
  cpg_f64 y = lgamma(low);
  /* The other two logarithms nearly cancel, unless Stirling's formula takes their difference. */
  if (high >= 20 && total >= 20)
    y += low - (high - 0.5) * log1p(low / high) - low * log(total) + cpg_stirling_rest(high) -
         cpg_stirling_rest(total);
  else
    y += lgamma(high) - lgamma(total);
  return PAIR(logarithmic ? y : exp(y), sign);
}

OF_TWO(betaln, a, b) { return cpg_beta_parts(a, b, 1).re; }

OF_TWO(beta, a, b) {
  const cpg_c128 parts = cpg_beta_parts(a, b, 0);
  return parts.re * parts.im;
}

OF_TWO(binom, n, k) {
  if (n < 0 && n == floor(n)) return UNDEFINED;
  const cpg_f64 fewer = cpg_iswhole_f64(n) && cpg_iswhole_f64(k) && 2 * k > n ? n - k : k;
  if (!(cpg_iswhole_f64(fewer) && fewer >= 0 && fewer < 40))
    return 1 / (n + 1) / cpg_formula_beta_f64(1 + n - k, 1 + k);
  cpg_f64 y = n != n ? n : 1;
  for (cpg_f64 j = 1; j <= fewer; j++) y = y * (n - (fewer - j)) / j;
  return y;
}

OF_TWO(poch, a, m) {
  if (cpg_iswhole_f64(m) && fabs(m) < 64) {
    cpg_f64 y = 1;
    for (cpg_f64 j = 0; j < fabs(m); j++) y *= m > 0 ? a + j : a - (j + 1);
    return m < 0 ? (y == 0 ? INFINITE : 1 / y) : y;
  }
  const cpg_b8 starts = cpg_is_gamma_pole(a), ends = cpg_is_gamma_pole(a + m);
  if (starts != ends) return starts ? 0 : INFINITE;
  /* Between two poles it is the product in reverse. */
  const cpg_f64 sign = starts && !cpg_iswhole_f64(m / 2) ? -1 : 1;
  if (starts) a = 1 - a - m;
  if (fabs(a) + fabs(m) < MOST_FACTORIAL) return sign * cpg_gamma_f64(a + m) / cpg_gamma_f64(a);
  if (a == INFINITE || m == INFINITE) return m > 0 ? INFINITE : m < 0 ? 0 : m;
  const cpg_c128 beta = cpg_beta_parts(m > 0 ? a : a + m, fabs(m), 1);
  const cpg_f64 logarithm = lgamma(fabs(m)) - beta.re;
  return sign * beta.im * exp(m > 0 ? logarithm : -logarithm);
}

/* Hurwitz's function for a positive q, by the Euler-Maclaurin formula 25.11.5. Where the direct sum
 * would be long its terms fall by a factor of at least exp (1/2), and so it ends by itself. */
CPG_FUNCTION_APART cpg_f64 cpg_hurwitz(cpg_f64 s, cpg_f64 q) {
  cpg_f64 sum = 0;
  for (int k = 0; q < 16 + 2 * s; k++, q++) {
    const cpg_f64 term = pow(q, -s);
    sum += term;
    if (!(term > CPG_ROUNDING / 4 * sum) || k > 200) return sum;
  }
  cpg_f64 series = 1 / (s - 1) + 0.5 / q, term = s / (2 * q * q);
  for (int j = 1; j <= 8; j++) {
    series += cpg_bernoulli(j) * term;
    term *= (s + 2 * j - 1) / q * ((s + 2 * j) / q) / ((2 * j + 1) * (2 * j + 2));
  }
  return sum + series * pow(q, 1 - s);
}

OF_TWO(hurwitz_zeta, s, q) {
  if (s <= 1) return s == 1 ? INFINITE : UNDEFINED;
  if (cpg_is_gamma_pole(q)) return INFINITE;
  if (q == INFINITE) return s != s ? s : 0;
  if (!(q < 0)) return cpg_hurwitz(s, q);
  if (s != floor(s)) return UNDEFINED;
  /* The terms with a negative base are the difference of two more such sums. */
  const cpg_f64 left = cpg_hurwitz(s, ceil(q) - q) - cpg_hurwitz(s, 1 - q);
  return cpg_hurwitz(s, q - floor(q)) + (cpg_iswhole_f64(s / 2) ? left : -left);
}

/* Riemann's function less 1, or on the left by the reflection 25.4.2 the function itself. */
CPG_FUNCTION cpg_f64 cpg_riemann(cpg_f64 s, cpg_f64 less) {
  if (s == 1) return INFINITE;
  if (s >= -0.01) return s == INFINITE ? 1 - less : cpg_hurwitz(s, 2) + (1 - less);
  if (!cpg_isfinite_f64(s)) return UNDEFINED;
  const cpg_f64 sine = cpg_half_turns(s / 2).im, t = 1 - s;
  if (sine == 0) return 0 - less;
  const cpg_f64 size =
      t < MOST_FACTORIAL ? tgamma(t) * pow(2 * CPG_PI, -t) : exp(lgamma(t) - t * log(2 * CPG_PI));
  return 2 * sine * size * cpg_hurwitz(t, 1) - less;
}

OF_ONE(riemann_zeta, s) { return cpg_riemann(s, 0); }
OF_ONE(zetac, s) { return cpg_riemann(s, 1); }

OF_TWO(polygamma, n, x) {
  if (n == 0) return cpg_formula_psi_f64(x);
  if (!(n > 0 && cpg_iswhole_f64(n))) return UNDEFINED;
  const cpg_f64 y = cpg_gamma_f64(n + 1) * cpg_formula_hurwitz_zeta_f64(n + 1, x);
  return cpg_iswhole_f64(n / 2) ? -y : y;
}

#undef MOST_FACTORIAL
