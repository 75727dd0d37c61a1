/* Fourier transforms along the middle axis of (inner, length, outer), in one pass, for a length
 * that is a power of two. A team takes several neighbouring lines, so that it moves whole sectors
 * of memory, and keeps them in its members' registers. The algorithm is Stockham's. */
#ifndef CPG_ROUTINES_STRIDED_TRANSFORM_H
#define CPG_ROUTINES_STRIDED_TRANSFORM_H

#include "filter.h"

/* The words. */
#define CPG_STRIDED_IN 0
#define CPG_STRIDED_OUT 1
#define CPG_STRIDED_ROOTS 2 /* of unity, one for each point */
#define CPG_STRIDED_BITS 3  /* of the length */
#define CPG_STRIDED_INNER 4
#define CPG_STRIDED_LINES 5
#define CPG_STRIDED_BACKWARD 6
#define CPG_STRIDED_FROM_REAL 7 /* to the half spectrum */
#define CPG_STRIDED_WORDS 8

#define CPG_STRIDED_OWN_BITS 4
#define CPG_STRIDED_OWN (1 << CPG_STRIDED_OWN_BITS) /* points of each member */
#define CPG_STRIDED_LONGEST 2048 /* of which a team still has a sector's worth of lines */
/* The team whose real parts fit in shared memory. */
#define CPG_STRIDED_TEAM_BITS(bits) ((bits) == 32 ? 9 : 8)

CPG_FUNCTION int cpg_reverse_four_bits(int k) {
  return (k & 1) << 3 | (k & 2) << 1 | (k & 4) >> 1 | (k & 8) >> 3;
}

#define BITS 32
#define SUFFIX c64
#include "typed/strided_transform.h"
#define BITS 64
#define SUFFIX c128
#include "typed/strided_transform.h"

#endif
