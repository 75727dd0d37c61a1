/* NumPy's rules. Arrays have the same axes and storage as under Octave's, but their rank counts.
 * Operands must have settled types. A result's type depends on those alone. */
#ifndef CPGPU_NUMPY_H
#define CPGPU_NUMPY_H

#include "elementwise.h"
#include "reduce.h"
#include "view.h"

/* An operation stands for NumPy's function of that meaning: CPG_OP_plus wraps,
 * CPG_OP_roundb is `rint`, CPG_OP_max is `fmax`, and CPG_OP_strict_max is `maximum`. */
extern const cpg_rules cpg_numpy_rules;

cpg_dtype cpg_promote(cpg_dtype a, cpg_dtype b);
/* The type to which `operation` brings operands of these types. */
cpg_status cpg_numpy_operand_type(cpg_operation operation, cpg_dtype a, cpg_dtype b,
                                  cpg_dtype *dtype);
/* `astype`: truncates, wraps, drops an imaginary part, and takes NaN as true. */
cpg_status cpg_numpy_cast(cpg_array *x, cpg_dtype dtype, cpg_array **out);

/* These broadcast by aligning the last axes. */
cpg_status cpg_numpy_binary(cpg_operation operation, cpg_array *a, cpg_array *b, cpg_array **out);
cpg_status cpg_numpy_where(cpg_array *mask, cpg_array *a, cpg_array *b, cpg_array **out);
cpg_status cpg_numpy_broadcast(cpg_array *x, const cpg_shape *shape, cpg_array **out);
/* `out` may be `a` or `b`. */
cpg_status cpg_numpy_broadcast_shapes(const cpg_shape *a, const cpg_shape *b, cpg_shape *out);
/* The rank counts too. */
bool cpg_has_shape(const cpg_array *x, const cpg_shape *shape);
/* Puts axes of length 1 first, until `x` has at least this rank. */
cpg_status cpg_lift(cpg_array *x, int rank, cpg_array **out);

/* As Python writes a tuple: "(2, 3)", "(4,)". A very long one is cut. */
typedef struct {
  char text[160];
} cpg_shape_text;
cpg_shape_text cpg_describe_shape(const cpg_shape *shape);

cpg_status cpg_reverse_axes(cpg_array *x, cpg_array **out);
/* In C order: the last axis runs fastest. */
cpg_status cpg_numpy_reshape(cpg_array *x, const cpg_shape *shape, cpg_array **out);
cpg_status cpg_numpy_ravel(cpg_array *x, cpg_array **out);

/* Reduces, in the type of `x`, the axes whose bits are set. `reduction` is one of the first eight.
 * CPG_ARGMIN and CPG_ARGMAX take one axis, or all of them in C order. */
cpg_status cpg_numpy_reduce(cpg_reduction reduction, cpg_array *x, uint32_t axes, bool keep_axes,
                            cpg_array **out);
cpg_status cpg_numpy_matmul(cpg_array *a, cpg_array *b, cpg_array **out);

/* One entry of a subscript. */
typedef struct {
  enum {
    CPG_ITEM_INTEGER, /* `start` */
    CPG_ITEM_SLICE,
    CPG_ITEM_NEW_AXIS,
    CPG_ITEM_ELLIPSIS,
    CPG_ITEM_ARRAY /* of integers, or a mask */
  } kind;
  bool has_start, has_stop;
  int64_t start, stop, step;
  cpg_array *array;
} cpg_item;

enum { CPG_MOST_ITEMS = 2 * CPG_MAX_RANK };

/* Both wait for a mask, and for indices that are not known to be in range. */
cpg_status cpg_numpy_index(cpg_array *x, int count, const cpg_item *items, cpg_array **out);
/* `*target` is as for `cpg_assign`. `value` is cast and broadcast. The last write to a place wins.
 */
cpg_status cpg_numpy_assign(cpg_array **target, int count, const cpg_item *items, cpg_array *value);
/* Appends the items of a subscript in Python's spelling, "1, ::-1, None, ...", to the `*count` that
 * `items` holds. It has room for CPG_MOST_ITEMS. */
cpg_status cpg_parse_items(const char *text, cpg_item *items, int *count);

/* The least and greatest of integers, or any bounds on them between `lowest` and `highest`. */
cpg_status cpg_integer_bounds(cpg_array *x, int64_t *lowest, int64_t *highest);

#endif
