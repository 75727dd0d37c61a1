/* Convolution and pooling by a library, which is cuDNN. The cpu back end has none, and the library
 * may be missing or refuse a shape, so every caller has a routine for the same work. */
#ifndef CPG_DEVICE_NETWORKS_H
#define CPG_DEVICE_NETWORKS_H

#include "cpgpu/toolboxes/networks.h"

/* The first three make the part of the same number. */
typedef enum {
  CPG_LAYER_DATA,
  CPG_LAYER_WEIGHTS,
  CPG_LAYER_OUTPUTS,
  CPG_LAYER_POOL,
  CPG_LAYER_UNPOOL /* the gradient of a mean by its data */
} cpg_layer_work;

/* It has no padding, so two are compared by their bytes. No array is empty. */
typedef struct {
  cpg_sliding sliding;
  cpg_layer_work work;
  cpg_pooling pooling;
  cpg_dtype dtype;
  int unused;
} cpg_layer;

/* Leaves `*served` false, and nothing done, if the library cannot do it. That depends on the layer
 * and the installation alone. Pooling has no `second`. */
cpg_status cpg_run_layer(const cpg_layer *layer, const void *first, const void *second, void *out,
                         bool *served);

/* The cuda back end's side, in builds with CPG_WITH_CUDA. */
cpg_status cpg_cudnn_open(const char **file);
cpg_status cpg_cudnn_run(const cpg_layer *layer, const void *first, const void *second, void *out,
                         bool *served);

#endif
