/* Finding true elements. The mask is packed into words of 64 bits, whose counts are then summed. */
#ifndef CPG_ROUTINES_FIND_H
#define CPG_ROUTINES_FIND_H

#include "../prelude.h"

CPG_FUNCTION cpg_i64 cpg_find_count_bits(cpg_u64 bits) {
  bits -= (bits >> 1) & 0x5555555555555555ULL;
  bits = (bits & 0x3333333333333333ULL) + ((bits >> 2) & 0x3333333333333333ULL);
  return (cpg_i64)((((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fULL) * 0x0101010101010101ULL) >> 56);
}

/* The words are counted in runs of this many; also in kernels/cuda/pack.cuh. */
#define CPG_FIND_RUN 256

/* The first 64 of the `left` elements. */
CPG_FUNCTION cpg_u64 cpg_find_pack(const cpg_b8 *mask, cpg_i64 left) {
  cpg_u64 bits = 0;
  if (left >= 64 && (cpg_u64)mask % 8 == 0) {
    /* The product moves the low bit of each of eight bytes into the top byte. */
    for (int k = 0; k < 8; k++)
      bits |= ((((const cpg_u64 *)mask)[k] * 0x0102040810204080ULL) >> 56) << (8 * k);
  } else {
    for (int k = 0; k < 64 && k < left; k++) bits |= (cpg_u64)mask[k] << k;
  }
  return bits;
}

/* Words: packed, its counts within runs, how many to skip, how many to write, out, how many
 * elements one call handles (1 or 64), and the counts across runs. */
CPG_FUNCTION void cpg_find_write(cpg_i64 index, const cpg_word *words) {
  const cpg_i64 first = index * words[5].i64, word = first >> 6;
  cpg_u64 bits = ((const cpg_u64 *)words[0].in)[word] >> (first & 63);
  if (!(words[5].i64 == 1 ? bits & 1 : bits)) return;
  cpg_i64 *out = (cpg_i64 *)words[4].out;
  cpg_i64 to = ((const cpg_i64 *)words[6].in)[word / CPG_FIND_RUN] +
               ((const cpg_u32 *)words[1].in)[word] - cpg_find_count_bits(bits) - words[2].i64;
  if (words[5].i64 == 1) {
    if (to >= 0 && to < words[3].i64) out[to] = first;
    return;
  }
  if (to <= -64) return;
  for (; bits && to < words[3].i64; bits &= bits - 1, to++)
    if (to >= 0) out[to] = first + cpg_find_count_bits(~bits & (bits - 1));
}

#endif
