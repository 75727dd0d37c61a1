/* Operations that take their derivatives from a model: see `cpg_in_modelled`. */
#include "cpgpu/gradients/toolboxes.h"
#include "rules.h"
#include "steps.h"

/* A point on a node counts as in the cell after it, unless that is the last. */
typedef struct {
  cpg_array *cell, *part, *is_inside;
} location;

static location locate(cpg_scope *outer, cpg_array *grid, int64_t length, cpg_array *points) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  cpg_array *p = cpg_in_flatten(s, points), *cell = NULL, *near = NULL, *far = NULL;
  if (grid) grid = cpg_in_flatten(s, grid);
  cpg_array *first = grid ? cpg_in_part(s, grid, 0, 0, 1) : cpg_in_real_like(s, 1, p);
  cpg_array *last =
      grid ? cpg_in_part(s, grid, 0, length - 1, 1) : cpg_in_real_like(s, (double)length, p);
  cpg_array *is_inside =
      CPG_IN_EXPRESSION(s, "ge(p, min(a, b)) & le(p, max(a, b))", "pab", p, first, last);
  p = cpg_in_flatten(s, cpg_in_select(s, is_inside, p, first));
  cell = grid ? CPG_IN(s, cpg_search, grid, p)
              : cpg_in_cast(s, cpg_in_unary(s, CPG_OP_floor, p), CPG_INT64);
  cpg_array *next = cpg_in_with_int(s, CPG_OP_min, cell, length - 1);
  cell = cpg_in_with_int(s, CPG_OP_wrap_minus, next, 1);
  near = grid ? cpg_in_take(s, grid, 0, cell) : cpg_in_cast(s, next, cpg_part_type(p));
  if (grid) far = cpg_in_take(s, grid, 0, next);
  cpg_array *part = CPG_IN_EXPRESSION(s, grid ? "(p - a) / (b - a)" : "p - a", "pab", p, near, far);
  location found = {cpg_in_also(outer, cell), NULL, cpg_in_also(outer, is_inside)};
  found.part = cpg_in_result_of(outer, s, part);
  return found;
}

/* The corners of each point's cell lie along a second axis. */
cpg_array *cpg_in_traced_interpolation(cpg_scope *s, cpg_array *exact, cpg_array *values, int rank,
                                       const cpg_grid *grids, cpg_array *const *points) {
  if (cpg_stopped(s) || cpg_count(exact) == 0) return exact;
  location found[CPG_INTERPOLATION_RANK];
  cpg_array *places = cpg_in_int64(s, 0), *is_inside = NULL;
  int64_t stride = 1;
  for (int axis = 0; axis < rank; axis++) {
    found[axis] = locate(s, grids[axis].nodes, cpg_dim(values, axis), points[axis]);
    is_inside = axis ? cpg_in_binary(s, CPG_OP_and, is_inside, found[axis].is_inside)
                     : found[axis].is_inside;
    places = cpg_in_place(s, places, found[axis].cell, stride);
    places = cpg_in_joined(s, 1, places, cpg_in_with_int(s, CPG_OP_wrap_plus, places, stride));
    stride *= cpg_dim(values, axis);
  }
  cpg_array *y = cpg_in_take(s, cpg_in_flatten(s, values), 0, places);
  y = cpg_in_reshape(s, y, cpg_shape_of(places));
  /* What lies at the corners of a point outside, such as a NaN, must reach no gradient. */
  y = CPG_IN_EXPRESSION(s, "if(m, y, 0)", "my", is_inside, y);
  for (int axis = rank - 1; axis >= 0; axis--) {
    const int64_t half = cpg_dim(y, 1) / 2;
    cpg_array *near = cpg_in_part(s, y, 1, 0, half), *far = cpg_in_part(s, y, 1, half, half);
    y = CPG_IN_EXPRESSION(s, "a + t * (b - a)", "abt", near, far, found[axis].part);
  }
  return cpg_in_modelled(s, exact, y);
}

static cpg_array *window_sums(cpg_scope *s, cpg_array *x, const cpg_window *w);

static void pull_window_sums(cpg_scope *s, const cpg_backward *b) {
  const cpg_window *w = b->parameters;
  const int64_t margin = w->before + w->after;
  cpg_array *g = b->given[0];
  g = cpg_in_laid_out(s, g, w->axis, margin, 1, cpg_dim(g, w->axis) + 2 * margin);
  b->gradients[0] = window_sums(s, g, w);
}

/* Of the windows that lie wholly on `x`. Its cost does not grow with their width. */
static cpg_array *window_sums(cpg_scope *s, cpg_array *x, const cpg_window *w) {
  CPG_DERIVATIVE(rule, "moving sum", sizeof *w, pull_window_sums, 0);
  const cpg_window plain = {.statistic = CPG_WINDOW_SUM,
                            .axis = w->axis,
                            .before = w->before,
                            .after = w->after,
                            .ends = CPG_ENDS_DISCARD};
  const cpg_bracket bracket = cpg_begin_rule();
  cpg_array *sums = CPG_IN(s, cpg_moving, x, &plain);
  CPG_IN_END_RULE(s, bracket, &rule, &plain, &sums, x);
  return sums;
}

/* Each window lies along the last of the four axes of `x`, where a NaN is no element. */
static cpg_array *statistic_of(cpg_scope *s, cpg_array *x, const cpg_window *w) {
  enum { ALONG = 3 };
  const cpg_axes along = cpg_one_axis(ALONG);
  const cpg_window_statistic statistic = w->statistic;
  if (statistic == CPG_WINDOW_PRODUCT)
    return cpg_in_reduce(s, CPG_PRODUCT, CPG_IN(s, cpg_replace_nan, x, 1), ALONG);
  if (statistic == CPG_WINDOW_MIN || statistic == CPG_WINDOW_MAX)
    return cpg_in_reduce(s, statistic == CPG_WINDOW_MIN ? CPG_MIN : CPG_MAX, x, ALONG);
  const bool by_mean = statistic == CPG_WINDOW_VARIANCE || statistic == CPG_WINDOW_MEAN_DEVIATION;
  cpg_array *centre =
      by_mean ? CPG_IN(s, cpg_mean, x, along, true) : CPG_IN(s, cpg_median, x, along, true, false);
  if (statistic == CPG_WINDOW_MEDIAN) return centre;
  if (statistic == CPG_WINDOW_VARIANCE)
    return cpg_in_variance(s, x, along, centre, w->unbiased, 1, true);
  cpg_array *gaps =
      CPG_IN_EXPRESSION(s, "if(isnan(x), 0 / 0, abs(if(isnan(x), 0, x - c)))", "xc", x, centre);
  return by_mean ? CPG_IN(s, cpg_mean, gaps, along, true)
                 : CPG_IN(s, cpg_median, gaps, along, true, false);
}

cpg_array *cpg_in_traced_windows(cpg_scope *s, cpg_array *exact, cpg_array *padded,
                                 const cpg_window *w) {
  if (cpg_stopped(s)) return NULL;
  if (w->statistic == CPG_WINDOW_SUM || w->statistic == CPG_WINDOW_MEAN) {
    cpg_array *y = window_sums(s, CPG_IN(s, cpg_replace_nan, padded, 0), w);
    if (w->statistic == CPG_WINDOW_SUM) return cpg_in_modelled(s, exact, y);
    cpg_array *count = window_sums(s, CPG_IN_EXPRESSION(s, "if(isnan(x), 0, 1)", "x", padded), w);
    return cpg_in_modelled(s, exact, CPG_IN_EXPRESSION(s, "y / max(n, 1)", "yn", y, count));
  }
  const cpg_lines lines = cpg_lines_along(padded, w->axis);
  const int64_t width = w->before + 1 + w->after;
  const cpg_shape shape = {4, {lines.inner, lines.length - width + 1, lines.outer, width}};
  const int64_t strides[] = {1, lines.inner, lines.inner * lines.length, lines.inner};
  cpg_array *each = CPG_IN(s, cpg_strided, padded, &shape, 0, strides);
  return cpg_in_modelled(s, exact, statistic_of(s, each, w));
}

/* The coordinates lie along a third axis. A distance of zero has a gradient of zero. */
cpg_array *cpg_in_traced_distances(cpg_scope *s, cpg_array *exact, const cpg_metric *metric,
                                   cpg_array *x, cpg_array *y, cpg_array *weights) {
  static const char *const terms[] = {
      [CPG_SUM_OF_SQUARES] = "square(x - y)",
      [CPG_SUM_OF_POWERS] = "if(x == y, 0, abs(if(x == y, 1, x - y)) ^ p)",
      [CPG_LARGEST_GAP] = "abs(x - y)",
      [CPG_SUM_OF_UNEQUAL] = "ne(x, y)",
      [CPG_SUM_OF_CANBERRA] = "over(abs(x - y), abs(x) + abs(y))",
      [CPG_SUM_OF_CHI_SQUARE] = "square(x - y) / (x + y + e)",
      [CPG_SUM_OF_SHANNON] = "sp_rel_entr(x, (x + y) / 2) + sp_rel_entr(y, (x + y) / 2)"};
  const int64_t depth = cpg_dim(x, 1);
  if (cpg_stopped(s) || cpg_count(exact) == 0 || depth == 0) return exact;
  x = cpg_in_reshape(s, x, (cpg_shape){3, {cpg_dim(x, 0), 1, depth}});
  y = cpg_in_reshape(s, y, (cpg_shape){3, {1, cpg_dim(y, 0), depth}});
  cpg_array *power = cpg_in_double(s, metric->power),
            *epsilon = cpg_in_double(s, cpg_epsilon(exact));
  cpg_scope scope = cpg_open_inside(s), *in = &scope;
  cpg_array *d = CPG_IN_EXPRESSION(in, terms[metric->sum], "xype", x, y, power, epsilon);
  d = cpg_in_precision(in, d, cpg_part_type(exact));
  const bool is_sum = metric->sum != CPG_LARGEST_GAP;
  if (weights && is_sum)
    d = cpg_in_binary(in, CPG_OP_times, d,
                      cpg_in_reshape(in, weights, (cpg_shape){3, {1, 1, depth}}));
  d = cpg_in_with(in, CPG_OP_times, cpg_in_reduce(in, is_sum ? CPG_SUM : CPG_MAX, d, 2),
                  metric->scale);
  if (metric->root) d = CPG_IN_EXPRESSION(in, "if(d == 0, 0, sqrt(abs(if(d == 0, 1, d))))", "d", d);
  return cpg_in_modelled(s, exact, cpg_in_result_of(s, in, d));
}

/* The taps as the kernel of a convolution. */
static cpg_array *kernel_of(cpg_scope *s, const cpg_neighbourhood *near) {
  const int64_t count = cpg_shape_count(&near->size);
  double *weights = calloc((size_t)count + 1, sizeof *weights);
  if (!weights) CPG_DO(s, CPG_FAIL_HOST_MEMORY());
  for (int64_t k = 0; weights && k < near->count; k++)
    weights[count - 1 - (near->places ? near->places[k] : k)] +=
        near->values ? near->values[k] : 1 / (double)near->count;
  cpg_array *kernel = CPG_IN(s, cpg_upload, CPG_FLOAT64, &near->size, weights);
  free(weights);
  return kernel;
}

cpg_status cpg_traced_sum_filter(cpg_array *x, const cpg_neighbourhood *near,
                                 const cpg_summing *how, cpg_array **out) {
  if (!cpg_is_traced(x)) return cpg_sum_filter(x, near, how, out);
  cpg_scope scope = cpg_open_scope(), *s = &scope;
  const cpg_bracket bracket = cpg_begin_rule();
  cpg_array *exact = CPG_IN(s, cpg_sum_filter, x, near, how);
  cpg_end_looking(bracket);
  if (!exact || cpg_count(exact) == 0) return cpg_close_scope(s, exact, out);
  cpg_array *kernel = cpg_in_cast(s, kernel_of(s, near), how->working);
  cpg_array *padded = cpg_in_cast(s, x, how->working);
  padded = CPG_IN(s, cpg_pad_around, padded, near);
  cpg_array *model = CPG_IN(s, cpg_convolve, padded, kernel, CPG_CONVOLVE_VALID);
  return cpg_close_scope(s, cpg_in_modelled(s, exact, model), out);
}

/* The taps lie along the first axis. Those that equal the result share its gradient. */
static cpg_array *traced_choice(cpg_scope *s, cpg_array *exact, cpg_array *x,
                                const cpg_neighbourhood *near, bool skips_first_height) {
  const int rank = near->size.rank;
  if (cpg_stopped(s) || cpg_count(exact) == 0 || near->count == 0) return exact;
  if (2 * rank > CPG_MAX_RANK) return cpg_in_without_rule(s, exact, x);
  const cpg_shape column = {1, {near->count}}, row = cpg_matrix_shape(1, cpg_count(exact));
  cpg_scope scope = cpg_open_inside(s), *in = &scope;
  cpg_array *taps = CPG_IN(in, cpg_window_columns, x, near);
  cpg_array *raised = taps;
  if (near->values) {
    cpg_array *heights = CPG_IN(in, cpg_upload, CPG_FLOAT64, &column, near->values);
    if (skips_first_height)
      heights = CPG_IN_EXPRESSION(in, "if(k == 0, 0, h)", "kh", cpg_in_iota(in, column), heights);
    raised = cpg_in_binary(in, CPG_OP_plus, taps, heights);
  }
  /* The nearest, since a sum with a height may have been rounded in another way. */
  cpg_array *gaps =
      CPG_IN_EXPRESSION(in, "abs(t - y)", "ty", raised, cpg_in_reshape(in, exact, row));
  cpg_array *is_chosen = cpg_in_binary(in, CPG_OP_eq, gaps, cpg_in_reduce(in, CPG_MIN, gaps, 0));
  cpg_array *chosen = CPG_IN_EXPRESSION(in, "if(m, t, 0 / 0)", "mt", is_chosen, taps);
  cpg_array *model = CPG_IN(in, cpg_mean, chosen, cpg_one_axis(0), true);
  return cpg_in_modelled(s, exact, cpg_in_result_of(s, in, model));
}

cpg_status cpg_taped_order_filter(cpg_array *x, const cpg_neighbourhood *near,
                                  const cpg_extremum *how, int64_t rank, cpg_array **out) {
  cpg_scope scope = cpg_open_scope(), *s = &scope;
  const cpg_bracket bracket = cpg_begin_rule();
  cpg_array *exact = how ? CPG_IN(s, cpg_extremum_filter, x, near, how)
                         : CPG_IN(s, cpg_rank_filter, x, near, rank);
  cpg_end_looking(bracket);
  return cpg_close_scope(s, traced_choice(s, exact, x, near, how && how->from_first), out);
}

/* What is done to an axis is a product, with what it makes of the identity. */
cpg_status cpg_taped_resize_planes(cpg_array *x, const cpg_resizing *how,
                                   cpg_array *const weights[2], cpg_array **out) {
  cpg_scope scope = cpg_open_scope(), *s = &scope;
  cpg_array *maps[2] = {NULL, NULL};
  const cpg_bracket bracket = cpg_begin_rule();
  cpg_array *exact = CPG_IN(s, cpg_resize_planes, x, how, weights);
  for (int axis = 0; axis < 2; axis++) {
    if (how->axes[axis].scale == 1) continue;
    const int64_t length = cpg_dim(x, axis);
    cpg_resizing one = *how;
    one.axes[1 - axis].scale = 1;
    one.axes[1 - axis].length = length;
    cpg_array *unit = cpg_in_identity(s, length, length, cpg_in_real_like(s, 1, x));
    maps[axis] = CPG_IN(s, cpg_resize_planes, unit, &one, weights);
  }
  cpg_end_looking(bracket);
  if (maps[0]) x = cpg_in_product(s, maps[0], x);
  if (maps[1]) x = cpg_in_product(s, x, maps[1]);
  return cpg_close_scope(s, cpg_in_modelled(s, exact, x), out);
}
