/* Combining the elements that have the same label, with atomic operations on integers, whose
 * results do not depend on their order. */
#ifndef CPG_ROUTINES_GROUP_H
#define CPG_ROUTINES_GROUP_H

#include "atomic.h"
#include "sort.h"

/* The fields of `cpg_labels`, which are the first words of each routine here. */
#define CPG_LABELS words[0].in
#define CPG_LABEL_BYTES ((int)words[1].i64) /* 4 or 8 */
#define CPG_LABELS_ARE_DOUBLES words[2].i64
#define CPG_FIRST_LABEL words[3].i64
#define CPG_GROUP_COUNT words[4].i64
#define CPG_LABEL_COUNT words[5].i64
#define CPG_LABEL_WORDS 6
/* There is a value for each label, and a result for each group. */
#define CPG_GROUP_VALUES words[6].in
#define CPG_GROUP_VALUE_BYTES ((int)words[7].i64)
#define CPG_GROUP_VALUE_KIND ((int)words[8].i64)
#define CPG_GROUP_TABLE ((cpg_u64 *)words[9].out)
#define CPG_GROUP_OUT words[10].out
/* For sums: the largest magnitude among the values, and the smallest but for zero. */
#define CPG_GROUP_LARGEST words[11].in
#define CPG_GROUP_SMALLEST words[12].in
#define CPG_GROUP_SCALING_CALLS words[13].i64
/* Operations on one address take turns, so the calls share out copies of each sum. */
#define CPG_GROUP_COPIES words[14].i64 /* a power of two */
/* For extrema: the bits of a key to invert, and the value of an empty group. */
#define CPG_GROUP_FLIP words[11].u64
#define CPG_GROUP_FILL words[12].in

/* Reading a label is apart from making sense of it, so that several reads can be under way. */
CPG_FUNCTION cpg_u64 cpg_load_label(cpg_i64 at, const cpg_word *words) {
  return CPG_LABEL_BYTES == 8 ? ((const cpg_u64 *)CPG_LABELS)[at]
                              : (cpg_u64)(cpg_i64)((const cpg_i32 *)CPG_LABELS)[at];
}

CPG_FUNCTION cpg_i64 cpg_group_of(cpg_u64 bits, const cpg_word *words) {
  cpg_word label;
  label.u64 = bits;
  if (CPG_LABELS_ARE_DOUBLES) label.i64 = (cpg_i64)label.f64;
  if (label.i64 <= CPG_FIRST_LABEL) return 0;
  const cpg_u64 group = label.u64 - (cpg_u64)CPG_FIRST_LABEL;
  return group < (cpg_u64)CPG_GROUP_COUNT ? (cpg_i64)group : CPG_GROUP_COUNT - 1;
}

/* Sets the byte of each group that a batch names, in the table that follows the labels' words. */
CPG_FUNCTION void cpg_mark_groups(cpg_i64 index, const cpg_word *words) {
  cpg_u64 labels[CPG_BATCH];
  for (int k = 0; k < CPG_BATCH; k++) {
    const cpg_i64 at = cpg_in_batch(index, k);
    labels[k] = cpg_load_label(at < CPG_LABEL_COUNT ? at : 0, words);
  }
  cpg_b8 *marks = (cpg_b8 *)words[CPG_LABEL_WORDS].out, seen[CPG_BATCH];
  /* A read is cheaper than a write, and most marks are set already. */
  for (int k = 0; k < CPG_BATCH; k++) seen[k] = marks[cpg_group_of(labels[k], words)];
  for (int k = 0; k < CPG_BATCH; k++)
    if (!seen[k]) marks[cpg_group_of(labels[k], words)] = 1;
}

/* Reads a batch of values, and their groups. Those past the end are in group -1. */
CPG_FUNCTION void cpg_load_grouped(cpg_i64 index, cpg_u64 *values, cpg_i64 *groups,
                                   const cpg_word *words) {
  cpg_u64 labels[CPG_BATCH];
  for (int k = 0; k < CPG_BATCH; k++) {
    const cpg_i64 at = cpg_in_batch(index, k) < CPG_LABEL_COUNT ? cpg_in_batch(index, k) : 0;
    labels[k] = cpg_load_label(at, words);
    values[k] = cpg_load_bits(CPG_GROUP_VALUES, at, CPG_GROUP_VALUE_BYTES);
  }
  for (int k = 0; k < CPG_BATCH; k++)
    groups[k] = cpg_in_batch(index, k) < CPG_LABEL_COUNT ? cpg_group_of(labels[k], words) : -1;
}

/* Sums. Each is kept in fixed point, in three words. A term takes the low word and all but the top
 * six bits of the middle one, so that most terms touch the middle word alone, and few carry out of
 * it. All groups have one scale if every term then fits, and the sums are exact. Otherwise each has
 * its own, and a term loses what is below 2^-121 of its group's largest. */
#define CPG_TERM_BITS 122
#define CPG_LOW_WORDS CPG_GROUP_TABLE
#define CPG_MIDDLE_WORDS (CPG_GROUP_TABLE + CPG_GROUP_COPIES * CPG_GROUP_COUNT)
#define CPG_HIGH_WORDS (CPG_GROUP_TABLE + 2 * CPG_GROUP_COPIES * CPG_GROUP_COUNT)
#define CPG_OWN_SCALES (CPG_GROUP_TABLE + 3 * CPG_GROUP_COPIES * CPG_GROUP_COUNT)
#define CPG_SUM_WORDS(copies) (3 * (copies) + 1)
/* The lowest bits of the high word tell of the terms that are not finite. */
#define CPG_MET_PLUS_INF 1ULL
#define CPG_MET_MINUS_INF 2ULL
#define CPG_MET_NAN 4ULL
#define CPG_MET_NA 8ULL
#define CPG_CARRY 16ULL

#define CPG_FRACTION_BITS (CPG_GROUP_VALUE_BYTES == 8 ? 52 : 23)
#define CPG_TOP_EXPONENT (CPG_GROUP_VALUE_BYTES == 8 ? 2047 : 255)
#define CPG_BITS_OF_NA (CPG_GROUP_VALUE_BYTES == 8 ? 0x7FF840F440000000ULL : 0x7FC207A2ULL)

/* Biased. Subnormal numbers have that of the smallest normal ones. */
CPG_FUNCTION int cpg_exponent_of(cpg_u64 bits, const cpg_word *words) {
  const int exponent = (int)(bits >> CPG_FRACTION_BITS) & CPG_TOP_EXPONENT;
  return exponent > 0 ? exponent : 1;
}

/* The exponent that scales all groups, or 0 if each needs its own. */
CPG_FUNCTION int cpg_shared_scale(const cpg_word *words) {
  const int bytes = CPG_GROUP_VALUE_BYTES;
  const int most = cpg_exponent_of(cpg_load_bits(CPG_GROUP_LARGEST, 0, bytes), words);
  const int least = cpg_exponent_of(cpg_load_bits(CPG_GROUP_SMALLEST, 0, bytes), words);
  return most < CPG_TOP_EXPONENT && most - least < CPG_TERM_BITS - CPG_FRACTION_BITS ? most : 0;
}

/* There are few calls, as they mostly have nothing to do. */
CPG_FUNCTION void cpg_scale_sums(cpg_i64 index, const cpg_word *words) {
  if (cpg_shared_scale(words)) return;
  for (; cpg_in_batch(index, 0) < CPG_LABEL_COUNT; index += CPG_GROUP_SCALING_CALLS) {
    cpg_u64 values[CPG_BATCH];
    cpg_i64 groups[CPG_BATCH];
    cpg_load_grouped(index, values, groups, words);
    for (int k = 0; k < CPG_BATCH; k++) {
      const int exponent = cpg_exponent_of(values[k], words);
      if (groups[k] >= 0 && exponent < CPG_TOP_EXPONENT)
        cpg_atomic_raise(CPG_OWN_SCALES + groups[k], (cpg_u64)exponent);
    }
  }
}

/* Gives the middle word of a finite number in fixed point, and sets the low one. */
CPG_FUNCTION cpg_u64 cpg_to_fixed_point(cpg_u64 bits, int scale, cpg_u64 *low,
                                        const cpg_word *words) {
  const int fraction = CPG_FRACTION_BITS, exponent = (int)(bits >> fraction) & CPG_TOP_EXPONENT;
  const cpg_u64 digits = (bits & cpg_low_bits(fraction)) | (cpg_u64)(exponent > 0) << fraction;
  const int shift = CPG_TERM_BITS - 1 - fraction - (scale - (exponent > 0 ? exponent : 1));
  cpg_u64 middle = 0;
  if (shift >= 64) {
    *low = 0;
    middle = digits << (shift - 64);
  } else if (shift > 0) {
    *low = digits << shift;
    middle = digits >> (64 - shift);
  } else {
    *low = shift > -64 ? digits >> -shift : 0;
  }
  if (!(bits >> (8 * CPG_GROUP_VALUE_BYTES - 1))) return middle;
  *low = 0 - *low;
  return ~middle + (*low == 0);
}

CPG_FUNCTION cpg_u64 cpg_mark_of(cpg_u64 bits, const cpg_word *words) {
  const cpg_u64 magnitude = bits & cpg_low_bits(8 * CPG_GROUP_VALUE_BYTES - 1);
  if (bits & cpg_low_bits(CPG_FRACTION_BITS))
    return bits == CPG_BITS_OF_NA ? CPG_MET_NA : CPG_MET_NAN;
  return bits == magnitude ? CPG_MET_PLUS_INF : CPG_MET_MINUS_INF;
}

/* Each stage starts all of its atomic operations before the next looks at what they found. */
CPG_FUNCTION void cpg_add_to_sums(cpg_i64 index, const cpg_word *words) {
  cpg_u64 values[CPG_BATCH], low[CPG_BATCH], middle[CPG_BATCH], found[CPG_BATCH];
  cpg_i64 groups[CPG_BATCH];
  cpg_load_grouped(index, values, groups, words);
  const int shared = cpg_shared_scale(words);
  for (int k = 0; k < CPG_BATCH; k++) {
    low[k] = middle[k] = 0;
    if (groups[k] < 0) continue;
    if (cpg_exponent_of(values[k], words) == CPG_TOP_EXPONENT) {
      cpg_atomic_or(CPG_HIGH_WORDS + groups[k], cpg_mark_of(values[k], words));
    } else {
      const int scale = shared ? shared : (int)CPG_OWN_SCALES[groups[k]];
      middle[k] = cpg_to_fixed_point(values[k], scale, &low[k], words);
    }
    groups[k] += (index & (CPG_GROUP_COPIES - 1)) * CPG_GROUP_COUNT;
  }
  /* A crowded group is spared some operations. */
  for (int k = 1; k < CPG_BATCH; k++) {
    if (groups[k] != groups[k - 1]) continue;
    low[k] += low[k - 1];
    middle[k] += middle[k - 1] + (low[k] < low[k - 1]);
    low[k - 1] = middle[k - 1] = 0;
  }
  for (int k = 0; k < CPG_BATCH; k++)
    found[k] = low[k] ? cpg_atomic_add(CPG_LOW_WORDS + groups[k], low[k]) : 0;
  for (int k = 0; k < CPG_BATCH; k++) middle[k] += found[k] + low[k] < low[k];
  for (int k = 0; k < CPG_BATCH; k++)
    found[k] = middle[k] ? cpg_atomic_add(CPG_MIDDLE_WORDS + groups[k], middle[k]) : 0;
  /* The middle word is signed, so that a sum that wanders about zero does not carry. */
  for (int k = 0; k < CPG_BATCH; k++) {
    const cpg_u64 sum = found[k] + middle[k];
    if (((sum ^ found[k]) & (sum ^ middle[k])) >> 63)
      cpg_atomic_add(CPG_HIGH_WORDS + groups[k], middle[k] >> 63 ? 0 - CPG_CARRY : CPG_CARRY);
  }
}

/* The bits of the number that is nearest to a magnitude of three words, which is not zero. */
CPG_FUNCTION cpg_u64 cpg_from_fixed_point(cpg_u64 high, cpg_u64 middle, cpg_u64 low, int scale,
                                          const cpg_word *words) {
  int exponent = scale + 3 * 64 - CPG_TERM_BITS;
  for (; !high; exponent -= 64) high = middle, middle = low, low = 0;
  const int zeros = cpg_leading_zeros(high);
  const cpg_u64 top = high << zeros | (zeros ? middle >> (64 - zeros) : 0);
  const cpg_u64 inexact = (middle << zeros | low) != 0;
  exponent -= zeros;
  const int dropped = 63 - CPG_FRACTION_BITS + (exponent < 1 ? 1 - exponent : 0);
  const cpg_u64 digits = top >> dropped, rest = top << (64 - dropped) | inexact;
  const cpg_u64 bits = ((cpg_u64)(exponent < 1 ? 0 : exponent - 1) << CPG_FRACTION_BITS) + digits +
                       ((rest | (digits & 1)) > 1ULL << 63);
  const cpg_u64 infinity = (cpg_u64)CPG_TOP_EXPONENT << CPG_FRACTION_BITS;
  return bits < infinity ? bits : infinity;
}

CPG_FUNCTION void cpg_round_sum(cpg_i64 index, const cpg_word *words) {
  const cpg_u64 sign = 1ULL << (8 * CPG_GROUP_VALUE_BYTES - 1);
  const cpg_u64 infinity = (cpg_u64)CPG_TOP_EXPONENT << CPG_FRACTION_BITS;
  const cpg_u64 marks = CPG_HIGH_WORDS[index] % CPG_CARRY;
  cpg_u64 low = 0, middle = 0, high = 0, bits = 0;
  for (cpg_i64 copy = 0; copy < CPG_GROUP_COPIES; copy++) {
    const cpg_i64 at = index + copy * CPG_GROUP_COUNT;
    const cpg_u64 lower = CPG_LOW_WORDS[at], upper = CPG_MIDDLE_WORDS[at];
    low += lower;
    middle += upper;
    high += (cpg_u64)((cpg_i64)CPG_HIGH_WORDS[at] / (cpg_i64)CPG_CARRY) - (upper >> 63);
    high += middle < upper;
    if (low < lower) high += ++middle == 0;
  }
  if (marks & CPG_MET_NA) {
    bits = CPG_BITS_OF_NA;
  } else if (marks > CPG_MET_MINUS_INF) {
    bits = infinity | 1ULL << (CPG_FRACTION_BITS - 1);
  } else if (marks) {
    bits = marks == CPG_MET_MINUS_INF ? sign | infinity : infinity;
  } else if (high | middle | low) {
    if (high >> 63) {
      bits = sign;
      low = 0 - low;
      middle = ~middle + (low == 0);
      high = ~high + (low == 0 && middle == 0);
    }
    const int shared = cpg_shared_scale(words);
    bits |= cpg_from_fixed_point(high, middle, low, shared ? shared : (int)CPG_OWN_SCALES[index],
                                 words);
  }
  cpg_store_bits(CPG_GROUP_OUT, index, CPG_GROUP_VALUE_BYTES, bits);
}

/* Extrema, of any real type but the integers of 64 bits. A group's word holds 0 while it is empty,
 * 1 while it has only NaNs, and then 2 more than its best key. */

CPG_FUNCTION void cpg_offer_extrema(cpg_i64 index, const cpg_word *words) {
  const int bytes = CPG_GROUP_VALUE_BYTES, kind = CPG_GROUP_VALUE_KIND;
  const cpg_u64 all = cpg_low_bits(8 * bytes), sign = all ^ (all >> 1);
  cpg_u64 values[CPG_BATCH];
  cpg_i64 groups[CPG_BATCH];
  cpg_load_grouped(index, values, groups, words);
  for (int k = 0; k < CPG_BATCH; k++) {
    cpg_u64 key = cpg_key_of(values[k], bytes, kind);
    const int is_nan = kind == CPG_KEY_FLOATING && key == all;
    if (kind == CPG_KEY_FLOATING && (values[k] & sign)) key--; /* parts the zeros */
    if (groups[k] >= 0)
      cpg_atomic_raise(CPG_GROUP_TABLE + groups[k], is_nan ? 1 : (key ^ CPG_GROUP_FLIP) + 2);
  }
}

CPG_FUNCTION void cpg_read_extremum(cpg_i64 index, const cpg_word *words) {
  const int bytes = CPG_GROUP_VALUE_BYTES, kind = CPG_GROUP_VALUE_KIND;
  const cpg_u64 all = cpg_low_bits(8 * bytes), sign = all ^ (all >> 1);
  const cpg_u64 best = CPG_GROUP_TABLE[index], key = (best - 2) ^ CPG_GROUP_FLIP;
  cpg_u64 bits = kind == CPG_KEY_UNSIGNED ? key : key ^ sign;
  if (kind == CPG_KEY_FLOATING && key < sign) bits = ~key;
  if (best == 1) bits = bytes == 8 ? 0x7ff8000000000000ULL : 0x7fc00000ULL;
  if (best == 0) bits = cpg_load_bits(CPG_GROUP_FILL, 0, bytes);
  cpg_store_bits(CPG_GROUP_OUT, index, bytes, bits);
}

#endif
