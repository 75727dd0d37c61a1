/* The different elements of an array. */
#include <math.h>

#include "core/graph/node.h"
#include "core/ops/index/places.h"
#include "kernels/routines/group.h"
#include "keys.h"

/* Fewer elements are sorted in less time than the wait for their range takes. */
enum { LEAST_TABULATED = 1 << 12 };

/* Whether the elements are whole numbers with these bounds, and none is -0. Waits. */
static bool find_whole_range(cpg_scope *outer, cpg_array *x, int64_t *lowest, int64_t *highest) {
  const bool floating = cpg_is_floating(cpg_dtype_of(x));
  if (cpg_stopped(outer) ||
      (!floating && cpg_known_bounds(x, lowest, highest) && *highest - *lowest < cpg_count(x)))
    return !cpg_stopped(outer);
  cpg_scope scope = cpg_open_scope(), *s = &scope;
  cpg_array *marked = x;
  if (floating) {
    cpg_array *negative = cpg_in_with(s, CPG_OP_lt, x, 0);
    cpg_array *sign = cpg_in_with(s, CPG_OP_ne, cpg_in_unary(s, CPG_OP_signbit, x), 0);
    cpg_array *whole = cpg_in_binary(s, CPG_OP_eq, x, cpg_in_unary(s, CPG_OP_fix, x));
    whole = cpg_in_binary(s, CPG_OP_and, whole, cpg_in_binary(s, CPG_OP_eq, sign, negative));
    marked = cpg_in_select(s, whole, x, cpg_in_number_like(s, INFINITY, x));
  }
  cpg_array *found[] = {cpg_in_reduce_all(s, CPG_MIN, x), cpg_in_reduce_all(s, CPG_MAX, marked),
                        cpg_in_reduce_all(s, CPG_ANY, cpg_in_unary(s, CPG_OP_isnan, x))};
  double read[3] = {0};
  for (int k = 0; k < 3; k++) found[k] = cpg_in_cast(s, found[k], CPG_FLOAT64);
  outer->status = cpg_close_and_read(s, CPG_IN(s, cpg_concatenate, 0, 3, found), CPG_FLOAT64, read);
  if (cpg_stopped(outer)) return false;
  if (read[2] == 0) x->facts |= CPG_FACT_NO_NAN; /* which spares a sort its own look */
  if (!(read[0] > -0x1p52 && read[1] < 0x1p52)) return false;
  *lowest = (int64_t)read[0];
  *highest = (int64_t)read[1];
  return true;
}

/* The results of `cpg_distinct`. Only those that are wanted are made. */
typedef struct {
  bool wants_firsts, wants_inverse;
  cpg_array *values, *firsts, *inverse;
} distinct;

static cpg_array *distance_from(cpg_scope *outer, cpg_array *x, int64_t lowest) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  x = cpg_in_with_int(s, CPG_OP_wrap_minus, cpg_in_cast(s, x, CPG_INT64), lowest);
  return cpg_in_result_of(outer, s, x);
}

/* For each element, the number of true ones up to it, less 1. */
static cpg_array *numbered(cpg_scope *s, cpg_array *marks) {
  cpg_array *counts = CPG_IN(s, cpg_scan, CPG_WRAPPING_SUM, cpg_in_cast(s, marks, CPG_INT64), 0);
  return cpg_in_with_int(s, CPG_OP_wrap_minus, counts, 1);
}

typedef struct {
  int64_t lowest, length;
} table_form;

/* It is cleared in whole words. */
static void describe_marks(cpg_job *job) {
  const int64_t words = cpg_divide_up(((const table_form *)job->parameters)->length, 8);
  cpg_describe(job, 0, CPG_BOOL, cpg_vector_shape(8 * words));
}

static void run_marks(cpg_scope *s, const cpg_job *job) {
  const table_form *form = job->parameters;
  const cpg_job_input *x = &job->in[0];
  const cpg_word words[] = {
      {.in = x->data},
      {.i64 = (int64_t)cpg_dtype_size(x->dtype)},
      {.i64 = x->dtype == CPG_FLOAT64},
      {.i64 = form->lowest},
      {.i64 = form->length},
      {.i64 = cpg_count(x->array)},
      {.out = cpg_in_cleared(s, job->out[0].data, job->out[0].shape.dims[0] / 8)}};
  CPG_RUN(s, cpg_mark_groups, CPG_BATCHES(cpg_count(x->array)), words);
}

/* Each element marks its place in a table of all the whole numbers in their range. */
static void tabulate(cpg_scope *s, cpg_array *x, int64_t lowest, int64_t length, distinct *d) {
  const int64_t count = cpg_count(x);
  cpg_array *marks = NULL, *mentions = NULL;
  if (d->wants_firsts) {
    cpg_array *reversed = CPG_IN(s, cpg_slice, x, &(cpg_span){count - 1, -1, count});
    mentions = cpg_in_mention_table(s, distance_from(s, reversed, lowest), length);
    marks = cpg_in_with(s, CPG_OP_gt, mentions, 0);
  } else {
    CPG_PRIMITIVE(mark, "mark", sizeof(table_form), 1, describe_marks, run_marks);
    const table_form form = {lowest, length};
    const bool is_read = cpg_dtype_of(x) == CPG_FLOAT64 || cpg_dtype_of(x) == CPG_INT64 ||
                         cpg_dtype_of(x) == CPG_INT32;
    cpg_array *labels = is_read ? x : cpg_in_cast(s, x, CPG_INT64);
    marks = cpg_in_part(s, CPG_IN_CALL(s, &mark, &form, NULL, labels), 0, 0, length);
  }
  cpg_array *found = CPG_IN(s, cpg_find, marks);
  d->values = cpg_in_cast(s, cpg_in_with_int(s, CPG_OP_wrap_plus, found, lowest), cpg_dtype_of(x));
  if (d->wants_firsts)
    d->firsts = cpg_in_binary(s, CPG_OP_wrap_minus, cpg_in_int64(s, count),
                              cpg_in_cast(s, cpg_in_take(s, mentions, 0, found), CPG_INT64));
  if (d->wants_inverse)
    d->inverse = cpg_in_take(s, numbered(s, marks), 0, distance_from(s, x, lowest));
}

/* Whether each element of a sorted vector is the first of its equals, or else the last. */
static cpg_array *ends_of_runs(cpg_scope *outer, cpg_array *sorted, bool first) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  const int64_t pairs = cpg_count(sorted) - 1;
  cpg_array *yes = CPG_IN(s, cpg_fill, CPG_BOOL, &(cpg_shape){0}, &(bool){true});
  cpg_array *head = cpg_in_part(s, sorted, 0, 0, pairs);
  cpg_array *differs = cpg_in_binary(s, CPG_OP_ne, head, cpg_in_part(s, sorted, 0, 1, pairs));
  return cpg_in_result_of(outer, s,
                          cpg_in_joined(s, 0, first ? yes : differs, first ? differs : yes));
}

static void find_runs(cpg_scope *s, cpg_array *x, distinct *d) {
  const bool wants_order = d->wants_firsts || d->wants_inverse;
  cpg_array *order = NULL, *sorted = cpg_in_sort(s, x, 0, false, wants_order ? &order : NULL);
  cpg_array *lasts = CPG_IN(s, cpg_find, ends_of_runs(s, sorted, false));
  d->values = cpg_in_take(s, sorted, 0, lasts);
  if (d->wants_firsts) {
    cpg_array *after =
        cpg_in_with_int(s, CPG_OP_wrap_plus, cpg_in_part(s, lasts, 0, 0, cpg_count(lasts) - 1), 1);
    d->firsts = cpg_in_take(s, order, 0, cpg_in_joined(s, 0, cpg_in_int64(s, 0), after));
  }
  if (d->wants_inverse) {
    cpg_array *numbers = numbered(s, ends_of_runs(s, sorted, true));
    cpg_array *blank = CPG_IN(s, cpg_zeros, CPG_INT64, &(cpg_shape){1, {cpg_count(x)}});
    cpg_array **target = cpg_reference_to(s, blank);
    CPG_DO(s, cpg_scatter(target, order, numbers));
    d->inverse = *target;
  }
}

cpg_status cpg_distinct(cpg_array *x, cpg_array **values, cpg_array **firsts, cpg_array **inverse) {
  CPG_TRY(cpg_accept_real(x));
  if (cpg_count(x) == 0) return CPG_FAIL(CPG_ERROR_ARGUMENT, "the array is empty");
  const int64_t count = cpg_count(x);
  const cpg_dtype dtype = cpg_dtype_of(x);
  distinct d = {.wants_firsts = firsts, .wants_inverse = inverse};
  int64_t lowest = 0, highest = 0;
  cpg_scope s = cpg_open_scope();
  /* A value that is made again from a whole number would lose its trace. */
  const bool whole = !cpg_is_traced(x) && count >= LEAST_TABULATED && count < UINT32_MAX &&
                     dtype != CPG_FLOAT16 && find_whole_range(&s, x, &lowest, &highest);
  cpg_array *line = cpg_in_flatten(&s, x);
  if (whole && (highest - lowest) / (firsts || inverse ? 2 : 8) < count) {
    tabulate(&s, line, lowest, highest - lowest + 1, &d);
  } else if (whole && cpg_dtype_size(dtype) == 8) {
    /* Known bounds spare the sort its passes over the high bits. */
    line = cpg_in_cast(&s, line, CPG_INT64);
    if (line) cpg_declare_bounds(line, lowest, highest);
    find_runs(&s, line, &d);
    d.values = cpg_in_cast(&s, d.values, dtype);
  } else {
    find_runs(&s, line, &d);
  }
  if (cpg_stopped(&s)) return cpg_close_scope(&s, NULL, NULL);
  if (firsts) cpg_declare_bounds(*firsts = cpg_retain(d.firsts), 0, count - 1);
  if (inverse) cpg_declare_bounds(*inverse = cpg_retain(d.inverse), 0, cpg_count(d.values) - 1);
  return cpg_close_scope(&s, d.values, values);
}
