/* Rearranging the elements of sparse matrices. */
#include "matrix.h"

static cpg_status make_transpose(const cpg_sparse *a, bool conjugate, cpg_sparse **out) {
  cpg_scope s = cpg_open_scope();
  cpg_array *order = NULL;
  cpg_array *rows = cpg_in_sort(&s, CPG_IN(&s, cpg_sparse_indices, a, 0), 0, false, &order);
  cpg_array *columns = cpg_in_take(&s, CPG_IN(&s, cpg_sparse_indices, a, 1), 0, order);
  cpg_array *values = cpg_in_take(&s, a->values, 0, order);
  if (conjugate) values = cpg_in_unary(&s, CPG_OP_conj, values);
  return cpg_close_as_sparse(&s, a->columns, a->rows, cpg_in_place(&s, columns, rows, a->columns),
                             values, out);
}

cpg_status cpg_sparse_transpose(cpg_sparse *a, bool conjugate, cpg_sparse **out) {
  conjugate = conjugate && cpg_has_parts(a->values);
  /* One that was kept may be older than the trace. */
  if (cpg_is_traced(a->values)) return make_transpose(a, conjugate, out);
  if (a->origin) {
    if (a->origin->transposes[conjugate] != a ||
        cpg_dtype_of(a->origin->values) != cpg_dtype_of(a->values))
      return make_transpose(a, conjugate, out);
    *out = cpg_sparse_retain(a->origin);
    return CPG_OK;
  }
  if (!a->transposes[conjugate]) {
    CPG_TRY(make_transpose(a, conjugate, &a->transposes[conjugate]));
    a->transposes[conjugate]->origin = a;
  }
  *out = cpg_sparse_retain(a->transposes[conjugate]);
  return CPG_OK;
}

cpg_status cpg_sparse_triangle(const cpg_sparse *a, bool upper, int64_t offset, cpg_sparse **out) {
  cpg_scope s = cpg_open_scope();
  cpg_array *inside =
      cpg_in_with_int(&s, upper ? CPG_OP_ge : CPG_OP_le, cpg_in_offsets(&s, a), offset);
  cpg_array *kept = CPG_IN(&s, cpg_find, inside);
  return cpg_close_as_sparse(&s, a->rows, a->columns, cpg_in_take(&s, a->places, 0, kept),
                             cpg_in_take(&s, a->values, 0, kept), out);
}

cpg_status cpg_sparse_diagonal(const cpg_sparse *a, int64_t offset, cpg_array **out) {
  offset = cpg_greatest(-a->rows, cpg_least(offset, a->columns));
  const int64_t row = cpg_greatest(-offset, 0), column = cpg_greatest(offset, 0);
  cpg_scope s = cpg_open_scope();
  cpg_array *steps =
      cpg_in_iota(&s, (cpg_shape){1, {cpg_least(a->rows - row, a->columns - column)}});
  cpg_array *places =
      cpg_in_place(&s, cpg_in_int64(&s, row + column * a->rows), steps, a->rows + 1);
  return cpg_close_scope(&s, CPG_IN(&s, cpg_sparse_elements, a, places), out);
}

/* The places that the elements of `a` have from (row, column) on, in a matrix of `rows` rows. */
static cpg_array *moved(cpg_scope *s, const cpg_sparse *a, int64_t row, int64_t column,
                        int64_t rows) {
  cpg_array *low = CPG_IN(s, cpg_sparse_indices, a, 0);
  cpg_array *high = CPG_IN(s, cpg_sparse_indices, a, 1);
  return cpg_in_with_int(s, CPG_OP_wrap_plus, cpg_in_place(s, low, high, rows),
                         row + column * rows);
}

cpg_status cpg_sparse_concatenate(int axis, const cpg_sparse *a, const cpg_sparse *b,
                                  cpg_sparse **out) {
  if (cpg_sparse_dim(a, 1 - axis) != cpg_sparse_dim(b, 1 - axis))
    return CPG_FAIL(CPG_ERROR_SHAPE, "the matrices do not fit together");
  const int64_t row = axis == 0 ? a->rows : 0, column = axis == 0 ? 0 : a->columns;
  const int64_t rows = row + b->rows, columns = column + b->columns;
  CPG_TRY(cpg_sparse_check_size(rows, columns));
  const bool alike = cpg_dtype_of(a->values) == cpg_dtype_of(b->values);
  cpg_scope s = cpg_open_scope(), in = cpg_open_scope();
  cpg_array *places =
      cpg_in_joined(&in, 0, moved(&in, a, 0, 0, rows), moved(&in, b, row, column, rows));
  cpg_array *values = cpg_in_joined(&in, 0, alike ? a->values : cpg_in_numbers(&in, a->values),
                                    alike ? b->values : cpg_in_numbers(&in, b->values));
  places = cpg_in_also(&s, places);
  cpg_entries all = {places, cpg_in_result_of(&s, &in, values)};
  if (axis == 0) all = cpg_in_merged(&s, all, rows * columns, true);
  return cpg_close_as_sparse(&s, rows, columns, all.places, all.values, out);
}

/* Each place is a sum of a part from either factor. */
cpg_status cpg_sparse_kronecker(const cpg_sparse *a, const cpg_sparse *b, cpg_sparse **out) {
  CPG_TRY(cpg_sparse_check_size(a->rows, b->rows));
  CPG_TRY(cpg_sparse_check_size(a->columns, b->columns));
  const int64_t rows = a->rows * b->rows, columns = a->columns * b->columns;
  CPG_TRY(cpg_sparse_check_size(rows, columns));
  const cpg_shape row = {2, {1, cpg_sparse_count(a)}};
  cpg_scope s = cpg_open_scope(), in = cpg_open_scope();
  cpg_array *blocks = cpg_in_reshape(&in, moved(&in, a, 0, 0, a->rows * b->columns), row);
  cpg_array *places = cpg_in_place(&in, moved(&in, b, 0, 0, rows), blocks, b->rows);
  cpg_array *factors = cpg_in_reshape(&in, cpg_in_numbers(&in, a->values), row);
  cpg_array *values = cpg_in_binary(&in, CPG_OP_times, factors, cpg_in_numbers(&in, b->values));
  cpg_entries all = {cpg_in_also(&s, cpg_in_flatten(&in, places)), NULL};
  all.values = cpg_in_result_of(&s, &in, cpg_in_flatten(&in, values));
  all = cpg_in_merged(&s, all, rows * columns, false);
  return cpg_close_as_sparse(&s, rows, columns, all.places, all.values, out);
}

cpg_column_list cpg_in_list_columns(cpg_scope *s, const cpg_sparse *a, cpg_array *chosen) {
  cpg_column_list list = {NULL, NULL, 0};
  if (!chosen || cpg_count(chosen) == 0 || cpg_sparse_count(a) == 0) return list;
  cpg_array *first = cpg_in_place(s, cpg_in_int64(s, 0), chosen, a->rows);
  cpg_array *from = cpg_in_count_below(s, a->places, first);
  cpg_array *to =
      cpg_in_count_below(s, a->places, cpg_in_with_int(s, CPG_OP_wrap_plus, first, a->rows));
  cpg_array *lengths = cpg_in_binary(s, CPG_OP_wrap_minus, to, from);
  list.ends = CPG_IN(s, cpg_scan, CPG_SUM, lengths, 0);
  list.shifts = cpg_in_binary(s, CPG_OP_wrap_minus, to, list.ends);
  cpg_array *last = cpg_in_part(s, list.ends, 0, cpg_count(chosen) - 1, 1);
  CPG_DO(s, cpg_download(last, CPG_INT64, &list.total));
  return list;
}

cpg_listed cpg_in_expand(cpg_scope *s, const cpg_sparse *a, const cpg_column_list *list) {
  cpg_array *numbers = cpg_in_iota(s, (cpg_shape){1, {list->total}});
  cpg_array *choices = numbers, *positions = numbers;
  if (list->total > 0) {
    choices = CPG_IN(s, cpg_search, list->ends, numbers);
    positions =
        cpg_in_binary(s, CPG_OP_wrap_plus, numbers, cpg_in_take(s, list->shifts, 0, choices));
  }
  cpg_array *rows =
      cpg_in_with_int(s, CPG_OP_floor_modulus, cpg_in_take(s, a->places, 0, positions), a->rows);
  return (cpg_listed){choices, rows, cpg_in_take(s, a->values, 0, positions)};
}

static cpg_status take_columns(const cpg_sparse *a, cpg_array *indices, cpg_sparse **out) {
  CPG_TRY(cpg_sparse_check_size(a->rows, cpg_count(indices)));
  cpg_scope s = cpg_open_scope();
  const cpg_column_list list = cpg_in_list_columns(&s, a, cpg_in_flatten(&s, indices));
  const cpg_listed elements = cpg_in_expand(&s, a, &list);
  return cpg_close_as_sparse(&s, a->rows, cpg_count(indices),
                             cpg_in_place(&s, elements.rows, elements.choices, a->rows),
                             elements.values, out);
}

cpg_status cpg_sparse_take(cpg_sparse *a, int axis, cpg_array *indices, cpg_sparse **out) {
  if (axis == 1) return take_columns(a, indices, out);
  cpg_sparse *transpose = NULL, *taken = NULL;
  cpg_status status = cpg_sparse_transpose(a, false, &transpose);
  if (status == CPG_OK) status = take_columns(transpose, indices, &taken);
  if (status == CPG_OK) status = make_transpose(taken, false, out);
  cpg_sparse_release(transpose);
  cpg_sparse_release(taken);
  return status;
}
