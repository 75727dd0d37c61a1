/* The spacing of grids, and interpolation that profits from knowing it. */
#ifndef CPGPU_GRID_H
#define CPGPU_GRID_H

#include "types.h"

typedef struct {
  double first, last;
  int sense;    /* 1 if the nodes strictly rise, -1 if they strictly fall, and otherwise 0 */
  bool is_even; /* each is within a quarter of a step of where even steps would put it */
} cpg_survey;

/* Of real floating arrays with rank 1 and two or more elements. It waits once for all of them,
 * unless each has been surveyed since it was last written. */
cpg_status cpg_survey_grids(int count, cpg_array *const *nodes, cpg_survey *surveys);

/* The nodes along one axis. */
typedef struct {
  cpg_array *nodes; /* monotonic; NULL for 1, 2, 3, ... */
  bool is_even;     /* is known to be */
} cpg_grid;

/* As `cpg_interpolate_linear`, but an even grid needs no search, and `outside` also takes the place
 * of any result that is Octave's NA. */
cpg_status cpg_interpolate_on_grids(cpg_array *values, int rank, const cpg_grid *grids,
                                    cpg_array *const *points, double outside, cpg_array **out);

#endif
