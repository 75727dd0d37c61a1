/* Work that is done in the frequency domain; see kernels/toolboxes/spectra.h. */
#include "kernels/toolboxes/spectra.h"
#include "convolve.h"
#include "core/device/transform.h"
#include "core/ops/gradients/steps.h"
#include "cpgpu/toolboxes/signals.h"

static cpg_status accept_real(cpg_array *first, cpg_array *x) {
  CPG_TRY(cpg_accept_filtered(first, x));
  return cpg_has_parts(x) ? CPG_FAIL(CPG_ERROR_TYPE, "the operands must be real") : CPG_OK;
}

/* Complex transforms of half the length leave out the passes that real ones add to them. */
static void run_quadrature(cpg_scope *s, const cpg_job *job) {
  static const cpg_routine turns[] = {CPG_ROUTINE(cpg_turn_quarter_f64),
                                      CPG_ROUTINE(cpg_turn_quarter_f32)};
  cpg_array *x = job->in[0].array;
  const cpg_dtype real = job->in[0].dtype, pair = cpg_complex_dtype(real);
  const int64_t half = cpg_dim(x, 0) / 2, lines = cpg_count(x) / cpg_dim(x, 0);
  cpg_transform t = {CPG_FORWARD, real == CPG_FLOAT32, 1, {half}, 1, lines};
  void *in = (void *)job->in[0].data;
  if ((uintptr_t)in % cpg_dtype_size(pair) != 0) cpg_in_own_copy(s, x, real, &in);
  cpg_word words[CPG_QUADRATURE_WORDS] = {{0}};
  CPG_QUADRATURE_DATA = cpg_in_scratch(s, pair, half * lines);
  CPG_QUADRATURE_HALF = half;
  CPG_DO(s, cpg_run_transform(&t, in, CPG_QUADRATURE_DATA));
  CPG_IN_ROUTINE(s, &turns[t.single], (half / 2 + 1) * lines, words);
  t.kind = CPG_BACKWARD;
  CPG_DO(s, cpg_run_transform(&t, CPG_QUADRATURE_DATA, job->out[0].data));
}

cpg_status cpg_quadrature(cpg_array *x, cpg_array **out) {
  CPG_PRIMITIVE(quadrature, "hilbert", 0, 1, cpg_describe_as_input, run_quadrature,
                .library = CPG_FFT, .no_derivative = "a traced signal takes real transforms");
  CPG_TRY(accept_real(x, x));
  const int64_t length = cpg_dim(x, 0);
  cpg_scope s = cpg_open_scope();
  if (length % 2 == 0 && length > 2 && !cpg_is_traced(x))
    return cpg_close_scope(&s, CPG_IN_CALL(&s, &quadrature, NULL, NULL, x), out);
  /* The inverse ignores the imaginary parts that this gives the first and middle frequencies. */
  x = CPG_IN(&s, cpg_real_fft, x, 0, 1);
  cpg_array *turn = cpg_in_from_parts(&s, cpg_in_double(&s, 0), cpg_in_double(&s, -1));
  x = cpg_in_binary(&s, CPG_OP_times, x, turn);
  return cpg_close_scope(&s, CPG_IN(&s, cpg_real_ifft, x, 0, 1, length), out);
}

static cpg_shape shape_of_segments(const cpg_array *x, const cpg_framing *framing) {
  return (cpg_shape){3, {framing->points, framing->count, cpg_lines_along(x, 0).outer}};
}

static void describe_segments(cpg_job *job) {
  cpg_describe(job, 0, job->in[0].dtype, shape_of_segments(job->in[0].array, job->parameters));
}

static void run_segments(cpg_scope *s, const cpg_job *job) {
  static const cpg_routine frames[] = {CPG_ROUTINE(cpg_frame_segments_f64),
                                       CPG_ROUTINE(cpg_frame_segments_f32)};
  const cpg_framing *framing = job->parameters;
  const cpg_lines lines = cpg_lines_along(job->in[0].array, 0);
  cpg_word words[CPG_FRAME_WORDS] = {{0}};
  CPG_FRAME_X = job->in[0].data;
  CPG_FRAME_WINDOW = job->in[1].data;
  CPG_FRAME_OUT = job->out[0].data;
  CPG_FRAME_LENGTH = lines.length;
  CPG_FRAME_SPAN = cpg_count(job->in[1].array);
  CPG_FRAME_POINTS = framing->points;
  CPG_FRAME_BEFORE = framing->before;
  CPG_FRAME_STEP = framing->step;
  CPG_FRAME_COUNT = framing->count;
  CPG_IN_ROUTINE(s, &frames[job->in[0].dtype == CPG_FLOAT32],
                 framing->points * cpg_divide_up(framing->count, CPG_FRAME_OWN) * lines.outer,
                 words);
}

/* The same, by steps that have rules. */
static cpg_array *traced_segments(cpg_scope *s, cpg_array *x, cpg_array *window,
                                  const cpg_framing *framing) {
  const cpg_shape whole = shape_of_segments(x, framing);
  const cpg_shape each = cpg_with_length(whole, 0, cpg_count(window));
  const int64_t length = cpg_greatest(framing->before + cpg_dim(x, 0),
                                      (framing->count - 1) * framing->step + each.dims[0]);
  x = cpg_in_laid_out(s, x, 0, framing->before, 1, length);
  x = CPG_IN(s, cpg_strided, x, &each, 0, ((int64_t[]){1, framing->step, length}));
  x = cpg_in_binary(s, CPG_OP_times, x, cpg_in_flatten(s, window));
  return CPG_IN(s, cpg_resize, x, &whole);
}

cpg_status cpg_windowed_segments(cpg_array *x, cpg_array *window, const cpg_framing *framing,
                                 cpg_array **out) {
  CPG_PRIMITIVE(segments, "segments", sizeof *framing, 1, describe_segments, run_segments,
                .no_derivative = "traced segments are a view");
  CPG_TRY(accept_real(x, x));
  CPG_TRY(accept_real(x, window));
  const cpg_shape shape = shape_of_segments(x, framing);
  CPG_TRY(cpg_check_shape(&shape));
  if (framing->before < 0 || framing->step < 1 || framing->points < cpg_count(window) ||
      (double)framing->before + (double)framing->step * ((double)framing->count + CPG_FRAME_OWN) >
          0x1p60)
    return CPG_FAIL(CPG_ERROR_ARGUMENT, "the segments do not suit the signal");
  cpg_scope s = cpg_open_scope();
  if (cpg_is_traced(x) || cpg_is_traced(window))
    return cpg_close_scope(&s, traced_segments(&s, x, window, framing), out);
  return cpg_close_scope(&s, CPG_IN_CALL(&s, &segments, framing, NULL, x, window), out);
}

/* Even, at most an eighth longer unless it is short, and with few odd factors, which are slower. */
static int64_t quick_length(int64_t least) {
  static const int64_t odd_parts[] = {1, 3, 5, 9, 15, 25, 27, 45};
  int64_t best = INT64_MAX;
  for (size_t k = 0; k < sizeof odd_parts / sizeof *odd_parts; k++) {
    int64_t length = 2 * odd_parts[k];
    while (length < least) length *= 2;
    best = cpg_least(best, length);
  }
  return best;
}

static cpg_array *with_axis_moved(cpg_scope *s, cpg_array *x, int from, int to) {
  if (cpg_stopped(s) || from == to) return x;
  const int rank = (int)cpg_greatest(cpg_rank(x), cpg_greatest(from, to) + 1);
  int order[CPG_MAX_RANK];
  for (int k = 0, other = 0; k < rank; k++) {
    other += other == from;
    order[k] = k == to ? from : other++;
  }
  return CPG_IN(s, cpg_permute, x, rank, order);
}

typedef struct {
  int axis;
  bool is_real;
  int64_t points, skipped, kept;
} convolved_axis;

static cpg_shape shape_of_spectra(const cpg_array *x, const convolved_axis *along) {
  cpg_shape shape = cpg_with_length(cpg_shape_of(x), along->axis, 1);
  memmove(&shape.dims[1], shape.dims, (size_t)along->axis * sizeof *shape.dims);
  shape.dims[0] = along->points;
  return shape;
}

static void describe_spectra(cpg_job *job) {
  job->in[0].dtype = cpg_complex_dtype(cpg_real_dtype(job->in[0].given));
  cpg_describe(job, 0, job->in[0].dtype, shape_of_spectra(job->in[0].array, job->parameters));
}

static void run_spectra(cpg_scope *s, const cpg_job *job) {
  static const cpg_routine fronts[] = {CPG_ROUTINE(cpg_bring_to_front_f64),
                                       CPG_ROUTINE(cpg_bring_to_front_f32)};
  const convolved_axis *along = job->parameters;
  const cpg_lines lines = cpg_lines_along(job->in[0].array, along->axis);
  const cpg_transform t = {CPG_FORWARD, job->in[0].dtype == CPG_COMPLEX64, 1, {along->points},
                           1,           lines.inner * lines.outer};
  cpg_word words[CPG_FRONT_WORDS] = {{0}};
  CPG_FRONT_X = job->in[0].data;
  CPG_FRONT_OUT = cpg_in_scratch(s, job->in[0].dtype, along->points * t.outer);
  CPG_FRONT_INNER = lines.inner;
  CPG_FRONT_LENGTH = lines.length;
  CPG_FRONT_POINTS = along->points;
  CPG_IN_ROUTINE(s, &fronts[t.single],
                 CPG_FRONT_WIDTH * cpg_divide_up(along->points, CPG_FRONT_RUN) * t.outer, words);
  CPG_DO(s, cpg_run_transform(&t, CPG_FRONT_OUT, job->out[0].data));
}

/* Pads and transforms an axis, which becomes the first. */
static cpg_array *spectra_along(cpg_scope *outer, cpg_array *x, const convolved_axis *along) {
  CPG_PRIMITIVE(spectra, "fft", sizeof *along, 1, describe_spectra, run_spectra,
                .library = CPG_FFT);
  if (cpg_stopped(outer)) return NULL;
  const cpg_shape shape = shape_of_spectra(x, along);
  CPG_DO(outer, cpg_check_shape(&shape));
  if (!along->is_real && !cpg_is_traced(x)) return CPG_IN_CALL(outer, &spectra, along, NULL, x);
  cpg_scope s = cpg_open_inside(outer);
  x = CPG_IN(&s, cpg_resize, with_axis_moved(&s, x, along->axis, 0), &shape);
  x = along->is_real ? CPG_IN(&s, cpg_real_fft, x, 0, 1) : CPG_IN(&s, cpg_fft, x, 0, 1, false);
  return cpg_in_result_of(outer, &s, x);
}

/* An axis at a time, so that every transform is contiguous and none is of mere padding. */
cpg_status cpg_convolve_by_transforms(cpg_array *x, cpg_array *y, const bool *along,
                                      const cpg_shape *shape, cpg_array **out) {
  CPG_TRY(cpg_accept_filtered(x, x));
  CPG_TRY(cpg_accept_filtered(x, y));
  convolved_axis axes[CPG_MAX_RANK] = {{0}};
  int count = 0;
  for (int axis = 0; axis < shape->rank; axis++) {
    if (!along[axis]) continue;
    const int64_t first = cpg_dim(x, axis), second = cpg_dim(y, axis), whole = first + second - 1;
    const int64_t kept = shape->dims[axis], skipped = (whole - kept) / 2;
    /* What wraps round may spoil the part that is skipped. */
    const int64_t least = cpg_greatest(whole - skipped, cpg_greatest(first, second));
    const bool is_real = count == 0 && !cpg_has_parts(x) && !cpg_has_parts(y);
    axes[count++] = (convolved_axis){axis, is_real, quick_length(least), skipped, kept};
  }
  cpg_scope s = cpg_open_scope();
  for (int k = 0; k < count; k++) {
    x = spectra_along(&s, x, &axes[k]);
    y = spectra_along(&s, y, &axes[k]);
  }
  x = cpg_in_binary(&s, CPG_OP_times, x, y);
  for (int k = count - 1; k >= 0; k--) {
    x = axes[k].is_real ? CPG_IN(&s, cpg_real_ifft, x, 0, 1, axes[k].points)
                        : CPG_IN(&s, cpg_fft, x, 0, 1, true);
    x = with_axis_moved(&s, cpg_in_part(&s, x, 0, axes[k].skipped, axes[k].kept), 0, axes[k].axis);
  }
  return cpg_close_scope(&s, x, out);
}
