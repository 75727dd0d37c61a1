/* The steps from which inst/+__cpgpu_signals__ and cupyx.scipy compose their signal processing. */
#include "cpgpu/toolboxes/signals.h"
#include "cpgpu/gradients/toolboxes.h"
#include "mex/gateway.h"

/* (taps, x, dimension, [up, down, first, outputs]) */
static void run_change_rate(cpg_call *call) {
  int64_t numbers[4];
  int count = 0;
  if (!cpg_expect(call, 4, 4, 1) || !cpg_read_integers(call, 3, 4, numbers, &count)) return;
  if (count != 4 && !cpg_decline(call)) return;
  cpg_array *taps = cpg_argument(call, 0), *x = cpg_argument(call, 1);
  const int axis = cpg_axis_or(call, 2, 0);
  const cpg_rate_change change = {numbers[0], numbers[1], numbers[2], numbers[3]};
  cpg_return(call, CPG_IN(&call->scope, cpg_traced_change_rate, taps, x, axis, &change));
}

/* (x, dimension, type, orthogonal, scale) */
static void run_cosines(cpg_call *call) {
  cpg_array *x = cpg_expect(call, 5, 5, 1) ? cpg_call_argument(call, 0) : NULL;
  const int axis = cpg_axis_or(call, 1, 0);
  const int64_t type = cpg_integer_or(call, 2, 0);
  const cpg_wave_form form = {false, type >= 1 && type <= 4 ? (int)type : 0,
                              cpg_integer_or(call, 3, 0) != 0, cpg_double_or(call, 4, 1)};
  cpg_return(call, CPG_IN(&call->scope, cpg_traced_wave_transform, x, axis, &form));
}

/* (x, length, step): every whole segment of each column of a matrix, as the columns of a page. */
static void run_segments(cpg_call *call) {
  cpg_array *x = cpg_expect(call, 3, 3, 1) ? cpg_raw_argument(call, 0) : NULL;
  const int64_t length = cpg_integer_or(call, 1, 0), step = cpg_integer_or(call, 2, 0);
  if (!x || length < 1 || step < 1 || length > cpg_dim(x, 0) || cpg_octave_shape(x).rank > 2) {
    cpg_decline(call);
    return;
  }
  const int64_t rows = cpg_dim(x, 0);
  const cpg_shape shape = {3, {length, (rows - length) / step + 1, cpg_dim(x, 1)}};
  const int64_t strides[] = {1, step < rows ? step : rows, rows};
  if (cpg_check(call, cpg_check_shape(&shape)))
    cpg_return(call, CPG_IN(&call->scope, cpg_strided, x, &shape, 0, strides));
}

/* (x, window, [before, step, count, points]): the half spectra of the segments of the real lines
 * along the second of three axes. They are started, to run while their frequencies are made. */
static void run_windowed_spectra(cpg_call *call) {
  static const int order[] = {1, 0, 2};
  int64_t numbers[4];
  int count = 0;
  if (!cpg_expect(call, 3, 3, 1) || !cpg_read_integers(call, 2, 4, numbers, &count)) return;
  if (count != 4 && !cpg_decline(call)) return;
  const cpg_framing framing = {numbers[0], numbers[1], numbers[2], numbers[3]};
  cpg_array *x = cpg_argument(call, 0), *window = cpg_argument(call, 1);
  cpg_scope s = cpg_open_within(&call->scope);
  x = CPG_IN(&s, cpg_windowed_segments, CPG_IN(&s, cpg_permute, x, 3, order), window, &framing);
  x = cpg_close_into(&call->scope, &s, CPG_IN(&s, cpg_real_fft, x, 0, 1));
  if (x && cpg_check(call, cpg_evaluate(x))) cpg_return(call, x);
}

static void run_quadrature(cpg_call *call) {
  cpg_array *x = cpg_expect(call, 1, 1, 1) ? cpg_argument(call, 0) : NULL;
  cpg_return(call, CPG_IN(&call->scope, cpg_quadrature, x));
}

/* (a, b): `a .* b`, which does not wait to learn whether a complex operand is real after all. Only
 * the way that an Inf turns to NaN could tell, and a transform loses that anyway. */
static void run_product(cpg_call *call) {
  cpg_array *a = cpg_expect(call, 2, 2, 1) ? cpg_raw_argument(call, 0) : NULL;
  cpg_array *b = cpg_raw_argument(call, 1);
  cpg_return(call, cpg_in_binary(&call->scope, CPG_OP_times, a, b));
}

const cpg_command cpg_toolboxes_signals_commands[] = {
    {"change_rate", run_change_rate, 0, CPG_PLAIN},
    {"cosine_transform", run_cosines, 0, CPG_PLAIN},
    {"signal_segments", run_segments, 0, CPG_PLAIN},
    {"windowed_spectra", run_windowed_spectra, 0, CPG_PLAIN},
    {"quadrature", run_quadrature, 0, CPG_PLAIN},
    {"spectral_product", run_product, 0, CPG_PLAIN},
    {NULL, NULL, 0, CPG_PLAIN}};
