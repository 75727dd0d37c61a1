/* The exponential, trigonometric and elliptic integrals, and Jacobi's functions. */

OF_ONE(exp1, x) { return cpg_expint_f64(x); }
OF_COMPLEX(exp1, z) { return cpg_expint_c128(z); }

OF_ONE(expi, x) { return x > 0 ? -cpg_expint_c128(PAIR(-x, 0)).re : -cpg_expint_f64(-x); }

/* 6.2.6, continued from either side of the cut. */
OF_COMPLEX(expi, z) {
  if (z.im == 0) return PAIR(cpg_formula_expi_f64(z.re), 0);
  const cpg_c128 y = cpg_expint_c128(cpg_uminus_c128(z));
  return PAIR(-y.re, copysign(CPG_PI, z.im) - y.im);
}

/* By the continued fraction 8.19.17 from its far end. Where that is slow, 8.19.12 climbs from E1,
 * which for such an x is stable. */
OF_TWO(expn, n, x) {
  n = trunc(n);
  if (!(n >= 0 && n < INFINITE && x >= 0)) return UNDEFINED;
  if (x == 0) return n < 2 ? INFINITE : 1 / (n - 1);
  const cpg_f64 fall = exp(-x);
  if (n == 0 || fall == 0) return fall / x;
  if (x < 1.5 && n < 30) {
    cpg_f64 y = cpg_expint_f64(x);
    for (cpg_f64 k = 1; k < n; k++) y = (fall - x * y) / k;
    return y;
  }
  cpg_f64 rest = 0;
  for (cpg_f64 k = 12 + floor(110 / fmax(x, 1.5)); k > 0; k--)
    rest = k * ((n + k - 1) / (x + n + 2 * k - rest));
  return fall / (x + n - rest);
}

OF_ONE(sici_si, x) { return cpg_sinint_f64(x); }
OF_ONE(sici_ci, x) { return x == -INFINITE ? UNDEFINED : cpg_cosint_f64(fabs(x)); }
OF_COMPLEX(sici_si, z) { return cpg_sinint_c128(z); }
OF_COMPLEX(sici_ci, z) { return cpg_cosint_c128(z); }

/* 6.2.15 and 6.2.16 are Si and Ci on the imaginary axis. */
OF_COMPLEX(shichi_shi, z) { return cpg_over_i_c128(cpg_sinint_c128(cpg_times_i_c128(z))); }

OF_COMPLEX(shichi_chi, z) {
  const cpg_c128 y = cpg_cosint_c128(PAIR(fabs(z.im), -z.re));
  const cpg_f64 angle = y.im + CPG_PI / 2;
  return PAIR(y.re, z.im < 0 ? -angle : z.im == 0 ? CPG_PI * (z.re < 0) : angle);
}

OF_ONE(shichi_shi, x) {
  return cpg_isfinite_f64(x) ? cpg_formula_shichi_shi_c128(PAIR(x, 0)).re : x;
}

OF_ONE(shichi_chi, x) {
  return cpg_isfinite_f64(x) ? cpg_cosint_c128(PAIR(0, fabs(x))).re : fabs(x);
}

OF_ONE(ellipk, m) { return cpg_ellipk_f64(m); }
OF_ONE(ellipe, m) { return cpg_ellipe_f64(m); }

/* K at 1 - p, by 19.8.5. */
OF_ONE(ellipkm1, p) {
  if (p == 0 || p == INFINITE) return fabs(1 / p);
  cpg_f64 a = 1, b = sqrt(p);
  for (int round = 0; round < 20 && fabs(a - b) > 0x1p-27 * a; round++) {
    const cpg_f64 mean = (a + b) / 2;
    b = sqrt(a * b), a = mean;
  }
  return CPG_PI / (a + b);
}

#define JACOBI(name, member)                                                                       \
  OF_TWO(name, u, m) {                                                                             \
    return cpg_isfinite_f64(u) ? cpg_ellipj_f64(u, PAIR(m, CPG_MEMBER_##member)) : UNDEFINED;      \
  }
JACOBI(ellipj_sn, SN)
JACOBI(ellipj_cn, CN)
JACOBI(ellipj_dn, DN)
#undef JACOBI

/* The amplitude stays within a quarter turn of its mean course, which tells the whole turns. */
OF_TWO(ellipj_ph, u, m) {
  if (!(m >= 0 && m <= 1 && cpg_isfinite_f64(u))) return UNDEFINED;
  cpg_f64 sn, cn, dn;
  cpg_jacobi(u, 1 - m, &sn, &cn, &dn);
  const cpg_f64 angle = atan2(sn, cn);
  return angle + 2 * CPG_PI * rint(u / (4 * cpg_ellipk_f64(m)) - angle / (2 * CPG_PI));
}
