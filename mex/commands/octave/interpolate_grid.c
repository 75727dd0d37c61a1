/* Interpolation along several axes. The terms and their order are Octave's, so that its rounding
 * and its infinities are too. */
#include <math.h>

#include "mex/grids.h"
#include "mex/subscripts.h"
#include "order.h"

enum { MOST_LEVELS = 30 }; /* of refinement */

typedef enum { LINEAR, NEAREST, PCHIP, CUBIC } method;

/* A call, with an entry for each axis of the values. */
typedef struct {
  method how;
  int count; /* of the arguments before the method */
  int rank;
  cpg_array *values, *outside;
  cpg_axis_grid grids[CPG_INTERPOLATION_RANK];
  cpg_array *points[CPG_INTERPOLATION_RANK]; /* they broadcast */
  cpg_shape shape;                           /* of the result */
} request;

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
                             operands + rank + 1, cpg_not_available());
  if (cpg_is_complex(cpg_dtype_of(values)) && CPG_SINCE_OCTAVE(8)) {
    cpg_array *imaginary = CPG_IN(s, cpg_interpolate_linear, cpg_in_unary(s, CPG_OP_imag, values),
                                  rank, operands, operands + rank + 1, cpg_not_available());
    result = cpg_in_binary(s, CPG_OP_complex, result, imaginary);
    result = CPG_IN(s, cpg_let_narrow, result);
  }
  cpg_return(call, result);
}

/* The axis of argument k of a set, which has the first two `swapped` if it follows meshgrid. */
static int axis_of(int k, bool swapped) { return swapped && k < 2 ? 1 - k : k; }

/* The method and the value outside end the arguments. */
static request read_method(cpg_call *call, const char *const *names) {
  request r = {.how = LINEAR, .count = call->count};
  if (call->count > 1 && cpg_is_text(call, call->count - 2))
    r.outside = cpg_read_outside(call, --r.count);
  if (r.count > 0 && cpg_is_text(call, r.count - 1))
    r.how = cpg_option_or(call, --r.count, names, LINEAR);
  return r;
}

static bool has_shape_at(const cpg_call *call, int k, const cpg_shape *shape) {
  cpg_shape own;
  return cpg_value_shape(call->arguments[k], &own) && cpg_same_shape(&own, shape);
}

/* Unless they are `given` first, as vectors or as meshes like the values, they count from 1. */
static void read_grids(cpg_call *call, request *r, bool given, bool swapped) {
  const cpg_shape shape = cpg_octave_shape(r->values);
  if (shape.rank != r->rank) cpg_decline(call);
  for (int k = 0; k < r->rank && cpg_going(call); k++) {
    const int axis = axis_of(k, swapped);
    const bool meshed = given && !cpg_is_vector_at(call, 0);
    int64_t stride = 1;
    for (int before = 0; meshed && before < axis; before++) stride *= shape.dims[before];
    if (shape.dims[axis] < 2 || (meshed ? !has_shape_at(call, k, &shape)
                                        : given && (!cpg_is_vector_at(call, k) ||
                                                    cpg_count_at(call, k) != shape.dims[axis])))
      cpg_decline(call);
    else
      r->grids[axis] = given ? cpg_read_grid(call, k, shape.dims[axis], stride)
                             : cpg_unit_grid(shape.dims[axis]);
  }
}

/* Each axis of the result is then that of one vector of points. */
static void cross_points(cpg_scope *s, request *r) {
  r->shape.rank = r->rank;
  for (int axis = 0; axis < r->rank; axis++) {
    cpg_shape line = {r->rank, {0}};
    r->shape.dims[axis] = cpg_count(r->points[axis]);
    for (int k = 0; k < r->rank; k++) line.dims[k] = k == axis ? r->shape.dims[axis] : 1;
    r->points[axis] = cpg_in_reshape(s, r->points[axis], line);
  }
}

/* The last arguments before the method. If they may be `crossed`, they are vectors. */
static void read_points(cpg_call *call, request *r, bool swapped, bool crossed) {
  for (int k = 0; k < r->rank; k++)
    r->points[axis_of(k, swapped)] = cpg_floating_argument(call, r->count - r->rank + k, false);
  r->shape = cpg_shape_of(r->points[0]);
  for (int axis = 0; axis < r->rank; axis++) {
    if (cpg_count(r->points[axis]) == 0 || !(crossed || cpg_has_size(r->points[axis], r->shape)))
      cpg_decline(call);
    if (!crossed) r->points[axis] = cpg_in_flatten(&call->scope, r->points[axis]);
  }
  if (crossed) cross_points(&call->scope, r);
}

static cpg_array *linear_places(cpg_scope *s, const request *r, cpg_array *const *places) {
  cpg_array *sum = places[r->rank - 1];
  for (int axis = r->rank - 2; axis >= 0; axis--) {
    sum = cpg_in_binary(s, CPG_OP_wrap_times, sum, cpg_in_int64(s, r->grids[axis].count));
    sum = cpg_in_binary(s, CPG_OP_wrap_plus, sum, places[axis]);
  }
  return sum;
}

static cpg_array *nearest(cpg_scope *outer, const request *r) {
  cpg_array *places[CPG_INTERPOLATION_RANK];
  for (int axis = 0; axis < r->rank; axis++) {
    const cpg_axis_grid *grid = &r->grids[axis];
    cpg_scope s = cpg_open_within(outer);
    cpg_array *points = r->points[axis], *cell = cpg_in_cells(&s, grid, points, grid->count - 2);
    cpg_array *next = cpg_in_shifted(&s, cell, 1);
    cpg_array *past = cpg_in_binary(&s, CPG_OP_minus, points, cpg_in_nodes(&s, grid, cell, points));
    cpg_array *left = cpg_in_binary(&s, CPG_OP_minus, cpg_in_nodes(&s, grid, next, points), points);
    cpg_array *place = cpg_in_select(&s, cpg_in_binary(&s, CPG_OP_ge, past, left), next, cell);
    places[axis] = cpg_close_into(outer, &s, place);
  }
  return cpg_in_picked(outer, cpg_in_flatten(outer, r->values), linear_places(outer, r, places));
}

static cpg_array *width_of_cell(cpg_scope *s, const cpg_axis_grid *grid, cpg_array *cell) {
  cpg_array *far = cpg_in_picked(s, grid->nodes, cpg_in_shifted(s, cell, 1));
  return cpg_in_binary(s, CPG_OP_minus, far, cpg_in_picked(s, grid->nodes, cell));
}

/* How far across its cell each point is. */
static cpg_array *part_of_cell(cpg_scope *s, const cpg_axis_grid *grid, cpg_array *points,
                               cpg_array *cell) {
  cpg_array *near = cpg_in_nodes(s, grid, cell, points);
  cpg_array *offset = cpg_in_binary(s, CPG_OP_minus, points, near);
  return grid->nodes ? cpg_in_binary(s, CPG_OP_rdivide, offset, width_of_cell(s, grid, cell))
                     : offset;
}

static cpg_array *bilinear(cpg_scope *s, const request *r) {
  const int64_t rows = r->grids[0].count, offsets[] = {0, rows, 1, rows + 1};
  cpg_array *cells[2], *parts[2], *terms[4];
  for (int axis = 0; axis < 2; axis++) {
    cells[axis] = cpg_in_cells(s, &r->grids[axis], r->points[axis], r->grids[axis].count - 2);
    parts[axis] = part_of_cell(s, &r->grids[axis], r->points[axis], cells[axis]);
  }
  cpg_array *first = linear_places(s, r, cells), *values = cpg_in_flatten(s, r->values);
  for (int k = 0; k < 4; k++) {
    terms[k] = cpg_in_picked(s, values, k == 0 ? first : cpg_in_shifted(s, first, offsets[k]));
    for (int j = 0; j < k; j++)
      if (j == 0 || k == 3) terms[k] = cpg_in_binary(s, CPG_OP_minus, terms[k], terms[j]);
  }
  cpg_array *sum = terms[0];
  for (int k = 1; k < 4; k++) {
    if (k != 2) terms[k] = cpg_in_binary(s, CPG_OP_times, terms[k], parts[1]);
    if (k != 1) terms[k] = cpg_in_binary(s, CPG_OP_times, terms[k], parts[0]);
    sum = cpg_in_binary(s, CPG_OP_plus, sum, terms[k]);
  }
  return sum;
}

/* The weights of the values at a cell's two ends, and then of the slopes there. */
static void hermite_basis(cpg_scope *s, const cpg_axis_grid *grid, cpg_array *points,
                          cpg_array *cell, cpg_array *weights[2][2]) {
  cpg_array *t = part_of_cell(s, grid, points, cell), *square = cpg_in_unary(s, CPG_OP_square, t);
  cpg_array *far =
      cpg_in_binary(s, CPG_OP_minus, cpg_in_binary(s, CPG_OP_times, t, square), square);
  cpg_array *bend = cpg_in_binary(s, CPG_OP_minus, far, square);
  cpg_array *drop = cpg_in_binary(s, CPG_OP_plus, far, bend);
  weights[0][0] = cpg_in_binary(s, CPG_OP_plus, drop, cpg_in_double(s, 1));
  weights[0][1] = cpg_in_unary(s, CPG_OP_uminus, drop);
  weights[1][0] = cpg_in_binary(s, CPG_OP_plus, bend, t);
  weights[1][1] = far;
  if (!grid->nodes) return;
  cpg_array *width = width_of_cell(s, grid, cell);
  for (int end = 0; end < 2; end++)
    weights[1][end] = cpg_in_binary(s, CPG_OP_times, width, weights[1][end]);
}

/* Stored at once, since so much pending work would be cut at a worse place. */
static cpg_array *slopes_along(cpg_scope *s, const request *r, cpg_array *values, int axis) {
  cpg_array *slopes = cpg_in_monotone_slopes(s, cpg_in_all_nodes(s, &r->grids[axis]), values, axis);
  CPG_DO(s, cpg_evaluate(slopes));
  return slopes;
}

static cpg_array *bicubic(cpg_scope *outer, const request *r) {
  cpg_scope s = cpg_open_within(outer);
  cpg_array *across = slopes_along(&s, r, r->values, 1), *down = slopes_along(&s, r, r->values, 0);
  cpg_array *twist = slopes_along(&s, r, down, 1);
  twist = cpg_in_binary(&s, CPG_OP_plus, twist, slopes_along(&s, r, across, 0));
  twist = cpg_in_binary(&s, CPG_OP_times, twist, cpg_in_double(&s, 0.5));
  cpg_array *tables[] = {r->values, across, down, twist}, *cells[2], *weights[2][2][2];
  for (int k = 0; k < 4; k++) tables[k] = cpg_in_flatten(&s, tables[k]);
  for (int axis = 0; axis < 2; axis++) {
    cells[axis] = cpg_in_cells(&s, &r->grids[axis], r->points[axis], r->grids[axis].count - 2);
    hermite_basis(&s, &r->grids[axis], r->points[axis], cells[axis], weights[axis]);
  }
  cpg_array *first = linear_places(&s, r, cells), *sum = cpg_in_double(&s, 0);
  for (int corner = 0; corner < 4; corner++) {
    const int right = corner / 2, below = corner % 2;
    cpg_scope in = cpg_open_within(&s);
    cpg_array *places = cpg_in_shifted(&in, first, below + right * r->grids[0].count);
    for (int k = 0; k < 4; k++) {
      cpg_array *term =
          cpg_in_binary(&in, CPG_OP_times, weights[1][k % 2][right], weights[0][k / 2][below]);
      term = cpg_in_binary(&in, CPG_OP_times, term, cpg_in_picked(&in, tables[k], places));
      sum = cpg_in_binary(&in, CPG_OP_plus, sum, term);
    }
    sum = cpg_close_into(&s, &in, sum);
  }
  return cpg_close_into(outer, &s, sum);
}

static cpg_array *masked_outside(cpg_scope *s, const request *r, cpg_array *result) {
  cpg_array *mask = NULL;
  for (int axis = 0; axis < r->rank; axis++) {
    cpg_array *beyond = cpg_in_outside(s, &r->grids[axis], r->points[axis], false);
    mask = mask ? cpg_in_binary(s, CPG_OP_or, mask, beyond) : beyond;
  }
  return cpg_in_masked(s, result, mask, r->outside);
}

/* Each step of the grid is halved, as often as the second argument says. */
static void refine(cpg_call *call, request *r) {
  const int64_t levels = r->count == 2 ? cpg_integer_or(call, 1, 0) : 1;
  if (levels < 0 || levels > MOST_LEVELS ||
      (r->count == 2 && cpg_real_dtype_at(call, 1) != CPG_FLOAT64))
    cpg_decline(call);
  for (int axis = 0; axis < r->rank && cpg_going(call); axis++) {
    const double last = (double)r->grids[axis].count, count = ldexp(last - 1, (int)levels) + 1;
    const cpg_shape line = {1, {(int64_t)fmin(count, 0x1p62)}};
    r->points[axis] =
        CPG_IN(&call->scope, cpg_range, CPG_FLOAT64, &line, 1, ldexp(1, -(int)levels), last);
  }
  cross_points(&call->scope, r);
}

static void make_rising(cpg_scope *s, request *r) {
  for (int axis = 0; axis < r->rank; axis++) {
    const int64_t count = r->grids[axis].count;
    if (r->grids[axis].survey.sense > 0) continue;
    r->grids[axis] = cpg_reversed_grid(s, r->grids[axis]);
    r->values = CPG_IN(s, cpg_slice_axis, r->values, axis, ((cpg_span){count - 1, -1, count}));
  }
}

static bool is_along(const cpg_call *call, int k, int axis) {
  cpg_shape shape;
  return cpg_value_shape(call->arguments[k], &shape) && shape.rank == 2 &&
         shape.dims[1 - axis] == 1;
}

static void run_interp2(cpg_call *call) {
  /* From Octave 8, "cubic" is a convolution. */
  static const char *const names[] = {"linear", "nearest", "pchip",
                                      CPG_SINCE_OCTAVE(8) ? NULL : "cubic", NULL};
  cpg_scope *s = &call->scope;
  request r = read_method(call, names);
  r.rank = 2;
  if (!cpg_expect(call, 1, 7, 1) || r.count < 1 || r.count == 4 || r.count > 5) cpg_decline(call);
  r.values = cpg_floating_argument(call, r.count == 5 ? 2 : 0, r.how < PCHIP);
  read_grids(call, &r, r.count == 5, true);
  if (!cpg_going(call)) return;
  const int x = r.count - 2, y = r.count - 1;
  if (r.count < 3)
    refine(call, &r);
  else
    read_points(call, &r, true,
                (is_along(call, x, 1) && is_along(call, y, 0)) ||
                    (is_along(call, x, 0) && is_along(call, y, 1)));
  cpg_require_monotonic(call, r.grids, 2);
  if (!cpg_going(call)) return;
  make_rising(s, &r);
  cpg_array *result = r.how == LINEAR    ? bilinear(s, &r)
                      : r.how == NEAREST ? nearest(s, &r)
                                         : bicubic(s, &r);
  cpg_return(call, cpg_in_reshape(s, masked_outside(s, &r, result), r.shape));
}

/* Everything is made as precise as the values. */
static cpg_array *multilinear(cpg_call *call, const request *r) {
  cpg_scope *s = &call->scope;
  const cpg_dtype dtype = cpg_dtype_of(r->values);
  cpg_grid grids[CPG_INTERPOLATION_RANK];
  cpg_array *points[CPG_INTERPOLATION_RANK];
  double outside = cpg_not_available();
  if (cpg_is_complex(dtype)) cpg_decline(call);
  if (r->outside) cpg_read_double(call, call->count - 1, &outside);
  for (int axis = 0; axis < r->rank; axis++) {
    grids[axis] = cpg_in_grid_of(s, &r->grids[axis], dtype);
    points[axis] = cpg_in_cast(s, r->points[axis], dtype);
    if (cpg_count(points[axis]) != cpg_shape_count(&r->shape))
      points[axis] = CPG_IN(s, cpg_broadcast, points[axis], &r->shape);
  }
  return CPG_IN(s, cpg_interpolate_on_grids, r->values, r->rank, grids, points, outside);
}

/* The datum says whether this is interp3, whose first two axes are swapped as in meshgrid. */
static void run_interpn(cpg_call *call) {
  static const char *const names[] = {"linear", "nearest", NULL};
  static const int swapped[] = {1, 0, 2};
  cpg_scope *s = &call->scope;
  request r = read_method(call, names);
  cpg_shape first;
  if (!cpg_expect(call, 3, INT32_MAX, 1) || !cpg_value_shape(call->arguments[0], &first)) {
    cpg_decline(call);
    return;
  }
  const bool has_grids = cpg_is_vector_at(call, 0) || r.count != first.rank + 1;
  r.rank = has_grids ? r.count / 2 : first.rank;
  if ((has_grids && r.count % 2 == 0) || r.rank > CPG_INTERPOLATION_RANK ||
      (call->datum && r.rank != 3))
    cpg_decline(call);
  r.values = cpg_floating_argument(call, has_grids ? r.rank : 0, true);
  read_grids(call, &r, has_grids, call->datum);
  if (!cpg_going(call)) return;
  bool vectors = true, alike = cpg_value_shape(call->arguments[r.count - 1], &first);
  for (int k = r.count - r.rank; k < r.count; k++) {
    vectors &= cpg_is_vector_at(call, k);
    alike = alike && has_shape_at(call, k, &first);
  }
  read_points(call, &r, false, vectors && !alike);
  if (call->datum) {
    const cpg_axis_grid down = r.grids[0];
    r.grids[0] = r.grids[1];
    r.grids[1] = down;
    r.values = CPG_IN(s, cpg_permute, r.values, 3, swapped);
  }
  if (r.how == NEAREST) cpg_require_monotonic(call, r.grids, r.rank);
  cpg_array *result =
      r.how == LINEAR ? multilinear(call, &r) : masked_outside(s, &r, nearest(s, &r));
  result = cpg_in_reshape(s, result, r.shape);
  const cpg_shape shape = cpg_octave_shape(result);
  if (call->datum && !alike && (shape.rank > 2 || cpg_vector_axis(&shape) < 0))
    result = CPG_IN(s, cpg_permute, result, 3, swapped);
  cpg_return(call, result);
}

const cpg_command cpg_octave_interpolate_grid_commands[] = {
    {"__lin_interpn__", run_linear_interpolation, 0, CPG_PLAIN},
    {"interp2", run_interp2, 0, CPG_PLAIN},
    {"interp3", run_interpn, true, CPG_PLAIN},
    {"interpn", run_interpn, false, CPG_PLAIN},
    {NULL, NULL, 0, CPG_PLAIN}};
