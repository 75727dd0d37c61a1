/* Joins short floating arrays of any types into one list of doubles. */
#ifndef CPG_ROUTINES_COLLECT_H
#define CPG_ROUTINES_COLLECT_H

#include "../prelude.h"

#define CPG_COLLECT_SINGLE 1
#define CPG_COLLECT_COMPLEX 2
#define CPG_COLLECT_KINDS 4

/* One index for each element. Words: the list, whether it is complex, and two for each array: its
 * elements, and their count times CPG_COLLECT_KINDS plus its kind. */
CPG_FUNCTION void cpg_collect_elements(cpg_i64 index, const cpg_word *words) {
  const cpg_word *part = words + 2;
  cpg_i64 at = index;
  for (; at >= part[1].i64 / CPG_COLLECT_KINDS; part += 2) at -= part[1].i64 / CPG_COLLECT_KINDS;
  const cpg_i64 read = part[1].i64 & CPG_COLLECT_COMPLEX ? 2 : 1, written = 1 + words[1].i64;
  for (cpg_i64 k = 0; k < written; k++) {
    cpg_f64 value = 0;
    if (k < read)
      value = part[1].i64 & CPG_COLLECT_SINGLE ? ((const cpg_f32 *)part[0].in)[at * read + k]
                                               : ((const cpg_f64 *)part[0].in)[at * read + k];
    ((cpg_f64 *)words[0].out)[index * written + k] = value;
  }
}

#endif
