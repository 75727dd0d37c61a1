#include "grids.h"

#include <float.h>
#include <math.h>
#include <omp.h>

enum { LEAST_LONG_COUNT = 1 << 16, MOST_THREADS = 8 };

static cpg_axis_grid surveyed(cpg_array *nodes, int64_t count, cpg_survey survey) {
  return (cpg_axis_grid){nodes, count, true, survey, {.turn = 0}};
}

cpg_axis_grid cpg_unit_grid(int64_t count) {
  return surveyed(NULL, count, (cpg_survey){1, (double)count, 1, true});
}

cpg_array *cpg_in_all_nodes(cpg_scope *s, const cpg_axis_grid *grid) {
  const cpg_shape shape = {1, {grid->count}};
  return grid->nodes ? grid->nodes
                     : CPG_IN(s, cpg_range, CPG_FLOAT64, &shape, 1, 1, (double)grid->count);
}

cpg_array *cpg_floating_argument(cpg_call *call, int k, bool may_be_complex) {
  const cpg_value_kind kind = cpg_kind_at(call, k);
  if ((kind != CPG_VALUE_DEVICE && kind != CPG_VALUE_FULL && kind != CPG_VALUE_RANGE) ||
      !cpg_is_floating(cpg_real_dtype_at(call, k)))
    cpg_decline(call);
  cpg_array *x = cpg_argument(call, k);
  if (cpg_is_complex(cpg_dtype_of(x)) && !may_be_complex) cpg_decline(call);
  return cpg_going(call) ? x : NULL;
}

bool cpg_is_vector_at(const cpg_call *call, int k) {
  cpg_shape shape;
  return k < call->count && cpg_value_shape(call->arguments[k], &shape) && shape.rank == 2 &&
         (shape.dims[0] == 1 || shape.dims[1] == 1);
}

cpg_array *cpg_read_outside(cpg_call *call, int k) {
  if (cpg_count_at(call, k) != 1 || cpg_real_dtype_at(call, k) != CPG_FLOAT64) cpg_decline(call);
  return cpg_floating_argument(call, k, false);
}

typedef union {
  uint64_t bits;
  double value;
} number;

double cpg_not_available(void) { return (number){.bits = 0x7FF840F440000000U}.value; }

cpg_array *cpg_in_masked(cpg_scope *s, cpg_array *x, cpg_array *mask, cpg_array *outside) {
  const cpg_dtype dtype = cpg_dtype_of(x);
  cpg_array *value = outside ? outside : cpg_in_double(s, cpg_not_available());
  value = cpg_in_cast(s, value, cpg_real_dtype(dtype));
  if (!cpg_is_complex(dtype)) return cpg_in_select(s, mask, value, x);
  if (!outside) value = cpg_in_binary(s, CPG_OP_complex, value, value);
  x = cpg_in_select(s, mask, value, x);
  return CPG_IN(s, cpg_let_narrow, x);
}

/* Whether rounding to `dtype` is nothing beside a step, and the reciprocal of that is finite. */
static bool steps_are_clear(const cpg_survey *survey, int64_t count, cpg_dtype dtype) {
  const bool single = dtype == CPG_FLOAT32;
  const double step = fabs(survey->last - survey->first) / (double)(count - 1);
  const double largest = fmax(fabs(survey->first), fabs(survey->last));
  const double limit = single ? 0x1p100 : 0x1p1000;
  return step > 64 * (single ? FLT_EPSILON : DBL_EPSILON) * largest && largest < limit &&
         step > 1 / limit;
}

static bool is_even_in(const cpg_axis_grid *grid, cpg_dtype dtype) {
  return grid->is_surveyed && grid->survey.is_even &&
         steps_are_clear(&grid->survey, grid->count, dtype);
}

static cpg_array *with(cpg_scope *s, cpg_operation operation, cpg_array *x, double value) {
  return cpg_in_binary(s, operation, x, cpg_in_double(s, value));
}

static cpg_array *nodes_by_rule(cpg_scope *outer, const cpg_axis_grid *grid, cpg_array *places) {
  const cpg_grid_rule *rule = &grid->rule;
  cpg_scope s = cpg_open_within(outer);
  cpg_array *k = cpg_in_cast(&s, places, CPG_FLOAT64), *nodes = cpg_in_double(&s, rule->at_turn);
  if (rule->turn < grid->count - 1) {
    cpg_array *back = with(&s, CPG_OP_minus, k, (double)(grid->count - 1));
    back = with(&s, CPG_OP_plus, with(&s, CPG_OP_times, back, rule->step), grid->survey.last);
    nodes = cpg_in_select(&s, with(&s, CPG_OP_gt, k, (double)rule->turn), back, nodes);
  }
  cpg_array *on = with(&s, CPG_OP_plus, with(&s, CPG_OP_times, k, rule->step), grid->survey.first);
  return cpg_close_into(outer, &s,
                        cpg_in_select(&s, with(&s, CPG_OP_lt, k, (double)rule->turn), on, nodes));
}

static uint64_t bits_of(double x) { return (number){.value = x}.bits; }

/* The team has the size of the one that uploads, as OpenMP ends the threads that it leaves out. */
static int team_size(void) {
  return omp_get_max_threads() < MOST_THREADS ? omp_get_max_threads() : MOST_THREADS;
}

/* Whether the rule of linspace gives every bit of `x`, which then need not be sent. */
static bool is_spaced(const double *x, int64_t count, double step) {
  const int64_t half = count / 2, last = count - 1;
  uint64_t differences = 0;
#pragma omp parallel for reduction(| : differences) num_threads(team_size())
  for (int64_t k = 0; k < half; k++) {
    differences |= bits_of(x[k]) ^ bits_of(x[0] + (double)k * step);
    if (last - k != half)
      differences |= bits_of(x[last - k]) ^ bits_of(x[last] + (double)-k * step);
  }
  return differences == 0 && fabs(x[half] - (x[0] + (double)half * step)) < fabs(step) / 4;
}

static double element_of(const void *data, bool single, int64_t k) {
  return single ? ((const float *)data)[k] : ((const double *)data)[k];
}

static cpg_survey survey_on_host(const void *data, bool single, int64_t count, int64_t stride) {
  const double first = element_of(data, single, 0);
  const double last = element_of(data, single, (count - 1) * stride);
  const double step = (last - first) / (double)(count - 1), sense = last > first ? 1 : -1;
  const bool is_long = count >= LEAST_LONG_COUNT;
  bool monotonic = true, even = true;
#pragma omp parallel for reduction(& : monotonic, even) num_threads(team_size()) if (is_long)
  for (int64_t k = 1; k < count; k++) {
    const double x = element_of(data, single, k * stride);
    monotonic &= sense * x > sense * element_of(data, single, (k - 1) * stride);
    even &= fabs(x - (first + (double)k * step)) < fabs(step) / 4;
  }
  return (cpg_survey){first, last, monotonic ? (int)sense : 0, monotonic && even};
}

static cpg_array *line_of(cpg_scope *s, cpg_array *x, int64_t count, int64_t stride) {
  return CPG_IN(s, cpg_strided, x, &((cpg_shape){1, {count}}), 0, &stride);
}

static cpg_axis_grid read_host_grid(cpg_call *call, int k, int64_t count, int64_t stride) {
  cpg_scope *s = &call->scope;
  const void *data = cpg_value_data(call->arguments[k]);
  const bool single = cpg_real_dtype_at(call, k) == CPG_FLOAT32;
  if (!single && stride == 1 && count >= LEAST_LONG_COUNT) {
    const double *x = data, step = (x[count - 1] - x[0]) / (double)(count - 1);
    const cpg_survey survey = {x[0], x[count - 1], step > 0 ? 1 : -1, true};
    if (steps_are_clear(&survey, count, CPG_FLOAT64) && x[2] == x[0] + 2 * step &&
        is_spaced(x, count, step)) {
      cpg_axis_grid grid = {NULL, count, true, survey, {count / 2, step, x[count / 2]}};
      grid.nodes = nodes_by_rule(s, &grid, cpg_in_iota(s, (cpg_shape){1, {count}}));
      return grid;
    }
  }
  return surveyed(line_of(s, cpg_argument(call, k), count, stride), count,
                  survey_on_host(data, single, count, stride));
}

cpg_axis_grid cpg_read_grid(cpg_call *call, int k, int64_t count, int64_t stride) {
  cpg_dtype dtype = CPG_BOOL;
  if (cpg_going(call) && cpg_kind_at(call, k) == CPG_VALUE_FULL &&
      cpg_value_dtype(call->arguments[k], &dtype) && (dtype == CPG_FLOAT32 || dtype == CPG_FLOAT64))
    return read_host_grid(call, k, count, stride);
  const bool is_range = cpg_kind_at(call, k) == CPG_VALUE_RANGE;
  const cpg_value_range range =
      is_range ? cpg_value_range_of(call->arguments[k]) : (cpg_value_range){0};
  if (range.first == 1 && range.step == 1 && range.last == (double)count)
    return cpg_unit_grid(count);
  cpg_array *nodes = line_of(&call->scope, cpg_floating_argument(call, k, false), count, stride);
  const cpg_survey survey = {range.first, range.last, range.step > 0 ? 1 : -1, true};
  cpg_axis_grid grid = surveyed(nodes, count, survey);
  grid.is_surveyed = is_range && steps_are_clear(&survey, count, CPG_FLOAT64);
  if (grid.is_surveyed && count >= LEAST_LONG_COUNT && bits_of(range.first) != bits_of(-0.0))
    grid.rule = (cpg_grid_rule){count - 1, range.step, range.last};
  return grid;
}

void cpg_require_monotonic(cpg_call *call, cpg_axis_grid *grids, int count) {
  cpg_array *unknown[CPG_INTERPOLATION_RANK];
  cpg_survey surveys[CPG_INTERPOLATION_RANK];
  int asked = 0;
  for (int k = 0; k < count; k++)
    if (!grids[k].is_surveyed) unknown[asked++] = grids[k].nodes;
  CPG_DO(&call->scope, cpg_survey_grids(asked, unknown, surveys));
  for (int k = count - 1; k >= 0 && cpg_going(call); k--) {
    if (!grids[k].is_surveyed)
      grids[k] = surveyed(grids[k].nodes, grids[k].count, surveys[--asked]);
    if (grids[k].survey.sense == 0) cpg_decline(call);
  }
}

cpg_axis_grid cpg_reversed_grid(cpg_scope *s, cpg_axis_grid grid) {
  const cpg_survey old = grid.survey;
  cpg_array *nodes = cpg_in_all_nodes(s, &grid);
  nodes = CPG_IN(s, cpg_slice, nodes, &((cpg_span){grid.count - 1, -1, grid.count}));
  return surveyed(nodes, grid.count, (cpg_survey){old.last, old.first, -old.sense, old.is_even});
}

cpg_array *cpg_in_picked(cpg_scope *s, cpg_array *vector, cpg_array *places) {
  cpg_array *picked = cpg_in_take(s, vector, 0, places);
  return cpg_rank(places) == 1 ? picked : cpg_in_reshape(s, picked, cpg_shape_of(places));
}

cpg_array *cpg_in_shifted(cpg_scope *s, cpg_array *places, int64_t by) {
  return cpg_in_binary(s, CPG_OP_wrap_plus, places, cpg_in_int64(s, by));
}

cpg_array *cpg_in_nodes(cpg_scope *s, const cpg_axis_grid *grid, cpg_array *places,
                        const cpg_array *points) {
  if (grid->rule.turn > 0) return nodes_by_rule(s, grid, places);
  if (grid->nodes) return cpg_in_picked(s, grid->nodes, places);
  /* Octave would round these doubles to the points' precision, and short grids lose nothing. */
  const cpg_dtype dtype = is_even_in(grid, CPG_FLOAT32) ? cpg_dtype_of(points) : CPG_FLOAT64;
  return cpg_in_cast(s, cpg_in_shifted(s, places, 1), dtype);
}

cpg_array *cpg_in_short_of(cpg_scope *s, const cpg_axis_grid *grid, cpg_array *points,
                           cpg_array *nodes) {
  if (cpg_dtype_of(nodes) == CPG_FLOAT32) points = cpg_in_cast(s, points, CPG_FLOAT32);
  nodes = cpg_in_cast(s, nodes, cpg_dtype_of(points));
  return cpg_in_binary(s, grid->survey.sense > 0 ? CPG_OP_lt : CPG_OP_gt, points, nodes);
}

/* NaN gives `most`. */
static cpg_array *clamped(cpg_scope *s, cpg_array *x, double least, double most) {
  return with(s, CPG_OP_max, with(s, CPG_OP_min, x, most), least);
}

/* How many nodes each point has reached. Arithmetic finds the nearest, and only that is in doubt.
 */
static cpg_array *guess_and_correct(cpg_scope *s, const cpg_axis_grid *grid, cpg_array *points) {
  const cpg_survey *survey = &grid->survey;
  const double steps = (double)(grid->count - 1);
  cpg_array *guess = with(s, CPG_OP_times, with(s, CPG_OP_minus, points, survey->first),
                          steps / (survey->last - survey->first));
  guess = cpg_in_cast(s, clamped(s, guess, 0, steps), CPG_INT64);
  cpg_array *is_short = cpg_in_short_of(s, grid, points, cpg_in_nodes(s, grid, guess, points));
  return cpg_in_select(s, is_short, guess, cpg_in_shifted(s, guess, 1));
}

cpg_grid cpg_in_grid_of(cpg_scope *s, const cpg_axis_grid *grid, cpg_dtype dtype) {
  const bool is_even = is_even_in(grid, dtype);
  return (cpg_grid){
      is_even && !grid->nodes ? NULL : cpg_in_cast(s, cpg_in_all_nodes(s, grid), dtype), is_even};
}

cpg_array *cpg_in_cells(cpg_scope *s, const cpg_axis_grid *grid, cpg_array *points, int64_t most) {
  if (cpg_dtype_of(grid->nodes) == CPG_FLOAT32) points = cpg_in_cast(s, points, CPG_FLOAT32);
  const cpg_dtype dtype = cpg_dtype_of(points);
  const bool is_even = is_even_in(grid, dtype);
  cpg_array *reached = NULL;
  if (is_even && !grid->nodes) {
    reached = clamped(s, cpg_in_unary(s, CPG_OP_floor, points), 1, (double)(most + 1));
    return cpg_in_shifted(s, cpg_in_cast(s, reached, CPG_INT64), -1);
  }
  if (is_even) {
    reached = guess_and_correct(s, grid, points);
  } else {
    cpg_array *table = cpg_in_cast(s, cpg_in_all_nodes(s, grid), dtype);
    reached = CPG_IN(s, cpg_search, table, points);
  }
  reached = cpg_in_binary(s, CPG_OP_min, cpg_in_shifted(s, reached, -1), cpg_in_int64(s, most));
  return cpg_in_binary(s, CPG_OP_max, reached, cpg_in_int64(s, 0));
}

cpg_array *cpg_in_outside(cpg_scope *s, const cpg_axis_grid *grid, cpg_array *points,
                          bool nan_too) {
  const cpg_survey *survey = &grid->survey;
  const cpg_dtype dtype = cpg_dtype_of(grid->nodes);
  cpg_array *lowest = cpg_in_cast(s, cpg_in_double(s, fmin(survey->first, survey->last)), dtype);
  cpg_array *highest = cpg_in_cast(s, cpg_in_double(s, fmax(survey->first, survey->last)), dtype);
  cpg_array *above = cpg_in_binary(s, nan_too ? CPG_OP_le : CPG_OP_gt, points, highest);
  if (nan_too) above = cpg_in_unary(s, CPG_OP_not, above);
  return cpg_in_binary(s, CPG_OP_or, cpg_in_binary(s, CPG_OP_lt, points, lowest), above);
}
