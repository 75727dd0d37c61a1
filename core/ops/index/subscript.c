/* Making subscripts from host indices, masks and index arrays. */
#include "places.h"

/* Past this many host indices, sorting them on the device finds the repeats sooner. */
enum { MOST_HASHED = 1 << 16 };
/* A shorter list is not worth the kernels that are particular to computing it. */
enum { LEAST_COMPUTED = 256 };

void cpg_release_subscript(cpg_subscript *subscript) {
  cpg_release(subscript->places);
  cpg_release(subscript->winners);
  subscript->places = subscript->winners = NULL;
}

/* How many of the first places are a step apart. */
static int64_t run_length(const int64_t *places, int64_t count, int64_t step) {
  enum { BLOCK = 64 }; /* a loop with no way out vectorises */
  int64_t length = count > 0;
  for (; length + BLOCK <= count; length += BLOCK) {
    int64_t breaks = 0;
#pragma omp simd reduction(| : breaks)
    for (int64_t k = length; k < length + BLOCK; k++) breaks |= (places[k] - places[k - 1]) ^ step;
    if (breaks) break;
  }
  while (length < count && places[length] - places[length - 1] == step) length++;
  return length;
}

static bool is_strictly_monotonic(const int64_t *places, int64_t count) {
  const bool rising = places[1] > places[0];
  for (int64_t k = 1; k < count; k++)
    if (rising ? places[k] <= places[k - 1] : places[k] >= places[k - 1]) return false;
  return true;
}

static cpg_array *upload_places(cpg_scope *s, const int64_t *places, int64_t count) {
  return CPG_IN(s, cpg_upload, CPG_INT64, &(cpg_shape){1, {count}}, places);
}

/* The position of each place's last mention. NULL if none repeats. */
static cpg_array *find_winners(cpg_scope *s, const int64_t *places, int64_t count) {
  int bits = 2;
  while (((int64_t)1 << bits) < 2 * count) bits++;
  const size_t slots = (size_t)1 << bits;
  /* A slot holds a position plus one, so that zero means free. */
  int64_t *table = calloc(slots + (size_t)count, sizeof *table);
  if (!table) return s->status = CPG_FAIL_HOST_MEMORY(), NULL;
  int64_t *winners = table + slots;

  bool repeats = false;
  for (int64_t k = count - 1; k >= 0; k--) {
    size_t slot = (size_t)(((uint64_t)places[k] * UINT64_C(0x9e3779b97f4a7c15)) >> (64 - bits));
    while (table[slot] && places[table[slot] - 1] != places[k]) slot = (slot + 1) & (slots - 1);
    if (!table[slot]) table[slot] = k + 1;
    winners[k] = table[slot] - 1;
    repeats |= winners[k] != k;
  }
  cpg_array *found = repeats ? upload_places(s, winners, count) : NULL;
  free(table);
  return found;
}

/* Two runs, as in `[1:k-1, k+1:n]` and `[2:n, 1]`, are computed and not sent. */
static cpg_status two_runs(const int64_t *places, int64_t count, int64_t first, cpg_array **out) {
  cpg_scope s = cpg_open_scope();
  cpg_array *position = cpg_in_iota(&s, cpg_vector_shape(count));
  cpg_array *start =
      cpg_in_select(&s, cpg_in_with_int(&s, CPG_OP_lt, position, first),
                    cpg_in_int64(&s, places[0]), cpg_in_int64(&s, places[first] - first));
  return cpg_close_scope(&s, cpg_in_binary(&s, CPG_OP_wrap_plus, position, start), out);
}

cpg_status cpg_host_subscript(const int64_t *places, int64_t count, bool for_writing,
                              cpg_subscript *out) {
  const int64_t step = count > 1 ? places[1] - places[0] : 1,
                length = run_length(places, count, step);
  if (length == count) {
    *out = cpg_span_subscript(count ? places[0] : 0, step, count);
    return CPG_OK;
  }
  const int64_t first = step == 1 ? length : 1;
  if (count >= LEAST_COMPUTED && first + run_length(places + first, count - first, 1) == count &&
      (places[first] > places[first - 1] || places[count - 1] < places[0])) {
    *out = (cpg_subscript){{0, 1, count}, .distinct = true};
    return two_runs(places, count, first, &out->places);
  }
  const bool monotonic = for_writing && is_strictly_monotonic(places, count);
  const bool hashed = for_writing && !monotonic && count <= MOST_HASHED;
  cpg_scope s = cpg_open_scope();
  cpg_array *winners = hashed ? find_winners(&s, places, count) : NULL;
  cpg_subscript made = {{0, 1, count}, .distinct = monotonic || (hashed && !winners)};
  CPG_TRY(cpg_close_with_pair(&s, winners, &made.winners, upload_places(&s, places, count),
                              &made.places));
  *out = made;
  return CPG_OK;
}

cpg_status cpg_mask_subscript(cpg_array *mask, cpg_subscript *out) {
  cpg_scope s = cpg_open_scope();
  const cpg_source source = cpg_in_source(&s, mask, 0);
  cpg_array *places = cpg_in_recalled(&s, source, CPG_TRUE_PLACES);
  if (!places) {
    places = CPG_IN(&s, cpg_find, mask);
    /* All the places need no memory. */
    if (cpg_count(places) == cpg_count(mask)) places = cpg_in_iota(&s, cpg_shape_of(places));
    cpg_in_kept(&s, source, CPG_TRUE_PLACES, places);
  }
  CPG_TRY(cpg_close_scope(&s, places, &places));
  const int64_t count = cpg_count(places);
  *out = cpg_span_subscript(0, 1, count);
  if (count == 0 || count == cpg_count(mask))
    cpg_release(places);
  else
    out->places = places;
  return CPG_OK;
}

static cpg_array *valid_indices(cpg_scope *s, cpg_array *indices) {
  cpg_array *valid = cpg_in_with(s, CPG_OP_ge, indices, 1);
  if (!cpg_is_floating(cpg_dtype_of(indices))) return valid;
  cpg_array *whole = cpg_in_binary(s, CPG_OP_eq, indices, cpg_in_unary(s, CPG_OP_fix, indices));
  cpg_array *small = cpg_in_with(s, CPG_OP_lt, indices, 0x1p63);
  return cpg_in_binary(s, CPG_OP_and, valid, cpg_in_binary(s, CPG_OP_and, whole, small));
}

/* Succeeds if there is none. */
static cpg_status refuse_first_invalid(cpg_array *indices, double *offender) {
  const int64_t count = cpg_count(indices);
  int64_t first = 0;
  cpg_scope s = cpg_open_scope();
  cpg_array *positions = cpg_in_iota(&s, cpg_shape_of(indices));
  positions = cpg_in_select(&s, valid_indices(&s, indices), cpg_in_int64(&s, count), positions);
  CPG_TRY(cpg_close_and_read(&s, cpg_in_reduce_all(&s, CPG_MIN, positions), CPG_INT64, &first));
  if (first == count) return CPG_OK;

  s = cpg_open_scope();
  cpg_array *value = cpg_in_take(&s, cpg_in_flatten(&s, indices), 0, cpg_in_int64(&s, first));
  CPG_TRY(cpg_close_and_read(&s, cpg_in_cast(&s, value, CPG_FLOAT64), CPG_FLOAT64, offender));
  return CPG_FAIL(CPG_ERROR_INDEX, "index %g is not a positive whole number", *offender);
}

/* One reduction serves both ends: an invalid index counts as the largest there can be. */
static cpg_status check_and_measure(cpg_array *indices, int64_t *extent, double *offender) {
  cpg_scope s = cpg_open_scope();
  cpg_array *whole = cpg_in_cast(&s, indices, CPG_INT64);
  whole = cpg_in_select(&s, valid_indices(&s, indices), whole, cpg_in_int64(&s, INT64_MAX));
  CPG_TRY(cpg_close_and_read(&s, cpg_in_reduce_all(&s, CPG_MAX, whole), CPG_INT64, extent));
  if (*extent == INT64_MAX) return refuse_first_invalid(indices, offender);
  cpg_declare_bounds(indices, 1, *extent);
  return CPG_OK;
}

static cpg_status largest_index(cpg_array *indices, int64_t *extent, double *offender) {
  cpg_scope s = cpg_open_scope();
  cpg_source source = cpg_in_source(&s, indices, 0);
  /* Only a reshape leaves the same indices valid. */
  if (source.from_one || cpg_dtype_of(source.array) != cpg_dtype_of(indices))
    source = (cpg_source){indices, false, 0};
  cpg_array *known = cpg_in_recalled(&s, source, CPG_LARGEST_INDEX);
  if (known) {
    CPG_TRY(cpg_close_and_read(&s, known, CPG_INT64, extent));
    cpg_declare_bounds(indices, 1, *extent);
    return CPG_OK;
  }
  s.status = check_and_measure(indices, extent, offender);
  cpg_in_kept(&s, source, CPG_LARGEST_INDEX, cpg_in_int64(&s, *extent));
  return cpg_close_scope(&s, NULL, NULL);
}

cpg_status cpg_checked_subscript(cpg_array *indices, int64_t length, cpg_subscript *out,
                                 int64_t *extent, double *offender) {
  const int64_t count = cpg_count(indices);
  int64_t lowest = 0;
  int64_t highest = 0;
  bool exact = count == 0;
  if (!exact &&
      !(cpg_work_out_bounds(indices, &lowest, &highest) && lowest >= 1 && highest <= length)) {
    CPG_TRY(largest_index(indices, &highest, offender));
    exact = true;
  }
  cpg_subscript made = cpg_span_subscript(0, 1, count);
  if (count == 1 && (exact || lowest == highest)) {
    made.span.start = highest - 1;
  } else if (count > 0) {
    cpg_scope s = cpg_open_scope();
    cpg_array *whole = cpg_in_cast(&s, cpg_in_flatten(&s, indices), CPG_INT64);
    CPG_TRY(cpg_close_scope(&s, cpg_in_with_int(&s, CPG_OP_wrap_minus, whole, 1), &made.places));
    made.distinct = count == 1;
  }
  *out = made;
  *extent = highest;
  return CPG_OK;
}
