/* Morphological reconstruction: by a forest, by tiles that settle, or else by plain dilations. */
#include "kernels/toolboxes/reconstruct.h"

#include <math.h>

#include "core/base/interrupt.h"
#include "core/device/memory.h"
#include "tiles.h"

enum {
  /* Rounds between two waits. One in which nothing changes costs little more than its launch. */
  FEWEST_ROUNDS = 8,
  MOST_ROUNDS = 256,
  FEWEST_TILE_BITS = 8,
  DILATIONS = 8, /* between two waits */
  TAP_WORDS = 1 + CPG_NEAR_AXES
};

#define SETTLE(suffix) CPG_TEAM_ROUTINE(cpg_near_settle_##suffix, CPG_NEAR_TEAM)
static const cpg_routine settlers[CPG_DTYPE_COUNT] = {[CPG_FLOAT32] = SETTLE(f32),
                                                      [CPG_FLOAT64] = SETTLE(f64),
                                                      [CPG_INT32] = SETTLE(i32),
                                                      [CPG_INT64] = SETTLE(i64)};

typedef struct {
  int64_t tiles;
  cpg_word words[CPG_NEAR_WORDS];
} launch;

/* The inputs are the marker, the limit and the taps. */
static launch launch_for(const cpg_job *job) {
  launch own = *(const launch *)job->parameters;
  own.words[CPG_NEAR_IN].in = job->in[0].data;
  own.words[CPG_SPREAD_LIMIT].in = job->in[1].data;
  own.words[CPG_NEAR_TAPS].in = job->in[2].data;
  own.words[CPG_NEAR_OUT].out = job->out[0].data;
  return own;
}

static void run_forest(cpg_scope *s, const cpg_job *job) {
  launch own = launch_for(job);
  const int64_t count = cpg_count(job->in[0].array);
  own.words[CPG_SPREAD_STATE].out = cpg_in_scratch(s, CPG_UINT32, count + 1);
  CPG_RUN(s, cpg_spread_plant, count, own.words);
  CPG_RUN(s, cpg_spread_flatten, count, own.words);
  CPG_RUN(s, cpg_spread_join, count, own.words);
  CPG_RUN(s, cpg_spread_harvest, count, own.words);
}

static void run_rounds(cpg_scope *s, const cpg_job *job) {
  launch own = launch_for(job);
  const cpg_routine *settle = &settlers[cpg_order_type(job->in[0].dtype)];
  own.words[CPG_SPREAD_STATE].out = cpg_in_scratch(s, CPG_INT64, own.tiles + 1);
  CPG_RUN(s, cpg_spread_clear, own.tiles + 1, own.words);
  int64_t round = 0, latest = 0, rounds = own.tiles == 1 ? 1 : FEWEST_ROUNDS;
  for (; latest == round && !cpg_stopped(s); rounds = cpg_least(2 * rounds, MOST_ROUNDS)) {
    for (int k = 0; k < rounds; k++) {
      own.words[CPG_NEAR_NUMBER].i64 = ++round;
      CPG_IN_ROUTINE(s, settle, own.tiles, own.words);
    }
    if (own.tiles == 1) return;
    CPG_DO(s, cpg_read_memory(&latest, own.words[CPG_SPREAD_STATE].out, sizeof latest));
    CPG_DO(s, cpg_check_interrupt());
  }
}

static void find_move(const cpg_tiling *t, int64_t place, int64_t *move) {
  for (int axis = 0; axis < CPG_NEAR_AXES; place /= t->size.dims[axis++])
    move[axis] = place % t->size.dims[axis] - t->before[axis];
}

/* The options for the taps that are next to the centre along an axis. */
static int64_t lines_of(const cpg_tiling *t, const cpg_neighbourhood *near) {
  int64_t options = 0, move[CPG_NEAR_AXES];
  for (int64_t k = 0; k < near->count; k++) {
    find_move(t, cpg_tap_place(near, k), move);
    if (llabs(move[0]) + llabs(move[1]) + llabs(move[2]) != 1) continue;
    const int axis = move[0] ? 0 : move[1] ? 1 : 2;
    options |= move[axis] < 0 ? CPG_SPREAD_FORWARD(axis) : CPG_SPREAD_BACKWARD(axis);
  }
  return options;
}

/* Taps that are in neither C order nor column-major order may be taken for asymmetric, which is
 * only slower. */
static bool is_symmetric(const cpg_tiling *t, const cpg_neighbourhood *near) {
  int64_t move[CPG_NEAR_AXES], opposite[CPG_NEAR_AXES];
  for (int64_t k = 0; k < near->count; k++) {
    find_move(t, cpg_tap_place(near, k), move);
    find_move(t, cpg_tap_place(near, near->count - 1 - k), opposite);
    for (int axis = 0; axis < CPG_NEAR_AXES; axis++)
      if (move[axis] != -opposite[axis]) return false;
  }
  return true;
}

/* Of two opposite taps either is enough, and runs along the first axis are joined already.
 */
static cpg_array *by_forest(cpg_scope *s, cpg_array *marker, cpg_array *limit, const cpg_tiling *t,
                            const cpg_neighbourhood *near) {
  CPG_PRIMITIVE(forest, "reconstruct", sizeof(launch), 1, cpg_describe_as_input, run_forest);
  int64_t *table = calloc((size_t)(near->count / 2 + 1) * TAP_WORDS, sizeof *table), count = 0;
  if (!table) {
    CPG_DO(s, CPG_FAIL_HOST_MEMORY());
    return NULL;
  }
  for (int64_t k = 0; k < near->count / 2; k++) {
    int64_t *tap = table + TAP_WORDS * count, *move = tap + 1;
    find_move(t, cpg_tap_place(near, k), move);
    tap[0] = move[0] + t->lengths[0] * (move[1] + t->lengths[1] * move[2]);
    count += llabs(move[0]) > 1 || move[1] != 0 || move[2] != 0;
  }
  const cpg_shape shape = cpg_vector_shape(TAP_WORDS * (count + 1));
  cpg_array *taps = CPG_IN(s, cpg_upload, CPG_INT64, &shape, table);
  free(table);
  launch planned = {.words[CPG_NEAR_OPTIONS].i64 = lines_of(t, near)};
  planned.words[CPG_NEAR_TAP_COUNT].i64 = count;
  cpg_set_tile_words(t, planned.words);
  return CPG_IN_CALL(s, &forest, &planned, NULL, marker, limit, taps);
}

static bool choose_settling_tile(cpg_tiling *t, int64_t taps) {
  for (int bits = CPG_NEAR_TILE_BITS; bits >= FEWEST_TILE_BITS; bits--) {
    bool serves = cpg_choose_tile(t, bits, CPG_SPREAD_ROOM, taps);
    for (int axis = 0; serves && axis < CPG_NEAR_AXES; axis++) {
      const int64_t reach = cpg_greatest(t->before[axis], t->size.dims[axis] - 1 - t->before[axis]);
      serves = cpg_least(reach, t->lengths[axis]) <= 1 << t->bits[axis];
    }
    if (serves) return true;
  }
  return false;
}

static cpg_array *within(cpg_scope *s, cpg_array *x, cpg_array *limit) {
  return cpg_in_select(s, cpg_in_binary(s, CPG_OP_gt, x, limit), limit, x);
}

static cpg_array *by_rounds(cpg_scope *s, cpg_array *marker, cpg_array *limit, const cpg_tiling *t,
                            const cpg_neighbourhood *near) {
  CPG_PRIMITIVE(rounds, "reconstruct", sizeof(launch), 1, cpg_describe_as_copy, run_rounds,
                .is_idempotent = true);
  const cpg_dtype dtype = cpg_dtype_of(marker), working = cpg_order_type(dtype);
  launch planned = {.tiles = t->tiles, .words[CPG_NEAR_OPTIONS].i64 = lines_of(t, near)};
  planned.words[CPG_NEAR_TAP_COUNT].i64 = near->count;
  planned.words[CPG_NEAR_FILL] = cpg_word_of(-INFINITY, dtype);
  cpg_set_tile_words(t, planned.words);
  cpg_set_order_words(dtype, working, planned.words);
  cpg_array *taps = cpg_in_taps(s, near, &t->size, t->strides, working);
  return CPG_IN_CALL(s, &rounds, &planned, NULL, within(s, marker, limit), limit, taps);
}

static cpg_array *dilated_within(cpg_scope *outer, cpg_array *x, cpg_array *limit,
                                 const cpg_neighbourhood *near) {
  cpg_scope s = cpg_open_inside(outer);
  cpg_array *next = CPG_IN(&s, cpg_extremum_filter, x, near, &(cpg_extremum){.is_greatest = true});
  next = within(&s, next, limit);
  next = cpg_in_select(&s, cpg_in_binary(&s, CPG_OP_gt, next, x), next, x);
  return cpg_in_result_of(outer, &s, next);
}

static cpg_array *by_dilations(cpg_scope *s, cpg_array *marker, cpg_array *limit,
                               const cpg_neighbourhood *near) {
  cpg_array *x = within(s, marker, limit);
  for (bool rose = true; rose && !cpg_stopped(s);) {
    for (int k = 1; k < DILATIONS; k++) x = cpg_in_instead(s, x, dilated_within(s, x, limit, near));
    cpg_array *next = dilated_within(s, x, limit, near);
    cpg_scope test = cpg_open_inside(s);
    cpg_array *any = cpg_in_reduce_all(&test, CPG_MAX, cpg_in_binary(&test, CPG_OP_gt, next, x));
    rose = cpg_in_value_of(s, &test, cpg_in_cast(&test, any, CPG_FLOAT64)) != 0;
    x = cpg_in_instead(s, x, next);
    CPG_DO(s, cpg_check_interrupt());
  }
  return x;
}

cpg_status cpg_reconstruct(cpg_array *marker, cpg_array *limit, const cpg_neighbourhood *near,
                           cpg_array **out) {
  CPG_TRY(cpg_check_neighbourhood(marker, near));
  CPG_TRY(cpg_settle(limit));
  const cpg_dtype dtype = cpg_dtype_of(marker);
  const cpg_shape shape = cpg_shape_of(marker), limits = cpg_shape_of(limit);
  bool is_valid = dtype == cpg_dtype_of(limit) && !cpg_is_complex(dtype) && dtype != CPG_FLOAT16 &&
                  cpg_same_shape(&shape, &limits) && cpg_same_shape(&shape, &near->result);
  for (int axis = 0; axis < near->size.rank; axis++)
    is_valid &= near->before[axis] < near->size.dims[axis];
  if (!is_valid) return CPG_FAIL(CPG_ERROR_ARGUMENT, "the marker, limit and window do not agree");

  cpg_neighbourhood own = *near;
  own.values = NULL;
  own.edge = CPG_EDGE_FILL;
  own.fill = dtype == CPG_BOOL ? 0 : -INFINITY;
  cpg_scope s = cpg_open_scope();
  if (cpg_count(marker) == 0) return cpg_close_scope(&s, marker, out);
  cpg_tiling tiling;
  const bool has_few_axes = cpg_join_axes(marker, &own, &tiling);
  if (has_few_axes && dtype == CPG_BOOL && cpg_count(marker) < UINT32_MAX &&
      is_symmetric(&tiling, &own))
    return cpg_close_scope(&s, by_forest(&s, marker, limit, &tiling, &own), out);
  if (has_few_axes && choose_settling_tile(&tiling, own.count))
    return cpg_close_scope(&s, by_rounds(&s, marker, limit, &tiling, &own), out);
  return cpg_close_scope(&s, by_dilations(&s, marker, limit, &own), out);
}
