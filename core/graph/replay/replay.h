/* Steps that repeat are planned and lowered once. When nodes of one signature come a second time,
 * their kernels are recorded; from then on those are launched again with new words. */
#ifndef CPG_REPLAY_H
#define CPG_REPLAY_H

#include "core/graph/lowering/lower.h"
#include "core/graph/plan.h"

/* Plans a request and has it performed, or replays that. The performer gets its kernels from
 * `cpg_obtain_kernel`. Sets `*lost` if some node must be typed again. */
cpg_status cpg_carry_out(const cpg_request *request, const cpg_performer *performer, bool *lost);

/* As `cpg_lower`. */
cpg_status cpg_obtain_kernel(const cpg_roots *roots, cpg_kernel *kernel);
bool cpg_replaying(void);
/* For work on the plan at hand that a replay would not repeat. */
void cpg_spoil_recording(void);

#endif
