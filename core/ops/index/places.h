/* What the files on subscripts share. */
#ifndef CPG_PLACES_H
#define CPG_PLACES_H

#include "core/graph/steps.h"

/* bounds.c */

/* As `cpg_known_bounds`, but it also looks into the pending work of `x`, and records what it finds.
 */
bool cpg_work_out_bounds(cpg_array *x, int64_t *lowest, int64_t *highest);

/* index.c */

/* For each of `length` places, the position of its last mention plus 1, or else 0, as uint32. */
cpg_array *cpg_in_mention_table(cpg_scope *outer, cpg_array *places, int64_t length);

/* rows.c */

/* As `cpg_in_take`, for the places of a subscript, which are in range. */
cpg_array *cpg_in_subscripted(cpg_scope *outer, cpg_array *x, int axis, cpg_array *places);

#endif
