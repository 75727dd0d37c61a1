/* Streams of random numbers: what gpurng, parallel.gpu.RandStream and the generators of cp.random
 * hold. */
#ifndef CPG_RANDOM_STREAMS_H
#define CPG_RANDOM_STREAMS_H

#include "cpgpu/toolboxes/random.h"
#include "mex/numpy.h"

typedef struct {
  int references;
  cpg_random_source source;
  uint64_t seed, index, substream; /* the last two count from 0 */
  uint64_t siblings;               /* how many streams it was created among */
  /* Unless NULL, it gives what CuPy takes from cuRAND, and `source` gives only the rest. */
  cpg_curand *curand;
} cpg_random_stream;

/* That of `rand` and its kin. It has no cuRAND. */
cpg_random_stream *cpg_global_random_stream(void);
/* That of cp.random: the global one, unless a generator has taken its place. */
cpg_random_stream *cpg_numpy_random_stream(void);
/* The stream in a capsule. Raises for any other argument. */
cpg_random_stream *cpg_read_random_stream(cpg_call *call, int k);

#endif
