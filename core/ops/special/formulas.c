/* Makes each formula's variants, and the rules that choose among them. */
#include "kernels/toolboxes/formulas.h"
#include "core/device/cuda/interpreter.h"
#include "core/device/variants/variants.h"
#include "core/graph/steps.h"
#include "core/ops/gradients/rules.h"
#include "cpgpu/toolboxes/formulas.h"

enum { FORM_f32, FORM_f64, FORM_c128, FORMS };

#define KIND_DOUBLE(V, ...) V(f64, __VA_ARGS__)
#define KIND_COMPLEX(V, ...) V(c128, __VA_ARGS__)
#define KIND_REAL(V, ...) V(f32, __VA_ARGS__) V(f64, __VA_ARGS__)
#define KIND_DOUBLES(V, ...) V(f64, __VA_ARGS__) V(c128, __VA_ARGS__)
#define KIND_ALL(V, ...) V(f32, __VA_ARGS__) KIND_DOUBLES(V, __VA_ARGS__)
#define KIND_BESSEL KIND_DOUBLES
#define KIND_HANKEL KIND_COMPLEX

/* Each calls V(suffix, first operand, second, result, name, arity, ...). */
#define SIGNATURE_1(V, s, name, ...) V(s, s, s, s, formula_##name, 1, __VA_ARGS__)
#define SIGNATURE_2(V, s, name, ...) V(s, s, s, s, formula_##name, 2, __VA_ARGS__)
#define SIGNATURE_3(V, s, name, ...) V(s, s, c128, s, formula_##name, 2, __VA_ARGS__)

#define LOOP(s, name, operands, cost) SIGNATURE_##operands(CPG_LOOP, s, name, cost)
#define LOOPS(name, operands, kind, promotion, cost)                                               \
  _Static_assert((cost) > CPG_INTERPRETER_MOST_COST, "the interpreter lacks " #name);              \
  KIND_##kind(LOOP, name, operands, cost)
CPG_FORMULAS(LOOPS)

/* Their numbers are negative, since those of the public operations take all the others. */
#define VARIANT(s, name, operands, cost)                                                           \
  [FORM_##s] = SIGNATURE_##operands(CPG_VARIANT, s, name, cost,                                    \
                                    -1 - FORMS * CPG_FORMULA_##name - FORM_##s),
#define VARIANTS(name, operands, kind, promotion, cost)                                            \
  {KIND_##kind(VARIANT, name, operands, cost)},
static const cpg_variant *const variants[CPG_FORMULA_COUNT][FORMS] = {CPG_FORMULAS(VARIANTS)};

#define TAKES_DOUBLE true, false, false
#define TAKES_REAL true, false, false
#define TAKES_DOUBLES true, true, false
#define TAKES_ALL true, true, false
#define TAKES_COMPLEX false, true, false
#define TAKES_BESSEL true, true, true
#define TAKES_HANKEL false, true, true
#define TRAITS(name, operands, kind, promotion, cost)                                              \
  {operands, TAKES_##kind, CPG_PROMOTION_##promotion},
static const cpg_formula_traits traits[CPG_FORMULA_COUNT] = {CPG_FORMULAS(TRAITS)};

const cpg_formula_traits *cpg_traits_of(cpg_formula formula) { return &traits[formula]; }

static cpg_status choose(cpg_formula formula, const cpg_operand *operands, cpg_typing *typing) {
  const cpg_dtype real = cpg_real_dtype(operands[0].dtype);
  const bool has_parts = !traits[formula].takes_real || cpg_is_complex(operands[0].dtype) ||
                         (traits[formula].operands == 2 && cpg_is_complex(operands[1].dtype));
  const bool in_single = real == CPG_FLOAT32 && variants[formula][FORM_f32];
  *typing = (cpg_typing){.variant = variants[formula][has_parts   ? FORM_c128
                                                      : in_single ? FORM_f32
                                                                  : FORM_f64],
                         .dtype = has_parts ? cpg_complex_dtype(real) : real,
                         .facts = has_parts ? CPG_FACT_COMPLEX : 0};
  return typing->variant ? CPG_OK : CPG_FAIL(CPG_ERROR_TYPE, "not defined for complex numbers");
}

static unsigned needs(cpg_operation operation, const cpg_operand *operands) {
  return (void)operation, (void)operands, 0;
}

#define TYPE(name, ...)                                                                            \
  static cpg_status type_##name(cpg_operation operation, const cpg_operand *operands,              \
                                bool left_domain, cpg_typing *typing) {                            \
    return (void)operation, (void)left_domain, choose(CPG_FORMULA_##name, operands, typing);       \
  }
CPG_FORMULAS(TYPE)

#define RULES(name, ...) {needs, type_##name},
static const cpg_rules rules[CPG_FORMULA_COUNT] = {CPG_FORMULAS(RULES)};

/* A node must name an operation of its arity. It gets a special one, of which the graph assumes
 * nothing, and its rules alone say what it computes. */
static cpg_array *record_formula(cpg_scope *s, cpg_formula formula, cpg_array *const *operands) {
  const int count = traits[formula].operands;
  if (count == 1) return CPG_IN(s, cpg_unary, &rules[formula], CPG_OP_expint, operands[0]);
  cpg_scope inner = cpg_open_inside(s);
  cpg_array *second =
      count == 2 ? operands[1] : cpg_in_binary(&inner, CPG_OP_complex, operands[1], operands[2]);
  cpg_array *result =
      CPG_IN(&inner, cpg_binary, &rules[formula], CPG_OP_betainc, operands[0], second);
  return cpg_in_result_of(s, &inner, result);
}

cpg_array *cpg_in_formula(cpg_scope *s, cpg_formula formula, cpg_array *const *operands) {
  const cpg_bracket bracket = cpg_begin_rule();
  cpg_array *result = record_formula(s, formula, operands);
  cpg_in_end_rule(s, bracket, &cpg_formula_derivative, &formula, 1, &result,
                  traits[formula].operands, operands);
  return result;
}
