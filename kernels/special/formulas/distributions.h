/* Those distributions of the statistics package whose own files iterate or wait often. Outside
 * their domains, and at infinities, they have the package's values. */

CPG_FUNCTION cpg_b8 cpg_is_chance(cpg_f64 p) { return p >= 0 && p <= 1; }

OF_THREE(betainv, p, a, b, cpg_beta_inverse(a, b, p, 0))
OF_THREE(gaminv, p, a, b,
         cpg_is_shape(a) && cpg_is_shape(b) ? cpg_gamma_quantile(a, p, 0) * b : UNDEFINED)
OF_THREE(finv, p, a, b, cpg_fisher_quantile(a, b, p))

/* The package takes so many degrees of freedom for infinitely many. */
OF_TWO(tinv, p, df) { return cpg_student_quantile(df >= 10000 ? INFINITE : df, p); }

/* With infinitely many it has a value only at 0 and the infinities. */
OF_TWO(tcdf, x, df) {
  return df == INFINITE && x != 0 && fabs(x) < INFINITE ? UNDEFINED
                                                        : cpg_student_probability(df, x);
}
OF_TWO(tcdf_upper, x, df) { return cpg_formula_tcdf_f64(-x, df); }

/* With infinitely many degrees of freedom on one side it is a chi-square distribution. */
CPG_FUNCTION cpg_f64 cpg_any_fisher(cpg_f64 x, cpg_f64 a, cpg_f64 b, cpg_b8 upper) {
  if (!(a > 0 && b > 0) || x != x) return UNDEFINED;
  if (x <= 0 || x == INFINITE || (a == INFINITE && b == INFINITE)) return (x >= 1) != upper;
  if (a < INFINITE && b < INFINITE) return cpg_fisher_probability(a, b, x, upper);
  const cpg_b8 swap = a == INFINITE;
  return cpg_gamma_probability((swap ? b : a) / 2, (swap ? b / x : a * x) / 2, upper != swap);
}

OF_THREE(fcdf, x, a, b, cpg_any_fisher(x, a, b, 0))
OF_THREE(fcdf_upper, x, a, b, cpg_any_fisher(x, a, b, 1))

CPG_FUNCTION cpg_f64 cpg_any_poisson(cpg_f64 x, cpg_f64 mean, cpg_b8 upper) {
  if (x != x || !(mean >= 0) || (fabs(x) == INFINITE && mean == INFINITE)) return UNDEFINED;
  if (mean == INFINITE) return 0;
  if (x < 0) return mean > 0 && (upper || x == -INFINITE);
  return cpg_poisson_probability(x, mean, upper);
}

OF_TWO(poisscdf, x, mean) { return cpg_any_poisson(x, mean, 0); }
OF_TWO(poisscdf_upper, x, mean) { return cpg_any_poisson(x, mean, 1); }

/* The chance of a successes and b failures in any order, as a product of Poisson terms. */
CPG_FUNCTION cpg_f64 cpg_binomial_term(cpg_f64 a, cpg_f64 b, cpg_f64 p) {
  if (a == 0 || b == 0) return a == b ? 1 : exp(a == 0 ? b * log1p(-p) : a * log(p));
  const cpg_f64 n = a + b, lack = fma(-b, p, fma(-a, p, a));
  return exp(cpg_poisson_constant(a) + cpg_poisson_constant(b) - cpg_poisson_constant(n) -
             cpg_poisson_exponent(n, n, 0) + cpg_poisson_exponent(a, n * p, -lack) +
             cpg_poisson_exponent(b, n * (1 - p), lack));
}

CPG_FUNCTION cpg_f64 cpg_binomial_density(cpg_f64 x, cpg_f64 n, cpg_f64 p) {
  if (x != x || !(n >= 0 && n == floor(n) && cpg_is_chance(p))) return UNDEFINED;
  if ((p == 0 && x == 0) || (p == 1 && x == n)) return 1;
  return x >= 0 && x <= n && x == floor(x) ? cpg_binomial_term(x, n - x, p) : 0;
}

OF_THREE(binopdf, x, n, p, cpg_binomial_density(x, n, p))

CPG_FUNCTION cpg_f64 cpg_pascal_density(cpg_f64 x, cpg_f64 n, cpg_f64 p) {
  if (!(x < INFINITE && x == floor(x) && cpg_is_shape(n) && cpg_is_chance(p))) return UNDEFINED;
  if (x < 0) return 0;
  /* Small cases are exact where they can be. */
  if (n == floor(n) && n + x < 40)
    return cpg_formula_binom_f64(n + x - 1, x) * cpg_power_f64(p, n) * cpg_power_f64(1 - p, x);
  return cpg_binomial_term(n, x, p) * (n / (n + x));
}

CPG_FUNCTION cpg_f64 cpg_any_pascal(cpg_f64 x, cpg_f64 n, cpg_f64 p, cpg_b8 upper) {
  if (x != x || !cpg_is_shape(n) || p < 0 || p > 1) return UNDEFINED;
  if (x < 0 || x == INFINITE) return (x > 0) != upper;
  return cpg_pascal_probability(floor(x), n, p, upper);
}

OF_THREE(nbinpdf, x, n, p, cpg_pascal_density(x, n, p))
OF_THREE(nbincdf, x, n, p, cpg_any_pascal(x, n, p, 0))
OF_THREE(nbincdf_upper, x, n, p, cpg_any_pascal(x, n, p, 1))

/* The laws of counts. Poisson's has the mean n, and the others have n and a chance. */
#define POISSON 0
#define PASCAL 1
#define BINOMIAL 2

/* The least count whose lower tail reaches p, which is below 1. Doubling steps from Cornish and
 * Fisher's estimate find a bracket, which is then halved. A tail that is p but for rounding counts.
 */
CPG_FUNCTION cpg_f64 cpg_least_count(int law, cpg_f64 p, cpg_f64 n, cpg_f64 chance) {
  if (p == 0) return 0;
  const cpg_f64 mean = law == POISSON ? n : law == PASCAL ? n * (1 - chance) / chance : n * chance;
  /* The variance over the mean. */
  const cpg_f64 spread = law == POISSON ? 1 : law == PASCAL ? 1 / chance : 1 - chance;
  const cpg_f64 z = cpg_formula_ndtri_f64(p);
  const cpg_f64 guess = mean + sqrt(mean * spread) * z + (2 * spread - 1) * (z * z - 1) / 6;
  cpg_f64 low = -1, high = INFINITE, probe = fmax(rint(guess), 0.0);
  cpg_f64 step = fmax(1.0, floor(probe * 0x1p-50));
  for (int round = 0; round < 256 && probe > low && probe < high; round++, step *= 2) {
    const cpg_f64 tail = law == POISSON  ? cpg_poisson_probability(probe, n, 0)
                         : law == PASCAL ? cpg_pascal_probability(probe, n, chance, 0)
                                         : cpg_binomial_probability(fmin(probe, n), n, chance, 0);
    const cpg_b8 reaches = tail >= p - 0x1p-44 * fmin(p, 1 - p) - 0x1p-52 * p;
    if (reaches) high = probe;
    if (!reaches) low = probe;
    const cpg_f64 middle = floor(low / 2 + high / 2);
    probe = reaches ? fmax(middle, high - step) : fmin(middle, low + step);
  }
  return high;
}

OF_TWO(poissinv, p, mean) {
  if (!(cpg_is_chance(p) && mean > 0)) return UNDEFINED;
  if (p == 0 || p == 1) return p == 0 ? 0 : INFINITE;
  return mean == INFINITE ? UNDEFINED : cpg_least_count(POISSON, p, mean, 0);
}

CPG_FUNCTION cpg_f64 cpg_pascal_quantile(cpg_f64 p, cpg_f64 n, cpg_f64 chance) {
  if (!(cpg_is_chance(p) && cpg_is_shape(n) && cpg_is_chance(chance))) return UNDEFINED;
  if (p == 1) return INFINITE;
  if (chance == 0) return n < 1 ? UNDEFINED : 0;
  return cpg_least_count(PASCAL, p, n, chance);
}

OF_THREE(nbininv, p, n, chance, cpg_pascal_quantile(p, n, chance))

CPG_FUNCTION cpg_f64 cpg_binomial_quantile(cpg_f64 p, cpg_f64 n, cpg_f64 chance) {
  if (!(cpg_is_chance(p) && n >= 0 && cpg_iswhole_f64(n) && cpg_is_chance(chance)))
    return UNDEFINED;
  return p == 1 ? (chance > 0 ? n : 0) : cpg_least_count(BINOMIAL, p, n, chance);
}

OF_THREE(binoinv, p, n, chance, cpg_binomial_quantile(p, n, chance))

#undef POISSON
#undef PASCAL
#undef BINOMIAL
