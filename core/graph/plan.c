/* Planning is three sweeps over the pending nodes. What they note of each:
 *
 *   weight          the work to compute one element from stored data
 *   support         the size of the largest stored array that it is computed from
 *   position        names the index at which kernels read it; `several` if they differ
 *   expanded        its elements are each read many times
 *   partial         some of its elements may not be read
 *   loaded          a product reads it from memory
 *   crossed         kernels do not go along its rows, as a product with many of them would like
 *   level           the first round of kernels that can compute it at their own index
 *   level_anywhere  the first that can compute or load it at any index */
#include "plan.h"
#include "core/graph/lowering/lower.h"

enum {
  /* A held array this many times larger than its support is recomputed rather than stored, */
  RECOMPUTE_RATIO = 8,
  RECOMPUTE_LEAST_COUNT = 8192,
  /* unless it is heavier than this, which also keeps a loop on it from growing for ever. */
  RECOMPUTE_MOST_WEIGHT = 128,
  /* A broadcast operand gets a kernel of its own if it is heavier than this, */
  EXPAND_MOST_WEIGHT = 4,
  /* and the array that reads it is large enough to repay a launch. */
  EXPAND_LEAST_COUNT = 1 << 16,
  /* Siblings are sought among the latest users of an array, which may have any number of slices. */
  MOST_LOOKS = 128,
  MOST_WEIGHT = 1 << 20,
  PRODUCT_WEIGHT = 16,
  OWN_INDEX = 1
};

typedef struct {
  cpg_array *node;
  int next_input;
} frame;

/* Appends the pending nodes that `root` needs, and that the plan lacks. */
static cpg_status gather(cpg_plan *plan, cpg_array *root, uint64_t stamp) {
  static CPG_LIST(frame) stack;
  if (root->kind == CPG_NODE_STORED || root->plan.stamp == stamp) return CPG_OK;
  root->plan = (cpg_plan_notes){.stamp = stamp};
  stack.count = 0;
  if (!CPG_PUSH(stack, (frame){root, 0})) return CPG_FAIL_HOST_MEMORY();
  while (stack.count > 0) {
    frame *top = &stack.items[stack.count - 1];
    if (top->next_input == top->node->input_count) {
      plan->stale |= (top->node->flags & CPG_STALE) != 0;
      if (!CPG_PUSH(plan->nodes, top->node)) return CPG_FAIL_HOST_MEMORY();
      stack.count--;
      continue;
    }
    cpg_array *input = cpg_input(top->node, top->next_input++);
    if (input->plan.stamp == stamp) continue;
    input->plan = (cpg_plan_notes){.stamp = stamp};
    if (input->kind == CPG_NODE_STORED)
      input->plan.support = input->count;
    else if (!CPG_PUSH(stack, (frame){input, 0}))
      return CPG_FAIL_HOST_MEMORY();
  }
  return CPG_OK;
}

bool cpg_reads_own_index(const cpg_array *node, int k) {
  const bool same_count = cpg_input(node, k)->count == node->count;
  switch (node->kind) {
  case CPG_NODE_VIEW: return node->flags & CPG_RESHAPE;
  case CPG_NODE_TAKE: return k == 1 && same_count;
  case CPG_NODE_UPDATE: return k == 0;
  case CPG_NODE_PRODUCT:
  case CPG_NODE_SPARSE_PRODUCT: return false;
  case CPG_NODE_REDUCE: return k == 0;
  default: return same_count;
  }
}

static cpg_status refuse_call(cpg_array *call) {
  (void)call;
  return CPG_ERROR_ARGUMENT;
}

static bool needs_calls(cpg_array *node) { return cpg_visit_calls(node, refuse_call) != CPG_OK; }

/* Adds the pending reductions that can share a pass with `reduction`: those of the same layout
 * over its operand, or over elementwise work on a pending node of the plan. */
static cpg_status gather_siblings(cpg_plan *plan, const cpg_array *reduction, uint64_t stamp) {
  static cpg_nodes shared;
  cpg_array *operand = cpg_input(reduction, 0);
  const uint64_t visit = cpg_new_stamp();
  shared.count = 0;
  if (!CPG_PUSH(shared, operand)) return CPG_FAIL_HOST_MEMORY();
  for (int k = 0; k < plan->nodes.count; k++) {
    cpg_array *node = plan->nodes.items[k];
    if (cpg_is_elementwise(node) && node->count == operand->count && !CPG_PUSH(shared, node))
      return CPG_FAIL_HOST_MEMORY();
  }
  while (shared.count > 0) {
    const cpg_array *node = shared.items[--shared.count];
    int looks = 0;
    for (const cpg_edge *edge = node->users; edge && looks++ < MOST_LOOKS; edge = edge->next) {
      cpg_array *user = edge->user;
      if (user->plan.stamp == stamp || user->visited == visit || user->depth == 0) continue;
      user->visited = visit;
      if (user->kind == CPG_NODE_REDUCE) {
        if (!cpg_weighs(user) && cpg_same_layout(&user->layout, &reduction->layout) &&
            !needs_calls(user))
          CPG_TRY(gather(plan, user, stamp));
      } else if (!cpg_is_leaf(node) && user->count == node->count &&
                 (cpg_is_elementwise(user) || (user->flags & CPG_RESHAPE)) &&
                 !(user->flags & CPG_HAS_REDUCTION) && !CPG_PUSH(shared, user)) {
        return CPG_FAIL_HOST_MEMORY();
      }
    }
  }
  return CPG_OK;
}

static int own_weight(const cpg_array *node) {
  if (cpg_is_leaf(node)) return 0;
  if (node->kind == CPG_NODE_VIEW) return cpg_input(node, 0)->kind == CPG_NODE_VIEW;
  if (cpg_is_product(node)) return PRODUCT_WEIGHT;
  if (node->kind == CPG_NODE_MAP && node->map.typing.variant)
    return (int)cpg_greatest(1, node->map.typing.variant->cost);
  return 1;
}

/* A variable held such a node when the call was recorded, though none may now. */
static bool is_needed_later(const cpg_array *node) {
  for (const cpg_edge *edge = node->users; edge; edge = edge->next)
    if (edge->user->plan.stamp != node->plan.stamp && edge->user->kind != CPG_NODE_STORED)
      return true;
  return false;
}

/* These two give every reason to store a node, in the words that users see, or else NULL. */

/* From what it is, and what it is computed from. */
static const char *own_reason(const cpg_array *node, const cpg_request *request) {
  const cpg_plan_notes *notes = &node->plan;
  if (notes->required && request->demand == CPG_STORE_ALL)
    return request->for_call ? "a call reads it" : "it was asked for";
  if (node->kind == CPG_NODE_WRITE) return "it is written in place";
  if (node->kind == CPG_NODE_REDUCE) return "a reduction ends its kernel";
  if (node->kind == CPG_NODE_SPARSE_PRODUCT && node->users && node->users->next && !request->frugal)
    return "it is a product that is read twice";
  const bool held = node->held > 0 || (request->for_call && is_needed_later(node));
  if (!notes->required && (!held || request->frugal)) return NULL;
  if (notes->weight == 0)
    return cpg_wastes_memory(node) && node->lent_until < cpg_backlog.statement
               ? "it keeps a larger array alive"
               : NULL;
  if (node->count < RECOMPUTE_LEAST_COUNT || node->count / RECOMPUTE_RATIO < notes->support)
    return "a variable holds it";
  if (notes->asked) return "a variable holds it, and it has been computed once already";
  if (notes->weight > RECOMPUTE_MOST_WEIGHT) return "a variable holds it, and it is costly";
  return NULL;
}

/* From how it is read. */
static const char *readers_reason(const cpg_array *node) {
  const cpg_plan_notes *notes = &node->plan;
  if (notes->several) return "it is read at several offsets";
  if (notes->expanded && notes->weight > EXPAND_MOST_WEIGHT)
    return "it is costly, and broadcasting would repeat it";
  if (notes->crossed && node->kind == CPG_NODE_PRODUCT && cpg_wants_sweep(node))
    return "it is a product that is not read along its rows";
  /* One element decides the type of all. */
  if (notes->partial && (node->flags & CPG_SPECULATIVE))
    return "only part of it is read, but its domain check must see every element";
  return NULL;
}

static void weigh(cpg_array *node, const cpg_request *request) {
  cpg_plan_notes *notes = &node->plan;
  int64_t weight = own_weight(node);
  notes->asked = (node->flags & CPG_ASKED) && request->demand == CPG_STORE_ALL;
  for (int k = 0; k < node->input_count; k++) {
    const cpg_array *input = cpg_input(node, k);
    const bool stored = input->plan.store;
    notes->support = cpg_greatest(notes->support, stored ? input->count : input->plan.support);
    weight += stored ? 0 : input->plan.weight;
    notes->asked |= !stored && input->plan.asked;
  }
  notes->weight = (int)cpg_least(weight, MOST_WEIGHT);
  notes->store = own_reason(node, request);
}

static uint64_t position_of_input(const cpg_array *node, int k) {
  const cpg_array *input = cpg_input(node, k);
  if (cpg_reads_own_index(node, k)) return node->plan.position;
  if (input->count == 1) return OWN_INDEX;
  if (!cpg_is_elementwise(node)) return cpg_mix(node->plan.position, (uintptr_t)&node->inputs[k]);
  uint64_t position = node->plan.position;
  for (int axis = 0; axis < node->rank; axis++)
    position = cpg_mix(cpg_mix(position, (uint64_t)node->dims[axis]), cpg_dim(input, axis) == 1);
  return position;
}

static bool may_skip_elements(const cpg_array *node, int k) {
  if (node->kind == CPG_NODE_VIEW) return !(node->flags & CPG_COVERS);
  return node->kind == CPG_NODE_TAKE && k == 0;
}

static bool loads(const cpg_array *node, int k) {
  if (node->kind == CPG_NODE_VIEW) return node->plan.loaded && !node->plan.store;
  return cpg_is_product(node) || (node->kind == CPG_NODE_REDUCE && k == 1);
}

/* A view is read in place, unless that would mean storing more than it shows. */
static bool can_be_loaded(const cpg_array *node) {
  if (node->kind != CPG_NODE_VIEW) return false;
  const cpg_array *base = cpg_input(node, 0);
  return base->kind == CPG_NODE_STORED ||
         (base->kind != CPG_NODE_VIEW && ((node->flags & CPG_COVERS) || base->plan.store));
}

static bool crosses(const cpg_array *node, int k) {
  if (node->kind == CPG_NODE_REDUCE) return node->layout.inner != cpg_dim(cpg_input(node, 0), 0);
  return node->plan.crossed || !cpg_reads_own_index(node, k);
}

/* Visits users before their inputs. A node that no stored one needs keeps position 0. */
static void place(cpg_array *node, const cpg_request *request, cpg_plan *plan) {
  cpg_plan_notes *notes = &node->plan;
  if (notes->weight > 0 && notes->position != 0) {
    const char *reason = readers_reason(node);
    if (reason) notes->store = reason;
    if (!notes->store && node->held > 0 && request->demand == CPG_STORE_ALL &&
        !request->rehearsal) {
      node->flags |= CPG_ASKED;
      plan->left_marks |= node->count >= RECOMPUTE_LEAST_COUNT;
    }
  }
  if (notes->loaded && !notes->store && !can_be_loaded(node)) notes->store = "a product reads it";
  if (notes->store) {
    notes->position = OWN_INDEX;
    notes->several = notes->expanded = notes->partial = notes->crossed = false;
  }
  for (int k = 0; notes->position != 0 && k < node->input_count; k++) {
    const cpg_array *input = cpg_input(node, k);
    cpg_plan_notes *read = &cpg_input(node, k)->plan;
    const uint64_t position = position_of_input(node, k) | 1;
    read->several |= notes->several || (read->position != 0 && read->position != position);
    read->position = position;
    read->loaded |= loads(node, k);
    read->crossed |= crosses(node, k);
    read->partial |= notes->partial || may_skip_elements(node, k);
    read->expanded |=
        notes->expanded || (node->kind != CPG_NODE_UPDATE && node->count >= EXPAND_LEAST_COUNT &&
                            input->count <= node->count / 2);
  }
}

static void schedule(cpg_array *node) {
  cpg_plan_notes *notes = &node->plan;
  for (int k = 0; k < node->input_count; k++) {
    const cpg_array *input = cpg_input(node, k);
    /* A reshape of a stored array waits for it, and shares its buffer. */
    const bool shares = (node->flags & CPG_RESHAPE) && notes->store && input->plan.store;
    const bool fuses = cpg_reads_own_index(node, k) && input->kind != CPG_NODE_REDUCE && !shares;
    const int level = fuses ? input->plan.level : input->plan.level_anywhere;
    if (level > notes->level) notes->level = level;
    if (input->plan.level_anywhere > notes->level_anywhere)
      notes->level_anywhere = input->plan.level_anywhere;
  }
  if (notes->store) notes->level_anywhere = notes->level + 1;
}

/* A product's large operand waits for the weights, if nothing else needs it, and so is stored in
 * the same pass. */
static void postpone_operand(const cpg_array *product) {
  for (const cpg_array *user = product; user == product || (user->flags & CPG_RESHAPE);) {
    cpg_array *x = cpg_input(user, 0);
    if (x->kind == CPG_NODE_STORED || x->kind >= CPG_NODE_CALL) return;
    for (const cpg_edge *edge = x->users; edge; edge = edge->next)
      if (edge->user->plan.stamp == x->plan.stamp && edge != &user->inputs[0]) return;
    if (x->plan.store) {
      x->plan.level = product->plan.level;
      x->plan.level_anywhere = x->plan.level + 1;
      return;
    }
    user = x;
  }
}

cpg_status cpg_gather_plan(const cpg_request *request, cpg_plan *plan) {
  const uint64_t stamp = cpg_new_stamp();
  plan->nodes.count = plan->levels = 0;
  plan->stale = plan->left_marks = false;
  plan->alone = request->alone;
  for (int k = 0; k < request->root_count; k++) {
    cpg_array *root = request->roots[k];
    if (root->kind == CPG_NODE_STORED || (root->flags & CPG_DEAD)) continue;
    CPG_TRY(gather(plan, root, stamp));
    root->plan.required = true;
  }
  const int needed = plan->nodes.count;
  for (int k = 0; k < needed && !request->alone; k++)
    if (plan->nodes.items[k]->kind == CPG_NODE_REDUCE && !cpg_weighs(plan->nodes.items[k]))
      CPG_TRY(gather_siblings(plan, plan->nodes.items[k], stamp));
  return CPG_OK;
}

void cpg_finish_plan(const cpg_request *request, cpg_plan *plan) {
  cpg_array **nodes = plan->nodes.items;
  for (int k = 0; k < plan->nodes.count; k++) weigh(nodes[k], request);
  for (int k = plan->nodes.count - 1; k >= 0; k--) place(nodes[k], request, plan);
  for (int k = 0; k < plan->nodes.count; k++) {
    schedule(nodes[k]);
    if (cpg_weighs(nodes[k])) postpone_operand(nodes[k]);
    if (nodes[k]->plan.level_anywhere > plan->levels) plan->levels = nodes[k]->plan.level_anywhere;
  }
}

cpg_status cpg_make_plan(const cpg_request *request, cpg_plan *plan) {
  CPG_TRY(cpg_gather_plan(request, plan));
  if (!plan->stale) cpg_finish_plan(request, plan);
  return CPG_OK;
}
