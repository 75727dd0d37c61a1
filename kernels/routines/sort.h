/* Sorting on keys: unsigned integers in the order of the values they stand for. */
#ifndef CPG_ROUTINES_SORT_H
#define CPG_ROUTINES_SORT_H

#include "../prelude.h"

#define CPG_KEY_UNSIGNED 0
#define CPG_KEY_SIGNED 1
#define CPG_KEY_FLOATING 2

CPG_FUNCTION cpg_u64 cpg_load_bits(const void *data, cpg_i64 at, int bytes) {
  if (bytes == 8) return ((const cpg_u64 *)data)[at];
  if (bytes == 4) return ((const cpg_u32 *)data)[at];
  if (bytes == 2) return ((const cpg_u16 *)data)[at];
  return ((const cpg_u8 *)data)[at];
}

CPG_FUNCTION void cpg_store_bits(void *data, cpg_i64 at, int bytes, cpg_u64 bits) {
  if (bytes == 8) ((cpg_u64 *)data)[at] = bits;
  if (bytes == 4) ((cpg_u32 *)data)[at] = (cpg_u32)bits;
  if (bytes == 2) ((cpg_u16 *)data)[at] = (cpg_u16)bits;
  if (bytes == 1) ((cpg_u8 *)data)[at] = (cpg_u8)bits;
}

CPG_FUNCTION cpg_u64 cpg_low_bits(int count) { return count < 64 ? (1ULL << count) - 1 : ~0ULL; }

/* Both zeros have one key, and every NaN has the largest. */
CPG_FUNCTION cpg_u64 cpg_key_of(cpg_u64 bits, int bytes, int kind) {
  const cpg_u64 all = cpg_low_bits(8 * bytes), sign = all ^ (all >> 1);
  if (kind != CPG_KEY_FLOATING) return kind == CPG_KEY_SIGNED ? bits ^ sign : bits;
  const cpg_u64 magnitude = bits & ~sign;
  if (magnitude > (bytes == 8 ? 0x7ff0000000000000ULL : 0x7f800000ULL)) return all;
  return bits & sign ? sign - magnitude : sign + magnitude;
}

/* The routines of a sort share their words. */
#define CPG_SORT_IN words[0].in
#define CPG_SORT_BYTES ((int)words[1].i64)
#define CPG_SORT_KIND ((int)words[2].i64)
#define CPG_SORT_LENGTH words[3].i64
#define CPG_SORT_SEVERAL_LINES words[4].i64
#define CPG_SORT_LOWEST words[5].u64 /* is taken from each key, leaving BITS bits */
#define CPG_SORT_BITS ((int)words[6].i64)
#define CPG_SORT_FLIP words[7].u64 /* the bits to invert, for a falling order */
#define CPG_SORT_KEY_BYTES ((int)words[8].i64)
#define CPG_SORT_KEYS words[9].out
#define CPG_SORT_ORIGINS ((cpg_u32 *)words[10].out) /* linear indices; may be NULL */
#define CPG_SORT_HOLDS words[11].i64
#define CPG_SORT_SORTED words[12].out              /* may be NULL */
#define CPG_SORT_PLACES ((cpg_i64 *)words[13].out) /* may be NULL */
#define CPG_SORT_RUN words[14].i64                 /* the length of the runs that are merged */
#define CPG_SORT_WORDS 15

/* What the keys hold. A line's number goes above the value's bits. */
#define CPG_HOLDS_VALUE 1
#define CPG_HOLDS_LINE 2

CPG_FUNCTION cpg_u64 cpg_sort_key(cpg_i64 at, const cpg_word *words) {
  const cpg_u64 bits = cpg_load_bits(CPG_SORT_IN, at, CPG_SORT_BYTES);
  return (cpg_key_of(bits, CPG_SORT_BYTES, CPG_SORT_KIND) - CPG_SORT_LOWEST) ^ CPG_SORT_FLIP;
}

CPG_FUNCTION void cpg_sort_encode(cpg_i64 index, const cpg_word *words) {
  cpg_u64 key = cpg_sort_key(index, words);
  if (CPG_SORT_HOLDS & CPG_HOLDS_LINE) key |= (cpg_u64)(index / CPG_SORT_LENGTH) << CPG_SORT_BITS;
  cpg_store_bits(CPG_SORT_KEYS, index, CPG_SORT_KEY_BYTES, key);
  if (CPG_SORT_ORIGINS) CPG_SORT_ORIGINS[index] = (cpg_u32)index;
}

/* Keys for a second sort, which puts the sorted elements back into their lines. */
CPG_FUNCTION void cpg_sort_encode_lines(cpg_i64 index, const cpg_word *words) {
  ((cpg_u32 *)CPG_SORT_KEYS)[index] = CPG_SORT_ORIGINS[index] / (cpg_u32)CPG_SORT_LENGTH;
}

/* Gets each value from its key where that is possible, as it spares a scattered read. */
CPG_FUNCTION void cpg_sort_decode(cpg_i64 index, const cpg_word *words) {
  if (CPG_SORT_PLACES) {
    const cpg_u32 origin = CPG_SORT_ORIGINS[index];
    CPG_SORT_PLACES[index] = CPG_SORT_SEVERAL_LINES ? origin % (cpg_u32)CPG_SORT_LENGTH : origin;
  }
  if (!CPG_SORT_SORTED) return;
  const cpg_u64 all = cpg_low_bits(8 * CPG_SORT_BYTES), sign = all ^ (all >> 1);
  cpg_u64 bits = 0;
  int decoded = (CPG_SORT_HOLDS & CPG_HOLDS_VALUE) != 0;
  if (decoded) {
    const cpg_u64 held = cpg_load_bits(CPG_SORT_KEYS, index, CPG_SORT_KEY_BYTES);
    const cpg_u64 key = ((held & cpg_low_bits(CPG_SORT_BITS)) ^ CPG_SORT_FLIP) + CPG_SORT_LOWEST;
    bits = CPG_SORT_KIND == CPG_KEY_UNSIGNED ? key : key ^ sign;
    if (CPG_SORT_KIND == CPG_KEY_FLOATING) {
      if (key < sign) bits = sign | (sign - key);
      decoded = key != sign && key != all;
    }
  }
  if (!decoded) bits = cpg_load_bits(CPG_SORT_IN, CPG_SORT_ORIGINS[index], CPG_SORT_BYTES);
  cpg_store_bits(CPG_SORT_SORTED, index, CPG_SORT_BYTES, bits);
}

/* Sorts short lines: an element goes after all those whose 8-byte keys precede its own. */
CPG_FUNCTION void cpg_sort_by_counting(cpg_i64 index, const cpg_word *words) {
  const int length = (int)CPG_SORT_LENGTH, place = (int)(index % length);
  const cpg_u64 *keys = (const cpg_u64 *)CPG_SORT_KEYS + (index - place), key = keys[place];
  int rank = 0;
  for (int k = 0; k < length; k++) rank += (keys[k] < key) | ((keys[k] == key) & (k < place));
  const cpg_i64 to = index - place + rank;
  if (CPG_SORT_PLACES) CPG_SORT_PLACES[to] = place;
  if (CPG_SORT_SORTED)
    cpg_store_bits(CPG_SORT_SORTED, to, CPG_SORT_BYTES,
                   cpg_load_bits(CPG_SORT_IN, index, CPG_SORT_BYTES));
}

/* Merges the runs of one line. The origins give the order within each, from its own start. */
CPG_FUNCTION void cpg_sort_merge(cpg_i64 index, const cpg_word *words) {
  const cpg_i64 own = index - index % CPG_SORT_RUN, origin = own + CPG_SORT_ORIGINS[index];
  const cpg_u64 key = cpg_sort_key(origin, words);
  cpg_i64 to = index - own;
  for (cpg_i64 start = 0; start < CPG_SORT_LENGTH; start += CPG_SORT_RUN) {
    const cpg_i64 left = start == own ? 0 : CPG_SORT_LENGTH - start;
    cpg_i64 low = 0, high = left < CPG_SORT_RUN ? left : CPG_SORT_RUN;
    while (low < high) {
      const cpg_i64 middle = (low + high) >> 1;
      const cpg_u64 other = cpg_sort_key(start + CPG_SORT_ORIGINS[start + middle], words);
      if (other < key || (other == key && start < own))
        low = middle + 1;
      else
        high = middle;
    }
    to += low;
  }
  if (CPG_SORT_PLACES) CPG_SORT_PLACES[to] = origin;
  if (CPG_SORT_SORTED)
    cpg_store_bits(CPG_SORT_SORTED, to, CPG_SORT_BYTES,
                   cpg_load_bits(CPG_SORT_IN, origin, CPG_SORT_BYTES));
}

#endif
