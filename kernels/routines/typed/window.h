/* The folds of ../window.h for the type named by SUFFIX. A floating type also defines REAL, the
 * type of its parts. */
#define T CPG_PASTE(cpg_, SUFFIX)
#define TYPED(name) CPG_PASTE(cpg_##name##_, SUFFIX)

CPG_FUNCTION T TYPED(window_scalar)(const cpg_word *word) {
  union {
    cpg_u64 bits[2];
    T value;
  } both = {{word[0].u64, word[1].u64}};
  return both.value;
}

/* Reads place `at` of a padded line, and tells whether it counts. */
CPG_FUNCTION int TYPED(window_element)(const cpg_word *words, const T *line, cpg_i64 at, T *x) {
  const cpg_i64 length = words[CPG_WINDOW_LENGTH].i64;
  at -= words[CPG_WINDOW_LEAD].i64;
  if ((cpg_u64)at >= (cpg_u64)length) {
    if (cpg_window_has(words, CPG_WINDOW_FILLS)) {
      *x = TYPED(window_scalar)(words + CPG_WINDOW_FILL);
      return 1;
    }
    if (cpg_window_has(words, CPG_WINDOW_WRAPS))
      at = at < 0 ? length - 1 - (-1 - at) % length : at % length;
    else
      at = at < 0 ? 0 : length - 1;
  }
  *x = line[at * words[CPG_WINDOW_INNER].i64];
  return !(cpg_window_has(words, CPG_WINDOW_OMITS) && TYPED(isnan)(*x));
}

/* The first of `count` places from `at` if all of them are in the line itself, or else null. */
CPG_FUNCTION const T *TYPED(window_inside)(const cpg_word *words, const T *line, cpg_i64 at,
                                           cpg_i64 count) {
  at -= words[CPG_WINDOW_LEAD].i64;
  if (at < 0 || at + count > words[CPG_WINDOW_LENGTH].i64) return 0;
  return line + at * words[CPG_WINDOW_INNER].i64;
}

/* Whether a window has only the fill to go by, in a line whose elements are all omitted. */
CPG_FUNCTION int TYPED(window_is_blank)(const cpg_word *words, const T *line, cpg_i64 first,
                                        cpg_i64 end) {
  if (!cpg_window_has(words, CPG_WINDOW_OMITS) || !cpg_window_has(words, CPG_WINDOW_FILLS) ||
      cpg_window_has(words, CPG_WINDOW_BUILDS) ||
      TYPED(window_inside)(words, line, first, end - first))
    return 0;
  for (cpg_i64 k = 0; k < words[CPG_WINDOW_LENGTH].i64; k++)
    if (!TYPED(isnan)(line[k * words[CPG_WINDOW_INNER].i64])) return 0;
  return 1;
}

CPG_FUNCTION void TYPED(window_fold)(int reduction, cpg_i64 index, const cpg_word *words) {
  const cpg_i64 step = words[CPG_WINDOW_INNER].i64;
  cpg_i64 across, page, end, node;
  const cpg_i64 own = cpg_window_locate(index, words, &across, &page);
  const cpg_i64 first = cpg_window_range(words, own, &end);
  const T *line =
      (const T *)words[CPG_WINDOW_IN].in + cpg_window_line(words, CPG_WINDOW_LENGTH, across, page);
  T *nodes = (T *)words[CPG_WINDOW_NODES].out;
  const cpg_i64 first_node = cpg_window_line(words, CPG_WINDOW_LINE_NODES, across, page);
  const int omits = cpg_window_has(words, CPG_WINDOW_OMITS) && reduction < CPG_COMBINE_MIN;
  T total = TYPED(window_scalar)(words + CPG_WINDOW_START), x;
  cpg_i64 at = first;
  const T *whole = TYPED(window_inside)(words, line, first, end - first);
  if (whole && words[CPG_WINDOW_LEVELS].i64 == 0) {
    for (int left = (int)(end - first); left > 0; left--, whole += step)
      if (!(omits && TYPED(isnan)(*whole))) total = TYPED(combine)(reduction, total, *whole);
    at = end;
  } else if (TYPED(window_is_blank)(words, line, first, end)) {
    at = end;
  }
  while (at < end) {
    const cpg_i64 from = at;
    const int count = cpg_window_run(words, &at, end, &node);
    const T *run = node >= 0 ? nodes + first_node + node * step
                   : omits   ? 0
                             : TYPED(window_inside)(words, line, from, count);
    if (run) {
      for (int k = 0; k < count; k++) total = TYPED(combine)(reduction, total, run[k * step]);
    } else {
      for (cpg_i64 k = from; k < at; k++)
        if (TYPED(window_element)(words, line, k, &x)) total = TYPED(combine)(reduction, total, x);
    }
  }
  if (cpg_window_has(words, CPG_WINDOW_BUILDS)) {
    nodes[first_node + cpg_window_new_node(words, own) * step] = total;
    return;
  }
#ifdef REAL
  if (reduction == CPG_COMBINE_SUM && cpg_window_has(words, CPG_WINDOW_AVERAGES))
    for (int part = 0; part < (int)(sizeof total / sizeof(REAL)); part++)
      ((REAL *)&total)[part] /= (REAL)(end - first);
#endif
  ((T *)words[CPG_WINDOW_OUT].out)[index] = total;
}

#define FOLD(name, reduction)                                                                      \
  CPG_FUNCTION void TYPED(name)(cpg_i64 index, const cpg_word *words) {                            \
    TYPED(window_fold)(reduction, index, words);                                                   \
  }
FOLD(window_min, CPG_COMBINE_MIN)
FOLD(window_max, CPG_COMBINE_MAX)
#ifdef REAL
FOLD(window_sum, CPG_COMBINE_SUM)
FOLD(window_product, CPG_COMBINE_PRODUCT)
#endif

#undef FOLD
#undef REAL
#undef TYPED
#undef T
#undef SUFFIX
