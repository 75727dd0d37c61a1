/* Random numbers from Philox4x32-10. Each element of a draw takes one value of the counter, in
 * linear order, and is a function of that and the key alone. So draws fuse with other work, and
 * neither the order of evaluation nor the sizes of the draws change the sequence. */
#ifndef CPGPU_RANDOM_H
#define CPGPU_RANDOM_H

#include "types.h"

/* Any value is valid. A draw that succeeds advances the counter. */
typedef struct {
  uint64_t key, counter;
} cpg_generator;

/* One whose key differs from call to call, and between processes. */
cpg_generator cpg_unpredictable_generator(void);

typedef enum {
  CPG_UNIFORM, /* strictly between 0 and 1 */
  CPG_NORMAL,
  CPG_EXPONENTIAL,
  CPG_GAMMA,  /* NaN unless its parameter, the shape, is positive and finite */
  CPG_POISSON /* NaN if its parameter, the mean, is negative or not finite */
} cpg_distribution;

/* `dtype` is a real floating type. `parameter` is real and broadcasts to `shape`; it is NULL for a
 * distribution that has none. */
cpg_status cpg_random(cpg_generator *generator, cpg_distribution distribution, cpg_array *parameter,
                      cpg_dtype dtype, const cpg_shape *shape, cpg_array **out);
/* int64 values, each from `lowest` to `highest` being exactly as likely. */
cpg_status cpg_random_integers(cpg_generator *generator, int64_t lowest, int64_t highest,
                               const cpg_shape *shape, cpg_array **out);
/* `count` distinct int64 places below `length`, in random order, with rank 1. Waits if they are a
 * small part of a great length. */
cpg_status cpg_random_places(cpg_generator *generator, int64_t length, int64_t count,
                             cpg_array **out);

#endif
