/* The convolutions and the optimiser of ../networks.h, for the type named by SUFFIX, whose square
 * root is ROOT. */
#define T CPG_PASTE(cpg_, SUFFIX)
#define TYPED(name) CPG_PASTE(cpg_##name##_, SUFFIX)

/* Adds the outer product of two blocks to a square. */
CPG_FUNCTION void TYPED(slide_add)(T *sums, const T *a, const cpg_i64 *a_offsets, const T *b,
                                   const cpg_i64 *b_offsets) {
  T left[CPG_SLIDE_OWN];
  CPG_UNROLLED
  for (int p = 0; p < CPG_SLIDE_OWN; p++) left[p] = a[a_offsets[p]];
  CPG_UNROLLED
  for (int q = 0; q < CPG_SLIDE_OWN; q++) {
    const T right = b[b_offsets[q]];
    CPG_UNROLLED
    for (int p = 0; p < CPG_SLIDE_OWN; p++) sums[p + CPG_SLIDE_OWN * q] += left[p] * right;
  }
}

/* One place of a block of the planes that are made, for a block of observations. Forward those are
 * the filters, and the channels are summed; backward it is the other way round. */
CPG_FUNCTION void TYPED(slide_planes)(cpg_i64 index, int backward, const T *source,
                                      const T *weights, const cpg_word *words) {
  const cpg_i64 taps = CPG_SLIDE_ALL(CPG_SLIDE_TAPS), filter = taps * CPG_SLIDE_CHANNELS;
  const cpg_i64 lengths = CPG_SLIDE_ALL(CPG_SLIDE_LENGTH);
  const cpg_i64 outputs = CPG_SLIDE_ALL(CPG_SLIDE_OUTPUTS);
  const cpg_i64 made = backward ? CPG_SLIDE_CHANNELS : CPG_SLIDE_FILTERS;
  const cpg_i64 summed = backward ? CPG_SLIDE_FILTERS : CPG_SLIDE_CHANNELS;
  const cpg_i64 made_plane = backward ? lengths : outputs, plane = backward ? outputs : lengths;
  const cpg_i64 made_step = backward ? taps : filter, summed_step = backward ? filter : taps;
  cpg_i64 rest = index, observations[CPG_SLIDE_OWN], planes[CPG_SLIDE_OWN];
  const cpg_i64 point = cpg_filter_digit(&rest, made_plane);
  const cpg_i64 first = CPG_SLIDE_OWN * cpg_filter_digit(&rest, CPG_SLIDE_BLOCKS(made));
  const cpg_i64 group = cpg_filter_digit(&rest, CPG_SLIDE_GROUPS), n = CPG_SLIDE_OWN * rest;
  int place[3];
  rest = point;
  cpg_slide_locate(&rest, backward, words, place);
  cpg_slide_offsets(CPG_SLIDE_BATCH - n, plane * summed * CPG_SLIDE_GROUPS, observations);
  cpg_slide_offsets(made - first, made_step, planes);
  source += plane * summed * (group + CPG_SLIDE_GROUPS * n);
  weights += made_step * first + filter * CPG_SLIDE_FILTERS * group;

  T sums[CPG_SLIDE_OWN * CPG_SLIDE_OWN] = {0};
  for (int w = 0; w < (int)CPG_SLIDE_TAPS(2); w++) {
    const int k = cpg_slide_partner(place[2], w, 2, backward, words);
    for (int v = 0; k >= 0 && v < (int)CPG_SLIDE_TAPS(1); v++) {
      const int j = cpg_slide_partner(place[1], v, 1, backward, words);
      for (int u = 0; j >= 0 && u < (int)CPG_SLIDE_TAPS(0); u++) {
        const int i = cpg_slide_partner(place[0], u, 0, backward, words);
        if (i < 0) continue;
        const T *a = weights + CPG_SLIDE_AT(CPG_SLIDE_TAPS, u, v, w);
        const T *b = source + (backward ? CPG_SLIDE_AT(CPG_SLIDE_OUTPUTS, i, j, k)
                                        : CPG_SLIDE_AT(CPG_SLIDE_LENGTH, i, j, k));
        for (cpg_i64 c = 0; c < summed; c++)
          TYPED(slide_add)(sums, a + c * summed_step, planes, b + c * plane, observations);
      }
    }
  }
  T *out =
      (T *)CPG_SLIDE_OUT + point + made_plane * (first + made * (group + CPG_SLIDE_GROUPS * n));
  CPG_UNROLLED
  for (int q = 0; q < CPG_SLIDE_OWN; q++) {
    CPG_UNROLLED
    for (int p = 0; p < CPG_SLIDE_OWN; p++)
      if (first + p < made && n + q < CPG_SLIDE_BATCH)
        out[made_plane * (p + made * CPG_SLIDE_GROUPS * q)] = sums[p + CPG_SLIDE_OWN * q];
  }
}

CPG_FUNCTION void TYPED(channel_outputs)(cpg_i64 index, const cpg_word *words) {
  TYPED(slide_planes)(index, 0, (const T *)CPG_SLIDE_FIRST, (const T *)CPG_SLIDE_SECOND, words);
}

CPG_FUNCTION void TYPED(channel_data)(cpg_i64 index, const cpg_word *words) {
  TYPED(slide_planes)(index, 1, (const T *)CPG_SLIDE_SECOND, (const T *)CPG_SLIDE_FIRST, words);
}

/* A team's chunk of the sums for one tap of a block of channels and a block of filters. An item is
 * one output of a run of observations. Each chunk has a whole array of weights in the result. */
CPG_FUNCTION void TYPED(channel_weights)(cpg_i64 index, const cpg_word *words) {
  enum { SQUARE = CPG_SLIDE_OWN * CPG_SLIDE_OWN, PARTS = CPG_TEAM / SQUARE };
  enum { ROW = CPG_TEAM + PARTS }; /* so that the rows start in different banks */
  CPG_SHARED T partial[SQUARE * ROW], joined[CPG_TEAM];
  const cpg_i64 taps = CPG_SLIDE_ALL(CPG_SLIDE_TAPS), lengths = CPG_SLIDE_ALL(CPG_SLIDE_LENGTH);
  const cpg_i64 outputs = CPG_SLIDE_ALL(CPG_SLIDE_OUTPUTS), items = outputs * CPG_SLIDE_RUNS;
  const cpg_i64 x_step = lengths * CPG_SLIDE_CHANNELS * CPG_SLIDE_GROUPS;
  const cpg_i64 y_step = outputs * CPG_SLIDE_FILTERS * CPG_SLIDE_GROUPS;
  cpg_i64 chunk = index, channels[CPG_SLIDE_OWN], filters[CPG_SLIDE_OWN];
  const int u = (int)cpg_filter_digit(&chunk, CPG_SLIDE_TAPS(0));
  const int v = (int)cpg_filter_digit(&chunk, CPG_SLIDE_TAPS(1));
  const int w = (int)cpg_filter_digit(&chunk, CPG_SLIDE_TAPS(2));
  const cpg_i64 c = CPG_SLIDE_OWN * cpg_filter_digit(&chunk, CPG_SLIDE_BLOCKS(CPG_SLIDE_CHANNELS));
  const cpg_i64 f = CPG_SLIDE_OWN * cpg_filter_digit(&chunk, CPG_SLIDE_BLOCKS(CPG_SLIDE_FILTERS));
  const cpg_i64 group = cpg_filter_digit(&chunk, CPG_SLIDE_GROUPS);
  const T *x = (const T *)CPG_SLIDE_FIRST + lengths * (c + CPG_SLIDE_CHANNELS * group);
  const T *y = (const T *)CPG_SLIDE_SECOND + outputs * (f + CPG_SLIDE_FILTERS * group);
  cpg_slide_offsets(CPG_SLIDE_CHANNELS - c, lengths, channels);
  cpg_slide_offsets(CPG_SLIDE_FILTERS - f, outputs, filters);

  CPG_EACH(member, CPG_TEAM) {
    T sums[SQUARE] = {0};
    for (cpg_i64 item = member + CPG_TEAM * chunk; item < items;
         item += CPG_TEAM * CPG_SLIDE_CHUNKS) {
      cpg_i64 run = item;
      int place[3];
      cpg_slide_locate(&run, 0, words, place);
      const int i = cpg_slide_partner(place[0], u, 0, 0, words);
      const int j = cpg_slide_partner(place[1], v, 1, 0, words);
      const int k = cpg_slide_partner(place[2], w, 2, 0, words);
      if (i < 0 || j < 0 || k < 0) continue;
      const cpg_i64 n = CPG_SLIDE_RUN * run, left = CPG_SLIDE_BATCH - n;
      const T *a = x + CPG_SLIDE_AT(CPG_SLIDE_LENGTH, i, j, k) + x_step * n;
      const T *b = y + (item - run * outputs) + y_step * n;
      for (int m = 0; m < CPG_SLIDE_RUN && m < left; m++)
        TYPED(slide_add)(sums, a + m * x_step, channels, b + m * y_step, filters);
    }
    CPG_UNROLLED
    for (int at = 0; at < SQUARE; at++) partial[member + ROW * at] = sums[at];
  }
  CPG_EACH(member, CPG_TEAM) {
    T sum = 0;
    for (int at = member % PARTS; at < CPG_TEAM; at += PARTS)
      sum += partial[at + ROW * (member / PARTS)];
    joined[member] = sum;
  }
  CPG_EACH(member, CPG_TEAM) {
    const cpg_i64 channel = c + member % CPG_SLIDE_OWN, filter = f + member / CPG_SLIDE_OWN;
    if (member >= SQUARE || channel >= CPG_SLIDE_CHANNELS || filter >= CPG_SLIDE_FILTERS) continue;
    T sum = 0;
    for (int part = 0; part < PARTS; part++) sum += joined[part + PARTS * member];
    const cpg_i64 page = filter + CPG_SLIDE_FILTERS * (group + CPG_SLIDE_GROUPS * chunk);
    ((T *)CPG_SLIDE_OUT)[CPG_SLIDE_AT(CPG_SLIDE_TAPS, u, v, w) +
                         taps * (channel + CPG_SLIDE_CHANNELS * page)] = sum;
  }
}

/* Adds the chunks of one weight. */
CPG_FUNCTION void TYPED(channel_chunks)(cpg_i64 index, const cpg_word *words) {
  const cpg_i64 count =
      CPG_SLIDE_ALL(CPG_SLIDE_TAPS) * CPG_SLIDE_CHANNELS * CPG_SLIDE_FILTERS * CPG_SLIDE_GROUPS;
  T sum = 0;
  for (cpg_i64 chunk = 0; chunk < CPG_SLIDE_CHUNKS; chunk++)
    sum += ((const T *)CPG_SLIDE_FIRST)[index + count * chunk];
  ((T *)CPG_SLIDE_OUT)[index] = sum;
}

CPG_FUNCTION void TYPED(descend)(cpg_i64 index, const cpg_word *words) {
  const T gradient = ((const T *)CPG_DESCENT_GRADIENT)[index];
  const T *first = (const T *)CPG_DESCENT_STATE(0), *second = (const T *)CPG_DESCENT_STATE(1);
  T step = (T)CPG_DESCENT_DECAY * (first ? first[index] : 0) + (T)CPG_DESCENT_GAIN * gradient;
  ((T *)CPG_DESCENT_OUT(1))[index] = step;
  if (CPG_DESCENT_OUT(2)) {
    const T square = (T)CPG_DESCENT_SQUARE_DECAY * (second ? second[index] : 0) +
                     (T)CPG_DESCENT_SQUARE_GAIN * (gradient * gradient);
    ((T *)CPG_DESCENT_OUT(2))[index] = square;
    step /= ROOT(square) + (T)CPG_DESCENT_EPSILON;
  }
  ((T *)CPG_DESCENT_OUT(0))[index] =
      ((const T *)CPG_DESCENT_PARAMETER)[index] + (T)CPG_DESCENT_RATE * step;
}

#undef TYPED
#undef T
