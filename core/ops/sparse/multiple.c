/* Multiples of a sparse matrix. Unless a value could vanish they have its pattern, so making one
 * needs no kernel and no wait. */
#include "matrix.h"

#include <float.h>
#include <math.h>

static cpg_array *scaled(cpg_scope *s, cpg_operation operation, cpg_array *values, double scale) {
  return operation == CPG_OP_uminus ? cpg_in_unary(s, operation, values)
                                    : cpg_in_with(s, operation, values, scale);
}

static cpg_status find_smallest(cpg_sparse *a) {
  const cpg_bracket bracket = cpg_begin_rule();
  cpg_scope s = cpg_open_scope();
  cpg_array *smallest = cpg_in_reduce_all(&s, CPG_MIN, cpg_in_unary(&s, CPG_OP_abs, a->values));
  cpg_end_looking(bracket);
  return cpg_close_and_read(&s, smallest, CPG_FLOAT64, &a->smallest);
}

/* Rounding keeps the order of magnitudes, so this is exact. It is 0 if the pattern may change. */
static cpg_status smallest_after(cpg_sparse *a, cpg_operation operation, double scale,
                                 double *smallest) {
  *smallest = 0;
  if (cpg_sparse_dtype(a) != CPG_FLOAT64 || cpg_sparse_count(a) == 0 || !isfinite(scale) ||
      scale == 0)
    return CPG_OK;
  const bool shrinks = operation != CPG_OP_rdivide ? fabs(scale) < 1 : fabs(scale) > 1;
  if (shrinks && !(a->smallest > DBL_TRUE_MIN)) CPG_TRY(find_smallest(a));
  const double least = fmax(a->smallest, DBL_TRUE_MIN);
  *smallest = operation != CPG_OP_rdivide ? least * fabs(scale) : least / fabs(scale);
  return CPG_OK;
}

cpg_status cpg_sparse_scale(cpg_sparse *a, cpg_operation operation, double scale,
                            cpg_sparse **out) {
  if (operation != CPG_OP_times && operation != CPG_OP_rdivide && operation != CPG_OP_uminus)
    return CPG_FAIL(CPG_ERROR_ARGUMENT, "that operation does not scale a matrix");
  if (operation == CPG_OP_uminus) scale = -1;
  double smallest = 0;
  CPG_TRY(smallest_after(a, operation, scale, &smallest));
  cpg_scope s = cpg_open_scope();
  cpg_array *values = scaled(&s, operation, a->values, scale);
  if (smallest == 0) return cpg_close_as_sparse(&s, a->rows, a->columns, a->places, values, out);
  const cpg_sparse fields = {.rows = a->rows,
                             .columns = a->columns,
                             .places = a->places,
                             .values = values,
                             .smallest = smallest};
  CPG_TRY(cpg_close_with_matrix(&s, fields, out));
  /* A chain of bases would grow with a loop. */
  if (!a->multiple.base)
    (*out)->multiple = (cpg_multiple){cpg_sparse_retain(a), operation, scale, false};
  return CPG_OK;
}

cpg_status cpg_sparse_scale_lines(cpg_sparse *a, int axis) {
  const cpg_compressed *from = &a->multiple.base->compressed[axis];
  cpg_scope s = cpg_open_scope();
  cpg_array *values = scaled(&s, a->multiple.operation, from->values, a->multiple.scale);
  cpg_csr csr = from->csr;
  csr.prepared = NULL;
  CPG_DO(&s, cpg_data(values, &csr.values));
  if (!cpg_stopped(&s)) {
    a->compressed[axis] =
        (cpg_compressed){cpg_retain(from->starts),
                         cpg_retain(from->indices),
                         cpg_retain(values),
                         from->longest,
                         csr,
                         .tried_offsets = from->tried_offsets,
                         .offsets = from->offsets ? cpg_retain(from->offsets) : NULL};
    cpg_sparse_release(a->multiple.base);
    a->multiple.base = NULL;
  }
  return cpg_close_scope(&s, NULL, NULL);
}
