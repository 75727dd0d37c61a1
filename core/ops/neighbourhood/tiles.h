/* From a neighbourhood to the words of kernels/toolboxes/neighbourhood.h. */
#ifndef CPG_NEIGHBOURHOOD_TILES_H
#define CPG_NEIGHBOURHOOD_TILES_H

#include "core/graph/steps.h"
#include "cpgpu/toolboxes/neighbourhood.h"
#include "kernels/toolboxes/neighbourhood.h"

/* The axes of a filter, with neighbours that it does not filter joined into one. */
typedef struct {
  int64_t lengths[CPG_NEAR_AXES], results[CPG_NEAR_AXES], before[CPG_NEAR_AXES];
  cpg_shape size; /* of the window */
  int64_t pages;
  /* These come from `cpg_choose_tile`. */
  int bits[CPG_NEAR_AXES];
  int64_t strides[CPG_NEAR_AXES], tiles;
} cpg_tiling;

/* Also settles `x`. */
cpg_status cpg_check_neighbourhood(cpg_array *x, const cpg_neighbourhood *near);
/* False if there are too many axes, or they are too long. */
bool cpg_join_axes(const cpg_array *x, const cpg_neighbourhood *near, cpg_tiling *tiling);
/* Finds the best tile of 2^`bits` results that takes at most `room` elements, if there is one. */
bool cpg_choose_tile(cpg_tiling *tiling, int bits, int room, int64_t taps);
void cpg_set_tile_words(const cpg_tiling *tiling, cpg_word *words);
/* Sets the words that let an array of `dtype` be compared as `working`, and be written back. */
void cpg_set_order_words(cpg_dtype dtype, cpg_dtype working, cpg_word *words);

/* The signed integer type that holds the keys of `dtype`. */
static inline cpg_dtype cpg_key_type(cpg_dtype dtype) {
  return cpg_dtype_size(dtype) == sizeof(int64_t) ? CPG_INT64 : CPG_INT32;
}
/* That, unless `dtype` is floating. */
static inline cpg_dtype cpg_order_type(cpg_dtype dtype) {
  return cpg_is_floating(dtype) ? dtype : cpg_key_type(dtype);
}

static inline int64_t cpg_tap_place(const cpg_neighbourhood *near, int64_t k) {
  return near->places ? near->places[k] : k;
}
/* `value` as `dtype` has it. An integer fills the word. */
cpg_word cpg_word_of(double value, cpg_dtype dtype);
/* The table of the taps, for a window of this `size` in an array with these `strides`. */
cpg_array *cpg_in_taps(cpg_scope *s, const cpg_neighbourhood *near, const cpg_shape *size,
                       const int64_t *strides, cpg_dtype working);

#endif
