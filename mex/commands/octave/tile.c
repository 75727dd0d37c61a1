/* Copies, circular shifts and reversals. */
#include "mex/gateway.h"

/* Appends the counts in argument `k`, a vector. */
static bool append_counts(cpg_call *call, int k, cpg_shape *times) {
  cpg_shape shape;
  int count = 0;
  if (!cpg_value_shape(call->arguments[k], &shape) || shape.rank > 2 ||
      (shape.dims[0] > 1 && shape.dims[1] > 1))
    return cpg_decline(call);
  if (!cpg_read_integers(call, k, CPG_MAX_RANK - times->rank, times->dims + times->rank, &count))
    return false;
  times->rank += count;
  return call->count <= 3 || count == 1 || cpg_decline(call);
}

static void run_repmat(cpg_call *call) {
  cpg_array *x = cpg_expect(call, 2, CPG_MAX_RANK + 1, 1) ? cpg_raw_argument(call, 0) : NULL;
  cpg_shape times = {0, {0}};
  for (int k = 1; k < call->count; k++)
    if (!append_counts(call, k, &times)) return;
  if (call->count == 2 && times.rank == 1) times = (cpg_shape){2, {times.dims[0], times.dims[0]}};
  /* Beside an empty count, Octave supplies a 1. */
  bool valid = times.rank == 0 || cpg_count_at(call, 1) == 0 ||
               (call->count == 3 && cpg_count_at(call, 2) == 0);
  for (int axis = 0; axis < times.rank; axis++) {
    valid |= times.dims[axis] >= 0;
    if (times.dims[axis] < 0) times.dims[axis] = 0;
  }
  if (!valid) cpg_decline(call);
  cpg_return(call, CPG_IN(&call->scope, cpg_tile, x, &times));
}

/* repeat (x, times), for repelem. */
static void run_repeat(cpg_call *call) {
  cpg_array *x = cpg_expect(call, 2, 2, 1) ? cpg_raw_argument(call, 0) : NULL;
  cpg_shape times = {0, {0}};
  if (x && append_counts(call, 1, &times))
    cpg_return(call, CPG_IN(&call->scope, cpg_repeat, x, &times));
}

static void return_shifted(cpg_call *call, cpg_array *x, const cpg_shape *shifts) {
  if (shifts->rank > cpg_octave_shape(x).rank) cpg_decline(call);
  for (int axis = 0; axis < shifts->rank; axis++)
    x = CPG_IN(&call->scope, cpg_roll, x, axis, shifts->dims[axis]);
  cpg_return(call, x);
}

static cpg_shape shift_of_one_axis(int axis, int64_t shift) {
  cpg_shape shifts = {axis + 1, {0}};
  shifts.dims[axis] = shift;
  return shifts;
}

static void run_circshift(cpg_call *call) {
  cpg_array *x = cpg_expect(call, 2, 3, 1) ? cpg_raw_argument(call, 0) : NULL;
  cpg_shape shifts = {0, {0}};
  if (!x || (cpg_count(x) > 0 && !append_counts(call, 1, &shifts))) return;
  /* Octave takes logical shifts only in some forms. */
  if (cpg_real_dtype_at(call, 1) == CPG_BOOL && shifts.rank > 1) cpg_decline(call);
  if (shifts.rank == 1) {
    shifts = shift_of_one_axis(cpg_axis_or(call, 2, cpg_default_axis(x)), shifts.dims[0]);
  } else if (cpg_count(x) > 0 && (call->count == 3 || shifts.rank == 0)) {
    cpg_decline(call);
  }
  return_shifted(call, x, &shifts);
}

/* The datum is the direction of a shift by half of each length. */
static void run_swap_halves(cpg_call *call) {
  cpg_array *x = cpg_expect(call, 1, 2, 1) ? cpg_raw_argument(call, 0) : NULL;
  const int chosen = cpg_axis_or(call, 1, 0);
  cpg_shape shifts = cpg_octave_shape(x);
  for (int axis = 0; axis < shifts.rank; axis++) shifts.dims[axis] /= INT64_C(2) * call->datum;
  if (call->count == 2) shifts = shift_of_one_axis(chosen, cpg_shape_dim(&shifts, chosen));
  return_shifted(call, x, &shifts);
}

/* The datum is the axis, or -1 if the call may give it. */
static void run_flip(cpg_call *call) {
  cpg_array *x = cpg_expect(call, 1, call->datum < 0 ? 2 : 1, 1) ? cpg_raw_argument(call, 0) : NULL;
  if (!x) return;
  int chosen = 0;
  while (chosen < cpg_rank(x) && cpg_dim(x, chosen) <= 1) chosen++;
  chosen = call->datum < 0 ? cpg_axis_or(call, 1, chosen) : call->datum;
  cpg_span spans[CPG_MAX_RANK];
  for (int axis = 0; axis < cpg_rank(x); axis++) {
    const int64_t length = cpg_dim(x, axis);
    spans[axis] = axis == chosen && length > 1 ? (cpg_span){length - 1, -1, length}
                                               : (cpg_span){0, 1, length};
  }
  cpg_return(call, CPG_IN(&call->scope, cpg_slice, x, spans));
}

const cpg_command cpg_octave_tile_commands[] = {{"repmat", run_repmat, 0, CPG_PLAIN},
                                                {"repeat", run_repeat, 0, CPG_PLAIN},
                                                {"circshift", run_circshift, 0, CPG_PLAIN},
                                                {"fftshift", run_swap_halves, 1, CPG_PLAIN},
                                                {"ifftshift", run_swap_halves, -1, CPG_PLAIN},
                                                {"flip", run_flip, -1, CPG_PLAIN},
                                                {"flipud", run_flip, 0, CPG_PLAIN},
                                                {"fliplr", run_flip, 1, CPG_PLAIN},
                                                {NULL, NULL, 0, CPG_PLAIN}};
