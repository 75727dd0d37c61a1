/* Fourier transforms. */
#include <math.h>

#include "mex/gateway.h"

enum { FORWARD, INVERSE };

typedef struct {
  cpg_array *x;
  cpg_shape shape; /* of the result */
  int count;       /* of the arguments before any option */
  bool symmetric;
} request;

/* Only a forward transform gains by knowing that a complex array is real, which takes a wait. */
static cpg_array *transformed_argument(cpg_call *call) {
  return call->datum == INVERSE ? cpg_raw_argument(call, 0) : cpg_call_argument(call, 0);
}

static bool read_request(cpg_call *call, int most, request *r) {
  const bool optional = call->datum == INVERSE && call->count > 1;
  r->symmetric = optional && cpg_is_option(call, call->count - 1, "symmetric");
  r->count = call->count -
             (r->symmetric || (optional && cpg_is_option(call, call->count - 1, "nonsymmetric")));
  if (!cpg_expect(call, 1, most + call->count - r->count, 1)) return false;
  r->x = transformed_argument(call);
  if (r->x) r->shape = cpg_octave_shape(r->x);
  return r->x != NULL;
}

/* Octave rounds a length. */
static int64_t as_length(cpg_call *call, double value) {
  if (!(value > -0.5 && value < 0x1p62)) cpg_decline(call);
  return cpg_going(call) ? (int64_t)round(value) : 0;
}

static void transform(cpg_call *call, const request *r, int first, int end) {
  cpg_scope *s = &call->scope;
  cpg_array *x = cpg_has_size(r->x, r->shape) ? r->x : CPG_IN(s, cpg_resize, r->x, &r->shape);
  if (!r->symmetric || cpg_count(x) == 0) {
    cpg_return(call, CPG_IN(s, cpg_fft, x, first, end, call->datum == INVERSE));
    return;
  }
  while (first + 1 < end && r->shape.dims[first] == 1) first++;
  cpg_return(call, CPG_IN(s, cpg_real_ifft, x, first, end, r->shape.dims[first]));
}

static void run_fft(cpg_call *call) {
  request r;
  if (!read_request(call, 3, &r)) return;
  const double dimension = r.count == 3 ? cpg_double_or(call, 2, 0) : cpg_default_axis(r.x) + 1;
  if (!(dimension >= 1 && dimension <= r.shape.rank)) cpg_decline(call);
  if (!cpg_going(call)) return;
  const int axis = (int)round(dimension) - 1;
  if (r.count > 1 && cpg_count_at(call, 1) != 0)
    r.shape.dims[axis] = as_length(call, cpg_double_or(call, 1, 0));
  if (!cpg_check(call, cpg_check_shape(&r.shape))) return;
  if (r.shape.dims[axis] != 1 || cpg_shape_count(&r.shape) == 0 || r.symmetric)
    transform(call, &r, axis, axis + 1);
  else if (cpg_count(r.x) == 0)
    cpg_decline(call);
  else /* Octave only indexes for one point, which keeps the class. */
    cpg_return(call, CPG_IN(&call->scope, cpg_resize, r.x, &r.shape));
}

static void run_fft2(cpg_call *call) {
  request r;
  if (!read_request(call, 3, &r)) return;
  for (int k = 1; k < r.count; k++)
    r.shape.dims[k - 1] = as_length(call, cpg_double_or(call, k, 0));
  if (!CPG_SINCE_OCTAVE(9) && (r.shape.dims[0] == 0 || r.shape.dims[1] == 0))
    r.shape = (cpg_shape){2, {0, 0}};
  transform(call, &r, 0, 2);
}

static void run_fftn(cpg_call *call) {
  request r;
  if (!read_request(call, 2, &r)) return;
  if (r.count == 2) {
    double lengths[CPG_MAX_RANK];
    int count = 0;
    cpg_shape form;
    if (!cpg_read_doubles(call, 1, CPG_MAX_RANK, lengths, &count)) return;
    if (count != r.shape.rank || !cpg_value_shape(call->arguments[1], &form) ||
        (form.dims[0] != count && form.dims[1] != count))
      cpg_decline(call);
    for (int axis = 0; axis < count; axis++) r.shape.dims[axis] = as_length(call, lengths[axis]);
  }
  if (!CPG_SINCE_OCTAVE(9) && cpg_same_shape(&r.shape, &(cpg_shape){r.shape.rank, {0}}))
    r.shape.rank = 2;
  transform(call, &r, 0, r.shape.rank);
}

/* fft_between (x, first, last), over those dimensions and the ones between. */
static void run_fft_between(cpg_call *call) {
  cpg_array *x = cpg_expect(call, 3, 3, 1) ? transformed_argument(call) : NULL;
  const int first = cpg_axis_or(call, 1, 0), last = cpg_axis_or(call, 2, 0);
  cpg_return(call, CPG_IN(&call->scope, cpg_fft, x, first, last + 1, call->datum == INVERSE));
}

/* real_fft (x, dimensions) and real_ifft (half, dimensions, length). The dimensions are the halved
 * one, and perhaps the last of those after it that are transformed too. */
static void run_real_fft(cpg_call *call) {
  const int count = call->datum == INVERSE ? 3 : 2;
  cpg_array *x = cpg_expect(call, count, count, 1) ? transformed_argument(call) : NULL;
  int64_t dimensions[2];
  int given = 0;
  if (!x || !cpg_read_integers(call, 1, 2, dimensions, &given)) return;
  for (int k = 0; k < given; k++)
    if (dimensions[k] < 1 || dimensions[k] > CPG_MAX_RANK) given = 0;
  if (given == 0 && !cpg_decline(call)) return;
  const int first = (int)dimensions[0] - 1, end = (int)dimensions[given - 1];
  const int64_t length = cpg_integer_or(call, 2, 0);
  if (call->datum == FORWARD)
    cpg_return(call, CPG_IN(&call->scope, cpg_real_fft, x, first, end));
  else
    cpg_return(call, CPG_IN(&call->scope, cpg_real_ifft, x, first, end, length));
}

const cpg_command cpg_octave_transform_commands[] = {
    {"fft", run_fft, FORWARD, CPG_PLAIN},
    {"ifft", run_fft, INVERSE, CPG_PLAIN},
    {"fft2", run_fft2, FORWARD, CPG_PLAIN},
    {"ifft2", run_fft2, INVERSE, CPG_PLAIN},
    {"fftn", run_fftn, FORWARD, CPG_PLAIN},
    {"ifftn", run_fftn, INVERSE, CPG_PLAIN},
    {"fft_between", run_fft_between, FORWARD, CPG_PLAIN},
    {"ifft_between", run_fft_between, INVERSE, CPG_PLAIN},
    {"real_fft", run_real_fft, FORWARD, CPG_PLAIN},
    {"real_ifft", run_real_fft, INVERSE, CPG_PLAIN},
    {NULL, NULL, 0, CPG_PLAIN}};
