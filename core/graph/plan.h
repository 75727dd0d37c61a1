/* Decides which pending nodes are stored, and which can share a kernel. */
#ifndef CPG_PLAN_H
#define CPG_PLAN_H

#include "node.h"

typedef struct {
  cpg_array *const *roots;
  int root_count;
  cpg_demand demand;
  bool alone;     /* take no sibling reductions along */
  bool frugal;    /* store no array just because it is held */
  bool rehearsal; /* it will not be run, so leave no mark on any node */
} cpg_request;

typedef struct {
  /* Inputs come before their users. Those with `plan.store` are to be stored, level by level:
   * nodes of one level may share a kernel, and otherwise run in this order. */
  cpg_nodes nodes;
  int levels;
  bool stale; /* some node must be typed again first */
} cpg_plan;

/* Reuses the memory of `plan`, which starts as `{0}`. */
cpg_status cpg_make_plan(const cpg_request *request, cpg_plan *plan);

/* What carries out a plan, or pretends to. Both leave their nodes stored. */
typedef struct {
  /* The roots are as for `cpg_lower`. Sets `*lost` instead if a domain check fails. */
  cpg_status (*launch)(cpg_array *const *roots, int count, bool *lost);
  /* Of a reshape of stored data. */
  void (*share_buffer)(cpg_array *node);
} cpg_performer;

/* Groups the nodes into kernels, in evaluate.c. Stops as soon as `*lost` is set. */
cpg_status cpg_perform(const cpg_plan *plan, const cpg_performer *performer, bool *lost);

static inline bool cpg_same_layout(const cpg_layout *a, const cpg_layout *b) {
  return a->inner == b->inner && a->length == b->length && a->outer == b->outer;
}

#endif
