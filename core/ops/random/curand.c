/* Arrays from cuRAND's generators. */
#include "core/device/curand.h"
#include "core/graph/steps.h"

typedef struct {
  cpg_curand *generator;
  cpg_curand_request request;
} generation;

static void describe_generation(cpg_job *job) {
  const generation *g = job->parameters;
  cpg_describe(job, 0, g->request.dtype, cpg_vector_shape(g->request.count));
}

static void run_generation(cpg_scope *s, const cpg_job *job) {
  const generation *g = job->parameters;
  cpg_count_launch("cuRAND");
  CPG_DO(s, cpg_run_curand(g->generator, &g->request, job->out[0].data));
}

CPG_PRIMITIVE(generate, "cuRAND", sizeof(generation), 1, describe_generation, run_generation);

cpg_status cpg_draw_from_curand(cpg_curand *generator, const cpg_curand_request *request,
                                cpg_array **out) {
  generation g = {generator, *request};
  const bool has_spare = request->kind >= CPG_CURAND_NORMAL && request->count % 2 != 0;
  g.request.count += has_spare;
  cpg_scope s = cpg_open_scope();
  cpg_array *x = CPG_IN_CALL(&s, &generate, &g, NULL, NULL);
  /* The generator's state is the library's, so its draws must run in the order of the calls. */
  CPG_DO(&s, cpg_evaluate(x));
  return cpg_close_scope(&s, has_spare ? cpg_in_part(&s, x, 0, 0, request->count) : x, out);
}
