/* The extremum and rank filters of cupyx.scipy.ndimage and cupyx.scipy.signal, and grey morphology.
 */
#include <math.h>

#include "mex/filter_request.h"

typedef enum {
  ERODE,
  DILATE,
  OPEN,
  CLOSE,
  GRADIENT,
  LAPLACE,
  WHITE_TOPHAT,
  BLACK_TOPHAT
} grey_operation;
enum { BY_RANK, BY_PERCENTILE, MEDIAN };

/* `value` as C converts it: an integer truncates and wraps, and to SciPy a bool is a byte. */
static double converted(double value, cpg_dtype dtype) {
  if (cpg_is_floating(dtype)) return dtype == CPG_FLOAT32 ? (double)(float)value : value;
  if (!isfinite(value)) return 0;
  const double span = ldexp(1, 8 * (int)cpg_dtype_size(dtype));
  const double lowest = cpg_dtype_kind(dtype) == CPG_KIND_SIGNED ? -span / 2 : 0;
  value = fmod(trunc(value), span);
  value += value < lowest ? span : value >= lowest + span ? -span : 0;
  return dtype == CPG_BOOL ? value != 0 : value;
}

static cpg_array *stored_as(cpg_scope *s, cpg_array *x, cpg_dtype dtype) {
  if (dtype == CPG_BOOL && cpg_dtype_of(x) != dtype) x = cpg_in_astype(s, x, CPG_UINT8);
  return cpg_in_astype(s, x, dtype);
}

static cpg_array *extremum(cpg_scope *s, cpg_array *x, const cpg_neighbourhood *near,
                           bool is_greatest) {
  const cpg_extremum how = {.is_greatest = is_greatest, .from_first = !near->values};
  return CPG_IN(s, cpg_extremum_filter, x, near, &how);
}

/* The extrema of the whole of `box`, with an edge for each of the request's axes. SciPy takes those
 * in turn, compares with "cval" as a double, and stores the output's type each time. Where that can
 * make no difference, the core takes them together. */
static cpg_array *over_box(cpg_filter_request *r, cpg_array *x, cpg_neighbourhood box,
                           const cpg_edge *edges, cpg_dtype output, bool is_greatest) {
  cpg_scope s = cpg_open_within(&r->call->scope);
  const double fill = box.fill = r->cval[0];
  bool is_alike = box.count > 1 && cpg_dtype_of(x) == output;
  for (int k = 0; k < r->axes.rank; k++) {
    box.edge = edges[k];
    is_alike &=
        box.edge == edges[0] && (box.edge != CPG_EDGE_FILL || converted(fill, output) == fill);
  }
  if (is_alike) x = extremum(&s, x, &box, is_greatest);
  for (int k = 0; k < r->axes.rank && !is_alike; k++) {
    const int64_t axis = r->axes.dims[k];
    cpg_neighbourhood line = {.size.rank = box.size.rank,
                              .result = box.result,
                              .count = box.size.dims[axis],
                              .edge = edges[k],
                              .fill = fill};
    if (line.count == 1) continue;
    for (int other = 0; other < line.size.rank; other++)
      line.size.dims[other] = other == axis ? line.count : 1;
    line.before[axis] = box.before[axis];
    if (line.edge == CPG_EDGE_FILL && converted(fill, cpg_dtype_of(x)) != fill)
      x = cpg_in_astype(&s, x, CPG_FLOAT64);
    x = stored_as(&s, extremum(&s, x, &line, is_greatest), output);
  }
  return cpg_close_into(&r->call->scope, &s, cpg_in_astype(&s, x, output));
}

/* The window of an extremum. With no footprint it is whole and flat. */
typedef struct {
  cpg_shape shape, origin;
  const double *footprint, *heights;
} element;

static bool read_element(cpg_filter_request *r, element *e) {
  cpg_host_array footprint = {0}, structure = {0};
  *e = (element){0};
  if (!cpg_request_tuple(r, "origin", 0, &e->origin)) return false;
  const bool has_footprint = cpg_request_place(r, "footprint") >= 0;
  if (cpg_request_place(r, "structure") >= 0) {
    if (!cpg_request_array(r, "structure", &structure)) return false;
    if (structure.imaginary) return cpg_refuse(r->call, "\"structure\" must be real");
    e->heights = structure.real;
  } else if (!has_footprint) {
    return cpg_request_tuple(r, "size", CPG_REQUIRED, &e->shape);
  }
  if (!has_footprint) {
    footprint = structure;
    footprint.real = cpg_request_memory(r, footprint.count, sizeof(double));
    if (!footprint.real) return false;
    for (int64_t k = 0; k < footprint.count; k++) footprint.real[k] = 1;
  } else if (!cpg_request_array(r, "footprint", &footprint)) {
    return false;
  }
  if (e->heights && !cpg_same_shape(&structure.shape, &footprint.shape))
    return cpg_refuse(r->call, "\"structure\" must have the shape of \"footprint\"");
  int64_t chosen = 0;
  for (int64_t k = 0; k < footprint.count; k++) chosen += footprint.real[k] != 0;
  if (chosen == 0) return cpg_refuse(r->call, "the window must have a true element");
  e->shape = footprint.shape;
  if (e->heights || chosen < footprint.count || e->shape.rank != r->axes.rank)
    e->footprint = footprint.real;
  return true;
}

/* Here each length belongs to its own axis, and one below 2 is no filter at all. */
static bool place_box(cpg_filter_request *r, const element *e, bool is_reflected,
                      cpg_neighbourhood *box) {
  cpg_shape shape = {.rank = cpg_rank(r->x)}, origin = shape, all = shape;
  for (int axis = 0; axis < all.rank; axis++) shape.dims[all.dims[axis] = axis] = 1;
  for (int k = 0; k < r->axes.rank; k++) {
    if (e->shape.dims[k] < 2) continue;
    shape.dims[r->axes.dims[k]] = e->shape.dims[k];
    origin.dims[r->axes.dims[k]] = e->origin.dims[k];
  }
  return cpg_request_window(r, &shape, &origin, &all, is_reflected, box);
}

/* SciPy adds the first height in double precision, and the others in the input's type. */
static cpg_array *with_heights(cpg_filter_request *r, cpg_array *x, cpg_neighbourhood near,
                               bool is_greatest) {
  cpg_scope *s = &r->call->scope;
  double *heights = cpg_request_memory(r, near.count, sizeof *heights);
  if (!heights) return NULL;
  const double sign = is_greatest ? 1 : -1, first = sign * near.values[0];
  for (int64_t k = 0; k < near.count; k++)
    heights[k] =
        cpg_is_floating(cpg_dtype_of(x)) ? sign * near.values[k] : trunc(sign * near.values[k]);
  near.values = heights;
  if (first == 0 || cpg_dtype_of(x) == CPG_FLOAT64) return extremum(s, x, &near, is_greatest);

  cpg_neighbourhood shift = near;
  shift.count = 1;
  shift.values = NULL;
  cpg_array *y = cpg_in_astype(s, extremum(s, x, &shift, is_greatest), CPG_FLOAT64);
  y = cpg_in_binary(s, CPG_OP_plus, y, cpg_in_double(s, first));
  if (--near.count == 0) return y;
  near.places++;
  near.values++;
  cpg_array *rest = cpg_in_astype(s, extremum(s, x, &near, is_greatest), CPG_FLOAT64);
  return cpg_in_select(s, cpg_in_binary(s, is_greatest ? CPG_OP_gt : CPG_OP_lt, rest, y), rest, y);
}

static cpg_array *over_element(cpg_filter_request *r, cpg_array *x, const element *e,
                               cpg_dtype output, bool is_greatest, bool is_reflected) {
  cpg_scope *s = &r->call->scope;
  cpg_neighbourhood near;
  if (!e->footprint) {
    cpg_edge edges[CPG_MAX_RANK];
    if (!place_box(r, e, is_reflected, &near) || !cpg_request_edges(r, r->axes.rank, edges))
      return NULL;
    return over_box(r, x, near, edges, output, is_greatest);
  }
  if (!cpg_request_window(r, &e->shape, &e->origin, &r->axes, is_reflected, &near) ||
      !cpg_request_edge(r, &near.edge) ||
      !cpg_request_taps(r, e->footprint, CPG_TAPS_OF_TRUTHS, e->heights, is_reflected, &near))
    return NULL;
  if (near.values && cpg_dtype_of(x) == CPG_BOOL) x = cpg_in_astype(s, x, CPG_UINT8);
  near.fill = converted(r->cval[0], cpg_dtype_of(x));
  x = near.values ? with_heights(r, x, near, is_greatest) : extremum(s, x, &near, is_greatest);
  return stored_as(s, x, output);
}

/* The datum is whether it is the greatest. */
static void run_extremum(cpg_call *call) {
  static const char *const names[] = {"input", "size",   "footprint", "output", "mode",
                                      "cval",  "origin", "axes",      NULL};
  cpg_filter_request r;
  element e;
  const bool is_valid = cpg_open_request(&r, call, names, false) && read_element(&r, &e);
  cpg_close_request(&r, is_valid ? over_element(&r, r.x, &e, r.output, call->datum, false) : NULL);
}

static void run_extremum_line(cpg_call *call) {
  static const char *const names[] = {"input", "size", "axis",   "output",
                                      "mode",  "cval", "origin", NULL};
  cpg_filter_request r;
  element e;
  cpg_neighbourhood line;
  cpg_edge edge = CPG_EDGE_FILL;
  const bool is_valid = cpg_open_request(&r, call, names, false) && read_element(&r, &e) &&
                        cpg_request_window(&r, &e.shape, &e.origin, &r.axes, false, &line) &&
                        cpg_request_edge(&r, &edge);
  cpg_close_request(&r, is_valid ? over_box(&r, r.x, line, &edge, r.output, call->datum) : NULL);
}

/* As NumPy stores `a - b` in an array of the output's type. */
static cpg_array *top_hat(cpg_filter_request *r, cpg_array *a, cpg_array *b) {
  static const int generality[] = {
      [CPG_KIND_UNSIGNED] = 1, [CPG_KIND_SIGNED] = 2, [CPG_KIND_REAL] = 3};
  const cpg_dtype dtype = cpg_promote(cpg_dtype_of(a), cpg_dtype_of(b));
  if (cpg_going(r->call) &&
      generality[cpg_dtype_kind(dtype)] > generality[cpg_dtype_kind(r->output)])
    cpg_refuse(r->call, "a difference of dtype %s cannot be stored as %s", cpg_dtype_name(dtype),
               cpg_dtype_name(r->output));
  cpg_scope *s = &r->call->scope;
  return cpg_in_astype(s, cpg_in_ufunc(s, dtype == CPG_BOOL ? CPG_OP_ne : CPG_OP_minus, a, b),
                       r->output);
}

static cpg_array *morphology(cpg_filter_request *r, const element *e, grey_operation which) {
  cpg_scope *s = &r->call->scope;
  const cpg_dtype own = cpg_dtype_of(r->x);
  const bool dilates = which == DILATE || which == CLOSE || which == BLACK_TOPHAT;
  cpg_array *y = over_element(r, r->x, e, which <= DILATE ? r->output : own, dilates, dilates);
  if (which <= DILATE) return y;
  if (which == GRADIENT || which == LAPLACE) {
    if (own == CPG_BOOL) cpg_refuse(r->call, "bool arrays cannot be subtracted");
    cpg_array *dilated = over_element(r, r->x, e, own, true, true);
    if (which == GRADIENT) return cpg_in_ufunc(s, CPG_OP_minus, dilated, y);
    y = cpg_in_ufunc(s, CPG_OP_minus, cpg_in_ufunc(s, CPG_OP_plus, dilated, y), r->x);
    return cpg_in_ufunc(s, CPG_OP_minus, y, r->x);
  }
  y = over_element(r, y, e, r->output, !dilates, !dilates);
  return which == WHITE_TOPHAT   ? top_hat(r, r->x, y)
         : which == BLACK_TOPHAT ? top_hat(r, y, r->x)
                                 : y;
}

static void run_morphology(cpg_call *call) {
  static const char *const names[] = {"input", "size", "footprint", "structure", "output",
                                      "mode",  "cval", "origin",    "axes",      NULL};
  cpg_filter_request r;
  element e;
  const bool is_valid = cpg_open_request(&r, call, names, false) && read_element(&r, &e);
  cpg_close_request(&r, is_valid ? morphology(&r, &e, (grey_operation)call->datum) : NULL);
}

/* The window is the argument `footprint`, or else a box of `size`. */
static bool read_ranked(cpg_filter_request *r, const char *footprint, const char *size,
                        double usual_size, cpg_neighbourhood *near) {
  cpg_host_array given = {0};
  cpg_shape origin;
  const bool is_box = size && cpg_request_place(r, footprint) < 0;
  return (is_box ? cpg_request_tuple(r, size, usual_size, &given.shape)
                 : cpg_request_array(r, footprint, &given)) &&
         cpg_request_tuple(r, "origin", 0, &origin) &&
         cpg_request_window(r, &given.shape, &origin, &r->axes, false, near) &&
         (is_box || cpg_request_taps(r, given.real, CPG_TAPS_OF_TRUTHS, NULL, false, near));
}

static bool read_rank(cpg_filter_request *r, int by, int64_t count, int64_t *rank) {
  double given = 0;
  *rank = count / 2;
  if (by == BY_RANK) {
    if (!cpg_request_each(r, "rank", CPG_WHOLE_NUMBERS, CPG_REQUIRED, 1, &given)) return false;
    *rank = (int64_t)given + (given < 0 ? count : 0);
  } else if (by == BY_PERCENTILE) {
    if (!cpg_request_each(r, "percentile", CPG_FINITE_NUMBERS, CPG_REQUIRED, 1, &given))
      return false;
    if (fabs(given) > 100) return cpg_refuse(r->call, "\"percentile\" must be from -100 to 100");
    if (given < 0) given += 100;
    *rank = given == 100 ? count - 1 : (int64_t)((double)count * given / 100);
  }
  return (*rank >= 0 && *rank < count) ||
         cpg_refuse(r->call, "the rank must be among the window's %lld elements", (long long)count);
}

static cpg_array *ranked(cpg_filter_request *r, cpg_neighbourhood *near, int64_t rank) {
  cpg_scope *s = &r->call->scope;
  near->fill = converted(r->cval[0], cpg_dtype_of(r->x));
  cpg_array *y = rank == 0 || rank == near->count - 1
                     ? extremum(s, r->x, near, rank > 0)
                     : CPG_IN(s, cpg_rank_filter, r->x, near, rank);
  return stored_as(s, y, r->output);
}

static void run_rank(cpg_call *call) {
#define WINDOW "size", "footprint", "output", "mode", "cval", "origin", "axes", NULL
  static const char *const names[][10] = {[BY_RANK] = {"input", "rank", WINDOW},
                                          [BY_PERCENTILE] = {"input", "percentile", WINDOW},
                                          [MEDIAN] = {"input", WINDOW}};
#undef WINDOW
  cpg_filter_request r;
  cpg_neighbourhood near;
  cpg_edge edges[CPG_MAX_RANK];
  int64_t rank = 0;
  cpg_array *y = NULL;
  if (cpg_open_request(&r, call, names[call->datum], false) &&
      read_ranked(&r, "footprint", "size", CPG_REQUIRED, &near) &&
      read_rank(&r, call->datum, near.count, &rank)) {
    if ((rank > 0 && rank < near.count - 1) || near.count < cpg_shape_count(&near.size))
      y = cpg_request_edge(&r, &near.edge) ? ranked(&r, &near, rank) : NULL;
    else if (cpg_request_edges(&r, r.axes.rank, edges))
      y = over_box(&r, r.x, near, edges, r.output, rank > 0);
  }
  cpg_close_request(&r, y);
}

enum { ORDER_FILTER, MEDFILT, MEDFILT2D };

/* Those of scipy.signal have windows of odd lengths, and zeros past the edges. */
static void run_odd_rank(cpg_call *call) {
  static const char *const names[][4] = {[ORDER_FILTER] = {"a", "domain", "rank", NULL},
                                         [MEDFILT] = {"volume", "kernel_size", NULL},
                                         [MEDFILT2D] = {"input", "kernel_size", NULL}};
  const bool is_median = call->datum != ORDER_FILTER;
  cpg_filter_request r;
  cpg_neighbourhood near = {0};
  int64_t rank = 0;
  if (cpg_open_request(&r, call, names[call->datum], false)) {
    if (r.output == CPG_BOOL) cpg_refuse(call, "bool is not supported");
    if (call->datum == MEDFILT2D && cpg_rank(r.x) != 2) cpg_refuse(call, "the array must be 2-d");
    if (is_median && cpg_rank(r.x) == 0) {
      r.x = CPG_IN(&call->scope, cpg_lift, r.x, 1);
      r.axes = (cpg_shape){1, {0}};
    }
  }
  const bool is_valid = read_ranked(&r, "domain", is_median ? "kernel_size" : NULL, 3, &near) &&
                        read_rank(&r, is_median ? MEDIAN : BY_RANK, near.count, &rank) &&
                        (cpg_shape_count(&near.size) % 2 == 1 ||
                         cpg_refuse(call, "each length of the window must be odd"));
  cpg_close_request(&r, is_valid ? ranked(&r, &near, rank) : NULL);
}

const cpg_command cpg_toolboxes_ndimage_order_commands[] = {
    CPG_NDIMAGE("minimum_filter", run_extremum, false),
    CPG_NDIMAGE("maximum_filter", run_extremum, true),
    CPG_NDIMAGE("minimum_filter1d", run_extremum_line, false),
    CPG_NDIMAGE("maximum_filter1d", run_extremum_line, true),
    CPG_NDIMAGE("grey_erosion", run_morphology, ERODE),
    CPG_NDIMAGE("grey_dilation", run_morphology, DILATE),
    CPG_NDIMAGE("grey_opening", run_morphology, OPEN),
    CPG_NDIMAGE("grey_closing", run_morphology, CLOSE),
    CPG_NDIMAGE("morphological_gradient", run_morphology, GRADIENT),
    CPG_NDIMAGE("morphological_laplace", run_morphology, LAPLACE),
    CPG_NDIMAGE("white_tophat", run_morphology, WHITE_TOPHAT),
    CPG_NDIMAGE("black_tophat", run_morphology, BLACK_TOPHAT),
    CPG_NDIMAGE("rank_filter", run_rank, BY_RANK),
    CPG_NDIMAGE("percentile_filter", run_rank, BY_PERCENTILE),
    CPG_NDIMAGE("median_filter", run_rank, MEDIAN),
    {"signal.order_filter", run_odd_rank, ORDER_FILTER, CPG_NUMPY},
    {"signal.medfilt", run_odd_rank, MEDFILT, CPG_NUMPY},
    {"signal.medfilt2d", run_odd_rank, MEDFILT2D, CPG_NUMPY},
    {NULL, NULL, 0, CPG_PLAIN}};
