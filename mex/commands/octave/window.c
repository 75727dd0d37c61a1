/* movmean and its kin. Octave 10 rewrote their treatment of NaN and of short arrays. */
#include <math.h>
#include <strings.h>

#include "order.h"

/* The datum is a statistic, or this. */
enum { STANDARD_DEVIATION = CPG_WINDOW_STATISTIC_COUNT };

enum { MOST_LETTERS = 16, LONGEST = 1 << 29 };

/* The place of argument `k` among `names`, whatever its case, or -1. */
static int place_among(const cpg_call *call, int k, const char *const *names) {
  char text[MOST_LETTERS];
  if (!cpg_is_text(call, k) || !cpg_value_text(call->arguments[k], text, sizeof text)) return -1;
  for (int place = 0; names[place]; place++)
    if (strcasecmp(text, names[place]) == 0) return place;
  return -1;
}

static bool is_double(const cpg_call *call, int k) {
  return k < call->count && !cpg_is_text(call, k) && cpg_kind_at(call, k) != CPG_VALUE_OTHER &&
         cpg_real_dtype_at(call, k) == CPG_FLOAT64;
}

static void read_reach(cpg_call *call, cpg_window *w) {
  double given[2] = {0, 0};
  int count = 0;
  if (!is_double(call, 1) || !cpg_read_doubles(call, 1, 2, given, &count) || count == 0)
    cpg_decline(call);
  for (int k = 0; k < count; k++)
    if (!(given[k] >= 0 && given[k] < LONGEST) ||
        (given[k] != floor(given[k]) && !CPG_SINCE_OCTAVE(10)))
      cpg_decline(call);
  if (!cpg_going(call)) return;
  w->before = (int64_t)(count == 2 ? given[0] : given[0] / 2);
  w->after = count == 2 ? (int64_t)given[1] : w->before - (fmod(given[0], 2) == 0);
  if (w->after < 0) cpg_decline(call);
}

static void read_ends(cpg_call *call, int k, cpg_window *w) {
  static const char *const names[] = {"shrink", "discard", "fill", "same", "periodic", NULL};
  const int place = place_among(call, k, names);
  w->ends = place < 0 ? CPG_ENDS_FILL : (cpg_window_ends)place;
  w->fill = NAN;
  if (place < 0 && !(is_double(call, k) && cpg_read_double(call, k, &w->fill))) cpg_decline(call);
}

static bool read_nan_condition(const cpg_call *call, int k, cpg_window *w) {
  static const char *const names[] = {"includenan", "omitnan", "includemissing", "omitmissing",
                                      NULL};
  const int place = place_among(call, k, names);
  if (place < 0 || (place > 1 && !CPG_SINCE_OCTAVE(10))) return false;
  w->omit_nan = place % 2;
  return true;
}

static void read_dimension(cpg_call *call, int k, cpg_window *w) {
  if (!is_double(call, k)) cpg_decline(call);
  w->axis = cpg_count_at(call, k) == 0 ? -1 : cpg_axis_or(call, k, -1);
}

static void read_pair(cpg_call *call, int k, cpg_window *w) {
  enum { ENDPOINTS, DIM, NANCOND, METHOD };
  static const char *const names[] = {"Endpoints", "dim", "nancond", "method", NULL};
  static const char *const methods[] = {"mean", "median", NULL};
  const int name = place_among(call, k, names), method = place_among(call, k + 1, methods);
  if (name == ENDPOINTS)
    read_ends(call, k + 1, w);
  else if (name == DIM)
    read_dimension(call, k + 1, w);
  else if (name == METHOD && method >= 0 && CPG_SINCE_OCTAVE(10) &&
           call->datum == CPG_WINDOW_MEAN_DEVIATION)
    w->statistic = method == 0 ? CPG_WINDOW_MEAN_DEVIATION : CPG_WINDOW_MEDIAN_DEVIATION;
  else if (name != NANCOND || !read_nan_condition(call, k + 1, w))
    cpg_decline(call);
}

/* A dimension and a condition may stand alone, until both have. */
static void read_options(cpg_call *call, cpg_window *w) {
  int k = 2;
  if (w->statistic == CPG_WINDOW_VARIANCE && is_double(call, k) &&
      (cpg_count_at(call, k) > 0 || !CPG_SINCE_OCTAVE(10))) {
    const int64_t normalization = cpg_integer_or(call, k++, 0);
    if (normalization != 0 && normalization != 1 && CPG_SINCE_OCTAVE(10)) cpg_decline(call);
    w->unbiased = normalization == 0;
  }
  for (bool has_dimension = false, has_condition = false; k < call->count; k++) {
    const bool only_pairs = has_dimension && has_condition;
    if (!only_pairs && !cpg_is_text(call, k)) {
      read_dimension(call, k, w);
      has_dimension = true;
    } else if (!only_pairs && read_nan_condition(call, k, w)) {
      has_condition = true;
    } else {
      read_pair(call, k++, w);
    }
  }
}

static bool is_extremum(const cpg_window *w) {
  return w->statistic == CPG_WINDOW_MIN || w->statistic == CPG_WINDOW_MAX;
}

static bool orders(const cpg_window *w) {
  return is_extremum(w) || w->statistic == CPG_WINDOW_MEDIAN;
}

static cpg_window default_window(int datum) {
  static const double neutral[] = {[CPG_WINDOW_SUM] = 0,
                                   [CPG_WINDOW_PRODUCT] = 1,
                                   [CPG_WINDOW_MIN] = INFINITY,
                                   [CPG_WINDOW_MAX] = -INFINITY};
  cpg_window w = {.statistic = datum == STANDARD_DEVIATION ? CPG_WINDOW_VARIANCE : datum,
                  .axis = -1,
                  .saturate = !CPG_SINCE_OCTAVE(9),
                  .unbiased = true};
  if (datum <= CPG_WINDOW_PRODUCT || is_extremum(&w)) {
    w.ends = CPG_ENDS_FILL;
    w.fill = neutral[datum];
  }
  w.omit_nan = is_extremum(&w) && CPG_SINCE_OCTAVE(10);
  if (datum == CPG_WINDOW_MEAN_DEVIATION && CPG_SINCE_OCTAVE(10))
    w.statistic = CPG_WINDOW_MEDIAN_DEVIATION;
  return w;
}

/* Octave fills a logical array as if it were double. */
static bool fits_logical(const cpg_window *w) {
  return w->ends != CPG_ENDS_FILL || w->fill == 0 || w->fill == 1 ||
         (w->statistic == CPG_WINDOW_MIN && !(w->fill < 1)) ||
         (w->statistic == CPG_WINDOW_MAX && !(w->fill > 0));
}

/* Otherwise Octave raises an error, or gives what is no moving statistic. */
static bool suits(const cpg_array *x, const cpg_window *w) {
  const int64_t width = w->before + 1 + w->after;
  const cpg_dtype dtype = cpg_dtype_of(x);
  if (cpg_count(x) == 0) return false;
  if (w->statistic == CPG_WINDOW_VARIANCE && !cpg_is_floating(dtype) && CPG_SINCE_OCTAVE(9))
    return false;
  if (dtype == CPG_BOOL && orders(w) && !fits_logical(w)) return false;
  return CPG_SINCE_OCTAVE(10) || (width > 1 && width <= cpg_dim(x, w->axis));
}

/* Octave takes pieces of a complex array, and any that has no imaginary part is ordered by sign. */
static bool may_be_ordered_as_real(cpg_call *call, cpg_array *x, const cpg_window *w) {
  cpg_scope *s = &call->scope;
  return cpg_is_complex(cpg_dtype_of(x)) &&
         (orders(w) || w->statistic == CPG_WINDOW_MEDIAN_DEVIATION) &&
         cpg_holds_anywhere(call, CPG_OP_eq, cpg_in_unary(s, CPG_OP_imag, x), cpg_in_double(s, 0));
}

/* Only from the array itself: what is wrapped round from the other end is left to the statistic. */
static cpg_array *spread_nan(cpg_scope *s, cpg_array *x, cpg_window w, cpg_array *y) {
  w.statistic = CPG_WINDOW_MAX;
  if (w.ends != CPG_ENDS_DISCARD) w.ends = CPG_ENDS_SHRINK;
  cpg_array *is_nan = cpg_in_unary(s, CPG_OP_isnan, x);
  cpg_array *has_nan = CPG_IN(s, cpg_moving, is_nan, &w);
  cpg_array *nan = cpg_in_cast(s, cpg_in_double(s, NAN), cpg_real_dtype(cpg_dtype_of(x)));
  return cpg_in_select(s, has_nan, nan, y);
}

static cpg_array *moving(cpg_scope *s, cpg_array *x, cpg_window w) {
  const cpg_dtype dtype = cpg_dtype_of(x);
  const bool deviates = w.statistic >= CPG_WINDOW_MEAN_DEVIATION;
  const bool skips_nan = is_extremum(&w) || (deviates && CPG_SINCE_OCTAVE(9));
  const bool spreads_nan = skips_nan && !w.omit_nan && CPG_SINCE_OCTAVE(10);
  if (orders(&w) && dtype == CPG_BOOL && w.ends == CPG_ENDS_FILL && w.fill != 0 && w.fill != 1)
    w.ends = CPG_ENDS_SHRINK;
  if (!orders(&w) && dtype == CPG_BOOL) x = cpg_in_cast(s, x, CPG_FLOAT64);
  if (deviates && skips_nan) {
    w.omit_nan = true;
    if (w.ends == CPG_ENDS_FILL && isnan(w.fill) && !cpg_is_integer(dtype))
      w.ends = CPG_ENDS_SHRINK;
  }
  cpg_array *y = CPG_IN(s, cpg_moving, x, &w);
  return spreads_nan && cpg_is_floating(dtype) ? spread_nan(s, x, w, y) : y;
}

/* Octave squeezes the result. Before that, older ones move the axis to the front a second time,
 * instead of back. */
static cpg_array *arranged(cpg_scope *s, cpg_array *y, int axis) {
  int order[CPG_MAX_RANK];
  for (int k = 0; k < cpg_rank(y); k++) order[k] = k == 0 ? axis : k - (k <= axis);
  for (int turn = 0; turn < 2 && axis > 1 && !CPG_SINCE_OCTAVE(10); turn++)
    y = CPG_IN(s, cpg_permute, y, cpg_rank(y), order);
  const cpg_shape shape = cpg_octave_shape(y);
  if (shape.rank == 2 || cpg_count(y) == 0) return y;
  cpg_shape kept = {0, {0}};
  for (int k = 0; k < shape.rank; k++)
    if (shape.dims[k] != 1) kept.dims[kept.rank++] = shape.dims[k];
  return cpg_in_reshape(s, y, kept);
}

static void run_moving(cpg_call *call) {
  cpg_scope *s = &call->scope;
  cpg_array *x = cpg_expect(call, 2, INT32_MAX, 1) ? cpg_shaped_argument(call, 0) : NULL;
  cpg_window w = default_window(call->datum);
  if (!x) return;
  read_reach(call, &w);
  read_options(call, &w);
  if (w.axis < 0) w.axis = cpg_default_axis(x);
  if (cpg_count(x) == 0 && CPG_SINCE_OCTAVE(cpg_dim(x, w.axis) == 0 ? 8 : 9)) {
    const cpg_dtype dtype = CPG_SINCE_OCTAVE(10) ? cpg_real_dtype(cpg_dtype_of(x)) : CPG_FLOAT64;
    const cpg_shape shape = cpg_shape_of(x);
    if (w.axis >= shape.rank && !CPG_SINCE_OCTAVE(10)) cpg_decline(call);
    cpg_return(call, CPG_IN(s, cpg_zeros, dtype, &shape));
    return;
  }
  if (!suits(x, &w) || may_be_ordered_as_real(call, x, &w)) cpg_decline(call);
  if (w.omit_nan && !CPG_SINCE_OCTAVE(10)) {
    cpg_warn(call, "", "movfun: \"omitnan\" is not yet implemented, using \"includenan\"");
    w.omit_nan = false;
  }
  cpg_array *y = moving(s, x, w);
  if (call->datum == STANDARD_DEVIATION) y = cpg_in_unary(s, CPG_OP_sqrt, y);
  if (!CPG_SINCE_OCTAVE(8) && cpg_real_dtype(cpg_dtype_of(y)) != CPG_FLOAT64)
    y = cpg_in_cast(s, y, CPG_FLOAT64);
  cpg_return(call, arranged(s, y, w.axis));
}

const cpg_command cpg_octave_window_commands[] = {
    {"movmad", run_moving, CPG_WINDOW_MEAN_DEVIATION, CPG_PLAIN},
    {"movmax", run_moving, CPG_WINDOW_MAX, CPG_PLAIN},
    {"movmean", run_moving, CPG_WINDOW_MEAN, CPG_PLAIN},
    {"movmedian", run_moving, CPG_WINDOW_MEDIAN, CPG_PLAIN},
    {"movmin", run_moving, CPG_WINDOW_MIN, CPG_PLAIN},
    {"movprod", run_moving, CPG_WINDOW_PRODUCT, CPG_PLAIN},
    {"movstd", run_moving, STANDARD_DEVIATION, CPG_PLAIN},
    {"movsum", run_moving, CPG_WINDOW_SUM, CPG_PLAIN},
    {"movvar", run_moving, CPG_WINDOW_VARIANCE, CPG_PLAIN},
    {NULL, NULL, 0, CPG_PLAIN}};
