/* The k best elements of each line, without sorting all of it.
 *
 * A line is cut into runs, and one pass finds the best of each. Only the k runs whose best are the
 * best can hold a winner: before an element of any other run comes one element of each of those.
 * With runs of about sqrt (n / k), two sorts of sqrt (n * k) remain. */
#include <math.h>

#include "core/graph/steps.h"
#include "cpgpu/toolboxes/neighbours.h"

/* Below either, sorting everything takes less time than the further launches. */
enum { LEAST_NARROWED = 1 << 18, LEAST_RUN = 4 };

/* The arrays here have the three axes of `cpg_lines_shape`. */

static cpg_array *best_places(cpg_scope *outer, cpg_array *x, int64_t count, bool greatest) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  /* A falling sort would put NaN first. */
  const bool negates = greatest && cpg_is_floating(cpg_dtype_of(x));
  if (negates) x = cpg_in_unary(s, CPG_OP_uminus, x);
  cpg_array *places = CPG_IN(s, cpg_sort, x, 1, greatest && !negates, NULL);
  return cpg_in_result_of(outer, s, cpg_in_part(s, places, 1, 0, count));
}

/* What each line of `x` has at its own `places`. */
static cpg_array *picked(cpg_scope *outer, cpg_array *x, cpg_array *places) {
  if (cpg_stopped(outer)) return NULL;
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  const cpg_lines lines = cpg_lines_along(x, 1);
  cpg_array *page = cpg_in_iota(s, (cpg_shape){3, {1, 1, lines.outer}});
  cpg_array *at = cpg_in_place(s, places, page, lines.length);
  if (lines.inner > 1)
    at = cpg_in_place(s, cpg_in_iota(s, cpg_vector_shape(lines.inner)), at, lines.inner);
  cpg_array *taken = cpg_in_take(s, cpg_in_flatten(s, x), 0, at);
  return cpg_in_result_of(outer, s, cpg_in_reshape(s, taken, cpg_shape_of(places)));
}

/* One that divides the length spares the pass its index arithmetic. */
static int64_t run_length(int64_t length, int64_t count) {
  const int64_t even = (int64_t)sqrt((double)length / (double)count);
  for (int64_t run = even; run < 2 * even; run++)
    if (length % run == 0) return run;
  return even;
}

static cpg_array *best_of_runs(cpg_scope *outer, cpg_array *x, int64_t run, bool greatest) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  cpg_lines lines = cpg_lines_along(x, 1);
  const int64_t runs = lines.length / run;
  cpg_array *whole = runs * run < lines.length ? cpg_in_part(s, x, 1, 0, runs * run) : x;
  whole = cpg_in_reshape(s, whole, (cpg_shape){3, {lines.inner, run, runs * lines.outer}});
  cpg_array *best = cpg_in_reduce(s, greatest ? CPG_MAX : CPG_MIN, whole, 1);
  lines.length = runs;
  return cpg_in_result_of(outer, s, cpg_in_reshape(s, best, cpg_lines_shape(lines)));
}

/* The rising places of the chosen runs, and of what is left after the last whole one. */
static cpg_array *candidates(cpg_scope *outer, cpg_array *x, int64_t run, int64_t count,
                             bool greatest) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  const cpg_lines lines = cpg_lines_along(x, 1);
  const int64_t runs = lines.length / run, left = lines.length % run;
  cpg_array *chosen = best_places(s, best_of_runs(s, x, run, greatest), count, greatest);
  chosen = cpg_in_sort(s, chosen, 1, false, NULL);
  if (left > 0) {
    const cpg_shape one_each = {3, {lines.inner, 1, lines.outer}};
    chosen = cpg_in_joined(s, 1, chosen, CPG_IN(s, cpg_fill, CPG_INT64, &one_each, &runs));
  }
  cpg_array *number = cpg_in_iota(s, (cpg_shape){2, {1, count * run + left}});
  cpg_array *own = cpg_in_take(s, chosen, 1, cpg_in_with_int(s, CPG_OP_floor_divide, number, run));
  cpg_array *within = cpg_in_with_int(s, CPG_OP_floor_modulus, number, run);
  return cpg_in_result_of(outer, s, cpg_in_place(s, within, own, run));
}

static cpg_array *winners(cpg_scope *outer, cpg_array *x, int64_t count, bool greatest) {
  if (cpg_stopped(outer)) return NULL;
  const int64_t run = count > 0 ? run_length(cpg_dim(x, 1), count) : 0;
  if (cpg_count(x) < LEAST_NARROWED || run < LEAST_RUN)
    return best_places(outer, x, count, greatest);
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  cpg_array *among = candidates(s, x, run, count, greatest);
  cpg_array *order = best_places(s, picked(s, x, among), count, greatest);
  return cpg_in_result_of(outer, s, picked(s, among, order));
}

cpg_array *cpg_in_extremes(cpg_scope *s, cpg_array *x, int axis, int64_t count, bool greatest,
                           cpg_array **places) {
  *places = NULL;
  CPG_DO(s, cpg_accept_axis(axis));
  CPG_DO(s, cpg_narrow(x));
  if (cpg_stopped(s)) return NULL;
  if (cpg_has_parts(x) || count < 0 || count > cpg_dim(x, axis)) {
    s->status = CPG_FAIL(CPG_ERROR_ARGUMENT, "the array must be real, and have so many elements");
    return NULL;
  }
  const cpg_shape shape = cpg_with_length(cpg_shape_of(x), axis, count);
  if (cpg_shape_count(&shape) == 0) {
    *places = cpg_in_iota(s, shape);
    return CPG_IN(s, cpg_zeros, cpg_dtype_of(x), &shape);
  }
  const int64_t length = cpg_dim(x, axis);
  x = cpg_in_reshape(s, x, cpg_lines_shape(cpg_lines_along(x, axis)));
  cpg_array *found = winners(s, x, count, greatest);
  *places = cpg_in_reshape(s, found, shape);
  if (*places) cpg_declare_bounds(*places, 0, length - 1);
  cpg_array *values = picked(s, x, found);
  /* Left pending, these few would keep all of `x` alive. */
  if (cpg_count(x) >= LEAST_NARROWED) CPG_DO(s, cpg_evaluate(values));
  return cpg_in_reshape(s, values, shape);
}
