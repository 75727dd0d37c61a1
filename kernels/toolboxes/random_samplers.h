/* Distributions that are drawn in a loop. Each element has a sequence of its own, keyed by one
 * value of a generator's counter. Parameters outside a domain give some value, and never a loop
 * without end. */
#ifndef CPG_TOOLBOXES_RANDOM_SAMPLERS_H
#define CPG_TOOLBOXES_RANDOM_SAMPLERS_H

#include "../scalar.h"

#define CPG_SAMPLER_OUT 0
#define CPG_SAMPLER_KEY 1
#define CPG_SAMPLER_COUNTER 2
#define CPG_SAMPLER_COUNT 3     /* of the indices */
#define CPG_SAMPLER_ARRAYS 4    /* three: a parameter's doubles, or NULL if it is a constant */
#define CPG_SAMPLER_CONSTANTS 7 /* three */
#define CPG_SAMPLER_CATEGORIES 10
#define CPG_SAMPLER_SHARED 11 /* whether all indices have the same chances */
#define CPG_SAMPLER_WORDS 12

CPG_FUNCTION cpg_f64 cpg_sampler_parameter(cpg_i64 index, const cpg_word *words, int k) {
  const cpg_f64 *values = (const cpg_f64 *)words[CPG_SAMPLER_ARRAYS + k].in;
  return values ? values[index] : words[CPG_SAMPLER_CONSTANTS + k].f64;
}

CPG_FUNCTION cpg_i64 cpg_sampler_key(cpg_i64 index, const cpg_word *words) {
  return cpg_random_bits_i64((cpg_i64)(words[CPG_SAMPLER_COUNTER].u64 + (cpg_u64)index),
                             words[CPG_SAMPLER_KEY].i64);
}

/* For a small mean, and a chance of at most a half. */
CPG_FUNCTION cpg_f64 cpg_binomial_by_inversion(cpg_f64 trials, cpg_f64 chance, cpg_f64 rest) {
  const cpg_f64 odds = chance / (1 - chance);
  cpg_f64 k = 0, mass = exp(trials * log1p(-chance));
  while (rest > mass && k < trials && mass > 0x1p-100) {
    rest -= mass;
    k += 1;
    mass *= odds * (trials + 1 - k) / k;
  }
  return k;
}

/* Counts the uniform numbers below `chance` among `trials`. Their median is a beta number, and only
 * those on one side of it remain in doubt, so each step halves them (Devroye, 1986, X.4.3). A step
 * takes two values of the counter, `stride` apart. A mean below `least_mean` is left to inversion.
 */
CPG_FUNCTION cpg_f64 cpg_binomial_count(cpg_f64 trials, cpg_f64 chance, cpg_f64 least_mean,
                                        cpg_u64 counter, cpg_u64 stride, cpg_i64 key) {
  cpg_f64 count = 0;
  for (; trials >= 1 && trials <= 0x1p53; counter += 2 * stride) {
    const cpg_f64 lesser = fmax(0.0, fmin(chance, 1 - chance));
    if (trials * lesser < least_mean) {
      const cpg_f64 k =
          cpg_binomial_by_inversion(trials, lesser, cpg_uniform_i64((cpg_i64)counter, key));
      return count + (chance > 0.5 ? trials - k : k);
    }
    const cpg_f64 place = floor(trials / 2) + 1;
    const cpg_f64 below =
        cpg_random_gamma_f64_i64(place, cpg_random_bits_i64((cpg_i64)counter, key));
    const cpg_f64 above = cpg_random_gamma_f64_i64(
        trials + 1 - place, cpg_random_bits_i64((cpg_i64)(counter + stride), key));
    const cpg_f64 middle = below / (below + above);
    if (middle < chance || chance >= 1) {
      count += place;
      trials -= place;
      chance = (chance - middle) / (1 - middle);
    } else {
      trials = place - 1;
      chance /= middle;
    }
  }
  return count;
}

CPG_FUNCTION void cpg_sample_binomial(cpg_i64 index, const cpg_word *words) {
  ((cpg_i64 *)words[CPG_SAMPLER_OUT].out)[index] = (cpg_i64)cpg_binomial_count(
      floor(cpg_sampler_parameter(index, words, 0)), cpg_sampler_parameter(index, words, 1), 0,
      words[CPG_SAMPLER_COUNTER].u64 + (cpg_u64)index, words[CPG_SAMPLER_COUNT].u64,
      words[CPG_SAMPLER_KEY].i64);
}

/* One index for each row of the result. Each category takes a binomial share of what is left. */
CPG_FUNCTION void cpg_sample_multinomial(cpg_i64 index, const cpg_word *words) {
  const cpg_i64 rows = words[CPG_SAMPLER_COUNT].i64, last = words[CPG_SAMPLER_CATEGORIES].i64 - 1;
  const cpg_i64 key = cpg_sampler_key(index, words);
  const cpg_f64 *chances = (const cpg_f64 *)words[CPG_SAMPLER_ARRAYS + 1].in;
  cpg_i64 *out = (cpg_i64 *)words[CPG_SAMPLER_OUT].out + index;
  cpg_f64 trials = floor(cpg_sampler_parameter(index, words, 0)), rest = 1;
  for (cpg_i64 k = 0; k < last; k++) {
    const cpg_f64 chance = chances[words[CPG_SAMPLER_SHARED].i64 ? k : index + k * rows];
    const cpg_f64 share = chance < rest ? chance / rest : chance > 0 ? 1.0 : 0.0;
    const cpg_f64 count = cpg_binomial_count(trials, share, 32, (cpg_u64)k << 7, 1, key);
    out[k * rows] = (cpg_i64)count;
    trials -= count;
    rest -= chance;
  }
  out[last * rows] = (cpg_i64)trials;
}

/* The logarithm of what divides the chance of finding `k` of the `few` among `drawn`. */
CPG_FUNCTION_APART cpg_f64 cpg_hypergeometric_divisor(cpg_f64 k, cpg_f64 few, cpg_f64 many,
                                                      cpg_f64 drawn) {
  return lgamma(k + 1) + lgamma(few - k + 1) + lgamma(drawn - k + 1) + lgamma(many - drawn + k + 1);
}

/* Stadlober's ratio of uniforms (1990), if at most half of all are drawn. */
CPG_FUNCTION cpg_f64 cpg_hypergeometric_by_ratio(cpg_f64 few, cpg_f64 many, cpg_f64 drawn,
                                                 cpg_i64 key) {
  const cpg_f64 total = few + many, mean = drawn * few / total;
  const cpg_f64 spread = sqrt(mean * (many / total) * (total - drawn) / (total - 1) + 0.5);
  /* 2 sqrt (2 / e), and 3 - 2 sqrt (3 / e). */
  const cpg_f64 width = 1.7155277699214135 * spread + 0.8989161620588988;
  const cpg_f64 mode = floor((drawn + 1) * (few + 1) / (total + 2));
  const cpg_f64 peak = cpg_hypergeometric_divisor(mode, few, many, drawn);
  for (cpg_i64 counter = 0;; counter++) {
    cpg_u64 more = 0;
    const cpg_f64 u = cpg_fraction(cpg_philox(counter, key, &more));
    const cpg_f64 k = floor(mean + 0.5 + width * (cpg_fraction(more) - 0.5) / u);
    if (k >= 0 && k <= fmin(few, drawn) &&
        2 * log(u) <= peak - cpg_hypergeometric_divisor(k, few, many, drawn))
      return k;
  }
}

/* Draws one by one. The two counts that are not `total` may change places. */
CPG_FUNCTION cpg_f64 cpg_hypergeometric_by_urn(cpg_f64 total, cpg_f64 marked, cpg_f64 drawn,
                                               cpg_i64 key) {
  cpg_f64 k = 0;
  for (int j = 0; j < drawn; j++)
    if (cpg_uniform_i64(j, key) * (total - j) < marked - k) k += 1;
  return k;
}

CPG_FUNCTION void cpg_sample_hypergeometric(cpg_i64 index, const cpg_word *words) {
  const cpg_f64 good = floor(cpg_sampler_parameter(index, words, 0));
  const cpg_f64 bad = floor(cpg_sampler_parameter(index, words, 1)), total = good + bad;
  const cpg_f64 sample = floor(cpg_sampler_parameter(index, words, 2));
  const cpg_f64 few = fmin(good, bad), drawn = fmin(sample, total - sample);
  const cpg_i64 key = cpg_sampler_key(index, words);
  cpg_f64 k = 0;
  if (few > 0 && drawn > 0 && total < 1e10)
    k = fmin(few, drawn) <= 10
            ? cpg_hypergeometric_by_urn(total, fmax(few, drawn), fmin(few, drawn), key)
            : cpg_hypergeometric_by_ratio(few, total - few, drawn, key);
  if (good > bad) k = drawn - k;
  ((cpg_i64 *)words[CPG_SAMPLER_OUT].out)[index] = (cpg_i64)(drawn < sample ? good - k : k);
}

/* Devroye's rejection (1986, X.6.1). Its Pareto numbers are cut off where int64 ends: otherwise,
 * for an exponent near 1, nearly all would be too large. */
CPG_FUNCTION cpg_f64 cpg_zipf_number(cpg_f64 excess, cpg_i64 key) {
  if (!(excess > 0 && excess < 1000)) return 1;
  const cpg_f64 within = expm1(-63 * CPG_LN2 * excess), bound = -expm1(-CPG_LN2 * excess);
  for (cpg_i64 counter = 0;; counter++) {
    cpg_u64 more = 0;
    const cpg_f64 u = cpg_fraction(cpg_philox(counter, key, &more));
    const cpg_f64 x = floor(exp(-log1p(within * u) / excess));
    if (x <= 1) return 1;
    if (x < 0x1p63 && cpg_fraction(more) * x * -expm1(-excess * log1p(1 / x)) <= bound) return x;
  }
}

CPG_FUNCTION void cpg_sample_zipf(cpg_i64 index, const cpg_word *words) {
  ((cpg_i64 *)words[CPG_SAMPLER_OUT].out)[index] = (cpg_i64)cpg_zipf_number(
      cpg_sampler_parameter(index, words, 0) - 1, cpg_sampler_key(index, words));
}

/* Best and Fisher's rejection (1979), between the limits of a uniform and a normal angle. */
CPG_FUNCTION cpg_f64 cpg_von_mises_angle(cpg_f64 kappa, cpg_i64 key) {
  if (!(kappa <= 1e6)) return cpg_normal_i64(0, key) / sqrt(kappa);
  if (kappa < 1e-12) return CPG_PI * (2 * cpg_uniform_i64(0, key) - 1);
  const cpg_f64 r = (1 + sqrt(1 + 4 * kappa * kappa)) / (2 * kappa);
  for (cpg_i64 counter = 0;; counter++) {
    cpg_u64 more = 0;
    const cpg_u64 bits = cpg_philox(counter, key, &more);
    const cpg_f64 z = cos(CPG_PI * cpg_fraction(bits)), v = cpg_fraction(more);
    const cpg_f64 cosine = (1 + r * z) / (r + z), c = kappa * (r - cosine);
    if (c * (2 - c) > v || log(c / v) + 1 >= c)
      return (bits & 1 ? -1 : 1) * acos(fmax(-1.0, fmin(cosine, 1.0)));
  }
}

CPG_FUNCTION void cpg_sample_von_mises(cpg_i64 index, const cpg_word *words) {
  const cpg_f64 angle =
      cpg_sampler_parameter(index, words, 0) +
      cpg_von_mises_angle(cpg_sampler_parameter(index, words, 1), cpg_sampler_key(index, words));
  ((cpg_f64 *)words[CPG_SAMPLER_OUT].out)[index] =
      fabs(angle) <= CPG_PI ? angle : remainder(angle, 2 * CPG_PI);
}

#endif
