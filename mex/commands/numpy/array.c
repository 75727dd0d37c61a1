/* Making arrays under NumPy's rules, and changing their type and shape. */
#include "mex/numpy.h"

#include <string.h>

/* `datum` is 0 for astype. Otherwise a host scalar must fit the type, as a Python number must. */
static void run_conversion(cpg_call *call) {
  static const char *const names[] = {"dtype", "copy", "order", "ndmin", "casting", NULL};
  int places[5];
  cpg_casting casting = CPG_CAST_UNSAFE;
  cpg_shape rank = {1, {0}};
  cpg_dtype dtype = CPG_BOOL, weak = CPG_BOOL;
  if (!cpg_find_keywords(call, 1, names, places) || !cpg_read_dtype(call, places[0], &dtype) ||
      !cpg_read_layout(call, places[2]) || !cpg_read_tuple(call, places[3], "\"ndmin\"", &rank) ||
      !cpg_read_casting(call, places[4], &casting))
    return;
  if (rank.rank != 1 || rank.dims[0] > CPG_MAX_RANK)
    cpg_refuse(call, "\"ndmin\" must be one number, of at most %d", CPG_MAX_RANK);
  if (places[0] < 0 && !call->datum) cpg_refuse(call, "needs a dtype");
  const bool fits = call->datum && places[0] >= 0 && cpg_is_weak(call, 0, &weak);
  cpg_array *x = fits ? cpg_weak_argument(call, 0, dtype) : cpg_numpy_argument(call, 0);
  if (x && places[0] >= 0 && places[4] >= 0) cpg_check_cast(call, cpg_dtype_of(x), dtype, casting);
  if (rank.dims[0] > 0) x = CPG_IN(&call->scope, cpg_lift, x, (int)rank.dims[0]);
  cpg_return_numpy(call, places[0] < 0 ? x : CPG_IN(&call->scope, cpg_numpy_cast, x, dtype));
}

/* One tuple, or its entries one by one as the methods take them. Gives the next argument. */
static int read_spread_tuple(cpg_call *call, const char *what, cpg_shape *tuple) {
  int end = 1;
  while (end < call->count && !cpg_is_text(call, end)) end++;
  if (end <= 2) return 1;
  if (end > CPG_MAX_RANK + 1) cpg_refuse(call, "%s has more than %d entries", what, CPG_MAX_RANK);
  cpg_shape entry = {0};
  for (tuple->rank = 0; tuple->rank < end - 1; tuple->rank++) {
    if (!cpg_read_tuple(call, tuple->rank + 1, what, &entry)) break;
    if (entry.rank != 1) cpg_refuse(call, "%s must be one vector, or single numbers", what);
    tuple->dims[tuple->rank] = entry.dims[0];
  }
  return end;
}

static bool is_fortran_order(cpg_call *call, int k) {
  if (k < 0 || cpg_is_option(call, k, "C")) return false;
  return cpg_is_option(call, k, "F") || cpg_refuse(call, "\"order\" must be \"C\" or \"F\"");
}

static void infer_length(cpg_call *call, cpg_shape *shape, int64_t count) {
  int64_t *unknown = NULL;
  for (int axis = 0; axis < shape->rank; axis++) {
    if (shape->dims[axis] >= 0) continue;
    if (unknown) cpg_refuse(call, "only one length can be unknown");
    unknown = &shape->dims[axis];
    *unknown = 1;
  }
  if (!unknown || !cpg_check(call, cpg_check_shape(shape))) return;
  const int64_t known = cpg_shape_count(shape);
  *unknown = known == 0 || count % known != 0 ? -1 : count / known;
  if (*unknown < 0)
    cpg_refuse(call, "cannot reshape an array of size %lld into shape %s", (long long)count,
               cpg_describe_shape(shape).text);
}

static void return_reshaped(cpg_call *call, cpg_shape *shape, int order_at) {
  const bool fortran = is_fortran_order(call, order_at);
  cpg_array *x = cpg_numpy_argument(call, 0);
  if (x) infer_length(call, shape, cpg_count(x));
  cpg_return_numpy(call,
                   CPG_IN(&call->scope, (fortran ? cpg_reshape : cpg_numpy_reshape), x, shape));
}

static void run_reshape(cpg_call *call) {
  static const char *const names[] = {"shape", "order", "copy", NULL};
  int places[3];
  cpg_shape shape = {0};
  if (call->count < 2) cpg_refuse(call, "needs an array and a shape");
  if (cpg_find_keywords(call, read_spread_tuple(call, "the shape", &shape), names, places) &&
      cpg_read_tuple(call, places[0], "the shape", &shape))
    return_reshaped(call, &shape, places[1]);
}

static void run_ravel(cpg_call *call) {
  static const char *const names[] = {"order", NULL};
  int place = -1;
  if (cpg_find_keywords(call, 1, names, &place))
    return_reshaped(call, &(cpg_shape){1, {-1}}, place);
}

static void return_permuted(cpg_call *call, cpg_array *x, cpg_shape *axes) {
  if (axes->rank != cpg_rank(x))
    cpg_refuse(call, "%d axes do not match an array of dimension %d", axes->rank, cpg_rank(x));
  if (!cpg_normalize_axes(call, axes, cpg_rank(x))) return;
  int order[CPG_MAX_RANK];
  for (int k = 0; k < axes->rank; k++) order[k] = (int)axes->dims[k];
  cpg_return_numpy(call, CPG_IN(&call->scope, cpg_permute, x, axes->rank, order));
}

static void run_transpose(cpg_call *call) {
  static const char *const names[] = {"axes", NULL};
  int place = -1;
  cpg_shape axes = {.rank = -1};
  if (!cpg_find_keywords(call, read_spread_tuple(call, "\"axes\"", &axes), names, &place) ||
      !cpg_read_tuple(call, place, "\"axes\"", &axes))
    return;
  cpg_array *x = cpg_numpy_argument(call, 0);
  if (x && axes.rank >= 0)
    return_permuted(call, x, &axes);
  else
    cpg_return_numpy(call, CPG_IN(&call->scope, cpg_reverse_axes, x));
}

static void run_matrix_transpose(cpg_call *call) {
  cpg_array *x = cpg_require(call, 1) ? cpg_numpy_argument(call, 0) : NULL;
  if (!x || (cpg_rank(x) < 2 && !cpg_refuse(call, "the array must have at least 2 axes"))) return;
  cpg_shape axes = {.rank = cpg_rank(x)};
  for (int k = 0; k < axes.rank; k++) axes.dims[k] = k < axes.rank - 2 ? k : axes.rank - 3 - k;
  return_permuted(call, x, &axes);
}

static void run_broadcast_to(cpg_call *call) {
  static const char *const names[] = {"shape", NULL};
  int place = -1;
  cpg_shape shape = {0};
  if (call->count < 2) cpg_refuse(call, "needs an array and a shape");
  if (!cpg_find_keywords(call, 1, names, &place) ||
      !cpg_read_tuple(call, place, "the shape", &shape) ||
      !cpg_check(call, cpg_check_shape(&shape)))
    return;
  cpg_array *x = cpg_numpy_argument(call, 0);
  cpg_return_numpy(call, CPG_IN(&call->scope, cpg_numpy_broadcast, x, &shape));
}

/* The rest serve the functions that are written in Octave. */

/* (A): the same axes under Octave's rules, so that a 1-d array is a column. */
static void run_plain(cpg_call *call) {
  cpg_array *x = cpg_require(call, 1) ? cpg_numpy_argument(call, 0) : NULL;
  if (x && cpg_dtype_of(x) == CPG_FLOAT16) x = cpg_in_cast(&call->scope, x, CPG_FLOAT32);
  cpg_return(call, x);
}

/* (G, SHAPE, DTYPE): the elements in their column-major order, under NumPy's rules. Without DTYPE,
 * this waits to learn whether G is real. */
static void run_numpy(cpg_call *call) {
  static const char *const names[] = {"dtype", NULL};
  int place = -1;
  cpg_shape shape = {0};
  cpg_dtype dtype = CPG_BOOL;
  if (!cpg_find_keywords(call, 2, names, &place) || !cpg_read_dtype(call, place, &dtype) ||
      !cpg_read_tuple(call, 1, "the shape", &shape))
    return;
  cpg_array *x = cpg_raw_argument(call, 0);
  if (!x || !cpg_check(call, place < 0 ? cpg_narrow(x) : cpg_settle(x))) return;
  x = cpg_in_reshape(&call->scope, x, shape);
  cpg_return_numpy(call, place < 0 ? x : CPG_IN(&call->scope, cpg_numpy_cast, x, dtype));
}

/* (X): whether it is an array under NumPy's rules. */
static void run_is_array(cpg_call *call) {
  if (cpg_require(call, 1)) cpg_return_bool(call, cpg_value_numpy(call->arguments[0]) != NULL);
}

/* Makes errors name the function in argument 0, which is of cp unless it begins with "cupyx.". */
static bool take_caller(cpg_call *call, int count) {
  static char name[128] = "cp.";
  if (!cpg_require(call, count) || !cpg_read_text(call, 0, name + 3, sizeof name - 3)) return false;
  call->name = strncmp(name + 3, "cupyx.", 6) == 0 ? name + 3 : name;
  return true;
}

/* (NAME, AXES, NDIM): the axes, checked and counted from 0. */
static void run_axes(cpg_call *call) {
  cpg_shape axes = {0};
  int64_t rank = 0;
  if (take_caller(call, 3) && cpg_read_tuple(call, 1, "an axis", &axes) &&
      cpg_read_integer(call, 2, &rank) &&
      cpg_normalize_axes(call, &axes, rank > CPG_MAX_RANK ? -1 : (int)rank))
    cpg_return_tuple(call, &axes);
}

/* (NAME, DTYPE): its proper name. */
static void run_dtype(cpg_call *call) {
  cpg_dtype dtype = CPG_BOOL;
  if (take_caller(call, 2) && cpg_read_dtype(call, 1, &dtype))
    cpg_return_text(call, cpg_dtype_name(dtype));
}

/* clang-format off */
const cpg_command cpg_numpy_array_commands[] = {
    {"cp.asarray",          run_conversion,       1, CPG_NUMPY},
    {"cp.array",            run_conversion,       1, CPG_NUMPY},
    {"cp.astype",           run_conversion,       0, CPG_NUMPY},
    {"cp.reshape",          run_reshape,          0, CPG_NUMPY},
    {"cp.ravel",            run_ravel,            0, CPG_NUMPY},
    {"cp.transpose",        run_transpose,        0, CPG_NUMPY},
    {"cp.permute_dims",     run_transpose,        0, CPG_NUMPY},
    {"cp.matrix_transpose", run_matrix_transpose, 0, CPG_NUMPY},
    {"cp.broadcast_to",     run_broadcast_to,     0, CPG_NUMPY},
    {"__cpgpu_plain__",     run_plain,            0, CPG_NUMPY},
    {"__cpgpu_numpy__",     run_numpy,            0, CPG_NUMPY},
    {"__cpgpu_axes__",      run_axes,             0, CPG_NUMPY},
    {"__cpgpu_dtype__",     run_dtype,            0, CPG_NUMPY},
    {"numpy is array",      run_is_array,         0, CPG_NUMPY},
    {NULL, NULL, 0, CPG_PLAIN}};
/* clang-format on */
