/* Groups the nodes of a plan into kernels. */
#include "core/graph/lowering/lower.h"
#include "plan.h"

enum { MOST_APART = 1024 }; /* in the plan, which may have any number of slices to copy */

static bool is_due(const cpg_array *node, int level) {
  return node->plan.store && node->plan.level == level && node->kind != CPG_NODE_STORED &&
         !(node->flags & CPG_DEAD);
}

static bool share_kernel(const cpg_array *a, const cpg_array *b) {
  if (a->kind < CPG_NODE_REDUCE) return b->kind < CPG_NODE_REDUCE && a->count == b->count;
  return a->kind == CPG_NODE_REDUCE && b->kind == CPG_NODE_REDUCE && !cpg_weighs(a) &&
         !cpg_weighs(b) && cpg_same_layout(&a->layout, &b->layout) &&
         cpg_in_order(a) == cpg_in_order(b);
}

static bool reshapes_stored_data(const cpg_array *node) {
  return (node->flags & CPG_RESHAPE) && cpg_input(node, 0)->kind == CPG_NODE_STORED &&
         cpg_input(node, 0)->dtype == node->dtype;
}

static bool is_among(const cpg_array *node, const cpg_roots *roots) {
  for (int k = 0; k < roots->count; k++)
    if (roots->nodes[k] == node) return true;
  return false;
}

/* Whether an element of `node` needs nothing that is still to be stored, but for its own element of
 * the reductions. Sets `*follows` if it needs that. */
static bool can_follow(cpg_array *node, const cpg_roots *reductions, uint64_t visit,
                       bool *follows) {
  const int level = reductions->nodes[0]->plan.level;
  for (int k = 0; k < node->input_count; k++) {
    cpg_array *input = cpg_input(node, k);
    if (input->kind == CPG_NODE_STORED || input->plan.level_anywhere <= level) continue;
    if (!cpg_reads_own_index(node, k)) return false;
    if (is_among(input, reductions)) {
      *follows = true;
    } else if (input->visited != visit) {
      input->visited = visit;
      if (input->plan.store && (input->plan.level <= level || input->kind >= CPG_NODE_REDUCE))
        return false;
      if (!can_follow(input, reductions, visit, follows)) return false;
    }
  }
  return true;
}

/* The elementwise work of the next level that the kernel of `reductions` can do. */
static void find_sequel(const cpg_nodes *nodes, int first, int end, const cpg_roots *reductions,
                        cpg_roots *sequel) {
  const cpg_array *reduction = reductions->nodes[0];
  for (int k = first; k < end && sequel->count < CPG_MOST_ROOTS; k++) {
    cpg_array *node = nodes->items[k];
    bool follows = false;
    if (is_due(node, reduction->plan.level + 1) && node->kind < CPG_NODE_REDUCE &&
        node->count == reduction->count &&
        !((node->flags & CPG_RESHAPE) && cpg_input(node, 0)->plan.store) &&
        can_follow(node, reductions, cpg_new_stamp(), &follows) && follows)
      sequel->nodes[sequel->count++] = node;
  }
}

/* Runs the reductions and writes of a level, or else its other nodes. */
static cpg_status run_level(const cpg_plan *plan, const cpg_performer *performer, int level,
                            bool endings, bool *lost) {
  const cpg_nodes *nodes = &plan->nodes;
  for (int first = 0; first < nodes->count && !*lost; first++) {
    cpg_array *root = nodes->items[first];
    if (!is_due(root, level) || (root->kind >= CPG_NODE_REDUCE) != endings) continue;
    cpg_roots roots = {{root}, 1}, sequel = {.count = 0};
    const int most = endings ? CPG_MOST_REDUCTIONS : CPG_MOST_ROOTS;
    const int end = (int)cpg_least(nodes->count, first + MOST_APART);
    for (int k = first + 1; k < end && roots.count < most; k++)
      if (is_due(nodes->items[k], level) && share_kernel(root, nodes->items[k]))
        roots.nodes[roots.count++] = nodes->items[k];
    if (root->kind == CPG_NODE_REDUCE && !cpg_weighs(root) && !plan->alone)
      find_sequel(nodes, first + 1, end, &roots, &sequel);
    CPG_TRY(performer->launch(&roots, &sequel, lost));
  }
  return CPG_OK;
}

cpg_status cpg_perform(const cpg_plan *plan, const cpg_performer *performer, bool *lost) {
  const cpg_nodes *nodes = &plan->nodes;
  for (int level = 0; level < plan->levels && !*lost; level++) {
    if (performer->run_ahead) CPG_TRY(performer->run_ahead(plan, level));
    for (int k = 0; k < nodes->count; k++)
      if (is_due(nodes->items[k], level) && reshapes_stored_data(nodes->items[k]))
        performer->share_buffer(nodes->items[k]);
    /* A reduction stores the held nodes that it meets on the way, so it goes first. */
    CPG_TRY(run_level(plan, performer, level, true, lost));
    CPG_TRY(run_level(plan, performer, level, false, lost));
  }
  return CPG_OK;
}
