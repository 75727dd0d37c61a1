/* The rules of special functions: Octave's, and the formulas. The operands are a, b and c, and the
 * result is y. An operand with no slope has no closed form, or is a whole number, and is refused.
 */
#include "rules.h"
#include "steps.h"

#include <stdio.h>

/* The tables leave out what a row does not need. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

enum { MOST_OPERANDS = 3 };

typedef struct {
  const char *slopes[MOST_OPERANDS];
  /* For a scaled function, what the scaling adds to the gradient by its argument, from g. The slope
   * is then that of the plain function, in terms of scaled ones. */
  const char *scaling;
} row;

#define BY_IMAGINARY(z) "-real(conj(g) * y) * im * sign(imag(" z "))"
#define BY_REAL(z) "-real(conj(g) * y) * sign(real(" z "))"
#define BY_EXPONENT(slope) "g * conj(y * " slope ")"
#define BY_BI "-real(conj(g) * y) * sign(real(a * sqrt(a))) * conj(sqrt(a))"
#define GAMMA_DENSITY(x, a) "exp(sp_xlogy(" a " - 1, " x ") - " x " - sp_gammaln(" a "))"
#define BETA_DENSITY(x, a, b)                                                                      \
  "exp(sp_xlogy(" a " - 1, " x ") + sp_xlog1py(" b " - 1, -(" x ")) - sp_betaln(" a ", " b "))"
#define F_DENSITY(x, m, n)                                                                         \
  "(" BETA_DENSITY(m " * " x " / (" m " * " x " + " n ")", m " / 2",                               \
                   n " / 2") " * " m " * " n " / (" m " * " x " + " n ") ^ 2)"
#define T_DENSITY(x, n)                                                                            \
  "(exp(-(" n " + 1) / 2 * log1p(" x " ^ 2 / " n ") - sp_betaln(" n " / 2, 0.5)) / sqrt(" n "))"
/* From the function of one degree less, times `factor`. At the poles only the limits are left. */
#define LEGENDRE(factor)                                                                           \
  "if(abs(a) == 1 & (c == 0 | c > 2), (c == 0) * y * a * b * (b + 1) / 2,"                         \
  " (if(c < b, " factor ", 0) * p - b * a * y) / (1 - a ^ 2))"
#define K_SLOPE(m, k, e)                                                                           \
  "if(" m " == 0, pi / 8, (" e " - (1 - " m ") * " k ") / if(" m " == 0, 1, 2 * " m " * (1 - " m   \
  ")))"
#define E_SLOPE(m, k, e) "if(" m " == 0, -pi / 8, (" e " - " k ") / if(" m " == 0, 1, 2 * " m "))"

/* Besides their operands, these read up to two other values, p and q. */
typedef enum { ALONE, ORDERS, LOWER_DEGREE, OTHERS } company;

/* clang-format off */
static const struct {
  row rule;
  company company;
  cpg_special_function others[2];
} functions[CPG_SPECIAL_FUNCTION_COUNT] = {
  [CPG_BESSEL_J] = {{{"(p - q) / 2"},  BY_IMAGINARY("a")},   ORDERS},
  [CPG_BESSEL_Y] = {{{"(p - q) / 2"},  BY_IMAGINARY("a")},   ORDERS},
  [CPG_BESSEL_I] = {{{"(p + q) / 2"},  BY_REAL("a")},        ORDERS},
  [CPG_BESSEL_K] = {{{"-(p + q) / 2"}, BY_EXPONENT("1")},    ORDERS},
  [CPG_HANKEL_1] = {{{"(p - q) / 2"},  BY_EXPONENT("-im")},  ORDERS},
  [CPG_HANKEL_2] = {{{"(p - q) / 2"},  BY_EXPONENT("im")},   ORDERS},
  [CPG_AIRY_AI]       = {{{"p"},     BY_EXPONENT("sqrt(a)")}, OTHERS, {CPG_AIRY_AI_PRIME}},
  [CPG_AIRY_AI_PRIME] = {{{"a * p"}, BY_EXPONENT("sqrt(a)")}, OTHERS, {CPG_AIRY_AI}},
  [CPG_AIRY_BI]       = {{{"p"},     BY_BI},                  OTHERS, {CPG_AIRY_BI_PRIME}},
  [CPG_AIRY_BI_PRIME] = {{{"a * p"}, BY_BI},                  OTHERS, {CPG_AIRY_BI}},
  [CPG_GAMMA_LOWER]         = {{{GAMMA_DENSITY("a", "b")}}},
  [CPG_GAMMA_UPPER]         = {{{"-" GAMMA_DENSITY("a", "b")}}},
  [CPG_GAMMA_LOWER_INVERSE] = {{{"1 / " GAMMA_DENSITY("y", "b")}}},
  [CPG_GAMMA_UPPER_INVERSE] = {{{"-1 / " GAMMA_DENSITY("y", "b")}}},
  [CPG_BETA_LOWER]          = {{{BETA_DENSITY("a", "b", "c")}}},
  [CPG_BETA_UPPER]          = {{{"-" BETA_DENSITY("a", "b", "c")}}},
  [CPG_BETA_LOWER_INVERSE]  = {{{"1 / " BETA_DENSITY("y", "b", "c")}}},
  [CPG_BETA_UPPER_INVERSE]  = {{{"-1 / " BETA_DENSITY("y", "b", "c")}}},
  [CPG_EXPONENTIAL_INTEGRAL] = {{{"-exp(-a) / a"}}},
  [CPG_SINE_INTEGRAL]        = {{{"if(a == 0, 1, sin(a) / if(a == 0, 1, a))"}}},
  [CPG_COSINE_INTEGRAL]      = {{{"cos(a) / a"}}},
  [CPG_ELLIPTIC_K] = {{{K_SLOPE("a", "y", "p")}}, OTHERS, {CPG_ELLIPTIC_E}},
  [CPG_ELLIPTIC_E] = {{{E_SLOPE("a", "p", "y")}}, OTHERS, {CPG_ELLIPTIC_K}},
  [CPG_JACOBI_SN] = {{{"p * q"}},      OTHERS, {CPG_JACOBI_CN, CPG_JACOBI_DN}},
  [CPG_JACOBI_CN] = {{{"-p * q"}},     OTHERS, {CPG_JACOBI_SN, CPG_JACOBI_DN}},
  [CPG_JACOBI_DN] = {{{"-b * p * q"}}, OTHERS, {CPG_JACOBI_SN, CPG_JACOBI_CN}},
  [CPG_LEGENDRE]         = {{{LEGENDRE("b + c")}},                     LOWER_DEGREE},
  [CPG_LEGENDRE_SCHMIDT] = {{{LEGENDRE("sqrt(abs(b * b - c * c))")}},  LOWER_DEGREE},
  [CPG_LEGENDRE_NORMALISED] =
      {{{LEGENDRE("sqrt(abs((b * b - c * c) * (2 * b + 1) / (2 * b - 1)))")}}, LOWER_DEGREE}};

static const row scaled_tails[] = {{{"y - b * (y - 1) / a"}}, {{"y - b * (y + 1) / a"}}};

#define ROW(name, ...) [CPG_FORMULA_##name] = {{__VA_ARGS__}}
#define SCALED(name, scaling, ...) [CPG_FORMULA_##name] = {{__VA_ARGS__}, scaling}
#define BY_ORDERS(name, sign) "(sp_" #name "(a - 1, b) " sign " sp_" #name "(a + 1, b)) / 2"
#define DEGREE " * pi / 180"
#define ROOT_PI " * 2 / sqrt(pi)"
#define NORMAL(x) "(exp(-" x " ^ 2 / 2) / sqrt(2 * pi))"
/* These take a series where their terms would cancel. The last two are by the exponent. */
#define EXPREL_SERIES(t) "(0.5 + " t " * (1 / 3 + " t " * (0.125 + " t " / 30)))"
#define BOX_COX(l) \
  "if(abs(b * " l ") < 0.001, " l " ^ 2 * " EXPREL_SERIES("b * " l) "," \
  " (" l " * (b * y + 1) - y) / if(b == 0, 1, b))"
#define INVERSE_BOX_COX(x) \
  x " * if(abs(a * b) < 0.001, a * a * (a * b * (2 / 3 - a * b * (0.75 - a * b * 0.8)) - 0.5)," \
  " (a / (1 + a * b) - log(" x ")) / if(b == 0, 1, b))"

static const row formulas[CPG_FORMULA_COUNT] = {
  ROW(cbrt,      "1 / (3 * y * y)"),
  ROW(cosm1,     "-sin(a)"),
  ROW(exp10,     "y * log(10)"),
  ROW(exp2,      "y * log(2)"),
  ROW(exprel,    "if(abs(a) < 0.001, " EXPREL_SERIES("a") ", (exp(a) - y) / if(a == 0, 1, a))"),
  ROW(round,     "0"),
  ROW(expm1,     "exp(a)"),
  ROW(log1p,     "1 / (1 + a)"),
  ROW(cosdg,     "-sp_sindg(a)" DEGREE),
  ROW(cotdg,     "-(1 + y * y)" DEGREE),
  ROW(sindg,     "sp_cosdg(a)" DEGREE),
  ROW(tandg,     "(1 + y * y)" DEGREE),
  ROW(radian,    "1" DEGREE, "1 / 60" DEGREE, "1 / 3600" DEGREE),
  ROW(expit,     "y * sp_expit(-a)"),
  ROW(log_expit, "sp_expit(-a)"),
  ROW(logit,     "1 / (a * (1 - a))"),
  ROW(xlog1py,   "sp_log1p(b)", "over(a, 1 + b)"),
  ROW(xlogy,     "sp_xlogy(1, b)", "over(a, b)"),
  ROW(entr,      "-1 - sp_xlogy(1, a)"),
  ROW(huber,     "max(abs(b) - a, 0)", "max(-a, min(b, a))"),
  ROW(kl_div,    "sp_xlogy(1, a / b)", "1 - over(a, b)"),
  ROW(pseudo_huber, "2 * y / a - b * b / hypot(a, b)", "a * b / hypot(a, b)"),
  ROW(rel_entr,     "sp_xlogy(1, a / b) + 1", "-over(a, b)"),
  ROW(boxcox,       "exp(sp_xlogy(b - 1, a))", BOX_COX("sp_xlogy(1, a)")),
  ROW(boxcox1p,     "exp(sp_xlog1py(b - 1, a))", BOX_COX("sp_log1p(a)")),
  ROW(inv_boxcox,   "y / (1 + a * b)", INVERSE_BOX_COX("y")),
  ROW(inv_boxcox1p, "(y + 1) / (1 + a * b)", INVERSE_BOX_COX("(y + 1)")),
  ROW(erf,      "exp(-a * a)" ROOT_PI),
  ROW(erfc,     "-exp(-a * a)" ROOT_PI),
  ROW(erfcx,    "2 * a * y - 1" ROOT_PI),
  ROW(log_ndtr, "sqrt(2 / pi) / sp_erfcx(-a / sqrt(2))"),
  ROW(ndtr,     NORMAL("a")),
  ROW(dawsn,    "1 - 2 * a * y"),
  ROW(erfi,     "exp(a * a)" ROOT_PI),
  ROW(wofz,     "im" ROOT_PI " - 2 * a * y"),
  ROW(erfcinv,  "-exp(y * y) * sqrt(pi) / 2"),
  ROW(erfinv,   "exp(y * y) * sqrt(pi) / 2"),
  ROW(ndtri,    "1 / " NORMAL("y")),
  ROW(gamma,    "y * sp_psi(a)"),
  ROW(gammaln,  "sp_psi(a)"),
  ROW(gammasgn, "0"),
  ROW(loggamma, "sp_psi(a)"),
  ROW(psi,      "sp_polygamma(1, a)"),
  ROW(rgamma,   "if(a < 1 & a == floor(a), cos(pi * a) * sp_gamma(1 - a), -y * sp_psi(a))"),
  ROW(beta,     "y * (sp_psi(a) - sp_psi(a + b))", "y * (sp_psi(b) - sp_psi(a + b))"),
  ROW(betaln,   "sp_psi(a) - sp_psi(a + b)", "sp_psi(b) - sp_psi(a + b)"),
  ROW(polygamma, NULL, "sp_polygamma(a + 1, b)"),
  ROW(binom,    "y * (sp_psi(a + 1) - sp_psi(a - b + 1))",
                "y * (sp_psi(a - b + 1) - sp_psi(b + 1))"),
  ROW(poch,     "y * (sp_psi(a + b) - sp_psi(a))", "y * sp_psi(a + b)"),
  ROW(gammainc,     NULL, GAMMA_DENSITY("b", "a")),
  ROW(gammaincc,    NULL, "-" GAMMA_DENSITY("b", "a")),
  ROW(gammaincinv,  NULL, "1 / " GAMMA_DENSITY("y", "a")),
  ROW(gammainccinv, NULL, "-1 / " GAMMA_DENSITY("y", "a")),
  ROW(betainc,      NULL, NULL, BETA_DENSITY("c", "a", "b")),
  ROW(betaincc,     NULL, NULL, "-" BETA_DENSITY("c", "a", "b")),
  ROW(betaincinv,   NULL, NULL, "1 / " BETA_DENSITY("y", "a", "b")),
  ROW(betainccinv,  NULL, NULL, "-1 / " BETA_DENSITY("y", "a", "b")),
  ROW(chdtr,   NULL, GAMMA_DENSITY("b / 2", "a / 2") " / 2"),
  ROW(chdtrc,  NULL, GAMMA_DENSITY("b / 2", "a / 2") " / -2"),
  ROW(chdtri,  NULL, "-2 / " GAMMA_DENSITY("y / 2", "a / 2")),
  ROW(pdtr,    "0", "-" GAMMA_DENSITY("b", "floor(a) + 1")),
  ROW(pdtrc,   "0", GAMMA_DENSITY("b", "floor(a) + 1")),
  ROW(pdtri,   NULL, "-1 / " GAMMA_DENSITY("y", "floor(a) + 1")),
  ROW(gdtr,    "c * " GAMMA_DENSITY("a * c", "b"), NULL, "a * " GAMMA_DENSITY("a * c", "b")),
  ROW(gdtrc,   "-c * " GAMMA_DENSITY("a * c", "b"), NULL, "-a * " GAMMA_DENSITY("a * c", "b")),
  ROW(bdtr,    "0", NULL, "-" BETA_DENSITY("c", "floor(a) + 1", "b - floor(a)")),
  ROW(bdtrc,   "0", NULL, BETA_DENSITY("c", "floor(a) + 1", "b - floor(a)")),
  ROW(bdtri,   "0", NULL, "-1 / " BETA_DENSITY("y", "floor(a) + 1", "b - floor(a)")),
  ROW(nbdtr,   NULL, NULL, BETA_DENSITY("c", "floor(b)", "floor(a) + 1")),
  ROW(nbdtrc,  NULL, NULL, "-" BETA_DENSITY("c", "floor(b)", "floor(a) + 1")),
  ROW(nbdtri,  NULL, NULL, "1 / " BETA_DENSITY("y", "floor(b)", "floor(a) + 1")),
  ROW(fdtr,    NULL, NULL, F_DENSITY("c", "a", "b")),
  ROW(fdtrc,   NULL, NULL, "-" F_DENSITY("c", "a", "b")),
  ROW(fdtri,   NULL, NULL, "1 / " F_DENSITY("y", "a", "b")),
  ROW(stdtr,   NULL, T_DENSITY("b", "a")),
  ROW(stdtrit, NULL, "1 / " T_DENSITY("y", "a")),
  ROW(i0,  "sp_i1(a)"),
  ROW(i0e, "sp_i1e(a) - sign(a) * y"),
  ROW(i1,  "(sp_i0(a) + sp_iv(2, a)) / 2"),
  ROW(i1e, "(sp_i0e(a) + sp_ive(2, a)) / 2 - sign(a) * y"),
  ROW(j0,  "-sp_j1(a)"),
  ROW(j1,  "(sp_j0(a) - sp_jv(2, a)) / 2"),
  ROW(k0,  "-sp_k1(a)"),
  ROW(k0e, "y - sp_k1e(a)"),
  ROW(k1,  "-sp_k0(a) - y / a"),
  ROW(k1e, "y - sp_k0e(a) - y / a"),
  ROW(y0,  "-sp_y1(a)"),
  ROW(y1,  "sp_y0(a) - y / a"),
  ROW(iv,      NULL, BY_ORDERS(iv, "+")),
  ROW(jv,      NULL, BY_ORDERS(jv, "-")),
  ROW(kv,      NULL, "-" BY_ORDERS(kv, "+")),
  ROW(yv,      NULL, BY_ORDERS(yv, "-")),
  ROW(kn,      NULL, "-" BY_ORDERS(kn, "+")),
  ROW(yn,      NULL, BY_ORDERS(yn, "-")),
  ROW(hankel1, NULL, BY_ORDERS(hankel1, "-")),
  ROW(hankel2, NULL, BY_ORDERS(hankel2, "-")),
  SCALED(ive,      BY_REAL("b"),       NULL, BY_ORDERS(ive, "+")),
  SCALED(jve,      BY_IMAGINARY("b"),  NULL, BY_ORDERS(jve, "-")),
  SCALED(kve,      BY_EXPONENT("1"),   NULL, "-" BY_ORDERS(kve, "+")),
  SCALED(yve,      BY_IMAGINARY("b"),  NULL, BY_ORDERS(yve, "-")),
  SCALED(hankel1e, BY_EXPONENT("-im"), NULL, BY_ORDERS(hankel1e, "-")),
  SCALED(hankel2e, BY_EXPONENT("im"),  NULL, BY_ORDERS(hankel2e, "-")),
  ROW(exp1,     "-exp(-a) / a"),
  ROW(expi,     "exp(a) / a"),
  ROW(expn,     NULL, "-if(a < 1, y * (1 + 1 / b), sp_expn(max(a - 1, 0), b))"),
  ROW(ellipe,   E_SLOPE("a", "sp_ellipk(a)", "y")),
  ROW(ellipk,   K_SLOPE("a", "y", "sp_ellipe(a)")),
  ROW(ellipkm1, "-if(a == 1, pi / 8, (sp_ellipe(1 - a) - a * y) / if(a == 1, 1, 2 * a * (1 - a)))"),
  ROW(lpmv,     NULL, NULL, "((b + 1) * c * y - (b - a + 1) * sp_lpmv(a, b + 1, c)) / (1 - c * c)"),
  ROW(airy_ai,  "sp_airy_aip(a)"),
  ROW(airy_aip, "a * sp_airy_ai(a)"),
  ROW(airy_bi,  "sp_airy_bip(a)"),
  ROW(airy_bip, "a * sp_airy_bi(a)"),
  SCALED(airye_ai,  BY_EXPONENT("sqrt(a)"), "sp_airye_aip(a)"),
  SCALED(airye_aip, BY_EXPONENT("sqrt(a)"), "a * sp_airye_ai(a)"),
  SCALED(airye_bi,  BY_BI,                  "sp_airye_bip(a)"),
  SCALED(airye_bip, BY_BI,                  "a * sp_airye_bi(a)"),
  ROW(sici_si,    "if(a == 0, 1, sin(a) / if(a == 0, 1, a))"),
  ROW(sici_ci,    "cos(a) / a"),
  ROW(shichi_shi, "if(a == 0, 1, sinh(a) / if(a == 0, 1, a))"),
  ROW(shichi_chi, "cosh(a) / a"),
  ROW(ellipj_sn,  "sp_ellipj_cn(a, b) * sp_ellipj_dn(a, b)"),
  ROW(ellipj_cn,  "-sp_ellipj_sn(a, b) * sp_ellipj_dn(a, b)"),
  ROW(ellipj_dn,  "-b * sp_ellipj_sn(a, b) * sp_ellipj_cn(a, b)"),
  ROW(ellipj_ph,  "sp_ellipj_dn(a, b)"),
  ROW(hurwitz_zeta, NULL, "-a * sp_hurwitz_zeta(a + 1, b)"),

  ROW(betainv,  "1 / " BETA_DENSITY("y", "b", "c")),
  ROW(finv,     "1 / " F_DENSITY("y", "b", "c")),
  ROW(gaminv,   "c / " GAMMA_DENSITY("y / c", "b"), NULL, "y / c"),
  ROW(tinv,     "1 / " T_DENSITY("y", "b")),
  ROW(binoinv,  "0", "0", "0"),
  ROW(nbininv,  "0", "0", "0"),
  ROW(poissinv, "0", "0"),
  ROW(binopdf,  NULL, NULL, "if(b == 0, 0, b * (sp_binopdf(a - 1, max(b - 1, 0), c)"
                            " - sp_binopdf(a, max(b - 1, 0), c)))"),
  ROW(nbinpdf,  NULL, "if(y == 0, 0, y * (sp_psi(a + b) - sp_psi(b) + sp_xlogy(1, c)))",
                "if(y == 0, 0, y * (b / c - over(a, 1 - c)))"),
  ROW(fcdf,           "if(a < 0, 0, " F_DENSITY("a", "b", "c") ")"),
  ROW(fcdf_upper,     "if(a < 0, 0, -" F_DENSITY("a", "b", "c") ")"),
  ROW(nbincdf,        "0", NULL, "if(y == 0, 0, " BETA_DENSITY("c", "b", "floor(a) + 1") ")"),
  ROW(nbincdf_upper,  "0", NULL, "if(y == 1, 0, -" BETA_DENSITY("c", "b", "floor(a) + 1") ")"),
  ROW(poisscdf,       "0", "if(a < 0, 0, -" GAMMA_DENSITY("b", "floor(a) + 1") ")"),
  ROW(poisscdf_upper, "0", "if(a < 0, 0, " GAMMA_DENSITY("b", "floor(a) + 1") ")"),
  ROW(tcdf,           T_DENSITY("a", "b")),
  ROW(tcdf_upper,     "-" T_DENSITY("a", "b"))};
/* clang-format on */

/* A gradient of zero stays zero, whatever the slope is in a branch that was not taken. */
static void pull_row(cpg_scope *s, const cpg_backward *b, const row *rule, bool scaled,
                     const char *name, cpg_array *const *company_values) {
  cpg_array *g = b->given[0];
  cpg_array *arrays[] = {NULL, NULL, NULL, b->out[0], g, company_values[0], company_values[1]};
  for (int k = 0; k < b->input_count; k++)
    arrays[k] = cpg_in_precision(s, b->in[k], cpg_part_type(g));
  for (int k = 0; k < b->input_count; k++) {
    if (!b->wanted[k]) continue;
    if (!rule->slopes[k]) {
      char how[96];
      snprintf(how, sizeof how, "by operand %d of %s", k + 1, name);
      cpg_in_refuse(s, b, how);
      return;
    }
    if (strcmp(rule->slopes[k], "0") == 0) continue;
    cpg_array *slope = cpg_in_expression(s, rule->slopes[k], "abcygpq", arrays);
    cpg_array *x =
        CPG_IN_EXPRESSION(s, "g * conj(if(isfinite(d) | ne(g, 0), d, 0))", "gd", g, slope);
    if (scaled && rule->scaling)
      x = cpg_in_binary(s, CPG_OP_plus, x, cpg_in_expression(s, rule->scaling, "abcygpq", arrays));
    b->gradients[k] = x;
  }
}

static void pull_special(cpg_scope *s, const cpg_backward *b) {
  const cpg_special_form *form = b->parameters;
  const cpg_special_function function = form->function, *others = functions[function].others;
  const company kind = functions[function].company;
  cpg_array *values[2] = {NULL, NULL}, *operands[MOST_OPERANDS] = {NULL};
  for (int k = 0; k < b->input_count; k++) operands[k] = b->in[k];
  for (int k = 0; k < 2 && kind == ORDERS; k++) {
    operands[1] =
        cpg_in_with(s, CPG_OP_plus, cpg_in_cast(s, b->in[1], cpg_part_type(b->out[0])), 2 * k - 1);
    values[k] = CPG_IN(s, cpg_special, function, form->scaled, operands);
  }
  /* No function has the first of them among its others, so 0 ends the list. */
  for (int k = 0; k < 2 && kind == OTHERS && others[k]; k++)
    values[k] = CPG_IN(s, cpg_special, others[k], form->scaled, operands);
  if (kind == LOWER_DEGREE) {
    operands[1] = CPG_IN_EXPRESSION(s, "max(n - 1, 0)", "n", b->in[1]);
    operands[2] = cpg_in_binary(s, CPG_OP_min, b->in[2], operands[1]);
    values[0] = CPG_IN(s, cpg_special, function, false, operands);
  }
  const bool is_scaled_tail = form->scaled && function >= CPG_GAMMA_LOWER;
  pull_row(s, b,
           is_scaled_tail ? &scaled_tails[function - CPG_GAMMA_LOWER] : &functions[function].rule,
           form->scaled, form->name, values);
}

const cpg_derivative cpg_special_derivative = {"special", sizeof(cpg_special_form), pull_special,
                                               .saves = CPG_SAVES_INPUTS | CPG_SAVES_RESULTS,
                                               .may_refuse = true};

static void pull_formula(cpg_scope *s, const cpg_backward *b) {
#define NAME(name, ...) #name,
  static const char *const names[] = {CPG_FORMULAS(NAME)};
#undef NAME
  const cpg_formula formula = *(const cpg_formula *)b->parameters;
  /* Its slope is written only for reals. */
  if (formula == CPG_FORMULA_psi && cpg_has_parts(b->in[0]))
    cpg_in_refuse(s, b, "through psi of a complex number");
  pull_row(s, b, &formulas[formula], true, names[formula], (cpg_array *[]){NULL, NULL});
}

const cpg_derivative cpg_formula_derivative = {"formula", sizeof(cpg_formula), pull_formula,
                                               .saves = CPG_SAVES_INPUTS | CPG_SAVES_RESULTS,
                                               .may_refuse = true};
