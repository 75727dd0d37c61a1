/* Recording calls, and running them. A call ends every kernel before it, so the evaluator runs the
 * calls that its roots need one by one, and the planner never meets any. */
#include "plan.h"
#include "precision.h"
#include "steps.h"

/* What the nodes of one call's results share. */
struct cpg_call_record {
  const cpg_primitive *primitive;
  int pending; /* results that still refer to this */
  cpg_job job;
  cpg_array *results[]; /* NULL once stored or dead. Then come the job's inputs and parameters. */
};

typedef struct cpg_call_record record;

void cpg_describe_as_input(cpg_job *job) {
  cpg_describe(job, 0, job->in[0].dtype, cpg_shape_of(job->in[0].array));
}

void cpg_describe_as_copy(cpg_job *job) {
  cpg_describe_as_input(job);
  job->out[0].start = &job->in[0];
}

cpg_dtype cpg_common_type(cpg_job *job) {
  cpg_dtype dtype = job->in[0].dtype;
  for (int k = 0; k < job->input_count; k++)
    if (cpg_is_complex(job->in[k].dtype)) dtype = job->in[k].dtype;
  for (int k = 0; k < job->input_count; k++) job->in[k].dtype = dtype;
  return dtype;
}

void *cpg_in_scratch(cpg_scope *s, cpg_dtype dtype, int64_t count) {
  void *data = NULL;
  if (s->status == CPG_OK)
    cpg_scope_keep(s, cpg_new_stored(dtype, &(cpg_shape){1, {count}}, &s->made, &data));
  return data;
}

static void describe(const cpg_primitive *primitive, cpg_job *job, cpg_job_result *results) {
  job->out = results;
  for (int k = 0; k < job->input_count; k++) job->in[k].dtype = job->in[k].given;
  for (int k = 0; k < primitive->result_count; k++) results[k].start = results[k].data = NULL;
  primitive->describe(job);
}

const char *cpg_call_name(const cpg_array *node) { return node->call->primitive->name; }

static int place_among_results(const cpg_array *node) {
  int k = 0;
  while (node->call->results[k] != node) k++;
  return k;
}

cpg_status cpg_type_result(const cpg_array *node, cpg_dtype *dtype) {
  record *call = node->call;
  for (int k = 0; k < call->job.input_count; k++) {
    cpg_job_input *in = &call->job.in[k];
    if (!in->array || in->array->dtype == in->given || cpg_is_complex(in->given)) continue;
    CPG_TRY(cpg_narrow(in->array));
    in->given = in->array->dtype;
  }
  cpg_job_result results[call->primitive->result_count];
  describe(call->primitive, &call->job, results);
  *dtype = results[place_among_results(node)].dtype;
  return CPG_OK;
}

static void release_record(record *call) {
  if (--call->pending > 0) return;
  if (call->primitive->hold) call->primitive->hold(call->job.parameters, -1);
  free(call);
}

void cpg_leave_call(cpg_array *node) {
  node->call->results[place_among_results(node)] = NULL;
  release_record(node->call);
}

static record *new_record(const cpg_primitive *primitive, const cpg_job *job) {
  const size_t results = (size_t)primitive->result_count * sizeof(cpg_array *);
  const size_t inputs = (size_t)job->input_count * sizeof *job->in;
  record *call = malloc(sizeof *call + results + inputs + primitive->parameter_bytes);
  if (!call) return NULL;
  char *rest = (char *)call->results + results;
  *call = (record){
      primitive, 1, {rest + inputs, job->input_count, memcpy(rest, job->in, inputs), NULL}};
  if (job->parameters) memcpy(rest + inputs, job->parameters, primitive->parameter_bytes);
  memset(call->results, 0, results);
  if (primitive->hold) primitive->hold(call->job.parameters, 1);
  return call;
}

/* Every result has its node before any is recorded, since that may run them all. */
static void record_results(cpg_scope *s, record *call, int count, cpg_array *const *inputs,
                           cpg_array **results) {
  const int result_count = call->primitive->result_count;
  cpg_job_result types[result_count];
  describe(call->primitive, &call->job, types);
  for (int k = 0; k < result_count; k++) {
    results[k] = call->results[k] =
        CPG_IN(s, cpg_new_node, CPG_NODE_CALL, &types[k].shape, count, inputs);
    if (!results[k]) return;
    results[k]->call = call;
    results[k]->dtype = types[k].dtype;
    call->pending++;
  }
  for (int k = 0; k < result_count; k++)
    if (results[k]->kind == CPG_NODE_CALL) CPG_DO(s, cpg_admit(results[k]));
}

static cpg_array *taped_call(cpg_scope *s, const cpg_primitive *primitive, const void *parameters,
                             cpg_array **others, int input_count, cpg_array *const *inputs) {
  cpg_array *results[primitive->result_count];
  const cpg_bracket bracket = cpg_pause_tapes();
  results[0] = cpg_in_call(s, primitive, parameters, results + 1, input_count, inputs);
  cpg_in_end_rule(s, bracket, primitive->derivative, parameters, primitive->result_count, results,
                  input_count, inputs);
  for (int k = 1; others && k < primitive->result_count; k++) others[k - 1] = results[k];
  return results[0];
}

cpg_array *cpg_in_call(cpg_scope *s, const cpg_primitive *primitive, const void *parameters,
                       cpg_array **others, int input_count, cpg_array *const *inputs) {
  if (cpg_taping && !cpg_evaluating()) {
    if (primitive->derivative || !primitive->compose)
      return taped_call(s, primitive, parameters, others, input_count, inputs);
    /* No tape would see steps that were put off. */
    for (int k = 0; k < input_count; k++)
      if (inputs[k]) CPG_DO(s, cpg_settle(inputs[k]));
  }
  /* NOLINTNEXTLINE(clang-analyzer-core.VLASize): every primitive has an input */
  cpg_array *given[input_count], *results[primitive->result_count];
  cpg_job_input in[input_count];
  const cpg_job job = {parameters, input_count, in, NULL};
  const cpg_backend *backend = NULL;
  int count = 0;
  bool settled = true;
  memset(results, 0, sizeof results);
  CPG_DO(s, cpg_get_backend(&backend));
  if (primitive->library && backend && backend->open_library)
    CPG_DO(s, backend->open_library(primitive->library));
  for (int k = 0; k < input_count && s->status == CPG_OK; k++) {
    cpg_array *x = inputs[k];
    /* Only a bet that an array is real is left open. */
    if (x && (!(primitive->takes_bets || primitive->compose) || cpg_is_complex(x->dtype)))
      s->status = cpg_settle(x);
    in[k] = (cpg_job_input){x, cpg_dtype_of(x), cpg_dtype_of(x), NULL};
    if (x) given[count++] = x;
    settled &= !x || cpg_is_settled(x);
  }
  if (s->status == CPG_OK && primitive->compose && settled) {
    primitive->compose(s, &job, results);
  } else if (s->status == CPG_OK) {
    record *call = new_record(primitive, &job);
    if (call) record_results(s, call, count, given, results);
    if (call) release_record(call);
    if (!call) s->status = CPG_FAIL_HOST_MEMORY();
  }
  if (s->status != CPG_OK) memset(results, 0, sizeof results);
  for (int k = 1; others && k < primitive->result_count; k++) others[k - 1] = results[k];
  return results[0];
}

cpg_status cpg_visit_calls(cpg_array *node, cpg_status (*visit)(cpg_array *call)) {
  if (!cpg_may_need_calls(node)) return CPG_OK;
  /* A visit may store this node, or bury it, and then it has no inputs. */
  for (int k = 0; k < node->input_count; k++) CPG_TRY(cpg_visit_calls(cpg_input(node, k), visit));
  if (node->kind == CPG_NODE_CALL && !(node->flags & CPG_DEAD)) CPG_TRY(visit(node));
  node->free_of_calls = cpg_call_epoch;
  return CPG_OK;
}

static bool starts_a_result(const record *call, int input) {
  for (int k = 0; k < call->primitive->result_count; k++)
    if (call->job.out[k].start == &call->job.in[input]) return true;
  return false;
}

cpg_status cpg_store_inputs(cpg_array *node, cpg_status (*store)(cpg_request *request)) {
  record *call = node->call;
  cpg_job_result types[call->primitive->result_count];
  cpg_array *roots[call->job.input_count];
  int count = 0;
  describe(call->primitive, &call->job, types);
  for (int k = 0; k < call->job.input_count; k++) {
    cpg_array *x = call->job.in[k].array;
    if (!x) continue;
    /* What is composed, copied or converted is computed on the way. */
    const bool fuses =
        call->primitive->compose || starts_a_result(call, k) || x->dtype != call->job.in[k].dtype;
    cpg_array *source = call->primitive->takes_views ? cpg_conjugated(x) : NULL;
    if (source && source->dtype == x->dtype && cpg_is_settled(x)) x = source;
    if (cpg_is_settled(x)) x = fuses ? NULL : cpg_to_store(x, call->primitive->takes_views);
    if (x) roots[count++] = x;
  }
  return count > 0 ? store(&(cpg_request){roots, count, CPG_STORE_ALL, .for_call = true}) : CPG_OK;
}

static bool dies_with_call(const cpg_array *x, cpg_dtype dtype) {
  return x->kind == CPG_NODE_STORED && x->dtype == dtype && x->held == 0 && !x->users->next &&
         x->buffer && x->buffer->references == 1;
}

static cpg_array *allocate(cpg_scope *s, const cpg_primitive *primitive, cpg_job_result *result) {
  if (s->status != CPG_OK) return NULL;
  if (!result->start)
    return cpg_scope_keep(s,
                          cpg_new_stored(result->dtype, &result->shape, &s->made, &result->data));
  cpg_array *x = result->start->array;
  if (!primitive->is_idempotent || !dies_with_call(x, result->dtype))
    return cpg_in_own_copy(s, x, result->dtype, &result->data);
  result->data = x->buffer->data;
  return x;
}

static void run(cpg_scope *s, record *call, cpg_array **filled) {
  const cpg_primitive *primitive = call->primitive;
  cpg_job_input in[call->job.input_count];
  const cpg_job *job = &(cpg_job){call->job.parameters, call->job.input_count, in, call->job.out};
  for (int k = 0; k < job->input_count; k++) {
    in[k] = call->job.in[k];
    if (!in[k].array || starts_a_result(call, k)) continue;
    if (in[k].array->dtype != in[k].dtype)
      in[k].array = cpg_in_own_copy(s, in[k].array, in[k].dtype, &(void *){NULL});
    if (!primitive->takes_views) CPG_DO(s, cpg_data(in[k].array, &in[k].data));
  }
  for (int k = 0; k < primitive->result_count; k++)
    filled[k] = allocate(s, primitive, &job->out[k]);
  if (cpg_profiling) cpg_count_call_work(job, primitive->result_count);
  if (s->status == CPG_OK) primitive->run(s, job);
}

static void compose(cpg_scope *s, record *call, cpg_array **filled) {
  cpg_scope in = cpg_open_scope();
  call->primitive->compose(&in, &call->job, filled);
  for (int k = 0; k < call->primitive->result_count; k++) {
    s->made = filled[k] && in.status == CPG_OK ? cpg_retain(filled[k]) : NULL;
    filled[k] = cpg_scope_keep(s, CPG_OK);
  }
  s->status = cpg_close_scope(&in, NULL, NULL);
  for (int k = 0; k < call->primitive->result_count; k++) {
    if (!call->results[k] || s->status != CPG_OK) continue;
    if (filled[k]->dtype != call->results[k]->dtype)
      filled[k] = cpg_in_own_copy(s, filled[k], call->results[k]->dtype, &(void *){NULL});
    CPG_DO(s, cpg_evaluate(filled[k]));
  }
}

void cpg_visit_results(cpg_array *node, void (*visit)(cpg_array *result, int k, void *context),
                       void *context) {
  record *call = node->call;
  call->pending++;
  for (int k = 0; k < call->primitive->result_count; k++)
    if (call->results[k]) visit(call->results[k], k, context);
  release_record(call);
}

static void adopt(cpg_array *result, int k, void *filled) {
  cpg_buffer *buffer = ((cpg_array **)filled)[k]->buffer;
  if (buffer) buffer->references++;
  cpg_deliver(result, buffer);
}

cpg_status cpg_run_call(cpg_array *node) {
  record *call = node->call;
  cpg_job_result results[call->primitive->result_count];
  cpg_array *filled[call->primitive->result_count];
  memset(filled, 0, sizeof filled);
  describe(call->primitive, &call->job, results);
  cpg_scope s = cpg_open_scope();
  const int outer_place = CPG_IF_PROFILING(cpg_charge_to(node->place), 0);
  (call->primitive->compose ? compose : run)(&s, call, filled);
  CPG_IF_PROFILING(cpg_charge_to(outer_place), 0);
  if (s.status == CPG_OK) cpg_visit_results(node, adopt, filled);
  return cpg_close_scope(&s, NULL, NULL);
}
