/* Recursive filters of long lines, in parts that are joined by a scan; see
 * kernels/routines/typed/filter_parts.h.
 *
 * The parts round differently from a loop, by about as much as the loop itself errs. So a filter is
 * cut only if that is little: it must be stable, and must not amplify its own rounding much. */
#include "convolve.h"

#include <complex.h>
#include <math.h>

enum {
  MOST_ORDER = CPG_MOST_ORDER_IN_PARTS,
  LEAST_LENGTH = 1 << 13, /* a loop over fewer is soon done, and gives the host's bits */
  ENOUGH_LINES = 1 << 15, /* to occupy a GPU as they are */
  ENOUGH_LINES_FOR_CPU = 16,
  ENOUGH_PARTS = 1 << 17,
  LEAST_PARTS = 8,
  LEAST_PART_LENGTH = 2 * CPG_FILTER_BATCH,
  STEPS_FOR_EACH_POLE = 8, /* in a part, so that the scan costs little */
  MOST_PART_LENGTH = 1 << 20,
  MOST_LEVELS = 6, /* of the scan, for that many parts */
  MOST_NOISE_GAIN = 1 << 16,
  MOST_SINGLE_NOISE_GAIN = 1 << 10,
  MOST_GROWTH = 8 /* of a state that is carried over whole parts */
};

/* Wider than the filter's numbers, so that its powers are right to their last place. */
typedef long double complex wide;

typedef struct {
  cpg_dtype dtype;
  int order;
  wide feedback[MOST_ORDER + 1];
} recurrence;

/* Without C's rescue of infinities, which is slow. */
static wide times(wide a, wide b) {
  if (cimagl(a) == 0 && cimagl(b) == 0) return creall(a) * creall(b);
  return creall(a) * creall(b) - cimagl(a) * cimagl(b) +
         (creall(a) * cimagl(b) + cimagl(a) * creall(b)) * I;
}

static long double magnitude(wide z) { return fabsl(creall(z)) + fabsl(cimagl(z)); }

/* By how much the rounding of each step shows in the output; Inf unless every pole is inside the
 * circle. The Schur-Cohn recursion gives the reflection coefficients, and they the energy of the
 * response to an impulse. */
static long double noise_gain(const recurrence *r) {
  wide a[MOST_ORDER + 1], lower[MOST_ORDER + 1];
  long double energy = 1, total = 1;
  memcpy(a, r->feedback, sizeof a);
  for (int k = 1; k <= r->order; k++) total += magnitude(a[k]);
  for (int order = r->order; order > 0; order--) {
    const long double kept = 1 - creall(times(a[order], conjl(a[order])));
    if (!(kept > 0)) return INFINITY;
    energy /= kept;
    for (int k = 1; k < order; k++) lower[k] = (a[k] - times(a[order], conjl(a[order - k]))) / kept;
    for (int k = 1; k < order; k++) a[k] = lower[k];
  }
  return total * sqrtl(energy);
}

/* One step with no input. */
static void step(const recurrence *r, wide *state) {
  const wide y = state[0];
  for (int k = 1; k <= r->order; k++)
    state[k - 1] = (k < r->order ? state[k] : 0) - times(r->feedback[k], y);
}

/* A power of the matrix of `step`. Each column is one step on from the next. */
typedef struct {
  wide columns[MOST_ORDER][MOST_ORDER];
} power;

static void complete_power(const recurrence *r, const wide *last_column, power *p) {
  for (int k = r->order - 1; k >= 0; k--) {
    const bool is_last = k == r->order - 1;
    memcpy(p->columns[k], is_last ? last_column : p->columns[k + 1],
           (size_t)r->order * sizeof(wide));
    if (!is_last) step(r, p->columns[k]);
  }
}

static void apply_power(const recurrence *r, const power *p, wide *state) {
  wide next[MOST_ORDER];
  for (int row = 0; row < r->order; row++) {
    next[row] = 0;
    for (int k = 0; k < r->order; k++) next[row] += times(p->columns[k][row], state[k]);
  }
  memcpy(state, next, (size_t)r->order * sizeof(wide));
}

/* Appends a power to a table of the filter's type, by rows. Gives its norm. */
static long double write_power(const recurrence *r, const power *p, void *table, int64_t *count) {
  const bool single = cpg_real_dtype(r->dtype) == CPG_FLOAT32;
  long double norm = 0;
  for (int row = 0; row < r->order; row++) {
    long double total = 0;
    for (int k = 0; k < r->order; k++) {
      const wide z = p->columns[k][row];
      for (int part = 0; part <= cpg_is_complex(r->dtype); part++, ++*count) {
        const long double value = part ? cimagl(z) : creall(z);
        if (single)
          total += fabsf(((float *)table)[*count] = (float)value);
        else
          total += fabs(((double *)table)[*count] = (double)value);
      }
    }
    if (total > norm) norm = total;
  }
  return norm;
}

typedef struct {
  int64_t length, parts;
  int levels;
  void *powers;
  int64_t count; /* of the real numbers among them */
} cutting;

/* Fills the table for parts whose own power has this last column. False if a state grows too much
 * on the way, as it does for a while when poles lie close together. The scan ends early once
 * nothing remains of a state. */
static bool tabulate(const recurrence *r, const wide *last_column, cutting *c) {
  wide column[MOST_ORDER];
  power unit, multiple;
  memcpy(column, last_column, sizeof column);
  c->levels = 0;
  c->count = 0;
  for (int64_t apart = 1; apart < c->parts; apart *= CPG_FILTER_RADIX, c->levels++) {
    complete_power(r, column, &unit);
    for (int back = 1; back < CPG_FILTER_RADIX; back++) {
      complete_power(r, column, &multiple);
      const long double norm = write_power(r, &multiple, c->powers, &c->count);
      if (norm > MOST_GROWTH) return false;
      if (norm == 0 && back == 1 && apart > 1) return true;
      /* Arithmetic that underflows is slow. */
      if (norm == 0) memset(column, 0, sizeof column);
      apply_power(r, &unit, column);
    }
  }
  return true;
}

/* Finds the shortest parts that will do. */
static bool cut(const recurrence *r, cpg_lines lines, cutting *c) {
  wide column[MOST_ORDER] = {0};
  int64_t steps = 0;
  column[r->order - 1] = 1;
  for (c->length = LEAST_PART_LENGTH; c->length <= MOST_PART_LENGTH; c->length *= 2) {
    c->parts = cpg_divide_up(lines.length, c->length);
    if (c->parts < LEAST_PARTS) break;
    if (c->length / STEPS_FOR_EACH_POLE < r->order ||
        c->parts * lines.inner * lines.outer > ENOUGH_PARTS)
      continue;
    for (; steps < c->length; steps++) step(r, column);
    if (tabulate(r, column, c)) return true;
  }
  return false;
}

static void filter_parts(cpg_scope *s, const recurrence *r, const cutting *c,
                         const cpg_filtering *f) {
  static const cpg_routine sweeps[][CPG_DTYPE_COUNT] = {
      CPG_FLOATING_ROUTINES(cpg_filter_sweep_2, CPG_TEAM),
      CPG_FLOATING_ROUTINES(cpg_filter_sweep_4, CPG_TEAM),
      CPG_FLOATING_ROUTINES(cpg_filter_sweep_8, CPG_TEAM),
      CPG_FLOATING_ROUTINES(cpg_filter_sweep_16, CPG_TEAM),
      CPG_FLOATING_ROUTINES(cpg_filter_sweep_32, CPG_TEAM)};
  int size = 0;
  while (2 << size < r->order) size++;
  const int64_t lines = f->lines.inner * f->lines.outer;
  const int64_t all = c->parts * lines, teams = cpg_divide_up(all, CPG_TEAM);
  cpg_word words[CPG_FILTER_WORDS];
  memcpy(words, f->words, sizeof words);
  CPG_FILTER_POLES = r->order;
  if (r->order < CPG_FILTER_ORDER) cpg_in_filtered_forward(s, f);
  CPG_FILTER_PART_LENGTH = c->length;
  CPG_FILTER_PARTS = c->parts;
  CPG_FILTER_ALL_PARTS = all;
  CPG_FILTER_STATES = cpg_in_scratch(s, r->dtype, all * r->order);
  CPG_FILTER_NEXT_STATES = cpg_in_scratch(s, r->dtype, all * r->order);
  CPG_FILTER_SPOILT = cpg_in_scratch(s, CPG_INT64, lines);
  const cpg_shape shape = cpg_vector_shape(c->count);
  cpg_array *powers = CPG_IN(s, cpg_upload, cpg_real_dtype(r->dtype), &shape, c->powers);
  CPG_DO(s, cpg_data(powers, &CPG_FILTER_POWERS));
  if (cpg_stopped(s)) return;

  const size_t matrix = (size_t)r->order * (size_t)r->order * cpg_dtype_size(r->dtype);
  CPG_IN_ROUTINE(s, &sweeps[size][r->dtype], teams, words);
  CPG_FILTER_APART = 1;
  for (int level = 0; level < c->levels; level++) {
    CPG_RUN_FLOATING(s, cpg_filter_join, 0, r->dtype, all * r->order, words);
    void *joined = CPG_FILTER_NEXT_STATES;
    CPG_FILTER_NEXT_STATES = CPG_FILTER_STATES;
    CPG_FILTER_STATES = joined;
    CPG_FILTER_POWERS = (const char *)CPG_FILTER_POWERS + (CPG_FILTER_RADIX - 1) * matrix;
    CPG_FILTER_APART *= CPG_FILTER_RADIX;
  }
  CPG_FILTER_WRITES = 1;
  CPG_IN_ROUTINE(s, &sweeps[size][r->dtype], teams, words);
  CPG_RUN_FLOATING(s, cpg_filter_resume, 0, r->dtype, lines, words);
  CPG_RUN_FLOATING(s, cpg_filter_spoil, 0, r->dtype, all, words);
}

bool cpg_in_filtered_parts(cpg_scope *s, const cpg_filtering *f, int poles,
                           const double *feedback) {
  const cpg_word *words = f->words;
  const cpg_dtype dtype = f->dtype;
  const int64_t enough = cpg_started_backend()->wants_strips ? ENOUGH_LINES_FOR_CPU : ENOUGH_LINES;
  if (f->lines.length < LEAST_LENGTH || f->lines.inner * f->lines.outer >= enough) return false;
  recurrence r = {.dtype = dtype,
                  .order = CPG_FILTER_ORDER > MOST_ORDER ? poles : (int)CPG_FILTER_ORDER};
  for (ptrdiff_t k = 1; k <= poles; k++) r.feedback[k] = feedback[2 * k] + feedback[2 * k + 1] * I;
  const bool single = cpg_real_dtype(dtype) == CPG_FLOAT32;
  if (!(noise_gain(&r) <= (single ? MOST_SINGLE_NOISE_GAIN : MOST_NOISE_GAIN))) return false;

  const size_t matrices = (size_t)MOST_LEVELS * (CPG_FILTER_RADIX - 1);
  cutting c = {.powers = calloc(matrices * r.order * r.order, cpg_dtype_size(dtype))};
  if (!c.powers) s->status = CPG_FAIL_HOST_MEMORY();
  const bool suits = c.powers && cut(&r, f->lines, &c);
  if (suits) filter_parts(s, &r, &c, f);
  free(c.powers);
  return suits;
}
