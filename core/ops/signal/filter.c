/* Convolutions and recursive filters. */
#include "kernels/routines/filter.h"
#include "core/graph/steps.h"

#include <math.h>

/* On the cpu back end, shorter columns are quicker an output at a time. */
enum { LEAST_STRIP = 4 };
/* On a GPU, four outputs to a thread pay if there are this many, in columns of this length. */
enum { LEAST_FOR_FOURS = 1 << 19, LEAST_ROWS_FOR_FOURS = 768 };

/* Too few outputs to occupy a GPU, each a long sum, as in the gradient of a network's weights, are
 * summed in parts. The cpu back end does the same, to give the same bits. */
enum { LEAST_TAPS_FOR_PARTS = 1024, MOST_OUTPUTS_FOR_PARTS = 1024, THREADS_FOR_PARTS = 1 << 15 };

typedef struct {
  cpg_routine convolve_one, convolve_four, convolve_strip, convolve_part, convolve_total;
  cpg_routine filter_one, filter_final, filter_line;
} routines;

#define ROUTINES(suffix)                                                                           \
  {                                                                                                \
    CPG_ROUTINE(cpg_convolve_one_##suffix), CPG_ROUTINE(cpg_convolve_four_##suffix),               \
        CPG_ROUTINE(cpg_convolve_strip_##suffix), CPG_ROUTINE(cpg_convolve_part_##suffix),         \
        CPG_ROUTINE(cpg_convolve_total_##suffix), CPG_ROUTINE(cpg_filter_one_##suffix),            \
        CPG_ROUTINE(cpg_filter_final_##suffix), CPG_ROUTINE(cpg_filter_line_##suffix)              \
  }

static const routines by_type[CPG_DTYPE_COUNT] = {[CPG_FLOAT32] = ROUTINES(f32),
                                                  [CPG_FLOAT64] = ROUTINES(f64),
                                                  [CPG_COMPLEX64] = ROUTINES(c64),
                                                  [CPG_COMPLEX128] = ROUTINES(c128)};

static const cpg_routine filter_strips[CPG_DTYPE_COUNT] = {
    [CPG_FLOAT32] = CPG_ROUTINE(cpg_filter_strip_f32),
    [CPG_FLOAT64] = CPG_ROUTINE(cpg_filter_strip_f64)};

static bool wants_strips(void) { return cpg_started_backend()->wants_strips; }

/* The second may be NULL. */
static cpg_status accept_operand(const cpg_array *first, const cpg_array *x) {
  if (!x || (cpg_is_floating(cpg_dtype_of(x)) && cpg_part_type(x) == cpg_part_type(first)))
    return CPG_OK;
  return CPG_FAIL(CPG_ERROR_TYPE, "the operands must be floating, and of one precision");
}

typedef struct {
  int64_t length, taps, outputs, skipped;
} convolved_axis;

typedef struct {
  cpg_dtype dtype;
  int rank;
  convolved_axis axes[CPG_MAX_RANK];
} convolution;

static convolved_axis describe_axis(int64_t length, int64_t taps, cpg_convolution part) {
  if (part == CPG_CONVOLVE_SAME) return (convolved_axis){length, taps, length, taps / 2};
  if (part == CPG_CONVOLVE_FULL) return (convolved_axis){length, taps, length + taps - 1, 0};
  return (convolved_axis){length, taps, cpg_greatest(length - taps + 1, 0), taps - 1};
}

/* Leaves out an axis of one element, and joins neighbours along which nothing is convolved. */
static void add_axis(convolution *c, convolved_axis axis) {
  if (axis.taps == 1 && axis.length == 1) return;
  if (axis.taps == 1 && c->rank > 0 && c->axes[c->rank - 1].taps == 1) {
    c->axes[c->rank - 1].length *= axis.length;
    c->axes[c->rank - 1].outputs *= axis.length;
  } else {
    c->axes[c->rank++] = axis;
  }
}

/* The elements of the operands and of the result, within the first `rank` axes. */
static convolved_axis volume(const convolution *c, int rank) {
  convolved_axis all = {1, 1, 1, 0};
  for (int k = 0; k < rank; k++) {
    all.length *= c->axes[k].length;
    all.taps *= c->axes[k].taps;
    all.outputs *= c->axes[k].outputs;
  }
  return all;
}

static void convolve_in_parts(cpg_scope *s, cpg_dtype dtype, convolved_axis all, cpg_word *words) {
  const int64_t parts = cpg_least((int64_t)sqrt((double)all.taps), THREADS_FOR_PARTS / all.outputs);
  cpg_scope in = cpg_open_inside(s);
  words[CPG_CONVOLVE_PARTIALS].out = cpg_in_scratch(&in, dtype, parts * all.outputs);
  words[CPG_CONVOLVE_PARTS].i64 = parts;
  words[CPG_CONVOLVE_COUNT].i64 = all.outputs;
  CPG_DO(&in, cpg_run_routine(&by_type[dtype].convolve_part, parts * all.outputs, words,
                              CPG_CONVOLVE_WORDS));
  CPG_DO(&in,
         cpg_run_routine(&by_type[dtype].convolve_total, all.outputs, words, CPG_CONVOLVE_WORDS));
  s->status = cpg_close_scope(&in, NULL, NULL);
}

/* Convolves the axes that a routine handles. */
static void convolve_block(cpg_scope *s, const convolution *c, const char *x, const char *kernel,
                           char *out, bool adds) {
  const int64_t strip = wants_strips() ? CPG_FILTER_STRIP : 1, rows = c->axes[0].outputs;
  cpg_word words[CPG_CONVOLVE_WORDS] = {[CPG_CONVOLVE_X].in = x,
                                        [CPG_CONVOLVE_KERNEL].in = kernel,
                                        [CPG_CONVOLVE_STRIP].i64 = strip,
                                        [CPG_CONVOLVE_ADDS].i64 = adds};
  words[CPG_CONVOLVE_OUT].out = out;
  for (int k = 0; k < CPG_CONVOLVE_AXES; k++) {
    words[CPG_CONVOLVE_LENGTH(k)].i64 = c->axes[k].length;
    words[CPG_CONVOLVE_TAPS(k)].i64 = c->axes[k].taps;
    words[CPG_CONVOLVE_OUTPUTS(k)].i64 = c->axes[k].outputs;
    words[CPG_CONVOLVE_SKIPPED(k)].i64 = c->axes[k].skipped;
  }
  const convolved_axis all = volume(c, CPG_CONVOLVE_AXES);
  const int64_t columns = all.outputs / rows;
  const routines *typed = &by_type[c->dtype];
  const bool narrow = !adds && all.length + all.taps < INT32_MAX;
  if (narrow && all.taps >= LEAST_TAPS_FOR_PARTS && all.outputs <= MOST_OUTPUTS_FOR_PARTS)
    convolve_in_parts(s, c->dtype, all, words);
  else if (narrow && !wants_strips() && all.outputs >= LEAST_FOR_FOURS &&
           rows >= LEAST_ROWS_FOR_FOURS)
    CPG_IN_ROUTINE(s, &typed->convolve_four, columns * cpg_divide_up(rows, 128) * 32, words);
  else if (narrow && (!wants_strips() || rows < LEAST_STRIP))
    CPG_IN_ROUTINE(s, &typed->convolve_one, all.outputs, words);
  else
    CPG_IN_ROUTINE(s, &typed->convolve_strip, columns * cpg_divide_up(rows, strip), words);
}

/* Any further axes take a launch for each pair of a block of the result and one of the kernel. */
static void convolve_blocks(cpg_scope *s, const convolution *c, const char *x, const char *kernel,
                            char *out) {
  const convolved_axis all = volume(c, c->rank), block = volume(c, CPG_CONVOLVE_AXES);
  const int64_t size = (int64_t)cpg_dtype_size(c->dtype);
  for (int64_t output = 0; output < all.outputs / block.outputs && !cpg_stopped(s); output++) {
    bool adds = false;
    for (int64_t tap = all.taps / block.taps - 1; tap >= 0; tap--) {
      cpg_i64 outputs_left = output, taps_left = tap, at = 0, stride = block.length;
      bool meets = true;
      for (int k = CPG_CONVOLVE_AXES; k < c->rank; k++) {
        const convolved_axis *axis = &c->axes[k];
        const int64_t place = cpg_filter_digit(&outputs_left, axis->outputs) + axis->skipped -
                              cpg_filter_digit(&taps_left, axis->taps);
        meets = meets && place >= 0 && place < axis->length;
        at += place * stride;
        stride *= axis->length;
      }
      if (!meets) continue;
      convolve_block(s, c, x + at * size, kernel + tap * block.taps * size,
                     out + output * block.outputs * size, adds);
      adds = true;
    }
  }
}

/* The parameter is the part. */
static convolution find_convolution(const cpg_job *job, cpg_shape *shape) {
  const cpg_array *x = job->in[0].array, *kernel = job->in[1].array;
  convolution c = {.dtype = job->in[0].dtype};
  shape->rank = (int)cpg_greatest(cpg_rank(x), cpg_rank(kernel));
  for (int k = 0; k < shape->rank; k++) {
    const convolved_axis axis =
        describe_axis(cpg_dim(x, k), cpg_dim(kernel, k), *(const cpg_convolution *)job->parameters);
    shape->dims[k] = axis.outputs;
    add_axis(&c, axis);
  }
  while (c.rank < CPG_CONVOLVE_AXES) c.axes[c.rank++] = (convolved_axis){1, 1, 1, 0};
  return c;
}

static void describe_convolution(cpg_job *job) {
  job->out[0].dtype = cpg_common_type(job);
  find_convolution(job, &job->out[0].shape);
}

static void run_convolution(cpg_scope *s, const cpg_job *job) {
  const convolution c = find_convolution(job, &job->out[0].shape);
  convolve_blocks(s, &c, job->in[0].data, job->in[1].data, job->out[0].data);
}

cpg_status cpg_convolve(cpg_array *x, cpg_array *kernel, cpg_convolution part, cpg_array **out) {
  CPG_PRIMITIVE(convolve, "convolve", sizeof part, 1, describe_convolution, run_convolution,
                .takes_bets = true);
  if (cpg_count(x) == 0 || cpg_count(kernel) == 0)
    return CPG_FAIL(CPG_ERROR_SHAPE, "cannot convolve an empty array");
  CPG_TRY(accept_operand(x, x));
  CPG_TRY(accept_operand(x, kernel));
  cpg_scope s = cpg_open_scope();
  return cpg_close_scope(&s, CPG_IN_CALL(&s, &convolve, &part, NULL, x, kernel), out);
}

enum { FORWARD, FEEDBACK, SIGNAL, INITIAL, FILTER_INPUTS };

typedef struct {
  cpg_lines lines;
  int64_t order;
  bool recursive, has_state;
} filter_form;

static void describe_filter(cpg_job *job) {
  const filter_form *form = job->parameters;
  const cpg_dtype dtype = cpg_common_type(job);
  cpg_describe(job, 0, dtype, cpg_shape_of(job->in[SIGNAL].array));
  cpg_describe(
      job, 1, dtype,
      (cpg_shape){2, {form->order * form->has_state, form->lines.inner * form->lines.outer}});
}

static void run_filter(cpg_scope *s, const cpg_job *job) {
  const filter_form *form = job->parameters;
  const cpg_lines lines = form->lines;
  const cpg_dtype dtype = job->out[0].dtype;
  cpg_word words[9] = {{0}};
  for (int k = 0; k < FILTER_INPUTS; k++) words[k].in = job->in[k].data;
  CPG_FILTER_OUT = job->out[0].data;
  CPG_FILTER_FINAL = job->out[1].data;
  CPG_FILTER_ORDER = form->order;
  CPG_FILTER_INNER = lines.inner;
  CPG_FILTER_LENGTH = lines.length;

  const int64_t strips = cpg_divide_up(lines.inner * lines.length, CPG_FILTER_STRIP) * lines.outer;
  if (form->recursive)
    CPG_IN_ROUTINE(s, &by_type[dtype].filter_line, lines.inner * lines.outer, words);
  else if (wants_strips() && filter_strips[dtype].run && lines.inner * lines.length >= LEAST_STRIP)
    CPG_IN_ROUTINE(s, &filter_strips[dtype], strips, words);
  else
    CPG_IN_ROUTINE(s, &by_type[dtype].filter_one, cpg_count(job->in[SIGNAL].array), words);
  if (!form->recursive)
    CPG_IN_ROUTINE(s, &by_type[dtype].filter_final, cpg_shape_count(&job->out[1].shape), words);
}

cpg_status cpg_filter(cpg_array *forward, cpg_array *feedback, cpg_array *x, int axis,
                      cpg_array *initial, cpg_array **out, cpg_array **final) {
  CPG_PRIMITIVE(filter, "filter", sizeof(filter_form), 2, describe_filter, run_filter,
                .takes_bets = true);
  cpg_array *const inputs[FILTER_INPUTS] = {forward, feedback, x, initial};
  CPG_TRY(cpg_accept_axis(axis));
  const cpg_lines lines = cpg_lines_along(x, axis);
  const int64_t order = cpg_count(forward) - 1, line_count = lines.inner * lines.outer;
  CPG_TRY(cpg_check_shape(&(cpg_shape){2, {order, line_count}}));
  if (order >= INT32_MAX) return CPG_FAIL(CPG_ERROR_LIMIT, "the filter is too long");
  if ((feedback && cpg_count(feedback) != order + 1) ||
      (initial && cpg_count(initial) != order * line_count))
    return CPG_FAIL(CPG_ERROR_SHAPE, "the coefficients and the state disagree on the order");
  for (int k = 0; k < FILTER_INPUTS; k++) CPG_TRY(accept_operand(forward, inputs[k]));

  const filter_form form = {lines, order, feedback && order > 0, final || feedback};
  cpg_scope s = cpg_open_scope();
  cpg_array *state = NULL, *y = cpg_in_call(&s, &filter, &form, &state, FILTER_INPUTS, inputs);
  return cpg_close_with_pair(&s, y, out, state, final);
}
