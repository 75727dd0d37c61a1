/* The image package's imfilter, rank filters, erosion and dilation. */
#include <math.h>
#include <stdlib.h>

#include "cpgpu/gradients/toolboxes.h"
#include "image_arguments.h"

enum {
  MOST_SUMMED = 1024 /* a longer kernel goes sooner by the transforms of a convolution */
};

/* A window that was given as an array. Release it with `forget`. */
typedef struct {
  cpg_neighbourhood near;
  int64_t *places;
  double *numbers, *values;
} window;

static void forget(window *w) {
  free(w->places);
  free(w->numbers);
  free(w->values);
}

static cpg_array *real_argument(cpg_call *call, int k) {
  cpg_array *x = cpg_is_full(call, k) ? cpg_argument(call, k) : NULL;
  if (x && !cpg_is_complex(cpg_dtype_of(x))) return x;
  cpg_decline(call);
  return NULL;
}

/* Of at least the image's rank. */
static bool shape_at(cpg_call *call, int k, int rank, cpg_shape *shape) {
  *shape = (cpg_shape){0};
  if (!cpg_is_full(call, k) || !cpg_value_shape(call->arguments[k], shape))
    return cpg_decline(call);
  while (shape->rank < rank) shape->dims[shape->rank++] = 1;
  return cpg_going(call);
}

/* The caller frees them. */
static double *numbers_at(cpg_call *call, int k) {
  if (cpg_count_at(call, k) > CPG_MOST_TAPS) cpg_decline(call);
  if (!cpg_going(call)) return NULL;
  double *numbers = calloc((size_t)cpg_count_at(call, k) + 1, sizeof *numbers);
  if (cpg_check_memory(call, numbers != NULL))
    cpg_check(call, cpg_value_read(call->arguments[k], numbers));
  return numbers;
}

/* As an element of that type holds it. */
static double held_as(double value, cpg_dtype dtype) {
  if (cpg_is_floating(dtype)) return dtype == CPG_FLOAT32 ? (double)(float)value : value;
  if (dtype == CPG_BOOL) return value != 0;
  const double span = ldexp(1, 8 * (int)cpg_dtype_size(dtype));
  const double lowest = cpg_dtype_kind(dtype) == CPG_KIND_SIGNED ? -span / 2 : 0;
  return isnan(value) ? 0 : fmin(fmax(round(value), lowest), lowest + span - 1);
}

/* A name or a scalar, as padarray takes it. False if it is neither, or no double holds it. */
static bool find_padding(cpg_call *call, int k, cpg_dtype dtype, cpg_neighbourhood *near) {
  static const char *const names[] = {"zeros",     "replicate", "circular",
                                      "symmetric", "reflect",   NULL};
  const int place = cpg_place_among(call, k, names);
  near->edge = place < 0 ? CPG_EDGE_FILL : (cpg_edge)place;
  near->fill = 0;
  if (place >= 0) return true;
  if (!cpg_is_full(call, k) || cpg_count_at(call, k) != 1 ||
      cpg_value_read(call->arguments[k], &near->fill) != CPG_OK ||
      (isnan(near->fill) && dtype == CPG_BOOL) ||
      (cpg_is_integer(cpg_real_dtype_at(call, k)) && fabs(near->fill) >= 0x1p53))
    return false;
  near->fill = held_as(near->fill, dtype);
  return true;
}

/* (PADDING, X): the edge and the fill, or two empty arrays. */
static void run_padding(cpg_call *call) {
  cpg_neighbourhood near;
  if (!cpg_expect(call, 2, 2, 2)) return;
  const int64_t count = find_padding(call, 0, cpg_real_dtype_at(call, 1), &near);
  const double results[] = {near.edge, near.fill};
  for (int k = 0; k < 2; k++)
    cpg_return_host(call, CPG_FLOAT64, &(cpg_shape){2, {count, count}}, &results[k]);
}

/* The window of an even length has its centre before the middle. */
static void centre(cpg_neighbourhood *near) {
  for (int axis = 0; axis < near->size.rank; axis++)
    near->before[axis] = (near->size.dims[axis] - 1) / 2;
  near->count = cpg_shape_count(&near->size);
}

/* Makes taps of the nonzero `numbers`, which take their `values` along. */
static bool find_taps(cpg_call *call, window *w, int64_t count, bool is_reflected) {
  w->places = calloc((size_t)count + 1, sizeof *w->places);
  if (!cpg_check_memory(call, w->places != NULL) || !w->places) return false;
  w->near.count = 0;
  for (int64_t k = 0; k < count; k++) {
    if (w->numbers[k] == 0) continue;
    if (w->values) w->values[w->near.count] = w->values[k];
    w->places[w->near.count++] = is_reflected ? count - 1 - k : k;
  }
  w->near.places = w->places;
  w->near.values = w->values;
  return true;
}

static void reverse_taps(window *w) {
  for (int64_t k = 0, other = w->near.count - 1; k < other; k++, other--) {
    const int64_t place = w->places[k];
    w->places[k] = w->places[other];
    w->places[other] = place;
    if (!w->values) continue;
    const double value = w->values[k];
    w->values[k] = w->values[other];
    w->values[other] = value;
  }
}

static bool read_filter_options(cpg_call *call, cpg_dtype dtype, cpg_neighbourhood *near,
                                bool *is_whole, bool *convolves) {
  enum { SAME, FULL, CORR, CONV };
  static const char *const names[] = {"same",      "full",      "corr",     "conv",
                                      "symmetric", "replicate", "circular", NULL};
  for (int k = 2; k < call->count; k++) {
    const int place = cpg_place_among(call, k, names);
    if (place == SAME || place == FULL)
      *is_whole = place == FULL;
    else if (place == CORR || place == CONV)
      *convolves = place == CONV;
    else if ((place < 0 && cpg_is_text(call, k)) || !find_padding(call, k, dtype, near))
      return cpg_decline(call);
  }
  return true;
}

static cpg_array *by_convolution(cpg_call *call, cpg_array *x, const cpg_neighbourhood *near,
                                 cpg_dtype working, bool is_whole, bool convolves) {
  cpg_scope *s = &call->scope;
  cpg_array *f = cpg_in_cast(s, cpg_argument(call, 1), working);
  const int64_t backwards[] = {-1, -near->size.dims[0], 0};
  if (!convolves) f = CPG_IN(s, cpg_strided, f, &near->size, near->count - 1, backwards);
  cpg_array *padded = cpg_in_cast(s, CPG_IN(s, cpg_pad_around, x, near), working);
  cpg_array *y =
      CPG_IN(s, cpg_convolve, padded, f, is_whole ? CPG_CONVOLVE_SAME : CPG_CONVOLVE_VALID);
  return cpg_in_cast(s, CPG_IN(s, cpg_let_narrow, y), cpg_dtype_of(x));
}

static void run_imfilter(cpg_call *call) {
  cpg_array *x = cpg_expect(call, 2, INT32_MAX, 1) ? real_argument(call, 0) : NULL;
  if (!x) return;
  const cpg_dtype dtype = cpg_dtype_of(x), given = cpg_real_dtype_at(call, 1);
  window w = {.near.result = cpg_octave_shape(x)};
  bool is_whole = false, convolves = false;
  cpg_dtype own = CPG_BOOL;
  if (!shape_at(call, 1, 0, &w.near.size) || w.near.size.rank > 2 || cpg_count_at(call, 1) == 0 ||
      given == CPG_BOOL || cpg_count(x) == 0 || w.near.result.rank > 3 ||
      (cpg_dim(x, 2) != 1 && cpg_dim(x, 2) != 3) || !cpg_value_dtype(call->arguments[1], &own) ||
      (cpg_is_complex(own) && !cpg_is_floating(dtype)) ||
      !read_filter_options(call, dtype, &w.near, &is_whole, &convolves)) {
    cpg_decline(call);
    return;
  }
  shape_at(call, 1, w.near.result.rank, &w.near.size);
  centre(&w.near);
  const cpg_dtype working =
      dtype == CPG_FLOAT32 || given == CPG_FLOAT32 ? CPG_FLOAT32 : CPG_FLOAT64;
  /* The taps of a sum are read on the host, where no tape follows. */
  const bool is_traced = cpg_taping && cpg_is_traced(cpg_argument(call, 1));
  if (is_whole || is_traced || cpg_is_complex(own) || w.near.count > MOST_SUMMED) {
    cpg_return(call, by_convolution(call, x, &w.near, working, is_whole, convolves));
    return;
  }
  w.numbers = numbers_at(call, 1);
  w.values = numbers_at(call, 1);
  /* The host skips zeros, and adds from the last element of a window to the first. */
  for (int64_t k = 0; w.numbers && k < w.near.count; k++)
    w.numbers[k] = held_as(w.numbers[k], working);
  if (w.numbers && w.values && find_taps(call, &w, w.near.count, convolves)) {
    if (!convolves) reverse_taps(&w);
    const cpg_summing how = {working, dtype, CPG_ADD_FUSED, true};
    cpg_return(call, CPG_IN(&call->scope, cpg_traced_sum_filter, x, &w.near, &how));
  }
  forget(&w);
}

/* A column for each result, of its taps plus their heights, in order. */
static cpg_array *sorted_windows(cpg_scope *s, cpg_array *x, const cpg_neighbourhood *near) {
  const cpg_shape column = {1, {near->count}};
  cpg_array *all = CPG_IN(s, cpg_window_columns, x, near);
  cpg_array *heights =
      cpg_in_cast(s, CPG_IN(s, cpg_upload, CPG_FLOAT64, &column, near->values), cpg_dtype_of(x));
  all = cpg_in_binary(s, cpg_dtype_of(x) == CPG_BOOL ? CPG_OP_or : CPG_OP_plus, all, heights);
  return cpg_in_sort(s, all, 0, false, NULL);
}

/* `nth` counts from 1. */
static cpg_array *ordered(cpg_scope *outer, cpg_array *x, const cpg_neighbourhood *near,
                          int64_t nth) {
  if (!near->values) return CPG_IN(outer, cpg_rank_filter, x, near, nth - 1);
  cpg_scope s = cpg_open_within(outer);
  cpg_array *y = cpg_in_take(&s, sorted_windows(&s, x, near), 0, cpg_in_int64(&s, nth - 1));
  return cpg_close_into(outer, &s, cpg_in_reshape(&s, y, near->result));
}

/* Takes the domain from argument `k`, unless that is -1 and its size is set. A scalar is the length
 * of every side. Declines NaN, whose place in the order depends on the steps of the package's
 * search. */
static bool read_domain(cpg_call *call, cpg_array *x, int k, window *w) {
  cpg_neighbourhood *near = &w->near;
  near->result = cpg_octave_shape(x);
  if (k >= 0 && cpg_count_at(call, k) == 1) {
    near->size.rank = near->result.rank;
    const int64_t length = cpg_integer_or(call, k, 0);
    for (int axis = 0; axis < near->size.rank; axis++) near->size.dims[axis] = length;
    k = -1;
  } else if (k >= 0) {
    shape_at(call, k, 0, &near->size);
  }
  bool is_valid = near->size.rank == near->result.rank && !isnan(near->fill);
  for (int axis = 0; axis < near->size.rank; axis++)
    is_valid &= near->size.dims[axis] >= 1 && near->size.dims[axis] <= cpg_dim(x, axis);
  if (!is_valid || !cpg_going(call)) return cpg_decline(call);
  centre(near);
  if (k >= 0) {
    w->numbers = numbers_at(call, k);
    if (!w->numbers) return false;
    for (int64_t i = 0; i < near->count; i++) is_valid &= !isnan(w->numbers[i]);
    is_valid = is_valid && find_taps(call, w, near->count, false);
  }
  return (is_valid && near->count > 0 && cpg_check(call, cpg_refuse_nan(x))) || cpg_decline(call);
}

/* Leaves none if all are zero. */
static bool read_heights(cpg_call *call, int k, int like, double most, window *w) {
  cpg_shape shape, wanted;
  if (!shape_at(call, k, 0, &shape) || !shape_at(call, like, 0, &wanted) ||
      !cpg_same_shape(&shape, &wanted) || cpg_real_dtype_at(call, k) == CPG_BOOL)
    return cpg_decline(call);
  free(w->values);
  w->values = numbers_at(call, k);
  bool is_flat = true;
  for (int64_t i = 0; w->values && i < cpg_count_at(call, k); i++) {
    if (!(fabs(w->values[i]) < most)) return cpg_decline(call);
    is_flat &= w->values[i] == 0;
  }
  if (is_flat) {
    free(w->values);
    w->values = NULL;
  }
  return cpg_going(call);
}

/* The datum is the highest rank. */
static void run_ordfilt(cpg_call *call) {
  cpg_array *x = cpg_expect(call, 3, INT32_MAX, 1) ? real_argument(call, 0) : NULL;
  const int64_t nth = cpg_integer_or(call, 1, 0);
  window w = {0};
  for (int k = 3; k < call->count && cpg_going(call); k++) {
    if (!cpg_is_text(call, k) && cpg_count_at(call, k) != 1)
      read_heights(call, k, 2, 0x1p53, &w);
    else if (!find_padding(call, k, cpg_dtype_of(x), &w.near))
      cpg_decline(call);
  }
  if (cpg_going(call) && read_domain(call, x, 2, &w)) {
    if (nth < 1 || nth > w.near.count || w.near.size.rank > call->datum) cpg_decline(call);
    cpg_return(call, ordered(&call->scope, x, &w.near, nth));
  }
  forget(&w);
}

static void run_medfilt2(cpg_call *call) {
  cpg_scope *s = &call->scope;
  cpg_array *x = cpg_expect(call, 1, 3, 1) ? real_argument(call, 0) : NULL;
  window w = {.near.size = {2, {3, 3}}};
  int domain = -1;
  for (int k = 1; k < call->count && cpg_going(call); k++) {
    if (cpg_is_text(call, k) || cpg_count_at(call, k) == 1) {
      if (!find_padding(call, k, cpg_dtype_of(x), &w.near)) cpg_decline(call);
    } else if (cpg_real_dtype_at(call, k) == CPG_BOOL) {
      domain = k;
    } else if (shape_at(call, k, 0, &w.near.size) && w.near.size.rank == 2) {
      cpg_read_integers(call, k, 2, w.near.size.dims, &w.near.size.rank);
      domain = -1;
    } else {
      cpg_decline(call);
    }
  }
  if (cpg_going(call) && read_domain(call, x, domain, &w)) {
    cpg_array *y = ordered(s, x, &w.near, w.near.count / 2 + 1);
    if (w.near.count % 2 == 0) {
      cpg_array *two = cpg_in_double(s, 2), *lower = ordered(s, x, &w.near, w.near.count / 2);
      y = cpg_in_binary(s, CPG_OP_plus, cpg_in_binary(s, CPG_OP_rdivide, lower, two),
                        cpg_in_binary(s, CPG_OP_rdivide, y, two));
    }
    cpg_return(call, y);
  }
  forget(&w);
}

/* The datum of an erosion has these bits. */
enum { DILATES = 1, HAS_HEIGHTS = 2 };

/* `pads` is how many times over the image is padded with the element's reach. */
static bool place_element(cpg_call *call, cpg_array *x, int pads, cpg_neighbourhood *near) {
  const bool dilates = call->datum & DILATES;
  near->result = cpg_octave_shape(x);
  if (!shape_at(call, 1, near->result.rank, &near->size)) return false;
  if (near->size.dims[0] == 0 && near->size.dims[1] == 0 && pads == 1)
    near->size.dims[0] = near->size.dims[1] = 1;
  bool is_valid = near->size.rank == near->result.rank;
  for (int axis = 0; is_valid && axis < near->size.rank; axis++) {
    const int64_t length = near->size.dims[axis];
    near->before[axis] = pads * ((length - !dilates) / 2);
    near->result.dims[axis] += (pads - 1) * (length - 1);
    is_valid = length > 0 && near->result.dims[axis] >= 0;
  }
  near->fill = !dilates ? INFINITY : cpg_dtype_of(x) == CPG_BOOL ? 0 : -INFINITY;
  return is_valid || cpg_count(x) == 0 || cpg_decline(call);
}

/* (IMAGE, SE, SHAPE), and for a part of a strel object its heights. */
static void run_morphology(cpg_call *call) {
  static const char *const shapes[] = {"valid", "same", "full", NULL};
  const bool dilates = call->datum & DILATES, has_heights = call->datum & HAS_HEIGHTS;
  cpg_array *x = cpg_expect(call, 2, 3 + has_heights, 1) ? real_argument(call, 0) : NULL;
  const int64_t count = cpg_count_at(call, 1);
  window w = {0};
  if (!place_element(call, x, cpg_option_or(call, 2, shapes, 1), &w.near)) return;
  if (has_heights && count > 0) read_heights(call, 3, 1, INT32_MAX - 1, &w);
  if (w.values && cpg_dtype_of(x) == CPG_BOOL) cpg_decline(call);
  w.numbers = numbers_at(call, 1);
  for (int64_t k = 0; w.numbers && k < count; k++) {
    if (w.numbers[k] != 0 && w.numbers[k] != 1) cpg_decline(call);
    if (w.values) w.values[k] = (dilates ? 1 : -1) * held_as(w.values[k], cpg_dtype_of(x));
  }
  if (cpg_going(call) && cpg_count(x) == 0) {
    cpg_return(call, x);
  } else if (w.numbers && find_taps(call, &w, count, dilates)) {
    if (dilates) reverse_taps(&w);
    /* One tap only shifts the image, whatever its height. */
    const cpg_extremum how = {
        .is_greatest = dilates, .from_first = w.near.count == 1, .saturates = true};
    if (how.from_first) w.near.values = NULL;
    cpg_return(call, CPG_IN(&call->scope, cpg_extremum_filter, x, &w.near, &how));
  }
  forget(&w);
}

const cpg_command cpg_toolboxes_image_filters_commands[] = {
    {"padding_of", run_padding, 0, CPG_PLAIN},
    {"imfilter", run_imfilter, 0, CPG_PLAIN},
    {"ordfilt2", run_ordfilt, 2, CPG_PLAIN},
    {"ordfiltn", run_ordfilt, CPG_MAX_RANK, CPG_PLAIN},
    {"medfilt2", run_medfilt2, 0, CPG_PLAIN},
    {"imerode", run_morphology, 0, CPG_PLAIN},
    {"imdilate", run_morphology, DILATES, CPG_PLAIN},
    {"imerode_with_heights", run_morphology, HAS_HEIGHTS, CPG_PLAIN},
    {"imdilate_with_heights", run_morphology, DILATES | HAS_HEIGHTS, CPG_PLAIN},
    {NULL, NULL, 0, CPG_PLAIN}};
