/* The bytes of an array as another type. */
#include "core/graph/steps.h"
#include "core/ops/gradients/rules.h"
#include "kernels/routines/copy.h"

static int64_t bytes_of(const cpg_array *x, cpg_dtype dtype) {
  return cpg_count(x) * (int64_t)cpg_dtype_size(dtype);
}

static void describe(cpg_job *job) {
  const cpg_dtype dtype = *(const cpg_dtype *)job->parameters;
  const int64_t bytes = bytes_of(job->in[0].array, job->in[0].dtype);
  cpg_describe(job, 0, dtype, cpg_vector_shape(bytes / (int64_t)cpg_dtype_size(dtype)));
}

static void run(cpg_scope *s, const cpg_job *job) {
  const int64_t bytes = bytes_of(job->in[0].array, job->in[0].dtype);
  const cpg_word words[] = {{.in = job->in[0].data}, {.out = job->out[0].data}, {.i64 = bytes}};
  CPG_RUN(s, cpg_copy_bytes, cpg_divide_up(bytes, 8), words);
}

cpg_status cpg_reinterpret(cpg_array *x, cpg_dtype dtype, cpg_array **out) {
  CPG_PRIMITIVE(typecast, "typecast", sizeof dtype, 1, describe, run,
                .no_derivative = "bytes are no function of a number that has a slope");
  CPG_TRY(cpg_settle(x));
  const int64_t bytes = bytes_of(x, cpg_dtype_of(x));
  if (dtype == CPG_BOOL) return CPG_FAIL(CPG_ERROR_TYPE, "not every byte is a logical value");
  if (bytes % (int64_t)cpg_dtype_size(dtype) != 0)
    return CPG_FAIL(CPG_ERROR_SHAPE, "%lld bytes are not a whole number of %s elements",
                    (long long)bytes, cpg_dtype_name(dtype));
  cpg_scope s = cpg_open_scope();
  return cpg_close_scope(&s, CPG_IN_CALL(&s, &typecast, &dtype, NULL, x), out);
}
