/* Part of filter.h: a convolution by transforms of overlapping blocks. The blocks in memory are
 * complex: the kernel first, and then each is one block of a complex input, or two of a real one.
 *
 * A transform's error goes with the largest result that a block could have, and a sum's with the
 * magnitudes of its own terms. So an output is kept only if those are shown to be nearly as large,
 * or if rounding it is sure to give the exact sum. Any other is marked NaN, to be summed later. */

#if BITS == 32
#define PAIR cpg_c64
#define SLACK 0x1p-8F     /* of the largest result, which the terms must reach */
#define EXACT 0x1p24F     /* units, up to which a sum is exact */
#define ROUNDABLE 0x1p17F /* units, up to which a transform errs by much less than one */
#define TINY 0x1p-80F     /* below which underflow could add to the error */
#else
#define PAIR cpg_c128
#define SLACK 0x1p-10
#define EXACT 0x1p53
#define ROUNDABLE 0x1p46
#define TINY 0x1p-900
#endif
#define WORD CPG_PASTE(cpg_u, BITS)
#define OF_PART(name) CPG_PASTE(cpg_##name##_f, BITS)
#define SHARES ((words[CPG_BLOCKS_SIZE].i64 - 1) / CPG_BLOCKS_SHARE + 1)
#define WITHIN(word, axis) (int)words[CPG_CONVOLVE_##word(axis)].i64

#ifdef REAL
CPG_FUNCTION PART OF_PART(with_bits)(WORD bits) {
  union {
    WORD bits;
    PART value;
  } both = {bits};
  return both.value;
}

CPG_FUNCTION WORD OF_PART(bits_in)(PART value) {
  union {
    PART value;
    WORD bits;
  } both = {value};
  return both.bits;
}

CPG_FUNCTION PART OF_PART(unbounded)(void) {
  return OF_PART(with_bits)((WORD)(BITS == 32 ? 0x7f800000ULL : 0x7ff0000000000000ULL));
}

CPG_FUNCTION void OF_PART(start_survey)(PART *survey) {
  survey[CPG_SURVEY_LARGEST] = survey[CPG_SURVEY_PEAK] = survey[CPG_SURVEY_TOTAL] = 0;
  survey[CPG_SURVEY_UNIT] = OF_PART(unbounded)();
}

/* A NaN shows only in the total. */
CPG_FUNCTION void OF_PART(join_surveys)(PART *survey, const PART *other) {
  if (other[CPG_SURVEY_LARGEST] > survey[CPG_SURVEY_LARGEST]) {
    survey[CPG_SURVEY_LARGEST] = other[CPG_SURVEY_LARGEST];
    survey[CPG_SURVEY_PEAK] = other[CPG_SURVEY_PEAK];
  }
  survey[CPG_SURVEY_TOTAL] += other[CPG_SURVEY_TOTAL];
  if (other[CPG_SURVEY_UNIT] < survey[CPG_SURVEY_UNIT])
    survey[CPG_SURVEY_UNIT] = other[CPG_SURVEY_UNIT];
}

CPG_FUNCTION void OF_PART(survey_number)(PART *survey, PART value, PART place) {
  const PART size = OF_PART(abs)(value);
  const WORD bits = OF_PART(bits_in)(size), fraction = bits & ((WORD)(EXACT / 2) - 1);
  const PART unit = fraction ? size - OF_PART(with_bits)(bits & (bits - 1)) : size;
  const PART own[CPG_SURVEY_NUMBERS] = {size, place, size, bits ? unit : OF_PART(unbounded)()};
  OF_PART(join_surveys)(survey, own);
}

/* Joins the members' surveys. Each has an odd number of places, for the banks of shared memory. */
CPG_FUNCTION void OF_PART(pool_surveys)(PART (*surveys)[CPG_SURVEY_NUMBERS + 1], PART *out) {
  for (int apart = CPG_TEAM / 2; apart > 0; apart /= 2) CPG_EACH(member, CPG_TEAM) {
      if (member < apart) OF_PART(join_surveys)(surveys[member], surveys[member + apart]);
    }
  CPG_EACH(member, CPG_TEAM) if (member < CPG_SURVEY_NUMBERS) out[member] = surveys[0][member];
}

/* A team joins the surveys of one block's shares. */
CPG_FUNCTION void TYPED(survey_block)(cpg_i64 block, const cpg_word *words) {
  CPG_SHARED PART surveys[CPG_TEAM][CPG_SURVEY_NUMBERS + 1];
  const PART *shares = (const PART *)words[CPG_BLOCKS_SHARES].out;
  CPG_EACH(member, CPG_TEAM) {
    OF_PART(start_survey)(surveys[member]);
    for (cpg_i64 k = member; k < SHARES; k += CPG_TEAM)
      OF_PART(join_surveys)(surveys[member], shares + CPG_SURVEY_NUMBERS * (k + SHARES * block));
  }
  OF_PART(pool_surveys)
  (surveys, (PART *)words[CPG_BLOCKS_SURVEYS].out + CPG_SURVEY_NUMBERS * block);
}
#else
/* One frequency of one block, times the kernel's. */
CPG_FUNCTION void TYPED(multiply_blocks)(cpg_i64 index, const cpg_word *words) {
  const cpg_i64 size = words[CPG_BLOCKS_SIZE].i64;
  T *data = (T *)words[CPG_BLOCKS_DATA].out;
  cpg_i64 block = index;
  data[size + index] = PLAIN_PRODUCT(data[size + index], data[cpg_filter_digit(&block, size)]);
}
#endif

/* The element of the kernel, or of the input for the block whose outputs start at `first`. */
CPG_FUNCTION T TYPED(block_element)(int of_kernel, const int *first, const int *within,
                                    const cpg_word *words) {
  const T zero = {0};
  unsigned at = 0;
  int inside = 1;
  CPG_UNROLLED
  for (int axis = CPG_CONVOLVE_AXES - 1; axis >= 0; axis--) {
    const int corner = first[axis] + WITHIN(SKIPPED, axis) - WITHIN(TAPS, axis) + 1;
    const unsigned place = (unsigned)(within[axis] + (of_kernel ? 0 : corner));
    const unsigned length = (unsigned)(of_kernel ? WITHIN(TAPS, axis) : WITHIN(LENGTH, axis));
    inside &= place < length;
    at = at * length + place;
  }
  const T *from = (const T *)(of_kernel ? words[CPG_CONVOLVE_KERNEL].in : words[CPG_CONVOLVE_X].in);
  return inside ? from[at] : zero;
}

/* A team fills and surveys its share of a block. */
CPG_FUNCTION void TYPED(fill_block)(cpg_i64 index, const cpg_word *words) {
  CPG_SHARED PART surveys[CPG_TEAM][CPG_SURVEY_NUMBERS + 1];
  const cpg_i64 size = words[CPG_BLOCKS_SIZE].i64;
  cpg_i64 block = index;
  const cpg_i64 start = CPG_BLOCKS_SHARE * cpg_filter_digit(&block, SHARES);
  const cpg_i64 own = block ? (words[CPG_BLOCKS_FIRST].i64 + block - 1) * (2 / PARTS) : 0;
  int first[2][CPG_CONVOLVE_AXES];
  cpg_locate_block(own, words, first[0]);
  const int has_second = PARTS == 1 && cpg_locate_block(own + 1, words, first[1]) && block > 0;
  CPG_EACH(member, CPG_TEAM) {
    PAIR batch[CPG_BLOCKS_SHARE / CPG_TEAM];
    PART survey[CPG_SURVEY_NUMBERS];
    OF_PART(start_survey)(survey);
    CPG_UNROLLED
    for (int k = 0; k < CPG_BLOCKS_SHARE / CPG_TEAM; k++) {
      int within[CPG_CONVOLVE_AXES];
      cpg_locate_in_block(start + member + (cpg_i64)k * CPG_TEAM, words, within);
#ifdef REAL
      batch[k].re = TYPED(block_element)(block == 0, first[0], within, words);
      batch[k].im = has_second ? TYPED(block_element)(0, first[1], within, words) : 0;
#else
      (void)has_second;
      batch[k] = TYPED(block_element)(block == 0, first[0], within, words);
#endif
    }
    CPG_UNROLLED
    for (int k = 0; k < CPG_BLOCKS_SHARE / CPG_TEAM; k++) {
      const int point = (int)start + member + k * CPG_TEAM;
      if (point >= size) break;
      ((PAIR *)words[CPG_BLOCKS_DATA].out)[point + size * block] = batch[k];
      OF_PART(survey_number)(survey, batch[k].re, (PART)point);
      OF_PART(survey_number)(survey, batch[k].im, (PART)point);
    }
    for (int k = 0; k < CPG_SURVEY_NUMBERS; k++) surveys[member][k] = survey[k];
    if (index + member + words[CPG_BLOCKS_FIRST].i64 == 0)
      *(int *)words[CPG_CONVOLVE_MARKED].out = 0;
  }
  OF_PART(pool_surveys)(surveys, (PART *)words[CPG_BLOCKS_SHARES].out + CPG_SURVEY_NUMBERS * index);
}

/* Goes through some of an output's terms, from the kernel's peak on. Gives `value` once their
 * magnitudes pass `enough`, or their sum if they are all that there are, and otherwise NaN. */
CPG_FUNCTION PART TYPED(vouch)(PART value, int part, cpg_i64 output, PART enough,
                               const cpg_word *words) {
  cpg_i64 rest = output;
  CPG_CONVOLVE_REACH(int, 0);
  CPG_CONVOLVE_REACH(int, 1);
  CPG_CONVOLVE_REACH(int, 2);
  int peak[CPG_CONVOLVE_AXES];
  cpg_locate_in_block((cpg_i64)((const PART *)words[CPG_BLOCKS_SURVEYS].out)[CPG_SURVEY_PEAK],
                      words, peak);
  int tap0 = peak[0] < low0 || peak[0] > high0 ? low0 : peak[0];
  int tap1 = peak[1] < low1 || peak[1] > high1 ? low1 : peak[1];
  int tap2 = peak[2] < low2 || peak[2] > high2 ? low2 : peak[2];
  const int terms = (high0 - low0 + 1) * (high1 - low1 + 1) * (high2 - low2 + 1);
  const int most = 16 + taps0 * taps1 * taps2 / 16;
  const T *kernel = (const T *)words[CPG_CONVOLVE_KERNEL].in;
  const T *x = (const T *)words[CPG_CONVOLVE_X].in + rest * length0 * length1 * length2;
  PART magnitudes = 0, sum = 0;
  for (int term = 0; term < terms;) {
    if (term >= most || (term >= 64 && magnitudes == 0)) return OF_PART(unbounded)() * 0;
    const T *weights = kernel + (tap0 + taps0 * (tap1 + taps1 * tap2));
    const T *elements = x + (place0 - tap0 + length0 * (place1 - tap1 + length1 * (place2 - tap2)));
    int count = high0 - tap0 < 8 ? high0 - tap0 + 1 : 8;
    if (count > terms - term) count = terms - term;
    CPG_UNROLLED
    for (int k = 0; k < 8; k++) {
      const T zero = {0}, weight = k < count ? weights[k] : zero,
              element = k < count ? elements[-k] : zero;
      for (int j = 0; j < PARTS; j++) {
        const PART product = PART_OF(weight, j) * PART_OF(element, j ^ part);
        magnitudes += OF_PART(abs)(product);
        sum += j > part ? -product : product;
      }
    }
    if (magnitudes > enough) return value;
    term += count;
    if ((tap0 += count) <= high0) continue;
    tap0 = low0;
    if (++tap1 <= high1) continue;
    tap1 = low1;
    if (++tap2 > high2) tap2 = low2;
  }
  return sum;
}

/* Where a point of a block belongs in the result, or -1. */
CPG_FUNCTION cpg_i64 TYPED(block_output)(const int *first, const int *within,
                                         const cpg_word *words) {
  unsigned at = 0;
  int inside = 1;
  CPG_UNROLLED
  for (int axis = CPG_CONVOLVE_AXES - 1; axis >= 0; axis--) {
    const int place = first[axis] + within[axis] - WITHIN(TAPS, axis) + 1;
    inside &= place >= first[axis] && place < WITHIN(OUTPUTS, axis);
    at = at * (unsigned)WITHIN(OUTPUTS, axis) + (unsigned)place;
  }
  return inside ? (cpg_i64)at : -1;
}

/* A team writes the outputs in its share of a block. DATA now starts after the kernel. */
CPG_FUNCTION void TYPED(empty_block)(cpg_i64 index, const cpg_word *words) {
  const cpg_i64 size = words[CPG_BLOCKS_SIZE].i64;
  cpg_i64 block = index;
  const int start = CPG_BLOCKS_SHARE * (int)cpg_filter_digit(&block, SHARES);
  const cpg_i64 own = (words[CPG_BLOCKS_FIRST].i64 + block) * (2 / PARTS);
  int first[2][CPG_CONVOLVE_AXES];
  cpg_locate_block(own, words, first[0]);
  const int has_second = cpg_locate_block(own + (PARTS == 1), words, first[1]);

  const PART *kernel = (const PART *)words[CPG_BLOCKS_SURVEYS].out;
  const PART *x = kernel + CPG_SURVEY_NUMBERS * (block + 1);
  const PART largest = x[CPG_SURVEY_LARGEST] * kernel[CPG_SURVEY_TOTAL];
  const PART unit = x[CPG_SURVEY_UNIT] * kernel[CPG_SURVEY_UNIT], scale = 1 / (PART)size;
  const PART totals = x[CPG_SURVEY_TOTAL] * kernel[CPG_SURVEY_TOTAL];
  const int is_zero = totals == 0 && (x[CPG_SURVEY_TOTAL] == 0 || kernel[CPG_SURVEY_TOTAL] == 0);
  const int is_sound = totals < OF_PART(unbounded)() && largest > TINY &&
                       x[CPG_SURVEY_LARGEST] > TINY && kernel[CPG_SURVEY_LARGEST] > TINY;
  const int rounds = largest / ROUNDABLE <= unit;
  /* What a sum would get exactly is not left to a transform. */
  const PART enough = largest * SLACK > unit * EXACT ? largest * SLACK : unit * EXACT;
  PART *out = (PART *)words[CPG_CONVOLVE_OUT].out;
  CPG_EACH(member, CPG_TEAM) {
    const PAIR *data = (const PAIR *)words[CPG_BLOCKS_DATA].out + size * block;
    PAIR batch[CPG_BLOCKS_SHARE / CPG_TEAM];
    unsigned doubted = 0;
    int marks = 0;
    CPG_UNROLLED
    for (int k = 0, point = start + member; k < CPG_BLOCKS_SHARE / CPG_TEAM; k++, point += CPG_TEAM)
      batch[k] = data[point < size ? point : 0];
    CPG_UNROLLED
    for (int k = 0, point = start + member; k < CPG_BLOCKS_SHARE / CPG_TEAM;
         k++, point += CPG_TEAM) {
      int within[CPG_CONVOLVE_AXES];
      cpg_locate_in_block(point, words, within);
      CPG_UNROLLED
      for (int half = 0; half < 2; half++) {
        const cpg_i64 output = TYPED(block_output)(first[half], within, words);
        if (point >= size || output < 0 || (half && !has_second)) continue;
        PART value = scale * (half ? batch[k].im : batch[k].re);
        if (is_zero)
          value = 0;
        else if (!is_sound || value - value != 0)
          value = OF_PART(unbounded)() * 0;
        else if (rounds)
          value = unit * OF_PART(round)(value / unit) + 0;
        else if (OF_PART(abs)(value) <= enough)
          doubted |= 1U << (2 * k + half);
        out[PARTS * output + half % PARTS] = value;
        marks |= value != value;
      }
    }
    CPG_ROLLED
    for (int k = 0; doubted; k++, doubted >>= 1) {
      int within[CPG_CONVOLVE_AXES];
      /* The members look for their next output first, and then all work at once. */
      for (; !(doubted & 1); doubted >>= 1) k++;
      cpg_locate_in_block(start + member + k / 2 * CPG_TEAM, words, within);
      const cpg_i64 output = k % 2 ? TYPED(block_output)(first[1], within, words)
                                   : TYPED(block_output)(first[0], within, words);
      PART *value = out + PARTS * output + k % PARTS;
      *value = TYPED(vouch)(*value, k % PARTS, output, enough, words);
      marks |= *value != *value;
    }
    if (marks) *(int *)words[CPG_CONVOLVE_MARKED].out = 1;
  }
}

#undef PAIR
#undef SLACK
#undef EXACT
#undef ROUNDABLE
#undef TINY
#undef WORD
#undef OF_PART
#undef SHARES
#undef WITHIN
