/* What the commands of dense algebra share. */
#ifndef CPG_COMMANDS_DENSE_H
#define CPG_COMMANDS_DENSE_H

#include "mex/gateway.h"

/* Argument `k`, which may have pages, as a floating array: single if it is, or if `other` is. */
static inline cpg_array *cpg_floating_argument(cpg_call *call, int k, int other) {
  const bool single =
      cpg_real_dtype_at(call, k) == CPG_FLOAT32 || cpg_real_dtype_at(call, other) == CPG_FLOAT32;
  return cpg_in_floating(&call->scope, cpg_argument(call, k), single ? CPG_FLOAT32 : CPG_FLOAT64);
}

#endif
