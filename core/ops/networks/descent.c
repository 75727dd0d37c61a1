/* The step of an optimiser. A network has many small parameters, so what counts is the host's time,
 * and one call costs less of it than a dozen nodes to plan. */
#include "sliding.h"

enum { PARAMETER, GRADIENT, STATES };

static void describe_descent(cpg_job *job) {
  const cpg_descent *descent = job->parameters;
  const cpg_dtype dtype = cpg_common_type(job);
  for (int k = 0; k < 3; k++)
    cpg_describe(job, k, dtype,
                 k < 2 || descent->adapts ? cpg_shape_of(job->in[PARAMETER].array)
                                          : cpg_vector_shape(0));
}

static void run_descent(cpg_scope *s, const cpg_job *job) {
  static const cpg_routine routines[] = CPG_BY_PRECISION(cpg_descend, 0);
  const cpg_descent *descent = job->parameters;
  const cpg_dtype dtype = job->out[0].dtype;
  cpg_word words[CPG_DESCENT_WORDS];
  CPG_DESCENT_PARAMETER = job->in[PARAMETER].data;
  CPG_DESCENT_GRADIENT = job->in[GRADIENT].data;
  for (int k = 0; k < 2; k++) CPG_DESCENT_STATE(k) = job->in[STATES + k].data;
  for (int k = 0; k < 3; k++) CPG_DESCENT_OUT(k) = job->out[k].data;
  CPG_DESCENT_DECAY = descent->decay;
  CPG_DESCENT_GAIN = descent->gain;
  CPG_DESCENT_RATE = descent->rate;
  CPG_DESCENT_SQUARE_DECAY = descent->square_decay;
  CPG_DESCENT_SQUARE_GAIN = 1 - descent->square_decay;
  CPG_DESCENT_EPSILON = descent->epsilon;
  CPG_IN_ROUTINE(s, &routines[cpg_real_dtype(dtype) == CPG_FLOAT32],
                 cpg_shape_count(&job->out[0].shape) * (cpg_is_complex(dtype) ? 2 : 1), words);
}

cpg_status cpg_descend(const cpg_descent *descent, cpg_array *parameter, cpg_array *gradient,
                       cpg_array *const state[2], cpg_array *out[3]) {
  CPG_PRIMITIVE(step, "an optimiser's step", sizeof(cpg_descent), 3, describe_descent, run_descent,
                .no_derivative = "write the update with operators to differentiate through it");
  cpg_array *const inputs[] = {parameter, gradient, state[0], state[1]}, *results[3];
  const cpg_dtype part = cpg_part_type(parameter);
  for (int k = 0; k < 4; k++) {
    if (k >= STATES && !inputs[k]) continue;
    if (cpg_part_type(inputs[k]) != part || (part != CPG_FLOAT32 && part != CPG_FLOAT64))
      return CPG_FAIL(CPG_ERROR_TYPE, "the arrays must be floating, and of one precision");
    if (cpg_count(inputs[k]) != cpg_count(parameter))
      return CPG_FAIL(CPG_ERROR_SHAPE, "the arrays must be of one size");
  }
  cpg_scope s = cpg_open_scope();
  results[0] = cpg_in_call(&s, &step, descent, results + 1, 4, inputs);
  for (int k = 0; k < 3 && !cpg_stopped(&s); k++) out[k] = cpg_retain(results[k]);
  return cpg_close_scope(&s, NULL, NULL);
}
