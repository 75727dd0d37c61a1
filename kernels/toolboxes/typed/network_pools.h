/* The pooling of ../networks.h, for the type named by SUFFIX, whose lowest finite number is LOWEST.
 * A gradient is gathered from the windows that cover each place, so no two calls write to one. */
#define T CPG_PASTE(cpg_, SUFFIX)
#define TYPED(name) CPG_PASTE(cpg_##name##_, SUFFIX)

CPG_FUNCTION void TYPED(pool_largest)(cpg_i64 index, const cpg_word *words) {
  cpg_i64 plane = index;
  int place[3];
  cpg_slide_locate(&plane, 0, words, place);
  const T *x = (const T *)CPG_SLIDE_FIRST + CPG_SLIDE_ALL(CPG_SLIDE_LENGTH) * plane;
  int box[CPG_SLIDE_BOX];
  cpg_slide_window(place[0], place[1], place[2], words, box);
  T best = x[CPG_SLIDE_AT(CPG_SLIDE_LENGTH, box[0], box[1], box[2])];
  CPG_SLIDE_EACH(box, i, j, k) {
    const T value = x[CPG_SLIDE_AT(CPG_SLIDE_LENGTH, i, j, k)];
    if (value > best || value != value) best = value;
  }
  ((T *)CPG_SLIDE_OUT)[index] = best;
}

/* cuDNN gives the lowest finite number for a window of -Inf, so such results are made again. */
CPG_FUNCTION void TYPED(mend_largest)(cpg_i64 index, const cpg_word *words) {
  if (((const T *)CPG_SLIDE_OUT)[index] == LOWEST) TYPED(pool_largest)(index, words);
}

CPG_FUNCTION void TYPED(pool_mean)(cpg_i64 index, const cpg_word *words) {
  cpg_i64 plane = index;
  int place[3];
  cpg_slide_locate(&plane, 0, words, place);
  const T *x = (const T *)CPG_SLIDE_FIRST + CPG_SLIDE_ALL(CPG_SLIDE_LENGTH) * plane;
  int box[CPG_SLIDE_BOX];
  cpg_slide_window(place[0], place[1], place[2], words, box);
  T sum = 0;
  CPG_SLIDE_EACH(box, i, j, k) sum += x[CPG_SLIDE_AT(CPG_SLIDE_LENGTH, i, j, k)];
  ((T *)CPG_SLIDE_OUT)[index] = sum / (T)cpg_slide_divisor(place[0], place[1], place[2], words);
}

CPG_FUNCTION void TYPED(unpool_mean)(cpg_i64 index, const cpg_word *words) {
  cpg_i64 plane = index;
  int place[3];
  cpg_slide_locate(&plane, 1, words, place);
  const T *gradient = (const T *)CPG_SLIDE_FIRST + CPG_SLIDE_ALL(CPG_SLIDE_OUTPUTS) * plane;
  int cover[CPG_SLIDE_BOX];
  cpg_slide_cover(place, words, cover);
  T sum = 0;
  CPG_SLIDE_EACH(cover, i, j, k) {
    sum +=
        gradient[CPG_SLIDE_AT(CPG_SLIDE_OUTPUTS, i, j, k)] / (T)cpg_slide_divisor(i, j, k, words);
  }
  ((T *)CPG_SLIDE_OUT)[index] = sum;
}

/* The first place of a window, in its plane, that holds its largest value. */
CPG_FUNCTION cpg_i64 TYPED(pool_winner)(const T *x, T largest, const int *box,
                                        const cpg_word *words) {
  CPG_SLIDE_EACH(box, i, j, k) {
    const cpg_i64 at = CPG_SLIDE_AT(CPG_SLIDE_LENGTH, i, j, k);
    if (x[at] == largest || x[at] != x[at]) return at;
  }
  return CPG_SLIDE_AT(CPG_SLIDE_LENGTH, box[0], box[1], box[2]);
}

CPG_FUNCTION void TYPED(pool_places)(cpg_i64 index, const cpg_word *words) {
  cpg_i64 plane = index;
  int place[3];
  cpg_slide_locate(&plane, 0, words, place);
  const cpg_i64 start = CPG_SLIDE_ALL(CPG_SLIDE_LENGTH) * plane;
  int box[CPG_SLIDE_BOX];
  cpg_slide_window(place[0], place[1], place[2], words, box);
  const T *x = (const T *)CPG_SLIDE_FIRST + start, largest = ((const T *)CPG_SLIDE_SECOND)[index];
  ((cpg_i64 *)CPG_SLIDE_OUT)[index] = start + TYPED(pool_winner)(x, largest, box, words);
}

/* Takes the gradient, the data, and their largest values. */
CPG_FUNCTION void TYPED(unpool_largest)(cpg_i64 index, const cpg_word *words) {
  cpg_i64 plane = index;
  int place[3];
  cpg_slide_locate(&plane, 1, words, place);
  const cpg_i64 start = CPG_SLIDE_ALL(CPG_SLIDE_LENGTH) * plane;
  const cpg_i64 first_output = CPG_SLIDE_ALL(CPG_SLIDE_OUTPUTS) * plane;
  const T *x = (const T *)CPG_SLIDE_SECOND + start, own = x[index - start];
  int cover[CPG_SLIDE_BOX];
  cpg_slide_cover(place, words, cover);
  T sum = 0;
  CPG_SLIDE_EACH(cover, i, j, k) {
    const cpg_i64 output = first_output + CPG_SLIDE_AT(CPG_SLIDE_OUTPUTS, i, j, k);
    const T largest = ((const T *)CPG_SLIDE_THIRD)[output];
    if (own != largest && own == own) continue;
    int box[CPG_SLIDE_BOX];
    cpg_slide_window(i, j, k, words, box);
    if (TYPED(pool_winner)(x, largest, box, words) == index - start)
      sum += ((const T *)CPG_SLIDE_FIRST)[output];
  }
  ((T *)CPG_SLIDE_OUT)[index] = sum;
}

/* The same where no windows overlap, with a call for each. It writes all places up to the next. */
CPG_FUNCTION void TYPED(unpool_apart)(cpg_i64 index, const cpg_word *words) {
  cpg_i64 plane = index;
  int place[3], box[CPG_SLIDE_BOX];
  cpg_slide_locate(&plane, 0, words, place);
  cpg_slide_window(place[0], place[1], place[2], words, box);
  const cpg_i64 start = CPG_SLIDE_ALL(CPG_SLIDE_LENGTH) * plane;
  const T gradient = ((const T *)CPG_SLIDE_FIRST)[index];
  const cpg_i64 winner = TYPED(pool_winner)((const T *)CPG_SLIDE_SECOND + start,
                                            ((const T *)CPG_SLIDE_THIRD)[index], box, words);
  CPG_UNROLLED
  for (int axis = 0; axis < 3; axis++) {
    const int next = place[axis] + 1;
    box[3 + axis] = next < (int)CPG_SLIDE_OUTPUTS(axis)
                        ? next * (int)CPG_SLIDE_STRIDE(axis) - (int)CPG_SLIDE_BEFORE(axis)
                        : (int)CPG_SLIDE_LENGTH(axis);
  }
  CPG_SLIDE_EACH(box, i, j, k) {
    const cpg_i64 at = CPG_SLIDE_AT(CPG_SLIDE_LENGTH, i, j, k);
    ((T *)CPG_SLIDE_OUT)[start + at] = at == winner ? gradient : 0;
  }
}

#undef TYPED
#undef T
