/* The Bessel, Hankel and Airy functions. Those of special.h follow Octave where there is no value:
 * 0 for some NaNs, and complex infinities for overflows. These do not. */

#define SCALED CPG_OPTION_SCALED

/* Of the order 0 or 1. */
CPG_FUNCTION cpg_f64 cpg_fixed_order(int member, int order, cpg_f64 x, cpg_b8 scaled) {
  const cpg_b8 regular = member == CPG_MEMBER_J || member == CPG_MEMBER_I;
  if (x != x || (x < 0 && !regular)) return UNDEFINED;
  if (x == 0) return cpg_bessel_at_zero(member, order);
  if (fabs(x) == INFINITE) return scaled || member == CPG_MEMBER_K ? 0 : UNDEFINED;
  const cpg_f64 y = cpg_whole_order(member, order, fabs(x), scaled);
  return x < 0 && order ? -y : y;
}

#define FIXED(name, member, order, scaled)                                                         \
  OF_ONE(name, x) { return cpg_fixed_order(CPG_MEMBER_##member, order, x, scaled); }
FIXED(j0, J, 0, 0)
FIXED(j1, J, 1, 0)
FIXED(y0, Y, 0, 0)
FIXED(y1, Y, 1, 0)
FIXED(i0, I, 0, 0)
FIXED(i1, I, 1, 0)
FIXED(k0, K, 0, 0)
FIXED(k1, K, 1, 0)
FIXED(i0e, I, 0, 1)
FIXED(i1e, I, 1, 1)
FIXED(k0e, K, 0, 1)
FIXED(k1e, K, 1, 1)
#undef FIXED

CPG_FUNCTION cpg_f64 cpg_real_cylinder(int member, int options, cpg_f64 v, cpg_f64 x) {
  const cpg_b8 regular = member == CPG_MEMBER_J || member == CPG_MEMBER_I;
  if (!cpg_isfinite_f64(v) || x != x || (x < 0 && !(regular && cpg_iswhole_f64(v))))
    return UNDEFINED;
  if (fabs(x) == INFINITE) return member == CPG_MEMBER_K && !options ? 0 : UNDEFINED;
  if (x == 0 && member == CPG_MEMBER_I) return fabs(cpg_bessel_at_zero(member, v));
  /* The general function stops short of the largest doubles, which a scaled I reaches. */
  const cpg_b8 steep = member == CPG_MEMBER_I && !options && fabs(x) > 600 && fabs(x) > fabs(v);
  cpg_f64 y = cpg_bessel_f64(fabs(x), PAIR(v, member | (steep ? SCALED : options)));
  if (steep) {
    const cpg_f64 root = exp(fabs(x) / 2);
    y = y * root * root;
  } else if (!cpg_isfinite_f64(y) && fabs(x) < fabs(v) + 1 && !cpg_is_regular(member, v)) {
    y = cpg_bessel_at_zero(member, v);
  }
  return x < 0 && !cpg_iswhole_f64(v / 2) ? -y : y;
}

CPG_FUNCTION cpg_c128 cpg_complex_cylinder(int member, int options, cpg_f64 v, cpg_c128 z) {
  if (!cpg_isfinite_c128(z)) return PAIR(UNDEFINED, UNDEFINED);
  const cpg_c128 y = cpg_bessel_c128(z, PAIR(v, member | options));
  if (member >= CPG_MEMBER_H1) return cpg_isfinite_c128(y) ? y : PAIR(UNDEFINED, UNDEFINED);
  if (z.im != 0) return y;
  if (z.re >= 0 && y.im != 0 && cpg_isfinite_f64(v)) return PAIR(cpg_bessel_at_zero(member, v), 0);
  return member == CPG_MEMBER_J && cpg_iswhole_f64(v) ? PAIR(y.re, 0) : y;
}

#define HANKEL(name, member, options)                                                              \
  OF_TWO_COMPLEX(name, v, z) { return cpg_complex_cylinder(CPG_MEMBER_##member, options, v.re, z); }
#define BESSEL(name, member, options)                                                              \
  OF_TWO(name, v, x) { return cpg_real_cylinder(CPG_MEMBER_##member, options, v, x); }             \
  HANKEL(name, member, options)
BESSEL(jv, J, 0)
BESSEL(yv, Y, 0)
BESSEL(iv, I, 0)
BESSEL(kv, K, 0)
BESSEL(jve, J, SCALED)
BESSEL(yve, Y, SCALED)
BESSEL(ive, I, SCALED)
BESSEL(kve, K, SCALED)
HANKEL(hankel1, H1, 0)
HANKEL(hankel2, H2, 0)
HANKEL(hankel1e, H1, SCALED)
HANKEL(hankel2e, H2, SCALED)
#undef BESSEL
#undef HANKEL

OF_TWO(yn, n, x) { return cpg_real_cylinder(CPG_MEMBER_Y, 0, trunc(n), x); }
OF_TWO(kn, n, x) { return cpg_real_cylinder(CPG_MEMBER_K, 0, trunc(n), x); }

/* The scaled Ai of a negative number is complex. */
#define AIRY(name, member, options)                                                                \
  OF_COMPLEX(name, z) {                                                                            \
    if (!cpg_isfinite_c128(z)) return PAIR(UNDEFINED, UNDEFINED);                                  \
    return cpg_airy_c128(z, PAIR(0, CPG_MEMBER_##member | options));                               \
  }                                                                                                \
  OF_ONE(name, x) {                                                                                \
    if (x < 0 && options != 0 && CPG_MEMBER_##member < CPG_MEMBER_BI) return UNDEFINED;            \
    return cpg_formula_##name##_c128(PAIR(x, 0)).re;                                               \
  }
AIRY(airy_ai, AI, 0)
AIRY(airy_aip, AI_PRIME, 0)
AIRY(airy_bi, BI, 0)
AIRY(airy_bip, BI_PRIME, 0)
AIRY(airye_ai, AI, SCALED)
AIRY(airye_aip, AI_PRIME, SCALED)
AIRY(airye_bi, BI, SCALED)
AIRY(airye_bip, BI_PRIME, SCALED)
#undef AIRY

#undef SCALED
