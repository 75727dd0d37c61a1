/* What libcpgpu_cub.so exports. */
#ifndef CPG_KERNELS_SORT_H
#define CPG_KERNELS_SORT_H

#include <stddef.h>
#include <stdint.h>

/* Unsigned keys, with or without a 32-bit place each. The second buffers are workspace of the same
 * size. A sort may swap the two: its result is in the first. */
typedef struct {
  void *keys[2];
  void *places[2]; /* NULL to sort keys alone */
  const double
      *doubles; /* if set, these are sorted into `keys[0]`, and only `count` is read besides */
  int64_t count;
  int key_bytes; /* 4 or 8 */
  int bits;      /* higher ones are zero */
} cpg_sorting;

static inline void cpg_swap_sort_buffers(cpg_sorting *sorting) {
  const cpg_sorting old = *sorting;
  for (int k = 0; k < 2; k++) {
    sorting->keys[k] = old.keys[1 - k];
    sorting->places[k] = old.places[1 - k];
  }
}

/* Starts a sort on `stream`; without a workspace, only tells the bytes that it needs. Gives NULL,
 * or the cause of a failure. */
typedef const char *cpg_cub_sort_function(cpg_sorting *sorting, void *workspace, size_t *bytes,
                                          void *stream);

#endif
