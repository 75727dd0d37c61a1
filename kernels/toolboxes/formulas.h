/* The scalar functions of core/include/cpgpu/toolboxes/formulas.h: SciPy's special functions, and
 * distributions of the statistics package. They take their operands in the order that users give
 * them, and see to domains and limits. Most of the numerical work is that of special.h. */
#ifndef CPG_TOOLBOXES_FORMULAS_H
#define CPG_TOOLBOXES_FORMULAS_H

#include "../special.h"

#define PAIR cpg_complex_f64
#define ADD cpg_plus_c128
#define SUBTRACT cpg_minus_c128
#define MULTIPLY cpg_plain_product_c128
#define SHIFT cpg_plus_c128_f64
#define SCALE cpg_times_c128_f64
#define INFINITE cpg_infinity_f64()
#define UNDEFINED cpg_nan_f64()
#define ROOT_HALF 0.70710678118654752440

/* The heads of the variants. That of three operands has the last two as the parts of one. */
#define OF_ONE(name, x) CPG_FUNCTION cpg_f64 cpg_formula_##name##_f64(cpg_f64 x)
#define OF_TWO(name, a, b) CPG_FUNCTION cpg_f64 cpg_formula_##name##_f64(cpg_f64 a, cpg_f64 b)
#define OF_THREE(name, a, b, c, value)                                                             \
  CPG_FUNCTION cpg_f64 cpg_formula_##name##_f64(cpg_f64 a, cpg_c128 pair) {                        \
    const cpg_f64 b = pair.re, c = pair.im;                                                        \
    return value;                                                                                  \
  }
#define OF_COMPLEX(name, z) CPG_FUNCTION cpg_c128 cpg_formula_##name##_c128(cpg_c128 z)
#define OF_TWO_COMPLEX(name, a, b)                                                                 \
  CPG_FUNCTION cpg_c128 cpg_formula_##name##_c128(cpg_c128 a, cpg_c128 b)

#define WIDTH 32
#define MATH(name) name##f
#include "../special/formulas/logarithms.h"
#define WIDTH 64
#define MATH(name) name
#include "../special/formulas/logarithms.h"

#include "../special/formulas/elementary.h"

#include "../special/formulas/gamma.h"

#include "../special/formulas/cylinder.h"
#include "../special/formulas/integrals.h"
#include "../special/formulas/legendre.h"
#include "../special/formulas/tails.h"

#include "../special/formulas/distributions.h"

#undef PAIR
#undef ADD
#undef SUBTRACT
#undef MULTIPLY
#undef SHIFT
#undef SCALE
#undef INFINITE
#undef UNDEFINED
#undef ROOT_HALF
#undef OF_ONE
#undef OF_TWO
#undef OF_THREE
#undef OF_COMPLEX
#undef OF_TWO_COMPLEX

#endif
