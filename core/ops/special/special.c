/* The table of special functions: the operation of each, its parameters and its domain. */
#include "core/rules/special.h"
#include "core/graph/node.h"
#include "core/graph/steps.h"
#include "core/ops/gradients/rules.h"
#include "kernels/special/options.h"

#include <math.h>

_Static_assert(CPG_MOST_LEGENDRE_DEGREE == CPG_MOST_DEGREE, "the kernels have the same limit");

enum { MOST_OPERANDS = 3 };

typedef enum {
  COMPLEX,
  REAL,
  NOT_NEGATIVE,
  POSITIVE,
  FRACTION,
  COSINE,
  DEFINED_COSINE,
  UP_TO_ONE
} domain;

static const struct {
  double least, most;
  bool open;      /* `least` itself is outside */
  bool needs_all; /* so is NaN */
  unsigned facts; /* together these say just that an array is inside; 0 if none do */
} domains[] = {
    [NOT_NEGATIVE] = {0, INFINITY, .facts = CPG_FACT_NON_NEGATIVE},
    [POSITIVE] = {0, INFINITY, .open = true},
    [FRACTION] = {0, 1, .facts = CPG_FACT_NON_NEGATIVE | CPG_FACT_UNIT},
    [COSINE] = {-1, 1, .facts = CPG_FACT_UNIT},
    [DEFINED_COSINE] = {-1, 1, .needs_all = true, .facts = CPG_FACT_UNIT | CPG_FACT_NO_NAN},
    [UP_TO_ONE] = {-INFINITY, 1, .needs_all = true},
};

typedef struct {
  cpg_operation operation;
  int member;
  bool scales;
  int operands;
  domain domains[MOST_OPERANDS];
} row;

#define ROW(function, operation, member, scales, count, ...)                                       \
  [CPG_##function] = {CPG_OP_##operation, CPG_MEMBER_##member, scales, count, {__VA_ARGS__}}

/* clang-format off */
static const row rows[CPG_SPECIAL_FUNCTION_COUNT] = {
  ROW(BESSEL_J,             bessel,              J,        true,  2, COMPLEX, REAL),
  ROW(BESSEL_Y,             bessel,              Y,        true,  2, COMPLEX, REAL),
  ROW(BESSEL_I,             bessel,              I,        true,  2, COMPLEX, REAL),
  ROW(BESSEL_K,             bessel,              K,        true,  2, COMPLEX, REAL),
  ROW(HANKEL_1,             hankel,              H1,       true,  2, COMPLEX, REAL),
  ROW(HANKEL_2,             hankel,              H2,       true,  2, COMPLEX, REAL),
  ROW(AIRY_AI,              airy,                AI,       true,  1, COMPLEX),
  ROW(AIRY_AI_PRIME,        airy,                AI_PRIME, true,  1, COMPLEX),
  ROW(AIRY_BI,              airy,                BI,       true,  1, COMPLEX),
  ROW(AIRY_BI_PRIME,        airy,                BI_PRIME, true,  1, COMPLEX),
  ROW(GAMMA_LOWER,          gammainc,            LOWER,    true,  2, REAL, NOT_NEGATIVE),
  ROW(GAMMA_UPPER,          gammainc,            UPPER,    true,  2, REAL, NOT_NEGATIVE),
  ROW(GAMMA_LOWER_INVERSE,  gammaincinv,         LOWER,    false, 2, FRACTION, POSITIVE),
  ROW(GAMMA_UPPER_INVERSE,  gammaincinv,         UPPER,    false, 2, FRACTION, POSITIVE),
  ROW(BETA_LOWER,           betainc,          ONLY, false, 3, FRACTION, POSITIVE, POSITIVE),
  ROW(BETA_UPPER,           betainc_upper,    ONLY, false, 3, FRACTION, POSITIVE, POSITIVE),
  ROW(BETA_LOWER_INVERSE,   betaincinv,       ONLY, false, 3, FRACTION, POSITIVE, POSITIVE),
  ROW(BETA_UPPER_INVERSE,   betaincinv_upper, ONLY, false, 3, FRACTION, POSITIVE, POSITIVE),
  ROW(EXPONENTIAL_INTEGRAL, expint,              ONLY,     false, 1, COMPLEX),
  ROW(SINE_INTEGRAL,        sinint,              ONLY,     false, 1, COMPLEX),
  ROW(COSINE_INTEGRAL,      cosint,              ONLY,     false, 1, COMPLEX),
  ROW(ELLIPTIC_K,           ellipk,              ONLY,     false, 1, UP_TO_ONE),
  ROW(ELLIPTIC_E,           ellipe,              ONLY,     false, 1, UP_TO_ONE),
  ROW(JACOBI_SN,            ellipj,              SN,       false, 2, COMPLEX, FRACTION),
  ROW(JACOBI_CN,            ellipj,              CN,       false, 2, COMPLEX, FRACTION),
  ROW(JACOBI_DN,            ellipj,              DN,       false, 2, COMPLEX, FRACTION),
  ROW(LEGENDRE,             legendre,            ONLY,     false, 3, COSINE, REAL, REAL),
  ROW(LEGENDRE_SCHMIDT,     legendre_schmidt,    ONLY,     false, 3, COSINE, REAL, REAL),
  ROW(LEGENDRE_NORMALISED,  legendre_normalised, ONLY,     false, 3, COSINE, REAL, REAL),
};
/* clang-format on */

/* Finds the row, and makes sure that what must be real is. */
static cpg_status prepare(cpg_special_function function, cpg_array *const *operands,
                          const row **found) {
  if ((unsigned)function >= CPG_SPECIAL_FUNCTION_COUNT)
    return CPG_FAIL(CPG_ERROR_ARGUMENT, "there is no special function %d", (int)function);
  *found = &rows[function];
  for (int k = 0; k < rows[function].operands; k++) {
    if (rows[function].domains[k] == COMPLEX) continue;
    CPG_TRY(cpg_narrow(operands[k]));
    if (cpg_has_parts(operands[k]))
      return CPG_FAIL(CPG_ERROR_TYPE, "operand %d of '%s' must be real", k + 1,
                      cpg_operation_name(rows[function].operation));
  }
  return CPG_OK;
}

static double constant_value(const cpg_array *x) {
  return cpg_cast_scalar(&x->value, x->dtype, CPG_COMPLEX128).widest.re;
}

/* Two constants stay one, so that the rules see them. */
static cpg_array *in_pair(cpg_scope *s, cpg_array *first, cpg_array *second) {
  if (cpg_stopped(s)) return NULL;
  if (first->kind != CPG_NODE_CONSTANT || second->kind != CPG_NODE_CONSTANT)
    return cpg_in_binary(s, CPG_OP_complex, first, second);
  const cpg_shape shapes[] = {cpg_shape_of(first), cpg_shape_of(second)};
  const cpg_c128 value = {constant_value(first), constant_value(second)};
  cpg_shape shape;
  CPG_DO(s, cpg_broadcast_shapes(&shapes[0], &shapes[1], &shape));
  return CPG_IN(s, cpg_fill, CPG_COMPLEX128, &shape, &value);
}

static cpg_status apply(const row *r, cpg_operation operation, bool scaled,
                        cpg_array *const *operands, cpg_array **out) {
  if (scaled && !r->scales)
    return CPG_FAIL(CPG_ERROR_ARGUMENT, "'%s' has no scaled form", cpg_operation_name(operation));
  bool single = false;
  for (int k = 0; k < r->operands; k++) single |= cpg_is_single(operands[k]);
  cpg_scope s = cpg_open_scope();
  cpg_array *given[MOST_OPERANDS] = {NULL};
  for (int k = 0; k < r->operands; k++)
    given[k] = cpg_in_cast(&s, operands[k], single ? CPG_FLOAT32 : CPG_FLOAT64);
  if (cpg_operation_arity(operation) == 1)
    return cpg_close_scope(&s, CPG_IN(&s, cpg_unary, &cpg_special_rules, operation, given[0]), out);
  if (r->operands < 2) given[1] = cpg_in_double(&s, 0);
  if (r->operands < 3)
    given[2] = cpg_in_double(&s, r->member | (scaled ? CPG_OPTION_SCALED : 0) |
                                     (single ? CPG_OPTION_SINGLE : 0));
  cpg_array *parameters = in_pair(&s, given[1], given[2]);
  cpg_array *result = CPG_IN(&s, cpg_binary, &cpg_special_rules, operation, given[0], parameters);
  return cpg_close_scope(&s, result, out);
}

cpg_status cpg_special(cpg_special_function function, bool scaled, cpg_array *const *operands,
                       cpg_array **out) {
  const row *r = NULL;
  CPG_TRY(prepare(function, operands, &r));
  const cpg_special_form form = {function, scaled, cpg_operation_name(r->operation)};
  const cpg_bracket bracket = cpg_begin_rule();
  return cpg_end_rule(bracket, apply(r, r->operation, scaled, operands, out),
                      &cpg_special_derivative, &form, 1, out, r->operands, operands);
}

cpg_status cpg_special_errors(cpg_special_function function, bool scaled,
                              cpg_array *const *operands, cpg_array **out) {
  const row *r = NULL;
  CPG_TRY(prepare(function, operands, &r));
  if (function > CPG_AIRY_BI_PRIME)
    return CPG_FAIL(CPG_ERROR_ARGUMENT, "'%s' has no error numbers",
                    cpg_operation_name(r->operation));
  const cpg_bracket bracket = cpg_begin_rule();
  const cpg_status status =
      apply(r, r->operation == CPG_OP_airy ? CPG_OP_airy_error : CPG_OP_bessel_error, scaled,
            operands, out);
  cpg_end_looking(bracket);
  return status;
}

static bool is_known_inside(const cpg_array *x, domain d) {
  if (d <= REAL || x->count == 0) return true;
  if (domains[d].facts && (x->facts & domains[d].facts) == domains[d].facts) return true;
  if (x->kind != CPG_NODE_CONSTANT && !(x->flags & CPG_BOUNDED)) return false;
  const double least = x->kind == CPG_NODE_CONSTANT ? constant_value(x) : (double)x->lowest;
  const double most = x->kind == CPG_NODE_CONSTANT ? least : (double)x->highest;
  return (domains[d].open ? least > domains[d].least : least >= domains[d].least) &&
         most <= domains[d].most;
}

static cpg_array *in_any_outside(cpg_scope *s, cpg_array *x, domain d) {
  cpg_array *outside = cpg_in_with(s, domains[d].open ? CPG_OP_le : CPG_OP_lt, x, domains[d].least);
  outside = cpg_in_binary(s, CPG_OP_or, outside, cpg_in_with(s, CPG_OP_gt, x, domains[d].most));
  if (domains[d].needs_all)
    outside = cpg_in_binary(s, CPG_OP_or, outside, cpg_in_unary(s, CPG_OP_isnan, x));
  return cpg_in_reduce_all(s, CPG_ANY, outside);
}

static cpg_status are_inside(int count, cpg_array *const *operands, const domain *wanted,
                             bool *inside) {
  cpg_scope s = cpg_open_scope();
  cpg_array *any = NULL;
  for (int k = 0; k < count; k++) {
    if (is_known_inside(operands[k], wanted[k])) continue;
    cpg_array *outside = in_any_outside(&s, operands[k], wanted[k]);
    any = any ? cpg_in_binary(&s, CPG_OP_or, any, outside) : outside;
  }
  bool found = false;
  CPG_TRY(any ? cpg_close_and_read(&s, any, CPG_BOOL, &found) : cpg_close_scope(&s, NULL, NULL));
  /* What was learnt spares the next call its wait. */
  for (int k = 0; k < count && !found; k++) operands[k]->facts |= domains[wanted[k]].facts;
  *inside = !found;
  return CPG_OK;
}

cpg_status cpg_special_accepts(cpg_special_function function, cpg_array *const *operands,
                               bool *accepts) {
  const row *r = NULL;
  bool inside = false;
  CPG_TRY(prepare(function, operands, &r));
  /* Facts can tell only of the usual part of this domain. */
  if (r->domains[0] == UP_TO_ONE)
    CPG_TRY(are_inside(1, operands, (domain[]){DEFINED_COSINE}, &inside));
  if (!inside) CPG_TRY(are_inside(r->operands, operands, r->domains, &inside));
  *accepts = inside;
  return CPG_OK;
}
