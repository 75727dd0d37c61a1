/* Solving with factors that the caller holds. */
#include <cpgpu/toolboxes/triangles.h>

#include "kernels/routines/dense.h"
#include "steps.h"

cpg_array *cpg_in_unit_triangular_solve(cpg_scope *s, cpg_array *a, bool upper, bool adjoint,
                                        cpg_array *b) {
  const cpg_triangle_form form = {.upper = upper, .unit_diagonal = true, .adjoint = adjoint};
  return cpg_in_substitute(s, a, 1, &form, b);
}

enum { SOURCES, TARGETS, ORDERS };

static void describe_orders(cpg_job *job) {
  job->in[0].dtype = CPG_INT32;
  for (int k = 0; k < ORDERS; k++) cpg_describe(job, k, CPG_INT64, cpg_shape_of(job->in[0].array));
}

static void run_orders(cpg_scope *s, const cpg_job *job) {
  const int64_t rows = cpg_dim(job->in[0].array, 0);
  const cpg_word words[] = {{.in = job->in[0].data},
                            {.i64 = rows},
                            {.i64 = rows},
                            {.out = job->out[SOURCES].data},
                            {.out = job->out[TARGETS].data}};
  CPG_RUN(s, cpg_trace_pivots, cpg_count(job->in[0].array), words);
}

/* Each page of `x` with its rows in the order of that page's column of `order`. */
static cpg_array *in_row_order(cpg_scope *outer, cpg_array *x, cpg_array *order) {
  if (cpg_stopped(outer)) return NULL;
  const cpg_shape shape = cpg_shape_of(x);
  const int64_t rows = shape.dims[0];
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  cpg_declare_bounds(order, 0, rows - 1);
  if (!cpg_has_pages(x))
    return cpg_in_result_of(outer, s, cpg_in_take(s, x, 0, cpg_in_flatten(s, order)));
  cpg_array *columns = cpg_in_iota(s, cpg_paged_shape(x, 1, shape.dims[1]));
  cpg_array *places = cpg_in_flatten(s, cpg_in_place(s, order, columns, rows));
  x = cpg_in_take(s, cpg_in_flatten(s, x), 0, places);
  return cpg_in_result_of(outer, s, cpg_in_reshape(s, x, shape));
}

cpg_array *cpg_in_lu_solve(cpg_scope *outer, cpg_array *packed, cpg_array *pivots, bool adjoint,
                           cpg_array *b) {
  CPG_PRIMITIVE(trace, "trace_pivots", 0, ORDERS, describe_orders, run_orders);
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  cpg_array *targets = NULL, *sources = CPG_IN_CALL(s, &trace, NULL, &targets, pivots);
  cpg_triangle_form forms[2];
  forms[adjoint] = (cpg_triangle_form){.unit_diagonal = true, .adjoint = adjoint};
  forms[!adjoint] = (cpg_triangle_form){.upper = true, .adjoint = adjoint};
  cpg_array *x = cpg_in_substitute(s, packed, 2, forms, adjoint ? b : in_row_order(s, b, sources));
  return cpg_in_result_of(outer, s, adjoint ? in_row_order(s, x, targets) : x);
}
