/* Numbering connected regions. */
#include "core/graph/steps.h"
#include "cpgpu/toolboxes/regions.h"
#include "kernels/toolboxes/labels.h"

_Static_assert(CPG_LABEL_AXES == CPG_MOST_REGION_AXES &&
                   CPG_LABEL_LINE(CPG_LABEL_LINES) <= CPG_ROUTINE_WORDS,
               "every axis and line needs its words");

typedef struct {
  cpg_word back, traits;
} neighbouring_line;

/* The lines are too many to be a parameter of fixed size, so the calls that need them count. */
typedef struct {
  int holders;
  bool has_runs;
  CPG_LIST(neighbouring_line) lines;
} neighbourhood;

static void hold_neighbourhood(const void *parameters, int change) {
  neighbourhood *near = *(neighbourhood *const *)parameters;
  if ((near->holders += change) > 0) return;
  free(near->lines.items);
  free(near);
}

/* Adds the line that has this number in the structure, unless it is never inside the array. */
static bool add_line(neighbourhood *near, const cpg_shape *shape, int64_t number, uint64_t steps) {
  neighbouring_line line = {{.i64 = 0}, {.u64 = steps | (near->has_runs ? CPG_LABEL_RUNS : 0)}};
  int64_t stride = shape->dims[0];
  for (int axis = 1; axis < shape->rank; stride *= shape->dims[axis++], number /= 3) {
    const int64_t step = number % 3 - 1;
    if (step == 0) continue;
    if (shape->dims[axis] == 1) return true;
    line.back.i64 -= step * stride;
    line.traits.u64 |= CPG_LABEL_FACE(axis, step > 0);
  }
  return steps == 0 || CPG_PUSH(near->lines, line);
}

/* The structure is symmetric, so the lines before its middle one say everything. */
static bool list_lines(neighbourhood *near, const cpg_shape *shape, const bool *neighbours) {
  int64_t lines = 1;
  for (int axis = 1; axis < shape->rank; axis++) lines *= 3;
  const int64_t middle = lines / 2;
  near->has_runs = !neighbours || neighbours[3 * middle];
  for (int64_t apart = 1; !neighbours && apart < lines; apart *= 3)
    if (!add_line(near, shape, middle - apart, CPG_LABEL_STEP(0))) return false;
  for (int64_t number = 0; neighbours && number < middle; number++) {
    uint64_t steps = 0;
    for (int step = -1; step <= 1; step++)
      if (neighbours[3 * number + 1 + step]) steps |= CPG_LABEL_STEP(step);
    if (!add_line(near, shape, number, steps)) return false;
  }
  return true;
}

static void describe_leaders(cpg_job *job) {
  const cpg_array *mask = job->in[0].array;
  cpg_describe(job, 0, cpg_count(mask) < INT32_MAX - 1 ? CPG_INT32 : CPG_INT64, cpg_shape_of(mask));
}

static void run_first_elements(cpg_scope *s, const cpg_job *job) {
#define WIDTHS(name)                                                                               \
  { CPG_ROUTINE(name##_i32), CPG_ROUTINE(name##_i64) }
  static const cpg_routine start[] = WIDTHS(cpg_start_regions), unite[] = WIDTHS(cpg_unite_regions),
                           read[] = WIDTHS(cpg_read_roots);
#undef WIDTHS
  const neighbourhood *near = *(neighbourhood *const *)job->parameters;
  const cpg_array *mask = job->in[0].array;
  const int64_t count = cpg_count(mask);
  const bool wide = job->out[0].dtype == CPG_INT64;
  cpg_word words[CPG_LABEL_LINE(CPG_LABEL_LINES)] = {
      {.in = job->in[0].data},
      {.out = cpg_in_scratch(s, job->out[0].dtype, count)},
      {.i64 = near->has_runs}};
  for (int axis = 0; axis < CPG_LABEL_AXES; axis++)
    words[CPG_LABEL_LENGTH(axis)].i64 = cpg_dim(mask, axis);
  CPG_IN_ROUTINE(s, &start[wide], count, words);
  words[2].i64 = cpg_rank(mask);
  for (int first = 0; first < near->lines.count; first += CPG_LABEL_LINES) {
    words[3].i64 = cpg_least(CPG_LABEL_LINES, near->lines.count - first);
    memcpy(&words[CPG_LABEL_LINE(0)], &near->lines.items[first],
           (size_t)words[3].i64 * sizeof(neighbouring_line));
    CPG_IN_ROUTINE(s, &unite[wide], count, words);
  }
  words[2].out = job->out[0].data;
  CPG_IN_ROUTINE(s, &read[wide], count, words);
}

static void run_winners(cpg_scope *s, const cpg_job *job) {
  enum { MOST_CALLS = 1 << 18 }; /* so that a round with no work left costs little */
  const cpg_array *mask = job->in[0].array;
  const int64_t count = cpg_count(mask), rows = cpg_dim(mask, 0);
  const int64_t slots = cpg_divide_up(rows, 2) * (count / rows);
  const int64_t calls = cpg_least(slots, MOST_CALLS);
  cpg_word words[] = {{.in = job->in[0].data},
                      {.out = cpg_in_scratch(s, CPG_INT32, count)},
                      {.i64 = rows},
                      {.i64 = *(const bool *)job->parameters},
                      {.out = cpg_in_scratch(s, CPG_UINT64, 2 * count)},
                      {.out = cpg_in_scratch(s, CPG_INT32, calls)},
                      {.out = cpg_in_scratch(s, CPG_INT32, slots)},
                      {.out = cpg_in_scratch(s, CPG_INT32, slots)},
                      {.out = cpg_in_scratch(s, CPG_UINT64, slots)},
                      {.out = cpg_in_scratch(s, CPG_INT64, 1)},
                      {.i64 = 1},
                      {.i64 = slots},
                      {.i64 = calls},
                      {.out = job->out[0].data},
                      {.out = cpg_in_scratch(s, CPG_INT32, slots)}};
  CPG_RUN(s, cpg_start_meetings, slots, words);
  CPG_RUN(s, cpg_list_meetings, calls, words);
  for (int64_t trees = slots;; trees /= 2, words[10].i64++) {
    CPG_RUN(s, cpg_offer_meetings, calls, words);
    if (trees == 1) break;
    CPG_RUN(s, cpg_join_at_meetings, calls, words);
  }
  CPG_RUN(s, cpg_read_winners, count, words);
}

/* Closes the scope. A region's number is the count of the leaders up to its own. */
static cpg_status number_leaders(cpg_scope *s, cpg_array *leaders, cpg_array **labels,
                                 cpg_array **count) {
  const cpg_dtype dtype = cpg_dtype_of(leaders);
  const int64_t size = cpg_count(leaders);
  cpg_array *zero = cpg_in_cast(s, cpg_in_double(s, 0), dtype);
  if (size == 0) return cpg_close_with_pair(s, leaders, labels, zero, count);
  cpg_scope inner = cpg_open_inside(s);
  cpg_array *own = cpg_in_iota(&inner, cpg_vector_shape(size));
  cpg_array *places = cpg_in_cast(&inner, cpg_in_flatten(&inner, leaders), CPG_INT64);
  cpg_array *leads = cpg_in_cast(&inner, cpg_in_binary(&inner, CPG_OP_eq, places, own), dtype);
  cpg_array *numbers = cpg_in_also(s, CPG_IN(&inner, cpg_scan, CPG_WRAPPING_SUM, leads, 0));
  cpg_array *is_inside = cpg_in_with_int(&inner, CPG_OP_ge, places, 0);
  cpg_array *each = cpg_in_select(&inner, is_inside, cpg_in_take(&inner, numbers, 0, places), zero);
  each = cpg_in_result_of(s, &inner, cpg_in_reshape(&inner, each, cpg_shape_of(leaders)));
  cpg_array *last = cpg_in_reshape(s, cpg_in_part(s, numbers, 0, size - 1, 1), (cpg_shape){0});
  return cpg_close_with_pair(s, each, labels, last, count);
}

cpg_status cpg_label_regions(cpg_array *mask, const bool *neighbours, cpg_array **labels,
                             cpg_array **count) {
  CPG_PRIMITIVE(leaders, "label", sizeof(neighbourhood *), 1, describe_leaders, run_first_elements,
                .hold = hold_neighbourhood);
  if (cpg_dtype_of(mask) != CPG_BOOL) return CPG_FAIL(CPG_ERROR_TYPE, "a mask must be logical");
  const cpg_shape shape = cpg_with_length(cpg_shape_of(mask), 0, cpg_dim(mask, 0));
  if (shape.rank > CPG_LABEL_AXES)
    return CPG_FAIL(CPG_ERROR_LIMIT, "the array may have at most %d axes", CPG_LABEL_AXES);
  neighbourhood *near = calloc(1, sizeof *near);
  if (!near) return CPG_FAIL_HOST_MEMORY();
  near->holders = 1;
  cpg_scope s = cpg_open_scope();
  if (!list_lines(near, &shape, cpg_rank(mask) > 0 ? neighbours : NULL))
    s.status = CPG_FAIL_HOST_MEMORY();
  cpg_array *found = CPG_IN_CALL(&s, &leaders, &near, NULL, mask);
  hold_neighbourhood(&near, -1);
  return number_leaders(&s, found, labels, count);
}

cpg_status cpg_label_as_bwlabel(cpg_array *mask, bool corners, cpg_array **labels,
                                cpg_array **count) {
  CPG_PRIMITIVE(leaders, "label", sizeof corners, 1, describe_leaders, run_winners);
  if (cpg_dtype_of(mask) != CPG_BOOL) return CPG_FAIL(CPG_ERROR_TYPE, "a mask must be logical");
  if (cpg_count(mask) >= INT32_MAX - 1)
    return CPG_FAIL(CPG_ERROR_LIMIT, "the image must have fewer than 2^31 - 2 elements");
  cpg_scope s = cpg_open_scope();
  return number_leaders(&s, CPG_IN_CALL(&s, &leaders, &corners, NULL, mask), labels, count);
}
