/* The body of ../waves.h for the real type of BITS, whose complex type is PAIR. */
#define T CPG_PASTE(cpg_f, BITS)
#define TYPED(name) CPG_PASTE(cpg_##name##_f, BITS)
#define ROOT_TWO (T)1.41421356237309504880

/* The cosine and sine of `quarters / 4n` of a half turn. */
CPG_FUNCTION PAIR TYPED(wave_angle)(cpg_i64 quarters, const cpg_word *words) {
  const T angle = (T)(CPG_PI / 4) * ((T)quarters / (T)CPG_WAVE_LENGTH);
  const PAIR turn = {TYPED(cos)(angle), TYPED(sin)(angle)};
  return turn;
}

CPG_FUNCTION void TYPED(wave_tabulate)(cpg_i64 index, const cpg_word *words) {
  ((PAIR *)CPG_WAVE_TURNS)[index] = TYPED(wave_angle)(2 * index, words);
}

CPG_FUNCTION PAIR TYPED(wave_turn)(cpg_i64 place, const cpg_word *words) {
  if (CPG_WAVE_TURNS) return ((const PAIR *)CPG_WAVE_TURNS)[place];
  return TYPED(wave_angle)(2 * place, words);
}

/* Element `at` of what the line `x` is packed into. It is real for types 1 and 2. */
CPG_FUNCTION PAIR TYPED(wave_packed)(int type, const T *x, cpg_i64 at, const cpg_word *words) {
  const cpg_i64 n = CPG_WAVE_LENGTH, inner = CPG_WAVE_INNER;
  const int sine = CPG_WAVE_SINE != 0, orthogonal = CPG_WAVE_ORTHOGONAL != 0;
  PAIR z = {0, 0};
  if (type == 1 && sine) {
    if (at != 0 && at != n + 1) z.re = at <= n ? -x[(at - 1) * inner] : x[(2 * n + 1 - at) * inner];
  } else if (type == 1) {
    z.re = x[(at < n ? at : 2 * (n - 1) - at) * inner];
    if (orthogonal && (at == 0 || at == n - 1)) z.re *= ROOT_TWO;
  } else if (type == 3) {
    const T low = x[(sine ? n - 1 - at : at) * inner];
    const T high = x[(at == 0 ? 0 : sine ? at - 1 : n - at) * inner];
    const PAIR turn = TYPED(wave_turn)(at, words);
    z.re = at == 0 ? low * (orthogonal ? ROOT_TWO : 1) : turn.re * low + turn.im * high;
    z.im = at == 0 || 2 * at == n ? 0 : turn.im * low - turn.re * high;
  } else {
    const int is_odd = 2 * at >= n;
    const cpg_i64 place = is_odd ? 2 * (n - at) - 1 : 2 * at;
    const T value = x[(type == 4 && sine ? n - 1 - place : place) * inner];
    z.re = is_odd && (sine || type == 4) ? -value : value;
    if (type == 2) return z;
    const PAIR turn = TYPED(wave_angle)(4 * at, words);
    z.im = -z.re * turn.im;
    z.re *= turn.re;
  }
  return z;
}

CPG_FUNCTION T TYPED(wave_unpacked)(int type, cpg_i64 line, cpg_i64 at, const cpg_word *words) {
  const cpg_i64 n = CPG_WAVE_LENGTH, start = line * CPG_WAVE_TRANSFORMED;
  const int sine = CPG_WAVE_SINE != 0, orthogonal = CPG_WAVE_ORTHOGONAL != 0;
  const PAIR *spectrum = (const PAIR *)CPG_WAVE_IN;
  const T scale = (T)CPG_WAVE_SCALE, sign = sine && (at & 1) ? -1 : 1;
  if (type == 1) {
    const PAIR z = spectrum[start + at + sine];
    if (sine) return scale * z.im;
    return scale * z.re * (orthogonal && (at == 0 || at == n - 1) ? ROOT_TWO / 2 : 1);
  }
  if (type == 3)
    return sign * scale * ((const T *)CPG_WAVE_IN)[start + (at & 1 ? n - 1 - (at >> 1) : at >> 1)];
  if (type == 4) {
    const PAIR z = spectrum[start + at], turn = TYPED(wave_angle)(2 * at + 1, words);
    return 2 * sign * scale * (turn.re * z.re + turn.im * z.im);
  }
  const cpg_i64 frequency = sine ? n - 1 - at : at;
  const cpg_i64 kept = 2 * frequency > n ? n - frequency : frequency;
  const PAIR z = spectrum[start + kept], turn = TYPED(wave_turn)(kept, words);
  const T sum =
      kept == frequency ? turn.re * z.re + turn.im * z.im : turn.im * z.re - turn.re * z.im;
  return scale * (frequency == 0 ? z.re * (orthogonal ? ROOT_TWO : 2) : 2 * sum);
}

/* A tile has a row for each line, of odd length so that members keep to different banks. These are
 * the line and place of a member's element k, when neighbouring members take neighbouring lines,
 * and when they take neighbouring places. */
#define LOCATE_TILE(length)                                                                        \
  const int line_bits = (int)CPG_WAVE_LINE_BITS, place_bits = CPG_WAVE_TILE_BITS - line_bits;      \
  const int pitch = (1 << place_bits) + 1;                                                         \
  const cpg_i64 first = cpg_filter_digit(&index, (((length)-1) >> place_bits) + 1) << place_bits;  \
  const cpg_i64 first_line = index << line_bits
#define ACROSS_LINE (member & ((1 << line_bits) - 1))
#define ACROSS_PLACE ((member + k * CPG_TEAM) >> line_bits)
#define ALONG_LINE ((member + k * CPG_TEAM) >> place_bits)
#define ALONG_PLACE ((member + k * CPG_TEAM) & ((1 << place_bits) - 1))

/* `type` is a constant, in this and the next. Contiguous lines need no tile. */
CPG_FUNCTION void TYPED(wave_pack)(int type, PAIR *pairs, T *numbers, cpg_i64 index,
                                   const cpg_word *words) {
  LOCATE_TILE(CPG_WAVE_PACKED);
  const T *x = (const T *)CPG_WAVE_IN;
  const int transposes = CPG_WAVE_INNER > 1;
  if (transposes) {
    CPG_EACH(member, CPG_TEAM) {
      if (first_line + ACROSS_LINE >= CPG_WAVE_LINES) continue;
      const T *line = x + cpg_wave_line_start(first_line + ACROSS_LINE, words);
      PAIR own[CPG_WAVE_OWN];
      CPG_UNROLLED
      for (int k = 0; k < CPG_WAVE_OWN; k++) {
        const cpg_i64 at = first + ACROSS_PLACE;
        own[k] = TYPED(wave_packed)(type, line, at < CPG_WAVE_PACKED ? at : first, words);
      }
      CPG_UNROLLED
      for (int k = 0; k < CPG_WAVE_OWN; k++) {
        if (type > 2) pairs[ACROSS_PLACE + pitch * ACROSS_LINE] = own[k];
        if (type <= 2) numbers[ACROSS_PLACE + pitch * ACROSS_LINE] = own[k].re;
      }
    }
  }
  CPG_EACH(member, CPG_TEAM) {
    PAIR own[CPG_WAVE_OWN] = {{0, 0}};
    CPG_UNROLLED
    for (int k = 0; k < CPG_WAVE_OWN; k++) {
      const cpg_i64 line = first_line + ALONG_LINE, at = first + ALONG_PLACE;
      const int exists = line < CPG_WAVE_LINES && at < CPG_WAVE_PACKED;
      if (!transposes)
        own[k] = TYPED(wave_packed)(type, x + (exists ? line : 0) * CPG_WAVE_LENGTH,
                                    exists ? at : 0, words);
      else if (exists && type > 2)
        own[k] = pairs[ALONG_PLACE + pitch * ALONG_LINE];
      else if (exists)
        own[k].re = numbers[ALONG_PLACE + pitch * ALONG_LINE];
    }
    CPG_UNROLLED
    for (int k = 0; k < CPG_WAVE_OWN; k++) {
      const cpg_i64 line = first_line + ALONG_LINE, at = first + ALONG_PLACE;
      if (line >= CPG_WAVE_LINES || at >= CPG_WAVE_PACKED) continue;
      if (type > 2) ((PAIR *)CPG_WAVE_OUT)[at + line * CPG_WAVE_PACKED] = own[k];
      if (type <= 2) ((T *)CPG_WAVE_OUT)[at + line * CPG_WAVE_PACKED] = own[k].re;
    }
  }
}

CPG_FUNCTION void TYPED(wave_unpack)(int type, cpg_i64 index, const cpg_word *words) {
  CPG_SHARED T tile[CPG_WAVE_TILE + CPG_TEAM];
  LOCATE_TILE(CPG_WAVE_LENGTH);
  const int transposes = CPG_WAVE_INNER > 1;
  T *out = (T *)CPG_WAVE_OUT;
  CPG_EACH(member, CPG_TEAM) {
    T own[CPG_WAVE_OWN];
    CPG_UNROLLED
    for (int k = 0; k < CPG_WAVE_OWN; k++) {
      const cpg_i64 line = first_line + ALONG_LINE, at = first + ALONG_PLACE;
      const int exists = line < CPG_WAVE_LINES && at < CPG_WAVE_LENGTH;
      own[k] = TYPED(wave_unpacked)(type, exists ? line : 0, exists ? at : 0, words);
    }
    CPG_UNROLLED
    for (int k = 0; k < CPG_WAVE_OWN; k++) {
      const cpg_i64 line = first_line + ALONG_LINE, at = first + ALONG_PLACE;
      if (transposes)
        tile[ALONG_PLACE + pitch * ALONG_LINE] = own[k];
      else if (line < CPG_WAVE_LINES && at < CPG_WAVE_LENGTH)
        out[at + line * CPG_WAVE_LENGTH] = own[k];
    }
  }
  if (!transposes) return;
  CPG_EACH(member, CPG_TEAM) {
    if (first_line + ACROSS_LINE >= CPG_WAVE_LINES) continue;
    T *line = out + cpg_wave_line_start(first_line + ACROSS_LINE, words);
    CPG_UNROLLED
    for (int k = 0; k < CPG_WAVE_OWN; k++)
      if (first + ACROSS_PLACE < CPG_WAVE_LENGTH)
        line[(first + ACROSS_PLACE) * CPG_WAVE_INNER] = tile[ACROSS_PLACE + pitch * ACROSS_LINE];
  }
}

#define PASSES(type, ELEMENT, pairs, numbers)                                                      \
  CPG_FUNCTION void TYPED(wave_pack_##type)(cpg_i64 index, const cpg_word *words) {                \
    CPG_SHARED ELEMENT tile[CPG_WAVE_TILE + CPG_TEAM];                                             \
    TYPED(wave_pack)(type, pairs, numbers, index, words);                                          \
  }                                                                                                \
  CPG_FUNCTION void TYPED(wave_unpack_##type)(cpg_i64 index, const cpg_word *words) {              \
    TYPED(wave_unpack)(type, index, words);                                                        \
  }
PASSES(1, T, 0, tile)
PASSES(2, T, 0, tile)
PASSES(3, PAIR, tile, 0)
PASSES(4, PAIR, tile, 0)

#undef PASSES
#undef ALONG_PLACE
#undef ALONG_LINE
#undef ACROSS_PLACE
#undef ACROSS_LINE
#undef LOCATE_TILE
#undef ROOT_TWO
#undef TYPED
#undef T
#undef PAIR
#undef BITS
