/* The body of ../strided_transform.h for the complex type SUFFIX, whose parts have BITS. */
#define T CPG_PASTE(cpg_, SUFFIX)
#define PART CPG_PASTE(cpg_f, BITS)
#define TYPED(name) CPG_PASTE(cpg_##name##_, SUFFIX)
#define OWN CPG_STRIDED_OWN
#define TEAM_BITS CPG_STRIDED_TEAM_BITS(BITS)

/* One root, from an angle in the first eighth of the circle, so that symmetries are exact. */
CPG_FUNCTION void TYPED(root_of_unity)(cpg_i64 index, const cpg_word *words) {
  const int quarter = 1 << (words[CPG_STRIDED_BITS].i64 - 2), within = (int)index % quarter;
  const int nearer = 2 * within > quarter ? quarter - within : within;
  const PART angle = (PART)(CPG_PI / 2) * ((PART)nearer / (PART)quarter);
  const PART cosine = CPG_PASTE(cpg_cos_f, BITS)(angle);
  const PART sine = 2 * nearer == quarter ? cosine : CPG_PASTE(cpg_sin_f, BITS)(angle);
  T root = {nearer == within ? cosine : sine, nearer == within ? -sine : -cosine};
  for (int turn = 0; turn < (int)index / quarter; turn++) {
    const T turned = {root.im, -root.re};
    root = turned;
  }
  ((T *)words[CPG_STRIDED_ROOTS].out)[index] = root;
}

/* Turns `z` clockwise by a constant number of sixteenths of the circle, below 8. */
CPG_FUNCTION T TYPED(turn_by_sixteenths)(T z, int count) {
  const PART near = (PART)0.92387953251128675613, far = (PART)0.38268343236508977173;
  const PART diagonal = (PART)0.70710678118654752440;
  const T start = {count & 4 ? z.im : z.re, count & 4 ? -z.re : z.im};
  const T eighth = {diagonal * (start.re + start.im), diagonal * (start.im - start.re)};
  const T root = {count & 2 ? far : near, count & 2 ? -near : -far};
  return count & 1 ? TYPED(plain_product)(start, root) : count & 2 ? eighth : start;
}

/* Transforms 2 ^ `levels` points at a time, which lie as far apart as they can. Each one's
 * frequency is in the top bits of its place, reversed. */
CPG_FUNCTION void TYPED(butterflies)(T *points, int levels) {
  CPG_UNROLLED
  for (int level = 0; level < CPG_STRIDED_OWN_BITS; level++) {
    const int apart = OWN / 2 >> level;
    if (level >= levels) break;
    CPG_UNROLLED
    for (int k = 0; k < OWN; k++) {
      if (k & apart) continue;
      const int turn = cpg_reverse_four_bits(k / apart);
      const T turned = TYPED(turn_by_sixteenths)(points[k + apart], turn);
      points[k + apart] = TYPED(minus)(points[k], turned);
      points[k] = TYPED(plus)(points[k], turned);
    }
  }
}

/* Each member has the points `place + k * share` of one line, before each stage. */
#define PLACE (member >> width_bits)
#define LINE (member & ((1 << width_bits) - 1))
/* Of a point in shared memory, with gaps that spread the members over its banks. */
#define SLOT(point) ((((point) + ((point) >> 4)) << width_bits) + LINE)

CPG_FUNCTION void TYPED(transform_lines)(cpg_i64 index, const cpg_word *words) {
  CPG_SHARED PART exchange[(OWN + 1) << TEAM_BITS];
  const int team = 1 << TEAM_BITS;
  const int bits = (int)words[CPG_STRIDED_BITS].i64, share = 1 << (bits - CPG_STRIDED_OWN_BITS);
  const int width_bits = TEAM_BITS + CPG_STRIDED_OWN_BITS - bits;
  const int backward = words[CPG_STRIDED_BACKWARD].i64 != 0;
  const int from_real = words[CPG_STRIDED_FROM_REAL].i64 != 0;
  const cpg_i64 inner = words[CPG_STRIDED_INNER].i64, lines = words[CPG_STRIDED_LINES].i64;
  const T *roots = (const T *)words[CPG_STRIDED_ROOTS].out;
  T points[CPG_KEPT(1 << TEAM_BITS)][OWN];

  /* Exchanging the parts, before and after, makes the transform go backward. */
  CPG_EACH(member, team) {
    const cpg_i64 line = (index << width_bits) + LINE;
    cpg_i64 page = line < lines ? line : lines - 1;
    const cpg_i64 across = cpg_filter_digit(&page, inner);
    cpg_i64 at = across + inner * (PLACE + (page << bits));
    CPG_UNROLLED
    for (int k = 0; k < OWN; k++, at += inner * share) {
      T z = {0, 0};
      if (from_real)
        z.re = ((const PART *)words[CPG_STRIDED_IN].in)[at];
      else
        z = ((const T *)words[CPG_STRIDED_IN].in)[at];
      points[CPG_OWN(member)][k].re = backward ? z.im : z.re;
      points[CPG_OWN(member)][k].im = backward ? z.re : z.im;
    }
  }

  /* The first stage takes what is left over from stages of four levels. */
  int levels = (bits - 1) % CPG_STRIDED_OWN_BITS + 1;
  CPG_ROLLED
  for (int done = 0;; done += levels, levels = CPG_STRIDED_OWN_BITS) {
    CPG_EACH(member, team) {
      T *own = points[CPG_OWN(member)];
      const int step = (PLACE & ((1 << done) - 1)) << (bits - done - levels);
      if (done > 0) {
        CPG_UNROLLED
        for (int k = 1; k < OWN; k++)
          own[k] = TYPED(plain_product)(own[k], roots[(unsigned)(k * step)]);
      }
      TYPED(butterflies)(own, levels);
    }
    if (done + levels == bits) break;
    CPG_UNROLLED
    for (int part = 0; part < 2; part++) {
      CPG_EACH(member, team) {
        const T *own = points[CPG_OWN(member)];
        const int low = PLACE & ((1 << done) - 1), first = ((PLACE - low) << levels) + low;
        CPG_UNROLLED
        for (int k = 0; k < OWN; k++) {
          const int frequency = cpg_reverse_four_bits(k) & ((1 << levels) - 1);
          const int point =
              first + (frequency << done) + ((k & (OWN - 1) >> levels) * share << levels);
          exchange[SLOT(point)] = part ? own[k].im : own[k].re;
        }
      }
      CPG_EACH(member, team) {
        T *own = points[CPG_OWN(member)];
        CPG_UNROLLED
        for (int k = 0; k < OWN; k++)
          *(part ? &own[k].im : &own[k].re) = exchange[SLOT(PLACE + k * share)];
      }
    }
  }

  CPG_EACH(member, team) {
    const int kept = from_real ? (1 << bits) / 2 + 1 : 1 << bits;
    cpg_i64 page = (index << width_bits) + LINE;
    if (page >= lines) continue;
    const cpg_i64 across = cpg_filter_digit(&page, inner);
    cpg_i64 at = across + inner * (PLACE + page * kept);
    CPG_UNROLLED
    for (int k = 0; k < OWN; k++, at += inner * share) {
      const T z = points[CPG_OWN(member)][cpg_reverse_four_bits(k)];
      const T result = {backward ? z.im : z.re, backward ? z.re : z.im};
      if (PLACE + k * share < kept) ((T *)words[CPG_STRIDED_OUT].out)[at] = result;
    }
  }
}

#undef PLACE
#undef LINE
#undef SLOT
#undef TEAM_BITS
#undef OWN
#undef TYPED
#undef PART
#undef T
#undef SUFFIX
#undef BITS
