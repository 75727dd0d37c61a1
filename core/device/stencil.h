/* Several steps of a stencil in one launch. A tile of the grid goes through them all in fast
 * memory, and gives up a margin at each, which its neighbours compute instead.
 *
 * Each array that the steps make is a *stage*, and the stages repeat with a period. A stage reads
 * the few before it at small offsets, and anything else from memory. */
#ifndef CPG_STENCIL_H
#define CPG_STENCIL_H

#include "backend.h"
#include "operation.h"

#include <stddef.h>

enum {
  CPG_STENCIL_AXES = 3,
  CPG_STENCIL_DEPTH = 6, /* the most stages that one looks back */
  CPG_STENCIL_ORDERS = 256,
  CPG_STENCIL_WORDS = 256,
  CPG_STENCIL_MARGIN = 64, /* on either side */
  CPG_STENCIL_THREADS = 256
};

/* `a`, `b` and `c` are the results of the orders `in[0]` to `in[2]` of the same stage, and `w` is
 * the stage's word number `word`. */
typedef enum {
  CPG_STENCIL_CONSTANT, /* the scalar in two words */
  CPG_STENCIL_WITHIN,   /* whether the point is in a box; two words an axis, its start and length */
  CPG_STENCIL_NEIGHBOUR, /* the stage `back` before, at `offset` from the point */
  /* The array w. Three words an axis follow: a shift, a length to which the sum is held, a stride.
   */
  CPG_STENCIL_LOAD,
  CPG_STENCIL_APPLY,  /* variant(a, b) */
  CPG_STENCIL_SELECT, /* a ? b : c */
  CPG_STENCIL_RESULT  /* a, which ends the stage */
} cpg_stencil_code;

/* Compared as bytes, as is a stencil up to its last order. */
typedef struct {
  const cpg_variant *variant;
  cpg_stencil_code code;
  cpg_dtype dtype;
  int in[3], word, back, offset[CPG_STENCIL_AXES];
} cpg_stencil_order;

typedef struct cpg_stencil {
  cpg_dtype dtype; /* of every stage */
  int rank, period, depth;
  int reach;       /* no offset is larger */
  int stage_words; /* each has as many */
  int64_t length;
  cpg_stencil_order orders[CPG_STENCIL_ORDERS];
} cpg_stencil;

static inline size_t cpg_stencil_bytes(const cpg_stencil *stencil) {
  return offsetof(cpg_stencil, orders) + (size_t)stencil->length * sizeof *stencil->orders;
}

/* Axes past the rank have length 1. The arrays share their first corner, but need not be of one
 * size.
 */
typedef struct {
  void *data; /* NULL if it is not wanted */
  int dims[CPG_STENCIL_AXES];
} cpg_stencil_array;

/* As in kernels/cuda/stencil.cuh. */
typedef struct cpg_stencil_run {
  int stages, phase; /* the first is that stage of the period */
  int extents[CPG_STENCIL_AXES];
  int before[CPG_STENCIL_AXES], after[CPG_STENCIL_AXES]; /* the margins */
  /* The stages before the first, and the last ones, each with the latest first. */
  cpg_stencil_array in[CPG_STENCIL_DEPTH], out[CPG_STENCIL_DEPTH];
  cpg_word words[CPG_STENCIL_WORDS];
} cpg_stencil_run;

/* The tile of a GPU, which fits the shared memory of any. Its last length is that of a thread's
 * strip times the threads along that axis. */
typedef struct {
  int dims[CPG_STENCIL_AXES];
  int strip;   /* below 1 if nothing fits */
  int padding; /* elements at either end, so that no offset leaves the memory */
} cpg_stencil_tile;

cpg_stencil_tile cpg_tile_of(const cpg_stencil *stencil);

/* Sets `*kernel` to NULL while the stages are better run one by one, as until it is compiled. */
cpg_status cpg_prepare_stencil(const cpg_stencil *stencil, int64_t points, void **kernel);
cpg_status cpg_launch_stencil(void *kernel, const cpg_stencil *stencil, const cpg_stencil_run *run);

struct cpg_stencil_backend {
  /* `*kept` starts as NULL, and is kept for this stencil. */
  cpg_status (*prepare)(const cpg_stencil *stencil, int64_t points, void **kept, void **kernel);
  cpg_status (*launch)(void *kernel, const cpg_stencil *stencil, const cpg_stencil_run *run);
};

#endif
