/* The formulas that are cheap enough for single precision to matter. Included for each WIDTH. */

#define NUMBER CPG_PASTE(cpg_f, WIDTH)
#define OWN(name) CPG_PASTE(cpg_##name##_f, WIDTH)
#define HEAD(name) CPG_FUNCTION NUMBER CPG_PASTE(cpg_formula_##name##_f, WIDTH)

#define AS_IT_IS(name)                                                                             \
  HEAD(name)(NUMBER x) { return OWN(name)(x); }
AS_IT_IS(cbrt)
AS_IT_IS(erf)
AS_IT_IS(erfc)
AS_IT_IS(expm1)
AS_IT_IS(log1p)
#undef AS_IT_IS

/* CUDA has these, and is quicker at them. */
#if CPG_FOR_GPU
HEAD(erfcx)(NUMBER x) { return MATH(erfcx)(x); }
HEAD(erfinv)(NUMBER x) { return MATH(erfinv)(x); }
HEAD(erfcinv)(NUMBER x) { return MATH(erfcinv)(x); }
HEAD(ndtr)(NUMBER x) { return MATH(normcdf)(x); }
HEAD(ndtri)(NUMBER p) { return MATH(normcdfinv)(p); }
#else
HEAD(erfcx)(NUMBER x) { return OWN(erfcx)(x); }
HEAD(erfinv)(NUMBER x) { return OWN(erfinv)(x); }
HEAD(erfcinv)(NUMBER x) { return OWN(erfcinv)(x); }
HEAD(ndtr)(NUMBER x) { return (NUMBER)(erfc(-x * ROOT_HALF) / 2); }
HEAD(ndtri)(NUMBER p) { return (NUMBER)(0 - cpg_erfcinv_f64(2.0 * p) / ROOT_HALF); }
#endif

HEAD(round)(NUMBER x) { return MATH(rint)(x); }
HEAD(exp2)(NUMBER x) { return MATH(exp2)(x); }
HEAD(exp10)(NUMBER x) { return OWN(power)(10, x); }
HEAD(cosm1)(NUMBER x) { return 0 - 2 * OWN(square)(MATH(sin)(x / 2)); }

HEAD(exprel)(NUMBER x) {
  if (x == 0 || x == OWN(infinity)()) return x + 1;
  if (x < 40) return MATH(expm1)(x) / x;
  const NUMBER root = MATH(exp)(x / 2);
  return root / x * root;
}

HEAD(gamma)(NUMBER x) { return x < 0 && x == MATH(floor)(x) ? OWN(nan)() : OWN(gamma)(x); }
HEAD(gammaln)(NUMBER x) { return OWN(isinf)(x) ? x : MATH(lgamma)(x); }

HEAD(expit)(NUMBER x) { return 1 / (1 + MATH(exp)(-x)); }
HEAD(log_expit)(NUMBER x) { return (x < 0 ? x : 0) - MATH(log1p)(MATH(exp)(-MATH(fabs)(x))); }

/* The odds less 1 keep their digits near a half, where the odds themselves would not. */
HEAD(logit)(NUMBER p) {
  const NUMBER less = p < (NUMBER)0.5 ? p : 1 - p;
  const NUMBER size = less < (NUMBER)1e-30 ? -MATH(log)(less) : MATH(log1p)((1 - 2 * less) / less);
  return p < (NUMBER)0.5 ? -size : size;
}

HEAD(log_ndtr)(NUMBER x) {
  if (!(x < -1)) return MATH(log1p)(-OWN(formula_ndtr)(-x));
  return MATH(log)(OWN(formula_erfcx)(-x * (NUMBER)ROOT_HALF) / 2) - x / 2 * x;
}

HEAD(xlogy)(NUMBER x, NUMBER y) { return x == 0 && y == y ? 0 : x * MATH(log)(y); }
HEAD(xlog1py)(NUMBER x, NUMBER y) { return x == 0 && y == y ? 0 : x * MATH(log1p)(y); }
HEAD(entr)(NUMBER x) { return x == 0 ? 0 : x < 0 ? -OWN(infinity)() : -x * MATH(log)(x); }

HEAD(rel_entr)(NUMBER x, NUMBER y) {
  if (x != x || y != y) return x + y;
  if (!(x > 0 && y > 0)) return x == 0 && y >= 0 ? 0 : OWN(infinity)();
  /* The larger over the smaller, less 1: that neither cancels nor underflows. */
  const NUMBER excess = MATH(fabs)(x - y) / (x < y ? x : y);
  if (!OWN(isfinite)(excess)) return x * (MATH(log)(x) - MATH(log)(y));
  return (x < y ? -x : x) * MATH(log1p)(excess);
}

HEAD(kl_div)(NUMBER x, NUMBER y) {
  const NUMBER relative = OWN(formula_rel_entr)(x, y);
  return x >= 0 && y >= 0 && (x == 0 || y > 0) ? relative + (y - x) : relative;
}

HEAD(huber)(NUMBER delta, NUMBER r) {
  if (delta < 0) return OWN(infinity)();
  return MATH(fabs)(r) <= delta ? r / 2 * r : delta * (MATH(fabs)(r) - delta / 2);
}

HEAD(pseudo_huber)(NUMBER delta, NUMBER r) {
  if (delta < 0) return OWN(infinity)();
  if (delta == 0 || r == 0) return 0;
  if (OWN(isinf)(r) && delta < OWN(infinity)()) return MATH(fabs)(r);
  return delta * r * (r / (MATH(hypot)(delta, r) + delta));
}

#undef NUMBER
#undef OWN
#undef HEAD
#undef WIDTH
#undef MATH
