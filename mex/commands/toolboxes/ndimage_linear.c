/* The linear filters of cupyx.scipy.ndimage. Every pass is stored in the output's type, as SciPy's
 * are. */
#include <math.h>

#include "cpgpu/gradients/toolboxes.h"
#include "mex/filter_request.h"

/* The datum of a correlation has these bits. */
enum { CONVOLVES = 1, IS_LINE = 2 };
/* That of a sum of derivatives is their order. */
enum { MAGNITUDE = 1, LAPLACE = 2 };

/* A pass: a whole window and its weights, which for a line are in the order of the taps. */
typedef struct {
  cpg_neighbourhood near;
  double *real, *imaginary; /* both NULL for a mean */
  bool is_line;
} pass;

static cpg_array *real_sum(cpg_filter_request *r, cpg_scope *s, cpg_array *x, const pass *p,
                           const double *weights, double fill, cpg_dtype result) {
  cpg_neighbourhood near = p->near;
  near.fill = fill;
  near.values = weights;
  if (!p->is_line && !cpg_request_taps(r, weights, CPG_TAPS_OF_WEIGHTS, weights, false, &near))
    s->status = r->call->scope.status;
  const cpg_summing how = {CPG_FLOAT64, result, p->is_line ? CPG_ADD_AS_LINE : CPG_ADD_IN_ORDER,
                           false};
  return CPG_IN(s, cpg_traced_sum_filter, x, &near, &how);
}

static cpg_array *summed(cpg_filter_request *r, cpg_scope *outer, cpg_array *x, const pass *p) {
  const bool has_parts = cpg_is_complex(cpg_dtype_of(x));
  if (!has_parts && !p->imaginary) return real_sum(r, outer, x, p, p->real, r->cval[0], r->output);
  if (!cpg_is_complex(r->output))
    CPG_DO(outer,
           CPG_FAIL(CPG_ERROR_TYPE, "\"output\" must be complex, as the input or weights are"));
  cpg_scope s = cpg_open_within(outer);
  const cpg_dtype part = cpg_real_dtype(r->output), own = cpg_real_dtype(cpg_dtype_of(x));
  cpg_array *a = has_parts ? cpg_in_ufunc(&s, CPG_OP_real, x, NULL) : x;
  cpg_array *b = has_parts ? cpg_in_ufunc(&s, CPG_OP_imag, x, NULL) : NULL;
  cpg_array *re = real_sum(r, &s, a, p, p->real, r->cval[0], part);
  cpg_array *im = p->imaginary ? real_sum(r, &s, a, p, p->imaginary, r->cval[0], part)
                               : real_sum(r, &s, b, p, p->real, r->cval[1], part);
  if (has_parts && p->imaginary) {
    re = cpg_in_ufunc(&s, CPG_OP_minus, re, real_sum(r, &s, b, p, p->imaginary, r->cval[1], own));
    im = cpg_in_ufunc(&s, CPG_OP_plus, im, real_sum(r, &s, b, p, p->real, r->cval[1], own));
  }
  cpg_array *y =
      cpg_in_binary(&s, CPG_OP_complex, cpg_in_astype(&s, re, part), cpg_in_astype(&s, im, part));
  return cpg_close_into(outer, &s, CPG_IN(&s, cpg_keep_complex, y));
}

static cpg_array *along(cpg_filter_request *r, cpg_scope *s, cpg_array *x, int64_t axis,
                        int64_t length, int64_t origin, double *weights, cpg_edge edge) {
  pass p = {.real = weights, .is_line = true};
  if (!cpg_request_line(r, (int)axis, length, origin, false, &p.near)) {
    s->status = r->call->scope.status;
    return NULL;
  }
  p.near.edge = edge;
  return summed(r, s, x, &p);
}

static void reverse(double *values, int64_t count) {
  for (int64_t k = 0; values && k < count / 2; k++) {
    const double kept = values[k];
    values[k] = values[count - 1 - k];
    values[count - 1 - k] = kept;
  }
}

/* The taps of a sum are read on the host, where no tape follows. So traced weights are convolved.
 */
static cpg_array *convolved(cpg_filter_request *r, cpg_neighbourhood near, cpg_array *weights) {
  cpg_scope s = cpg_open_within(&r->call->scope);
  weights = cpg_in_reshape(&s, cpg_in_cast(&s, weights, CPG_FLOAT64), near.size);
  if (!(r->call->datum & CONVOLVES)) {
    cpg_span spans[CPG_MAX_RANK];
    for (int axis = 0; axis < near.size.rank; axis++)
      spans[axis] = (cpg_span){near.size.dims[axis] - 1, -1, near.size.dims[axis]};
    weights = cpg_in_unary(&s, CPG_OP_conj, CPG_IN(&s, cpg_slice, weights, spans));
  }
  near.fill = r->cval[0];
  cpg_array *x = cpg_in_cast(&s, r->x, CPG_FLOAT64);
  x = CPG_IN(&s, cpg_pad_around, x, &near);
  x = cpg_in_reshape(&s, CPG_IN(&s, cpg_convolve, x, weights, CPG_CONVOLVE_VALID), near.result);
  return cpg_close_into(&r->call->scope, &s, cpg_in_astype(&s, x, r->output));
}

/* Reads them, and gives them too if `convolved` is to take their gradient. */
static bool read_weights(cpg_filter_request *r, cpg_host_array *weights, cpg_array **traced) {
  const int k = cpg_request_place(r, "weights");
  *traced = cpg_taping && k >= 0 ? cpg_numpy_operand(r->call, k) : NULL;
  if (!cpg_is_traced(*traced) || r->cval[1] != 0 || cpg_count(r->x) == 0) *traced = NULL;
  const cpg_bracket bracket = *traced ? cpg_begin_rule() : (cpg_bracket){0, 0};
  const bool is_read = cpg_request_array(r, "weights", weights);
  cpg_end_looking(bracket);
  return is_read;
}

static void run_correlate(cpg_call *call) {
  static const char *const names[2][8] = {
      {"input", "weights", "output", "mode", "cval", "origin", "axes", NULL},
      {"input", "weights", "axis", "output", "mode", "cval", "origin", NULL}};
  cpg_filter_request r;
  cpg_host_array weights;
  cpg_shape origin;
  pass p = {.is_line = call->datum & IS_LINE};
  cpg_array *y = NULL, *traced = NULL;
  if (cpg_open_request(&r, call, names[p.is_line], true) && read_weights(&r, &weights, &traced) &&
      cpg_request_tuple(&r, "origin", 0, &origin) &&
      cpg_request_window(&r, &weights.shape, &origin, &r.axes, false, &p.near) &&
      cpg_request_edge(&r, &p.near.edge)) {
    p.real = weights.real;
    p.imaginary = weights.imaginary;
    if (p.imaginary && !r.has_output) r.output = cpg_promote(r.output, CPG_COMPLEX64);
    if (call->datum & CONVOLVES) {
      reverse(p.real, weights.count);
      reverse(p.imaginary, weights.count);
      for (int axis = 0; axis < p.near.size.rank; axis++)
        p.near.before[axis] = p.near.size.dims[axis] - 1 - p.near.before[axis];
    } else {
      for (int64_t k = 0; p.imaginary && k < weights.count; k++) p.imaginary[k] = -p.imaginary[k];
    }
    y = traced ? convolved(&r, p.near, traced) : summed(&r, &call->scope, r.x, &p);
  }
  cpg_close_request(&r, y);
}

static void run_uniform(cpg_call *call) {
  static const char *const names[2][8] = {
      {"input", "size", "output", "mode", "cval", "origin", "axes", NULL},
      {"input", "size", "axis", "output", "mode", "cval", "origin", NULL}};
  const bool is_line = call->datum & IS_LINE;
  cpg_filter_request r;
  cpg_shape size, origin;
  cpg_edge edges[CPG_MAX_RANK];
  cpg_array *y = NULL;
  if (cpg_open_request(&r, call, names[is_line], true) &&
      cpg_request_tuple(&r, "size", is_line ? CPG_REQUIRED : 3, &size) &&
      cpg_request_tuple(&r, "origin", 0, &origin) && cpg_request_edges(&r, r.axes.rank, edges)) {
    y = r.x;
    for (int k = 0; k < r.axes.rank; k++)
      if (is_line || size.dims[k] > 1)
        y = along(&r, &call->scope, y, r.axes.dims[k], size.dims[k], origin.dims[k], NULL,
                  edges[k]);
  }
  cpg_close_request(&r, cpg_in_astype(&call->scope, y, r.output));
}

/* The datum is the middle weight of the smoothing. */
static void run_edge_filter(cpg_call *call) {
  static const char *const names[] = {"input", "axis", "output", "mode", "cval", NULL};
  double difference[] = {-1, 0, 1}, smoothing[] = {1, call->datum, 1};
  cpg_filter_request r;
  cpg_edge edges[CPG_MAX_RANK];
  cpg_array *y = NULL;
  if (cpg_open_request(&r, call, names, true) && cpg_request_edges(&r, cpg_rank(r.x), edges)) {
    y = along(&r, &call->scope, r.x, r.axes.dims[0], 3, 0, difference, edges[r.axes.dims[0]]);
    for (int axis = 0; axis < cpg_rank(r.x); axis++)
      if (axis != r.axes.dims[0])
        y = along(&r, &call->scope, y, axis, 3, 0, smoothing, edges[axis]);
  }
  cpg_close_request(&r, y);
}

/* In NumPy's order. Integers are truncated, so the last bit of a weight decides whether a level
 * image keeps its level. */
static double pairwise_sum(const double *terms, int64_t count) {
  enum { LANES = 8, BLOCK = 128 };
  if (count > BLOCK) {
    const int64_t half = count / 2 / LANES * LANES;
    return pairwise_sum(terms, half) + pairwise_sum(terms + half, count - half);
  }
  double lanes[LANES] = {0};
  int64_t k = 0;
  for (; k < count - count % LANES; k++) lanes[k % LANES] += terms[k];
  for (int apart = 1; apart < LANES; apart *= 2)
    for (int lane = 0; lane < LANES; lane += 2 * apart) lanes[lane] += lanes[lane + apart];
  for (; k < count; k++) lanes[0] += terms[k];
  return lanes[0];
}

/* A derivative is the Gaussian times a polynomial. */
static double *gaussian_weights(cpg_filter_request *r, double sigma, int order, int64_t radius) {
  const int64_t count = 2 * radius + 1;
  double *weights = cpg_request_memory(r, count, sizeof *weights);
  double *polynomial = cpg_request_memory(r, order + 2, sizeof *polynomial);
  if (!weights || !polynomial) return NULL;
  const double variance = sigma * sigma;
  polynomial[0] = 1;
  for (int step = 0; step < order; step++) {
    double lower = 0;
    for (int power = 0; power <= order; power++) {
      const double own = polynomial[power];
      polynomial[power] = (power + 1) * polynomial[power + 1] + 1 / -variance * lower;
      lower = own;
    }
  }
  for (int64_t k = 0; k < count; k++)
    weights[k] = exp(-0.5 / variance * (double)((radius - k) * (radius - k)));
  const double total = pairwise_sum(weights, count);
  for (int64_t k = 0; k < count; k++) {
    double factor = 0, x_to_power = 1;
    for (int power = 0; power <= order; power++) {
      factor += x_to_power * polynomial[power];
      x_to_power *= (double)(radius - k);
    }
    weights[k] = factor * (weights[k] / total);
  }
  return weights;
}

/* Each has an entry for each of the axes. A radius is NaN unless it was given. */
typedef struct {
  cpg_shape axes;
  double sigma[CPG_MAX_RANK], order[CPG_MAX_RANK], radius[CPG_MAX_RANK], truncate;
  cpg_edge edges[CPG_MAX_RANK];
} gaussian;

static bool read_reach(cpg_filter_request *r, gaussian *g) {
  return cpg_request_each(r, "truncate", CPG_FINITE_NUMBERS, 4, 1, &g->truncate) &&
         cpg_request_each(r, "radius", CPG_WHOLE_OR_NAN, NAN, g->axes.rank, g->radius);
}

static cpg_array *smoothed(cpg_filter_request *r, const gaussian *g) {
  enum { HIGHEST_ORDER = 1000, LONGEST_RADIUS = CPG_MOST_TAPS / 2 - 1 };
  cpg_scope s = cpg_open_within(&r->call->scope);
  cpg_array *y = r->x;
  for (int k = 0; k < g->axes.rank && s.status == CPG_OK; k++) {
    if (g->sigma[k] <= 1e-15) continue;
    const double radius =
        isnan(g->radius[k]) ? trunc(g->truncate * g->sigma[k] + 0.5) : g->radius[k];
    if (g->order[k] < 0 || g->order[k] > HIGHEST_ORDER) {
      s.status = CPG_FAIL(CPG_ERROR_ARGUMENT, "\"order\" must be from 0 to %d", HIGHEST_ORDER);
    } else if (radius < 0 || radius > LONGEST_RADIUS) {
      s.status = CPG_FAIL(CPG_ERROR_ARGUMENT, "the radius must be from 0 to %d", LONGEST_RADIUS);
    } else {
      double *weights = gaussian_weights(r, g->sigma[k], (int)g->order[k], (int64_t)radius);
      y = along(r, &s, y, g->axes.dims[k], 2 * (int64_t)radius + 1, 0, weights, g->edges[k]);
    }
  }
  return cpg_close_into(&r->call->scope, &s, cpg_in_astype(&s, y, r->output));
}

static void run_gaussian(cpg_call *call) {
  static const char *const names[2][10] = {
      {"input", "sigma", "order", "output", "mode", "cval", "truncate", "radius", "axes", NULL},
      {"input", "sigma", "axis", "order", "output", "mode", "cval", "truncate", "radius", NULL}};
  const bool is_line = call->datum & IS_LINE;
  cpg_filter_request r;
  const bool is_open = cpg_open_request(&r, call, names[is_line], true);
  gaussian g = {.axes = r.axes};
  const bool is_valid =
      is_open &&
      cpg_request_each(&r, "sigma", CPG_FINITE_NUMBERS, CPG_REQUIRED, g.axes.rank, g.sigma) &&
      cpg_request_each(&r, "order", CPG_WHOLE_NUMBERS, 0, g.axes.rank, g.order) &&
      cpg_request_edges(&r, g.axes.rank, g.edges) && read_reach(&r, &g) &&
      (!is_line || g.sigma[0] > 0 || cpg_refuse(call, "\"sigma\" must be positive"));
  cpg_close_request(&r, is_valid ? smoothed(&r, &g) : NULL);
}

/* Integers wrap. */
static cpg_array *with_term(cpg_call *call, cpg_array *total, cpg_array *term) {
  cpg_scope *s = &call->scope;
  if (call->datum == MAGNITUDE) term = cpg_in_ufunc(s, CPG_OP_times, term, term);
  return total ? cpg_in_ufunc(s, CPG_OP_plus, total, term) : term;
}

static void close_with_total(cpg_filter_request *r, cpg_array *total) {
  cpg_scope *s = &r->call->scope;
  if (total && r->call->datum == MAGNITUDE) total = cpg_in_ufunc(s, CPG_OP_sqrt, total, NULL);
  cpg_close_request(r, cpg_in_astype(s, total ? total : r->x, r->output));
}

static void run_laplace(cpg_call *call) {
  static const char *const names[] = {"input", "output", "mode", "cval", "axes", NULL};
  double second[] = {1, -2, 1};
  cpg_filter_request r;
  cpg_edge edges[CPG_MAX_RANK];
  cpg_array *total = NULL;
  if (cpg_open_request(&r, call, names, true) && cpg_request_edges(&r, r.axes.rank, edges))
    for (int k = 0; k < r.axes.rank; k++)
      total = with_term(call, total,
                        along(&r, &call->scope, r.x, r.axes.dims[k], 3, 0, second, edges[k]));
  close_with_total(&r, total);
}

/* As in SciPy, the Laplacian smooths only along "axes", and the magnitude along every axis. */
static bool read_smoothing(cpg_filter_request *r, gaussian *g) {
  const int rank = g->axes.rank = cpg_rank(r->x);
  for (int axis = 0; axis < rank; axis++) g->axes.dims[axis] = axis;
  const cpg_shape *axes = r->call->datum == LAPLACE && r->axes.rank < rank ? &r->axes : &g->axes;
  double sigma[CPG_MAX_RANK] = {0};
  if (!cpg_request_each(r, "sigma", CPG_FINITE_NUMBERS, CPG_REQUIRED, axes->rank, sigma))
    return false;
  for (int k = 0; k < axes->rank; k++) g->sigma[axes->dims[k]] = sigma[k];
  return read_reach(r, g);
}

static void run_gaussian_derivatives(cpg_call *call) {
  static const char *const names[] = {"input", "sigma",    "output", "mode", "cval",
                                      "axes",  "truncate", "radius", NULL};
  cpg_filter_request r;
  cpg_edge edges[CPG_MAX_RANK];
  gaussian g = {0};
  cpg_array *total = NULL;
  if (cpg_open_request(&r, call, names, true) && cpg_request_edges(&r, r.axes.rank, edges) &&
      read_smoothing(&r, &g))
    for (int k = 0; k < r.axes.rank; k++) {
      for (int axis = 0; axis < g.axes.rank; axis++) {
        g.order[axis] = axis == r.axes.dims[k] ? call->datum : 0;
        g.edges[axis] = edges[k];
      }
      total = with_term(call, total, smoothed(&r, &g));
    }
  close_with_total(&r, total);
}

const cpg_command cpg_toolboxes_ndimage_linear_commands[] = {
    CPG_NDIMAGE("correlate", run_correlate, 0),
    CPG_NDIMAGE("convolve", run_correlate, CONVOLVES),
    CPG_NDIMAGE("correlate1d", run_correlate, IS_LINE),
    CPG_NDIMAGE("convolve1d", run_correlate, CONVOLVES | IS_LINE),
    CPG_NDIMAGE("uniform_filter", run_uniform, 0),
    CPG_NDIMAGE("uniform_filter1d", run_uniform, IS_LINE),
    CPG_NDIMAGE("prewitt", run_edge_filter, 1),
    CPG_NDIMAGE("sobel", run_edge_filter, 2),
    CPG_NDIMAGE("gaussian_filter", run_gaussian, 0),
    CPG_NDIMAGE("gaussian_filter1d", run_gaussian, IS_LINE),
    CPG_NDIMAGE("laplace", run_laplace, LAPLACE),
    CPG_NDIMAGE("gaussian_laplace", run_gaussian_derivatives, LAPLACE),
    CPG_NDIMAGE("gaussian_gradient_magnitude", run_gaussian_derivatives, MAGNITUDE),
    {NULL, NULL, 0, CPG_PLAIN}};
