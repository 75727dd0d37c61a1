/* Decides when a system is worth factoring, and where, and keeps what that made.
 *
 * The device's analysis is dear, and serves every matrix of its pattern. It is made once the host
 * has spent as much on that pattern. Until then, and where there is no such solver, the host's
 * factors are kept for values that come a second time. Counts decide, and never a time. */
#include "core/base/interrupt.h"
#include "system.h"

#include <unistd.h>

/* Costs, in solves of one column by the host's factors. */
enum { COST_OF_FACTORING = 32, COST_OF_ANALYSIS = 64 };
/* Opening the device's library takes as long as such solves for this many stored elements. */
static const int64_t OPENING_COUNT = 40000000;
/* With fewer rows or elements the device factors no faster than the host does, or solves no faster.
 */
enum { LEAST_ROWS = 4096, LEAST_TO_FACTOR = 20000, LEAST_TO_SOLVE = 100000 };
/* The host solves a filled band this many times in the time of any general factorization. */
enum { BAND_PATIENCE = 16 };
/* Octave solves for more columns than this in blocks, and so sooner, though it factors again. */
enum { MOST_SINGLE_COLUMNS = 64 };
/* What is kept beside the latest may take this part of the device's memory, or of the host's. */
enum { MEMORY_SHARE = 8, RECORDS = 16 };

/* Of a pattern, or of a matrix's values. */
typedef struct {
  uint64_t hash;
  int64_t solves, bytes;
  void *made; /* the device's analysis of the pattern, or the host's factors of the values */
  void (*forget)(void *made);

  /* Of a pattern. */
  int64_t debt;      /* what the host has spent on it */
  uint64_t factored; /* the hash of the values whose factors the analysis has, if any */
  bool has_factors, is_hermitian;

  bool failed;         /* `made` could not be made, or not be proved */
  bool defeats_device; /* these values do */
} record;

/* The latest to be used comes first. */
static record patterns[RECORDS], matrices[RECORDS];
static bool is_solving; /* by the first of each */

/* What was made must be earned again, or a lack of memory would have it made for every solve. */
static void empty(record *r) {
  if (!r->made) return;
  r->forget(r->made);
  r->made = NULL;
  r->bytes = r->debt = r->solves = 0;
  r->has_factors = false;
}

static void give_back(void) {
  for (int k = is_solving; k < RECORDS; k++) {
    empty(&patterns[k]);
    empty(&matrices[k]);
  }
}

static record *recall(record *records, uint64_t hash) {
  int k = 0;
  while (k < RECORDS - 1 && records[k].hash != hash) k++;
  if (records[k].hash != hash) {
    empty(&records[k]);
    records[k] = (record){.hash = hash};
  }
  const record found = records[k];
  memmove(records + 1, records, (size_t)k * sizeof *records);
  records[0] = found;
  return records;
}

static void bound(record *records, int64_t memory) {
  int64_t room = memory / MEMORY_SHARE;
  for (int k = 1; k < RECORDS; k++)
    if ((room -= records[k].bytes) < 0) empty(&records[k]);
}

static const struct cpg_direct_solver *direct(void) {
  return cpg_started_backend()->sparse->direct;
}

cpg_status cpg_sparse_find_solver(const char **path) {
  const cpg_backend *backend = NULL;
  CPG_TRY(cpg_get_backend(&backend));
  return direct() ? direct()->open(path) : CPG_FAIL(CPG_ERROR_DEVICE, "cuDSS needs a GPU");
}

static size_t column_bytes(const cpg_sparse *a) {
  return (size_t)a->rows * cpg_dtype_size(a->compressed[0].csr.dtype);
}

static cpg_status solve_on_device(const cpg_factors *factors, void *columns, int64_t width) {
  for (int64_t k = 0; k < width; k++) {
    CPG_TRY(cpg_check_interrupt());
    char *column = (char *)columns + (size_t)k * column_bytes(factors->a);
    CPG_TRY(CPG_LAUNCH("sparse direct solver", sparse->direct->solve(factors->state, column)));
  }
  return CPG_OK;
}

static cpg_status solve_on_host(const cpg_factors *factors, void *columns, int64_t width) {
  const size_t step = column_bytes(factors->a), bytes = (size_t)width * step;
  char *copy = malloc(2 * bytes);
  if (!copy) return CPG_FAIL_HOST_MEMORY();
  cpg_status status = cpg_read_memory(copy, columns, bytes);
  if (status == CPG_OK) {
#pragma omp parallel for if (width > 1 && cpg_sparse_count(factors->a) >= LEAST_TO_FACTOR)
    for (size_t at = 0; at < bytes; at += step)
      factors->host->solve(factors->state, copy + at, copy + bytes + at);
    status = cpg_write_memory(columns, copy, bytes);
  }
  free(copy);
  return status;
}

/* An analysis of one triangle serves only Hermitian matrices. They get L D L', since Cholesky's
 * method may never end on one that is not definite. */
static cpg_status factor_on_device(record *pattern, const cpg_sparse *a) {
  /* Refinement undoes a pivot that was raised to this, relative to the smallest row. */
  static const double LEAST_PIVOT = 1e-9;
  const cpg_csr *rows = &a->compressed[0].csr;
  const bool hermitian = a->survey.is_hermitian;
  if (pattern->is_hermitian && !hermitian) empty(pattern);
  if (!pattern->made) {
    pattern->forget = direct()->forget;
    pattern->is_hermitian = hermitian;
    CPG_TRY(
        CPG_LAUNCH("sparse analysis", sparse->direct->analyse(rows, hermitian, &pattern->made)));
  }
  bool broke_down = false;
  pattern->has_factors = false;
  CPG_TRY(CPG_LAUNCH(
      "sparse factorization",
      sparse->direct->factor(pattern->made, rows, LEAST_PIVOT * a->survey.least_row, &broke_down)));
  return broke_down ? cpg_leave_system() : CPG_OK;
}

static cpg_status prepare_device(record *pattern, record *matrix, cpg_sparse *a) {
  if (pattern->has_factors && pattern->factored == matrix->hash) return CPG_OK;
  int64_t capacity = 0;
  CPG_TRY(cpg_estimate_capacity(&capacity));
  bound(patterns, capacity);
  cpg_status status = factor_on_device(pattern, a);
  if (status == CPG_OK)
    status = cpg_prove_factors(&(cpg_factors){a, solve_on_device, pattern->made, NULL});
  if (status == CPG_ERROR_MEMORY || status == CPG_ERROR_DEVICE) {
    /* The host may yet succeed, and a lost device is reported by its next use. */
    empty(pattern);
    pattern->failed = true;
    return cpg_leave_system();
  }
  matrix->defeats_device = status == CPG_ERROR_ARGUMENT;
  pattern->has_factors = status == CPG_OK;
  pattern->factored = matrix->hash;
  if (pattern->made) pattern->bytes = direct()->bytes_of(pattern->made);
  return status;
}

static cpg_status prepare_host(record *matrix, cpg_sparse *a, const cpg_host_solver *host) {
  if (matrix->made) return CPG_OK;
  bound(matrices, (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  int64_t bytes = 0;
  matrix->forget = host->forget;
  matrix->made = host->factor(a, a->survey.is_hermitian, &bytes);
  cpg_status status = cpg_check_interrupt();
  if (status == CPG_OK)
    status = matrix->made ? cpg_prove_factors(&(cpg_factors){a, solve_on_host, matrix->made, host})
                          : cpg_leave_system();
  matrix->failed = status == CPG_ERROR_ARGUMENT;
  if (status == CPG_OK)
    matrix->bytes = bytes;
  else
    empty(matrix);
  return status;
}

/* Adds what the host would spend on this solve. */
static bool repays_analysis(record *pattern, const record *matrix, int64_t count, int64_t width) {
  if (count < LEAST_TO_FACTOR) return false;
  if (!matrix->made) pattern->debt += COST_OF_FACTORING;
  if (count >= LEAST_TO_SOLVE) pattern->debt += width;
  return pattern->debt >= cpg_greatest(COST_OF_ANALYSIS, OPENING_COUNT / count);
}

static bool is_filled_band(const cpg_sparse *a) {
  return 2 * cpg_sparse_count(a) > (a->survey.below + a->survey.above + 1) * a->rows;
}

static cpg_status solve_recalled(record *pattern, record *matrix, cpg_sparse *a, cpg_array *x,
                                 const cpg_host_solver *host, bool at_once, cpg_array **out) {
  const bool is_new = matrix->solves++ == 0;
  const bool is_wide = !at_once && cpg_dim(x, 1) > MOST_SINGLE_COLUMNS;
  const char *path = NULL;
  if (is_wide && cpg_sparse_count(a) < LEAST_TO_SOLVE) return cpg_leave_system();
  if (!at_once && !pattern->made && is_filled_band(a) && pattern->solves++ < BAND_PATIENCE)
    return cpg_leave_system();
  if (direct() && a->rows >= LEAST_ROWS && !pattern->failed && !matrix->defeats_device &&
      (at_once || pattern->made ||
       repays_analysis(pattern, matrix, cpg_sparse_count(a), cpg_dim(x, 1))) &&
      direct()->open(&path) == CPG_OK) {
    CPG_TRY(cpg_survey_rows(a));
    const cpg_status status = prepare_device(pattern, matrix, a);
    if (status == CPG_OK) {
      empty(matrix);
      return cpg_solve_and_refine(&(cpg_factors){a, solve_on_device, pattern->made, NULL}, x, out);
    }
    if (status != CPG_ERROR_ARGUMENT) return status;
  }
  if (!host || matrix->failed || is_wide || (is_new && !at_once)) return cpg_leave_system();
  CPG_TRY(cpg_survey_rows(a));
  CPG_TRY(prepare_host(matrix, a, host));
  return cpg_solve_and_refine(&(cpg_factors){a, solve_on_host, matrix->made, host}, x, out);
}

cpg_status cpg_solve_by_kept_factors(cpg_sparse *a, cpg_array *x, const cpg_host_solver *host,
                                     bool at_once, cpg_array **out) {
  cpg_on_trim(give_back);
  record *pattern = recall(patterns, a->survey.pattern),
         *matrix = recall(matrices, a->survey.values);
  is_solving = true;
  const cpg_status status = solve_recalled(pattern, matrix, a, x, host, at_once, out);
  is_solving = false;
  /* The host needs no room on the device for its checks. */
  return status == CPG_ERROR_MEMORY ? cpg_leave_system() : status;
}
