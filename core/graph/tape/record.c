/* Opening tapes, and recording entries on them. */
#include "tape.h"

#include <stdalign.h>

enum { MOST_TAPES = 64, SPREAD_RATIO = 8, SPREAD_LEAST_COUNT = 8192 };

uint64_t cpg_taping, cpg_bracket_count;
const cpg_derivative cpg_zero_derivative = {.name = "zero"};

static cpg_tape *open_tapes[MOST_TAPES], *innermost_segment;
static uint64_t next_number = 1;
static int64_t living_tapes;
static const char *(*locator)(void);

static struct {
  cpg_nodes arrays;
  char *culprit;
  bool is_incomplete; /* for want of memory */
} reads;

uint64_t cpg_next_trace_number(void) { return next_number; }

void cpg_set_tape_locator(const char *(*describe)(void)) { locator = describe; }

static char *copy_of(const char *text) {
  char *copy = malloc(strlen(text) + 1);
  return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

static const char *const SOMETHING = "cpgpu: an operation";

static const char *locate(void) { return locator ? locator() : SOMETHING; }

static cpg_status refuse(const char *what, const char *how) {
  return CPG_FAIL(CPG_ERROR_ARGUMENT,
                  "%s cannot be differentiated%s%s; give it a rule with cpgpu.custom_gradient, or "
                  "give it constants with cpgpu.stop_gradient",
                  what, *how ? " " : "", how);
}

cpg_status cpg_refuse_gradient(const char *what) { return refuse(what, ""); }

cpg_status cpg_refuse_case(const cpg_backward *b, const char *how) {
  return refuse(b->entry->culprit ? b->entry->culprit : b->entry->rule->name, how);
}

/* A bit is used again once its tape has closed, so it counts only for a number of that tape's. */
static uint64_t tapes_of(const cpg_array *x, uint64_t among) {
  uint64_t tapes = 0;
  for (uint64_t rest = x ? x->trace.tapes & among : 0; rest; rest &= rest - 1) {
    const cpg_tape *tape = open_tapes[__builtin_ctzll(rest)];
    if (tape && x->trace.number >= tape->first) tapes |= tape->bit;
  }
  return tapes;
}

bool cpg_is_on_tape(const cpg_array *x) { return tapes_of(x, cpg_taping) && !cpg_evaluating(); }

bool cpg_any_tape_lives(void) { return living_tapes > 0; }

bool cpg_was_traced(const cpg_array *x) { return living_tapes > 0 && x->trace.number; }

cpg_bracket cpg_pause_tapes(void) {
  const cpg_bracket bracket = {cpg_taping, ++cpg_bracket_count};
  cpg_taping = 0;
  return bracket;
}

static cpg_status new_tape(cpg_tape **out) {
  if (!(*out = calloc(1, sizeof **out))) return CPG_FAIL_HOST_MEMORY();
  (*out)->first = next_number;
  living_tapes++;
  return CPG_OK;
}

cpg_status cpg_open_tape(cpg_tape **out) {
  int k = 0;
  while (k < MOST_TAPES && open_tapes[k]) k++;
  if (k == MOST_TAPES) return CPG_FAIL(CPG_ERROR_LIMIT, "gradients nest %d deep at most", k);
  CPG_TRY(new_tape(out));
  open_tapes[k] = *out;
  cpg_taping |= (*out)->bit = UINT64_C(1) << k;
  return CPG_OK;
}

cpg_status cpg_open_segment(cpg_tape **out) {
  CPG_TRY(new_tape(out));
  (*out)->around = cpg_taping;
  (*out)->outer = innermost_segment;
  innermost_segment = *out;
  return CPG_OK;
}

void cpg_close_tape(cpg_tape *tape) {
  for (cpg_tape **link = &innermost_segment; *link;) {
    (*link)->around &= ~tape->bit;
    if (*link == tape)
      *link = tape->outer;
    else
      link = &(*link)->outer;
  }
  if (!tape->bit) return;
  open_tapes[__builtin_ctzll(tape->bit)] = NULL;
  cpg_taping &= ~tape->bit;
  tape->bit = 0;
  tape->end = next_number;
  if (!cpg_taping) cpg_forget_reads();
}

void cpg_release_entry(cpg_tape_entry *entry) {
  if (!entry || --entry->references > 0) return;
  for (int k = 0; k < entry->input_count + entry->result_count; k++) {
    if (entry->slots[k].keeper) cpg_saved_in(&entry->slots[k])->trace.keepers--;
    if (entry->slots[k].is_held) cpg_release(cpg_saved_in(&entry->slots[k]));
    cpg_release(entry->slots[k].keeper);
  }
  if (entry->rule && entry->rule->hold) entry->rule->hold(entry->parameters, -1);
  free(entry->culprit);
  free(entry);
}

void cpg_free_tape(cpg_tape *tape) {
  cpg_close_tape(tape);
  while (tape->entries.count > 0) cpg_release_entry(tape->entries.items[--tape->entries.count]);
  while (tape->borrowed.count > 0) {
    const cpg_borrowed_trace *old = &tape->borrowed.items[--tape->borrowed.count];
    old->array->trace.number = old->number;
    old->array->trace.tapes = old->tapes;
    cpg_release(old->array);
  }
  while (tape->used.count > 0) cpg_release(tape->used.items[--tape->used.count]);
  free(tape->entries.items);
  free(tape->borrowed.items);
  free(tape->used.items);
  free(tape);
  living_tapes--;
}

static bool add_once(cpg_nodes *list, cpg_array *x) {
  for (int k = list->count - 1; k >= 0; k--)
    if (list->items[k] == x) return true;
  return CPG_PUSH(*list, x) && cpg_retain(x);
}

cpg_status cpg_note_use(cpg_array *x) {
  for (cpg_tape *segment = innermost_segment; segment; segment = segment->outer)
    if (tapes_of(x, segment->around) && x->trace.number < segment->first && !x->trace.is_stand_in &&
        !add_once(&segment->used, x))
      return CPG_FAIL_HOST_MEMORY();
  return CPG_OK;
}

cpg_array *cpg_used_by_segment(const cpg_tape *segment, int k) {
  return k < segment->used.count ? segment->used.items[k] : NULL;
}

/* Another node with the same values, and no trace. */
static cpg_status alias(cpg_array *x, cpg_array **out) {
  const cpg_shape shape = cpg_shape_of(x);
  if (x->kind == CPG_NODE_STORED) {
    CPG_TRY(cpg_new_node_like(CPG_NODE_STORED, x, 0, NULL, out));
    cpg_resolve_leaf(*out, x->dtype);
    (*out)->facts = x->facts;
    if (((*out)->buffer = x->buffer)) x->buffer->references++;
    return CPG_OK;
  }
  const cpg_bracket bracket = cpg_begin_rule();
  const cpg_status status = cpg_reshape(x, &shape, out);
  cpg_end_looking(bracket);
  if (status == CPG_OK && cpg_is_settled(x)) (*out)->facts |= x->facts & CPG_FACT_COMPLEX;
  return status;
}

cpg_status cpg_stop_gradient(cpg_array *x, cpg_array **out) {
  if (x->trace.number) return alias(x, out);
  *out = cpg_retain(x);
  return CPG_OK;
}

/* A saved value must stay alive, and must not be overwritten, but need not be stored as one that a
 * variable holds is: it may be better computed again. So it gets a user that never runs. */
static cpg_status save(cpg_tape_slot *slot, cpg_array *x, bool is_loaded) {
  CPG_TRY(cpg_new_node(CPG_NODE_STORED, &(cpg_shape){1, {0}}, 1, &x, &slot->keeper));
  x->trace.keepers++;
  slot->is_held = is_loaded && !slot->is_spread && cpg_is_elementwise(x) && cpg_retain(x);
  return CPG_OK;
}

cpg_tape_slot cpg_describe_slot(const cpg_array *x) {
  if (!x) return (cpg_tape_slot){.dtype = CPG_FLOAT64};
  return (cpg_tape_slot){.dims = x->dims,
                         .rank = x->rank,
                         .dtype = x->dtype,
                         .may_be_complex = cpg_may_be_complex(x),
                         .is_spread = x->trace.is_spread && !cpg_is_leaf(x)};
}

typedef struct {
  const cpg_derivative *rule;
  const void *parameters;
  const char *culprit; /* for want of a rule; NULL to ask for it */
  int result_count, input_count;
  cpg_array **results;
  cpg_array *const *inputs;
} operation;

static cpg_array *array_at(const operation *op, int k) {
  return k < op->input_count ? op->inputs[k] : op->results[k - op->input_count];
}

static cpg_tape_entry *new_entry(const operation *op) {
  const int count = op->input_count + op->result_count;
  size_t bytes = sizeof(cpg_tape_entry) + (size_t)count * sizeof(cpg_tape_slot);
  for (int k = 0; k < count; k++) bytes += (size_t)cpg_rank(array_at(op, k)) * sizeof(int64_t);
  bytes += -bytes % alignof(max_align_t);
  const size_t parameter_bytes = op->rule && op->parameters ? op->rule->parameter_bytes : 0;
  cpg_tape_entry *entry = malloc(bytes + parameter_bytes);
  if (!entry) return NULL;
  *entry = (cpg_tape_entry){
      1,    op->input_count,      op->result_count, cpg_backlog.statement, op->rule,
      NULL, (char *)entry + bytes};
  if (parameter_bytes) memcpy((char *)entry + bytes, op->parameters, parameter_bytes);
  if (op->rule && op->rule->hold) op->rule->hold(entry->parameters, 1);
  int64_t *dims = (int64_t *)(entry->slots + count);
  for (int k = 0; k < count; k++) {
    cpg_tape_slot *slot = &entry->slots[k];
    *slot = cpg_describe_slot(array_at(op, k));
    for (int axis = 0; axis < slot->rank; axis++) dims[axis] = slot->dims[axis];
    slot->dims = dims;
    dims += slot->rank;
  }
  return entry;
}

static void give_number(cpg_array *x, uint64_t tapes) {
  x->trace.number = next_number++;
  x->trace.tapes = tapes;
  x->trace.was_complex |= cpg_is_complex(x->dtype);
  /* Otherwise the rules, and commands, would take its value for a given. */
  if (x->kind == CPG_NODE_CONSTANT) x->flags |= CPG_COMPUTED;
}

static void inherit_notes(cpg_array *result, const operation *op) {
  result->trace.is_spread = result->count >= SPREAD_LEAST_COUNT;
  for (int k = 0; k < op->input_count; k++) {
    const cpg_array *x = op->inputs[k];
    if (!x) continue;
    result->trace.was_complex |= x->trace.was_complex && !cpg_is_complex(x->dtype);
    result->trace.is_spread &=
        x->count <= result->count / SPREAD_RATIO || (x->trace.is_spread && !cpg_is_leaf(x));
  }
}

static cpg_status save_values(cpg_tape_entry *entry, const operation *op) {
  uint32_t traced = 0;
  for (int k = 0; k < op->input_count; k++)
    if (entry->slots[k].number) traced |= UINT32_C(1) << cpg_least(k, 31);
  const cpg_derivative *rule = op->rule;
  const uint64_t saves =
      rule->choose_saves ? rule->choose_saves(entry->parameters, traced) : rule->saves;
  for (int k = 0; saves && k < op->input_count + op->result_count; k++) {
    const uint64_t bit = k < op->input_count ? CPG_SAVES_INPUT(cpg_least(k, 31))
                                             : CPG_SAVES_RESULT(cpg_least(k - op->input_count, 31));
    if ((saves & bit) && array_at(op, k))
      CPG_TRY(save(&entry->slots[k], array_at(op, k), rule->loads));
  }
  return CPG_OK;
}

static bool is_floating(const cpg_array *x) { return x && cpg_is_floating(x->dtype); }

static cpg_status add_to_tapes(cpg_tape_entry *entry, uint64_t tapes) {
  for (; tapes; tapes &= tapes - 1) {
    if (!CPG_PUSH(open_tapes[__builtin_ctzll(tapes)]->entries, entry))
      return CPG_FAIL_HOST_MEMORY();
    entry->references++;
  }
  return CPG_OK;
}

/* The results are nodes that the operation may give new numbers. */
static cpg_status record(operation op, uint64_t tapes) {
  const bool is_forgotten = innermost_segment && !(tapes & ~innermost_segment->around);
  if (is_forgotten) op.rule = NULL;
  for (int k = 0; innermost_segment && k < op.input_count; k++) CPG_TRY(cpg_note_use(op.inputs[k]));
  cpg_tape_entry *entry = new_entry(&op);
  if (!entry) return CPG_FAIL_HOST_MEMORY();
  for (int k = 0; k < op.input_count; k++)
    if (tapes_of(op.inputs[k], tapes)) entry->slots[k].number = op.inputs[k]->trace.number;
  cpg_status status = op.rule ? save_values(entry, &op) : CPG_OK;
  const bool may_refuse = op.rule ? op.rule->may_refuse : !is_forgotten;
  if (may_refuse && !(entry->culprit = copy_of(op.culprit ? op.culprit : locate())))
    status = CPG_FAIL_HOST_MEMORY();
  if (status == CPG_OK) status = add_to_tapes(entry, tapes);
  for (int k = 0; k < op.result_count && status == CPG_OK; k++) {
    if (!is_floating(op.results[k])) continue;
    inherit_notes(op.results[k], &op);
    give_number(op.results[k], tapes);
    entry->slots[op.input_count + k].number = op.results[k]->trace.number;
  }
  cpg_release_entry(entry);
  return status;
}

static uint64_t tapes_of_inputs(const operation *op) {
  uint64_t tapes = 0;
  for (int k = 0; k < op->input_count; k++) tapes |= tapes_of(op->inputs[k], cpg_taping);
  return cpg_evaluating() ? 0 : tapes;
}

static cpg_status replace_by_alias(cpg_array **x) {
  cpg_array *old = *x, *fresh = NULL;
  CPG_TRY(alias(old, &fresh));
  *x = fresh;
  cpg_release(old);
  return CPG_OK;
}

/* A result that is older than the bracket has other holders, who must not see it change. */
static cpg_status record_results(const operation *op, uint64_t began) {
  const uint64_t tapes = tapes_of_inputs(op);
  bool any = false;
  for (int k = 0; tapes && k < op->result_count; k++) {
    cpg_array **result = &op->results[k];
    if (!is_floating(*result)) continue;
    bool is_shared = (*result)->trace.born < began || (*result)->trace.number;
    for (int j = 0; j < k; j++) is_shared |= op->results[j] == *result;
    if (is_shared) CPG_TRY(replace_by_alias(result));
    any = true;
  }
  return any && op->rule != &cpg_zero_derivative ? record(*op, tapes) : CPG_OK;
}

cpg_status cpg_record_rule(cpg_bracket bracket, cpg_status status, const cpg_derivative *rule,
                           const void *parameters, int result_count, cpg_array **results,
                           int input_count, cpg_array *const *inputs) {
  cpg_end_looking(bracket);
  CPG_TRY(status);
  status = record_results(
      &(operation){rule, parameters, NULL, result_count, input_count, results, inputs},
      bracket.began);
  for (int k = 0; k < result_count && status != CPG_OK; k++) {
    cpg_release(results[k]);
    results[k] = NULL;
  }
  return status;
}

void cpg_in_record_rule(cpg_scope *s, cpg_bracket bracket, const cpg_derivative *rule,
                        const void *parameters, int result_count, cpg_array **results,
                        int input_count, cpg_array *const *inputs) {
  cpg_array *own[result_count];
  for (int k = 0; k < result_count; k++)
    own[k] = results[k] && !cpg_stopped(s) ? cpg_retain(results[k]) : NULL;
  s->status =
      cpg_record_rule(bracket, s->status, rule, parameters, result_count, own, input_count, inputs);
  for (int k = 0; k < result_count; k++) {
    if (own[k] != results[k]) results[k] = cpg_stopped(s) ? NULL : cpg_in_also(s, own[k]);
    cpg_release(own[k]);
  }
}

cpg_write_bracket cpg_begin_write_rule(cpg_array *target) {
  cpg_write_bracket write = {.old = NULL};
  /* A segment that lists the target keeps it from being overwritten. */
  const bool is_noted = cpg_evaluating() || cpg_note_use(target) == CPG_OK;
  write.bracket = cpg_pause_tapes();
  if (!is_noted || cpg_new_node_like(CPG_NODE_CONSTANT, target, 0, NULL, &write.old) != CPG_OK)
    return write;
  write.old->dtype = target->dtype;
  write.old->trace = target->trace;
  write.old->trace.keepers = 0;
  write.old->trace.is_stand_in = true;
  write.old->flags = target->flags & CPG_SPECULATIVE;
  return write;
}

cpg_status cpg_end_write_rule(cpg_write_bracket write, cpg_status status,
                              const cpg_derivative *rule, const void *parameters,
                              cpg_array **target, cpg_array *value, cpg_array *indices) {
  cpg_end_looking(write.bracket);
  cpg_array *const inputs[] = {write.old, value, indices};
  const operation op = {rule, parameters, NULL, 1, 3, target, inputs};
  const uint64_t tapes = status == CPG_OK ? tapes_of_inputs(&op) : 0;
  /* With one holder and no users it is new, or was overwritten. */
  if (tapes && ((*target)->held > 1 || (*target)->users)) status = replace_by_alias(target);
  if (tapes && status == CPG_OK) status = record(op, tapes);
  cpg_release(write.old);
  return status;
}

/* Gives `x` a new number, on one more tape. The others see a copy of `source`. */
static cpg_status watch(cpg_tape *tape, cpg_array *source, cpg_array *x) {
  const uint64_t tapes = tapes_of(source, cpg_taping);
  if (tapes)
    CPG_TRY(record((operation){&cpg_same_derivative, NULL, NULL, 1, 1, &x, &source}, tapes));
  else
    give_number(x, 0);
  x->trace.tapes |= tape->bit;
  return CPG_OK;
}

static cpg_status check_watched(const cpg_tape *tape, cpg_array *x) {
  if (!tape->bit) return CPG_FAIL(CPG_ERROR_ARGUMENT, "the tape is closed");
  if (!is_floating(x)) return CPG_FAIL(CPG_ERROR_TYPE, "only floating arrays have gradients");
  return cpg_settle(x);
}

cpg_status cpg_watch(cpg_tape *tape, cpg_array *x, cpg_array **out) {
  cpg_array *fresh = NULL;
  CPG_TRY(check_watched(tape, x));
  /* Whether the gradient is complex depends on it. */
  if (!cpg_is_traced(x)) CPG_TRY(cpg_narrow(x));
  CPG_TRY(alias(x, &fresh));
  return cpg_hand_over(watch(tape, x, fresh), fresh, out);
}

cpg_status cpg_watch_in_place(cpg_tape *tape, cpg_array *x) {
  CPG_TRY(check_watched(tape, x));
  if (!CPG_PUSH(tape->borrowed, (cpg_borrowed_trace){x, x->trace.number, x->trace.tapes}))
    return CPG_FAIL_HOST_MEMORY();
  return watch(tape, x, cpg_retain(x));
}

void cpg_note_read(const cpg_array *x) {
  if (!cpg_is_traced(x)) return;
  if (!cpg_first_read()) reads.culprit = copy_of(locate());
  reads.is_incomplete |= !reads.culprit || !add_once(&reads.arrays, (cpg_array *)x);
}

const char *cpg_first_read(void) {
  return reads.is_incomplete && !reads.culprit ? SOMETHING : reads.culprit;
}

cpg_status cpg_blame_reads(cpg_array **x) {
  if (reads.is_incomplete || !CPG_PUSH(reads.arrays, *x)) return CPG_FAIL_HOST_MEMORY();
  cpg_array *old = cpg_retain(*x); /* an input of the entry, which outlives its replacement */
  const cpg_status status = record_results(
      &(operation){NULL, NULL, reads.culprit, 1, reads.arrays.count, x, reads.arrays.items},
      UINT64_MAX);
  reads.arrays.count--;
  cpg_release(old);
  return status;
}

void cpg_forget_reads(void) {
  while (reads.arrays.count > 0) cpg_release(reads.arrays.items[--reads.arrays.count]);
  free(reads.culprit);
  reads.culprit = NULL;
  reads.is_incomplete = false;
}
