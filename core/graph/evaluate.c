/* Runs a plan, and recovers when a bet on a type is lost. */
#include "bets/bets.h"
#include "core/device/profile.h"
#include "core/device/stream.h"
#include "core/graph/replay/replay.h"
#include "precision.h"
#include "storage.h"

enum {
  MOST_ROUNDS = 4096,
  /* Below this size a fresh buffer costs less than finding one to reuse. */
  REUSE_LEAST_BYTES = 1 << 16
};

/* A scalar that the host is waiting for. Its kernel writes it to host memory, and it becomes a
 * constant, so that the value and the flag cost one wait and no copy. */
static const cpg_array *awaited;
static cpg_kernel kernel_at_hand;
static cpg_request outermost; /* the request that is being evaluated, from outside */
static bool may_split;        /* a kernel may be run as its steps, which takes more memory */
static bool tries_bets;       /* a kernel's check may be put off; see trial.c */

/* An input that dies with this kernel, and is read only at the index that is written. */
static cpg_buffer *reusable_buffer(const cpg_kernel *kernel, const cpg_array *output) {
  for (int k = 0; k < kernel->nodes.count; k++) {
    const cpg_array *node = kernel->nodes.items[k];
    if (node->kind == CPG_NODE_STORED && node->kernel.lets_go && !node->kernel.scattered &&
        node->count == output->count && node->buffer->references == 1 &&
        node->buffer->bytes == cpg_bytes(output))
      return node->buffer;
  }
  return NULL;
}

/* Finds the nodes that will have let go of their inputs once the outputs are published. */
static void find_dying(const cpg_kernel *kernel) {
  for (int k = kernel->nodes.count - 1; k >= 0; k--) {
    cpg_array *node = kernel->nodes.items[k];
    bool dies = node->held == 0;
    for (const cpg_edge *edge = node->users; edge && dies; edge = edge->next)
      dies = edge->user->kernel.stamp == node->kernel.stamp && edge->user->kernel.lets_go;
    node->kernel.lets_go = dies || node->kernel.output;
  }
}

static bool rests_on_bets(const cpg_kernel *kernel) {
  return kernel->checks || kernel->presumes || cpg_on_trial();
}

static cpg_status allocate_outputs(cpg_kernel *kernel) {
  bool searched = false;
  for (int k = 0; k < kernel->outputs.count; k++) {
    cpg_kernel_output *output = &kernel->outputs.items[k];
    const cpg_array *node = output->node;
    if (node->kind == CPG_NODE_WRITE) {
      /* The value may read what it replaces: see write.c. */
      kernel->arguments.in_place = true;
      continue;
    }
    if (node == awaited) {
      const cpg_backend *backend = NULL;
      CPG_TRY(cpg_get_backend(&backend));
      kernel->words[output->word].out = &backend->mailbox()->scalar;
      continue;
    }
    /* A kernel that may have to run again overwrites nothing. */
    if (!rests_on_bets(kernel) && node->kind != CPG_NODE_REDUCE &&
        cpg_bytes(node) >= REUSE_LEAST_BYTES) {
      if (!searched) find_dying(kernel);
      searched = true;
      output->buffer = reusable_buffer(kernel, node);
    }
    if (output->buffer) {
      output->buffer->references++;
      kernel->arguments.in_place = true;
    } else {
      CPG_TRY(cpg_new_buffer(cpg_bytes(node), &output->buffer));
    }
    cpg_address_output(kernel, output);
  }
  return CPG_OK;
}

static void publish(const cpg_kernel *kernel) {
  for (int k = 0; k < kernel->nodes.count && !cpg_on_trial(); k++) {
    cpg_array *node = kernel->nodes.items[k];
    node->flags &= ~(unsigned)CPG_SPECULATIVE;
    if (node->kind == CPG_NODE_MAP) node->map.typing.outside_domain = NULL;
  }
  /* Inputs come first, so no output dies before its turn. */
  for (int k = 0; k < kernel->outputs.count; k++) {
    cpg_array *node = kernel->outputs.items[k].node;
    cpg_deliver(node, kernel->outputs.items[k].buffer);
    if (node != awaited) continue;
    memcpy(&node->value, &cpg_started_backend()->mailbox()->scalar, cpg_bytes(node));
    cpg_counters.bytes_downloaded += (int64_t)cpg_bytes(node);
    const unsigned stays_complex = node->facts & CPG_FACT_COMPLEX;
    node->kind = CPG_NODE_CONSTANT;
    node->plan.store = NULL;
    cpg_resolve_leaf(node, node->dtype);
    node->facts |= stays_complex;
  }
}

static bool has_awaited_output(const cpg_kernel *kernel) {
  for (int k = 0; k < kernel->outputs.count; k++)
    if (kernel->outputs.items[k].node == awaited) return true;
  return false;
}

static bool goes_on_trial(const cpg_kernel *kernel) {
  int64_t bytes = 0;
  for (int k = 0; k < kernel->outputs.count; k++)
    bytes += (int64_t)cpg_bytes(kernel->outputs.items[k].node);
  return tries_bets && kernel->report_count == 0 && cpg_open_trial(bytes);
}

static cpg_status wait_if_needed(const cpg_kernel *kernel, bool *lost) {
  if (has_awaited_output(kernel))
    CPG_TRY(cpg_await_flag(CPG_DOWNLOADING, "scalar", (int64_t)cpg_bytes(awaited), lost));
  else if (kernel->checks && !goes_on_trial(kernel))
    CPG_TRY(cpg_await_flag(CPG_WAITING, "domain check", 0, lost));
  else if (kernel->report_count > 0)
    CPG_TRY(CPG_ACTIVITY(CPG_WAITING, "complex check", 0, cpg_await_reports(kernel)));
  if (!*lost && kernel->report_count > 0) *lost = !cpg_judge_reports(kernel);
  return CPG_OK;
}

/* The kernel may have overwritten an input, so its results must stand although the wait was given
 * up. The scalar moves from the mailbox to a buffer, or else is waited for after all. */
static cpg_status stop_awaiting(cpg_kernel *kernel) {
  const cpg_backend *backend = cpg_started_backend();
  if (!has_awaited_output(kernel)) return CPG_OK;
  cpg_kernel_output *output = kernel->outputs.items;
  while (output->node != awaited) output++;
  const size_t bytes = cpg_bytes(awaited);
  if (cpg_new_buffer(bytes, &output->buffer) != CPG_OK) return cpg_streams()->finish_device();
  awaited = NULL;
  return backend->copy(output->buffer->data, &backend->mailbox()->scalar, bytes);
}

static void release_outputs(const cpg_kernel *kernel) {
  for (int k = 0; k < kernel->outputs.count; k++)
    cpg_release_buffer(kernel->outputs.items[k].buffer);
}

/* The two stand or fall together, so neither overwrites an input if the other may have to run
 * again. A sequel that cannot join, for whatever reason, has its own turn later. */
static void add_sequel(cpg_kernel *kernel, const cpg_roots *roots) {
  static cpg_kernel sequel;
  if (roots->count == 0 || kernel->report_count > 0 || has_awaited_output(kernel)) return;
  sequel.inspected = kernel->inspected;
  cpg_begin_sequel(kernel);
  bool joins = cpg_obtain_kernel(roots, &sequel) == CPG_OK && sequel.report_count == 0 &&
               !(sequel.checks && kernel->arguments.in_place);
  sequel.checks |= kernel->checks;
  joins = joins && allocate_outputs(&sequel) == CPG_OK;
  cpg_end_sequel(kernel);
  if (!joins || !cpg_join_sequel(kernel, &sequel)) release_outputs(&sequel);
}

static cpg_status launch(cpg_kernel *kernel, const cpg_roots *sequel, int place) {
  CPG_TRY(allocate_outputs(kernel));
  add_sequel(kernel, sequel);
  if (kernel->report_count > 0) cpg_address_reports(kernel);
  if (cpg_profiling) {
    cpg_charge_next_launch(place);
    cpg_count_kernel_work(kernel);
  }
  return cpg_launch(&kernel->program, &kernel->arguments);
}

/* Runs the kernel that has just been lowered. */
static cpg_status run_lowered(const cpg_roots *roots, const cpg_roots *sequel, bool *lost) {
  cpg_kernel *kernel = &kernel_at_hand;
  /* A write is never undone. */
  if (kernel->presumes && roots->nodes[0]->kind == CPG_NODE_WRITE) {
    cpg_doubt_witnesses(kernel);
    *lost = true;
    return CPG_OK;
  }
  cpg_status status = launch(kernel, sequel, roots->nodes[roots->count - 1]->place);
  const bool launched = status == CPG_OK;
  if (launched) status = wait_if_needed(kernel, lost);
  const bool stands = status == CPG_ERROR_INTERRUPTED && launched && !rests_on_bets(kernel)
                          ? stop_awaiting(kernel) == CPG_OK
                          : status == CPG_OK && !*lost;
  if (stands)
    publish(kernel);
  else
    release_outputs(kernel);
  return status;
}

/* Gives each elementwise step of the kernel at hand a launch of its own. */
static cpg_status run_steps_apart(bool *lost) {
  const cpg_kernel *kernel = &kernel_at_hand;
  const int64_t points = kernel->arguments.outputs * kernel->arguments.layout.length;
  cpg_nodes steps = {0};
  for (int k = 0; k < kernel->nodes.count; k++) {
    cpg_array *node = kernel->nodes.items[k];
    if (cpg_is_elementwise(node) && node->count == points && !CPG_PUSH(steps, node)) break;
  }
  cpg_status status = CPG_OK;
  for (int k = 0; k < steps.count && status == CPG_OK && !*lost; k++) {
    const cpg_roots step = {{steps.items[k]}, 1};
    step.nodes[0]->plan.store = "a kernel for all of it would not be used again";
    status = cpg_lower(step.nodes, 1, &kernel_at_hand);
    if (status == CPG_OK) status = run_lowered(&step, &(cpg_roots){.count = 0}, lost);
  }
  free(steps.items);
  return status;
}

static cpg_status run_kernel(const cpg_roots *roots, const cpg_roots *sequel, bool *lost) {
  const cpg_kernel *kernel = &kernel_at_hand;
  CPG_TRY(cpg_obtain_kernel(roots, &kernel_at_hand));
  if (!may_split || cpg_replaying() ||
      cpg_repays_compiling(&kernel->program,
                           kernel->arguments.outputs * kernel->arguments.layout.length))
    return run_lowered(roots, sequel, lost);
  cpg_spoil_recording();
  CPG_TRY(run_steps_apart(lost));
  cpg_roots rest = {.count = 0};
  for (int k = 0; k < roots->count; k++)
    if (roots->nodes[k]->kind != CPG_NODE_STORED && !(roots->nodes[k]->flags & CPG_DEAD))
      rest.nodes[rest.count++] = roots->nodes[k];
  if (*lost || rest.count == 0) return CPG_OK;
  CPG_TRY(cpg_lower(rest.nodes, rest.count, &kernel_at_hand));
  return run_lowered(&rest, rest.count == roots->count ? sequel : &(cpg_roots){.count = 0}, lost);
}

static void share_buffer(cpg_array *node) {
  const cpg_array *input = cpg_input(node, 0);
  input->buffer->references++;
  cpg_deliver(node, input->buffer);
}

/* Sets `*lost` if some node has the wrong type. What ran before that was found stays valid. */
static cpg_status attempt(const cpg_request *request, bool *lost) {
  static const cpg_performer performer = {run_kernel, share_buffer, cpg_run_stencils};
  may_split = !request->alone;
  tries_bets = request->for_call && !outermost.careful;
  return cpg_carry_out(request, &performer, lost);
}

static cpg_status resolve_again(cpg_array *node) {
  node->flags |= CPG_STALE;
  for (const cpg_edge *edge = node->users; edge; edge = edge->next)
    if (edge->user->depth > 0) edge->user->flags |= CPG_STALE;
  return cpg_resolve(node);
}

static bool checks_domain(const cpg_array *node) {
  return node->kind == CPG_NODE_MAP && node->map.typing.outside_domain;
}

static cpg_status retype_node(cpg_array *node) {
  CPG_TRY(resolve_again(node));
  if (!checks_domain(node)) return CPG_OK;
  /* Once the types of its inputs are certain, a lost bet can only be that of `node`. */
  for (int k = 0; k < node->input_count; k++)
    if (cpg_input(node, k)->flags & (CPG_SPECULATIVE | CPG_STALE))
      CPG_TRY(cpg_evaluate(cpg_input(node, k)));
  CPG_TRY(resolve_again(node));
  if (!checks_domain(node)) return CPG_OK;
  bool lost = false;
  CPG_TRY(attempt(&(cpg_request){&node, 1, CPG_STORE_ALL, .alone = true}, &lost));
  if (!lost) return CPG_OK;
  node->flags |= CPG_LEFT_DOMAIN;
  return resolve_again(node);
}

/* Settles the domain checks and the doubted witnesses that the roots need, one node at a time.
 * Other users of those nodes are marked stale, and come here when they are needed. */
static cpg_status retype(const cpg_request *request) {
  cpg_plan plan = {0};
  cpg_status status = cpg_make_plan(request, &plan);
  for (int k = 0; k < plan.nodes.count && status == CPG_OK; k++) {
    cpg_array *node = plan.nodes.items[k];
    if ((node->flags & (CPG_SPECULATIVE | CPG_STALE)) && !(node->flags & CPG_DEAD))
      status = retype_node(node);
  }
  free(plan.nodes.items);
  return status;
}

/* Each round settles at least one bet for good. */
static cpg_status run(cpg_request *request) {
  for (int round = 0; round < MOST_ROUNDS; round++) {
    bool lost = false;
    CPG_TRY(attempt(request, &lost));
    if (!lost) return CPG_OK;
    request->alone = true;
    CPG_TRY(cpg_end_trial());
    CPG_TRY(retype(request));
  }
  return CPG_FAIL(CPG_ERROR_DEVICE, "a check of types gave two answers");
}

static cpg_status run_for_call(cpg_request *request) {
  request->alone = request->frugal = outermost.frugal;
  return run(request);
}

static void resolve_result(cpg_array *result, int k, void *status) {
  (void)k;
  if (*(cpg_status *)status == CPG_OK) *(cpg_status *)status = resolve_again(result);
}

static cpg_status run_call(cpg_array *node) {
  CPG_TRY(cpg_store_inputs(node, run_for_call));
  if (node->flags & CPG_STALE) {
    cpg_status status = cpg_end_trial();
    cpg_visit_results(node, resolve_result, &status);
    CPG_TRY(status);
  }
  CPG_TRY(cpg_run_call(node));
  return cpg_limit_trial();
}

static cpg_status run_with_calls(cpg_request request) {
  for (int k = 0; k < request.root_count; k++) CPG_TRY(cpg_visit_calls(request.roots[k], run_call));
  return request.demand == CPG_RUN_CALLS ? CPG_OK : run(&request);
}

/* A call evaluates its own steps inside this, and so does typing a node again. */
static cpg_status run_request(cpg_request request, bool is_outermost) {
  if (!is_outermost) return run_with_calls(request);
  outermost = request;
  bool again = false;
  const cpg_status status = cpg_leave_trial(run_with_calls(request), &again);
  outermost.careful = true;
  return again ? run_with_calls(request) : status;
}

static cpg_status run_within_memory(cpg_array *const *roots, int count, cpg_demand demand) {
  const bool is_outermost = !cpg_evaluating();
  cpg_begin_evaluation();
  cpg_status status =
      run_request((cpg_request){roots, count, demand, .alone = false}, is_outermost);
  if (status == CPG_ERROR_MEMORY)
    status = run_request(
        (cpg_request){roots, count, demand, .alone = true, .frugal = true, .careful = true},
        is_outermost);
  cpg_end_evaluation();
  return status;
}

cpg_status cpg_run(cpg_array *const *roots, int count, cpg_demand demand) {
  const cpg_status status = run_within_memory(roots, count, demand);
  if (status != CPG_ERROR_MEMORY || !cpg_unpin_memory()) return status;
  return run_within_memory(roots, count, demand);
}

cpg_status cpg_evaluate(cpg_array *x) {
  return x->kind == CPG_NODE_STORED ? CPG_OK : cpg_run(&x, 1, CPG_STORE_ALL);
}

static cpg_status make_known(cpg_array *x) {
  cpg_status status = cpg_fetch(cpg_retain(x));
  if (status == CPG_OK) status = cpg_settle(x);
  if (status == CPG_OK) status = cpg_download(x, x->dtype, &(cpg_scalar){0});
  cpg_release(x);
  return status;
}

/* For `s > 0` it is `s` that is fetched, which saves a launch and serves the next question too. */
cpg_status cpg_fetch(cpg_array *x) {
  if (x->count != 1 || cpg_is_leaf(x) || x->kind == CPG_NODE_VIEW || cpg_evaluating())
    return CPG_OK;
  if (cpg_taping) {
    const cpg_bracket bracket = cpg_pause_tapes();
    const cpg_status status = cpg_fetch(x);
    cpg_end_looking(bracket);
    return status;
  }
  cpg_array *source = cpg_sole_unknown(x);
  if (source) CPG_TRY(make_known(source));
  if (cpg_is_leaf(x) || cpg_fold(x)) return CPG_OK;
  awaited = x;
  const cpg_status status = cpg_evaluate(x);
  awaited = NULL;
  return status;
}

cpg_status cpg_evaluate_and_inspect(cpg_array *x) {
  const cpg_array *before = kernel_at_hand.inspected;
  kernel_at_hand.inspected = x;
  const cpg_status status = cpg_evaluate(x);
  kernel_at_hand.inspected = before;
  return status;
}
