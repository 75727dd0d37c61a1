/* The parts of lowering that add things up: reductions, and the products that fuse. */
#ifndef CPG_LOWERING_SUMS_H
#define CPG_LOWERING_SUMS_H

#include "lower.h"

/* The type in which a reduction reads its operand. */
cpg_dtype cpg_operand_type(const cpg_array *node);
/* Comes before the totals of a reduction that weighs. */
void cpg_find_weights(cpg_array *reduction);
/* Takes the value of the operand from the output's `word`. */
void cpg_emit_totals(cpg_kernel_output *output);

int cpg_emit_product(cpg_array *product, int place);

/* In lower.c. Gives the index from `*address` at which `place` of `x` lies. `x` is stored, or a
 * view of something stored. */
int cpg_emit_factor(cpg_array *x, int place, cpg_word *address);
/* Notes for a replay that `word` is that address. */
void cpg_trace_factor(cpg_array *x, int word);

#endif
