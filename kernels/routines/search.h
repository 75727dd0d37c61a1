/* Looking values up: in a sorted table, among the edges of bins, and in a hash table. */
#ifndef CPG_ROUTINES_SEARCH_H
#define CPG_ROUTINES_SEARCH_H

#include "atomic.h"
#include "sort.h"

/* The routines share their first words. */
#define CPG_SEARCH_TABLE words[0].in
#define CPG_SEARCH_LENGTH words[1].i64
#define CPG_SEARCH_VALUES words[2].in
#define CPG_SEARCH_COUNT words[3].i64
#define CPG_SEARCH_BYTES ((int)words[4].i64)
#define CPG_SEARCH_KIND ((int)words[5].i64)
#define CPG_SEARCH_OUT words[6].out
/* A guide cuts the span of a rising table into equal cells, and says where each starts in it. Its
 * first word holds what turns a distance into a cell, or 0 if the table has no such span. */
#define CPG_GUIDE ((cpg_word *)words[7].out) /* may be NULL */
#define CPG_GUIDE_STARTS ((cpg_u32 *)(CPG_GUIDE + 1))
#define CPG_GUIDE_CELLS words[8].i64
/* A hash table has 2^BITS slots for keys, and one more for the key 0, which marks a free slot. */
#define CPG_HASH_KEYS ((cpg_u64 *)words[7].out)
#define CPG_HASH_BITS ((int)words[8].i64)
/* The last place with each key, from 1; may be NULL. */
#define CPG_HASH_PLACES ((cpg_u64 *)words[9].out)

CPG_FUNCTION cpg_u64 cpg_search_key(const void *data, cpg_i64 at, const cpg_word *words) {
  return cpg_key_of(cpg_load_bits(data, at, CPG_SEARCH_BYTES), CPG_SEARCH_BYTES, CPG_SEARCH_KIND);
}

CPG_FUNCTION int cpg_is_nan_key(cpg_u64 key, const cpg_word *words) {
  return CPG_SEARCH_KIND == CPG_KEY_FLOATING && key == cpg_low_bits(8 * CPG_SEARCH_BYTES);
}

CPG_FUNCTION int cpg_key_below(cpg_u64 a, cpg_u64 b, const cpg_word *words) {
  return a < b && !cpg_is_nan_key(b, words);
}

/* A factor for floating numbers, and one more than a shift for integers. */
CPG_FUNCTION cpg_word cpg_guide_scale(const cpg_word *words) {
  const cpg_i64 last = CPG_SEARCH_LENGTH - 1;
  const cpg_u64 low = cpg_search_key(CPG_SEARCH_TABLE, 0, words);
  const cpg_u64 high = cpg_search_key(CPG_SEARCH_TABLE, last, words);
  cpg_word scale = {0};
  if (!cpg_key_below(low, high, words)) return scale;
  if (CPG_SEARCH_KIND != CPG_KEY_FLOATING) {
    for (scale.u64 = 1; (high - low) >> (scale.u64 - 1) >= (cpg_u64)CPG_GUIDE_CELLS;) scale.u64++;
  } else if (CPG_SEARCH_BYTES == 8) {
    const cpg_f64 *table = (const cpg_f64 *)CPG_SEARCH_TABLE;
    const cpg_f64 factor = (cpg_f64)CPG_GUIDE_CELLS / (table[last] - table[0]);
    if (factor < 1e300) scale.f64 = factor;
  } else {
    const cpg_f32 *table = (const cpg_f32 *)CPG_SEARCH_TABLE;
    const cpg_f32 factor = (cpg_f32)CPG_GUIDE_CELLS / (table[last] - table[0]);
    if (factor < 1e38F) scale.f32 = factor;
  }
  return scale;
}

/* However it rounds, it never falls as the value rises. NaN is in the last cell. */
CPG_FUNCTION cpg_i64 cpg_guide_cell(const void *data, cpg_i64 at, cpg_word scale,
                                    const cpg_word *words) {
  const int last = (int)CPG_GUIDE_CELLS - 1;
  if (CPG_SEARCH_KIND != CPG_KEY_FLOATING) {
    const cpg_u64 key = cpg_search_key(data, at, words);
    const cpg_u64 low = cpg_search_key(CPG_SEARCH_TABLE, 0, words);
    const cpg_u64 cell = key < low ? 0 : (key - low) >> (scale.u64 - 1);
    return cell < (cpg_u64)last ? (cpg_i64)cell : last;
  }
  if (CPG_SEARCH_BYTES == 8) {
    const cpg_f64 x =
        (((const cpg_f64 *)data)[at] - *(const cpg_f64 *)CPG_SEARCH_TABLE) * scale.f64;
    return x < 0 ? 0 : x < (cpg_f64)last ? (int)x : last;
  }
  const cpg_f32 x = (((const cpg_f32 *)data)[at] - *(const cpg_f32 *)CPG_SEARCH_TABLE) * scale.f32;
  return x < 0 ? 0 : x < (cpg_f32)last ? (int)x : last;
}

/* A call for each cell, and one for the end. */
CPG_FUNCTION void cpg_make_guide(cpg_i64 index, const cpg_word *words) {
  const cpg_word scale = cpg_guide_scale(words);
  if (index == 0) *CPG_GUIDE = scale;
  cpg_i64 low = 0, high = scale.u64 ? CPG_SEARCH_LENGTH : 0;
  while (low < high) {
    const cpg_i64 middle = low + ((high - low) >> 1);
    if (cpg_guide_cell(CPG_SEARCH_TABLE, middle, scale, words) < index)
      low = middle + 1;
    else
      high = middle;
  }
  CPG_GUIDE_STARTS[index] = (cpg_u32)low;
}

CPG_FUNCTION void cpg_search_table(cpg_i64 index, const cpg_word *words) {
  const cpg_u64 value = cpg_search_key(CPG_SEARCH_VALUES, index, words);
  cpg_i64 low = 0, high = CPG_SEARCH_LENGTH;
  int falls = 0;
  if (CPG_GUIDE && CPG_GUIDE->u64) {
    const cpg_i64 cell = cpg_guide_cell(CPG_SEARCH_VALUES, index, *CPG_GUIDE, words);
    low = CPG_GUIDE_STARTS[cell];
    high = CPG_GUIDE_STARTS[cell + 1];
  } else if (high > 1) {
    falls = cpg_key_below(cpg_search_key(CPG_SEARCH_TABLE, high - 1, words),
                          cpg_search_key(CPG_SEARCH_TABLE, 0, words), words);
  }
  while (low < high) {
    const cpg_i64 middle = low + ((high - low) >> 1);
    const cpg_u64 entry = cpg_search_key(CPG_SEARCH_TABLE, middle, words);
    if (cpg_key_below(falls ? entry : value, falls ? value : entry, words))
      high = middle;
    else
      low = middle + 1;
  }
  ((cpg_i64 *)CPG_SEARCH_OUT)[index] = low;
}

/* Where an edge lies if they are `spread`. A bisection would find all its probes in one bank of
 * shared memory otherwise. */
CPG_FUNCTION int cpg_edge_place(int edge, int spread) {
  return spread ? edge + (edge >> 4) + (edge >> 8) : edge;
}

/* The last of `count` rising edges that `x` is not below, or -1 if it is outside them. Where they
 * are evenly spaced, the first guess is mostly right. */
#define CPG_BIN(suffix)                                                                            \
  CPG_FUNCTION int cpg_bin_##suffix(const cpg_##suffix *edges, int count, int spread,              \
                                    cpg_##suffix first, cpg_##suffix last, cpg_##suffix scale,     \
                                    cpg_##suffix x) {                                              \
    if (!(x >= first && x < last)) return x == last ? count - 1 : -1;                              \
    const cpg_##suffix guess = (x - first) * scale;                                                \
    int bin = guess < (cpg_##suffix)(count - 2) ? (int)guess : count - 2;                          \
    const cpg_##suffix from = edges[cpg_edge_place(bin, spread)];                                  \
    const cpg_##suffix to = edges[cpg_edge_place(bin + 1, spread)];                                \
    if (from <= x && x < to) return bin;                                                           \
    bin = 0;                                                                                       \
    for (int left = count - 1; left > 1; left -= left >> 1)                                        \
      if (edges[cpg_edge_place(bin + (left >> 1), spread)] <= x) bin += left >> 1;                 \
    return bin;                                                                                    \
  }
CPG_BIN(f32)
CPG_BIN(f64)

CPG_FUNCTION cpg_u64 cpg_first_slot(cpg_u64 key, const cpg_word *words) {
  key = (key ^ key >> 32) * 0x9e3779b97f4a7c15ULL;
  return ((key ^ key >> 32) * 0x9e3779b97f4a7c15ULL) >> (64 - CPG_HASH_BITS);
}

/* Which slot a key gets depends on timing, but not what is found there. NaN is left out. */
CPG_FUNCTION void cpg_hash_entry(cpg_i64 index, const cpg_word *words) {
  const cpg_u64 key = cpg_search_key(CPG_SEARCH_TABLE, index, words), slots = 1ULL << CPG_HASH_BITS;
  if (cpg_is_nan_key(key, words)) return;
  cpg_u64 slot = key ? cpg_first_slot(key, words) : slots;
  for (;; slot = (slot + 1) & (slots - 1)) {
    const cpg_u64 found = cpg_atomic_claim(CPG_HASH_KEYS + slot, key ? key : 1);
    if (!found || !key || found == key) break;
  }
  if (CPG_HASH_PLACES) cpg_atomic_raise(CPG_HASH_PLACES + slot, (cpg_u64)index + 1);
}

/* Takes a batch. Gives int64 places if there are any, and otherwise logical values. */
CPG_FUNCTION void cpg_find_in_hash(cpg_i64 index, const cpg_word *words) {
  const cpg_u64 slots = 1ULL << CPG_HASH_BITS;
  cpg_u64 keys[CPG_BATCH], tried[CPG_BATCH], found[CPG_BATCH];
  for (int k = 0; k < CPG_BATCH; k++) {
    const cpg_i64 at = cpg_in_batch(index, k);
    keys[k] = cpg_load_bits(CPG_SEARCH_VALUES, at < CPG_SEARCH_COUNT ? at : 0, CPG_SEARCH_BYTES);
  }
  for (int k = 0; k < CPG_BATCH; k++) {
    keys[k] = cpg_key_of(keys[k], CPG_SEARCH_BYTES, CPG_SEARCH_KIND);
    tried[k] = keys[k] ? cpg_first_slot(keys[k], words) : slots;
    found[k] = CPG_HASH_KEYS[tried[k]];
  }
  for (int k = 0; k < CPG_BATCH; k++) {
    const cpg_i64 at = cpg_in_batch(index, k);
    while (keys[k] && found[k] && found[k] != keys[k]) {
      tried[k] = (tried[k] + 1) & (slots - 1);
      found[k] = CPG_HASH_KEYS[tried[k]];
    }
    if (at >= CPG_SEARCH_COUNT) continue;
    if (CPG_HASH_PLACES)
      ((cpg_u64 *)CPG_SEARCH_OUT)[at] = found[k] ? CPG_HASH_PLACES[tried[k]] : 0;
    else
      ((cpg_b8 *)CPG_SEARCH_OUT)[at] = found[k] != 0;
  }
}

#endif
