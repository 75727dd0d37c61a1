/* The distance transform by sweeps. How many it takes depends on the data, so it runs at once. */
#include "kernels/toolboxes/sweeps.h"
#include "core/graph/steps.h"
#include "core/ops/order/keys.h"
#include "cpgpu/toolboxes/regions.h"

enum { LONGEST_SIDE = 32000, FIRST_ROUNDS = 4, MOST_ROUNDS = 64 }; /* rounds between two waits */

typedef struct {
  int64_t rows, columns, bands, round;
  cpg_metric metric;
  void *mask, *spare, *guesses, *due;
} sweeping;

static cpg_array *new_array(cpg_scope *s, cpg_dtype dtype, cpg_shape shape, void **data) {
  return cpg_stopped(s) ? NULL : cpg_scope_keep(s, cpg_new_stored(dtype, &shape, &s->made, data));
}

/* Runs a routine whose last word is a flag, and waits to tell whether it was raised. */
static bool raises_flag(cpg_scope *outer, const cpg_routine *routine, int64_t count,
                        cpg_word *words, int word_count) {
  cpg_scope s = cpg_open_inside(outer);
  void **data = &words[word_count - 1].out;
  cpg_array *flag = new_array(&s, CPG_INT64, (cpg_shape){0}, data);
  int64_t is_raised = 0;
  cpg_in_cleared(&s, *data, 1);
  CPG_DO(&s, cpg_run_routine(routine, count, words, word_count));
  outer->status = cpg_close_and_read(&s, flag, CPG_INT64, &is_raised);
  *data = NULL;
  return is_raised && !cpg_stopped(outer);
}

/* Each round settles one more band at least. */
static void sweep(cpg_scope *s, sweeping *w, const void *before, void *after, int direction) {
  static const cpg_routine routine = CPG_TEAM_ROUTINE(cpg_sweep_band, CPG_SWEEP_TEAM);
  cpg_word words[] = {{.in = before},     {.out = after},      {.out = w->spare},
                      {.i64 = w->rows},   {.i64 = w->columns}, {.i64 = direction},
                      {.i64 = w->metric}, {.i64 = 0},          {.i64 = 0},
                      {.out = w->due},    {.in = w->mask},     {.out = w->guesses},
                      {.out = NULL}};
  if (w->bands > 1) {
    CPG_RUN(s, cpg_look_along_rows, (w->bands - 1) * w->rows, words);
    CPG_RUN(s, cpg_guess_sites, (w->bands - 1) * w->rows, words);
  }
  int64_t next_wait = FIRST_ROUNDS;
  for (int64_t done = 1; done <= w->bands; done++) {
    words[7].i64 = ++w->round;
    words[8].i64 = done == 1;
    if (done < next_wait || done == w->bands) {
      CPG_IN_ROUTINE(s, &routine, w->bands, words);
      continue;
    }
    if (!raises_flag(s, &routine, w->bands, words, (int)(sizeof words / sizeof *words))) return;
    next_wait += cpg_least(done, MOST_ROUNDS);
  }
}

cpg_status cpg_swept_distances(cpg_array *sites, cpg_metric metric, cpg_array **distances,
                               cpg_array **places) {
  static const cpg_routine read = CPG_ROUTINE(cpg_read_sites);
  sweeping w = {.rows = cpg_dim(sites, 0), .columns = cpg_dim(sites, 1), .metric = metric};
  const int64_t count = cpg_count(sites);
  if (cpg_dtype_of(sites) != CPG_BOOL) return CPG_FAIL(CPG_ERROR_TYPE, "a mask must be logical");
  if (cpg_least(w.rows, w.columns) < 2 || cpg_greatest(w.rows, w.columns) > LONGEST_SIDE ||
      count != w.rows * w.columns)
    return CPG_FAIL(CPG_ERROR_LIMIT, "the image must have two sides of 2 to %d", LONGEST_SIDE);
  w.bands = cpg_divide_up(w.columns, CPG_SWEEP_BAND);

  cpg_scope scope = cpg_open_scope(), *s = &scope;
  cpg_in_own_copy(s, sites, CPG_BOOL, &w.mask);
  void *held = cpg_in_scratch(s, CPG_UINT32, count),
       *between = cpg_in_scratch(s, CPG_UINT32, count);
  w.spare = cpg_in_scratch(s, CPG_UINT32, w.bands * w.rows);
  w.guesses = cpg_in_scratch(s, CPG_UINT32, w.bands * w.rows);
  w.due = cpg_in_cleared(s, cpg_in_scratch(s, CPG_INT64, 2 * w.bands), 2 * w.bands);
  const cpg_word start[] = {{.in = w.mask}, {.out = held}, {.i64 = w.rows}};
  CPG_RUN(s, cpg_start_sites, count, start);
  cpg_word words[] = {{.in = held},       {.out = NULL},   {.out = NULL}, {.i64 = w.rows},
                      {.i64 = w.columns}, {.i64 = metric}, {.out = NULL}};
  cpg_array *found = new_array(s, CPG_FLOAT32, cpg_shape_of(sites), &words[1].out);
  cpg_array *where = places ? new_array(s, CPG_UINT32, cpg_shape_of(sites), &words[2].out) : NULL;
  do {
    sweep(s, &w, held, between, 1);
    sweep(s, &w, between, held, -1);
  } while (raises_flag(s, &read, count, words, (int)(sizeof words / sizeof *words)));
  return cpg_close_with_pair(s, found, distances, where, places);
}
