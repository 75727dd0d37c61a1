/* The body of ../warps.h for the real type named by SUFFIX. */
#define T CPG_PASTE(cpg_, SUFFIX)
#define TYPED(name) CPG_PASTE(cpg_##name##_, SUFFIX)

/* One tap of one new element, worked out in T. Words: the places, the weights, their type, the old
 * and the new length, the taps, the scale, the factor that narrows the kernel, and the kernel. */
CPG_FUNCTION void TYPED(weigh_resize_tap)(cpg_i64 index, const cpg_word *words) {
  const cpg_i64 tap = index / words[4].i64, shift = tap + 1 - words[5].i64 / 2;
  const cpg_f64 scale = words[6].f64;
  const T point = (T)(0.5 + 1 / scale / 2 + (cpg_f64)(index - tap * words[4].i64) / scale);
  const T node = (T)floor((cpg_f64)point), factor = (T)words[7].f64;
  ((cpg_i32 *)words[0].out)[index] =
      (cpg_i32)cpg_reflected_place((cpg_i64)node + shift - 1, words[3].i64);
  const int kernel = (int)words[8].i64;
  if (kernel == CPG_WARP_GIVEN) return;
  const T offset = factor * ((T)shift - (point - node)), apart = offset < 0 ? -offset : offset;
  const T square = apart * apart, cube = square * apart;
  T weight = 0;
  if (kernel == CPG_WARP_BOX)
    weight = (T)(offset > (T)-0.5 && offset <= (T)0.5);
  else if (apart <= 1)
    weight = kernel == CPG_WARP_CUBIC ? (T)1.5 * cube - (T)2.5 * square + 1 : 1 - apart;
  else if (apart <= 2 && kernel == CPG_WARP_CUBIC)
    weight = (T)-0.5 * cube + (T)2.5 * square - 4 * apart + 2;
  cpg_store_pixel(words[1].out, (int)words[2].i64, index, factor * weight);
}

CPG_FUNCTION void TYPED(store_resized)(void *result, int as_byte, cpg_i64 at, T sum) {
  if (as_byte)
    ((cpg_u8 *)result)[at] = CPG_PASTE(CPG_PASTE(cpg_cast_, SUFFIX), _u8)(sum);
  else
    ((T *)result)[at] = sum;
}

/* Words: the places, the weights, the image, the old and the new length, the taps, the result,
 * whether each of the two is uint8 rather than T, the stride, and how many lines there are: side by
 * side, or if the stride is 1, one after another. */
CPG_FUNCTION void TYPED(resize_lines)(cpg_i64 index, const cpg_word *words) {
  const cpg_i64 length = words[3].i64, count = words[4].i64, stride = words[9].i64;
  const cpg_i64 lines = words[10].i64, apart = (lines - 1) / CPG_RESIZE_LINES + 1;
  const cpg_i64 rest = stride == 1 ? index : index / apart, outer = rest / count;
  const cpg_i64 own = rest - outer * count, inner = stride == 1 ? 0 : index - rest * apart;
  const cpg_i64 line = stride == 1 ? outer : inner;
  const cpg_i64 from = inner + outer * stride * length, to = inner + rest * stride;
  const cpg_i64 from_step = stride == 1 ? apart * length : apart;
  const cpg_i64 to_step = stride == 1 ? apart * count : apart;
  T sums[CPG_RESIZE_LINES] = {0};
  for (cpg_i64 tap = own; tap < words[5].i64 * count; tap += count) {
    const cpg_i64 first = from + ((const cpg_i32 *)words[0].in)[tap] * stride;
    const T weight = ((const T *)words[1].in)[tap];
    CPG_UNROLLED
    for (int k = 0; k < CPG_RESIZE_LINES; k++) {
      const cpg_i64 at = line + k * apart < lines ? first + k * from_step : first;
      sums[k] += weight * (words[7].i64 ? (T)((const cpg_u8 *)words[2].in)[at]
                                        : ((const T *)words[2].in)[at]);
    }
  }
  CPG_UNROLLED
  for (int k = 0; k < CPG_RESIZE_LINES; k++)
    if (line + k * apart < lines)
      TYPED(store_resized)(words[6].out, (int)words[8].i64, to + k * to_step, sums[k]);
}

/* Both axes in one pass, with the same sums: each row that a pixel needs is resized afresh. In the
 * tiles a column stands for a group of CPG_RESIZE_LINES, and the planes lie side by side. Words,
 * after those of the tiles: the places and weights down a column, those along a row, the image, its
 * rows and columns, the result, its columns, its groups in a plane, and whether each of the two is
 * uint8 rather than T. */
CPG_FUNCTION void TYPED(resize_group)(int taps, int of_bytes, cpg_i64 row, cpg_i64 group,
                                      const cpg_word *words) {
  const cpg_i64 rows = words[0].i64, columns = words[11].i64;
  const cpg_i64 plane = group < words[12].i64 ? 0 : group / words[12].i64;
  const cpg_i64 first = (group - plane * words[12].i64) * CPG_RESIZE_LINES;
  const cpg_i64 start = plane * words[8].i64 * words[9].i64;
  cpg_u32 places[4];
  T weights[4], sums[CPG_RESIZE_LINES] = {0};
  CPG_UNROLLED
  for (int i = 0; i < taps; i++) {
    places[i] = ((const cpg_u32 *)words[3].in)[row + i * rows];
    weights[i] = ((const T *)words[4].in)[row + i * rows];
  }
  CPG_UNROLLED
  for (int k = 0; k < CPG_RESIZE_LINES; k++) {
    const cpg_i64 column = first + k < columns ? first + k : first;
    T across[4] = {0};
    CPG_UNROLLED
    for (int j = 0; j < taps; j++) {
      const cpg_u64 place = ((const cpg_u32 *)words[5].in)[column + j * columns];
      const cpg_i64 top = start + (cpg_i64)(place * (cpg_u32)words[8].i64);
      const T weight = ((const T *)words[6].in)[column + j * columns];
      CPG_UNROLLED
      for (int i = 0; i < taps; i++)
        across[i] += weight * (of_bytes ? (T)((const cpg_u8 *)words[7].in + top)[places[i]]
                                        : ((const T *)words[7].in + top)[places[i]]);
    }
    CPG_UNROLLED
    for (int i = 0; i < taps; i++) sums[k] += weights[i] * across[i];
  }
  const cpg_i64 to = row + (first + plane * columns) * rows;
  CPG_UNROLLED
  for (int k = 0; k < CPG_RESIZE_LINES; k++)
    if (first + k < columns)
      TYPED(store_resized)(words[10].out, (int)words[14].i64, to + k * rows, sums[k]);
}

CPG_FUNCTION void TYPED(resize_planes)(int taps, cpg_i64 index, const cpg_word *words) {
  cpg_i64 row = 0, group = 0;
  if (!cpg_find_pixel(index, words, &row, &group)) return;
  if (words[13].i64)
    TYPED(resize_group)(taps, 1, row, group, words);
  else
    TYPED(resize_group)(taps, 0, row, group, words);
}

CPG_FUNCTION void TYPED(resize_by_two_taps)(cpg_i64 index, const cpg_word *words) {
  TYPED(resize_planes)(2, index, words);
}

CPG_FUNCTION void TYPED(resize_by_four_taps)(cpg_i64 index, const cpg_word *words) {
  TYPED(resize_planes)(4, index, words);
}

#undef TYPED
#undef T
#undef SUFFIX
