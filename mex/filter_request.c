#include "filter_request.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MODE_LETTERS = 16, NAME_LETTERS = 64 };

static int keyword_at(const cpg_filter_request *r, int k) {
  for (int i = 0; cpg_is_text(r->call, k) && r->names[i]; i++)
    if (cpg_is_option(r->call, k, r->names[i])) return i;
  return -1;
}

static bool is_positional(const cpg_filter_request *r, int k) {
  if (k >= r->call->count || !r->names[k]) return false;
  const bool takes_text = strcmp(r->names[k], "output") == 0 || strcmp(r->names[k], "mode") == 0;
  return !cpg_is_text(r->call, k) || (takes_text && keyword_at(r, k) < 0);
}

static bool is_none(const cpg_call *call, int k) {
  cpg_shape shape;
  return cpg_kind_at(call, k) == CPG_VALUE_FULL && cpg_value_shape(call->arguments[k], &shape) &&
         shape.dims[0] == 0 && shape.dims[1] == 0;
}

bool cpg_find_request(cpg_filter_request *r, cpg_call *call, const char *const *names) {
  static char name[NAME_LETTERS];
  snprintf(name, sizeof name, "cupyx.scipy.%s", call->name);
  call->name = name;
  *r = (cpg_filter_request){.call = call, .names = names};
  int first = 0;
  while (is_positional(r, first)) first++;
  /* What is left is pairs, unless it is a misspelt keyword, which this reports. */
  if (first < call->count && !cpg_is_text(call, first))
    return cpg_refuse(call, "argument %d must be a keyword", first + 1);
  if (!cpg_find_keywords(call, first, names, r->places)) return false;
  for (int k = 0; k < first; k++) {
    if (r->places[k] >= 0) return cpg_refuse(call, "\"%s\" is given twice", names[k]);
    if (!is_none(call, k)) r->places[k] = k;
  }
  return true;
}

static int index_of(const cpg_filter_request *r, const char *name) {
  for (int i = 0; r->names[i]; i++)
    if (strcmp(r->names[i], name) == 0) return i;
  return -1;
}

int cpg_request_place(const cpg_filter_request *r, const char *name) {
  const int i = index_of(r, name);
  return i < 0 || !cpg_going(r->call) ? -1 : r->places[i];
}

void *cpg_request_memory(cpg_filter_request *r, int64_t count, size_t bytes) {
  if (!cpg_going(r->call)) return NULL;
  void **block = calloc(1, sizeof(void *) + (size_t)count * bytes);
  if (!block) {
    cpg_check_memory(r->call, false);
    return NULL;
  }
  *block = r->memory;
  r->memory = block;
  return block + 1;
}

void cpg_close_request(cpg_filter_request *r, cpg_array *y) {
  while (r->memory) {
    void *block = r->memory;
    r->memory = *(void **)block;
    free(block);
  }
  cpg_return_numpy(r->call, y);
}

static void download_part(cpg_call *call, cpg_array *x, cpg_operation part, double *to) {
  cpg_scope s = cpg_open_within(&call->scope);
  x = cpg_in_astype(&s, cpg_in_ufunc(&s, part, x, NULL), CPG_FLOAT64);
  cpg_check(call, cpg_close_and_read(&s, x, CPG_FLOAT64, to));
}

bool cpg_request_array(cpg_filter_request *r, const char *name, cpg_host_array *array) {
  cpg_call *call = r->call;
  const int k = cpg_request_place(r, name);
  *array = (cpg_host_array){0};
  if (k < 0) {
    cpg_refuse(call, "\"%s\" must be given", name);
    return false;
  }
  const cpg_value *value = call->arguments[k];
  const cpg_value_kind kind = cpg_kind_at(call, k);
  cpg_dtype dtype = CPG_BOOL;
  cpg_array *x = NULL;
  if ((kind == CPG_VALUE_FULL || kind == CPG_VALUE_RANGE) && cpg_value_dtype(value, &dtype) &&
      !cpg_is_complex(dtype) && cpg_value_shape(value, &array->shape)) {
    if (array->shape.rank == 2 && array->shape.dims[0] == 1)
      array->shape = (cpg_shape){1, {array->shape.dims[1]}};
  } else {
    x = cpg_numpy_operand(call, k);
    array->shape = cpg_shape_of(x);
    if (array->shape.rank == 0 && kind == CPG_VALUE_FULL) array->shape = (cpg_shape){1, {1}};
  }
  array->count = cpg_shape_count(&array->shape);
  if (array->count > CPG_MOST_TAPS)
    cpg_refuse(call, "\"%s\" has more than %d elements", name, CPG_MOST_TAPS);
  array->real = cpg_request_memory(r, array->count, sizeof(double));
  if (!array->real) return false;
  if (!x) return cpg_check(call, cpg_value_read(value, array->real));
  download_part(call, x, CPG_OP_real, array->real);
  if (cpg_is_complex(cpg_dtype_of(x))) {
    array->imaginary = cpg_request_memory(r, array->count, sizeof(double));
    download_part(call, x, CPG_OP_imag, array->imaginary);
  }
  return cpg_going(call);
}

bool cpg_request_each(cpg_filter_request *r, const char *name, cpg_numbers kind, double otherwise,
                      int count, double *values) {
  for (int k = 0; k < count; k++) values[k] = isinf(otherwise) ? 0 : otherwise;
  if (cpg_request_place(r, name) < 0 && !isinf(otherwise)) return cpg_going(r->call);
  cpg_host_array given;
  if (!cpg_request_array(r, name, &given)) return false;
  if (given.count != 1 && given.count != count)
    return cpg_refuse(r->call, "\"%s\" must be one number%s", name,
                      count > 1 ? ", or one for each axis" : "");
  for (int k = 0; k < count; k++) {
    const double value = given.real[given.count == 1 ? 0 : k];
    const bool is_valid = kind == CPG_FINITE_NUMBERS ? isfinite(value)
                          : isnan(value)             ? kind == CPG_WHOLE_OR_NAN
                                         : fabs(value) <= 0x1p53 && value == trunc(value);
    if (!is_valid || given.imaginary)
      return cpg_refuse(r->call, "\"%s\" must be %s", name,
                        kind == CPG_FINITE_NUMBERS ? "real and finite" : "whole numbers");
    values[k] = value;
  }
  return true;
}

bool cpg_request_tuple(cpg_filter_request *r, const char *name, double otherwise,
                       cpg_shape *tuple) {
  double values[CPG_MAX_RANK] = {0};
  *tuple = (cpg_shape){.rank = r->axes.rank};
  if (!cpg_request_each(r, name, CPG_WHOLE_NUMBERS, otherwise, tuple->rank, values)) return false;
  for (int k = 0; k < tuple->rank; k++) tuple->dims[k] = (int64_t)values[k];
  return true;
}

static bool read_axes(cpg_filter_request *r) {
  const int rank = cpg_rank(r->x);
  if (index_of(r, "axis") >= 0) {
    r->axes.rank = 1;
    cpg_shape axis;
    if (!cpg_request_tuple(r, "axis", -1, &axis)) return false;
    r->axes = axis;
  } else {
    for (r->axes.rank = 0; r->axes.rank < rank; r->axes.rank++)
      r->axes.dims[r->axes.rank] = r->axes.rank;
    if (!cpg_read_tuple(r->call, cpg_request_place(r, "axes"), "\"axes\"", &r->axes)) return false;
  }
  return cpg_normalize_axes(r->call, &r->axes, rank);
}

bool cpg_open_request(cpg_filter_request *r, cpg_call *call, const char *const *names,
                      bool takes_complex) {
  if (!cpg_find_request(r, call, names)) return false;
  if (r->places[0] < 0) return cpg_refuse(call, "\"%s\" must be given", names[0]);
  r->x = cpg_numpy_operand(call, r->places[0]);
  const cpg_dtype dtype = r->output = cpg_dtype_of(r->x);
  const int output = cpg_request_place(r, "output");
  r->has_output = output >= 0;
  if (r->has_output && !cpg_is_text(call, output))
    return cpg_refuse(call, "\"output\" must be a dtype, since arrays are values");
  if (!r->x || !cpg_read_dtype(call, output, &r->output)) return false;
  if (dtype == CPG_FLOAT16 || r->output == CPG_FLOAT16)
    return cpg_refuse(call, "float16 is not supported");
  if (cpg_request_place(r, "cval") >= 0) {
    cpg_host_array cval;
    if (!cpg_request_array(r, "cval", &cval)) return false;
    if (cval.count != 1) return cpg_refuse(call, "\"cval\" must be one number");
    if (cval.imaginary && !cpg_is_complex(dtype))
      return cpg_refuse(call, "\"cval\" must be real, as the input is");
    r->cval[0] = cval.real[0];
    r->cval[1] = cval.imaginary ? cval.imaginary[0] : 0;
  }
  if (!takes_complex && (cpg_is_complex(dtype) || cpg_is_complex(r->output)))
    return cpg_refuse(call, "complex numbers are not supported");
  return read_axes(r);
}

static bool find_edge(const char *name, size_t length, cpg_edge *edge) {
  static const struct {
    const char *name;
    cpg_edge edge;
  } modes[] = {{"reflect", CPG_EDGE_SYMMETRIC},     {"constant", CPG_EDGE_FILL},
               {"nearest", CPG_EDGE_NEAREST},       {"mirror", CPG_EDGE_MIRROR},
               {"wrap", CPG_EDGE_PERIODIC},         {"grid-constant", CPG_EDGE_FILL},
               {"grid-mirror", CPG_EDGE_SYMMETRIC}, {"grid-wrap", CPG_EDGE_PERIODIC}};
  for (size_t k = 0; k < sizeof modes / sizeof *modes; k++)
    if (strlen(modes[k].name) == length && strncmp(modes[k].name, name, length) == 0)
      return *edge = modes[k].edge, true;
  return false;
}

static bool read_edges(cpg_filter_request *r, int count, bool takes_list, cpg_edge *edges) {
  char text[MODE_LETTERS * CPG_MAX_RANK] = "reflect";
  const int k = cpg_request_place(r, "mode");
  if (k >= 0 && !cpg_value_text(r->call->arguments[k], text, sizeof text)) text[0] = 0;
  int listed = 0;
  for (const char *letter = text; *letter; letter++) listed += *letter == ',';
  if (listed > 0 && (!takes_list || listed != count))
    return cpg_refuse(r->call, "\"mode\" must be one mode, %s",
                      takes_list ? "or one for each axis" : "since this filter is not separable");
  const char *name = text;
  for (int axis = 0; axis < count; axis++) {
    const size_t length = strcspn(name, ",");
    if (!find_edge(name, length, &edges[axis]))
      return cpg_refuse(r->call, "\"mode\" must be \"reflect\", \"constant\", \"nearest\", "
                                 "\"mirror\" or \"wrap\"");
    if (listed > 0) name += length + 1;
  }
  return cpg_going(r->call);
}

bool cpg_request_edges(cpg_filter_request *r, int count, cpg_edge *edges) {
  return read_edges(r, count, true, edges);
}

bool cpg_request_edge(cpg_filter_request *r, cpg_edge *edge) {
  return read_edges(r, 1, false, edge);
}

bool cpg_request_window(cpg_filter_request *r, const cpg_shape *shape, const cpg_shape *origin,
                        const cpg_shape *axes, bool is_reflected, cpg_neighbourhood *near) {
  if (!cpg_going(r->call)) return false;
  if (shape->rank != axes->rank)
    return cpg_refuse(r->call, "the window is %d-d, but the filter is %d-d", shape->rank,
                      axes->rank);
  const int rank = cpg_rank(r->x);
  *near = (cpg_neighbourhood){.size.rank = rank, .result = cpg_shape_of(r->x), .count = 1};
  uint32_t used = 0;
  for (int k = 0; k < axes->rank; k++) {
    if (shape->dims[k] < 1 || shape->dims[k] > CPG_MOST_TAPS / near->count)
      return cpg_refuse(r->call, "a window has from 1 to %d elements", CPG_MOST_TAPS);
    near->count *= shape->dims[k];
    used |= 1U << axes->dims[k];
    near->before[axes->rank == rank ? k : axes->dims[k]] =
        is_reflected ? -origin->dims[k] - (shape->dims[k] % 2 == 0) : origin->dims[k];
  }
  for (int axis = 0, k = 0; axis < rank; axis++) {
    const int64_t length = near->size.dims[axis] = used >> axis & 1U ? shape->dims[k++] : 1;
    near->before[axis] += length / 2;
    if (near->before[axis] < 0 || near->before[axis] >= length)
      return cpg_refuse(r->call, "\"origin\" must keep the centre inside the window");
  }
  return true;
}

bool cpg_request_line(cpg_filter_request *r, int axis, int64_t length, int64_t origin,
                      bool is_reflected, cpg_neighbourhood *near) {
  return cpg_request_window(r, &(cpg_shape){1, {length}}, &(cpg_shape){1, {origin}},
                            &(cpg_shape){1, {axis}}, is_reflected, near);
}

bool cpg_request_taps(cpg_filter_request *r, const double *chosen, cpg_tap_choice choice,
                      const double *values, bool is_reflected, cpg_neighbourhood *near) {
  const int64_t all = cpg_shape_count(&near->size);
  int64_t *places = cpg_request_memory(r, all, sizeof *places);
  double *kept = values ? cpg_request_memory(r, all, sizeof *kept) : NULL;
  if (!places || (values && !kept)) return false;
  near->count = 0;
  for (int64_t k = 0; k < all; k++) {
    int64_t place = 0, rest = k;
    for (int axis = near->size.rank - 1; axis >= 0; rest /= near->size.dims[axis--])
      place = place * near->size.dims[axis] + rest % near->size.dims[axis];
    const int64_t own = is_reflected ? all - 1 - place : place;
    if (!(choice == CPG_TAPS_OF_TRUTHS ? chosen[own] != 0 : fabs(chosen[own]) > DBL_EPSILON))
      continue;
    if (kept) kept[near->count] = values[own];
    places[near->count++] = place;
  }
  near->places = places;
  near->values = kept;
  return true;
}
