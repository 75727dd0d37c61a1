/* Making sparse matrices, and reading their elements. */
#include <inttypes.h>

#include "core/ops/gradients/rules.h"
#include "kernels/routines/sparse.h"
#include "matrix.h"

cpg_status cpg_sparse_check_size(int64_t rows, int64_t columns) {
  if (rows < 0 || columns < 0) return CPG_FAIL(CPG_ERROR_SHAPE, "a length cannot be negative");
  if (cpg_greatest(columns, 1) > (INT64_MAX / 2) / cpg_greatest(rows, 1))
    return CPG_FAIL(CPG_ERROR_LIMIT,
                    "a sparse matrix has fewer than 2^62 elements, not %" PRId64 "x%" PRId64, rows,
                    columns);
  return CPG_OK;
}

cpg_sparse *cpg_sparse_retain(cpg_sparse *a) {
  a->references++;
  return a;
}

static void destroy(cpg_sparse *a) {
  for (int axis = 0; axis < 2; axis++) {
    cpg_compressed *lines = &a->compressed[axis];
    if (lines->csr.prepared) cpg_started_backend()->sparse->forget(lines->csr.prepared);
    free(lines->on_host);
    cpg_release(lines->starts);
    cpg_release(lines->indices);
    cpg_release(lines->values);
    cpg_release(lines->offsets);
  }
  cpg_sparse_release(a->multiple.base);
  cpg_release(a->survey.row_sizes);
  cpg_release(a->survey.bands);
  cpg_release(a->places);
  cpg_release(a->values);
  free(a);
}

/* A matrix that another keeps as its transpose keeps none itself. */
void cpg_sparse_release(cpg_sparse *a) {
  if (!a) return;
  if (--a->references == a->calls && a->calls > 0)
    cpg_note_pinned(cpg_sparse_count(a) *
                    (int64_t)(cpg_dtype_size(cpg_sparse_dtype(a)) + sizeof(int32_t)));
  if (a->references > 0) return;
  for (int k = 0; k < 2; k++) {
    cpg_sparse *transpose = a->transposes[k];
    if (!transpose) continue;
    transpose->origin = NULL;
    if (--transpose->references == 0) destroy(transpose);
  }
  destroy(a);
}

int64_t cpg_sparse_dim(const cpg_sparse *a, int axis) {
  if (axis > 1) return 1;
  return axis == 0 ? a->rows : a->columns;
}

cpg_dtype cpg_sparse_dtype(const cpg_sparse *a) {
  return a->values ? cpg_dtype_of(a->values) : a->compressed[0].csr.dtype;
}

int64_t cpg_sparse_count(const cpg_sparse *a) {
  return a->places ? cpg_count(a->places) : a->compressed[0].csr.count;
}

cpg_array *cpg_sparse_places(const cpg_sparse *a) { return a->places; }
cpg_array *cpg_sparse_values(const cpg_sparse *a) { return a->values; }

static cpg_status accept_entries(int64_t rows, int64_t columns, const cpg_array *places,
                                 const cpg_array *values) {
  CPG_TRY(cpg_sparse_check_size(rows, columns));
  if (cpg_dtype_of(places) != CPG_INT64) return CPG_FAIL(CPG_ERROR_TYPE, "places must be int64");
  if (cpg_count(places) != cpg_count(values))
    return CPG_FAIL(CPG_ERROR_SHAPE, "each place needs one value");
  return CPG_OK;
}

static cpg_array *as_list(cpg_scope *s, cpg_array *x) {
  return x && cpg_rank(x) == 1 ? x : cpg_in_flatten(s, x);
}

static cpg_array *as_stored_type(cpg_scope *s, cpg_array *x) {
  const cpg_dtype dtype = cpg_part_type(x);
  return as_list(s, dtype == CPG_BOOL || dtype == CPG_FLOAT64 ? x : cpg_in_numbers(s, x));
}

static cpg_array *places_of_nonzeros(cpg_scope *s, cpg_array *x) {
  cpg_array *mask = cpg_in_with(s, CPG_OP_ne, x, 0);
  return CPG_IN(s, cpg_find, mask);
}

cpg_status cpg_close_with_matrix(cpg_scope *s, cpg_sparse fields, cpg_sparse **out) {
  cpg_sparse *a = cpg_stopped(s) ? NULL : malloc(sizeof *a);
  if (!a) CPG_DO(s, CPG_FAIL_HOST_MEMORY());
  const cpg_compressed *rows = &fields.compressed[0];
  cpg_array *arrays[] = {fields.places, fields.values, rows->starts, rows->indices, rows->values};
  for (size_t k = 0; a && k < sizeof arrays / sizeof *arrays; k++)
    if (arrays[k]) cpg_retain(arrays[k]);
  if (a) *a = fields, *out = cpg_sparse_retain(a);
  return cpg_close_scope(s, NULL, NULL);
}

cpg_status cpg_sparse_from_entries(int64_t rows, int64_t columns, cpg_array *places,
                                   cpg_array *values, cpg_sparse **out) {
  CPG_TRY(accept_entries(rows, columns, places, values));
  cpg_scope s = cpg_open_scope();
  places = as_list(&s, places);
  values = as_stored_type(&s, values);
  CPG_DO(&s, cpg_narrow(values));
  /* A traced zero may have a gradient, so it keeps its place. */
  cpg_array *kept = cpg_is_traced(values) ? NULL : places_of_nonzeros(&s, values);
  if (kept && cpg_count(kept) < cpg_count(places)) {
    places = cpg_in_take(&s, places, 0, kept);
    values = cpg_in_take(&s, values, 0, kept);
  }
  CPG_DO(&s, cpg_evaluate(places));
  CPG_DO(&s, cpg_evaluate(values));
  CPG_DO(&s, cpg_narrow(values));
  const cpg_sparse fields = {.rows = rows, .columns = columns, .places = places, .values = values};
  return cpg_close_with_matrix(&s, fields, out);
}

cpg_status cpg_close_as_sparse(cpg_scope *s, int64_t rows, int64_t columns, cpg_array *places,
                               cpg_array *values, cpg_sparse **out) {
  CPG_TRY(cpg_close_with_pair(s, places, &places, values, &values));
  const cpg_status status = cpg_sparse_from_entries(rows, columns, places, values, out);
  cpg_release(places);
  cpg_release(values);
  return status;
}

/* Known bounds let the sort skip the high bits. */
static cpg_array *sort_places(cpg_scope *s, cpg_array *places, int64_t end, cpg_array **order) {
  if (places) cpg_declare_bounds(places, 0, end - 1);
  return cpg_in_sort(s, places, 0, false, order);
}

/* The positions, in a sorted list that is not empty, at which each run of equal entries ends. */
static cpg_array *ends_of_runs(cpg_scope *s, cpg_array *sorted) {
  cpg_array *past = cpg_in_flatten(s, cpg_in_int64(s, -1));
  cpg_array *next = cpg_in_joined(s, 0, cpg_in_part(s, sorted, 0, 1, cpg_count(sorted) - 1), past);
  cpg_array *differs = cpg_in_binary(s, CPG_OP_ne, sorted, next);
  return CPG_IN(s, cpg_find, differs);
}

static void describe_run_sums(cpg_job *job) {
  if (job->in[0].dtype == CPG_BOOL) job->in[0].dtype = CPG_FLOAT64;
  cpg_describe(job, 0, job->in[0].dtype, cpg_shape_of(job->in[1].array));
}

static void run_run_sums(cpg_scope *s, const cpg_job *job) {
  static const cpg_routine routines[] = {CPG_ROUTINE(cpg_sum_runs_f64),
                                         CPG_ROUTINE(cpg_sum_runs_c128)};
  const int64_t count = cpg_count(job->in[0].array), runs = cpg_count(job->in[1].array);
  cpg_word words[4 + CPG_RUN_PASSES] = {
      {.in = job->in[0].data}, {.in = job->in[1].data}, {.i64 = runs}};
  const cpg_routine *routine = &routines[cpg_is_complex(job->in[0].dtype)];
  for (int pass = 1; pass < CPG_RUN_PASSES && (count - runs) >> (pass * CPG_RUN_BITS) > 0; pass++) {
    const int64_t totals = cpg_divide_up(count, 1LL << (pass * CPG_RUN_BITS));
    words[3].i64 = pass;
    words[4 + pass].out = cpg_in_scratch(s, job->in[0].dtype, totals);
    CPG_IN_ROUTINE(s, routine, totals, words);
  }
  words[3].i64 = 0;
  words[4].out = job->out[0].data;
  CPG_IN_ROUTINE(s, routine, runs, words);
}

static cpg_array *sum_runs(cpg_scope *s, cpg_array *values, cpg_array *ends) {
  CPG_PRIMITIVE(sum, "sum_runs", 0, 1, describe_run_sums, run_run_sums,
                .derivative = &cpg_run_sums_derivative);
  const bool logical = cpg_dtype_of(values) == CPG_BOOL;
  cpg_array *sums = CPG_IN_CALL(s, &sum, NULL, NULL, values, ends);
  return logical ? cpg_in_with(s, CPG_OP_ne, sums, 0) : sums;
}

cpg_entries cpg_in_merged(cpg_scope *s, cpg_entries entries, int64_t end, bool add) {
  if (cpg_count(entries.places) < 2) return entries;
  cpg_array *order = NULL, *places = sort_places(s, cpg_in_flatten(s, entries.places), end, &order);
  cpg_array *values = cpg_in_take(s, as_stored_type(s, entries.values), 0, order);
  cpg_array *ends = ends_of_runs(s, places);
  if (!ends || cpg_count(ends) == cpg_count(places)) return (cpg_entries){places, values};
  places = cpg_in_take(s, places, 0, ends);
  return (cpg_entries){places, add ? sum_runs(s, values, ends) : cpg_in_take(s, values, 0, ends)};
}

cpg_status cpg_sparse_assemble(int64_t rows, int64_t columns, cpg_array *places, cpg_array *values,
                               bool add, cpg_sparse **out) {
  CPG_TRY(accept_entries(rows, columns, places, values));
  cpg_scope s = cpg_open_scope();
  const cpg_entries merged = cpg_in_merged(&s, (cpg_entries){places, values}, rows * columns, add);
  return cpg_close_as_sparse(&s, rows, columns, merged.places, merged.values, out);
}

cpg_status cpg_sparse_with_values(const cpg_sparse *a, cpg_array *values, cpg_sparse **out) {
  return cpg_sparse_from_entries(a->rows, a->columns, a->places, values, out);
}

cpg_status cpg_sparse_from_full(cpg_array *x, cpg_sparse **out) {
  cpg_scope s = cpg_open_scope();
  cpg_array *elements = cpg_in_flatten(&s, x);
  cpg_array *places = cpg_is_traced(x) ? cpg_in_iota(&s, cpg_vector_shape(cpg_count(x)))
                                       : places_of_nonzeros(&s, elements);
  return cpg_close_as_sparse(&s, cpg_dim(x, 0), cpg_lines_along(x, 0).outer, places,
                             cpg_in_take(&s, elements, 0, places), out);
}

cpg_status cpg_sparse_to_full(const cpg_sparse *a, cpg_array **out) {
  const cpg_shape shape = {2, {a->rows, a->columns}};
  cpg_scope s = cpg_open_scope();
  cpg_array **full = cpg_reference_to(&s, cpg_in_zeros_for(&s, a->values, shape));
  if (cpg_sparse_count(a) > 0) CPG_DO(&s, cpg_scatter(full, a->places, a->values));
  return cpg_close_scope(&s, *full, out);
}

cpg_status cpg_sparse_indices(const cpg_sparse *a, int axis, cpg_array **out) {
  cpg_scope s = cpg_open_scope();
  cpg_array *indices = cpg_in_with_int(&s, axis == 0 ? CPG_OP_floor_modulus : CPG_OP_floor_divide,
                                       a->places, a->rows);
  if (indices && cpg_count(indices) > 0)
    cpg_declare_bounds(indices, 0, cpg_sparse_dim(a, axis) - 1);
  return cpg_close_scope(&s, indices, out);
}

cpg_status cpg_sparse_elements(const cpg_sparse *a, cpg_array *places, cpg_array **out) {
  cpg_scope s = cpg_open_scope();
  if (places == a->places) return cpg_close_scope(&s, a->values, out);
  cpg_array *zeros = cpg_in_zeros_for(&s, a->values, cpg_vector_shape(cpg_count(places)));
  if (cpg_sparse_count(a) == 0) return cpg_close_scope(&s, zeros, out);
  places = as_list(&s, places);
  cpg_array *nearest = cpg_in_count_below(&s, a->places, places);
  cpg_array *stored = cpg_in_binary(&s, CPG_OP_eq, cpg_in_take(&s, a->places, 0, nearest), places);
  cpg_array *values = cpg_in_take(&s, a->values, 0, nearest);
  return cpg_close_scope(&s, cpg_in_select(&s, stored, values, zeros), out);
}

cpg_status cpg_sparse_union(const cpg_sparse *a, const cpg_sparse *b, cpg_array **out) {
  cpg_scope s = cpg_open_scope();
  if (cpg_sparse_count(a) == 0) return cpg_close_scope(&s, b->places, out);
  if (cpg_sparse_count(b) == 0 || a->places == b->places)
    return cpg_close_scope(&s, a->places, out);
  cpg_array *both = cpg_in_joined(&s, 0, a->places, b->places);
  cpg_array *sorted =
      sort_places(&s, both, cpg_greatest(a->rows * a->columns, b->rows * b->columns), NULL);
  return cpg_close_scope(&s, cpg_in_take(&s, sorted, 0, ends_of_runs(&s, sorted)), out);
}
