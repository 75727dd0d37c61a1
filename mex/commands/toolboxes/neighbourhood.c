/* Sums, reconstruction and padding under Octave's rules, for methods that read their own options.
 *
 *   (CALLER, X, SIZE, BEFORE, RESULT, TAPS, VALUES, EDGE, FILL, KIND, ...)
 *
 * The seven after X are those of a `cpg_neighbourhood`, on the host. TAPS counts from 1, and is ":"
 * for all. VALUES is ":" for none. What follows KIND is told beside its function. */
#include <stdlib.h>

#include "cpgpu/gradients/toolboxes.h"
#include "cpgpu/toolboxes/neighbourhood.h"
#include "mex/numpy.h"

enum { CALLER, ARRAY, SIZE, BEFORE, RESULT, TAPS, VALUES, EDGE, FILL, KIND, FIRST_OPTION };
enum { NAME_CAPACITY = 64 };

/* NULL for a colon. The caller frees it. */
static double *numbers_at(cpg_call *call, int k) {
  if (!cpg_going(call) || cpg_is_colon(call, k)) return NULL;
  double *numbers = calloc((size_t)cpg_count_at(call, k) + 1, sizeof *numbers);
  if (cpg_check_memory(call, numbers != NULL))
    cpg_check(call, cpg_value_read(call->arguments[k], numbers));
  return numbers;
}

static int64_t *places_at(cpg_call *call, int k) {
  double *numbers = numbers_at(call, k);
  if (!numbers) return NULL;
  const int64_t count = cpg_count_at(call, k);
  int64_t *places = calloc((size_t)count + 1, sizeof *places);
  cpg_check_memory(call, places != NULL);
  for (int64_t i = 0; places && i < count; i++)
    places[i] = numbers[i] >= 1 && numbers[i] < 0x1p62 ? (int64_t)numbers[i] - 1 : -1;
  free(numbers);
  return places;
}

static bool read_shape(cpg_call *call, int k, cpg_shape *shape) {
  return cpg_read_integers(call, k, CPG_MAX_RANK, shape->dims, &shape->rank) &&
         cpg_check(call, cpg_check_shape(shape));
}

static bool read_window(cpg_call *call, cpg_neighbourhood *near) {
  int rank = 0;
  if (!read_shape(call, SIZE, &near->size) || !read_shape(call, RESULT, &near->result) ||
      !cpg_read_integers(call, BEFORE, CPG_MAX_RANK, near->before, &rank))
    return false;
  near->edge = (cpg_edge)cpg_integer_or(call, EDGE, 0);
  near->fill = cpg_double_or(call, FILL, 0);
  near->count = cpg_is_colon(call, TAPS) ? cpg_shape_count(&near->size) : cpg_count_at(call, TAPS);
  if (!cpg_is_colon(call, VALUES) && cpg_count_at(call, VALUES) != near->count) cpg_decline(call);
  return cpg_going(call);
}

/* (WORKING, RESULT), which name types. */
static cpg_status sum(cpg_call *call, cpg_array *x, const cpg_neighbourhood *near,
                      cpg_array **out) {
  cpg_summing how = {.addition = CPG_ADD_FUSED, .saturates = true};
  if (!cpg_read_dtype(call, FIRST_OPTION, &how.working) ||
      !cpg_read_dtype(call, FIRST_OPTION + 1, &how.result))
    return CPG_ERROR_ARGUMENT;
  return cpg_traced_sum_filter(x, near, &how, out);
}

/* (LIMIT) */
static cpg_status reconstruct(cpg_call *call, cpg_array *x, const cpg_neighbourhood *near,
                              cpg_array **out) {
  cpg_array *limit = cpg_argument(call, FIRST_OPTION);
  return limit ? cpg_reconstruct(x, limit, near, out) : CPG_ERROR_ARGUMENT;
}

static cpg_status pad(cpg_call *call, cpg_array *x, const cpg_neighbourhood *near,
                      cpg_array **out) {
  (void)call;
  return cpg_pad_around(x, near, out);
}

static const char *const kinds[] = {"sum", "reconstruct", "pad", NULL};
static const struct {
  __typeof__(pad) *run;
  int options;
} filters[] = {{sum, 2}, {reconstruct, 1}, {pad, 0}};

static void run_filter(cpg_call *call) {
  char caller[NAME_CAPACITY];
  cpg_neighbourhood near = {0};
  int kind = 0;
  if (!cpg_read_text(call, CALLER, caller, sizeof caller) ||
      !cpg_read_option(call, KIND, kinds, &kind) ||
      !cpg_expect(call, FIRST_OPTION + filters[kind].options, FIRST_OPTION + filters[kind].options,
                  1) ||
      !read_window(call, &near))
    return;
  cpg_array *x = cpg_argument(call, ARRAY), *y = NULL;
  int64_t *places = places_at(call, TAPS);
  double *values = numbers_at(call, VALUES);
  near.places = places;
  near.values = values;
  if (cpg_going(call)) cpg_check_for(call, caller, filters[kind].run(call, x, &near, &y));
  free(places);
  free(values);
  if (!cpg_going(call)) {
    cpg_release(y);
    return;
  }
  cpg_return(call, cpg_in_adopt(&call->scope, y));
}

/* (X, WIDTH, DIM, SHRINKS, OMITS_NAN): the moving median of medfilt1. */
static void run_moving_median(cpg_call *call) {
  cpg_array *x = cpg_expect(call, 5, 5, 1) ? cpg_argument(call, 0) : NULL;
  const int64_t width = cpg_integer_or(call, 1, 1);
  const cpg_window window = {.statistic = CPG_WINDOW_MEDIAN,
                             .axis = cpg_axis_or(call, 2, 0),
                             .before = width / 2,
                             .after = (width - 1) / 2,
                             .ends =
                                 cpg_integer_or(call, 3, 0) ? CPG_ENDS_SHRINK : CPG_ENDS_DISCARD,
                             .omit_nan = cpg_integer_or(call, 4, 0) != 0};
  cpg_return(call, CPG_IN(&call->scope, cpg_moving, x, &window));
}

const cpg_command cpg_toolboxes_neighbourhood_commands[] = {
    {"neighbourhood_filter", run_filter, 0, CPG_PLAIN},
    {"moving_median", run_moving_median, 0, CPG_PLAIN},
    {NULL, NULL, 0, CPG_PLAIN}};
