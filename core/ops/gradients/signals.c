/* The rules of convolutions, filters, transforms and a spline's system. */
#include "core/ops/signal/convolve.h"
#include "cpgpu/gradients/toolboxes.h"
#include "rules.h"
#include "steps.h"

static cpg_array *turned(cpg_scope *s, cpg_array *x) {
  return cpg_in_unary(s, CPG_OP_conj, cpg_in_reversed(s, x, CPG_ALL_AXES));
}

/* The gradient by one operand of a full convolution, from that by its result and the other one. */
static cpg_array *correlated(cpg_scope *s, cpg_array *g, cpg_array *other) {
  other = turned(s, other);
  return CPG_IN(s, cpg_convolve, g, other, CPG_CONVOLVE_VALID);
}

static void pull_convolution(cpg_scope *s, const cpg_backward *b) {
  const cpg_convolution_form *form = b->parameters;
  const cpg_shape x = cpg_input_shape(b, 0), kernel = cpg_input_shape(b, 1);
  cpg_array *g = b->given[0];
  if (b->wanted[0]) {
    /* The full and the valid part are each other's adjoints, and so are the two middles. */
    const cpg_convolution part = (cpg_convolution)(CPG_CONVOLVE_VALID - form->part);
    cpg_array *taps = turned(s, b->in[1]);
    b->gradients[0] = part == CPG_CONVOLVE_SAME && !form->early
                          ? CPG_IN(s, cpg_convolve_every_tap, g, taps, part, true)
                          : CPG_IN(s, cpg_convolve, g, taps, part);
  }
  if (!b->wanted[1]) return;
  for (int axis = 0; axis < kernel.rank && form->part != CPG_CONVOLVE_FULL; axis++) {
    const int64_t taps = kernel.dims[axis];
    const int64_t skipped = form->part == CPG_CONVOLVE_SAME ? (taps - form->early) / 2 : taps - 1;
    g = cpg_in_laid_out(s, g, axis, skipped, 1, cpg_shape_dim(&x, axis) + taps - 1);
  }
  b->gradients[1] = correlated(s, g, b->in[0]);
}

static uint64_t choose_other_operand(const void *parameters, uint32_t traced) {
  (void)parameters;
  return (traced & 1 ? CPG_SAVES_INPUT(1) : 0) | (traced & 2 ? CPG_SAVES_INPUT(0) : 0);
}

const cpg_derivative cpg_convolution_derivative = {"convolve", sizeof(cpg_convolution_form),
                                                   pull_convolution,
                                                   .choose_saves = choose_other_operand};

enum { FORWARD, FEEDBACK, SIGNAL, INITIAL };

static cpg_array *as_row(cpg_scope *s, cpg_array *x) {
  return cpg_in_reshape(s, x, cpg_matrix_shape(1, cpg_count(x)));
}

/* Filters `g` along its middle axis, from the end, by the conjugates of the poles alone. */
static cpg_array *against_feedback(cpg_scope *s, const cpg_filter_form *form, cpg_array *feedback,
                                   cpg_array *g) {
  double known[sizeof form->feedback / sizeof *form->feedback];
  for (size_t k = 0; k < sizeof known / sizeof *known; k++)
    known[k] = k % 2 ? -form->feedback[k] : form->feedback[k];
  cpg_array *unit = cpg_in_identity(s, form->order + 1, 1, g);
  feedback = cpg_in_unary(s, CPG_OP_conj, feedback);
  g = cpg_in_reversed(s, g, cpg_one_axis(1));
  CPG_DO(s,
         cpg_filter_in_parts(unit, feedback, known, form->poles + 1, g, 1, NULL, &s->made, NULL));
  return cpg_in_reversed(s, cpg_scope_keep(s, s->status), cpg_one_axis(1));
}

/* As polynomials, `forward * x + initial - feedback * y` is zero as far as the signal goes, and the
 * final state after that. `w` is the gradient by its coefficients. */
static void pull_filter(cpg_scope *s, const cpg_backward *b) {
  const cpg_filter_form *form = b->parameters;
  const cpg_lines lines = form->lines;
  const cpg_shape shape = cpg_lines_shape(lines);
  const int64_t order = form->order, whole = lines.length + order;
  if (cpg_input_is_empty(b, SIGNAL)) {
    b->gradients[INITIAL] = b->given[1];
    return;
  }
  cpg_array *w = cpg_in_reshape(s, cpg_in_given(s, b, 0), shape), *tail = NULL;
  if (b->given[1]) {
    tail = cpg_in_swapped(s, b->given[1], (cpg_lines){order, lines.inner, lines.outer},
                          (cpg_shape){3, {lines.inner, order, lines.outer}});
    tail = cpg_in_laid_out(s, tail, 1, lines.length, 1, whole);
  }
  if (form->recursive && tail)
    w = cpg_in_binary(s, CPG_OP_minus, w, correlated(s, tail, as_row(s, b->in[FEEDBACK])));
  if (form->recursive) w = against_feedback(s, form, b->in[FEEDBACK], w);
  w = cpg_in_laid_out(s, w, 1, 0, 1, whole);
  if (tail) w = cpg_in_binary(s, CPG_OP_plus, w, tail);

  if (b->wanted[SIGNAL]) b->gradients[SIGNAL] = correlated(s, w, as_row(s, b->in[FORWARD]));
  if (b->wanted[FORWARD])
    b->gradients[FORWARD] = correlated(s, w, cpg_in_reshape(s, b->in[SIGNAL], shape));
  if (b->wanted[FEEDBACK] && form->recursive) {
    cpg_array *sums = correlated(s, w, cpg_in_reshape(s, b->out[0], shape));
    cpg_array *places = cpg_in_iota(s, cpg_matrix_shape(1, order + 1));
    b->gradients[FEEDBACK] = CPG_IN_EXPRESSION(s, "if(k == 0, 0, -x)", "kx", places, sums);
  }
  if (b->wanted[INITIAL] && order > 0)
    b->gradients[INITIAL] =
        cpg_in_swapped(s, cpg_in_part(s, w, 1, 0, order),
                       (cpg_lines){lines.inner, order, lines.outer}, cpg_input_shape(b, INITIAL));
}

static uint64_t choose_for_filter(const void *parameters, uint32_t traced) {
  (void)parameters;
  return CPG_SAVES_INPUT(FORWARD) | CPG_SAVES_INPUT(FEEDBACK) |
         (traced & 1U << FORWARD ? CPG_SAVES_INPUT(SIGNAL) : 0) |
         (traced & 1U << FEEDBACK ? CPG_SAVES_RESULT(0) : 0);
}

const cpg_derivative cpg_filter_derivative = {"filter", sizeof(cpg_filter_form), pull_filter,
                                              .choose_saves = choose_for_filter};

/* The inputs are the right-hand sides and the bands. */
static void pull_tridiagonal(cpg_scope *s, const cpg_backward *b) {
  const int64_t rows = cpg_dim(b->given[0], 0);
  cpg_array *bands = cpg_in_reshape(s, b->in[1], cpg_matrix_shape(rows, 3)), *parts[3];
  for (int k = 0; k < 3; k++)
    parts[k] = cpg_in_delayed(s, cpg_in_part(s, bands, 1, 2 - k, 1), 0, 1 - k);
  cpg_array *transpose = CPG_IN(s, cpg_concatenate, 1, 3, parts);
  cpg_array *g = cpg_in_unary(s, CPG_OP_real, b->given[0]);
  cpg_array *h = b->gradients[0] = CPG_IN(s, cpg_solve_tridiagonal, transpose, g);
  if (!b->wanted[1]) return;
  for (int k = 0; k < 3; k++) {
    cpg_array *terms =
        CPG_IN_EXPRESSION(s, "-h * y", "hy", h, cpg_in_delayed(s, b->out[0], 0, 1 - k));
    parts[k] = cpg_in_summed_to(s, terms, cpg_matrix_shape(rows, 1));
  }
  b->gradients[1] = CPG_IN(s, cpg_concatenate, 1, 3, parts);
}

const cpg_derivative cpg_tridiagonal_derivative = {
    "tridiagonal_solve", 0, pull_tridiagonal, .saves = CPG_SAVES_INPUT(1) | CPG_SAVES_RESULT(0)};

/* `x`, with the slices at two places of `axis` times `ends`, and the others times `rest`. */
static cpg_array *weighted(cpg_scope *s, cpg_array *x, int axis, int64_t first, int64_t second,
                           double ends, double rest) {
  cpg_array *places = cpg_in_iota(s, cpg_with_length((cpg_shape){0}, axis, cpg_dim(x, axis)));
  return CPG_IN_EXPRESSION(s, "x * if(k == a | k == b, e, r)", "xkaber", x, places,
                           cpg_in_int64(s, first), cpg_in_int64(s, second), cpg_in_double(s, ends),
                           cpg_in_double(s, rest));
}

/* In a half spectrum each frequency stands for two, unless it is its own opposite. */
static void pull_fft(cpg_scope *s, const cpg_backward *b) {
  const cpg_fft_form *form = b->parameters;
  const cpg_shape input = cpg_input_shape(b, 0);
  const cpg_shape whole = form->kind == CPG_FFT_OF_REAL ? input : cpg_result_shape(b, 0);
  const int first = form->first, end = form->end;
  const int64_t length = cpg_shape_dim(&whole, first), last = length % 2 ? 0 : length / 2;
  double points = 1;
  for (int axis = first; axis < end; axis++) points *= (double)cpg_shape_dim(&whole, axis);
  cpg_array *g = b->given[0];
  if (form->kind == CPG_FFT_OF_REAL) {
    g = weighted(s, g, first, 0, last, points, points / 2);
    g = CPG_IN(s, cpg_real_ifft, g, first, end, length);
  } else if (form->kind == CPG_FFT_TO_REAL) {
    g = weighted(s, CPG_IN(s, cpg_real_fft, g, first, end), first, 0, last, 1 / points, 2 / points);
    g = CPG_IN(s, cpg_resize, g, &input);
  } else {
    const bool inverse = form->kind == CPG_FFT_INVERSE;
    g = CPG_IN(s, cpg_fft, g, first, end, !inverse);
    g = cpg_in_with(s, inverse ? CPG_OP_rdivide : CPG_OP_times, g, points);
  }
  b->gradients[0] = g;
}

const cpg_derivative cpg_fft_derivative = {.name = "fft", sizeof(cpg_fft_form), pull_fft};

typedef struct {
  cpg_wave_form form;
  int axis;
} wave_call;

/* Types 2 and 3 are each other's transposes, and the others their own, but for the ends. */
static void pull_waves(cpg_scope *s, const cpg_backward *b) {
  const wave_call *call = b->parameters;
  cpg_wave_form form = call->form;
  cpg_array *g = b->given[0];
  const int type = form.type, axis = call->axis;
  const int64_t last = cpg_dim(g, axis) - 1, first = form.sine ? last : 0;
  const int64_t second = type == 1 ? last : first;
  const bool has_ends = !form.orthogonal && type != 4 && !(type == 1 && form.sine);
  if (type == 2 || type == 3) form.type = 5 - type;
  if (has_ends && type != 3) g = weighted(s, g, axis, first, second, 2, 1);
  g = CPG_IN(s, cpg_traced_wave_transform, g, axis, &form);
  b->gradients[0] = has_ends && type != 2 ? weighted(s, g, axis, first, second, 0.5, 1) : g;
}

cpg_status cpg_traced_wave_transform(cpg_array *x, int axis, const cpg_wave_form *form,
                                     cpg_array **out) {
  CPG_DERIVATIVE(rule, "dct", sizeof(wave_call), pull_waves, 0);
  const wave_call call = {*form, axis};
  const cpg_bracket bracket = cpg_begin_rule();
  return CPG_END_RULE(bracket, cpg_wave_transform(x, axis, form, out), &rule, &call, out, x);
}

typedef struct {
  cpg_rate_change change;
  int axis;
} rate_call;

/* The inputs are the taps and the signal. Its adjoint changes the rate the other way. */
static void pull_rate(cpg_scope *s, const cpg_backward *b) {
  if (cpg_input_is_empty(b, 1)) return;
  const rate_call *call = b->parameters;
  const cpg_rate_change *c = &call->change;
  const cpg_shape signal = cpg_input_shape(b, 1), kernel = cpg_input_shape(b, 0);
  const int axis = call->axis;
  const int64_t length = cpg_shape_dim(&signal, axis), count = cpg_shape_count(&kernel);
  if (b->wanted[1]) {
    const int64_t padded = cpg_greatest(count, c->first + 1);
    const cpg_rate_change back = {c->down, c->up, padded - 1 - c->first, length};
    cpg_array *taps = cpg_in_laid_out(s, cpg_in_flatten(s, b->in[0]), 0, 0, 1, padded);
    taps = cpg_in_reversed(s, taps, CPG_ALL_AXES);
    b->gradients[1] = CPG_IN(s, cpg_traced_change_rate, taps, b->given[0], axis, &back);
  }
  if (!b->wanted[0]) return;
  const int64_t spread = (length - 1) * c->up + 1, full = spread + count - 1;
  cpg_array *g = cpg_in_laid_out(s, b->given[0], axis, c->first, c->down,
                                 cpg_greatest(full, c->first + (c->outputs - 1) * c->down + 1));
  if (cpg_dim(g, axis) > full) g = cpg_in_part(s, g, axis, 0, full);
  b->gradients[0] = correlated(s, g, cpg_in_laid_out(s, b->in[1], axis, 0, c->up, spread));
}

cpg_status cpg_traced_change_rate(cpg_array *taps, cpg_array *x, int axis,
                                  const cpg_rate_change *change, cpg_array **out) {
  CPG_DERIVATIVE(rule, "upfirdn", sizeof(rate_call), pull_rate, 0,
                 .choose_saves = choose_other_operand);
  const rate_call call = {*change, axis};
  const cpg_bracket bracket = cpg_begin_rule();
  return CPG_END_RULE(bracket, cpg_change_rate(taps, x, axis, change, out), &rule, &call, out, taps,
                      x);
}
