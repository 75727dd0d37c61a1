/* Rearrangements. All are lazy, and upload nothing. */
#include "core/graph/steps.h"

static const cpg_shape SCALAR = {0, {0}};

cpg_status cpg_zeros(cpg_dtype dtype, const cpg_shape *shape, cpg_array **out) {
  static const double ZERO[2] = {0, 0};
  return cpg_fill(dtype, shape, ZERO, out);
}

cpg_status cpg_resize(cpg_array *x, const cpg_shape *shape, cpg_array **out) {
  CPG_TRY(cpg_check_shape(shape));
  cpg_shape view = {(int)cpg_greatest(cpg_rank(x), shape->rank), {0}};
  cpg_shape size = view;
  cpg_subscript common[CPG_MAX_RANK];
  for (int axis = 0; axis < view.rank; axis++) {
    view.dims[axis] = cpg_dim(x, axis);
    size.dims[axis] = cpg_least(view.dims[axis], cpg_shape_dim(shape, axis));
    common[axis] = cpg_span_subscript(0, 1, size.dims[axis]);
  }
  cpg_scope s = cpg_open_scope();
  if (cpg_shape_count(&size) == 0) return cpg_close_scope(&s, cpg_in_zeros_for(&s, x, *shape), out);

  cpg_array *grown = CPG_IN(&s, cpg_pick, x, &view, common);
  for (int axis = 0; axis < shape->rank; axis++) {
    if (size.dims[axis] == shape->dims[axis]) continue;
    size.dims[axis] = shape->dims[axis] - size.dims[axis];
    grown = cpg_in_joined(&s, axis, grown, cpg_in_zeros_for(&s, x, size));
    size.dims[axis] = shape->dims[axis];
  }
  return cpg_close_scope(&s, cpg_in_reshape(&s, grown, *shape), out);
}

static cpg_status add_stretched_axis(cpg_shape *narrow, cpg_shape *wide, int64_t from, int64_t to) {
  if (wide->rank == CPG_MAX_RANK) return CPG_FAIL(CPG_ERROR_LIMIT, "too many dimensions");
  narrow->dims[narrow->rank++] = from;
  wide->dims[wide->rank++] = to;
  return CPG_OK;
}

/* Broadcasts along a new axis beside each repeated one, and then merges the two. */
static cpg_status stretch(cpg_array *x, const cpg_shape *times, bool each, cpg_array **out) {
  cpg_shape shape = {(int)cpg_greatest(cpg_rank(x), times->rank), {0}};
  cpg_shape narrow = SCALAR, wide = SCALAR;
  for (int axis = 0; axis < shape.rank; axis++) {
    const int64_t length = cpg_dim(x, axis);
    const int64_t copies = cpg_shape_dim(times, axis);
    if (__builtin_mul_overflow(length, copies, &shape.dims[axis]))
      return CPG_FAIL(CPG_ERROR_LIMIT, "the result would be too large");
    if (length == 1 || copies == 1) {
      CPG_TRY(add_stretched_axis(&narrow, &wide, length, shape.dims[axis]));
    } else {
      CPG_TRY(add_stretched_axis(&narrow, &wide, each ? 1 : length, each ? copies : length));
      CPG_TRY(add_stretched_axis(&narrow, &wide, each ? length : 1, each ? length : copies));
    }
  }
  CPG_TRY(cpg_check_shape(&shape));
  cpg_scope s = cpg_open_scope();
  if (cpg_shape_count(&shape) == 0) return cpg_close_scope(&s, cpg_in_zeros_for(&s, x, shape), out);
  x = cpg_in_reshape(&s, x, narrow);
  x = CPG_IN(&s, cpg_broadcast, x, &wide);
  return cpg_close_scope(&s, cpg_in_reshape(&s, x, shape), out);
}

cpg_status cpg_tile(cpg_array *x, const cpg_shape *times, cpg_array **out) {
  return stretch(x, times, false, out);
}

cpg_status cpg_repeat(cpg_array *x, const cpg_shape *times, cpg_array **out) {
  return stretch(x, times, true, out);
}

typedef struct {
  int axis;
  int64_t shift;
} roll_form;

/* That of the pick below would not know that no place repeats. */
static void pull_roll(cpg_scope *s, const cpg_backward *b) {
  const roll_form *form = b->parameters;
  const int64_t length = cpg_dim(b->given[0], form->axis);
  b->gradients[0] = CPG_IN(s, cpg_roll, b->given[0], form->axis, -(form->shift % length));
}

cpg_status cpg_roll(cpg_array *x, int axis, int64_t shift, cpg_array **out) {
  if (cpg_taping) {
    CPG_DERIVATIVE(rule, "roll", sizeof(roll_form), pull_roll, 0);
    const roll_form form = {axis, shift};
    const cpg_bracket bracket = cpg_pause_tapes();
    return CPG_END_RULE(bracket, cpg_roll(x, axis, shift, out), &rule, &form, out, x);
  }
  const int64_t length = cpg_dim(x, axis);
  const cpg_shape shape = cpg_shape_of(x);
  if (cpg_count(x) == 0 || shift % length == 0) return cpg_reshape(x, &shape, out);
  shift = shift % length + (shift < 0 ? length : 0);
  cpg_scope s = cpg_open_scope();
  /* A run of the places listed twice over is index arithmetic, which needs no kernel of its own. */
  cpg_array *from = cpg_in_iota(&s, cpg_vector_shape(length));
  from = CPG_IN(&s, cpg_tile, from, &((cpg_shape){1, {2}}));
  from = cpg_in_part(&s, from, 0, length - shift, length);
  return cpg_close_scope(&s, cpg_in_take(&s, x, axis, from), out);
}

/* Compares each element's diagonal with `offset`. */
static cpg_array *compare_diagonals(cpg_scope *s, cpg_operation comparison, int64_t rows,
                                    int64_t columns, int64_t offset) {
  cpg_array *row = cpg_in_iota(s, (cpg_shape){2, {rows, 1}});
  cpg_array *column = cpg_in_iota(s, (cpg_shape){2, {1, columns}});
  return cpg_in_with_int(s, comparison, cpg_in_binary(s, CPG_OP_wrap_minus, column, row), offset);
}

cpg_status cpg_triangle(cpg_array *x, bool upper, int64_t offset, cpg_array **out) {
  cpg_scope s = cpg_open_scope();
  cpg_array *kept =
      compare_diagonals(&s, upper ? CPG_OP_ge : CPG_OP_le, cpg_dim(x, 0), cpg_dim(x, 1), offset);
  return cpg_close_scope(&s, cpg_in_select(&s, kept, x, cpg_in_zeros_for(&s, x, SCALAR)), out);
}

cpg_status cpg_diagonal(cpg_array *x, int64_t offset, cpg_array **out) {
  const int64_t rows = cpg_dim(x, 0);
  const int64_t columns = cpg_dim(x, 1);
  const int64_t stride = rows + 1;
  cpg_shape shape = {1, {0}};
  if (offset > -rows && offset < columns)
    shape.dims[0] =
        offset < 0 ? cpg_least(rows + offset, columns) : cpg_least(rows, columns - offset);
  if (shape.dims[0] == 0) return cpg_zeros(cpg_part_type(x), &shape, out);
  return cpg_strided(x, &shape, offset < 0 ? -offset : offset * rows, &stride, out);
}

cpg_status cpg_diagonal_matrix(cpg_array *values, int64_t rows, int64_t columns, int64_t offset,
                               cpg_array **out) {
  const cpg_shape shape = {2, {rows, columns}};
  CPG_TRY(cpg_check_shape(&shape));
  cpg_scope s = cpg_open_scope();
  if (cpg_count(values) == 0 || cpg_shape_count(&shape) == 0)
    return cpg_close_scope(&s, cpg_in_zeros_for(&s, values, shape), out);

  cpg_array *zero = cpg_in_zeros_for(&s, values, SCALAR);
  cpg_array *spread = cpg_in_reshape(&s, values, (cpg_shape){2, {cpg_count(values), 1}});
  if (cpg_count(values) > 1) {
    /* A diagonal starts in the first row or in the first column: lay the values along that axis. */
    const cpg_shape line = {2, {offset < 0 ? columns : rows, 1}};
    spread = CPG_IN(&s, cpg_resize, spread, &line);
    if (offset < 0) spread = cpg_in_reshape(&s, spread, (cpg_shape){2, {1, columns}});
  }
  cpg_array *on = compare_diagonals(&s, CPG_OP_eq, rows, columns, offset);
  return cpg_close_scope(&s, cpg_in_select(&s, on, spread, zero), out);
}
