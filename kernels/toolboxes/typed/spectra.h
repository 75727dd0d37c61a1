/* The body of ../spectra.h for the real type of BITS, whose complex type is PAIR. */
#define T CPG_PASTE(cpg_f, BITS)
#define TYPED(name) CPG_PASTE(cpg_##name##_f, BITS)

CPG_FUNCTION void TYPED(frame_segments)(cpg_i64 index, const cpg_word *words) {
  const cpg_i64 place = cpg_filter_digit(&index, CPG_FRAME_POINTS);
  const cpg_i64 first =
      CPG_FRAME_OWN * cpg_filter_digit(&index, (CPG_FRAME_COUNT - 1) / CPG_FRAME_OWN + 1);
  const T *x = (const T *)CPG_FRAME_X + index * CPG_FRAME_LENGTH;
  T *out = (T *)CPG_FRAME_OUT + place + CPG_FRAME_POINTS * (first + CPG_FRAME_COUNT * index);
  const int is_seen = place < CPG_FRAME_SPAN;
  const T weight = is_seen ? ((const T *)CPG_FRAME_WINDOW)[place] : 0;
  const cpg_u64 length = is_seen ? (cpg_u64)CPG_FRAME_LENGTH : 0;
  cpg_i64 at = place + first * CPG_FRAME_STEP - CPG_FRAME_BEFORE;
  T own[CPG_FRAME_OWN];
  CPG_UNROLLED
  for (int k = 0; k < CPG_FRAME_OWN; k++, at += CPG_FRAME_STEP)
    own[k] = (cpg_u64)at < length ? x[at] : 0;
  CPG_UNROLLED
  for (int k = 0; k < CPG_FRAME_OWN; k++)
    if (first + k < CPG_FRAME_COUNT) out[k * CPG_FRAME_POINTS] = weight * own[k];
}

/* A real line of 2 n points, seen as n complex ones, has the spectrum Z. Its Hilbert transform,
 * seen likewise, has i sin (t) Z[k] + cos (t) conj (Z[n - k]), where t is pi k / n, and 0 where k
 * is. This makes a pair of those in place, divided by n. */
CPG_FUNCTION void TYPED(turn_quarter)(cpg_i64 index, const cpg_word *words) {
  const cpg_i64 n = CPG_QUADRATURE_HALF, k = cpg_filter_digit(&index, n / 2 + 1);
  PAIR *line = (PAIR *)CPG_QUADRATURE_DATA + index * n;
  const PAIR low = line[k];
  if (k == 0) {
    /* An Inf or NaN spoils the whole line. */
    line[0].re = line[0].im = 0 * low.re + 0 * low.im;
    return;
  }
  const PAIR high = line[n - k];
  const T share = 1 / (T)n, unit = (T)(CPG_PI / 2) * share;
  /* The cosine is the sine of the complement, so that it is 0 in the middle. */
  const T sine = share * TYPED(sin)(unit * (T)(2 * k));
  const T cosine = share * TYPED(sin)(unit * (T)(n - 2 * k));
  const PAIR first = {cosine * high.re - sine * low.im, sine * low.re - cosine * high.im};
  const PAIR second = {-cosine * low.re - sine * high.im, sine * high.re + cosine * low.im};
  line[k] = first;
  line[n - k] = second;
}

/* Makes complex lines contiguous, and pads them with zeros. A warp takes a patch, so that it both
 * reads and writes whole sectors of memory. */
CPG_FUNCTION void TYPED(bring_to_front)(cpg_i64 index, const cpg_word *words) {
  const cpg_i64 inner = CPG_FRONT_INNER, run = CPG_FRONT_RUN;
  cpg_i64 first = cpg_filter_digit(&index, CPG_FRONT_WIDTH);
  const cpg_i64 line = cpg_filter_digit(&index, inner);
  first += run * cpg_filter_digit(&index, (CPG_FRONT_POINTS - 1) / run + 1);
  const PAIR *x = (const PAIR *)CPG_FRONT_X + line + inner * CPG_FRONT_LENGTH * index;
  PAIR *out = (PAIR *)CPG_FRONT_OUT + CPG_FRONT_POINTS * (line + inner * index);
  PAIR own[CPG_FRONT_OWN] = {{0, 0}};
  CPG_UNROLLED
  for (int k = 0; k < CPG_FRONT_OWN; k++) {
    const cpg_i64 at = first + (cpg_i64)k * CPG_FRONT_WIDTH;
    if (at < CPG_FRONT_LENGTH) own[k] = x[at * inner];
  }
  CPG_UNROLLED
  for (int k = 0; k < CPG_FRONT_OWN; k++) {
    const cpg_i64 at = first + (cpg_i64)k * CPG_FRONT_WIDTH;
    if (at < CPG_FRONT_POINTS) out[at] = own[k];
  }
}

#undef TYPED
#undef T
#undef PAIR
#undef BITS
