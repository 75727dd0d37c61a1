/* Ferrers' functions of a whole order, of either sign, and of any real degree. */

/* Of the order -m and a degree below m + 1, for x >= 0: the series 14.3.1 after Euler's
 * transformation, whose terms soon have one sign. */
CPG_FUNCTION_APART cpg_f64 cpg_ferrers_series(cpg_f64 m, cpg_f64 v, cpg_f64 x) {
  cpg_f64 term = 1, sum = 1;
  for (cpg_f64 k = 0; k < 4096 && fabs(term) > CPG_ROUNDING / 4 * fabs(sum); k++) {
    term *= (m - v + k) * (m + v + 1 + k) / ((m + 1 + k) * (k + 1)) * ((1 - x) / 2);
    sum += term;
  }
  return sum * pow((1 - x) * (1 + x) / 4, m / 2) / cpg_gamma_f64(m + 1);
}

/* Of the order 0 and a degree between -2 and 1, for x < 0: the logarithmic series 15.8.10. */
CPG_FUNCTION_APART cpg_f64 cpg_ferrers_near_pole(cpg_f64 v, cpg_f64 x) {
  cpg_f64 weight = log((1 + x) / 2) + cpg_formula_psi_f64(v + 1) + cpg_formula_psi_f64(-v);
  cpg_f64 term = 1, sum = 0;
  weight += 2 * CPG_EULER;
  for (cpg_f64 k = 0; k < 56; k++) {
    sum += term * weight;
    term *= (v + 1 + k) * (k - v) / ((k + 1) * (k + 1)) * ((1 + x) / 2);
    weight += 1 / (v + 1 + k) + 1 / (k - v) - 2 / (k + 1);
  }
  return sum * cpg_half_turns(v).im / CPG_PI;
}

/* On the right it climbs in the degree alone, by 14.10.3. On the left, where the function grows
 * with its order, it does that at the order 0 and then climbs in the order, by 14.10.1. */
CPG_FUNCTION cpg_f64 cpg_fractional_ferrers(cpg_f64 m, cpg_f64 v, cpg_f64 x) {
  const cpg_b8 left = x < 0;
  const cpg_f64 size = fabs(m), own = left ? 0 : size, steps = fmax(floor(v) - own, 0.0);
  if (x == -1) return m == 0 ? -INFINITE : INFINITE;
  const cpg_f64 start = v - steps;
  cpg_f64 here = left ? cpg_ferrers_near_pole(start, x) : cpg_ferrers_series(own, start, x);
  cpg_f64 below =
      left ? cpg_ferrers_near_pole(start - 1, x) : cpg_ferrers_series(own, start - 1, x);
  for (cpg_f64 k = 0; k < steps; k++) {
    const cpg_f64 n = start + k,
                  above = ((2 * n + 1) * x * here - (n - own) * below) / (n + own + 1);
    below = here, here = above;
  }
  const cpg_f64 sine = sqrt((1 - x) * (1 + x));
  cpg_f64 next = v * (x * here - below) / sine;
  for (cpg_f64 k = 0; left && k < size; k++) {
    const cpg_f64 after = -2 * (k + 1) * x / sine * next - (v - k) * (v + k + 1) * here;
    here = next, next = after;
  }
  /* 14.9.3 turns the order round. */
  for (cpg_f64 k = 1; left == (m < 0) && k <= size; k++) {
    const cpg_f64 factor = -(v + k) * (v + 1 - k);
    here = left ? here / factor : here * factor;
  }
  return here;
}

/* 14.9.5 gives those of negative degrees. */
CPG_FUNCTION cpg_f64 cpg_any_ferrers(cpg_f64 m, cpg_f64 v, cpg_f64 x) {
  const cpg_f64 n = v < -0.5 ? -v - 1 : v;
  const cpg_b8 whole = cpg_iswhole_f64(n);
  if (!cpg_iswhole_f64(m) || !(n <= CPG_MOST_DEGREE) || x != x) return UNDEFINED;
  if (fabs(x) > 1 && (m != 0 || !whole)) return UNDEFINED;
  if (!whole) return fabs(m) <= CPG_MOST_DEGREE ? cpg_fractional_ferrers(m, n, x) : UNDEFINED;
  if (m > n) return 0;
  cpg_f64 y = cpg_ferrers(x, PAIR(n, fabs(m)), 1, m < 0);
  for (cpg_f64 k = 1; k <= -m && y == y; k++) y /= sqrt((n - k + 1) * (n + k));
  return y;
}

OF_THREE(lpmv, m, v, x, cpg_any_ferrers(m, v, x))
