/* Special functions. They are elementwise: they fuse, and their operands broadcast. Values, limits
 * and overflows are those of Octave's functions. */
#ifndef CPGPU_SPECIAL_H
#define CPGPU_SPECIAL_H

#include "types.h"

/* The operands of each are its argument, and then the parameters that are named here. */
typedef enum {
  /* Any real order. */
  CPG_BESSEL_J,
  CPG_BESSEL_Y,
  CPG_BESSEL_I,
  CPG_BESSEL_K,
  CPG_HANKEL_1,
  CPG_HANKEL_2,
  CPG_AIRY_AI,
  CPG_AIRY_AI_PRIME,
  CPG_AIRY_BI,
  CPG_AIRY_BI_PRIME,
  /* The regularised tails and their inverses, with the shape a. The argument is real. */
  CPG_GAMMA_LOWER,
  CPG_GAMMA_UPPER,
  CPG_GAMMA_LOWER_INVERSE,
  CPG_GAMMA_UPPER_INVERSE,
  /* Likewise, with a and b. */
  CPG_BETA_LOWER,
  CPG_BETA_UPPER,
  CPG_BETA_LOWER_INVERSE,
  CPG_BETA_UPPER_INVERSE,
  CPG_EXPONENTIAL_INTEGRAL, /* E1 */
  CPG_SINE_INTEGRAL,
  CPG_COSINE_INTEGRAL,
  /* The complete integrals, of a real m. */
  CPG_ELLIPTIC_K,
  CPG_ELLIPTIC_E,
  /* With m. */
  CPG_JACOBI_SN,
  CPG_JACOBI_CN,
  CPG_JACOBI_DN,
  /* With a whole degree, up to CPG_MOST_LEGENDRE_DEGREE, and a whole order. The argument is real.
   */
  CPG_LEGENDRE,
  CPG_LEGENDRE_SCHMIDT,
  CPG_LEGENDRE_NORMALISED,
  CPG_SPECIAL_FUNCTION_COUNT
} cpg_special_function;

enum { CPG_MOST_LEGENDRE_DEGREE = 65536 };

/* Parameters are real. If any operand is single, all are rounded to single and so is the result;
 * otherwise it is double. It is complex if some element needs that, and NaN outside the domain.
 * `scaled` is for the Bessel, Hankel and Airy functions, and the tails of the gamma function. */
cpg_status cpg_special(cpg_special_function function, bool scaled, cpg_array *const *operands,
                       cpg_array **out);
/* Octave's error number for each element of a Bessel, Hankel or Airy function. */
cpg_status cpg_special_errors(cpg_special_function function, bool scaled,
                              cpg_array *const *operands, cpg_array **out);
/* Whether every operand is in the function's domain. NaN is, but for the elliptic integrals. Waits,
 * unless what is known of the operands settles it. */
cpg_status cpg_special_accepts(cpg_special_function function, cpg_array *const *operands,
                               bool *accepts);

#endif
