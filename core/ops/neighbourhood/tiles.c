/* What the neighbourhood filters share: their checks, padding, tiles and tables of taps. */
#include "tiles.h"

#include <math.h>

_Static_assert(CPG_NEAR_WORDS <= CPG_ROUTINE_WORDS, "a routine has only so many words");
_Static_assert(CPG_NEAR_I8 == CPG_INT8 && CPG_NEAR_U8 == CPG_UINT8 && CPG_NEAR_F64 == CPG_FLOAT64,
               "the routines number the types alike");
_Static_assert(CPG_NEAR_FILLS == CPG_EDGE_FILL && CPG_NEAR_SYMMETRIC == CPG_EDGE_SYMMETRIC,
               "and the edges");

enum {
  LONGEST = INT32_MAX - (1 << 20), /* so that places in and around a tile are ints */
  FARTHEST = 1 << 16,
  /* Costs, in reads of shared memory: of copying an element, and of starting a row of them. */
  COPY_COST = 12,
  ROW_COST = 8 * COPY_COST
};

cpg_status cpg_check_neighbourhood(cpg_array *x, const cpg_neighbourhood *near) {
  CPG_TRY(cpg_settle(x));
  CPG_TRY(cpg_check_shape(&near->size));
  CPG_TRY(cpg_check_shape(&near->result));
  const int64_t places = cpg_shape_count(&near->size);
  bool is_valid = near->size.rank == near->result.rank && places > 0 && near->count >= 0 &&
                  (near->places || near->count == places) &&
                  (unsigned)near->edge <= CPG_EDGE_MIRROR &&
                  (cpg_count(x) > 0 || cpg_shape_count(&near->result) == 0);
  for (int axis = near->size.rank; axis < cpg_rank(x); axis++) is_valid &= cpg_dim(x, axis) == 1;
  for (int axis = 0; axis < near->size.rank; axis++)
    is_valid &= near->before[axis] >= 0 && near->before[axis] <= INT64_MAX / 4;
  for (int64_t k = 0; is_valid && near->places && k < near->count; k++)
    is_valid = near->places[k] >= 0 && near->places[k] < places;
  return is_valid ? CPG_OK : CPG_FAIL(CPG_ERROR_ARGUMENT, "the window does not suit the array");
}

static cpg_array *padded_along(cpg_scope *outer, cpg_array *x, const cpg_neighbourhood *near,
                               int axis) {
  const int64_t own = cpg_dim(x, axis),
                length = near->result.dims[axis] + near->size.dims[axis] - 1;
  if (length == own && near->before[axis] == 0) return x;
  cpg_scope s = cpg_open_inside(outer);
  cpg_array *places = cpg_in_iota(&s, cpg_with_length((cpg_shape){0, {0}}, axis, length));
  places = cpg_in_with_int(&s, CPG_OP_wrap_minus, places, near->before[axis]);
  if (near->edge >= CPG_EDGE_PERIODIC && own > 1) {
    const int64_t twice = near->edge == CPG_EDGE_SYMMETRIC;
    const int64_t period = near->edge == CPG_EDGE_PERIODIC ? own : 2 * (own - 1 + twice);
    places = cpg_in_with_int(&s, CPG_OP_floor_modulus, places, period);
    cpg_array *back =
        cpg_in_binary(&s, CPG_OP_wrap_minus, cpg_in_int64(&s, period - twice), places);
    if (period > own) places = cpg_in_binary(&s, CPG_OP_min, places, back);
    /* Once for each place, rather than a long division for each element. */
    if (cpg_count(x) > own) CPG_DO(&s, cpg_evaluate(places));
  }
  x = cpg_in_reshape(&s, x, cpg_with_length(cpg_shape_of(x), axis, own));
  cpg_array *picked = cpg_in_take(&s, x, axis, places);
  if (near->edge == CPG_EDGE_FILL) {
    cpg_array *fill = cpg_in_cast(&s, cpg_in_double(&s, near->fill), cpg_part_type(x));
    picked = cpg_in_select(&s, cpg_in_with_int(&s, CPG_OP_lt, places, 0), fill, picked);
    picked = cpg_in_select(&s, cpg_in_with_int(&s, CPG_OP_ge, places, own), fill, picked);
  }
  return cpg_in_result_of(outer, &s, picked);
}

cpg_status cpg_pad_around(cpg_array *x, const cpg_neighbourhood *near, cpg_array **out) {
  CPG_TRY(cpg_check_neighbourhood(x, near));
  cpg_scope s = cpg_open_scope();
  for (int axis = 0; axis < near->size.rank; axis++) x = padded_along(&s, x, near, axis);
  return cpg_close_scope(&s, x, out);
}

cpg_status cpg_window_columns(cpg_array *x, const cpg_neighbourhood *near, cpg_array **out) {
  const int rank = near->size.rank;
  if (2 * rank > CPG_MAX_RANK) return CPG_FAIL(CPG_ERROR_LIMIT, "too many dimensions");
  cpg_scope scope = cpg_open_scope(), *s = &scope;
  cpg_array *padded = CPG_IN(s, cpg_pad_around, x, near);
  cpg_shape shape = {.rank = 2 * rank};
  int64_t strides[CPG_MAX_RANK] = {0}, stride = 1;
  for (int axis = 0; axis < rank; stride *= cpg_dim(padded, axis++)) {
    shape.dims[axis] = near->size.dims[axis];
    shape.dims[rank + axis] = near->result.dims[axis];
    strides[axis] = strides[rank + axis] = stride;
  }
  const cpg_shape column = {1, {near->count}};
  const cpg_shape matrix = {2, {cpg_shape_count(&near->size), cpg_shape_count(&near->result)}};
  cpg_array *all = cpg_in_reshape(s, CPG_IN(s, cpg_strided, padded, &shape, 0, strides), matrix);
  if (near->places)
    all = cpg_in_take(s, all, 0, CPG_IN(s, cpg_upload, CPG_INT64, &column, near->places));
  return cpg_close_scope(s, all, out);
}

bool cpg_join_axes(const cpg_array *x, const cpg_neighbourhood *near, cpg_tiling *t) {
  *t = (cpg_tiling){
      .lengths = {1, 1, 1}, .results = {1, 1, 1}, .size = {CPG_NEAR_AXES, {1, 1, 1}}, .pages = 1};
  int rank = 0;
  bool follows_plain = false;
  for (int axis = 0; axis < near->size.rank; axis++) {
    const int64_t length = cpg_dim(x, axis), results = near->result.dims[axis];
    const bool is_plain =
        near->size.dims[axis] == 1 && near->before[axis] == 0 && results == length;
    if (is_plain && length == 1) continue;
    if (is_plain && follows_plain && t->lengths[rank - 1] * length <= LONGEST) {
      t->results[rank - 1] = t->lengths[rank - 1] *= length;
    } else if (rank == CPG_NEAR_AXES) {
      if (!is_plain) return false;
      t->pages *= length;
    } else {
      if (length > LONGEST || results > LONGEST || near->before[axis] > FARTHEST ||
          near->size.dims[axis] > FARTHEST)
        return false;
      t->lengths[rank] = length;
      t->results[rank] = results;
      t->before[rank] = near->before[axis];
      t->size.dims[rank++] = near->size.dims[axis];
      follows_plain = is_plain;
    }
  }
  return true;
}

static int64_t span_of(const cpg_tiling *t, int axis) {
  return ((int64_t)1 << t->bits[axis]) + t->size.dims[axis] - 1;
}

static int64_t tiles_along(const cpg_tiling *t, int axis) {
  return ((t->results[axis] - 1) >> t->bits[axis]) + 1;
}

/* Fills in what follows from the bits. Gives the cost, which is infinite if the tile cannot serve.
 */
static double try_tile(cpg_tiling *t, int room, int64_t taps) {
  int64_t elements = 1, results = 1;
  int last = 0;
  t->tiles = t->pages;
  for (int axis = 0; axis < CPG_NEAR_AXES; axis++) {
    t->strides[axis] = elements;
    elements *= span_of(t, axis);
    results <<= t->bits[axis];
    t->tiles *= tiles_along(t, axis);
    if (t->bits[axis] > 0) last = axis;
  }
  if (elements > room || t->bits[last] < CPG_NEAR_OWN_BITS || t->tiles > INT32_MAX) return INFINITY;
  /* A warp that reads parts of several rows meets itself in the banks of shared memory. */
  const int conflicts = t->bits[0] < CPG_NEAR_WARP_BITS && t->size.dims[0] > 1 ? 2 : 1;
  const int64_t rows = elements / span_of(t, 0);
  return (double)t->tiles *
         (double)(COPY_COST * elements + ROW_COST * rows + conflicts * results * taps);
}

bool cpg_choose_tile(cpg_tiling *t, int bits, int room, int64_t taps) {
  cpg_tiling tried = *t;
  double least = INFINITY;
  for (int first = bits; first >= 0; first--)
    for (int second = bits - first; second >= 0; second--) {
      tried.bits[0] = first;
      tried.bits[1] = second;
      tried.bits[2] = bits - first - second;
      const double cost = try_tile(&tried, room, taps);
      if (cost < least) least = cost, *t = tried;
    }
  return isfinite(least);
}

void cpg_set_tile_words(const cpg_tiling *t, cpg_word *words) {
  for (int axis = 0; axis < CPG_NEAR_AXES; axis++) {
    const int64_t span = span_of(t, axis), reciprocal = (1 << CPG_NEAR_RECIPROCAL_BITS) / span + 1;
    words[CPG_NEAR_LENGTH(axis)].i64 = t->lengths[axis];
    words[CPG_NEAR_RESULTS(axis)].i64 = t->results[axis];
    words[CPG_NEAR_BEFORE(axis)].i64 = t->before[axis];
    words[CPG_NEAR_BITS(axis)].i64 = t->bits[axis];
    words[CPG_NEAR_SPAN(axis)].i64 = span | reciprocal << 32;
    words[CPG_NEAR_TILES(axis)].i64 = tiles_along(t, axis);
  }
}

cpg_word cpg_word_of(double value, cpg_dtype dtype) {
  cpg_word word = {0};
  switch (dtype) {
  case CPG_BOOL: word.i64 = value > 0; break;
  case CPG_INT8: word.i64 = (int64_t)cpg_cast_f64_i8(value); break;
  case CPG_INT16: word.i64 = cpg_cast_f64_i16(value); break;
  case CPG_INT32: word.i64 = cpg_cast_f64_i32(value); break;
  case CPG_INT64: word.i64 = cpg_cast_f64_i64(value); break;
  case CPG_UINT8: word.u64 = cpg_cast_f64_u8(value); break;
  case CPG_UINT16: word.u64 = cpg_cast_f64_u16(value); break;
  case CPG_UINT32: word.u64 = cpg_cast_f64_u32(value); break;
  case CPG_UINT64: word.u64 = cpg_cast_f64_u64(value); break;
  case CPG_FLOAT32: word.f32 = (float)value; break;
  default: word.f64 = value;
  }
  return word;
}

void cpg_set_order_words(cpg_dtype dtype, cpg_dtype working, cpg_word *words) {
  const bool is_narrow = cpg_dtype_size(dtype) < cpg_dtype_size(working);
  const cpg_dtype stored = dtype == CPG_BOOL ? CPG_UINT8 : is_narrow ? dtype : working;
  words[CPG_NEAR_IN_TYPE].i64 = words[CPG_NEAR_OUT_TYPE].i64 = stored;
  words[CPG_NEAR_LOWEST] = cpg_word_of(-INFINITY, is_narrow ? dtype : working);
  words[CPG_NEAR_HIGHEST] = cpg_word_of(INFINITY, is_narrow ? dtype : working);
  if (!is_narrow && dtype != working)
    words[CPG_NEAR_OPTIONS].i64 |=
        cpg_is_floating(dtype) ? CPG_NEAR_FLOATING_KEYS : CPG_NEAR_UNSIGNED_KEYS;
}

cpg_array *cpg_in_taps(cpg_scope *s, const cpg_neighbourhood *near, const cpg_shape *size,
                       const int64_t *strides, cpg_dtype working) {
  if (near->count > CPG_MOST_TAPS)
    CPG_DO(s, CPG_FAIL(CPG_ERROR_LIMIT, "a window has at most %d elements", CPG_MOST_TAPS));
  if (cpg_stopped(s)) return NULL;
  const cpg_shape shape = cpg_vector_shape(2 * cpg_greatest(near->count, 1));
  cpg_word *table = calloc((size_t)shape.dims[0], sizeof *table);
  if (!table) {
    s->status = CPG_FAIL_HOST_MEMORY();
    return NULL;
  }
  for (int64_t k = 0; k < near->count; k++) {
    int64_t rest = cpg_tap_place(near, k);
    for (int axis = 0; rest > 0; rest /= size->dims[axis++])
      table[2 * k].i64 += rest % size->dims[axis] * strides[axis];
    /* The height of a key of 32 bits may wrap. */
    table[2 * k + 1] = cpg_word_of(near->values ? near->values[k] : 1,
                                   cpg_is_integer(working) ? CPG_INT64 : working);
  }
  cpg_array *taps = CPG_IN(s, cpg_upload, CPG_INT64, &shape, table);
  free(table);
  return taps;
}
