/* The exact Euclidean distance transform. */
#include "kernels/toolboxes/distance.h"
#include "core/graph/steps.h"
#include "cpgpu/toolboxes/regions.h"

_Static_assert(CPG_NEAREST_LENGTH(CPG_NEAREST_AXES) <= CPG_ROUTINE_WORDS,
               "every axis needs its words");

typedef struct {
  double spacing[CPG_NEAREST_AXES];
  bool wants_places;
} distance_form;

static void describe_distances(cpg_job *job) {
  const cpg_shape shape = cpg_shape_of(job->in[0].array);
  cpg_shape places = {1, {((const distance_form *)job->parameters)->wants_places ? shape.rank : 0}};
  for (int axis = 0; axis < shape.rank; axis++) places.dims[places.rank++] = shape.dims[axis];
  cpg_describe(job, 0, CPG_FLOAT64, shape);
  cpg_describe(job, 1, CPG_INT32, places);
}

static void choose_along(cpg_scope *s, const cpg_job *job, int axis, const void *from, void *to,
                         int32_t *choices) {
  enum { MOST_FIRST_STEPS = 16 };
  static const cpg_routine routines[] = {CPG_ROUTINE(cpg_choose_nearest_site),
                                         CPG_ROUTINE(cpg_choose_nearest_cost)};
  const cpg_lines lines = cpg_lines_along(job->in[0].array, axis);
  const double spacing = ((const distance_form *)job->parameters)->spacing[axis];
  int first = 0;
  while (lines.length >> first > MOST_FIRST_STEPS) first += CPG_NEAREST_LEVEL_BITS;
  for (int bits = first; bits >= 0; bits -= CPG_NEAREST_LEVEL_BITS) {
    const int64_t each = cpg_divide_up(lines.length - 1, (int64_t)1 << bits) + 1;
    const cpg_word words[] = {{.in = from},         {.out = to},           {.out = choices},
                              {.i64 = lines.inner}, {.i64 = lines.length}, {.f64 = spacing},
                              {.i64 = bits},        {.i64 = each},         {.i64 = bits == first}};
    CPG_IN_ROUTINE(s, &routines[axis > 0], lines.inner * each * lines.outer, words);
  }
}

static void run_distances(cpg_scope *s, const cpg_job *job) {
  const distance_form *form = job->parameters;
  const cpg_array *sites = job->in[0].array;
  const int rank = cpg_rank(sites);
  const int64_t count = cpg_count(sites), apart = form->wants_places ? count : 0;
  void *costs[] = {job->out[0].data, rank > 1 ? cpg_in_scratch(s, CPG_FLOAT64, count) : NULL};
  int32_t *choices = cpg_in_scratch(s, CPG_INT32, count + (rank - 1) * apart);
  cpg_word words[CPG_NEAREST_LENGTH(CPG_NEAREST_AXES)] = {
      {.out = costs[0]}, {.in = choices}, {.out = job->out[1].data}, {.i64 = count}, {.i64 = rank}};
  const void *from = job->in[0].data;
  for (int axis = 0; axis < rank && !cpg_stopped(s); axis++) {
    void *to = costs[(rank - 1 - axis) % 2];
    choose_along(s, job, axis, from, to, choices + axis * apart);
    from = to;
    words[CPG_NEAREST_LENGTH(axis)].i64 = cpg_dim(sites, axis);
    words[CPG_NEAREST_SPACING(axis)].f64 = form->spacing[axis];
  }
  CPG_RUN(s, cpg_finish_distances, count, words);
}

cpg_status cpg_exact_distances(cpg_array *sites, const double *spacing, cpg_array **distances,
                               cpg_array **places) {
  CPG_PRIMITIVE(transform, "distance_transform", sizeof(distance_form), 2, describe_distances,
                run_distances);
  distance_form form = {.wants_places = places != NULL};
  if (cpg_dtype_of(sites) != CPG_BOOL) return CPG_FAIL(CPG_ERROR_TYPE, "a mask must be logical");
  if (cpg_rank(sites) < 1 || cpg_rank(sites) > CPG_NEAREST_AXES)
    return CPG_FAIL(CPG_ERROR_LIMIT, "the array must have 1 to %d axes", CPG_NEAREST_AXES);
  for (int axis = 0; axis < cpg_rank(sites); axis++) {
    if (cpg_dim(sites, axis) > INT32_MAX - 2 * CPG_NEAREST_BATCH)
      return CPG_FAIL(CPG_ERROR_LIMIT, "an axis is too long for int32 indices");
    if (!(fabs(spacing[axis]) < 0x1p400))
      return CPG_FAIL(CPG_ERROR_ARGUMENT, "the sampling must be finite, and below 2^400");
    form.spacing[axis] = spacing[axis];
  }
  cpg_scope s = cpg_open_scope();
  cpg_array *subscripts = NULL, *found = CPG_IN_CALL(&s, &transform, &form, &subscripts, sites);
  return cpg_close_with_pair(&s, found, distances, subscripts, places);
}
