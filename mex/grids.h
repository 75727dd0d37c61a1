/* The coordinates that interpolation is given, and where points fall among them. */
#ifndef CPG_GRIDS_H
#define CPG_GRIDS_H

#include "gateway.h"

/* Nodes that are `step` apart from the first up to the one at `turn`, and from the last back to it.
 * So are those of linspace, and of a range, whose turn is its last. */
typedef struct {
  int64_t turn; /* 0 if there is no such rule */
  double step, at_turn;
} cpg_grid_rule;

/* The nodes along one axis. */
typedef struct {
  cpg_array *nodes; /* floating, with rank 1; NULL for 1, 2, 3, ... */
  int64_t count;    /* 2 or more */
  bool is_surveyed; /* otherwise nothing is known of the rest */
  cpg_survey survey;
  cpg_grid_rule rule; /* for a long grid, computing a node is quicker than loading it */
} cpg_axis_grid;

cpg_axis_grid cpg_unit_grid(int64_t count);
/* `count` elements of argument `k`, `stride` apart. Those of the host are surveyed. Declines unless
 * the argument is real and floating. */
cpg_axis_grid cpg_read_grid(cpg_call *call, int k, int64_t count, int64_t stride);
/* Declines unless each strictly rises or falls. Those of the device take one wait in all, the first
 * time that they are used. */
void cpg_require_monotonic(cpg_call *call, cpg_axis_grid *grids, int count);
cpg_array *cpg_in_all_nodes(cpg_scope *s, const cpg_axis_grid *grid);
cpg_axis_grid cpg_reversed_grid(cpg_scope *s, cpg_axis_grid grid);

/* NULL unless argument `k` is full and floating, and real unless it `may_be_complex`. */
cpg_array *cpg_floating_argument(cpg_call *call, int k, bool may_be_complex);

bool cpg_is_vector_at(const cpg_call *call, int k);
/* The value for points outside a grid. What any but a real double does to the class of the result
 * depends on the version of Octave, so that declines. */
cpg_array *cpg_read_outside(cpg_call *call, int k);
/* Octave's NA. */
double cpg_not_available(void);
/* `x`, with `outside` where `mask` is true, or NA if that is NULL. */
cpg_array *cpg_in_masked(cpg_scope *s, cpg_array *x, cpg_array *mask, cpg_array *outside);

/* As the core takes it, in the precision `dtype`. */
cpg_grid cpg_in_grid_of(cpg_scope *s, const cpg_axis_grid *grid, cpg_dtype dtype);
/* For each point, the int64 place of the last node that it has reached, kept within 0 and `most`.
 * That is Octave's `lookup`, less 1. */
cpg_array *cpg_in_cells(cpg_scope *s, const cpg_axis_grid *grid, cpg_array *points, int64_t most);
/* The nodes at `places`, to be combined with `points`. */
cpg_array *cpg_in_nodes(cpg_scope *s, const cpg_axis_grid *grid, cpg_array *places,
                        const cpg_array *points);
/* Whether each point is short of its node, in the grid's direction. NaN never is. */
cpg_array *cpg_in_short_of(cpg_scope *s, const cpg_axis_grid *grid, cpg_array *points,
                           cpg_array *nodes);
/* Whether each point is below the lowest node or above the highest, or is NaN and `nan_too`. */
cpg_array *cpg_in_outside(cpg_scope *s, const cpg_axis_grid *grid, cpg_array *points, bool nan_too);
/* The elements of a vector at `places`, in their shape. */
cpg_array *cpg_in_picked(cpg_scope *s, cpg_array *vector, cpg_array *places);
cpg_array *cpg_in_shifted(cpg_scope *s, cpg_array *places, int64_t by);

/* Those of pchip along `axis` of a real matrix, which has an element there for each of two or more
 * `nodes`. */
cpg_array *cpg_in_monotone_slopes(cpg_scope *outer, cpg_array *nodes, cpg_array *values, int axis);

#endif
