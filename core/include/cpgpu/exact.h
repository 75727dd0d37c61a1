/* Work on a few elements in host memory, with the bits that the back end in use would give. Only
 * the sign and payload of a NaN may differ. Types are real, and promotion is Octave's. */
#ifndef CPGPU_EXACT_H
#define CPGPU_EXACT_H

#include "operations.h"
#include "types.h"

enum { CPG_MOST_EXACT = 1024 }; /* elements in one call */

/* An operation on given types. Only `dtype`, that of the result, is for the caller. */
typedef struct {
  cpg_dtype dtype, operands[2];
  const void *variant, *outside_domain;
  bool refuses_nan;
} cpg_exact_plan;

/* False if the types are refused, or if back ends may round differently. */
bool cpg_plan_exact(cpg_operation operation, cpg_dtype a, cpg_dtype b, cpg_exact_plan *plan);
/* False if the result would be complex, or an error. A unary operation ignores `b`. */
bool cpg_run_exact(const cpg_exact_plan *plan, int count, void *out, const void *a, const void *b);
/* As `cpg_cast`, to any type but CPG_BOOL. */
void cpg_cast_exact(cpg_dtype from, cpg_dtype to, int count, void *out, const void *x);
/* Adds the floating terms of a vector in the back end's order, and leaves the sum in the first.
 * There is at least one. False if it cannot. */
bool cpg_sum_exact(cpg_dtype dtype, int count, void *terms);

/* A scalar that acts as the result of a kernel does, but takes none. Octave's rules look at a
 * constant exponent, and so could tell one from `cpg_fill`. */
cpg_status cpg_computed_scalar(cpg_dtype dtype, const void *value, cpg_array **out);
/* Whether `x` is a constant that comes from the caller's constants alone. Unlike `cpg_is_known`,
 * this does not depend on what has been read, or on where it was computed. */
bool cpg_is_given(const cpg_array *x);
/* As `cpg_download` in the type of `x`, but a view stays one, as BLAS may round a copy differently.
 */
cpg_status cpg_peek(cpg_array *x, void *data);
/* Whether its elements lie in memory that was borrowed from another tool, which may write it. */
bool cpg_is_borrowed(const cpg_array *x);

#endif
