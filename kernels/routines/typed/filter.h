/* The body of ../filter.h for the type named by SUFFIX, whose parts have BITS. A real type also
 * defines REAL. */
#define T CPG_PASTE(cpg_, SUFFIX)
#define PART CPG_PASTE(cpg_f, BITS)
#define TYPED(name) CPG_PASTE(cpg_##name##_, SUFFIX)

/* Octave convolves with the BLAS, whose complex product does not rescue infinities. */
#ifdef REAL
#define IS_ZERO(x) ((x) == 0)
#define IS_NAN(x) ((x) != (x))
#define PLAIN_PRODUCT TYPED(times)
#define PARTS 1
#define PART_OF(x, k) (x)
#else
#define IS_ZERO(x) ((x).re == 0 && (x).im == 0)
#define IS_NAN(x) ((x).re != (x).re || (x).im != (x).im)
#define PLAIN_PRODUCT TYPED(plain_product)
#define PARTS 2
#define PART_OF(x, k) ((k) ? (x).im : (x).re)
#endif
#define IS_SKIPPED(weight) (IS_ZERO(weight) && !words[CPG_CONVOLVE_EVERY_TAP].i64)

CPG_FUNCTION int TYPED(filter_is_finite)(T x) { return IS_ZERO(TYPED(minus)(x, x)); }

CPG_FUNCTION void TYPED(add_multiple)(T *sums, T weight, const T *x, cpg_i64 count) {
  CPG_FILTER_VECTOR_LOOP
  for (cpg_i64 k = 0; k < count; k++) sums[k] = TYPED(plus)(sums[k], PLAIN_PRODUCT(weight, x[k]));
}

/* One output, where the operands and the full convolution's axes are within 32 bits. */
CPG_FUNCTION void TYPED(convolve_one)(cpg_i64 index, const cpg_word *words) {
  cpg_i64 rest = index;
  CPG_CONVOLVE_REACH(int, 0);
  CPG_CONVOLVE_REACH(int, 1);
  CPG_CONVOLVE_REACH(int, 2);
  CPG_CONVOLVE_REACH(int, 3);
  T sum = {0};
  CPG_CONVOLVE_COLUMNS(int) {
    const int first_tap = taps0 * CPG_CONVOLVE_KERNEL_COLUMN + low0;
    const int first_place = length0 * CPG_CONVOLVE_X_COLUMN + (place0 - low0);
    const T *kernel = (const T *)words[CPG_CONVOLVE_KERNEL].in + first_tap;
    const T *x = (const T *)words[CPG_CONVOLVE_X].in + first_place;
    for (int k = 0; k <= high0 - low0; k++) {
      const T weight = kernel[k], added = TYPED(plus)(sum, PLAIN_PRODUCT(weight, x[-k]));
      sum = IS_SKIPPED(weight) ? sum : added;
    }
  }
  ((T *)words[CPG_CONVOLVE_OUT].out)[index] = sum;
}

/* An equal share of the taps that meet the input, for one output. Likewise within 32 bits. */
CPG_FUNCTION void TYPED(convolve_part)(cpg_i64 index, const cpg_word *words) {
  cpg_i64 part = index, rest = cpg_filter_digit(&part, words[CPG_CONVOLVE_COUNT].i64);
  CPG_CONVOLVE_REACH(int, 0);
  CPG_CONVOLVE_REACH(int, 1);
  CPG_CONVOLVE_REACH(int, 2);
  CPG_CONVOLVE_REACH(int, 3);
  const cpg_i64 met0 = high0 - low0 + 1, met1 = high1 - low1 + 1, met2 = high2 - low2 + 1;
  const cpg_i64 met = met0 * met1 * met2 * (high3 - low3 + 1),
                parts = words[CPG_CONVOLVE_PARTS].i64;
  const cpg_i64 end = met * (part + 1) / parts;
  T sum = {0};
  for (cpg_i64 term = met * part / parts; term < end;) {
    rest = term;
    int tap0 = low0 + (int)cpg_filter_digit(&rest, met0);
    const int tap1 = low1 + (int)cpg_filter_digit(&rest, met1);
    const int tap2 = low2 + (int)cpg_filter_digit(&rest, met2), tap3 = low3 + (int)rest;
    const int first_tap = taps0 * CPG_CONVOLVE_KERNEL_COLUMN;
    const int first_place = length0 * CPG_CONVOLVE_X_COLUMN + place0;
    const T *kernel = (const T *)words[CPG_CONVOLVE_KERNEL].in;
    const T *x = (const T *)words[CPG_CONVOLVE_X].in;
    for (; tap0 <= high0 && term < end; tap0++, term++) {
      const T weight = kernel[first_tap + tap0];
      const T added = TYPED(plus)(sum, PLAIN_PRODUCT(weight, x[first_place - tap0]));
      sum = IS_SKIPPED(weight) ? sum : added;
    }
  }
  ((T *)words[CPG_CONVOLVE_PARTIALS].out)[index] = sum;
}

CPG_FUNCTION void TYPED(convolve_total)(cpg_i64 index, const cpg_word *words) {
  const T *partials = (const T *)words[CPG_CONVOLVE_PARTIALS].out + index;
  T sum = {0};
  for (cpg_i64 part = 0; part < words[CPG_CONVOLVE_PARTS].i64; part++)
    sum = TYPED(plus)(sum, partials[part * words[CPG_CONVOLVE_COUNT].i64]);
  ((T *)words[CPG_CONVOLVE_OUT].out)[index] = sum;
}

/* Neighbouring outputs of one column. */
CPG_FUNCTION void TYPED(convolve_strip)(cpg_i64 index, const cpg_word *words) {
  const cpg_i64 strip = words[CPG_CONVOLVE_STRIP].i64, rows = words[CPG_CONVOLVE_OUTPUTS(0)].i64;
  const cpg_i64 length = words[CPG_CONVOLVE_LENGTH(0)].i64, taps = words[CPG_CONVOLVE_TAPS(0)].i64;
  cpg_i64 rest = index;
  const cpg_i64 row = strip * cpg_filter_digit(&rest, (rows + strip - 1) / strip);
  const cpg_i64 count = rows - row < strip ? rows - row : strip;
  const cpg_i64 place = row + words[CPG_CONVOLVE_SKIPPED(0)].i64;
  T *sums = (T *)words[CPG_CONVOLVE_OUT].out + row + rows * rest;
  CPG_CONVOLVE_REACH(cpg_i64, 1);
  CPG_CONVOLVE_REACH(cpg_i64, 2);
  CPG_CONVOLVE_REACH(cpg_i64, 3);
  const T zero = {0};
  if (!words[CPG_CONVOLVE_ADDS].i64)
    for (cpg_i64 k = 0; k < count; k++) sums[k] = zero;
  CPG_CONVOLVE_COLUMNS(cpg_i64) {
    const T *kernel = (const T *)words[CPG_CONVOLVE_KERNEL].in + taps * CPG_CONVOLVE_KERNEL_COLUMN;
    const T *x = (const T *)words[CPG_CONVOLVE_X].in + length * CPG_CONVOLVE_X_COLUMN;
    for (cpg_i64 tap = place < length ? 0 : place - length + 1; tap < taps; tap++) {
      const cpg_i64 from = place - tap, first = from < 0 ? -from : 0;
      const cpg_i64 end = length - from < count ? length - from : count;
      if (first >= end) break;
      if (!IS_SKIPPED(kernel[tap]))
        TYPED(add_multiple)(sums + first, kernel[tap], x + (from + first), end - first);
    }
  }
}

/* Without feedback: the output at `place` of the line that starts at `start`, or for a place from
 * `end` on, what the state holds towards it. */
CPG_FUNCTION T TYPED(weighted_sum)(cpg_i64 line, cpg_i64 start, cpg_i64 place, cpg_i64 end,
                                   const cpg_word *words) {
  const T *forward = (const T *)CPG_FILTER_FORWARD, *x = (const T *)CPG_FILTER_X;
  const cpg_i64 order = CPG_FILTER_ORDER, inner = CPG_FILTER_INNER;
  const int low = place < end ? 0 : (int)(place - end + 1);
  int tap = (int)(place < order ? place : order);
  cpg_i64 at = start + (place - tap) * inner;
  T sum = {0};
  if (place >= order) {
    sum = TYPED(times)(forward[tap--], x[at]);
    at += inner;
  } else if (CPG_FILTER_INITIAL) {
    sum = ((const T *)CPG_FILTER_INITIAL)[line * order + place];
  }
  for (; tap >= low; tap--, at += inner) sum = TYPED(plus)(sum, TYPED(times)(forward[tap], x[at]));
  return sum;
}

CPG_FUNCTION void TYPED(filter_one)(cpg_i64 index, const cpg_word *words) {
  cpg_i64 page = index;
  const cpg_i64 inner = CPG_FILTER_INNER, across = cpg_filter_digit(&page, inner);
  const cpg_i64 place = cpg_filter_digit(&page, CPG_FILTER_LENGTH);
  ((T *)CPG_FILTER_OUT)[index] = TYPED(weighted_sum)(across + inner * page, index - place * inner,
                                                     place, CPG_FILTER_LENGTH, words);
}

#ifdef REAL
/* Neighbouring outputs of one page. */
CPG_FUNCTION void TYPED(filter_strip)(cpg_i64 index, const cpg_word *words) {
  const cpg_i64 order = CPG_FILTER_ORDER, inner = CPG_FILTER_INNER;
  const cpg_i64 size = inner * CPG_FILTER_LENGTH;
  cpg_i64 page = index;
  cpg_i64 first = CPG_FILTER_STRIP * cpg_filter_digit(&page, (size - 1) / CPG_FILTER_STRIP + 1);
  const cpg_i64 end = size - first < CPG_FILTER_STRIP ? size : first + CPG_FILTER_STRIP;
  const T *forward = (const T *)CPG_FILTER_FORWARD, *x = (const T *)CPG_FILTER_X + page * size;
  const T *initial = (const T *)CPG_FILTER_INITIAL;
  T *sums = (T *)CPG_FILTER_OUT + page * size;
  cpg_i64 k = first;
  for (; k < end && k < order * inner; k++)
    sums[k] = initial ? initial[(k % inner + inner * page) * order + k / inner] : 0;
  /* Adding anything to this leaves it as it is, the sign of a zero included. */
  for (; k < end; k++) sums[k] = -(T)0;
  for (cpg_i64 tap = order; tap >= 0; tap--) {
    const cpg_i64 lag = tap * inner, from = first < lag ? lag : first;
    if (from < end) TYPED(add_multiple)(sums + from, forward[tap], x + (from - lag), end - from);
  }
}
#endif

/* One element of the final state, without feedback. */
CPG_FUNCTION void TYPED(filter_final)(cpg_i64 index, const cpg_word *words) {
  const cpg_i64 line = index / CPG_FILTER_ORDER, start = cpg_filter_line_start(line, words);
  ((T *)CPG_FILTER_FINAL)[index] = TYPED(weighted_sum)(
      line, start, CPG_FILTER_LENGTH + index % CPG_FILTER_ORDER, CPG_FILTER_LENGTH, words);
}

CPG_FUNCTION T TYPED(filter_step)(int order, const T *forward, const T *feedback, T *state, T x) {
  const T y = TYPED(plus)(state[0], TYPED(times)(forward[0], x));
  for (int k = 1; k < order; k++)
    state[k - 1] = TYPED(plus)(TYPED(minus)(state[k], TYPED(times)(feedback[k], y)),
                               TYPED(times)(forward[k], x));
  state[order - 1] =
      TYPED(minus)(TYPED(times)(forward[order], x), TYPED(times)(feedback[order], y));
  return y;
}

#ifdef REAL
/* Filters all the whole batches of a run, and tells how far it got. A constant `order`, of 8 at
 * most, lets the compiler keep everything in registers. */
CPG_FUNCTION cpg_i64 TYPED(filter_batches)(int order, cpg_i64 start, cpg_i64 count, T *kept,
                                           const cpg_word *words) {
  const cpg_i64 inner = CPG_FILTER_INNER;
  const T *x = (const T *)CPG_FILTER_X + start;
  T *out = (T *)CPG_FILTER_OUT + start;
  T forward[9], feedback[9], state[8];
  for (int k = 0; k <= order; k++) {
    forward[k] = ((const T *)CPG_FILTER_FORWARD)[k];
    feedback[k] = ((const T *)CPG_FILTER_FEEDBACK)[k];
  }
  for (int k = 0; k < order; k++) state[k] = kept[k];
  cpg_i64 done = 0;
  for (; done + 8 <= count; done += 8) {
    T batch[8]; /* read together, so that a GPU waits for memory once */
    for (int k = 0; k < 8; k++) batch[k] = x[(done + k) * inner];
    for (int k = 0; k < 8; k++)
      out[(done + k) * inner] = TYPED(filter_step)(order, forward, feedback, state, batch[k]);
  }
  for (int k = 0; k < order; k++) kept[k] = state[k];
  return done;
}
#endif

/* Filters the `count` elements from `start` on, one after another. */
CPG_FUNCTION void TYPED(filter_run)(cpg_i64 start, cpg_i64 count, T *state, const cpg_word *words) {
  const int order = (int)CPG_FILTER_ORDER;
  const cpg_i64 inner = CPG_FILTER_INNER;
  cpg_i64 done = 0;
#ifdef REAL
  if (order == 1) done = TYPED(filter_batches)(1, start, count, state, words);
  if (order == 2) done = TYPED(filter_batches)(2, start, count, state, words);
  if (order == 3) done = TYPED(filter_batches)(3, start, count, state, words);
  if (order == 4) done = TYPED(filter_batches)(4, start, count, state, words);
  if (order == 5) done = TYPED(filter_batches)(5, start, count, state, words);
  if (order == 6) done = TYPED(filter_batches)(6, start, count, state, words);
  if (order == 7) done = TYPED(filter_batches)(7, start, count, state, words);
  if (order == 8) done = TYPED(filter_batches)(8, start, count, state, words);
#endif
  for (cpg_i64 at = start + done * inner; done < count; done++, at += inner)
    ((T *)CPG_FILTER_OUT)[at] =
        TYPED(filter_step)(order, (const T *)CPG_FILTER_FORWARD, (const T *)CPG_FILTER_FEEDBACK,
                           state, ((const T *)CPG_FILTER_X)[at]);
}

/* One line with feedback, of order 1 or more. */
CPG_FUNCTION void TYPED(filter_line)(cpg_i64 line, const cpg_word *words) {
  const cpg_i64 order = CPG_FILTER_ORDER;
  const T *initial = (const T *)CPG_FILTER_INITIAL, zero = {0};
  T *state = (T *)CPG_FILTER_FINAL + line * order;
  for (int k = 0; k < order; k++) state[k] = initial ? initial[line * order + k] : zero;
  TYPED(filter_run)(cpg_filter_line_start(line, words), CPG_FILTER_LENGTH, state, words);
}

/* The same bits from a team, whose members share out the state. That goes round a ring of
 * `order + 1` places, so nothing is moved; STATES has the rings if they are too large to share. */
CPG_FUNCTION void TYPED(filter_line_together)(cpg_i64 line, const cpg_word *words) {
  CPG_SHARED T near[CPG_FILTER_RING], batch[CPG_TEAM];
  const int order = (int)CPG_FILTER_ORDER;
  const cpg_i64 inner = CPG_FILTER_INNER, start = cpg_filter_line_start(line, words);
  const T *forward = (const T *)CPG_FILTER_FORWARD, *feedback = (const T *)CPG_FILTER_FEEDBACK;
  const T *initial = (const T *)CPG_FILTER_INITIAL, zero = {0}, first = forward[0];
  T *ring = order < CPG_FILTER_RING ? near : (T *)CPG_FILTER_STATES + line * (order + 1);
  int head = 0;
  CPG_EACH(member, CPG_TEAM) {
    for (int k = member; k < order; k += CPG_TEAM)
      ring[k] = initial ? initial[line * order + k] : zero;
  }
  for (cpg_i64 done = 0; done < CPG_FILTER_LENGTH; done += CPG_TEAM) {
    const cpg_i64 left = CPG_FILTER_LENGTH - done;
    CPG_EACH(member, CPG_TEAM) {
      if (member < left) batch[member] = ((const T *)CPG_FILTER_X)[start + (done + member) * inner];
    }
    for (int at = 0; at < CPG_TEAM && at < left; at++, head = head == order ? 0 : head + 1)
      CPG_EACH(member, CPG_TEAM) {
        const T x = batch[at], y = TYPED(plus)(ring[head], TYPED(times)(first, x));
        if (member == 0) ((T *)CPG_FILTER_OUT)[start + (done + at) * inner] = y;
        for (int k = member + 1; k <= order; k += CPG_TEAM) {
          T *kept = ring + (head + k > order ? head + k - order - 1 : head + k);
          const T in = TYPED(times)(forward[k], x), back = TYPED(times)(feedback[k], y);
          *kept = k < order ? TYPED(plus)(TYPED(minus)(*kept, back), in) : TYPED(minus)(in, back);
        }
      }
  }
  CPG_EACH(member, CPG_TEAM) {
    for (int k = member; k < order; k += CPG_TEAM)
      ((T *)CPG_FILTER_FINAL)[line * order + k] = ring[(head + k) % (order + 1)];
  }
}

#include "filter_parts.h"
#include "filter_spectra.h"
#include "filter_tiles.h"
#ifdef REAL
#include "filter_patches.h"
#endif

#undef PART
#undef PARTS
#undef PART_OF
#undef IS_SKIPPED
#undef IS_NAN
#undef PLAIN_PRODUCT
#undef IS_ZERO
#undef TYPED
#undef T
#undef REAL
#undef BITS
#undef SUFFIX
