/* The functions of cupyx.scipy.fft and cupyx.scipy.signal whose arguments Octave code would take
 * about as long to read as a GPU takes to do their work. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "cpgpu/gradients/toolboxes.h"
#include "spelt_keywords.h"

/* A command with the function's full name would stand in front of its file. */
static bool find_keywords(cpg_call *call, int required, const char *const *names, int *places) {
  static char name[64];
  snprintf(name, sizeof name, "cupyx.scipy.%s", call->name);
  call->name = name;
  return cpg_find_spelt_keywords(call, required, names, places);
}

/* Of three. `*choice` is left alone if `k` is -1. */
static bool read_choice(cpg_call *call, int k, const char *what, const char *const *options,
                        int *choice) {
  if (k < 0) return true;
  for (int each = 0; each < 3; each++)
    if (cpg_is_option(call, k, options[each])) return *choice = each, true;
  return cpg_refuse(call, "\"%s\" must be one of \"%s\", \"%s\", \"%s\"", what, options[0],
                    options[1], options[2]);
}

/* `*number` is left alone if `k` is -1. */
static bool read_whole(cpg_call *call, int k, const char *what, int64_t *number) {
  cpg_shape given = {1, {*number}};
  if (k >= 0 && (cpg_is_text(call, k) || cpg_count_at(call, k) != 1))
    return cpg_refuse(call, "%s must be one whole number", what);
  if (!cpg_read_tuple(call, k, what, &given)) return false;
  *number = given.dims[0];
  return true;
}

static cpg_dtype transformed_dtype(const cpg_array *x) {
  const cpg_dtype dtype = cpg_dtype_of(x);
  return dtype == CPG_FLOAT16 ? CPG_FLOAT32 : cpg_is_floating(dtype) ? dtype : CPG_FLOAT64;
}

/* A real array stays so. */
static cpg_array *in_precision_of(cpg_scope *s, cpg_array *x, cpg_dtype dtype) {
  return CPG_IN(s, cpg_numpy_cast, x,
                cpg_is_complex(cpg_dtype_of(x)) ? dtype : cpg_real_dtype(dtype));
}

/* The core's results follow Octave's rules, and so may have narrowed. */
static void return_as(cpg_call *call, cpg_array *y, cpg_shape shape, cpg_dtype dtype) {
  if (!y || !cpg_check(call, cpg_settle(y))) return;
  y = cpg_in_reshape(&call->scope, y, shape);
  cpg_return_numpy(call, CPG_IN(&call->scope, cpg_numpy_cast, y, dtype));
}

/* The datum of a cosine or sine transform has these bits. */
enum { SINE = 1, INVERSE = 2, SEVERAL = 4 };

/* `*shape` is the array's, and becomes the result's. */
static bool read_wave_axes(cpg_call *call, int lengths_at, int axes_at, cpg_shape *axes,
                           cpg_shape *shape) {
  const bool several = call->datum & SEVERAL;
  cpg_shape lengths = {1, {1}};
  *axes = (cpg_shape){1, {-1}};
  if (several) {
    if (!cpg_read_tuple(call, lengths_at, "\"s\"", &lengths)) return false;
    axes->rank = lengths_at >= 0 ? lengths.rank : shape->rank;
    for (int k = 0; k < axes->rank; k++) axes->dims[k] = k - axes->rank;
    cpg_read_tuple(call, axes_at, "\"axes\"", axes);
  } else if (read_whole(call, lengths_at, "\"n\"", lengths.dims)) {
    read_whole(call, axes_at, "\"axis\"", axes->dims);
  }
  if (!cpg_going(call) || !cpg_normalize_axes(call, axes, shape->rank)) return false;
  if (lengths_at >= 0 && lengths.rank != axes->rank)
    return cpg_refuse(call, "\"s\" and \"axes\" must have the same length");
  for (int k = 0; k < axes->rank; k++) {
    int64_t *length = &shape->dims[axes->dims[k]];
    if (lengths_at >= 0 && !(several && lengths.dims[k] == -1)) *length = lengths.dims[k];
    if (*length < 1)
      return cpg_refuse(call, "a transform needs at least 1 point, but has %" PRId64, *length);
  }
  return true;
}

static void run_waves(cpg_call *call) {
  enum { TYPE, LENGTHS, AXES, NORM, ORTHOGONALIZE = 6, KEYWORDS };
  static const char *const names[][KEYWORDS + 1] = {
      {"type", "n", "axis", "norm", "overwrite_x", "workers", "orthogonalize", NULL},
      {"type", "s", "axes", "norm", "overwrite_x", "workers", "orthogonalize", NULL}};
  static const char *const norms[] = {"forward", "ortho", "backward"};
  int places[KEYWORDS], norm = 2;
  int64_t type = 2;
  if (!find_keywords(call, 1, names[(call->datum & SEVERAL) != 0], places)) return;
  cpg_array *x = cpg_numpy_argument(call, 0);
  if (!x || !read_whole(call, places[TYPE], "\"type\"", &type)) return;
  if ((type < 1 || type > 4) && !cpg_refuse(call, "\"type\" must be 1, 2, 3 or 4")) return;
  cpg_shape axes, shape = cpg_shape_of(x);
  if (!read_wave_axes(call, places[LENGTHS], places[AXES], &axes, &shape) ||
      !read_choice(call, places[NORM], "norm", norms, &norm))
    return;
  if (axes.rank == 0) {
    cpg_return_numpy(call, x);
    return;
  }
  const bool inverse = call->datum & INVERSE;
  const cpg_dtype dtype = transformed_dtype(x);
  cpg_wave_form form = {call->datum & SINE, (int)(inverse && type / 2 == 1 ? 5 - type : type),
                        norm == 1, 1};
  /* SciPy does not heed the keyword for a complex array. */
  double heeded = form.orthogonal;
  cpg_shape one;
  if (!cpg_is_complex(dtype) &&
      !(places[ORTHOGONALIZE] < 0 ||
        cpg_read_numbers(call, places[ORTHOGONALIZE], "\"orthogonalize\"", 1, &heeded, &one)))
    return;
  form.orthogonal = heeded != 0;
  cpg_scope s = cpg_open_within(&call->scope);
  x = CPG_IN(&s, cpg_resize, in_precision_of(&s, x, dtype), &shape);
  for (int k = 0; k < axes.rank; k++) {
    const double length = (double)shape.dims[axes.dims[k]];
    const double period = 2 * (type > 1 ? length : form.sine ? length + 1 : length - 1);
    if (period == 0) s.status = CPG_FAIL(CPG_ERROR_SHAPE, "type 1 needs at least 2 points");
    form.scale = pow(period, inverse ? -0.5 * norm : 0.5 * norm - 1);
    x = CPG_IN(&s, cpg_traced_wave_transform, x, (int)axes.dims[k], &form);
  }
  return_as(call, cpg_close_into(&call->scope, &s, x), shape, dtype);
}

/* Marks the axes that are convolved. One of a single element is broadcast instead. */
static bool read_convolved_axes(cpg_call *call, int k, const cpg_array *a, const cpg_array *v,
                                bool *along) {
  cpg_shape axes = {0};
  if (!cpg_read_tuple(call, k, "\"axes\"", &axes) || !cpg_normalize_axes(call, &axes, cpg_rank(a)))
    return false;
  if (k >= 0 && axes.rank == 0) return cpg_refuse(call, "\"axes\" must not be empty");
  for (int i = 0; i < axes.rank; i++) along[axes.dims[i]] = true;
  for (int axis = 0; axis < cpg_rank(a); axis++) {
    const int64_t first = cpg_dim(a, axis), second = cpg_dim(v, axis);
    const bool is_long = first > 1 && second > 1;
    along[axis] = is_long && (k < 0 || along[axis]);
    if (is_long && !along[axis] && first != second)
      return cpg_refuse(call,
                        "the lengths %" PRId64 " and %" PRId64
                        " differ along axis %d, which is not convolved",
                        first, second, axis);
  }
  return true;
}

static bool is_longer_somewhere(const cpg_array *a, const cpg_array *b, const bool *along) {
  for (int axis = 0; axis < cpg_rank(a); axis++)
    if (along[axis] && cpg_dim(a, axis) > cpg_dim(b, axis)) return true;
  return false;
}

/* For "valid", `a` is the larger. */
static void return_convolution(cpg_call *call, cpg_array *a, cpg_array *v, const bool *along,
                               cpg_convolution part) {
  cpg_shape shape = cpg_shape_of(a);
  bool convolves = false, in_blocks = call->datum && cpg_count(v) < cpg_count(a);
  for (int axis = 0; axis < shape.rank; axis++) {
    const int64_t first = cpg_dim(a, axis), second = cpg_dim(v, axis);
    convolves |= along[axis];
    in_blocks &= along[axis] || second == 1;
    if (part == CPG_CONVOLVE_SAME) continue;
    if (along[axis]) shape.dims[axis] += part == CPG_CONVOLVE_FULL ? second - 1 : 1 - second;
    if (first == 1) shape.dims[axis] = second;
  }
  cpg_scope s = cpg_open_within(&call->scope);
  cpg_dtype dtype = cpg_promote(cpg_dtype_of(a), cpg_dtype_of(v));
  cpg_array *c = NULL;
  if (convolves) {
    dtype = cpg_promote(transformed_dtype(a), transformed_dtype(v));
    a = in_precision_of(&s, a, dtype);
    v = in_precision_of(&s, v, dtype);
    c = in_blocks ? CPG_IN(&s, cpg_convolve_every_tap, a, v, part, true)
                  : CPG_IN(&s, cpg_convolve_by_transforms, a, v, along, &shape);
  } else {
    c = CPG_IN(&s, cpg_numpy_binary, CPG_OP_times, a, v);
  }
  /* "same" keeps the middle of an axis along which `a` was broadcast. */
  cpg_span spans[CPG_MAX_RANK];
  for (int axis = 0; c && axis < shape.rank; axis++)
    spans[axis] = (cpg_span){(cpg_dim(c, axis) - shape.dims[axis]) / 2, 1, shape.dims[axis]};
  if (c && !cpg_has_size(c, shape)) c = CPG_IN(&s, cpg_slice, c, spans);
  return_as(call, cpg_close_into(&call->scope, &s, c), shape, dtype);
}

/* The datum is whether a smaller second array is convolved with blocks of the first. */
static void run_convolution(cpg_call *call) {
  static const char *const names[] = {"mode", "axes", NULL}, *const modes[] = {"full", "valid",
                                                                               "same"};
  static const cpg_convolution parts[] = {CPG_CONVOLVE_FULL, CPG_CONVOLVE_VALID, CPG_CONVOLVE_SAME};
  int places[2], mode = 0;
  bool along[CPG_MAX_RANK] = {false};
  if (!find_keywords(call, 2, names, places)) return;
  cpg_array *a = cpg_numpy_operand(call, 0), *v = cpg_numpy_operand(call, 1);
  if (!v || !read_choice(call, places[0], "mode", modes, &mode)) return;
  if (cpg_rank(a) != cpg_rank(v)) {
    cpg_refuse(call, "the arrays must have equally many axes, but have %d and %d", cpg_rank(a),
               cpg_rank(v));
    return;
  }
  if (cpg_count(a) == 0 || cpg_count(v) == 0) {
    cpg_return_numpy(call, CPG_IN(&call->scope, cpg_zeros, CPG_FLOAT64, (&(cpg_shape){1, {0}})));
    return;
  }
  if (cpg_rank(a) > 0 && !read_convolved_axes(call, places[1], a, v, along)) return;
  const cpg_convolution part = parts[mode];
  const bool swaps = part == CPG_CONVOLVE_VALID
                         ? is_longer_somewhere(v, a, along)
                         : part == CPG_CONVOLVE_FULL && cpg_count(v) > cpg_count(a);
  if (swaps && part == CPG_CONVOLVE_VALID && is_longer_somewhere(a, v, along))
    cpg_refuse(call,
               "for \"valid\", one array must be at least as large as the other along every axis");
  else
    return_convolution(call, swaps ? v : a, swaps ? a : v, along, part);
}

/* Gives false for what is left to Octave code: an extended signal, and any taps but a vector of
 * real floating numbers. */
static void run_upfirdn(cpg_call *call) {
  enum { UP, DOWN, AXIS, MODE, CVAL, KEYWORDS };
  static const char *const names[] = {"up", "down", "axis", "mode", "cval", NULL};
  int places[KEYWORDS];
  cpg_rate_change change = {.up = 1, .down = 1};
  cpg_shape axis = {1, {-1}};
  if (!find_keywords(call, 2, names, places)) return;
  cpg_array *taps = cpg_numpy_operand(call, 0), *x = cpg_numpy_operand(call, 1);
  if (!x || !read_whole(call, places[UP], "\"up\"", &change.up) ||
      !read_whole(call, places[DOWN], "\"down\"", &change.down) ||
      !read_whole(call, places[AXIS], "\"axis\"", axis.dims) ||
      !cpg_normalize_axes(call, &axis, cpg_rank(x)))
    return;
  const int along = (int)axis.dims[0];
  const int64_t count = cpg_count(taps), length = cpg_dim(x, along);
  const cpg_dtype given = cpg_dtype_of(taps);
  if (places[MODE] >= 0 || places[CVAL] >= 0 || (given != CPG_FLOAT32 && given != CPG_FLOAT64) ||
      count == 0 || count != cpg_dim(taps, 0) || length == 0 || change.up < 1 || change.down < 1 ||
      change.up > INT32_MAX || change.down > INT32_MAX ||
      (double)length * (double)change.up > 0x1p60) {
    cpg_return_bool(call, false);
    return;
  }
  const cpg_dtype dtype = cpg_promote(given, cpg_dtype_of(x));
  cpg_shape shape = cpg_shape_of(x);
  shape.dims[along] = change.outputs = ((length - 1) * change.up + count - 1) / change.down + 1;
  /* As in SciPy every phase has equally many taps, so that a NaN spreads as far. */
  const cpg_shape phases = {1, {((count - 1) / change.up + 1) * change.up}};
  cpg_scope s = cpg_open_within(&call->scope);
  taps = cpg_in_reshape(&s, in_precision_of(&s, taps, dtype), (cpg_shape){1, {count}});
  taps = CPG_IN(&s, cpg_resize, taps, &phases);
  x = CPG_IN(&s, cpg_traced_change_rate, taps, in_precision_of(&s, x, dtype), along, &change);
  return_as(call, cpg_close_into(&call->scope, &s, x), shape, dtype);
}

const cpg_command cpg_toolboxes_scipy_signals_commands[] = {
    {"fft.dct", run_waves, 0, CPG_NUMPY},
    {"fft.dst", run_waves, SINE, CPG_NUMPY},
    {"fft.idct", run_waves, INVERSE, CPG_NUMPY},
    {"fft.idst", run_waves, INVERSE | SINE, CPG_NUMPY},
    {"fft.dctn", run_waves, SEVERAL, CPG_NUMPY},
    {"fft.dstn", run_waves, SEVERAL | SINE, CPG_NUMPY},
    {"fft.idctn", run_waves, SEVERAL | INVERSE, CPG_NUMPY},
    {"fft.idstn", run_waves, SEVERAL | INVERSE | SINE, CPG_NUMPY},
    {"signal.fftconvolve", run_convolution, false, CPG_NUMPY},
    {"signal.oaconvolve", run_convolution, true, CPG_NUMPY},
    {"signal.upfirdn", run_upfirdn, 0, CPG_NUMPY},
    {NULL, NULL, 0, CPG_PLAIN}};
