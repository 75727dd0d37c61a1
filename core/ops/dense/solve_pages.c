/* Linear systems and inverses of many pages at once. */
#include "core/ops/gradients/rules.h"
#include "core/ops/pieces.h"
#include "steps.h"

/* `b` has as many pages as `f`, or one. */
static cpg_array *solve_lu_pages(cpg_scope *s, const cpg_factored *f, cpg_array *b) {
  const cpg_lu *lu = &f->lu;
  cpg_scope scope = cpg_open_inside(s), *in = &scope;
  cpg_array *columns = cpg_in_iota(in, cpg_paged_shape(b, 1, cpg_dim(b, 1)));
  cpg_array *places = cpg_in_place(in, lu->sources, columns, cpg_dim(b, 0));
  cpg_array *permuted = cpg_in_reshape(in, cpg_in_take(in, cpg_in_flatten(in, b), 0, places),
                                       cpg_paged_shape(lu->packed, cpg_dim(b, 0), cpg_dim(b, 1)));
  return cpg_in_unpivoted_solve(s, f, false, cpg_in_result_of(s, in, permuted));
}

enum { SOLUTIONS, CONDITIONS, RESULTS };

static void by_libraries(cpg_scope *s, cpg_array *a, cpg_array *b, cpg_array **results) {
  const cpg_factored f = cpg_in_eliminated(s, a);
  cpg_array *inverse = solve_lu_pages(s, &f, cpg_in_identity(s, cpg_dim(a, 0), cpg_dim(a, 0), a));
  cpg_array *condition =
      cpg_in_binary(s, CPG_OP_times, cpg_in_one_norm(s, a), cpg_in_one_norm(s, inverse));
  results[CONDITIONS] = cpg_in_reciprocals(s, condition, cpg_in_double(s, 0));
  results[SOLUTIONS] = b ? solve_lu_pages(s, &f, b) : inverse;
  CPG_DO(s, cpg_evaluate(inverse));
}

/* The kernel reads one page for all where it lies. */
static cpg_array *spread(cpg_scope *s, cpg_array *x, cpg_shape pages) {
  return x && cpg_has_pages(x) ? cpg_in_with_pages(s, x, pages) : x;
}

static void solve_together(cpg_scope *s, cpg_array *a, cpg_array *b, cpg_shape pages,
                           cpg_array **results) {
  enum { MOST_SIDES = 256 }; /* which a team takes in turn */
  if (cpg_suits_small_pages(CPG_PAGES_solve, a, 0) && cpg_dim(b, 1) <= MOST_SIDES) {
    const cpg_page_results r =
        cpg_in_small_pages(s, CPG_PAGES_solve, spread(s, a, pages), spread(s, b, pages), 0, false);
    for (int k = 0; k < RESULTS; k++) results[k] = r.parts[k];
  } else {
    by_libraries(s, cpg_in_with_pages(s, a, pages), cpg_in_with_pages(s, b, pages), results);
  }
  /* Here the caller can still turn to smaller pieces. */
  CPG_DO(s, cpg_evaluate(results[SOLUTIONS]));
}

static cpg_array *some_pages(cpg_scope *s, cpg_array *x, int64_t first, int64_t count) {
  if (!x) return NULL;
  const int64_t rows = cpg_dim(x, 0), columns = cpg_dim(x, 1),
                strides[] = {1, rows, rows * columns};
  const cpg_shape shape = {3, {rows, columns, count}};
  return CPG_IN(s, cpg_strided, x, &shape, first * rows * columns, strides);
}

static void write_pages(cpg_scope *s, cpg_array *x, int64_t first, const cpg_job_result *all) {
  const size_t size = cpg_dtype_size(all->dtype);
  const void *data = NULL;
  CPG_DO(s, cpg_data(x, &data));
  CPG_DO(s, cpg_started_backend()->copy((char *)all->data +
                                            (size_t)(first * cpg_dim(x, 0) * cpg_dim(x, 1)) * size,
                                        data, (size_t)cpg_count(x) * size));
}

static void solve_piece(cpg_scope *s, void *call, int64_t first, int64_t count) {
  const cpg_job *job = call;
  /* One page alone would be factored by another method. */
  if (count == 1)
    first = cpg_least(first, cpg_shape_count(&job->out[CONDITIONS].shape) - 2), count = 2;
  cpg_array *results[RESULTS];
  solve_together(s, some_pages(s, job->in[0].array, first, count),
                 some_pages(s, job->in[1].array, first, count), (cpg_shape){3, {1, 1, count}},
                 results);
  for (int k = 0; k < RESULTS; k++) write_pages(s, results[k], first, &job->out[k]);
}

/* The inputs have the same pages, and the right-hand sides may be left out. */
static void describe_pieces(cpg_job *job) {
  const cpg_job_input *a = &job->in[0], *b = job->in[1].array ? &job->in[1] : a;
  cpg_describe(job, SOLUTIONS, cpg_is_complex(b->dtype) ? cpg_complex_dtype(a->dtype) : a->dtype,
               cpg_shape_of(b->array));
  cpg_describe(job, CONDITIONS, cpg_real_dtype(a->dtype), cpg_paged_shape(a->array, 1, 1));
}

static void run_pieces(cpg_scope *s, const cpg_job *job) {
  const int64_t pages = cpg_shape_count(&job->out[CONDITIONS].shape);
  cpg_in_pieces(s, solve_piece, (void *)job, pages, 2, cpg_divide_up(pages, 2));
}

cpg_array *cpg_in_solve_pages(cpg_scope *s, cpg_array *a, cpg_array *b, cpg_array **rcond) {
  if (cpg_is_traced(a) || cpg_is_traced(b)) return cpg_in_taped_solve_pages(s, a, b, rcond);
  *rcond = NULL;
  const int64_t rows = cpg_dim(a, 0);
  if (cpg_count(a) == 0 || cpg_dim(a, 1) != rows ||
      (b && (cpg_count(b) == 0 || cpg_dim(b, 0) != rows)))
    CPG_DO(s, CPG_FAIL(CPG_ERROR_SHAPE, "pages must be square, conform, and not be empty"));
  cpg_shape pages = cpg_paged_shape(a, 1, 1);
  const cpg_shape others = cpg_paged_shape(b, 1, 1);
  CPG_DO(s, cpg_broadcast_shapes(&pages, &others, &pages));
  if (cpg_stopped(s)) return NULL;
  cpg_scope in = cpg_open_scope();
  cpg_array *results[RESULTS];
  solve_together(&in, a, b, pages, results);
  if (in.status == CPG_ERROR_MEMORY && cpg_shape_count(&pages) > 2) {
    (void)cpg_close_scope(&in, NULL, NULL);
    /* The factors and the inverses may take far more memory than the solutions. */
    CPG_PRIMITIVE(in_pieces, "solve_pages", 0, RESULTS, describe_pieces, run_pieces,
                  .takes_views = true, CPG_STEP_OF("a solve of pages"));
    cpg_array *const inputs[] = {cpg_in_with_pages(s, a, pages), cpg_in_with_pages(s, b, pages)};
    return cpg_in_call(s, &in_pieces, NULL, rcond, 2, inputs);
  }
  *rcond = cpg_in_also(s, results[CONDITIONS]);
  return cpg_in_result_of(s, &in, results[SOLUTIONS]);
}

cpg_array *cpg_in_signed_pivots(cpg_scope *s, cpg_array *a) {
  /* Their derivatives need the factors. */
  if (!cpg_is_traced(a) && cpg_suits_small_pages(CPG_PAGES_find_pivots, a, 0))
    return cpg_in_small_pages(s, CPG_PAGES_find_pivots, a, NULL, 0, false).parts[0];
  const int64_t n = cpg_dim(a, 0), strides[] = {n + 1, n * n};
  const cpg_shape columns = cpg_matrix_shape(n, cpg_count(a) / (n * n));
  cpg_scope scope = cpg_open_inside(s), *in = &scope;
  const cpg_lu lu = cpg_in_lu(in, a);
  cpg_array *pivots = CPG_IN(in, cpg_strided, lu.packed, &columns, 0, strides);
  pivots = cpg_in_reshape(in, pivots, cpg_paged_shape(a, n, 1));
  cpg_array *own = cpg_in_with_int(in, CPG_OP_plus, cpg_in_iota(in, cpg_matrix_shape(n, 1)), 1);
  cpg_array *stayed = cpg_in_binary(in, CPG_OP_eq, cpg_in_cast(in, lu.pivots, CPG_INT64), own);
  return cpg_in_result_of(
      s, in, cpg_in_select(in, stayed, pivots, cpg_in_unary(in, CPG_OP_uminus, pivots)));
}
