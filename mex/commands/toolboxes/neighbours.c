/* What maxk, mink and the functions of distances are made of. Their Octave code has checked the
 * user's arguments. */
#include "cpgpu/toolboxes/neighbours.h"
#include "mex/commands/octave/order.h"

/* [values, places] = extremes (x, k, dimension, greatest) */
static void run_extremes(cpg_call *call) {
  int64_t count = 0, greatest = 0;
  int axis = 0;
  if (!cpg_expect(call, 4, 4, 2) || !cpg_read_integer(call, 1, &count) ||
      !cpg_read_axis(call, 2, &axis) || !cpg_read_integer(call, 3, &greatest))
    return;
  cpg_array *x = cpg_shaped_argument(call, 0), *places = NULL;
  cpg_return(call, cpg_in_extremes(&call->scope, x, axis, count, greatest != 0, &places));
  if (call->wanted > 1) cpg_return_places(call, places);
}

/* distances (x, y, sum, weights, power, scale, root), where the weights may be []. */
static void run_distances(cpg_call *call) {
  static const char *const sums[] = {"squares",  "powers",     "largest", "unequal",
                                     "canberra", "chi-square", "shannon", NULL};
  if (!cpg_expect(call, 7, 7, 1)) return;
  const cpg_metric metric = {cpg_option_or(call, 2, sums, 0), cpg_double_or(call, 4, 1),
                             cpg_double_or(call, 5, 1), cpg_double_or(call, 6, 0) != 0};
  cpg_array *x = cpg_argument(call, 0), *y = cpg_argument(call, 1), *weights = NULL;
  if (cpg_count_at(call, 3) > 0)
    weights = cpg_in_cast(&call->scope, cpg_argument(call, 3), cpg_dtype_of(x));
  cpg_return(call, CPG_IN(&call->scope, cpg_distances, &metric, x, y, weights));
}

const cpg_command cpg_toolboxes_neighbours_commands[] = {{"extremes", run_extremes, 0, CPG_PLAIN},
                                                         {"distances", run_distances, 0, CPG_PLAIN},
                                                         {NULL, NULL, 0, CPG_PLAIN}};
