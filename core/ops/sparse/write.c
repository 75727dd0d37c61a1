/* Writing into sparse matrices. */
#include "matrix.h"

/* A subscript that can be searched. */
typedef struct {
  cpg_span span;
  cpg_array *places, *sorted, *order; /* the last two are NULL for a span */
} choice;

static choice read_choice(cpg_scope *s, const cpg_subscript *subscript) {
  choice c = {subscript->span, subscript->places, NULL, NULL};
  if (c.places)
    c.places = cpg_in_flatten(s, c.places);
  else
    c.places = cpg_in_place(s, cpg_in_int64(s, c.span.start),
                            cpg_in_iota(s, cpg_vector_shape(c.span.count)), c.span.step);
  if (subscript->places || c.span.step == 0)
    c.sorted = cpg_in_sort(s, c.places, 0, false, &c.order);
  return c;
}

/* Where each of `indices` is last in the sorted list, if it is there at all. */
static cpg_array *last_mentions(cpg_scope *s, const choice *c, cpg_array *indices) {
  return cpg_in_with_int(s, CPG_OP_wrap_plus, CPG_IN(s, cpg_search, c->sorted, indices), -1);
}

static cpg_array *are_chosen(cpg_scope *s, const choice *c, cpg_array *indices) {
  cpg_array *nearest = NULL;
  if (c->sorted) {
    nearest = cpg_in_take(s, c->sorted, 0, last_mentions(s, c, indices));
  } else {
    cpg_array *steps = cpg_in_with_int(s, CPG_OP_wrap_plus, indices, -c->span.start);
    steps = cpg_in_with_int(s, CPG_OP_floor_divide, steps, c->span.step);
    steps =
        cpg_in_with_int(s, CPG_OP_min, cpg_in_with_int(s, CPG_OP_max, steps, 0), c->span.count - 1);
    nearest = cpg_in_place(s, cpg_in_int64(s, c->span.start), steps, c->span.step);
  }
  return cpg_in_binary(s, CPG_OP_eq, nearest, indices);
}

static cpg_array *both(cpg_scope *s, cpg_array *earlier, cpg_array *mask) {
  return earlier ? cpg_in_binary(s, CPG_OP_and, earlier, mask) : mask;
}

/* What subscript `axis` of `count` would be for each stored element. */
static cpg_array *indices_for(cpg_scope *s, const cpg_sparse *a, int count, int axis) {
  return count == 1 ? a->places : CPG_IN(s, cpg_sparse_indices, a, axis);
}

static cpg_entries only(cpg_scope *s, cpg_entries entries, cpg_array *kept) {
  return (cpg_entries){cpg_in_take(s, entries.places, 0, kept),
                       cpg_in_take(s, entries.values, 0, kept)};
}

static cpg_entries spared(cpg_scope *s, const cpg_sparse *a, int count, const choice *choices) {
  const cpg_entries all = {a->places, a->values};
  if (cpg_sparse_count(a) == 0) return all;
  cpg_scope in = cpg_open_inside(s);
  cpg_array *hit = NULL;
  for (int axis = 0; axis < count; axis++)
    hit = both(&in, hit, are_chosen(&in, &choices[axis], indices_for(&in, a, count, axis)));
  cpg_array *missed = cpg_in_result_of(s, &in, cpg_in_unary(&in, CPG_OP_not, hit));
  return only(s, all, CPG_IN(s, cpg_find, missed));
}

static cpg_entries filled(cpg_scope *s, int64_t rows, int count, const choice *choices,
                          cpg_array *value) {
  cpg_array *places = choices[0].places;
  if (count == 2) {
    const cpg_shape row = {2, {1, choices[1].span.count}};
    places =
        cpg_in_flatten(s, cpg_in_place(s, places, cpg_in_reshape(s, choices[1].places, row), rows));
  }
  const cpg_shape shape = cpg_shape_of(places);
  return (cpg_entries){places, CPG_IN(s, cpg_broadcast, value, &shape)};
}

/* An element of `value` is left out if a later one goes to its place, since that may be a zero. */
static cpg_entries moved_in(cpg_scope *s, int64_t rows, int count, const choice *choices,
                            const cpg_sparse *value) {
  cpg_array *places = NULL, *stands = NULL;
  for (int axis = 0; axis < count; axis++) {
    const choice *c = &choices[axis];
    cpg_array *from = indices_for(s, value, count, axis), *to = cpg_in_take(s, c->places, 0, from);
    places = places ? cpg_in_place(s, places, to, rows) : to;
    if (!c->sorted) continue;
    cpg_array *winners = cpg_in_take(s, c->order, 0, last_mentions(s, c, to));
    stands = both(s, stands, cpg_in_binary(s, CPG_OP_eq, winners, from));
  }
  const cpg_entries all = {places, value->values};
  return stands ? only(s, all, CPG_IN(s, cpg_find, stands)) : all;
}

cpg_status cpg_sparse_put(const cpg_sparse *a, int count, const cpg_subscript *subscripts,
                          const cpg_sparse *value, cpg_sparse **out) {
  if (count < 1 || count > 2) return CPG_FAIL(CPG_ERROR_ARGUMENT, "give one subscript or two");
  const int64_t height = subscripts[0].span.count,
                width = count == 2 ? subscripts[1].span.count : 1;
  const int64_t given = value->rows * value->columns;
  CPG_TRY(cpg_sparse_check_size(height, width));
  if (given != 1 && (given != height * width || (count == 2 && value->rows != height)))
    return CPG_FAIL(CPG_ERROR_SHAPE, "the value does not fit the subscripts");

  cpg_scope s = cpg_open_scope();
  const bool logical = cpg_sparse_dtype(a) == CPG_BOOL && cpg_sparse_dtype(value) == CPG_BOOL;
  cpg_entries all = {a->places, a->values};
  choice choices[2];
  if (height * width > 0) {
    for (int axis = 0; axis < count; axis++) choices[axis] = read_choice(&s, &subscripts[axis]);
    all = spared(&s, a, count, choices);
  }
  if (!logical) all.values = cpg_in_numbers(&s, all.values);
  if (height * width > 0 && cpg_sparse_count(value) > 0) {
    cpg_entries added = given == 1 ? filled(&s, a->rows, count, choices, value->values)
                                   : moved_in(&s, a->rows, count, choices, value);
    if (!logical) added.values = cpg_in_numbers(&s, added.values);
    all.places = cpg_in_joined(&s, 0, all.places, added.places);
    all.values = cpg_in_joined(&s, 0, all.values, added.values);
    all = cpg_in_merged(&s, all, a->rows * a->columns, false);
  }
  return cpg_close_as_sparse(&s, a->rows, a->columns, all.places,
                             CPG_IN(&s, cpg_let_narrow, all.values), out);
}

cpg_status cpg_sparse_resize(cpg_sparse *a, int64_t rows, int64_t columns, cpg_sparse **out) {
  CPG_TRY(cpg_sparse_check_size(rows, columns));
  if (rows == a->rows && columns == a->columns) return *out = cpg_sparse_retain(a), CPG_OK;
  cpg_scope s = cpg_open_scope();
  cpg_array *row = CPG_IN(&s, cpg_sparse_indices, a, 0);
  cpg_array *column = CPG_IN(&s, cpg_sparse_indices, a, 1);
  cpg_entries all = {cpg_in_place(&s, row, column, rows), a->values};
  if (rows < a->rows || columns < a->columns) {
    cpg_array *inside = both(&s, cpg_in_with_int(&s, CPG_OP_lt, row, rows),
                             cpg_in_with_int(&s, CPG_OP_lt, column, columns));
    all = only(&s, all, CPG_IN(&s, cpg_find, inside));
  }
  return cpg_close_as_sparse(&s, rows, columns, all.places, all.values, out);
}
