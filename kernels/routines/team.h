/* Routines in which a team of threads shares each index. On a GPU the team is a block; on a CPU one
 * thread plays each member in turn, so the same text serves both.
 *
 * The body of CPG_EACH is run by every member, and all finish it before any goes on. What lies
 * outside such bodies must be the same for all members, and writes no memory. What a member keeps
 * from one body to the next is declared as `kept[CPG_KEPT(team)]`, and used as
 * `kept[CPG_OWN(member)]`. */
#ifndef CPG_ROUTINES_TEAM_H
#define CPG_ROUTINES_TEAM_H

#include "../prelude.h"

#define CPG_TEAM 128 /* the usual size */

#ifdef CPG_SOURCE_TEXT
#define CPG_SHARED __shared__
#define CPG_EACH(member, team)                                                                     \
  for (int member = threadIdx.x, once_ = 1; once_; once_ = 0, __syncthreads())
#define CPG_KEPT(team) 1
#define CPG_OWN(member) 0
#define CPG_UNROLLED _Pragma("unroll")
#define CPG_ROLLED _Pragma("unroll 1")
#else
#define CPG_SHARED
#define CPG_EACH(member, team) for (int member = 0; member < (team); member++)
#define CPG_KEPT(team) (team)
#define CPG_OWN(member) (member)
#define CPG_UNROLLED
#define CPG_ROLLED
#endif

/* Lowers a number that other threads may be lowering too. */
CPG_FUNCTION void cpg_lower_shared_number(cpg_u64 *number, cpg_u64 value) {
#ifdef CPG_SOURCE_TEXT
  if (*(volatile cpg_u64 *)number > value) atomicMin(number, value);
#else
#pragma omp critical(cpg_lower_shared_number)
  if (*number > value) *number = value;
#endif
}

#endif
