/* Rearranging the elements of sparse matrices. */
#include "../util.h"
#include "sparse_matrix.h"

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
  conjugate = conjugate && cpg_is_complex(cpg_dtype_of(a->values));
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
  cpg_array *inside = cpg_in_binary(&s, upper ? CPG_OP_ge : CPG_OP_le, cpg_in_offsets(&s, a),
                                    cpg_in_int64(&s, offset));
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
  return cpg_in_shifted(s, cpg_in_place(s, low, high, rows), row + column * rows);
}

cpg_status cpg_sparse_concatenate(int axis, const cpg_sparse *a, const cpg_sparse *b,
                                  cpg_sparse **out) {
  if (cpg_sparse_dim(a, 1 - axis) != cpg_sparse_dim(b, 1 - axis))
    return CPG_FAIL(CPG_ERROR_SHAPE, "the matrices do not fit together");
  const int64_t row = axis == 0 ? a->rows : 0, column = axis == 0 ? 0 : a->columns;
  const int64_t rows = row + b->rows, columns = column + b->columns;
  CPG_TRY(cpg_sparse_check_size(rows, columns));
  cpg_scope s = cpg_open_scope();
  cpg_array *places =
      cpg_in_joined(&s, 0, moved(&s, a, 0, 0, rows), moved(&s, b, row, column, rows));
  cpg_array *values =
      cpg_dtype_of(a->values) == cpg_dtype_of(b->values)
          ? cpg_in_joined(&s, 0, a->values, b->values)
          : cpg_in_joined(&s, 0, cpg_in_numbers(&s, a->values), cpg_in_numbers(&s, b->values));
  return axis == 0 ? cpg_close_and_assemble(&s, rows, columns, places, values, out)
                   : cpg_close_as_sparse(&s, rows, columns, places, values, out);
}

/* Numbers the elements of the columns `chosen` of a matrix, one column after another. */
typedef struct {
  cpg_array *ends, *shifts; /* of each choice: where it ends, and its position less its number */
  int64_t total;
} listing;

static listing list_columns(cpg_scope *s, const cpg_sparse *a, cpg_array *chosen) {
  listing list = {NULL, NULL, 0};
  if (!chosen || cpg_count(chosen) == 0 || cpg_sparse_count(a) == 0) return list;
  cpg_array *first = cpg_in_place(s, cpg_in_int64(s, 0), chosen, a->rows);
  cpg_array *from = cpg_in_count_below(s, a->places, first);
  cpg_array *to = cpg_in_count_below(s, a->places, cpg_in_shifted(s, first, a->rows));
  cpg_array *lengths = cpg_in_binary(s, CPG_OP_wrap_minus, to, from);
  list.ends = CPG_IN(s, cpg_scan, CPG_SUM, lengths, 0);
  list.shifts = cpg_in_binary(s, CPG_OP_wrap_minus, to, list.ends);
  cpg_array *last = cpg_in_part(s, list.ends, cpg_count(chosen) - 1, 1);
  CPG_DO(s, cpg_download(last, CPG_INT64, &list.total));
  return list;
}

/* Of each element of a listing: which choice it belongs to, and its row and value. */
typedef struct {
  cpg_array *choices, *rows, *values;
} listed;

static listed expand(cpg_scope *s, const cpg_sparse *a, const listing *list) {
  cpg_array *numbers = cpg_in_iota(s, (cpg_shape){1, {list->total}});
  cpg_array *choices = numbers, *positions = numbers;
  if (list->total > 0) {
    choices = CPG_IN(s, cpg_search, list->ends, numbers);
    positions =
        cpg_in_binary(s, CPG_OP_wrap_plus, numbers, cpg_in_take(s, list->shifts, 0, choices));
  }
  cpg_array *rows = cpg_in_binary(s, CPG_OP_floor_modulus, cpg_in_take(s, a->places, 0, positions),
                                  cpg_in_int64(s, a->rows));
  return (listed){choices, rows, cpg_in_take(s, a->values, 0, positions)};
}

static cpg_status take_columns(const cpg_sparse *a, cpg_array *indices, cpg_sparse **out) {
  CPG_TRY(cpg_sparse_check_size(a->rows, cpg_count(indices)));
  cpg_scope s = cpg_open_scope();
  const listing list = list_columns(&s, a, cpg_in_flatten(&s, indices));
  const listed elements = expand(&s, a, &list);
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

/* A product lists its terms, sorts them by place and adds them, which takes some 80 bytes a term.
 * So it is made in batches of whole columns, of about this many terms. */
enum { BATCH_TERMS = 1 << 25 };

/* `a` times those columns of `b` whose elements are at the positions from `start` to `end - 1`. */
static cpg_status multiply_batch(const cpg_sparse *a, const cpg_sparse *b, int64_t start,
                                 int64_t end, cpg_sparse **out) {
  cpg_scope s = cpg_open_scope();
  cpg_array *rows = cpg_in_part(&s, CPG_IN(&s, cpg_sparse_indices, b, 0), start, end - start);
  const listing list = list_columns(&s, a, rows);
  const listed terms = expand(&s, a, &list);
  cpg_array *positions = cpg_in_shifted(&s, terms.choices, start);
  cpg_array *columns = cpg_in_binary(
      &s, CPG_OP_floor_divide, cpg_in_take(&s, b->places, 0, positions), cpg_in_int64(&s, b->rows));
  cpg_array *values =
      cpg_in_binary(&s, CPG_OP_times, cpg_in_take(&s, b->values, 0, positions), terms.values);
  return cpg_close_and_assemble(&s, a->rows, b->columns,
                                cpg_in_place(&s, terms.rows, columns, a->rows), values, out);
}

/* The position in `b` that ends the column in which term number `term` arises. */
static cpg_status end_of_batch(const cpg_sparse *b, const listing *list, int64_t term,
                               int64_t *end) {
  *end = cpg_sparse_count(b);
  if (term >= list->total) return CPG_OK;
  cpg_scope s = cpg_open_scope();
  cpg_array *number = cpg_in_int64(&s, term), *rows = cpg_in_int64(&s, b->rows);
  cpg_array *place = cpg_in_take(&s, b->places, 0, CPG_IN(&s, cpg_search, list->ends, number));
  cpg_array *next =
      cpg_in_place(&s, rows, cpg_in_binary(&s, CPG_OP_floor_divide, place, rows), b->rows);
  return cpg_close_and_read(&s, cpg_in_count_below(&s, b->places, next), CPG_INT64, end);
}

/* Adds to `*sum` a batch whose places all come later. */
static cpg_status append_batch(cpg_sparse **sum, cpg_sparse *batch) {
  cpg_sparse *earlier = *sum;
  if (!earlier) return *sum = cpg_sparse_retain(batch), CPG_OK;
  cpg_scope s = cpg_open_scope();
  CPG_TRY(cpg_close_as_sparse(&s, batch->rows, batch->columns,
                              cpg_in_joined(&s, 0, earlier->places, batch->places),
                              cpg_in_joined(&s, 0, earlier->values, batch->values), sum));
  cpg_sparse_release(earlier);
  return CPG_OK;
}

cpg_status cpg_sparse_product(const cpg_sparse *a, const cpg_sparse *b, cpg_sparse **out) {
  if (a->columns != b->rows) return CPG_FAIL(CPG_ERROR_SHAPE, "the inner lengths differ");
  CPG_TRY(cpg_sparse_check_size(a->rows, b->columns));
  cpg_scope s = cpg_open_scope();
  const listing list = list_columns(&s, a, CPG_IN(&s, cpg_sparse_indices, b, 0));
  cpg_sparse *sum = NULL;
  int64_t start = 0, end = 0, term = 0;
  do {
    cpg_sparse *batch = NULL;
    term += BATCH_TERMS;
    CPG_DO(&s, end_of_batch(b, &list, term, &end));
    CPG_DO(&s, multiply_batch(a, b, start, end, &batch));
    if (batch) CPG_DO(&s, append_batch(&sum, batch));
    cpg_sparse_release(batch);
    start = end;
  } while (s.status == CPG_OK && end < cpg_sparse_count(b));
  if (s.status == CPG_OK)
    *out = sum;
  else
    cpg_sparse_release(sum);
  return cpg_close_scope(&s, NULL, NULL);
}
