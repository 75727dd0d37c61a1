/* The modified Bessel functions of an order v >= 0, at a t that is not 0 and not left of the
 * imaginary axis. Every Bessel and Airy function is a sum of multiples of these two.
 *
 * To stay in range they are given as `i`, `k` and a real `growth`: I is `i * exp (t + growth)`, and
 * K is `k * exp (-t - growth)`. */

/* `sqrt (v^2 + t^2)`, in the first quadrant. */
CPG_FUNCTION cpg_c128 cpg_debye_root(cpg_f64 v, cpg_c128 t) {
  const cpg_f64 size = v + t.re + t.im, scale = size > 0x1p500 ? 0x1p-520 : 1;
  v *= scale, t = SCALE(t, scale);
  const cpg_c128 square = PAIR((v - t.im) * (v + t.im) + t.re * t.re, 2 * t.re * t.im);
  return SCALE(cpg_root_apart(square), 1 / scale);
}

/* It does if that root is large, and t is far from the turning point at i v. */
CPG_FUNCTION cpg_b8 cpg_debye_holds(cpg_f64 v, cpg_c128 t) {
  const cpg_f64 size = cpg_abs_c128(cpg_debye_root(v, t));
  return size >= 40 + 120 * (v / size) * (v / size);
}

/* Debye's expansions 10.41.3 and 10.41.4, written in powers of that root, so that they also serve
 * small orders at large arguments. Gives the growth. */
CPG_FUNCTION_APART cpg_f64 cpg_debye(cpg_f64 v, cpg_c128 t, cpg_c128 *i, cpg_c128 *k) {
  enum { TERMS = 14 };
  const cpg_c128 root = cpg_debye_root(v, t), inverse = DIVIDE(PAIR(1, 0), root);
  const cpg_c128 p = SCALE(inverse, v), p2 = MULTIPLY(p, p);
  cpg_c128 power = PAIR(1, 0), rising = power, alternating = power;
  /* The coefficients of each polynomial follow from those of the last, by 10.41.9. */
  cpg_f64 c[TERMS] = {1};
  UNROLLED
  for (int n = 1; n < TERMS; n++) {
    cpg_c128 term = PAIR(0, 0);
    UNROLLED
    for (int j = TERMS - 1; j >= 0; j--) {
      if (j > n) continue;
      const cpg_f64 m = n + 2 * j;
      c[j] *= (m - 1) / 2 + 0.125 / m;
      if (j > 0) c[j] -= c[j - 1] * ((m - 3) / 2 + 0.625 / m);
      term = PAIR(FUSED(term.re, p2.re, FUSED(-term.im, p2.im, c[j])),
                  FUSED(term.re, p2.im, term.im * p2.re));
    }
    power = MULTIPLY(power, inverse);
    term = MULTIPLY(term, power);
    rising = ADD(rising, term);
    alternating = n % 2 ? SUBTRACT(alternating, term) : ADD(alternating, term);
  }
  /* The exponent less t, which is `root - t - v * asinh (v / t)`. */
  const cpg_c128 excess = SCALE(DIVIDE(PAIR(v / 2, 0), ADD(SCALE(root, 0.5), SCALE(t, 0.5))), v);
  const cpg_c128 exponent = SUBTRACT(excess, SCALE(cpg_log1p_c128(DIVIDE(SHIFT(excess, v), t)), v));
  const cpg_c128 size = cpg_root_apart(SCALE(inverse, CPG_PI / 2)), turn = cpg_phase(exponent.im);
  *i = SCALE(MULTIPLY(MULTIPLY(size, turn), rising), 1 / CPG_PI);
  *k = MULTIPLY(MULTIPLY(size, cpg_conj_c128(turn)), alternating);
  return exponent.re;
}

/* K of the orders u and u + 1, where |u| <= 1/2 and |t| <= 2, by Temme's series (J. Comput. Phys.
 * 19, 1975). */
CPG_FUNCTION void cpg_temme_series(cpg_f64 u, cpg_c128 t, cpg_c128 *k, cpg_c128 *next) {
  const cpg_c128 parts = cpg_reciprocal_gamma_parts(u), square = SCALE(MULTIPLY(t, t), 0.25);
  const cpg_f64 odd = parts.re, even = 1 + u * u * parts.im, size = fabs(u);
  const cpg_c128 logarithm = cpg_uminus_c128(cpg_log_apart(SCALE(t, 0.5)));
  const cpg_c128 gain = cpg_expm1_c128(SCALE(logarithm, size)), large = SHIFT(gain, 1);
  const cpg_c128 small = DIVIDE(PAIR(1, 0), large);
  const cpg_c128 sine =
      size < 1e-100 ? logarithm : SCALE(MULTIPLY(gain, SHIFT(small, 1)), 0.5 / size);
  cpg_c128 f = SUBTRACT(SCALE(sine, even), SCALE(ADD(large, small), odd / 2));
  /* By the reflection formula, this factor is pi u / sin (pi u). */
  f = SCALE(f, 1 / ((even + u * odd) * (even - u * odd)));
  cpg_c128 p = SCALE(u < 0 ? small : large, 0.5 / (even + u * odd));
  cpg_c128 q = SCALE(u < 0 ? large : small, 0.5 / (even - u * odd));
  cpg_c128 weight = PAIR(1, 0), sum = f, next_sum = p;
  ROLLED
  for (cpg_f64 n = 1; n <= 13; n++) {
    const cpg_f64 share = 1 / (n * (n - u) * (n + u));
    f = SCALE(ADD(SCALE(f, n), ADD(p, q)), n * share);
    p = SCALE(p, n * (n + u) * share), q = SCALE(q, n * (n - u) * share);
    weight = SCALE(MULTIPLY(weight, square), (n - u) * (n + u) * share);
    sum = ADD(sum, MULTIPLY(weight, f));
    next_sum = ADD(next_sum, MULTIPLY(weight, SUBTRACT(p, SCALE(f, n))));
  }
  const cpg_c128 scale = cpg_times_exp(PAIR(1, 0), t);
  *k = MULTIPLY(sum, scale);
  *next = DIVIDE(MULTIPLY(next_sum, scale), SCALE(t, 0.5));
}

/* The same for any t beyond 2, and at any t if |u| is 1/2. K is a Kummer function U (10.39.6),
 * which is the least solution of the recurrence 13.3.7, and is normalised as in that paper. */
CPG_FUNCTION void cpg_kummer_recurrence(cpg_f64 u, cpg_c128 t, cpg_c128 *k, cpg_c128 *next) {
  const int steps = fabs(u) == 0.5 ? 0 : 8 + (int)(340 / (cpg_abs_c128(t) + t.re));
  /* The values grow as the factorial of the steps. */
  cpg_c128 here = PAIR(steps > 80 ? 0x1p-700 : 1, 0), above = PAIR(0, 0), sum = here;
  ROLLED
  for (cpg_f64 n = steps; n > 0; n--) {
    const cpg_c128 below = SUBTRACT(MULTIPLY(SCALE(SHIFT(t, n), 2), here),
                                    SCALE(above, (n + 0.5) * (n + 0.5) - u * u));
    sum = ADD(below, SCALE(sum, ((n - 0.5) * (n - 0.5) - u * u) / n));
    above = here, here = below;
  }
  *k = MULTIPLY(DIVIDE(PAIR(sqrt(CPG_PI / 2), 0), cpg_root_apart(t)), DIVIDE(here, sum));
  const cpg_c128 slope = SHIFT(SCALE(DIVIDE(above, here), u * u - 0.25), u + 0.5);
  *next = MULTIPLY(*k, SHIFT(DIVIDE(slope, t), 1));
}

/* The power series 10.25.2, where |t|^2 <= 4 (v + 1). */
CPG_FUNCTION cpg_c128 cpg_series_for_i(cpg_f64 v, cpg_c128 t) {
  const cpg_c128 square = SCALE(MULTIPLY(t, t), 0.25);
  cpg_c128 term = PAIR(1, 0), sum = term;
  for (cpg_f64 n = 1; fabs(term.re) + fabs(term.im) > CPG_ROUNDING; n++) {
    term = SCALE(MULTIPLY(term, square), 1 / (n * (n + v)));
    sum = ADD(sum, term);
  }
  const cpg_f64 size = pow(cpg_abs_c128(t) / 2, v) / tgamma(v + 1);
  return cpg_times_exp(SCALE(sum, size), PAIR(-t.re, v * cpg_arg_c128(t) - t.im));
}

/* The ratio of I at v + 1 and v, by the recurrence 10.29.1 from well past the turning point. */
CPG_FUNCTION cpg_c128 cpg_ratio_of_i(cpg_f64 v, cpg_c128 t, cpg_c128 twice_inverse) {
  const cpg_f64 size = cpg_abs_c128(t);
  cpg_c128 here = PAIR(1, 0), above = PAIR(0, 0);
  ROLLED
  for (cpg_f64 n = ceil(fmax(size - v, 0.0) + 8 * cbrt(size)) + 8; n > 0; n--) {
    const cpg_c128 below = ADD(MULTIPLY(SCALE(twice_inverse, v + n), here), above);
    above = here, here = below;
  }
  return DIVIDE(above, here);
}

/* Where Debye's expansions fail, K climbs by 10.29.1 from an order at which it is easy, and I
 * follows from the Wronskian 10.28.2. Gives the growth. */
CPG_FUNCTION cpg_f64 cpg_by_recurrence(cpg_f64 v, cpg_c128 t, cpg_b8 wants_i, cpg_c128 *i,
                                       cpg_c128 *k) {
  const cpg_b8 large = v > 512;
  const cpg_f64 steps = large ? ceil(28 * cbrt(v)) : floor(v + 0.5), lowest = v - steps;
  cpg_f64 growth = 0;
  cpg_c128 next = PAIR(0, 0);
  if (large) {
    growth = cpg_debye(lowest, t, i, k);
    const cpg_f64 other = cpg_debye(lowest + 1, t, i, &next);
    next = SCALE(next, exp(growth - other));
  } else if (cpg_abs2_c128(t) <= 4 && lowest != -0.5) {
    cpg_temme_series(lowest, t, k, &next);
  } else {
    cpg_kummer_recurrence(lowest, t, k, &next);
  }
  const cpg_c128 twice_inverse = DIVIDE(PAIR(2, 0), t);
  ROLLED
  for (cpg_f64 n = 1; n <= steps; n++) {
    const cpg_c128 above = ADD(MULTIPLY(SCALE(twice_inverse, lowest + n), next), *k);
    *k = next, next = above;
  }
  if (wants_i)
    *i = DIVIDE(SCALE(twice_inverse, 0.5),
                ADD(next, MULTIPLY(cpg_ratio_of_i(v, t, twice_inverse), *k)));
  return growth;
}

/* In the first quadrant. Gives the growth. */
CPG_FUNCTION cpg_f64 cpg_modified_bessel(cpg_f64 v, cpg_c128 t, cpg_b8 wants_i, cpg_b8 wants_k,
                                         cpg_c128 *i, cpg_c128 *k) {
  if (v > 170 && t.re + t.im < 1e-100 * v && t.re + t.im < 1) {
    *i = *k = PAIR(1, 0);
    return -cpg_infinity_f64();
  }
  if (cpg_debye_holds(v, t)) {
    const cpg_f64 growth = cpg_debye(v, t, i, k);
    /* Past the turning point I has a second exponential, as in 10.40.5. */
    if (wants_i && t.im > v && t.re + growth < 20) {
      const cpg_c128 second = SCALE(MULTIPLY(cpg_times_i_c128(cpg_half_turns(v)), *k), 1 / CPG_PI);
      const cpg_c128 back = cpg_phase(-t.im);
      *i = ADD(*i, SCALE(MULTIPLY(second, MULTIPLY(back, back)), exp(-2 * (t.re + growth))));
    }
    return growth;
  }
  /* The recurrences are as long as the cube root of the order. */
  if (v > 0x1p32) return cpg_nan_f64();
  const cpg_b8 by_series = wants_i && cpg_abs2_c128(t) <= 4 * (v + 1);
  const cpg_f64 growth =
      by_series && !wants_k ? 0 : cpg_by_recurrence(v, t, wants_i && !by_series, i, k);
  if (by_series) *i = cpg_series_for_i(v, t);
  return growth;
}

/* Turns the factors `*of_i` and `*of_k` into those multiples of I and K at t. If `lean` is 0 both
 * are then multiplied by `exp (-real (t))`, if it is 1 or -1 by `exp (lean * t)`, but only if
 * `scaled`. */
CPG_FUNCTION void cpg_modified_terms(cpg_f64 v, cpg_c128 t, cpg_b8 scaled, int lean, cpg_c128 *of_i,
                                     cpg_c128 *of_k) {
  const cpg_b8 wants_i = cpg_ne_c128_f64(*of_i, 0), wants_k = cpg_ne_c128_f64(*of_k, 0);
  cpg_c128 i = PAIR(0, 0), k = i;
  const cpg_f64 growth =
      cpg_modified_bessel(v, PAIR(fabs(t.re), fabs(t.im)), wants_i, wants_k, &i, &k);
  if (t.im < 0) i.im = -i.im, k.im = -k.im;
  const cpg_c128 scale = !scaled ? PAIR(0, 0) : lean ? SCALE(t, lean) : PAIR(-t.re, 0);
  if (wants_i) *of_i = cpg_times_exp(MULTIPLY(*of_i, i), SHIFT(ADD(scale, t), growth));
  if (wants_k) *of_k = cpg_times_exp(MULTIPLY(*of_k, k), SHIFT(SUBTRACT(scale, t), -growth));
}
