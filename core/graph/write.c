/* Writing part of an array: in place if nothing else can see it, and otherwise as a node that gives
 * the new value inside the region and the old one outside. */
#include "plan.h"
#include "storage.h"
#include "tape/tape.h"

/* Each update of a chain costs every element a test, so longer chains are written in place. */
enum { MOST_FUSED_UPDATES = 4 };
/* Of the steps between an array and a value that is written back into it. */
enum { MOST_LOOKS = 64, MOST_HELD_STEPS = 8 };

static cpg_status check_value(const cpg_array *x, const cpg_array *value, int64_t count) {
  if (value->count != 1 && value->count != count)
    return CPG_FAIL(CPG_ERROR_SHAPE, "cannot write %lld values to %lld places",
                    (long long)value->count, (long long)count);
  if (cpg_real_dtype(x->dtype) != cpg_real_dtype(value->dtype))
    return CPG_FAIL(CPG_ERROR_TYPE, "cannot write %s values to an array of %s",
                    cpg_dtype_name(value->dtype), cpg_dtype_name(x->dtype));
  return CPG_OK;
}

/* Lists the nearest calls, and held or saved arrays, that still have to read `x`. */
static bool find_readers(cpg_array *x, cpg_nodes *readers) {
  cpg_nodes stack = {0};
  const uint64_t visit = cpg_new_stamp();
  bool room = CPG_PUSH(stack, x);
  while (room && stack.count > 0) {
    const cpg_array *node = stack.items[--stack.count];
    for (const cpg_edge *edge = node->users; edge && room; edge = edge->next) {
      if (edge->user->visited == visit) continue;
      edge->user->visited = visit;
      const bool ends = edge->user->held > 0 || edge->user->kind == CPG_NODE_CALL ||
                        edge->user->trace.keepers > 0;
      room = ends ? CPG_PUSH(*readers, edge->user) : CPG_PUSH(stack, edge->user);
    }
  }
  free(stack.items);
  return room;
}

/* Runs the pending readers of `x`, unless that would add more work than copying `x`. */
static cpg_status detach_readers(cpg_array *x) {
  cpg_nodes readers = {0};
  cpg_status status = find_readers(x, &readers) ? CPG_OK : CPG_FAIL_HOST_MEMORY();
  int64_t added = 0;
  for (int k = 0; k < readers.count && added < x->count; k++)
    if (readers.items[k]->kind == CPG_NODE_VIEW ||
        (readers.items[k]->kind != CPG_NODE_CALL && readers.items[k]->count > x->count))
      added += readers.items[k]->count;
  if (status == CPG_OK && added < x->count)
    status = cpg_run(readers.items, readers.count, CPG_STORE_ALL);
  free(readers.items);
  return status;
}

/* A write is never undone, so it must not rest on a bet. */
static cpg_status make_certain(cpg_array *x) {
  return x->flags & (CPG_SPECULATIVE | CPG_STALE) ? cpg_evaluate(x) : CPG_OK;
}

/* The elements that are written: spans, or else places along an axis. */
typedef struct {
  const cpg_span *spans;
  cpg_layout layout;
  cpg_array *indices;
  bool distinct;
} selection;

static cpg_status new_destination(cpg_array *x, const selection *r, cpg_array **out) {
  if (!r->indices) return cpg_new_slice_node(x, r->spans, out);
  const cpg_shape shape = {1, {r->layout.inner * r->indices->count * r->layout.outer}};
  return cpg_new_take_node(x, &shape, r->layout, r->indices, out);
}

/* A value such as `x(k) + 1` is computed by the kernel that writes it, if each point of that reads
 * no element that another writes. The kernel also stores the steps that variables hold, since they
 * could not be computed afterwards. */
typedef struct {
  cpg_array *destination, *value;
  cpg_array *roots[MOST_HELD_STEPS + 1]; /* with room for the write */
  int root_count, looks;
} joint_write;

/* The offsets of the first and last elements that a view reaches. */
static void find_reach(cpg_array *view, int64_t reach[2]) {
  reach[0] = reach[1] = view->offset;
  for (int axis = 0; axis < view->rank; axis++) {
    const int64_t distance = cpg_strides(view)[axis] * (view->dims[axis] - 1);
    reach[distance > 0] += distance;
  }
}

static bool are_same_or_apart(cpg_array *a, cpg_array *b) {
  int64_t of_a[2], of_b[2];
  find_reach(a, of_a);
  find_reach(b, of_b);
  if (of_a[1] < of_b[0] || of_b[1] < of_a[0]) return true;
  bool same = a->offset == b->offset && a->rank == b->rank;
  for (int axis = 0; axis < a->rank && same; axis++)
    same = a->dims[axis] == b->dims[axis] && cpg_strides(a)[axis] == cpg_strides(b)[axis];
  return same;
}

/* Whether `node` goes into the value, element for element, and into nothing else. */
static bool only_feeds_value(cpg_array *node, joint_write *w) {
  if (++w->looks > MOST_LOOKS || node->count != w->value->count) return false;
  if (node->held > 0 && w->root_count == MOST_HELD_STEPS) return false;
  if (node->held > 0) w->roots[w->root_count++] = node;
  if (node == w->value) return true;
  for (const cpg_edge *edge = node->users; edge; edge = edge->next)
    if (!(cpg_is_elementwise(edge->user) || (edge->user->flags & CPG_RESHAPE)) ||
        !only_feeds_value(edge->user, w))
      return false;
  return node->users != NULL;
}

/* `x` is the target, or a reshape of it. */
static bool readers_can_join(cpg_array *x, const selection *r, joint_write *w) {
  for (const cpg_edge *edge = x->users; edge; edge = edge->next) {
    cpg_array *reader = edge->user;
    bool joins = reader == w->destination;
    if (!joins && reader->kind == CPG_NODE_VIEW && r->spans)
      joins = x->kind == CPG_NODE_STORED &&
              (reader->count == 1 || are_same_or_apart(reader, w->destination)) &&
              only_feeds_value(reader, w);
    else if (!joins && reader->kind == CPG_NODE_TAKE && r->distinct)
      joins = cpg_input(reader, 1) == r->indices && x != r->indices &&
              cpg_same_layout(&reader->layout, &r->layout) && only_feeds_value(reader, w);
    else if (!joins && (reader->flags & CPG_RESHAPE) && reader->held == 0)
      joins = ++w->looks <= MOST_LOOKS && readers_can_join(reader, r, w);
    if (!joins) return false;
  }
  return true;
}

/* Takes over the destination, a new view or take of a stored array. */
static cpg_status perform(joint_write *w) {
  cpg_array *destination = w->destination, *value = w->value;
  cpg_array *x = cpg_input(destination, 0), *write = NULL;
  const cpg_shape shape = cpg_shape_of(destination);
  const bool keeps_all = destination->kind == CPG_NODE_VIEW || value->count == 1;
  cpg_status status = cpg_resolve(destination);
  if (status == CPG_OK)
    status = cpg_new_node(CPG_NODE_WRITE, &shape, 2, (cpg_array *[]){destination, value}, &write);
  cpg_release(destination);
  if (status == CPG_OK) status = cpg_resolve(write);
  w->roots[w->root_count] = write;
  if (status == CPG_OK) status = cpg_run(w->roots, w->root_count + 1, CPG_STORE_ALL);
  cpg_release(write);
  cpg_merge_knowledge(x, value);
  if (status == CPG_OK && keeps_all) x->facts |= value->facts & CPG_FACT_IMAGINARY;
  x->flags &= ~(unsigned)(CPG_VALUE_KNOWN | CPG_DOUBTED);
  if (x->has_derived) cpg_forget_derived(x);
  return status;
}

/* Nothing may read `x`. */
static cpg_status overwrite(cpg_array *x, const selection *r, cpg_array *value) {
  joint_write w = {.value = value};
  CPG_TRY(new_destination(x, r, &w.destination));
  return perform(&w);
}

static cpg_status overwrite_if_unshared(cpg_array *x, const selection *r, cpg_array *value,
                                        bool *written) {
  *written = false;
  if (x->held > 1 || x == value) return CPG_OK;
  CPG_TRY(make_certain(x));
  CPG_TRY(make_certain(value));
  if (cpg_is_complex(value->dtype) && !cpg_is_complex(x->dtype)) return CPG_OK;
  CPG_TRY(cpg_evaluate(x));
  if (x->users && x->buffer->references == 1) {
    joint_write w = {.value = value};
    CPG_TRY(new_destination(x, r, &w.destination));
    *written = w.destination->count == value->count && readers_can_join(x, r, &w);
    if (*written) return perform(&w);
    cpg_release(w.destination);
    CPG_TRY(detach_readers(x));
  }
  *written = !x->users && x->buffer->references == 1;
  return *written ? overwrite(x, r, value) : CPG_OK;
}

/* The spans rise, and leave out some of `x`. */
static cpg_status record_update(cpg_array *x, const cpg_span *spans, cpg_array *value,
                                cpg_array **out) {
  const cpg_shape shape = cpg_shape_of(x);
  cpg_array *node = NULL;
  CPG_TRY(cpg_new_node(CPG_NODE_UPDATE, &shape, 2, (cpg_array *[]){x, value}, &node));
  memcpy(cpg_spans(node), spans, (size_t)x->rank * sizeof *spans);
  return cpg_record(node, out);
}

static cpg_status updated(cpg_array *x, const cpg_span *spans, const cpg_shape *region,
                          cpg_array *value, cpg_array **out) {
  cpg_span rising[CPG_MAX_RANK], order[CPG_MAX_RANK];
  bool reversed = false;
  for (int axis = 0; axis < x->rank; axis++) {
    const int64_t count = spans[axis].count, step = count > 1 ? spans[axis].step : 1;
    const int64_t start = spans[axis].start + (step < 0 ? (count - 1) * step : 0);
    rising[axis] = (cpg_span){start, llabs(step), count};
    order[axis] = step < 0 ? (cpg_span){count - 1, -1, count} : (cpg_span){0, 1, count};
    reversed |= step < 0 && value->count > 1;
  }
  cpg_scope s = cpg_open_scope();
  if (reversed) value = cpg_in_reshape(&s, value, *region);
  if (reversed) value = CPG_IN(&s, cpg_slice, value, order);
  cpg_array *result = NULL;
  if (cpg_shape_count(region) < x->count)
    result = CPG_IN(&s, record_update, x, rising, value);
  else if (value && value->count == x->count)
    result = CPG_IN(&s, cpg_reshape, value, region);
  else
    result = CPG_IN(&s, cpg_broadcast, value, region);
  return cpg_close_scope(&s, result, out);
}

/* Whether `x` is pending work that a small update can join for less than a launch. */
static bool invites_update(const cpg_array *x) {
  if (x->users) return false;
  int updates = 0;
  for (; x->kind == CPG_NODE_UPDATE; x = cpg_input(x, 0)) updates++;
  return updates < MOST_FUSED_UPDATES && (updates > 0 || cpg_is_elementwise(x));
}

static cpg_status replace(cpg_status status, cpg_array **target, cpg_array *result) {
  cpg_release(status == CPG_OK ? *target : result);
  if (status == CPG_OK) *target = result;
  return status;
}

cpg_status cpg_assign(cpg_array **target, const cpg_span *spans, cpg_array *value) {
  if (cpg_taping) return cpg_taped_assign(target, spans, value);
  cpg_array *x = *target, *result = NULL;
  cpg_shape region;
  CPG_TRY(cpg_check_spans(x, spans, &region));
  const int64_t count = cpg_shape_count(&region);
  CPG_TRY(check_value(x, value, count));
  if (count == 0) return CPG_OK;
  for (int axis = 0; axis < x->rank; axis++)
    if (spans[axis].step == 0 && spans[axis].count > 1)
      return CPG_FAIL(CPG_ERROR_ARGUMENT, "cannot write through a slice whose step is zero");

  bool written = false;
  if (count <= x->count / 2 && !invites_update(x))
    CPG_TRY(overwrite_if_unshared(x, &(selection){.spans = spans}, value, &written));
  if (written) return CPG_OK;
  const cpg_status status = updated(x, spans, &region, value, &result);
  return replace(status, target, result);
}

cpg_status cpg_scatter_along(cpg_array **target, cpg_layout layout, cpg_array *indices,
                             bool distinct, cpg_array *value) {
  if (cpg_taping) return cpg_taped_scatter(target, layout, indices, distinct, value);
  const selection chosen = {NULL, layout, indices, distinct};
  cpg_array *x = *target, *copy = NULL;
  CPG_TRY(check_value(x, value, layout.inner * indices->count * layout.outer));
  if (indices->count == 0) return CPG_OK;
  if (x->count == 0) return CPG_FAIL(CPG_ERROR_INDEX, "an index is out of bound 0");
  CPG_TRY(make_certain(indices));
  CPG_TRY(make_certain(value));
  bool written = false;
  if (x != indices) CPG_TRY(overwrite_if_unshared(x, &chosen, value, &written));
  if (written) return CPG_OK;
  void *data = NULL;
  CPG_TRY(cpg_new_copy(x, value->dtype, &copy, &data));
  return replace(overwrite(copy, &chosen, value), target, copy);
}

cpg_status cpg_scatter(cpg_array **target, cpg_array *indices, cpg_array *value) {
  return cpg_scatter_along(target, (cpg_layout){1, (*target)->count, 1}, indices, false, value);
}

static cpg_status joined_shape(int axis, int count, cpg_array *const *parts, cpg_shape *shape) {
  if (count < 1 || axis < 0) return CPG_FAIL(CPG_ERROR_ARGUMENT, "nothing to concatenate");
  *shape = (cpg_shape){.rank = (int)cpg_least(axis, CPG_MAX_RANK) + 1};
  for (int k = 0; k < count; k++) shape->rank = (int)cpg_greatest(shape->rank, parts[k]->rank);
  CPG_TRY(cpg_check_shape(shape));
  for (int k = 0; k < count; k++) {
    CPG_TRY(check_value(parts[0], parts[k], parts[k]->count));
    for (int other = 0; other < shape->rank; other++) {
      const int64_t length = cpg_dim(parts[k], other);
      if (other == axis)
        shape->dims[axis] = cpg_least(shape->dims[axis] + length, INT64_MAX / 2);
      else if (k == 0)
        shape->dims[other] = length;
      else if (length != shape->dims[other])
        return CPG_FAIL(CPG_ERROR_SHAPE, "the parts differ in dimension %d", other + 1);
    }
  }
  return cpg_check_shape(shape);
}

static cpg_status new_stored_for(int count, cpg_array *const *parts, const cpg_shape *shape,
                                 cpg_array **out) {
  cpg_dtype dtype = parts[0]->dtype;
  void *data = NULL;
  for (int k = 0; k < count; k++) {
    CPG_TRY(make_certain(parts[k]));
    if (cpg_is_complex(parts[k]->dtype)) dtype = parts[k]->dtype;
  }
  return cpg_new_stored(dtype, shape, out, &data);
}

cpg_status cpg_concatenate(int axis, int count, cpg_array *const *parts, cpg_array **out) {
  if (cpg_taping) return cpg_taped_concatenate(axis, count, parts, out);
  cpg_shape shape;
  CPG_TRY(joined_shape(axis, count, parts, &shape));
  const bool fuses = count <= MOST_FUSED_UPDATES;
  cpg_array *whole = NULL;
  CPG_TRY(fuses ? cpg_fill(cpg_real_dtype(parts[0]->dtype), &shape, &(cpg_scalar){0}, &whole)
                : new_stored_for(count, parts, &shape, &whole));
  cpg_span spans[CPG_MAX_RANK];
  for (int other = 0; other < shape.rank; other++)
    spans[other] = (cpg_span){0, 1, shape.dims[other]};
  cpg_status status = CPG_OK;
  for (int k = 0; k < count && status == CPG_OK; k++) {
    shape.dims[axis] = spans[axis].count = cpg_dim(parts[k], axis);
    if (parts[k]->count > 0 && fuses) {
      cpg_array *next = NULL;
      status = updated(whole, spans, &shape, parts[k], &next);
      status = replace(status, &whole, next);
    } else if (parts[k]->count > 0) {
      status = overwrite(whole, &(selection){.spans = spans}, parts[k]);
    }
    spans[axis].start += spans[axis].count;
  }
  return cpg_hand_over(status, whole, out);
}
