/* Degrees, the Box-Cox transformation, and complex forms of the error functions and logarithms. */

/* The cosine and sine of so many degrees. The reduction is exact. */
CPG_FUNCTION cpg_c128 cpg_phase_of_degrees(cpg_f64 x) {
  const cpg_f64 quarters = rint(x / 90), rest = x - 90 * quarters;
  const cpg_c128 z = cpg_polar_f64(1, rest * (CPG_PI / 180));
  const int quadrant = (int)(quarters - 4 * floor(quarters / 4));
  const cpg_c128 turned = quadrant & 1 ? cpg_times_i_c128(z) : z;
  return quadrant & 2 ? cpg_uminus_c128(turned) : turned;
}

CPG_FUNCTION cpg_f64 cpg_tangent_of_degrees(cpg_f64 x, cpg_b8 inverted) {
  const cpg_c128 z = cpg_phase_of_degrees(x);
  const cpg_f64 above = inverted ? z.re : z.im, below = inverted ? z.im : z.re;
  if (below == 0) return INFINITE;
  return cpg_iswhole_f64(x / 45) ? rint(above / below) : above / below;
}

/* SciPy takes a larger angle to have no digits left, and gives 0. */
#define OF_DEGREES(name, value)                                                                    \
  OF_ONE(name, x) { return x != x ? x : fabs(x) > 1e14 ? 0 : value; }
OF_DEGREES(sindg, cpg_phase_of_degrees(x).im)
OF_DEGREES(cosdg, cpg_phase_of_degrees(x).re)
OF_DEGREES(tandg, cpg_tangent_of_degrees(x, 0))
OF_DEGREES(cotdg, cpg_tangent_of_degrees(x, 1))
#undef OF_DEGREES

OF_THREE(radian, d, m, s, ((d * 60 + m) * 60 + s) * (CPG_PI / 648000))

CPG_FUNCTION cpg_f64 cpg_box_cox(cpg_f64 logarithm, cpg_f64 lambda) {
  const cpg_f64 exponent = lambda * logarithm;
  if (lambda == 0 || fabs(exponent) < CPG_ROUNDING) return logarithm;
  if (!(exponent > 700)) return expm1(exponent) / lambda;
  return copysign(exp(exponent - log(fabs(lambda))), lambda);
}

/* The logarithm of what was transformed into y. */
CPG_FUNCTION cpg_f64 cpg_undo_box_cox(cpg_f64 y, cpg_f64 lambda) {
  const cpg_f64 product = lambda * y;
  if (lambda == 0 || fabs(product) < CPG_ROUNDING) return y;
  return (product > 1e300 ? log(fabs(lambda)) + log(fabs(y)) : log1p(product)) / lambda;
}

OF_TWO(boxcox, x, lambda) { return cpg_box_cox(log(x), lambda); }
OF_TWO(boxcox1p, x, lambda) { return cpg_box_cox(log1p(x), lambda); }
OF_TWO(inv_boxcox, y, lambda) { return exp(cpg_undo_box_cox(y, lambda)); }
OF_TWO(inv_boxcox1p, y, lambda) { return expm1(cpg_undo_box_cox(y, lambda)); }

OF_ONE(erfi, x) { return cpg_erfi_f64(x); }
OF_ONE(dawsn, x) { return cpg_dawson_f64(x); }
OF_COMPLEX(erf, z) { return cpg_erf_c128(z); }
OF_COMPLEX(erfc, z) { return cpg_erfc_c128(z); }
OF_COMPLEX(erfcx, z) { return cpg_erfcx_c128(z); }
OF_COMPLEX(erfi, z) { return cpg_erfi_c128(z); }
OF_COMPLEX(dawsn, z) { return cpg_dawson_c128(z); }
OF_COMPLEX(wofz, z) { return cpg_erfcx_c128(cpg_over_i_c128(z)); }
OF_COMPLEX(expm1, z) { return cpg_expm1_c128(z); }
OF_COMPLEX(ndtr, z) { return SCALE(cpg_erfc_c128(SCALE(z, -ROOT_HALF)), 0.5); }

/* The sign of a zero chooses the side of the cut. */
OF_COMPLEX(log1p, z) {
  const cpg_c128 y = cpg_log1p_c128(z);
  return PAIR(y.re, copysign(y.im, z.im));
}

/* The principal value. The Gaussian factor of either tail stays a logarithm while it is large. */
OF_COMPLEX(log_ndtr, z) {
  const cpg_c128 t = SCALE(z, z.re > 0 ? ROOT_HALF : -ROOT_HALF);
  const cpg_c128 exponent = PAIR((t.im - t.re) * (t.im + t.re), -2 * t.re * t.im);
  const cpg_c128 tail = MULTIPLY(SCALE(cpg_erfcx_c128(t), 0.5), cpg_phase(exponent.im));
  if (z.re > 0 && exponent.re < 100) return cpg_log1p_c128(SCALE(tail, -exp(exponent.re)));
  return SHIFT(cpg_log_apart(z.re > 0 ? cpg_uminus_c128(tail) : tail), exponent.re);
}

OF_TWO_COMPLEX(xlogy, x, y) {
  if (cpg_eq_c128_f64(x, 0) && !cpg_isnan_c128(y)) return PAIR(0, 0);
  return cpg_times_c128(x, cpg_log_c128(y));
}

OF_TWO_COMPLEX(xlog1py, x, y) {
  if (cpg_eq_c128_f64(x, 0) && !cpg_isnan_c128(y)) return PAIR(0, 0);
  return cpg_times_c128(x, cpg_formula_log1p_c128(y));
}
