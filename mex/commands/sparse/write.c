/* S(i, j) = v and S(i, j) = []. A sparse matrix is never changed, so these return the new one. */
#include "mex/sparse_values.h"
#include "mex/subscripts.h"

static bool read_places(cpg_call *call, const cpg_sparse *a, int first, cpg_purpose purpose,
                        cpg_subscripts *subscripts) {
  const cpg_shape shape = cpg_sparse_shape(a);
  subscripts->view = cpg_fold_shape(&shape, call->count - first);
  return cpg_read_subscripts(call, first, purpose, subscripts);
}

/* The plans set `*shape` to the size after any growth, and `*value` to the size that the value is
 * read with. They leave it to the host to raise errors. */

static void plan_linear(cpg_call *call, const cpg_subscripts *subscripts, cpg_shape *shape) {
  const int64_t extent = subscripts->extents[0];
  if (extent <= subscripts->view.dims[0]) return;
  if (shape->dims[0] == 1 || (shape->dims[0] == 0 && shape->dims[1] == 0))
    *shape = (cpg_shape){2, {1, extent}};
  else if (shape->dims[1] == 1 && shape->dims[0] > 1)
    shape->dims[0] = extent;
  else
    cpg_decline(call);
}

static void plan_block(cpg_subscripts *subscripts, cpg_shape *shape, cpg_shape *value) {
  const bool sizeless = shape->dims[0] == 0 && shape->dims[1] == 0;
  for (int k = 0; k < 2; k++) {
    if (sizeless && subscripts->forms[k] == CPG_FORM_COLON)
      subscripts->extents[k] = subscripts->chosen[k].span.count = value->dims[k];
    if (subscripts->extents[k] > shape->dims[k]) shape->dims[k] = subscripts->extents[k];
  }
  /* A vector may lie either way. */
  if (cpg_vector_axis(value) >= 0 && subscripts->chosen[0].span.count == value->dims[1] &&
      subscripts->chosen[1].span.count == value->dims[0])
    *value = (cpg_shape){2, {value->dims[1], value->dims[0]}};
}

/* A new reference. A logical matrix stays so, whatever real numbers are written into it. */
static cpg_sparse *read_written(cpg_call *call, const cpg_sparse *a) {
  cpg_scope *s = &call->scope;
  cpg_sparse *value = NULL, *truths = NULL;
  if (cpg_real_dtype_at(call, 1) != CPG_FLOAT32) {
    value = cpg_as_sparse(call, 1);
  } else {
    cpg_array *x = cpg_argument(call, 1);
    if (x && (cpg_octave_shape(x).rank > 2 || cpg_sparse_dtype(a) == CPG_BOOL)) cpg_decline(call);
    CPG_DO(s, cpg_sparse_from_full(x, &value));
  }
  if (!value || cpg_sparse_dtype(a) != CPG_BOOL || cpg_sparse_dtype(value) != CPG_FLOAT64)
    return value;
  cpg_array *numbers = cpg_sparse_values(value);
  numbers = cpg_in_binary(s, CPG_OP_or, numbers, numbers);
  CPG_DO(s, cpg_sparse_with_values(value, numbers, &truths));
  cpg_sparse_release(value);
  return truths;
}

static void run_assign(cpg_call *call) {
  cpg_scope *s = &call->scope;
  cpg_sparse *a = cpg_expect_sparse(call, 3, 4, 1);
  cpg_subscripts subscripts;
  if (!a || !read_places(call, a, 2, CPG_TO_WRITE, &subscripts)) return;
  cpg_sparse *value = read_written(call, a), *turned = NULL, *grown = NULL;
  if (!value) return;
  cpg_shape shape = cpg_sparse_shape(a), given = cpg_sparse_shape(value);
  if (subscripts.view.rank == 1)
    plan_linear(call, &subscripts, &shape);
  else
    plan_block(&subscripts, &shape, &given);
  if (given.dims[0] != cpg_sparse_dim(value, 0))
    CPG_DO(s, cpg_sparse_from_entries(given.dims[0], given.dims[1], cpg_sparse_places(value),
                                      cpg_sparse_values(value), &turned));
  CPG_DO(s, cpg_sparse_resize(a, shape.dims[0], shape.dims[1], &grown));
  CPG_RETURN_SPARSE(call, cpg_sparse_put, grown, subscripts.view.rank, subscripts.chosen,
                    turned ? turned : value);
  cpg_sparse_release(grown);
  cpg_sparse_release(turned);
  cpg_sparse_release(value);
}

/* The axis that loses lines: the one whose subscript is not a colon. */
static int shortened_axis(cpg_call *call, const cpg_sparse *a, const cpg_subscripts *subscripts) {
  if (subscripts->view.rank == 1) {
    if (cpg_sparse_dim(a, 0) != 1 && cpg_sparse_dim(a, 1) != 1) cpg_decline(call);
    return cpg_sparse_dim(a, 1) != 1;
  }
  if (subscripts->forms[0] == CPG_FORM_COLON) return 1;
  if (subscripts->forms[1] != CPG_FORM_COLON) cpg_decline(call);
  return 0;
}

static void run_delete(cpg_call *call) {
  cpg_scope *s = &call->scope;
  cpg_sparse *a = cpg_expect_sparse(call, 2, 3, 1);
  cpg_subscripts subscripts;
  /* Octave words its errors for these subscripts as for a read. */
  if (!a || !read_places(call, a, 1, CPG_TO_READ, &subscripts)) return;
  const int axis = shortened_axis(call, a, &subscripts), k = subscripts.view.rank == 1 ? 0 : axis;
  if (subscripts.extents[k] > cpg_sparse_dim(a, axis)) cpg_decline(call);
  cpg_array *lines = cpg_in_iota(s, (cpg_shape){1, {cpg_sparse_dim(a, axis)}});
  cpg_array *kept = CPG_IN(s, cpg_remove, lines, 0, &subscripts.chosen[k]);
  CPG_RETURN_SPARSE(call, cpg_sparse_take, a, axis, kept);
}

static void run_resize(cpg_call *call) {
  cpg_sparse *a = cpg_expect_sparse(call, 2, 3, 1);
  int64_t size[2] = {0, 0};
  int rank = 2;
  if (call->count == 2) cpg_read_integers(call, 1, 2, size, &rank);
  for (int k = 0; k < 2 && call->count == 3; k++) cpg_read_integer(call, k + 1, &size[k]);
  if (rank == 0) cpg_decline(call);
  CPG_RETURN_SPARSE(call, cpg_sparse_resize, a, size[0], size[rank == 2]);
}

const cpg_command cpg_sparse_write_commands[] = {{"assign", run_assign, 0, CPG_SPARSE},
                                                 {"delete", run_delete, 0, CPG_SPARSE},
                                                 {"resize", run_resize, 0, CPG_SPARSE},
                                                 {NULL, NULL, 0, CPG_PLAIN}};
