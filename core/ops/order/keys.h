/* What sorts, searches and groups share. */
#ifndef CPG_KEYS_H
#define CPG_KEYS_H

#include "core/graph/steps.h"
#include "kernels/routines/atomic.h"
#include "kernels/routines/sort.h"

static inline int cpg_key_kind(cpg_dtype dtype) {
  if (cpg_is_floating(dtype)) return CPG_KEY_FLOATING;
  return cpg_dtype_kind(dtype) == CPG_KIND_SIGNED ? CPG_KEY_SIGNED : CPG_KEY_UNSIGNED;
}

static inline cpg_array *cpg_in_number_like(cpg_scope *s, double value, const cpg_array *x) {
  return cpg_in_cast(s, cpg_in_double(s, value), cpg_dtype_of(x));
}

static inline cpg_status cpg_accept_real(cpg_array *x) {
  CPG_TRY(cpg_narrow(x));
  return cpg_has_parts(x) ? CPG_FAIL(CPG_ERROR_TYPE, "the array must be real") : CPG_OK;
}

/* Whether `cpg_ranked` would spare `x` a sort. A shorter one takes less time than the launches. */
static inline bool cpg_is_worth_selecting(const cpg_array *x) {
  return cpg_count(x) >= 1 << 21 &&
         (cpg_dtype_of(x) == CPG_FLOAT64 || cpg_dtype_of(x) == CPG_FLOAT32);
}

/* For a primitive's `run`: zeroes `count` words of 64 bits, and gives them back. */
void *cpg_in_cleared(cpg_scope *s, void *table, int64_t count);

#endif
