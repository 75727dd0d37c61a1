/* Elementwise operations. Operands broadcast. */
#ifndef CPGPU_ELEMENTWISE_H
#define CPGPU_ELEMENTWISE_H

#include "operations.h"
#include "types.h"

/* A promotion table: which types an operation takes, computes in and gives. */
typedef struct cpg_rules cpg_rules;
extern const cpg_rules cpg_octave_rules;

cpg_status cpg_unary(const cpg_rules *rules, cpg_operation operation, cpg_array *x,
                     cpg_array **out);
cpg_status cpg_binary(const cpg_rules *rules, cpg_operation operation, cpg_array *a, cpg_array *b,
                      cpg_array **out);

/* Conversion to an integer rounds and saturates. A complex `x` stays complex when `dtype` is a real
 * floating type, and is refused by integers. NaN is refused by CPG_BOOL. */
cpg_status cpg_cast(cpg_array *x, cpg_dtype dtype, cpg_array **out);

/* `mask ? a : b`. `mask` is CPG_BOOL; `a` and `b` differ at most in being complex. */
cpg_status cpg_select(cpg_array *mask, cpg_array *a, cpg_array *b, cpg_array **out);

/* Fails with CPG_ERROR_NAN_TO_LOGICAL if `x` holds a NaN. Waits, unless it is known not to. */
cpg_status cpg_refuse_nan(cpg_array *x);

#endif
