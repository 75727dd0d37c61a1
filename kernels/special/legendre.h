/* Ferrers' associated Legendre functions on [-1, 1]. The parameter is the degree and the order,
 * which are whole. The work grows with the degree, so the caller bounds that. */

/* Climbs the diagonal to the order by 14.7.15, and then to the degree by 14.10.3. With
 * `normalised`, `start` is multiplied by `(-1)^m * sqrt ((n - m)! / (n + m)!)` on the way. */
CPG_FUNCTION cpg_f64 cpg_ferrers(cpg_f64 x, cpg_c128 parameter, cpg_f64 start, cpg_b8 normalised) {
  const cpg_f64 n = parameter.re, m = parameter.im, sine = sqrt(1 - x * x);
  if (!(m >= 0 && m <= n && n <= CPG_MOST_DEGREE)) return cpg_nan_f64();
  cpg_f64 here = start;
  for (cpg_f64 k = 1; k <= m; k++)
    here = here * (normalised ? (2 * k - 1) / sqrt((n - k + 1) * (n + k)) : 1 - 2 * k) * sine;
  if (m == n) return here;
  cpg_f64 below = here;
  here *= (2 * m + 1) * x;
  for (cpg_f64 k = m + 2; k <= n; k++) {
    const cpg_f64 above = ((2 * k - 1) * x * here - (k + m - 1) * below) / (k - m);
    below = here, here = above;
  }
  return here;
}

CPG_FUNCTION cpg_f64 cpg_legendre_f64(cpg_f64 x, cpg_c128 parameter) {
  return cpg_ferrers(x, parameter, 1, 0);
}

CPG_FUNCTION cpg_f64 cpg_legendre_schmidt_f64(cpg_f64 x, cpg_c128 parameter) {
  return cpg_ferrers(x, parameter, parameter.im == 0 ? 1 : sqrt(2.0), 1);
}

CPG_FUNCTION cpg_f64 cpg_legendre_normalised_f64(cpg_f64 x, cpg_c128 parameter) {
  return cpg_ferrers(x, parameter, sqrt(parameter.re + 0.5), 1);
}
