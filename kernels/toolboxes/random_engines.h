/* The generators whose state is too large for a scalar function: MRG32k3a and Threefry. */
#ifndef CPG_TOOLBOXES_RANDOM_ENGINES_H
#define CPG_TOOLBOXES_RANDOM_ENGINES_H

#include "../routines/team.h"
#include "../scalar.h"

#define CPG_ENGINE_OUT 0
#define CPG_ENGINE_FORM 1
#define CPG_ENGINE_COUNT 2
#define CPG_ENGINE_RUN 3   /* how many elements in a row one thread makes */
#define CPG_ENGINE_STATE 4 /* and the five words after it */
#define CPG_ENGINE_WORDS 10

#define CPG_ENGINE_BITS 0
#define CPG_ENGINE_DOUBLES 1
#define CPG_ENGINE_SINGLES 2

CPG_FUNCTION void cpg_store_drawn(const cpg_word *words, cpg_i64 place, cpg_u64 bits,
                                  cpg_f64 fraction) {
  void *out = words[CPG_ENGINE_OUT].out;
  if (words[CPG_ENGINE_FORM].i64 == CPG_ENGINE_BITS)
    ((cpg_u64 *)out)[place] = bits;
  else if (words[CPG_ENGINE_FORM].i64 == CPG_ENGINE_DOUBLES)
    ((cpg_f64 *)out)[place] = fraction;
  else
    ((cpg_f32 *)out)[place] = fminf((cpg_f32)fraction, 1 - 0x1p-24F);
}

/* MRG32k3a (L'Ecuyer, 1999) has two parts, each a linear recurrence of order 3 with a prime modulus
 * just below 2^32. The state is the last three terms of each, the oldest first. */

#define CPG_MRG_GAP(part) ((part) ? 22853U : 209U)
#define CPG_MRG_MODULUS(part) (0U - CPG_MRG_GAP(part))
#define CPG_MRG_ADDED(part) ((part) ? 527612ULL : 1403580ULL) /* weighs term 2, or term 1 */
#define CPG_MRG_TAKEN(part) ((part) ? 1370589ULL : 810728ULL) /* weighs term 0 */
#define CPG_MRG_TILE 16

CPG_FUNCTION cpg_u32 cpg_mrg_reduce(int part, cpg_u64 x) {
  x = (x >> 32) * CPG_MRG_GAP(part) + (cpg_u32)x;
  x = (x >> 32) * CPG_MRG_GAP(part) + (cpg_u32)x;
  return (cpg_u32)(x >= CPG_MRG_MODULUS(part) ? x - CPG_MRG_MODULUS(part) : x);
}

CPG_FUNCTION cpg_u32 cpg_mrg_step(int part, cpg_u32 *terms) {
  const cpg_u32 next =
      cpg_mrg_reduce(part, CPG_MRG_ADDED(part) * (part ? terms[2] : terms[1]) +
                               CPG_MRG_TAKEN(part) * (CPG_MRG_MODULUS(part) - terms[0]));
  terms[0] = terms[1];
  terms[1] = terms[2];
  terms[2] = next;
  return next;
}

/* From 1 to the first modulus. */
CPG_FUNCTION cpg_u32 cpg_mrg_next(cpg_u32 *state) {
  const cpg_u32 first = cpg_mrg_step(0, state), second = cpg_mrg_step(1, state + 3);
  return first - second + (first <= second ? CPG_MRG_MODULUS(0) : 0);
}

/* Multiplies a quadratic by its variable, modulo the recurrence's characteristic polynomial. */
CPG_FUNCTION void cpg_mrg_raise(int part, cpg_u32 *p) {
  const cpg_u32 top = p[2];
  p[2] = part ? cpg_mrg_reduce(part, p[1] + CPG_MRG_ADDED(part) * top) : p[1];
  p[1] = part ? p[0] : cpg_mrg_reduce(part, p[0] + CPG_MRG_ADDED(part) * top);
  p[0] = cpg_mrg_reduce(part, CPG_MRG_TAKEN(part) * (CPG_MRG_MODULUS(part) - top));
}

CPG_FUNCTION void cpg_mrg_square(int part, cpg_u32 *p) {
  const cpg_u32 q[3] = {p[0], p[1], p[2]};
  CPG_UNROLLED for (int k = 2; k >= 0; k--) {
    if (k < 2) cpg_mrg_raise(part, p);
    CPG_UNROLLED for (int j = 0; j < 3; j++) {
      p[j] = cpg_mrg_reduce(part, (k < 2 ? p[j] : 0) + (cpg_u64)q[k] * q[j]);
    }
  }
}

/* The term n places ahead is a sum of three, whose weights are the nth power of the variable. */
CPG_FUNCTION void cpg_mrg_skip_part(int part, cpg_u32 *terms, cpg_u64 steps, int doublings) {
  cpg_u32 weights[3] = {1, 0, 0}, ahead[3] = {0, 0, 0};
  int bit = 0;
  while (bit < 63 && steps >> (bit + 1) != 0) bit++;
  CPG_ROLLED for (; bit >= -doublings; bit--) {
    cpg_mrg_square(part, weights);
    if (bit >= 0 && (steps >> bit & 1)) cpg_mrg_raise(part, weights);
  }
  CPG_UNROLLED for (int k = 0; k < 3; k++) {
    CPG_UNROLLED for (int j = 0; j < 3; j++) {
      ahead[j] = cpg_mrg_reduce(part, ahead[j] + (cpg_u64)weights[k] * terms[j]);
    }
    cpg_mrg_step(part, terms);
  }
  CPG_UNROLLED for (int j = 0; j < 3; j++) terms[j] = ahead[j];
}

/* Passes over `steps * 2^doublings` outputs. */
CPG_FUNCTION void cpg_mrg_skip(cpg_u32 *state, cpg_u64 steps, int doublings) {
  if (steps == 0) return;
  cpg_mrg_skip_part(0, state, steps, doublings);
  cpg_mrg_skip_part(1, state + 3, steps, doublings);
}

/* Two outputs make one number of 53 bits, as in L'Ecuyer's RngStreams. */
CPG_FUNCTION cpg_f64 cpg_mrg_fraction(cpg_u64 pair) {
  const cpg_f64 unit = 1.0 / (CPG_MRG_MODULUS(0) + 1.0);
  const cpg_f64 sum = (cpg_u32)(pair >> 32) * unit + (cpg_u32)pair * unit * 0x1p-24;
  return sum < 1 ? sum : fmax(sum - 1, 0x1p-53);
}

/* Each member of a team skips to a run of its own, whose length is a multiple of CPG_MRG_TILE. The
 * runs pass through a tile, so that neighbouring members write neighbouring elements. */
CPG_FUNCTION void cpg_fill_from_mrg(cpg_i64 index, const cpg_word *words) {
  CPG_SHARED cpg_u64 tile[CPG_TEAM][CPG_MRG_TILE + 1];
  cpg_u32 kept[CPG_KEPT(CPG_TEAM)][6];
  const cpg_i64 count = words[CPG_ENGINE_COUNT].i64, run = words[CPG_ENGINE_RUN].i64;
  const cpg_i64 first = index * CPG_TEAM * run;
  CPG_EACH(member, CPG_TEAM) {
    cpg_u32 *state = kept[CPG_OWN(member)];
    CPG_UNROLLED for (int k = 0; k < 6; k++) state[k] = (cpg_u32)words[CPG_ENGINE_STATE + k].u64;
    if (first + member * run < count) cpg_mrg_skip(state, (cpg_u64)(first + member * run), 1);
  }
  for (cpg_i64 done = 0; done < run; done += CPG_MRG_TILE) {
    CPG_EACH(member, CPG_TEAM) {
      cpg_u32 *state = kept[CPG_OWN(member)];
      const int made = first + member * run + done < count ? CPG_MRG_TILE : 0;
      for (int k = 0; k < made; k++) {
        const cpg_u64 high = cpg_mrg_next(state);
        tile[member][k] = high << 32 | cpg_mrg_next(state);
      }
    }
    CPG_EACH(member, CPG_TEAM) {
      const int k = member % CPG_MRG_TILE;
      for (int owner = member / CPG_MRG_TILE; owner < CPG_TEAM; owner += CPG_TEAM / CPG_MRG_TILE) {
        const cpg_i64 place = first + owner * run + done + k;
        if (place < count)
          cpg_store_drawn(words, place, tile[owner][k], cpg_mrg_fraction(tile[owner][k]));
      }
    }
  }
}

/* Threefry4x64-20 (Salmon and others, 2011). The state is three words of the key, and how many
 * elements have been drawn. Each value of the counter gives four. */

CPG_FUNCTION void cpg_threefry_mix(cpg_u64 *sum, cpg_u64 *turned, int turn) {
  *sum += *turned;
  *turned = (*turned << turn | *turned >> (64 - turn)) ^ *sum;
}

/* One index for each value of the counter. */
CPG_FUNCTION void cpg_fill_from_threefry(cpg_i64 index, const cpg_word *words) {
  const cpg_word *state = words + CPG_ENGINE_STATE;
  const cpg_u64 key[5] = {state[0].u64, state[1].u64, state[2].u64, 0,
                          0x1BD11BDAA9FC1A22ULL ^ state[0].u64 ^ state[1].u64 ^ state[2].u64};
  const int turns[16] = {14, 16, 52, 57, 23, 40, 5, 37, 25, 33, 46, 12, 58, 22, 32, 32};
  cpg_u64 x[4] = {key[0] + (state[3].u64 >> 2) + (cpg_u64)index, key[1], key[2], key[3]};
  CPG_UNROLLED for (int group = 1; group <= 5; group++) {
    CPG_UNROLLED for (int half = 0; half < 2; half++) {
      const int at = (group % 2 ? 0 : 8) + 4 * half;
      cpg_threefry_mix(&x[0], &x[1], turns[at]);
      cpg_threefry_mix(&x[2], &x[3], turns[at + 1]);
      cpg_threefry_mix(&x[0], &x[3], turns[at + 2]);
      cpg_threefry_mix(&x[2], &x[1], turns[at + 3]);
    }
    CPG_UNROLLED for (int k = 0; k < 4; k++) x[k] += key[(group + k) % 5];
    x[3] += (cpg_u64)group;
  }
  CPG_UNROLLED for (int k = 0; k < 4; k++) {
    const cpg_i64 place = 4 * index + k - (cpg_i64)(state[3].u64 & 3);
    if (place >= 0 && place < words[CPG_ENGINE_COUNT].i64)
      cpg_store_drawn(words, place, x[k], cpg_fraction(x[k]));
  }
}

#endif
