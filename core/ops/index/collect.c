/* Running and joining many short arrays at once. */
#include "kernels/routines/collect.h"
#include "core/graph/plan.h"
#include "core/graph/steps.h"
#include "core/ops/gradients/rules.h"

enum { ARRAYS_PER_LAUNCH = CPG_ROUTINE_WORDS / 2 - 1 };

cpg_status cpg_evaluate_together(int count, cpg_array *const *arrays) {
  return cpg_run(arrays, count, CPG_STORE_ALL);
}

static void describe_collection(cpg_job *job) {
  int64_t count = 0;
  bool complex = false;
  for (int k = 0; k < job->input_count; k++) {
    count += cpg_count(job->in[k].array);
    complex |= cpg_is_complex(job->in[k].dtype);
  }
  cpg_describe(job, 0, complex ? CPG_COMPLEX128 : CPG_FLOAT64, cpg_vector_shape(count));
}

static void run_collection(cpg_scope *s, const cpg_job *job) {
  char *out = job->out[0].data;
  for (int first = 0; first < job->input_count; first += ARRAYS_PER_LAUNCH) {
    cpg_word words[CPG_ROUTINE_WORDS] = {{.out = out}, {.i64 = cpg_is_complex(job->out[0].dtype)}};
    int64_t count = 0;
    for (int k = 0; k < ARRAYS_PER_LAUNCH && first + k < job->input_count; k++) {
      const cpg_job_input *in = &job->in[first + k];
      words[2 + 2 * k].in = in->data;
      words[3 + 2 * k].i64 = cpg_count(in->array) * CPG_COLLECT_KINDS +
                             (cpg_real_dtype(in->dtype) == CPG_FLOAT32 ? CPG_COLLECT_SINGLE : 0) +
                             (cpg_is_complex(in->dtype) ? CPG_COLLECT_COMPLEX : 0);
      count += cpg_count(in->array);
    }
    CPG_RUN(s, cpg_collect_elements, count, words);
    out += (size_t)count * cpg_dtype_size(job->out[0].dtype);
  }
}

cpg_status cpg_collect(int count, cpg_array *const *arrays, cpg_array **out) {
  CPG_PRIMITIVE(collection, "collect", 0, 1, describe_collection, run_collection,
                .takes_bets = true, .no_derivative = "it is only ever read by the host");
  if (count < 1) return CPG_FAIL(CPG_ERROR_ARGUMENT, "there must be an array to collect");
  for (int k = 0; k < count; k++)
    if (!cpg_is_floating(cpg_dtype_of(arrays[k])))
      return CPG_FAIL(CPG_ERROR_TYPE, "only floating arrays can be collected");
  cpg_scope s = cpg_open_scope();
  return cpg_close_scope(&s, cpg_in_call(&s, &collection, NULL, NULL, count, arrays), out);
}
