/* Labels, distances and statistics of regions: SciPy's functions, and the image package's. */
#include <math.h>
#include <stdlib.h>

#include "cpgpu/toolboxes/regions.h"
#include "image_arguments.h"
#include "spelt_keywords.h"

/* Runs a function of the core that has two results, of which the second may be unwanted. */
#define IN_PAIR(s, second, wanted, function, ...)                                                  \
  ((s)->status == CPG_OK                                                                           \
       ? keep_pair(s, function(__VA_ARGS__, &(s)->made, (wanted) ? (second) : NULL), second)       \
       : NULL)

static cpg_array *keep_pair(cpg_scope *s, cpg_status status, cpg_array **second) {
  cpg_array *first = cpg_scope_keep(s, status);
  *second = cpg_in_adopt(s, *second);
  return first;
}

/* The structure in argument `k`, which the caller frees. If `reversed`, so are its axes. */
static bool *read_structure(cpg_call *call, int k, int rank, bool reversed) {
  const int64_t count = cpg_count_at(call, k);
  cpg_shape shape = {0};
  double *numbers = calloc((size_t)count + 1, sizeof *numbers);
  bool *structure = calloc((size_t)count + 1, sizeof *structure);
  if (cpg_check_memory(call, numbers && structure) && numbers && structure &&
      cpg_read_numbers(call, k, "the structure", INT32_MAX, numbers, &shape)) {
    bool fits = shape.rank == rank;
    for (int axis = 0; axis < shape.rank; axis++) fits &= shape.dims[axis] == 3;
    if (!fits) cpg_refuse(call, "the structure must have the input's rank, and lengths of 3");
    for (int64_t at = 0; at < count && cpg_going(call); at++) {
      int64_t place = reversed ? 0 : at;
      for (int64_t rest = at, axis = 0; reversed && axis < rank; axis++, rest /= 3)
        place = 3 * place + rest % 3;
      structure[place] = numbers[at] != 0;
      if (structure[place] != (numbers[count - 1 - at] != 0))
        cpg_refuse(call, "the structure must be symmetric about its centre");
    }
  }
  free(numbers);
  return structure;
}

static void check_labels_fit(cpg_call *call, int64_t count, cpg_dtype dtype) {
  const int bits = 8 * (int)cpg_dtype_size(dtype) - (cpg_dtype_kind(dtype) == CPG_KIND_SIGNED);
  const int64_t most = dtype == CPG_FLOAT32 ? 1 << 24
                       : bits < 63          ? ((int64_t)1 << bits) - 1
                                            : count;
  if (count > most)
    cpg_refuse(call, "%s cannot hold %lld labels", cpg_dtype_name(dtype), (long long)count);
}

/* SciPy numbers the regions in C order, which is the linear order once the axes are reversed. */
static void run_label(cpg_call *call) {
  static const char *const names[] = {"structure", "output", NULL};
  cpg_scope *s = &call->scope;
  int places[2];
  cpg_dtype dtype = CPG_INT64;
  if (!cpg_find_spelt_keywords(call, 1, names, places) || !cpg_read_dtype(call, places[1], &dtype))
    return;
  cpg_array *x = cpg_numpy_operand(call, 0), *count = NULL;
  if (cpg_dtype_of(x) > CPG_FLOAT64 || dtype > CPG_FLOAT64)
    cpg_refuse(call, "the input and the output cannot be complex or float16");
  if (!cpg_going(call)) return;
  bool *structure = places[0] < 0 ? NULL : read_structure(call, places[0], cpg_rank(x), true);
  cpg_scope inner = cpg_open_within(s);
  x = CPG_IN(&inner, cpg_numpy_cast, x, CPG_BOOL);
  x = CPG_IN(&inner, cpg_reverse_axes, x);
  x = IN_PAIR(&inner, &count, true, cpg_label_regions, x, structure);
  free(structure);
  x = CPG_IN(&inner, cpg_reverse_axes, x);
  if (places[1] >= 0) x = CPG_IN(&inner, cpg_numpy_cast, x, dtype);
  count = cpg_in_cast(&inner, count, CPG_INT64);
  cpg_in_adopt(s, count ? cpg_retain(count) : NULL);
  cpg_return_numpy(call, cpg_close_into(s, &inner, x));
  int64_t found = 0;
  if (!cpg_going(call) || (call->wanted < 2 && dtype == CPG_INT64) ||
      !cpg_check(call, cpg_download(count, CPG_INT64, &found)))
    return;
  check_labels_fit(call, found, dtype);
  cpg_return_double(call, (double)found);
}

static void run_distance_transform(cpg_call *call) {
  static const char *const names[] = {"sampling",  "return_distances", "return_indices",
                                      "distances", "indices",          NULL};
  cpg_scope *s = &call->scope;
  int places[5];
  bool wants_distances = true, wants_indices = false;
  if (!cpg_find_keywords(call, 1, names, places) ||
      !cpg_read_flag(call, places[1], "\"return_distances\"", &wants_distances) ||
      !cpg_read_flag(call, places[2], "\"return_indices\"", &wants_indices))
    return;
  if (!wants_distances && !wants_indices) cpg_refuse(call, "neither result was asked for");
  if (places[3] >= 0 || places[4] >= 0)
    cpg_refuse(call, "arrays are values, so results cannot be written into them");
  cpg_array *x = cpg_numpy_operand(call, 0), *indices = NULL;
  x = CPG_IN(s, cpg_lift, x, 1);
  double spacing[CPG_MAX_RANK];
  for (int axis = 0; axis < CPG_MAX_RANK; axis++) spacing[axis] = 1;
  cpg_read_for_axes(call, places[0], "\"sampling\"", cpg_rank(x), spacing);
  x = cpg_in_unary(s, CPG_OP_not, CPG_IN(s, cpg_numpy_cast, x, CPG_BOOL));
  x = IN_PAIR(s, &indices, wants_indices, cpg_exact_distances, x, spacing);
  if (wants_distances) cpg_return_numpy(call, x);
  if (wants_indices) cpg_return_numpy(call, indices);
}

/* With several outputs, subscripts come one axis at a time. */
static void return_statistic(cpg_call *call, cpg_region_statistic statistic, cpg_array *result) {
  if (statistic < CPG_REGION_CENTRE || call->wanted < 2 || !result) {
    cpg_return_numpy(call, result);
    return;
  }
  cpg_shape shape = cpg_shape_of(result);
  const int64_t axes = shape.dims[--shape.rank];
  if (call->wanted > axes) cpg_refuse(call, "the input has only %lld axes", (long long)axes);
  for (int64_t axis = 0; axis < call->wanted; axis++) {
    cpg_scope *s = &call->scope;
    cpg_array *part = cpg_in_take(s, result, shape.rank, cpg_in_int64(s, axis));
    cpg_return_numpy(call, cpg_in_reshape(s, part, shape));
  }
}

enum { ALL_EXTREMA = -1 };

static void run_statistic(cpg_call *call) {
  static const char *const names[] = {"labels", "index", NULL};
  static const cpg_region_statistic extrema[] = {
      CPG_REGION_MINIMUM, CPG_REGION_MAXIMUM, CPG_REGION_MINIMUM_PLACE, CPG_REGION_MAXIMUM_PLACE};
  int places[2];
  if (!cpg_find_keywords(call, 1, names, places)) return;
  cpg_scope *s = &call->scope;
  cpg_array *x = cpg_numpy_operand(call, 0);
  cpg_array *labels = places[0] < 0 ? NULL : cpg_numpy_operand(call, places[0]);
  cpg_array *index = places[1] < 0 ? NULL : cpg_numpy_operand(call, places[1]);
  if (call->datum != ALL_EXTREMA)
    return_statistic(call, call->datum,
                     CPG_IN(s, cpg_measure_regions, call->datum, x, labels, index));
  for (int k = 0; call->datum == ALL_EXTREMA && k < 4 && (k == 0 || k < call->wanted); k++)
    cpg_return_numpy(call, CPG_IN(s, cpg_measure_regions, extrema[k], x, labels, index));
}

static void return_labels(cpg_call *call, cpg_array *labels, cpg_array *count) {
  cpg_return(call, cpg_in_cast(&call->scope, labels, CPG_FLOAT64));
  cpg_return(call, cpg_in_cast(&call->scope, count, CPG_FLOAT64));
}

/* label_regions (mask, structure) */
static void run_label_regions(cpg_call *call) {
  cpg_scope *s = &call->scope;
  cpg_array *mask = cpg_expect(call, 2, 2, 2) ? cpg_argument(call, 0) : NULL, *count = NULL;
  if (!mask) return;
  mask = cpg_in_reshape(s, mask, cpg_octave_shape(mask));
  bool *structure = read_structure(call, 1, cpg_rank(mask), false);
  cpg_array *labels = IN_PAIR(s, &count, true, cpg_label_regions, mask, structure);
  free(structure);
  return_labels(call, labels, count);
}

/* The first of one or two arguments, which is a real matrix with no NaN, as a mask. */
static cpg_array *read_mask(cpg_call *call) {
  cpg_scope *s = &call->scope;
  cpg_array *x = cpg_expect(call, 1, 2, 2) && cpg_is_full(call, 0) ? cpg_argument(call, 0) : NULL;
  if (!x || cpg_is_complex(cpg_dtype_of(x)) || cpg_octave_shape(x).rank > 2) {
    cpg_decline(call);
    return NULL;
  }
  cpg_check(call, cpg_refuse_nan(x));
  return cpg_in_cast(s, cpg_in_reshape(s, x, cpg_octave_shape(x)), CPG_BOOL);
}

static void run_bwlabel(cpg_call *call) {
  static const bool hexagon[] = {1, 1, 0, 1, 1, 1, 0, 1, 1};
  cpg_scope *s = &call->scope;
  const int64_t neighbours = cpg_integer_or(call, 1, 8);
  if (neighbours != 4 && neighbours != 6 && neighbours != 8) cpg_decline(call);
  cpg_array *mask = read_mask(call), *count = NULL;
  cpg_array *labels = neighbours == 6
                          ? IN_PAIR(s, &count, true, cpg_label_regions, mask, hexagon)
                          : IN_PAIR(s, &count, true, cpg_label_as_bwlabel, mask, neighbours == 8);
  return_labels(call, labels, count);
}

/* Along a vector every metric is the same, and the sweeps miss nothing. */
static cpg_array *distances_in_vector(cpg_scope *s, cpg_array *mask, cpg_array **places) {
  const cpg_shape shape = cpg_shape_of(mask);
  cpg_array *line = cpg_in_flatten(s, mask), *nearest = NULL;
  cpg_array *apart = IN_PAIR(s, &nearest, true, cpg_exact_distances, line, &(double){1});
  nearest = cpg_in_cast(s, cpg_in_reshape(s, nearest, shape), CPG_FLOAT64);
  nearest = cpg_in_binary(s, CPG_OP_plus, nearest, cpg_in_double(s, 1));
  *places = cpg_in_cast(s, nearest, CPG_UINT32);
  apart = cpg_in_select(s, cpg_in_cast(s, nearest, CPG_BOOL), cpg_in_reshape(s, apart, shape),
                        cpg_in_double(s, INFINITY));
  return cpg_in_cast(s, apart, CPG_FLOAT32);
}

static void run_bwdist(cpg_call *call) {
  static const char *const metrics[] = {"euclidean", "chessboard", "cityblock", "quasi-euclidean",
                                        NULL};
  cpg_scope *s = &call->scope;
  const int metric = call->count > 1 ? cpg_place_among(call, 1, metrics) : 0;
  if (metric < 0) cpg_decline(call);
  cpg_array *mask = read_mask(call), *distances = NULL, *places = NULL;
  if (!mask) return;
  if (cpg_count(mask) == 0) {
    distances = cpg_in_cast(s, mask, CPG_FLOAT32);
    places = cpg_in_cast(s, mask, CPG_UINT32);
  } else if (cpg_dim(mask, 0) == 1 || cpg_dim(mask, 1) == 1) {
    distances = distances_in_vector(s, mask, &places);
  } else {
    distances = IN_PAIR(s, &places, call->wanted > 1, cpg_swept_distances, mask, metric);
  }
  cpg_return(call, distances);
  if (places) cpg_return(call, places);
}

#define SCIPY(name, run, datum)                                                                    \
  { "cupyx.scipy.ndimage." name, run, datum, CPG_NUMPY }

const cpg_command cpg_toolboxes_regions_commands[] = {
    SCIPY("label", run_label, 0),
    SCIPY("distance_transform_edt", run_distance_transform, 0),
    SCIPY("sum_labels", run_statistic, CPG_REGION_SUM),
    SCIPY("sum", run_statistic, CPG_REGION_SUM),
    SCIPY("mean", run_statistic, CPG_REGION_MEAN),
    SCIPY("variance", run_statistic, CPG_REGION_VARIANCE),
    SCIPY("standard_deviation", run_statistic, CPG_REGION_DEVIATION),
    SCIPY("minimum", run_statistic, CPG_REGION_MINIMUM),
    SCIPY("maximum", run_statistic, CPG_REGION_MAXIMUM),
    SCIPY("center_of_mass", run_statistic, CPG_REGION_CENTRE),
    SCIPY("minimum_position", run_statistic, CPG_REGION_MINIMUM_PLACE),
    SCIPY("maximum_position", run_statistic, CPG_REGION_MAXIMUM_PLACE),
    SCIPY("extrema", run_statistic, ALL_EXTREMA),
    {"label_regions", run_label_regions, 0, CPG_PLAIN},
    {"bwlabel", run_bwlabel, 0, CPG_PLAIN},
    {"bwdist", run_bwdist, 0, CPG_PLAIN},
    {NULL, NULL, 0, CPG_PLAIN}};
