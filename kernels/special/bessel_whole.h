/* Bessel functions of a small whole order n, for a positive finite x. CUDA has some of them, but
 * past 8 they keep only 11 digits, and fewer further out. */

/* From here Hankel's expansions reach full precision, for the orders 0 and 1. */
#define FAR 20

/* Their even and odd terms, by 10.17.1. `square` is that of `inverse`, or its negative. */
CPG_FUNCTION cpg_c128 cpg_hankel_sums(int n, cpg_f64 inverse, cpg_f64 square) {
  cpg_f64 coefficient = 1, power = 1, even = 0, odd = 0;
  UNROLLED
  for (int k = 1; k < 24; k += 2) {
    even = FUSED(coefficient, power, even);
    coefficient *= (4 * n * n - (2 * k - 1) * (2 * k - 1)) / (8.0 * k);
    odd = FUSED(coefficient, power, odd);
    coefficient *= (4 * n * n - (2 * k + 1) * (2 * k + 1)) / (8.0 * (k + 1));
    power *= square;
  }
  return PAIR(even, odd * inverse);
}

/* Climbs from the orders 0 and 1 by 10.6.1 or 10.29.1, which differ in signs. `slope` is 2 / x. */
CPG_FUNCTION cpg_f64 cpg_climb_orders(int n, cpg_c128 pair, cpg_f64 slope, cpg_f64 sign) {
  ROLLED
  for (int k = 1; k < n; k++) pair = PAIR(pair.im, FUSED(k * slope, pair.im, sign * pair.re));
  return n == 0 ? pair.re : pair.im;
}

/* J or Y far out: 10.17.3 and 10.17.4. */
CPG_FUNCTION cpg_f64 cpg_far_cylinder(int n, cpg_f64 x, cpg_b8 second) {
  const cpg_f64 inverse = 1 / x, sine = sin(x), cosine = cos(x);
  const cpg_c128 turn = PAIR(cosine + sine, sine - cosine);
  cpg_c128 h0 = turn, h1 = turn;
  if (n != 1) h0 = MULTIPLY(cpg_hankel_sums(0, inverse, -inverse * inverse), turn);
  if (n != 0) h1 = MULTIPLY(cpg_hankel_sums(1, inverse, -inverse * inverse), turn);
  const cpg_c128 pair = second ? PAIR(h0.im, -h1.re) : PAIR(h0.re, h1.im);
  return cpg_climb_orders(n, pair, 2 * inverse, -1) * (1 / sqrt(CPG_PI)) / sqrt(x);
}

/* J or Y nearer in. Miller's algorithm runs down on `J (k, x) / (x / 2)^k`, which stays in range,
 * and is normalised by 10.12.4. Y comes from Neumann's series 10.23.16 and 10.23.17. */
CPG_FUNCTION cpg_f64 cpg_near_cylinder(int n, cpg_f64 x, cpg_b8 second) {
  const cpg_f64 square = x * x / 4;
  cpg_f64 even = 1, odd = 0, wanted = 0, sum = 0, sum0 = 0, sum1 = 0;
  UNROLLED
  for (int k = 26; k > 0; k--) {
    sum = FUSED(sum, square, even);
    sum0 = FUSED(sum0, -square, even * (1.0 / k));
    sum1 = FUSED(sum1, -square, odd * ((2.0 * k + 1) / (k * (k + 1))));
    odd = FUSED(2.0 * k, even, -square * odd);
    even = FUSED(2.0 * k - 1, odd, -square * even);
    if (2 * k - 2 <= CPG_MOST_SMALL_ORDER && n / 2 == k - 1) wanted = n % 2 ? odd : even;
  }
  const cpg_f64 total = FUSED(2 * square, sum, even);
  if (!second) {
    wanted /= total;
    ROLLED
    for (int k = 0; k < n; k++) wanted *= x / 2;
    return wanted;
  }
  const cpg_f64 logarithm = log(x / 2) + CPG_EULER, inverse = 1 / x;
  const cpg_f64 scale = 2 / CPG_PI / total, y0 = (logarithm * even + 2 * square * sum0) * scale;
  const cpg_f64 y1 =
      x / 2 * ((logarithm - 1) * odd + square * sum1) * scale - even * scale * inverse;
  return cpg_climb_orders(n, PAIR(y0, y1), 2 * inverse, -1);
}

/* I of the order 0 or 1 by the power series 10.25.2, or far out and scaled by 10.40.1. */
CPG_FUNCTION cpg_f64 cpg_lowest_order_i(int n, cpg_f64 x) {
  if (x > FAR) {
    const cpg_f64 inverse = 1 / x;
    const cpg_c128 sums = cpg_hankel_sums(n, inverse, inverse * inverse);
    return (sums.re - sums.im) * (1 / sqrt(2 * CPG_PI)) / sqrt(x);
  }
  cpg_f64 sum = 1, weight = 1;
  UNROLLED
  for (int k = 34; k > 0; k--) {
    weight *= k * (k + n);
    sum = FUSED(sum, x * x / 4, weight);
  }
  return sum / weight * (n ? x / 2 : 1);
}

CPG_FUNCTION cpg_f64 cpg_whole_order_i(int n, cpg_f64 x, cpg_b8 scaled) {
  /* Climbing loses a factor of exp (n^2 / x). Otherwise Miller's algorithm gives the ratio. */
  const cpg_b8 climbs = n == 1 || 2 * x > n * n;
  cpg_f64 y = n == 1 ? 0 : cpg_lowest_order_i(0, x);
  if (n > 0 && climbs) {
    y = cpg_climb_orders(n, PAIR(y, cpg_lowest_order_i(1, x)), n > 1 ? -2 / x : 0, 1);
  } else if (n > 0) {
    cpg_f64 here = 1, above = 0, wanted = 0;
    ROLLED
    for (int k = 8 + (int)sqrt(n * n + 40 * x); k > 0; k--) {
      wanted = k == n ? here * (x / 2) : wanted * (x / 2);
      const cpg_f64 below = FUSED((cpg_f64)k, here, x * x / 4 * above);
      above = here, here = below;
    }
    y *= wanted / here;
  }
  return (x > FAR) == scaled ? y : y * exp(scaled ? -x : x);
}

/* K of orders 0 and 1 up to 2: the series 10.31.2, and the Wronskian 10.28.2. */
CPG_FUNCTION cpg_c128 cpg_near_k_pair(cpg_f64 x) {
  cpg_f64 power = 1, weight = 1, harmonic = 0, i0 = 1, i1 = 1, rest = 0;
  UNROLLED
  for (int k = 1; k <= 12; k++) {
    power *= x * x / 4, weight /= k * k, harmonic += 1.0 / k;
    i0 = FUSED(power, weight, i0);
    i1 = FUSED(power, weight / (k + 1), i1);
    rest = FUSED(power, weight * harmonic, rest);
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
    const cpg_f64 square = step * step * k * k, radicand = FUSED(square / 2, inverse, 1.0);
#if CPG_FOR_GPU
    const cpg_f64 height = rsqrt(radicand);
#else
    const cpg_f64 height = 1 / sqrt(radicand);
#endif
    k0 = FUSED(height, weight, k0);
    excess = FUSED(height, weight * square, excess);
  }
  return SCALE(PAIR(k0, k0 + excess * inverse), step * sqrt(2 * inverse));
}

CPG_FUNCTION cpg_f64 cpg_whole_order_k(int n, cpg_f64 x, cpg_b8 scaled) {
  const cpg_b8 near = x <= 2;
  const cpg_c128 pair = near ? cpg_near_k_pair(x) : cpg_far_k_pair(x);
  return cpg_climb_orders(n, pair, 2 / x, 1) * (near == scaled ? exp(near ? x : -x) : 1);
}

/* `member` is one of J, Y, I and K, and `order` may be negative. */
CPG_FUNCTION cpg_f64 cpg_whole_order(int member, int order, cpg_f64 x, cpg_b8 scaled) {
  const int n = order < 0 ? -order : order;
  if (member == CPG_MEMBER_I) return cpg_whole_order_i(n, x, scaled);
  if (member == CPG_MEMBER_K) return cpg_whole_order_k(n, x, scaled);
  const cpg_b8 second = member == CPG_MEMBER_Y;
  const cpg_f64 y = x > FAR ? cpg_far_cylinder(n, x, second) : cpg_near_cylinder(n, x, second);
  return order % 2 < 0 ? -y : y;
}

#undef FAR
