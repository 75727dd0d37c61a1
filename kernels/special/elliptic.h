/* The complete elliptic integrals, and Jacobi's elliptic functions, of the parameter m = k^2. */

/* Two means are as good as equal once their difference, squared, is lost in rounding. */
#define CLOSE 0x1p-27

/* K and E by the arithmetic-geometric mean, 19.8.5 and 19.8.6, for any finite m below 1. */
CPG_FUNCTION cpg_c128 cpg_complete_integrals(cpg_f64 m) {
  cpg_f64 a = 1, b = sqrt(1 - m), weight = 0.25, rest = (1 + b) / 2 * ((1 + b) / 2);
  for (int round = 0; round < 16; round++) {
    const cpg_f64 mean = (a + b) / 2;
    if (round > 0) rest -= weight * (a - b) * (a - b);
    if (!(fabs(a - b) > CLOSE * a)) return SCALE(PAIR(1, rest), CPG_PI / 2 / mean);
    b = sqrt(a * b), a = mean, weight *= 2;
  }
  return PAIR(cpg_nan_f64(), cpg_nan_f64());
}

CPG_FUNCTION cpg_f64 cpg_ellipk_f64(cpg_f64 m) {
  if (m == 1) return cpg_infinity_f64();
  return m == -cpg_infinity_f64() ? 0 : cpg_complete_integrals(m).re;
}

CPG_FUNCTION cpg_f64 cpg_ellipe_f64(cpg_f64 m) {
  return m == 1 || m == -cpg_infinity_f64() ? fabs(m) : cpg_complete_integrals(m).im;
}

/* Descending Landen transformations (22.7.2 to 22.7.4) lead to a modulus so small that the
 * functions are circular. `complement` is 1 - m. */
CPG_FUNCTION void cpg_jacobi(cpg_f64 u, cpg_f64 complement, cpg_f64 *sn, cpg_f64 *cn, cpg_f64 *dn) {
  enum { LEVELS = 14 };
  if (complement == 0) {
    *sn = tanh(u), *cn = *dn = 1 / cosh(u);
    return;
  }
  cpg_f64 gaps[LEVELS]; /* 1 less each modulus */
  cpg_f64 a = 1, b = sqrt(complement);
  int levels = 0;
  for (cpg_b8 close = 0; !close && levels < LEVELS; levels++) {
    const cpg_f64 mean = (a + b) / 2;
    gaps[levels] = b / mean;
    close = a - b <= CLOSE * a;
    b = sqrt(a * b), a = mean;
  }
  cpg_f64 s = sin(a * u), c = cos(a * u), d = 1;
  while (levels-- > 0) {
    const cpg_f64 gap = gaps[levels], share = 1 / (1 + (1 - gap) * s * s), product = c * d;
    d = (c * c + gap * s * s) * share;
    c = product * share;
    s *= (2 - gap) * share;
  }
  *sn = s, *cn = c, *dn = d;
}

CPG_FUNCTION cpg_f64 cpg_ellipj_f64(cpg_f64 u, cpg_c128 parameter) {
  const int member = CPG_MEMBER_OF(parameter);
  if (!(parameter.re >= 0 && parameter.re <= 1)) return cpg_nan_f64();
  cpg_f64 sn, cn, dn;
  cpg_jacobi(u, 1 - parameter.re, &sn, &cn, &dn);
  return member == CPG_MEMBER_SN ? sn : member == CPG_MEMBER_CN ? cn : dn;
}

/* The addition theorems 22.8.1 to 22.8.3, with Jacobi's imaginary transformation. */
CPG_FUNCTION cpg_c128 cpg_ellipj_c128(cpg_c128 u, cpg_c128 parameter) {
  const int member = CPG_MEMBER_OF(parameter);
  const cpg_f64 m = parameter.re;
  if (!(m >= 0 && m <= 1)) return PAIR(cpg_nan_f64(), cpg_nan_f64());
  cpg_f64 s, c, d, s1, c1, d1;
  cpg_jacobi(u.re, 1 - m, &s, &c, &d);
  cpg_jacobi(u.im, m, &s1, &c1, &d1);
  const cpg_c128 above = member == CPG_MEMBER_SN   ? PAIR(s * d1, c * d * s1 * c1)
                         : member == CPG_MEMBER_CN ? PAIR(c * c1, -s * d * s1 * d1)
                                                   : PAIR(d * c1 * d1, -m * s * c * s1);
  return cpg_rdivide_c128_f64(above, c1 * c1 + m * cpg_square_f64(s * s1));
}

#undef CLOSE
