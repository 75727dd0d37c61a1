/* The distances between the rows of two matrices. */
#include "kernels/toolboxes/distances.h"
#include "core/graph/steps.h"
#include "core/ops/gradients/rules.h"
#include "cpgpu/toolboxes/neighbours.h"

/* With fewer points on one side, or fewer distances, a thread for each is faster than tiles. */
enum { LEAST_TILED_SIDE = 12, LEAST_TILED = 1 << 15 };

typedef struct {
  cpg_routine alone, tiled;
} routines;

#define TYPED_ROUTINES(name, suffix)                                                               \
  {                                                                                                \
    CPG_ROUTINE(cpg_##name##_distance_##suffix), {                                                 \
      "cpg_" #name "_distances_" #suffix, cpg_##name##_distances_##suffix, CPG_DISTANCE_TEAM, 2    \
    }                                                                                              \
  }
#define ROUTINES(name)                                                                             \
  { TYPED_ROUTINES(name, f32), TYPED_ROUTINES(name, f64) }

static const routines by_term[CPG_TERM_UNEQUAL + 1][2] = {
    [CPG_TERM_SQUARE] = ROUTINES(square),   [CPG_TERM_MAGNITUDE] = ROUTINES(magnitude),
    [CPG_TERM_LARGEST] = ROUTINES(largest), [CPG_TERM_WEIGHTED_SQUARE] = ROUTINES(weighted),
    [CPG_TERM_POWER] = ROUTINES(long),      [CPG_TERM_UNEQUAL] = ROUTINES(unequal)};

static int term_of(const cpg_metric *metric, bool weighted) {
  switch (metric->sum) {
  case CPG_SUM_OF_SQUARES: return weighted ? CPG_TERM_WEIGHTED_SQUARE : CPG_TERM_SQUARE;
  case CPG_SUM_OF_POWERS:
    return metric->power == 1 && !weighted ? CPG_TERM_MAGNITUDE : CPG_TERM_POWER;
  case CPG_LARGEST_GAP: return CPG_TERM_LARGEST;
  case CPG_SUM_OF_UNEQUAL: return CPG_TERM_UNEQUAL;
  case CPG_SUM_OF_CANBERRA: return CPG_TERM_CANBERRA;
  case CPG_SUM_OF_CHI_SQUARE: return CPG_TERM_CHI_SQUARE;
  default: return CPG_TERM_SHANNON;
  }
}

static void describe_distances(cpg_job *job) {
  cpg_describe(job, 0, job->in[0].dtype,
               (cpg_shape){2, {cpg_dim(job->in[0].array, 0), cpg_dim(job->in[1].array, 0)}});
}

static void run_distances(cpg_scope *s, const cpg_job *job) {
  const cpg_metric *metric = job->parameters;
  const int64_t rows = job->out[0].shape.dims[0], columns = job->out[0].shape.dims[1];
  const void *weights = job->input_count > 2 ? job->in[2].data : NULL;
  const int term = term_of(metric, weights != NULL);
  const bool in_double = job->in[0].dtype == CPG_FLOAT64;
  const routines *chosen = &by_term[term > CPG_TERM_UNEQUAL ? CPG_TERM_POWER : term][in_double];
  const int side = CPG_DISTANCE_SIDE * (in_double ? CPG_DISTANCE_OWN_f64 : CPG_DISTANCE_OWN_f32);
  const int64_t tiles = cpg_divide_up(rows, side) * cpg_divide_up(columns, side);
  const cpg_word words[] = {{.in = job->in[0].data},
                            {.in = job->in[1].data},
                            {.in = weights},
                            {.out = job->out[0].data},
                            {.i64 = rows},
                            {.i64 = columns},
                            {.i64 = cpg_dim(job->in[0].array, 1)},
                            {.i64 = term},
                            {.f64 = metric->power},
                            {.f64 = metric->scale},
                            {.i64 = metric->root}};
  if (cpg_least(rows, columns) >= LEAST_TILED_SIDE && rows * columns >= LEAST_TILED &&
      tiles <= INT32_MAX)
    CPG_IN_ROUTINE(s, &chosen->tiled, tiles, words);
  else
    CPG_IN_ROUTINE(s, &chosen->alone, rows * columns, words);
}

static bool is_matrix(const cpg_array *x) {
  for (int axis = 2; axis < cpg_rank(x); axis++)
    if (cpg_dim(x, axis) != 1) return false;
  return true;
}

cpg_status cpg_distances(const cpg_metric *metric, cpg_array *x, cpg_array *y, cpg_array *weights,
                         cpg_array **out) {
  CPG_PRIMITIVE(distances, "distances", sizeof *metric, 1, describe_distances, run_distances,
                CPG_STEP_OF("distances"));
  cpg_array *inputs[] = {x, y, weights};
  const int count = weights ? 3 : 2;
  for (int k = 0; k < count; k++) {
    CPG_TRY(cpg_settle(inputs[k]));
    const cpg_dtype dtype = cpg_dtype_of(inputs[k]);
    if (dtype != cpg_dtype_of(x) || (dtype != CPG_FLOAT32 && dtype != CPG_FLOAT64))
      return CPG_FAIL(CPG_ERROR_TYPE, "points and weights must be real, and all single or double");
  }
  if (!is_matrix(x) || !is_matrix(y) || cpg_dim(x, 1) != cpg_dim(y, 1) ||
      (weights && cpg_count(weights) != cpg_dim(x, 1)))
    return CPG_FAIL(CPG_ERROR_ARGUMENT, "points and weights must have the same number of columns");
  cpg_scope s = cpg_open_scope();
  const cpg_bracket bracket = cpg_begin_rule();
  cpg_array *result = cpg_in_call(&s, &distances, metric, NULL, count, inputs);
  cpg_end_looking(bracket);
  if (cpg_is_traced(x) || cpg_is_traced(y) || cpg_is_traced(weights))
    result = cpg_in_traced_distances(&s, result, metric, x, y, weights);
  return cpg_close_scope(&s, result, out);
}
