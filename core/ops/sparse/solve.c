/* Square sparse systems: the choice by structure, and those that are tridiagonal. */
#include "core/ops/gradients/rules.h"
#include "core/ops/pieces.h"
#include "system.h"

/* Below these the host has finished before the device could check an answer. */
enum { LEAST_COUNT = 4096, LEAST_TRIDIAGONAL_ROWS = 8192 };

static bool is_small(const cpg_sparse *a, int64_t width) {
  const int64_t count = cpg_sparse_count(a);
  if (count <= 3 * a->rows) return a->rows * width < LEAST_TRIDIAGONAL_ROWS;
  return count < LEAST_COUNT;
}

/* The first row's first place and the last row's last lie outside the matrix, and give zeros. */
static cpg_status find_bands(cpg_sparse *a) {
  if (a->survey.bands) return CPG_OK;
  cpg_scope s = cpg_open_scope(), in = cpg_open_scope();
  cpg_array *shifts = cpg_in_place(&in, cpg_in_int64(&in, -a->rows),
                                   cpg_in_iota(&in, (cpg_shape){2, {1, 3}}), a->rows);
  cpg_array *places =
      cpg_in_place(&in, shifts, cpg_in_iota(&in, (cpg_shape){2, {a->rows, 1}}), a->rows + 1);
  cpg_array *bands = cpg_in_result_of(&s, &in, CPG_IN(&in, cpg_sparse_elements, a, places));
  void *data = NULL;
  bands = cpg_in_own_copy(&s, bands, a->compressed[0].csr.dtype, &data);
  return cpg_close_scope(&s, bands, &a->survey.bands);
}

typedef struct {
  const cpg_sparse *a;
  char *columns;
} tridiagonal_job;

static void solve_piece(cpg_scope *s, void *given, int64_t first, int64_t count) {
  const tridiagonal_job *job = given;
  const cpg_dtype dtype = job->a->compressed[0].csr.dtype;
  const void *bands = NULL;
  char *columns = job->columns + (size_t)(first * job->a->rows) * cpg_dtype_size(dtype);
  CPG_DO(s, cpg_data(job->a->survey.bands, &bands));
  CPG_DO(s,
         CPG_LAUNCH("tridiagonal solver", sparse->solve_tridiagonal(dtype, (int)job->a->rows, bands,
                                                                    (int)count, columns)));
}

static cpg_status solve_by_bands(const cpg_factors *factors, void *columns, int64_t width) {
  enum { MOST_ELEMENTS = 1 << 27, MOST_COLUMNS = 1 << 15 }; /* the libraries count in 32 bits */
  tridiagonal_job job = {factors->a, columns};
  cpg_scope s = cpg_open_scope();
  const int64_t most = cpg_least(cpg_divide_up(MOST_ELEMENTS, factors->a->rows), MOST_COLUMNS);
  cpg_in_pieces(&s, solve_piece, &job, width, most, most);
  return cpg_close_scope(&s, NULL, NULL);
}

static cpg_status solve_tridiagonal(cpg_sparse *a, cpg_array *x, cpg_array **out) {
  const cpg_factors factors = {.a = a, .solve = solve_by_bands};
  if (a->survey.as_tridiagonal == CPG_UNSOUND) return cpg_leave_system();
  if (a->survey.as_tridiagonal == CPG_UNTRIED) {
    CPG_TRY(cpg_survey_rows(a));
    CPG_TRY(find_bands(a));
    const cpg_status status = cpg_prove_factors(&factors);
    if (status == CPG_ERROR_ARGUMENT) a->survey.as_tridiagonal = CPG_UNSOUND;
    CPG_TRY(status);
    a->survey.as_tridiagonal = CPG_SOUND;
  }
  return cpg_solve_and_refine(&factors, x, out);
}

static cpg_status solve_columns(cpg_sparse *a, cpg_array *x, const cpg_host_solver *host,
                                cpg_array **out) {
  const bool at_once = host && !host->may_work();
  if (!at_once && is_small(a, cpg_dim(x, 1))) return cpg_leave_system();
  CPG_TRY(cpg_survey_matrix(a));
  const cpg_sparse_survey *survey = &a->survey;
  /* A triangle that comes this far is singular. */
  if (!survey->is_finite || survey->below == 0 || survey->above == 0) return cpg_leave_system();
  if (survey->below == 1 && survey->above == 1) return solve_tridiagonal(a, x, out);
  return cpg_solve_by_kept_factors(a, x, host, at_once, out);
}

cpg_status cpg_sparse_solve(cpg_sparse *a, cpg_array *x, const cpg_host_solver *host,
                            cpg_array **out) {
  if (cpg_is_traced(x) || cpg_is_traced(a->values)) return cpg_taped_sparse_solve(a, x, host, out);
  const cpg_status status = cpg_sparse_solve_triangular(a, x, out);
  if (status != CPG_ERROR_ARGUMENT || a->structure != CPG_STRUCTURE_OTHER) return status;
  const int64_t width = cpg_dim(x, 1);
  if (a->rows != a->columns || a->rows != cpg_dim(x, 0) || cpg_count(x) != a->rows * width)
    return CPG_FAIL(CPG_ERROR_SHAPE, "the matrix must be square, and conform to the right side");
  if (cpg_part_type(x) != CPG_FLOAT64 && cpg_part_type(x) != CPG_BOOL)
    return CPG_FAIL(CPG_ERROR_TYPE, "a sparse matrix cannot meet %s",
                    cpg_dtype_name(cpg_dtype_of(x)));
  if (a->rows < 3 || width == 0 || cpg_sparse_count(a) < a->rows) return cpg_leave_system();
  CPG_TRY(cpg_narrow(x));

  cpg_scope s = cpg_open_scope();
  x = cpg_in_reshape(&s, x, (cpg_shape){2, {a->rows, width}});
  if (!cpg_has_parts(x) || cpg_has_parts(a->values))
    return cpg_close_scope(&s, CPG_IN(&s, solve_columns, a, x, host), out);
  /* Real factors act on the two parts, which are laid side by side. */
  x = cpg_in_joined(&s, 1, cpg_in_unary(&s, CPG_OP_real, x), cpg_in_unary(&s, CPG_OP_imag, x));
  x = CPG_IN(&s, solve_columns, a, x, host);
  cpg_array *real = cpg_in_part(&s, x, 1, 0, width);
  return cpg_close_scope(&s, cpg_in_from_parts(&s, real, cpg_in_part(&s, x, 1, width, width)), out);
}
