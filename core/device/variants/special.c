#include "kernels/special.h"
#include "core/device/cuda/interpreter.h"
#include "variants.h"

#define NOT_INTERPRETED(name, arity, types, rule, cost, facts)                                     \
  _Static_assert((cost) > CPG_INTERPRETER_MOST_COST, "the interpreter lacks " #name);
CPG_SPECIAL_OPERATIONS(NOT_INTERPRETED)

CPG_SPECIAL_OPERATIONS(CPG_DEFINE_VARIANTS)
