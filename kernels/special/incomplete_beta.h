/* The regularised incomplete beta function and its inverse. The parameter is a and b. Below, y is
 * 1 - x, and `lack` is `a - (a + b) * x`, each with digits of its own. */

/* `x^a * y^b / beta (a, b)` is a product of Poisson terms, in which nothing large cancels. This
 * part of its logarithm is the same for every x. */
CPG_FUNCTION cpg_f64 cpg_beta_constant(cpg_f64 a, cpg_f64 b) {
  const cpg_f64 total = a + b;
  return cpg_poisson_constant(a) + cpg_poisson_constant(b) - cpg_poisson_constant(total) -
         cpg_poisson_exponent(total, total, 0) + log(fmin(a, b) * (fmax(a, b) / total));
}

/* The lower tail over that product, by the even part of the continued fraction 8.17.22, for x up to
 * `(a + 1) / (a + b + 2)`. It is longest at the mean, about the cube root of a and b. */
CPG_FUNCTION cpg_f64 cpg_beta_fraction(cpg_f64 a, cpg_f64 b, cpg_f64 x, cpg_f64 y, cpg_f64 lack) {
  cpg_f64 inverse = 1 / (a + 1), ratio = 1 / (a * inverse * (lack + 1)), change = ratio,
          sum = ratio;
  ROLLED
  for (cpg_f64 m = 1; m < 30000 && fabs(change) > CPG_ROUNDING * sum; m++) {
    const cpg_f64 shared = m * ((b - m) * x) * inverse;
    const cpg_f64 numerator = (a + (m - 1)) * inverse * ((a + b + (m - 1)) * x) * shared;
    inverse = 1 / (a + (2 * m + 1));
    const cpg_f64 partial = m + shared + (a + m) * inverse * (lack + 1 + m * (1 + y));
    const cpg_f64 carried = numerator * ratio;
    ratio = 1 / (partial + carried);
    change *= -carried * ratio;
    sum += change;
  }
  return sum;
}

/* The logarithm of the lower tail for such an x and a tiny a, with digits enough for the upper one:
 * the series 8.17.7. Gauss's two-point rule on psi gives the ratio of gamma functions. */
CPG_FUNCTION_APART cpg_f64 cpg_beta_small_shape(cpg_f64 a, cpg_f64 b, cpg_f64 x) {
  cpg_f64 term = 1, sum = 0, rise = 0;
  ROLLED
  for (cpg_f64 n = 1; n < 64 && fabs(term) > CPG_ROUNDING; n++) {
    term *= (n - b) * x / n;
    sum += term / (a + n);
  }
  ROLLED
  for (int side = -1; side <= 1; side += 2)
    rise += cpg_psi_f64(b + 1 + a * (0.5 + side / sqrt(12.0)));
  return a * (log(x) + rise / 2) - log1p(a / b) - cpg_log_factorial(a) + log1p(a * sum);
}

/* The logarithm of a tail that keeps its digits. Sets which one it is, and the ratio of the product
 * above to it. */
CPG_FUNCTION cpg_f64 cpg_beta_tail(cpg_f64 a, cpg_f64 b, cpg_f64 x, cpg_f64 y, cpg_f64 constant,
                                   cpg_b8 *upper, cpg_f64 *hazard) {
  const cpg_f64 total = a + b, lack = x < y ? fma(-b, x, fma(-a, x, a)) : fma(a, y, fma(b, y, -b));
  const cpg_f64 exponent =
      cpg_poisson_exponent(a, total * x, -lack) + cpg_poisson_exponent(b, total * y, lack);
  const cpg_b8 central = a > 1e10 && b > 1e10 && exponent > -2;
  const cpg_b8 swap = *upper = lack < (central ? 0 : x - y);
  const cpg_f64 near = swap ? b : a, far = swap ? a : b;
  cpg_f64 log_tail = 0;
  if (central) {
    /* So near the mean, the first correction to the normal law (8.18.9) is nearly constant. */
    const cpg_f64 skew = (far - near) / total / (3 * sqrt(2 * CPG_PI * (a / total) * b));
    log_tail = log(erfc(sqrt(-exponent)) / 2 + exp(exponent) * skew);
  } else if (near < 2e-3) {
    log_tail = cpg_beta_small_shape(near, far, swap ? y : x);
  } else {
    const cpg_f64 ratio =
        cpg_beta_fraction(near, far, swap ? y : x, swap ? x : y, swap ? -lack : lack);
    *hazard = 1 / ratio;
    return constant + exponent + log(ratio);
  }
  *hazard = exp(constant + exponent - log_tail);
  return log_tail;
}

CPG_FUNCTION cpg_f64 cpg_incomplete_beta(cpg_f64 x, cpg_f64 a, cpg_f64 b, cpg_b8 upper) {
  if (!(x >= 0 && x <= 1) || a <= 0 || b <= 0) return cpg_nan_f64();
  if (b == 1 && (a == 1 || (x == 1 && !upper))) return upper ? 1 - x : x;
  cpg_b8 found = a == 1;
  cpg_f64 log_tail = 0, hazard = 0;
  if (a == 1 || b == 1)
    log_tail = a == 1 ? b * log1p(-x) : a * log(x);
  else if (!cpg_isfinite_f64(a + b))
    return cpg_nan_f64();
  else if (x == 0 || x == 1)
    return upper ? 1 - x : fabs(x);
  else
    log_tail = cpg_beta_tail(a, b, x, 1 - x, cpg_beta_constant(a, b), &found, &hazard);
  if (log_tail > 0) log_tail = 0;
  return found == upper ? exp(log_tail) : 0 - expm1(log_tail);
}

/* Gives x and y, where the lower tail is p, which is positive and at most 1/2. */
CPG_FUNCTION cpg_c128 cpg_beta_quantile(cpg_f64 p, cpg_f64 a, cpg_f64 b) {
  const cpg_f64 target = log(p), constant = cpg_beta_constant(a, b);
  /* The logarithm of the odds lies between the asymptotes of the two tails. */
  const cpg_f64 log_beta = -constant - cpg_poisson_power(a, b) - cpg_poisson_power(b, a);
  const cpg_f64 least = (target + log(a) + log_beta) / a;
  const cpg_f64 most = -(log1p(-p) + log(b) + log_beta) / b, far = 38 + log1p(a + b);
  if (least < -far) return PAIR(exp(least), 1);
  if (most > far) return PAIR(1, exp(-most));
  /* It is nearly normal, but has a light tail on the side of a small b. */
  const cpg_f64 deviate = cpg_rough_deviate(target);
  const cpg_f64 normal = fmax(log(a / b) - deviate * sqrt(1 / a + 1 / b),
                              log(a / (b + deviate * sqrt(b) - target)) - deviate / sqrt(a));
  cpg_f64 odds = exp(fmax(least, fmin(normal, most)));
  ROLLED
  for (int round = 0; round < 100; round++) {
    const cpg_f64 y = 1 / (1 + odds), x = odds * y;
    cpg_b8 upper = 0;
    cpg_f64 hazard = 0, log_tail = cpg_beta_tail(a, b, x, y, constant, &upper, &hazard);
    if (upper) {
      const cpg_f64 lower = -expm1(log_tail);
      hazard *= exp(log_tail) / lower, log_tail = log(lower);
    }
    const cpg_f64 miss = log_tail - target;
    const cpg_f64 step = cpg_step_to_quantile(miss, hazard, a * y - b * x);
    if (step != step) break;
    odds *= exp(fmax(-8.0, fmin(step, 8.0)));
    if (fabs(step) < CPG_ROUNDING || (fabs(miss) < 2e-6 && fabs(step) < 2e-6)) break;
  }
  return PAIR(odds / (1 + odds), 1 / (1 + odds));
}

CPG_FUNCTION cpg_f64 cpg_inverse_beta(cpg_f64 p, cpg_f64 a, cpg_f64 b, cpg_b8 upper) {
  if (p > 0.5) p = 1 - p, upper = !upper;
  if (p == 0) return upper;
  if (!(p > 0 && a > 0 && b > 0 && cpg_isfinite_f64(a + b))) return cpg_nan_f64();
  const cpg_c128 sides = cpg_beta_quantile(p, upper ? b : a, upper ? a : b);
  return upper ? sides.im : sides.re;
}

#define TAIL(name, function, upper)                                                                \
  CPG_FUNCTION cpg_f64 cpg_##name##_f64(cpg_f64 x, cpg_c128 parameter) {                           \
    return cpg_##function(x, parameter.re, parameter.im, upper);                                   \
  }
TAIL(betainc, incomplete_beta, 0)
TAIL(betainc_upper, incomplete_beta, 1)
TAIL(betaincinv, inverse_beta, 0)
TAIL(betaincinv_upper, inverse_beta, 1)
#undef TAIL
