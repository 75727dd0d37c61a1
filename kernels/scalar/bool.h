/* Truth values, which are always 0 or 1. */

#define S b8
CPG_FUNCTION T F(cast_i64)(cpg_i64 x) { return x != 0; }
CPG_FUNCTION T F(cast_u64)(cpg_u64 x) { return x != 0; }
CPG_FUNCTION T F(cast_f32)(cpg_f32 x) { return x != 0; }
CPG_FUNCTION T F(cast_f64)(cpg_f64 x) { return x != 0; }
CPG_FUNCTION T F(cast_c64)(cpg_c64 x) { return (x.re != 0) | (x.im != 0); }
CPG_FUNCTION T F(cast_c128)(cpg_c128 x) { return (x.re != 0) | (x.im != 0); }
#include "casts.h"

CPG_FUNCTION T F(isnan)(T x) { return (void)x, 0; }
#include "ordered.h"
#undef S

CPG_FUNCTION cpg_b8 cpg_and_b8(cpg_b8 a, cpg_b8 b) { return a & b; }
CPG_FUNCTION cpg_b8 cpg_or_b8(cpg_b8 a, cpg_b8 b) { return a | b; }
CPG_FUNCTION cpg_b8 cpg_xor_b8(cpg_b8 a, cpg_b8 b) { return a ^ b; }
CPG_FUNCTION cpg_b8 cpg_not_b8(cpg_b8 x) { return !x; }
CPG_FUNCTION cpg_b8 cpg_bitand_b8(cpg_b8 a, cpg_b8 b) { return a & b; }
CPG_FUNCTION cpg_b8 cpg_bitor_b8(cpg_b8 a, cpg_b8 b) { return a | b; }
CPG_FUNCTION cpg_b8 cpg_bitxor_b8(cpg_b8 a, cpg_b8 b) { return a ^ b; }
