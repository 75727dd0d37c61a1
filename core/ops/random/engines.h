#ifndef CPG_RANDOM_ENGINES_H
#define CPG_RANDOM_ENGINES_H

#include "cpgpu/toolboxes/random.h"

/* The next elements of a source that is not Philox, which this does not advance: as int64 their
 * bits, and as a floating type uniform numbers strictly between 0 and 1. */
cpg_array *cpg_in_engine_output(cpg_scope *s, const cpg_random_source *source, cpg_dtype dtype,
                                const cpg_shape *shape);

#endif
