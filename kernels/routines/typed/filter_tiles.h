/* Part of filter.h: convolutions, and filters without feedback, in tiles of the first two axes.
 *
 * A team copies what a stage of taps reaches into shared memory, and each member slides along it
 * with several sums, adding terms in the order that `convolve_one` or `weighted_sum` does. Zeros
 * stand for what lies outside the input, and zero taps are not skipped. That can only turn a sum
 * into NaN, or change the sign of a filter's first zeros, so such outputs are left to those
 * functions. */

/* Copies `count` elements of a page, from `first` on by `step`. Meanwhile `place` goes on by
 * `advance`, and wherever it is not below `length` there is a zero instead. */
CPG_FUNCTION void TYPED(load_run)(T *to, int apart, int count, const T *page, unsigned first,
                                  unsigned step, int place, int advance, unsigned length) {
  const T zero = {0};
  CPG_ROLLED
  for (; count > 0; count -= CPG_TILE_BATCH) {
    T batch[CPG_TILE_BATCH];
    CPG_UNROLLED
    for (int k = 0; k < CPG_TILE_BATCH; k++, first += step, place += advance)
      batch[k] = k < count && (unsigned)place < length ? page[first] : zero;
    CPG_UNROLLED
    for (int k = 0; k < CPG_TILE_BATCH; k++, to += apart)
      if (k < count) *to = batch[k];
  }
}

/* Copies `height` by `width` elements, from a corner that may lie outside the page. */
CPG_FUNCTION void TYPED(load_tile)(T *tile, int member, const T *page, int row, int direction,
                                   int column, int height, int width, const cpg_word *words) {
  const unsigned rows = (unsigned)words[CPG_CONVOLVE_LENGTH(0)].i64;
  const unsigned columns = (unsigned)words[CPG_CONVOLVE_LENGTH(1)].i64;
  const int pitch = (int)words[CPG_TILE_PITCH].i64;
  int bits = (int)words[CPG_TILE_LANE_BITS].i64 + 3;
  if (1 << bits > CPG_TEAM) {
    const int place = row + direction * member, advance = direction * CPG_TEAM;
    for (int j = 0; j < width; j++) {
      const unsigned own = (unsigned)(column + j), first = (unsigned)place + rows * own;
      const int count = (height - member + CPG_TEAM - 1) / CPG_TEAM;
      T *to = &tile[cpg_tile_padded(member) + pitch * j];
      TYPED(load_run)
      (to, cpg_tile_padded(CPG_TEAM), count, page, first, (unsigned)advance, place, advance,
       own < columns ? rows : 0);
    }
    return;
  }
  /* Bands of rows. The fewer rows one has, the more of its columns are read side by side. */
  CPG_ROLLED
  for (int top = 0; top < height; top += 1 << bits) {
    while (bits > 2 && 1 << bits >= 2 * (height - top)) bits--;
    const int down = top + (member & ((1 << bits) - 1)), across = member >> bits;
    const int advance = CPG_TEAM >> bits, count = (width - across + advance - 1) << bits;
    const unsigned i = (unsigned)(row + direction * down);
    TYPED(load_run)
    (&tile[cpg_tile_padded(down) + pitch * across], pitch * advance,
     down < height ? count / CPG_TEAM : 0, page, i + rows * (unsigned)(column + across),
     rows * (unsigned)advance, column + across, advance, i < rows ? columns : 0);
  }
}

/* Adds the terms of `count` taps, which are no more than the sums. */
CPG_FUNCTION void TYPED(slide)(T *sums, const T *x, const T *weights, int count) {
  T window[2 * CPG_TILE_OWN - 1];
  CPG_UNROLLED
  for (int k = 0; k < CPG_TILE_OWN - 1; k++) window[k] = x[k];
  CPG_UNROLLED
  for (int tap = 0; tap < CPG_TILE_OWN; tap++) {
    if (tap >= count) break;
    const T weight = weights[tap];
    window[tap + CPG_TILE_OWN - 1] = x[cpg_tile_padded(tap + CPG_TILE_OWN - 1)];
    CPG_UNROLLED
    for (int k = 0; k < CPG_TILE_OWN; k++)
      sums[k] = TYPED(plus)(sums[k], PLAIN_PRODUCT(weight, window[k + tap]));
  }
}

CPG_FUNCTION void TYPED(add_stage)(T *sums, const T *x, int pitch, const T *weights, int down,
                                   int across) {
  CPG_ROLLED
  for (int j = 0; j < across; j++, x += pitch, weights += down) {
    int k = 0;
    CPG_ROLLED
    for (; k + CPG_TILE_OWN <= down; k += CPG_TILE_OWN)
      TYPED(slide)(sums, x + cpg_tile_padded(k), weights + k, CPG_TILE_OWN);
    if (k < down) TYPED(slide)(sums, x + cpg_tile_padded(k), weights + k, down - k);
  }
}

/* One output, without a tile. */
CPG_FUNCTION void TYPED(convolve_alone)(cpg_i64 index, const cpg_word *given) {
  const int axis = (int)given[CPG_TILE_FILTERED].i64 - 1;
  cpg_word words[CPG_CONVOLVE_WORDS];
  if (axis < 0) {
    const int swapped = given[CPG_TILE_SWAPPED].i64 != 0;
    CPG_UNROLLED
    for (int k = 0; k < CPG_CONVOLVE_PARTIALS; k++) words[k] = given[k];
    if (swapped) cpg_swap_convolved(words);
    TYPED(convolve_one)(index, words);
    return;
  }
  CPG_FILTER_FORWARD = given[CPG_CONVOLVE_KERNEL].in;
  CPG_FILTER_X = given[CPG_CONVOLVE_X].in;
  CPG_FILTER_INITIAL = given[CPG_TILE_INITIAL].in;
  CPG_FILTER_OUT = given[CPG_CONVOLVE_OUT].out;
  CPG_FILTER_ORDER = given[CPG_CONVOLVE_TAPS(0)].i64 * given[CPG_CONVOLVE_TAPS(1)].i64 - 1;
  CPG_FILTER_INNER = axis ? given[CPG_CONVOLVE_LENGTH(0)].i64 : 1;
  CPG_FILTER_LENGTH = axis ? given[CPG_CONVOLVE_LENGTH(1)].i64 : given[CPG_CONVOLVE_LENGTH(0)].i64;
  TYPED(filter_one)(index, words);
}

/* The output at `spot` of a tile. */
#define OUTPUT_ROW (row + (spot & (height - 1)))
#define OUTPUT_COLUMN (column + (int)((unsigned)spot / CPG_TILE_OWN >> lane_bits))
#define OUTPUT_EXISTS (OUTPUT_ROW < rows && OUTPUT_COLUMN < columns)
#define OUTPUT_INDEX (OUTPUT_ROW + rows * (OUTPUT_COLUMN + columns * page))
#define OUTPUT_PLACE (filtered == 1 ? OUTPUT_ROW : OUTPUT_COLUMN)
#define OUTPUT_LINE (filtered == 1 ? OUTPUT_COLUMN + columns * page : OUTPUT_ROW + rows * page)
/* Whether a filter's initial state has a part in it. */
#define OUTPUT_IS_EARLY (OUTPUT_PLACE < early)

/* The operands and the full convolution's axes are well within 32 bits. */
CPG_FUNCTION void TYPED(convolve_tile)(cpg_i64 index, const cpg_word *words) {
  CPG_SHARED T tile[CPG_TILE_ROOM], weights[CPG_TILE_WEIGHTS];
  CPG_SHARED int wanted, doubts_nan;
  const int lane_bits = (int)words[CPG_TILE_LANE_BITS].i64, pitch = (int)words[CPG_TILE_PITCH].i64;
  const int height = CPG_TILE_OWN << lane_bits, width = CPG_TEAM >> lane_bits;
  const int rows = (int)words[CPG_CONVOLVE_OUTPUTS(0)].i64;
  const int columns = (int)words[CPG_CONVOLVE_OUTPUTS(1)].i64;
  const int length0 = (int)words[CPG_CONVOLVE_LENGTH(0)].i64;
  const int length1 = (int)words[CPG_CONVOLVE_LENGTH(1)].i64;
  const int taps0 = (int)words[CPG_CONVOLVE_TAPS(0)].i64;
  const int taps1 = (int)words[CPG_CONVOLVE_TAPS(1)].i64;
  const int filtered = (int)words[CPG_TILE_FILTERED].i64, early = filtered ? taps0 * taps1 - 1 : 0;
  const T *initial = (const T *)words[CPG_TILE_INITIAL].in;
  const int *marked = (const int *)words[CPG_CONVOLVE_MARKED].out;
  if (marked && !*marked && !initial) return;
  cpg_i64 rest = index;
  const int row = height * (int)cpg_filter_digit(&rest, words[CPG_TILE_COUNT(0)].i64);
  const int column = width * (int)cpg_filter_digit(&rest, words[CPG_TILE_COUNT(1)].i64);
  const cpg_i64 page = rest;
  T *out = (T *)words[CPG_CONVOLVE_OUT].out;
  const T zero = {0};

  CPG_EACH(member, CPG_TEAM) {
    wanted = 0;
    doubts_nan = filtered && PARTS > 1; /* a filter's complex products rescue infinities */
  }
  if (marked) {
    CPG_EACH(member, CPG_TEAM) {
      int found = 0;
      CPG_UNROLLED
      for (int k = 0, spot = member; k < CPG_TILE_OWN; k++, spot += CPG_TEAM) {
        const T value = OUTPUT_EXISTS ? out[OUTPUT_INDEX] : zero;
        found |= IS_NAN(value) || (initial && OUTPUT_IS_EARLY);
      }
      if (found) wanted = 1;
    }
    if (!wanted) return;
  }

  CPG_CONVOLVE_REACH(int, 2);
  CPG_CONVOLVE_REACH(int, 3);
  const int place0 = row + (int)words[CPG_CONVOLVE_SKIPPED(0)].i64;
  const int place1 = column + (int)words[CPG_CONVOLVE_SKIPPED(1)].i64;
  const int low0 = place0 < length0 ? 0 : place0 - length0 + 1;
  const int low1 = place1 < length1 ? 0 : place1 - length1 + 1;
  const int high0 = (place0 + height < taps0 ? place0 + height : taps0) - 1;
  const int high1 = (place1 + width < taps1 ? place1 + width : taps1) - 1;
  const int span0 = (int)words[CPG_TILE_SPAN(0)].i64, span1 = (int)words[CPG_TILE_SPAN(1)].i64;
  /* A convolution takes a column's taps from the first, so its tile is upside down. */
  const int direction = filtered ? 1 : -1;
  T sums[CPG_KEPT(CPG_TEAM)][CPG_TILE_OWN];
  for (int member = 0; member < CPG_KEPT(CPG_TEAM); member++)
    for (int k = 0; k < CPG_TILE_OWN; k++) sums[member][k] = filtered ? TYPED(uminus)(zero) : zero;
  if (initial) {
    CPG_EACH(member, CPG_TEAM) {
      CPG_UNROLLED
      for (int k = 0, spot = CPG_TILE_OWN * member; k < CPG_TILE_OWN; k++, spot++)
        if (OUTPUT_EXISTS && OUTPUT_IS_EARLY)
          sums[CPG_OWN(member)][k] = initial[OUTPUT_LINE * early + OUTPUT_PLACE];
    }
  }

  for (int tap3 = high3; tap3 >= low3; tap3--)
    for (int tap2 = high2; tap2 >= low2; tap2--)
      for (int tap1 = high1; tap1 >= low1; tap1 -= span1)
        for (int done = 0; done <= high0 - low0; done += span0) {
          const int down = high0 - low0 - done < span0 ? high0 - low0 - done + 1 : span0;
          const int across = tap1 - low1 < span1 ? tap1 - low1 + 1 : span1;
          const int tap0 = filtered ? high0 - done : low0 + done;
          const int first_tap = tap0 + taps0 * CPG_CONVOLVE_KERNEL_COLUMN;
          const int first_place = length0 * length1 * (place2 - tap2 + length2 * (place3 - tap3));
          const T *kernel = (const T *)words[CPG_CONVOLVE_KERNEL].in + first_tap;
          CPG_EACH(member, CPG_TEAM) {
            CPG_ROLLED
            for (int k = member; k < down * across; k += CPG_TEAM) {
              const T weight = weights[k] = kernel[-direction * (k % down) - taps0 * (k / down)];
              if (IS_ZERO(weight) || !TYPED(filter_is_finite)(weight)) doubts_nan = 1;
            }
            TYPED(load_tile)
            (tile, member, (const T *)words[CPG_CONVOLVE_X].in + first_place,
             place0 - tap0 + (filtered ? 0 : height - 1), direction, place1 - tap1,
             height + down - 1, width + across - 1, words);
          }
          CPG_EACH(member, CPG_TEAM) {
            const int lane = member & ((1 << lane_bits) - 1);
            const int corner = (CPG_TILE_OWN + 1) * lane + pitch * (member >> lane_bits);
            TYPED(add_stage)(sums[CPG_OWN(member)], tile + corner, pitch, weights, down, across);
          }
        }

  CPG_EACH(member, CPG_TEAM) {
    CPG_UNROLLED
    for (int k = 0; k < CPG_TILE_OWN; k++)
      tile[(CPG_TILE_OWN + 1) * member + k] = sums[CPG_OWN(member)][k];
  }
  CPG_EACH(member, CPG_TEAM) {
    int spot = member;
    const int is_column = height > CPG_TEAM, advance = is_column ? CPG_TEAM : width / CPG_TILE_OWN;
    const int left = !OUTPUT_EXISTS ? 0 : is_column ? rows - OUTPUT_ROW : columns - OUTPUT_COLUMN;
    const int apart = is_column ? direction * cpg_tile_padded(CPG_TEAM) : cpg_tile_padded(CPG_TEAM);
    const T *from = tile + cpg_tile_padded(filtered ? spot : spot ^ (height - 1));
    const cpg_i64 step = is_column ? CPG_TEAM : (cpg_i64)rows * advance;
    cpg_i64 at = OUTPUT_INDEX;
    int odd = OUTPUT_IS_EARLY;
    CPG_UNROLLED
    for (int k = 0; k < CPG_TILE_OWN; k++, at += step) {
      if (k * advance >= left) break;
      const T sum = out[at] = from[(cpg_i64)k * apart];
      odd |= IS_NAN(sum);
    }
    CPG_ROLLED
    for (int k = 0; odd && k < CPG_TILE_OWN && k * advance < left; k++, spot += CPG_TEAM) {
      const T sum = from[(cpg_i64)k * apart];
      if ((doubts_nan && IS_NAN(sum)) || (OUTPUT_IS_EARLY && IS_ZERO(sum)))
        TYPED(convolve_alone)(OUTPUT_INDEX, words);
    }
  }
}

#undef OUTPUT_ROW
#undef OUTPUT_COLUMN
#undef OUTPUT_EXISTS
#undef OUTPUT_INDEX
#undef OUTPUT_PLACE
#undef OUTPUT_LINE
#undef OUTPUT_IS_EARLY
