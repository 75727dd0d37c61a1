/* The form of a plan's nodes: all that planning and lowering look at, less the values of constants,
 * the addresses of arrays, and where updates, and slices of stored arrays, start. If every node is
 * a scalar or a vector of one length, it leaves out that length too. */
#ifndef CPG_SIGNATURE_H
#define CPG_SIGNATURE_H

#include "core/graph/plan.h"

enum { CPG_MOST_MEMBERS = 512, CPG_SIGNATURE_WORDS = 8192 };

typedef struct {
  uint64_t hash;
  int64_t length; /* that it leaves out, or 0 */
  int word_count, member_count;
  uint64_t words[CPG_SIGNATURE_WORDS];
  /* The plan's nodes and the stored ones that they read. `plan.member` is 1 more than the index. */
  cpg_array *members[CPG_MOST_MEMBERS];
} cpg_signature;

/* For a plan that has been gathered. False if it is too large, or has complex nodes, whose kernels
 * depend on what has been seen of their values. */
bool cpg_sign(const cpg_request *request, const cpg_plan *plan, cpg_signature *signature);

#endif
