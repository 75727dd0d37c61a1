/* The distributions of kernels/toolboxes/random_samplers.h. */
#include "core/graph/steps.h"
#include "cpgpu/toolboxes/random.h"
#include "kernels/toolboxes/random_samplers.h"

enum { MOST_PARAMETERS = 3 };

typedef struct {
  cpg_routine routine;
  int parameters;
  cpg_dtype dtype;
} row;

static const row rows[] = {
    [CPG_BINOMIAL] = {CPG_ROUTINE(cpg_sample_binomial), 2, CPG_INT64},
    [CPG_HYPERGEOMETRIC] = {CPG_ROUTINE(cpg_sample_hypergeometric), 3, CPG_INT64},
    [CPG_ZIPF] = {CPG_ROUTINE(cpg_sample_zipf), 1, CPG_INT64},
    [CPG_VON_MISES] = {CPG_ROUTINE(cpg_sample_von_mises), 2, CPG_FLOAT64}};
static const row multinomial = {CPG_ROUTINE(cpg_sample_multinomial), 2, CPG_INT64};

typedef struct {
  const row *row;
  cpg_generator keys;
  cpg_shape shape;
  int64_t count, categories;
  bool shares_chances;
  double constants[MOST_PARAMETERS];
} request;

static void describe_samples(cpg_job *job) {
  const request *r = job->parameters;
  cpg_describe(job, 0, r->row->dtype, r->shape);
}

static void run_samples(cpg_scope *s, const cpg_job *job) {
  const request *r = job->parameters;
  cpg_word words[CPG_SAMPLER_WORDS] = {
      [CPG_SAMPLER_OUT].out = job->out[0].data,     [CPG_SAMPLER_KEY].u64 = r->keys.key,
      [CPG_SAMPLER_COUNTER].u64 = r->keys.counter,  [CPG_SAMPLER_COUNT].i64 = r->count,
      [CPG_SAMPLER_CATEGORIES].i64 = r->categories, [CPG_SAMPLER_SHARED].i64 = r->shares_chances};
  for (int k = 0; k < MOST_PARAMETERS; k++) {
    words[CPG_SAMPLER_ARRAYS + k].in = job->in[k].array ? job->in[k].data : NULL;
    words[CPG_SAMPLER_CONSTANTS + k].f64 = r->constants[k];
  }
  CPG_IN_ROUTINE(s, &r->row->routine, r->count, words);
}

CPG_PRIMITIVE(samples, "random samples", sizeof(request), 1, describe_samples, run_samples);

/* NULL for a scalar that the host knows, which goes in `*constant`. */
static cpg_array *in_parameter(cpg_scope *s, cpg_array *x, const cpg_shape *shape,
                               double *constant) {
  if (cpg_count(x) != 1 || !cpg_is_known(x)) return CPG_IN(s, cpg_broadcast, x, shape);
  CPG_DO(s, cpg_download(x, CPG_FLOAT64, constant));
  return NULL;
}

/* Each halving of the trials takes two keys. */
static int keys_for_binomial(cpg_scope *s, cpg_array *trials, double most) {
  if (trials) {
    cpg_scope inner = cpg_open_inside(s);
    most = cpg_in_value_of(s, &inner, cpg_in_reduce_all(&inner, CPG_MAX, trials));
  }
  int halvings = 0;
  (void)frexp(floor(most), &halvings);
  return 2 * halvings;
}

cpg_status cpg_sample(cpg_random_source *source, cpg_sampler sampler, cpg_array *const *parameters,
                      const cpg_shape *shape, cpg_array **out) {
  CPG_TRY(cpg_check_shape(shape));
  cpg_scope s = cpg_open_scope();
  request r = {.row = &rows[sampler], .keys = cpg_keys_of(source), .shape = *shape};
  cpg_array *in[MOST_PARAMETERS] = {NULL};
  r.count = cpg_shape_count(shape);
  for (int k = 0; k < r.row->parameters; k++)
    in[k] = in_parameter(&s, parameters[k], shape, &r.constants[k]);
  const int keys = sampler == CPG_BINOMIAL && r.count > 0
                       ? keys_for_binomial(&s, in[0] ? parameters[0] : NULL, r.constants[0])
                       : 1;
  CPG_TRY(cpg_close_scope(&s, cpg_in_call(&s, &samples, &r, NULL, MOST_PARAMETERS, in), out));
  cpg_skip_elements(source, (uint64_t)r.count * (uint64_t)keys);
  return CPG_OK;
}

cpg_status cpg_multinomial(cpg_random_source *source, cpg_array *trials, cpg_array *chances,
                           const cpg_shape *shape, cpg_array **out) {
  CPG_TRY(cpg_check_shape(shape));
  cpg_scope s = cpg_open_scope();
  cpg_shape experiments = *shape;
  request r = {.row = &multinomial, .keys = cpg_keys_of(source), .shape = *shape};
  r.categories = shape->dims[--experiments.rank];
  r.count = cpg_shape_count(&experiments);
  r.shares_chances = cpg_count(chances) == r.categories;
  cpg_array *in[MOST_PARAMETERS] = {in_parameter(&s, trials, &experiments, &r.constants[0])};
  in[1] = r.shares_chances ? chances : CPG_IN(&s, cpg_broadcast, chances, shape);
  CPG_TRY(cpg_close_scope(&s, cpg_in_call(&s, &samples, &r, NULL, MOST_PARAMETERS, in), out));
  cpg_skip_elements(source, (uint64_t)r.count);
  return CPG_OK;
}
