/* When recorded work runs although nobody has asked for its result. */
#include "core/device/profile.h"
#include "node.h"
#include "storage.h"
#include "tape/tape.h"

enum {
  /* The soft caps wait for the end of a statement, so that a loop is cut at the same places each
   * time round and its kernels repeat. The hard ones apply anywhere. */
  SOFT_OPERATIONS = 64,
  HARD_OPERATIONS = 256,
  /* Pinned bytes, as a multiple of the largest pending array or of SMALL_BYTES. */
  SOFT_PINNED = 3,
  HARD_PINNED = 8,
  SMALL_BYTES = 4 << 20,
  /* Reached only while memory is too short to run the backlog. It bounds lowering's recursion. */
  MOST_DEPTH = 512
};

static bool statement_ended;

void cpg_end_statement(void) {
  statement_ended = true;
  cpg_backlog.statement++;
}

static bool fuses;

static void read_fusion_setting(void) {
  const char *setting = getenv("CPGPU_FUSION");
  fuses = !setting || strcmp(setting, "0") != 0;
}

static void start_round(void) {
  for (cpg_array *node = cpg_backlog.oldest; node; node = node->newer)
    node->flags &= ~(unsigned)CPG_COUNTED;
  cpg_backlog.operations = 0;
  cpg_backlog.largest_bytes = cpg_backlog.pinned_bytes = 0;
  cpg_backlog.round++;
}

/* What does not fit in memory stays in the backlog, and does not hold up the rest. */
static cpg_status run_each(const cpg_nodes *roots) {
  cpg_status worst = CPG_OK;
  for (int k = 0; k < roots->count; k++) {
    const cpg_status status = cpg_run(&roots->items[k], 1, CPG_STORE_WORTHY);
    if (status == CPG_OK) cpg_leave_backlog(roots->items[k]);
    if (status != CPG_OK) worst = status;
    if (status != CPG_OK && status != CPG_ERROR_MEMORY) break;
  }
  return worst;
}

/* These would have to run first in any case, and most of the backlog may go with them. What comes
 * after the last can then still fuse with later work. */
static cpg_status run_backlog_calls(void) {
  cpg_nodes roots = {0};
  for (cpg_array *node = cpg_backlog.oldest; node; node = node->newer)
    if (node->held > 0 && cpg_may_need_calls(node) && !CPG_PUSH(roots, node)) break;
  const cpg_status status =
      roots.count > 0 ? cpg_run(roots.items, roots.count, CPG_RUN_CALLS) : CPG_OK;
  free(roots.items);
  return status;
}

static cpg_status run_backlog(void) {
  cpg_nodes roots = {0};
  cpg_status status = CPG_OK;
  for (cpg_array *node = cpg_backlog.oldest; node && status == CPG_OK; node = node->newer)
    if (node->held > 0 && !CPG_PUSH(roots, node)) status = CPG_FAIL_HOST_MEMORY();
  if (status == CPG_OK) status = cpg_run(roots.items, roots.count, CPG_STORE_WORTHY);
  if (status == CPG_ERROR_MEMORY) status = run_each(&roots);
  /* Work that can never run fails this once, and again only if it is read. */
  const bool retries = status == CPG_ERROR_MEMORY || status == CPG_ERROR_INTERRUPTED;
  for (cpg_array *node = cpg_backlog.oldest, *next; !retries && node; node = next) {
    next = node->newer;
    /* A view that is lent for now is copied next time. */
    if (!cpg_wastes_memory(node) || node->lent_until != cpg_backlog.statement)
      cpg_leave_backlog(node);
  }
  start_round();
  free(roots.items);
  return status;
}

/* The bytes of the stored arrays that `node` is computed from, and that no variable holds. */
static int64_t bytes_pinned_by(cpg_array *node, uint64_t visit) {
  if (node->visited == visit) return 0;
  node->visited = visit;
  if (node->kind == CPG_NODE_STORED) return node->held == 0 ? (int64_t)cpg_bytes(node) : 0;
  int64_t bytes = 0;
  for (int k = 0; k < node->input_count; k++) bytes += bytes_pinned_by(cpg_input(node, k), visit);
  return bytes;
}

bool cpg_unpin_memory(void) {
  static bool busy;
  if (busy || cpg_evaluating()) return false;
  busy = true;
  const int64_t before = cpg_counters.bytes_in_use;
  cpg_nodes roots = {0};
  for (cpg_array *node = cpg_backlog.oldest; node; node = node->newer)
    if (node->held > 0 && bytes_pinned_by(node, cpg_new_stamp()) > (int64_t)cpg_bytes(node) &&
        !CPG_PUSH(roots, node))
      break;
  if (cpg_run(roots.items, roots.count, CPG_STORE_WORTHY) == CPG_ERROR_MEMORY) run_each(&roots);
  free(roots.items);
  busy = false;
  return cpg_counters.bytes_in_use < before;
}

cpg_status cpg_start_pending(void) { return run_backlog(); }

cpg_status cpg_wait(void) {
  const cpg_backend *backend = NULL;
  CPG_TRY(cpg_get_backend(&backend));
  cpg_end_statement();
  CPG_TRY(run_backlog());
  CPG_TRY(CPG_ACTIVITY(CPG_WAITING, "wait", 0, backend->synchronize()));
  cpg_hooks.reclaim_loans(); /* which would otherwise wait again, in the next allocation */
  return CPG_OK;
}

static bool backlog_is_due(bool soft) {
  const int64_t unit = cpg_greatest(cpg_backlog.largest_bytes, SMALL_BYTES);
  return cpg_backlog.operations >= (soft ? SOFT_OPERATIONS : HARD_OPERATIONS) ||
         cpg_backlog.pinned_bytes / (soft ? SOFT_PINNED : HARD_PINNED) > unit;
}

static void mark_needed(cpg_array *node, uint64_t visit) {
  if (node->visited == visit) return;
  node->visited = visit;
  for (int k = 0; k < node->input_count; k++) mark_needed(cpg_input(node, k), visit);
}

/* Pending work that only a tape keeps alive would not be run, so it is no reason to cut. */
static bool is_due_apart_from_tapes(bool soft) {
  const uint64_t visit = cpg_new_stamp();
  for (cpg_array *node = cpg_backlog.oldest; node; node = node->newer)
    if (node->held > 0) mark_needed(node, visit);
  for (cpg_array *node = cpg_backlog.oldest, *next; node; node = next) {
    next = node->newer;
    if (node->visited != visit) cpg_leave_backlog(node);
  }
  return backlog_is_due(soft);
}

/* A reduction that is broadcast back ends a kernel whatever follows, so it runs now. */
static bool input_is_due(const cpg_array *node, const cpg_array *input) {
  return input->depth >= MOST_DEPTH ||
         ((input->flags & CPG_HAS_REDUCTION) && input->count < node->count &&
          (cpg_is_elementwise(node) || node->kind == CPG_NODE_VIEW));
}

/* The one place that decides to run work before `node` is recorded. */
static cpg_status run_what_is_due(const cpg_array *node) {
  if (cpg_evaluating()) return CPG_OK;
  const bool soft = statement_ended;
  statement_ended = false;
  if (soft || !cpg_backlog.oldest) read_fusion_setting();
  /* So that a program is cut in the same places when it is run again. */
  if (!cpg_backlog.oldest) start_round();
  if (backlog_is_due(soft) && (!cpg_any_tape_lives() || is_due_apart_from_tapes(soft))) {
    /* An array that does not fit is an error of the statement that reads it, not of this one. */
    cpg_status status = run_backlog_calls();
    if (status == CPG_OK ? backlog_is_due(soft) : status != CPG_ERROR_INTERRUPTED)
      status = run_backlog();
    if (status != CPG_ERROR_MEMORY) CPG_TRY(status);
  }
  for (int k = 0; k < node->input_count; k++)
    if (input_is_due(node, cpg_input(node, k))) CPG_TRY(cpg_evaluate(cpg_input(node, k)));
  return CPG_OK;
}

cpg_status cpg_admit(cpg_array *node) {
  CPG_TRY(run_what_is_due(node));
  /* Another result of its call may have been due. */
  if (node->kind == CPG_NODE_STORED) return CPG_OK;
  CPG_TRY(cpg_resolve(node));
  if (node->count == 0) {
    cpg_publish(node, NULL);
    return CPG_OK;
  }
  if (node->count == 1 && cpg_fold(node)) return CPG_OK;
  if (!fuses) return cpg_evaluate(node);
  cpg_join_backlog(node);
  if (node->kind != CPG_NODE_VIEW || cpg_input(node, 0)->kind == CPG_NODE_VIEW) {
    node->flags |= CPG_COUNTED;
    cpg_backlog.operations++;
  }
  cpg_backlog.largest_bytes = cpg_greatest(cpg_backlog.largest_bytes, (int64_t)cpg_bytes(node));
  return CPG_OK;
}

cpg_status cpg_record(cpg_array *node, cpg_array **out) {
  return cpg_hand_over(cpg_admit(node), node, out);
}
