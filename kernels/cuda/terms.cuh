/* What generated code calls for the products that fuse. */

/* No kernel writes to a factor. Saying so lets the compiler keep its elements in registers. */
HELPER float load_unchanging(const float *from) {
  float value;
  asm("ld.global.nc.f32 %0, [%1];" : "=f"(value) : "l"(from));
  return value;
}

HELPER double load_unchanging(const double *from) {
  double value;
  asm("ld.global.nc.f64 %0, [%1];" : "=d"(value) : "l"(from));
  return value;
}

HELPER int load_unchanging(const int *from) {
  int value;
  asm("ld.global.nc.s32 %0, [%1];" : "=r"(value) : "l"(from));
  return value;
}

template <typename T> HELPER T unchanging(const cpg_word &array, offset index) {
  return load_unchanging((const T *)array.in + index);
}

template <typename T> HELPER T term(const cpg_word *w, offset a, offset b, T so_far) {
  return fma(unchanging<T>(w[0], a), unchanging<T>(w[1], b), so_far);
}

/* This is `cpg_line_sum` in two steps. Terms are loaded a batch at a time, with no branch, and the
 * first batches of a thread's points all together. */
#ifndef T_BATCH
#define T_BATCH 5
#endif
enum { LINE_BATCH = T_BATCH };

template <int SCALING>
STEP add_batch(double &sum, const cpg_word *w, offset from, int first, int count) {
  double terms[LINE_BATCH];
#pragma unroll
  for (int k = 0; k < LINE_BATCH; k++) {
    const int at = k < count ? first + k : 0;
    terms[k] = cpg_line_term(unchanging<double>(w[3], from + unchanging<int>(w[1], at)),
                             unchanging<double>(w[2], at), SCALING, w[4].f64);
  }
#pragma unroll
  for (int k = 0; k < LINE_BATCH; k++) sum = k < count ? cpg_plus_f64(sum, terms[k]) : sum;
}

template <int SCALING> STEP begin_line(double &sum, const cpg_word *w, offset line, offset from) {
  const int first = unchanging<int>(w[0], line);
  sum = 0;
  add_batch<SCALING>(sum, w, from, first, unchanging<int>(w[0], line + 1) - first);
}

template <int SCALING> STEP end_line(double &sum, const cpg_word *w, offset line, offset from) {
  const int end = unchanging<int>(w[0], line + 1);
#pragma unroll 1
  for (int left = end - unchanging<int>(w[0], line) - LINE_BATCH; left > 0; left -= LINE_BATCH)
    add_batch<SCALING>(sum, w, from, end - left, left);
}
