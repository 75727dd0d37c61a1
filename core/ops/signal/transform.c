/* Fourier transforms of any rank, from those that the back ends have. */
#include "core/device/transform.h"
#include "core/graph/steps.h"
#include "core/ops/gradients/rules.h"
#include "kernels/routines/spectrum.h"
#include "kernels/routines/strided_transform.h"

enum {
  MOST_AXES = CPG_ROUTINE_WORDS - CPG_SPECTRUM_LENGTHS,
  INTERLEAVED_INDICES = 1 << 17, /* enough loads in flight to keep a large card's memory busy */
  HALVED_INDICES = 1 << 20,      /* a half spectrum is always written out, so more of them pay */
  CONSECUTIVE_VISITS = 64,
  LEAST_STRIDED_POINTS = 1 << 15, /* in all, for a routine to be worth compiling */
  MOST_FINISHED_AT_ONCE = 1 << 14,
  LEAST_PAGE_POINTS = 1 << 19 /* for a launch of its own */
};

/* An array seen as (inner, lengths..., outer), without the lengths that are 1. */
typedef struct {
  int64_t inner, outer, points;
  int rank;
  int64_t lengths[MOST_AXES];
} layout;

static cpg_status check_axes(int first, int end) {
  if (first < 0 || end < first || end > CPG_MAX_RANK || first == CPG_MAX_RANK)
    return CPG_FAIL(CPG_ERROR_ARGUMENT, "the axes of the transform are out of range");
  return CPG_OK;
}

/* `shape` is not empty. */
static cpg_status find_layout(const cpg_shape *shape, int first, int end, layout *l) {
  *l = (layout){.inner = 1, .outer = 1, .points = 1};
  for (int axis = 0; axis < shape->rank; axis++) {
    const int64_t length = shape->dims[axis];
    *(axis < first ? &l->inner : axis < end ? &l->points : &l->outer) *= length;
    if (axis < first || axis >= end || length == 1) continue;
    if (l->rank == MOST_AXES)
      return CPG_FAIL(CPG_ERROR_LIMIT, "a transform has at most %d axes", MOST_AXES);
    l->lengths[l->rank++] = length;
  }
  return CPG_OK;
}

static cpg_dtype precision_of(const cpg_array *x) {
  return cpg_is_single(x) ? CPG_FLOAT32 : CPG_FLOAT64;
}

/* The second result is the copy of the input that a transform to real numbers overwrites. */
static void describe_pass(cpg_job *job) {
  const cpg_transform *t = job->parameters;
  const cpg_dtype real = t->single ? CPG_FLOAT32 : CPG_FLOAT64, complex = cpg_complex_dtype(real);
  const bool overwrites = t->kind == CPG_TO_REAL;
  int64_t count = t->inner * t->outer;
  for (int axis = 0; axis < t->rank; axis++) count *= cpg_output_length(t, axis);
  job->in[0].dtype = t->kind == CPG_FROM_REAL ? real : complex;
  cpg_describe(job, 0, overwrites ? real : complex, cpg_vector_shape(count));
  cpg_describe(job, 1, complex, cpg_vector_shape(overwrites ? cpg_count(job->in[0].array) : 0));
  if (overwrites) job->out[1].start = &job->in[0];
}

static int64_t page_count(const cpg_transform *t, int64_t (*length)(const cpg_transform *, int)) {
  int64_t count = t->inner;
  for (int axis = 0; axis < t->rank; axis++) count *= length(t, axis);
  return count;
}

/* A library takes interleaved lines only a page at a time, and real ones slowly. */
static bool suits_routine(const cpg_transform *t) {
  const int64_t length = t->lengths[0];
  return t->inner > 1 &&
         (t->outer > 1 ||
          (t->kind == CPG_FROM_REAL && cpg_started_backend()->transform->interleaves)) &&
         t->rank == 1 && t->kind != CPG_TO_REAL && (length & (length - 1)) == 0 &&
         length >= CPG_STRIDED_OWN && length <= CPG_STRIDED_LONGEST &&
         t->inner * length * t->outer >= LEAST_STRIDED_POINTS;
}

static void run_strided(cpg_scope *s, const cpg_transform *t, const void *in, void *out) {
  static const cpg_routine roots[] = {CPG_ROUTINE(cpg_root_of_unity_c128),
                                      CPG_ROUTINE(cpg_root_of_unity_c64)};
  static const cpg_routine transforms[] = {
      {"cpg_transform_lines_c128", cpg_transform_lines_c128, 1 << CPG_STRIDED_TEAM_BITS(64), 2},
      {"cpg_transform_lines_c64", cpg_transform_lines_c64, 1 << CPG_STRIDED_TEAM_BITS(32), 2}};
  const int64_t length = t->lengths[0], lines = t->inner * t->outer;
  const cpg_routine *routine = &transforms[t->single];
  const cpg_word words[CPG_STRIDED_WORDS] = {
      [CPG_STRIDED_IN].in = in,
      [CPG_STRIDED_OUT].out = out,
      [CPG_STRIDED_ROOTS].out =
          cpg_in_scratch(s, t->single ? CPG_COMPLEX64 : CPG_COMPLEX128, length),
      [CPG_STRIDED_BITS].i64 = __builtin_ctzll((unsigned long long)length),
      [CPG_STRIDED_INNER].i64 = t->inner,
      [CPG_STRIDED_LINES].i64 = lines,
      [CPG_STRIDED_BACKWARD].i64 = t->kind == CPG_BACKWARD,
      [CPG_STRIDED_FROM_REAL].i64 = t->kind == CPG_FROM_REAL};
  CPG_IN_ROUTINE(s, &roots[t->single], length, words);
  CPG_IN_ROUTINE(s, routine,
                 cpg_divide_up(lines * length, (int64_t)routine->team * CPG_STRIDED_OWN), words);
}

/* Whether each page is worth a call of the library, and is aligned for one. */
static bool has_large_pages(const cpg_transform *t) {
  const int64_t in = page_count(t, cpg_input_length), out = page_count(t, cpg_output_length);
  return in >= LEAST_PAGE_POINTS &&
         (t->kind < CPG_FROM_REAL || (t->kind == CPG_FROM_REAL ? in : out) % 2 == 0);
}

static void run_pass(cpg_scope *s, const cpg_job *job) {
  void *in = job->out[1].data ? job->out[1].data : (void *)job->in[0].data;
  if ((uintptr_t)in % cpg_dtype_size(job->out[1].dtype) != 0)
    cpg_in_own_copy(s, job->in[0].array, job->in[0].dtype, &in);
  cpg_transform t = *(const cpg_transform *)job->parameters;
  if (suits_routine(&t)) {
    run_strided(s, &t, in, job->out[0].data);
    return;
  }
  const int64_t pages = t.inner > 1 ? t.outer : 1;
  const int64_t in_bytes =
      page_count(&t, cpg_input_length) * (int64_t)cpg_dtype_size(job->in[0].dtype);
  const int64_t out_bytes =
      page_count(&t, cpg_output_length) * (int64_t)cpg_dtype_size(job->out[0].dtype);
  t.outer /= pages;
  for (int64_t page = 0; page < pages; page++)
    CPG_DO(s, cpg_run_transform(&t, (char *)in + page * in_bytes,
                                (char *)job->out[0].data + page * out_bytes));
}

static cpg_array *one_pass(cpg_scope *outer, cpg_array *x, cpg_transform t) {
  CPG_PRIMITIVE(pass, "fft", sizeof t, 2, describe_pass, run_pass, .library = CPG_FFT,
                CPG_STEP_OF("a transform"));
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  const int64_t inner = t.inner, pages = t.outer;
  const bool moves = inner > 1 && pages > 1 && !suits_routine(&t) && !has_large_pages(&t);
  if (moves) {
    x = cpg_in_swapped(s, x, (cpg_lines){inner, cpg_count(x) / inner / pages, pages},
                       cpg_vector_shape(cpg_count(x)));
    t.outer *= inner;
    t.inner = 1;
  }
  x = CPG_IN_CALL(s, &pass, &t, NULL, x);
  if (moves)
    x = cpg_in_swapped(s, x, (cpg_lines){cpg_count(x) / inner / pages, inner, pages},
                       cpg_vector_shape(cpg_count(x)));
  return cpg_in_result_of(outer, s, x);
}

/* Leaves the elements in order, but not the shape. CPG_TO_REAL takes a single axis. */
static cpg_array *all_passes(cpg_scope *s, cpg_array *x, const layout *l, cpg_transform_kind kind) {
  int64_t inner = l->inner, outer = l->points * l->outer;
  for (int axis = 0; axis < l->rank; axis += CPG_TRANSFORM_RANK) {
    cpg_transform t = {.kind = axis > 0 && kind == CPG_FROM_REAL ? CPG_FORWARD : kind,
                       .single = cpg_is_single(x),
                       .rank = (int)cpg_least(l->rank - axis, CPG_TRANSFORM_RANK),
                       .inner = inner};
    for (int k = 0; k < t.rank; k++) {
      t.lengths[k] = l->lengths[axis + k];
      outer /= t.lengths[k];
      inner *= cpg_output_length(&t, k);
    }
    t.outer = outer;
    x = one_pass(s, x, t);
  }
  return x;
}

static cpg_array *divided(cpg_scope *s, cpg_array *x, int64_t points) {
  if ((points & (points - 1)) == 0) return cpg_in_with(s, CPG_OP_times, x, 1 / (double)points);
  return cpg_in_with(s, CPG_OP_rdivide, x, (double)points);
}

/* Symmetry; see kernels/routines/spectrum.h. */

typedef struct {
  cpg_word words[CPG_ROUTINE_WORDS];
  int64_t indices;
} inquiry;

static inquiry inquiry_into(const cpg_array *x, const layout *l) {
  static uint64_t inquiries;
  inquiry q = {0};
  cpg_word *words = q.words;
  const int64_t count = cpg_count(x);
  const bool interleaves = cpg_started_backend()->transform->interleaves;
  q.indices = interleaves
                  ? cpg_least(count, cpg_has_parts(x) ? INTERLEAVED_INDICES : HALVED_INDICES)
                  : cpg_divide_up(count, CONSECUTIVE_VISITS);
  words[CPG_SPECTRUM_HALVED].i64 = !cpg_has_parts(x);
  words[CPG_SPECTRUM_SINGLE].i64 = cpg_is_single(x);
  /* Scrambled, so that it is nothing that the memory might have held before. */
  words[CPG_SPECTRUM_STAMP].u64 = cpg_mix(cpg_mix(0x243f6a8885a308d3U, ++inquiries), 0);
  words[CPG_SPECTRUM_ASK_SYMMETRIC].i64 = 1;
  words[CPG_SPECTRUM_COUNT].i64 = count;
  words[CPG_SPECTRUM_VISITS].i64 = cpg_divide_up(count, q.indices);
  words[CPG_SPECTRUM_SPACING].i64 = interleaves ? 1 : words[CPG_SPECTRUM_VISITS].i64;
  words[CPG_SPECTRUM_STEP].i64 = interleaves ? q.indices : 1;
  words[CPG_SPECTRUM_INNER].i64 = l->inner;
  words[CPG_SPECTRUM_RANK].i64 = l->rank;
  for (int axis = 0; axis < l->rank; axis++)
    words[CPG_SPECTRUM_LENGTHS + axis].i64 = l->lengths[axis];
  return q;
}

static void describe_verdicts(cpg_job *job) {
  cpg_describe(job, 0, CPG_INT64, cpg_vector_shape(2));
}

static void run_finding(cpg_scope *s, const cpg_job *job) {
  inquiry q = *(const inquiry *)job->parameters;
  q.words[CPG_SPECTRUM_SOURCE].in = job->in[0].data;
  q.words[CPG_SPECTRUM_VERDICTS].out = job->out[0].data;
  CPG_RUN(s, cpg_find_symmetry, q.indices, q.words);
}

static void describe_spectrum(cpg_job *job) {
  const cpg_word *words = ((const inquiry *)job->parameters)->words;
  cpg_describe(job, 0, job->in[0].dtype, cpg_vector_shape(words[CPG_SPECTRUM_COUNT].i64));
}

/* The inputs are the library's result, which may be a half spectrum, and the verdicts. */
static void describe_imposing(cpg_job *job) {
  const cpg_word *words = ((const inquiry *)job->parameters)->words;
  describe_spectrum(job);
  if (!words[CPG_SPECTRUM_HALVED].i64) job->out[0].start = &job->in[0];
}

static void run_imposing(cpg_scope *s, const cpg_job *job) {
  inquiry q = *(const inquiry *)job->parameters;
  q.words[CPG_SPECTRUM_SOURCE].in = job->out[0].start ? job->out[0].data : job->in[0].data;
  q.words[CPG_SPECTRUM_TARGET].out = job->out[0].data;
  q.words[CPG_SPECTRUM_VERDICTS].in = job->in[1].data;
  CPG_RUN(s, cpg_impose_symmetry, q.indices, q.words);
}

/* The inputs are the library's result, and what it transformed. */
static void run_finishing(cpg_scope *s, const cpg_job *job) {
  static const cpg_routine finish = CPG_TEAM_ROUTINE(cpg_finish_spectrum, CPG_SPECTRUM_TEAM);
  inquiry q = *(const inquiry *)job->parameters;
  const int64_t shares = cpg_divide_up(q.words[CPG_SPECTRUM_COUNT].i64, CPG_SPECTRUM_TEAM);
  const int64_t teams = cpg_started_backend()->transform->interleaves ? shares : 1;
  q.words[CPG_SPECTRUM_TRANSFORMED].in = job->in[0].data;
  q.words[CPG_SPECTRUM_SOURCE].in = job->in[1].data;
  q.words[CPG_SPECTRUM_TARGET].out = job->out[0].data;
  q.words[CPG_SPECTRUM_VISITS].i64 = shares / teams;
  CPG_IN_ROUTINE(s, &finish, teams, q.words);
}

/* Zeroes the imaginary parts of `y` if the input was symmetric. */
static cpg_array *real_if_symmetric(cpg_scope *s, cpg_array *y, cpg_array *verdicts,
                                    const inquiry *q) {
  cpg_array *verdict = cpg_in_part(s, verdicts, 0, 1, 1);
  cpg_array *stamp = cpg_in_int64(s, q->words[CPG_SPECTRUM_STAMP].i64);
  return cpg_in_select(s, cpg_in_binary(s, CPG_OP_eq, verdict, stamp), y,
                       cpg_in_unary(s, CPG_OP_real, y));
}

typedef struct {
  layout l;
  bool inverse;
} whole_form;

static void describe_whole(cpg_job *job) {
  cpg_describe(job, 0, cpg_complex_dtype(job->in[0].dtype), cpg_shape_of(job->in[0].array));
}

static void compose_whole(cpg_scope *s, const cpg_job *job, cpg_array **results) {
  CPG_PRIMITIVE(find, "find_symmetry", sizeof(inquiry), 1, describe_verdicts, run_finding,
                CPG_STEP_OF("a transform"));
  CPG_PRIMITIVE(impose, "impose_symmetry", sizeof(inquiry), 1, describe_imposing, run_imposing,
                .is_idempotent = true, CPG_STEP_OF("a transform"));
  CPG_PRIMITIVE(finish, "finish_spectrum", sizeof(inquiry), 1, describe_spectrum, run_finishing,
                CPG_STEP_OF("a transform"));
  const whole_form *form = job->parameters;
  cpg_array *x = job->in[0].array;
  const bool may_be_real = !cpg_has_parts(x) || cpg_may_narrow(x);
  /* So an inverse is the same whether or not its input has narrowed, which takes a wait. */
  if (form->inverse) x = cpg_in_cast(s, x, cpg_complex_dtype(cpg_part_type(x)));
  const bool real = !cpg_has_parts(x);
  inquiry q = inquiry_into(x, &form->l);
  q.words[CPG_SPECTRUM_ASK_REAL].i64 = may_be_real && !real;
  const bool is_small = cpg_count(x) <= MOST_FINISHED_AT_ONCE;
  cpg_array *verdicts = is_small ? NULL : CPG_IN_CALL(s, &find, &q, NULL, x);
  cpg_array *y = all_passes(s, x, &form->l,
                            real            ? CPG_FROM_REAL
                            : form->inverse ? CPG_BACKWARD
                                            : CPG_FORWARD);
  if (is_small) {
    q.words[CPG_SPECTRUM_DIVISOR].f64 = form->inverse ? (double)form->l.points : 1;
    results[0] = cpg_in_reshape(s, CPG_IN_CALL(s, &finish, &q, NULL, y, x), cpg_shape_of(x));
    return;
  }
  /* An inverse has a lazy step to come anyway, which saves a pass over a real result. */
  q.words[CPG_SPECTRUM_ASK_SYMMETRIC].i64 = !form->inverse;
  if (!form->inverse || may_be_real) y = CPG_IN_CALL(s, &impose, &q, NULL, y, verdicts);
  y = cpg_in_reshape(s, y, cpg_shape_of(x));
  results[0] =
      form->inverse ? divided(s, real_if_symmetric(s, y, verdicts, &q), form->l.points) : y;
}

static cpg_status whole_fft(cpg_array *x, int first, int end, bool inverse, cpg_array **out) {
  CPG_PRIMITIVE(whole, "fft", sizeof(whole_form), 1, describe_whole, .compose = compose_whole,
                .library = CPG_FFT, CPG_STEP_OF("a transform"));
  const cpg_shape shape = cpg_shape_of(x);
  whole_form form = {.inverse = inverse};
  CPG_TRY(check_axes(first, end));
  if (cpg_count(x) > 0) CPG_TRY(find_layout(&shape, first, end, &form.l));
  cpg_scope s = cpg_open_scope();
  x = cpg_in_cast(&s, x, precision_of(x));
  if (form.l.rank > 0) return cpg_close_scope(&s, CPG_IN_CALL(&s, &whole, &form, NULL, x), out);
  x = cpg_in_cast(&s, x, cpg_complex_dtype(precision_of(x)));
  return cpg_close_scope(&s, cpg_in_reshape(&s, x, shape), out);
}

static cpg_status check_real_axes(int first, int end, int64_t length) {
  if (first < end && length > 0) return CPG_OK;
  return CPG_FAIL(CPG_ERROR_ARGUMENT, "a real transform needs at least one point");
}

static cpg_status real_fft(cpg_array *x, int first, int end, cpg_array **out) {
  CPG_TRY(check_axes(first, end));
  const cpg_shape shape = cpg_shape_of(x);
  const cpg_dtype real = precision_of(x);
  const int64_t length = cpg_dim(x, first);
  layout l = {0};
  CPG_TRY(check_real_axes(first, end, length));
  if (cpg_count(x) > 0) CPG_TRY(find_layout(&shape, first, end, &l));
  cpg_scope s = cpg_open_scope();
  x = cpg_in_unary(&s, CPG_OP_real, cpg_in_cast(&s, x, real));
  if (length > 1) x = all_passes(&s, x, &l, CPG_FROM_REAL);
  x = cpg_in_cast(&s, x, cpg_complex_dtype(real));
  if (length == 1) x = all_passes(&s, x, &l, CPG_FORWARD);
  return cpg_close_scope(&s, cpg_in_reshape(&s, x, cpg_with_length(shape, first, length / 2 + 1)),
                         out);
}

/* cuFFT's result is undefined unless the frequencies that are their own opposites are real. */
static cpg_array *with_real_ends(cpg_scope *s, cpg_array *half, int axis, int64_t length) {
  cpg_array *place = cpg_in_iota(s, cpg_with_length((cpg_shape){0}, axis, cpg_dim(half, axis)));
  cpg_array *last = cpg_in_int64(s, length % 2 == 0 ? length / 2 : 0);
  cpg_array *ends = cpg_in_binary(s, CPG_OP_or, cpg_in_with_int(s, CPG_OP_eq, place, 0),
                                  cpg_in_binary(s, CPG_OP_eq, place, last));
  return cpg_in_select(s, ends, cpg_in_unary(s, CPG_OP_real, half), half);
}

static cpg_status real_ifft(cpg_array *half, int first, int end, int64_t length, cpg_array **out) {
  CPG_TRY(check_axes(first, end));
  CPG_TRY(check_real_axes(first, end, length));
  const cpg_shape shape = cpg_with_length(cpg_shape_of(half), first, length);
  const cpg_shape kept = cpg_with_length(shape, first, length / 2 + 1);
  CPG_TRY(cpg_check_shape(&shape));
  cpg_scope s = cpg_open_scope();
  cpg_array *x =
      cpg_in_cast(&s, CPG_IN(&s, cpg_resize, half, &kept), cpg_complex_dtype(precision_of(half)));
  if (cpg_shape_count(&kept) > 0) {
    layout others = {0}, halved = {0};
    CPG_DO(&s, find_layout(&kept, first + 1, end, &others));
    CPG_DO(&s, find_layout(&shape, first, first + 1, &halved));
    x = cpg_in_reshape(&s, all_passes(&s, x, &others, CPG_BACKWARD), kept);
    x = all_passes(&s, with_real_ends(&s, x, first, length), &halved, CPG_TO_REAL);
    x = divided(&s, x, others.points * length);
  }
  return cpg_close_scope(&s, cpg_in_reshape(&s, cpg_in_unary(&s, CPG_OP_real, x), shape), out);
}

cpg_status cpg_fft(cpg_array *x, int first, int end, bool inverse, cpg_array **out) {
  const cpg_fft_form form = {first, end, inverse ? CPG_FFT_INVERSE : CPG_FFT_FORWARD};
  const cpg_bracket bracket = cpg_begin_rule();
  return CPG_END_RULE(bracket, whole_fft(x, first, end, inverse, out), &cpg_fft_derivative, &form,
                      out, x);
}

cpg_status cpg_real_fft(cpg_array *x, int first, int end, cpg_array **out) {
  const cpg_fft_form form = {first, end, CPG_FFT_OF_REAL};
  const cpg_bracket bracket = cpg_begin_rule();
  return CPG_END_RULE(bracket, real_fft(x, first, end, out), &cpg_fft_derivative, &form, out, x);
}

cpg_status cpg_real_ifft(cpg_array *half, int first, int end, int64_t length, cpg_array **out) {
  const cpg_fft_form form = {first, end, CPG_FFT_TO_REAL};
  const cpg_bracket bracket = cpg_begin_rule();
  return CPG_END_RULE(bracket, real_ifft(half, first, end, length, out), &cpg_fft_derivative, &form,
                      out, half);
}
