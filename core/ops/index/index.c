/* Reading, writing and removing through subscripts. */
#include "core/graph/node.h"
#include "kernels/routines/scatter.h"
#include "places.h"

static bool is_whole_axis(const cpg_span *span, int64_t length) {
  return span->count == length && (length == 0 || span->start == 0) &&
         (length <= 1 || span->step == 1);
}

static bool has_shape(const cpg_array *x, const cpg_shape *shape) {
  const cpg_shape own = cpg_shape_of(x);
  return cpg_same_shape(&own, shape);
}

static cpg_shape chosen_shape(int rank, const cpg_subscript *subscripts) {
  cpg_shape shape = {rank, {0}};
  for (int axis = 0; axis < rank; axis++) shape.dims[axis] = subscripts[axis].span.count;
  return shape;
}

cpg_status cpg_pick(cpg_array *x, const cpg_shape *view, const cpg_subscript *subscripts,
                    cpg_array **out) {
  const cpg_shape shape = chosen_shape(view->rank, subscripts);
  CPG_TRY(cpg_check_shape(&shape));
  if (cpg_shape_count(&shape) == 0) return cpg_zeros(cpg_part_type(x), &shape, out);

  cpg_span spans[CPG_MAX_RANK];
  bool sliced = false;
  for (int axis = 0; axis < view->rank; axis++) {
    const cpg_span whole = {0, 1, view->dims[axis]};
    spans[axis] = subscripts[axis].places ? whole : subscripts[axis].span;
    sliced |= !is_whole_axis(&spans[axis], whole.count);
  }
  cpg_scope s = cpg_open_scope();
  /* Even a pick of everything is a new array, which may narrow where `x` would not. */
  if (!sliced || cpg_rank(x) != view->rank || !has_shape(x, view))
    x = CPG_IN(&s, cpg_reshape, x, view);
  if (sliced) x = CPG_IN(&s, cpg_slice, x, spans);
  for (int axis = 0; axis < view->rank; axis++)
    if (subscripts[axis].places) x = cpg_in_subscripted(&s, x, axis, subscripts[axis].places);
  return cpg_close_scope(&s, x, out);
}

/* Replaces `*x`, so that an unshared array stays unshared. */
static cpg_status reshape_in_place(cpg_array **x, const cpg_shape *shape) {
  if (has_shape(*x, shape)) return CPG_OK;
  cpg_array *reshaped = NULL;
  CPG_TRY(cpg_reshape(*x, shape, &reshaped));
  cpg_release(*x);
  *x = reshaped;
  return CPG_OK;
}

static cpg_status put_spans(cpg_array **target, const cpg_shape *view,
                            const cpg_subscript *subscripts, cpg_array *value) {
  const cpg_shape shape = cpg_shape_of(*target);
  cpg_span spans[CPG_MAX_RANK];
  for (int axis = 0; axis < view->rank || axis < shape.rank; axis++)
    spans[axis] = axis < view->rank ? subscripts[axis].span : (cpg_span){0, 1, 1};
  CPG_TRY(reshape_in_place(target, view));
  const cpg_status status = cpg_assign(target, spans, value);
  const cpg_status restored = reshape_in_place(target, &shape);
  return status != CPG_OK ? status : restored;
}

/* The linear index of each chosen element. */
static cpg_array *linear_places(cpg_scope *s, const cpg_shape *view,
                                const cpg_subscript *subscripts) {
  cpg_array *linear = NULL;
  int64_t stride = 1;
  for (int axis = 0; axis < view->rank; stride *= view->dims[axis++]) {
    const cpg_span span = subscripts[axis].span;
    const cpg_shape along = cpg_with_length((cpg_shape){0}, axis, span.count);
    cpg_scope in = cpg_open_inside(s);
    cpg_array *places = subscripts[axis].places;
    if (places) {
      places = cpg_in_reshape(&in, places, along);
    } else {
      places = cpg_in_with_int(&in, CPG_OP_wrap_times, cpg_in_iota(&in, along), span.step);
      places = cpg_in_with_int(&in, CPG_OP_wrap_plus, places, span.start);
    }
    if (axis > 0) places = cpg_in_place(&in, linear, places, stride);
    linear = cpg_in_instead(s, linear, cpg_in_result_of(s, &in, places));
  }
  return linear;
}

/* Compares each element of a vector but the last with the next. */
static cpg_array *compare_with_next(cpg_scope *s, cpg_operation comparison, cpg_array *x) {
  cpg_array *head = cpg_in_part(s, x, 0, 0, cpg_count(x) - 1);
  return cpg_in_binary(s, comparison, head, cpg_in_part(s, x, 0, 1, cpg_count(x) - 1));
}

/* The position of the last mention of each distinct place. A stable sort puts it at the end of its
 * run. Waits. */
static cpg_array *last_mentions(cpg_scope *outer, cpg_array *places) {
  /* The results of `find` are common subscripts, and need no sort. */
  bool rising = false;
  cpg_scope in = cpg_open_inside(outer);
  cpg_array *rises = cpg_in_reduce_all(&in, CPG_ALL, compare_with_next(&in, CPG_OP_lt, places));
  outer->status = cpg_close_and_read(&in, rises, CPG_BOOL, &rising);
  if (rising) return cpg_in_iota(outer, cpg_vector_shape(cpg_count(places)));

  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  cpg_array *order = NULL, *sorted = cpg_in_sort(s, places, 0, false, &order);
  in = cpg_open_inside(s);
  cpg_array *differs = compare_with_next(&in, CPG_OP_ne, sorted);
  cpg_array *yes = CPG_IN(&in, cpg_fill, CPG_BOOL, &(cpg_shape){0}, &(bool){true});
  cpg_array *is_last = cpg_in_result_of(s, &in, cpg_in_joined(&in, 0, differs, yes));
  return cpg_in_result_of(outer, s, cpg_in_take(s, order, 0, CPG_IN(s, cpg_find, is_last)));
}

/* The inputs are a table of zeros, and the places. */
static void note_mentions(cpg_scope *s, const cpg_job *job) {
  const cpg_word words[] = {{.in = job->in[1].data},
                            {.out = job->out[0].data},
                            {.i64 = cpg_count(job->in[0].array)},
                            {.i64 = cpg_count(job->in[1].array)}};
  CPG_RUN(s, cpg_note_mention, cpg_count(job->in[1].array), words);
}

cpg_array *cpg_in_mention_table(cpg_scope *outer, cpg_array *places, int64_t length) {
  CPG_PRIMITIVE(note, "last_mentions", 0, 1, cpg_describe_as_copy, note_mentions);
  cpg_scope s = cpg_open_inside(outer);
  cpg_array *zeros = CPG_IN(&s, cpg_zeros, CPG_UINT32, &(cpg_shape){1, {length}});
  return cpg_in_result_of(outer, &s, CPG_IN_CALL(&s, &note, NULL, NULL, zeros, places));
}

/* The int64 positions that entries of that table stand for; -1 for none. */
static cpg_array *as_positions(cpg_scope *s, cpg_array *entries) {
  return cpg_in_with_int(s, CPG_OP_wrap_minus, cpg_in_cast(s, entries, CPG_INT64), 1);
}

/* For each place, the position of its last mention. */
static cpg_array *winners_by_table(cpg_scope *outer, cpg_array *places, int64_t length) {
  cpg_scope s = cpg_open_inside(outer);
  cpg_array *entries = cpg_in_take(&s, cpg_in_mention_table(&s, places, length), 0, places);
  return cpg_in_result_of(outer, &s, as_positions(&s, entries));
}

/* A table of the whole axis takes no wait, and less time than a sort unless it is far longer. */
static bool suits_table(int64_t count, int64_t length) {
  enum { MOST_ENTRIES_EACH = 64, FEW_ENTRIES = 1 << 16 };
  return count < UINT32_MAX && (length <= FEW_ENTRIES || length / MOST_ENTRIES_EACH <= count);
}

/* Makes the writes along `axis` agree wherever they meet. The scope owns what this makes. */
static cpg_array *settle_repeats(cpg_scope *s, cpg_subscript *subscript, int axis, int64_t length,
                                 cpg_array *value) {
  if (subscript->winners) return cpg_in_take(s, value, axis, subscript->winners);
  if (!subscript->places)
    return cpg_in_take(s, value, axis, cpg_in_int64(s, subscript->span.count - 1));
  const cpg_source source = cpg_in_source(s, subscript->places, length);
  if (suits_table(subscript->span.count, length)) {
    cpg_array *winners = cpg_in_recalled(s, source, CPG_WINNERS);
    if (!winners)
      winners = cpg_in_kept(s, source, CPG_WINNERS, winners_by_table(s, subscript->places, length));
    return cpg_in_take(s, value, axis, winners);
  }
  cpg_array *mentions = cpg_in_recalled(s, source, CPG_LAST_MENTIONS);
  if (!mentions)
    mentions = cpg_in_kept(s, source, CPG_LAST_MENTIONS, last_mentions(s, subscript->places));
  subscript->distinct = true;
  if (!mentions || cpg_count(mentions) == subscript->span.count) return value;
  subscript->places = cpg_in_take(s, subscript->places, 0, mentions);
  subscript->span.count = cpg_count(mentions);
  return cpg_in_take(s, value, axis, mentions);
}

static bool may_repeat(const cpg_subscript *subscript) {
  return subscript->span.count > 1 &&
         (subscript->places ? !subscript->distinct : subscript->span.step == 0);
}

/* The axis of the one subscript that has places, if the others take everything; otherwise -1. */
static int listed_axis(const cpg_shape *view, const cpg_subscript *subscripts) {
  int found = -1;
  for (int axis = 0; axis < view->rank; axis++) {
    if (!subscripts[axis].places && is_whole_axis(&subscripts[axis].span, view->dims[axis]))
      continue;
    if (found >= 0 || !subscripts[axis].places) return -1;
    found = axis;
  }
  return found;
}

/* Whether it has about as many places as its axis, and they may repeat. */
static bool is_crowded(const cpg_subscript *subscript, int64_t length) {
  return !subscript->winners && may_repeat(subscript) && subscript->span.count >= length / 4 &&
         subscript->span.count < UINT32_MAX;
}

/* Each place looks up its last mention, which takes neither a sort nor a wait. */
static cpg_array *merged_by_table(cpg_scope *s, cpg_array *x, const cpg_shape *view, int axis,
                                  cpg_array *places, cpg_array *value) {
  const cpg_source source = cpg_in_source(s, places, view->dims[axis]);
  cpg_array *table = cpg_in_recalled(s, source, CPG_MENTION_TABLE);
  if (!table)
    table = cpg_in_kept(s, source, CPG_MENTION_TABLE,
                        cpg_in_mention_table(s, places, view->dims[axis]));
  cpg_shape along = {.rank = view->rank};
  for (int k = 0; k < view->rank; k++) along.dims[k] = k == axis ? view->dims[k] : 1;
  cpg_array *last = as_positions(s, cpg_in_reshape(s, table, along));
  cpg_array *named = cpg_in_with_int(s, CPG_OP_ge, last, 0);
  value = cpg_in_reshape(s, value, cpg_with_length(*view, axis, cpg_count(places)));
  value = cpg_in_take(s, value, axis, last);
  return cpg_in_reshape(s, cpg_in_select(s, named, value, cpg_in_reshape(s, x, *view)),
                        cpg_shape_of(x));
}

cpg_status cpg_put(cpg_array **target, const cpg_shape *view, const cpg_subscript *subscripts,
                   cpg_array *value) {
  const cpg_shape shape = chosen_shape(view->rank, subscripts);
  CPG_TRY(cpg_check_shape(&shape));
  if (cpg_shape_count(&shape) == 0) return CPG_OK;

  const int listed = listed_axis(view, subscripts);
  cpg_scope s = cpg_open_scope();
  if (listed >= 0 && cpg_count(value) > 1 && is_crowded(&subscripts[listed], view->dims[listed])) {
    cpg_array *old = *target, *places = subscripts[listed].places;
    CPG_TRY(cpg_close_scope(&s, merged_by_table(&s, old, view, listed, places, value), target));
    cpg_release(old);
    return CPG_OK;
  }

  cpg_subscript settled[CPG_MAX_RANK];
  memcpy(settled, subscripts, (size_t)view->rank * sizeof *settled);
  const bool spreads = cpg_count(value) == 1;
  bool shaped = false;
  /* A reshaped target shares its data with the old one for as long as anything pending reads that,
   * and is then copied. So a small write leaves the shape alone, and goes by linear index. */
  bool by_spans = has_shape(*target, view) || cpg_shape_count(&shape) > cpg_count(*target) / 2;
  for (int axis = 0; axis < view->rank; axis++) {
    cpg_subscript *subscript = &settled[axis];
    if (!spreads && may_repeat(subscript)) {
      if (!shaped) value = cpg_in_reshape(&s, value, shape);
      shaped = true;
      value = settle_repeats(&s, subscript, axis, view->dims[axis], value);
    }
    if (subscript->places)
      by_spans = false;
    else if (subscript->span.step == 0)
      *subscript = cpg_span_subscript(subscript->span.start, 1, 1);
  }
  if (listed >= 0) {
    cpg_lines lines = {1, view->dims[listed], 1};
    for (int axis = 0; axis < view->rank; axis++)
      if (axis != listed) *(axis < listed ? &lines.inner : &lines.outer) *= view->dims[axis];
    const cpg_subscript *list = &settled[listed];
    CPG_DO(&s, cpg_scatter_along(target, lines, list->places, list->distinct, value));
    return cpg_close_scope(&s, NULL, NULL);
  }
  cpg_array *linear = by_spans ? NULL : linear_places(&s, view, settled);
  CPG_DO(&s,
         by_spans ? put_spans(target, view, settled, value) : cpg_scatter(target, linear, value));
  return cpg_close_scope(&s, NULL, NULL);
}

static cpg_array *picked_run(cpg_scope *s, cpg_array *x, int axis, int64_t start, int64_t count) {
  cpg_subscript subscripts[CPG_MAX_RANK];
  const cpg_shape shape = cpg_shape_of(x);
  for (int k = 0; k < shape.rank; k++) subscripts[k] = cpg_span_subscript(0, 1, shape.dims[k]);
  subscripts[axis] = cpg_span_subscript(start, 1, count);
  return CPG_IN(s, cpg_pick, x, &shape, subscripts);
}

static cpg_array *without_run(cpg_scope *s, cpg_array *x, int axis, int64_t start, int64_t count) {
  const int64_t after = cpg_dim(x, axis) - start - count;
  if (start == 0) return picked_run(s, x, axis, count, after);
  cpg_array *head = picked_run(s, x, axis, 0, start);
  return after ? cpg_in_joined(s, axis, head, picked_run(s, x, axis, start + count, after)) : head;
}

cpg_status cpg_remove(cpg_array *x, int axis, const cpg_subscript *subscript, cpg_array **out) {
  if (axis < 0 || axis >= cpg_rank(x)) return CPG_FAIL(CPG_ERROR_ARGUMENT, "no such axis");
  const cpg_span span = subscript->span;
  cpg_scope s = cpg_open_scope();
  if (span.count == 0) return cpg_close_scope(&s, x, out);
  if (!subscript->places && (span.count == 1 || span.step == 1))
    return cpg_close_scope(&s, without_run(&s, x, axis, span.start, span.count), out);

  const cpg_shape line = {1, {cpg_dim(x, axis)}};
  cpg_array **kept = cpg_reference_to(&s, CPG_IN(&s, cpg_fill, CPG_BOOL, &line, &(bool){true}));
  cpg_array *no = cpg_in_zeros_for(&s, *kept, (cpg_shape){0});
  CPG_DO(&s, cpg_put(kept, &line, subscript, no));
  return cpg_close_scope(&s, cpg_in_take(&s, x, axis, CPG_IN(&s, cpg_find, *kept)), out);
}
