/* Part of ../neighbourhood.h: weighted sums in the floating type SUFFIX, in the order of the taps.
 */
#define W CPG_NEAR_T
#define NEAR CPG_NEAR_TYPED

/* An integer result has at most 32 bits. It is rounded and saturates, or is truncated and wraps. */
CPG_FUNCTION void NEAR(put_sum)(cpg_i64 index, W sum, const cpg_word *words) {
  const int type = CPG_NEAR_INT(CPG_NEAR_OUT_TYPE);
  if (type == CPG_NEAR_F32) {
    ((cpg_f32 *)words[CPG_NEAR_OUT].out)[index] = (cpg_f32)sum;
  } else if (type == CPG_NEAR_F64) {
    ((cpg_f64 *)words[CPG_NEAR_OUT].out)[index] = (cpg_f64)sum;
  } else {
    cpg_f64 wide = (cpg_f64)sum;
    if (CPG_NEAR_HAS(CPG_NEAR_SATURATES)) {
      wide = wide < words[CPG_NEAR_LOWEST].f64 ? words[CPG_NEAR_LOWEST].f64 : wide;
      wide = wide > words[CPG_NEAR_HIGHEST].f64 ? words[CPG_NEAR_HIGHEST].f64 : wide;
      wide += copysign(0x1.fffffffffffffp-2, wide);
    }
    cpg_near_put_whole(index, fabs(wide) < 0x1p63 ? (cpg_i64)wide : 0, words);
  }
}

#define ADD(sum)                                                                                   \
  for (; tap < end; tap += 2) {                                                                    \
    const cpg_i64 offset = tap[0].i64;                                                             \
    const W *seen = x + offset;                                                                    \
    const W weight = NEAR(value)(tap[1]);                                                          \
    CPG_NEAR_EACH_OWN(k) sums[k] = (sum);                                                          \
  }

CPG_FUNCTION void NEAR(put_sums)(W *sums, int own, int count, cpg_i64 index, cpg_i64 index_step,
                                 const cpg_word *words) {
  const W divisor = NEAR(value)(words[CPG_NEAR_NUMBER]);
  if (divisor != 1) {
    CPG_NEAR_EACH_OWN(k) sums[k] /= divisor;
  }
  CPG_NEAR_EACH_OWN(k) {
    if (k < count) NEAR(put_sum)(index + k * index_step, sums[k], words);
  }
}

CPG_NEAR_FILTER(NEAR(sum)) {
  const cpg_word *tap = (const cpg_word *)words[CPG_NEAR_TAPS].in;
  const cpg_word *const end = tap + 2 * words[CPG_NEAR_TAP_COUNT].i64;
  const cpg_i64 about = 2 * tap[0].i64;
  W sums[CPG_NEAR_OWN] = {0};
  (void)keys;
  if (CPG_NEAR_HAS(CPG_NEAR_FROM_FIRST)) {
    CPG_NEAR_EACH_OWN(k) sums[k] = x[tap[0].i64 + k * step] * NEAR(value)(tap[1]);
    tap += 2;
  }
  if (CPG_NEAR_HAS(CPG_NEAR_EVEN)) {
    ADD(sums[k] + (seen[k * step] + x[about - offset + k * step]) * weight)
  } else if (CPG_NEAR_HAS(CPG_NEAR_ODD)) {
    ADD(sums[k] + (seen[k * step] - x[about - offset + k * step]) * weight)
  } else if (CPG_NEAR_HAS(CPG_NEAR_FUSED)) {
    ADD(sizeof(W) == 4 ? (W)fmaf((cpg_f32)seen[k * step], (cpg_f32)weight, (cpg_f32)sums[k])
                       : (W)fma((cpg_f64)seen[k * step], (cpg_f64)weight, (cpg_f64)sums[k]))
  } else {
    ADD(sums[k] + seen[k * step] * weight)
  }
  NEAR(put_sums)(sums, own, count, index, index_step, words);
}

CPG_NEAR_TILE_ROUTINE(NEAR(sum_tile), NEAR(sum))
CPG_NEAR_DIRECT_ROUTINE(NEAR(sum_direct), NEAR(sum), W, CPG_NEAR_OWN)

#ifdef NARROWER
/* A sum with no options. A tap that is one step past the last sees what that one saw for the next
 * result, so it reads only one element. */
#define SLIDING_SUM(name, element)                                                                 \
  CPG_NEAR_FILTER_OF(name, element) {                                                              \
    const cpg_word *tap = (const cpg_word *)words[CPG_NEAR_TAPS].in;                               \
    W sums[CPG_NEAR_OWN] = {0}, held[CPG_NEAR_OWN] = {0};                                          \
    cpg_i64 follower = -1;                                                                         \
    (void)keys;                                                                                    \
    CPG_ROLLED                                                                                     \
    for (int left = CPG_NEAR_INT(CPG_NEAR_TAP_COUNT); left > 0; left--, tap += 2) {                \
      const cpg_i64 offset = tap[0].i64;                                                           \
      const W weight = NEAR(value)(tap[1]);                                                        \
      if (offset == follower) {                                                                    \
        CPG_UNROLLED                                                                               \
        for (int k = 1; k < CPG_NEAR_OWN; k++) held[k - 1] = held[k];                              \
        held[own - 1] = x[offset + (own - 1) * step];                                              \
      } else {                                                                                     \
        CPG_NEAR_EACH_OWN(k) held[k] = x[offset + k * step];                                       \
      }                                                                                            \
      follower = offset + step;                                                                    \
      CPG_NEAR_EACH_OWN(k) sums[k] += held[k] * weight;                                            \
    }                                                                                              \
    NEAR(put_sums)(sums, own, count, index, index_step, words);                                    \
  }

SLIDING_SUM(NEAR(sliding), W)
CPG_NEAR_TILE_ROUTINE(NEAR(sliding_tile), NEAR(sliding))
CPG_NEAR_DIRECT_ROUTINE(NEAR(sliding_direct), NEAR(sliding), W, CPG_NEAR_OWN)

/* An array that is padded in a narrower type takes less of the caches. */
SLIDING_SUM(NEAR(narrow), NARROWER)
CPG_NEAR_DIRECT_ROUTINE(NEAR(narrow_direct), NEAR(narrow), NARROWER, CPG_NEAR_OWN)

#undef SLIDING_SUM
#endif

#undef ADD
#undef NEAR
#undef W
