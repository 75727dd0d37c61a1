/* The backward pass. It records ordinary operations, so it fuses, and other tapes can follow it. */
#include "core/base/interrupt.h"
#include "tape.h"

/* Saved values may be pending, and are then computed again in the kernels that read them. The
 * backlog does not count that work, so the pass bounds it. */
enum { MOST_REVIVED = 384 };

/* What the pass knows of a number. */
typedef struct {
  cpg_array *sum;  /* of the gradients that have come back to it */
  bool is_reached; /* it depends on one of the inputs */
  bool is_asked, is_spread;
} account;

typedef struct {
  cpg_tape *tape;
  account *accounts;
  uint64_t count;
  int64_t spread_sums, revived;
  uint64_t round; /* of the backlog, in which those were counted */
} pass;

/* Begins with what the rule sees. */
typedef struct {
  cpg_backward shown;
  pass *pass;
  cpg_array **given;
} step;

static account *account_of(const pass *p, uint64_t number) {
  const uint64_t k = number - p->tape->first;
  return number >= p->tape->first && k < p->count ? &p->accounts[k] : NULL;
}

static account *reached(const pass *p, uint64_t number) {
  account *found = account_of(p, number);
  return found && found->is_reached ? found : NULL;
}

static cpg_shape shape_in(const cpg_tape_slot *slot) {
  cpg_shape shape;
  shape.rank = slot->rank;
  for (int axis = 0; axis < slot->rank; axis++) shape.dims[axis] = slot->dims[axis];
  return shape;
}

cpg_shape cpg_input_shape(const cpg_backward *b, int k) { return shape_in(&b->entry->slots[k]); }

cpg_shape cpg_result_shape(const cpg_backward *b, int k) {
  return shape_in(&b->entry->slots[b->input_count + k]);
}

bool cpg_input_may_be_complex(const cpg_backward *b, int k) {
  return b->entry->slots[k].may_be_complex;
}

cpg_array **cpg_sum_so_far(const cpg_backward *b, int k) {
  return &reached(((const step *)b)->pass, b->entry->slots[k].number)->sum;
}

bool cpg_is_asked_for(const cpg_backward *b, int k) {
  const account *a = reached(((const step *)b)->pass, b->entry->slots[k].number);
  return a && a->is_asked;
}

cpg_array **cpg_in_own_given(cpg_scope *s, const cpg_backward *b) {
  cpg_array **given = ((const step *)b)->given;
  cpg_array *own = cpg_in_also(s, *given);
  cpg_release(*given);
  *given = NULL;
  return cpg_reference_to(s, own);
}

cpg_array *cpg_in_conjugate(cpg_scope *s, cpg_array *x) {
  return x && cpg_may_be_complex(x) ? cpg_in_unary(s, CPG_OP_conj, x) : x;
}

cpg_array *cpg_in_summed_to(cpg_scope *s, cpg_array *x, cpg_shape shape) {
  const int64_t count = cpg_shape_count(&shape);
  if (cpg_stopped(s) || cpg_has_shape(x, &shape)) return cpg_stopped(s) ? NULL : x;
  cpg_scope scope = cpg_open_scope(), *in = &scope;
  if (count == 1 && cpg_count(x) != 1) x = cpg_in_reduce_all(in, CPG_SUM, x);
  /* Neighbouring axes are summed as one. */
  for (int last = cpg_rank(x) - 1; last >= 0 && x && cpg_count(x) != count; last--) {
    if (cpg_shape_dim(&shape, last) != 1 || cpg_dim(x, last) == 1) continue;
    cpg_shape merged = cpg_shape_of(x);
    const int axis = last;
    for (; last > 0 && cpg_shape_dim(&shape, last - 1) == 1; last--) {
      merged.dims[axis] *= merged.dims[last - 1];
      merged.dims[last - 1] = 1;
    }
    if (!cpg_has_shape(x, &merged)) x = cpg_in_reshape(in, x, merged);
    x = cpg_in_reduce(in, CPG_SUM, x, axis);
  }
  if (x && !cpg_has_shape(x, &shape)) x = cpg_in_reshape(in, x, shape);
  return cpg_in_result_of(s, in, x);
}

static void note_spread(pass *p, account *a, bool is_spread) {
  p->spread_sums += is_spread - a->is_spread;
  a->is_spread = is_spread;
}

static cpg_status add(pass *p, const cpg_tape_slot *slot, cpg_array *gradient) {
  account *a = reached(p, slot->number);
  if (!a || !gradient) return CPG_OK;
  cpg_scope scope = cpg_open_scope(), *s = &scope;
  const cpg_shape shape = shape_in(slot);
  if (cpg_shape_count(&shape) == 0 || gradient->count == 0) return CPG_OK;
  if (!slot->may_be_complex && cpg_may_be_complex(gradient))
    gradient = cpg_in_unary(s, CPG_OP_real, gradient);
  gradient =
      cpg_in_cast(s, cpg_in_summed_to(s, gradient, shape), cpg_gradient_precision(slot->dtype));
  cpg_array *old = a->sum;
  CPG_TRY(
      cpg_close_scope(s, old ? cpg_in_binary(s, CPG_OP_plus, old, gradient) : gradient, &a->sum));
  cpg_release(old);
  note_spread(p, a, slot->is_spread);
  return CPG_OK;
}

cpg_status cpg_add_gradient(const cpg_backward *b, int k, cpg_array *gradient) {
  return add(((const step *)b)->pass, &b->entry->slots[k], gradient);
}

static void count_revived(pass *p, cpg_array *x) {
  if (p->round != cpg_backlog.round) p->revived = 0;
  p->round = cpg_backlog.round;
  if (!x || cpg_is_leaf(x) || x->trace.revived_in == p->round) return;
  x->trace.revived_in = p->round;
  p->revived += x->kind != CPG_NODE_VIEW;
  for (int k = 0; k < x->input_count; k++) count_revived(p, cpg_input(x, k));
}

static cpg_status apply_rule(pass *p, const cpg_tape_entry *entry, cpg_array **arrays,
                             bool *wanted) {
  const int inputs = entry->input_count, count = inputs + entry->result_count;
  cpg_array **saved = arrays, **gradients = arrays + count, **given = gradients + inputs;
  for (int k = 0; k < count; k++) {
    account *a = reached(p, entry->slots[k].number);
    saved[k] = cpg_saved_in(&entry->slots[k]);
    count_revived(p, saved[k]);
    gradients[k] = NULL;
    if (k < inputs) wanted[k] = a != NULL;
    if (k < inputs || !a || !a->sum) continue;
    given[k - inputs] = a->is_asked ? cpg_retain(a->sum) : a->sum;
    if (!a->is_asked) a->sum = NULL;
    note_spread(p, a, false);
  }
  const step whole = {{entry->parameters, inputs, entry->result_count, saved, saved + inputs, given,
                       wanted, gradients, entry},
                      p,
                      given};
  cpg_scope s = cpg_open_scope();
  entry->rule->pull(&s, &whole.shown);
  /* What the rule made on the way must not be held if the sums cause work to run. */
  for (int k = 0; k < inputs; k++)
    gradients[k] = gradients[k] && wanted[k] && !cpg_stopped(&s) ? cpg_retain(gradients[k]) : NULL;
  cpg_status status = cpg_close_scope(&s, NULL, NULL);
  for (int k = 0; k < entry->result_count; k++) cpg_release(given[k]);
  for (int k = 0; k < inputs; k++) {
    if (status == CPG_OK) status = add(p, &entry->slots[k], gradients[k]);
    cpg_release(gradients[k]);
  }
  return status;
}

static cpg_status pull_through(pass *p, const cpg_tape_entry *entry) {
  const int count = entry->input_count + entry->result_count;
  bool is_given = false, is_wanted = false;
  for (int k = 0; k < count; k++) {
    const account *a = reached(p, entry->slots[k].number);
    if (k < entry->input_count)
      is_wanted |= a != NULL;
    else
      is_given |= a && a->sum;
  }
  if (!is_given || !is_wanted) return CPG_OK;
  if (!entry->rule)
    return cpg_refuse_gradient(
        entry->culprit ? entry->culprit
                       : "cpgpu.checkpoint: a value that left its function other than as a result");
  cpg_array **arrays = malloc((size_t)count * (2 * sizeof(cpg_array *) + sizeof(bool)));
  if (!arrays) return CPG_FAIL_HOST_MEMORY();
  const cpg_status status = apply_rule(p, entry, arrays, (bool *)(arrays + 2 * (size_t)count));
  free(arrays);
  return status;
}

static void mark_reached(pass *p, const cpg_pull_request *request) {
  for (int k = 0; k < request->input_count; k++) {
    account *a = request->inputs[k] ? account_of(p, request->inputs[k]->trace.number) : NULL;
    if (a) a->is_reached = a->is_asked = true;
  }
  for (int k = 0; k < p->tape->entries.count; k++) {
    const cpg_tape_entry *entry = p->tape->entries.items[k];
    bool is_reached = false;
    for (int j = 0; j < entry->input_count + entry->result_count; j++) {
      account *a = account_of(p, entry->slots[j].number);
      if (a && j < entry->input_count) is_reached |= a->is_reached;
      if (a && j >= entry->input_count) a->is_reached |= is_reached;
    }
  }
}

static cpg_status seed(pass *p, cpg_array *result, cpg_array *weights) {
  if (!result || !weights) return CPG_OK;
  cpg_tape_slot slot = cpg_describe_slot(result);
  const cpg_shape shape = cpg_shape_of(result);
  slot.number = result->trace.number;
  cpg_scope s = cpg_open_scope();
  weights = cpg_in_cast(&s, weights, cpg_gradient_precision(result->dtype));
  if (cpg_count(weights) == 1 && result->count != 1)
    weights = CPG_IN(&s, cpg_broadcast, weights, &shape);
  CPG_DO(&s, add(p, &slot, weights));
  return cpg_close_scope(&s, NULL, NULL);
}

static cpg_status go_back(pass *p, const cpg_pull_request *request) {
  cpg_tape *tape = p->tape;
  mark_reached(p, request);
  for (int k = 0; k < request->result_count; k++)
    CPG_TRY(seed(p, request->results[k], request->seeds[k]));
  uint64_t statement = 0;
  for (int k = tape->entries.count - 1; k >= 0; k--) {
    cpg_tape_entry *entry = tape->entries.items[k];
    /* Long work is cut where the user's statements ended, so that a loop's kernels repeat. A sum
     * far larger than what it is computed from would be stored there. */
    if (entry->statement != statement && p->spread_sums == 0) cpg_end_statement();
    if (p->revived > MOST_REVIVED && p->round == cpg_backlog.round && p->spread_sums == 0)
      CPG_TRY(cpg_start_pending());
    statement = entry->statement;
    CPG_TRY(cpg_check_interrupt());
    CPG_TRY(pull_through(p, entry));
    if (!tape->is_spent) continue;
    tape->entries.items[k] = NULL;
    cpg_release_entry(entry);
  }
  return CPG_OK;
}

static cpg_status hand_over_sum(const pass *p, cpg_array *x, cpg_array **out) {
  const account *a = account_of(p, x->trace.number);
  cpg_scope s = cpg_open_scope();
  cpg_array *sum = a && a->sum ? a->sum : cpg_in_zeros_for(&s, x, cpg_shape_of(x));
  return cpg_close_scope(&s, cpg_in_cast(&s, sum, cpg_real_dtype(x->dtype)), out);
}

cpg_status cpg_pull(cpg_tape *tape, const cpg_pull_request *request, cpg_array **gradients) {
  for (int k = 0; k < request->input_count; k++) gradients[k] = NULL;
  if (tape->is_spent || tape->is_pulling)
    return CPG_FAIL(CPG_ERROR_ARGUMENT, "the tape %s", tape->is_spent ? "is spent" : "is in use");
  pass p = {tape, NULL, (tape->bit ? cpg_next_trace_number() : tape->end) - tape->first, 0, 0, 0};
  if (p.count > INT32_MAX || !(p.accounts = calloc(p.count + 1, sizeof *p.accounts)))
    return CPG_FAIL_HOST_MEMORY();
  const uint64_t paused = request->mode == CPG_TRACE_PULL ? 0 : cpg_taping & tape->bit;
  cpg_taping &= ~paused;
  tape->is_pulling = true;
  tape->is_spent = request->mode == CPG_SPEND_TAPE;
  cpg_status status = go_back(&p, request);
  for (int k = 0; k < request->input_count && status == CPG_OK; k++)
    if (request->inputs[k]) status = hand_over_sum(&p, request->inputs[k], &gradients[k]);
  tape->is_pulling = false;
  cpg_taping |= paused & tape->bit;
  for (uint64_t k = 0; k < p.count; k++) cpg_release(p.accounts[k].sum);
  free(p.accounts);
  for (int k = 0; k < request->input_count && status != CPG_OK; k++) {
    cpg_release(gradients[k]);
    gradients[k] = NULL;
  }
  return status;
}
