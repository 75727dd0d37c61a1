#include "signature.h"

enum {
  MOST_WORDS_OF_NODE = 16 + 8 * CPG_MAX_RANK,
  MOST_LOOKS = 8, /* at the users of a node */
  MOST_COUNT = 1 << 30,
  HEEDED_FLAGS = CPG_SPECULATIVE | CPG_RESHAPE | CPG_COVERS | CPG_ASKED
};

static bool is_vector(const cpg_array *node) {
  int axis = 0;
  while (axis + 1 < node->rank && node->dims[axis] == 1) axis++;
  return node->count == 1 || node->dims[axis] == node->count;
}

static int64_t common_length(const cpg_nodes *nodes) {
  int64_t length = 0;
  for (int k = 0; k < nodes->count; k++) {
    const cpg_array *node = nodes->items[k];
    const cpg_array *over = node->kind == CPG_NODE_REDUCE ? cpg_input(node, 0) : node;
    if (node->kind == CPG_NODE_TAKE || node->kind == CPG_NODE_UPDATE || cpg_is_product(node) ||
        !is_vector(over))
      return 0;
    if (over->count == 1) continue;
    if (length != 0 && over->count != length) return 0;
    length = over->count;
  }
  return length;
}

static uint64_t marked(const cpg_signature *signature, int64_t length) {
  return length == signature->length ? UINT64_MAX : (uint64_t)length;
}

/* 0 if only the plan reads the node, else 1, or 2 if it has too many users to tell. */
static uint64_t other_users(const cpg_array *node) {
  int looks = 0;
  for (const cpg_edge *edge = node->users; edge; edge = edge->next)
    if (edge->user->plan.stamp != node->plan.stamp || ++looks > MOST_LOOKS)
      return 1 + (looks > MOST_LOOKS);
  return 0;
}

static uint64_t *describe(const cpg_signature *signature, const cpg_array *node, uint64_t *word) {
  const bool pending = node->kind != CPG_NODE_STORED;
  *word++ = node->kind | (uint64_t)node->dtype << 8 | (uint64_t)node->rank << 16 |
            (uint64_t)(node->flags & HEEDED_FLAGS) << 32 | (uint64_t)node->plan.required << 24 |
            (uint64_t)(pending && node->held > 0) << 25 | (pending ? other_users(node) << 26 : 0) |
            (uint64_t)(cpg_wastes_memory(node) && node->lent_until < cpg_backlog.statement) << 28;
  for (int axis = 0; axis < node->rank; axis++) *word++ = marked(signature, node->dims[axis]);
  return word;
}

static uint64_t *describe_work(const cpg_signature *signature, cpg_array *node, uint64_t *word) {
  switch (node->kind) {
  case CPG_NODE_MAP:
    *word++ = (uintptr_t)node->map.typing.variant;
    *word++ = (uintptr_t)node->map.typing.outside_domain;
    break;
  case CPG_NODE_VIEW:
    if (!cpg_views_memory(node)) *word++ = (uint64_t)node->offset;
    for (int axis = 0; axis < node->rank; axis++) *word++ = (uint64_t)cpg_strides(node)[axis];
    break;
  case CPG_NODE_UPDATE:
    for (int axis = 0; axis < node->rank; axis++) {
      *word++ = (uint64_t)cpg_spans(node)[axis].step;
      *word++ = (uint64_t)cpg_spans(node)[axis].count;
    }
    break;
  case CPG_NODE_REDUCE: *word++ = node->reduction; __attribute__((fallthrough));
  case CPG_NODE_TAKE:
    *word++ = marked(signature, node->layout.inner);
    *word++ = marked(signature, node->layout.length);
    *word++ = marked(signature, node->layout.outer);
    break;
  case CPG_NODE_SPARSE_PRODUCT:
    *word++ = node->line;
    memcpy(word++, &node->scale, sizeof node->scale);
    break;
  default: break;
  }
  return word;
}

static bool admit(cpg_signature *signature, cpg_array *node) {
  if (signature->member_count == CPG_MOST_MEMBERS || node->count >= MOST_COUNT ||
      cpg_is_complex(node->dtype) || cpg_weighs(node))
    return false;
  signature->members[signature->member_count++] = node;
  node->plan.member = signature->member_count;
  return true;
}

bool cpg_sign(const cpg_request *request, const cpg_plan *plan, cpg_signature *signature) {
  uint64_t *word = signature->words;
  signature->member_count = 0;
  signature->length = common_length(&plan->nodes);
  /* The planner has its thresholds of size. */
  const int magnitude = signature->length ? 64 - __builtin_clzll((uint64_t)signature->length) : 0;
  *word++ = request->demand | (uint64_t)request->for_call << 8 | (uint64_t)magnitude << 16;
  for (int k = 0; k < plan->nodes.count; k++) {
    cpg_array *node = plan->nodes.items[k];
    uint64_t inputs = 0;
    if (word + MOST_WORDS_OF_NODE > signature->words + CPG_SIGNATURE_WORDS) return false;
    for (int j = 0; j < node->input_count; j++) {
      cpg_array *input = cpg_input(node, j);
      if (input->plan.member == 0) {
        if (!admit(signature, input)) return false;
        word = describe(signature, input, word);
      }
      inputs = inputs << 16 | (uint64_t)input->plan.member;
    }
    if (!admit(signature, node)) return false;
    word = describe_work(signature, node, describe(signature, node, word));
    *word++ = inputs;
  }
  signature->word_count = (int)(word - signature->words);
  /* Sums of sums, which need no multiplication to wait for. */
  uint64_t sum = 0, sums = 0;
  for (int k = 0; k < signature->word_count; k++) sums += sum += signature->words[k] ^ sums >> 23;
  signature->hash = cpg_mix(cpg_mix(0, sum), sums);
  return true;
}
