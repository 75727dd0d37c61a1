/* Writes through indices. */
#ifndef CPG_ROUTINES_SCATTER_H
#define CPG_ROUTINES_SCATTER_H

#include "sort.h"

/* Leaves in a table of zeros, for each place that is named, the position of its last mention plus
 * one. A maximum is the same in any order. Words: the int64 places, the table, its length, their
 * count. Calls start roughly in order, so taking the places backwards spares most a write. */
CPG_FUNCTION void cpg_note_mention(cpg_i64 index, const cpg_word *words) {
  index = words[3].i64 - 1 - index;
  const cpg_i64 place = ((const cpg_i64 *)words[0].in)[index];
  if (place < 0 || place >= words[2].i64) return;
  cpg_u32 *entry = (cpg_u32 *)words[1].out + place;
  const cpg_u32 mention = (cpg_u32)index + 1;
#ifdef CPG_SOURCE_TEXT
  if (*entry < mention) atomicMax(entry, mention);
#else
  cpg_u32 seen = __atomic_load_n(entry, __ATOMIC_RELAXED);
  while (seen < mention &&
         !__atomic_compare_exchange_n(entry, &seen, mention, 1, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
    continue;
#endif
}

/* So many neighbouring calls share a row, and take its columns in turn, a batch at a time. */
#define CPG_ROW_LANES 8
#define CPG_ROW_BATCH 8

/* Picks rows of a matrix, and writes them as columns. The rows are taken in rising order, so both
 * reads and writes use whole sectors of memory. Words: the matrix, its rows, its columns, the bytes
 * of an element (4 or 8), the int64 rising rows, their int64 destinations, out. */
CPG_FUNCTION void cpg_pick_rows(cpg_i64 index, const cpg_word *words) {
  const cpg_i64 rows = words[1].i64, columns = words[2].i64, pick = index / CPG_ROW_LANES;
  const cpg_i64 row = ((const cpg_i64 *)words[4].in)[pick];
  const cpg_i64 to = ((const cpg_i64 *)words[5].in)[pick] * columns;
  const int bytes = words[3].i64 == 8 ? 8 : 4;
  for (cpg_i64 first = index % CPG_ROW_LANES; first < columns;
       first += (cpg_i64)CPG_ROW_BATCH * CPG_ROW_LANES) {
    cpg_u64 elements[CPG_ROW_BATCH];
    for (int k = 0; k < CPG_ROW_BATCH; k++) {
      const cpg_i64 column = first + (cpg_i64)k * CPG_ROW_LANES;
      elements[k] =
          cpg_load_bits(words[0].in, row + rows * (column < columns ? column : first), bytes);
    }
    for (int k = 0; k < CPG_ROW_BATCH; k++) {
      const cpg_i64 column = first + (cpg_i64)k * CPG_ROW_LANES;
      if (column < columns) cpg_store_bits(words[6].out, to + column, bytes, elements[k]);
    }
  }
}

#endif
