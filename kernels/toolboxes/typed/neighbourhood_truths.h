/* Part of ../neighbourhood.h: extrema of truth values, eight to a word, with no tile.
 *
 * A call makes a strip of a column. Strips start where the result is aligned, so the first and last
 * of a column may be short. A tap's offset has a field for each axis. */
#define CPG_NEAR_STRIP_WORDS 2
#define CPG_NEAR_STRIP (CPG_NEAR_STRIP_WORDS << 3) /* of 8 values each */
#define CPG_NEAR_FIELD_BITS 20
#define CPG_NEAR_ALL_TRUE 0x0101010101010101ULL
#define CPG_NEAR_ELEMENTS CPG_NEAR_CORNERS /* of the array */

/* This may also read 4 bytes on each side. */
CPG_FUNCTION void cpg_near_read_strip(const cpg_u8 *from, cpg_u64 *strip) {
#ifdef CPG_SOURCE_TEXT
  const unsigned skew = (unsigned)(cpg_u64)from & 3;
  const cpg_u32 *aligned = (const cpg_u32 *)(from - skew);
  CPG_UNROLLED
  for (int k = 0; k < CPG_NEAR_STRIP_WORDS; k++, aligned += 2)
    strip[k] = __funnelshift_r(aligned[0], aligned[1], 8 * skew) |
               (cpg_u64)__funnelshift_r(aligned[1], aligned[2], 8 * skew) << 32;
#else
  __builtin_memcpy(strip, from, (unsigned)CPG_NEAR_STRIP);
#endif
}

CPG_FUNCTION_APART cpg_u64 cpg_near_word_at_edge(const cpg_u8 *column, int row, int rows, int edge,
                                                 cpg_u8 fill) {
  cpg_u64 word = 0;
  CPG_ROLLED
  for (int k = 0; k < 8; k++) {
    const int source = cpg_near_source(row + k, rows, edge);
    word |= (cpg_u64)(source < 0 ? fill : column[source]) << 8 * k;
  }
  return word;
}

/* The greatest is the opposite of the least of the opposites. */
CPG_FUNCTION void cpg_near_truths(cpg_i64 index, const cpg_word *words) {
  const int rows = CPG_NEAR_INT(CPG_NEAR_LENGTH(0)), columns = CPG_NEAR_INT(CPG_NEAR_LENGTH(1));
  const int layers = CPG_NEAR_INT(CPG_NEAR_LENGTH(2)), results = CPG_NEAR_INT(CPG_NEAR_RESULTS(0));
  const int edge = CPG_NEAR_INT(CPG_NEAR_EDGE), field = (1 << CPG_NEAR_FIELD_BITS) - 1;
  const cpg_u8 fill = (cpg_u8)words[CPG_NEAR_FILL].i64;
  const cpg_u64 flip = CPG_NEAR_HAS(CPG_NEAR_GREATEST) ? CPG_NEAR_ALL_TRUE : 0;
  const int strip = (int)cpg_filter_digit(&index, words[CPG_NEAR_TILES(0)].i64);
  cpg_u8 *out = (cpg_u8 *)words[CPG_NEAR_OUT].out + index * results;
  const int first = strip * CPG_NEAR_STRIP - (int)((cpg_u64)out & 7);
  const int top = first - CPG_NEAR_INT(CPG_NEAR_BEFORE(0));
  const int left = (int)cpg_filter_digit(&index, words[CPG_NEAR_RESULTS(1)].i64) -
                   CPG_NEAR_INT(CPG_NEAR_BEFORE(1));
  const int front = (int)cpg_filter_digit(&index, words[CPG_NEAR_RESULTS(2)].i64) -
                    CPG_NEAR_INT(CPG_NEAR_BEFORE(2));
  if (first >= results) return;

  cpg_u64 least[CPG_NEAR_STRIP_WORDS], any = CPG_NEAR_ALL_TRUE;
  CPG_UNROLLED
  for (int k = 0; k < CPG_NEAR_STRIP_WORDS; k++) least[k] = CPG_NEAR_ALL_TRUE;
  const cpg_word *tap = (const cpg_word *)words[CPG_NEAR_TAPS].in;
  CPG_ROLLED
  for (int to_come = CPG_NEAR_INT(CPG_NEAR_TAP_COUNT); to_come > 0 && any; to_come--, tap += 2) {
    const int i = top + (int)(tap->i64 & field);
    int j = left + (int)(tap->i64 >> CPG_NEAR_FIELD_BITS & field);
    int l = front + (int)(tap->i64 >> 2 * CPG_NEAR_FIELD_BITS);
    if (((unsigned)j >= (unsigned)columns) | ((unsigned)l >= (unsigned)layers))
      j = cpg_near_source(j, columns, edge), l = cpg_near_source(l, layers, edge);
    const cpg_i64 start = rows * (j + columns * (l + layers * index));
    const cpg_u8 *x = (const cpg_u8 *)words[CPG_NEAR_IN].in;
    cpg_u64 seen[CPG_NEAR_STRIP_WORDS];
    if ((j | l) < 0) {
      CPG_UNROLLED
      for (int k = 0; k < CPG_NEAR_STRIP_WORDS; k++) seen[k] = fill * CPG_NEAR_ALL_TRUE;
    } else if (i >= 0 && i + CPG_NEAR_STRIP <= rows && start + i >= 4 &&
               start + i + CPG_NEAR_STRIP + 4 <= words[CPG_NEAR_ELEMENTS].i64) {
      cpg_near_read_strip(x + start + i, seen);
    } else {
      CPG_UNROLLED
      for (int k = 0; k < CPG_NEAR_STRIP_WORDS; k++)
        seen[k] = cpg_near_word_at_edge(x + start, i + 8 * k, rows, edge, fill);
    }
    any = 0;
    CPG_UNROLLED
    for (int k = 0; k < CPG_NEAR_STRIP_WORDS; k++) any |= least[k] &= seen[k] ^ flip;
  }

  CPG_UNROLLED
  for (int k = 0, row = first; k < CPG_NEAR_STRIP_WORDS; k++, row += 8) {
    const cpg_u64 word = least[k] ^ flip;
    if (row >= 0 && row + 8 <= results) {
      *(cpg_u64 *)(out + row) = word;
    } else {
      for (int byte = 0; byte < 8; byte++)
        if ((unsigned)(row + byte) < (unsigned)results)
          out[row + byte] = (cpg_u8)(word >> 8 * byte);
    }
  }
}
