/* For routines that meet in a table: atomic operations, and batches, which keep several reads
 * under way. */
#ifndef CPG_ROUTINES_ATOMIC_H
#define CPG_ROUTINES_ATOMIC_H

#include "../prelude.h"

#define CPG_BATCH 4
#define CPG_BATCH_APART 256
/* How many calls take `count` elements. */
#define CPG_BATCHES(count) ((((count)-1) / CPG_BATCH / CPG_BATCH_APART + 1) * CPG_BATCH_APART)

/* Element `k` of a call's batch. Neighbouring calls take neighbouring elements. */
CPG_FUNCTION cpg_i64 cpg_in_batch(cpg_i64 index, int k) {
  const cpg_i64 lane = index & (CPG_BATCH_APART - 1);
  return (index - lane) * CPG_BATCH + (cpg_i64)k * CPG_BATCH_APART + lane;
}

/* Those with a result give what was there before. */
#ifdef CPG_SOURCE_TEXT

CPG_FUNCTION int cpg_leading_zeros(cpg_u64 bits) { return __clzll((cpg_i64)bits); }
CPG_FUNCTION cpg_u64 cpg_atomic_add(cpg_u64 *word, cpg_u64 term) { return atomicAdd(word, term); }
CPG_FUNCTION void cpg_atomic_or(cpg_u64 *word, cpg_u64 bits) { atomicOr(word, bits); }
CPG_FUNCTION cpg_u64 cpg_atomic_claim(cpg_u64 *word, cpg_u64 key) {
  return *word ? *word : atomicCAS(word, 0ULL, key);
}
/* A word only rises, so a stale reading of it costs no more than the operation. */
CPG_FUNCTION void cpg_atomic_raise(cpg_u64 *word, cpg_u64 least) {
  if (*word < least) atomicMax(word, least);
}

#else

CPG_FUNCTION int cpg_leading_zeros(cpg_u64 bits) { return __builtin_clzll(bits); }
CPG_FUNCTION cpg_u64 cpg_atomic_add(cpg_u64 *word, cpg_u64 term) {
  return __atomic_fetch_add(word, term, __ATOMIC_RELAXED);
}
CPG_FUNCTION void cpg_atomic_or(cpg_u64 *word, cpg_u64 bits) {
  __atomic_fetch_or(word, bits, __ATOMIC_RELAXED);
}
/* Writes the key if the word is zero. */
CPG_FUNCTION cpg_u64 cpg_atomic_claim(cpg_u64 *word, cpg_u64 key) {
  cpg_u64 seen = 0;
  __atomic_compare_exchange_n(word, &seen, key, 0, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  return seen;
}
CPG_FUNCTION void cpg_atomic_raise(cpg_u64 *word, cpg_u64 least) {
  cpg_u64 seen = __atomic_load_n(word, __ATOMIC_RELAXED);
  while (seen < least &&
         !__atomic_compare_exchange_n(word, &seen, least, 1, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
    continue;
}

#endif

/* Words: the table. */
CPG_FUNCTION void cpg_clear_word(cpg_i64 index, const cpg_word *words) {
  ((cpg_u64 *)words[0].out)[index] = 0;
}

#endif
