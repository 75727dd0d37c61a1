#include "kept.h"

#include <string.h>

static void *take(cpg_kept *kept, int k) {
  void *memory = kept->blocks[k].memory;
  kept->bytes -= kept->blocks[k].bytes;
  kept->count--;
  memmove(&kept->blocks[k], &kept->blocks[k + 1], (size_t)(kept->count - k) * sizeof *kept->blocks);
  return memory;
}

void *cpg_take_kept(cpg_kept *kept, size_t bytes) {
  for (int k = kept->count - 1; k >= 0; k--)
    if (kept->blocks[k].bytes == bytes) return take(kept, k);
  return NULL;
}

void cpg_keep(cpg_kept *kept, void *memory, size_t bytes, size_t most_bytes,
              void (*release)(void *)) {
  if (bytes > most_bytes) {
    release(memory);
    return;
  }
  while (kept->count == CPG_KEPT_BLOCKS || kept->bytes + bytes > most_bytes) release(take(kept, 0));
  kept->blocks[kept->count++] = (struct cpg_kept_block){memory, bytes};
  kept->bytes += bytes;
}

void cpg_release_kept(cpg_kept *kept, void (*release)(void *)) {
  while (kept->count > 0) release(take(kept, kept->count - 1));
}
