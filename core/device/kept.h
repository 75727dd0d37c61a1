/* Freed blocks that a back end keeps, since a loop asks for the same sizes again. */
#ifndef CPG_KEPT_H
#define CPG_KEPT_H

#include <stddef.h>

enum { CPG_KEPT_BLOCKS = 32 };

/* Starts as zeros. The oldest comes first. */
typedef struct {
  struct cpg_kept_block {
    void *memory;
    size_t bytes;
  } blocks[CPG_KEPT_BLOCKS];
  int count;
  size_t bytes;
} cpg_kept;

/* NULL if none is of exactly this size. */
void *cpg_take_kept(cpg_kept *kept, size_t bytes);
/* `release` gets what does not fit in `most_bytes`, which may be this block. */
void cpg_keep(cpg_kept *kept, void *memory, size_t bytes, size_t most_bytes,
              void (*release)(void *));
void cpg_release_kept(cpg_kept *kept, void (*release)(void *));

#endif
