/* Sums, extrema and ranks of neighbourhoods: one primitive, which runs the routine it is given. */
#include <float.h>
#include <math.h>

#include "cpgpu/gradients/toolboxes.h"
#include "cpgpu/numpy.h"
#include "tiles.h"

enum {
  PASS_COST = 24,             /* of one more pass over an array, in taps */
  LEAST_ROWS_IN_STRIPS = 512, /* with fewer, every warp meets the ends of a column */
  LONGEST_LINE = 128          /* the extremum of a longer one is that of the extrema of its runs */
};

typedef struct {
  cpg_routine tile, direct;
  int own;            /* results of a direct call */
  bool reads_singles; /* whether that does, whatever the working type */
} way;

#define TILE(name, together)                                                                       \
  { #name, name, CPG_NEAR_TEAM, together }
#define WAY(name, suffix, results)                                                                 \
  {                                                                                                \
    TILE(cpg_near_##name##_tile_##suffix, 4), CPG_ROUTINE(cpg_near_##name##_direct_##suffix),      \
        results, false                                                                             \
  }
#define NETWORK(most, suffix, together)                                                            \
  {                                                                                                \
    TILE(cpg_near_network##most##_tile_##suffix, together),                                        \
        CPG_ROUTINE(cpg_near_bisect_direct_##suffix), 1, false                                     \
  }

static const way sums[CPG_DTYPE_COUNT] = {
    [CPG_FLOAT32] = WAY(sum, f32, CPG_NEAR_OWN), [CPG_FLOAT64] = WAY(sum, f64, CPG_NEAR_OWN)};
static const way sliding_sum = WAY(sliding, f64, CPG_NEAR_OWN);
static const way sum_of_singles = {TILE(cpg_near_sliding_tile_f64, 4),
                                   CPG_ROUTINE(cpg_near_narrow_direct_f64), CPG_NEAR_OWN, true};
static const way extrema[CPG_DTYPE_COUNT] = {[CPG_FLOAT32] = WAY(extremum, f32, CPG_NEAR_OWN),
                                             [CPG_FLOAT64] = WAY(extremum, f64, CPG_NEAR_OWN),
                                             [CPG_INT32] = WAY(extremum, i32, CPG_NEAR_OWN),
                                             [CPG_INT64] = WAY(extremum, i64, CPG_NEAR_OWN)};
static const struct {
  cpg_dtype key;
  int64_t most_taps;
  way way;
} ranks[] = {
    {CPG_INT32, 9, NETWORK(9, i32, 4)},         {CPG_INT32, 27, NETWORK(27, i32, 2)},
    {CPG_INT32, 49, NETWORK(49, i32, 2)},       {CPG_INT32, INT64_MAX, WAY(bisect, i32, 1)},
    {CPG_INT64, 9, NETWORK(9, i64, 4)},         {CPG_INT64, 27, NETWORK(27, i64, 2)},
    {CPG_INT64, INT64_MAX, WAY(bisect, i64, 1)}};

typedef struct {
  const cpg_routine *routine;
  int64_t count;
  cpg_dtype dtype;
  cpg_shape shape;
  cpg_word words[CPG_NEAR_WORDS];
} launch;

static void describe_filter(cpg_job *job) {
  const launch *given = job->parameters;
  cpg_describe(job, 0, given->dtype, given->shape);
}

/* The inputs are the array, the taps, and without tiles the corners. */
static void run_filter(cpg_scope *s, const cpg_job *job) {
  launch own = *(const launch *)job->parameters;
  own.words[CPG_NEAR_IN].in = job->in[0].data;
  own.words[CPG_NEAR_TAPS].in = job->in[1].data;
  if (job->in[2].array) own.words[CPG_NEAR_CORNERS].in = job->in[2].data;
  own.words[CPG_NEAR_OUT].out = job->out[0].data;
  CPG_IN_ROUTINE(s, own.routine, own.count, own.words);
}

/* The last axis that fills a call, since a sum's taps run along that first, or else the longest. */
static int grouped_axis(const cpg_shape *result, int own) {
  int best = 0;
  for (int axis = 1; axis < result->rank; axis++)
    if (result->dims[axis] >= cpg_least(own, result->dims[best])) best = axis;
  return best;
}

/* Pads `*x` for whole groups of `own` results. Gives where each group's first window starts. */
static cpg_array *corners_of_groups(cpg_scope *s, cpg_array **x, const cpg_neighbourhood *near,
                                    int own, int64_t *strides, launch *planned) {
  const int along = grouped_axis(&near->result, own);
  const int64_t groups = cpg_divide_up(near->result.dims[along], own);
  cpg_neighbourhood whole = *near;
  whole.result.dims[along] = groups * own;
  *x = CPG_IN(s, cpg_pad_around, *x, &whole);
  int64_t inner = 1, jumps[CPG_MAX_RANK];
  strides[0] = 1;
  for (int axis = 1; axis < whole.result.rank; axis++)
    strides[axis] = strides[axis - 1] * cpg_dim(*x, axis - 1);
  for (int axis = 0; axis < along; axis++) inner *= near->result.dims[axis];
  /* Neighbouring calls read neighbouring elements. */
  const int64_t apart = inner < 1 << CPG_NEAR_WARP_BITS ? groups : 1;
  memcpy(jumps, strides, sizeof jumps);
  if (apart == 1) jumps[along] *= own;
  whole.result.dims[along] = groups;
  planned->count = cpg_shape_count(&whole.result);
  planned->words[CPG_NEAR_RESULTS(0)].i64 = inner;
  planned->words[CPG_NEAR_RESULTS(1)].i64 = near->result.dims[along];
  planned->words[CPG_NEAR_GROUPS].i64 = groups;
  planned->words[CPG_NEAR_APART].i64 = apart;
  planned->words[CPG_NEAR_STEP].i64 = apart * strides[along];
  return CPG_IN(s, cpg_strided, cpg_in_iota(s, cpg_vector_shape(cpg_count(*x))), &whole.result, 0,
                jumps);
}

/* Gives the taps. */
static cpg_array *plan_strips(cpg_scope *s, const cpg_array *x, const cpg_neighbourhood *near,
                              const cpg_tiling *t, launch *planned) {
  static const cpg_routine truths = CPG_ROUTINE(cpg_near_truths);
  static const int64_t fields[] = {1, 1LL << CPG_NEAR_FIELD_BITS, 1LL << 2 * CPG_NEAR_FIELD_BITS};
  const int64_t strips = cpg_divide_up(t->results[0] + 7, CPG_NEAR_STRIP);
  cpg_set_tile_words(t, planned->words);
  planned->words[CPG_NEAR_TILES(0)].i64 = strips;
  planned->words[CPG_NEAR_ELEMENTS].i64 = cpg_count(x);
  planned->routine = &truths;
  planned->count = strips * t->results[1] * t->results[2] * t->pages;
  return cpg_in_taps(s, near, &t->size, fields, CPG_INT32);
}

/* `x` is read as the type `seen`, which is `working` or has keys of it. */
static cpg_array *filtered(cpg_scope *outer, cpg_array *x, const cpg_neighbourhood *near,
                           const way *chosen, cpg_dtype working, cpg_dtype seen, launch *planned) {
  CPG_PRIMITIVE(filter, "neighbourhood_filter", sizeof(launch), 1, describe_filter, run_filter);
  if (cpg_shape_count(&near->result) == 0)
    return CPG_IN(outer, cpg_zeros, planned->dtype, &near->result);
  cpg_scope s = cpg_open_inside(outer);
  cpg_array *taps = NULL, *corners = NULL;
  cpg_tiling tiling;
  planned->shape = near->result;
  planned->words[CPG_NEAR_TAP_COUNT].i64 = near->count;
  planned->words[CPG_NEAR_EDGE].i64 = near->edge;
  planned->words[CPG_NEAR_FILL] = cpg_word_of(near->fill, seen);
  const bool has_few_axes = cpg_join_axes(x, near, &tiling);
  if (has_few_axes && (planned->words[CPG_NEAR_OPTIONS].i64 & CPG_NEAR_TRUTHS) &&
      tiling.results[0] >= LEAST_ROWS_IN_STRIPS) {
    taps = plan_strips(&s, x, near, &tiling, planned);
  } else if (has_few_axes && cpg_choose_tile(&tiling, CPG_NEAR_TILE_BITS,
                                             CPG_NEAR_ROOM(cpg_dtype_size(working)), near->count)) {
    cpg_set_tile_words(&tiling, planned->words);
    planned->routine = &chosen->tile;
    planned->count = tiling.tiles;
    taps = cpg_in_taps(&s, near, &tiling.size, tiling.strides, working);
  } else {
    int64_t strides[CPG_MAX_RANK] = {0};
    if (!chosen->reads_singles) x = cpg_in_cast(&s, x, seen);
    corners = corners_of_groups(&s, &x, near, chosen->own, strides, planned);
    if (cpg_dtype_size(seen) < cpg_dtype_size(working)) x = cpg_in_cast(&s, x, working);
    planned->routine = &chosen->direct;
    taps = cpg_in_taps(&s, near, &near->size, strides, working);
  }
  return cpg_in_result_of(outer, &s, CPG_IN_CALL(&s, &filter, planned, NULL, x, taps, corners));
}

static cpg_status accept(cpg_array *x, const cpg_neighbourhood *near) {
  CPG_TRY(cpg_check_neighbourhood(x, near));
  if (!cpg_has_parts(x) && cpg_dtype_of(x) != CPG_FLOAT16) return CPG_OK;
  return CPG_FAIL(CPG_ERROR_TYPE, "%s is not supported", cpg_dtype_name(cpg_dtype_of(x)));
}

static bool is_symmetric(const cpg_neighbourhood *line, double sign) {
  for (int64_t k = 0; k < line->count / 2; k++)
    if (fabs(line->values[k] - sign * line->values[line->count - 1 - k]) > DBL_EPSILON)
      return false;
  return line->count % 2 == 1;
}

/* Puts the last tap first, or the middle one if the rest can be paired. Gives the options. */
static int reorder_line(cpg_neighbourhood *line, int64_t *places, double *weights) {
  const int pairing = is_symmetric(line, 1)    ? CPG_NEAR_EVEN
                      : is_symmetric(line, -1) ? CPG_NEAR_ODD
                                               : 0;
  if (pairing) line->count = line->count / 2 + 1;
  for (int64_t k = 0; k < line->count; k++) {
    places[k] = k == 0 ? line->count - 1 : k - 1;
    weights[k] = line->values[places[k]];
  }
  line->places = places;
  line->values = weights;
  return pairing | CPG_NEAR_FROM_FIRST;
}

static cpg_array *summed(cpg_scope *s, cpg_array *x, const cpg_neighbourhood *near,
                         const cpg_summing *how, int options) {
  const cpg_dtype dtype = cpg_dtype_of(x), wanted = how->result;
  const bool is_long = cpg_is_integer(wanted) && cpg_dtype_size(wanted) == sizeof(int64_t);
  const bool is_truth = wanted == CPG_BOOL;
  launch planned = {.dtype = is_long || (is_truth && how->saturates) ? how->working
                             : is_truth                              ? CPG_UINT8
                                                                     : wanted};
  cpg_word *words = planned.words;
  words[CPG_NEAR_IN_TYPE].i64 = dtype == CPG_BOOL ? CPG_UINT8 : dtype;
  words[CPG_NEAR_OUT_TYPE].i64 = planned.dtype;
  words[CPG_NEAR_OPTIONS].i64 = options | (how->saturates ? CPG_NEAR_SATURATES : 0);
  words[CPG_NEAR_NUMBER] = cpg_word_of(near->values ? 1 : (double)near->count, how->working);
  words[CPG_NEAR_LOWEST].f64 = (double)cpg_word_of(-INFINITY, planned.dtype).i64;
  words[CPG_NEAR_HIGHEST].f64 = (double)cpg_word_of(INFINITY, planned.dtype).i64;
  const way *chosen = &sums[how->working];
  if (how->working == CPG_FLOAT64 && options == 0) {
    const bool fill_fits = near->edge != CPG_EDGE_FILL || (double)(float)near->fill == near->fill;
    chosen = dtype == CPG_FLOAT32 && fill_fits ? &sum_of_singles : &sliding_sum;
  }
  cpg_array *y = filtered(s, x, near, chosen, how->working, how->working, &planned);
  return how->saturates ? cpg_in_cast(s, y, wanted) : CPG_IN(s, cpg_numpy_cast, y, wanted);
}

cpg_status cpg_sum_filter(cpg_array *x, const cpg_neighbourhood *near, const cpg_summing *how,
                          cpg_array **out) {
  CPG_TRY(accept(x, near));
  if (!sums[how->working].tile.run || cpg_is_complex(how->result) || how->result == CPG_FLOAT16)
    return CPG_FAIL(CPG_ERROR_TYPE, "%s is not supported", cpg_dtype_name(how->result));
  cpg_scope s = cpg_open_scope();
  if (how->addition != CPG_ADD_AS_LINE || !near->values || near->places) {
    const int options = how->addition == CPG_ADD_FUSED ? CPG_NEAR_FUSED : 0;
    return cpg_close_scope(&s, summed(&s, x, near, how, options), out);
  }
  cpg_neighbourhood line = *near;
  int64_t *places = malloc((size_t)line.count * sizeof *places);
  double *weights = malloc((size_t)line.count * sizeof *weights);
  cpg_array *y = NULL;
  if (places && weights)
    y = summed(&s, x, &line, how, reorder_line(&line, places, weights));
  else
    s.status = CPG_FAIL_HOST_MEMORY();
  free(places);
  free(weights);
  return cpg_close_scope(&s, y, out);
}

static cpg_array *extremum_of_taps(cpg_scope *s, cpg_array *x, const cpg_neighbourhood *near,
                                   const cpg_extremum *how) {
  const cpg_dtype dtype = cpg_dtype_of(x), working = cpg_order_type(dtype);
  launch planned = {.dtype = dtype};
  planned.words[CPG_NEAR_OPTIONS].i64 =
      (how->is_greatest ? CPG_NEAR_GREATEST : 0) | (how->saturates ? CPG_NEAR_SATURATES : 0) |
      (how->from_first && near->count > 0 ? CPG_NEAR_FROM_FIRST : 0) |
      (near->values ? CPG_NEAR_HEIGHTS : 0) | (dtype == CPG_BOOL ? CPG_NEAR_TRUTHS : 0);
  planned.words[CPG_NEAR_NUMBER] = cpg_word_of(how->is_greatest ? -INFINITY : INFINITY, dtype);
  cpg_set_order_words(dtype, working, planned.words);
  return filtered(s, x, near, &extrema[working], working, dtype, &planned);
}

/* `line` is a whole window along `axis`. */
static cpg_array *extremum_of_line(cpg_scope *s, cpg_array *x, cpg_neighbourhood line, int axis,
                                   const cpg_extremum *how) {
  const int64_t length = line.count, run = (int64_t)sqrt((double)length);
  if (length <= LONGEST_LINE || length > CPG_MOST_TAPS) return extremum_of_taps(s, x, &line, how);
  cpg_neighbourhood runs = line;
  runs.count = runs.size.dims[axis] = run;
  runs.result.dims[axis] += length - run;
  x = extremum_of_taps(s, x, &runs, how);

  line.before[axis] = 0;
  line.size.dims[axis] = length - run + 1;
  line.count = cpg_divide_up(length, run);
  int64_t *places = malloc((size_t)line.count * sizeof *places);
  if (!places) CPG_DO(s, CPG_FAIL_HOST_MEMORY());
  for (int64_t k = 0; places && k < line.count; k++) places[k] = cpg_least(k * run, length - run);
  line.places = places;
  x = cpg_stopped(s) ? NULL : extremum_of_taps(s, x, &line, how);
  free(places);
  return x;
}

static bool is_sooner_by_lines(const cpg_neighbourhood *near) {
  if (near->values || near->count != cpg_shape_count(&near->size)) return false;
  int64_t cost = -PASS_COST;
  for (int axis = 0; axis < near->size.rank; axis++)
    if (near->size.dims[axis] > 1) cost += PASS_COST + near->size.dims[axis];
  return near->count > 1 && (cost < near->count || near->count > LONGEST_LINE);
}

cpg_status cpg_extremum_filter(cpg_array *x, const cpg_neighbourhood *near, const cpg_extremum *how,
                               cpg_array **out) {
  if (cpg_is_traced(x)) return cpg_taped_order_filter(x, near, how, 0, out);
  CPG_TRY(accept(x, near));
  if (near->values && cpg_dtype_of(x) == CPG_BOOL)
    return CPG_FAIL(CPG_ERROR_TYPE, "truth values have no heights");
  cpg_scope s = cpg_open_scope();
  if (!is_sooner_by_lines(near) || cpg_shape_count(&near->result) == 0)
    return cpg_close_scope(&s, extremum_of_taps(&s, x, near, how), out);
  cpg_neighbourhood line = {
      .size = near->size, .result = near->result, .edge = near->edge, .fill = near->fill};
  for (int axis = 0; axis < line.size.rank; axis++) {
    line.size.dims[axis] = 1;
    line.result.dims[axis] = cpg_dim(x, axis);
  }
  for (int axis = 0; axis < line.size.rank && !cpg_stopped(&s); axis++) {
    line.count = line.size.dims[axis] = near->size.dims[axis];
    line.before[axis] = near->before[axis];
    line.result.dims[axis] = near->result.dims[axis];
    if (line.count > 1 || line.before[axis] > 0 || line.result.dims[axis] != cpg_dim(x, axis))
      x = extremum_of_line(&s, x, line, axis, how);
    line.size.dims[axis] = 1;
    line.before[axis] = 0;
  }
  return cpg_close_scope(&s, x, out);
}

cpg_status cpg_rank_filter(cpg_array *x, const cpg_neighbourhood *near, int64_t rank,
                           cpg_array **out) {
  if (cpg_is_traced(x)) return cpg_taped_order_filter(x, near, NULL, rank, out);
  CPG_TRY(accept(x, near));
  if (rank < 0 || rank >= near->count || near->values)
    return CPG_FAIL(CPG_ERROR_ARGUMENT, "the window has no element of that rank");
  const cpg_dtype dtype = cpg_dtype_of(x), key = cpg_key_type(dtype);
  int row = 0;
  while (ranks[row].key != key || ranks[row].most_taps < near->count) row++;
  launch planned = {.dtype = dtype, .words[CPG_NEAR_NUMBER].i64 = rank};
  cpg_set_order_words(dtype, key, planned.words);
  cpg_scope s = cpg_open_scope();
  return cpg_close_scope(&s, filtered(&s, x, near, &ranks[row].way, key, dtype, &planned), out);
}
