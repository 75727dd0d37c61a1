/* Distributions that are drawn in a loop. Each element has a sequence of its own, keyed by one
 * value of a generator's counter. Parameters outside a domain give some value, and never a loop
 * without end.
 *
 * A warp repeats a rejection until its unluckiest thread is done, so candidates are judged in
 * single precision. Doubles decide only those that its rounding leaves in doubt, so it changes no
 * draw. */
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

/* The divisor at `k` less that at the mode, by Stirling's series, with a bound on its error in
 * `*doubt`. `cells` are the divisor's four counts at the mode, each with a half added, and `slope`
 * is the logarithm of their odds ratio. */
CPG_FUNCTION cpg_f32 cpg_hypergeometric_fall(cpg_f64 past_mode, const cpg_f64 *cells, cpg_f32 slope,
                                             cpg_f32 *doubt) {
  const cpg_f32 distance = (cpg_f32)past_mode;
  cpg_f32 fall = distance * slope, size = 1 + fabsf(distance), remainder = 0;
  for (int j = 0; j < 4; j++) {
    const cpg_b8 grows = j == 0 || j == 3;
    const cpg_f32 count = (cpg_f32)(cells[j] + (grows ? past_mode : -past_mode));
    const cpg_f32 inverse = 1 / count, inverse_at_mode = 1 / (cpg_f32)cells[j];
    const cpg_f32 term = count * log1pf((grows ? distance : -distance) * inverse_at_mode);
    fall += term - (inverse - inverse_at_mode) * (1.0F / 24);
    size += fabsf(term);
    remainder += inverse * inverse * inverse + inverse_at_mode * inverse_at_mode * inverse_at_mode;
  }
  *doubt = 2e-6F * size + 0.0025F * remainder;
  return fall;
}

/* Stadlober's ratio of uniforms (1990), if at most half of all are drawn. */
CPG_FUNCTION cpg_f64 cpg_hypergeometric_by_ratio(cpg_f64 few, cpg_f64 many, cpg_f64 drawn,
                                                 cpg_i64 key) {
  const cpg_f64 total = few + many, mean = drawn * few / total;
  const cpg_f64 spread = sqrt(mean * (many / total) * (total - drawn) / (total - 1) + 0.5);
  /* 2 sqrt (2 / e), and 3 - 2 sqrt (3 / e). */
  const cpg_f64 width = 1.7155277699214135 * spread + 0.8989161620588988;
  const cpg_f64 mode = floor((drawn + 1) * (few + 1) / (total + 2));
  const cpg_f64 cells[4] = {mode + 0.5, few - mode + 0.5, drawn - mode + 0.5,
                            many - drawn + mode + 0.5};
  const cpg_f32 slope = logf((cpg_f32)(cells[0] * cells[3]) / (cpg_f32)(cells[1] * cells[2]));
  for (cpg_i64 counter = 0;; counter++) {
    cpg_u64 more = 0;
    const cpg_f64 u = cpg_fraction(cpg_philox(counter, key, &more));
    const cpg_f64 k = floor(mean + 0.5 + width * (cpg_fraction(more) - 0.5) / u);
    if (k < 0 || k > fmin(few, drawn)) continue;
    cpg_f32 doubt = 0;
    const cpg_f32 room = -2 * logf((cpg_f32)u);
    const cpg_f32 spare = room - cpg_hypergeometric_fall(k - mode, cells, slope, &doubt);
    if (fabsf(spare) > doubt + 2e-6F * room
            ? spare > 0
            : 2 * log(u) <= cpg_hypergeometric_divisor(mode, few, many, drawn) -
                                cpg_hypergeometric_divisor(k, few, many, drawn))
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

/* The whole part of the Pareto number that has the tail `1 + below`. */
CPG_FUNCTION cpg_f64 cpg_pareto_floor(cpg_f64 below, cpg_f64 excess) {
  const cpg_f32 inverse = 1 / (cpg_f32)excess, power = -logf((cpg_f32)(1 + below)) * inverse;
  const cpg_f32 x = expf(power), doubt = 1e-6F * (1 + inverse + power), whole = floorf(x);
  if (x * (1 - doubt) > whole && x * (1 + doubt) < whole + 1 && x < 0x1p20F) return whole;
  return floor(exp(-log1p(below) / excess));
}

/* The chance of keeping a Pareto number whose whole part is `x` is in inverse proportion to this.
 */
CPG_FUNCTION_APART cpg_f64 cpg_zipf_surplus(cpg_f64 x, cpg_f64 excess) {
  return x * -expm1(-excess * log1p(1 / x));
}

/* Devroye's rejection (1986, X.6.1). Its Pareto numbers are cut off where int64 ends: otherwise,
 * for an exponent near 1, nearly all would be too large. */
CPG_FUNCTION cpg_f64 cpg_zipf_number(cpg_f64 excess, cpg_i64 key) {
  if (!(excess > 0 && excess < 1000)) return 1;
  const cpg_f64 within = excess >= 1 ? -1 : expm1(-63 * CPG_LN2 * excess);
  const cpg_f32 rough = (cpg_f32)excess, bound = -expm1f(-(cpg_f32)CPG_LN2 * rough);
  for (cpg_i64 counter = 0;; counter++) {
    cpg_u64 more = 0;
    const cpg_f64 u = cpg_fraction(cpg_philox(counter, key, &more)), v = cpg_fraction(more);
    const cpg_f64 x = cpg_pareto_floor(within * u, excess);
    if (x <= 1) return 1;
    if (x >= 0x1p63) continue;
    const cpg_f32 height = (cpg_f32)(v * x) * -expm1f(-rough * log1pf(1 / (cpg_f32)x));
    if (fabsf(height - bound) > 1e-5F * bound
            ? height < bound
            : v * cpg_zipf_surplus(x, excess) <= cpg_zipf_surplus(1, excess))
      return x;
  }
}

CPG_FUNCTION void cpg_sample_zipf(cpg_i64 index, const cpg_word *words) {
  ((cpg_i64 *)words[CPG_SAMPLER_OUT].out)[index] = (cpg_i64)cpg_zipf_number(
      cpg_sampler_parameter(index, words, 0) - 1, cpg_sampler_key(index, words));
}

/* Whether Best and Fisher's rejection (1979) refuses the angle `pi * turn / 2^32` at the height
 * `height / 2^32`, each taken at the middle of its step. `steepness` is `2 kappa + sqrt (1 + 4
 * kappa^2)`. */
CPG_FUNCTION_APART cpg_b8 cpg_von_mises_refuses_exactly(cpg_i32 turn, cpg_u32 height,
                                                        cpg_f64 steepness) {
  const cpg_f64 sine = sin((turn + 0.5) * (CPG_PI * 0x1p-32)), least = 2 / (1 + steepness);
  const cpg_f64 c = 1 / (least + (2 - 2 * least) * sine * sine);
  return (height + 0.5) * 0x1p-32 > c * exp(1 - c);
}

CPG_FUNCTION cpg_b8 cpg_von_mises_refuses(cpg_u64 bits, cpg_f64 steepness, cpg_f32 least) {
  const cpg_i32 turn = (cpg_i32)(bits >> 32);
  const cpg_f32 x = ((cpg_f32)turn + 0.5F) * (cpg_f32)(CPG_PI * 0x1p-32), y = x * x;
  /* Taylor's series needs no reduction of the range. */
  cpg_f32 sine = fmaf(y, -1.0F / 39916800.0F, 1.0F / 362880);
  sine = fmaf(y, fmaf(y, fmaf(y, sine, -1.0F / 5040), 1.0F / 120), -1.0F / 6);
  sine = fmaf(x * y, sine, x);
  const cpg_f32 c = 1 / fmaf(2 - 2 * least, sine * sine, least);
  const cpg_f32 above = (cpg_f32)(cpg_u32)bits * 0x1p-32F - c * expf(1 - c);
  if (fabsf(above) < 1e-5F) return cpg_von_mises_refuses_exactly(turn, (cpg_u32)bits, steepness);
  return above > 0;
}

/* A value of the counter gives two candidates, and a refusal of both goes on to another key. The
 * low bits of the words that were not used for it give the winner the rest of its 53. */
CPG_FUNCTION cpg_f64 cpg_von_mises_angle(cpg_f64 kappa, cpg_u64 counter, cpg_u64 key) {
  const cpg_f64 steepness = 2 * kappa + (kappa > 1e9 ? 2 * kappa : sqrt(1 + 4 * kappa * kappa));
  const cpg_f32 least = 2 / (1 + (cpg_f32)steepness);
  cpg_u64 first = 0, second = 0;
  cpg_b8 refuses_first = 1;
  do {
    first = cpg_philox((cpg_i64)counter, (cpg_i64)key, &second);
    key += 0x9E3779B97F4A7C15U;
    refuses_first = cpg_von_mises_refuses(first, steepness, least);
  } while (refuses_first && cpg_von_mises_refuses(second, steepness, least));
  const cpg_u64 winner = refuses_first ? second : first, other = refuses_first ? first : second;
  const cpg_u32 rest = (cpg_u32)(winner ^ other ^ other >> 32) & 0x1FFFFF;
  const cpg_f64 turn = (cpg_i32)(winner >> 32) + (rest + 0.5) * 0x1p-21;
  return 2 * atan(1 / (sqrt(steepness) * tan(turn * (CPG_PI * 0x1p-32))));
}

CPG_FUNCTION void cpg_sample_von_mises(cpg_i64 index, const cpg_word *words) {
  cpg_f64 angle = cpg_sampler_parameter(index, words, 0) +
                  cpg_von_mises_angle(cpg_sampler_parameter(index, words, 1),
                                      words[CPG_SAMPLER_COUNTER].u64 + (cpg_u64)index,
                                      words[CPG_SAMPLER_KEY].u64);
  if (fabs(angle) > CPG_PI)
    angle = fabs(angle) < 3 * CPG_PI ? angle - copysign(2 * CPG_PI, angle)
                                     : remainder(angle, 2 * CPG_PI);
  ((cpg_f64 *)words[CPG_SAMPLER_OUT].out)[index] = angle;
}

#endif
