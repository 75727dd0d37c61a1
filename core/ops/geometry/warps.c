/* Resizing and warping, as the image package does them. */
#include "kernels/toolboxes/warps.h"
#include "core/ops/gradients/rules.h"
#include "pixels.h"

_Static_assert(CPG_WARP_CUBIC == CPG_KERNEL_CUBIC, "the routines must agree with the header");

/* A pass along `axis`, or along both. */
enum { BOTH_AXES = 2 };

typedef struct {
  cpg_resizing how;
  int axis;
  bool weighs_in_single;
  cpg_dtype sums, dtype; /* the latter of the result */
} resizing_pass;

/* The routines also read and write uint8, which most images are. */
static void describe_resized(cpg_job *job) {
  const resizing_pass *pass = job->parameters;
  cpg_shape shape = cpg_shape_of(job->in[0].array);
  for (int axis = 0; axis < 2; axis++)
    if (pass->axis != 1 - axis) shape = cpg_with_length(shape, axis, pass->how.axes[axis].length);
  if (job->in[0].given != CPG_UINT8) job->in[0].dtype = pass->sums;
  job->in[1].dtype = pass->sums;
  cpg_describe(job, 0, pass->dtype == CPG_UINT8 ? CPG_UINT8 : pass->sums, shape);
}

/* Fills two words: the places of an axis's taps, and their weights. */
static void weigh_taps(cpg_scope *s, const cpg_job *job, int axis, cpg_word *words) {
  static const cpg_routine weigh[] = {CPG_ROUTINE(cpg_weigh_resize_tap_f32),
                                      CPG_ROUTINE(cpg_weigh_resize_tap_f64)};
  const resizing_pass *pass = job->parameters;
  const cpg_resizing *how = &pass->how;
  const void *given = job->in[1].data;
  const int64_t entries = how->axes[axis].length * how->axes[axis].taps;
  const cpg_word table[] = {{.out = cpg_in_scratch(s, CPG_INT32, entries)},
                            {.in = given ? given : cpg_in_scratch(s, pass->sums, entries)},
                            {.i64 = pass->sums},
                            {.i64 = cpg_dim(job->in[0].array, axis)},
                            {.i64 = how->axes[axis].length},
                            {.i64 = how->axes[axis].taps},
                            {.f64 = how->axes[axis].scale},
                            {.f64 = how->axes[axis].factor},
                            {.i64 = given ? CPG_WARP_GIVEN : how->kernel}};
  CPG_IN_ROUTINE(s, &weigh[!pass->weighs_in_single], entries, table);
  memcpy(words, table, 2 * sizeof *words);
}

static void resize_one_axis(cpg_scope *s, const cpg_job *job) {
  static const cpg_routine resize[] = {CPG_ROUTINE(cpg_resize_lines_f32),
                                       CPG_ROUTINE(cpg_resize_lines_f64)};
  const resizing_pass *pass = job->parameters;
  const cpg_job_input *x = &job->in[0];
  const cpg_lines lines = cpg_lines_along(x->array, pass->axis);
  const int64_t shared = lines.inner == 1 ? lines.outer : lines.inner;
  const int64_t length = pass->how.axes[pass->axis].length;
  cpg_word words[] = {[2] = {.in = x->data},
                      {.i64 = lines.length},
                      {.i64 = length},
                      {.i64 = pass->how.axes[pass->axis].taps},
                      {.out = job->out[0].data},
                      {.i64 = x->dtype == CPG_UINT8},
                      {.i64 = pass->dtype == CPG_UINT8},
                      {.i64 = lines.inner},
                      {.i64 = shared}};
  weigh_taps(s, job, pass->axis, words);
  CPG_IN_ROUTINE(s, &resize[pass->sums == CPG_FLOAT64],
                 cpg_divide_up(shared, CPG_RESIZE_LINES) * length *
                     (lines.inner == 1 ? 1 : lines.outer),
                 words);
}

static void resize_both_axes(cpg_scope *s, const cpg_job *job) {
  static const cpg_routine resize[][2] = {
      {CPG_ROUTINE(cpg_resize_by_two_taps_f32), CPG_ROUTINE(cpg_resize_by_two_taps_f64)},
      {CPG_ROUTINE(cpg_resize_by_four_taps_f32), CPG_ROUTINE(cpg_resize_by_four_taps_f64)}};
  const resizing_pass *pass = job->parameters;
  const cpg_job_input *x = &job->in[0];
  const cpg_lines lines = cpg_lines_along(x->array, 1);
  const int64_t columns = pass->how.axes[1].length;
  const int64_t groups = cpg_divide_up(columns, CPG_RESIZE_LINES);
  cpg_word words[] = {[7] = {.in = x->data},
                      {.i64 = lines.inner},
                      {.i64 = lines.length},
                      {.out = job->out[0].data},
                      {.i64 = columns},
                      {.i64 = groups},
                      {.i64 = x->dtype == CPG_UINT8},
                      {.i64 = pass->dtype == CPG_UINT8}};
  for (int axis = 0; axis < 2; axis++) weigh_taps(s, job, axis, &words[3 + 2 * axis]);
  const int64_t calls = cpg_tile_pixels(pass->how.axes[0].length, groups * lines.outer, words);
  CPG_IN_ROUTINE(s, &resize[pass->how.axes[0].taps == 4][pass->sums == CPG_FLOAT64], calls, words);
}

static void run_resizing(cpg_scope *s, const cpg_job *job) {
  if (((const resizing_pass *)job->parameters)->axis == BOTH_AXES)
    resize_both_axes(s, job);
  else
    resize_one_axis(s, job);
}

/* A box that is not widened takes the nearest pixel. Unless the place is `clamped`, as when no axis
 * is smoothed, it is worked out in the type of the weights, and must lie inside. */
static cpg_array *nearest_along(cpg_scope *s, cpg_array *x, const resizing_pass *pass,
                                bool clamped) {
  const int64_t count = pass->how.axes[pass->axis].length;
  const double scale = pass->how.axes[pass->axis].scale, last = (double)cpg_dim(x, pass->axis);
  int64_t *places = calloc((size_t)count, sizeof *places);
  if (!places) CPG_DO(s, CPG_FAIL_HOST_MEMORY());
  for (int64_t k = 0; places && k < count && !cpg_stopped(s); k++) {
    const double centre = 0.5 + 1 / scale / 2 + (double)k / scale;
    const double place = round(clamped                  ? fmin(fmax(centre, 1), last)
                               : pass->weighs_in_single ? (double)(float)centre
                                                        : centre);
    if (place > last) CPG_DO(s, CPG_FAIL(CPG_ERROR_ARGUMENT, "a pixel lies past the image"));
    places[k] = (int64_t)place - 1;
  }
  const cpg_shape shape = cpg_vector_shape(count);
  cpg_array *indices = CPG_IN(s, cpg_upload, CPG_INT64, &shape, places);
  free(places);
  return cpg_in_take(s, x, pass->axis, indices);
}

static cpg_array *resized(cpg_scope *outer, cpg_array *x, const cpg_resizing *how,
                          cpg_array *const weights[2]) {
  CPG_PRIMITIVE(resize, "resize", sizeof(resizing_pass), 1, describe_resized, run_resizing);
  const cpg_dtype dtype = cpg_dtype_of(x);
  resizing_pass pass = {*how, BOTH_AXES, cpg_is_integer(dtype) && cpg_dtype_size(dtype) <= 2,
                        CPG_FLOAT64, dtype};
  if (pass.weighs_in_single || dtype == CPG_FLOAT32) pass.sums = CPG_FLOAT32;
  const bool is_named = !weights[0] && !weights[1];
  const bool is_box = is_named && how->kernel == CPG_KERNEL_BOX;
  const bool only_picks = is_box && how->axes[0].factor == 1 && how->axes[1].factor == 1;
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  /* With few taps, summing a row again costs less than storing it. */
  if (is_named && !is_box && how->axes[0].scale != 1 && how->axes[1].scale != 1 &&
      how->axes[0].taps == how->axes[1].taps && how->axes[0].taps <= 4) {
    x = CPG_IN_CALL(s, &resize, &pass, NULL, x, NULL);
    pass.axis = 0;
  }
  while (--pass.axis >= 0) {
    if (how->axes[pass.axis].scale == 1) continue;
    pass.dtype = pass.axis == 0 || how->axes[0].scale == 1 ? dtype : pass.sums;
    x = is_box && how->axes[pass.axis].factor == 1
            ? nearest_along(s, x, &pass, only_picks)
            : CPG_IN_CALL(s, &resize, &pass, NULL, x, weights[pass.axis]);
  }
  return cpg_in_result_of(outer, s, cpg_in_cast(s, x, dtype));
}

cpg_status cpg_resize_planes(cpg_array *x, const cpg_resizing *how, cpg_array *const weights[2],
                             cpg_array **out) {
  if (cpg_is_traced(x) && !cpg_is_traced(weights[0]) && !cpg_is_traced(weights[1]))
    return cpg_taped_resize_planes(x, how, weights, out);
  CPG_TRY(cpg_settle(x));
  for (int axis = 0; axis < 2; axis++) {
    const cpg_shape table = {2, {how->axes[axis].length, how->axes[axis].taps}};
    if (weights[axis]) CPG_TRY(cpg_accept_real_pixels(weights[axis]));
    CPG_TRY(cpg_check_shape(&table));
    if (cpg_count(x) == 0 || cpg_dim(x, axis) > INT32_MAX || table.dims[0] < 1 ||
        table.dims[1] < 2 || table.dims[1] % 2 != 0 || !(how->axes[axis].scale > 0x1p-40) ||
        (weights[axis] && cpg_count(weights[axis]) != cpg_shape_count(&table)))
      return CPG_FAIL(CPG_ERROR_ARGUMENT, "the image, the scale or the kernel has an invalid size");
  }
  cpg_scope scope = cpg_open_scope(), *s = &scope;
  if (!cpg_has_parts(x)) return cpg_close_scope(s, resized(s, x, how, weights), out);
  cpg_array *real = resized(s, cpg_in_unary(s, CPG_OP_real, x), how, weights);
  cpg_array *imaginary = resized(s, cpg_in_unary(s, CPG_OP_imag, x), how, weights);
  return cpg_close_scope(s, cpg_in_from_parts(s, real, imaginary), out);
}

static void describe_warped(cpg_job *job) {
  const cpg_warping *how = job->parameters;
  cpg_job_input *x = &job->in[0];
  const cpg_shape shape = cpg_with_length(cpg_shape_of(x->array), 0, how->rows);
  if (x->given != CPG_BOOL && x->given != CPG_UINT8) x->dtype = cpg_pixel_float(x->given);
  cpg_describe(job, 0, x->given, cpg_with_length(shape, 1, how->columns));
}

static void run_warping(cpg_scope *s, const cpg_job *job) {
  static const cpg_routine routines[] = {CPG_ROUTINE(cpg_warp_nearest),
                                         CPG_ROUTINE(cpg_warp_linear), CPG_ROUTINE(cpg_warp_cubic)};
  const cpg_warping *how = job->parameters;
  const cpg_job_input *x = &job->in[0];
  const cpg_lines lines = cpg_lines_along(x->array, 1);
  cpg_word words[21] = {[3] = {.in = x->data},  {.out = job->out[0].data}, {.i64 = x->dtype},
                        {.i64 = x->given},      {.i64 = lines.inner},      {.i64 = lines.length},
                        {.i64 = lines.outer},   {.f64 = how->outside},     {.f64 = how->first[0]},
                        {.f64 = how->first[1]}, {.i64 = how->fuses}};
  memcpy(&words[14], how->matrix, sizeof how->matrix);
  words[20].i64 = how->columns;
  const int64_t calls =
      cpg_tile_pixels(how->rows, cpg_divide_up(how->columns, CPG_WARP_PIXELS(how->kernel)), words);
  CPG_IN_ROUTINE(s, &routines[how->kernel], calls, words);
}

cpg_status cpg_warp_planes(cpg_array *x, const cpg_warping *how, cpg_array **out) {
  CPG_PRIMITIVE(warp, "warp", sizeof *how, 1, describe_warped, run_warping);
  CPG_TRY(cpg_accept_real_pixels(x));
  if (cpg_dim(x, 0) < 2 || cpg_dim(x, 1) < 2 || cpg_dtype_of(x) == CPG_FLOAT16)
    return CPG_FAIL(CPG_ERROR_ARGUMENT, "an image needs two rows and columns, and Octave's types");
  if (cpg_greatest(cpg_dim(x, 0), cpg_dim(x, 1)) > INT32_MAX)
    return CPG_FAIL(CPG_ERROR_LIMIT, "an image's sides must be below 2^31");
  cpg_scope s = cpg_open_scope();
  return cpg_close_scope(&s, CPG_IN_CALL(&s, &warp, how, NULL, x), out);
}
