/* The arguments that SciPy's neighbourhood filters share, for the commands of cupyx.scipy.ndimage.
 * Like the steps of a scope, these functions do nothing once the call has stopped. */
#ifndef CPG_FILTER_REQUEST_H
#define CPG_FILTER_REQUEST_H

#include "cpgpu/toolboxes/neighbourhood.h"
#include "numpy.h"

enum { CPG_MOST_FILTER_KEYWORDS = 12 };

typedef struct {
  cpg_call *call;
  const char *const *names;
  int places[CPG_MOST_FILTER_KEYWORDS];
  void *memory; /* a list of what `cpg_request_memory` gave */
  cpg_array *x;
  cpg_shape axes; /* from "axes" or "axis" */
  cpg_dtype output;
  bool has_output;
  double cval[2];
} cpg_filter_request;

/* Weights or a footprint, on the host. `imaginary` is NULL unless they are complex. */
typedef struct {
  cpg_shape shape;
  int64_t count;
  double *real, *imaginary;
} cpg_host_array;

/* A table's row for a function of cupyx.scipy.ndimage. A command with the function's full name
 * would stand in front of its file, which turns cells into what commands can read. */
#define CPG_NDIMAGE(name, run, datum)                                                              \
  { "ndimage." name, run, datum, CPG_NUMPY }

/* Only finds the arguments. `names` ends with NULL. Whatever this gives, close the request. */
bool cpg_find_request(cpg_filter_request *r, cpg_call *call, const char *const *names);
/* Also reads the array, which is the first, and any output, cval and axes. */
bool cpg_open_request(cpg_filter_request *r, cpg_call *call, const char *const *names,
                      bool takes_complex);
/* Returns `y`, unless the call has stopped. */
void cpg_close_request(cpg_filter_request *r, cpg_array *y);
/* Zeroed, and freed when the request is closed. */
void *cpg_request_memory(cpg_filter_request *r, int64_t count, size_t bytes);

/* Where the argument is, or -1. */
int cpg_request_place(const cpg_filter_request *r, const char *name);
bool cpg_request_array(cpg_filter_request *r, const char *name, cpg_host_array *array);

typedef enum { CPG_WHOLE_NUMBERS, CPG_FINITE_NUMBERS, CPG_WHOLE_OR_NAN } cpg_numbers;
#define CPG_REQUIRED INFINITY
/* `count` numbers, from so many or from one for all. If there are none, each is `otherwise`. */
bool cpg_request_each(cpg_filter_request *r, const char *name, cpg_numbers kind, double otherwise,
                      int count, double *values);
/* A whole number for each of the axes. */
bool cpg_request_tuple(cpg_filter_request *r, const char *name, double otherwise, cpg_shape *tuple);
/* From "mode". A list of them is text in which a comma follows each. */
bool cpg_request_edges(cpg_filter_request *r, int count, cpg_edge *edges);
bool cpg_request_edge(cpg_filter_request *r, cpg_edge *edge);

/* Makes `near` the whole of a window that has `shape` along `axes`. As in SciPy, the shape follows
 * the rising axes, and so does the origin if they are all. */
bool cpg_request_window(cpg_filter_request *r, const cpg_shape *shape, const cpg_shape *origin,
                        const cpg_shape *axes, bool is_reflected, cpg_neighbourhood *near);
/* Likewise along one axis. */
bool cpg_request_line(cpg_filter_request *r, int axis, int64_t length, int64_t origin,
                      bool is_reflected, cpg_neighbourhood *near);

typedef enum {
  CPG_TAPS_OF_TRUTHS, /* where `chosen` is not zero */
  CPG_TAPS_OF_WEIGHTS /* where its magnitude is above the precision of a double */
} cpg_tap_choice;
/* Keeps some taps of a whole window, with their `values` unless that is NULL. They are in C order,
 * which decides how SciPy rounds a sum. */
bool cpg_request_taps(cpg_filter_request *r, const double *chosen, cpg_tap_choice choice,
                      const double *values, bool is_reflected, cpg_neighbourhood *near);

static inline cpg_array *cpg_in_astype(cpg_scope *s, cpg_array *x, cpg_dtype dtype) {
  return CPG_IN(s, cpg_numpy_cast, x, dtype);
}
static inline cpg_array *cpg_in_ufunc(cpg_scope *s, cpg_operation operation, cpg_array *a,
                                      cpg_array *b) {
  return b ? CPG_IN(s, cpg_numpy_binary, operation, a, b)
           : CPG_IN(s, cpg_unary, &cpg_numpy_rules, operation, a);
}

#endif
