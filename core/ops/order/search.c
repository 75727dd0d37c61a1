/* Looking values up in tables, bins and sets. */
#include "kernels/routines/search.h"
#include "core/device/order.h"
#include "keys.h"

/* A guide is made for a table of at least this length, if it has many more values to serve. */
enum { LEAST_GUIDED_LENGTH = 16, LEAST_GUIDED_VALUES = 1 << 16, MOST_CELLS = 1 << 23 };

void *cpg_in_cleared(cpg_scope *s, void *table, int64_t count) {
  const cpg_word words[] = {{.out = table}};
  CPG_RUN(s, cpg_clear_word, count, words);
  return table;
}

static cpg_status accept_pair(cpg_array *table, cpg_array *values) {
  CPG_TRY(cpg_settle(table));
  CPG_TRY(cpg_settle(values));
  if (cpg_dtype_of(table) == cpg_dtype_of(values) && !cpg_has_parts(table)) return CPG_OK;
  return CPG_FAIL(CPG_ERROR_TYPE, "a table and its values must have the same real type");
}

/* The inputs are the table and the values. */
#define FIRST_WORDS(job)                                                                           \
  {.in = (job)->in[0].data}, {.i64 = cpg_count((job)->in[0].array)}, {.in = (job)->in[1].data},    \
      {.i64 = cpg_count((job)->in[1].array)},                                                      \
      {.i64 = (int64_t)cpg_dtype_size((job)->in[0].dtype)},                                        \
      {.i64 = cpg_key_kind((job)->in[0].dtype)}, {                                                 \
    .out = (job)->out[0].data                                                                      \
  }

static void describe_search(cpg_job *job) {
  cpg_describe(job, 0, CPG_INT64, cpg_shape_of(job->in[1].array));
}

static void run_search(cpg_scope *s, const cpg_job *job) {
  const int64_t length = cpg_count(job->in[0].array), count = cpg_count(job->in[1].array);
  const int64_t cells = cpg_least(2 * length, MOST_CELLS);
  const bool guided = length >= LEAST_GUIDED_LENGTH && length <= UINT32_MAX &&
                      job->in[0].dtype != CPG_FLOAT16 &&
                      count >= cpg_greatest(LEAST_GUIDED_VALUES, 2 * cells);
  void *guide = guided ? cpg_in_scratch(s, CPG_UINT32, cells + 3) : NULL;
  const cpg_word words[] = {FIRST_WORDS(job), {.out = guide}, {.i64 = cells}};
  if (guided) CPG_RUN(s, cpg_make_guide, cells + 1, words);
  CPG_RUN(s, cpg_search_table, count, words);
}

cpg_status cpg_search(cpg_array *table, cpg_array *values, cpg_array **out) {
  CPG_PRIMITIVE(search, "lookup", 0, 1, describe_search, run_search);
  cpg_scope s = cpg_open_scope();
  CPG_DO(&s, accept_pair(table, values));
  cpg_array *counts = CPG_IN_CALL(&s, &search, NULL, NULL, table, values);
  if (counts) cpg_declare_bounds(counts, 0, cpg_count(table));
  return cpg_close_scope(&s, counts, out);
}

/* The parameter is whether places are wanted. */
static void describe_members(cpg_job *job) {
  cpg_describe(job, 0, *(const bool *)job->parameters ? CPG_INT64 : CPG_BOOL,
               cpg_shape_of(job->in[1].array));
}

/* A table is at most half full, and emptier while it still fits in a cache. */
static int hash_bits(int64_t length) {
  enum { LEAST_BITS = 4, CACHED_BITS = 20 };
  int bits = LEAST_BITS;
  while ((int64_t)1 << bits < (bits < CACHED_BITS ? 8 : 2) * length) bits++;
  return bits;
}

static void run_members(cpg_scope *s, const cpg_job *job) {
  const bool places = *(const bool *)job->parameters;
  const int64_t length = cpg_count(job->in[0].array), bits = hash_bits(length);
  const int64_t slots = ((int64_t)1 << bits) + 1, size = places ? 2 * slots : slots;
  uint64_t *keys = cpg_in_cleared(s, cpg_in_scratch(s, CPG_UINT64, size), size);
  const cpg_word words[] = {FIRST_WORDS(job),
                            {.out = keys},
                            {.i64 = bits},
                            {.out = places && keys ? keys + slots : NULL}};
  CPG_RUN(s, cpg_hash_entry, length, words);
  CPG_RUN(s, cpg_find_in_hash, CPG_BATCHES(cpg_count(job->in[1].array)), words);
}

cpg_status cpg_members(cpg_array *set, cpg_array *values, bool places, cpg_array **out) {
  CPG_PRIMITIVE(members, "members", sizeof places, 1, describe_members, run_members);
  cpg_scope s = cpg_open_scope();
  CPG_DO(&s, accept_pair(set, values));
  if (cpg_dtype_of(set) == CPG_FLOAT16) {
    set = cpg_in_cast(&s, set, CPG_FLOAT32);
    values = cpg_in_cast(&s, values, CPG_FLOAT32);
  }
  cpg_array *found = CPG_IN_CALL(&s, &members, &places, NULL, set, values);
  if (found && places) cpg_declare_bounds(found, 0, cpg_count(set));
  return cpg_close_scope(&s, found, out);
}

/* The parameter is the axis, and the inputs are the values and the edges. */
static void describe_bins(cpg_job *job) {
  cpg_describe(job, 0, CPG_INT64,
               cpg_with_length(cpg_shape_of(job->in[0].array), *(const int *)job->parameters,
                               cpg_count(job->in[1].array)));
}

static void run_bins(cpg_scope *s, const cpg_job *job) {
  const cpg_lines lines = cpg_lines_along(job->in[0].array, *(const int *)job->parameters);
  const cpg_binning binning = {
      job->in[0].data, job->in[1].data, job->out[0].data,           lines.inner,
      lines.length,    lines.outer,     cpg_count(job->in[1].array)};
  cpg_in_cleared(s, binning.sizes, cpg_shape_count(&job->out[0].shape));
  if (lines.length > 0)
    CPG_DO(s, CPG_LAUNCH("count bins", order->count_bins(&binning, job->in[0].dtype)));
}

cpg_status cpg_count_bins(cpg_array *x, int axis, cpg_array *edges, cpg_array **out) {
  CPG_PRIMITIVE(bins, "count_bins", sizeof axis, 1, describe_bins, run_bins);
  CPG_TRY(cpg_accept_axis(axis));
  CPG_TRY(accept_pair(edges, x));
  if (cpg_dtype_of(x) != CPG_FLOAT32 && cpg_dtype_of(x) != CPG_FLOAT64)
    return CPG_FAIL(CPG_ERROR_TYPE, "bins take only single and double values");
  if (cpg_count(edges) > INT32_MAX) return CPG_FAIL(CPG_ERROR_LIMIT, "there are too many bins");
  cpg_scope s = cpg_open_scope();
  cpg_array *counts = CPG_IN_CALL(&s, &bins, &axis, NULL, x, edges);
  if (counts) cpg_declare_bounds(counts, 0, cpg_dim(x, axis));
  return cpg_close_scope(&s, counts, out);
}
