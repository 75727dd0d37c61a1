/* The scalar functions of the cpu back end, on the caller's memory. */
#include "core/device/backend.h"
#include "core/graph/node.h"
#include "core/graph/steps.h"

#include <math.h>

typedef struct {
  uint64_t words[CPG_MOST_EXACT];
} block;

bool cpg_plan_exact(cpg_operation operation, cpg_dtype a, cpg_dtype b, cpg_exact_plan *plan) {
  const cpg_operand operands[] = {{.dtype = a}, {.dtype = b}};
  cpg_typing typing = {0};
  if (cpg_octave_rules.type(operation, operands, false, &typing) != CPG_OK ||
      cpg_is_complex(typing.dtype) || !cpg_is_exact(operation, typing.variant))
    return false;
  *plan = (cpg_exact_plan){typing.dtype,
                           {a, b},
                           typing.variant,
                           typing.outside_domain,
                           cpg_octave_rules.needs(operation, operands) & CPG_NEEDS_NO_NAN};
  return true;
}

void cpg_cast_exact(cpg_dtype from, cpg_dtype to, int count, void *out, const void *x) {
  if (from == to)
    memcpy(out, x, (size_t)count * cpg_dtype_size(to));
  else
    cpg_find_cast(from, to)->loop(count, out, x, NULL);
}

static bool has_nan(cpg_dtype dtype, int count, const void *x) {
  bool found = false;
  for (int k = 0; k < count && dtype == CPG_FLOAT64; k++) found |= isnan(((const double *)x)[k]);
  for (int k = 0; k < count && dtype == CPG_FLOAT32; k++) found |= isnan(((const float *)x)[k]);
  return found;
}

static void apply(const cpg_exact_plan *plan, const cpg_variant *variant, cpg_dtype dtype,
                  int count, void *out, const void *a, const void *b) {
  const void *operands[] = {a, b};
  block cast[2], result;
  for (int k = 0; k < 2 && k < variant->arity; k++) {
    if (plan->operands[k] == variant->operands[k]) continue;
    cpg_cast_exact(plan->operands[k], variant->operands[k], count, &cast[k], operands[k]);
    operands[k] = &cast[k];
  }
  variant->loop(count, variant->result == dtype ? out : &result, operands[0], operands[1]);
  if (variant->result != dtype) cpg_cast_exact(variant->result, dtype, count, out, &result);
}

bool cpg_run_exact(const cpg_exact_plan *plan, int count, void *out, const void *a, const void *b) {
  const cpg_variant *variant = plan->variant;
  if (!variant) {
    cpg_cast_exact(plan->operands[0], plan->dtype, count, out, a);
    return true;
  }
  if (plan->refuses_nan && (has_nan(plan->operands[0], count, a) ||
                            (variant->arity == 2 && has_nan(plan->operands[1], count, b))))
    return false;
  if (plan->outside_domain) {
    bool outside[CPG_MOST_EXACT];
    apply(plan, plan->outside_domain, CPG_BOOL, count, outside, a, b);
    if (memchr(outside, true, (size_t)count)) return false;
  }
  apply(plan, variant, plan->dtype, count, out, a, b);
  return true;
}

#define DEFINE_SUM(name, type)                                                                     \
  static void name(int count, int lanes, void *terms) {                                            \
    __typeof__(type) *x = terms;                                                                   \
    for (int lane = 0; lane < lanes; lane++) x[lane] = 0 + x[lane];                                \
    for (int first = lanes; first < count; first += lanes)                                         \
      for (int lane = 0; lane < lanes && first + lane < count; lane++) x[lane] += x[first + lane]; \
    for (int left = lanes; left > 1; left -= left / 2)                                             \
      for (int lane = 0; lane < left / 2; lane++) x[lane] += x[left - left / 2 + lane];            \
  }
DEFINE_SUM(sum_doubles, double)
DEFINE_SUM(sum_singles, float)

bool cpg_sum_exact(cpg_dtype dtype, int count, void *terms) {
  const cpg_backend *backend = cpg_started_backend();
  const int lanes = backend ? backend->lanes_of_sum(count) : 0;
  if (lanes == 0 || (dtype != CPG_FLOAT64 && dtype != CPG_FLOAT32)) return false;
  (dtype == CPG_FLOAT64 ? sum_doubles : sum_singles)(count, lanes, terms);
  return true;
}

cpg_status cpg_computed_scalar(cpg_dtype dtype, const void *value, cpg_array **out) {
  CPG_TRY(cpg_fill(dtype, &(cpg_shape){2, {1, 1}}, value, out));
  (*out)->flags |= CPG_COMPUTED;
  return CPG_OK;
}

bool cpg_is_given(const cpg_array *x) { return cpg_is_plain_constant(x); }

bool cpg_is_borrowed(const cpg_array *x) {
  while (x->kind == CPG_NODE_VIEW) x = cpg_input(x, 0);
  return x->kind == CPG_NODE_STORED && x->buffer && x->buffer->lender.release;
}

cpg_status cpg_peek(cpg_array *x, void *data) {
  if (x->kind != CPG_NODE_VIEW || x->count <= CPG_MOST_EXACT || cpg_is_contiguous(x))
    return cpg_download(x, x->dtype, data);
  cpg_scope s = cpg_open_scope();
  cpg_array *copy = cpg_in_own_copy(&s, x, x->dtype, &(void *){NULL});
  return cpg_close_and_read(&s, copy, x->dtype, data);
}
