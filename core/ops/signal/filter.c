/* Filters along one axis, with or without feedback. */
#include "convolve.h"
#include "core/device/memory.h"
#include "core/ops/gradients/rules.h"

/* A GPU's thread keeps a real state of this order in registers. Past it a team shares each line,
 * unless there are so many lines. */
enum { MOST_ORDER_ALONE = 8, MOST_LINES_FOR_TEAMS = 1 << 12 };

/* In real terms of the state, on the host: what an element costs at all, with its two transfers,
 * and what a step takes a GPU, however many lines it has. Shorter lines do not repay the waits. */
enum { ELEMENT_COST = 10, GPU_STEP_COST = 64, LEAST_LENGTH_FOR_HOST = 1 << 14 };

static const cpg_routine strips[CPG_DTYPE_COUNT] = {
    [CPG_FLOAT32] = CPG_ROUTINE(cpg_filter_strip_f32),
    [CPG_FLOAT64] = CPG_ROUTINE(cpg_filter_strip_f64)};

enum { FORWARD, FEEDBACK, SIGNAL, INITIAL, FILTER_INPUTS };

static void describe_filter(cpg_job *job) {
  const cpg_filter_form *form = job->parameters;
  const cpg_dtype dtype = cpg_common_type(job);
  cpg_describe(job, 0, dtype, cpg_shape_of(job->in[SIGNAL].array));
  cpg_describe(
      job, 1, dtype,
      (cpg_shape){2, {form->order * form->has_state, form->lines.inner * form->lines.outer}});
}

static cpg_convolving as_convolution(const cpg_filtering *f) {
  const cpg_word *words = f->words;
  const cpg_lines lines = f->lines;
  cpg_convolving c = {.dtype = f->dtype,
                      .x = CPG_FILTER_X,
                      .kernel = CPG_FILTER_FORWARD,
                      .out = CPG_FILTER_OUT,
                      .filtered = lines.inner > 1 ? 2 : 1,
                      .initial = CPG_FILTER_INITIAL};
  for (int k = 0; k < CPG_CONVOLVE_AXES; k++) c.axes[k] = (cpg_convolved_axis){1, 1, 1, 0};
  c.axes[0].length = c.axes[0].outputs = lines.inner;
  c.axes[c.filtered - 1] =
      (cpg_convolved_axis){lines.length, CPG_FILTER_ORDER + 1, lines.length, 0};
  c.axes[c.filtered].length = c.axes[c.filtered].outputs = lines.outer;
  return c;
}

void cpg_in_filtered_forward(cpg_scope *s, const cpg_filtering *f) {
  const cpg_word *words = f->words;
  const cpg_lines lines = f->lines;
  const int64_t page = lines.inner * lines.length;
  if (CPG_FILTER_FINAL)
    CPG_RUN_FLOATING(s, cpg_filter_final, 0, f->dtype, CPG_FILTER_ORDER * lines.inner * lines.outer,
                     f->words);
  const cpg_convolving c = as_convolution(f);
  if (!c.out || cpg_in_large_convolution(s, &c, f->may_round)) return;
  if (cpg_started_backend()->wants_strips && strips[f->dtype].run && page >= CPG_LEAST_STRIP)
    CPG_IN_ROUTINE(s, &strips[f->dtype], cpg_divide_up(page, CPG_FILTER_STRIP) * lines.outer,
                   f->words);
  else
    CPG_RUN_FLOATING(s, cpg_filter_one, 0, f->dtype, page * lines.outer, f->words);
}

static void filter_whole_lines(cpg_scope *s, cpg_filtering *f) {
  cpg_word *words = f->words;
  const int64_t order = CPG_FILTER_ORDER, lines = f->lines.inner * f->lines.outer;
  const int64_t most_alone = cpg_started_backend()->wants_strips ? CPG_TEAM
                             : cpg_is_complex(f->dtype)          ? 0
                                                                 : MOST_ORDER_ALONE;
  if (order <= most_alone || lines > MOST_LINES_FOR_TEAMS) {
    CPG_RUN_FLOATING(s, cpg_filter_line, 0, f->dtype, lines, f->words);
    return;
  }
  if (order >= CPG_FILTER_RING)
    CPG_FILTER_STATES = cpg_in_scratch(s, f->dtype, (order + 1) * lines);
  CPG_RUN_FLOATING(s, cpg_filter_line_together, CPG_TEAM, f->dtype, lines, f->words);
}

/* A GPU's thread is many times slower than the host's, which gives the same bits. Gives whether the
 * lines are so few that it did the work. */
static bool filter_on_host(cpg_scope *s, const cpg_filtering *f) {
  static const cpg_routine routines[CPG_DTYPE_COUNT] = CPG_FLOATING_ROUTINES(cpg_filter_line, 0);
  cpg_word words[CPG_FILTER_WORDS];
  memcpy(words, f->words, sizeof words);
  const int64_t order = CPG_FILTER_ORDER, lines = f->lines.inner * f->lines.outer;
  const int64_t cost = ELEMENT_COST + order * (cpg_is_complex(f->dtype) ? 4 : 1);
  if (cpg_started_backend()->wants_strips || f->lines.length < LEAST_LENGTH_FOR_HOST ||
      lines > GPU_STEP_COST / cost || !CPG_FILTER_OUT)
    return false;
  const size_t size = cpg_dtype_size(f->dtype), taps = (size_t)(order + 1) * size;
  const size_t signal = (size_t)(lines * f->lines.length) * size;
  const size_t states = (size_t)(lines * order) * size;
  char *x = malloc(signal + states + 2 * taps);
  if (!x) return false;
  char *state = x + signal, *forward = state + states, *feedback = forward + taps;
  void *out = CPG_FILTER_OUT, *final = CPG_FILTER_FINAL;
  CPG_DO(s, cpg_read_memory(x, CPG_FILTER_X, signal));
  CPG_DO(s, cpg_read_memory(forward, CPG_FILTER_FORWARD, taps));
  CPG_DO(s, cpg_read_memory(feedback, CPG_FILTER_FEEDBACK, taps));
  if (CPG_FILTER_INITIAL) {
    CPG_DO(s, cpg_read_memory(state, CPG_FILTER_INITIAL, states));
    CPG_FILTER_INITIAL = state;
  }
  CPG_FILTER_X = CPG_FILTER_OUT = x;
  CPG_FILTER_FINAL = state;
  CPG_FILTER_FORWARD = forward;
  CPG_FILTER_FEEDBACK = feedback;
  for (int64_t line = 0; line < lines && !cpg_stopped(s); line++)
    routines[f->dtype].run(line, words);
  CPG_DO(s, cpg_write_memory(out, x, signal));
  CPG_DO(s, cpg_write_memory(final, state, states));
  free(x);
  return true;
}

static void run_filter(cpg_scope *s, const cpg_job *job) {
  const cpg_filter_form *form = job->parameters;
  cpg_filtering f = {job->out[0].dtype, form->lines, .may_round = form->may_round};
  cpg_word *words = f.words;
  for (int k = 0; k < FILTER_INPUTS; k++) words[k].in = job->in[k].data;
  CPG_FILTER_OUT = job->out[0].data;
  CPG_FILTER_FINAL = job->out[1].data;
  CPG_FILTER_ORDER = form->order;
  CPG_FILTER_INNER = f.lines.inner;
  CPG_FILTER_LENGTH = f.lines.length;
  if (!form->recursive)
    cpg_in_filtered_forward(s, &f);
  else if ((form->poles == 0 || !cpg_in_filtered_parts(s, &f, form->poles, form->feedback)) &&
           !filter_on_host(s, &f))
    filter_whole_lines(s, &f);
}

static cpg_status record_filter(cpg_array *const *inputs, int axis, bool may_round,
                                const double *known, int count, cpg_array **out,
                                cpg_array **final) {
  CPG_PRIMITIVE(filter, "filter", sizeof(cpg_filter_form), 2, describe_filter, run_filter,
                .takes_bets = true, .derivative = &cpg_filter_derivative);
  const cpg_array *forward = inputs[FORWARD], *feedback = inputs[FEEDBACK];
  const cpg_array *x = inputs[SIGNAL], *initial = inputs[INITIAL];
  CPG_TRY(cpg_accept_axis(axis));
  const cpg_lines lines = cpg_lines_along(x, axis);
  const int64_t order = cpg_count(forward) - 1, line_count = lines.inner * lines.outer;
  CPG_TRY(cpg_check_shape(&(cpg_shape){2, {order, line_count}}));
  if (order >= INT32_MAX) return CPG_FAIL(CPG_ERROR_LIMIT, "the filter is too long");
  if ((feedback && cpg_count(feedback) != order + 1) ||
      (initial && cpg_count(initial) != order * line_count))
    return CPG_FAIL(CPG_ERROR_SHAPE, "the coefficients and the state disagree on the order");
  for (int k = 0; k < FILTER_INPUTS; k++) CPG_TRY(cpg_accept_filtered(forward, inputs[k]));

  cpg_filter_form form = {lines, order, feedback && order > 0, final || feedback,
                          .may_round = may_round};
  if (count > 1 && count - 1 <= cpg_least(order, CPG_MOST_ORDER_IN_PARTS)) {
    form.poles = count - 1;
    memcpy(form.feedback, known, 2 * (size_t)count * sizeof *known);
  }
  cpg_scope s = cpg_open_scope();
  cpg_array *state = NULL, *y = cpg_in_call(&s, &filter, &form, &state, FILTER_INPUTS, inputs);
  return cpg_close_with_pair(&s, y, out, state, final);
}

cpg_status cpg_filter(cpg_array *forward, cpg_array *feedback, cpg_array *x, int axis,
                      cpg_array *initial, cpg_array **out, cpg_array **final) {
  return record_filter((cpg_array *[]){forward, feedback, x, initial}, axis, false, NULL, 0, out,
                       final);
}

cpg_status cpg_filter_in_parts(cpg_array *forward, cpg_array *feedback, const double *known,
                               int count, cpg_array *x, int axis, cpg_array *initial,
                               cpg_array **out, cpg_array **final) {
  return record_filter((cpg_array *[]){forward, feedback, x, initial}, axis, true, known, count,
                       out, final);
}
