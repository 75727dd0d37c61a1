/* LU and substitution for cupyx.scipy.linalg, which has checked the arguments. They are floating
 * pages, none empty, of one precision and with the same number of pages. */
#include <cpgpu/toolboxes/triangles.h>

#include "mex/commands/octave/dense.h"

static bool is_set(cpg_call *call, int k) { return cpg_double_or(call, k, 0) != 0; }

/* Reads the matrices in argument 0, and the right-hand sides in argument 1. */
static bool read_system(cpg_call *call, cpg_array **a, cpg_array **b) {
  *a = cpg_floating_argument(call, 0, 0);
  *b = cpg_floating_argument(call, 1, 0);
  if (!*a || !*b) return false;
  const int64_t n = cpg_dim(*a, 0);
  return (cpg_count(*a) > 0 && cpg_count(*b) > 0 && cpg_dim(*a, 1) == n && cpg_dim(*b, 0) == n &&
          cpg_count(*a) / n == cpg_count(*b) / cpg_dim(*b, 1)) ||
         cpg_decline(call);
}

/* [packed, pivots, targets] = page_lu (a). The pivots count from 1, and the targets from 0. */
static void run_lu(cpg_call *call) {
  cpg_array *a = cpg_expect(call, 1, 1, 3) ? cpg_floating_argument(call, 0, 0) : NULL;
  if (!a || (cpg_count(a) == 0 && !cpg_decline(call))) return;
  const cpg_lu lu = cpg_in_lu(&call->scope, a);
  cpg_return(call, lu.packed);
  cpg_return(call, lu.pivots);
  cpg_return(call, lu.targets);
}

/* page_triangle_solve (a, b, adjoint, upper, unit_diagonal) */
static void run_triangle_solve(cpg_call *call) {
  cpg_array *a = NULL, *b = NULL;
  if (!cpg_expect(call, 5, 5, 1) || !read_system(call, &a, &b)) return;
  const bool adjoint = is_set(call, 2), upper = is_set(call, 3), unit = is_set(call, 4);
  cpg_return(call, (unit ? cpg_in_unit_triangular_solve
                         : cpg_in_triangular_solve)(&call->scope, a, upper, adjoint, b));
}

/* page_lu_solve (packed, b, adjoint, pivots) */
static void run_lu_solve(cpg_call *call) {
  cpg_array *packed = NULL, *b = NULL;
  if (!cpg_expect(call, 4, 4, 1) || !read_system(call, &packed, &b)) return;
  const bool adjoint = is_set(call, 2);
  cpg_shape shape = cpg_shape_of(b);
  shape.dims[1] = 1;
  cpg_array *pivots = cpg_in_reshape(&call->scope, cpg_argument(call, 3), shape);
  cpg_return(call, cpg_in_lu_solve(&call->scope, packed, pivots, adjoint, b));
}

const cpg_command cpg_toolboxes_triangles_commands[] = {
    {"page_lu", run_lu, 0, CPG_PLAIN},
    {"page_triangle_solve", run_triangle_solve, 0, CPG_PLAIN},
    {"page_lu_solve", run_lu_solve, 0, CPG_PLAIN},
    {NULL, NULL, 0, CPG_PLAIN}};
