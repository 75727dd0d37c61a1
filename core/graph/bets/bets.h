/* Bets on whether an array is complex. */
#ifndef CPG_BETS_H
#define CPG_BETS_H

#include "core/graph/lowering/lower.h"

/* Gives the reports of a kernel their words, before it is launched. */
void cpg_address_reports(cpg_kernel *kernel);
/* Waits until each witness has been seen, or else for the kernel's end. */
cpg_status cpg_await_reports(const cpg_kernel *kernel);
/* After either wait. True if the bets were won, and then what was seen is known to be complex. */
bool cpg_judge_reports(const cpg_kernel *kernel);
/* For a kernel that is not to be run: its bets will be settled before they are made again. */
void cpg_doubt_witnesses(const cpg_kernel *kernel);
/* Has whatever took `x` for complex typed again. */
void cpg_withdraw_bets_on(const cpg_array *x);

#endif
