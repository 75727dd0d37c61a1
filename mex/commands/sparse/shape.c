/* Transposes, triangles, subscripts and concatenation of sparse matrices. */
#include "mex/sparse_values.h"
#include "mex/subscripts.h"

static void run_transpose(cpg_call *call) {
  cpg_sparse *a = cpg_expect_sparse(call, 1, 1, 1);
  CPG_RETURN_SPARSE(call, cpg_sparse_transpose, a, call->datum);
}

static void run_triangle(cpg_call *call) {
  const cpg_sparse *a = cpg_expect_sparse(call, 1, 2, 1);
  const int64_t offset = cpg_integer_or(call, 1, 0);
  CPG_RETURN_SPARSE(call, cpg_sparse_triangle, a, call->datum, offset);
}

static void return_reshaped(cpg_call *call, const cpg_sparse *a, int64_t rows, int64_t columns) {
  CPG_RETURN_SPARSE(call, cpg_sparse_from_entries, rows, columns, cpg_sparse_places(a),
                    cpg_sparse_values(a));
}

static void run_reshape(cpg_call *call) {
  const cpg_sparse *a = cpg_expect_sparse(call, 2, 3, 1);
  const int64_t count = cpg_count_at(call, 0);
  int64_t size[2] = {-1, -1};
  int rank = 2;
  if (call->count == 2) cpg_read_integers(call, 1, 2, size, &rank);
  for (int k = 0; k < 2 && call->count == 3; k++)
    if (cpg_count_at(call, k + 1) > 0 && cpg_read_integer(call, k + 1, &size[k]) && size[k] > 0 &&
        cpg_count_at(call, 2 - k) == 0)
      size[1 - k] = count / size[k];
  if (rank < 2) cpg_decline(call);
  CPG_DO(&call->scope, cpg_sparse_check_size(size[0], size[1]));
  if (cpg_going(call) && size[0] * size[1] != count) cpg_decline(call);
  return_reshaped(call, a, size[0], size[1]);
}

static void return_linear(cpg_call *call, cpg_sparse *a, const cpg_subscripts *subscripts) {
  cpg_scope *s = &call->scope;
  if (subscripts->forms[0] == CPG_FORM_COLON) {
    return_reshaped(call, a, subscripts->view.dims[0], 1);
    return;
  }
  const int64_t count = subscripts->chosen[0].span.count;
  cpg_shape shape = {0, {0}};
  if (!cpg_value_shape(call->arguments[1], &shape) || shape.rank > 2 || cpg_count_at(call, 0) == 0)
    cpg_decline(call);
  if (subscripts->forms[0] == CPG_FORM_MASK && cpg_shape_count(&shape) * cpg_count_at(call, 0) == 1)
    shape = (cpg_shape){2, {count, count}};
  else if (subscripts->forms[0] == CPG_FORM_MASK)
    shape = cpg_vector_like(&shape, count);
  shape = cpg_linear_result(cpg_sparse_shape(a), shape);
  cpg_array *places = cpg_in_chosen_places(s, subscripts->chosen);
  cpg_return_as_sparse(call, cpg_in_reshape(s, CPG_IN(s, cpg_sparse_elements, a, places), shape));
}

/* Columns go first, since they are found without a transpose. */
static void return_block(cpg_call *call, cpg_sparse *a, const cpg_subscripts *subscripts) {
  cpg_sparse *block = cpg_sparse_retain(a);
  for (int axis = 1; axis >= 0; axis--) {
    if (subscripts->forms[axis] == CPG_FORM_COLON) continue;
    cpg_sparse *whole = block;
    cpg_array *indices = cpg_in_chosen_places(&call->scope, &subscripts->chosen[axis]);
    block = NULL;
    CPG_DO(&call->scope, cpg_sparse_take(whole, axis, indices, &block));
    cpg_sparse_release(whole);
  }
  cpg_return_sparse(call, block);
}

static void run_index(cpg_call *call) {
  cpg_sparse *a = cpg_expect_sparse(call, 2, 3, 1);
  if (!a) return;
  const cpg_shape shape = cpg_sparse_shape(a);
  cpg_subscripts subscripts;
  if (!cpg_read_index(call, &shape, &subscripts)) return;
  (call->count == 2 ? return_linear : return_block)(call, a, &subscripts);
}

static bool is_sizeless(const cpg_sparse *a) {
  return a && cpg_sparse_dim(a, 0) == 0 && cpg_sparse_dim(a, 1) == 0;
}

/* A 0x0 part counts only for its type. Other empty ones, for which Octave has more rules, join only
 * if they fit. */
static void join(cpg_scope *s, int axis, cpg_sparse *a, cpg_sparse *b, cpg_sparse **joined) {
  cpg_sparse *parts[] = {a, b}, *fitted = NULL;
  const int k = is_sizeless(b);
  if (s->status == CPG_OK && is_sizeless(parts[k])) {
    const int64_t across = cpg_sparse_dim(parts[1 - k], 1 - axis);
    CPG_DO(s, cpg_sparse_resize(parts[k], axis ? across : 0, axis ? 0 : across, &fitted));
    parts[k] = fitted;
  }
  CPG_DO(s, cpg_sparse_concatenate(axis, parts[0], parts[1], joined));
  cpg_sparse_release(fitted);
}

static void run_concatenate(cpg_call *call) {
  if (!cpg_expect(call, 1, call->count, 1)) return;
  cpg_sparse *joined = cpg_as_sparse(call, 0);
  for (int k = 1; k < call->count; k++) {
    cpg_sparse *earlier = joined, *part = cpg_as_sparse(call, k);
    joined = NULL;
    join(&call->scope, call->datum, earlier, part, &joined);
    cpg_sparse_release(earlier);
    cpg_sparse_release(part);
  }
  cpg_return_sparse(call, joined);
}

/* clang-format off */
const cpg_command cpg_sparse_shape_commands[] = {
    {"transpose",  run_transpose,   false, CPG_SPARSE},
    {"ctranspose", run_transpose,   true,  CPG_SPARSE},
    {"tril",       run_triangle,    false, CPG_SPARSE},
    {"triu",       run_triangle,    true,  CPG_SPARSE},
    {"reshape",    run_reshape,     0,     CPG_SPARSE},
    {"index",      run_index,       0,     CPG_SPARSE},
    {"vertcat",    run_concatenate, 0,     CPG_SPARSE},
    {"horzcat",    run_concatenate, 1,     CPG_SPARSE},
    {NULL, NULL, 0, CPG_PLAIN}};
/* clang-format on */
