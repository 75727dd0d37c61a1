/* Linear interpolation on grids. */
#include <math.h>

#include "mex/subscripts.h"
#include "order.h"

static const union {
  uint64_t bits;
  double value;
} not_available = {0x7FF840F440000000U};

/* __lin_interpn__ (grid, ..., values, points, ...), which interpn calls. */
static void run_linear_interpolation(cpg_call *call) {
  enum { MOST = 2 * CPG_INTERPOLATION_RANK + 1 };
  cpg_array *operands[MOST] = {NULL};
  if (!cpg_expect(call, 3, MOST, 1)) return;
  if (call->count % 2 == 0) cpg_decline(call);
  const int rank = call->count / 2;
  for (int k = 0; k < call->count; k++) operands[k] = cpg_shaped_argument(call, k);
  if (!cpg_going(call)) return;
  const bool single = cpg_real_dtype(cpg_dtype_of(operands[rank])) == CPG_FLOAT32;
  const cpg_shape shape = cpg_shape_of(operands[rank + 1]);
  cpg_scope *s = &call->scope;
  cpg_array *values = operands[rank];
  for (int k = 0; k < call->count; k++) {
    cpg_array *x = operands[k];
    if (k > rank && !cpg_has_size(x, shape)) cpg_decline(call);
    CPG_DO(s, cpg_settle(x));
    if (cpg_is_complex(cpg_dtype_of(x))) x = cpg_in_unary(s, CPG_OP_real, x);
    operands[k] = cpg_in_cast(s, x, single ? CPG_FLOAT32 : CPG_FLOAT64);
  }
  cpg_array *result = CPG_IN(s, cpg_interpolate_linear, operands[rank], rank, operands,
                             operands + rank + 1, not_available.value);
  if (cpg_is_complex(cpg_dtype_of(values)) && CPG_SINCE_OCTAVE(8)) {
    cpg_array *imaginary = CPG_IN(s, cpg_interpolate_linear, cpg_in_unary(s, CPG_OP_imag, values),
                                  rank, operands, operands + rank + 1, not_available.value);
    result = cpg_in_binary(s, CPG_OP_complex, result, imaginary);
    result = CPG_IN(s, cpg_let_narrow, result);
  }
  cpg_return(call, result);
}

enum { GRID_X, GRID_Y, VALUES, POINTS_X, POINTS_Y, METHOD, OUTSIDE };

/* NULL unless it is real, floating and full. */
static cpg_array *real_argument(cpg_call *call, int k) {
  const cpg_value_kind kind = cpg_kind_at(call, k);
  if (kind != CPG_VALUE_DEVICE && kind != CPG_VALUE_FULL && kind != CPG_VALUE_RANGE) return NULL;
  cpg_array *x = cpg_argument(call, k);
  return x && (cpg_dtype_of(x) == CPG_FLOAT32 || cpg_dtype_of(x) == CPG_FLOAT64) ? x : NULL;
}

static cpg_array *run_of(cpg_scope *s, cpg_array *vector, int64_t start, int64_t count) {
  return CPG_IN(s, cpg_slice, vector, &((cpg_span){start, 1, count}));
}

static cpg_array *steps_of(cpg_scope *s, cpg_array *grid) {
  const int64_t count = cpg_count(grid) - 1;
  return cpg_in_binary(s, CPG_OP_minus, run_of(s, grid, 1, count), run_of(s, grid, 0, count));
}

/* 1 or -1 for a grid that strictly rises or falls, and otherwise a number between, or NaN. */
static void find_senses(cpg_call *call, cpg_array *const *grids, double *senses) {
  if (!cpg_going(call)) return;
  cpg_scope s = cpg_open_scope();
  cpg_array *sums[2];
  for (int k = 0; k < 2; k++) {
    cpg_array *signs = cpg_in_unary(&s, CPG_OP_sign, steps_of(&s, grids[k]));
    sums[k] =
        cpg_in_flatten(&s, cpg_in_reduce_all(&s, CPG_SUM, cpg_in_cast(&s, signs, CPG_FLOAT64)));
  }
  cpg_check(call,
            cpg_close_and_read(&s, CPG_IN(&s, cpg_concatenate, 0, 2, sums), CPG_FLOAT64, senses));
  for (int k = 0; k < 2; k++) senses[k] /= (double)(cpg_count(grids[k]) - 1);
}

typedef struct {
  cpg_array *cell, *part, *is_outside;
} position;

static position locate(cpg_scope *s, cpg_array *grid, cpg_array *points) {
  const int64_t last = cpg_count(grid) - 1;
  const cpg_dtype dtype = cpg_dtype_of(grid) == CPG_FLOAT32 ? CPG_FLOAT32 : cpg_dtype_of(points);
  cpg_array *table = cpg_in_cast(s, grid, dtype), *keys = cpg_in_cast(s, points, dtype);
  cpg_array *cell = CPG_IN(s, cpg_search, table, keys), *one = cpg_in_int64(s, 1);
  cell = cpg_in_binary(s, CPG_OP_min, cell, cpg_in_int64(s, last));
  cell = cpg_in_binary(s, CPG_OP_wrap_minus, cpg_in_binary(s, CPG_OP_max, cell, one), one);
  cpg_array *near = cpg_in_take(s, grid, 0, cell);
  cpg_array *far = cpg_in_take(s, grid, 0, cpg_in_binary(s, CPG_OP_wrap_plus, cell, one));
  cpg_array *offset = cpg_in_binary(s, CPG_OP_minus, points, near);
  cpg_array *before = cpg_in_binary(s, CPG_OP_lt, points, run_of(s, grid, 0, 1));
  cpg_array *after = cpg_in_binary(s, CPG_OP_gt, points, run_of(s, grid, last, 1));
  return (position){
      cell, cpg_in_binary(s, CPG_OP_rdivide, offset, cpg_in_binary(s, CPG_OP_minus, far, near)),
      cpg_in_binary(s, CPG_OP_or, before, after)};
}

/* The terms and their order are Octave's, so that its rounding and its infinities are too. */
static cpg_array *blend(cpg_scope *s, cpg_array *values, position across, position down) {
  const int64_t rows = cpg_dim(values, 0), offsets[] = {0, rows, 1, rows + 1};
  cpg_array *first = cpg_in_linear_places(s, down.cell, across.cell, rows), *terms[4];
  values = cpg_in_flatten(s, values);
  for (int k = 0; k < 4; k++) {
    cpg_array *at = cpg_in_binary(s, CPG_OP_wrap_plus, first, cpg_in_int64(s, offsets[k]));
    terms[k] = cpg_in_take(s, values, 0, at);
    for (int j = 0; j < k; j++)
      if (j == 0 || k == 3) terms[k] = cpg_in_binary(s, CPG_OP_minus, terms[k], terms[j]);
  }
  cpg_array *sum = terms[0];
  for (int k = 1; k < 4; k++) {
    if (k != 2) terms[k] = cpg_in_binary(s, CPG_OP_times, terms[k], across.part);
    if (k != 1) terms[k] = cpg_in_binary(s, CPG_OP_times, terms[k], down.part);
    sum = cpg_in_binary(s, CPG_OP_plus, sum, terms[k]);
  }
  return sum;
}

/* The grids become vectors. False if the sizes are any but the usual ones. */
static bool take_grids(cpg_scope *s, cpg_array **given) {
  const cpg_shape shape = cpg_octave_shape(given[VALUES]);
  if (shape.rank > 2 || shape.dims[0] < 2 || shape.dims[1] < 2 || cpg_count(given[POINTS_X]) < 2 ||
      !cpg_has_size(given[POINTS_Y], cpg_shape_of(given[POINTS_X])))
    return false;
  const bool meshed = cpg_has_size(given[GRID_X], shape) && cpg_has_size(given[GRID_Y], shape);
  for (int k = GRID_X; k <= GRID_Y; k++) {
    const cpg_shape own = cpg_octave_shape(given[k]), line = {1, {shape.dims[1 - k]}};
    if (!meshed &&
        (own.rank > 2 || cpg_vector_axis(&own) < 0 || cpg_count(given[k]) != line.dims[0]))
      return false;
    const int64_t stride = meshed && k == GRID_X ? shape.dims[0] : 1;
    given[k] = CPG_IN(s, cpg_strided, given[k], &line, 0, &stride);
  }
  return s->status == CPG_OK;
}

static cpg_array *bilinear(cpg_call *call, cpg_array **given, cpg_array *outside) {
  cpg_scope *s = &call->scope;
  double senses[2] = {0, 0};
  position at[2];
  if (!take_grids(s, given)) return NULL;
  find_senses(call, given, senses);
  if (fabs(senses[0]) != 1 || fabs(senses[1]) != 1) return NULL;
  cpg_span spans[2];
  for (int k = GRID_X; k <= GRID_Y; k++) {
    const int64_t length = cpg_count(given[k]);
    spans[1 - k] = (cpg_span){senses[k] < 0 ? length - 1 : 0, (int64_t)senses[k], length};
    cpg_array *rising = CPG_IN(s, cpg_slice, given[k], &spans[1 - k]);
    at[k] = locate(s, rising, cpg_in_flatten(s, given[POINTS_X + k]));
  }
  cpg_array *sum = blend(s, CPG_IN(s, cpg_slice, given[VALUES], spans), at[GRID_X], at[GRID_Y]);
  cpg_array *mask = cpg_in_binary(s, CPG_OP_or, at[GRID_X].is_outside, at[GRID_Y].is_outside);
  sum = cpg_in_select(s, mask, cpg_in_cast(s, outside, cpg_dtype_of(sum)), sum);
  return cpg_in_reshape(s, sum, cpg_shape_of(given[POINTS_X]));
}

/* The commonest call of interp2, which loops make for each slice of a volume. It takes one wait,
 * where Octave's own code takes five. Any other call, and an invalid one, gives false. */
static void run_bilinear(cpg_call *call) {
  cpg_array *given[METHOD], *outside = NULL, *result = NULL;
  bool suits = call->count == METHOD ||
               (call->count <= OUTSIDE + 1 && cpg_is_option(call, METHOD, "linear"));
  for (int k = 0; k < METHOD && suits; k++) suits = (given[k] = real_argument(call, k)) != NULL;
  if (suits)
    outside = call->count > OUTSIDE ? real_argument(call, OUTSIDE)
                                    : cpg_in_double(&call->scope, not_available.value);
  /* What a single value does to the class of the result depends on the version of Octave. */
  if (outside && cpg_count(outside) == 1 && cpg_dtype_of(outside) == CPG_FLOAT64)
    result = bilinear(call, given, outside);
  if (result)
    cpg_return(call, result);
  else
    cpg_return_bool(call, false);
}

const cpg_command cpg_octave_interpolate_commands[] = {
    {"__lin_interpn__", run_linear_interpolation, 0, CPG_PLAIN},
    {"bilinear", run_bilinear, 0, CPG_PLAIN},
    {NULL, NULL, 0, CPG_PLAIN}};
