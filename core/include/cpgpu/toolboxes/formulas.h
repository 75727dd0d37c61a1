/* Formulas: elementwise functions that are not among the public operations, and fuse as those do. A
 * row, and its scalar functions in kernels/special/formulas/, make one. The columns are its name,
 * how many operands it has, and:
 *
 *   kind       the types that it is written for. Single ones are otherwise computed in double.
 *                DOUBLE   double               REAL    single and double
 *                DOUBLES  double and complex   ALL     single, double and complex
 *                COMPLEX  complex alone
 *                BESSEL, HANKEL  as DOUBLES and COMPLEX, but the first operand is real
 *   promotion  when SciPy gives a single result, which the order of its loops decides.
 *                WIDE     if all operands are arrays of one single type
 *                NARROW   if single holds them all
 *                COUNTED  likewise, unless all but the last are integers
 *   cost       an addition is 1 */
#ifndef CPGPU_TOOLBOXES_FORMULAS_H
#define CPGPU_TOOLBOXES_FORMULAS_H

#include "../scope.h"

/* clang-format off */
/* Each is the function of that name in scipy.special. */
#define CPG_SCIPY_FUNCTIONS(X)                                                                     \
  X(cbrt,             1, REAL,    NARROW,  30)                                                     \
  X(cosm1,            1, REAL,    NARROW,  30)                                                     \
  X(exp10,            1, REAL,    NARROW,  30)                                                     \
  X(exp2,             1, REAL,    NARROW,  30)                                                     \
  X(exprel,           1, REAL,    NARROW,  30)                                                     \
  X(round,            1, REAL,    NARROW,  30)                                                     \
  X(expm1,            1, ALL,     NARROW,  30)                                                     \
  X(log1p,            1, ALL,     NARROW,  30)                                                     \
  X(cosdg,            1, DOUBLE,  NARROW,  40)                                                     \
  X(cotdg,            1, DOUBLE,  NARROW,  40)                                                     \
  X(sindg,            1, DOUBLE,  NARROW,  40)                                                     \
  X(tandg,            1, DOUBLE,  NARROW,  40)                                                     \
  X(radian,           3, DOUBLE,  NARROW,  30)                                                     \
  X(expit,            1, REAL,    NARROW,  30)                                                     \
  X(log_expit,        1, REAL,    NARROW,  30)                                                     \
  X(logit,            1, REAL,    WIDE,    30)                                                     \
  X(xlog1py,          2, ALL,     NARROW,  30)                                                     \
  X(xlogy,            2, ALL,     NARROW,  30)                                                     \
  X(entr,             1, REAL,    NARROW,  30)                                                     \
  X(huber,            2, REAL,    NARROW,  30)                                                     \
  X(kl_div,           2, REAL,    NARROW,  30)                                                     \
  X(pseudo_huber,     2, REAL,    NARROW,  30)                                                     \
  X(rel_entr,         2, REAL,    NARROW,  30)                                                     \
  X(boxcox,           2, DOUBLE,  NARROW,  40)                                                     \
  X(boxcox1p,         2, DOUBLE,  NARROW,  40)                                                     \
  X(inv_boxcox,       2, DOUBLE,  NARROW,  40)                                                     \
  X(inv_boxcox1p,     2, DOUBLE,  NARROW,  40)                                                     \
  X(erf,              1, ALL,     NARROW,  40)                                                     \
  X(erfc,             1, ALL,     NARROW,  40)                                                     \
  X(erfcx,            1, ALL,     NARROW,  40)                                                     \
  X(log_ndtr,         1, ALL,     NARROW,  40)                                                     \
  X(ndtr,             1, ALL,     NARROW,  40)                                                     \
  X(dawsn,            1, DOUBLES, NARROW,  200)                                                    \
  X(erfi,             1, DOUBLES, NARROW,  200)                                                    \
  X(wofz,             1, COMPLEX, NARROW,  200)                                                    \
  X(erfcinv,          1, REAL,    NARROW,  80)                                                     \
  X(erfinv,           1, REAL,    NARROW,  80)                                                     \
  X(ndtri,            1, REAL,    NARROW,  80)                                                     \
  X(gamma,            1, ALL,     NARROW,  40)                                                     \
  X(gammaln,          1, REAL,    NARROW,  40)                                                     \
  X(gammasgn,         1, DOUBLE,  NARROW,  30)                                                     \
  X(loggamma,         1, DOUBLES, NARROW,  60)                                                     \
  X(psi,              1, DOUBLES, NARROW,  60)                                                     \
  X(rgamma,           1, DOUBLES, NARROW,  60)                                                     \
  X(beta,             2, DOUBLE,  NARROW,  150)                                                    \
  X(betaln,           2, DOUBLE,  NARROW,  150)                                                    \
  X(polygamma,        2, DOUBLE,  NARROW,  500)                                                    \
  X(binom,            2, DOUBLE,  NARROW,  150)                                                    \
  X(poch,             2, DOUBLE,  NARROW,  150)                                                    \
  X(zetac,            1, DOUBLE,  NARROW,  500)                                                    \
  X(gammainc,         2, DOUBLE,  NARROW,  400)                                                    \
  X(gammaincc,        2, DOUBLE,  NARROW,  400)                                                    \
  X(gammaincinv,      2, DOUBLE,  NARROW,  1500)                                                   \
  X(gammainccinv,     2, DOUBLE,  NARROW,  1500)                                                   \
  X(betainc,          3, DOUBLE,  NARROW,  800)                                                    \
  X(betaincc,         3, DOUBLE,  NARROW,  800)                                                    \
  X(betaincinv,       3, DOUBLE,  NARROW,  3000)                                                   \
  X(betainccinv,      3, DOUBLE,  NARROW,  3000)                                                   \
  X(chdtr,            2, DOUBLE,  NARROW,  400)                                                    \
  X(chdtrc,           2, DOUBLE,  NARROW,  400)                                                    \
  X(pdtr,             2, DOUBLE,  NARROW,  400)                                                    \
  X(pdtrc,            2, DOUBLE,  NARROW,  400)                                                    \
  X(chdtri,           2, DOUBLE,  NARROW,  1500)                                                   \
  X(pdtri,            2, DOUBLE,  COUNTED, 1500)                                                   \
  X(gdtr,             3, DOUBLE,  NARROW,  400)                                                    \
  X(gdtrc,            3, DOUBLE,  NARROW,  400)                                                    \
  X(bdtr,             3, DOUBLE,  NARROW,  800)                                                    \
  X(bdtrc,            3, DOUBLE,  NARROW,  800)                                                    \
  X(fdtr,             3, DOUBLE,  NARROW,  800)                                                    \
  X(fdtrc,            3, DOUBLE,  NARROW,  800)                                                    \
  X(bdtri,            3, DOUBLE,  NARROW,  3000)                                                   \
  X(fdtri,            3, DOUBLE,  NARROW,  3000)                                                   \
  X(nbdtr,            3, DOUBLE,  COUNTED, 800)                                                    \
  X(nbdtrc,           3, DOUBLE,  COUNTED, 800)                                                    \
  X(nbdtri,           3, DOUBLE,  COUNTED, 3000)                                                   \
  X(stdtr,            2, DOUBLE,  NARROW,  800)                                                    \
  X(stdtrit,          2, DOUBLE,  NARROW,  3000)                                                   \
  X(i0,               1, DOUBLE,  NARROW,  200)                                                    \
  X(i0e,              1, DOUBLE,  NARROW,  200)                                                    \
  X(i1,               1, DOUBLE,  NARROW,  200)                                                    \
  X(i1e,              1, DOUBLE,  NARROW,  200)                                                    \
  X(j0,               1, DOUBLE,  NARROW,  200)                                                    \
  X(j1,               1, DOUBLE,  NARROW,  200)                                                    \
  X(k0,               1, DOUBLE,  NARROW,  200)                                                    \
  X(k0e,              1, DOUBLE,  NARROW,  200)                                                    \
  X(k1,               1, DOUBLE,  NARROW,  200)                                                    \
  X(k1e,              1, DOUBLE,  NARROW,  200)                                                    \
  X(y0,               1, DOUBLE,  NARROW,  200)                                                    \
  X(y1,               1, DOUBLE,  NARROW,  200)                                                    \
  X(iv,               2, BESSEL,  NARROW,  2000)                                                   \
  X(ive,              2, BESSEL,  NARROW,  2000)                                                   \
  X(jv,               2, BESSEL,  NARROW,  2000)                                                   \
  X(jve,              2, BESSEL,  NARROW,  2000)                                                   \
  X(kv,               2, BESSEL,  NARROW,  2000)                                                   \
  X(kve,              2, BESSEL,  NARROW,  2000)                                                   \
  X(yv,               2, BESSEL,  NARROW,  2000)                                                   \
  X(yve,              2, BESSEL,  NARROW,  2000)                                                   \
  X(hankel1,          2, HANKEL,  NARROW,  2000)                                                   \
  X(hankel1e,         2, HANKEL,  NARROW,  2000)                                                   \
  X(hankel2,          2, HANKEL,  NARROW,  2000)                                                   \
  X(hankel2e,         2, HANKEL,  NARROW,  2000)                                                   \
  X(kn,               2, DOUBLE,  COUNTED, 2000)                                                   \
  X(yn,               2, DOUBLE,  COUNTED, 2000)                                                   \
  X(exp1,             1, DOUBLES, NARROW,  300)                                                    \
  X(expi,             1, DOUBLES, NARROW,  300)                                                    \
  X(expn,             2, DOUBLE,  COUNTED, 400)                                                    \
  X(ellipe,           1, DOUBLE,  NARROW,  150)                                                    \
  X(ellipk,           1, DOUBLE,  NARROW,  150)                                                    \
  X(ellipkm1,         1, DOUBLE,  NARROW,  150)                                                    \
  X(lpmv,             3, DOUBLE,  NARROW,  200)

/* The results of functions that have several, in order, and the forms of `zeta`. */
#define CPG_SCIPY_PARTS(X)                                                                         \
  X(airy_ai,          1, DOUBLES, NARROW,  2000)                                                   \
  X(airy_aip,         1, DOUBLES, NARROW,  2000)                                                   \
  X(airy_bi,          1, DOUBLES, NARROW,  2000)                                                   \
  X(airy_bip,         1, DOUBLES, NARROW,  2000)                                                   \
  X(airye_ai,         1, DOUBLES, NARROW,  2000)                                                   \
  X(airye_aip,        1, DOUBLES, NARROW,  2000)                                                   \
  X(airye_bi,         1, DOUBLES, NARROW,  2000)                                                   \
  X(airye_bip,        1, DOUBLES, NARROW,  2000)                                                   \
  X(sici_si,          1, DOUBLES, NARROW,  400)                                                    \
  X(sici_ci,          1, DOUBLES, NARROW,  400)                                                    \
  X(shichi_shi,       1, DOUBLES, NARROW,  400)                                                    \
  X(shichi_chi,       1, DOUBLES, NARROW,  400)                                                    \
  X(ellipj_sn,        2, DOUBLE,  NARROW,  400)                                                    \
  X(ellipj_cn,        2, DOUBLE,  NARROW,  400)                                                    \
  X(ellipj_dn,        2, DOUBLE,  NARROW,  400)                                                    \
  X(ellipj_ph,        2, DOUBLE,  NARROW,  400)                                                    \
  X(riemann_zeta,     1, DOUBLE,  NARROW,  500)                                                    \
  X(hurwitz_zeta,     2, DOUBLE,  NARROW,  500)

/* Each is the statistics package's function of that name. An upper tail follows its lower one. */
#define CPG_DISTRIBUTIONS(X)                                                                       \
  X(betainv,          3, DOUBLE,  NARROW,  3000)                                                   \
  X(binoinv,          3, DOUBLE,  NARROW,  3000)                                                   \
  X(finv,             3, DOUBLE,  NARROW,  3000)                                                   \
  X(gaminv,           3, DOUBLE,  NARROW,  3000)                                                   \
  X(nbininv,          3, DOUBLE,  NARROW,  3000)                                                   \
  X(poissinv,         2, DOUBLE,  NARROW,  3000)                                                   \
  X(tinv,             2, DOUBLE,  NARROW,  3000)                                                   \
  X(binopdf,          3, DOUBLE,  NARROW,  300)                                                    \
  X(nbinpdf,          3, DOUBLE,  NARROW,  300)                                                    \
  X(fcdf,             3, DOUBLE,  NARROW,  800)                                                    \
  X(fcdf_upper,       3, DOUBLE,  NARROW,  800)                                                    \
  X(nbincdf,          3, DOUBLE,  NARROW,  800)                                                    \
  X(nbincdf_upper,    3, DOUBLE,  NARROW,  800)                                                    \
  X(poisscdf,         2, DOUBLE,  NARROW,  800)                                                    \
  X(poisscdf_upper,   2, DOUBLE,  NARROW,  800)                                                    \
  X(tcdf,             2, DOUBLE,  NARROW,  800)                                                    \
  X(tcdf_upper,       2, DOUBLE,  NARROW,  800)
/* clang-format on */

#define CPG_FORMULAS(X) CPG_SCIPY_FUNCTIONS(X) CPG_SCIPY_PARTS(X) CPG_DISTRIBUTIONS(X)

#define CPG_FORMULA_ID(name, ...) CPG_FORMULA_##name,
typedef enum { CPG_FORMULAS(CPG_FORMULA_ID) CPG_FORMULA_COUNT } cpg_formula;
#undef CPG_FORMULA_ID

enum { CPG_MOST_FORMULA_OPERANDS = 3 };

typedef struct {
  int operands;
  bool takes_real, takes_complex;
  bool has_order; /* the first operand is real in any case */
  enum { CPG_PROMOTION_WIDE, CPG_PROMOTION_NARROW, CPG_PROMOTION_COUNTED } promotion;
} cpg_formula_traits;

const cpg_formula_traits *cpg_traits_of(cpg_formula formula);

/* The operands are all single or all double, have settled types, and broadcast by their first
 * axes. The result has their precision, and is complex if one is or the formula takes no reals. */
cpg_array *cpg_in_formula(cpg_scope *s, cpg_formula formula, cpg_array *const *operands);

#endif
