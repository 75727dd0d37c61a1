/* The image package's imresize and imrotate. */
#include <math.h>

#include "cpgpu/toolboxes/geometry.h"
#include "image_arguments.h"

static bool find_kernel(const cpg_call *call, int k, cpg_pixel_kernel *kernel) {
  static const char *const names[] = {"nearest",  "box",   "linear",  "bilinear",
                                      "triangle", "cubic", "bicubic", NULL};
  const int place = cpg_place_among(call, k, names);
  *kernel = place < 2 ? CPG_KERNEL_BOX : place < 5 ? CPG_KERNEL_TRIANGLE : CPG_KERNEL_CUBIC;
  return place >= 0;
}

/* Which argument each of imresize's options is. An empty one is absent, and so past the last. */
enum { SMOOTHS, METHOD, SCALE, SIZE, RESIZE_OPTIONS };

static bool find_resize_options(const cpg_call *call, int image, int *places) {
  static const char *const names[] = {"Antialiasing", "Method", "Scale", "OutputSize", NULL};
  int k = image + 1;
  for (int option = 0; option < RESIZE_OPTIONS; option++) places[option] = call->count;
  if ((call->count - k) % 2 == 1) {
    places[SIZE] = k++;
  } else if (cpg_is_full(call, k) && cpg_real_dtype_at(call, k) != CPG_BOOL) {
    places[SIZE] = k++;
    places[METHOD] = k++;
  }
  for (; k < call->count; k += 2) {
    const int option = cpg_place_among(call, k, names);
    if (option < 0 || (option == SIZE && cpg_count_at(call, places[SIZE]) > 0)) return false;
    places[option] = k + 1;
  }
  for (int option = 0; option < RESIZE_OPTIONS; option++)
    if (cpg_count_at(call, places[option]) == 0) places[option] = call->count;
  return call->count - image <= 7 && (places[SIZE] < call->count) != (places[SCALE] < call->count);
}

/* Reads the arguments of imresize, which begin at `image`. Unless `width` is 0, the method must be
 * argument `own`, and is a kernel of that width. False if the package is to deal with them. */
static bool find_resizing(const cpg_call *call, int image, int own, double width,
                          cpg_resizing *how) {
  int places[RESIZE_OPTIONS];
  cpg_shape shape;
  *how = (cpg_resizing){.kernel = CPG_KERNEL_CUBIC};
  if (!cpg_find_image(call, image, &shape) || !find_resize_options(call, image, places))
    return false;
  if (width > 0 ? places[METHOD] != own
                : places[METHOD] < call->count && !find_kernel(call, places[METHOD], &how->kernel))
    return false;
  if (width == 0) width = 1 << how->kernel;
  double smooths = how->kernel != CPG_KERNEL_BOX, given[2];
  if (places[SMOOTHS] < call->count && !cpg_find_numbers(call, places[SMOOTHS], 1, &smooths))
    return false;
  const int count =
      cpg_find_doubles(call, places[SIZE] < call->count ? places[SIZE] : places[SCALE], 2, given);
  if (count == 0 || isnan(smooths)) return false;
  bool is_same = true, only_picks = how->kernel == CPG_KERNEL_BOX;
  for (int axis = 0; axis < 2; axis++) {
    const double old = (double)shape.dims[axis];
    double scale = given[axis % count], length = old * scale;
    if (count == 2 && places[SIZE] < call->count) {
      length = isnan(scale) ? old * (given[1 - axis] / (double)shape.dims[1 - axis]) : scale;
      scale = length / old;
    }
    const double factor = smooths != 0 && scale < 1 ? scale : 1, reach = ceil(width / factor / 2);
    if (!(length > 0 && length < 0x1p53 && reach < 0x1p53)) return false;
    how->axes[axis].length = (int64_t)ceil(length);
    how->axes[axis].taps = 2 * (int64_t)reach;
    how->axes[axis].scale = scale;
    how->axes[axis].factor = factor;
    is_same &= scale == 1;
    only_picks &= factor == 1;
  }
  return shape.rank <= 3 || is_same || only_picks;
}

/* The package takes all later axes as planes. */
static void return_resized(cpg_call *call, int image, const cpg_resizing *how,
                           cpg_array *const weights[2]) {
  cpg_scope *s = &call->scope;
  cpg_array *x = cpg_argument(call, image);
  if (x && (how->axes[0].scale != 1 || how->axes[1].scale != 1)) {
    const int64_t rows = cpg_dim(x, 0), columns = cpg_dim(x, 1);
    if (cpg_rank(x) > 3 || cpg_rank(x) < 2)
      x = cpg_in_reshape(s, x, (cpg_shape){3, {rows, columns, cpg_count(x) / rows / columns}});
    x = CPG_IN(s, cpg_resize_planes, x, how, weights);
    x = CPG_IN(s, cpg_let_narrow, x);
  }
  cpg_return(call, x);
}

static void run_imresize(cpg_call *call) {
  cpg_resizing how;
  if (find_resizing(call, 0, 0, 0, &how))
    return_resized(call, 0, &how, (cpg_array *[]){NULL, NULL});
  else
    cpg_decline(call);
}

/* The arguments of imresize with a kernel of the user's come after two numbers: its place among
 * them, from 1, and its width. */
static bool find_own_resizing(const cpg_call *call, int first, cpg_resizing *how) {
  double place = 0, width = 0;
  return cpg_find_doubles(call, first, 1, &place) && place > 0 && place < call->count &&
         cpg_find_doubles(call, first + 1, 1, &width) && width > 0 &&
         find_resizing(call, first + 2, first + 1 + (int)place, width, how);
}

/* resizing_of (place, width, ...): each axis's length, taps, scale and factor in a column, or [].
 */
static void run_resizing_of(cpg_call *call) {
  cpg_resizing how = {0};
  const bool is_valid = find_own_resizing(call, 0, &how);
  double table[2][4];
  for (int axis = 0; axis < 2; axis++) {
    table[axis][0] = (double)how.axes[axis].length;
    table[axis][1] = (double)how.axes[axis].taps;
    table[axis][2] = how.axes[axis].scale;
    table[axis][3] = how.axes[axis].factor;
  }
  cpg_return_host(call, CPG_FLOAT64, &(cpg_shape){2, {4, is_valid ? 2 : 0}}, table);
}

/* resize_by_weights (weights down a column, weights along a row, place, width, ...) */
static void run_resize_by_weights(cpg_call *call) {
  cpg_resizing how = {0};
  cpg_array *weights[2] = {NULL, NULL};
  if (!find_own_resizing(call, 2, &how)) cpg_decline(call);
  for (int axis = 0; axis < 2; axis++)
    if (how.axes[axis].scale != 1) weights[axis] = cpg_argument(call, axis);
  return_resized(call, 4, &how, weights);
}

/* The arguments of imrotate. */
typedef struct {
  cpg_shape shape;
  double degrees;
  cpg_pixel_kernel kernel;
  bool crops;
} rotation;

/* They begin at `image`. False if the package is to deal with them. */
static bool find_rotation(const cpg_call *call, int image, rotation *r) {
  static const char *const boxes[] = {"loose", "crop", NULL};
  const int count = call->count - image;
  const int box = count > 3 ? cpg_place_among(call, image + 3, boxes) : 0;
  *r = (rotation){.crops = box == 1};
  if (count > 5 || box < 0 || !cpg_find_image(call, image, &r->shape) ||
      !cpg_find_doubles(call, image + 1, 1, &r->degrees) || !isfinite(r->degrees) ||
      (count > 2 && !find_kernel(call, image + 2, &r->kernel)) ||
      (count > 4 && cpg_count_at(call, image + 4) != 1))
    return false;
  r->degrees = fabs(r->degrees - 360 * floor(r->degrees / 360)); /* as `mod` rounds */
  return true;
}

/* rotation_of (...): the matrix that turns [x; y], the centres of the image and of its box, the
 * image's corners as columns [x; y; 1], the number of right angles if moving pixels makes the turn
 * and else [], and whether the size is kept. The matrix is [] for the package's arguments. */
static void run_rotation_of(cpg_call *call) {
  rotation r;
  bool is_valid = find_rotation(call, 0, &r);
  const cpg_array *x = is_valid && cpg_is_device(call, 0) ? cpg_argument(call, 0) : NULL;
  cpg_dtype dtype = x ? cpg_dtype_of(x) : CPG_FLOAT64;
  is_valid = is_valid && (x || cpg_value_dtype(call->arguments[0], &dtype));
  is_valid &= !cpg_is_complex(dtype);
  const double radians = r.degrees * CPG_HALF_TURN / 180, quarters = r.degrees / 90;
  const double cosine = cos(radians), sine = sin(radians);
  const double sides[] = {(double)r.shape.dims[1], (double)r.shape.dims[0]};
  const double turn[] = {cosine, -sine, sine, cosine};
  const double corners[] = {1, 1, 1, 1, sides[1], 1, sides[0], 1, 1, sides[0], sides[1], 1};
  double centres[2][2];
  for (int k = 0; k < 2; k++) {
    const double box = round(fabs(cosine) * (sides[k] - 1) + fabs(sine) * (sides[1 - k] - 1)) + 1;
    centres[0][k] = (sides[k] + 1) / 2;
    centres[1][k] = r.crops ? centres[0][k] : (box + 1) / 2;
  }
  const bool moves = fmod(r.degrees, 90) == 0 &&
                     (!r.crops || fmod(r.degrees, 180) == 0 || fmod(sides[0] - sides[1], 2) == 0);
  cpg_return_host(call, CPG_FLOAT64, &(cpg_shape){2, {2, is_valid ? 2 : 0}}, turn);
  for (int k = 0; k < 2; k++)
    cpg_return_host(call, CPG_FLOAT64, &(cpg_shape){2, {2, 1}}, centres[k]);
  cpg_return_host(call, CPG_FLOAT64, &(cpg_shape){2, {3, 4}}, corners);
  cpg_return_host(call, CPG_FLOAT64, &(cpg_shape){2, {1, moves}}, &quarters);
  cpg_return_bool(call, r.crops);
}

/* A value outside of any other class would change the class in which the package works. */
static bool find_outside(const cpg_call *call, int k, cpg_dtype dtype, double *outside) {
  const cpg_dtype own = cpg_real_dtype_at(call, k);
  return k >= call->count ||
         ((own == CPG_FLOAT64 || (own == dtype && own != CPG_BOOL)) &&
          cpg_find_numbers(call, k, 1, outside) && !(dtype == CPG_BOOL && isnan(*outside)));
}

/* rotate_planes (turned corners, inverse matrix, fuses, ...). Gives [] where the package has other
 * rules, as it has for vectors. */
static void run_rotate_planes(cpg_call *call) {
  enum { IMAGE = 3 };
  rotation r;
  double corners[4][3], inverse[3][3];
  if (!find_rotation(call, IMAGE, &r) || cpg_find_doubles(call, 0, 12, &corners[0][0]) != 12 ||
      cpg_find_doubles(call, 1, 9, &inverse[0][0]) != 9) {
    cpg_decline(call);
    return;
  }
  cpg_warping how = {.fuses = cpg_integer_or(call, 2, 0), .kernel = r.kernel};
  int64_t box[2];
  bool is_plain = r.shape.rank <= 3 &&
                  find_outside(call, IMAGE + 4, cpg_real_dtype_at(call, IMAGE), &how.outside);
  for (int k = 0; k < 2; k++) {
    double low = INFINITY, high = -INFINITY;
    for (int corner = 0; corner < 4; corner++) {
      low = fmin(low, round(corners[corner][k]));
      high = fmax(high, round(corners[corner][k]));
    }
    const int64_t side = r.shape.dims[1 - k];
    box[k] = r.crops ? side : (int64_t)fmin(high - low + 1, 0x1p62);
    how.first[k] = low + (high - low + 1 - (double)box[k]) / 2;
    for (int column = 0; column < 3; column++) how.matrix[k][column] = inverse[column][k];
    is_plain &= side >= 2 && box[k] >= 2;
  }
  how.columns = box[0];
  how.rows = box[1];
  cpg_array *x = is_plain ? cpg_argument(call, IMAGE) : NULL;
  if (is_plain)
    cpg_return(call, CPG_IN(&call->scope, cpg_warp_planes, x, &how));
  else
    cpg_return_host(call, CPG_FLOAT64, &(cpg_shape){2, {0, 0}}, how.first);
}

const cpg_command cpg_toolboxes_warps_commands[] = {
    {"imresize", run_imresize, 0, CPG_PLAIN},
    {"resizing_of", run_resizing_of, 0, CPG_PLAIN},
    {"resize_by_weights", run_resize_by_weights, 0, CPG_PLAIN},
    {"rotation_of", run_rotation_of, 0, CPG_PLAIN},
    {"rotate_planes", run_rotate_planes, 0, CPG_PLAIN},
    {NULL, NULL, 0, CPG_PLAIN}};
