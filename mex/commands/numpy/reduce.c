/* NumPy's reductions and running totals. */
#include "mex/numpy.h"

#include <math.h>

typedef struct {
  cpg_array *x;
  cpg_axes axes;
  bool keep_axes, has_dtype;
  cpg_dtype dtype;
  int initial_at;  /* or -1 */
  cpg_array *mask; /* of the elements that count, in the shape of `x`; or NULL */
} request;

static cpg_array *read_mask(cpg_call *call, int k, const cpg_array *x) {
  cpg_array *mask = cpg_numpy_operand(call, k);
  if (mask && cpg_dtype_of(mask) != CPG_BOOL) cpg_refuse(call, "\"where\" must be of bools");
  const cpg_shape shape = cpg_shape_of(x);
  return CPG_IN(&call->scope, cpg_numpy_broadcast, mask, &shape);
}

static bool read_request(cpg_call *call, bool takes_dtype, bool takes_initial, request *asked) {
  const bool finds_place = call->datum == CPG_ARGMIN || call->datum == CPG_ARGMAX;
  const char *names[6] = {"axis"};
  int places[5], count = 1;
  if (takes_dtype) names[count++] = "dtype";
  names[count++] = "keepdims";
  if (takes_initial) names[count++] = "initial";
  if (!finds_place) names[count++] = "where";
  cpg_shape axes = {0};
  *asked = (request){.axes = CPG_ALL_AXES};
  if (!cpg_find_keywords(call, 1, names, places) ||
      !cpg_read_tuple(call, places[0], "\"axis\"", &axes) ||
      !cpg_read_flag(call, places[1 + takes_dtype], "\"keepdims\"", &asked->keep_axes))
    return false;
  asked->has_dtype = takes_dtype && places[1] >= 0;
  if (asked->has_dtype) cpg_read_dtype(call, places[1], &asked->dtype);
  asked->x = cpg_numpy_argument(call, 0);
  if (!asked->x || !cpg_normalize_axes(call, &axes, cpg_rank(asked->x))) return false;
  asked->initial_at = takes_initial ? places[count - 2] : -1;
  if (!finds_place && places[count - 1] >= 0) {
    asked->mask = read_mask(call, places[count - 1], asked->x);
    if (!asked->mask) return false;
  }
  if (places[0] < 0) return true;
  asked->axes = 0;
  for (int k = 0; k < axes.rank; k++) asked->axes |= cpg_one_axis(axes.dims[k]);
  return !finds_place || axes.rank == 1 || cpg_refuse(call, "\"axis\" must be one number");
}

static cpg_array *read_initial(cpg_call *call, int k, cpg_dtype dtype) {
  cpg_dtype weak = CPG_BOOL;
  if (k < 0) return NULL;
  if (cpg_is_weak(call, k, &weak)) return cpg_weak_argument(call, k, dtype);
  cpg_array *x = cpg_numpy_argument(call, k);
  if (x && cpg_rank(x) != 0) cpg_refuse(call, "\"initial\" must be a scalar");
  return CPG_IN(&call->scope, cpg_numpy_cast, x, dtype);
}

static cpg_array *reduced(cpg_call *call, const request *asked, cpg_dtype dtype) {
  static const cpg_operation joins[] = {[CPG_SUM] = CPG_OP_plus,
                                        [CPG_PRODUCT] = CPG_OP_times,
                                        [CPG_MIN] = CPG_OP_strict_min,
                                        [CPG_MAX] = CPG_OP_strict_max};
  cpg_scope *s = &call->scope;
  const cpg_reduction reduction = call->datum;
  const bool picks = reduction == CPG_MIN || reduction == CPG_MAX;
  cpg_array *x = CPG_IN(s, cpg_numpy_cast, asked->x, dtype);
  cpg_array *initial = read_initial(call, asked->initial_at, dtype);
  if (asked->mask) {
    if (picks && !initial) cpg_refuse(call, "\"where\" needs \"initial\"");
    const bool is_one = reduction == CPG_PRODUCT || reduction == CPG_ALL;
    cpg_array *idle = picks ? initial : cpg_in_cast(s, cpg_in_int64(s, is_one), dtype);
    x = CPG_IN(s, cpg_numpy_where, asked->mask, x, idle);
  }
  /* Of no elements, a sum gives the shape. */
  const bool is_bare = picks && initial && cpg_count(asked->x) == 0;
  x = CPG_IN(s, cpg_numpy_reduce, is_bare ? CPG_SUM : reduction, x, asked->axes, asked->keep_axes);
  if (!x || !initial || reduction > CPG_MAX) return x;
  return CPG_IN(s, cpg_numpy_binary, joins[is_bare ? CPG_SUM : reduction], initial, x);
}

/* Sums and products take a dtype, and without one widen integers. */
static void run_reduction(cpg_call *call) {
  const bool folds = call->datum <= CPG_PRODUCT;
  request asked;
  if (!read_request(call, folds, call->datum <= CPG_MAX, &asked)) return;
  cpg_dtype dtype = cpg_dtype_of(asked.x);
  if (folds && !cpg_is_floating(dtype))
    dtype = cpg_dtype_kind(dtype) == CPG_KIND_UNSIGNED ? CPG_UINT64 : CPG_INT64;
  cpg_return_numpy(call, reduced(call, &asked, asked.has_dtype ? asked.dtype : dtype));
}

static void run_mean(cpg_call *call) {
  request asked;
  if (!read_request(call, true, false, &asked)) return;
  cpg_dtype dtype = cpg_is_floating(cpg_dtype_of(asked.x)) ? cpg_dtype_of(asked.x) : CPG_FLOAT64;
  if (asked.has_dtype) dtype = asked.dtype;
  const double count = (double)cpg_reduced_count(asked.x, asked.axes);
  cpg_scope *s = &call->scope;
  const cpg_dtype working = cpg_promote(dtype, cpg_is_floating(dtype) ? CPG_FLOAT32 : CPG_FLOAT64);
  cpg_array *sum = reduced(call, &asked, dtype == CPG_FLOAT16 ? working : dtype);
  cpg_array *divisor =
      asked.mask ? CPG_IN(s, cpg_numpy_reduce, CPG_SUM, cpg_in_cast(s, asked.mask, CPG_INT64),
                          asked.axes, asked.keep_axes)
                 : cpg_in_double(s, count);
  divisor = cpg_in_cast(s, divisor, working);
  cpg_array *mean = CPG_IN(s, cpg_numpy_binary, CPG_OP_rdivide, sum, divisor);
  cpg_return_numpy(call, CPG_IN(s, cpg_numpy_cast, mean, dtype));
}

/* The rest serve functions that read their keywords and choose their types in Octave. */

/* (A, AXES, DDOF), with a bit for each axis. Keeps the axes. */
static void run_variance(cpg_call *call) {
  int64_t axes = 0;
  double ddof = 0;
  cpg_scope *s = &call->scope;
  cpg_array *x = cpg_numpy_argument(call, 0);
  if (!cpg_read_integer(call, 1, &axes) || !cpg_read_double(call, 2, &ddof)) return;
  const bool skips = call->datum;
  cpg_array *mean = CPG_IN(s, cpg_mean, x, axes, skips);
  cpg_return_numpy(call, cpg_in_variance(s, x, axes, mean, ddof, skips ? NAN : 0, skips));
}

/* (LANES): see `cpg_in_middle`. */
static void run_middle(cpg_call *call) {
  cpg_return_numpy(call,
                   cpg_in_middle(&call->scope, cpg_numpy_argument(call, 0), call->datum, true));
}

/* (A, DIMENSION), which counts from 1. Integers wrap. */
static void run_scan(cpg_call *call) {
  int axis = 0;
  cpg_array *x = cpg_numpy_argument(call, 0);
  if (!cpg_read_axis(call, 1, &axis)) return;
  const cpg_reduction reduction =
      call->datum + (cpg_is_integer(cpg_dtype_of(x)) ? CPG_WRAPPING_SUM : 0);
  cpg_return_numpy(call, CPG_IN(&call->scope, cpg_scan, reduction, x, axis));
}

/* clang-format off */
const cpg_command cpg_numpy_reduce_commands[] = {
    {"cp.sum",    run_reduction, CPG_SUM,     CPG_NUMPY},
    {"cp.prod",   run_reduction, CPG_PRODUCT, CPG_NUMPY},
    {"cp.mean",   run_mean,      CPG_SUM,     CPG_NUMPY},
    {"cp.min",    run_reduction, CPG_MIN,     CPG_NUMPY},
    {"cp.amin",   run_reduction, CPG_MIN,     CPG_NUMPY},
    {"cp.max",    run_reduction, CPG_MAX,     CPG_NUMPY},
    {"cp.amax",   run_reduction, CPG_MAX,     CPG_NUMPY},
    {"cp.argmin", run_reduction, CPG_ARGMIN,  CPG_NUMPY},
    {"cp.argmax", run_reduction, CPG_ARGMAX,  CPG_NUMPY},
    {"cp.any",    run_reduction, CPG_ANY,     CPG_NUMPY},
    {"cp.all",    run_reduction, CPG_ALL,     CPG_NUMPY},
    {"numpy var",       run_variance, false,       CPG_NUMPY},
    {"numpy nanvar",    run_variance, true,        CPG_NUMPY},
    {"numpy median",    run_middle,   false,       CPG_NUMPY},
    {"numpy nanmedian", run_middle,   true,        CPG_NUMPY},
    {"numpy cumsum",    run_scan,     CPG_SUM,     CPG_NUMPY},
    {"numpy cumprod",   run_scan,     CPG_PRODUCT, CPG_NUMPY},
    {NULL, NULL, 0, CPG_PLAIN}};
/* clang-format on */
