/* Resizing and warping, as the image package does them. */
#include "kernels/toolboxes/warps.h"
#include "pixels.h"

_Static_assert(CPG_WARP_CUBIC == CPG_KERNEL_CUBIC, "the routines must agree with the header");

static cpg_dtype type_of_sums(const cpg_resizing *how, cpg_dtype given) {
  return how->weighs_in_single || given == CPG_FLOAT32 ? CPG_FLOAT32 : CPG_FLOAT64;
}

/* The routines also read and write uint8, which most images are. */
static void describe_resized(cpg_job *job) {
  const cpg_resizing *how = job->parameters;
  const cpg_dtype dtype = type_of_sums(how, job->in[0].given);
  if (job->in[0].given != CPG_UINT8) job->in[0].dtype = dtype;
  job->in[1].dtype = dtype;
  cpg_describe(job, 0, how->dtype == CPG_UINT8 ? CPG_UINT8 : dtype,
               cpg_with_length(cpg_shape_of(job->in[0].array), how->axis, how->length));
}

static void run_resizing(cpg_scope *s, const cpg_job *job) {
  static const cpg_routine weigh[] = {CPG_ROUTINE(cpg_weigh_resize_tap_f32),
                                      CPG_ROUTINE(cpg_weigh_resize_tap_f64)};
  static const cpg_routine resize[] = {CPG_ROUTINE(cpg_resize_lines_f32),
                                       CPG_ROUTINE(cpg_resize_lines_f64)};
  const cpg_resizing *how = job->parameters;
  const cpg_job_input *x = &job->in[0];
  const void *given = job->in[1].data;
  const cpg_dtype dtype = type_of_sums(how, x->given);
  const cpg_lines lines = cpg_lines_along(x->array, how->axis);
  const int64_t entries = how->length * how->taps;
  const cpg_word table[] = {{.out = cpg_in_scratch(s, CPG_INT32, entries)},
                            {.in = given ? given : cpg_in_scratch(s, dtype, entries)},
                            {.i64 = dtype},
                            {.i64 = lines.length},
                            {.i64 = how->length},
                            {.i64 = how->taps},
                            {.f64 = how->scale},
                            {.f64 = how->factor},
                            {.i64 = given ? CPG_WARP_GIVEN : how->kernel}};
  CPG_IN_ROUTINE(s, &weigh[!how->weighs_in_single], entries, table);
  const int64_t shared = lines.inner == 1 ? lines.outer : lines.inner;
  const cpg_word words[] = {table[0],
                            table[1],
                            {.in = x->data},
                            table[3],
                            table[4],
                            table[5],
                            {.out = job->out[0].data},
                            {.i64 = x->dtype == CPG_UINT8},
                            {.i64 = how->dtype == CPG_UINT8},
                            {.i64 = lines.inner},
                            {.i64 = shared}};
  CPG_IN_ROUTINE(s, &resize[dtype == CPG_FLOAT64],
                 cpg_divide_up(shared, CPG_RESIZE_LINES) * how->length *
                     (lines.inner == 1 ? 1 : lines.outer),
                 words);
}

cpg_status cpg_resize_along(cpg_array *x, const cpg_resizing *how, cpg_array *weights,
                            cpg_array **out) {
  CPG_PRIMITIVE(resize, "resize", sizeof *how, 1, describe_resized, run_resizing);
  CPG_TRY(cpg_accept_axis(how->axis));
  CPG_TRY(cpg_accept_real_pixels(x));
  if (weights) CPG_TRY(cpg_accept_real_pixels(weights));
  CPG_TRY(cpg_check_shape(&(cpg_shape){2, {how->length, how->taps}}));
  if (cpg_count(x) == 0 || cpg_dim(x, how->axis) > INT32_MAX || how->taps < 2 ||
      !(how->scale > 0x1p-40) || (weights && cpg_count(weights) != how->length * how->taps))
    return CPG_FAIL(CPG_ERROR_ARGUMENT, "the image, the scale or the kernel has an invalid size");
  cpg_scope s = cpg_open_scope();
  cpg_array *resized = CPG_IN_CALL(&s, &resize, how, NULL, x, weights);
  return cpg_close_scope(&s, cpg_in_cast(&s, resized, how->dtype), out);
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
  cpg_word words[20] = {[3] = {.in = x->data},  {.out = job->out[0].data}, {.i64 = x->dtype},
                        {.i64 = x->given},      {.i64 = lines.inner},      {.i64 = lines.length},
                        {.i64 = lines.outer},   {.f64 = how->outside},     {.f64 = how->first[0]},
                        {.f64 = how->first[1]}, {.i64 = how->fuses}};
  memcpy(&words[14], how->matrix, sizeof how->matrix);
  const int64_t calls = cpg_tile_pixels(how->rows, how->columns, words);
  CPG_IN_ROUTINE(s, &routines[how->kernel], calls, words);
}

cpg_status cpg_warp_planes(cpg_array *x, const cpg_warping *how, cpg_array **out) {
  CPG_PRIMITIVE(warp, "warp", sizeof *how, 1, describe_warped, run_warping);
  CPG_TRY(cpg_accept_real_pixels(x));
  if (cpg_dim(x, 0) < 2 || cpg_dim(x, 1) < 2 || cpg_dtype_of(x) == CPG_FLOAT16)
    return CPG_FAIL(CPG_ERROR_ARGUMENT, "an image needs two rows and columns, and Octave's types");
  cpg_scope s = cpg_open_scope();
  return cpg_close_scope(&s, CPG_IN_CALL(&s, &warp, how, NULL, x), out);
}
