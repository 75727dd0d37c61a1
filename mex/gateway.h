/* How to write a command: arguments in, a core call, results out.
 *
 *   static void run_scan(cpg_call *call) {
 *     if (!cpg_expect(call, 1, 2, 1)) return;
 *     cpg_array *x = cpg_argument(call, 0);
 *     if (!x) return;
 *     int axis = cpg_default_axis(x);
 *     if (call->count == 2 && !cpg_read_axis(call, 1, &axis)) return;
 *     cpg_return(call, CPG_IN(&call->scope, cpg_scan, call->datum, x, axis));
 *   }
 *
 *   const cpg_command cpg_octave_scan_commands[] = { // in mex/commands/octave/scan.c
 *       {"cumsum", run_scan, CPG_SCAN_SUM, CPG_PLAIN},
 *       {NULL, NULL, 0, CPG_PLAIN}};
 *
 * A call is a scope (cpgpu/scope.h): it owns every array made for it, and after the first failure,
 * decline or error each later step does nothing and gives NULL or false. So a command releases
 * nothing, and checks only before it looks into an array. Nothing here jumps: errors and warnings
 * are raised after the command has returned. Commands need no MEX function and must call none,
 * since operators reach them without a MEX context. Arguments count from 0.
 *
 * A status left in `call->scope` becomes:
 *   CPG_ERROR_MEMORY   the error "gpuarray: cause", with the identifier Octave:bad-alloc
 *   CPG_ERROR_DEVICE   the error "NAME: cause", with the identifier cpgpu:device
 *   any other          a decline, so that the user gets the host's very error.
 *
 * A declined call runs Octave's function NAME on the gathered arguments. If that raises, nothing is
 * counted; if it succeeds, it is a counted fallback. If Octave has no such function, the error is
 * "NAME: cause". An operator that declines tries the method @gpuarray/NAME.m first.
 *
 * Who calls which command (see also handle/intercept/policy.cc):
 *   operators       plus minus times rdivide ldivide power mtimes mrdivide mldivide mpower lt le eq
 *                   ge gt ne and or not uminus uplus transpose ctranspose. Either operand may be
 *                   any host value. `+=` and `++` call plus, and so on.
 *   x(i, j)         index (x, i, j)
 *   x(i, j) = v     assign (x, v, i, j), which writes to `cpg_target` and returns nothing
 *   x(i, j) = []    delete (x, i, j), likewise
 *   [a, b; c]       horzcat, vertcat
 *   a:b:c           colon
 * Results are returned in order. Giving more than `call->wanted` is harmless. */
#ifndef CPG_GATEWAY_H
#define CPG_GATEWAY_H

#include "bridge.h"

/* Where versions of Octave differ, a command follows the one that it is built for. */
#define CPG_SINCE_OCTAVE(major) (CPG_OCTAVE_MAJOR >= (major))

#define CPG_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* The outcome. The first one stands. Those that give false do so for `return cpg_decline (call)`.
 */

static inline bool cpg_going(const cpg_call *call) { return call->scope.status == CPG_OK; }
/* Records the status of a core call. True if the call is still going. */
bool cpg_check(cpg_call *call, cpg_status status);
/* Likewise for a function that the host lacks: any failure is the error "FUNCTION: cause". */
bool cpg_check_for(cpg_call *call, const char *function, cpg_status status);
/* Ends the call, with a message that says only that the arguments are invalid. */
bool cpg_end_call(cpg_call *call, cpg_outcome outcome);
/* Leaves the call to the host: for invalid arguments, and for uses that have no device version. */
bool cpg_decline(cpg_call *call);
/* Leaves it to the host, uncounted and with host results: for calls whose device arguments are only
 * sizes or options, such as `zeros (g, 3)`. */
bool cpg_leave_on_host(cpg_call *call);
/* Leaves the call of a CPG_COMPACT command to the usual one. */
bool cpg_expand(cpg_call *call);
/* The message is used as it is, so begin it with the function's name. `identifier` is a literal,
 * and may be "". */
bool cpg_raise(cpg_call *call, const char *identifier, const char *format, ...) CPG_PRINTF(3);
/* Raises unless the host's memory was `enough`, and gives that. */
bool cpg_check_memory(cpg_call *call, bool enough);
/* Raised only if the call succeeds. */
void cpg_warn(cpg_call *call, const char *identifier, const char *format, ...) CPG_PRINTF(3);
/* Declines unless there are `fewest` to `most` arguments, and at most `outputs` are wanted. */
bool cpg_expect(cpg_call *call, int fewest, int most, int outputs);

/* Questions about argument `k`, which may be absent. They never decline, and run no device work.
 * bridge.h has more, which take `call->arguments[k]`: a range's parts, a host array's elements. */

cpg_value_kind cpg_kind_at(const cpg_call *call, int k);
bool cpg_is_device(const cpg_call *call, int k);
bool cpg_is_text(const cpg_call *call, int k);
/* Whether it is exactly this string. */
bool cpg_is_option(const cpg_call *call, int k, const char *option);
/* The colon of a subscript, or ":". */
bool cpg_is_colon(const cpg_call *call, int k);
/* How many elements it has; 0 if absent. */
int64_t cpg_count_at(const cpg_call *call, int k);
/* The real type of its elements; CPG_FLOAT64 if it has none. */
cpg_dtype cpg_real_dtype_at(const cpg_call *call, int k);
/* Whether it names a class: "single", "logical", "gpuArray", the string from `class (g)`, ... */
bool cpg_is_class(const cpg_call *call, int k, cpg_class *meaning);

/* Reading argument `k`. Each declines if it is absent or not what is asked for. */

/* A device value's own array (no reference is added, and its rank may be below 2), or a host
 * value's copy. Text gives its codes as doubles, and a diagonal or permutation matrix its full
 * form: ask `cpg_kind_at` first where Octave treats those differently. It is real if the host's
 * would be, which may take a wait to find out. */
cpg_array *cpg_argument(cpg_call *call, int k);
/* With no wait, for a command whose work fuses: the array may yet turn out real, or complex. */
cpg_array *cpg_lazy_argument(cpg_call *call, int k);
/* For a call of the core that takes bets: a real array may yet turn out complex. */
cpg_array *cpg_call_argument(cpg_call *call, int k);
/* Not narrowed at all, for a command whose result cannot tell: it moves elements, or adds them. */
cpg_array *cpg_raw_argument(cpg_call *call, int k);
/* The rest take real numeric or logical values from the host or the device. */
bool cpg_read_double(cpg_call *call, int k, double *value);
/* A whole number that int64_t holds. */
bool cpg_read_integer(cpg_call *call, int k, int64_t *value);
/* All the elements, of which there are at most `capacity`. */
bool cpg_read_doubles(cpg_call *call, int k, int capacity, double *values, int *count);
/* Likewise whole numbers; `capacity` is at most 2 * CPG_MAX_RANK. */
bool cpg_read_integers(cpg_call *call, int k, int capacity, int64_t *values, int *count);
/* A dimension, 1 or more, as an axis from 0. One past CPG_MAX_RANK declines. */
bool cpg_read_axis(cpg_call *call, int k, int *axis);
/* Arguments `first` to `end - 1` as `zeros` takes them: none is 1x1, `n` is n by n, else one
 * vector or several scalars. Negative lengths are 0. */
bool cpg_read_size(cpg_call *call, int first, int end, cpg_shape *shape);
/* The class that ends the arguments: `"like", g`, or one or two names such as `"single",
 * "gpuArray"`. `*dtype` holds the default, and `*end` gets how many arguments come before. Unless
 * the class may be `anywhere`, one that is not the device's leaves the call on the host. */
bool cpg_read_device_class(cpg_call *call, bool anywhere, cpg_dtype *dtype, int *end);
bool cpg_read_text(cpg_call *call, int k, char *text, size_t capacity);
/* The place of the string in `options`, which ends with NULL. */
bool cpg_read_option(cpg_call *call, int k, const char *const *options, int *choice);

/* For an argument that may be absent. These give `otherwise` then, and if the call stops. */

double cpg_double_or(cpg_call *call, int k, double otherwise);
int64_t cpg_integer_or(cpg_call *call, int k, int64_t otherwise);
int cpg_axis_or(cpg_call *call, int k, int otherwise);
int cpg_option_or(cpg_call *call, int k, const char *const *options, int otherwise);

/* Whether a comparison is true of any pair of elements. Waits. */
bool cpg_holds_anywhere(cpg_call *call, cpg_operation comparison, cpg_array *a, cpg_array *b);
/* Whether the zeros that a diagonal or sparse matrix does not store become NaN, when it is
 * multiplied or divided by this scalar. Before Octave 11 they never do. From then it waits for the
 * scalar. */
bool cpg_spoils_zeros(cpg_call *call, cpg_operation operation, cpg_array *scalar);

/* Gives the scope a reference that a core call made, or NULL. */
static inline cpg_array *cpg_in_adopt(cpg_scope *s, cpg_array *x) {
  s->made = x;
  return cpg_scope_keep(s, CPG_OK);
}

/* A scope for steps that are not to be stored with their result, nor to count against `outer`. */
static inline cpg_scope cpg_open_within(const cpg_scope *outer) {
  cpg_scope inner = cpg_open_scope();
  inner.status = outer->status;
  return inner;
}

static inline cpg_array *cpg_close_into(cpg_scope *outer, cpg_scope *inner, cpg_array *result) {
  return cpg_scope_keep(outer, cpg_close_scope(inner, result, &outer->made));
}

/* Shapes as Octave sees them. */

/* Trailing axes of length 1 make no difference. */
static inline bool cpg_has_size(const cpg_array *x, cpg_shape shape) {
  const cpg_shape own = cpg_shape_of(x);
  return cpg_same_shape(&own, &shape);
}

/* Of rank 2 or more, with no trailing 1 past the second axis. */
cpg_shape cpg_octave_shape(const cpg_array *x);
/* Octave's operators fold the axes past the second into the columns. */
cpg_array *cpg_as_matrix(cpg_scope *s, cpg_array *x);
/* The first axis whose length is not 1, or 0. */
int cpg_default_axis(const cpg_array *x);

/* Results. Each adds the next output, unless the call has stopped. */

/* `x` is borrowed: one that the scope owns, or an argument. Trailing axes of length 1 are trimmed.
 */
void cpg_return(cpg_call *call, cpg_array *x);
/* `operation` on argument `k` and the other, which is a scalar, in that order. */
void cpg_return_scaled(cpg_call *call, cpg_operation operation, int k);
/* Argument `k` as it came. */
void cpg_return_argument(cpg_call *call, int k);
/* Host values. */
void cpg_return_double(cpg_call *call, double value);
void cpg_return_bool(cpg_call *call, bool value);
void cpg_return_text(cpg_call *call, const char *text);
void cpg_return_host(cpg_call *call, cpg_dtype dtype, const cpg_shape *shape, const void *data);
/* Makes the value just returned a field of a struct, which is the output. */
void cpg_as_field(cpg_call *call, const char *name);
void cpg_add_field(cpg_call *call, const char *name, double value);
void cpg_add_text_field(cpg_call *call, const char *name, const char *text);
/* Takes over `pointer`, even if the call has stopped. */
void cpg_return_capsule(cpg_call *call, const cpg_capsule_kind *kind, void *pointer);

/* For `assign` and `delete`: the place in the handle (argument 0) that holds its array, with the
 * handle's one reference, as `cpg_assign` and `cpg_scatter` take it. No other variable shares the
 * handle. Whatever is left there is the variable's value, even if the call then fails or declines,
 * so write last. An array got earlier from `cpg_argument (call, 0)` is invalid after a write.
 * Declines and gives NULL if the call is no assignment. */
cpg_array **cpg_target(cpg_call *call);
/* Puts `x` (borrowed) there instead, as for growth, deletion or a change of type. */
void cpg_replace_target(cpg_call *call, cpg_array *x);
/* Octave narrows a variable after any assignment, also one that has changed no element. */
void cpg_let_target_narrow(cpg_call *call);

#endif
