/* What convolution and pooling share. */
#ifndef CPG_NETWORKS_SLIDING_H
#define CPG_NETWORKS_SLIDING_H

#include "core/device/networks/networks.h"
#include "core/graph/steps.h"
#include "kernels/toolboxes/networks.h"

/* The parameters of their calls. */
typedef struct {
  cpg_layer layer;
  cpg_shape shape; /* of the result */
} cpg_layer_form;

/* A routine for doubles, and then for singles. */
#define CPG_BY_PRECISION(function, team)                                                           \
  { CPG_TEAM_ROUTINE(function##_f64, team), CPG_TEAM_ROUTINE(function##_f32, team) }

/* Refuses what the routines cannot index. */
cpg_status cpg_accept_sliding(const cpg_sliding *sliding);
/* `x` is real, of this type, and as large as the part. */
cpg_status cpg_accept_part(const cpg_sliding *sliding, cpg_sliding_part part, cpg_array *x,
                           cpg_dtype dtype);
cpg_status cpg_accept_part_shape(const cpg_sliding *sliding, cpg_sliding_part part,
                                 const cpg_shape *shape);
int64_t cpg_part_count(const cpg_sliding *sliding, cpg_sliding_part part);

void cpg_describe_layer(cpg_job *job);
/* Whether the library has done the job, or the scope has failed. */
bool cpg_in_library_layer(cpg_scope *s, const cpg_job *job);
/* Fills CPG_SLIDE_WORDS. */
void cpg_layer_words(const cpg_job *job, cpg_word *words);
/* The gradient by a layer's real result. */
cpg_array *cpg_in_real_gradient(cpg_scope *s, const cpg_backward *b);

#endif
