/* cp.gradient. */
#include "mex/numpy.h"

/* From so many elements, the ends and the weights are stored first. In one kernel, each element
 * would compute them all, and divisions would cost more than memory does. */
enum { FEWEST_TO_STORE_ENDS = 1 << 16 };
enum { FIRST, MIDDLE, LAST, PARTS };

typedef struct {
  cpg_scope *s;
  cpg_array *f;
  int axis, order;
  int64_t length;
  /* One step with no axes, or else the `length - 1` between the coordinates, along the axis. */
  cpg_array *steps;
  bool is_weak; /* the step is a host scalar */
} differencing;

static cpg_array *binary(cpg_scope *s, cpg_operation operation, cpg_array *a, cpg_array *b) {
  return CPG_IN(s, cpg_numpy_binary, operation, a, b);
}

#define PLUS(a, b) binary(d->s, CPG_OP_plus, a, b)
#define MINUS(a, b) binary(d->s, CPG_OP_minus, a, b)
#define TIMES(a, b) binary(d->s, CPG_OP_times, a, b)
#define OVER(a, b) binary(d->s, CPG_OP_rdivide, a, b)
#define NUMBER(value) cpg_in_cast(d->s, cpg_in_double(d->s, value), cpg_dtype_of(d->steps))

static cpg_array *along(cpg_scope *s, cpg_array *x, int axis, int64_t start, int64_t count) {
  cpg_span spans[CPG_MAX_RANK];
  if (!x) return NULL;
  for (int k = 0; k < cpg_rank(x); k++) spans[k] = (cpg_span){0, 1, cpg_dim(x, k)};
  spans[axis] = (cpg_span){start, 1, count};
  return CPG_IN(s, cpg_slice, x, spans);
}

static bool is_large(const differencing *d) { return cpg_count(d->f) >= FEWEST_TO_STORE_ENDS; }

/* What has been computed from the steps, as it meets F. */
static cpg_array *factor(const differencing *d, cpg_array *x) {
  if (!x || !d->is_weak) return x;
  return cpg_in_cast(d->s, x, cpg_promote_weak(cpg_dtype_of(d->f), cpg_dtype_of(x)));
}

/* The slopes of the parabola through three neighbours, as weights on them. */
static void find_weights(const differencing *d, int part, int64_t start, int64_t count,
                         cpg_array **weights) {
  if (cpg_rank(d->steps) == 0) {
    static const double ends[PARTS][3] = {[FIRST] = {-1.5, 2, -0.5}, [LAST] = {0.5, -2, 1.5}};
    for (int k = 0; k < 3; k++) weights[k] = factor(d, OVER(NUMBER(ends[part][k]), d->steps));
    return;
  }
  cpg_array *p = along(d->s, d->steps, d->axis, start, count);
  cpg_array *q = along(d->s, d->steps, d->axis, start + 1, count);
  cpg_array *both = PLUS(p, q), *zero = NUMBER(0);
  cpg_array *before = part == FIRST ? PLUS(TIMES(NUMBER(2), p), q) : q;
  cpg_array *at = part == MIDDLE ? MINUS(q, p) : part == FIRST ? both : MINUS(zero, both);
  cpg_array *after = part == LAST ? PLUS(TIMES(NUMBER(2), q), p) : p;
  weights[0] = OVER(part == LAST ? before : MINUS(zero, before), TIMES(p, both));
  weights[1] = OVER(at, TIMES(p, q));
  weights[2] = OVER(part == FIRST ? MINUS(zero, after) : after, TIMES(q, both));
}

static cpg_array *weighted_part(const differencing *d, int part, int64_t start, int64_t count) {
  cpg_array *weights[3], *sum = NULL;
  find_weights(d, part, start, count, weights);
  for (int k = 0; k < 3; k++) {
    if (part == MIDDLE && is_large(d)) CPG_DO(d->s, cpg_evaluate(weights[k]));
    cpg_array *term = TIMES(weights[k], along(d->s, d->f, d->axis, start + k, count));
    sum = k == 0 ? term : PLUS(sum, term);
  }
  return sum;
}

static cpg_array *slopes_of_part(const differencing *d, int part) {
  const bool is_even = cpg_rank(d->steps) == 0;
  const int apart = part == MIDDLE ? 2 : d->order;
  const int64_t start = part == LAST ? d->length - 1 - apart : 0;
  const int64_t count = part == MIDDLE ? d->length - 2 : 1;
  if (apart == 2 && !(is_even && part == MIDDLE)) return weighted_part(d, part, start, count);
  cpg_array *step = is_even ? d->steps : along(d->s, d->steps, d->axis, start, 1);
  cpg_array *rise = MINUS(along(d->s, d->f, d->axis, start + apart, count),
                          along(d->s, d->f, d->axis, start, count));
  return OVER(rise, factor(d, part == MIDDLE ? TIMES(NUMBER(2), step) : step));
}

static cpg_array *slopes(const differencing *d) {
  const cpg_dtype dtype = cpg_promote_weak(cpg_dtype_of(d->f), CPG_FLOAT64);
  cpg_array *parts[PARTS];
  int count = 0;
  for (int part = FIRST; part < PARTS; part++) {
    if (part == MIDDLE && d->length == 2) continue;
    cpg_scope inner = cpg_open_within(d->s);
    differencing within = *d;
    within.s = &inner;
    cpg_array *x = slopes_of_part(&within, part);
    x = cpg_close_into(d->s, &inner, CPG_IN(&inner, cpg_numpy_cast, x, dtype));
    if (part != MIDDLE && is_large(d)) CPG_DO(d->s, cpg_evaluate(x));
    parts[count++] = x;
  }
  return CPG_IN(d->s, cpg_concatenate, d->axis, count, parts);
}

/* Coordinates that are evenly spaced give one step, which takes a wait to find out. */
static cpg_array *steps_between(const differencing *d, cpg_array *coordinates) {
  cpg_array *steps = MINUS(along(d->s, coordinates, 0, 1, d->length - 1),
                           along(d->s, coordinates, 0, 0, d->length - 1));
  cpg_array *first = cpg_in_reshape(d->s, along(d->s, steps, 0, 0, 1), (cpg_shape){0});
  cpg_array *all = cpg_in_reduce_all(d->s, CPG_ALL, binary(d->s, CPG_OP_eq, steps, first));
  bool is_even = false;
  CPG_DO(d->s, cpg_download(all, CPG_BOOL, &is_even));
  cpg_shape shape = {.rank = cpg_rank(d->f)};
  for (int k = 0; k < shape.rank; k++) shape.dims[k] = k == d->axis ? d->length - 1 : 1;
  return is_even ? first : cpg_in_reshape(d->s, steps, shape);
}

/* `k` is the place of the spacing, or -1. */
static void return_slopes(cpg_call *call, differencing d, int k, bool is_wanted) {
  cpg_dtype weak = CPG_FLOAT64;
  d.is_weak = k < 0 || cpg_is_weak(call, k, &weak);
  cpg_array *given = k < 0 ? NULL : cpg_numpy_operand(call, k);
  if (given && (cpg_rank(given) > 1 || (cpg_rank(given) == 1 && cpg_count(given) != d.length)))
    cpg_refuse(call, "a spacing must be a step, or the %lld coordinates of its axis",
               (long long)d.length);
  if (!cpg_going(call) || !is_wanted) return;
  cpg_scope s = cpg_open_scope();
  const cpg_dtype dtype =
      d.is_weak ? cpg_promote(weak, CPG_FLOAT64) : cpg_promote_weak(cpg_dtype_of(given), weak);
  d.s = &s;
  d.steps = given ? cpg_in_cast(&s, given, dtype) : cpg_in_double(&s, 1);
  if (d.steps && cpg_rank(d.steps) == 1) d.steps = steps_between(&d, d.steps);
  cpg_return_numpy(call, cpg_close_into(&call->scope, &s, d.steps ? slopes(&d) : NULL));
}

static void run_gradient(cpg_call *call) {
  static const char *const keywords[] = {"axis", "edge_order", NULL};
  int places[2], leading = 1;
  while (leading < call->count && !cpg_is_text(call, leading)) leading++;
  if (!cpg_find_keywords(call, leading, keywords, places)) return;
  cpg_array *f = cpg_numpy_operand(call, 0);
  if (!f) return;
  cpg_shape axes = {.rank = cpg_rank(f)}, order = {1, {1}};
  for (int k = 0; k < axes.rank; k++) axes.dims[k] = k;
  if (!cpg_read_tuple(call, places[0], "\"axis\"", &axes) ||
      !cpg_normalize_axes(call, &axes, cpg_rank(f)) ||
      !cpg_read_tuple(call, places[1], "\"edge_order\"", &order))
    return;
  if (order.rank != 1 || order.dims[0] < 1 || order.dims[0] > 2)
    cpg_refuse(call, "\"edge_order\" must be 1 or 2");
  const int spacings = leading - 1;
  const cpg_array *only = spacings == 1 ? cpg_numpy_operand(call, 1) : NULL;
  if (spacings > 0 && spacings != axes.rank && !(only && cpg_rank(only) == 0))
    cpg_refuse(call, "give one step, or a spacing for each of the %d axes", axes.rank);
  if (call->wanted > axes.rank) cpg_refuse(call, "there are only %d axes", axes.rank);
  if (cpg_is_integer(cpg_dtype_of(f))) f = cpg_in_cast(&call->scope, f, CPG_FLOAT64);
  for (int k = 0; k < axes.rank && cpg_going(call); k++) {
    const int axis = (int)axes.dims[k];
    const differencing d = {
        .f = f, .axis = axis, .order = (int)order.dims[0], .length = cpg_dim(f, axis)};
    if (d.length <= d.order) cpg_refuse(call, "each axis needs at least %d elements", d.order + 1);
    return_slopes(call, d,
                  spacings == 0   ? -1
                  : spacings == 1 ? 1
                                  : 1 + k,
                  k == 0 || k < call->wanted);
  }
}

const cpg_command cpg_numpy_gradient_commands[] = {{"cp.gradient", run_gradient, 0, CPG_NUMPY},
                                                   {NULL, NULL, 0, CPG_PLAIN}};
