/* Calls: the work that does not fuse, such as products, transforms, scans, sorts and solves.
 *
 * An operation checks its arguments and records a call of a primitive. Each result is a node. When
 * one is needed, the evaluator stores the inputs, allocates all the results, and runs the
 * primitive. An operation that must raise, or whose shape depends on data, simply reads a result at
 * once. */
#ifndef CPG_CALL_H
#define CPG_CALL_H

#include "core/base/error.h"
#include "core/base/util.h"
#include "core/device/backend.h"
#include "core/device/profile.h"
#include "cpgpu/gradients/rule.h"
#include "storage.h"

typedef struct {
  cpg_array *array; /* NULL if it was left out */
  cpg_dtype given;  /* its type when the call was typed; it may have narrowed since */
  cpg_dtype dtype;  /* that it is read as: the given one, unless `describe` chooses another */
  const void *data; /* contiguous; NULL if it is empty */
} cpg_job_input;

typedef struct {
  cpg_dtype dtype;
  cpg_shape shape;            /* empty if it is not wanted */
  const cpg_job_input *start; /* unless NULL, the result starts as a copy of this input */
  void *data;                 /* NULL if it is empty */
} cpg_job_result;

/* A call, as its primitive sees it. Only `run` has the addresses. */
typedef struct {
  const void *parameters;
  int input_count;
  cpg_job_input *in;
  cpg_job_result *out;
} cpg_job;

typedef struct {
  const char *name;
  size_t parameter_bytes;
  int result_count;
  /* Sets the type and shape of each result. It is asked again whenever that is needed. */
  void (*describe)(cpg_job *job);
  /* Fills the results, of which one at least is not empty. It may be tried again after a failure.
   */
  void (*run)(cpg_scope *s, const cpg_job *job);
  /* In place of `run`, for an operation whose steps depend on whether its inputs are complex: it
   * records them, and is put off only while an input rests on a bet. */
  void (*compose)(cpg_scope *s, const cpg_job *job, cpg_array **results);
  /* `describe` and `run` serve real and complex inputs alike, so those need not be settled first.
   */
  bool takes_bets;
  /* `run` finds its inputs with `cpg_strided_data`, so views and conjugates are not copied. */
  bool takes_views;
  /* A second run on its result changes nothing, so it may overwrite an input that dies. */
  bool is_idempotent;
  cpg_library library; /* that it always needs: to lack it is an error of the recording statement */
  /* Unless NULL, called with +1 and -1 as a call starts and stops needing what they point to. */
  void (*hold)(const void *parameters, int change);
  /* It is given the call's parameters. With none, the steps of `compose` are differentiated, and a
   * gradient that reaches the results of `run` is an error. */
  const cpg_derivative *derivative;
  const char *no_derivative; /* says why there is none */
} cpg_primitive;

/* Defines one, from its first five fields in order and any others by name. */
#define CPG_PRIMITIVE(id, ...) static const cpg_primitive id = {.name = __VA_ARGS__}

/* Records a call, and gives its first result. `others`, unless NULL, gets the rest. */
cpg_array *cpg_in_call(cpg_scope *s, const cpg_primitive *primitive, const void *parameters,
                       cpg_array **others, int input_count, cpg_array *const *inputs);
#define CPG_IN_CALL(s, primitive, parameters, others, ...)                                         \
  cpg_in_call(s, primitive, parameters, others,                                                    \
              (int)(sizeof((cpg_array *[]){__VA_ARGS__}) / sizeof(cpg_array *)),                   \
              (cpg_array *[]){__VA_ARGS__})

static inline void cpg_describe(cpg_job *job, int k, cpg_dtype dtype, cpg_shape shape) {
  job->out[k].dtype = dtype;
  job->out[k].shape = shape;
}

/* The commonest rule: the first result is of the type and shape of the first input. */
void cpg_describe_as_input(cpg_job *job);
/* Likewise, and it starts as a copy. */
void cpg_describe_as_copy(cpg_job *job);
/* Has inputs of one precision all read as complex if any is, and gives that type. */
cpg_dtype cpg_common_type(cpg_job *job);

/* The rest is for `run`. */

/* Memory that lasts until the scope is closed. */
void *cpg_in_scratch(cpg_scope *s, cpg_dtype dtype, int64_t count);
/* `words` is an array, not a pointer. */
#define CPG_IN_ROUTINE(s, routine, count, words)                                                   \
  CPG_DO(s, cpg_run_routine(routine, count, words, (int)(sizeof(words) / sizeof(cpg_word))))
/* Calls an entry of the back end as one launch: `CPG_LAUNCH("radix sort", order->sort(&keys))`. */
#define CPG_LAUNCH(name, entry) (cpg_count_launch(name), cpg_started_backend()->entry)

#endif
