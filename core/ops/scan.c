/* Scans, and reductions of groups. Both rest on passes over chunks of lines. */
#include <stdlib.h>
#include <string.h>

#include "../../kernels/routines/scan.h"
#include "../profile.h"
#include "../source/source.h"
#include "../util.h"
#include "order_backend.h"
#include "order_steps.h"

_Static_assert(CPG_SUM == CPG_COMBINE_SUM && CPG_PRODUCT == CPG_COMBINE_PRODUCT &&
                   CPG_MIN == CPG_COMBINE_MIN && CPG_MAX == CPG_COMBINE_MAX,
               "the routines number the reductions as the header does");

enum { PASS_WORDS = 11, LEAST_GROUP_CHUNK = 2048 };
_Static_assert(sizeof(cpg_scan_pass) == PASS_WORDS * sizeof(cpg_word), "a field is a word");

typedef struct {
  cpg_routine chunk, check, mend, range;
} typed_routines;

/* Logical elements are scanned as bytes. */
#define ROUTINES(suffix)                                                                           \
  {                                                                                                \
    CPG_ROUTINE(cpg_scan_chunk_##suffix), CPG_ROUTINE(cpg_scan_check_##suffix),                    \
        CPG_ROUTINE(cpg_scan_mend_##suffix), CPG_ROUTINE(cpg_reduce_range_##suffix)                \
  }
static const typed_routines routines[CPG_DTYPE_COUNT] = {
    [CPG_BOOL] = ROUTINES(u8),        [CPG_INT8] = ROUTINES(i8),
    [CPG_INT16] = ROUTINES(i16),      [CPG_INT32] = ROUTINES(i32),
    [CPG_INT64] = ROUTINES(i64),      [CPG_UINT8] = ROUTINES(u8),
    [CPG_UINT16] = ROUTINES(u16),     [CPG_UINT32] = ROUTINES(u32),
    [CPG_UINT64] = ROUTINES(u64),     [CPG_FLOAT32] = ROUTINES(f32),
    [CPG_FLOAT64] = ROUTINES(f64),    [CPG_COMPLEX64] = ROUTINES(c64),
    [CPG_COMPLEX128] = ROUTINES(c128)};

static cpg_status run_pass(const cpg_routine *routine, int64_t count, const cpg_scan_pass *pass) {
  cpg_word words[PASS_WORDS];
  memcpy(words, pass, sizeof words);
  return cpg_run_routine(routine, count, words, PASS_WORDS);
}

cpg_status cpg_scan_in_sequence(const cpg_scan_pass *pass, cpg_dtype dtype) {
  return run_pass(&routines[dtype].chunk, pass->count, pass);
}

cpg_status cpg_scan_source(const cpg_scan_pass *pass, cpg_dtype dtype, char **source) {
  const char *suffix = cpg_dtype_suffix(dtype == CPG_BOOL ? CPG_UINT8 : dtype);
  cpg_text text = {0};
  cpg_append(&text,
             "typedef cpg_%s element;\n"
             "static __device__ inline element combine(element a, element b) {\n"
             "  return cpg_combine_%s(%d, a, b);\n"
             "}\n%s",
             suffix, suffix, (int)pass->reduction, cpg_skeleton("scan"));
  return cpg_finish_text(&text, source);
}

static cpg_scan_pass pass_over(const void *in, cpg_lines lines, int64_t chunk_length,
                               cpg_reduction reduction) {
  const int64_t chunks = cpg_parts_of(lines.length, chunk_length);
  return (cpg_scan_pass){.in = in,
                         .inner = lines.inner,
                         .length = lines.length,
                         .chunk_length = chunk_length,
                         .chunks = chunks,
                         .reduction = reduction,
                         .count = lines.inner * chunks * lines.outer};
}

static cpg_status run_chunks(const cpg_scan_pass *pass, cpg_dtype dtype) {
  if (pass->inner > 1 || pass->length <= CPG_SCAN_SEQUENTIAL)
    return cpg_scan_in_sequence(pass, dtype);
  const cpg_backend *backend = NULL;
  CPG_TRY(cpg_get_backend(&backend));
  return backend->order->scan_contiguous(pass, dtype);
}

/* Cutting lines costs a second reading of them, so it is done only if there are too few to occupy a
 * GPU. A contiguous chunk gets a warp, and any other a thread. */
static int64_t choose_chunk_length(cpg_lines lines) {
  static const struct {
    int64_t enough_lines, chunks_wanted, step;
  } ways[2] = {{8192, 262144, 64}, {2048, 16384, 1024}};
  const int way = lines.inner == 1;
  const int64_t count = lines.inner * lines.outer, most = (int64_t)CPG_SCAN_RUN * CPG_SCAN_RUN;
  if (count >= ways[way].enough_lines || lines.length <= 4 * ways[way].step) return lines.length;
  const int64_t chunks = cpg_parts_of(ways[way].chunks_wanted, count);
  return cpg_parts_of(lines.length, (chunks < most ? chunks : most) * ways[way].step) *
         ways[way].step;
}

static void *new_entries(cpg_scope *s, cpg_dtype dtype, int64_t count) {
  return cpg_in_memory(s, dtype, (cpg_shape){1, {count}}, NULL);
}

/* Gives `pass` the totals that come before each of its chunks. */
static void find_carries(cpg_scope *s, cpg_scan_pass *pass, cpg_lines lines, cpg_dtype dtype) {
  cpg_scan_pass chunks = *pass;
  chunks.out = NULL;
  chunks.totals = new_entries(s, dtype, chunks.count);
  CPG_DO(s, run_chunks(&chunks, dtype));

  lines.length = chunks.chunks;
  cpg_scan_pass runs = pass_over(chunks.totals, lines, CPG_SCAN_RUN, pass->reduction);
  pass->within_runs = runs.out = chunks.totals;
  if (runs.chunks > 1) runs.totals = new_entries(s, dtype, runs.count);
  CPG_DO(s, cpg_scan_in_sequence(&runs, dtype));
  if (runs.chunks == 1) return;

  lines.length = runs.chunks;
  cpg_scan_pass whole = pass_over(runs.totals, lines, lines.length, pass->reduction);
  pass->across_runs = whole.out = runs.totals;
  CPG_DO(s, cpg_scan_in_sequence(&whole, dtype));
}

/* Saturation, and the overflow of a part of a product, depend on the grouping. The lines that they
 * have spoiled are scanned again in sequence. */
static void mend_lines(cpg_scope *s, const cpg_scan_pass *done, cpg_lines lines, cpg_dtype dtype) {
  cpg_scan_pass whole = pass_over(done->in, lines, lines.length, done->reduction);
  whole.out = done->out;
  cpg_array *marks = NULL;
  whole.totals = cpg_in_zeros(s, CPG_UINT8, whole.count, &marks);
  CPG_DO(s, run_pass(&routines[dtype].check, whole.count * lines.length, &whole));
  CPG_DO(s, run_pass(&routines[dtype].mend, whole.count, &whole));
}

/* Also makes the type of `x` certain. */
static cpg_status accept(cpg_reduction reduction, cpg_array *x, int axis) {
  CPG_TRY(cpg_accept_axis(axis));
  if (reduction == CPG_MIN || reduction == CPG_MAX) return cpg_narrow(x);
  if (reduction != CPG_SUM && reduction != CPG_PRODUCT)
    return CPG_FAIL(CPG_ERROR_ARGUMENT, "only sums, products and extrema can be accumulated");
  const cpg_dtype dtype = cpg_dtype_of(x);
  if (reduction == CPG_SUM ? dtype == CPG_BOOL : !cpg_is_floating(dtype))
    return CPG_FAIL(CPG_ERROR_TYPE, "cannot accumulate in %s", cpg_dtype_name(dtype));
  return cpg_settle(x);
}

cpg_status cpg_scan(cpg_reduction reduction, cpg_array *x, int axis, cpg_array **out) {
  CPG_TRY(accept(reduction, x, axis));
  const cpg_dtype dtype = cpg_dtype_of(x);
  const cpg_lines lines = cpg_lines_along(x, axis);
  cpg_scope s = cpg_open_scope();
  cpg_array *result = NULL;
  const void *in = cpg_in_elements(&s, x);
  void *scanned = cpg_in_memory(&s, dtype, cpg_shape_of(x), &result);
  if (cpg_count(x) == 0) return cpg_close_scope(&s, result, out);

  cpg_scan_pass pass = pass_over(in, lines, choose_chunk_length(lines), reduction);
  pass.out = scanned;
  if (pass.chunks > 1) find_carries(&s, &pass, lines, dtype);
  CPG_DO(&s, run_chunks(&pass, dtype));

  const bool regrouped =
      lines.length > CPG_SCAN_SEQUENTIAL && (lines.inner == 1 || pass.chunks > 1);
  const bool saturates = reduction == CPG_SUM && cpg_dtype_kind(dtype) == CPG_KIND_SIGNED;
  if (regrouped && (saturates || reduction == CPG_PRODUCT)) mend_lines(&s, &pass, lines, dtype);
  return cpg_close_scope(&s, result, out);
}

/* Each place along the axis where the extremum changes, and 0 elsewhere. */
static cpg_status places_of_changes(cpg_array *extrema, cpg_lines lines, cpg_array **out) {
  cpg_scope s = cpg_open_scope();
  cpg_array *now = cpg_in_reshape(&s, extrema, cpg_lines_shape(lines));
  cpg_array *zero = cpg_in_int64(&s, 0);
  cpg_array *place = cpg_in_iota(&s, (cpg_shape){2, {1, lines.length}});
  cpg_array *previous = cpg_in_binary(&s, CPG_OP_wrap_minus, place, cpg_in_int64(&s, 1));
  cpg_array *before = cpg_in_take(&s, now, 1, cpg_in_binary(&s, CPG_OP_max, previous, zero));
  cpg_array *changed = cpg_in_binary(&s, CPG_OP_ne, now, before);
  /* Complex zeros are equal, yet are ordered by their angles. */
  if (changed && cpg_is_complex(cpg_dtype_of(now))) {
    cpg_array *turned = cpg_in_binary(&s, CPG_OP_ne, cpg_in_unary(&s, CPG_OP_arg, now),
                                      cpg_in_unary(&s, CPG_OP_arg, before));
    changed = cpg_in_binary(&s, CPG_OP_or, changed, turned);
  }
  changed = cpg_in_binary(&s, CPG_OP_and, changed, cpg_in_binary(&s, CPG_OP_eq, now, now));
  return cpg_close_scope(&s, cpg_in_select(&s, changed, place, zero), out);
}

cpg_status cpg_scan_places(cpg_array *extrema, int axis, cpg_array **out) {
  CPG_TRY(cpg_accept_axis(axis));
  const cpg_lines lines = cpg_lines_along(extrema, axis);
  cpg_scope s = cpg_open_scope();
  if (cpg_count(extrema) == 0)
    return cpg_close_scope(&s, cpg_in_iota(&s, cpg_shape_of(extrema)), out);
  cpg_array *changes = CPG_IN(&s, places_of_changes, extrema, lines);
  cpg_array *latest = CPG_IN(&s, cpg_scan, CPG_MAX, changes, 1);
  cpg_array *places = cpg_in_reshape(&s, latest, cpg_shape_of(extrema));
  if (places) cpg_declare_bounds(places, 0, lines.length - 1);
  return cpg_close_scope(&s, places, out);
}

/* Reduces the ranges between successive `starts` along `axis`. A tree of totals over the whole line
 * bounds the steps that one long range takes. */
static cpg_status reduce_ranges(cpg_reduction reduction, cpg_array *x, int axis, cpg_array *starts,
                                cpg_array **out) {
  const cpg_dtype dtype = cpg_dtype_of(x);
  cpg_lines lines = cpg_lines_along(x, axis);
  cpg_shape shape = cpg_shape_of(x);
  while (shape.rank <= axis) shape.dims[shape.rank++] = 1;
  shape.dims[axis] = cpg_count(starts) - 1;

  cpg_scope s = cpg_open_scope();
  cpg_array *result = NULL;
  cpg_word words[7 + CPG_TREE_LEVELS] = {{.in = cpg_in_elements(&s, starts)},
                                         {.i64 = shape.dims[axis]},
                                         {.out = cpg_in_memory(&s, dtype, shape, &result)},
                                         {.i64 = lines.inner},
                                         {.i64 = lines.length},
                                         {.i64 = reduction},
                                         {.i64 = 0},
                                         {.in = cpg_in_elements(&s, x)}};
  if (!result || cpg_count(result) == 0) return cpg_close_scope(&s, result, out);
  for (int level = 1; level < CPG_TREE_LEVELS && lines.length > CPG_SCAN_SEQUENTIAL; level++) {
    cpg_scan_pass pass = pass_over(words[6 + level].in, lines, 1 << CPG_TREE_SHIFT, reduction);
    words[7 + level].in = pass.totals = new_entries(&s, dtype, pass.count);
    CPG_DO(&s, cpg_scan_in_sequence(&pass, dtype));
    lines.length = pass.chunks;
    words[6].i64 = level;
  }
  CPG_IN_ROUTINE(&s, &routines[dtype].range, cpg_count(result), words);
  return cpg_close_scope(&s, result, out);
}

/* Int64 groups that count from 0. Their known bounds let a sort skip the high bits. */
static cpg_status number_groups(const cpg_grouping *grouping, cpg_array **out) {
  CPG_TRY(cpg_check_shape(&(cpg_shape){1, {grouping->count}}));
  if (grouping->count == 0 && cpg_count(grouping->labels) > 0)
    return CPG_FAIL(CPG_ERROR_INDEX, "there are labels but no groups");
  const int64_t highest = grouping->count > 0 ? grouping->count - 1 : 0;
  cpg_scope s = cpg_open_scope();
  cpg_array *groups = cpg_in_cast(&s, cpg_in_flatten(&s, grouping->labels), CPG_INT64);
  groups = cpg_in_binary(&s, CPG_OP_minus, groups, cpg_in_int64(&s, grouping->first));
  groups = cpg_in_binary(&s, CPG_OP_max, groups, cpg_in_int64(&s, 0));
  groups = cpg_in_binary(&s, CPG_OP_min, groups, cpg_in_int64(&s, highest));
  if (groups) cpg_declare_bounds(groups, 0, highest);
  return cpg_close_scope(&s, groups, out);
}

cpg_status cpg_count_groups(const cpg_grouping *grouping, cpg_array **sizes) {
  const cpg_backend *backend = NULL;
  CPG_TRY(cpg_get_backend(&backend));
  cpg_scope s = cpg_open_scope();
  cpg_array *groups = CPG_IN(&s, number_groups, grouping), *counts = NULL;
  const cpg_counting counting = {.groups = cpg_in_elements(&s, groups),
                                 .sizes = cpg_in_zeros(&s, CPG_INT64, grouping->count, &counts),
                                 .count = cpg_count(grouping->labels),
                                 .group_count = grouping->count};
  if (s.status == CPG_OK && counting.count > 0) {
    cpg_count_launch("count groups");
    s.status = backend->order->count(&counting);
  }
  if (counts) cpg_declare_bounds(counts, 0, counting.count);
  return cpg_close_scope(&s, counts, sizes);
}

/* Where each group starts once they are sorted, and the order that sorts them. */
static cpg_status sort_groups(const cpg_grouping *grouping, cpg_array **order, cpg_array **starts) {
  cpg_scope s = cpg_open_scope();
  cpg_array *groups = CPG_IN(&s, number_groups, grouping), *places = NULL;
  cpg_array *sorted = cpg_in_sort(&s, groups, 0, false, &places);
  cpg_array *each = sorted ? cpg_in_iota(&s, (cpg_shape){1, {grouping->count + 1}}) : NULL;
  cpg_array *previous = cpg_in_binary(&s, CPG_OP_wrap_minus, each, cpg_in_int64(&s, 1));
  cpg_array *found = CPG_IN(&s, cpg_search, sorted, previous);
  return cpg_close_with_pair(&s, found, starts, places, order);
}

cpg_status cpg_group_sums_source(cpg_dtype dtype, char **source) {
  cpg_text text = {0};
  cpg_append(&text, "typedef cpg_%s element;\n%s", cpg_dtype_suffix(dtype),
             cpg_skeleton("group_sums"));
  return cpg_finish_text(&text, source);
}

/* Sums a vector without sorting it: a table for each chunk, and then the sum of the tables. */
static cpg_status sum_in_tables(const struct cpg_order_backend *order, cpg_array *x, int axis,
                                const cpg_grouping *grouping, cpg_array **out) {
  const int64_t count = cpg_count(x);
  const int64_t chunk_length =
      cpg_greatest(LEAST_GROUP_CHUNK, cpg_parts_of(count, order->most_tables));
  const cpg_shape shape = {2, {grouping->count, cpg_parts_of(count, chunk_length)}};
  cpg_scope s = cpg_open_scope();
  cpg_array *groups = CPG_IN(&s, number_groups, grouping), *tables = NULL;
  const cpg_group_sums job = {.groups = cpg_in_elements(&s, groups),
                              .values = cpg_in_elements(&s, x),
                              .tables = cpg_in_memory(&s, cpg_dtype_of(x), shape, &tables),
                              .count = count,
                              .group_count = grouping->count,
                              .chunk_length = chunk_length};
  cpg_counters.launches += s.status == CPG_OK;
  CPG_DO(&s, order->sum_groups(&job, cpg_dtype_of(x)));
  cpg_shape result = cpg_shape_of(x);
  while (result.rank <= axis) result.dims[result.rank++] = 1;
  result.dims[axis] = grouping->count;
  return cpg_close_scope(&s, cpg_in_reshape(&s, cpg_in_reduce(&s, CPG_SUM, tables, 1), result),
                         out);
}

cpg_status cpg_reduce_groups(cpg_reduction reduction, cpg_array *x, int axis,
                             const cpg_grouping *grouping, cpg_array **out, cpg_array **sizes) {
  CPG_TRY(accept(reduction, x, axis));
  if (cpg_dim(x, axis) != cpg_count(grouping->labels))
    return CPG_FAIL(CPG_ERROR_SHAPE, "each slice needs one label");
  if (reduction == CPG_SUM && !cpg_is_floating(cpg_dtype_of(x)))
    return CPG_FAIL(CPG_ERROR_TYPE, "groups are summed only in a floating type");

  const cpg_backend *backend = NULL;
  CPG_TRY(cpg_get_backend(&backend));
  cpg_scope s = cpg_open_scope();
  if (reduction == CPG_SUM && !cpg_is_complex(cpg_dtype_of(x)) && cpg_count(x) > 0 &&
      cpg_count(x) == cpg_dim(x, axis) && grouping->count <= backend->order->most_table_groups) {
    cpg_array *sums = CPG_IN(&s, sum_in_tables, backend->order, x, axis, grouping);
    return cpg_close_with_pair(&s, sums, out, sizes ? CPG_IN(&s, cpg_count_groups, grouping) : NULL,
                               sizes);
  }
  cpg_array *order = NULL;
  cpg_array *starts = CPG_IN(&s, sort_groups, grouping, &order);
  cpg_array *grouped = cpg_in_take(&s, x, axis, order);
  cpg_release(order);
  cpg_array *reduced = CPG_IN(&s, reduce_ranges, reduction, grouped, axis, starts);
  const cpg_span heads = {0, 1, grouping->count}, tails = {1, 1, grouping->count};
  cpg_array *from = CPG_IN(&s, cpg_slice, starts, &heads);
  cpg_array *to = CPG_IN(&s, cpg_slice, starts, &tails);
  return cpg_close_with_pair(&s, cpg_in_binary(&s, CPG_OP_wrap_minus, to, from), sizes, reduced,
                             out);
}
