/* The rules of sparse products and solves. A matrix is differentiated by its stored values. */
#include "core/ops/sparse/matrix.h"
#include "rules.h"
#include "steps.h"

enum { OPERAND, VALUES };

static void pull_run_sums(cpg_scope *s, const cpg_backward *b) {
  cpg_array *runs = cpg_in_count_below(s, b->in[1], cpg_in_iota(s, cpg_input_shape(b, 0)));
  b->gradients[0] = cpg_in_take(s, b->given[0], 0, runs);
}

const cpg_derivative cpg_run_sums_derivative = {"sum_runs", 0, pull_run_sums,
                                                .saves = CPG_SAVES_INPUT(1)};

typedef struct {
  cpg_sparse *a;
  int axis;
  const cpg_host_solver *host;
} linear_map;

static void hold_matrix(const void *parameters, int change) {
  cpg_sparse *a = ((const linear_map *)parameters)->a;
  if (change > 0)
    cpg_sparse_retain(a);
  else
    cpg_sparse_release(a);
}

/* The elements of `left * right'` that `a` stores; or if `axis` is 1, those of `left.' * conj
 * (right)`. */
static cpg_array *sampled(cpg_scope *s, const cpg_sparse *a, int axis, cpg_array *left,
                          cpg_array *right) {
  left = cpg_in_take(s, left, axis, CPG_IN(s, cpg_sparse_indices, a, axis));
  right = cpg_in_take(s, right, axis, CPG_IN(s, cpg_sparse_indices, a, 1 - axis));
  cpg_array *terms = CPG_IN_EXPRESSION(s, "l * conj(r)", "lr", left, right);
  return cpg_dim(terms, 1 - axis) > 1 ? cpg_in_reduce(s, CPG_SUM, terms, 1 - axis) : terms;
}

static cpg_array *as_matrix(cpg_scope *s, cpg_array *x) {
  x = cpg_in_reshape(s, x, cpg_matrix_shape(cpg_dim(x, 0), cpg_dim(x, 1)));
  return cpg_in_numbers(s, x);
}

/* Meeting the matrix from its other side needs no transpose of it. */
static void pull_product(cpg_scope *s, const cpg_backward *b) {
  const linear_map *op = b->parameters;
  if (cpg_input_is_empty(b, OPERAND)) return;
  if (b->wanted[OPERAND]) {
    cpg_array *g = cpg_in_transpose(s, b->given[0], true);
    b->gradients[OPERAND] =
        cpg_in_transpose(s, CPG_IN(s, cpg_sparse_apply, op->a, g, 1 - op->axis), true);
  }
  if (b->wanted[VALUES] && cpg_sparse_count(op->a) > 0)
    b->gradients[VALUES] = sampled(s, op->a, op->axis, b->given[0], as_matrix(s, b->in[OPERAND]));
}

static uint64_t choose_for_product(const void *parameters, uint32_t traced) {
  (void)parameters;
  return traced & 1U << VALUES ? CPG_SAVES_INPUT(OPERAND) : 0;
}

cpg_status cpg_taped_sparse_apply(cpg_sparse *a, cpg_array *x, int axis, cpg_array **out) {
  CPG_DERIVATIVE(rule, "sparse product", sizeof(linear_map), pull_product, 0, choose_for_product,
                 hold_matrix);
  const linear_map op = {a, axis, NULL};
  const cpg_bracket bracket = cpg_begin_rule();
  return CPG_END_RULE(bracket, cpg_sparse_apply(a, x, axis, out), &rule, &op, out, x, a->values);
}

static cpg_status refuse_singular(void) {
  return CPG_FAIL(CPG_ERROR_ARGUMENT, "a singular sparse system has no gradient");
}

/* `x` has the type of `a`. */
static cpg_array *by_host_factors(cpg_scope *s, const linear_map *op, cpg_array *x) {
  if (cpg_stopped(s)) return NULL;
  const cpg_dtype dtype = cpg_has_parts(op->a->values) ? CPG_COMPLEX128 : CPG_FLOAT64;
  const cpg_shape shape = cpg_shape_of(x);
  const size_t column = (size_t)op->a->rows * cpg_dtype_size(dtype), width = (size_t)cpg_dim(x, 1);
  void *factors = op->host->factor(op->a, false, &(int64_t){0});
  char *columns = malloc(column * (width + 1));
  if (!factors || !columns) s->status = factors ? CPG_FAIL_HOST_MEMORY() : refuse_singular();
  CPG_DO(s, cpg_download(x, dtype, columns));
  for (size_t k = 0; k < width && !cpg_stopped(s); k++)
    op->host->solve(factors, columns + k * column, columns + width * column);
  x = CPG_IN(s, cpg_upload, dtype, &shape, columns);
  if (factors) op->host->forget(factors);
  free(columns);
  return x;
}

/* What `cpg_sparse_solve` leaves to its caller, who cannot fall back without cutting the tape. */
static cpg_array *solve_otherwise(cpg_scope *s, const linear_map *op, cpg_array *x) {
  enum { MOST_FULL_ROWS = 128 };
  const cpg_sparse *a = op->a;
  x = as_matrix(s, x);
  CPG_DO(s, cpg_settle(x));
  if (a->rows <= MOST_FULL_ROWS || !op->host) {
    cpg_conditioning found = {0};
    x = cpg_in_solve(s, cpg_in_numbers(s, CPG_IN(s, cpg_sparse_to_full, a)), x, &found);
    if (found.zero_pivot) CPG_DO(s, refuse_singular());
    return x;
  }
  if (cpg_has_parts(a->values)) return by_host_factors(s, op, CPG_IN(s, cpg_keep_complex, x));
  if (!cpg_has_parts(x)) return by_host_factors(s, op, x);
  const int64_t width = cpg_dim(x, 1);
  cpg_array *real = cpg_in_unary(s, CPG_OP_real, x);
  x = by_host_factors(s, op, cpg_in_joined(s, 1, real, cpg_in_unary(s, CPG_OP_imag, x)));
  real = cpg_in_part(s, x, 1, 0, width);
  return cpg_in_from_parts(s, real, cpg_in_part(s, x, 1, width, width));
}

static void pull_solve(cpg_scope *s, const cpg_backward *b) {
  const linear_map *op = b->parameters;
  cpg_sparse *adjoint = NULL;
  CPG_DO(s, cpg_sparse_transpose(op->a, true, &adjoint));
  cpg_array *h = CPG_IN(s, cpg_taped_sparse_solve, adjoint, b->given[0], op->host);
  cpg_sparse_release(adjoint);
  b->gradients[OPERAND] = h;
  if (b->wanted[VALUES])
    b->gradients[VALUES] = cpg_in_unary(s, CPG_OP_uminus, sampled(s, op->a, 0, h, b->out[0]));
}

static uint64_t choose_for_solve(const void *parameters, uint32_t traced) {
  (void)parameters;
  return traced & 1U << VALUES ? CPG_SAVES_RESULT(0) : 0;
}

cpg_status cpg_taped_sparse_solve(cpg_sparse *a, cpg_array *x, const cpg_host_solver *host,
                                  cpg_array **out) {
  enum { MOST_FULL_ELEMENTS = 1 << 24 };
  CPG_DERIVATIVE(rule, "sparse solve", sizeof(linear_map), pull_solve, 0, choose_for_solve,
                 hold_matrix);
  const linear_map op = {a, 0, host};
  cpg_scope scope = cpg_open_scope(), *s = &scope;
  if (a->rows != a->columns && a->rows * a->columns <= MOST_FULL_ELEMENTS &&
      cpg_count(x) == a->rows * cpg_dim(x, 1) && !cpg_is_single(x)) {
    cpg_array *full = cpg_in_numbers(s, CPG_IN(s, cpg_sparse_to_full, a));
    x = cpg_in_floating(s, x, CPG_FLOAT64);
    return cpg_close_scope(s, cpg_in_solve(s, full, x, &(cpg_conditioning){0}), out);
  }
  const cpg_bracket bracket = cpg_begin_rule();
  cpg_array *y = CPG_IN(s, cpg_sparse_solve, a, x, host);
  if (s->status == CPG_ERROR_ARGUMENT) {
    s->status = CPG_OK;
    y = solve_otherwise(s, &op, x);
  }
  CPG_IN_END_RULE(s, bracket, &rule, &op, &y, x, a->values);
  return cpg_close_scope(s, y, out);
}
