/* Part of ../neighbourhood.h: tiles and extrema, in the working type SUFFIX. KEY_BITS is defined if
 * that is an integer. */
#define W CPG_NEAR_T
#define NEAR CPG_NEAR_TYPED

#ifdef KEY_BITS

#define UNSIGNED CPG_PASTE(cpg_u, KEY_BITS)
#define TOP ((W)(~(UNSIGNED)0 >> 1))
#define INFINITE ((W)(KEY_BITS == 32 ? 0x7F800000LL : 0x7FF0000000000000LL))

CPG_FUNCTION W NEAR(value)(cpg_word word) { return (W)word.i64; }

/* Keys are in the order of their elements, with NaN last. This also turns a key back. */
CPG_FUNCTION W NEAR(key)(W bits, int options) {
  if (options & CPG_NEAR_UNSIGNED_KEYS) return bits ^ ~TOP;
  if (!(options & CPG_NEAR_FLOATING_KEYS)) return bits;
  return bits < 0 ? bits ^ TOP : bits;
}

/* Zeros and NaNs lose their signs. */
CPG_FUNCTION W NEAR(read)(W bits, int options) {
  const int is_signless = (UNSIGNED)((bits & TOP) - 1) >= (UNSIGNED)INFINITE;
  return NEAR(key)((options & CPG_NEAR_FLOATING_KEYS) && is_signless ? bits & TOP : bits, options);
}

CPG_FUNCTION void NEAR(put)(cpg_i64 index, W key, const cpg_word *words) {
  const W bits = NEAR(key)(key, CPG_NEAR_INT(CPG_NEAR_OPTIONS));
#if KEY_BITS == 64
  ((W *)words[CPG_NEAR_OUT].out)[index] = bits;
#else
  cpg_near_put_whole(index, bits, words);
#endif
}

CPG_FUNCTION W NEAR(lift)(W key, W height, const cpg_word *words) {
  const W lowest = NEAR(value)(words[CPG_NEAR_LOWEST]);
  const W highest = NEAR(value)(words[CPG_NEAR_HIGHEST]);
  if (CPG_NEAR_HAS(CPG_NEAR_SATURATES)) {
    const W sum = CPG_PASTE(cpg_plus_, SUFFIX)(key, height);
    return sum < lowest ? lowest : sum > highest ? highest : sum;
  }
  const UNSIGNED above = (UNSIGNED)key + (UNSIGNED)height - (UNSIGNED)lowest;
  return (W)((above & ((UNSIGNED)highest - (UNSIGNED)lowest)) + (UNSIGNED)lowest);
}

#undef UNSIGNED
#undef TOP
#undef INFINITE

#else

CPG_FUNCTION W NEAR(value)(cpg_word word) { return word.SUFFIX; }
CPG_FUNCTION W NEAR(read)(W x, int options) { return (void)options, x; }
CPG_FUNCTION void NEAR(put)(cpg_i64 index, W x, const cpg_word *words) {
  ((W *)words[CPG_NEAR_OUT].out)[index] = x;
}
CPG_FUNCTION W NEAR(lift)(W x, W height, const cpg_word *words) { return (void)words, x + height; }

#endif

/* No read depends on a condition, so a GPU waits for the whole batch once. */
#define FETCH(type)                                                                                \
  CPG_UNROLLED                                                                                     \
  for (int k = 0; k < CPG_NEAR_BATCH; k++)                                                         \
    batch[k] = (W)((const type *)data)[start + (from[k] < 0 ? 0 : from[k])];                       \
  break

CPG_FUNCTION void NEAR(fetch)(W *batch, const void *data, cpg_i64 start, const cpg_i64 *from,
                              int type) {
  switch (type) {
#if !defined KEY_BITS || KEY_BITS == 32
  case CPG_NEAR_I8: FETCH(cpg_i8);
  case CPG_NEAR_U8: FETCH(cpg_u8);
  case CPG_NEAR_I16: FETCH(cpg_i16);
  case CPG_NEAR_U16: FETCH(cpg_u16);
#endif
#ifndef KEY_BITS
  case CPG_NEAR_I32: FETCH(cpg_i32);
  case CPG_NEAR_U32: FETCH(cpg_u32);
  case CPG_NEAR_I64: FETCH(cpg_i64);
  case CPG_NEAR_U64: FETCH(cpg_u64);
  case CPG_NEAR_F32: FETCH(cpg_f32);
  default: FETCH(cpg_f64);
#else
  default: FETCH(W);
#endif
  }
}

#undef FETCH

CPG_FUNCTION void NEAR(load)(W *tile, int member, const void *data, const int *first, cpg_i64 page,
                             const cpg_word *words) {
  const int height = CPG_NEAR_INT(CPG_NEAR_SPAN(0)), width = CPG_NEAR_INT(CPG_NEAR_SPAN(1));
  const int total = height * width * CPG_NEAR_INT(CPG_NEAR_SPAN(2));
  const int rows = CPG_NEAR_INT(CPG_NEAR_LENGTH(0)), columns = CPG_NEAR_INT(CPG_NEAR_LENGTH(1));
  const int layers = CPG_NEAR_INT(CPG_NEAR_LENGTH(2));
  const cpg_i64 plane = (cpg_i64)rows * columns;
  const W fill = NEAR(value)(words[CPG_NEAR_FILL]);
  int at[CPG_NEAR_AXES], advance[CPG_NEAR_AXES];
  cpg_near_split(member, words, at);
  cpg_near_split(CPG_NEAR_TEAM, words, advance);
  const int top = first[0] - CPG_NEAR_INT(CPG_NEAR_BEFORE(0));
  const int left = first[1] - CPG_NEAR_INT(CPG_NEAR_BEFORE(1));
  int i = top + at[0], j = left + at[1], l = first[2] - CPG_NEAR_INT(CPG_NEAR_BEFORE(2)) + at[2];
  CPG_ROLLED
  for (int to = member; to < total; to += CPG_NEAR_BATCH * CPG_NEAR_TEAM) {
    cpg_i64 from[CPG_NEAR_BATCH];
    W batch[CPG_NEAR_BATCH];
    CPG_UNROLLED
    for (int k = 0; k < CPG_NEAR_BATCH; k++) {
      if (to + k * CPG_NEAR_TEAM >= total)
        from[k] = -1;
      else if (((unsigned)i < (unsigned)rows) & ((unsigned)j < (unsigned)columns) &
               ((unsigned)l < (unsigned)layers))
        from[k] = i + (cpg_i64)rows * j + plane * l;
      else
        from[k] = cpg_near_outside(i, j, l, rows, columns, layers, CPG_NEAR_INT(CPG_NEAR_EDGE));
      i += advance[0], j += advance[1], l += advance[2];
      if (i >= top + height) i -= height, j++;
      if (j >= left + width) j -= width, l++;
    }
    NEAR(fetch)(batch, data, page * plane * layers, from, CPG_NEAR_INT(CPG_NEAR_IN_TYPE));
    CPG_UNROLLED
    for (int k = 0; k < CPG_NEAR_BATCH; k++)
      if (to + k * CPG_NEAR_TEAM < total)
        tile[to + k * CPG_NEAR_TEAM] =
            NEAR(read)(from[k] < 0 ? fill : batch[k], CPG_NEAR_INT(CPG_NEAR_OPTIONS));
  }
}

/* Takes in the taps from `tap` to `end`. NaN beats nothing, and nothing beats it. */
#define COMPARE(beats, lifted)                                                                     \
  for (; tap < end; tap += 2) {                                                                    \
    const W *seen = x + tap[0].i64;                                                                \
    CPG_NEAR_EACH_OWN(k) {                                                                         \
      W each = NEAR(read)(seen[k * step], keys);                                                   \
      if (lifted) each = NEAR(lift)(each, NEAR(value)(tap[1]), words);                             \
      best[k] = each beats best[k] ? each : best[k];                                               \
    }                                                                                              \
  }

CPG_NEAR_FILTER(NEAR(extremum)) {
  const cpg_word *tap = (const cpg_word *)words[CPG_NEAR_TAPS].in;
  const cpg_word *const last = tap + 2 * words[CPG_NEAR_TAP_COUNT].i64;
  const W start = NEAR(read)(NEAR(value)(words[CPG_NEAR_NUMBER]), CPG_NEAR_INT(CPG_NEAR_OPTIONS));
  W best[CPG_NEAR_OWN] = {0};
  CPG_NEAR_EACH_OWN(k) best[k] = start;
  if (CPG_NEAR_HAS(CPG_NEAR_FROM_FIRST)) {
    CPG_NEAR_EACH_OWN(k) best[k] = NEAR(read)(x[tap[0].i64 + k * step], keys);
    tap += 2;
  }
  /* A truth value that has left its start is final, which is asked after every few taps. */
  const int run = CPG_NEAR_HAS(CPG_NEAR_TRUTHS) ? 16 : 1 << 30;
  while (tap < last) {
    const cpg_word *const end = last - tap > run ? tap + run : last;
    if (CPG_NEAR_HAS(CPG_NEAR_HEIGHTS) && CPG_NEAR_HAS(CPG_NEAR_GREATEST)) {
      COMPARE(>, 1)
    } else if (CPG_NEAR_HAS(CPG_NEAR_HEIGHTS)) {
      COMPARE(<, 1)
    } else if (CPG_NEAR_HAS(CPG_NEAR_GREATEST)) {
      COMPARE(>, 0)
    } else {
      COMPARE(<, 0)
    }
    if (tap == last) break;
    int is_open = 0;
    CPG_NEAR_EACH_OWN(k) is_open |= best[k] == start;
    if (!is_open) break;
  }
  CPG_NEAR_EACH_OWN(k) {
    if (k < count) NEAR(put)(index + k * index_step, best[k], words);
  }
}

CPG_NEAR_TILE_ROUTINE(NEAR(extremum_tile), NEAR(extremum))
CPG_NEAR_DIRECT_ROUTINE(NEAR(extremum_direct), NEAR(extremum), W, CPG_NEAR_OWN)

#undef COMPARE
#undef NEAR
#undef W
