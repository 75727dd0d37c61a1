/* What generated code calls for the products that fuse. */

template <typename T> HELPER T factor(const cpg_word &array, offset index) {
  return ((const T *)array.in)[index];
}

/* This is `cpg_line_sum` in two steps. Terms are loaded a batch at a time, with no branch, and the
 * first batches of a thread's points all together. */
enum { LINE_BATCH = 5 };

template <int SCALING>
STEP add_batch(double &sum, const cpg_word *w, offset line, offset from, int first, int count) {
  double terms[LINE_BATCH];
#pragma unroll
  for (int k = 0; k < LINE_BATCH; k++) {
    const int at = k < count ? first + k : 0;
    /* In place of an element past the end it takes the matrix's first, with any valid index. */
    const int index =
        w[5].i64 ? (k < count ? (int)line + factor<short>(w[1], at) : 0) : factor<int>(w[1], at);
    terms[k] = cpg_line_term(factor<double>(w[3], from + index), factor<double>(w[2], at), SCALING,
                             w[4].f64);
  }
#pragma unroll
  for (int k = 0; k < LINE_BATCH; k++) sum = k < count ? cpg_plus_f64(sum, terms[k]) : sum;
}

template <int SCALING> STEP begin_line(double &sum, const cpg_word *w, offset line, offset from) {
  const int first = factor<int>(w[0], line);
  sum = 0;
  add_batch<SCALING>(sum, w, line, from, first, factor<int>(w[0], line + 1) - first);
}

template <int SCALING> STEP end_line(double &sum, const cpg_word *w, offset line, offset from) {
  const int end = factor<int>(w[0], line + 1);
#pragma unroll 1
  for (int left = end - factor<int>(w[0], line) - LINE_BATCH; left > 0; left -= LINE_BATCH)
    add_batch<SCALING>(sum, w, line, from, end - left, left);
}
