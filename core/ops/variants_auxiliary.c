#include "../../kernels/scalar.h"
#include "variants.h"

CPG_AUXILIARY_OPERATIONS(CPG_DEFINE_VARIANTS)
