/* The linear operations of the toolboxes, with their adjoints. Each is the function of that name
 * without `traced`. */
#ifndef CPGPU_GRADIENTS_TOOLBOXES_H
#define CPGPU_GRADIENTS_TOOLBOXES_H

#include "../toolboxes/neighbourhood.h"
#include "../toolboxes/signals.h"

cpg_status cpg_traced_wave_transform(cpg_array *x, int axis, const cpg_wave_form *form,
                                     cpg_array **out);
cpg_status cpg_traced_change_rate(cpg_array *taps, cpg_array *x, int axis,
                                  const cpg_rate_change *change, cpg_array **out);
cpg_status cpg_traced_sum_filter(cpg_array *x, const cpg_neighbourhood *near,
                                 const cpg_summing *how, cpg_array **out);

/* For a traced `x`: an extremum filter, or with no `how` a rank filter. */
cpg_status cpg_taped_order_filter(cpg_array *x, const cpg_neighbourhood *near,
                                  const cpg_extremum *how, int64_t rank, cpg_array **out);

#endif
