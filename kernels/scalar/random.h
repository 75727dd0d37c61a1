/* Random numbers, as pure functions of a counter and a key. */

/* Philox4x32-10 (Salmon and others, 2011): the four words that cuRAND gives for the seed `key` at
 * the offset `4 * counter`. Returns the first two, and `*more` gets the others. */
CPG_FUNCTION cpg_u64 cpg_philox(cpg_i64 counter, cpg_i64 key, cpg_u64 *more) {
  cpg_u32 a = (cpg_u32)counter, b = (cpg_u32)((cpg_u64)counter >> 32), c = 0, d = 0;
  cpg_u32 low_key = (cpg_u32)key, high_key = (cpg_u32)((cpg_u64)key >> 32);
  for (int round = 0; round < 10; round++) {
    const cpg_u64 first = (cpg_u64)0xD2511F53U * a, second = (cpg_u64)0xCD9E8D57U * c;
    a = (cpg_u32)(second >> 32) ^ b ^ low_key;
    b = (cpg_u32)second;
    c = (cpg_u32)(first >> 32) ^ d ^ high_key;
    d = (cpg_u32)first;
    low_key += 0x9E3779B9U;
    high_key += 0xBB67AE85U;
  }
  *more = (cpg_u64)d << 32 | c;
  return (cpg_u64)b << 32 | a;
}

/* A multiple of 2^-53, strictly between 0 and 1. */
CPG_FUNCTION cpg_f64 cpg_fraction(cpg_u64 bits) {
  return (cpg_f64)(cpg_i64)(bits >> 11 != 0 ? bits >> 11 : 1) * 0x1p-53;
}

CPG_FUNCTION cpg_i64 cpg_random_bits_i64(cpg_i64 counter, cpg_i64 key) {
  cpg_u64 more = 0;
  return (cpg_i64)cpg_philox(counter, key, &more);
}

CPG_FUNCTION cpg_f64 cpg_uniform_i64(cpg_i64 counter, cpg_i64 key) {
  return cpg_fraction((cpg_u64)cpg_random_bits_i64(counter, key));
}

/* Large arrays do meet a zero among 24 bits, and the other bits then stand in. */
CPG_FUNCTION cpg_f32 cpg_uniform_single_i64(cpg_i64 counter, cpg_i64 key) {
  const cpg_u64 bits = (cpg_u64)cpg_random_bits_i64(counter, key);
  const cpg_u32 leading = (cpg_u32)(bits >> 40);
  return (cpg_f32)(leading != 0 ? leading : (cpg_u32)bits >> 8 | 1) * 0x1p-24F;
}

/* Box and Muller's method, which has no branch for threads to differ on. */
CPG_FUNCTION cpg_f64 cpg_normal_i64(cpg_i64 counter, cpg_i64 key) {
  cpg_u64 turn = 0;
  const cpg_f64 tail = cpg_fraction(cpg_philox(counter, key, &turn));
  return sqrt(-2 * log(tail)) * cos(CPG_PI * cpg_fraction(turn));
}

/* Small fractions keep all their bits, so that the tails are as long as in double. */
CPG_FUNCTION cpg_f32 cpg_normal_single_i64(cpg_i64 counter, cpg_i64 key) {
  cpg_u64 turn = 0;
  const cpg_f32 tail = (cpg_f32)(cpg_philox(counter, key, &turn) >> 11 | 1) * 0x1p-53F;
  const cpg_f32 angle = (cpg_f32)(cpg_u32)(turn >> 32) * (cpg_f32)(CPG_PI * 0x1p-32);
  return sqrtf(-2 * logf(fminf(tail, 1 - 0x1p-24F))) * cosf(angle);
}

/* The rest draw as often as they need to. */

/* From 0 to `range - 1`, both unsigned; 0 stands for 2^64. The last, partial run of remainders is
 * drawn again, so there is no bias. */
CPG_FUNCTION cpg_i64 cpg_random_below_i64(cpg_i64 range, cpg_i64 key) {
  for (cpg_i64 counter = 0;; counter++) {
    const cpg_u64 bits = (cpg_u64)cpg_random_bits_i64(counter, key);
    const cpg_u64 remainder = range == 0 ? bits : bits % (cpg_u64)range;
    if (bits - remainder <= 0 - (cpg_u64)range) return (cpg_i64)remainder;
  }
}

/* Marsaglia and Tsang's method (2000). */
CPG_FUNCTION cpg_f64 cpg_random_gamma_f64_i64(cpg_f64 shape, cpg_i64 key) {
  if (!(shape > 0 && shape < cpg_infinity_f64())) return cpg_nan_f64();
  const cpg_f64 middle = (shape < 1 ? shape + 1 : shape) - 1.0 / 3, spread = 1 / (3 * sqrt(middle));
  for (cpg_i64 counter = 0;; counter += 2) {
    const cpg_f64 x = cpg_normal_i64(counter, key), root = 1 + spread * x;
    const cpg_f64 cube = root * root * root;
    cpg_u64 more = 0;
    const cpg_f64 u = cpg_fraction(cpg_philox(counter + 1, key, &more));
    if (cube > 0 && (u < 1 - 0.0331 * (x * x) * (x * x) ||
                     log(u) < x * x / 2 + middle * (1 - cube + log(cube))))
      return middle * cube * (shape < 1 ? exp(log(cpg_fraction(more)) / shape) : 1);
  }
}

/* Hoermann's transformed rejection (1993), for a mean of 10 or more. */
CPG_FUNCTION cpg_f64 cpg_poisson_by_rejection(cpg_f64 mean, cpg_i64 key) {
  const cpg_f64 b = 0.931 + 2.53 * sqrt(mean), a = 0.02483 * b - 0.059;
  for (cpg_i64 counter = 0;; counter++) {
    cpg_u64 more = 0;
    const cpg_f64 u = cpg_fraction(cpg_philox(counter, key, &more)) - 0.5, v = cpg_fraction(more);
    const cpg_f64 edge = 0.5 - fabs(u), k = floor((2 * a / edge + b) * u + mean + 0.43);
    if (edge >= 0.07 && v <= 0.9277 - 3.6224 / (b - 2)) return k;
    if (k < 0 || (edge < 0.013 && v > edge)) continue;
    const cpg_f64 height = v * (1.1239 + 1.1328 / (b - 3.4)) / (a / (edge * edge) + b);
    if (log(height) <= k * log(mean) - mean - cpg_lgamma_f64(k + 1)) return k;
  }
}

CPG_FUNCTION cpg_f64 cpg_random_poisson_f64_i64(cpg_f64 mean, cpg_i64 key) {
  if (!(mean >= 0 && mean < cpg_infinity_f64())) return cpg_nan_f64();
  /* Here rounding would upset the test of rejection more than the skew upsets this. */
  if (mean > 1e9) return floor(mean + sqrt(mean) * cpg_normal_i64(0, key) + 0.5);
  if (mean >= 10) return cpg_poisson_by_rejection(mean, key);
  cpg_f64 rest = cpg_uniform_i64(0, key), chance = exp(-mean);
  int k = 0;
  while (rest > chance && chance > 0x1p-60) {
    rest -= chance;
    k++;
    chance *= mean / k;
  }
  return k;
}
