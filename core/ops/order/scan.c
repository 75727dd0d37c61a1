/* Scans, and reductions of ranges. Both rest on passes over chunks of lines. */
#include "kernels/routines/scan.h"
#include "core/device/order.h"
#include "core/ops/gradients/rules.h"
#include "scan.h"

_Static_assert(CPG_SUM == CPG_COMBINE_SUM && CPG_PRODUCT == CPG_COMBINE_PRODUCT &&
                   CPG_MIN == CPG_COMBINE_MIN && CPG_MAX == CPG_COMBINE_MAX &&
                   CPG_WRAPPING_SUM == CPG_COMBINE_WRAPPING_SUM &&
                   CPG_WRAPPING_PRODUCT == CPG_COMBINE_WRAPPING_PRODUCT,
               "the routines number the reductions as the header does");

static cpg_scan_pass pass_over(const void *in, cpg_lines lines, int64_t chunk_length,
                               cpg_reduction reduction) {
  const int64_t chunks = cpg_divide_up(lines.length, chunk_length);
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
  return cpg_started_backend()->order->scan_contiguous(pass, dtype);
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
  const int64_t chunks = cpg_divide_up(ways[way].chunks_wanted, count);
  return cpg_divide_up(lines.length, (chunks < most ? chunks : most) * ways[way].step) *
         ways[way].step;
}

/* Gives `pass` the totals that come before each of its chunks. */
static void find_carries(cpg_scope *s, cpg_scan_pass *pass, cpg_lines lines, cpg_dtype dtype) {
  cpg_scan_pass chunks = *pass;
  chunks.out = NULL;
  chunks.totals = cpg_in_scratch(s, dtype, chunks.count);
  CPG_DO(s, run_chunks(&chunks, dtype));

  lines.length = chunks.chunks;
  cpg_scan_pass runs = pass_over(chunks.totals, lines, CPG_SCAN_RUN, pass->reduction);
  pass->within_runs = runs.out = chunks.totals;
  if (runs.chunks > 1) runs.totals = cpg_in_scratch(s, dtype, runs.count);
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
  cpg_array *marks = CPG_IN(s, cpg_zeros, CPG_UINT8, &(cpg_shape){1, {whole.count}});
  if (marks) cpg_scope_keep(s, cpg_new_copy(marks, CPG_UINT8, &s->made, &whole.totals));
  CPG_DO(s, cpg_run_scan_pass(&cpg_scan_routines[dtype].check, whole.count * lines.length, &whole));
  CPG_DO(s, cpg_run_scan_pass(&cpg_scan_routines[dtype].mend, whole.count, &whole));
}

cpg_status cpg_accept_scan(cpg_reduction reduction, cpg_array *x, int axis) {
  CPG_TRY(cpg_accept_axis(axis));
  if (reduction == CPG_MIN || reduction == CPG_MAX) return cpg_narrow_if_complex(x);
  if (cpg_plain_reduction(reduction) > CPG_PRODUCT)
    return CPG_FAIL(CPG_ERROR_ARGUMENT, "only sums, products and extrema can be accumulated");
  const cpg_dtype dtype = cpg_dtype_of(x);
  if (cpg_is_integer(dtype) ? reduction == CPG_PRODUCT
                            : dtype == CPG_BOOL || reduction > CPG_PRODUCT)
    return CPG_FAIL(CPG_ERROR_TYPE, "cannot accumulate in %s", cpg_dtype_name(dtype));
  return CPG_OK;
}

static void run_scan(cpg_scope *s, const cpg_job *job) {
  const cpg_scan_form *form = job->parameters;
  const cpg_reduction reduction = form->reduction;
  const cpg_dtype dtype = job->in[0].dtype;
  const cpg_lines lines = cpg_lines_along(job->in[0].array, form->axis);
  cpg_scan_pass pass = pass_over(job->in[0].data, lines, choose_chunk_length(lines), reduction);
  pass.out = job->out[0].data;
  if (pass.chunks > 1) find_carries(s, &pass, lines, dtype);
  CPG_DO(s, run_chunks(&pass, dtype));

  const bool regrouped =
      lines.length > CPG_SCAN_SEQUENTIAL && (lines.inner == 1 || pass.chunks > 1);
  const bool saturates = reduction == CPG_SUM && cpg_dtype_kind(dtype) == CPG_KIND_SIGNED;
  if (regrouped && (saturates || reduction == CPG_PRODUCT)) mend_lines(s, &pass, lines, dtype);
}

cpg_status cpg_scan(cpg_reduction reduction, cpg_array *x, int axis, cpg_array **out) {
  CPG_PRIMITIVE(scan, "scan", sizeof(cpg_scan_form), 1, cpg_describe_as_input, run_scan,
                .takes_bets = true, .derivative = &cpg_scan_derivative);
  const cpg_scan_form form = {reduction, axis};
  cpg_scope s = cpg_open_scope();
  CPG_DO(&s, cpg_accept_scan(reduction, x, axis));
  return cpg_close_scope(&s, CPG_IN_CALL(&s, &scan, &form, NULL, x), out);
}

/* Each place along the axis where the extremum changes, and 0 elsewhere. */
static cpg_array *places_of_changes(cpg_scope *outer, cpg_array *extrema, cpg_lines lines) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  cpg_array *now = cpg_in_reshape(s, extrema, cpg_lines_shape(lines));
  cpg_array *zero = cpg_in_int64(s, 0);
  cpg_array *place = cpg_in_iota(s, (cpg_shape){2, {1, lines.length}});
  cpg_array *previous = cpg_in_binary(s, CPG_OP_wrap_minus, place, cpg_in_int64(s, 1));
  cpg_array *before = cpg_in_take(s, now, 1, cpg_in_binary(s, CPG_OP_max, previous, zero));
  cpg_array *changed = cpg_in_binary(s, CPG_OP_ne, now, before);
  /* Complex zeros are equal, yet are ordered by their angles. */
  if (changed && cpg_is_complex(cpg_dtype_of(now))) {
    cpg_array *turned = cpg_in_binary(s, CPG_OP_ne, cpg_in_unary(s, CPG_OP_arg, now),
                                      cpg_in_unary(s, CPG_OP_arg, before));
    changed = cpg_in_binary(s, CPG_OP_or, changed, turned);
  }
  changed = cpg_in_binary(s, CPG_OP_and, changed, cpg_in_binary(s, CPG_OP_eq, now, now));
  return cpg_in_result_of(outer, s, cpg_in_select(s, changed, place, zero));
}

cpg_status cpg_scan_places(cpg_array *extrema, int axis, cpg_array **out) {
  CPG_TRY(cpg_accept_axis(axis));
  const cpg_lines lines = cpg_lines_along(extrema, axis);
  cpg_scope s = cpg_open_scope();
  if (cpg_count(extrema) == 0)
    return cpg_close_scope(&s, cpg_in_iota(&s, cpg_shape_of(extrema)), out);
  cpg_array *changes = places_of_changes(&s, extrema, lines);
  cpg_array *latest = CPG_IN(&s, cpg_scan, CPG_MAX, changes, 1);
  cpg_array *places = cpg_in_reshape(&s, latest, cpg_shape_of(extrema));
  if (places) cpg_declare_bounds(places, 0, lines.length - 1);
  return cpg_close_scope(&s, places, out);
}

static void describe_ranges(cpg_job *job) {
  const int axis = ((const cpg_scan_form *)job->parameters)->axis;
  cpg_describe(
      job, 0, job->in[0].dtype,
      cpg_with_length(cpg_shape_of(job->in[0].array), axis, cpg_count(job->in[1].array) - 1));
}

/* A tree of totals over the whole line bounds the steps that one long range takes. */
static void run_ranges(cpg_scope *s, const cpg_job *job) {
  const cpg_scan_form *form = job->parameters;
  const cpg_dtype dtype = job->in[0].dtype;
  cpg_lines lines = cpg_lines_along(job->in[0].array, form->axis);
  cpg_word words[7 + CPG_TREE_LEVELS] = {{.in = job->in[1].data},
                                         {.i64 = job->out[0].shape.dims[form->axis]},
                                         {.out = job->out[0].data},
                                         {.i64 = lines.inner},
                                         {.i64 = lines.length},
                                         {.i64 = form->reduction},
                                         {.i64 = 0},
                                         {.in = job->in[0].data}};
  for (int level = 1; level < CPG_TREE_LEVELS && lines.length > CPG_SCAN_SEQUENTIAL; level++) {
    cpg_scan_pass pass =
        pass_over(words[6 + level].in, lines, 1 << CPG_TREE_SHIFT, form->reduction);
    words[7 + level].in = pass.totals = cpg_in_scratch(s, dtype, pass.count);
    CPG_DO(s, cpg_scan_in_sequence(&pass, dtype));
    lines.length = pass.chunks;
    words[6].i64 = level;
  }
  CPG_IN_ROUTINE(s, &cpg_scan_routines[dtype].range, cpg_shape_count(&job->out[0].shape), words);
}

cpg_array *cpg_in_reduced_ranges(cpg_scope *s, cpg_reduction reduction, cpg_array *x, int axis,
                                 cpg_array *starts) {
  CPG_PRIMITIVE(ranges, "reduce_ranges", sizeof(cpg_scan_form), 1, describe_ranges, run_ranges,
                .takes_bets = true, CPG_STEP_OF("a reduction of groups"));
  const cpg_scan_form form = {reduction, axis};
  return CPG_IN_CALL(s, &ranges, &form, NULL, x, starts);
}
