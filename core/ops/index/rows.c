/* Picking most of the rows of a large matrix. Read one by one, each element would cost a whole
 * sector of memory. So the rows are copied in rising order, into a matrix that holds them as its
 * columns, and the result is a transposed view of that. */
#include "core/graph/node.h"
#include "core/graph/tape/tape.h"
#include "kernels/routines/scatter.h"
#include "places.h"

/* A column of fewer rows stays in a multiprocessor's cache, and fewer columns or elements do not
 * repay the sort. */
enum { LEAST_ROWS = 1 << 15, LEAST_COLUMNS = 32, LEAST_ELEMENTS = 1 << 24 };

static bool suits_sorting(cpg_array *x, int axis, const cpg_array *places) {
  const int64_t rows = cpg_dim(x, 0), columns = cpg_dim(x, 1), picks = cpg_count(places);
  const size_t bytes = cpg_dtype_size(cpg_dtype_of(x));
  return axis == 0 && rows >= LEAST_ROWS && columns >= LEAST_COLUMNS &&
         cpg_count(x) == rows * columns && picks >= rows / 2 && picks >= LEAST_ELEMENTS / columns &&
         picks <= UINT32_MAX && (bytes == 4 || bytes == 8) && x->kind != CPG_NODE_CONSTANT &&
         cpg_is_readable(x);
}

/* The inputs are the matrix, the rising rows, and where each goes. */
static void describe_rows(cpg_job *job) {
  cpg_describe(job, 0, job->in[0].dtype,
               (cpg_shape){2, {cpg_dim(job->in[0].array, 1), cpg_count(job->in[1].array)}});
}

static void run_rows(cpg_scope *s, const cpg_job *job) {
  const cpg_word words[] = {{.in = job->in[0].data},
                            {.i64 = cpg_dim(job->in[0].array, 0)},
                            {.i64 = cpg_dim(job->in[0].array, 1)},
                            {.i64 = (int64_t)cpg_dtype_size(job->in[0].dtype)},
                            {.in = job->in[1].data},
                            {.in = job->in[2].data},
                            {.out = job->out[0].data}};
  CPG_RUN(s, cpg_pick_rows, CPG_ROW_LANES * cpg_count(job->in[1].array), words);
}

cpg_array *cpg_in_subscripted(cpg_scope *outer, cpg_array *x, int axis, cpg_array *places) {
  CPG_PRIMITIVE(pick, "pick_rows", 0, 1, describe_rows, run_rows);
  if (cpg_stopped(outer) || !suits_sorting(x, axis, places))
    return cpg_in_take(outer, x, axis, places);
  if (cpg_taping) {
    const cpg_bracket bracket = cpg_pause_tapes();
    cpg_array *picked = cpg_in_subscripted(outer, x, axis, places);
    CPG_IN_END_RULE(outer, bracket, &cpg_take_derivative, &axis, &picked, x, places);
    return picked;
  }
  const int64_t rows = cpg_dim(x, 0), picks = cpg_count(places);
  cpg_scope scope = cpg_open_scope(), *s = &scope;
  const cpg_source source = cpg_in_source(s, places, rows);
  cpg_array *rising = cpg_in_recalled(s, source, CPG_RISING_PLACES);
  cpg_array *order = cpg_in_recalled(s, source, CPG_RISING_ORDER);
  if (!rising || !order) {
    cpg_array *held = cpg_in_with_int(s, CPG_OP_max, cpg_in_flatten(s, places), 0);
    held = cpg_in_with_int(s, CPG_OP_min, held, rows - 1);
    if (held) cpg_declare_bounds(held, 0, rows - 1);
    rising = cpg_in_sort(s, held, 0, false, &order);
    cpg_in_kept(s, source, CPG_RISING_PLACES, rising);
    cpg_in_kept(s, source, CPG_RISING_ORDER, order);
  }
  cpg_array *columns = CPG_IN_CALL(s, &pick, NULL, NULL, x, rising, order);
  const cpg_shape shape = cpg_with_length(cpg_shape_of(x), 0, picks);
  return cpg_in_result_of(outer, s,
                          cpg_in_swapped(s, columns, (cpg_lines){cpg_dim(x, 1), picks, 1}, shape));
}
