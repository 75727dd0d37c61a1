/* The layers of neural networks that cannot be composed, and the steps of their optimisers.
 * Operands are floating and of one precision. Nothing here waits for the device. */
#ifndef CPGPU_TOOLBOXES_NETWORKS_H
#define CPGPU_TOOLBOXES_NETWORKS_H

#include "../types.h"

enum { CPG_SLIDING_AXES = 3 };

/* Tap t of output o meets the place `o * stride + t * dilation - before`, if the data has one. An
 * axis that is not used has 1 for all but `before`. */
typedef struct {
  int64_t length, outputs, taps, stride, dilation, before;
} cpg_sliding_axis;

/* A window that slides over data. In linear order, whatever their shapes, the arrays are
 *   data      lengths x channels x groups x batch
 *   weights   taps x channels x filters x groups
 *   outputs   outputs x filters x groups x batch
 * Pooling has no weights, and its dilations, `channels`, `filters` and `groups` are 1. */
typedef struct {
  cpg_sliding_axis axes[CPG_SLIDING_AXES];
  int64_t channels, filters, groups, batch;
} cpg_sliding;

/* Each is the gradient, by its own array, of the sum of the outputs times the correlation of the
 * data with the weights. So any two of them give the third. */
typedef enum { CPG_SLIDING_DATA, CPG_SLIDING_WEIGHTS, CPG_SLIDING_OUTPUTS } cpg_sliding_part;

/* Gives the part `wanted`, with that shape, from the other two in their order. They are real. */
cpg_status cpg_correlate_channels(const cpg_sliding *sliding, cpg_sliding_part wanted,
                                  cpg_array *first, cpg_array *second, const cpg_shape *shape,
                                  cpg_array **out);

typedef enum {
  CPG_POOL_LARGEST,     /* NaN is the largest, and of equals the first */
  CPG_POOL_MEAN,        /* over the whole window, with zeros outside the data */
  CPG_POOL_MEAN_INSIDE, /* over the part of the window that meets the data */
} cpg_pooling;

/* `x` is real, and every window meets it. */
cpg_status cpg_pool(const cpg_sliding *sliding, cpg_pooling kind, cpg_array *x,
                    const cpg_shape *shape, cpg_array **out);
/* The int64 linear indices in `x` of the elements that CPG_POOL_LARGEST gave as `largest`. */
cpg_status cpg_pooled_places(const cpg_sliding *sliding, cpg_array *x, cpg_array *largest,
                             cpg_array **out);

/* One step for a parameter, whose gradient and state have as many elements. With the gradient g,
 *   state[0] = decay * state[0] + gain * g
 *   state[1] = square_decay * state[1] + (1 - square_decay) * g^2, if it `adapts`
 * and the parameter grows by `rate * state[0]`, over `sqrt (state[1]) + epsilon` if it adapts. The
 * parts of a complex number are updated apart. */
typedef struct {
  bool adapts;
  double decay, gain, rate, square_decay, epsilon;
} cpg_descent;

/* A state that is NULL starts as zeros. `out` gets the parameter, and then the states. */
cpg_status cpg_descend(const cpg_descent *descent, cpg_array *parameter, cpg_array *gradient,
                       cpg_array *const state[2], cpg_array *out[3]);

/* Opens cuDNN and gives its file, or fails with the reason why the portable routines are used. */
cpg_status cpg_find_cudnn(const char **file);
/* How many calls it has served. */
int64_t cpg_cudnn_calls(void);

#endif
