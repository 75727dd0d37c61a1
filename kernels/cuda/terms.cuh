/* What generated code calls for the products that fuse. */

template <typename T> HELPER T factor(const cpg_word &array, offset index) {
  return ((const T *)array.in)[index];
}

/* This is `cpg_line_sum` in two steps. Terms are loaded a batch at a time, with no branch, and the
 * first batches of a thread's points all together. */
enum { LINE_BATCH = 5, NEAR = 3 /* CPG_LINE_NEAR */ };

template <int FORM>
STEP add_batch(double &sum, const cpg_word *w, offset line, offset from, int first, int count) {
  double terms[LINE_BATCH];
#pragma unroll
  for (int k = 0; k < LINE_BATCH; k++) {
    const int at = k < count ? first + k : 0;
    int index = FORM >= NEAR ? (int)line + factor<short>(w[1], at) : factor<int>(w[1], at);
    if (FORM >= NEAR && k >= count) index = 0;
    terms[k] = cpg_line_term(factor<double>(w[3], from + index), factor<double>(w[2], at),
                             FORM % NEAR, w[4].f64);
  }
#pragma unroll
  for (int k = 0; k < LINE_BATCH; k++) sum = k < count ? cpg_plus_f64(sum, terms[k]) : sum;
}

template <int FORM> STEP begin_line(double &sum, const cpg_word *w, offset line, offset from) {
  const int first = factor<int>(w[0], line);
  sum = 0;
  add_batch<FORM>(sum, w, line, from, first, factor<int>(w[0], line + 1) - first);
}

template <int FORM> STEP end_line(double &sum, const cpg_word *w, offset line, offset from) {
  const int end = factor<int>(w[0], line + 1);
#pragma unroll 1
  for (int left = end - factor<int>(w[0], line) - LINE_BATCH; left > 0; left -= LINE_BATCH)
    add_batch<FORM>(sum, w, line, from, end - left, left);
}
