/* Small steps that dense algebra is composed of. */
#include "steps.h"
#include "core/graph/node.h"
#include "core/ops/gradients/rules.h"

#include <limits.h>
#include <math.h>

cpg_shape cpg_paged_shape(const cpg_array *x, int64_t rows, int64_t columns) {
  cpg_shape shape = cpg_shape_of(x);
  if (shape.rank < 2) shape.rank = 2;
  shape.dims[0] = rows;
  shape.dims[1] = columns;
  return shape;
}

cpg_array *cpg_in_precision(cpg_scope *s, cpg_array *x, cpg_dtype real) {
  return x && cpg_part_type(x) != real ? cpg_in_cast(s, x, real) : x;
}

cpg_array *cpg_in_with_pages(cpg_scope *s, cpg_array *x, cpg_shape shape) {
  shape.dims[0] = cpg_dim(x, 0);
  shape.dims[1] = cpg_dim(x, 1);
  const cpg_shape own = cpg_shape_of(x);
  return !x || cpg_same_shape(&own, &shape) ? x : CPG_IN(s, cpg_broadcast, x, &shape);
}

cpg_array *cpg_in_floating(cpg_scope *s, cpg_array *x, cpg_dtype precision) {
  CPG_DO(s, cpg_narrow(x));
  if (cpg_stopped(s)) return NULL;
  if (cpg_rank(x) < 2) x = cpg_in_reshape(s, x, cpg_matrix_shape(cpg_count(x), 1));
  return cpg_in_precision(s, x, precision);
}

cpg_array *cpg_in_transpose(cpg_scope *s, cpg_array *x, bool conjugate) {
  int order[CPG_MAX_RANK] = {1, 0};
  for (int axis = 2; axis < CPG_MAX_RANK; axis++) order[axis] = axis;
  cpg_scope inner = cpg_open_inside(s);
  x = CPG_IN(&inner, cpg_permute, x, (int)cpg_greatest(cpg_rank(x), 2), order);
  return cpg_in_result_of(s, &inner, conjugate ? cpg_in_unary(&inner, CPG_OP_conj, x) : x);
}

cpg_array *cpg_in_corner(cpg_scope *s, cpg_array *x, int64_t rows, int64_t columns) {
  if (cpg_stopped(s)) return NULL;
  if (cpg_dim(x, 0) == rows && cpg_dim(x, 1) == columns) return x;
  const cpg_shape shape = cpg_paged_shape(x, rows, columns);
  return CPG_IN(s, cpg_resize, x, &shape);
}

cpg_array *cpg_in_filled(cpg_scope *s, double value, int64_t rows, int64_t columns,
                         const cpg_array *like) {
  const cpg_dtype dtype = cpg_part_type(like);
  const cpg_shape shape = cpg_matrix_shape(rows, columns);
  const float narrow = (float)value;
  return CPG_IN(s, cpg_fill, dtype, &shape, dtype == CPG_FLOAT32 ? (const void *)&narrow : &value);
}

cpg_array *cpg_in_real_like(cpg_scope *s, double value, const cpg_array *like) {
  return cpg_in_filled(s, value, 1, 1, like);
}

cpg_array *cpg_in_identity(cpg_scope *s, int64_t rows, int64_t columns, const cpg_array *like) {
  cpg_array *one = cpg_in_real_like(s, 1, like);
  return CPG_IN(s, cpg_diagonal_matrix, one, rows, columns, 0);
}

cpg_array *cpg_in_product(cpg_scope *s, cpg_array *a, cpg_array *b) {
  return CPG_IN(s, cpg_matrix_product, a, b);
}

cpg_array *cpg_in_side(cpg_scope *s, cpg_operation comparison, const cpg_array *x) {
  return cpg_in_binary(s, comparison, cpg_in_iota(s, cpg_matrix_shape(cpg_dim(x, 0), 1)),
                       cpg_in_iota(s, cpg_matrix_shape(1, cpg_dim(x, 1))));
}

cpg_array *cpg_in_page_triangle(cpg_scope *s, cpg_array *x, bool upper) {
  if (!cpg_has_pages(x)) return CPG_IN(s, cpg_triangle, x, upper, 0);
  return cpg_in_select(s, cpg_in_side(s, upper ? CPG_OP_le : CPG_OP_ge, x), x,
                       cpg_in_real_like(s, 0, x));
}

cpg_array *cpg_in_one_norm(cpg_scope *s, cpg_array *x) {
  cpg_scope in = cpg_open_inside(s);
  cpg_array *sums = cpg_in_reduce(&in, CPG_SUM, cpg_in_unary(&in, CPG_OP_abs, x), 0);
  sums = CPG_IN(&in, cpg_replace_nan, sums, INFINITY);
  return cpg_in_result_of(s, &in, cpg_in_reduce(&in, CPG_MAX, sums, 1));
}

bool cpg_in_all_finite(cpg_scope *s, cpg_array *x) {
  cpg_scope in = cpg_open_inside(s);
  cpg_array *all = cpg_in_reduce_all(&in, CPG_ALL, cpg_in_unary(&in, CPG_OP_isfinite, x));
  const bool finite = cpg_in_value_of(s, &in, all) != 0;
  if (finite) x->facts |= CPG_FACT_NO_NAN; /* which spares LU its own scan */
  return finite;
}

bool cpg_in_any_nan(cpg_scope *s, cpg_array *x) {
  if (cpg_stopped(s) || ((x->facts & CPG_FACT_NO_NAN) && cpg_is_settled(x))) return false;
  cpg_scope in = cpg_open_inside(s);
  cpg_array *any = cpg_in_reduce_all(&in, CPG_ANY, cpg_in_unary(&in, CPG_OP_isnan, x));
  return cpg_in_value_of(s, &in, any) != 0;
}

int64_t cpg_in_read_info(cpg_scope *s, cpg_array *info) {
  int32_t value = 0;
  if (!cpg_stopped(s) && cpg_count(info) > 1) {
    cpg_scope in = cpg_open_scope();
    info = cpg_in_reduce_all(&in, CPG_MAX, cpg_in_unary(&in, CPG_OP_abs, info));
    info = cpg_in_result_of(s, &in, info);
  }
  CPG_DO(s, cpg_download(info, CPG_INT32, &value));
  if (value < 0) CPG_DO(s, cpg_refused_argument(value));
  return value;
}

cpg_status cpg_check_matrix_size(const cpg_array *x) {
  const int64_t elements = cpg_dim(x, 0) * cpg_dim(x, 1);
  if (elements <= INT_MAX && cpg_count(x) / elements <= INT_MAX) return CPG_OK;
  return CPG_FAIL(CPG_ERROR_LIMIT, "a matrix to factor or solve for has at most %d elements",
                  INT_MAX);
}

cpg_matrices cpg_matrices_of(const cpg_array *x, cpg_dtype dtype, const void *data) {
  const int rows = (int)cpg_dim(x, 0), columns = (int)cpg_dim(x, 1);
  const int pages = (int)(cpg_count(x) / rows / columns);
  return (cpg_matrices){dtype, rows, columns, pages, (void *)data, pages > 1};
}

typedef struct {
  int count;
  cpg_triangle_form forms[2];
} substitution;

/* The inputs are the right-hand sides, and the triangles, whose precision counts. */
static void describe_substitution(cpg_job *job) {
  const cpg_dtype dtype = job->in[1].dtype;
  job->in[0].dtype = job->in[1].dtype =
      cpg_is_complex(job->in[0].dtype) ? cpg_complex_dtype(dtype) : dtype;
  cpg_describe_as_copy(job);
}

static void run_substitution(cpg_scope *s, const cpg_job *job) {
  const substitution *steps = job->parameters;
  const cpg_matrices solutions =
      cpg_matrices_of(job->in[0].array, job->in[0].dtype, job->out[0].data);
  const cpg_matrices triangles =
      cpg_matrices_of(job->in[1].array, job->in[1].dtype, job->in[1].data);
  for (int k = 0; k < steps->count; k++)
    cpg_in_paged(
        s, (cpg_paged_call){CPG_PAGED_SUBSTITUTE, &triangles, &solutions, .form = steps->forms[k]});
}

cpg_array *cpg_in_substitute(cpg_scope *s, cpg_array *a, int count, const cpg_triangle_form *forms,
                             cpg_array *b) {
  CPG_PRIMITIVE(substitute, "substitute", sizeof(substitution), 1, describe_substitution,
                run_substitution, .library = CPG_BLAS, CPG_STEP_OF("a substitution"));
  if (cpg_is_traced(a) || cpg_is_traced(b)) return cpg_in_taped_substitute(s, a, count, forms, b);
  const substitution steps = {count, {forms[0], forms[count - 1]}};
  CPG_DO(s, cpg_check_matrix_size(a));
  CPG_DO(s, cpg_check_matrix_size(b));
  return CPG_IN_CALL(s, &substitute, &steps, NULL, b, a);
}

cpg_array *cpg_in_triangular_solve(cpg_scope *s, cpg_array *a, bool upper, bool adjoint,
                                   cpg_array *b) {
  return cpg_in_substitute(s, a, 1, &(cpg_triangle_form){.upper = upper, .adjoint = adjoint}, b);
}

cpg_array *cpg_in_triangular_inverse(cpg_scope *s, cpg_array *a, bool upper) {
  const cpg_triangle_form form = {.upper = upper};
  cpg_scope in = cpg_open_inside(s);
  cpg_array *x = cpg_in_identity(&in, cpg_dim(a, 0), cpg_dim(a, 0), a);
  x = cpg_in_substitute(&in, a, 1, &form, x);
  /* An infinity in `a` meets the zeros of the identity, and would leave NaNs in these places. */
  cpg_array *on_diagonal = cpg_in_side(&in, CPG_OP_eq, a);
  if (cpg_is_traced(a)) a = cpg_in_select(&in, on_diagonal, a, cpg_in_real_like(&in, 1, a));
  x = cpg_in_select(&in, on_diagonal, cpg_in_unary(&in, CPG_OP_reciprocal, a), x);
  return cpg_in_result_of(s, &in, CPG_IN(&in, cpg_triangle, x, upper, 0));
}
