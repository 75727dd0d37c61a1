/* Copies, Kronecker products, circular shifts and reversals. */
#include "mex/compact_values.h"
#include "mex/gateway.h"

/* Appends the counts in argument `k`, a vector. */
static bool append_counts(cpg_call *call, int k, cpg_shape *times) {
  cpg_shape shape;
  int count = 0;
  if (!cpg_value_shape(call->arguments[k], &shape) || shape.rank > 2 ||
      (shape.dims[0] > 1 && shape.dims[1] > 1))
    return cpg_decline(call);
  if (!cpg_read_integers(call, k, CPG_MAX_RANK - times->rank, times->dims + times->rank, &count))
    return false;
  times->rank += count;
  return call->count <= 3 || count == 1 || cpg_decline(call);
}

static void run_repmat(cpg_call *call) {
  cpg_array *x = cpg_expect(call, 2, CPG_MAX_RANK + 1, 1) ? cpg_raw_argument(call, 0) : NULL;
  cpg_shape times = {0, {0}};
  for (int k = 1; k < call->count; k++)
    if (!append_counts(call, k, &times)) return;
  if (call->count == 2 && times.rank == 1) times = (cpg_shape){2, {times.dims[0], times.dims[0]}};
  /* Beside an empty count, Octave supplies a 1. */
  bool valid = times.rank == 0 || cpg_count_at(call, 1) == 0 ||
               (call->count == 3 && cpg_count_at(call, 2) == 0);
  for (int axis = 0; axis < times.rank; axis++) {
    valid |= times.dims[axis] >= 0;
    if (times.dims[axis] < 0) times.dims[axis] = 0;
  }
  if (!valid) cpg_decline(call);
  cpg_return(call, CPG_IN(&call->scope, cpg_tile, x, &times));
}

/* repeat (x, times), for repelem. */
static void run_repeat(cpg_call *call) {
  cpg_array *x = cpg_expect(call, 2, 2, 1) ? cpg_raw_argument(call, 0) : NULL;
  cpg_shape times = {0, {0}};
  if (x && append_counts(call, 1, &times))
    cpg_return(call, CPG_IN(&call->scope, cpg_repeat, x, &times));
}

/* With the axes of the inner factor before those of the outer. The operands are matrices. */
static cpg_array *kronecker(cpg_scope *outer, cpg_operation operation, cpg_array *a, cpg_array *b) {
  cpg_shape shape = {2, {0}};
  for (int axis = 0; axis < 2; axis++)
    if (__builtin_mul_overflow(cpg_dim(a, axis), cpg_dim(b, axis), &shape.dims[axis]))
      shape.dims[axis] = INT64_MAX;
  cpg_scope s = cpg_open_within(outer);
  a = cpg_in_reshape(&s, a, (cpg_shape){4, {1, cpg_dim(a, 0), 1, cpg_dim(a, 1)}});
  b = cpg_in_reshape(&s, b, (cpg_shape){3, {cpg_dim(b, 0), 1, cpg_dim(b, 1)}});
  cpg_array *c =
      cpg_in_reshape(&s, CPG_IN(&s, cpg_binary, &cpg_octave_rules, operation, a, b), shape);
  return cpg_close_into(outer, &s, c);
}

static cpg_array *product_of(cpg_scope *s, cpg_array *a, cpg_array *b) {
  const bool single = cpg_real_dtype(cpg_dtype_of(a)) == CPG_FLOAT32 ||
                      cpg_real_dtype(cpg_dtype_of(b)) == CPG_FLOAT32;
  const cpg_dtype dtype = single ? CPG_FLOAT32 : CPG_FLOAT64;
  if (cpg_real_dtype(cpg_dtype_of(a)) != dtype) a = cpg_in_cast(s, a, dtype);
  if (cpg_real_dtype(cpg_dtype_of(b)) != dtype) b = cpg_in_cast(s, b, dtype);
  return kronecker(s, CPG_OP_times, a, b);
}

static cpg_array *factor_at(cpg_call *call, int k) {
  if (cpg_is_text(call, k)) cpg_decline(call);
  cpg_array *x = cpg_lazy_argument(call, k);
  return x ? cpg_as_matrix(&call->scope, x) : NULL;
}

static void run_kron(cpg_call *call) {
  cpg_array *product = cpg_expect(call, 2, INT32_MAX, 1) ? factor_at(call, 0) : NULL;
  for (int k = 1; k < call->count; k++)
    product = product_of(&call->scope, product, factor_at(call, k));
  cpg_return(call, product);
}

static cpg_array *full_factor_at(cpg_call *call, int k) {
  const cpg_compact matrix = cpg_compact_at(call, k);
  return matrix.elements ? CPG_IN(&call->scope, cpg_compact_to_full, &matrix) : factor_at(call, k);
}

static bool is_square(const cpg_compact *matrix) {
  return matrix->elements && matrix->rows == matrix->columns;
}

/* Square matrices of one form keep it. After them, a diagonal one's zeros stay zero against Inf. */
static void run_compact_kron(cpg_call *call) {
  cpg_scope *s = &call->scope;
  if (!cpg_expect(call, 2, INT32_MAX, 1)) return;
  cpg_compact c = cpg_compact_at(call, 0);
  if (!c.elements) cpg_expand(call);
  int k = 1;
  for (; k < call->count && cpg_going(call); k++) {
    const cpg_compact b = cpg_compact_at(call, k);
    if (!is_square(&c) || !is_square(&b) || b.permutes != c.permutes) break;
    if (c.permutes)
      c.elements = cpg_in_binary(s, CPG_OP_wrap_times, c.elements, cpg_in_int64(s, b.rows));
    c.elements = c.permutes ? kronecker(s, CPG_OP_plus, c.elements, b.elements)
                            : product_of(s, c.elements, b.elements);
    c.rows = c.columns = cpg_count(c.elements);
  }
  if (k == call->count) {
    if (c.permutes)
      cpg_return_permutation(call, c.elements);
    else
      cpg_return_diagonal(call, c.elements, c.rows, c.columns);
    return;
  }
  cpg_array *b = full_factor_at(call, k);
  cpg_array *product = product_of(s, CPG_IN(s, cpg_compact_to_full, &c), b);
  if (!c.permutes) {
    cpg_array *row = cpg_in_iota(s, (cpg_shape){2, {c.rows, 1}});
    cpg_array *on =
        cpg_in_binary(s, CPG_OP_eq, row, cpg_in_iota(s, (cpg_shape){2, {1, c.columns}}));
    on = CPG_IN(s, cpg_repeat, on, &((cpg_shape){2, {cpg_dim(b, 0), cpg_dim(b, 1)}}));
    cpg_array *zero = cpg_in_cast(s, cpg_in_double(s, 0), cpg_real_dtype(cpg_dtype_of(product)));
    product = cpg_in_select(s, on, product, zero);
  }
  while (++k < call->count) product = product_of(s, product, full_factor_at(call, k));
  cpg_return(call, product);
}

static void return_shifted(cpg_call *call, cpg_array *x, const cpg_shape *shifts) {
  if (shifts->rank > cpg_octave_shape(x).rank) cpg_decline(call);
  for (int axis = 0; axis < shifts->rank; axis++)
    x = CPG_IN(&call->scope, cpg_roll, x, axis, shifts->dims[axis]);
  cpg_return(call, x);
}

static cpg_shape shift_of_one_axis(int axis, int64_t shift) {
  cpg_shape shifts = {axis + 1, {0}};
  shifts.dims[axis] = shift;
  return shifts;
}

static void run_circshift(cpg_call *call) {
  cpg_array *x = cpg_expect(call, 2, 3, 1) ? cpg_raw_argument(call, 0) : NULL;
  cpg_shape shifts = {0, {0}};
  if (!x || (cpg_count(x) > 0 && !append_counts(call, 1, &shifts))) return;
  /* Octave takes logical shifts only in some forms. */
  if (cpg_real_dtype_at(call, 1) == CPG_BOOL && shifts.rank > 1) cpg_decline(call);
  if (shifts.rank == 1) {
    shifts = shift_of_one_axis(cpg_axis_or(call, 2, cpg_default_axis(x)), shifts.dims[0]);
  } else if (cpg_count(x) > 0 && (call->count == 3 || shifts.rank == 0)) {
    cpg_decline(call);
  }
  return_shifted(call, x, &shifts);
}

/* The datum is the direction of a shift by half of each length. */
static void run_swap_halves(cpg_call *call) {
  cpg_array *x = cpg_expect(call, 1, 2, 1) ? cpg_raw_argument(call, 0) : NULL;
  const int chosen = cpg_axis_or(call, 1, 0);
  cpg_shape shifts = cpg_octave_shape(x);
  for (int axis = 0; axis < shifts.rank; axis++) shifts.dims[axis] /= INT64_C(2) * call->datum;
  if (call->count == 2) shifts = shift_of_one_axis(chosen, cpg_shape_dim(&shifts, chosen));
  return_shifted(call, x, &shifts);
}

/* The datum is the axis, or -1 if the call may give it. */
static void run_flip(cpg_call *call) {
  cpg_array *x = cpg_expect(call, 1, call->datum < 0 ? 2 : 1, 1) ? cpg_raw_argument(call, 0) : NULL;
  if (!x) return;
  int chosen = 0;
  while (chosen < cpg_rank(x) && cpg_dim(x, chosen) <= 1) chosen++;
  chosen = call->datum < 0 ? cpg_axis_or(call, 1, chosen) : call->datum;
  cpg_span spans[CPG_MAX_RANK];
  for (int axis = 0; axis < cpg_rank(x); axis++) {
    const int64_t length = cpg_dim(x, axis);
    spans[axis] = axis == chosen && length > 1 ? (cpg_span){length - 1, -1, length}
                                               : (cpg_span){0, 1, length};
  }
  cpg_return(call, CPG_IN(&call->scope, cpg_slice, x, spans));
}

const cpg_command cpg_octave_tile_commands[] = {{"repmat", run_repmat, 0, CPG_PLAIN},
                                                {"repeat", run_repeat, 0, CPG_PLAIN},
                                                {"kron", run_kron, 0, CPG_PLAIN},
                                                {"kron", run_compact_kron, 0, CPG_COMPACT},
                                                {"circshift", run_circshift, 0, CPG_PLAIN},
                                                {"fftshift", run_swap_halves, 1, CPG_PLAIN},
                                                {"ifftshift", run_swap_halves, -1, CPG_PLAIN},
                                                {"flip", run_flip, -1, CPG_PLAIN},
                                                {"flipud", run_flip, 0, CPG_PLAIN},
                                                {"fliplr", run_flip, 1, CPG_PLAIN},
                                                {NULL, NULL, 0, CPG_PLAIN}};
