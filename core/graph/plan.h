/* Decides which pending nodes are stored, and which can share a kernel. */
#ifndef CPG_PLAN_H
#define CPG_PLAN_H

#include "node.h"

typedef struct {
  cpg_array *const *roots;
  int root_count;
  cpg_demand demand;
  bool alone;     /* take no sibling reductions along, and no sequels */
  bool frugal;    /* store no array just because it is held */
  bool careful;   /* check each bet before the next call runs */
  bool for_call;  /* the roots are a call's inputs, and other pending work is still to come */
  bool rehearsal; /* it will not be run, so leave no mark on any node */
} cpg_request;

typedef struct {
  /* Inputs come before their users. Those with `plan.store` are to be stored, level by level:
   * nodes of one level may share a kernel, and otherwise run in this order. */
  cpg_nodes nodes;
  int levels;
  bool stale; /* some node must be typed again first */
  bool alone;
  bool left_marks; /* on nodes, which later plans will heed */
} cpg_plan;

/* Reuses the memory of `plan`, which starts as `{0}`. */
cpg_status cpg_make_plan(const cpg_request *request, cpg_plan *plan);
/* Its two halves. The first lists the nodes; the second is not for a stale plan. */
cpg_status cpg_gather_plan(const cpg_request *request, cpg_plan *plan);
void cpg_finish_plan(const cpg_request *request, cpg_plan *plan);

/* Whether element i of `node`, or of its operand if it reduces, reads element i of input `k`. */
bool cpg_reads_own_index(const cpg_array *node, int k);

enum { CPG_MOST_ROOTS = 16 };

/* The roots of one kernel, as for `cpg_lower`. */
typedef struct {
  cpg_array *nodes[CPG_MOST_ROOTS];
  int count;
} cpg_roots;

/* What carries out a plan, or pretends to. Both leave their nodes stored. */
typedef struct {
  /* Sets `*lost` instead if a domain check fails. It may leave the sequel for later. */
  cpg_status (*launch)(const cpg_roots *roots, const cpg_roots *sequel, bool *lost);
  /* Of a reshape of stored data. */
  void (*share_buffer)(cpg_array *node);
  /* Unless NULL, comes before each level, and may store any nodes ahead of their turn. */
  cpg_status (*run_ahead)(const cpg_plan *plan, int level);
} cpg_performer;

/* Groups the nodes into kernels, in group.c. Stops as soon as `*lost` is set. */
cpg_status cpg_perform(const cpg_plan *plan, const cpg_performer *performer, bool *lost);

/* In stencil/. Runs the stages of stencils that are ready, several to a launch. */
cpg_status cpg_run_stencils(const cpg_plan *plan, int level);

/* call.c. A call is named by the node of any of its results. */

const char *cpg_call_name(const cpg_array *node);
/* Visits the pending calls that `node` needs, inputs first. A visit must leave its call stored. */
cpg_status cpg_visit_calls(cpg_array *node, cpg_status (*visit)(cpg_array *call));
void cpg_visit_results(cpg_array *node, void (*visit)(cpg_array *result, int k, void *context),
                       void *context);
/* Asks `store` for whatever the call must find in memory. */
cpg_status cpg_store_inputs(cpg_array *node, cpg_status (*store)(cpg_request *request));
cpg_status cpg_run_call(cpg_array *node);

/* trial.c */

/* Takes the place of reading the flag, if there is room for results of this size. */
bool cpg_open_trial(int64_t bytes);
bool cpg_on_trial(void);
/* As `cpg_publish`, but on trial if the node rests on a bet that has not been checked. */
void cpg_deliver(cpg_array *node, cpg_buffer *buffer);
/* Until the trial ends. Takes over a reference to `buffer`. */
void cpg_pretend_stored(cpg_array *node, cpg_buffer *buffer);
void cpg_undo_trial(void);
/* These wait, and end any trial. If it is lost they fail, and the evaluation must be left. */
cpg_status cpg_await_flag(cpg_activity_kind kind, const char *name, int64_t bytes, bool *raised);
cpg_status cpg_end_trial(void);
cpg_status cpg_limit_trial(void); /* only if it has grown large */
/* After an evaluation that gave `status`. Sets `*again` if it was undone, and must be repeated. */
cpg_status cpg_leave_trial(cpg_status status, bool *again);

static inline bool cpg_same_layout(const cpg_layout *a, const cpg_layout *b) {
  return a->inner == b->inner && a->length == b->length && a->outer == b->outer;
}

#endif
