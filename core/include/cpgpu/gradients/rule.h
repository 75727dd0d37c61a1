/* How an operation gets its derivative.
 *
 * A primitive names a `cpg_derivative` (core/graph/call.h). Anything else brackets its steps:
 *
 *   cpg_status cpg_roll(cpg_array *x, int axis, int64_t shift, cpg_array **out) {
 *     const cpg_bracket bracket = cpg_begin_rule();
 *     const cpg_status status = roll(x, axis, shift, out);
 *     return CPG_END_RULE(bracket, status, &rolling, &form, out, x);
 *   }
 *
 * Nothing is recorded inside a bracket, and any value may be read there. With no tape open, each
 * end costs one branch. Steps with no bracket are differentiated one by one.
 *
 * The gradient by a complex `z` is dL/d(real z) + i dL/d(imag z), so a holomorphic `f` sends `g`
 * back as `g * conj (f' (z))`. */
#ifndef CPGPU_GRADIENTS_RULE_H
#define CPGPU_GRADIENTS_RULE_H

#include "../scope.h"

/* One step of a backward pass, as its rule sees it. All the arrays are borrowed. */
typedef struct {
  const void *parameters;
  int input_count, result_count;
  cpg_array *const *in, *const *out; /* NULL unless saved */
  /* The gradient by each result, in its shape and precision. NULL stands for zeros, but one at
   * least is given. It can be complex although the result has narrowed. */
  cpg_array *const *given;
  const bool *wanted; /* for each input */
  /* For the rule to fill with arrays that the scope owns, or that it was lent. NULL stands for
   * zeros. Each is then reshaped if it has the input's count, and otherwise summed over the axes
   * along which the input was broadcast. It is cast, and made real for a real input. */
  cpg_array **gradients;
  const struct cpg_tape_entry *entry;
} cpg_backward;

/* These answer whether or not the array was saved. */
cpg_shape cpg_input_shape(const cpg_backward *b, int k);
cpg_shape cpg_result_shape(const cpg_backward *b, int k);
/* False if the input is certain to be real, and the imaginary part of its gradient not needed. */
bool cpg_input_may_be_complex(const cpg_backward *b, int k);

/* In place of filling `gradients`, for a rule with more inputs than a scope has room for. */
cpg_status cpg_add_gradient(const cpg_backward *b, int k, cpg_array *gradient);

/* What a rule reads, for `k` below 32. Later ones are saved with the last. */
#define CPG_SAVES_INPUT(k) (UINT64_C(1) << (k))
#define CPG_SAVES_RESULT(k) (UINT64_C(1) << (32 + (k)))
#define CPG_SAVES_INPUTS UINT64_C(0xffffffff)
#define CPG_SAVES_RESULTS (CPG_SAVES_INPUTS << 32)

typedef struct cpg_derivative {
  const char *name;
  size_t parameter_bytes; /* they are copied */
  /* Records ordinary operations, so that they fuse and can be differentiated again. To refuse a
   * case, fail the scope with `cpg_refuse_case`. */
  void (*pull)(cpg_scope *s, const cpg_backward *b);
  uint64_t saves;
  /* Unless NULL, replaces `saves`. Bit k of `traced` says that input k may be wanted. */
  uint64_t (*choose_saves)(const void *parameters, uint32_t traced);
  /* Unless NULL, called with +1 and -1 as the tape starts and stops needing what they point to. */
  void (*hold)(const void *parameters, int change);
  /* The rule reads what it saves from memory, so that is stored by the first pass to compute it. */
  bool loads;
  bool may_refuse; /* then the tape notes the user's line, which takes microseconds */
} cpg_derivative;

/* Fails, saying that the call cannot be differentiated `how`, as in "by its order". */
cpg_status cpg_refuse_case(const cpg_backward *b, const char *how);

/* Defines one, from its first four fields in order and any others by name. */
#define CPG_DERIVATIVE(id, ...) static const cpg_derivative id = {.name = __VA_ARGS__}

/* For results that are piecewise constant, such as counts. They are not traced. */
extern const cpg_derivative cpg_zero_derivative;

/* A bit for each tape that is recording. */
extern uint64_t cpg_taping;

bool cpg_is_on_tape(const cpg_array *x);
/* Whether `x`, which may be NULL, depends on what a recording tape watches. */
static inline bool cpg_is_traced(const cpg_array *x) { return cpg_taping && cpg_is_on_tape(x); }

typedef struct {
  uint64_t taping, began;
} cpg_bracket;

cpg_bracket cpg_pause_tapes(void);
static inline cpg_bracket cpg_begin_rule(void) {
  const cpg_bracket idle = {0, 0};
  return cpg_taping ? cpg_pause_tapes() : idle;
}

/* Ends a bracket that only looked: what was made in it is constant. */
static inline void cpg_end_looking(cpg_bracket bracket) { cpg_taping |= bracket.taping; }

cpg_status cpg_record_rule(cpg_bracket bracket, cpg_status status, const cpg_derivative *rule,
                           const void *parameters, int result_count, cpg_array **results,
                           int input_count, cpg_array *const *inputs);

/* Ends a bracket, whatever its `status`, which it passes on. `results` are references of the
 * caller's, which it may replace, and releases if it fails itself. Any result or input may be NULL,
 * and only floating ones are traced. With no `rule`, a gradient that reaches the results is an
 * error that names the user's line. */
static inline cpg_status cpg_end_rule(cpg_bracket bracket, cpg_status status,
                                      const cpg_derivative *rule, const void *parameters,
                                      int result_count, cpg_array **results, int input_count,
                                      cpg_array *const *inputs) {
  if (!bracket.taping) return status;
  return cpg_record_rule(bracket, status, rule, parameters, result_count, results, input_count,
                         inputs);
}

/* Likewise as a step of a scope, for borrowed results, which it replaces by ones that `s` owns. */
void cpg_in_record_rule(cpg_scope *s, cpg_bracket bracket, const cpg_derivative *rule,
                        const void *parameters, int result_count, cpg_array **results,
                        int input_count, cpg_array *const *inputs);
static inline void cpg_in_end_rule(cpg_scope *s, cpg_bracket bracket, const cpg_derivative *rule,
                                   const void *parameters, int result_count, cpg_array **results,
                                   int input_count, cpg_array *const *inputs) {
  if (bracket.taping)
    cpg_in_record_rule(s, bracket, rule, parameters, result_count, results, input_count, inputs);
}

/* For one result, at `out`, and the inputs that follow. */
#define CPG_ARRAYS(...)                                                                            \
  (int)(sizeof((cpg_array *[]){__VA_ARGS__}) / sizeof(cpg_array *)), ((cpg_array *[]){__VA_ARGS__})
#define CPG_END_RULE(bracket, status, rule, parameters, out, ...)                                  \
  cpg_end_rule(bracket, status, rule, parameters, 1, out, CPG_ARRAYS(__VA_ARGS__))
#define CPG_IN_END_RULE(s, bracket, rule, parameters, out, ...)                                    \
  cpg_in_end_rule(s, bracket, rule, parameters, 1, out, CPG_ARRAYS(__VA_ARGS__))

/* The same values, as a constant. */
cpg_status cpg_stop_gradient(cpg_array *x, cpg_array **out);
/* Says that the values of `x` are used in a way that no tape follows. If it is traced, a gradient
 * that reaches a result of the running command is then an error. Downloads and `cpg_data` do so. */
void cpg_note_read(const cpg_array *x);

/* Steps for rules. */

/* Adds the slices of `x` along `axis` at the int64 `places` of zeros that are `length` long there:
 * the adjoint of `cpg_take`. */
cpg_array *cpg_in_added_at(cpg_scope *s, cpg_array *x, int axis, cpg_array *places, int64_t length);
/* Sums `x` over the axes along which `shape` would be broadcast to it. */
cpg_array *cpg_in_summed_to(cpg_scope *s, cpg_array *x, cpg_shape shape);

#endif
