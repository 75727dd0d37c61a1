/* The statistics package's distributions that are formulas. */
#include "cpgpu/toolboxes/formulas.h"
#include "mex/gateway.h"

static bool holds_reals(const cpg_call *call, int k) {
  const cpg_value_kind kind = cpg_kind_at(call, k);
  return (kind == CPG_VALUE_DEVICE || kind == CPG_VALUE_FULL || kind == CPG_VALUE_RANGE) &&
         cpg_is_floating(cpg_real_dtype_at(call, k));
}

/* So that a tail which was rounded up to single still gives its own count. */
static cpg_array *less_rounding(cpg_scope *s, cpg_array *p) {
  p = cpg_in_cast(s, p, CPG_FLOAT64);
  cpg_array *lowered = cpg_in_binary(s, CPG_OP_times, p, cpg_in_double(s, 1 - 0x1p-24));
  return cpg_in_select(s, cpg_in_binary(s, CPG_OP_lt, p, cpg_in_double(s, 1)), lowered, p);
}

/* NULL unless the arguments are real, floating, and scalars or of one size. */
static cpg_array *computed(cpg_call *call, cpg_formula formula) {
  const int count = cpg_traits_of(formula)->operands;
  cpg_array *operands[CPG_MOST_FORMULA_OPERANDS] = {NULL}, *sized = NULL;
  cpg_dtype dtype = CPG_FLOAT64;
  for (int k = 0; k < count; k++) {
    if (!holds_reals(call, k)) return NULL;
    cpg_array *x = operands[k] = cpg_argument(call, k);
    if (!x || cpg_is_complex(cpg_dtype_of(x))) return NULL;
    if (cpg_dtype_of(x) == CPG_FLOAT32) dtype = CPG_FLOAT32;
    if (cpg_count(x) == 1) continue;
    if (sized && !cpg_has_size(x, cpg_shape_of(sized))) return NULL;
    sized = x;
  }
  const bool counts = formula == CPG_FORMULA_poissinv || formula == CPG_FORMULA_nbininv ||
                      formula == CPG_FORMULA_binoinv;
  if (counts && cpg_dtype_of(operands[0]) == CPG_FLOAT32)
    operands[0] = less_rounding(&call->scope, operands[0]);
  /* A double is not rounded for being beside a single: a mean of 1e9 would lose its units. */
  for (int k = 0; k < count; k++) operands[k] = cpg_in_cast(&call->scope, operands[k], CPG_FLOAT64);
  return cpg_in_cast(&call->scope, cpg_in_formula(&call->scope, formula, operands), dtype);
}

/* [y, done] = plain_NAME (...), which leaves any unusual call to the package. */
static void answer(cpg_call *call, bool upper) {
  const bool suits = call->count == cpg_traits_of(call->datum)->operands + upper;
  cpg_array *y = suits ? computed(call, call->datum + upper) : NULL;
  if (y)
    cpg_return(call, y);
  else
    cpg_return_bool(call, false);
  cpg_return_bool(call, y != NULL);
}

static void run_plain(cpg_call *call) { answer(call, false); }

static void run_tail(cpg_call *call) {
  answer(call, call->count > 0 && cpg_is_option(call, call->count - 1, "upper"));
}

#define ROW(name, run) {"plain_" #name, run, CPG_FORMULA_##name, CPG_PLAIN},

/* clang-format off */
const cpg_command cpg_toolboxes_probabilities_commands[] = {
    ROW(binopdf, run_plain) ROW(nbinpdf, run_plain)
    ROW(fcdf, run_tail) ROW(nbincdf, run_tail) ROW(poisscdf, run_tail) ROW(tcdf, run_tail)
    ROW(betainv, run_plain) ROW(finv, run_plain) ROW(gaminv, run_plain) ROW(nbininv, run_plain)
    ROW(binoinv, run_plain) ROW(poissinv, run_plain) ROW(tinv, run_plain)
    {NULL, NULL, 0, CPG_PLAIN}};
/* clang-format on */
