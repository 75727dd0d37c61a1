/* Making sparse matrices, reading their elements, and summing them. */
#include <math.h>

#include "cpgpu/gradients/algebra.h"
#include "mex/commands/octave/order.h"
#include "mex/sparse_values.h"
#include "mex/subscripts.h"

static cpg_array *list_argument(cpg_call *call, int k) {
  if (cpg_is_text(call, k)) cpg_decline(call);
  cpg_array *x = cpg_sparse_at(call, k) ? cpg_full_operand(call, k) : cpg_argument(call, k);
  return cpg_in_flatten(&call->scope, x);
}

/* The indices of argument `k`, from 0. A `*length` below zero becomes the largest index. */
static cpg_array *read_indices(cpg_call *call, int k, int64_t *length) {
  cpg_scope *s = &call->scope;
  cpg_array *given = list_argument(call, k);
  if (!given) return NULL;
  const int64_t extent = cpg_largest_index(call, given, *length < 0 ? 0 : *length);
  if (*length < 0) *length = extent;
  if (extent > *length) cpg_decline(call);
  return cpg_in_binary(s, CPG_OP_wrap_minus, cpg_in_cast(s, given, CPG_INT64), cpg_in_int64(s, 1));
}

static bool read_length(cpg_call *call, int k, int64_t *length) {
  return cpg_read_integer(call, k, length) && (*length >= 0 || cpg_decline(call));
}

static void return_assembled(cpg_call *call) {
  static const char *const ways[] = {"unique", "sum", "summation", NULL};
  cpg_scope *s = &call->scope;
  int count = call->count, way = 1;
  int64_t rows = -1, columns = -1, room = 0;
  if (count > 3 && cpg_is_text(call, count - 1)) cpg_read_option(call, --count, ways, &way);
  if (count == 4) cpg_decline(call);
  if (count > 4 && read_length(call, 3, &rows)) read_length(call, 4, &columns);
  if (count > 5) read_length(call, 5, &room);
  cpg_array *row = read_indices(call, 0, &rows), *column = read_indices(call, 1, &columns);
  cpg_array *places = cpg_in_linear_places(s, row, column, rows), *values = list_argument(call, 2);
  if (!places || !values) return;
  if (CPG_SINCE_OCTAVE(9) && cpg_is_integer(cpg_dtype_of(values))) cpg_decline(call);
  /* Octave does not add several values that are given one place. */
  if (cpg_count(places) == 1 && cpg_count(values) != 1) cpg_decline(call);
  cpg_shape shape = cpg_shape_of(places);
  const cpg_shape given = cpg_shape_of(values);
  CPG_DO(s, cpg_broadcast_shapes(&shape, &given, &shape));
  places = CPG_IN(s, cpg_broadcast, places, &shape);
  values = CPG_IN(s, cpg_broadcast, values, &shape);
  CPG_RETURN_SPARSE(call, cpg_sparse_assemble, rows, columns, places, values, way != 0);
}

static void run_sparse(cpg_call *call) {
  if (!cpg_expect(call, 1, 6, 1)) return;
  if (call->count == 2) {
    cpg_leave_on_host(call);
  } else if (call->count > 2) {
    return_assembled(call);
  } else if (cpg_sparse_at(call, 0)) {
    cpg_return_argument(call, 0);
  } else {
    cpg_array *x = cpg_argument(call, 0);
    if (x && cpg_is_integer(cpg_dtype_of(x))) cpg_decline(call);
    cpg_return_as_sparse(call, x);
  }
}

static void run_as_it_is(cpg_call *call) {
  if (call->count == 1)
    cpg_return_argument(call, 0);
  else
    cpg_raise(call, "Octave:invalid-fun-call", "%s: takes one argument", call->name);
}

static void run_full(cpg_call *call) {
  if (cpg_expect_sparse(call, 1, 1, 1)) cpg_return(call, cpg_full_operand(call, 0));
}

/* The positions of the stored elements that are not zero, or NULL for all. Only a traced matrix
 * stores a zero. */
static cpg_array *true_nonzeros(cpg_scope *s, const cpg_sparse *a) {
  if (!cpg_is_traced(cpg_sparse_values(a))) return NULL;
  cpg_array *mask = cpg_in_binary(s, CPG_OP_ne, cpg_sparse_values(a), cpg_in_double(s, 0));
  return CPG_IN(s, cpg_find, mask);
}

static void run_nnz(cpg_call *call) {
  const cpg_sparse *a = cpg_expect_sparse(call, 1, 1, 1);
  if (!a) return;
  const cpg_array *kept = true_nonzeros(&call->scope, a);
  cpg_return(call,
             cpg_in_double(&call->scope, (double)(kept ? cpg_count(kept) : cpg_sparse_count(a))));
}

static cpg_shape found_shape(const cpg_sparse *a, int64_t count) {
  const int64_t rows = cpg_sparse_dim(a, 0), columns = cpg_sparse_dim(a, 1);
  if (count == 0 && rows == columns && rows <= 1) return (cpg_shape){2, {0, 0}};
  return rows == 1 ? (cpg_shape){2, {1, count}} : (cpg_shape){2, {count, 1}};
}

/* The datum is whether stored zeros are listed too. Otherwise their gradient would be lost, so none
 * may pass. */
static void run_find(cpg_call *call) {
  static const char *const ends[] = {"first", "last", NULL};
  cpg_scope *s = &call->scope;
  const cpg_sparse *a = cpg_expect_sparse(call, 1, 3, 3);
  if (!a) return;
  cpg_array *kept = call->datum ? NULL : true_nonzeros(s, a);
  const int64_t count = kept ? cpg_count(kept) : cpg_sparse_count(a);
  int64_t limit = cpg_integer_or(call, 1, INT64_MAX);
  if (limit < 1) cpg_decline(call);
  const bool last = cpg_option_or(call, 2, ends, 0);
  if (!cpg_going(call)) return;
  if (limit > count) limit = count;
  const cpg_span span = {last ? count - limit : 0, 1, limit};
  for (int k = 0; k == 0 || k < call->wanted; k++) {
    cpg_array *list = k == 2 ? cpg_sparse_values(a) : cpg_sparse_places(a);
    if (call->wanted > 1 && k < 2) list = CPG_IN(s, cpg_sparse_indices, a, k);
    if (kept) list = cpg_in_take(s, list, 0, kept);
    list = cpg_in_reshape(s, CPG_IN(s, cpg_slice, list, &span), found_shape(a, limit));
    if (k == 2 && count < cpg_sparse_count(a))
      list = cpg_in_without_rule(s, list, cpg_sparse_values(a));
    (k == 2 ? cpg_return : cpg_return_places)(call, list);
  }
}

static void return_diagonal_matrix(cpg_call *call, const cpg_sparse *vector, int64_t offset) {
  cpg_scope *s = &call->scope;
  const int64_t length = cpg_count_at(call, 0) + (offset < 0 ? -offset : offset);
  if (!cpg_check(call, cpg_sparse_check_size(length, length))) return;
  cpg_array *first = cpg_in_int64(s, offset < 0 ? -offset : offset * length);
  cpg_array *places = cpg_in_linear_places(s, first, cpg_sparse_places(vector), length + 1);
  CPG_RETURN_SPARSE(call, cpg_sparse_from_entries, length, length, places,
                    cpg_sparse_values(vector));
}

static void run_diag(cpg_call *call) {
  const cpg_sparse *a = cpg_expect_sparse(call, 1, 2, 1);
  const int64_t offset = cpg_integer_or(call, 1, 0);
  if (!cpg_going(call)) return;
  if (cpg_count_at(call, 0) == 0 || fabs((double)offset) > INT32_MAX) {
    cpg_decline(call);
  } else if (cpg_sparse_dim(a, 0) == 1 || cpg_sparse_dim(a, 1) == 1) {
    return_diagonal_matrix(call, a, offset);
  } else {
    cpg_return_as_sparse(call, CPG_IN(&call->scope, cpg_sparse_diagonal, a, offset));
  }
}

enum { SUM, SUM_OF_SQUARES, ANY };

/* Adds a term for each stored element, along the dimension that the call names. */
static void run_sum(cpg_call *call) {
  cpg_scope *s = &call->scope;
  const int last = call->count - 1;
  const bool native = call->datum == SUM && cpg_is_option(call, last, "native");
  const bool named = native || (call->datum == SUM && cpg_is_option(call, last, "double"));
  const cpg_sparse *a = cpg_expect_sparse(call, 1, 2 + named, 1);
  if (!a) return;
  cpg_array *terms = cpg_sparse_values(a);
  if (call->datum == ANY)
    terms = cpg_in_binary(s, CPG_OP_ne, terms, cpg_in_double(s, 0));
  else if (!native)
    terms = cpg_in_cast(s, terms, CPG_FLOAT64);
  if (call->datum == SUM_OF_SQUARES) terms = cpg_in_unary(s, CPG_OP_abs2, terms);
  cpg_shape shape = cpg_sparse_shape(a);
  const int axis = call->count == 2 + named ? cpg_axis_or(call, 1, 0) : shape.dims[0] == 1;
  if (axis > 1) cpg_decline(call);
  if (!cpg_going(call)) return;
  const bool keeps_shape = CPG_SINCE_OCTAVE(11) && call->count == 2 + named;
  if (shape.dims[0] == 0 && shape.dims[1] == 0 && !keeps_shape) shape.dims[1 - axis] = 1;
  shape.dims[axis] = 1;
  cpg_array *places = CPG_IN(s, cpg_sparse_indices, a, 1 - axis);
  CPG_RETURN_SPARSE(call, cpg_sparse_assemble, shape.dims[0], shape.dims[1], places, terms, true);
}

/* clang-format off */
const cpg_command cpg_sparse_elements_commands[] = {
    {"gpuarray", run_as_it_is, 0,              CPG_SPARSE},
    {"sparse",   run_sparse,   0,              CPG_SPARSE},
    {"full",     run_full,     0,              CPG_SPARSE},
    {"nnz",      run_nnz,      0,              CPG_SPARSE},
    {"find",     run_find,     0,              CPG_SPARSE},
    {"stored",   run_find,     true,           CPG_SPARSE},
    {"diag",     run_diag,     0,              CPG_SPARSE},
    {"sum",      run_sum,      SUM,            CPG_SPARSE},
    {"sumsq",    run_sum,      SUM_OF_SQUARES, CPG_SPARSE},
    {"any",      run_sum,      ANY,            CPG_SPARSE},
    {NULL, NULL, 0, CPG_PLAIN}};
/* clang-format on */
