/* Types the special functions. They have variants in double alone, which casts surround. Like
 * `sqrt`, one that may be complex for a real argument bets that it is not. */
#include "special.h"
#include "core/base/error.h"
#include "facts.h"
#include "kernels/prelude.h"
#include "kernels/special/options.h"

#include <math.h>

static const struct {
  bool partial;
  cpg_operation test;
} domains[CPG_OPERATION_COUNT] = {
    [CPG_OP_bessel] = {true, CPG_OP_bessel_may_be_complex},
    [CPG_OP_airy] = {true, CPG_OP_airy_may_be_complex},
    [CPG_OP_gammainc] = {true, CPG_OP_gammainc_may_be_complex},
    [CPG_OP_expint] = {true, CPG_OP_below_zero},
    [CPG_OP_cosint] = {true, CPG_OP_cosint_may_be_complex},
};

/* They are NaN, with no options, unless the host knows them. */
static cpg_c128 known_parameters(cpg_operation operation, const cpg_operand *operands) {
  cpg_c128 parameters = {NAN, 0};
  if (cpg_operation_arity(operation) == 2 && operands[1].constant)
    cpg_find_cast(operands[1].dtype, CPG_COMPLEX128)
        ->loop(1, &parameters, operands[1].constant, NULL);
  return parameters;
}

static bool stays_real(cpg_operation operation, unsigned facts, cpg_c128 parameters) {
  const bool positive = facts & CPG_FACT_NON_NEGATIVE, known = isfinite(parameters.re);
  const bool whole = known && parameters.re == floor(parameters.re);
  switch (operation) {
  case CPG_OP_bessel:
    return positive && known && (whole || parameters.re > 0) &&
           (CPG_MEMBER_OF(parameters) == CPG_MEMBER_J ||
            (CPG_MEMBER_OF(parameters) == CPG_MEMBER_I && CPG_HAS_OPTION(parameters, SCALED)));
  case CPG_OP_airy: return known && !CPG_HAS_OPTION(parameters, SCALED);
  case CPG_OP_gammainc: return positive || whole;
  case CPG_OP_expint: return positive;
  default: return (facts & CPG_FACT_SIGN_CLEAR) && (facts & CPG_FACT_NO_NAN);
  }
}

/* The general function takes these same short ways, but is far longer to compile. */
static cpg_operation simplify_real(cpg_operation operation, cpg_c128 parameters) {
  static const cpg_operation small_orders[] = {[CPG_MEMBER_J] = CPG_OP_small_order_j,
                                               [CPG_MEMBER_Y] = CPG_OP_small_order_y,
                                               [CPG_MEMBER_I] = CPG_OP_small_order_i,
                                               [CPG_MEMBER_K] = CPG_OP_small_order_k};
  const cpg_f64 order = parameters.re;
  if (operation != CPG_OP_bessel || order != floor(order) || fabs(order) > CPG_MOST_SMALL_ORDER ||
      CPG_MEMBER_OF(parameters) > CPG_MEMBER_K)
    return operation;
  return small_orders[CPG_MEMBER_OF(parameters)];
}

static unsigned needs(cpg_operation operation, const cpg_operand *operands) {
  (void)operation, (void)operands;
  return 0;
}

static cpg_status type(cpg_operation operation, const cpg_operand *operands, bool left_domain,
                       cpg_typing *typing) {
  const cpg_dtype given = operands[0].dtype;
  const cpg_c128 parameters = known_parameters(operation, operands);
  const cpg_variant *variant =
      cpg_find_variant(simplify_real(operation, parameters), CPG_FLOAT64, CPG_COMPLEX128);
  *typing = (cpg_typing){.presumes_complex = cpg_is_complex(given)};
  if (!variant || left_domain || cpg_is_complex(given))
    variant = cpg_find_variant(operation, CPG_COMPLEX128, CPG_COMPLEX128);
  else if (domains[operation].partial &&
           !stays_real(operation, cpg_operand_facts(&operands[0]), parameters))
    typing->outside_domain = cpg_find_variant(domains[operation].test, CPG_FLOAT64, CPG_COMPLEX128);
  if (!variant)
    return CPG_FAIL(CPG_ERROR_TYPE, "'%s' is not defined for %s", cpg_operation_name(operation),
                    cpg_dtype_name(given));
  typing->variant = variant;
  typing->dtype =
      cpg_is_complex(variant->result) ? cpg_complex_dtype(given) : cpg_real_dtype(given);
  return CPG_OK;
}

const cpg_rules cpg_special_rules = {needs, type};
