/* Writes through indices that may repeat. */
#ifndef CPG_ROUTINES_SCATTER_H
#define CPG_ROUTINES_SCATTER_H

#include "../prelude.h"

/* Leaves in a table of zeros, for each place that is named, the position of its last mention plus
 * one. A maximum is the same in any order. Words: the int64 places, the table, its length. */
CPG_FUNCTION void cpg_note_mention(cpg_i64 index, const cpg_word *words) {
  const cpg_i64 place = ((const cpg_i64 *)words[0].in)[index];
  if (place < 0 || place >= words[2].i64) return;
  cpg_u32 *entry = (cpg_u32 *)words[1].out + place;
  const cpg_u32 mention = (cpg_u32)index + 1;
#ifdef CPG_SOURCE_TEXT
  atomicMax(entry, mention);
#else
  cpg_u32 seen = __atomic_load_n(entry, __ATOMIC_RELAXED);
  while (seen < mention &&
         !__atomic_compare_exchange_n(entry, &seen, mention, 1, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
    continue;
#endif
}

#endif
