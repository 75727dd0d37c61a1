/* The special functions, under the rules of scalar.h. They are kept apart from it because they are
 * long, and only their own host loops and the kernels that name them need the text.
 *
 * All compute in double. Equation numbers are those of the DLMF (https://dlmf.nist.gov). One that
 * has parameters takes them as the two parts of its second operand. */
#ifndef CPG_SPECIAL_H
#define CPG_SPECIAL_H

#include "scalar.h"
#include "special/options.h"

#define CPG_EULER 0.57721566490153286061
#define CPG_ROUNDING 0x1p-53

/* For a loop whose coefficients are constants once it is written out, and for one that would only
 * take longer to compile. */
#if CPG_FOR_GPU
#define UNROLLED _Pragma("unroll")
#define ROLLED _Pragma("unroll 1")
#else
#define UNROLLED _Pragma("GCC unroll 40")
#define ROLLED
#endif

/* Nothing here needs the single rounding, for which a CPU may have to call a function. */
#if CPG_FOR_GPU
#define FUSED(a, b, c) fma(a, b, c)
#else
#define FUSED(a, b, c) ((a) * (b) + (c))
#endif

#define PAIR cpg_complex_f64
#define ADD cpg_plus_c128
#define SUBTRACT cpg_minus_c128
#define MULTIPLY cpg_plain_product_c128
#define DIVIDE cpg_quotient_apart
#define SHIFT cpg_plus_c128_f64
#define SCALE cpg_times_c128_f64

#include "special/elementary.h"

#include "special/bessel_whole.h"
#include "special/modified_bessel.h"

#include "special/bessel.h"

#include "special/incomplete_gamma.h"

#include "special/incomplete_beta.h"

#include "special/elliptic.h"
#include "special/integrals.h"
#include "special/legendre.h"

#undef UNROLLED
#undef ROLLED
#undef FUSED
#undef PAIR
#undef ADD
#undef SUBTRACT
#undef MULTIPLY
#undef DIVIDE
#undef SHIFT
#undef SCALE

#endif
