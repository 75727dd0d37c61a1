/* The rules of the operations that only move elements. */
#include "tape.h"

/* A slice up to this part of an array is added where it lies, so that a loop over the elements
 * costs the same backwards as forwards. */
enum { SMALL_PART = 8 };
enum { LEAST_STENCIL = 1 << 12, MOST_MARGIN = 4, MOST_LOOKS = 16 };

static cpg_array *zero_for(cpg_scope *s, const cpg_array *x) {
  return cpg_in_zeros_for(s, x, (cpg_shape){0});
}

static void pull_same(cpg_scope *s, const cpg_backward *b) {
  (void)s;
  b->gradients[0] = b->given[0];
}

const cpg_derivative cpg_same_derivative = {.name = "copy", .pull = pull_same};

cpg_status cpg_taped_reshape(cpg_array *x, const cpg_shape *shape, cpg_array **out) {
  const cpg_bracket bracket = cpg_pause_tapes();
  return CPG_END_RULE(bracket, cpg_reshape(x, shape, out), &cpg_same_derivative, NULL, out, x);
}

cpg_status cpg_taped_broadcast(cpg_array *x, const cpg_shape *shape, cpg_array **out) {
  const cpg_bracket bracket = cpg_pause_tapes();
  return CPG_END_RULE(bracket, cpg_broadcast(x, shape, out), &cpg_same_derivative, NULL, out, x);
}

static void pull_select(cpg_scope *s, const cpg_backward *b) {
  cpg_array *g = b->given[0], *zero = zero_for(s, g);
  if (b->wanted[1]) b->gradients[1] = cpg_in_select(s, b->in[0], g, zero);
  if (b->wanted[2]) b->gradients[2] = cpg_in_select(s, b->in[0], zero, g);
}

cpg_status cpg_taped_select(cpg_array *mask, cpg_array *a, cpg_array *b, cpg_array **out) {
  CPG_DERIVATIVE(rule, "select", 0, pull_select, CPG_SAVES_INPUT(0));
  const cpg_bracket bracket = cpg_pause_tapes();
  return CPG_END_RULE(bracket, cpg_select(mask, a, b, out), &rule, NULL, out, mask, a, b);
}

typedef struct {
  int rank, order[CPG_MAX_RANK];
} permutation;

static void pull_permutation(cpg_scope *s, const cpg_backward *b) {
  const permutation *inverse = b->parameters;
  b->gradients[0] = CPG_IN(s, cpg_permute, b->given[0], inverse->rank, inverse->order);
}

cpg_status cpg_taped_permute(cpg_array *x, int rank, const int *order, cpg_array **out) {
  CPG_DERIVATIVE(rule, "permute", sizeof(permutation), pull_permutation, 0);
  const cpg_bracket bracket = cpg_pause_tapes();
  const cpg_status status = cpg_permute(x, rank, order, out);
  permutation inverse = {.rank = rank};
  for (int axis = 0; axis < rank && status == CPG_OK; axis++) inverse.order[order[axis]] = axis;
  return CPG_END_RULE(bracket, status, &rule, &inverse, out, x);
}

typedef struct {
  cpg_span spans[CPG_MAX_RANK];
} box;

/* A loop over elements makes many entries, so those of the usual ranks keep only so many spans. */
enum { USUAL_RANK = 3 };

static box box_of(int rank, const cpg_span *spans) {
  box whole = {0};
  memcpy(whole.spans, spans, (size_t)rank * sizeof *spans);
  return whole;
}

static bool pads_with_zeros(cpg_array *node, const cpg_array *g, const cpg_shape *shape,
                            const box *inside) {
  if (node->kind != CPG_NODE_UPDATE || cpg_input(node, 1) != g || !cpg_has_shape(node, shape))
    return false;
  const cpg_array *old = cpg_input(node, 0);
  return old->kind == CPG_NODE_CONSTANT && !cpg_has_parts(old) && (old->flags & CPG_BOUNDED) &&
         old->lowest == 0 && old->highest == 0 &&
         memcmp(cpg_spans(node), inside->spans, (size_t)shape->rank * sizeof(cpg_span)) == 0;
}

/* The slices of a stencil mostly get one gradient. With zeros around it, they are all slices of
 * that, and the backward step is a stencil with no more tests than the forward one. Gives NULL for
 * any other slice. */
static cpg_array *shifted_back(cpg_scope *s, cpg_array *g, const cpg_shape *shape,
                               const box *part) {
  if (cpg_stopped(s) || cpg_taping || g->count < LEAST_STENCIL || g->rank != shape->rank ||
      g->count == cpg_shape_count(shape))
    return NULL;
  box inside = {0}, window = {0};
  cpg_shape wide = *shape;
  for (int axis = 0; axis < shape->rank; axis++) {
    const cpg_span span = part->spans[axis];
    const int64_t margin = shape->dims[axis] - span.count;
    if (margin > MOST_MARGIN || (span.step != 1 && span.count > 1)) return NULL;
    wide.dims[axis] += margin;
    inside.spans[axis] = (cpg_span){margin, 1, span.count};
    window.spans[axis] = (cpg_span){margin - span.start, 1, shape->dims[axis]};
  }
  int looks = 0;
  for (const cpg_edge *edge = g->users; edge && looks++ < MOST_LOOKS; edge = edge->next)
    if (pads_with_zeros(edge->user, g, &wide, &inside)) {
      cpg_array *shared = cpg_in_also(s, edge->user);
      return CPG_IN(s, cpg_slice, shared, window.spans);
    }
  cpg_array **padded = cpg_reference_to(s, cpg_in_zeros_for(s, g, wide));
  CPG_DO(s, cpg_assign(padded, inside.spans, g));
  return CPG_IN(s, cpg_slice, *padded, window.spans);
}

static void pull_slice(cpg_scope *s, const cpg_backward *b) {
  const cpg_shape shape = cpg_input_shape(b, 0);
  box part = box_of(shape.rank, b->parameters);
  cpg_array *g = b->given[0], **sum = cpg_sum_so_far(b, 0);
  for (int axis = 0; axis < shape.rank; axis++) {
    if (part.spans[axis].step != 0) continue;
    if (part.spans[axis].count > 1) g = cpg_in_reduce(s, CPG_SUM, g, axis);
    part.spans[axis] = (cpg_span){part.spans[axis].start, 1, 1};
  }
  if (*sum && cpg_count(g) <= (*sum)->count / SMALL_PART) {
    cpg_scope in = cpg_open_inside(s);
    cpg_array *old = CPG_IN(&in, cpg_slice, *sum, part.spans);
    g = cpg_in_result_of(s, &in, cpg_in_binary(&in, CPG_OP_plus, old, g));
    CPG_DO(s, cpg_assign(sum, part.spans, g));
    return;
  }
  if ((b->gradients[0] = shifted_back(s, g, &shape, &part))) return;
  cpg_array **padded = cpg_reference_to(s, cpg_in_zeros_for(s, g, shape));
  CPG_DO(s, cpg_assign(padded, part.spans, g));
  b->gradients[0] = *padded;
}

cpg_status cpg_taped_slice(cpg_array *x, const cpg_span *spans, cpg_array **out) {
  CPG_DERIVATIVE(rule, "slice", sizeof(box), pull_slice, 0);
  CPG_DERIVATIVE(usual, "slice", USUAL_RANK * sizeof(cpg_span), pull_slice, 0);
  const box part = box_of(x->rank, spans);
  const cpg_bracket bracket = cpg_pause_tapes();
  return CPG_END_RULE(bracket, cpg_slice(x, spans, out), x->rank > USUAL_RANK ? &rule : &usual,
                      &part, out, x);
}

static void pull_added(cpg_scope *s, const cpg_backward *b) {
  b->gradients[0] = cpg_in_take(s, b->given[0], *(const int *)b->parameters, b->in[1]);
}

cpg_array *cpg_in_added_at(cpg_scope *s, cpg_array *x, int axis, cpg_array *places,
                           int64_t length) {
  CPG_DERIVATIVE(rule, "add at", sizeof axis, pull_added, CPG_SAVES_INPUT(1));
  cpg_scope scope = cpg_open_inside(s), *in = &scope;
  const cpg_bracket bracket = cpg_begin_rule();
  const cpg_grouping groups = {cpg_in_flatten(in, places), 0, length};
  cpg_array *sums = NULL;
  CPG_DO(in, cpg_reduce_groups(CPG_SUM, x, axis, &groups, &in->made, NULL));
  sums = cpg_scope_keep(in, in->status);
  CPG_IN_END_RULE(in, bracket, &rule, &axis, &sums, x, places);
  return cpg_in_result_of(s, in, sums);
}

static void pull_take(cpg_scope *s, const cpg_backward *b) {
  const int axis = *(const int *)b->parameters;
  const cpg_shape shape = cpg_input_shape(b, 0);
  b->gradients[0] = cpg_in_added_at(s, b->given[0], axis, b->in[1], cpg_shape_dim(&shape, axis));
}

const cpg_derivative cpg_take_derivative = {"take", sizeof(int), pull_take,
                                            .saves = CPG_SAVES_INPUT(1)};

cpg_status cpg_taped_take(cpg_array *x, int axis, cpg_array *indices, cpg_array **out) {
  const cpg_bracket bracket = cpg_pause_tapes();
  return CPG_END_RULE(bracket, cpg_take(x, axis, indices, out), &cpg_take_derivative, &axis, out, x,
                      indices);
}

typedef struct {
  int64_t offset, strides[CPG_MAX_RANK];
} lattice;

/* True if each stride, from the shortest, steps over all that the shorter ones reach. */
static bool never_overlaps(const cpg_shape *shape, const int64_t *strides) {
  for (int axis = 0; axis < shape->rank; axis++) {
    int64_t reach = 0;
    for (int other = 0; other < shape->rank; other++)
      if (other != axis && llabs(strides[other]) <= llabs(strides[axis]))
        reach += llabs(strides[other]) * (shape->dims[other] - 1);
    if (shape->dims[axis] > 1 && reach >= llabs(strides[axis])) return false;
  }
  return true;
}

static void pull_strided(cpg_scope *s, const cpg_backward *b) {
  const lattice *view = b->parameters;
  const cpg_shape whole = cpg_input_shape(b, 0);
  const cpg_shape line = cpg_vector_shape(cpg_shape_count(&whole));
  cpg_shape shape = cpg_result_shape(b, 0);
  for (int axis = 0; axis < shape.rank; axis++)
    if (view->strides[axis] == 0) shape.dims[axis] = 1;
  cpg_array *g = cpg_in_flatten(s, cpg_in_summed_to(s, b->given[0], shape));
  cpg_array *places = cpg_in_iota(s, line);
  places = CPG_IN(s, cpg_strided, places, &shape, view->offset, view->strides);
  if (!never_overlaps(&shape, view->strides)) {
    b->gradients[0] = cpg_in_added_at(s, g, 0, places, line.dims[0]);
    return;
  }
  cpg_array **spread = cpg_reference_to(s, cpg_in_zeros_for(s, g, line));
  CPG_DO(s, cpg_scatter_along(spread, (cpg_layout){1, line.dims[0], 1}, places, true, g));
  b->gradients[0] = *spread;
}

cpg_status cpg_taped_strided(cpg_array *x, const cpg_shape *shape, int64_t offset,
                             const int64_t *strides, cpg_array **out) {
  CPG_DERIVATIVE(rule, "strided", sizeof(lattice), pull_strided, 0);
  const cpg_bracket bracket = cpg_pause_tapes();
  const cpg_status status = cpg_strided(x, shape, offset, strides, out);
  lattice view = {.offset = offset};
  for (int axis = 0; axis < shape->rank && status == CPG_OK; axis++)
    view.strides[axis] = strides[axis];
  return CPG_END_RULE(bracket, status, &rule, &view, out, x);
}

static void pull_assignment(cpg_scope *s, const cpg_backward *b) {
  const cpg_span *spans = b->parameters;
  if (b->wanted[1]) b->gradients[1] = CPG_IN(s, cpg_slice, b->given[0], spans);
  if (!b->wanted[0]) return;
  cpg_array *zero = zero_for(s, b->given[0]), **rest = cpg_in_own_given(s, b);
  CPG_DO(s, cpg_assign(rest, spans, zero));
  b->gradients[0] = *rest;
}

cpg_status cpg_taped_assign(cpg_array **target, const cpg_span *spans, cpg_array *value) {
  CPG_DERIVATIVE(rule, "assign", sizeof(box), pull_assignment, 0);
  CPG_DERIVATIVE(usual, "assign", USUAL_RANK * sizeof(cpg_span), pull_assignment, 0);
  const int rank = (*target)->rank;
  const box part = box_of(rank, spans);
  cpg_retain(value); /* it may be the target, which the write lets go of */
  const cpg_write_bracket write = cpg_begin_write_rule(*target);
  cpg_status status = write.old ? cpg_assign(target, spans, value) : CPG_FAIL_HOST_MEMORY();
  status = cpg_end_write_rule(write, status, rank > USUAL_RANK ? &rule : &usual, &part, target,
                              value, NULL);
  cpg_release(value);
  return status;
}

typedef struct {
  cpg_layout layout;
  bool distinct;
} scattering;

/* Whether each index is the last to name its place. Only that write reaches the result. */
static cpg_array *are_last(cpg_scope *s, cpg_array *indices, int64_t length) {
  const cpg_grouping groups = {cpg_in_flatten(s, indices), 0, length};
  cpg_array *positions = cpg_in_iota(s, cpg_vector_shape(indices->count));
  cpg_array *none = cpg_in_int64(s, 0);
  cpg_array *last = CPG_IN(s, cpg_group_extrema, CPG_MAX, positions, &groups, none);
  last = cpg_in_binary(s, CPG_OP_eq, cpg_in_take(s, last, 0, indices), positions);
  return cpg_in_reshape(s, last, (cpg_shape){2, {1, indices->count}});
}

static void pull_scatter(cpg_scope *s, const cpg_backward *b) {
  const scattering *how = b->parameters;
  cpg_array *indices = b->in[2], *zero = zero_for(s, b->given[0]);
  if (indices->count == 0) {
    b->gradients[0] = b->given[0];
    return;
  }
  if (b->wanted[1]) {
    cpg_scope in = cpg_open_inside(s);
    cpg_array *g = cpg_in_reshape(&in, b->given[0], cpg_lines_shape(how->layout));
    g = cpg_in_take(&in, g, 1, indices);
    if (!how->distinct && indices->count > 1)
      g = cpg_in_select(&in, are_last(&in, indices, how->layout.length), g, zero);
    b->gradients[1] = cpg_in_result_of(s, &in, g);
  }
  if (!b->wanted[0]) return;
  cpg_array **rest = cpg_in_own_given(s, b);
  CPG_DO(s, cpg_scatter_along(rest, how->layout, indices, how->distinct, zero));
  b->gradients[0] = *rest;
}

cpg_status cpg_taped_scatter(cpg_array **target, cpg_layout layout, cpg_array *indices,
                             bool distinct, cpg_array *value) {
  CPG_DERIVATIVE(rule, "scatter", sizeof(scattering), pull_scatter, CPG_SAVES_INPUT(2));
  cpg_retain(value);
  const cpg_write_bracket write = cpg_begin_write_rule(*target);
  cpg_status status = write.old ? cpg_scatter_along(target, layout, indices, distinct, value)
                                : CPG_FAIL_HOST_MEMORY();
  status = cpg_end_write_rule(write, status, &rule, &(scattering){layout, distinct}, target, value,
                              indices);
  cpg_release(value);
  return status;
}

/* There may be more parts than a scope has room for, so each is added to its sum here. */
static void pull_parts(cpg_scope *s, const cpg_backward *b) {
  const int axis = *(const int *)b->parameters;
  int64_t start = 0;
  for (int k = 0; k < b->input_count; k++) {
    const cpg_shape shape = cpg_input_shape(b, k);
    const int64_t length = cpg_shape_dim(&shape, axis);
    cpg_scope in = cpg_open_inside(s);
    cpg_array *part = b->wanted[k] ? cpg_in_part(&in, b->given[0], axis, start, length) : NULL;
    CPG_DO(&in, cpg_add_gradient(b, k, part));
    s->status = cpg_close_scope(&in, NULL, NULL);
    start += length;
  }
}

cpg_status cpg_taped_concatenate(int axis, int count, cpg_array *const *parts, cpg_array **out) {
  CPG_DERIVATIVE(rule, "concatenate", sizeof axis, pull_parts, 0);
  const cpg_bracket bracket = cpg_pause_tapes();
  return cpg_end_rule(bracket, cpg_concatenate(axis, count, parts, out), &rule, &axis, 1, out,
                      count, parts);
}
