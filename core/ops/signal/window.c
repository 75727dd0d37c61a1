/* Moving windows: one primitive, whose routine a table chooses, and what is composed around it. */
#include "kernels/routines/window.h"
#include "core/graph/lowering/lower.h"
#include "core/graph/steps.h"
#include "core/ops/gradients/rules.h"

#include <math.h>

_Static_assert(CPG_WINDOW_WORDS <= CPG_ROUTINE_WORDS, "every level needs its word");

enum {
  MOST_IN_ORDER = 48, /* longer windows use a pyramid, */
  /* unless they are still short, and all together are read in about the time of a launch. */
  MOST_IN_ORDER_IF_FEW = 128,
  FEW_READS = 1 << 25,
  STRIPS_IN_TILE = 8,
  LEAST_STRIP = 4
};

#define TYPED(name, dtype, suffix) [dtype] = CPG_ROUTINE(cpg_window_##name##_##suffix)
#define REALS(name) TYPED(name, CPG_FLOAT32, f32), TYPED(name, CPG_FLOAT64, f64)
#define FLOATS(name) REALS(name), TYPED(name, CPG_COMPLEX64, c64), TYPED(name, CPG_COMPLEX128, c128)
#define ORDERED(name) FLOATS(name), TYPED(name, CPG_INT64, i64), TYPED(name, CPG_UINT64, u64)

static const struct {
  cpg_routine routines[CPG_DTYPE_COUNT];
  int options;
  int node_size; /* in elements; 0 if a pyramid is no help */
  cpg_reduction fold;
} ways[CPG_WINDOW_STATISTIC_COUNT] = {
    [CPG_WINDOW_SUM] = {{FLOATS(sum)}, 0, 1, CPG_SUM},
    [CPG_WINDOW_PRODUCT] = {{FLOATS(product)}, 0, 1, CPG_PRODUCT},
    [CPG_WINDOW_MEAN] = {{FLOATS(sum)}, CPG_WINDOW_AVERAGES, 1, CPG_SUM},
    [CPG_WINDOW_VARIANCE] = {{REALS(moments)}, 0, CPG_WINDOW_MOMENTS, CPG_SUM},
    [CPG_WINDOW_MIN] = {{ORDERED(min)}, 0, 1, CPG_MIN},
    [CPG_WINDOW_MAX] = {{ORDERED(max)}, 0, 1, CPG_MAX},
    [CPG_WINDOW_MEDIAN] = {{REALS(median)}, 0, 0, CPG_SUM},
    [CPG_WINDOW_MEAN_DEVIATION] = {{REALS(moments)},
                                   CPG_WINDOW_DEVIATES,
                                   CPG_WINDOW_MOMENTS,
                                   CPG_SUM},
    [CPG_WINDOW_MEDIAN_DEVIATION] = {{REALS(median_deviation)}, 0, 0, CPG_SUM}};

static const cpg_routine slides[CPG_DTYPE_COUNT] = {REALS(slide)};

typedef struct {
  cpg_window window;
  int options; /* beyond those that it implies */
} parameters;

static int64_t width_of(const cpg_window *w) { return w->before + 1 + w->after; }
static bool pads(const cpg_window *w) { return w->ends >= CPG_ENDS_FILL; }

/* How far before a result's own place in the line its window starts. */
static int64_t reach_of(const cpg_window *w) { return w->ends == CPG_ENDS_DISCARD ? 0 : w->before; }

static int64_t result_length(const cpg_array *x, const cpg_window *w) {
  const int64_t length = cpg_dim(x, w->axis);
  return w->ends == CPG_ENDS_DISCARD ? cpg_greatest(0, length - width_of(w) + 1) : length;
}

static cpg_shape result_shape(const cpg_array *x, const cpg_window *w) {
  return cpg_with_length(cpg_shape_of(x), w->axis, result_length(x, w));
}

static cpg_scalar fill_of(const cpg_window *w, cpg_dtype dtype) {
  return cpg_cast_scalar(&(cpg_scalar){.widest.re = w->fill}, CPG_FLOAT64, dtype);
}

/* As an integer type has it, for work in a floating one. */
static double whole_fill(const cpg_window *w, cpg_dtype dtype) {
  const cpg_scalar fill = fill_of(w, dtype);
  return cpg_cast_scalar(&fill, dtype, CPG_FLOAT64).widest.re;
}

static void describe_windows(cpg_job *job) {
  const parameters *given = job->parameters;
  cpg_describe(job, 0, job->in[0].dtype, result_shape(job->in[0].array, &given->window));
}

static void set_words(const cpg_job *job, cpg_lines lines, cpg_word *words) {
  const parameters *given = job->parameters;
  const cpg_window *w = &given->window;
  const cpg_scalar fill = fill_of(w, job->in[0].dtype);
  const cpg_scalar start = cpg_reduction_start(ways[w->statistic].fold, job->in[0].dtype);
  words[CPG_WINDOW_IN].in = job->in[0].data;
  words[CPG_WINDOW_OUT].out = job->out[0].data;
  words[CPG_WINDOW_INNER].i64 = lines.inner;
  words[CPG_WINDOW_LENGTH].i64 = lines.length;
  words[CPG_WINDOW_LEAD].i64 = pads(w) ? w->before : 0;
  words[CPG_WINDOW_PADDED].i64 = lines.length + (pads(w) ? width_of(w) - 1 : 0);
  words[CPG_WINDOW_BACK].i64 = pads(w) ? 0 : reach_of(w);
  words[CPG_WINDOW_WIDTH].i64 = width_of(w);
  words[CPG_WINDOW_RESULTS].i64 = result_length(job->in[0].array, w);
  words[CPG_WINDOW_OPTIONS].i64 = given->options | ways[w->statistic].options |
                                  (w->ends == CPG_ENDS_FILL ? CPG_WINDOW_FILLS : 0) |
                                  (w->ends == CPG_ENDS_PERIODIC ? CPG_WINDOW_WRAPS : 0) |
                                  (w->omit_nan ? CPG_WINDOW_OMITS : 0) |
                                  (w->unbiased ? CPG_WINDOW_UNBIASED : 0);
  memcpy(words + CPG_WINDOW_FILL, fill.words, sizeof fill.words);
  memcpy(words + CPG_WINDOW_START, start.words, sizeof start.words);
}

static void run_over_lines(cpg_scope *s, const cpg_routine *routine, cpg_lines lines, int64_t each,
                           cpg_word *words) {
  words[CPG_WINDOW_EACH].i64 = each;
  CPG_DO(s, cpg_run_routine(routine, lines.inner * each * lines.outer, words, CPG_WINDOW_WORDS));
}

static void build_pyramid(cpg_scope *s, const cpg_routine *routine, cpg_lines lines,
                          cpg_dtype dtype, int node_size, cpg_word *words) {
  const int64_t padded = words[CPG_WINDOW_PADDED].i64;
  const int64_t longest = cpg_least(words[CPG_WINDOW_WIDTH].i64, padded);
  if (longest <= MOST_IN_ORDER_IF_FEW && lines.inner * padded * lines.outer <= FEW_READS / longest)
    return;
  int levels = 0;
  int64_t nodes = 0;
  while (levels < CPG_WINDOW_MOST_LEVELS && longest > (int64_t)MOST_IN_ORDER
                                                          << (CPG_WINDOW_SHIFT * levels)) {
    words[CPG_WINDOW_FIRST_NODE(++levels)].i64 = nodes;
    nodes += padded >> (CPG_WINDOW_SHIFT * levels);
  }
  if (levels == 0) return;
  words[CPG_WINDOW_LINE_NODES].i64 = nodes;
  words[CPG_WINDOW_NODES].out =
      cpg_in_scratch(s, dtype, node_size * lines.inner * nodes * lines.outer);
  words[CPG_WINDOW_OPTIONS].i64 ^= CPG_WINDOW_BUILDS;
  for (int level = 1; level <= levels; level++) {
    run_over_lines(s, routine, lines, padded >> (CPG_WINDOW_SHIFT * level), words);
    words[CPG_WINDOW_LEVELS].i64 = level;
  }
  words[CPG_WINDOW_OPTIONS].i64 ^= CPG_WINDOW_BUILDS;
}

/* The inputs are the array, and for a long median its sorted tiles and their places. */
static void run_windows(cpg_scope *s, const cpg_job *job) {
  const cpg_window *w = &((const parameters *)job->parameters)->window;
  const cpg_dtype dtype = job->in[0].dtype;
  const cpg_lines lines = cpg_lines_along(job->in[0].array, w->axis);
  const cpg_routine *routine = &ways[w->statistic].routines[dtype];
  cpg_word words[CPG_WINDOW_WORDS] = {0};
  set_words(job, lines, words);
  int64_t each = words[CPG_WINDOW_RESULTS].i64;
  if (job->in[1].array) {
    const int64_t strip = cpg_greatest(LEAST_STRIP, cpg_divide_up(width_of(w), STRIPS_IN_TILE));
    words[CPG_WINDOW_SORTED].in = job->in[1].data;
    words[CPG_WINDOW_PLACES].in = job->in[2].data;
    words[CPG_WINDOW_STRIP].i64 = strip;
    each = cpg_divide_up(each, width_of(w)) * cpg_divide_up(width_of(w), strip);
    routine = &slides[dtype];
  } else if (ways[w->statistic].node_size > 0) {
    build_pyramid(s, routine, lines, dtype, ways[w->statistic].node_size, words);
  }
  run_over_lines(s, routine, lines, each, words);
}

/* `length` places of each line, from where its first window starts. */
static cpg_array *padded(cpg_scope *outer, cpg_array *x, const cpg_window *w, int64_t length) {
  cpg_scope s = cpg_open_inside(outer);
  const int64_t own = cpg_dim(x, w->axis);
  cpg_array *places = cpg_in_iota(&s, cpg_with_length((cpg_shape){0, {0}}, w->axis, length));
  places = cpg_in_with_int(&s, CPG_OP_wrap_minus, places, reach_of(w));
  if (w->ends == CPG_ENDS_PERIODIC) places = cpg_in_with_int(&s, CPG_OP_floor_modulus, places, own);
  cpg_array *picked = cpg_in_take(&s, x, w->axis, places);
  if (w->ends == CPG_ENDS_FILL) {
    cpg_array *fill = cpg_in_cast(&s, cpg_in_double(&s, w->fill), cpg_part_type(x));
    picked = cpg_in_select(&s, cpg_in_with_int(&s, CPG_OP_lt, places, 0), fill, picked);
    picked = cpg_in_select(&s, cpg_in_with_int(&s, CPG_OP_ge, places, own), fill, picked);
  }
  return cpg_in_result_of(outer, &s, picked);
}

/* For each line, a column for each run of as many results as a window is wide. */
static cpg_array *tiles_of(cpg_scope *s, cpg_array *x, const cpg_window *w) {
  const cpg_lines lines = cpg_lines_along(x, w->axis);
  const int64_t width = width_of(w), tiles = cpg_divide_up(result_length(x, w), width);
  const int64_t length = (tiles + 1) * width - 1;
  const cpg_shape shape = {4, {2 * width - 1, tiles, lines.inner, lines.outer}};
  const int64_t strides[] = {lines.inner, lines.inner * width, 1, lines.inner * length};
  cpg_array *whole = padded(s, x, w, length);
  return CPG_IN(s, cpg_strided, whole, &shape, 0, strides);
}

static cpg_array *by_routine(cpg_scope *s, cpg_array *x, const cpg_window *w, int options) {
  CPG_PRIMITIVE(windows, "moving_window", sizeof(parameters), 1, describe_windows, run_windows,
                CPG_STEP_OF("a moving window"));
  const parameters given = {*w, options};
  cpg_array *sorted = NULL, *places = NULL;
  if (w->statistic == CPG_WINDOW_MEDIAN && width_of(w) > CPG_WINDOW_FEW) {
    cpg_scope inner = cpg_open_inside(s);
    sorted = cpg_in_sort(&inner, tiles_of(&inner, x, w), 0, false, &places);
    places = cpg_in_also(s, places);
    sorted = cpg_in_result_of(s, &inner, sorted);
  }
  return CPG_IN_CALL(s, &windows, &given, NULL, x, sorted, places);
}

static cpg_array *mean_of_numbers(cpg_scope *s, cpg_array *x, cpg_window w) {
  w.statistic = CPG_WINDOW_SUM;
  cpg_array *sum = by_routine(s, x, &w, 0);
  cpg_array *ones = cpg_in_select(s, cpg_in_unary(s, CPG_OP_isnan, x), cpg_in_double(s, NAN),
                                  cpg_in_double(s, 1));
  w.fill = 1;
  cpg_array *count = by_routine(s, cpg_in_cast(s, ones, cpg_part_type(x)), &w, 0);
  return cpg_in_binary(s, CPG_OP_rdivide, sum, count);
}

static cpg_array *variance_of_parts(cpg_scope *s, cpg_array *x, cpg_window w) {
  cpg_array *is_nan = cpg_in_unary(s, CPG_OP_isnan, x), *variances[2];
  cpg_array *nan = cpg_in_cast(s, cpg_in_double(s, NAN), cpg_part_type(x));
  for (int k = 0; k < 2; k++, w.fill = 0) {
    cpg_array *part = cpg_in_unary(s, k == 0 ? CPG_OP_real : CPG_OP_imag, x);
    variances[k] = by_routine(s, cpg_in_select(s, is_nan, nan, part), &w, 0);
  }
  return cpg_in_binary(s, CPG_OP_plus, variances[0], variances[1]);
}

/* For the types that have no routine: the middles of the elements' ranks say which they are. */
static cpg_array *median_by_ranks(cpg_scope *s, cpg_array *x, cpg_window w) {
  const cpg_shape shape = result_shape(x, &w);
  if (pads(&w)) {
    x = padded(s, x, &w, cpg_dim(x, w.axis) + width_of(&w) - 1);
    w.ends = CPG_ENDS_DISCARD;
  }
  cpg_array *places = NULL, *ranks = NULL, *middles[2], *elements[2];
  cpg_array *sorted = cpg_in_sort(s, cpg_in_flatten(s, x), 0, false, &places);
  cpg_in_sort(s, places, 0, false, &ranks);
  ranks = cpg_in_reshape(s, cpg_in_cast(s, ranks, CPG_FLOAT64), cpg_shape_of(x));
  ranks = cpg_in_select(s, cpg_in_unary(s, CPG_OP_isnan, x), cpg_in_double(s, NAN), ranks);
  for (int k = 0; k < 2; k++) {
    middles[k] =
        cpg_in_flatten(s, by_routine(s, ranks, &w, k == 0 ? CPG_WINDOW_LOWER : CPG_WINDOW_UPPER));
    elements[k] = cpg_in_take(s, sorted, 0, cpg_in_cast(s, middles[k], CPG_INT64));
  }
  cpg_array *lanes = cpg_in_joined(s, 1, elements[0], elements[1]);
  cpg_array *median = cpg_in_flatten(s, cpg_in_middle(s, lanes, false, w.saturate));
  median =
      cpg_in_select(s, cpg_in_binary(s, CPG_OP_eq, middles[0], middles[1]), elements[0], median);
  if (cpg_has_parts(x))
    median = cpg_in_select(s, cpg_in_unary(s, CPG_OP_isnan, middles[0]),
                           cpg_in_cast(s, middles[0], cpg_part_type(x)), median);
  return cpg_in_reshape(s, median, shape);
}

/* Those of the narrower integers are found in a floating type that holds them. */
static cpg_array *extrema_as_floats(cpg_scope *s, cpg_array *x, cpg_window w) {
  const cpg_dtype dtype = cpg_dtype_of(x);
  w.fill = whole_fill(&w, dtype);
  x = cpg_in_cast(s, x, cpg_dtype_size(dtype) < sizeof(float) ? CPG_FLOAT32 : CPG_FLOAT64);
  return cpg_in_cast(s, by_routine(s, x, &w, 0), dtype);
}

/* For the types that have no routine: each window lies along a fourth axis. The distances of
 * integers are integers, and saturate. */
static cpg_array *deviation_of_windows(cpg_scope *s, cpg_array *x, cpg_window w) {
  const bool by_mean = w.statistic == CPG_WINDOW_MEAN_DEVIATION, whole = !cpg_has_parts(x);
  const cpg_lines lines = cpg_lines_along(x, w.axis);
  const int64_t results = result_length(x, &w), length = results + width_of(&w) - 1;
  const cpg_shape shape = {4, {lines.inner, results, lines.outer, width_of(&w)}};
  const int64_t strides[] = {1, lines.inner, lines.inner * length, lines.inner};
  cpg_array *each = padded(s, x, &w, length);
  each = CPG_IN(s, cpg_strided, each, &shape, 0, strides);
  w.statistic = by_mean ? CPG_WINDOW_MEAN : CPG_WINDOW_MEDIAN;
  cpg_array *centre = CPG_IN(s, cpg_moving, x, &w);
  centre = cpg_in_reshape(s, centre, cpg_with_length(shape, 3, 1));
  cpg_array *gaps = cpg_in_unary(s, CPG_OP_abs, cpg_in_binary(s, CPG_OP_minus, each, centre));
  if (whole) gaps = cpg_in_cast(s, gaps, CPG_FLOAT64);
  cpg_array *nan = cpg_in_cast(s, cpg_in_double(s, NAN), cpg_dtype_of(gaps));
  if (w.ends == CPG_ENDS_SHRINK) {
    cpg_array *at = cpg_in_binary(s, CPG_OP_wrap_plus, cpg_in_iota(s, (cpg_shape){2, {1, results}}),
                                  cpg_in_iota(s, (cpg_shape){4, {1, 1, 1, shape.dims[3]}}));
    gaps = cpg_in_select(s, cpg_in_with_int(s, CPG_OP_lt, at, w.before), nan, gaps);
    gaps = cpg_in_select(s, cpg_in_with_int(s, CPG_OP_ge, at, w.before + results), nan, gaps);
  }
  cpg_array *y = by_mean ? CPG_IN(s, cpg_mean, gaps, cpg_one_axis(3), true)
                         : CPG_IN(s, cpg_median, gaps, cpg_one_axis(3), true, false);
  if (!w.omit_nan) y = cpg_in_select(s, cpg_in_unary(s, CPG_OP_isfinite, centre), y, nan);
  if (whole && !by_mean) y = cpg_in_cast(s, y, cpg_dtype_of(x));
  return cpg_in_reshape(s, y, result_shape(x, &w));
}

static cpg_array *moving(cpg_scope *s, cpg_array *x, const cpg_window *w) {
  const cpg_window_statistic statistic = w->statistic;
  if (ways[statistic].routines[cpg_dtype_of(x)].run)
    return statistic == CPG_WINDOW_MEAN && w->omit_nan ? mean_of_numbers(s, x, *w)
                                                       : by_routine(s, x, w, 0);
  if (statistic == CPG_WINDOW_MIN || statistic == CPG_WINDOW_MAX)
    return extrema_as_floats(s, x, *w);
  if (statistic == CPG_WINDOW_MEDIAN) return median_by_ranks(s, x, *w);
  if (statistic >= CPG_WINDOW_MEAN_DEVIATION) return deviation_of_windows(s, x, *w);
  if (cpg_has_parts(x)) return variance_of_parts(s, x, *w);
  cpg_window wide = *w;
  wide.fill = whole_fill(w, cpg_dtype_of(x));
  return by_routine(s, cpg_in_cast(s, x, CPG_FLOAT64), &wide, 0);
}

cpg_status cpg_moving(cpg_array *x, const cpg_window *window, cpg_array **out) {
  CPG_TRY(cpg_accept_axis(window->axis));
  if ((unsigned)window->statistic >= CPG_WINDOW_STATISTIC_COUNT ||
      (unsigned)window->ends > CPG_ENDS_PERIODIC)
    return CPG_FAIL(CPG_ERROR_ARGUMENT, "there is no such statistic, or way to end");
  if (window->before < 0 || window->after < 0 || window->before >= INT32_MAX / 2 ||
      window->after >= INT32_MAX / 2)
    return CPG_FAIL(CPG_ERROR_LIMIT, "a window reaches 0 to %d places each way", INT32_MAX / 2 - 1);
  if (cpg_dtype_of(x) == CPG_FLOAT16) return CPG_FAIL(CPG_ERROR_TYPE, "a window cannot be float16");
  CPG_TRY(cpg_settle(x));
  const cpg_shape shape = result_shape(x, window);
  const bool widens =
      !cpg_is_floating(cpg_dtype_of(x)) &&
      (window->statistic < CPG_WINDOW_MIN || window->statistic == CPG_WINDOW_MEAN_DEVIATION);
  if (cpg_shape_count(&shape) == 0)
    return cpg_zeros(widens ? CPG_FLOAT64 : cpg_part_type(x), &shape, out);
  cpg_window w = *window;
  if (w.ends == CPG_ENDS_SHRINK) {
    w.before = cpg_least(w.before, cpg_dim(x, w.axis));
    w.after = cpg_least(w.after, cpg_dim(x, w.axis));
  }
  cpg_scope s = cpg_open_scope();
  const cpg_bracket bracket = cpg_begin_rule();
  cpg_array *result = moving(&s, x, &w);
  result = CPG_IN(&s, cpg_let_narrow, result);
  cpg_end_looking(bracket);
  if (cpg_is_traced(x)) {
    if (w.ends == CPG_ENDS_SHRINK) w.ends = CPG_ENDS_FILL, w.fill = NAN;
    cpg_array *seen = padded(&s, x, &w, result_length(x, &w) + width_of(&w) - 1);
    result = cpg_in_traced_windows(&s, result, seen, &w);
  }
  return cpg_close_scope(&s, result, out);
}
