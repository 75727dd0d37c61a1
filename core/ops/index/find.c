/* The places of true elements. */
#include "kernels/routines/find.h"
#include "core/device/memory.h"
#include "core/device/order.h"
#include "core/graph/steps.h"

/* If more than one element in this many is written, a call for each element makes neighbouring
 * threads write neighbouring places. Otherwise a call for each word is less work. */
enum { DENSE = 8 };

/* The results are the fields of `cpg_packing`. */
static void describe_packing(cpg_job *job) {
  const int64_t words = cpg_divide_up(cpg_count(job->in[0].array), 64);
  cpg_describe(job, 0, CPG_UINT64, cpg_vector_shape(words));
  cpg_describe(job, 1, CPG_UINT32, cpg_vector_shape(words));
  cpg_describe(job, 2, CPG_INT64, cpg_vector_shape(cpg_divide_up(words, CPG_FIND_RUN) + 1));
}

static void run_packing(cpg_scope *s, const cpg_job *job) {
  const cpg_packing packing = {job->in[0].data, job->out[0].data, job->out[1].data,
                               job->out[2].data, cpg_count(job->in[0].array)};
  s->status = CPG_LAUNCH("pack", order->pack(&packing));
}

typedef struct {
  int64_t count, skipped, found;
} finding;

static void describe_places(cpg_job *job) {
  cpg_describe(job, 0, CPG_INT64, cpg_vector_shape(((const finding *)job->parameters)->found));
}

static void run_places(cpg_scope *s, const cpg_job *job) {
  const finding *f = job->parameters;
  const bool dense = f->found > f->count / DENSE;
  const cpg_word words[] = {
      {.in = job->in[0].data},   {.in = job->in[1].data}, {.i64 = f->skipped},    {.i64 = f->found},
      {.out = job->out[0].data}, {.i64 = dense ? 1 : 64}, {.in = job->in[2].data}};
  CPG_RUN(s, cpg_find_write, dense ? f->count : cpg_count(job->in[0].array), words);
}

cpg_status cpg_find_some(cpg_array *mask, int64_t limit, bool last, cpg_array **out) {
  CPG_PRIMITIVE(pack, "pack", 0, 3, describe_packing, run_packing);
  CPG_PRIMITIVE(find, "find", sizeof(finding), 1, describe_places, run_places);
  if (cpg_dtype_of(mask) != CPG_BOOL) return CPG_FAIL(CPG_ERROR_TYPE, "a mask must be logical");
  if (limit < 0) return CPG_FAIL(CPG_ERROR_ARGUMENT, "cannot find a negative number of elements");
  const int64_t count = cpg_count(mask);
  if (count == 0) return cpg_iota(&(cpg_shape){1, {0}}, out);

  cpg_scope s = cpg_open_scope();
  cpg_array *counts[2] = {NULL, NULL}, *bits = CPG_IN_CALL(&s, &pack, NULL, counts, mask);
  const void *totals = NULL;
  int64_t total = 0;
  CPG_DO(&s, cpg_data(counts[1], &totals));
  CPG_DO(&s,
         cpg_read_memory(&total, (const int64_t *)totals + cpg_count(counts[1]) - 1, sizeof total));

  const finding f = {count, last ? cpg_greatest(total - limit, 0) : 0, cpg_least(total, limit)};
  cpg_array *places = CPG_IN_CALL(&s, &find, &f, NULL, bits, counts[0], counts[1]);
  if (places) cpg_declare_bounds(places, 0, count - 1);
  return cpg_close_scope(&s, places, out);
}

cpg_status cpg_find(cpg_array *mask, cpg_array **out) {
  return cpg_find_some(mask, INT64_MAX, false, out);
}
