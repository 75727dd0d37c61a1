/* For operations that hand arrays to a library or a routine. Pointers are the back end's own. */
#ifndef CPG_STORAGE_H
#define CPG_STORAGE_H

#include "core/device/memory.h"

/* Runs the pending work that keeps more memory alive than its results would take, unless work is
 * already running. True if that freed any. */
bool cpg_unpin_memory(void);

/* A stored array whose elements the caller must write before anything reads them. */
cpg_status cpg_new_stored(cpg_dtype dtype, const cpg_shape *shape, cpg_array **out, void **data);
/* A new stored array with the values of `x` as `dtype`, for a library that overwrites its input. */
cpg_status cpg_new_copy(cpg_array *x, cpg_dtype dtype, cpg_array **out, void **data);

/* These evaluate and settle `x`: ask for its type afterwards. The pointer is for reading, and holds
 * while `x` is held, until it is next evaluated or any array is narrowed or written. */

/* Column-major and contiguous. */
cpg_status cpg_data(cpg_array *x, const void **data);
/* Leaves a view of stored data uncopied. One stride, in elements, for each axis of `x`. */
cpg_status cpg_strided_data(cpg_array *x, const void **data, int64_t *strides);

/* What is worth keeping of a mask or an index that may be used again. */
typedef enum {
  CPG_TRUE_PLACES,
  CPG_LARGEST_INDEX,
  CPG_MENTION_TABLE,
  CPG_WINNERS,
  CPG_LAST_MENTIONS,
  CPG_RISING_PLACES,
  CPG_RISING_ORDER
} cpg_derivation;

/* The array that such things are kept for. */
typedef struct {
  cpg_array *array;
  bool from_one;  /* its elements count from 1 */
  int64_t length; /* of the axis that it indexes, if that matters */
} cpg_source;

/* Sees through pending reshapes, casts to int64, and the subtraction of 1, which make a subscript's
 * places of an index. So call it before they run. The scope holds the source. */
cpg_source cpg_in_source(cpg_scope *s, cpg_array *x, int64_t length);
/* Evaluates `derived`, and keeps it until the source is written or dies, or memory is short. */
cpg_array *cpg_in_kept(cpg_scope *s, cpg_source source, cpg_derivation what, cpg_array *derived);
/* NULL if it is not kept. */
cpg_array *cpg_in_recalled(cpg_scope *s, cpg_source source, cpg_derivation what);

/* Says that only pending calls now keep this much memory alive, which is not among their inputs. */
void cpg_note_pinned(int64_t bytes);

/* If `x` is a pending conjugate, gives its operand (borrowed); otherwise NULL. */
cpg_array *cpg_conjugated(const cpg_array *x);

#endif
