/* For SciPy's functions that take text by position: an output's dtype, and a mode. */
#ifndef CPG_SPELT_KEYWORDS_H
#define CPG_SPELT_KEYWORDS_H

#include <string.h>

#include "mex/numpy.h"

static inline bool cpg_spells_dtype(const cpg_call *call, int k) {
  cpg_class meaning;
  for (int dtype = 0; dtype < CPG_DTYPE_COUNT; dtype++)
    if (cpg_is_option(call, k, cpg_dtype_name(dtype))) return true;
  return cpg_is_option(call, k, "int") || cpg_is_option(call, k, "float") ||
         cpg_is_option(call, k, "complex") || cpg_is_class(call, k, &meaning);
}

static inline bool cpg_is_spelt_value(const cpg_call *call, int k, const char *const *names,
                                      int i) {
  if (!cpg_is_text(call, k)) return true;
  for (const char *const *name = names; *name; name++)
    if (cpg_is_option(call, k, *name)) return false;
  return strcmp(names[i], "mode") == 0 || strcmp(names[i], "norm") == 0 ||
         (strcmp(names[i], "output") == 0 && (k == call->count - 1 || cpg_spells_dtype(call, k)));
}

/* As `cpg_find_keywords`, but "output", "mode" and "norm" may be given by position. */
static inline bool cpg_find_spelt_keywords(cpg_call *call, int required, const char *const *names,
                                           int *places) {
  int count = 0;
  while (names[count] && required + count < call->count &&
         cpg_is_spelt_value(call, required + count, names, count))
    count++;
  if (required + count < call->count && !cpg_is_text(call, required + count)) {
    cpg_refuse(call, "takes at most %d arguments by position", required + count);
    return false;
  }
  if (!cpg_find_keywords(call, required + count, names, places)) return false;
  for (int i = 0; i < count; i++) {
    cpg_shape shape;
    const int k = required + i;
    if (places[i] >= 0) return cpg_refuse(call, "\"%s\" is given twice", names[i]);
    const bool is_none = cpg_kind_at(call, k) == CPG_VALUE_FULL &&
                         cpg_value_shape(call->arguments[k], &shape) && shape.dims[0] == 0 &&
                         shape.dims[1] == 0;
    if (!is_none) places[i] = k;
  }
  return true;
}

/* The real numbers of argument `k`, of any kind of array, in column-major order. There may be at
 * most `capacity`. `*shape` gets NumPy's shape. */
static inline bool cpg_read_numbers(cpg_call *call, int k, const char *what, int capacity,
                                    double *numbers, cpg_shape *shape) {
  if (!cpg_going(call)) return false;
  if (cpg_count_at(call, k) > capacity)
    return cpg_refuse(call, "%s has more than %d entries", what, capacity);
  cpg_array *x = cpg_value_numpy(call->arguments[k]);
  if (x && !cpg_is_complex(cpg_dtype_of(x))) {
    *shape = cpg_shape_of(x);
    x = CPG_IN(&call->scope, cpg_numpy_cast, x, CPG_FLOAT64);
    return x && cpg_check(call, cpg_download(x, CPG_FLOAT64, numbers));
  }
  if (x || cpg_is_text(call, k) || !cpg_value_shape(call->arguments[k], shape) ||
      cpg_value_read(call->arguments[k], numbers) != CPG_OK)
    return cpg_refuse(call, "%s must be given in real numbers", what);
  if (shape->rank == 2 && shape->dims[0] == 1)
    *shape = (cpg_shape){shape->dims[1] != 1, {shape->dims[1]}};
  return true;
}

/* One number for each of `rank` axes, or one for all. `numbers` is left alone if `k` is -1. */
static inline bool cpg_read_for_axes(cpg_call *call, int k, const char *what, int rank,
                                     double *numbers) {
  double given[CPG_MAX_RANK] = {0};
  cpg_shape shape = {0};
  if (k < 0 || !cpg_read_numbers(call, k, what, CPG_MAX_RANK, given, &shape))
    return cpg_going(call);
  if (shape.rank > 0 && cpg_shape_count(&shape) != rank)
    return cpg_refuse(call, "%s must be one number, or one for each of the %d axes", what, rank);
  for (int axis = 0; axis < rank; axis++) numbers[axis] = given[shape.rank > 0 ? axis : 0];
  return true;
}

#endif
