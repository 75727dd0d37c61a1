/* For iterations that run ahead of the host, and leave a few numbers at each step. */
#ifndef CPGPU_COLLECT_H
#define CPGPU_COLLECT_H

#include "types.h"

/* As `cpg_evaluate` of each, but they share kernels where they can. */
cpg_status cpg_evaluate_together(int count, cpg_array *const *arrays);
/* The elements of one or more floating arrays in turn, as doubles, with rank 1. Unlike
 * `cpg_concatenate`, it takes a launch only for every 15 arrays. */
cpg_status cpg_collect(int count, cpg_array *const *arrays, cpg_array **out);

#endif
