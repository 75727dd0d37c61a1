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

/* Gives the tree of the sites, and in `*root` its last word. */
static const uint64_t *mark_sites(cpg_scope *s, const void *sites, int64_t count,
                                  const void **root) {
  int tiers = 1;
  int64_t size = 1;
  while (cpg_tier_size(count, tiers - 1) > 1) size += cpg_tier_size(count, tiers++ - 1);
  uint64_t *tree = cpg_in_scratch(s, CPG_UINT64, size), *next = tree;
  cpg_word words[] = {{.in = sites}, {.out = NULL}, {.i64 = count}, {.i64 = 0}};
  for (int tier = 0; tier < tiers && !cpg_stopped(s); tier++) {
    words[1].out = next;
    words[3].i64 = tier;
    CPG_RUN(s, cpg_mark_sites, cpg_tier_size(count, tier), words);
    *root = words[0].in = next;
    next += words[2].i64 = cpg_tier_size(count, tier);
  }
  return tree;
}

/* `shared` has the words that all the routines that choose begin with. */
static void choose_along(cpg_scope *s, cpg_lines lines, const cpg_word *shared) {
  enum { MOST_FIRST_STEPS = 16, FINE = CPG_NEAREST_LEVEL_BITS };
  const int64_t count = lines.inner * lines.outer;
  const int64_t last = cpg_divide_up(lines.length - 1, CPG_NEAREST_GROUP);
  cpg_word words[12] = {[6] = {.i64 = lines.inner}, {.out = NULL}, {.i64 = last}};
  memcpy(words, shared, 6 * sizeof *words);
  if (lines.length > MOST_FIRST_STEPS) {
    words[7].out = cpg_in_scratch(s, CPG_INT32, count * (last + 1));
    int first = FINE;
    while (last >> first > MOST_FIRST_STEPS) first += CPG_NEAREST_LEVEL_BITS;
    for (int bits = first; bits >= FINE; bits -= CPG_NEAREST_LEVEL_BITS) {
      words[9].i64 = cpg_divide_up(last, (int64_t)1 << bits) + 1;
      words[10].i64 = bits;
      words[11].i64 = bits == first;
      CPG_RUN(s, cpg_choose_outwards, count * words[9].i64, words);
    }
    words[9].i64 = cpg_divide_up(last, CPG_NEAREST_GROUP);
    CPG_RUN(s, cpg_choose_for_posts, count * words[9].i64, words);
  }
  words[9].i64 = cpg_divide_up(lines.length, CPG_NEAREST_GROUP);
  CPG_RUN(s, cpg_choose_for_elements, count * words[9].i64, words);
}

static void run_distances(cpg_scope *s, const cpg_job *job) {
  enum { MOST_CALLS = 1 << 18 }; /* so that having nothing to finish costs little */
  const distance_form *form = job->parameters;
  const cpg_array *sites = job->in[0].array;
  const int rank = cpg_rank(sites);
  const int64_t count = cpg_count(sites);
  void *costs[] = {job->out[0].data, rank > 1 ? cpg_in_scratch(s, CPG_FLOAT64, count) : NULL};
  int32_t *choices = form->wants_places ? cpg_in_scratch(s, CPG_INT32, rank * count) : NULL;
  cpg_word words[CPG_NEAREST_LENGTH(CPG_NEAREST_AXES)] = {
      {.out = costs[0]},
      {.in = choices},
      {.out = choices ? job->out[1].data : NULL},
      {.i64 = count},
      {.i64 = rank},
      {.in = NULL},
      {.i64 = cpg_least(count, MOST_CALLS)}};
  const void *from = mark_sites(s, job->in[0].data, count, &words[5].in);
  for (int axis = 0; axis < rank && !cpg_stopped(s); axis++) {
    const cpg_word along[] = {{.in = from},
                              {.out = costs[(rank - 1 - axis) % 2]},
                              {.out = choices ? choices + axis * count : NULL},
                              {.i64 = axis == rank - 1},
                              {.i64 = cpg_dim(sites, axis)},
                              {.f64 = form->spacing[axis]},
                              {.i64 = count}};
    if (axis == 0)
      CPG_RUN(s, cpg_choose_site, count, along);
    else
      choose_along(s, cpg_lines_along(sites, axis), along);
    from = along[1].out;
    words[CPG_NEAREST_LENGTH(axis)] = along[4];
    words[CPG_NEAREST_SPACING(axis)] = along[5];
  }
  CPG_RUN(s, cpg_finish_distances, words[6].i64, words);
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
