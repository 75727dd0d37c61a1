/* Long convolutions, by transforms of overlapping blocks. See
 * kernels/routines/typed/filter_spectra.h for which of their outputs are trusted. */
#include "convolve.h"
#include "core/device/transform.h"
#include "core/ops/pieces.h"

#include <math.h>

/* In real terms of a sum: what transforms cost at all, and for each real number in their blocks. */
enum { FIXED_COST = 1 << 28, POINT_COST = 320 };
/* Of the blocks that are in memory at once, unless one is larger. */
enum { MOST_POINTS = 1 << 23 };

typedef struct {
  cpg_convolving c;
  int64_t points[CPG_BLOCKS_AXES], size, blocks;
  void *marked;
} blocking;

static int64_t blocks_along(const cpg_convolved_axis *axis, int64_t points) {
  return cpg_divide_up(axis->outputs, points - axis->taps + 1);
}

/* Short blocks overlap much, and long ones are slower for each point and have a long kernel. */
static int64_t block_length(const cpg_convolved_axis *axis) {
  static const int64_t odd_factors[] = {1, 3, 5, 9};
  int64_t best = 1;
  double least = INFINITY;
  for (size_t k = 0; k < sizeof odd_factors / sizeof *odd_factors && axis->taps > 1; k++)
    for (int64_t points = 4 * odd_factors[k]; points < 4 * (axis->outputs + axis->taps);
         points *= 2) {
      if (points < axis->taps) continue;
      const double cost = (double)((blocks_along(axis, points) + 2) * points) *
                          (8 + log2((double)points) + (k > 0));
      if (cost >= least) continue;
      least = cost;
      best = points;
    }
  return best;
}

static blocking cut_into_blocks(const cpg_convolving *c) {
  blocking b = {*c, .size = 1, .blocks = c->axes[CPG_BLOCKS_AXES].outputs};
  for (int k = 0; k < CPG_BLOCKS_AXES; k++) {
    b.size *= b.points[k] = block_length(&b.c.axes[k]);
    b.blocks *= blocks_along(&b.c.axes[k], b.points[k]);
  }
  if (!cpg_is_complex(c->dtype)) b.blocks = cpg_divide_up(b.blocks, 2);
  return b;
}

static void convolve_piece(cpg_scope *s, void *job, int64_t first, int64_t count) {
  const blocking *b = job;
  const cpg_dtype dtype = b->c.dtype, real = cpg_real_dtype(dtype), pair = cpg_complex_dtype(real);
  const int64_t shares = cpg_divide_up(b->size, CPG_BLOCKS_SHARE);
  cpg_transform t = {.kind = CPG_FORWARD, .single = real == CPG_FLOAT32, .inner = 1};
  cpg_word words[CPG_CONVOLVE_WORDS] = {[CPG_BLOCKS_SIZE].i64 = b->size,
                                        [CPG_BLOCKS_FIRST].i64 = first,
                                        [CPG_CONVOLVE_MARKED].out = b->marked};
  cpg_set_convolving_words(&b->c, words);
  for (int k = 0; k < CPG_BLOCKS_AXES; k++) {
    words[CPG_BLOCKS_POINTS(k)].i64 = b->points[k];
    if (b->points[k] > 1) t.lengths[t.rank++] = b->points[k];
  }
  char *blocks = cpg_in_scratch(s, pair, (count + 1) * b->size);
  char *spectra = cpg_in_scratch(s, pair, (count + 1) * b->size);
  words[CPG_BLOCKS_SHARES].out = cpg_in_scratch(s, real, CPG_SURVEY_NUMBERS * (count + 1) * shares);
  words[CPG_BLOCKS_SURVEYS].out = cpg_in_scratch(s, real, CPG_SURVEY_NUMBERS * (count + 1));
  if (cpg_stopped(s)) return;

  static const cpg_routine survey[] = {CPG_TEAM_ROUTINE(cpg_survey_block_f64, CPG_TEAM),
                                       CPG_TEAM_ROUTINE(cpg_survey_block_f32, CPG_TEAM)};
  static const cpg_routine multiply[] = {CPG_ROUTINE(cpg_multiply_blocks_c128),
                                         CPG_ROUTINE(cpg_multiply_blocks_c64)};
  words[CPG_BLOCKS_DATA].out = blocks;
  CPG_RUN_FLOATING(s, cpg_fill_block, CPG_TEAM, dtype, (count + 1) * shares, words);
  CPG_IN_ROUTINE(s, &survey[t.single], count + 1, words);
  t.outer = count + 1;
  CPG_DO(s, cpg_run_transform(&t, blocks, spectra));
  words[CPG_BLOCKS_DATA].out = spectra;
  CPG_IN_ROUTINE(s, &multiply[t.single], count * b->size, words);
  t.kind = CPG_BACKWARD;
  t.outer = count;
  CPG_DO(s, cpg_run_transform(&t, spectra + (size_t)b->size * cpg_dtype_size(pair), blocks));
  words[CPG_BLOCKS_DATA].out = blocks;
  CPG_RUN_FLOATING(s, cpg_empty_block, CPG_TEAM, dtype, count * shares, words);
}

/* About how many real terms the sums have. */
static double direct_cost(const cpg_convolving *c) {
  double terms = cpg_is_complex(c->dtype) ? 4 : 1;
  for (int k = 0; k < CPG_CONVOLVE_AXES; k++) {
    const cpg_convolved_axis *axis = &c->axes[k];
    terms *= (double)cpg_least(axis->outputs * cpg_least(axis->taps, axis->length),
                               axis->length * axis->taps);
  }
  return terms;
}

bool cpg_in_convolved_spectra(cpg_scope *s, const cpg_convolving *c, void **marked) {
  const cpg_convolved_axis all = cpg_convolved_volume(c->axes, CPG_CONVOLVE_AXES);
  const cpg_backend *backend = cpg_started_backend();
  if (c->axes[CPG_BLOCKS_AXES].taps > 1 || all.outputs > INT32_MAX || direct_cost(c) < FIXED_COST)
    return false;
  blocking b = cut_into_blocks(c);
  if (b.size > INT32_MAX / 2 ||
      direct_cost(c) < 2.0 * POINT_COST * (double)b.size * (double)(b.blocks + 1) ||
      (backend->open_library && backend->open_library(CPG_FFT) != CPG_OK))
    return false;
  const int64_t most = cpg_divide_up(b.blocks, cpg_divide_up(b.blocks * b.size, MOST_POINTS));
  b.marked = *marked = cpg_in_scratch(s, CPG_INT32, 1);
  cpg_in_pieces(s, convolve_piece, &b, b.blocks, most, most);
  return true;
}
