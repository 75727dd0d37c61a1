/* Between sparse matrices and arrays under NumPy's rules, for cupyx.scipy.sparse. A matrix there is
 * a sparse device value and a dtype, whose numbers the value holds as doubles. */
#include "mex/numpy.h"
#include "mex/sparse_values.h"

static void return_as(cpg_call *call, cpg_array *x, cpg_dtype dtype) {
  CPG_DO(&call->scope, cpg_settle(x));
  cpg_return_numpy(call, CPG_IN(&call->scope, cpg_numpy_cast, x, dtype));
}

static cpg_array *as_doubles(cpg_scope *s, cpg_array *x) {
  const cpg_dtype dtype = cpg_is_complex(cpg_dtype_of(x)) ? CPG_COMPLEX128 : CPG_FLOAT64;
  return cpg_dtype_of(x) == dtype ? x : CPG_IN(s, cpg_numpy_cast, x, dtype);
}

static bool conforms(cpg_call *call, const cpg_sparse *a, const cpg_array *x, int axis) {
  const int rank = cpg_rank(x);
  if ((rank == 1 || rank == 2) && cpg_dim(x, rank == 2 && axis) == cpg_sparse_dim(a, 1 - axis))
    return true;
  const cpg_shape shapes[] = {cpg_sparse_shape(a), cpg_shape_of(x)};
  return cpg_raise(
      call, "Octave:nonconformant-args", "operator *: the shapes %s and %s do not conform",
      cpg_describe_shape(&shapes[axis]).text, cpg_describe_shape(&shapes[1 - axis]).text);
}

/* matrix_apply (a, dtype, x, axis) is `a @ x` if `axis` is 0, and `x @ a` if it is 1. A second
 * output says whether it was made, and then `x` may also be a scalar or sparse: Octave code would
 * take longer to ask that than this takes to record the product. */
static void run_apply(cpg_call *call) {
  cpg_scope *s = &call->scope;
  cpg_sparse *a = cpg_expect_sparse(call, 4, 4, 2);
  if (a && call->wanted == 2 && (cpg_sparse_at(call, 2) || cpg_count_at(call, 2) == 1)) {
    for (int k = 0; k < 2; k++) cpg_return_bool(call, false);
    return;
  }
  cpg_dtype dtype = CPG_FLOAT64;
  const int axis = cpg_double_or(call, 3, 0) != 0;
  cpg_array *x = cpg_read_dtype(call, 1, &dtype) ? cpg_numpy_operand(call, 2) : NULL;
  if (!x || !conforms(call, a, x, axis)) return;
  dtype = cpg_promote(dtype, cpg_dtype_of(x));
  const bool is_vector = cpg_rank(x) == 1;
  x = as_doubles(s, x);
  if (x && is_vector && axis == 1) x = cpg_in_reshape(s, x, (cpg_shape){2, {1, cpg_count(x)}});
  cpg_array *y = CPG_IN(s, cpg_sparse_apply, a, x, axis);
  return_as(call, is_vector ? cpg_in_flatten(s, y) : y, dtype);
  cpg_return_bool(call, true);
}

/* matrix_product (a, b), with none of Octave's rules for a matrix of one element. */
static void run_product(cpg_call *call) {
  const cpg_sparse *a = cpg_expect_sparse(call, 2, 2, 1), *b = cpg_sparse_at(call, 1);
  if (!b) cpg_decline(call);
  CPG_RETURN_SPARSE(call, cpg_sparse_product, a, b);
}

/* matrix_places (a), or (a, b) for those at which either stores an element. */
static void run_places(cpg_call *call) {
  const cpg_sparse *a = cpg_expect_sparse(call, 1, 2, 1), *b = cpg_sparse_at(call, 1);
  if (a)
    cpg_return_numpy(call, b ? CPG_IN(&call->scope, cpg_sparse_union, a, b) : cpg_sparse_places(a));
}

/* [rows, columns] = matrix_indices (a) */
static void run_indices(cpg_call *call) {
  const cpg_sparse *a = cpg_expect_sparse(call, 1, 1, 2);
  for (int axis = 0; axis < 2; axis++)
    cpg_return_numpy(call, CPG_IN(&call->scope, cpg_sparse_indices, a, axis));
}

/* matrix_elements (a, dtype) are the stored ones, and (a, dtype, places) has the shape of `places`.
 */
static void run_elements(cpg_call *call) {
  cpg_scope *s = &call->scope;
  const cpg_sparse *a = cpg_expect_sparse(call, 2, 3, 1);
  cpg_dtype dtype = CPG_FLOAT64;
  if (!cpg_read_dtype(call, 1, &dtype)) return;
  cpg_array *places = call->count == 3 ? cpg_numpy_argument(call, 2) : cpg_sparse_places(a);
  cpg_array *elements = CPG_IN(s, cpg_sparse_elements, a, places);
  if (elements && cpg_rank(places) != 1)
    elements = cpg_in_reshape(s, elements, cpg_shape_of(places));
  return_as(call, elements, dtype);
}

/* (rows, columns, places, values), where the places are in range. The datum says what else. */
enum { RISING, ADDED };

static void run_from_entries(cpg_call *call) {
  int64_t rows = 0, columns = 0;
  if (!cpg_expect(call, 4, 4, 1) || !cpg_read_integer(call, 0, &rows) ||
      !cpg_read_integer(call, 1, &columns))
    return;
  cpg_array *places = cpg_numpy_argument(call, 2), *values = cpg_numpy_argument(call, 3);
  if (call->datum == RISING)
    CPG_RETURN_SPARSE(call, cpg_sparse_from_entries, rows, columns, places, values);
  else
    CPG_RETURN_SPARSE(call, cpg_sparse_assemble, rows, columns, places, values, true);
}

/* Only NumPy's commands are given its arrays, and only sparse ones a sparse matrix. A call that has
 * both finds the first row, and goes on to the second. */
#define IN_BOTH_ROLES(name, run)                                                                   \
  {name, run, 0, CPG_NUMPY}, { name, run, 0, CPG_SPARSE }

const cpg_command cpg_toolboxes_sparse_matrix_commands[] = {
    IN_BOTH_ROLES("matrix_apply", run_apply),
    IN_BOTH_ROLES("matrix_elements", run_elements),
    {"matrix_product", run_product, 0, CPG_SPARSE},
    {"matrix_places", run_places, 0, CPG_SPARSE},
    {"matrix_indices", run_indices, 0, CPG_SPARSE},
    {"matrix_from_rising", run_from_entries, RISING, CPG_NUMPY},
    {"matrix_from_sums", run_from_entries, ADDED, CPG_NUMPY},
    {NULL, NULL, 0, CPG_PLAIN}};
