/* What the integers and samples of cp.random, and Sobol sequences, are made of. */
#include <math.h>

#include "random_streams.h"

/* Past this, a few of so many places are not found by shuffling them all, as CuPy would. */
enum { MOST_SHUFFLED = 1 << 27 };

static cpg_array *in_bits(cpg_scope *s, cpg_curand *curand, cpg_dtype dtype, int64_t count) {
  const cpg_curand_request request = {.kind = CPG_CURAND_BITS, .dtype = dtype, .count = count};
  return CPG_IN(s, cpg_draw_from_curand, curand, &request);
}

/* For each element of an int64 array, a number from 0 to below it. Both are read as unsigned, and a
 * bound of 0 is 2^64. */
static cpg_array *in_below(cpg_scope *s, cpg_array *bounds, cpg_shape shape) {
  cpg_random_stream *stream = cpg_numpy_random_stream();
  cpg_array *keys =
      stream->curand
          ? cpg_in_reshape(s, in_bits(s, stream->curand, CPG_INT64, cpg_shape_count(&shape)), shape)
          : CPG_IN(s, cpg_draw_integers, &stream->source, INT64_MIN, INT64_MAX, &shape);
  return cpg_in_binary(s, CPG_OP_random_below, bounds, keys);
}

static void run_random_below(cpg_call *call) {
  cpg_array *bounds = cpg_expect(call, 1, 1, 1) ? cpg_argument(call, 0) : NULL;
  if (!bounds || cpg_dtype_of(bounds) != CPG_INT64)
    cpg_decline(call);
  else
    cpg_return(call, in_below(&call->scope, bounds, cpg_shape_of(bounds)));
}

static bool read_small_bound(const cpg_call *call, int k, double *bound) {
  cpg_dtype dtype = CPG_BOOL;
  return k >= 0 && cpg_is_weak(call, k, &dtype) && dtype == CPG_INT64 &&
         cpg_value_read(call->arguments[k], bound) == CPG_OK && fabs(*bound) < 0x1p52;
}

static bool fits(cpg_dtype dtype, double least, double greatest) {
  const bool has_sign = cpg_dtype_kind(dtype) == CPG_KIND_SIGNED;
  const double above = ldexp(1, 8 * (int)cpg_dtype_size(dtype) - has_sign);
  return cpg_is_integer(dtype) && least >= (has_sign ? -above : 0) && greatest < above;
}

/* cp.random.randint or integers between small host scalars. Any other call, valid or not, gives
 * false, and is left to the Octave code, which draws the same numbers but takes far longer. */
static void run_usual_integers(cpg_call *call) {
  enum { LOW, HIGH, SIZE, DTYPE, ENDPOINT, KEYWORDS };
  static const char *const names[] = {"low", "high", "size", "dtype", "endpoint", NULL};
  cpg_scope *s = &call->scope;
  int places[KEYWORDS];
  cpg_shape shape = {0};
  cpg_dtype dtype = CPG_INT64;
  bool endpoint = false;
  double low = 0, high = 0;
  call->name = call->datum ? "cp.random.integers" : "cp.random.randint";
  if (!cpg_find_keywords(call, 0, names, places) || !cpg_read_dtype(call, places[DTYPE], &dtype) ||
      !cpg_read_tuple(call, places[SIZE], "\"size\"", &shape))
    return;
  const bool is_host_flag =
      places[ENDPOINT] < 0 || !cpg_value_numpy(call->arguments[places[ENDPOINT]]);
  if (is_host_flag && !cpg_read_flag(call, places[ENDPOINT], "\"endpoint\"", &endpoint)) return;
  const bool is_usual =
      is_host_flag && (places[HIGH] < 0 ? read_small_bound(call, places[LOW], &high)
                                        : read_small_bound(call, places[LOW], &low) &&
                                              read_small_bound(call, places[HIGH], &high));
  high -= !endpoint;
  if (!is_usual || high < low || !fits(dtype, low, high) || cpg_check_shape(&shape) != CPG_OK ||
      cpg_numpy_random_stream()->curand) {
    cpg_return_bool(call, false);
    return;
  }
  cpg_array *x = in_below(s, cpg_in_int64(s, (int64_t)(high - low) + 1), shape);
  x = cpg_in_binary(s, CPG_OP_wrap_plus, x, cpg_in_int64(s, (int64_t)low));
  if (x) cpg_declare_bounds(x, (int64_t)low, (int64_t)high);
  cpg_return_numpy(call, cpg_in_cast(s, x, dtype));
}

/* (LENGTH, COUNT): so many distinct places from 0, in random order. */
static void run_random_places(cpg_call *call) {
  cpg_scope *s = &call->scope;
  cpg_random_stream *stream = cpg_numpy_random_stream();
  int64_t length = 0, count = 0;
  cpg_array *places = NULL;
  if (!cpg_read_integer(call, 0, &length) || !cpg_read_integer(call, 1, &count)) return;
  if (stream->curand && count > 0 && (count == length || length <= MOST_SHUFFLED)) {
    cpg_in_sort(s, in_bits(s, stream->curand, CPG_INT32, length), 0, false, &places);
    places = CPG_IN(s, cpg_slice, places, &(cpg_span){0, 1, count});
    if (places) cpg_declare_bounds(places, 0, length - 1);
  } else {
    places = CPG_IN(s, cpg_draw_places, &stream->source, length, count);
  }
  cpg_return(call, places);
}

/* (): whether cp.random draws from cuRAND. (COUNT, CLASS): a column of its bits. */
static void run_curand_bits(cpg_call *call) {
  static const char *const classes[] = {"uint32", "uint64", NULL};
  cpg_curand *curand = cpg_numpy_random_stream()->curand;
  if (call->count == 0) {
    cpg_return_bool(call, curand != NULL);
    return;
  }
  const int64_t count = cpg_integer_or(call, 0, 0);
  const cpg_dtype dtype = cpg_option_or(call, 1, classes, 0) ? CPG_UINT64 : CPG_UINT32;
  if (!curand || count < 0) cpg_decline(call);
  cpg_return(call, in_bits(&call->scope, curand, dtype, count));
}

/* (CALLER, AXES, BITS, [STREAM]): scrambled by that stream, or with [] by the one of cp.random. */
static void run_sobol_directions(cpg_call *call) {
  char caller[64] = "";
  int64_t axes = 0, bits = 0;
  cpg_random_stream *stream = NULL;
  if (call->count > 3)
    stream = cpg_kind_at(call, 3) == CPG_VALUE_FULL ? cpg_numpy_random_stream()
                                                    : cpg_read_random_stream(call, 3);
  if (!cpg_read_text(call, 0, caller, sizeof caller) || !cpg_read_integer(call, 1, &axes) ||
      !cpg_read_integer(call, 2, &bits))
    return;
  cpg_array *directions = NULL;
  cpg_random_source *scrambler = stream ? &stream->source : NULL;
  if (cpg_check_for(call, caller,
                    cpg_sobol_directions((int)axes, (int)bits, scrambler, &directions)))
    cpg_return(call, cpg_in_adopt(&call->scope, directions));
}

/* (DIRECTIONS, GRAY, FIRST, STEP, COUNT, [PLACES]) */
static void run_sobol_points(cpg_call *call) {
  cpg_scope *s = &call->scope;
  cpg_array *directions = cpg_expect(call, 5, 6, 1) ? cpg_argument(call, 0) : NULL;
  cpg_array *places = call->count > 5 ? cpg_in_cast(s, cpg_argument(call, 5), CPG_INT64) : NULL;
  cpg_sobol_span span = {.gray = cpg_integer_or(call, 1, 0) != 0};
  span.first = (uint64_t)cpg_integer_or(call, 2, 0);
  span.step = (uint64_t)cpg_integer_or(call, 3, 1);
  span.count = cpg_integer_or(call, 4, 0);
  cpg_return(call, CPG_IN(s, cpg_sobol_points, directions, &span, places));
}

const cpg_command cpg_toolboxes_random_indices_commands[] = {
    {"random_below", run_random_below, 0, CPG_PLAIN},
    {"usual_randint", run_usual_integers, false, CPG_NUMPY},
    {"usual_integers", run_usual_integers, true, CPG_NUMPY},
    {"random_places", run_random_places, 0, CPG_PLAIN},
    {"curand_bits", run_curand_bits, 0, CPG_PLAIN},
    {"sobol_directions", run_sobol_directions, 0, CPG_PLAIN},
    {"sobol_points", run_sobol_points, 0, CPG_PLAIN},
    {NULL, NULL, 0, CPG_PLAIN}};
