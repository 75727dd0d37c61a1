/* Bessel functions of a small whole order n, for a positive finite x. J and Y are the library's. */

/* Hankel's expansion 10.40.1 for large x, and else the power series 10.25.2. */
CPG_FUNCTION cpg_f64 cpg_whole_order_i(int n, cpg_f64 x, cpg_b8 scaled) {
  cpg_f64 term = 1, sum = 1;
  if (x > 22 + 0.5 * n * n) {
    for (int k = 1; k < 40 && fabs(term) > CPG_ROUNDING; k++) {
      term *= ((2 * k - 1) * (2 * k - 1) - 4 * n * n) / (8 * k * x);
      sum += term;
    }
    return sum / sqrt(2 * CPG_PI) / sqrt(x) * (scaled ? 1 : exp(x));
  }
  const cpg_f64 square = x * x / 4;
  /* Two terms share a division. */
  for (cpg_f64 k = 1; term > CPG_ROUNDING * sum; k += 2) {
    const cpg_f64 second = (k + 1) * (k + 1 + n);
    term *= square / (k * (k + n) * second);
    sum = fma(term, second + square, sum);
    term *= square;
  }
  for (int k = 1; k <= n; k++) sum *= x / (2 * k);
  return scaled ? sum * exp(-x) : sum;
}

/* K of orders 0 and 1 up to 2: the series 10.31.2, and the Wronskian 10.28.2. */
CPG_FUNCTION cpg_c128 cpg_near_k_pair(cpg_f64 x) {
  cpg_f64 power = 1, weight = 1, harmonic = 0, i0 = 1, i1 = 1, rest = 0;
  UNROLLED
  for (int k = 1; k <= 12; k++) {
    power *= x * x / 4, weight /= k * k, harmonic += 1.0 / k;
    i0 = fma(power, weight, i0);
    i1 = fma(power, weight / (k + 1), i1);
    rest = fma(power, weight * harmonic, rest);
  }
  const cpg_f64 k0 = rest - (log(x / 2) + CPG_EULER) * i0;
  return PAIR(k0, (1 / x - x / 2 * i1 * k0) / i0);
}

/* The same beyond 2, times exp (x). With s^2 = x (cosh t - 1), the integral 10.32.9 is that of a
 * Gaussian times a smooth function, which the trapezoidal rule sums to full precision. */
CPG_FUNCTION cpg_c128 cpg_far_k_pair(cpg_f64 x) {
  const cpg_f64 step = 0.3125, decay = 0.9069606178873836 /* exp (-step^2) */, inverse = 1 / x;
  cpg_f64 weight = 1, fall = decay, k0 = 0.5, excess = 0;
  UNROLLED
  for (int k = 1; k <= 20; k++) {
    weight *= fall, fall *= decay * decay;
    const cpg_f64 square = step * step * k * k, radicand = fma(square / 2, inverse, 1.0);
#if CPG_FOR_GPU
    const cpg_f64 height = rsqrt(radicand);
#else
    const cpg_f64 height = 1 / sqrt(radicand);
#endif
    k0 = fma(height, weight, k0);
    excess = fma(height, weight * square, excess);
  }
  return SCALE(PAIR(k0, k0 + excess * inverse), step * sqrt(2 * inverse));
}

CPG_FUNCTION cpg_f64 cpg_whole_order_k(int n, cpg_f64 x, cpg_b8 scaled) {
  const cpg_b8 near = x <= 2;
  cpg_c128 pair = near ? cpg_near_k_pair(x) : cpg_far_k_pair(x);
  for (int k = 1; k < n; k++) pair = PAIR(pair.im, pair.re + 2 * k / x * pair.im);
  return (n == 0 ? pair.re : pair.im) * (near == scaled ? exp(near ? x : -x) : 1);
}

/* `member` is one of J, Y, I and K, and `order` may be negative. */
CPG_FUNCTION cpg_f64 cpg_whole_order(int member, int order, cpg_f64 x, cpg_b8 scaled) {
  const int n = order < 0 ? -order : order;
  if (member == CPG_MEMBER_I) return cpg_whole_order_i(n, x, scaled);
  if (member == CPG_MEMBER_K) return cpg_whole_order_k(n, x, scaled);
  const cpg_f64 sign = order % 2 < 0 ? -1 : 1;
  if (member == CPG_MEMBER_J) return sign * (n == 0 ? j0(x) : n == 1 ? j1(x) : jn(n, x));
  return sign * (n == 0 ? y0(x) : n == 1 ? y1(x) : yn(n, x));
}
