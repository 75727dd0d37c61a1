#ifndef CPG_ASSIGNED_TYPE_H
#define CPG_ASSIGNED_TYPE_H

#include "cpgpu.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The class, as a real type, that `a(k) = v` leaves in `a`. Versions of Octave differ, so this asks
 * the running one. False if it refuses these types. */
bool cpg_assigned_type(cpg_dtype target, bool target_is_empty, cpg_dtype value, cpg_dtype *result);

#ifdef __cplusplus
}
#endif

#endif
