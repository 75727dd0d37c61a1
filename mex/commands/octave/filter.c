/* Convolutions, filters, a spline's system, and typecast. */
#include <complex.h>
#include <string.h>
#include <strings.h>

#include "cpgpu/toolboxes/signals.h"
#include "order.h"

enum { MOST_KNOWN_COEFFICIENTS = 64 };

static const char *const parts[] = {[CPG_CONVOLVE_FULL] = "full",
                                    [CPG_CONVOLVE_SAME] = "same",
                                    [CPG_CONVOLVE_VALID] = "valid",
                                    NULL};

/* Reads the first `count` arguments: as single if one of them is, and otherwise as double. */
static bool read_floating(cpg_call *call, int count, cpg_array **operands) {
  cpg_dtype dtype = CPG_FLOAT64;
  for (int k = 0; k < count; k++) {
    operands[k] = cpg_shaped_by(cpg_call_argument, call, k);
    if (cpg_real_dtype(cpg_dtype_of(operands[k])) == CPG_FLOAT32) dtype = CPG_FLOAT32;
  }
  for (int k = 0; k < count; k++) operands[k] = cpg_in_cast(&call->scope, operands[k], dtype);
  return cpg_going(call);
}

static bool is_vector(const cpg_array *x) {
  return cpg_rank(x) == 2 && (cpg_dim(x, 0) == 1 || cpg_dim(x, 1) == 1);
}

static bool is_complex(cpg_call *call, cpg_array *x) {
  CPG_DO(&call->scope, cpg_narrow(x));
  return cpg_is_complex(cpg_dtype_of(x));
}

static cpg_array *convolved(cpg_scope *s, cpg_array *x, cpg_array *kernel, int part) {
  if (!x || !kernel) return NULL;
  if (cpg_count(x) > 0 && cpg_count(kernel) > 0) return CPG_IN(s, cpg_convolve, x, kernel, part);
  return CPG_IN(s, cpg_zeros, cpg_real_dtype(cpg_dtype_of(x)), &((cpg_shape){2, {0, 0}}));
}

static void return_separable(cpg_call *call, cpg_array *down, cpg_array *across, cpg_array *x,
                             int part) {
  cpg_scope *s = &call->scope;
  /* Where only the first vector is complex, Octave 7 drops its imaginary part. */
  if (!is_vector(down) || !is_vector(across) || cpg_rank(x) > 2 ||
      (is_complex(call, down) && !is_complex(call, across) && !is_complex(call, x)))
    cpg_decline(call);
  cpg_array *column = cpg_in_reshape(s, down, (cpg_shape){2, {cpg_count(down), 1}});
  cpg_array *row = cpg_in_reshape(s, across, (cpg_shape){2, {1, cpg_count(across)}});
  if (cpg_count(down) > cpg_dim(x, 0))
    cpg_return(call, convolved(s, x, cpg_in_binary(s, CPG_OP_times, column, row), part));
  else
    cpg_return(call, convolved(s, convolved(s, x, column, part), row, part));
}

/* The datum tells whether the operands are matrices, of which the kernel may be two vectors. */
static void run_convolution(cpg_call *call) {
  const bool flat = call->datum;
  if (!cpg_expect(call, 2, flat ? 4 : 3, 1)) return;
  const bool separable = call->count == 4 || (flat && call->count == 3 && !cpg_is_text(call, 2));
  const int count = separable ? 3 : 2;
  const int part = cpg_option_or(call, count, parts, CPG_CONVOLVE_FULL);
  cpg_array *operands[3];
  if (!read_floating(call, count, operands)) return;
  if (separable)
    return_separable(call, operands[0], operands[1], operands[2], part);
  else if (flat && (cpg_rank(operands[0]) > 2 || cpg_rank(operands[1]) > 2))
    cpg_decline(call);
  else
    cpg_return(call, convolved(&call->scope, operands[0], operands[1], part));
}

/* (x, kernel, part, early): see cpg_convolve_every_tap. */
static void run_every_tap(cpg_call *call) {
  cpg_array *operands[2];
  if (!cpg_expect(call, 4, 4, 1) || !read_floating(call, 2, operands)) return;
  const int part = cpg_option_or(call, 2, parts, CPG_CONVOLVE_FULL);
  const bool early = cpg_integer_or(call, 3, 0);
  cpg_return(call,
             CPG_IN(&call->scope, cpg_convolve_every_tap, operands[0], operands[1], part, early));
}

static void run_conv(cpg_call *call) {
  cpg_scope *s = &call->scope;
  cpg_array *operands[2];
  if (!cpg_expect(call, 2, 3, 1)) return;
  const int part = cpg_option_or(call, 2, parts, CPG_CONVOLVE_FULL);
  if (!read_floating(call, 2, operands)) return;
  if (!is_vector(operands[0]) || !is_vector(operands[1])) cpg_decline(call);
  /* The result lies as the first does, or if it is full as the longer. */
  const int model = part == CPG_CONVOLVE_FULL && cpg_count(operands[1]) >= cpg_count(operands[0]);
  const bool is_row = cpg_dim(operands[model], 0) == 1;
  for (int k = 0; k < 2; k++)
    operands[k] = cpg_in_reshape(s, operands[k], (cpg_shape){2, {cpg_count(operands[k]), 1}});
  cpg_array *y = convolved(s, operands[0], operands[1], part);
  cpg_return(call,
             is_row ? cpg_in_reshape(s, y, (cpg_shape){2, {cpg_dim(y, 1), cpg_dim(y, 0)}}) : y);
}

/* The first `count` elements of a filter's denominator `a`, argument 1, as pairs of parts. It is
 * usually on the host, and reading it there spares a wait. */
static bool read_denominator(cpg_call *call, cpg_array *a, int64_t count, double *pairs) {
  cpg_dtype dtype = CPG_BOOL;
  const void *data = cpg_value_data(call->arguments[1]);
  if (data && cpg_value_dtype(call->arguments[1], &dtype) && cpg_is_floating(dtype)) {
    const int each = cpg_is_complex(dtype) ? 2 : 1;
    for (int64_t k = 0; k < count * each; k++) {
      const double part = cpg_real_dtype(dtype) == CPG_FLOAT32 ? ((const float *)data)[k]
                                                               : ((const double *)data)[k];
      pairs[k * 2 / each] = cpg_real_dtype(cpg_dtype_of(a)) == CPG_FLOAT32 ? (float)part : part;
    }
    return true;
  }
  const cpg_bracket bracket = cpg_begin_rule();
  cpg_scope s = cpg_open_scope();
  cpg_array *first = CPG_IN(&s, cpg_slice, cpg_in_flatten(&s, a), &((cpg_span){0, 1, count}));
  cpg_array *wide = cpg_in_cast(&s, first, CPG_FLOAT64);
  const cpg_status status =
      cpg_close_and_read(&s, CPG_IN(&s, cpg_keep_complex, wide), CPG_COMPLEX128, pairs);
  cpg_end_looking(bracket);
  return cpg_check(call, status);
}

/* Divides pairs of parts by the first, and rounds them to the filter's precision. */
static void normalize(double *pairs, int64_t count, bool single) {
  const double complex first = pairs[0] + pairs[1] * I;
  for (; count > 0; count--, pairs += 2) {
    const double complex z = pairs[0] + pairs[1] * I;
    const double complex ratio = cimag(first) == 0 ? z / creal(first) : z / first;
    pairs[0] = single ? (float)creal(ratio) : creal(ratio);
    pairs[1] = single ? (float)cimag(ratio) : cimag(ratio);
  }
}

static cpg_status coefficients(cpg_array *given, int64_t count, cpg_array *divisor,
                               cpg_array **out) {
  cpg_scope s = cpg_open_scope();
  cpg_array *result = cpg_in_flatten(&s, given);
  if (cpg_count(given) < count) result = CPG_IN(&s, cpg_resize, result, &((cpg_shape){1, {count}}));
  if (divisor) result = cpg_in_binary(&s, CPG_OP_rdivide, result, divisor);
  return cpg_close_scope(&s, result, out);
}

/* The shape of a filter's state: its order, then the other axes of `x`. */
static cpg_shape state_shape(const cpg_array *x, int axis, int64_t order) {
  cpg_shape shape = cpg_shape_of(x);
  memmove(&shape.dims[1], &shape.dims[0], (size_t)axis * sizeof shape.dims[0]);
  shape.dims[0] = order;
  return shape;
}

/* Whether Octave takes a state of this shape, and the initial one, which may be NULL. */
static bool suits_octave(const cpg_array *x, const cpg_array *initial, const cpg_shape *shape) {
  /* It refuses a state whose last axis has length 1, even the one that it makes itself. */
  if (shape->rank > 2 && shape->dims[shape->rank - 1] == 1) return false;
  cpg_shape given = cpg_shape_of(initial);
  if (is_vector(initial) && is_vector(x)) given = (cpg_shape){2, {cpg_count(initial), 1}};
  return !initial || (given.rank == shape->rank && cpg_same_shape(&given, shape));
}

/* The datum tells whether the initial state may have any shape, with the right elements in order.
 */
static void run_filter(cpg_call *call) {
  cpg_scope *s = &call->scope;
  cpg_array *operands[4] = {NULL};
  if (!cpg_expect(call, 3, 5, 2) || !read_floating(call, call->count > 3 ? 4 : 3, operands)) return;
  cpg_array *b = operands[0], *a = operands[1], *x = operands[2];
  cpg_array *initial = cpg_count_at(call, 3) > 0 ? operands[3] : NULL;
  const int axis = cpg_axis_or(call, 4, cpg_default_axis(x));
  if (axis >= cpg_rank(x) || cpg_count(a) == 0) cpg_decline(call);
  const int64_t count = cpg_count(a) > cpg_count(b) ? cpg_count(a) : cpg_count(b);
  const cpg_shape shape = state_shape(x, axis, count - 1);
  if (!call->datum && !suits_octave(x, initial, &shape)) cpg_decline(call);

  cpg_array *all = cpg_in_flatten(s, a);
  cpg_array *first = CPG_IN(s, cpg_slice, all, &((cpg_span){0, 1, 1}));
  double known[2 * MOST_KNOWN_COEFFICIENTS] = {0};
  const int64_t read = cpg_count(a) <= MOST_KNOWN_COEFFICIENTS ? cpg_count(a) : 1;
  if (!first || !read_denominator(call, a, read, known)) return;
  if (known[0] == 0 && known[1] == 0) cpg_decline(call);
  cpg_array *divisor = known[0] == 1 && known[1] == 0 && !cpg_is_traced(a) ? NULL : first;
  normalize(known, read, cpg_real_dtype(cpg_dtype_of(a)) == CPG_FLOAT32);
  cpg_array *forward = CPG_IN(s, coefficients, b, count, divisor);
  cpg_array *feedback = cpg_count(a) > 1 ? CPG_IN(s, coefficients, a, count, divisor) : NULL;

  cpg_array *y = NULL, *final = NULL;
  CPG_DO(s, cpg_filter_in_parts(forward, feedback, known, (int)read, x, axis, initial, &y,
                                call->wanted > 1 ? &final : NULL));
  cpg_return(call, cpg_in_adopt(s, y));
  if (final) cpg_return(call, cpg_in_reshape(s, cpg_in_adopt(s, final), shape));
}

static void run_tridiagonal(cpg_call *call) {
  cpg_array *operands[2];
  if (cpg_expect(call, 2, 2, 1) && read_floating(call, 2, operands))
    cpg_return(call, CPG_IN(&call->scope, cpg_solve_tridiagonal, operands[0], operands[1]));
}

static bool read_typecast_class(cpg_call *call, cpg_dtype *dtype) {
  static const char *const floating[CPG_HOST_DTYPE_COUNT] = {[CPG_FLOAT32] = "single",
                                                             [CPG_FLOAT64] = "double",
                                                             [CPG_COMPLEX64] = "single complex",
                                                             [CPG_COMPLEX128] = "double complex"};
  char name[16];
  cpg_class meaning;
  if (!cpg_read_text(call, 1, name, sizeof name)) return false;
  if (strcasecmp(name, "char") == 0) return cpg_leave_on_host(call);
  for (*dtype = 0; *dtype < CPG_HOST_DTYPE_COUNT; ++*dtype)
    if (strcasecmp(name, floating[*dtype] ? floating[*dtype] : cpg_dtype_name(*dtype)) == 0)
      return true;
  if (!cpg_is_class(call, 1, &meaning) || !meaning.has_dtype) return cpg_decline(call);
  *dtype = meaning.dtype;
  return true;
}

static void run_typecast(cpg_call *call) {
  cpg_scope *s = &call->scope;
  cpg_dtype dtype = CPG_BOOL;
  if (!cpg_expect(call, 2, 2, 1) || !read_typecast_class(call, &dtype)) return;
  cpg_array *x = cpg_argument(call, 0);
  cpg_array *result = CPG_IN(s, cpg_reinterpret, x, dtype);
  cpg_shape shape = cpg_octave_shape(x);
  if (shape.rank == 2 && shape.dims[0] == 1)
    shape.dims[1] = cpg_count(result);
  else if (shape.rank > 2 || shape.dims[0] > 0 || shape.dims[1] > 0)
    shape = (cpg_shape){2, {cpg_count(result), 1}};
  cpg_return(call, cpg_in_reshape(s, result, shape));
}

const cpg_command cpg_octave_filter_commands[] = {
    {"conv", run_conv, 0, CPG_PLAIN},
    {"conv2", run_convolution, true, CPG_PLAIN},
    {"convn", run_convolution, false, CPG_PLAIN},
    {"convolve_every_tap", run_every_tap, 0, CPG_PLAIN},
    {"filter", run_filter, false, CPG_PLAIN},
    {"filter_lines", run_filter, true, CPG_PLAIN},
    {"solve_tridiagonal", run_tridiagonal, 0, CPG_PLAIN},
    {"typecast", run_typecast, 0, CPG_PLAIN},
    {NULL, NULL, 0, CPG_PLAIN}};
