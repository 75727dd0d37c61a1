/* The steps that the rules of this folder share. */
#include "steps.h"

bool cpg_in_holds_anywhere(cpg_scope *s, cpg_array *mask) {
  cpg_scope in = cpg_open_inside(s);
  return cpg_in_value_of(s, &in, cpg_in_reduce_all(&in, CPG_ANY, mask)) != 0;
}

cpg_array *cpg_in_given(cpg_scope *s, const cpg_backward *b, int k) {
  int other = 0;
  while (!b->given[other]) other++;
  return b->given[k] ? b->given[k] : cpg_in_zeros_for(s, b->given[other], cpg_result_shape(b, k));
}

cpg_array *cpg_in_reversed(cpg_scope *s, cpg_array *x, cpg_axes axes) {
  cpg_span spans[CPG_MAX_RANK];
  for (int k = 0; k < cpg_rank(x); k++) {
    const int64_t length = cpg_dim(x, k);
    const bool turns = (axes & cpg_one_axis(k)) && length > 1;
    spans[k] = turns ? (cpg_span){length - 1, -1, length} : (cpg_span){0, 1, length};
  }
  return CPG_IN(s, cpg_slice, x, spans);
}

cpg_array *cpg_in_laid_out(cpg_scope *outer, cpg_array *x, int axis, int64_t start, int64_t step,
                           int64_t length) {
  if (cpg_stopped(outer)) return NULL;
  if (cpg_dim(x, axis) == length) return x;
  cpg_scope scope = cpg_open_scope(), *s = &scope;
  const cpg_shape shape = cpg_with_length(cpg_shape_of(x), axis, length);
  cpg_span spans[CPG_MAX_RANK];
  for (int k = 0; k < shape.rank; k++) spans[k] = (cpg_span){0, 1, shape.dims[k]};
  spans[axis] = (cpg_span){start, step, cpg_dim(x, axis)};
  cpg_array **whole = cpg_reference_to(s, cpg_in_zeros_for(s, x, shape));
  if (cpg_count(x) > 0) CPG_DO(s, cpg_assign(whole, spans, x));
  return cpg_in_result_of(outer, s, *whole);
}

/* The places of a line `length` long, less `shift`. */
static cpg_array *sources_along(cpg_scope *s, int axis, int64_t length, int64_t shift) {
  cpg_array *places = cpg_in_iota(s, cpg_with_length((cpg_shape){0}, axis, length));
  return cpg_in_with_int(s, CPG_OP_wrap_minus, places, shift);
}

cpg_array *cpg_in_delayed(cpg_scope *outer, cpg_array *x, int axis, int64_t shift) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  const int64_t length = cpg_dim(x, axis), kept = length - llabs(shift);
  if (kept <= 0) return cpg_in_result_of(outer, s, cpg_in_zeros_for(s, x, cpg_shape_of(x)));
  x = cpg_in_part(s, x, axis, cpg_greatest(-shift, 0), kept);
  return cpg_in_result_of(outer, s, cpg_in_laid_out(s, x, axis, cpg_greatest(shift, 0), 1, length));
}

cpg_array *cpg_in_linear_indices(cpg_scope *outer, cpg_array *places, cpg_lines lines) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  places = cpg_in_reshape(s, places, cpg_lines_shape(lines));
  if (lines.outer > 1)
    places = cpg_in_place(s, places, sources_along(s, 2, lines.outer, 0), lines.length);
  if (lines.inner > 1)
    places = cpg_in_place(s, sources_along(s, 0, lines.inner, 0), places, lines.inner);
  return cpg_in_result_of(outer, s, cpg_in_flatten(s, places));
}

cpg_array *cpg_in_product_before(cpg_scope *outer, cpg_array *x, int axis) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  cpg_array *earlier = cpg_in_delayed(s, CPG_IN(s, cpg_scan, CPG_PRODUCT, x, axis), axis, 1);
  cpg_array *places = sources_along(s, axis, cpg_dim(x, axis), 0);
  return cpg_in_result_of(outer, s,
                          CPG_IN_EXPRESSION(s, "if(k == 0, 1, p)", "kp", places, earlier));
}

static void pull_model(cpg_scope *s, const cpg_backward *b) {
  (void)s;
  b->gradients[0] = b->given[0];
}

cpg_array *cpg_in_modelled(cpg_scope *s, cpg_array *exact, cpg_array *model) {
  CPG_DERIVATIVE(rule, "model", 0, pull_model, 0);
  const cpg_bracket bracket = cpg_begin_rule();
  CPG_IN_END_RULE(s, bracket, &rule, NULL, &exact, model);
  return exact;
}
