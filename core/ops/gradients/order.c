/* The rules of scans, sorts, reductions of groups, and norms. */
#include "rules.h"
#include "steps.h"

static cpg_array *sums_from_end(cpg_scope *s, cpg_array *x, int axis) {
  x = cpg_in_reversed(s, x, cpg_one_axis(axis));
  return cpg_in_reversed(s, CPG_IN(s, cpg_scan, CPG_SUM, x, axis), cpg_one_axis(axis));
}

/* Solves `h(k) = g(k) + conj (x(k+1)) * h(k+1)`, by doubling how far each element has looked. */
static cpg_array *recurrence(cpg_scope *s, cpg_array *g, cpg_array *x, int axis) {
  cpg_array *h = cpg_in_also(s, g);
  cpg_array *factors = cpg_in_unary(s, CPG_OP_conj, cpg_in_delayed(s, x, axis, -1));
  for (int64_t reach = 1; reach < cpg_dim(x, axis) && !cpg_stopped(s); reach *= 2) {
    cpg_scope in = cpg_open_scope();
    cpg_array *later = cpg_in_delayed(&in, h, axis, -reach);
    h = cpg_in_instead(
        s, h, cpg_in_also(s, CPG_IN_EXPRESSION(&in, "h + f * l", "hfl", h, factors, later)));
    later = cpg_in_binary(&in, CPG_OP_times, factors, cpg_in_delayed(&in, factors, axis, -reach));
    factors = cpg_in_instead(s, factors, cpg_in_result_of(s, &in, later));
    CPG_DO(s, cpg_evaluate(h));
    CPG_DO(s, cpg_evaluate(factors));
  }
  return h;
}

/* One scan serves, unless a product has vanished or overflowed. Waits. */
static cpg_array *through_products(cpg_scope *s, cpg_array *g, cpg_array *x, cpg_array *y,
                                   int axis) {
  if (!cpg_in_holds_anywhere(s, CPG_IN_EXPRESSION(s, "y == 0 | isinf(y)", "y", y))) {
    cpg_array *sums = sums_from_end(s, CPG_IN_EXPRESSION(s, "g * conj(y)", "gy", g, y), axis);
    return CPG_IN_EXPRESSION(s, "h / conj(x)", "hx", sums, x);
  }
  cpg_array *h = recurrence(s, g, x, axis);
  return CPG_IN_EXPRESSION(s, "h * conj(p)", "hp", h, cpg_in_product_before(s, x, axis));
}

static void pull_scan(cpg_scope *s, const cpg_backward *b) {
  const cpg_scan_form *form = b->parameters;
  cpg_array *g = b->given[0];
  if (cpg_dim(g, form->axis) == 1 || cpg_count(g) == 0) {
    b->gradients[0] = g;
  } else if (form->reduction == CPG_SUM) {
    b->gradients[0] = sums_from_end(s, g, form->axis);
  } else if (form->reduction == CPG_PRODUCT) {
    b->gradients[0] = through_products(s, g, b->in[0], b->out[0], form->axis);
  } else {
    const cpg_bracket bracket = cpg_begin_rule();
    cpg_array *places = CPG_IN(s, cpg_scan_places, b->out[0], form->axis);
    cpg_end_looking(bracket);
    places = cpg_in_linear_indices(s, places, cpg_lines_along(g, form->axis));
    b->gradients[0] = cpg_in_added_at(s, cpg_in_flatten(s, g), 0, places, cpg_count(g));
  }
}

static uint64_t choose_for_scan(const void *parameters, uint32_t traced) {
  const cpg_reduction reduction = ((const cpg_scan_form *)parameters)->reduction;
  (void)traced;
  if (reduction == CPG_SUM) return 0;
  return CPG_SAVES_RESULT(0) | (reduction == CPG_PRODUCT ? CPG_SAVES_INPUT(0) : 0);
}

const cpg_derivative cpg_scan_derivative = {"scan", sizeof(cpg_scan_form), pull_scan,
                                            .choose_saves = choose_for_scan};

static void pull_sort(cpg_scope *s, const cpg_backward *b) {
  cpg_array *g = b->given[0];
  const cpg_lines lines = cpg_lines_along(g, *(const int *)b->parameters);
  cpg_array *places = cpg_in_linear_indices(s, b->out[1], lines), *line = cpg_in_flatten(s, g);
  cpg_array **x = cpg_reference_to(s, cpg_in_zeros_for(s, g, cpg_vector_shape(cpg_count(g))));
  CPG_DO(s, cpg_scatter(x, places, line));
  b->gradients[0] = *x;
}

const cpg_derivative cpg_sort_derivative = {"sort", sizeof(int), pull_sort,
                                            .saves = CPG_SAVES_RESULT(1)};

typedef struct {
  cpg_grouping grouping;
  int axis;
} groups;

/* For each element, a reduction of `x` over its group. */
static cpg_array *over_group(cpg_scope *s, const groups *of, cpg_reduction reduction,
                             cpg_array *x) {
  CPG_DO(s, cpg_reduce_groups(reduction, x, of->axis, &of->grouping, &s->made, NULL));
  return cpg_in_take(s, cpg_scope_keep(s, s->status), of->axis, of->grouping.labels);
}

/* Zeros are kept out of the division, but not out of the formula, so that it can be differentiated
 * there too. */
static cpg_array *product_of_others(cpg_scope *s, const groups *of, cpg_array *x) {
  cpg_array *safe = CPG_IN_EXPRESSION(s, "if(x == 0, 1, x)", "x", x);
  cpg_array *rest = over_group(s, of, CPG_PRODUCT, safe);
  cpg_array *count = over_group(s, of, CPG_SUM, CPG_IN_EXPRESSION(s, "if(x == 0, 1, 0)", "x", x));
  cpg_array *sum = over_group(s, of, CPG_SUM, CPG_IN_EXPRESSION(s, "if(x == 0, x, 0)", "x", x));
  cpg_array *zeros =
      over_group(s, of, CPG_PRODUCT, CPG_IN_EXPRESSION(s, "if(x == 0, x, 1)", "x", x));
  return CPG_IN_EXPRESSION(s, "r * if(x == 0, if(n == 1, 1, if(n == 2, t - x, 0)), z / s)",
                           "xsrntz", x, safe, rest, count, sum, zeros);
}

static void pull_groups(cpg_scope *s, const cpg_backward *b) {
  if (cpg_input_is_empty(b, 0)) return;
  const cpg_scan_form *form = b->parameters;
  const groups of = {{b->in[1], 0, cpg_dim(b->given[0], form->axis)}, form->axis};
  cpg_array *g = cpg_in_take(s, b->given[0], of.axis, b->in[1]);
  if (form->reduction == CPG_PRODUCT) {
    g = CPG_IN_EXPRESSION(s, "g * conj(p)", "gp", g, product_of_others(s, &of, b->in[0]));
  } else if (form->reduction != CPG_SUM) {
    /* Equal extrema share the gradient. */
    cpg_array *extrema = cpg_in_take(s, b->out[0], of.axis, b->in[1]);
    cpg_array *ties = cpg_in_binary(s, CPG_OP_eq, b->in[0], extrema);
    cpg_array *count = over_group(s, &of, CPG_SUM, cpg_in_cast(s, ties, cpg_part_type(g)));
    g = CPG_IN_EXPRESSION(s, "if(t, g / max(n, 1), 0)", "tgn", ties, g, count);
  }
  b->gradients[0] = g;
}

static uint64_t choose_for_groups(const void *parameters, uint32_t traced) {
  (void)traced;
  if (((const cpg_scan_form *)parameters)->reduction == CPG_SUM) return CPG_SAVES_INPUT(1);
  return CPG_SAVES_INPUTS | CPG_SAVES_RESULT(0);
}

const cpg_derivative cpg_groups_derivative = {"reduce groups", sizeof(cpg_scan_form), pull_groups,
                                              .choose_saves = choose_for_groups};

/* Each element is divided by the norm first, so that nothing overflows. That of zeros gets 0. */
static void pull_norm(cpg_scope *s, const cpg_backward *b) {
  const double p = *(const double *)b->parameters;
  const char *text = p == 2 ? "x / if(y == 0, inf, y) * real(g)"
                            : "sign(x) * if(x == 0, 1, abs(x) / if(y == 0, 1, y)) ^ q * real(g)";
  b->gradients[0] =
      CPG_IN_EXPRESSION(s, text, "xygq", b->in[0], b->out[0], b->given[0], cpg_in_double(s, p - 1));
}

const cpg_derivative cpg_norm_derivative = {"norm", sizeof(double), pull_norm,
                                            .saves = CPG_SAVES_INPUT(0) | CPG_SAVES_RESULT(0)};
