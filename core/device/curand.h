/* cuRAND's generators, which serve both back ends. cpgpu/toolboxes/random.h has what makes them. */
#ifndef CPG_CURAND_H
#define CPG_CURAND_H

#include "cpgpu/toolboxes/random.h"

enum { CPG_SOBOL_DIRECTION_COUNT = 64 };

/* Fills the device's memory. A count of normal numbers is even. */
cpg_status cpg_run_curand(cpg_curand *generator, const cpg_curand_request *request, void *out);
/* The library's own table, on the host: so many directions for each axis in turn. */
cpg_status cpg_curand_directions(const unsigned long long **directions);

#endif
