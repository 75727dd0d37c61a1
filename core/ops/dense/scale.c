/* Scaling before a factorisation. LAPACK guards its own squares against overflow and underflow;
 * NVIDIA's libraries promise nothing of the kind, so they are given numbers near 1. */
#include "kernels/routines/scale.h"
#include "core/ops/gradients/rules.h"
#include "steps.h"

/* That of the larger part, which cannot overflow as a magnitude can. */
static cpg_array *sizes_of(cpg_scope *s, cpg_array *x) {
  if (!cpg_has_parts(x)) return cpg_in_unary(s, CPG_OP_abs, x);
  return cpg_in_binary(s, CPG_OP_max, cpg_in_unary(s, CPG_OP_abs, cpg_in_unary(s, CPG_OP_real, x)),
                       cpg_in_unary(s, CPG_OP_abs, cpg_in_unary(s, CPG_OP_imag, x)));
}

static cpg_array *above(cpg_scope *s, cpg_array *x, double bound) {
  return cpg_in_binary(s, CPG_OP_gt, x, cpg_in_real_like(s, bound, x));
}

cpg_array *cpg_in_is_extreme(cpg_scope *s, cpg_array *x) {
  return cpg_in_with(s, CPG_OP_eq, cpg_in_unary(s, CPG_OP_scale_kind, x), CPG_EXTREME);
}

/* The largest of these is the kind of all. A page of small numbers must show among ordinary ones,
 * so there any small element but zero counts as large. */
static cpg_array *kinds_of(cpg_scope *s, cpg_array *a) {
  cpg_array *kinds = cpg_in_unary(s, CPG_OP_scale_kind, a);
  if (cpg_stopped(s) || cpg_count(a) == cpg_dim(a, 0) * cpg_dim(a, 1)) return kinds;
  cpg_array *of_small = cpg_in_binary(s, CPG_OP_plus, above(s, sizes_of(s, a), 0),
                                      cpg_in_real_like(s, CPG_ORDINARY, a));
  return cpg_in_select(s, above(s, kinds, CPG_SMALL), kinds, of_small);
}

cpg_scale_kind cpg_in_survey(cpg_scope *s, cpg_scope *in, cpg_array *a, cpg_array *marks,
                             bool *marked) {
  enum { MARK = CPG_LARGE + 1 };
  const cpg_bracket bracket = cpg_begin_rule();
  cpg_array *kinds = kinds_of(in, a);
  if (marks)
    kinds = cpg_in_binary(in, CPG_OP_plus, kinds, cpg_in_with(in, CPG_OP_times, marks, MARK));
  const int worst = (int)cpg_in_value_of(s, in, cpg_in_reduce_all(in, CPG_MAX, kinds));
  cpg_end_looking(bracket);
  if (marked) *marked = worst >= MARK;
  return (cpg_scale_kind)(worst < CPG_EXTREME ? worst % MARK : worst - worst % CPG_EXTREME);
}

cpg_scale_kind cpg_in_scale_kind(cpg_scope *s, cpg_array *a) {
  cpg_scope in = cpg_open_inside(s);
  return cpg_in_survey(s, &in, a, NULL, NULL);
}

cpg_array *cpg_in_largest_size(cpg_scope *s, cpg_array *x) {
  cpg_scope in = cpg_open_inside(s);
  cpg_array *most = cpg_in_real_like(&in, cpg_is_single(x) ? FLT_MAX : DBL_MAX, x);
  cpg_array *sizes =
      cpg_in_select(&in, cpg_in_unary(&in, CPG_OP_isfinite, x), sizes_of(&in, x), most);
  return cpg_in_result_of(s, &in, cpg_in_reduce_all(&in, CPG_MAX, sizes));
}

/* `top` and `lift` are in halves of the exponents whose squares are safe. */
static const struct {
  bool by_page, widens, keeps;
  int top, lift;
} rules[] = {[CPG_FOR_SPECTRUM] = {true, false, false, 0, 1},
             [CPG_FOR_WIDE_SPECTRUM] = {true, true, false, 0, 1},
             [CPG_FOR_REFLECTION] = {false, false, true, 2, 2},
             [CPG_BY_COLUMN] = {false, false, true, 2, 0},
             [CPG_BY_PAGE] = {true, false, true, 2, 0}};

/* The elements that share a factor, and the strips that a routine's indices take of them. */
typedef struct {
  int64_t length, parts, strip, strips;
} groups;

static groups groups_of(const cpg_array *x, cpg_dtype dtype, cpg_scaling scaling) {
  enum { STRIP = 512 };
  const bool by_page = rules[scaling].by_page;
  groups g = {cpg_dim(x, 0) * (by_page ? cpg_dim(x, 1) : 1), cpg_is_complex(dtype) ? 2 : 1, 1, 0};
  if (cpg_started_backend()->wants_strips) g.strip = by_page ? STRIP : g.length * g.parts;
  g.strips = cpg_divide_up(g.length * g.parts, g.strip);
  return g;
}

void cpg_describe_copy(cpg_job *job) {
  const cpg_scaling scaling = *(const cpg_scaling *)job->parameters;
  const cpg_array *x = job->in[0].array;
  cpg_dtype dtype = job->in[0].dtype;
  if (rules[scaling].widens) dtype = cpg_is_complex(dtype) ? CPG_COMPLEX128 : CPG_FLOAT64;
  cpg_describe(job, CPG_COPY, dtype, cpg_shape_of(x));
  cpg_describe(
      job, CPG_FACTORS, cpg_real_dtype(dtype),
      cpg_paged_shape(x, scaling != CPG_UNSCALED, rules[scaling].by_page ? 1 : cpg_dim(x, 1)));
  cpg_describe(job, CPG_INFO, CPG_INT32, cpg_paged_shape(x, 1, 1));
  if (scaling == CPG_UNSCALED) job->out[CPG_COPY].start = &job->in[0];
}

cpg_matrices cpg_in_fill_copy(cpg_scope *s, const cpg_job *job) {
  const cpg_scaling scaling = *(const cpg_scaling *)job->parameters;
  const cpg_array *x = job->in[0].array;
  const cpg_job_result *copy = &job->out[CPG_COPY];
  const bool single = job->out[CPG_FACTORS].dtype == CPG_FLOAT32;
  const groups g = groups_of(x, copy->dtype, scaling);
  const int64_t half = CPG_SQUARE_SAFE(single) / 2;
  const cpg_word words[] = {{.in = job->in[0].data},
                            {.i64 = cpg_is_single(x)},
                            {.out = copy->data},
                            {.i64 = single},
                            {.out = job->out[CPG_FACTORS].data},
                            {.in = job->in[1].data},
                            {.in = job->in[2].data},
                            {.i64 = g.parts},
                            {.i64 = g.length * g.parts},
                            {.i64 = g.strip},
                            {.i64 = g.strips},
                            {.i64 = rules[scaling].top * half},
                            {.i64 = rules[scaling].lift * half},
                            {.i64 = rules[scaling].keeps}};
  if (!copy->start) CPG_RUN(s, cpg_scale_groups, cpg_count(x) / g.length * g.strips, words);
  return cpg_matrices_of(x, copy->dtype, copy->data);
}

/* The largest and the least size in each group, which share a pass. For each index of the routine
 * to read its whole group costs less than that launch if groups are short or few. */
static void find_range(cpg_scope *outer, cpg_array *x, cpg_scaling scaling, cpg_array **range) {
  enum { ALWAYS_SHORT = 16, LONGEST_SHORT = 256, MOST_READS = 1 << 22 };
  const groups g = groups_of(x, cpg_dtype_of(x), scaling);
  if (g.strips == 1 || g.length <= ALWAYS_SHORT ||
      (g.length <= LONGEST_SHORT && cpg_count(x) <= MOST_READS / g.length))
    return;
  cpg_scope scope = cpg_open_scope(), *s = &scope;
  CPG_DO(s, cpg_data(x, &(const void *){NULL}));
  cpg_array *sizes =
      sizes_of(s, cpg_in_reshape(s, x, cpg_matrix_shape(g.length, cpg_count(x) / g.length)));
  cpg_array *present =
      cpg_in_select(s, above(s, sizes, 0), sizes, cpg_in_real_like(s, INFINITY, x));
  range[1] = cpg_in_also(outer, cpg_in_reduce(s, CPG_MIN, present, 0));
  range[0] = cpg_in_result_of(outer, s, cpg_in_reduce(s, CPG_MAX, sizes, 0));
}

void cpg_in_factorise(cpg_scope *s, const cpg_primitive *primitive, const void *parameters,
                      cpg_array *x, cpg_array **results) {
  const cpg_scaling scaling = *(const cpg_scaling *)parameters;
  cpg_array *range[2] = {NULL, NULL};
  CPG_DO(s, cpg_check_matrix_size(x));
  CPG_DO(s, cpg_get_backend(&(const cpg_backend *){NULL}));
  if (scaling != CPG_UNSCALED && !cpg_stopped(s)) find_range(s, x, scaling, range);
  results[CPG_COPY] = CPG_IN_CALL(s, primitive, parameters, results + 1, x, range[0], range[1]);
  CPG_DO(s, cpg_evaluate(results[CPG_COPY]));
  if (scaling == CPG_UNSCALED) results[CPG_FACTORS] = NULL;
}

static void run_scaling(cpg_scope *s, const cpg_job *job) { cpg_in_fill_copy(s, job); }

cpg_array *cpg_in_rescaled(cpg_scope *s, cpg_array *x, cpg_scaling scaling, cpg_array **factors) {
  CPG_PRIMITIVE(scale, "scale", sizeof scaling, CPG_OWN_RESULTS, cpg_describe_copy, run_scaling,
                CPG_STEP_OF("a factorisation"));
  cpg_array *results[CPG_OWN_RESULTS];
  cpg_in_factorise(s, &scale, &scaling, x, results);
  *factors = results[CPG_FACTORS];
  return results[CPG_COPY];
}

cpg_array *cpg_in_unscaled(cpg_scope *s, cpg_array *x, cpg_array *factors) {
  return factors ? cpg_in_binary(s, CPG_OP_rdivide, x, factors) : x;
}
