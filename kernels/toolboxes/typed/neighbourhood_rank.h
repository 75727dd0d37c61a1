/* Part of ../neighbourhood.h: the element of a given rank, among keys of the type SUFFIX. */
#define W CPG_NEAR_T
#define NEAR CPG_NEAR_TYPED
#define UNSIGNED CPG_PASTE(cpg_u, KEY_BITS)
#define TOP ((W)(~(UNSIGNED)0 >> 1))

/* Halves a range of keys that holds the wanted one, and draws its end in to a key that is there. So
 * nothing is stored, and the passes are about as many as the bits of the count, and never more than
 * those of a key. */
CPG_NEAR_FILTER(NEAR(bisect)) {
  const cpg_word *taps = (const cpg_word *)words[CPG_NEAR_TAPS].in;
  const int size = CPG_NEAR_INT(CPG_NEAR_TAP_COUNT), rank = CPG_NEAR_INT(CPG_NEAR_NUMBER);
  (void)own;
  CPG_ROLLED
  for (; count > 0; count--, x += step, index += index_step) {
    W low = TOP, high = ~TOP;
    for (int k = 0; k < size; k++) {
      const W key = NEAR(read)(x[taps[2LL * k].i64], keys);
      low = key < low ? key : low;
      high = key > high ? key : high;
    }
    while (low < high) {
      const W middle = low + (W)(((UNSIGNED)high - (UNSIGNED)low) >> 1);
      W below = low, above = high;
      int reached = 0;
      for (int k = 0; k < size; k++) {
        const W key = NEAR(read)(x[taps[2LL * k].i64], keys);
        const int is_low = key <= middle;
        reached += is_low;
        below = (is_low & (key > below)) ? key : below;
        above = ((is_low ^ 1) & (key < above)) ? key : above;
      }
      if (reached > rank)
        high = below;
      else
        low = above;
    }
    NEAR(put)(index, low, words);
  }
}

CPG_NEAR_TILE_ROUTINE(NEAR(bisect_tile), NEAR(bisect))
CPG_NEAR_DIRECT_ROUTINE(NEAR(bisect_direct), NEAR(bisect), W, 1)

/* Sorts up to `most` keys in registers, by Batcher's merge exchange. `most` is at most 2^`bits`. */
#define NETWORK(most, bits)                                                                        \
  CPG_NEAR_FILTER(NEAR(network##most)) {                                                           \
    const cpg_word *taps = (const cpg_word *)words[CPG_NEAR_TAPS].in;                              \
    const int size = CPG_NEAR_INT(CPG_NEAR_TAP_COUNT), rank = CPG_NEAR_INT(CPG_NEAR_NUMBER);       \
    int offsets[most];                                                                             \
    (void)own, (void)keys;                                                                         \
    CPG_UNROLLED                                                                                   \
    for (int k = 0; k < (most); k++) offsets[k] = (int)taps[k < size ? 2LL * k : 0].i64;           \
    CPG_ROLLED                                                                                     \
    for (; count > 0; count--, x += step, index += index_step) {                                   \
      W sorted[most];                                                                              \
      CPG_UNROLLED                                                                                 \
      for (int k = 0; k < (most); k++) sorted[k] = k < size ? x[offsets[k]] : TOP;                 \
      CPG_UNROLLED                                                                                 \
      for (int pass = 0; pass < (bits) * (bits); pass++) {                                         \
        const int run = 1 << ((bits)-1 - pass / (bits)), reach = 1 << ((bits)-pass % (bits));      \
        const int gap = pass % (bits) ? reach - run : run, side = pass % (bits) ? run : 0;         \
        if (reach <= run) continue;                                                                \
        CPG_UNROLLED                                                                               \
        for (int k = 0; k < (most); k++) {                                                         \
          if (k + gap >= (most) || (k & run) != side) continue;                                    \
          const W a = sorted[k], b = sorted[k + gap];                                              \
          sorted[k] = a < b ? a : b;                                                               \
          sorted[k + gap] = a < b ? b : a;                                                         \
        }                                                                                          \
      }                                                                                            \
      W wanted = sorted[0];                                                                        \
      CPG_UNROLLED                                                                                 \
      for (int k = 1; k < (most); k++) wanted = k <= rank ? sorted[k] : wanted;                    \
      NEAR(put)(index, wanted, words);                                                             \
    }                                                                                              \
  }                                                                                                \
  CPG_NEAR_TILE_ROUTINE(NEAR(network##most##_tile), NEAR(network##most))

NETWORK(9, 4)
NETWORK(27, 5)
#if KEY_BITS == 32
NETWORK(49, 6)
#endif

#undef NETWORK
#undef TOP
#undef UNSIGNED
#undef NEAR
#undef W
