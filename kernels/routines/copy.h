/* Copies bytes. */
#ifndef CPG_ROUTINES_COPY_H
#define CPG_ROUTINES_COPY_H

#include "../prelude.h"

/* Eight bytes for each index. Words: from, to (aligned), and how many bytes there are. */
CPG_FUNCTION void cpg_copy_bytes(cpg_i64 index, const cpg_word *words) {
  const cpg_i64 first = 8 * index, count = words[2].i64;
  if (words[0].u64 % 8 == 0 && first + 8 <= count) {
    ((cpg_u64 *)words[1].out)[index] = ((const cpg_u64 *)words[0].in)[index];
    return;
  }
  for (cpg_i64 k = first; k < first + 8 && k < count; k++)
    ((cpg_u8 *)words[1].out)[k] = ((const cpg_u8 *)words[0].in)[k];
}

#endif
