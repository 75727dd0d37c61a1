/* Counting and reducing groups of labelled elements. */
#include "kernels/routines/group.h"
#include "core/ops/gradients/rules.h"
#include <math.h>

#include "core/device/order.h"
#include "core/graph/node.h"
#include "keys.h"
#include "scan.h"

enum { LEAST_GROUP_CHUNK = 2048 };
/* Fewer elements are sorted by group, and so combined in the host's own order. */
enum { LEAST_UNSORTED = 1 << 14 };
/* Atomic sums in fewer groups would mostly wait for each other. */
enum { MOST_CROWDED_GROUPS = 4096 };

static cpg_status accept_grouping(const cpg_grouping *grouping) {
  CPG_TRY(cpg_check_shape(&(cpg_shape){1, {grouping->count}}));
  if (grouping->count > 0 || cpg_count(grouping->labels) == 0) return CPG_OK;
  return CPG_FAIL(CPG_ERROR_INDEX, "there are labels but no groups");
}

/* Int64 groups that count from 0. Their known bounds let a sort skip the high bits. */
static cpg_array *number_groups(cpg_scope *outer, const cpg_grouping *grouping) {
  const int64_t highest = cpg_greatest(grouping->count - 1, 0);
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  CPG_DO(s, accept_grouping(grouping));
  cpg_array *groups = cpg_in_cast(s, cpg_in_flatten(s, grouping->labels), CPG_INT64);
  groups = cpg_in_with_int(s, CPG_OP_minus, groups, grouping->first);
  groups = cpg_in_with_int(s, CPG_OP_max, groups, 0);
  groups = cpg_in_with_int(s, CPG_OP_min, groups, highest);
  if (groups) cpg_declare_bounds(groups, 0, highest);
  return cpg_in_result_of(outer, s, groups);
}

/* The parameters of the calls. Their inputs are the labels, the values, and then any scalars. */
typedef struct {
  int64_t first, count;
  int axis;
  cpg_reduction reduction;
} group_form;

/* Stored labels are read where they lie, and others are computed into the fewest bytes. */
static cpg_array *readable_labels(cpg_scope *s, const cpg_grouping *grouping) {
  cpg_array *labels = grouping->labels;
  const cpg_dtype dtype = cpg_dtype_of(labels);
  int64_t lowest = 0, highest = 0;
  CPG_DO(s, accept_grouping(grouping));
  if (cpg_stopped(s)) return NULL;
  const bool is_whole = dtype == CPG_INT64 || dtype == CPG_INT32 ||
                        (dtype == CPG_FLOAT64 && cpg_known_bounds(labels, &lowest, &highest));
  if (is_whole && cpg_is_readable(labels)) return labels;
  const bool fits = grouping->first >= INT32_MIN && grouping->first <= INT32_MAX - grouping->count;
  return cpg_in_cast(s, labels, fits ? CPG_INT32 : CPG_INT64);
}

static cpg_labels labels_of(const cpg_job *job) {
  const group_form *form = job->parameters;
  const cpg_job_input *in = &job->in[0];
  return (cpg_labels){{in->data, (int64_t)cpg_dtype_size(in->dtype), in->dtype == CPG_FLOAT64,
                       form->first, form->count, cpg_count(in->array)}};
}

static void describe_counts(cpg_job *job) {
  cpg_describe(job, 0, CPG_INT64, cpg_vector_shape(((const group_form *)job->parameters)->count));
}

static void run_counts(cpg_scope *s, const cpg_job *job) {
  const cpg_counting counting = {labels_of(job), job->out[0].data};
  cpg_in_cleared(s, counting.sizes, counting.labels.group_count);
  if (counting.labels.count > 0) CPG_DO(s, CPG_LAUNCH("count groups", order->count(&counting)));
}

cpg_status cpg_count_groups(const cpg_grouping *grouping, cpg_array **sizes) {
  CPG_PRIMITIVE(count, "count_groups", sizeof(group_form), 1, describe_counts, run_counts);
  const group_form form = {grouping->first, grouping->count, 0, CPG_SUM};
  cpg_scope s = cpg_open_scope();
  cpg_array *counts = CPG_IN_CALL(&s, &count, &form, NULL, readable_labels(&s, grouping));
  if (counts) cpg_declare_bounds(counts, 0, cpg_count(grouping->labels));
  return cpg_close_scope(&s, counts, sizes);
}

static int64_t chunk_length(const cpg_job *job) {
  return cpg_greatest(LEAST_GROUP_CHUNK, cpg_divide_up(cpg_count(job->in[0].array),
                                                       cpg_started_backend()->order->most_tables));
}

static void describe_tables(cpg_job *job) {
  const int64_t chunks = cpg_divide_up(cpg_count(job->in[0].array), chunk_length(job));
  cpg_describe(job, 0, job->in[1].dtype,
               (cpg_shape){2, {((const group_form *)job->parameters)->count, chunks}});
}

static void run_tables(cpg_scope *s, const cpg_job *job) {
  const cpg_group_sums sums = {labels_of(job), job->in[1].data, job->out[0].data,
                               chunk_length(job)};
  s->status = CPG_LAUNCH("sum groups", order->sum_groups(&sums, job->in[1].dtype));
}

/* Sums a vector in few groups: a table for each chunk, and then the sum of the tables. */
static cpg_array *sum_in_tables(cpg_scope *outer, cpg_array *x, cpg_array *labels,
                                const group_form *form) {
  CPG_PRIMITIVE(sums, "sum_groups", sizeof *form, 1, describe_tables, run_tables,
                CPG_STEP_OF("a reduction of groups"));
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  cpg_array *tables = CPG_IN_CALL(s, &sums, form, NULL, labels, x);
  if (cpg_dim(tables, 1) > 1) tables = cpg_in_reduce(s, CPG_SUM, tables, 1);
  const cpg_shape shape = cpg_with_length(cpg_shape_of(x), form->axis, form->count);
  return cpg_in_result_of(outer, s, cpg_in_reshape(s, tables, shape));
}

static void describe_combined(cpg_job *job) {
  const group_form *form = job->parameters;
  cpg_describe(job, 0, job->in[1].dtype,
               cpg_with_length(cpg_shape_of(job->in[1].array), form->axis, form->count));
}

/* As many as stay in a cache, and have several terms each. */
static int64_t copies_of_sums(int64_t groups, int64_t terms) {
  enum { MOST_COPIES = 16, MOST_SUMS = 1 << 20, LEAST_TERMS = 2 };
  int64_t copies = 1;
  while (copies < MOST_COPIES && 2 * copies * groups <= cpg_least(MOST_SUMS, terms / LEAST_TERMS))
    copies *= 2;
  return copies;
}

static void run_combining(cpg_scope *s, const cpg_job *job) {
  enum { MOST_SCALING_CALLS = 1024 * CPG_BATCH_APART };
  const group_form *form = job->parameters;
  const cpg_job_input *x = &job->in[1];
  const bool sums = form->reduction == CPG_SUM;
  const int64_t bytes = (int64_t)cpg_dtype_size(x->dtype), calls = CPG_BATCHES(cpg_count(x->array));
  const int64_t copies = copies_of_sums(form->count, cpg_count(x->array));
  const int64_t size = (sums ? CPG_SUM_WORDS(copies) : 1) * form->count;
  const int64_t scaling_calls = cpg_least(calls, MOST_SCALING_CALLS);
  const uint64_t flip = form->reduction == CPG_MIN ? cpg_low_bits(8 * (int)bytes) : 0;
  cpg_word words[] = {[CPG_LABEL_WORDS] = {.in = x->data},
                      {.i64 = bytes},
                      {.i64 = cpg_key_kind(x->dtype)},
                      {.out = cpg_in_cleared(s, cpg_in_scratch(s, CPG_UINT64, size), size)},
                      {.out = job->out[0].data},
                      sums ? (cpg_word){.in = job->in[2].data} : (cpg_word){.u64 = flip},
                      {.in = job->in[job->input_count - 1].data},
                      {.i64 = scaling_calls},
                      {.i64 = copies}};
  const cpg_labels labels = labels_of(job);
  memcpy(words, labels.words, sizeof labels.words);
  if (sums) {
    CPG_RUN(s, cpg_scale_sums, scaling_calls, words);
    CPG_RUN(s, cpg_add_to_sums, calls, words);
    CPG_RUN(s, cpg_round_sum, form->count, words);
  } else {
    CPG_RUN(s, cpg_offer_extrema, calls, words);
    CPG_RUN(s, cpg_read_extremum, form->count, words);
  }
}

/* In fixed point: see kernels/routines/group.h. */
static cpg_array *sum_exactly(cpg_scope *outer, cpg_array *x, cpg_array *labels,
                              const group_form *form) {
  CPG_PRIMITIVE(sums, "sum_groups", sizeof *form, 1, describe_combined, run_combining,
                CPG_STEP_OF("a reduction of groups"));
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  cpg_array *size = cpg_in_unary(s, CPG_OP_abs, x);
  cpg_array *infinity = cpg_in_cast(s, cpg_in_double(s, INFINITY), cpg_dtype_of(x));
  cpg_array *nonzero = cpg_in_select(s, cpg_in_with(s, CPG_OP_eq, size, 0), infinity, size);
  cpg_array *largest = cpg_in_also(outer, cpg_in_reduce_all(s, CPG_MAX, size));
  cpg_array *smallest = cpg_in_result_of(outer, s, cpg_in_reduce_all(s, CPG_MIN, nonzero));
  return CPG_IN_CALL(outer, &sums, form, NULL, labels, x, largest, smallest);
}

static bool has_spare_keys(cpg_dtype dtype) {
  return dtype == CPG_FLOAT64 || dtype == CPG_FLOAT32 ||
         (!cpg_is_floating(dtype) && cpg_dtype_size(dtype) < 8);
}

static cpg_array *extrema_by_keys(cpg_scope *s, cpg_array *x, cpg_array *labels,
                                  const group_form *form, cpg_array *fill) {
  CPG_PRIMITIVE(extrema, "group_extrema", sizeof *form, 1, describe_combined, run_combining,
                CPG_STEP_OF("a reduction of groups"));
  return CPG_IN_CALL(s, &extrema, form, NULL, labels, x, fill);
}

static cpg_array *sum_by_parts(cpg_scope *outer, cpg_array *z, cpg_array *labels,
                               const group_form *form) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  cpg_array *parts[2];
  for (int k = 0; k < 2; k++) {
    cpg_array *x = cpg_in_unary(s, k ? CPG_OP_imag : CPG_OP_real, z);
    parts[k] =
        (form->count <= MOST_CROWDED_GROUPS ? sum_in_tables : sum_exactly)(s, x, labels, form);
  }
  cpg_array *sum = cpg_in_binary(s, CPG_OP_complex, parts[0], parts[1]);
  return cpg_in_result_of(outer, s, CPG_IN(s, cpg_let_narrow, sum));
}

/* Gives NULL if the slices are to be sorted by group, which serves all the lines of a matrix. */
static cpg_array *reduce_unsorted(cpg_scope *s, cpg_array *x, const cpg_grouping *grouping,
                                  const group_form *form) {
  if (cpg_count(x) == 0 || cpg_count(x) != cpg_dim(x, form->axis)) return NULL;
  const bool sums = form->reduction == CPG_SUM;
  if (sums && !cpg_has_parts(x) && form->count <= cpg_started_backend()->order->most_table_groups)
    return sum_in_tables(s, x, readable_labels(s, grouping), form);
  if (cpg_count(x) < LEAST_UNSORTED || !has_spare_keys(cpg_part_type(x))) return NULL;
  if (sums)
    return (cpg_has_parts(x) ? sum_by_parts : sum_exactly)(s, x, readable_labels(s, grouping),
                                                           form);
  if ((form->reduction != CPG_MIN && form->reduction != CPG_MAX) || cpg_has_parts(x)) return NULL;
  cpg_array *zero = cpg_in_zeros_for(s, x, (cpg_shape){0});
  return extrema_by_keys(s, x, readable_labels(s, grouping), form, zero);
}

static cpg_status reduce_groups(cpg_reduction reduction, cpg_array *x, int axis,
                                const cpg_grouping *grouping, cpg_array **out, cpg_array **sizes) {
  CPG_TRY(cpg_accept_scan(reduction, x, axis));
  if (cpg_dim(x, axis) != cpg_count(grouping->labels))
    return CPG_FAIL(CPG_ERROR_SHAPE, "each slice needs one label");
  if (reduction == CPG_SUM && !cpg_is_floating(cpg_dtype_of(x)))
    return CPG_FAIL(CPG_ERROR_TYPE, "groups are summed only in a floating type");

  const cpg_backend *backend = NULL;
  CPG_TRY(cpg_get_backend(&backend));
  CPG_TRY(cpg_settle(x));
  cpg_scope s = cpg_open_scope();
  const group_form form = {grouping->first, grouping->count, axis, reduction};
  cpg_array *unsorted = reduce_unsorted(&s, x, grouping, &form);
  if (unsorted)
    return cpg_close_with_pair(&s, unsorted, out,
                               sizes ? CPG_IN(&s, cpg_count_groups, grouping) : NULL, sizes);
  cpg_array *order = NULL, *sorted = cpg_in_sort(&s, number_groups(&s, grouping), 0, false, &order);
  cpg_array *each = sorted ? cpg_in_iota(&s, cpg_vector_shape(grouping->count + 1)) : NULL;
  cpg_array *previous = cpg_in_with_int(&s, CPG_OP_wrap_minus, each, 1);
  cpg_array *starts = CPG_IN(&s, cpg_search, sorted, previous);
  cpg_array *reduced =
      cpg_in_reduced_ranges(&s, reduction, cpg_in_take(&s, x, axis, order), axis, starts);
  cpg_array *from = cpg_in_part(&s, starts, 0, 0, grouping->count);
  cpg_array *to = cpg_in_part(&s, starts, 0, 1, grouping->count);
  return cpg_close_with_pair(&s, cpg_in_binary(&s, CPG_OP_wrap_minus, to, from), sizes, reduced,
                             out);
}

cpg_status cpg_reduce_groups(cpg_reduction reduction, cpg_array *x, int axis,
                             const cpg_grouping *grouping, cpg_array **out, cpg_array **sizes) {
  if (!cpg_is_traced(x)) return reduce_groups(reduction, x, axis, grouping, out, sizes);
  const cpg_bracket bracket = cpg_begin_rule();
  const cpg_scan_form form = {reduction, axis};
  cpg_scope s = cpg_open_scope();
  cpg_array *groups = number_groups(&s, grouping), *counts = NULL;
  CPG_DO(&s, reduce_groups(reduction, x, axis, grouping, &s.made, sizes ? &counts : NULL));
  cpg_array *reduced = cpg_scope_keep(&s, s.status);
  CPG_IN_END_RULE(&s, bracket, &cpg_groups_derivative, &form, &reduced, x, groups);
  const cpg_status status = cpg_close_with_pair(&s, reduced, out, counts, sizes);
  cpg_release(counts);
  return status;
}

cpg_status cpg_group_extrema(cpg_reduction reduction, cpg_array *x, const cpg_grouping *grouping,
                             cpg_array *fill, cpg_array **out) {
  CPG_TRY(cpg_settle(x));
  if ((reduction != CPG_MIN && reduction != CPG_MAX) || cpg_count(fill) != 1)
    return CPG_FAIL(CPG_ERROR_ARGUMENT,
                    "a group's extremum is its least or greatest, or one value");
  if (cpg_has_parts(x) || cpg_dtype_of(fill) != cpg_dtype_of(x))
    return CPG_FAIL(CPG_ERROR_TYPE, "the values and the fill must have the same real type");
  if (cpg_count(x) != cpg_count(grouping->labels))
    return CPG_FAIL(CPG_ERROR_SHAPE, "each element needs one label");
  cpg_scope s = cpg_open_scope();
  x = cpg_in_flatten(&s, x);
  if (cpg_count(x) >= LEAST_UNSORTED && has_spare_keys(cpg_dtype_of(x)) && !cpg_is_traced(x) &&
      !cpg_is_traced(fill)) {
    const group_form form = {grouping->first, grouping->count, 0, reduction};
    return cpg_close_scope(&s, extrema_by_keys(&s, x, readable_labels(&s, grouping), &form, fill),
                           out);
  }
  cpg_array *sizes = NULL, *extrema = NULL;
  CPG_DO(&s, cpg_reduce_groups(reduction, x, 0, grouping, &extrema, &sizes));
  cpg_array *named = cpg_in_with_int(&s, CPG_OP_gt, sizes, 0);
  cpg_array *filled = cpg_in_select(&s, named, extrema, cpg_in_reshape(&s, fill, (cpg_shape){0}));
  cpg_release(extrema);
  cpg_release(sizes);
  return cpg_close_scope(&s, filled, out);
}
