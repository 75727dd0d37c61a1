/* The interpolation of cupyx.scipy.ndimage. */
#include <math.h>

#include "cpgpu/toolboxes/geometry.h"
#include "spelt_keywords.h"

enum { AXES = CPG_MOST_SPLINE_AXES };

/* The keywords that all the transforms share, and their places among them. */
#define OPTION_NAMES "output", "order", "mode", "cval", "prefilter"
enum { OUTPUT, ORDER, MODE, CVAL, PREFILTER, OPTION_COUNT };

/* A complex input is interpolated part by part. */
typedef struct {
  cpg_array *x;
  cpg_spline_options options; /* for the real part */
  double imaginary_constant;
  cpg_dtype dtype; /* of the result */
} request;

static void read_order(cpg_call *call, int k, int least, int *order) {
  cpg_shape given = {1, {3}};
  if (!cpg_read_tuple(call, k, "\"order\"", &given)) return;
  if (given.rank != 1 || given.dims[0] < least || given.dims[0] > CPG_HIGHEST_SPLINE_ORDER)
    cpg_refuse(call, "\"order\" must be from %d to %d", least, CPG_HIGHEST_SPLINE_ORDER);
  else
    *order = (int)given.dims[0];
}

static void read_mode(cpg_call *call, int k, cpg_spline_mode *mode) {
  static const char *const names[] = {"constant", "grid-constant", "nearest",   "reflect",
                                      "mirror",   "wrap",          "grid-wrap", "grid-mirror"};
  for (int i = 0; k >= 0 && i < (int)(sizeof names / sizeof *names); i++) {
    if (!cpg_is_option(call, k, names[i])) continue;
    *mode = i > CPG_SPLINE_GRID_WRAP ? CPG_SPLINE_REFLECT : i;
    return;
  }
  if (k >= 0)
    cpg_refuse(call, "\"mode\" must be \"constant\", \"grid-constant\", \"nearest\", \"reflect\", "
                     "\"grid-mirror\", \"mirror\", \"wrap\" or \"grid-wrap\"");
}

/* `*dtype` holds the default. */
static void read_output(cpg_call *call, int k, const cpg_array *x, cpg_dtype *dtype) {
  if (!cpg_read_dtype(call, k, dtype)) return;
  if (cpg_dtype_of(x) == CPG_FLOAT16 || *dtype == CPG_FLOAT16)
    cpg_refuse(call, "the input and the output cannot be float16");
  if (cpg_is_complex(*dtype) != cpg_is_complex(cpg_dtype_of(x)))
    cpg_refuse(call, "the output must be complex if, and only if, the input is");
}

static void read_constant(cpg_call *call, int k, request *r) {
  cpg_shape shape;
  double parts[2] = {0, 0};
  if (k < 0 || !cpg_going(call)) return;
  if (cpg_count_at(call, k) != 1) cpg_refuse(call, "\"cval\" must be one number");
  if (cpg_is_complex(r->dtype)) {
    cpg_array *given = cpg_numpy_argument(call, k);
    given = CPG_IN(&call->scope, cpg_numpy_cast, given, CPG_COMPLEX128);
    if (given) cpg_check(call, cpg_download(given, CPG_COMPLEX128, parts));
  } else {
    cpg_read_numbers(call, k, "\"cval\"", 1, parts, &shape);
  }
  r->options.constant = parts[0];
  r->imaginary_constant = parts[1];
}

/* `places` are those of OPTION_NAMES. The input has at least one axis, and at most `most`. */
static bool read_request(cpg_call *call, const int *places, int most, request *r) {
  *r = (request){.x = cpg_numpy_operand(call, 0), .options.prefilters = true};
  if (!r->x) return false;
  if (cpg_rank(r->x) < 1 || cpg_rank(r->x) > most)
    return cpg_refuse(call, "the input must have 1 to %d axes", most);
  r->dtype = cpg_dtype_of(r->x);
  read_output(call, places[OUTPUT], r->x, &r->dtype);
  r->options.dtype = cpg_real_dtype(r->dtype);
  read_order(call, places[ORDER], 0, &r->options.order);
  read_mode(call, places[MODE], &r->options.mode);
  read_constant(call, places[CVAL], r);
  return cpg_read_flag(call, places[PREFILTER], "\"prefilter\"", &r->options.prefilters);
}

static cpg_array *joined_parts(cpg_scope *s, cpg_array *real, cpg_array *imaginary) {
  cpg_array *z = cpg_in_binary(s, CPG_OP_complex, real, imaginary);
  return CPG_IN(s, cpg_keep_complex, z);
}

static cpg_array *sampled(cpg_scope *s, const request *r, const cpg_spline_map *map) {
  if (!cpg_is_complex(r->dtype)) return CPG_IN(s, cpg_sample_splines, r->x, map, &r->options);
  cpg_spline_options options = r->options;
  cpg_array *real = cpg_in_unary(s, CPG_OP_real, r->x);
  cpg_array *imaginary = cpg_in_unary(s, CPG_OP_imag, r->x);
  real = CPG_IN(s, cpg_sample_splines, real, map, &options);
  options.constant = r->imaginary_constant;
  return joined_parts(s, real, CPG_IN(s, cpg_sample_splines, imaginary, map, &options));
}

static void run_map_coordinates(cpg_call *call) {
  static const char *const names[] = {"coordinates", OPTION_NAMES, NULL};
  int places[1 + OPTION_COUNT];
  request r;
  if (!cpg_find_spelt_keywords(call, 1, names, places) || !read_request(call, places + 1, AXES, &r))
    return;
  if (places[0] < 0) cpg_refuse(call, "needs the coordinates");
  cpg_spline_map map = {CPG_MAP_POINTS, cpg_rank(r.x),
                        .points = cpg_numpy_operand(call, places[0])};
  if (!map.points) return;
  /* A host row has one axis, and for a 1-d input can only be meant as a row of points. */
  if (map.rank == 1 && !cpg_value_numpy(call->arguments[places[0]]))
    map.points = CPG_IN(&call->scope, cpg_lift, map.points, 2);
  if (cpg_rank(map.points) < 2 || cpg_dim(map.points, 0) != map.rank)
    cpg_refuse(call, "the coordinates need a first axis of length %d, and one more at least",
               map.rank);
  for (int axis = 1; axis < cpg_rank(map.points); axis++)
    map.shape.dims[map.shape.rank++] = cpg_dim(map.points, axis);
  cpg_return_numpy(call, sampled(&call->scope, &r, &map));
}

static void run_shift(cpg_call *call) {
  static const char *const names[] = {"shift", OPTION_NAMES, NULL};
  int places[1 + OPTION_COUNT];
  request r;
  if (!cpg_find_spelt_keywords(call, 1, names, places) || !read_request(call, places + 1, AXES, &r))
    return;
  if (places[0] < 0) cpg_refuse(call, "needs the shift");
  cpg_spline_map map = {CPG_MAP_SCALED, cpg_rank(r.x), .shape = cpg_shape_of(r.x)};
  cpg_read_for_axes(call, places[0], "the shift", map.rank, map.offset);
  for (int axis = 0; axis < map.rank; axis++) {
    map.offset[axis] = -map.offset[axis];
    map.scale[axis] = 1;
  }
  cpg_return_numpy(call, sampled(&call->scope, &r, &map));
}

static void run_zoom(cpg_call *call) {
  static const char *const names[] = {"zoom", OPTION_NAMES, "grid_mode", NULL};
  int places[2 + OPTION_COUNT];
  request r;
  double factors[AXES] = {0};
  bool on_grid = false, keeps = true;
  if (!cpg_find_spelt_keywords(call, 1, names, places) || !read_request(call, places + 1, AXES, &r))
    return;
  if (places[0] < 0) cpg_refuse(call, "needs the zoom");
  cpg_spline_map map = {CPG_MAP_SCALED, cpg_rank(r.x), .shape = cpg_shape_of(r.x)};
  if (!cpg_read_for_axes(call, places[0], "the zoom", map.rank, factors) ||
      !cpg_read_flag(call, places[1 + OPTION_COUNT], "\"grid_mode\"", &on_grid))
    return;
  on_grid &= !cpg_is_complex(r.dtype); /* SciPy does not pass it on to the parts. */
  map.after = on_grid ? -0.5 : 0;
  for (int axis = 0; axis < map.rank; axis++) {
    const double old = (double)map.shape.dims[axis], length = nearbyint(old * factors[axis]);
    if (!(length >= 0 && length < 0x1p62)) {
      cpg_refuse(call, "the zoom must be finite, and not negative");
      return;
    }
    map.shape.dims[axis] = (int64_t)length;
    map.offset[axis] = -map.after;
    map.scale[axis] = length == !on_grid ? 1 : (old - !on_grid) / (length - !on_grid);
    keeps &= factors[axis] == 1;
  }
  cpg_return_numpy(call, keeps && r.options.prefilters
                             ? CPG_IN(&call->scope, cpg_numpy_cast, r.x, r.dtype)
                             : sampled(&call->scope, &r, &map));
}

/* A diagonal, a matrix, or one in homogeneous coordinates, which brings its own offset. */
static void read_matrix(cpg_call *call, int k, int offset_at, cpg_spline_map *map) {
  double entries[(AXES + 1) * (AXES + 1)] = {0};
  cpg_shape shape = {0};
  if (!cpg_read_numbers(call, k, "the matrix", (AXES + 1) * (AXES + 1), entries, &shape)) return;
  const int rank = map->rank;
  const int64_t rows = cpg_shape_dim(&shape, 0), columns = cpg_shape_dim(&shape, 1);
  const bool has_offset = shape.rank == 2 && columns == rank + 1;
  if (shape.rank > 2 || (rows != rank && !(has_offset && rows == rank + 1)) ||
      map->shape.rank != (has_offset || shape.rank < 2 ? rank : columns)) {
    cpg_refuse(call, "the matrix needs a row for each axis of the input, and a column for each of "
                     "the output");
    return;
  }
  for (int j = 0; rows > rank && j <= rank; j++)
    if (entries[rank + j * rows] != (j == rank))
      cpg_refuse(call, "the last row of a homogeneous matrix must be [0, ..., 0, 1]");
  if (!has_offset) cpg_read_for_axes(call, offset_at, "\"offset\"", rank, map->offset);
  map->kind = shape.rank < 2 ? CPG_MAP_SCALED : CPG_MAP_AFFINE;
  for (int i = 0; i < rank; i++) {
    map->scale[i] = entries[i];
    if (shape.rank < 2) map->offset[i] /= entries[i];
    if (has_offset) map->offset[i] = entries[i + rank * rows];
    for (int j = 0; shape.rank == 2 && j < map->shape.rank; j++)
      map->matrix[i][j] = entries[i + j * rows];
  }
}

static void run_affine_transform(cpg_call *call) {
  static const char *const names[] = {"matrix",     "offset",         "output_shape",
                                      OPTION_NAMES, "texture_memory", NULL};
  int places[4 + OPTION_COUNT];
  request r;
  if (!cpg_find_spelt_keywords(call, 1, names, places) || !read_request(call, places + 3, AXES, &r))
    return;
  if (places[0] < 0) cpg_refuse(call, "needs the matrix");
  cpg_spline_map map = {CPG_MAP_AFFINE, cpg_rank(r.x), .shape = cpg_shape_of(r.x)};
  cpg_read_tuple(call, places[2], "\"output_shape\"", &map.shape);
  if (map.shape.rank > AXES) cpg_refuse(call, "the output may have at most %d axes", AXES);
  read_matrix(call, places[0], places[1], &map);
  cpg_return_numpy(call, sampled(&call->scope, &r, &map));
}

/* Exact at right angles, and alike in all eight octants. */
static void cosine_and_sine(double degrees, double *cosine, double *sine) {
  const double turned = fmod(fabs(degrees), 360), quarters = floor(turned / 90 + 0.5);
  const double rest = (turned - 90 * quarters) * (M_PI / 180);
  const double sines[] = {sin(rest), cos(rest), -sin(rest), -cos(rest)};
  *cosine = sines[((int)quarters + 1) % 4];
  *sine = degrees < 0 ? -sines[(int)quarters % 4] : sines[(int)quarters % 4];
}

static cpg_spline_map rotation(double degrees, const cpg_array *x, bool reshapes) {
  cpg_spline_map map = {CPG_MAP_AFFINE, 2, .shape = {2, {cpg_dim(x, 0), cpg_dim(x, 1)}}};
  const double lengths[] = {(double)cpg_dim(x, 0), (double)cpg_dim(x, 1)};
  cosine_and_sine(degrees, &map.matrix[0][0], &map.matrix[0][1]);
  map.matrix[1][0] = -map.matrix[0][1];
  map.matrix[1][1] = map.matrix[0][0];
  for (int i = 0; reshapes && i < 2; i++)
    map.shape.dims[i] =
        (int64_t)(fabs(map.matrix[i][0] * lengths[0]) + fabs(map.matrix[i][1] * lengths[1]) + 0.5);
  const double centre[] = {(double)(map.shape.dims[0] - 1) / 2,
                           (double)(map.shape.dims[1] - 1) / 2};
  /* Rounded as the BLAS under NumPy rounds it, which decides the pixels that lie on an edge. */
  for (int i = 0; i < 2; i++)
    map.offset[i] =
        (lengths[i] - 1) / 2 - fma(map.matrix[i][0], centre[0], map.matrix[i][1] * centre[1]);
  return map;
}

static void run_rotate(cpg_call *call) {
  static const char *const names[] = {"angle", "axes", "reshape", OPTION_NAMES, NULL};
  int places[3 + OPTION_COUNT], order[CPG_MAX_RANK], back[CPG_MAX_RANK];
  request r;
  double degrees = NAN;
  bool reshapes = true;
  cpg_shape axes = {2, {1, 0}}, shape;
  if (!cpg_find_spelt_keywords(call, 1, names, places) ||
      !read_request(call, places + 3, CPG_MAX_RANK, &r))
    return;
  const int rank = cpg_rank(r.x);
  if (places[0] >= 0) cpg_read_numbers(call, places[0], "the angle", 1, &degrees, &shape);
  if (!isfinite(degrees)) cpg_refuse(call, "needs a finite angle");
  if (rank < 2) cpg_refuse(call, "the input must be at least 2-d");
  if (cpg_read_tuple(call, places[1], "\"axes\"", &axes) && axes.rank != 2)
    cpg_refuse(call, "\"axes\" must be two numbers");
  cpg_normalize_axes(call, &axes, rank);
  if (!cpg_read_flag(call, places[2], "\"reshape\"", &reshapes)) return;
  /* The plane's axes go first, and the others then make a stack of images. */
  for (int axis = 0, first = 0, later = 2; axis < rank; axis++) {
    back[axis] = axis == axes.dims[0] || axis == axes.dims[1] ? first++ : later++;
    order[back[axis]] = axis;
  }
  r.x = CPG_IN(&call->scope, cpg_permute, r.x, rank, order);
  const cpg_spline_map map = rotation(degrees, r.x, reshapes);
  cpg_array *turned = sampled(&call->scope, &r, &map);
  cpg_return_numpy(call, CPG_IN(&call->scope, cpg_permute, turned, rank, back));
}

/* As in SciPy, each axis's coefficients are converted to `dtype` before the next is filtered. */
static cpg_array *filtered(cpg_scope *outer, cpg_array *x, const cpg_shape *axes,
                           const cpg_spline_options *options) {
  cpg_scope s = cpg_open_within(outer);
  for (int k = 0; k < axes->rank; k++) {
    x = CPG_IN(&s, cpg_spline_coefficients, x, (int)axes->dims[k], options->order, options->mode);
    x = CPG_IN(&s, cpg_numpy_cast, x, options->dtype);
  }
  return cpg_close_into(outer, &s, CPG_IN(&s, cpg_numpy_cast, x, options->dtype));
}

/* `datum` is whether it has one axis. */
static void run_spline_filter(cpg_call *call) {
  static const char *const all_names[][5] = {{"order", "output", "mode", NULL},
                                             {"order", "axis", "output", "mode", NULL}};
  const bool has_axis = call->datum;
  cpg_scope *s = &call->scope;
  int places[4];
  if (!cpg_find_spelt_keywords(call, 1, all_names[has_axis], places)) return;
  cpg_array *x = cpg_numpy_operand(call, 0);
  cpg_dtype dtype = cpg_is_complex(cpg_dtype_of(x)) ? CPG_COMPLEX128 : CPG_FLOAT64;
  cpg_spline_options options = {.mode = CPG_SPLINE_MIRROR};
  cpg_shape axes = {has_axis ? 1 : cpg_rank(x), {-1}};
  read_order(call, places[0], has_axis ? 0 : 2, &options.order);
  read_output(call, places[1 + has_axis], x, &dtype);
  read_mode(call, places[2 + has_axis], &options.mode);
  options.dtype = cpg_real_dtype(dtype);
  for (int axis = 0; !has_axis && axis < axes.rank; axis++) axes.dims[axis] = axis;
  if (has_axis && cpg_read_tuple(call, places[1], "\"axis\"", &axes) && axes.rank != 1)
    cpg_refuse(call, "\"axis\" must be one number");
  if (options.order < 2) axes.rank = 0;
  if (!cpg_normalize_axes(call, &axes, cpg_rank(x))) return;
  if (!cpg_is_complex(dtype)) {
    cpg_return_numpy(call, filtered(s, x, &axes, &options));
    return;
  }
  cpg_array *real = filtered(s, cpg_in_unary(s, CPG_OP_real, x), &axes, &options);
  cpg_array *imaginary = filtered(s, cpg_in_unary(s, CPG_OP_imag, x), &axes, &options);
  cpg_return_numpy(call, joined_parts(s, real, imaginary));
}

#define SCIPY(name, run, datum)                                                                    \
  { "cupyx.scipy.ndimage." name, run, datum, CPG_NUMPY }

const cpg_command cpg_toolboxes_splines_commands[] = {
    SCIPY("map_coordinates", run_map_coordinates, 0),
    SCIPY("shift", run_shift, 0),
    SCIPY("zoom", run_zoom, 0),
    SCIPY("affine_transform", run_affine_transform, 0),
    SCIPY("rotate", run_rotate, 0),
    SCIPY("spline_filter", run_spline_filter, false),
    SCIPY("spline_filter1d", run_spline_filter, true),
    {NULL, NULL, 0, CPG_PLAIN}};
