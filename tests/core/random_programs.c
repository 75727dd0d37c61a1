/* Seeded random programs of views, broadcasts, reductions and writes, against plain loops. The
 * values are small whole numbers, so every order of summation gives the same bits. */
#include "check.h"
#include "cpgpu.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { VARIABLES = 6, RANK = 3, MOST_COUNT = 60000 };

typedef struct {
  cpg_array *array;
  cpg_shape shape;
  double *values;
} variable;

static variable variables[VARIABLES];
static uint64_t state;
static int64_t longest;

static int64_t below(int64_t limit) {
  state = state * 6364136223846793005U + 1442695040888963407U;
  return (int64_t)((state >> 33) % (uint64_t)limit);
}

static int64_t count_of(const variable *x) { return cpg_shape_count(&x->shape); }

static variable blank(cpg_shape shape) {
  return (variable){NULL, shape, calloc((size_t)cpg_shape_count(&shape) + 1, sizeof(double))};
}

static void clear(variable *x) {
  cpg_release(x->array);
  free(x->values);
  *x = (variable){0};
}

static int64_t coordinate(const cpg_shape *shape, int64_t linear, int axis) {
  for (int k = 0; k < axis; k++) linear /= shape->dims[k];
  return linear % shape->dims[axis];
}

/* The place in `shape` of element `linear` of the slice `spans`. */
static int64_t place_in(const cpg_shape *shape, const cpg_span *spans, int64_t linear) {
  int64_t place = 0, stride = 1;
  for (int axis = 0; axis < RANK; axis++) {
    place += stride * (spans[axis].start + linear % spans[axis].count * spans[axis].step);
    linear /= spans[axis].count;
    stride *= shape->dims[axis];
  }
  return place;
}

static variable uploaded(cpg_shape shape) {
  variable x = blank(shape);
  for (int64_t k = 0; k < count_of(&x); k++) x.values[k] = (double)below(9) - 3;
  CHECK_OK(cpg_upload(CPG_FLOAT64, &shape, x.values, &x.array));
  return x;
}

static variable fresh(void) {
  return uploaded((cpg_shape){RANK, {1 + below(longest), 1 + below(longest), 1 + below(3)}});
}

/* Spans with the lengths of `wanted`, which fit, or else with any. */
static cpg_shape random_spans(const cpg_shape *shape, const cpg_shape *wanted, cpg_span *spans) {
  cpg_shape region = {.rank = RANK};
  for (int axis = 0; axis < RANK; axis++) {
    const int64_t length = shape->dims[axis];
    const int64_t count = wanted ? wanted->dims[axis] : (below(2) ? length : 1 + below(length));
    const int64_t step = count > 1 && below(2) ? 1 + below((length - 1) / (count - 1)) : 1;
    const int64_t start = below(length - (count - 1) * step);
    spans[axis] = below(4) ? (cpg_span){start, step, count}
                           : (cpg_span){start + (count - 1) * step, -step, count};
    region.dims[axis] = count;
  }
  return region;
}

static variable sliced_to(const variable *x, const cpg_shape *wanted) {
  cpg_span spans[RANK];
  variable y = blank(random_spans(&x->shape, wanted, spans));
  for (int64_t k = 0; k < count_of(&y); k++) y.values[k] = x->values[place_in(&x->shape, spans, k)];
  CHECK_OK(cpg_slice(x->array, spans, &y.array));
  return y;
}

static variable sliced(const variable *x) { return sliced_to(x, NULL); }

/* Some variable's elements in `shape`, or with `broadcasts` in one that broadcasts to it. */
static variable shaped_like(cpg_shape shape, bool broadcasts) {
  const variable *x = &variables[below(VARIABLES)];
  for (int axis = 0; axis < RANK; axis++) {
    if (broadcasts && (below(5) == 0 || x->shape.dims[axis] < shape.dims[axis]))
      shape.dims[axis] = 1;
    if (x->shape.dims[axis] < shape.dims[axis] && !broadcasts) return uploaded(shape);
  }
  return sliced_to(x, &shape);
}

static variable permuted(const variable *x) {
  static const int orders[][RANK] = {{1, 0, 2}, {2, 0, 1}, {0, 2, 1}, {2, 1, 0}};
  const int *order = orders[below(4)];
  const int64_t *dims = x->shape.dims, strides[] = {1, dims[0], dims[0] * dims[1]};
  variable y = blank((cpg_shape){RANK, {dims[order[0]], dims[order[1]], dims[order[2]]}});
  for (int64_t k = 0; k < count_of(&y); k++) {
    int64_t place = 0;
    for (int axis = 0; axis < RANK; axis++)
      place += coordinate(&y.shape, k, axis) * strides[order[axis]];
    y.values[k] = x->values[place];
  }
  CHECK_OK(cpg_permute(x->array, RANK, order, &y.array));
  return y;
}

static variable reshaped(const variable *x) {
  cpg_shape shape = {RANK, {1, 1, 1}};
  int64_t left = count_of(x);
  for (int64_t factor = 2; left > 1; factor++)
    for (; left % factor == 0; left /= factor) shape.dims[below(RANK)] *= factor;
  variable y = blank(shape);
  memcpy(y.values, x->values, (size_t)count_of(x) * sizeof(double));
  CHECK_OK(cpg_reshape(x->array, &shape, &y.array));
  return y;
}

static double broadcast_at(const variable *x, const cpg_shape *shape, int64_t linear) {
  cpg_span spans[RANK];
  for (int axis = 0; axis < RANK; axis++)
    spans[axis] = (cpg_span){0, x->shape.dims[axis] > 1, shape->dims[axis]};
  return x->values[place_in(&x->shape, spans, linear)];
}

/* min (x - other, 5) or abs (x + other), held to at most 5. */
static variable combined(const variable *x) {
  variable other = below(4) ? shaped_like(x->shape, true) : permuted(x);
  cpg_shape shape;
  if (cpg_broadcast_shapes(&x->shape, &other.shape, &shape) != CPG_OK ||
      cpg_shape_count(&shape) > MOST_COUNT)
    return other;
  variable y = blank(shape);
  for (int64_t k = 0; k < count_of(&y); k++)
    y.values[k] = fmin(fabs(broadcast_at(x, &shape, k) - broadcast_at(&other, &shape, k)), 7);
  cpg_scope s = cpg_open_scope();
  cpg_array *gap =
      cpg_in_unary(&s, CPG_OP_abs, cpg_in_binary(&s, CPG_OP_minus, x->array, other.array));
  CHECK_OK(cpg_close_scope(&s, cpg_in_binary(&s, CPG_OP_min, gap, cpg_in_double(&s, 7)), &y.array));
  clear(&other);
  return y;
}

/* real (sqrt (x .* abs (x))), which is complex on the way if an element is negative. */
static variable rooted(const variable *x) {
  variable y = blank(x->shape);
  for (int64_t k = 0; k < count_of(&y); k++) y.values[k] = fmax(fmin(x->values[k], 9), 0);
  cpg_scope s = cpg_open_scope();
  cpg_array *small = cpg_in_binary(&s, CPG_OP_min, x->array, cpg_in_double(&s, 9));
  cpg_array *square = cpg_in_binary(&s, CPG_OP_times, small, cpg_in_unary(&s, CPG_OP_abs, small));
  cpg_array *root = cpg_in_unary(&s, CPG_OP_real, cpg_in_unary(&s, CPG_OP_sqrt, square));
  CHECK_OK(cpg_close_scope(&s, root, &y.array));
  return y;
}

static variable reduced(const variable *x) {
  static const cpg_reduction reductions[] = {CPG_SUM, CPG_MAX, CPG_ARGMAX};
  const cpg_reduction reduction = reductions[below(3)];
  const int axis = (int)below(RANK);
  cpg_shape shape = x->shape;
  shape.dims[axis] = 1;
  variable y = blank(shape);
  for (int64_t k = 0; k < count_of(&y); k++) {
    cpg_span line[RANK];
    for (int j = 0; j < RANK; j++) line[j] = (cpg_span){coordinate(&shape, k, j), 1, 1};
    line[axis].count = x->shape.dims[axis];
    double sum = 0, best = -INFINITY, where = 0;
    for (int64_t j = 0; j < line[axis].count; j++) {
      const double value = x->values[place_in(&x->shape, line, j)];
      sum += value;
      if (value > best) best = value, where = (double)j;
    }
    y.values[k] = reduction == CPG_SUM ? sum : (reduction == CPG_MAX ? best : where);
  }
  cpg_scope s = cpg_open_scope();
  cpg_array *result = cpg_in_cast(&s, cpg_in_reduce(&s, reduction, x->array, axis), CPG_FLOAT64);
  CHECK_OK(cpg_close_scope(&s, result, &y.array));
  return y;
}

static variable taken(const variable *x) {
  const int axis = (int)below(RANK);
  int64_t places[8];
  cpg_shape shape = x->shape;
  shape.dims[axis] = 1 + below(count_of(x) < MOST_COUNT / 8 ? 8 : 1);
  for (int k = 0; k < 8; k++) places[k] = below(x->shape.dims[axis]);
  variable y = blank(shape);
  for (int64_t k = 0; k < count_of(&y); k++) {
    cpg_span point[RANK];
    for (int j = 0; j < RANK; j++) point[j] = (cpg_span){coordinate(&shape, k, j), 1, 1};
    point[axis].start = places[point[axis].start];
    y.values[k] = x->values[place_in(&x->shape, point, 0)];
  }
  cpg_scope s = cpg_open_scope();
  cpg_array *indices =
      CPG_IN(&s, cpg_upload, CPG_INT64, &(cpg_shape){1, {shape.dims[axis]}}, places);
  CHECK_OK(cpg_close_scope(&s, cpg_in_take(&s, x->array, axis, indices), &y.array));
  return y;
}

static variable joined(const variable *x) {
  const int axis = (int)below(RANK), count = count_of(x) < MOST_COUNT / 6 ? 1 + (int)below(6) : 1;
  cpg_shape shape = x->shape;
  shape.dims[axis] *= count;
  variable y = blank(shape), parts[6];
  cpg_array *arrays[6];
  cpg_span spans[RANK];
  for (int j = 0; j < RANK; j++) spans[j] = (cpg_span){0, 1, x->shape.dims[j]};
  for (int part = 0; part < count; part++, spans[axis].start += spans[axis].count) {
    parts[part] = below(2) ? sliced_to(x, &x->shape) : shaped_like(x->shape, false);
    arrays[part] = parts[part].array;
    for (int64_t k = 0; k < count_of(x); k++)
      y.values[place_in(&shape, spans, k)] = parts[part].values[k];
  }
  CHECK_OK(cpg_concatenate(axis, count, arrays, &y.array));
  for (int part = 0; part < count; part++) clear(&parts[part]);
  return y;
}

static variable shared(const variable *x) {
  variable y = blank(x->shape);
  memcpy(y.values, x->values, (size_t)count_of(x) * sizeof(double));
  y.array = cpg_retain(x->array);
  return y;
}

static void assign(variable *x) {
  cpg_span spans[RANK];
  const cpg_shape region = random_spans(&x->shape, NULL, spans);
  variable value = below(2) ? sliced_to(x, &region)
                            : shaped_like(below(2) ? region : (cpg_shape){RANK, {1, 1, 1}}, false);
  for (int64_t k = 0; k < cpg_shape_count(&region); k++)
    x->values[place_in(&x->shape, spans, k)] = value.values[k % count_of(&value)];
  CHECK_OK(cpg_assign(&x->array, spans, value.array));
  clear(&value);
}

static void scatter(variable *x) {
  const int64_t places[] = {below(count_of(x)), count_of(x) - 1};
  const int64_t count = places[0] == places[1] ? 1 : 2;
  variable value = shaped_like((cpg_shape){RANK, {count, 1, 1}}, true);
  for (int64_t k = 0; k < count; k++) x->values[places[k]] = value.values[k % count_of(&value)];
  cpg_array *indices = NULL;
  CHECK_OK(cpg_upload(CPG_INT64, &(cpg_shape){1, {count}}, places, &indices));
  CHECK_OK(cpg_scatter(&x->array, indices, value.array));
  cpg_release(indices);
  clear(&value);
}

static bool agrees(const variable *x) {
  variable got = blank(x->shape);
  const cpg_shape shape = cpg_shape_of(x->array);
  bool same = CHECK(cpg_same_shape(&shape, &x->shape)) && CHECK_OK(cpg_settle(x->array)) &&
              CHECK_OK(cpg_download(x->array, CPG_FLOAT64, got.values));
  for (int64_t k = 0; same && k < count_of(x); k++) same = CHECK(got.values[k] == x->values[k]);
  clear(&got);
  return same;
}

/* Sibling reductions, over a variable and over work on it that another variable holds. */
static void reduce_family(void) {
  variable family[3];
  family[0] = combined(&variables[0]);
  const uint64_t same_axis = state;
  family[1] = reduced(&variables[0]);
  state = same_axis;
  family[2] = reduced(&family[0]);
  for (int k = 0; k < 3; k++) {
    clear(&variables[k + 1]);
    variables[k + 1] = family[k];
  }
}

static bool run_statement(void) {
  static variable (*const makers[])(const variable *) = {sliced,   permuted, reshaped, combined,
                                                         combined, combined, rooted,   reduced,
                                                         taken,    joined,   shared};
  variable *target = &variables[below(VARIABLES)];
  const int64_t choice = below(40);
  if (choice < 2) return agrees(target);
  if (choice < 3) return CHECK_OK(cpg_wait());
  if (choice < 11) {
    (choice < 9 ? assign : scatter)(target);
    return true;
  }
  if (choice >= 37) {
    reduce_family();
    return agrees(&variables[2]);
  }
  variable value = choice < 14 ? fresh() : shared(&variables[below(VARIABLES)]);
  for (int64_t steps = 1 + below(3); steps > 0; steps--) {
    const variable next = makers[below(sizeof makers / sizeof *makers)](&value);
    clear(&value);
    value = next;
  }
  clear(target);
  *target = value;
  cpg_end_statement();
  return true;
}

/* RANDOM_PROGRAMS multiplies their number, for a longer search by hand. */
static void run_programs(int programs, int64_t longest_axis) {
  const char *more = getenv("RANDOM_PROGRAMS");
  longest = longest_axis;
  for (long seed = 0; seed < programs * (more ? strtol(more, NULL, 10) : 1); seed++) {
    state = (uint64_t)(seed * 1000 + longest);
    bool good = true;
    for (int k = 0; k < VARIABLES; k++) variables[k] = fresh();
    for (int k = 0; k < 30 && good; k++) good = run_statement();
    for (int k = 0; k < VARIABLES; k++) {
      good = good && agrees(&variables[k]);
      clear(&variables[k]);
    }
    if (!CHECK(good && cpg_get_stats().bytes_in_use == 0)) {
      fprintf(stderr, "seed %ld, axes to %ld: %s\n", seed, (long)longest, cpg_last_error());
      return;
    }
  }
}

static void small_arrays(void) { run_programs(6, 6); }
static void arrays_of_several_blocks(void) { run_programs(6, 140); }

int main(void) {
  RUN(small_arrays);
  RUN(arrays_of_several_blocks);
  return check_summary();
}
