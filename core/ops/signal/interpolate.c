/* Linear interpolation on a grid, and the linear system of a spline. */
#include "kernels/routines/interpolate.h"
#include "core/graph/steps.h"
#include "core/ops/gradients/rules.h"

_Static_assert(CPG_INTERPOLATION_RANK == CPG_INTERPOLATE_AXES &&
                   CPG_INTERPOLATE_GRID(CPG_INTERPOLATE_AXES) <= CPG_ROUTINE_WORDS,
               "every axis needs its words");

/* `x` must turn out to have this type and count. */
static cpg_status accept_operand(cpg_array *x, cpg_dtype dtype, int64_t count) {
  CPG_TRY(cpg_settle(x));
  if (cpg_dtype_of(x) != dtype)
    return CPG_FAIL(CPG_ERROR_TYPE, "an operand is not %s", cpg_dtype_name(dtype));
  return cpg_count(x) == count ? CPG_OK : CPG_FAIL(CPG_ERROR_SHAPE, "the operands' sizes disagree");
}

static void run_tridiagonal(cpg_scope *s, const cpg_job *job) {
  const cpg_lines lines = cpg_lines_along(job->in[0].array, 0);
  const int64_t chunks = cpg_divide_up(lines.length, CPG_TRIDIAGONAL_CHUNK);
  cpg_word words[7] = {
      {.in = job->in[1].data}, {.in = job->in[0].data}, {.i64 = lines.length}, {.i64 = chunks}};
  words[4].out = cpg_in_scratch(s, CPG_FLOAT64, lines.length);
  words[5].out = cpg_in_scratch(s, CPG_FLOAT64, lines.length * lines.outer);
  words[6].out = job->out[0].data;
  CPG_RUN(s, cpg_tridiagonal_eliminate, chunks * lines.outer, words);
  CPG_RUN(s, cpg_tridiagonal_substitute, chunks * lines.outer, words);
}

cpg_status cpg_solve_tridiagonal(cpg_array *bands, cpg_array *right, cpg_array **out) {
  CPG_PRIMITIVE(solve, "tridiagonal_solve", 0, 1, cpg_describe_as_input, run_tridiagonal,
                .derivative = &cpg_tridiagonal_derivative);
  CPG_TRY(accept_operand(bands, CPG_FLOAT64, 3 * cpg_dim(right, 0)));
  CPG_TRY(accept_operand(right, CPG_FLOAT64, cpg_count(right)));
  cpg_scope s = cpg_open_scope();
  return cpg_close_scope(&s, CPG_IN_CALL(&s, &solve, NULL, NULL, right, bands), out);
}

typedef struct {
  double outside;
  bool replaces_na;
  unsigned even; /* a bit for each axis */
} interpolation;

/* The inputs are the points and the grid of each axis, and then the values. */
static void run_interpolation(cpg_scope *s, const cpg_job *job) {
#define REALS(name)                                                                                \
  { CPG_ROUTINE(name##_f32), CPG_ROUTINE(name##_f64) }
  static const cpg_routine routines[][2] = {REALS(cpg_interpolate_linear),
                                            REALS(cpg_interpolate_bilinear),
                                            REALS(cpg_interpolate_trilinear)};
#undef REALS
  const interpolation *given = job->parameters;
  const int rank = job->input_count / 2;
  const bool single = job->in[0].dtype == CPG_FLOAT32;
  const cpg_job_input *in = job->in, *values = &job->in[job->input_count - 1];
  cpg_word words[CPG_INTERPOLATE_GRID(CPG_INTERPOLATE_AXES)] = {
      {.in = values->data}, {.out = job->out[0].data}, {.f64 = given->outside}, {.i64 = rank}};
  if (single) words[2] = (cpg_word){.f32 = cpg_cast_f64_f32(given->outside)};
  words[4].i64 = given->even << 1 | given->replaces_na;
  for (int axis = 0; axis < rank; axis++, in += 2) {
    words[CPG_INTERPOLATE_POINTS(axis)].in = in[0].data;
    words[CPG_INTERPOLATE_GRID(axis)].in = in[1].data;
    words[CPG_INTERPOLATE_LENGTH(axis)].i64 = cpg_dim(values->array, axis);
  }
  CPG_IN_ROUTINE(s, &routines[rank == 2 || rank == 3 ? rank - 1 : 0][!single],
                 cpg_count(job->in[0].array), words);
}

static cpg_status interpolate(cpg_array *values, int rank, const cpg_grid *grids,
                              cpg_array *const *points, interpolation given, cpg_array **out) {
  CPG_PRIMITIVE(linear, "interpolate", sizeof given, 1, cpg_describe_as_input, run_interpolation,
                CPG_STEP_OF("an interpolation"));
  if (rank < 1 || rank > CPG_INTERPOLATION_RANK)
    return CPG_FAIL(CPG_ERROR_LIMIT, "a grid must have 1 to %d axes", CPG_INTERPOLATION_RANK);
  const cpg_dtype dtype = cpg_dtype_of(values) == CPG_FLOAT32 ? CPG_FLOAT32 : CPG_FLOAT64;
  cpg_array *inputs[2 * CPG_INTERPOLATION_RANK + 1];
  int count = 0;
  int64_t nodes = 1;
  for (int axis = 0; axis < rank; axis++) {
    const int64_t length = cpg_dim(values, axis);
    if (length < 2) return CPG_FAIL(CPG_ERROR_SHAPE, "a grid needs two nodes on each axis");
    CPG_TRY(accept_operand(inputs[count++] = points[axis], dtype, cpg_count(points[0])));
    inputs[count++] = grids[axis].nodes;
    if (grids[axis].nodes) CPG_TRY(accept_operand(grids[axis].nodes, dtype, length));
    given.even |= (unsigned)grids[axis].is_even << axis;
    nodes *= length;
  }
  CPG_TRY(accept_operand(inputs[count++] = values, dtype, nodes));
  cpg_scope s = cpg_open_scope();
  const cpg_bracket bracket = cpg_begin_rule();
  cpg_array *y = cpg_in_call(&s, &linear, &given, NULL, count, inputs);
  cpg_end_looking(bracket);
  bool is_traced = false;
  for (int k = 0; k < count; k++) is_traced |= cpg_is_traced(inputs[k]);
  if (is_traced) y = cpg_in_traced_interpolation(&s, y, values, rank, grids, points);
  return cpg_close_scope(&s, y, out);
}

cpg_status cpg_interpolate_on_grids(cpg_array *values, int rank, const cpg_grid *grids,
                                    cpg_array *const *points, double outside, cpg_array **out) {
  return interpolate(values, rank, grids, points, (interpolation){outside, true, 0}, out);
}

cpg_status cpg_interpolate_linear(cpg_array *values, int rank, cpg_array *const *grids,
                                  cpg_array *const *points, double outside, cpg_array **out) {
  cpg_grid unknown[CPG_INTERPOLATION_RANK];
  for (int axis = 0; axis < rank && axis < CPG_INTERPOLATION_RANK; axis++)
    unknown[axis] = (cpg_grid){grids[axis], false};
  return interpolate(values, rank, unknown, points, (interpolation){outside, false, 0}, out);
}
