/* Sorting. The back end sorts one sequence of unsigned keys; the rest is reduced to that. */
#include <math.h>

#include "core/device/order.h"
#include "core/ops/gradients/rules.h"
#include "core/ops/pieces.h"
#include "keys.h"

/* Up to this length, comparing every pair is faster than the passes of a radix sort. */
enum { LONGEST_COUNTED = 96 };
/* From this length, the wait to learn that there is no NaN pays. */
enum { LEAST_PLAIN = 1 << 15 };
/* Many statements usually follow before a sort's result is read. From this length it outlasts them,
 * so it starts at once. */
enum { LEAST_EAGER = 1 << 21 };

static const cpg_routine encode = CPG_ROUTINE(cpg_sort_encode);

/* The words of the routines. */
typedef union {
  struct {
    const void *in;
    int64_t bytes, kind, length, several_lines;
    uint64_t lowest;
    int64_t bits;
    uint64_t flip;
    int64_t key_bytes;
    void *keys, *origins;
    int64_t holds;
    void *sorted, *places;
    int64_t run;
  };
  cpg_word words[CPG_SORT_WORDS];
} sort_job;

static int bits_for(uint64_t highest) { return highest ? 64 - __builtin_clzll(highest) : 1; }

static cpg_status too_long(void) {
  return CPG_FAIL(CPG_ERROR_LIMIT, "cannot sort more than 2^32 elements at once");
}

static void run_radix_sort(cpg_scope *s, cpg_sorting *sorting, sort_job *job) {
  CPG_DO(s, CPG_LAUNCH("radix sort", order->sort(sorting)));
  job->keys = sorting->keys[0];
  job->origins = sorting->places[0];
}

/* All lines are sorted as one, with the line's number leading the key. Where that does not fit, a
 * second sort by the line's number follows. Leaves the keys and the origins in the job. */
static void sort_by_radix(cpg_scope *s, sort_job *job, int64_t lines, bool wants_origins) {
  const int line_bits = lines > 1 ? bits_for((uint64_t)lines - 1) : 0;
  const bool at_once = job->bits + line_bits <= 64;
  cpg_sorting sorting = {.count = job->length * lines,
                         .bits = (int)job->bits + (at_once ? line_bits : 0)};
  sorting.key_bytes = sorting.bits > 32 ? 8 : 4;
  /* The key of a zero or a NaN does not tell its bits. */
  const bool needs_origins = wants_origins || job->kind == CPG_KEY_FLOATING || !at_once;
  if (needs_origins && sorting.count > (1LL << 32)) CPG_DO(s, too_long());
  for (int k = 0; k < 2; k++) {
    sorting.keys[k] = cpg_in_scratch(s, sorting.bits > 32 ? CPG_UINT64 : CPG_UINT32, sorting.count);
    if (needs_origins) sorting.places[k] = cpg_in_scratch(s, CPG_UINT32, sorting.count);
  }
  job->key_bytes = sorting.key_bytes;
  job->keys = sorting.keys[0];
  job->origins = sorting.places[0];
  job->holds = CPG_HOLDS_VALUE | (at_once && lines > 1 ? CPG_HOLDS_LINE : 0);
  CPG_IN_ROUTINE(s, &encode, sorting.count, job->words);
  run_radix_sort(s, &sorting, job);
  if (!at_once) {
    job->holds = CPG_HOLDS_LINE;
    sorting.key_bytes = 4;
    sorting.bits = line_bits;
    CPG_RUN(s, cpg_sort_encode_lines, sorting.count, job->words);
    run_radix_sort(s, &sorting, job);
  }
}

static cpg_status sort_at_once(sort_job job, int64_t lines) {
  const int64_t count = job.length * lines;
  cpg_scope s = cpg_open_scope();
  job.several_lines = lines > 1;
  if (job.length > LONGEST_COUNTED) {
    sort_by_radix(&s, &job, lines, job.places != NULL);
    CPG_RUN(&s, cpg_sort_decode, count, job.words);
  } else {
    job.key_bytes = 8;
    job.keys = cpg_in_scratch(&s, CPG_UINT64, count);
    CPG_IN_ROUTINE(&s, &encode, count, job.words);
    CPG_RUN(&s, cpg_sort_by_counting, count, job.words);
  }
  return cpg_close_scope(&s, NULL, NULL);
}

static void order_run(cpg_scope *s, void *line, int64_t first, int64_t count) {
  sort_job job = *(const sort_job *)line;
  uint32_t *origins = (uint32_t *)job.origins + first;
  job.in = (const char *)job.in + first * job.bytes;
  job.length = count;
  sort_by_radix(s, &job, 1, true);
  CPG_DO(s, cpg_started_backend()->copy(origins, job.origins, (size_t)count * sizeof *origins));
}

/* Slower, but it works in under 6 bytes for each element, where a radix sort takes up to 24. */
static void sort_by_merging(cpg_scope *s, sort_job job) {
  enum { RUNS = 16 };
  job.run = cpg_divide_up(job.length, RUNS);
  job.origins = cpg_in_scratch(s, CPG_UINT32, job.length);
  cpg_in_pieces(s, order_run, &job, job.length, job.run, job.run);
  CPG_RUN(s, cpg_sort_merge, job.length, job.words);
}

static void sort_lines(cpg_scope *s, void *whole, int64_t first, int64_t lines) {
  sort_job job = *(const sort_job *)whole;
  const int64_t skipped = first * job.length;
  job.in = (const char *)job.in + skipped * job.bytes;
  if (job.sorted) job.sorted = (char *)job.sorted + skipped * job.bytes;
  if (job.places) job.places = (int64_t *)job.places + skipped;
  const cpg_status status = sort_at_once(job, lines);
  const bool refused = status == CPG_ERROR_MEMORY || status == CPG_ERROR_LIMIT;
  if (refused && lines == 1 && job.length > LONGEST_COUNTED)
    sort_by_merging(s, job);
  else
    s->status = status;
}

typedef struct {
  int axis;
  bool descending, wants_values, wants_places;
  bool bounded; /* by the next two */
  int64_t lowest, highest;
} sort_form;

static void describe_sort(cpg_job *job) {
  const sort_form *form = job->parameters;
  const cpg_shape shape = cpg_shape_of(job->in[0].array), none = cpg_vector_shape(0);
  cpg_describe(job, 0, job->in[0].dtype, form->wants_values ? shape : none);
  cpg_describe(job, 1, CPG_INT64, form->wants_places ? shape : none);
}

/* The commonest sort, where the back end has a quicker way. Gives whether that was taken. */
static bool sort_plain_vector(cpg_scope *s, const cpg_job *job) {
  const sort_form *form = job->parameters;
  cpg_array *x = job->in[0].array;
  if (form->wants_places || form->descending || form->bounded || job->in[0].dtype != CPG_FLOAT64 ||
      !cpg_started_backend()->order->sort_doubles || cpg_dim(x, 1) > 1 ||
      cpg_count(x) < LEAST_PLAIN)
    return false;
  const void *in = NULL;
  s->status = cpg_refuse_nan(x);
  CPG_DO(s, cpg_data(x, &in));
  CPG_DO(s, CPG_LAUNCH("radix sort", order->sort_doubles(in, job->out[0].data, cpg_count(x))));
  const bool refused = s->status == CPG_ERROR_NAN_TO_LOGICAL || s->status == CPG_ERROR_MEMORY ||
                       s->status == CPG_ERROR_LIMIT;
  if (refused) s->status = CPG_OK;
  return !refused;
}

static void run_sort(cpg_scope *s, const cpg_job *call) {
  const sort_form *form = call->parameters;
  cpg_array *x = call->in[0].array;
  const cpg_dtype dtype = call->in[0].dtype;
  const int bytes = (int)cpg_dtype_size(dtype);
  if (sort_plain_vector(s, call)) return;
  sort_job job = {.bytes = bytes,
                  .kind = cpg_key_kind(dtype),
                  .length = cpg_dim(x, 0),
                  .bits = 8LL * bytes,
                  .sorted = call->out[0].data,
                  .places = call->out[1].data};
  if (form->bounded && dtype == CPG_INT64) {
    job.lowest = cpg_key_of((uint64_t)form->lowest, bytes, CPG_KEY_SIGNED);
    job.bits = bits_for((uint64_t)form->highest - (uint64_t)form->lowest);
  }
  job.flip = form->descending ? cpg_low_bits((int)job.bits) : 0;
  CPG_DO(s, cpg_data(x, &job.in));
  cpg_in_pieces(s, sort_lines, &job, cpg_dim(x, 1), 1, cpg_dim(x, 1));
}

/* The functions on columns take a matrix. */
static cpg_array *sort_real_columns(cpg_scope *s, cpg_array *x, sort_form form,
                                    cpg_array **places) {
  CPG_PRIMITIVE(sort, "sort", sizeof form, 2, describe_sort, run_sort, CPG_STEP_OF("a sort"));
  CPG_DO(s, cpg_settle(x)); /* its bounds are built into the call */
  form.bounded = !cpg_stopped(s) && cpg_known_bounds(x, &form.lowest, &form.highest);
  cpg_array *values = CPG_IN_CALL(s, &sort, &form, places, x);
  if (values && form.bounded) cpg_declare_bounds(values, form.lowest, form.highest);
  if (values && cpg_count(x) >= LEAST_EAGER) {
    const cpg_status status = cpg_evaluate(form.wants_values ? values : *places);
    if (status != CPG_ERROR_MEMORY) s->status = status; /* that is for the reader to meet */
  }
  return values;
}

/* Element (i, j) is `x (places (i, j), j)`. */
static cpg_array *rearrange_columns(cpg_scope *outer, cpg_array *x, cpg_array *places) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  cpg_array *column = cpg_in_iota(s, (cpg_shape){2, {1, cpg_dim(x, 1)}});
  cpg_array *taken =
      cpg_in_take(s, cpg_in_flatten(s, x), 0, cpg_in_place(s, places, column, cpg_dim(x, 0)));
  return cpg_in_result_of(outer, s, cpg_in_reshape(s, taken, cpg_shape_of(x)));
}

/* The magnitude or the angle of complex numbers, as they are ordered by. */
static cpg_array *polar_key(cpg_scope *outer, cpg_array *x, cpg_operation part) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  const cpg_dtype real = cpg_part_type(x);
  cpg_array *key = cpg_in_unary(s, part, x);
  if (part == CPG_OP_arg) {
    cpg_array *cut =
        cpg_in_binary(s, CPG_OP_eq, key, cpg_in_cast(s, cpg_in_double(s, -M_PI), real));
    key = cpg_in_select(s, cut, cpg_in_unary(s, CPG_OP_uminus, key), key);
  }
  cpg_array *nan = cpg_in_cast(s, cpg_in_double(s, NAN), real);
  return cpg_in_result_of(outer, s, cpg_in_select(s, cpg_in_unary(s, CPG_OP_isnan, x), nan, key));
}

/* Sorts `order`, which is NULL at first, by more keys. The last to be used weigh the most. */
static cpg_array *reorder_by(cpg_scope *outer, cpg_array *keys, bool descending, cpg_array *order) {
  const sort_form form = {.descending = descending, .wants_places = true};
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  cpg_array *moves = NULL;
  if (cpg_has_parts(keys)) {
    order = reorder_by(s, polar_key(s, keys, CPG_OP_arg), descending, order);
    keys = polar_key(s, keys, CPG_OP_abs);
  }
  sort_real_columns(s, order ? rearrange_columns(s, keys, order) : keys, form, &moves);
  return cpg_in_result_of(outer, s, order ? rearrange_columns(s, order, moves) : moves);
}

static void compose_sort(cpg_scope *s, const cpg_job *job, cpg_array **results) {
  const sort_form *form = job->parameters;
  cpg_array *x = job->in[0].array;
  const cpg_shape shape = cpg_shape_of(x);
  const cpg_lines lines = cpg_lines_along(x, form->axis),
                  back = {lines.length, lines.inner, lines.outer};
  x = cpg_in_swapped(s, x, lines, (cpg_shape){2, {lines.length, lines.inner * lines.outer}});
  if (cpg_has_parts(x)) {
    results[1] = reorder_by(s, x, form->descending, NULL);
    results[0] = rearrange_columns(s, x, results[1]);
  } else {
    results[0] = sort_real_columns(s, x, *form, &results[1]);
  }
  results[0] = form->wants_values ? cpg_in_swapped(s, results[0], back, shape) : NULL;
  results[1] = form->wants_places ? cpg_in_swapped(s, results[1], back, shape) : NULL;
}

static cpg_array *sort_along(cpg_scope *s, cpg_array *x, sort_form form, cpg_array **places) {
  CPG_PRIMITIVE(sort, "sort", sizeof form, 2, describe_sort, .compose = compose_sort,
                CPG_STEP_OF("a sort"));
  CPG_DO(s, cpg_accept_axis(form.axis));
  CPG_DO(s, cpg_narrow_if_complex(x));
  if (cpg_count(x) == 0) {
    *places = cpg_in_iota(s, cpg_shape_of(x));
    return cpg_in_reshape(s, x, cpg_shape_of(x));
  }
  const int64_t length = cpg_stopped(s) ? 0 : cpg_dim(x, form.axis);
  if (length > (1LL << 32) && (form.wants_places || cpg_is_floating(cpg_dtype_of(x))))
    CPG_DO(s, too_long());
  form.wants_places |= cpg_is_traced(x);
  const cpg_bracket bracket = cpg_begin_rule();
  cpg_array *values = CPG_IN_CALL(s, &sort, &form, places, x);
  if (*places) cpg_declare_bounds(*places, 0, length - 1);
  cpg_array *results[] = {form.wants_values ? values : NULL, *places};
  cpg_in_end_rule(s, bracket, &cpg_sort_derivative, &form.axis, 2, results, 1, &x);
  return form.wants_values ? results[0] : values;
}

cpg_status cpg_sort(cpg_array *x, int axis, bool descending, cpg_array **sorted,
                    cpg_array **places) {
  cpg_scope s = cpg_open_scope();
  cpg_array *origins = NULL;
  x = sort_along(&s, x, (sort_form){axis, descending, sorted, .wants_places = places}, &origins);
  return cpg_close_with_pair(&s, x, sorted, origins, places);
}

cpg_array *cpg_in_sort(cpg_scope *scope, cpg_array *x, int axis, bool descending,
                       cpg_array **places) {
  cpg_scope in = cpg_open_inside(scope);
  cpg_array *origins = NULL;
  x = sort_along(&in, x, (sort_form){axis, descending, true, .wants_places = places}, &origins);
  if (places) *places = cpg_in_also(scope, origins);
  return cpg_in_result_of(scope, &in, x);
}

cpg_status cpg_sort_rows(cpg_array *x, bool descending, cpg_array **places) {
  const int64_t rows = cpg_dim(x, 0), columns = cpg_dim(x, 1);
  if (cpg_count(x) == 0 || rows == 1) return cpg_iota(&(cpg_shape){1, {rows}}, places);
  if (cpg_count(x) != rows * columns) return CPG_FAIL(CPG_ERROR_SHAPE, "rows need a matrix");
  CPG_TRY(cpg_narrow(x));
  cpg_scope s = cpg_open_scope();
  cpg_array *matrix = cpg_in_reshape(&s, x, (cpg_shape){2, {rows, columns}}), *order = NULL;
  for (int64_t column = columns - 1; column >= 0 && !cpg_stopped(&s); column--) {
    cpg_scope in = cpg_open_scope();
    cpg_array *next = reorder_by(&in, cpg_in_part(&in, matrix, 1, column, 1), descending, order);
    order = cpg_in_instead(&s, order, cpg_in_result_of(&s, &in, next));
  }
  cpg_array *result = cpg_in_flatten(&s, order);
  if (result) cpg_declare_bounds(result, 0, rows - 1);
  return cpg_close_scope(&s, result, places);
}
