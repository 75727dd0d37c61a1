/* The body of ../polyphase.h for the type named by SUFFIX. */
#define T CPG_PASTE(cpg_, SUFFIX)
#define TYPED(name) CPG_PASTE(cpg_##name##_, SUFFIX)

/* Any output of the line that starts at `x`. */
CPG_FUNCTION T TYPED(rate_output)(const T *x, cpg_i64 output, const cpg_word *words) {
  cpg_i64 newest = CPG_RATE_FIRST + output * CPG_RATE_DOWN;
  const int phase = (int)cpg_filter_digit(&newest, CPG_RATE_UP);
  const cpg_i64 oldest = newest - cpg_rate_terms(phase, words) + 1;
  const cpg_i64 end = newest < CPG_RATE_LENGTH ? newest + 1 : CPG_RATE_LENGTH;
  const T *taps = (const T *)CPG_RATE_TAPS;
  T sum = 0;
  for (cpg_i64 at = oldest < 0 ? 0 : oldest; at < end; at++)
    sum += x[at * CPG_RATE_INNER] * taps[phase + (newest - at) * CPG_RATE_UP];
  return sum;
}

/* Several outputs of one phase, so that each tap is read once for them all. */
CPG_FUNCTION void TYPED(rate_phase)(cpg_i64 index, const cpg_word *words) {
  const int own = CPG_RATE_OWN;
  const cpg_i64 inner = CPG_RATE_INNER, apart = CPG_RATE_APART;
  cpg_i64 page = index;
  const cpg_i64 across = cpg_filter_digit(&page, inner);
  const cpg_i64 slot = cpg_filter_digit(&page, apart);
  const cpg_i64 output = slot + own * apart * cpg_filter_digit(&page, CPG_RATE_GROUPS);
  const T *x = (const T *)CPG_RATE_X + across + inner * CPG_RATE_LENGTH * page;
  T *out = (T *)CPG_RATE_OUT + across + inner * CPG_RATE_OUTPUTS * page;
  cpg_i64 newest = CPG_RATE_FIRST + output * CPG_RATE_DOWN;
  const int phase = (int)cpg_filter_digit(&newest, CPG_RATE_UP);
  const int terms = cpg_rate_terms(phase, words), up = (int)CPG_RATE_UP;
  if (newest + 1 < terms || output + (own - 1) * apart >= CPG_RATE_OUTPUTS ||
      newest + (own - 1) * CPG_RATE_ADVANCE >= CPG_RATE_LENGTH) {
    CPG_ROLLED
    for (cpg_i64 k = 0, at = output; k < own && at < CPG_RATE_OUTPUTS; k++, at += apart)
      out[at * inner] = TYPED(rate_output)(x, at, words);
    return;
  }
  const cpg_i64 advance = CPG_RATE_ADVANCE * inner;
  T sums[CPG_RATE_OWN] = {0};
  x += (newest + 1 - terms) * inner;
  for (int term = 0; term < terms; term++, x += inner) {
    const T weight = ((const T *)CPG_RATE_TAPS)[phase + (terms - 1 - term) * up];
    CPG_UNROLLED
    for (int k = 0; k < own; k++) sums[k] += x[k * advance] * weight;
  }
  CPG_UNROLLED
  for (int k = 0; k < own; k++) out[(output + k * apart) * inner] = sums[k];
}

/* A team's outputs, where UP and INNER are 1. Their inputs lie far apart, so they are copied to a
 * tile first. A gap after each DOWN of them, if that is even, keeps members in different banks. */
CPG_FUNCTION void TYPED(rate_tile)(cpg_i64 index, const cpg_word *words) {
  CPG_SHARED T tile[CPG_RATE_ROOM];
  const int down = (int)CPG_RATE_DOWN, count = (int)CPG_RATE_COUNT, gap = 1 - down % 2;
  const int span = (CPG_TEAM - 1) * down + count;
  cpg_i64 page = index;
  const cpg_i64 first = CPG_TEAM * cpg_filter_digit(&page, CPG_RATE_GROUPS);
  const cpg_i64 oldest = CPG_RATE_FIRST + first * down - (count - 1);
  const T *x = (const T *)CPG_RATE_X + CPG_RATE_LENGTH * page;
  const T *taps = (const T *)CPG_RATE_TAPS;
  T *out = (T *)CPG_RATE_OUT + CPG_RATE_OUTPUTS * page;
  CPG_EACH(member, CPG_TEAM) {
    CPG_ROLLED
    for (int done = member; done < span; done += CPG_RATE_BATCH * CPG_TEAM) {
      T batch[CPG_RATE_BATCH];
      CPG_UNROLLED
      for (int k = 0, at = done; k < CPG_RATE_BATCH; k++, at += CPG_TEAM)
        batch[k] =
            at < span && (cpg_u64)(oldest + at) < (cpg_u64)CPG_RATE_LENGTH ? x[oldest + at] : 0;
      CPG_UNROLLED
      for (int k = 0, at = done; k < CPG_RATE_BATCH; k++, at += CPG_TEAM)
        if (at < span) tile[at + gap * (int)((unsigned)at / (unsigned)down)] = batch[k];
    }
  }
  CPG_EACH(member, CPG_TEAM) {
    if (first + member >= CPG_RATE_OUTPUTS) continue;
    T sum = 0;
    for (int tap = count - 1, at = member * (down + gap), left = down; tap >= 0; tap--) {
      sum += tile[at] * taps[tap];
      left--;
      at += left ? 1 : 1 + gap;
      left = left ? left : down;
    }
    /* The zeros beyond the ends may have met an infinite tap. */
    const int is_outer = oldest < 0 || oldest + span > CPG_RATE_LENGTH;
    out[first + member] =
        is_outer && sum != sum ? TYPED(rate_output)(x, first + member, words) : sum;
  }
}

#undef TYPED
#undef T
#undef SUFFIX
