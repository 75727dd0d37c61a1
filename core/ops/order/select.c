/* Order statistics, without sorting all of an array. */
#include <math.h>

#include "core/graph/node.h"
#include "keys.h"

enum { BINS = 2048, MOST_COMPARED = 8, MOST_SELECTED = BINS / 4 };

/* Edges that share the elements out about evenly: a sample, with both infinities in it. */
static cpg_array *sampled_edges(cpg_scope *outer, cpg_array *x) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  const int64_t apart = cpg_count(x) / BINS;
  cpg_array *number = cpg_in_iota(s, cpg_vector_shape(BINS));
  /* An uneven step keeps a period in the data from spoiling the sample. */
  cpg_array *jitter = cpg_in_binary(s, CPG_OP_wrap_times, number, number);
  jitter = cpg_in_with_int(s, CPG_OP_floor_modulus, jitter, apart);
  cpg_array *sample = cpg_in_take(s, x, 0, cpg_in_place(s, jitter, number, apart));
  cpg_array *infinity = cpg_in_number_like(s, INFINITY, x),
            *lowest = cpg_in_number_like(s, -INFINITY, x);
  sample = cpg_in_binary(s, CPG_OP_min, sample, infinity); /* in place of NaN */
  sample = cpg_in_select(s, cpg_in_with_int(s, CPG_OP_eq, number, 0), lowest, sample);
  sample = cpg_in_select(s, cpg_in_with_int(s, CPG_OP_eq, number, 1), infinity, sample);
  return cpg_in_sort(outer, cpg_in_result_of(outer, s, sample), 0, false, NULL);
}

/* Whether each element is in one of a few bins. The last has no upper edge, which NaN stands for.
 */
static cpg_array *is_in_few(cpg_scope *outer, cpg_array *x, cpg_array *edges, cpg_array *bins) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  cpg_array *next = cpg_in_with_int(s, CPG_OP_wrap_plus, bins, 1), *any = NULL;
  cpg_array *highs = cpg_in_take(s, edges, 0, next), *nan = cpg_in_number_like(s, NAN, x);
  highs = cpg_in_select(s, cpg_in_with_int(s, CPG_OP_lt, next, BINS), highs, nan);
  cpg_array *ends = cpg_in_joined(s, 1, cpg_in_take(s, edges, 0, bins), highs);
  ends = cpg_in_flatten(outer, cpg_in_result_of(outer, s, ends));
  CPG_DO(outer, cpg_evaluate(ends));
  scope = cpg_open_inside(outer);
  for (int64_t k = 0, count = cpg_count(bins); k < count; k++) {
    cpg_array *from = cpg_in_binary(s, CPG_OP_ge, x, cpg_in_part(s, ends, 0, k, 1));
    cpg_array *past = cpg_in_binary(s, CPG_OP_ge, x, cpg_in_part(s, ends, 0, count + k, 1));
    cpg_array *inside = cpg_in_binary(s, CPG_OP_gt, from, past);
    any = any ? cpg_in_binary(s, CPG_OP_or, any, inside) : inside;
  }
  return cpg_in_result_of(outer, s, any);
}

static cpg_array *is_in_wanted(cpg_scope *outer, cpg_array *x, cpg_array *edges,
                               cpg_array *wanted) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  cpg_array *bins = cpg_in_with_int(s, CPG_OP_wrap_minus, CPG_IN(s, cpg_search, edges, x), 1);
  return cpg_in_result_of(outer, s, cpg_in_take(s, wanted, 0, bins));
}

static cpg_array *wanted_bins(cpg_scope *outer, cpg_array *bins) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  cpg_array *across = cpg_in_reshape(s, bins, (cpg_shape){2, {1, cpg_count(bins)}});
  cpg_array *same = cpg_in_binary(s, CPG_OP_eq, cpg_in_iota(s, cpg_vector_shape(BINS)), across);
  return cpg_in_result_of(outer, s, cpg_in_flatten(s, cpg_in_reduce(s, CPG_ANY, same, 1)));
}

/* Counting the elements in bins tells which bins hold the places, and only those are sorted. */
static cpg_array *selected(cpg_scope *s, cpg_array *x, cpg_array *places) {
  cpg_array *edges = sampled_edges(s, x), *sizes = CPG_IN(s, cpg_count_bins, x, 0, edges);
  cpg_array *ends = CPG_IN(s, cpg_scan, CPG_WRAPPING_SUM, sizes, 0);
  /* NaN is in no bin, so its places come after the last. */
  cpg_array *bins = CPG_IN(s, cpg_search, ends, places), *wanted = wanted_bins(s, bins);
  cpg_array *mask = cpg_count(places) <= MOST_COMPARED ? is_in_few(s, x, edges, bins)
                                                       : is_in_wanted(s, x, edges, wanted);
  CPG_DO(s, cpg_evaluate(mask));
  cpg_array *left_out = cpg_in_select(s, wanted, cpg_in_int64(s, 0), sizes);
  left_out = CPG_IN(s, cpg_scan, CPG_WRAPPING_SUM, left_out, 0);
  CPG_DO(s, cpg_evaluate(left_out));
  cpg_array *found = CPG_IN(s, cpg_find, mask), *nan = cpg_in_number_like(s, NAN, x);
  if (cpg_count(found) == 0)
    return CPG_IN(s, cpg_broadcast, nan, &(cpg_shape){1, {cpg_count(places)}});
  cpg_array *kept = cpg_in_take(s, x, 0, found);
  if (kept && cpg_count(places) <= MOST_COMPARED) kept->facts |= CPG_FACT_NO_NAN;
  places = cpg_in_binary(s, CPG_OP_wrap_minus, places, cpg_in_take(s, left_out, 0, bins));
  cpg_array *sorted = cpg_in_sort(s, kept, 0, false, NULL);
  /* The device is idle after the wait, and many statements may follow. */
  CPG_DO(s, cpg_evaluate(sorted));
  cpg_array *values = cpg_in_take(s, sorted, 0, places);
  return cpg_in_select(s, cpg_in_with_int(s, CPG_OP_lt, bins, BINS), values, nan);
}

cpg_status cpg_ranked(cpg_array *x, cpg_array *places, cpg_array **out) {
  CPG_TRY(cpg_accept_real(x));
  if (cpg_dtype_of(places) != CPG_INT64) return CPG_FAIL(CPG_ERROR_TYPE, "places must be int64");
  cpg_scope s = cpg_open_scope();
  cpg_array *line = cpg_in_flatten(&s, x), *list = cpg_in_flatten(&s, places), *values = NULL;
  if (cpg_is_worth_selecting(x) && cpg_count(places) > 0 && cpg_count(places) <= MOST_SELECTED) {
    const cpg_bracket bracket = cpg_begin_rule(); /* it is only stored */
    CPG_DO(&s, cpg_data(line, &(const void *){NULL}));
    cpg_end_looking(bracket);
    list = cpg_in_with_int(&s, CPG_OP_max, list, 0);
    values = selected(&s, line, cpg_in_with_int(&s, CPG_OP_min, list, cpg_count(x) - 1));
  } else {
    values = cpg_in_take(&s, cpg_in_sort(&s, line, 0, false, NULL), 0, list);
  }
  return cpg_close_scope(&s, cpg_in_reshape(&s, values, cpg_shape_of(places)), out);
}
