/* Interpolation by splines, under SciPy's rules. */
#include "kernels/toolboxes/splines.h"
#include "core/ops/order/keys.h"
#include "pixels.h"

enum { FEW_AXES = 3 }; /* have routines of their own, and their geometry fits in the words */
/* Around an image whose extension the filter has no formula for. It is part of SciPy's answer. */
enum { PADDING = 12 };

_Static_assert(CPG_BEYOND_GRID_WRAP == CPG_SPLINE_GRID_WRAP &&
                   CPG_SPLINE_AXES == CPG_MOST_SPLINE_AXES &&
                   CPG_SAMPLE_GEOMETRY + CPG_SAMPLE_GEOMETRY_WORDS(FEW_AXES, FEW_AXES) <=
                       CPG_ROUTINE_WORDS,
               "the routines must agree with the header");

typedef struct {
  int order;
  cpg_spline_mode extension;
} filter_form;

/* Filters along the middle one of three axes. */
static void run_filter(cpg_scope *s, const cpg_job *job) {
  /* For each order from 2: the roots inside the unit circle of the sampled B-spline's transform. */
  static const double all_poles[][2] = {{-0.17157287525380990240, 0},
                                        {-0.26794919243112270647, 0},
                                        {-0.36134122590022017709, -0.013725429297339121360},
                                        {-0.43057534709997379185, -0.043096288203264653823}};
  const filter_form *form = job->parameters;
  const double *poles = all_poles[form->order - 2];
  const int count = form->order / 2;
  const cpg_lines lines = cpg_lines_along(job->in[0].array, 1);
  const int64_t line_count = lines.inner * lines.outer;
  cpg_word words[12] = {{.in = job->in[0].data},
                        {.out = NULL},
                        {.i64 = lines.inner},
                        {.i64 = lines.length},
                        {.i64 = form->extension}};
  if (lines.length >= CPG_SPLINE_LONG_LINE) {
    words[5].out = cpg_in_cleared(s, cpg_in_scratch(s, CPG_INT64, line_count), line_count);
    for (int k = 0; k < count; k++, words[0] = words[1]) {
      words[1].out = k == count - 1 ? job->out[0].data
                                    : cpg_in_scratch(s, CPG_FLOAT64, line_count * lines.length);
      words[6].f64 = poles[k];
      words[7].i64 = 4 * (int64_t)ceil(-56 / log2(-poles[k]) / 4);
      CPG_RUN(s, cpg_filter_spline_chunk,
              line_count * cpg_divide_up(lines.length, CPG_SPLINE_CHUNK), words);
    }
  }
  words[0].in = job->in[0].data;
  words[1].out = job->out[0].data;
  words[6].f64 = 1;
  words[7].i64 = count;
  for (int k = 0; k < count; k++) {
    words[6].f64 *= (1 - poles[k]) * (1 - 1 / poles[k]);
    words[8 + 2 * k].f64 = poles[k];
    words[9 + 2 * k].f64 =
        pow(poles[k], (double)(lines.length - (form->extension == CPG_SPLINE_MIRROR)));
  }
  CPG_RUN(s, cpg_filter_spline_line, line_count, words);
}

static cpg_array *coefficients(cpg_scope *outer, cpg_array *x, int axis, int order,
                               cpg_spline_mode mode) {
  CPG_PRIMITIVE(filter, "spline_filter", sizeof(filter_form), 1, cpg_describe_as_input, run_filter);
  enum { LEAST_SWAPPED_LINES = 16 };
  const cpg_shape shape = cpg_shape_of(x);
  const cpg_lines lines = cpg_lines_along(x, axis);
  filter_form form = {order, mode == CPG_SPLINE_GRID_WRAP ? mode : CPG_SPLINE_MIRROR};
  if (mode == CPG_SPLINE_REFLECT || mode == CPG_SPLINE_NEAREST) form.extension = CPG_SPLINE_REFLECT;
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  x = cpg_in_cast(s, x, CPG_FLOAT64);
  if (order < 2 || lines.length < 2) return cpg_in_result_of(outer, s, x);
  if (lines.inner > 1 || lines.outer < LEAST_SWAPPED_LINES) {
    x = cpg_in_reshape(s, x, cpg_lines_shape(lines));
    return cpg_in_result_of(outer, s,
                            cpg_in_reshape(s, CPG_IN_CALL(s, &filter, &form, NULL, x), shape));
  }
  /* Neighbouring calls take neighbouring lines, so those had better lie side by side. */
  const cpg_lines swapped = {lines.outer, lines.length, 1};
  x = cpg_in_swapped(s, x, (cpg_lines){lines.length, lines.outer, 1}, cpg_lines_shape(swapped));
  x = CPG_IN_CALL(s, &filter, &form, NULL, x);
  return cpg_in_result_of(outer, s, cpg_in_swapped(s, x, swapped, shape));
}

static cpg_status accept_order(int order) {
  if (order >= 0 && order <= CPG_HIGHEST_SPLINE_ORDER) return CPG_OK;
  return CPG_FAIL(CPG_ERROR_ARGUMENT, "the order must be from 0 to %d", CPG_HIGHEST_SPLINE_ORDER);
}

cpg_status cpg_spline_coefficients(cpg_array *x, int axis, int order, cpg_spline_mode mode,
                                   cpg_array **out) {
  CPG_TRY(accept_order(order));
  CPG_TRY(cpg_accept_axis(axis));
  CPG_TRY(cpg_accept_real_pixels(x));
  cpg_scope s = cpg_open_scope();
  return cpg_close_scope(&s, coefficients(&s, x, axis, order, mode), out);
}

/* With the edge's values or, unless it is NULL, with `constant`. */
static cpg_array *padded(cpg_scope *outer, cpg_array *x, int axis, cpg_array *constant) {
  const int64_t length = cpg_dim(x, axis);
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  cpg_array *places = cpg_in_iota(s, cpg_with_length((cpg_shape){0}, axis, length + 2L * PADDING));
  places = cpg_in_with_int(s, CPG_OP_wrap_minus, places, PADDING);
  cpg_array *inside =
      cpg_in_with_int(s, CPG_OP_min, cpg_in_with_int(s, CPG_OP_max, places, 0), length - 1);
  x = cpg_in_take(s, x, axis, inside);
  if (constant) x = cpg_in_select(s, cpg_in_binary(s, CPG_OP_eq, places, inside), x, constant);
  return cpg_in_result_of(outer, s, x);
}

typedef struct {
  cpg_spline_map map; /* whose points are an input instead */
  cpg_spline_options options;
  cpg_shape shape;
  int padding;
} sampling;

static void describe_samples(cpg_job *job) {
  const sampling *form = job->parameters;
  cpg_describe(job, 0, form->options.dtype, form->shape);
}

/* How many subscripts the map takes. A result with fewer axes than the image is given more. */
static int axes_of(const cpg_spline_map *map) {
  return map->kind == CPG_MAP_POINTS ? map->rank : (int)cpg_greatest(map->rank, map->shape.rank);
}

static void write_geometry(const cpg_spline_map *map, const cpg_array *x, cpg_word *words) {
  const int axes = axes_of(map);
  for (int axis = 0; axis < map->rank; axis++) (words++)->i64 = cpg_dim(x, axis);
  for (int axis = 0; axis < axes; axis++) (words++)->i64 = cpg_shape_dim(&map->shape, axis);
  for (int axis = 0; axis < map->rank; axis++) {
    (words++)->f64 = map->offset[axis];
    for (int k = 0; k < axes; k++)
      (words++)->f64 = map->kind == CPG_MAP_SCALED ? map->scale[axis] : map->matrix[axis][k];
  }
}

/* The inputs are the coefficients, any points, and any geometry. */
static void run_sampling(cpg_scope *s, const cpg_job *job) {
#define TYPES(rank, order)                                                                         \
  {CPG_ROUTINE(cpg_sample_##rank##d_##order##_f32),                                                \
   CPG_ROUTINE(cpg_sample_##rank##d_##order##_f64)},
  static const cpg_routine routines[FEW_AXES][CPG_HIGHEST_SPLINE_ORDER + 1][2] = {
      {CPG_SPLINE_ORDERS(TYPES, 1)}, {CPG_SPLINE_ORDERS(TYPES, 2)}, {CPG_SPLINE_ORDERS(TYPES, 3)}};
#undef TYPES
  const sampling *form = job->parameters;
  const cpg_spline_map *map = &form->map;
  const cpg_job_input *x = &job->in[0], *points = &job->in[1];
  const int source = map->kind == CPG_MAP_SCALED ? CPG_SAMPLE_SCALED : CPG_SAMPLE_AFFINE;
  cpg_word words[CPG_ROUTINE_WORDS] = {
      [CPG_SAMPLE_IN] = {.in = x->data},
      [CPG_SAMPLE_OUT] = {.out = job->out[0].data},
      [CPG_SAMPLE_OUT_TYPE] = {.i64 = form->options.dtype},
      [CPG_SAMPLE_MODE] = {.i64 = form->options.mode},
      [CPG_SAMPLE_CONSTANT] = {.f64 = form->options.constant},
      [CPG_SAMPLE_PADDING] = {.f64 = form->padding},
      [CPG_SAMPLE_POINTS] = {.in = points->data},
      [CPG_SAMPLE_SOURCE] = {.i64 = points->array ? (int)points->dtype : source},
      [CPG_SAMPLE_AFTER] = {.f64 = map->after},
      [CPG_SAMPLE_PLANE] = {.i64 = cpg_lines_along(x->array, map->rank).inner}};
  cpg_word *rest = &words[CPG_SAMPLE_GEOMETRY];
  const int64_t rows = cpg_shape_dim(&form->shape, 0);
  const int64_t calls = cpg_tile_pixels(rows, cpg_shape_count(&form->shape) / rows, words);
  if (!job->in[2].array) {
    write_geometry(map, x->array, rest);
    CPG_IN_ROUTINE(s, &routines[map->rank - 1][form->options.order][x->dtype == CPG_FLOAT64], calls,
                   words);
    return;
  }
  rest[0].in = job->in[2].data;
  rest[1].i64 = map->rank;
  rest[2].i64 = axes_of(map);
  rest[3].i64 = form->options.order;
  rest[4].i64 = x->dtype;
  CPG_RUN(s, cpg_sample_any_spline, calls, words);
}

/* NULL if it fits in the words. */
static cpg_array *uploaded_geometry(cpg_scope *s, const cpg_spline_map *map, const cpg_array *x) {
  cpg_word words[CPG_SAMPLE_GEOMETRY_WORDS(CPG_SPLINE_AXES, CPG_SPLINE_AXES)];
  const int axes = axes_of(map);
  if (axes == map->rank && axes <= FEW_AXES) return NULL;
  write_geometry(map, x, words);
  const cpg_shape shape = cpg_vector_shape(CPG_SAMPLE_GEOMETRY_WORDS(map->rank, axes));
  return CPG_IN(s, cpg_upload, CPG_UINT64, &shape, words);
}

static cpg_array *prefiltered(cpg_scope *s, cpg_array *x, sampling *form) {
  const cpg_spline_options *options = &form->options;
  cpg_array *constant = NULL;
  if (options->mode == CPG_SPLINE_GRID_CONSTANT) {
    constant = cpg_in_double(s, options->constant);
    constant = CPG_IN(s, cpg_numpy_cast, constant, cpg_dtype_of(x));
  }
  form->padding = constant || options->mode == CPG_SPLINE_NEAREST ? PADDING : 0;
  cpg_array *owned = NULL;
  for (int axis = 0; form->padding && axis < form->map.rank; axis++)
    x = owned = cpg_in_instead(s, owned, padded(s, x, axis, constant));
  for (int axis = 0; axis < form->map.rank; axis++)
    x = owned = cpg_in_instead(s, owned, coefficients(s, x, axis, options->order, options->mode));
  return x;
}

static cpg_status accept_map(const cpg_array *x, const cpg_spline_map *map, cpg_shape *shape) {
  if (map->rank < 1 || map->rank > cpg_least(cpg_rank(x), CPG_SPLINE_AXES) || map->shape.rank < 1 ||
      (!map->points && map->shape.rank > CPG_SPLINE_AXES))
    return CPG_FAIL(CPG_ERROR_LIMIT, "the input and the result must have 1 to %d axes",
                    CPG_SPLINE_AXES);
  if (cpg_rank(x) > map->rank && (map->points || map->shape.rank != map->rank))
    return CPG_FAIL(CPG_ERROR_SHAPE, "a stack of images must keep its rank");
  *shape = map->shape;
  for (int axis = map->rank; axis < cpg_rank(x); axis++)
    shape->dims[shape->rank++] = cpg_dim(x, axis);
  CPG_TRY(cpg_check_shape(shape));
  if (map->points && cpg_count(map->points) != map->rank * cpg_shape_count(shape))
    return CPG_FAIL(CPG_ERROR_SHAPE, "each point needs a coordinate for each axis");
  return map->points ? cpg_accept_real_pixels(map->points) : CPG_OK;
}

cpg_status cpg_sample_splines(cpg_array *x, const cpg_spline_map *map,
                              const cpg_spline_options *options, cpg_array **out) {
  CPG_PRIMITIVE(sample, "sample_splines", sizeof(sampling), 1, describe_samples, run_sampling);
  sampling form = {.map = *map, .options = *options};
  CPG_TRY(accept_order(options->order));
  CPG_TRY(cpg_accept_real_pixels(x));
  CPG_TRY(accept_map(x, map, &form.shape));
  if (options->dtype > CPG_FLOAT64)
    return CPG_FAIL(CPG_ERROR_TYPE, "the result cannot be %s", cpg_dtype_name(options->dtype));
  form.map.points = NULL;
  cpg_scope s = cpg_open_scope();
  if (cpg_count(x) == 0) /* Then every point is outside. */
    form.options.mode = CPG_SPLINE_CONSTANT;
  else if (options->prefilters && options->order > 1)
    x = prefiltered(&s, x, &form);
  x = cpg_in_cast(&s, x, cpg_pixel_float(cpg_dtype_of(x)));
  cpg_array *points = map->points, *geometry = uploaded_geometry(&s, map, x);
  if (points) points = cpg_in_cast(&s, points, cpg_pixel_float(cpg_dtype_of(points)));
  return cpg_close_scope(&s, CPG_IN_CALL(&s, &sample, &form, NULL, x, points, geometry), out);
}
