/* What the special functions share. */

CPG_FUNCTION_APART cpg_c128 cpg_quotient_apart(cpg_c128 a, cpg_c128 b) {
  return cpg_plain_quotient_c128(a, b);
}

CPG_FUNCTION_APART cpg_c128 cpg_phase(cpg_f64 angle) { return cpg_polar_f64(1, angle); }
CPG_FUNCTION_APART cpg_c128 cpg_root_apart(cpg_c128 z) { return cpg_sqrt_c128(z); }
CPG_FUNCTION_APART cpg_c128 cpg_log_apart(cpg_c128 z) { return cpg_log_c128(z); }

/* `factor * exp (z)`, where the exponential alone may be out of range. */
CPG_FUNCTION_APART cpg_c128 cpg_times_exp(cpg_c128 factor, cpg_c128 z) {
  const cpg_f64 root = exp(z.re / 2);
  if (z.im != 0) factor = MULTIPLY(factor, cpg_phase(z.im));
  return PAIR(factor.re == 0 ? 0 : factor.re * root * root,
              factor.im == 0 ? 0 : factor.im * root * root);
}

/* `exp (i * pi * x)`, exact where x is a multiple of a half. */
CPG_FUNCTION cpg_c128 cpg_half_turns(cpg_f64 x) {
  const cpg_f64 quarters = rint(2 * x), quadrant = quarters - 4 * floor(quarters / 4);
  cpg_c128 z = x == quarters / 2 ? PAIR(1, 0) : cpg_phase(CPG_PI * (x - quarters / 2));
  if (quadrant == 1 || quadrant == 3) z = cpg_times_i_c128(z);
  return quadrant >= 2 ? cpg_uminus_c128(z) : z;
}

/* The real `value` of a function that Octave reaches by turning through pi. The rounding of that
 * angle leaves an imaginary part, which makes the whole array complex. */
CPG_FUNCTION cpg_c128 cpg_as_if_turned(cpg_f64 value) { return PAIR(value, value * CPG_ROUNDING); }

/* For x from -1/2 to 1/2, `1 / gamma (1 + x)` is `1 + x * (odd + x * even)` by 5.7.1, where both
 * are even in x. Gives `odd` and `even`. */
CPG_FUNCTION cpg_c128 cpg_reciprocal_gamma_parts(cpg_f64 x) {
  const cpg_f64 taylor[20] = {
      0.57721566490153286,    -0.65587807152025388,   -0.042002635034095236,
      0.16653861138229149,    -0.042197734555544337,  -0.0096219715278769736,
      0.0072189432466630995,  -0.0011651675918590651, -2.1524167411495097e-4,
      1.2805028238811619e-4,  -2.0134854780788239e-5, -1.2504934821426707e-6,
      1.1330272319816959e-6,  -2.0563384169776071e-7, 6.1160951044814158e-9,
      5.0020076444692229e-9,  -1.1812745704870201e-9, 1.0434267116911005e-10,
      7.7822634399050713e-12, -3.696805618642206e-12};
  cpg_c128 parts = PAIR(0, 0);
  UNROLLED
  for (int k = 18; k >= 0; k -= 2)
    parts = PAIR(FUSED(parts.re, x * x, taylor[k]), FUSED(parts.im, x * x, taylor[k + 1]));
  return parts;
}

/* `log (gamma (1 + a))`, also where the sum would lose a. */
CPG_FUNCTION_APART cpg_f64 cpg_log_factorial(cpg_f64 a) {
  if (a > 0.5) return lgamma(1 + a);
  const cpg_c128 parts = cpg_reciprocal_gamma_parts(a);
  return -log1p(a * (parts.re + a * parts.im));
}

/* `u - log (1 + u)`, given both u and 1 + u. Near 0 it is a series in u / (2 + u), from 4.6.4. */
CPG_FUNCTION cpg_f64 cpg_deviance(cpg_f64 u, cpg_f64 one_more) {
  if (!(u > -0.4 && u < 0.65)) return u - log(one_more);
  const cpg_f64 v = u / (2 + u);
  cpg_f64 series = 0;
  UNROLLED
  for (int odd = 27; odd >= 3; odd -= 2) series = (series + 2.0 / odd) * (v * v);
  return v * (u - series);
}
