#include "stage.h"

enum {
  MOST_REACH = 4,
  MOST_DIFFERENCE = 8, /* between the lengths of a stage and of the lattice */
  MOST_COST = 48,
  MOST_TERMS = 96,
  MOST_VISITS = 4 * MOST_TERMS,
  FAILED = CPG_NO_VALUE
};

/* Where a node is read. A `spread` one may be shorter than its reader, and is then broadcast. */
typedef struct {
  int64_t at[CPG_STENCIL_AXES];
  bool spread;
} place;

static struct {
  const cpg_lattice *lattice;
  cpg_array *root;
  cpg_stage_terms *terms;
  int first, cost, visits;
  uint64_t stamp;
  place places[MOST_VISITS];
} current;

bool cpg_lattice_of(const cpg_array *model, cpg_lattice *lattice) {
  static const int64_t least_lengths[] = {1, 48, 16}; /* to fill most of a tile */
  *lattice = (cpg_lattice){.model = model};
  for (int axis = 0; axis < model->rank; axis++) {
    if (model->dims[axis] == 1) continue;
    if (lattice->rank == CPG_STENCIL_AXES) return false;
    lattice->axes[lattice->rank++] = axis;
  }
  for (int k = 0; k < lattice->rank; k++)
    if (model->dims[lattice->axes[k]] < least_lengths[lattice->rank - 1]) return false;
  return lattice->rank > 0 && model->count < INT32_MAX / 4;
}

static bool keeps_to_axes(const cpg_lattice *lattice, const cpg_array *x) {
  int64_t count = 1;
  for (int k = 0; k < lattice->rank; k++) count *= cpg_dim(x, lattice->axes[k]);
  return count == x->count;
}

bool cpg_fits_lattice(const cpg_lattice *lattice, const cpg_array *x) {
  for (int k = 0; k < lattice->rank; k++)
    if (llabs(cpg_dim(x, lattice->axes[k]) - cpg_dim(lattice->model, lattice->axes[k])) >
        MOST_DIFFERENCE)
      return false;
  return x->dtype == lattice->model->dtype && keeps_to_axes(lattice, x);
}

static cpg_stage_term *term_at(int value) { return &current.terms->items[current.first + value]; }

/* Gives an earlier term instead, if it computes the same. */
static int emit(cpg_stage_term term) {
  const int count = current.terms->count - current.first;
  for (int k = 0; k < count; k++)
    if (memcmp(term_at(k), &term, sizeof term) == 0) return k;
  current.cost += term.order.variant ? term.order.variant->cost : 1;
  return count < MOST_TERMS && CPG_PUSH(*current.terms, term) ? count : FAILED;
}

static int emit_leaf(cpg_stencil_code code, cpg_dtype dtype, cpg_array *node, const place *where) {
  cpg_stage_term term = {
      {NULL, code, dtype, {CPG_NO_VALUE, CPG_NO_VALUE, CPG_NO_VALUE}, 0, 0, {0}}, node, {0}};
  for (int k = 0; k < current.lattice->rank && code != CPG_STENCIL_CONSTANT; k++) {
    term.at[k] = where->at[k];
    if (code == CPG_STENCIL_NEIGHBOUR) term.order.offset[k] = (int)where->at[k];
  }
  return emit(term);
}

static int emit_step(cpg_stencil_code code, cpg_dtype dtype, const cpg_variant *variant, int count,
                     const int *in) {
  cpg_stage_term term = {
      .order = {variant, code, dtype, {CPG_NO_VALUE, CPG_NO_VALUE, CPG_NO_VALUE}, 0, 0, {0}}};
  for (int k = 0; k < count; k++)
    if ((term.order.in[k] = in[k]) == FAILED) return FAILED;
  return emit(term);
}

static int emit_cast(int value, cpg_dtype dtype) {
  if (value == FAILED || term_at(value)->order.dtype == dtype) return value;
  return emit_step(CPG_STENCIL_APPLY, dtype, cpg_find_cast(term_at(value)->order.dtype, dtype), 1,
                   &value);
}

static int read_node(cpg_array *node, place where);

static int read_as(cpg_array *node, place where, cpg_dtype dtype) {
  if (node->kind == CPG_NODE_CONSTANT) return emit_leaf(CPG_STENCIL_CONSTANT, dtype, node, &where);
  return emit_cast(read_node(node, where), dtype);
}

static int read_operand(const cpg_array *node, int k, place where, cpg_dtype dtype) {
  where.spread |= cpg_input(node, k)->count != node->count;
  return read_as(cpg_input(node, k), where, dtype);
}

static int read_elementwise(const cpg_array *node, place where) {
  const cpg_variant *variant = node->kind == CPG_NODE_MAP ? node->map.typing.variant : NULL;
  const bool selects = node->kind == CPG_NODE_SELECT;
  if (!variant && !selects) return read_operand(node, 0, where, node->dtype);
  const int count = selects ? 3 : variant->arity;
  int in[3];
  for (int k = 0; k < count; k++) {
    const cpg_dtype dtype = !selects ? variant->operands[k] : k == 0 ? CPG_BOOL : node->dtype;
    if ((in[k] = read_operand(node, k, where, dtype)) == FAILED) return FAILED;
  }
  if (selects) return emit_step(CPG_STENCIL_SELECT, node->dtype, NULL, count, in);
  return emit_cast(emit_step(CPG_STENCIL_APPLY, variant->result, variant, count, in), node->dtype);
}

static bool is_in_memory(const cpg_array *node) {
  return node->kind == CPG_NODE_STORED || (node->plan.store && node != current.root);
}

/* Moves `where` into the view's input, if the view is a box of that. */
static bool enter_box(cpg_array *view, place *where) {
  const cpg_array *base = cpg_input(view, 0);
  if (where->spread || !keeps_to_axes(current.lattice, base)) return false;
  int64_t stride = 1;
  for (int k = 0; k < current.lattice->rank; k++) {
    const int axis = current.lattice->axes[k];
    const int64_t length = cpg_dim(view, axis), start = view->offset / stride % cpg_dim(base, axis);
    if ((length > 1 && cpg_strides(view)[axis] != stride) || start + length > cpg_dim(base, axis))
      return false;
    where->at[k] += start;
    stride *= cpg_dim(base, axis);
  }
  return true;
}

static bool is_near(const cpg_array *x, const place *where) {
  for (int k = 0; k < current.lattice->rank; k++)
    if (llabs(where->at[k]) > MOST_REACH) return false;
  return !where->spread && cpg_fits_lattice(current.lattice, x);
}

static int emit_load(cpg_array *node, const cpg_array *base, const place *where) {
  return base->count < INT32_MAX / 4 ? emit_leaf(CPG_STENCIL_LOAD, base->dtype, node, where)
                                     : FAILED;
}

static int read_view(cpg_array *view, place where) {
  cpg_array *base = cpg_input(view, 0);
  place inside = where;
  if (enter_box(view, &inside) && (!is_in_memory(base) || is_near(base, &inside)))
    return read_as(base, inside, view->dtype);
  return is_in_memory(base) ? emit_cast(emit_load(view, base, &where), view->dtype) : FAILED;
}

static int read_update(cpg_array *node, place where) {
  cpg_array *value = cpg_input(node, 1);
  place inside = {.spread = value->count == 1};
  if (where.spread) return FAILED;
  for (int k = 0; k < current.lattice->rank; k++) {
    const int axis = current.lattice->axes[k];
    const cpg_span span = axis < node->rank ? cpg_spans(node)[axis] : (cpg_span){0, 1, 1};
    if (span.step != 1 || (!inside.spread && cpg_dim(value, axis) != span.count)) return FAILED;
    inside.at[k] = where.at[k] - span.start;
  }
  int in[3] = {emit_leaf(CPG_STENCIL_WITHIN, CPG_BOOL, node, &where)};
  if ((in[1] = read_as(value, inside, node->dtype)) == FAILED) return FAILED;
  in[2] = read_as(cpg_input(node, 0), where, node->dtype);
  return emit_step(CPG_STENCIL_SELECT, node->dtype, NULL, 3, in);
}

static int read_kind(cpg_array *node, place where) {
  if (is_in_memory(node))
    return is_near(node, &where) ? emit_leaf(CPG_STENCIL_NEIGHBOUR, node->dtype, node, &where)
                                 : emit_load(node, node, &where);
  if (cpg_is_elementwise(node)) return read_elementwise(node, where);
  if (node->kind == CPG_NODE_VIEW) return read_view(node, where);
  return node->kind == CPG_NODE_UPDATE ? read_update(node, where) : FAILED;
}

static int read_node(cpg_array *node, place where) {
  const place *last =
      node->kernel.stamp == current.stamp ? &current.places[node->kernel.place] : NULL;
  if (last && last->spread == where.spread && memcmp(last->at, where.at, sizeof where.at) == 0)
    return node->kernel.value;
  if (current.visits == MOST_VISITS) return FAILED;
  const int visit = current.visits++;
  current.places[visit] = where;
  const int value = read_kind(node, where);
  node->kernel = (cpg_kernel_notes){.stamp = current.stamp, .place = visit, .value = value};
  return value;
}

bool cpg_read_stage(const cpg_lattice *lattice, cpg_array *node, cpg_stage_terms *terms) {
  if (node->flags & CPG_SPECULATIVE) return false;
  current.lattice = lattice;
  current.root = node;
  current.terms = terms;
  current.first = terms->count;
  current.cost = current.visits = 0;
  current.stamp = cpg_new_stamp();
  const int value = read_as(node, (place){.spread = false}, node->dtype);
  if (emit_step(CPG_STENCIL_RESULT, node->dtype, NULL, 1, &value) != FAILED &&
      current.cost <= MOST_COST)
    return true;
  terms->count = current.first;
  return false;
}

int cpg_count_stage_words(const cpg_lattice *lattice, cpg_stencil_code code) {
  if (code == CPG_STENCIL_CONSTANT) return CPG_SCALAR_WORDS;
  if (code == CPG_STENCIL_WITHIN) return 2 * lattice->rank;
  return code == CPG_STENCIL_LOAD ? 1 + 3 * lattice->rank : 0;
}

static bool fill_load(const cpg_lattice *lattice, const cpg_stage_term *term, cpg_word *words) {
  cpg_array *x = term->node;
  const bool views = x->kind == CPG_NODE_VIEW && !x->plan.store;
  const cpg_array *base = views ? cpg_input(x, 0) : x;
  if (base->kind != CPG_NODE_STORED) return false;
  (words++)->in = (const char *)base->buffer->data +
                  (views ? x->offset : 0) * (int64_t)cpg_dtype_size(base->dtype);
  for (int64_t k = 0, stride = 1; k < lattice->rank; k++) {
    const int64_t length = cpg_dim(x, lattice->axes[k]);
    (words++)->i64 = term->at[k];
    (words++)->i64 = length;
    (words++)->i64 = views && length > 1 ? cpg_strides(x)[lattice->axes[k]] : stride;
    stride *= length;
  }
  return true;
}

bool cpg_fill_stage_words(const cpg_lattice *lattice, const cpg_stage_term *term,
                          cpg_stencil_code code, cpg_word *words) {
  cpg_array *node = term->node;
  if (code == CPG_STENCIL_CONSTANT) {
    const cpg_scalar value = cpg_cast_scalar(&node->value, node->dtype, term->order.dtype);
    memcpy(words, &value, sizeof value);
  }
  for (int k = 0; code == CPG_STENCIL_WITHIN && k < lattice->rank; k++) {
    const cpg_span span =
        lattice->axes[k] < node->rank ? cpg_spans(node)[lattice->axes[k]] : (cpg_span){0, 1, 1};
    (words++)->i64 = span.start - term->at[k];
    (words++)->i64 = span.count;
  }
  return code != CPG_STENCIL_LOAD || fill_load(lattice, term, words);
}
