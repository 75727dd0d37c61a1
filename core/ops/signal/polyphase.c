/* Changes of the sampling rate; see kernels/toolboxes/polyphase.h. */
#include "kernels/toolboxes/polyphase.h"
#include "convolve.h"
#include "cpgpu/toolboxes/signals.h"

/* With a smaller step, neighbouring outputs share enough of what they read. */
enum { LEAST_DOWN_FOR_TILES = 3 };

enum { TAPS, SIGNAL };

typedef struct {
  cpg_rate_change change;
  int axis;
} rate_form;

static int64_t common_divisor(int64_t a, int64_t b) {
  while (b != 0) {
    const int64_t rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

static void describe_change(cpg_job *job) {
  const rate_form *form = job->parameters;
  cpg_describe(
      job, 0, job->in[SIGNAL].dtype,
      cpg_with_length(cpg_shape_of(job->in[SIGNAL].array), form->axis, form->change.outputs));
}

static bool suits_tiles(const cpg_word *words) {
  const int64_t span = (CPG_TEAM - 1) * CPG_RATE_DOWN + CPG_RATE_COUNT;
  return CPG_RATE_UP == 1 && CPG_RATE_INNER == 1 && CPG_RATE_DOWN >= LEAST_DOWN_FOR_TILES &&
         CPG_RATE_OUTPUTS >= CPG_TEAM && span + span / CPG_RATE_DOWN <= CPG_RATE_ROOM;
}

static void run_change(cpg_scope *s, const cpg_job *job) {
  static const cpg_routine tiles[] = {CPG_TEAM_ROUTINE(cpg_rate_tile_f64, CPG_TEAM),
                                      CPG_TEAM_ROUTINE(cpg_rate_tile_f32, CPG_TEAM)};
  static const cpg_routine phases[] = {CPG_ROUTINE(cpg_rate_phase_f64),
                                       CPG_ROUTINE(cpg_rate_phase_f32)};
  const rate_form *form = job->parameters;
  const cpg_rate_change *change = &form->change;
  const cpg_lines lines = cpg_lines_along(job->in[SIGNAL].array, form->axis);
  const bool single = job->in[TAPS].dtype == CPG_FLOAT32;
  cpg_word words[CPG_RATE_WORDS] = {{0}};
  CPG_RATE_X = job->in[SIGNAL].data;
  CPG_RATE_TAPS = job->in[TAPS].data;
  CPG_RATE_OUT = job->out[0].data;
  /* The parts of a complex line are two real ones. */
  CPG_RATE_INNER = lines.inner * (cpg_is_complex(job->out[0].dtype) ? 2 : 1);
  CPG_RATE_LENGTH = lines.length;
  CPG_RATE_OUTPUTS = change->outputs;
  CPG_RATE_COUNT = cpg_count(job->in[TAPS].array);
  CPG_RATE_UP = change->up;
  CPG_RATE_DOWN = change->down;
  CPG_RATE_FIRST = change->first;
  if (suits_tiles(words)) {
    CPG_RATE_GROUPS = cpg_divide_up(change->outputs, CPG_TEAM);
    CPG_IN_ROUTINE(s, &tiles[single], CPG_RATE_GROUPS * lines.outer, words);
    return;
  }
  /* Whole periods of the phase, enough of them that a warp's calls are neighbours. */
  const int64_t period = change->up / common_divisor(change->up, change->down);
  const int64_t wanted = cpg_least(cpg_divide_up(CPG_TEAM, CPG_RATE_INNER),
                                   cpg_divide_up(change->outputs, CPG_RATE_OWN));
  CPG_RATE_APART = cpg_least(period * cpg_divide_up(wanted, period), change->outputs);
  CPG_RATE_ADVANCE = CPG_RATE_APART * change->down / change->up;
  CPG_RATE_GROUPS = cpg_divide_up(change->outputs, CPG_RATE_OWN * CPG_RATE_APART);
  CPG_IN_ROUTINE(s, &phases[single],
                 CPG_RATE_INNER * CPG_RATE_APART * CPG_RATE_GROUPS * lines.outer, words);
}

cpg_status cpg_change_rate(cpg_array *taps, cpg_array *x, int axis, const cpg_rate_change *change,
                           cpg_array **out) {
  CPG_PRIMITIVE(resample, "upfirdn", sizeof(rate_form), 1, describe_change, run_change);
  CPG_TRY(cpg_accept_axis(axis));
  CPG_TRY(cpg_accept_filtered(x, x));
  CPG_TRY(cpg_accept_filtered(x, taps));
  if (cpg_has_parts(taps) || cpg_count(taps) == 0)
    return CPG_FAIL(CPG_ERROR_ARGUMENT, "the taps must be real, and at least one");
  if (change->up < 1 || change->down < 1 || change->first < 0 || change->outputs < 0)
    return CPG_FAIL(CPG_ERROR_ARGUMENT,
                    "the factors must be positive, and the places not negative");
  const double reach = (double)change->first + (double)change->outputs * (double)change->down;
  if (cpg_greatest(cpg_greatest(change->up, change->down), cpg_count(taps)) > INT32_MAX ||
      reach > 0x1p60)
    return CPG_FAIL(CPG_ERROR_LIMIT, "the factors or the filter are too large");
  const cpg_shape shape = cpg_with_length(cpg_shape_of(x), axis, change->outputs);
  CPG_TRY(cpg_check_shape(&shape));
  cpg_scope s = cpg_open_scope();
  if (cpg_count(x) == 0) return cpg_close_scope(&s, cpg_in_zeros_for(&s, x, shape), out);
  const rate_form form = {*change, axis};
  return cpg_close_scope(&s, CPG_IN_CALL(&s, &resample, &form, NULL, taps, x), out);
}
