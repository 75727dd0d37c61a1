/* The life of nodes and buffers. */
#include "node.h"
#include "core/device/profile.h"
#include "storage.h"

/* A pool hands out no less than this, so copying part of a smaller buffer would free nothing. */
enum { LEAST_WASTED_BYTES = 512 };

cpg_backlog_state cpg_backlog = {.round = 1, .statement = 1};

static int evaluations;
static cpg_array *graveyard; /* linked through `newer` */

/* A kernel's nodes die together, far more of them than `malloc` keeps at hand. The sanitizer must
 * see each one freed. */
#ifdef __SANITIZE_ADDRESS__
enum { USUAL_BYTES = 0, MOST_SPARES = 0 };
#else
enum {
  USUAL_BYTES = sizeof(cpg_array) + 3 * sizeof(int64_t) + 2 * sizeof(cpg_edge),
  MOST_SPARES = 512
};
#endif
static cpg_array *spares; /* linked through `newer` */
static int spare_count;

void cpg_free_spare_nodes(void) {
  for (; spare_count > 0; spare_count--) {
    cpg_array *node = spares;
    spares = node->newer;
    free(node);
  }
}

static cpg_array *allocate_node(size_t bytes) {
  if (bytes > USUAL_BYTES) return malloc(bytes);
  cpg_array *node = spares;
  if (!node) {
    cpg_on_trim(cpg_free_spare_nodes);
    return malloc(USUAL_BYTES);
  }
  spares = node->newer;
  spare_count--;
  return node;
}

static void free_node(cpg_array *node) {
  if (!node->has_usual_size || spare_count == MOST_SPARES) {
    free(node);
    return;
  }
  node->newer = spares;
  spares = node;
  spare_count++;
}

uint64_t cpg_new_stamp(void) {
  static uint64_t stamp;
  return ++stamp;
}

cpg_status cpg_new_buffer(size_t bytes, cpg_buffer **out) {
  void *data = NULL;
  CPG_TRY(cpg_allocate(bytes, &data));
  cpg_buffer *buffer = malloc(sizeof *buffer);
  if (!buffer) {
    cpg_free(data, bytes);
    return CPG_FAIL_HOST_MEMORY();
  }
  *buffer = (cpg_buffer){1, bytes, data, {NULL, NULL}};
  *out = buffer;
  return CPG_OK;
}

void cpg_release_buffer(cpg_buffer *buffer) {
  if (!buffer || --buffer->references > (buffer->lender.release != NULL)) return;
  if (buffer->lender.release) {
    cpg_give_back(buffer);
    return;
  }
  cpg_free(buffer->data, buffer->bytes);
  free(buffer);
}

static void link_input(cpg_array *node, cpg_array *input) {
  cpg_edge *edge = &node->inputs[node->input_count++];
  *edge = (cpg_edge){input, node, input->users, &input->users};
  if (edge->next) edge->next->previous = &edge->next;
  input->users = edge;
  if (node->kind == CPG_NODE_VIEW) input->viewed += cpg_least(node->count, input->count);
}

static cpg_status new_node(cpg_node_kind kind, int rank, const int64_t *dims, int64_t count,
                           int input_count, cpg_array *const *inputs, cpg_array **out) {
  size_t per_axis = sizeof(int64_t);
  if (kind == CPG_NODE_VIEW) per_axis += sizeof(int64_t);
  if (kind == CPG_NODE_UPDATE) per_axis += sizeof(cpg_span);
  const size_t bytes = sizeof(cpg_array) + (size_t)rank * per_axis;
  const size_t whole = bytes + (size_t)input_count * sizeof(cpg_edge);
  cpg_array *node = allocate_node(whole);
  if (!node) return CPG_FAIL_HOST_MEMORY();
  *node = (cpg_array){.kind = kind, .rank = rank, .held = 1, .trace.born = cpg_bracket_count};
  node->has_usual_size = whole <= USUAL_BYTES;
  node->inputs = (cpg_edge *)((char *)node + bytes);
  node->place = CPG_IF_PROFILING(cpg_place_now(), 0);
  node->count = count;
  for (int axis = 0; axis < rank; axis++) node->dims[axis] = dims[axis];
  for (int k = 0; k < input_count; k++) link_input(node, inputs[k]);
  *out = node;
  return CPG_OK;
}

cpg_status cpg_new_node(cpg_node_kind kind, const cpg_shape *shape, int input_count,
                        cpg_array *const *inputs, cpg_array **out) {
  CPG_TRY(cpg_check_shape(shape));
  return new_node(kind, shape->rank, shape->dims, cpg_shape_count(shape), input_count, inputs, out);
}

cpg_status cpg_new_node_like(cpg_node_kind kind, const cpg_array *model, int input_count,
                             cpg_array *const *inputs, cpg_array **out) {
  return new_node(kind, model->rank, model->dims, model->count, input_count, inputs, out);
}

static bool in_backlog(const cpg_array *node) { return node->older || cpg_backlog.oldest == node; }

void cpg_join_backlog(cpg_array *node) {
  if (in_backlog(node)) return;
  node->older = cpg_backlog.newest;
  *(node->older ? &node->older->newer : &cpg_backlog.oldest) = node;
  cpg_backlog.newest = node;
}

void cpg_leave_backlog(cpg_array *node) {
  if (!in_backlog(node)) return;
  *(node->older ? &node->older->newer : &cpg_backlog.oldest) = node->newer;
  *(node->newer ? &node->newer->older : &cpg_backlog.newest) = node->older;
  node->older = node->newer = NULL;
  if (node->flags & CPG_COUNTED) cpg_backlog.operations--;
  node->flags &= ~(unsigned)CPG_COUNTED;
}

/* Puts `node` on the list `dying` if nothing refers to it. */
static void check_alive(cpg_array *node, cpg_array **dying) {
  if (node->held > 0 || node->users) return;
  cpg_leave_backlog(node);
  node->newer = *dying;
  *dying = node;
}

static bool is_mostly_unused(const cpg_array *base) {
  return base->kind == CPG_NODE_STORED && base->held == 0 && base->viewed < base->count / 2 &&
         cpg_bytes(base) > LEAST_WASTED_BYTES;
}

bool cpg_wastes_memory(const cpg_array *node) {
  return node->kind == CPG_NODE_VIEW && is_mostly_unused(cpg_input(node, 0));
}

/* They are copied out when the backlog next runs. */
static void enlist_views(const cpg_array *base) {
  for (const cpg_edge *edge = base->users; edge; edge = edge->next)
    if (edge->user->kind == CPG_NODE_VIEW && edge->user->depth > 0 &&
        (edge->user->held > 0 || edge->user->users))
      cpg_join_backlog(edge->user);
}

static void stop_viewing(const cpg_array *view, cpg_array *base) {
  const bool was_unused = is_mostly_unused(base);
  base->viewed -= cpg_least(view->count, base->count);
  if (!was_unused && is_mostly_unused(base)) enlist_views(base);
}

static void drop_inputs(cpg_array *node, cpg_array **dying) {
  if (node->kind == CPG_NODE_CALL && node->call) cpg_leave_call(node);
  for (int k = 0; k < node->input_count; k++) {
    const cpg_edge *edge = &node->inputs[k];
    *edge->previous = edge->next;
    if (edge->next) edge->next->previous = edge->previous;
    if (node->kind == CPG_NODE_VIEW) stop_viewing(node, edge->input);
    check_alive(edge->input, dying);
  }
  node->input_count = 0;
}

static void bury(cpg_array *dying) {
  while (dying) {
    cpg_array *node = dying;
    dying = node->newer;
    drop_inputs(node, &dying);
    if (node->has_derived) cpg_forget_derived(node);
    if (node->pinned_in == cpg_backlog.round) cpg_backlog.pinned_bytes -= (int64_t)cpg_bytes(node);
    cpg_release_buffer(node->buffer);
    if (evaluations == 0) {
      free_node(node);
      continue;
    }
    node->buffer = NULL;
    node->flags |= CPG_DEAD;
    node->newer = graveyard;
    graveyard = node;
  }
}

void cpg_publish(cpg_array *node, cpg_buffer *buffer) {
  cpg_array *dying = NULL;
  cpg_leave_backlog(node);
  cpg_release_buffer(node->buffer);
  drop_inputs(node, &dying);
  node->kind = CPG_NODE_STORED;
  node->buffer = buffer;
  node->depth = 0;
  node->flags &= CPG_BOUNDED | CPG_VALUE_KNOWN | CPG_MULTIPLE;
  bury(dying);
}

void cpg_begin_evaluation(void) { evaluations++; }

bool cpg_evaluating(void) { return evaluations > 0; }

void cpg_end_evaluation(void) {
  if (--evaluations > 0) return;
  while (graveyard) {
    cpg_array *node = graveyard;
    graveyard = node->newer;
    free_node(node);
  }
}

cpg_array *cpg_retain(cpg_array *x) {
  x->held++;
  return x;
}

/* Notes that only pending nodes keep `node` alive now, which is stored or will have to be. */
static void pin(cpg_array *node) {
  /* Running the backlog would not free what a tape has saved. */
  if (node->pinned_in == cpg_backlog.round || node->trace.keepers > 0) return;
  if (is_mostly_unused(node)) enlist_views(node);
  node->pinned_in = cpg_backlog.round;
  cpg_backlog.pinned_bytes += (int64_t)cpg_bytes(node);
}

void cpg_note_pinned(int64_t bytes) { cpg_backlog.pinned_bytes += bytes; }

void cpg_release(cpg_array *x) {
  if (!x || --x->held > 0) return;
  if (x->users && (x->kind == CPG_NODE_STORED || x->kind == CPG_NODE_CALL)) pin(x);
  cpg_array *dying = NULL;
  check_alive(x, &dying);
  bury(dying);
}
