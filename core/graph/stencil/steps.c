/* Finds repeating stages in a plan, and runs several in a launch. Whatever this leaves pending, the
 * plan's own kernels compute, with the same bits. */
#include "core/device/profile.h"
#include "core/graph/precision.h"
#include "core/graph/replay/replay.h"
#include "stage.h"

enum {
  LEAST_POINTS = 1 << 14,
  LEAST_STAGES = 3,
  MOST_STAGES = 256,
  MOST_PERIOD = 6,
  LEAST_STRIP = 4
};

/* The points that tiles may compute for each one that they keep, by rank. */
static const double MOST_OVERLAP[] = {1.2, 1.7, 2.9};

typedef struct {
  cpg_array *node;
  int first, length; /* of its terms; none if it is no stage after all */
} stage;

static struct {
  cpg_lattice lattice;
  stage stages[MOST_STAGES];
  int count, next;
  cpg_stage_terms terms;
  cpg_stencil stencil; /* with a period of 0 until one is found */
  /* For each phase, the stage that it was taken from, and its first order. */
  int models[MOST_PERIOD], starts[MOST_PERIOD];
  cpg_stencil_run run;
  cpg_array *history[CPG_STENCIL_DEPTH];
} found;

static bool may_be_stage(const cpg_array *node) {
  return node->plan.store && node->count >= LEAST_POINTS &&
         (cpg_is_elementwise(node) || node->kind == CPG_NODE_UPDATE);
}

/* The middle one, unless it has a shape of its own, as where a gradient turns back. */
static const cpg_array *typical_stage(int count) {
  const cpg_array *middle = found.stages[count / 2].node;
  for (int k = 0; k < count; k++)
    if (k != count / 2 && cpg_dim(found.stages[k].node, 0) == cpg_dim(middle, 0)) return middle;
  return found.stages[count / 2 + 1].node;
}

static void list_stages(const cpg_plan *plan) {
  int count = 0;
  found.count = found.next = found.terms.count = found.stencil.period = 0;
  for (int k = 0; k < plan->nodes.count && count < MOST_STAGES; k++)
    if (may_be_stage(plan->nodes.items[k])) found.stages[count++].node = plan->nodes.items[k];
  if (count < LEAST_STAGES || !cpg_lattice_of(typical_stage(count), &found.lattice)) return;
  /* Such a card is bound by its arithmetic, of which tiles do more. */
  if (cpg_real_dtype(found.lattice.model->dtype) == CPG_FLOAT64 && cpg_doubles_are_slow()) return;
  for (int k = 0; k < count; k++) {
    cpg_array *node = found.stages[k].node;
    if (!cpg_fits_lattice(&found.lattice, node)) continue;
    const int first = found.terms.count;
    (void)cpg_read_stage(&found.lattice, node, &found.terms);
    found.stages[found.count] = (stage){node, first, found.terms.count - first};
    node->plan.stage = ++found.count;
  }
}

static const cpg_stage_term *terms_of(int k) { return &found.terms.items[found.stages[k].first]; }

/* Its number, or -1. */
static int as_stage(const cpg_array *node) {
  const int k = node->plan.stage - 1;
  return k >= 0 && k < found.count && found.stages[k].node == node ? k : -1;
}

static bool are_alike(int a, int b) {
  if (found.stages[a].length != found.stages[b].length) return false;
  for (int k = 0; k < found.stages[a].length; k++)
    if (memcmp(&terms_of(a)[k].order, &terms_of(b)[k].order, sizeof(cpg_stencil_order)) != 0)
      return false;
  return found.stages[a].length > 0;
}

/* The order that a term of stage `k` stands for, but for its word. */
static cpg_stencil_order settled(int k, const cpg_stage_term *term) {
  cpg_stencil_order order = term->order;
  if (order.code != CPG_STENCIL_NEIGHBOUR) return order;
  const int source = as_stage(term->node);
  if (source >= 0 && k - source <= CPG_STENCIL_DEPTH) {
    order.back = k - source;
  } else {
    order.code = CPG_STENCIL_LOAD;
    memset(order.offset, 0, sizeof order.offset);
  }
  return order;
}

static uint64_t hash_of(int k) {
  uint64_t hash = 0;
  for (int j = 0; j < found.stages[k].length; j++) {
    const cpg_stencil_order order = settled(k, &terms_of(k)[j]);
    hash = cpg_mix(hash, (uint64_t)(order.variant ? order.variant->number : 0));
    for (int axis = 0; axis < CPG_STENCIL_AXES; axis++)
      hash = cpg_mix(hash, 16 * (uint64_t)order.back + (uint64_t)order.offset[axis]);
  }
  return hash;
}

/* Makes the stencil from the period that ends before stage `end`. It starts at the same stage of a
 * loop wherever the plan was cut, so that one kernel serves. */
static bool take_period(int end, int period) {
  cpg_stencil *stencil = &found.stencil;
  int turn = 0;
  for (int k = 1; k < period; k++)
    if (hash_of(end - period + k) < hash_of(end - period + turn)) turn = k;
  memset(stencil, 0, offsetof(cpg_stencil, orders));
  for (int phase = 0; phase < period; phase++) {
    const int k = end - period + (turn + phase) % period;
    if (stencil->length + found.stages[k].length > CPG_STENCIL_ORDERS) return false;
    found.models[phase] = k;
    found.starts[phase] = (int)stencil->length;
    for (int j = 0, words = 0; j < found.stages[k].length; j++) {
      cpg_stencil_order *order = &stencil->orders[stencil->length++];
      *order = settled(k, &terms_of(k)[j]);
      order->word = words;
      words += cpg_count_stage_words(&found.lattice, order->code);
      stencil->stage_words = (int)cpg_greatest(stencil->stage_words, words);
      stencil->depth = (int)cpg_greatest(stencil->depth, order->back);
      for (int axis = 0; axis < CPG_STENCIL_AXES; axis++)
        stencil->reach = (int)cpg_greatest(stencil->reach, abs(order->offset[axis]));
    }
  }
  stencil->dtype = found.lattice.model->dtype;
  stencil->rank = found.lattice.rank;
  if (stencil->reach == 0 || cpg_tile_of(stencil).strip < LEAST_STRIP) return false;
  stencil->period = period;
  return true;
}

static int phase_of(int k) {
  const int period = found.stencil.period;
  return ((k - found.models[0]) % period + period) % period;
}

static const cpg_stencil_order *orders_of(int k) {
  return &found.stencil.orders[found.starts[phase_of(k)]];
}

/* Whether stage `k` is the stencil's, in a launch that starts with the next one. Fills its words.
 * If it does not need those before it, all or part of it may have run, and overwritten its inputs.
 */
static bool follows(int k, cpg_word *words) {
  if (cpg_has_run(found.stages[k].node) || !are_alike(k, found.models[phase_of(k)])) return false;
  for (int j = 0; j < found.stages[k].length; j++) {
    const cpg_stencil_order *order = &orders_of(k)[j];
    const cpg_stage_term *term = &terms_of(k)[j];
    if (!term->node) continue;
    if ((term->node->flags & CPG_DEAD) ||
        !cpg_fill_stage_words(&found.lattice, term, order->code, words + order->word))
      return false;
    if (order->code != CPG_STENCIL_NEIGHBOUR) continue;
    const int source = k - order->back;
    cpg_array **past = source < found.next ? &found.history[found.next - source - 1] : NULL;
    if (past && !*past && term->node->kind == CPG_NODE_STORED) *past = term->node;
    if (term->node != (past ? *past : found.stages[source].node)) return false;
  }
  return true;
}

/* How many stages follow from the next one. Fills the words of as many as have room. */
static int count_following(void) {
  cpg_word spare[CPG_STENCIL_WORDS];
  const int64_t each = found.stencil.stage_words;
  int count = 0;
  memset(found.history, 0, sizeof found.history);
  while (found.next + count < found.count && each <= CPG_STENCIL_WORDS &&
         follows(found.next + count,
                 (count + 1) * each <= CPG_STENCIL_WORDS ? &found.run.words[count * each] : spare))
    count++;
  return count;
}

static int find_following(void) {
  int count = found.stencil.period > 0 ? count_following() : 0;
  for (int period = 1; count < 2 && period <= MOST_PERIOD; period++) {
    int end = found.next + period;
    while (end < found.count && are_alike(end, end - period)) end++;
    if (end < found.next + 2 * period || !take_period(end, period)) continue;
    count = count_following();
    if (count < 2 * period) count = found.stencil.period = 0;
  }
  return count;
}

typedef struct {
  int before[CPG_STENCIL_AXES], after[CPG_STENCIL_AXES];
} margins;

/* Sets the margins that tiles have lost after each stage, and gives how many stages are worth it.
 */
static int find_margins(int count, margins *lost) {
  const cpg_stencil_tile tile = cpg_tile_of(&found.stencil);
  margins own[MOST_STAGES];
  for (int k = 0; k < count; k++) {
    own[k] = (margins){{0}, {0}};
    lost[k] = k > 0 ? lost[k - 1] : own[k];
    double kept = 1;
    for (int axis = 0; axis < found.lattice.rank; axis++) {
      for (const cpg_stencil_order *order = orders_of(found.next + k);
           order->code != CPG_STENCIL_RESULT; order++) {
        if (order->code != CPG_STENCIL_NEIGHBOUR) continue;
        const margins source = k >= order->back ? own[k - order->back] : (margins){{0}, {0}};
        own[k].before[axis] =
            (int)cpg_greatest(own[k].before[axis], source.before[axis] - order->offset[axis]);
        own[k].after[axis] =
            (int)cpg_greatest(own[k].after[axis], source.after[axis] + order->offset[axis]);
      }
      const int before = lost[k].before[axis] =
          (int)cpg_greatest(lost[k].before[axis], own[k].before[axis]);
      const int after = lost[k].after[axis] =
          (int)cpg_greatest(lost[k].after[axis], own[k].after[axis]);
      if (cpg_greatest(before, after) > CPG_STENCIL_MARGIN || before + after >= tile.dims[axis])
        return k;
      kept *= 1 - (double)(before + after) / tile.dims[axis];
    }
    if (kept * MOST_OVERLAP[found.lattice.rank - 1] < 1 ||
        (k + 1) * found.stencil.stage_words > CPG_STENCIL_WORDS)
      return k;
  }
  return count;
}

/* Whether anything but the stages before `end` has need of `node`. */
static bool is_needed_after(cpg_array *node, int end, uint64_t visit) {
  if (node->held > 0) return true;
  for (const cpg_edge *edge = node->users; edge; edge = edge->next) {
    cpg_array *user = edge->user;
    if (user->visited == visit || (as_stage(user) >= 0 && as_stage(user) < end)) continue;
    user->visited = visit;
    if (user->plan.stamp != node->plan.stamp || user->plan.store ||
        is_needed_after(user, end, visit))
      return true;
  }
  return false;
}

static bool is_output(int k, int end) {
  return is_needed_after(found.stages[k].node, end, cpg_new_stamp());
}

static void describe(cpg_stencil_array *array, const cpg_array *node, const cpg_buffer *buffer) {
  *array = (cpg_stencil_array){buffer ? buffer->data : NULL, {1, 1, 1}};
  for (int k = 0; k < found.lattice.rank && buffer; k++)
    array->dims[k] = (int)cpg_dim(node, found.lattice.axes[k]);
}

static cpg_status launch(void *kernel, int count, const margins *lost) {
  cpg_stencil_run *run = &found.run;
  cpg_buffer *buffers[CPG_STENCIL_DEPTH] = {NULL};
  const int end = found.next + count;
  bool room = true;
  run->stages = count;
  run->phase = phase_of(found.next);
  memcpy(run->before, lost->before, sizeof run->before);
  memcpy(run->after, lost->after, sizeof run->after);
  memset(run->extents, 0, sizeof run->extents);
  for (int k = 0; k < found.stencil.depth; k++) {
    const cpg_array *last = k < count ? found.stages[end - 1 - k].node : NULL;
    if (last && room && is_output(end - 1 - k, end))
      room = cpg_new_buffer(cpg_bytes(last), &buffers[k]) == CPG_OK;
    describe(&run->in[k], found.history[k], found.history[k] ? found.history[k]->buffer : NULL);
    describe(&run->out[k], last, buffers[k]);
    for (int axis = 0; axis < CPG_STENCIL_AXES; axis++)
      run->extents[axis] = (int)cpg_greatest(run->extents[axis], run->out[k].dims[axis]);
  }
  if (room && cpg_profiling) {
    cpg_charge_next_launch(found.stages[end - 1].node->place);
    cpg_count_work(count * found.lattice.model->count,
                   cpg_real_dtype(found.stencil.dtype) == CPG_FLOAT64);
  }
  /* One stage at a time needs less memory. */
  const cpg_status status = room ? cpg_launch_stencil(kernel, &found.stencil, run) : CPG_OK;
  for (int k = found.stencil.depth - 1; k >= 0; k--)
    if (buffers[k] && room && status == CPG_OK)
      cpg_publish(found.stages[end - 1 - k].node, buffers[k]);
    else
      cpg_release_buffer(buffers[k]);
  if (!room) found.count = 0;
  return status;
}

/* Sets `*ran` if there may be more to do at once. */
static cpg_status run_next(bool *ran) {
  margins lost[MOST_STAGES];
  const int following = find_following(), most = following < 2 ? 0 : find_margins(following, lost);
  if (most < 2) return CPG_OK;
  int count = (int)cpg_divide_up(following, cpg_divide_up(following, most));
  /* A tile keeps only the latest stages. */
  for (int k = count - found.stencil.depth - 1; k >= 0; k--)
    if (k < count - found.stencil.depth && is_output(found.next + k, found.next + count)) {
      count = k + 1;
      k = count - found.stencil.depth;
    }
  if (count < 2) return CPG_OK;
  void *kernel = NULL;
  cpg_spoil_recording();
  CPG_TRY(cpg_prepare_stencil(&found.stencil, following * found.lattice.model->count, &kernel));
  *ran = kernel != NULL;
  if (kernel) return launch(kernel, count, &lost[count - 1]);
  found.count = 0;
  return CPG_OK;
}

cpg_status cpg_run_stencils(const cpg_plan *plan, int level) {
  if (plan->levels < LEAST_STAGES || plan->alone) return CPG_OK;
  if (level == 0) list_stages(plan);
  for (bool ran = true; ran;) {
    ran = false;
    while (found.next < found.count && cpg_has_run(found.stages[found.next].node)) found.next++;
    if (found.next + 2 <= found.count) CPG_TRY(run_next(&ran));
  }
  return CPG_OK;
}
