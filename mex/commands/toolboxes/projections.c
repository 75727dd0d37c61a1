/* The image package's radon, and the two halves of its iradon. */
#include <math.h>
#include <stdlib.h>

#include "cpgpu/toolboxes/geometry.h"
#include "image_arguments.h"
#include "mex/grids.h"

static bool is_vector(const cpg_call *call, int k) {
  cpg_shape shape;
  return cpg_find_image(call, k, &shape) && shape.rank == 2 &&
         (shape.dims[0] == 1 || shape.dims[1] == 1);
}

/* Whether argument `k` is a vector of finite numbers, for which `degrees` has room. */
static bool find_angles(const cpg_call *call, int k, double *degrees) {
  bool is_valid = is_vector(call, k) && cpg_value_read(call->arguments[k], degrees) == CPG_OK;
  for (int64_t i = 0; is_valid && i < cpg_count_at(call, k); i++) is_valid = isfinite(degrees[i]);
  return is_valid;
}

static cpg_array *counting(cpg_scope *s, int64_t count) {
  return cpg_in_cast(s, cpg_in_iota(s, (cpg_shape){2, {count, 1}}), CPG_FLOAT64);
}

static void run_radon(cpg_call *call) {
  cpg_scope *s = &call->scope;
  cpg_shape shape = {0};
  const cpg_dtype dtype = cpg_real_dtype_at(call, 1);
  if (!cpg_find_image(call, 0, &shape) || shape.rank > 2 || !cpg_is_floating(dtype) ||
      (call->count > 1 && !is_vector(call, 1)))
    cpg_decline(call);
  if (!cpg_expect(call, 1, 2, 2)) return;
  if (call->count > 1) {
    double *degrees = calloc((size_t)cpg_count_at(call, 1) + 1, sizeof *degrees);
    if (cpg_check_memory(call, degrees != NULL) && degrees && !find_angles(call, 1, degrees))
      cpg_decline(call);
    free(degrees);
  }
  cpg_array *x = cpg_argument(call, 0);
  cpg_array *angles = call->count > 1 ? cpg_argument(call, 1) : counting(s, 180);
  angles = cpg_in_binary(s, CPG_OP_times, angles, cpg_in_double(s, CPG_HALF_TURN));
  angles = cpg_in_binary(s, CPG_OP_rdivide, angles, cpg_in_double(s, 180));
  angles = cpg_in_cast(s, angles, CPG_FLOAT64);
  cpg_array *cosines = cpg_in_unary(s, CPG_OP_cos, angles);
  cpg_array *sines = cpg_in_unary(s, CPG_OP_sin, angles);
  const double rows = (double)shape.dims[0], columns = (double)shape.dims[1];
  const double reach = ceil(sqrt(rows * rows + columns * columns) / 2 + 1);
  const int64_t bins = 2 * (int64_t)reach + 1;
  cpg_return(call, cpg_in_cast(s, CPG_IN(s, cpg_project_image, x, cosines, sines, bins), dtype));
  if (call->wanted > 1)
    cpg_return(call, cpg_in_binary(s, CPG_OP_minus, counting(s, bins), cpg_in_double(s, reach)));
}

/* The arguments of iradon. */
enum { ANGLES = 1, METHOD, FILTER, SCALING, SIDE };
enum { RAM_LAK, SHEPP_LOGAN, COSINE, HAMMING, HANN, NO_FILTER };

typedef struct {
  cpg_shape shape;
  int method, filter;
  double scaling, side;
  int64_t points, passed; /* frequencies */
} back_projection;

static bool find_back_projection(const cpg_call *call, back_projection *b) {
  static const char *const methods[] = {"nearest", "linear", "spline", "pchip", "cubic", NULL};
  static const char *const filters[] = {"ram-lak", "shepp-logan", "cosine", "hamming",
                                        "hann",    "none",        NULL};
  *b = (back_projection){.method = 1, .filter = RAM_LAK, .scaling = 1, .points = 1};
  if (call->count > SIDE + 1 || !cpg_find_image(call, 0, &b->shape) || b->shape.rank > 2)
    return false;
  if (cpg_count_at(call, METHOD) > 0) b->method = cpg_place_among(call, METHOD, methods);
  if (cpg_count_at(call, FILTER) > 0) b->filter = cpg_place_among(call, FILTER, filters);
  b->side = 2 * floor((double)b->shape.dims[0] / (2 * sqrt(2)));
  if (b->method < 0 || b->filter < 0 ||
      (cpg_count_at(call, SCALING) > 0 && !cpg_find_doubles(call, SCALING, 1, &b->scaling)) ||
      (call->count > SIDE && !cpg_find_doubles(call, SIDE, 1, &b->side)) || !isfinite(b->scaling) ||
      !(b->side >= 2 && b->side < 0x1p53) || b->side != floor(b->side))
    return false;
  if (b->filter == NO_FILTER) return cpg_is_floating(cpg_real_dtype_at(call, 0));
  while (b->points < 2 * b->shape.dims[0]) b->points *= 2;
  const double passed = (double)b->points * b->scaling;
  if (b->scaling > 1 || b->scaling < 0) return false;
  b->passed = (int64_t)passed % 2 == 0 ? (int64_t)passed : (int64_t)ceil(passed);
  return b->passed >= 4 && b->passed % 2 == 0;
}

/* A scalar is the step between angles. */
static bool find_radians(const cpg_call *call, int64_t count, double *angles) {
  const int64_t given = cpg_count_at(call, ANGLES);
  if (given > 0 &&
      ((given != 1 && given != count) || cpg_real_dtype_at(call, ANGLES) != CPG_FLOAT64 ||
       !find_angles(call, ANGLES, angles)))
    return false;
  const double step = angles[0];
  for (int64_t k = 0; k < count; k++) {
    if (given != count) angles[k] = given == 0 ? 180 * (double)k / (double)count : (double)k * step;
    angles[k] *= CPG_HALF_TURN / 180;
  }
  return true;
}

/* Of the k-th frequency that passes, in the order of a transform. */
static double response_at(const back_projection *b, int64_t k) {
  const int64_t half = b->passed / 2;
  const double passed = (double)b->passed, frequency = (double)(k <= half ? k : b->passed - k);
  const double shifted = (double)((k + half) % b->passed);
  const double arc = CPG_HALF_TURN * (frequency / passed);
  double weight = 1;
  if (b->filter == SHEPP_LOGAN && k > 0) weight = sin(arc) / arc;
  if (b->filter == COSINE) weight = sin(CPG_HALF_TURN * (shifted / passed));
  if (b->filter == HAMMING) weight = 0.54 - 0.46 * cos(2 * CPG_HALF_TURN * shifted / (passed - 1));
  if (b->filter == HANN) weight = 0.5 - 0.5 * cos(2 * CPG_HALF_TURN * shifted / (passed - 1));
  return weight * (b->scaling / (double)half * frequency);
}

/* A windowed ramp. */
static cpg_array *filter_response(cpg_call *call, const back_projection *b) {
  if (b->filter == NO_FILTER) return cpg_in_double(&call->scope, 1);
  double *numbers = calloc((size_t)b->points, sizeof *numbers);
  cpg_check_memory(call, numbers != NULL);
  for (int64_t k = 0; numbers && k < b->passed; k++)
    numbers[k < b->passed / 2 ? k : b->points - b->passed + k] = response_at(b, k);
  const cpg_shape column = {2, {b->points, 1}};
  cpg_array *response = CPG_IN(&call->scope, cpg_upload, CPG_FLOAT64, &column, numbers);
  free(numbers);
  return response;
}

/* With enough zeros at both ends for every pixel. */
static cpg_array *filtered(cpg_scope *outer, cpg_array *x, cpg_array *response,
                           const back_projection *b) {
  cpg_scope scope = cpg_open_within(outer), *s = &scope;
  const int64_t rows = b->shape.dims[0], count = b->shape.dims[1];
  x = cpg_in_reshape(s, x, b->shape);
  if (x && b->filter != NO_FILTER) {
    if (cpg_dtype_of(x) < CPG_FLOAT32) x = cpg_in_cast(s, x, CPG_FLOAT64);
    const cpg_shape padded = {2, {b->points, count}};
    x = CPG_IN(s, cpg_resize, x, &padded);
    x = cpg_in_binary(s, CPG_OP_times, CPG_IN(s, cpg_fft, x, 0, 1, false), response);
    x = cpg_in_unary(s, CPG_OP_real, CPG_IN(s, cpg_fft, x, 0, 1, true));
    x = CPG_IN(s, cpg_resize, x, &b->shape);
  }
  const int64_t margin = (int64_t)ceil((ceil(b->side * sqrt(2)) + 1 - (double)rows) / 2);
  if (x && margin > 0) {
    const cpg_shape shape = {2, {margin, count}};
    cpg_array *blank = CPG_IN(s, cpg_zeros, cpg_dtype_of(x), &shape);
    cpg_array *parts[] = {blank, x, blank};
    x = CPG_IN(s, cpg_concatenate, 0, 3, parts);
  }
  return cpg_close_into(outer, s, x);
}

/* filter_projections (...): the projections, the cosines and sines of their angles, the image's
 * side, the number of the method from 0, and the filter's response. All are [] for arguments that
 * the package is to deal with. */
static void run_filter_projections(cpg_call *call) {
  enum { RESULTS = 6 };
  cpg_scope *s = &call->scope;
  back_projection b;
  cpg_array *x = find_back_projection(call, &b) ? cpg_argument(call, 0) : NULL;
  if (x && b.filter == NO_FILTER && cpg_is_complex(cpg_dtype_of(x))) x = NULL;
  const int64_t count = b.shape.dims[1];
  double *angles = calloc(2 * (size_t)(x ? count : 1), sizeof *angles);
  if (!cpg_check_memory(call, angles != NULL) || !angles || !x ||
      !find_radians(call, count, angles)) {
    for (int k = 0; k < RESULTS; k++)
      cpg_return_host(call, CPG_FLOAT64, &(cpg_shape){2, {0, 0}}, &b.side);
    free(angles);
    return;
  }
  /* The host's sines decide the pixels that lie on a sample or half way between two. */
  for (int64_t k = 0; k < count; k++) {
    angles[count + k] = sin(angles[k]);
    angles[k] = cos(angles[k]);
  }
  const cpg_shape row = {2, {1, count}};
  cpg_array *response = filter_response(call, &b);
  cpg_return(call, filtered(s, x, response, &b));
  for (int k = 0; k < 2; k++)
    cpg_return(call, CPG_IN(s, cpg_upload, CPG_FLOAT64, &row, angles + k * count));
  free(angles);
  cpg_return_double(call, b.side);
  cpg_return_double(call, b.method);
  cpg_return(call, response);
}

/* smear_projections (values, cosines, sines, side, degree, projections), in the last one's class.
 */
static void run_smear_projections(cpg_call *call) {
  cpg_scope *s = &call->scope;
  cpg_array *x = cpg_expect(call, 6, 6, 1) ? cpg_argument(call, 0) : NULL;
  cpg_array *cosines = cpg_argument(call, 1), *sines = cpg_argument(call, 2);
  const int64_t side = cpg_integer_or(call, 3, 0), degree = cpg_integer_or(call, 4, 0);
  x = cpg_in_cast(s, x, CPG_FLOAT64);
  x = CPG_IN(s, cpg_smear_projections, x, (int)degree, cosines, sines, side, cpg_not_available());
  cpg_return(call, cpg_in_cast(s, x, cpg_real_dtype_at(call, 5)));
}

const cpg_command cpg_toolboxes_projections_commands[] = {
    {"radon", run_radon, 0, CPG_PLAIN},
    {"filter_projections", run_filter_projections, 0, CPG_PLAIN},
    {"smear_projections", run_smear_projections, 0, CPG_PLAIN},
    {NULL, NULL, 0, CPG_PLAIN}};
