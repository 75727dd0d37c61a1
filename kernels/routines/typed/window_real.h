/* The moments and middles of ../window.h, for the real type named by SUFFIX. */
#define T CPG_PASTE(cpg_, SUFFIX)
#define TYPED(name) CPG_PASTE(cpg_##name##_, SUFFIX)

/* The count of a window, and the sums of its distances from `centre` and of their squares. */
CPG_FUNCTION void TYPED(window_about)(const cpg_word *words, const T *line, const T *nodes,
                                      cpg_i64 at, cpg_i64 end, T centre, T *sums) {
  const cpg_i64 step = words[CPG_WINDOW_INNER].i64;
  T count = 0, sum = 0, squares = 0, x;
  while (at < end) {
    cpg_i64 node, from = at;
    const int length = cpg_window_run(words, &at, end, &node);
    const T *run = cpg_window_has(words, CPG_WINDOW_OMITS)
                       ? 0
                       : TYPED(window_inside)(words, line, from, length);
    if (node >= 0) {
      for (int k = 0; k < length; k++) {
        const T *each = nodes + CPG_WINDOW_MOMENTS * (node + k) * step;
        const T gap = each[1] - centre, moved = each[2] + each[0] * gap;
        count += each[0];
        sum += moved;
        squares += each[3] + gap * (each[2] + moved);
      }
    } else if (run) {
      count += (T)length;
      for (int k = 0; k < length; k++) {
        x = run[k * step] - centre;
        sum += x;
        squares += x * x;
      }
    } else {
      for (; from < at; from++) {
        if (!TYPED(window_element)(words, line, from, &x)) continue;
        x -= centre;
        count += 1;
        sum += x;
        squares += x * x;
      }
    }
  }
  sums[0] = count;
  sums[1] = sum;
  sums[2] = squares;
}

/* The mean distance from `centre`. What omits NaN also omits that of an infinity from itself. */
CPG_FUNCTION T TYPED(window_distance)(const cpg_word *words, const T *line, cpg_i64 at, cpg_i64 end,
                                      T centre) {
  T sum = 0, x;
  cpg_i64 count = 0;
  for (; at < end; at++) {
    (void)TYPED(window_element)(words, line, at, &x);
    x = TYPED(abs)(x - centre);
    if (TYPED(isnan)(x) && cpg_window_has(words, CPG_WINDOW_OMITS)) continue;
    sum += x;
    count++;
  }
  return sum / (T)count;
}

/* Two passes, as for a whole array: nothing cancels, however far the data are from zero. */
CPG_FUNCTION void TYPED(window_moments)(cpg_i64 index, const cpg_word *words) {
  cpg_i64 across, page, end;
  const cpg_i64 own = cpg_window_locate(index, words, &across, &page);
  cpg_i64 first = cpg_window_range(words, own, &end);
  const T *line =
      (const T *)words[CPG_WINDOW_IN].in + cpg_window_line(words, CPG_WINDOW_LENGTH, across, page);
  T *nodes = (T *)words[CPG_WINDOW_NODES].out, sums[3];
  if (nodes)
    nodes += CPG_WINDOW_MOMENTS * cpg_window_line(words, CPG_WINDOW_LINE_NODES, across, page);
  if (TYPED(window_is_blank)(words, line, first, end)) first = end;
  TYPED(window_about)(words, line, nodes, first, end, 0, sums);
  const T count = sums[0], mean = count > 0 ? sums[1] / count : 0;
  T *out = (T *)words[CPG_WINDOW_OUT].out;
  if (cpg_window_has(words, CPG_WINDOW_BUILDS)) {
    T *node =
        nodes + CPG_WINDOW_MOMENTS * cpg_window_new_node(words, own) * words[CPG_WINDOW_INNER].i64;
    TYPED(window_about)(words, line, nodes, first, end, mean, sums);
    node[0] = count;
    node[1] = mean;
    node[2] = TYPED(isfinite)(mean) ? sums[1] : 0;
    node[3] = sums[2];
  } else if (cpg_window_has(words, CPG_WINDOW_DEVIATES)) {
    out[index] = TYPED(window_distance)(words, line, first, end, mean);
  } else {
    TYPED(window_about)(words, line, nodes, first, end, mean, sums);
    out[index] =
        sums[2] / (count > 1 && cpg_window_has(words, CPG_WINDOW_UNBIASED) ? count - 1 : count);
  }
}

/* Adds `change` to the count of `numbers` or of `nans`, if place `at` counts. Tells whether it is a
 * number, which it leaves in `x`. */
CPG_FUNCTION int TYPED(window_tally)(const cpg_word *words, const T *line, cpg_i64 at, int change,
                                     cpg_i64 *numbers, cpg_i64 *nans, T *x) {
  if (!TYPED(window_element)(words, line, at, x)) return 0;
  const int is_number = !TYPED(isnan)(*x);
  *numbers += is_number ? change : 0;
  *nans += is_number ? 0 : change;
  return is_number;
}

CPG_FUNCTION T TYPED(window_between)(const cpg_word *words, cpg_i64 count, T lower, T upper) {
  if (count % 2 == 1 || cpg_window_has(words, CPG_WINDOW_LOWER)) return lower;
  return cpg_window_has(words, CPG_WINDOW_UPPER) ? upper : (lower + upper) / 2;
}

/* The median of a window of at most `room` places, which is constant so that they are sorted in
 * registers. */
CPG_FUNCTION T TYPED(window_sort)(const cpg_word *words, const T *line, cpg_i64 first, cpg_i64 end,
                                  int room) {
  const T *run = TYPED(window_inside)(words, line, first, end - first);
  const int length = (int)(end - first), omits = cpg_window_has(words, CPG_WINDOW_OMITS);
  T x[CPG_WINDOW_FEW] = {0};
  int numbers = 0, spoiled = 0;
  for (int k = 0; k < room; k++) {
    T element = TYPED(infinity)();
    int counts = !omits;
    if (k < length && run) element = run[k * words[CPG_WINDOW_INNER].i64];
    if (k < length && !run) counts = TYPED(window_element)(words, line, first + k, &element);
    const int is_nan = TYPED(isnan)(element);
    spoiled |= is_nan && counts;
    numbers += k < length && !is_nan;
    x[k] = is_nan ? TYPED(infinity)() : element;
  }
  for (int pass = 0; pass < room; pass++)
    for (int k = 0; k + 1 < room; k++) {
      if ((k + pass) % 2 == 1) continue;
      const T a = x[k], b = x[k + 1];
      x[k] = b < a ? b : a;
      x[k + 1] = b < a ? a : b;
    }
  T lower = x[0], upper = x[0];
  for (int k = 1; k <= room / 2; k++) {
    lower = numbers > 2 * k ? x[k] : lower;
    upper = numbers >= 2 * k ? x[k] : upper;
  }
  return numbers == 0 || spoiled ? TYPED(nan)()
                                 : TYPED(window_between)(words, numbers, lower, upper);
}

CPG_FUNCTION void TYPED(window_median)(cpg_i64 index, const cpg_word *words) {
  cpg_i64 across, page, end;
  cpg_i64 first = cpg_window_range(words, cpg_window_locate(index, words, &across, &page), &end);
  const T *line =
      (const T *)words[CPG_WINDOW_IN].in + cpg_window_line(words, CPG_WINDOW_LENGTH, across, page);
  if (TYPED(window_is_blank)(words, line, first, end)) first = end;
  ((T *)words[CPG_WINDOW_OUT].out)[index] =
      words[CPG_WINDOW_WIDTH].i64 <= 5
          ? TYPED(window_sort)(words, line, first, end, 5)
          : TYPED(window_sort)(words, line, first, end, CPG_WINDOW_FEW);
}

/* The median of a window's `count` numbers, or of their distances from `centre` if it `deviates`.
 * `pivot` is one of them. Each pass counts those below it, and draws the next pivot from each side,
 * so nothing is stored. */
CPG_FUNCTION T TYPED(window_select)(const cpg_word *words, const T *line, cpg_i64 first,
                                    cpg_i64 end, cpg_i64 count, T pivot, int deviates, T centre) {
  const cpg_i64 rank = (count - 1) / 2, step = words[CPG_WINDOW_INNER].i64;
  const T *run = TYPED(window_inside)(words, line, first, end - first);
  const int length = (int)(end - first);
  T too_low = TYPED(nan)(), too_high = too_low;
  for (;;) {
    int below = 0, equal = 0;
    cpg_u32 lot = 0, low_lot = 0, high_lot = 0;
    T low = pivot, high = pivot, next = TYPED(infinity)(), x;
    for (int k = 0; k < length; k++) {
      if (run)
        x = run[k * step];
      else
        (void)TYPED(window_element)(words, line, first + k, &x);
      if (deviates) x = TYPED(abs)(x - centre);
      lot += 2654435761U;
      below += x < pivot;
      equal += x == pivot;
      if (x < pivot && !(x <= too_low) && lot >= low_lot) low = x, low_lot = lot;
      if (x > pivot && !(x >= too_high) && lot >= high_lot) high = x, high_lot = lot;
      if (x > pivot && x < next) next = x;
    }
    if (rank < below) {
      too_high = pivot;
      pivot = low;
    } else if (rank >= below + equal) {
      too_low = pivot;
      pivot = high;
    } else {
      return TYPED(window_between)(words, count, pivot, rank + 1 < below + equal ? pivot : next);
    }
  }
}

CPG_FUNCTION void TYPED(window_median_deviation)(cpg_i64 index, const cpg_word *words) {
  cpg_i64 across, page, end, numbers = 0, nans = 0;
  const cpg_i64 first =
      cpg_window_range(words, cpg_window_locate(index, words, &across, &page), &end);
  const T *line =
      (const T *)words[CPG_WINDOW_IN].in + cpg_window_line(words, CPG_WINDOW_LENGTH, across, page);
  T pivot = TYPED(nan)(), median = pivot, x;
  /* Smooth data have their median in the middle. */
  for (cpg_i64 at = first; at < end; at++)
    if (TYPED(window_tally)(words, line, at, 1, &numbers, &nans, &x) &&
        (numbers == 1 || 2 * at < first + end))
      pivot = x;
  if (numbers > 0 && nans == 0 && !TYPED(window_is_blank)(words, line, first, end))
    median = TYPED(window_select)(words, line, first, end, numbers, pivot, 0, 0);
  ((T *)words[CPG_WINDOW_OUT].out)[index] =
      TYPED(isfinite)(median) ? TYPED(window_select)(words, line, first, end, numbers,
                                                     TYPED(abs)(pivot - median), 1, median)
                              : TYPED(window_distance)(words, line, first, end, median);
}

/* The medians of a strip of long windows. Each WIDTH results have a tile: all that their windows
 * hold, sorted stably, with the places in the tile that those had. From one window to the next, the
 * median moves only to a neighbour in that order. */
CPG_FUNCTION void TYPED(window_slide)(cpg_i64 index, const cpg_word *words) {
  const cpg_i64 width = words[CPG_WINDOW_WIDTH].i64, results = words[CPG_WINDOW_RESULTS].i64;
  const cpg_i64 strip = words[CPG_WINDOW_STRIP].i64, strips = (width - 1) / strip + 1;
  const cpg_i64 inner = words[CPG_WINDOW_INNER].i64, each = words[CPG_WINDOW_EACH].i64;
  cpg_i64 across, page, numbers = 0, nans = 0;
  const cpg_i64 own = cpg_window_locate(index, words, &across, &page), tile = own / strips;
  const cpg_i64 start = ((page * inner + across) * (each / strips) + tile) * (2 * width - 1);
  const T *sorted = (const T *)words[CPG_WINDOW_SORTED].in + start;
  const cpg_i64 *places = (const cpg_i64 *)words[CPG_WINDOW_PLACES].in + start;
  const T *line =
      (const T *)words[CPG_WINDOW_IN].in + cpg_window_line(words, CPG_WINDOW_LENGTH, across, page);
  T *out =
      (T *)words[CPG_WINDOW_OUT].out + cpg_window_line(words, CPG_WINDOW_RESULTS, across, page);
  const cpg_i64 origin = tile * width - words[CPG_WINDOW_BACK].i64;
  cpg_i64 result = tile * width + own % strips * strip, new_end;
  const cpg_i64 stop = cpg_min_i64(cpg_min_i64(result + strip, (tile + 1) * width), results);
  /* Of the places from `first` to `end` of the tile, `below` are sorted before `mark`. */
  cpg_i64 first = cpg_window_range(words, result, &new_end) - origin, end = first;
  cpg_i64 mark = 0, below = 0;
  for (; result < stop; result++) {
    const cpg_i64 new_first = cpg_window_range(words, result, &new_end);
    const T marked = sorted[mark];
    const cpg_i64 marked_place = places[mark];
    while (end < new_end - origin || first < new_first - origin) {
      const int change = end < new_end - origin ? 1 : -1;
      const cpg_i64 at = change > 0 ? end++ : first++;
      T x;
      if (TYPED(window_tally)(words, line, origin + at, change, &numbers, &nans, &x) &&
          (x < marked || (x == marked && at < marked_place)))
        below += change;
    }
    if (numbers == 0 || nans > 0 || TYPED(window_is_blank)(words, line, new_first, new_end)) {
      out[result * inner] = TYPED(nan)();
      continue;
    }
#define HELD(k) (places[k] >= first && places[k] < end)
    const cpg_i64 rank = (numbers - 1) / 2;
    for (; below > rank; mark--) below -= HELD(mark - 1);
    for (; below < rank || !HELD(mark); mark++) below += HELD(mark);
    cpg_i64 next = mark + (numbers % 2 == 0);
    while (!HELD(next)) next++;
#undef HELD
    out[result * inner] = TYPED(window_between)(words, numbers, sorted[mark], sorted[next]);
  }
}

#undef TYPED
#undef T
#undef SUFFIX
