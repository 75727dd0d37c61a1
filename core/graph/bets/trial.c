/* Results on trial.
 *
 * A kernel that bets on a real result raises a flag if it loses. Reading that flag before each call
 * would leave the device idle, so the evaluator goes on as if the bet were won. What rests on it
 * then looks stored, but keeps its inputs, until one reading of the flag decides for all. */
#include "core/device/profile.h"
#include "core/graph/plan.h"

/* Nothing on trial can be freed, and with this much work in hand a wait costs little. */
enum { MOST_BYTES = 64 << 20 };

uint64_t cpg_call_epoch = 1;

static struct {
  cpg_array *oldest, *newest;
  int64_t bytes;
  bool open, lost;
} trial;

bool cpg_on_trial(void) { return trial.open; }

bool cpg_open_trial(int64_t bytes) {
  if (trial.bytes + bytes > MOST_BYTES) return false;
  return trial.open = true;
}

void cpg_pretend_stored(cpg_array *node, cpg_buffer *buffer) {
  node->trial = (cpg_trial_notes){NULL, node->kind, node->flags, node->facts};
  *(trial.newest ? &trial.newest->trial.next : &trial.oldest) = node;
  trial.newest = node;
  trial.bytes += (int64_t)cpg_bytes(node);
  node->kind = CPG_NODE_STORED;
  node->buffer = buffer;
  node->flags &= CPG_BOUNDED | CPG_COUNTED | CPG_MULTIPLE;
  node->held++;
}

void cpg_deliver(cpg_array *node, cpg_buffer *buffer) {
  (trial.open && (node->flags & CPG_SPECULATIVE) ? cpg_pretend_stored : cpg_publish)(node, buffer);
}

static void close_trial(bool won) {
  cpg_array *node = trial.oldest;
  trial.oldest = trial.newest = NULL;
  trial.bytes = trial.open = trial.lost = 0;
  for (cpg_array *next; node; node = next) {
    cpg_buffer *buffer = node->buffer;
    next = node->trial.next;
    node->kind = node->trial.kind;
    node->buffer = NULL;
    if (won) {
      cpg_publish(node, buffer);
    } else {
      node->flags = node->trial.flags;
      node->facts = node->trial.facts;
      cpg_release_buffer(buffer);
    }
    cpg_release(node);
  }
}

void cpg_undo_trial(void) {
  if (trial.oldest) cpg_call_epoch++;
  close_trial(false);
}

cpg_status cpg_await_flag(cpg_activity_kind kind, const char *name, int64_t bytes, bool *raised) {
  CPG_TRY(CPG_ACTIVITY(kind, name, bytes, cpg_started_backend()->take_flag(raised)));
  if (!trial.open) return CPG_OK;
  /* Nothing goes on after this status, so it unwinds the evaluation. */
  if ((trial.lost = *raised)) return CPG_ERROR_INTERRUPTED;
  close_trial(true);
  return CPG_OK;
}

cpg_status cpg_end_trial(void) {
  if (trial.lost) return CPG_ERROR_INTERRUPTED;
  return trial.open ? cpg_await_flag(CPG_WAITING, "domain check", 0, &(bool){false}) : CPG_OK;
}

cpg_status cpg_limit_trial(void) { return trial.bytes > MOST_BYTES ? cpg_end_trial() : CPG_OK; }

cpg_status cpg_leave_trial(cpg_status status, bool *again) {
  *again = false;
  if (!trial.open) return status;
  if (status != CPG_ERROR_INTERRUPTED) {
    const cpg_status verdict = cpg_end_trial();
    if (verdict != CPG_OK) status = verdict;
  } else if (!trial.lost) {
    /* A wait that was given up has lost the verdict. This only lowers the flag. */
    (void)cpg_started_backend()->take_flag(&(bool){false});
  }
  *again = trial.lost;
  cpg_undo_trial();
  return status;
}
