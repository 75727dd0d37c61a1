/* Convolutions. */
#include "convolve.h"
#include "core/ops/gradients/rules.h"
#include "cpgpu/toolboxes/signals.h"

#include <math.h>

/* On a GPU, tiles pay if there are this many outputs, and they add not too many needless terms. */
enum { LEAST_FOR_TILES = 1 << 16, MOST_WASTE = 3, MOST_FOR_TILES = 1 << 30 };
/* Copying an element into a tile costs as much as so many terms, and starting a column as much as
 * so many elements. */
enum { LOAD_COST = 6, COLUMN_COST = 8, BANK_BYTES = 128 };

/* Too few outputs to occupy a GPU, each a long sum, as in the gradient of a network's weights, are
 * summed in parts. The cpu back end does the same, to give the same bits. */
enum { LEAST_TAPS_FOR_PARTS = 1024, MOST_OUTPUTS_FOR_PARTS = 1024, THREADS_FOR_PARTS = 1 << 15 };

typedef struct {
  cpg_dtype dtype;
  bool every_tap;
  int rank;
  cpg_convolved_axis axes[CPG_MAX_RANK];
} convolution;

static cpg_convolved_axis describe_axis(int64_t length, int64_t taps,
                                        const cpg_convolution_form *form) {
  if (form->part == CPG_CONVOLVE_SAME)
    return (cpg_convolved_axis){length, taps, length, (taps - form->early) / 2};
  if (form->part == CPG_CONVOLVE_FULL)
    return (cpg_convolved_axis){length, taps, length + taps - 1, 0};
  return (cpg_convolved_axis){length, taps, cpg_greatest(length - taps + 1, 0), taps - 1};
}

/* Leaves out an axis of one element, and joins neighbours along which nothing is convolved. */
static void add_axis(convolution *c, cpg_convolved_axis axis) {
  if (axis.taps == 1 && axis.length == 1) return;
  if (axis.taps == 1 && c->rank > 0 && c->axes[c->rank - 1].taps == 1) {
    c->axes[c->rank - 1].length *= axis.length;
    c->axes[c->rank - 1].outputs *= axis.length;
  } else {
    c->axes[c->rank++] = axis;
  }
}

void cpg_set_convolving_words(const cpg_convolving *c, cpg_word *words) {
  words[CPG_CONVOLVE_X].in = c->x;
  words[CPG_CONVOLVE_KERNEL].in = c->kernel;
  words[CPG_CONVOLVE_OUT].out = c->out;
  words[CPG_CONVOLVE_EVERY_TAP].i64 = c->every_tap;
  for (int k = 0; k < CPG_CONVOLVE_AXES; k++) {
    words[CPG_CONVOLVE_LENGTH(k)].i64 = c->axes[k].length;
    words[CPG_CONVOLVE_TAPS(k)].i64 = c->axes[k].taps;
    words[CPG_CONVOLVE_OUTPUTS(k)].i64 = c->axes[k].outputs;
    words[CPG_CONVOLVE_SKIPPED(k)].i64 = c->axes[k].skipped;
  }
}

typedef struct {
  int lane_bits;
  int64_t pitch, spans[2], counts[2], tiles;
  double terms, cost; /* for each of the taps along further axes */
} tiling;

/* A stage takes part of one column of taps, or else whole columns. */
static tiling tile_with(const cpg_convolving *c, int lane_bits) {
  const cpg_convolved_axis *axes = c->axes;
  const int64_t height = CPG_TILE_OWN << lane_bits, width = CPG_TEAM >> lane_bits;
  const int64_t banks = BANK_BYTES / (int64_t)cpg_dtype_size(c->dtype);
  const int64_t body = cpg_tile_padded((int)height);
  /* So that members of different columns keep to different banks. */
  const int64_t widest = (CPG_TILE_ROOM / width - body) / banks * banks;
  tiling t = {.lane_bits = lane_bits};
  t.spans[0] = cpg_least(axes[0].taps, CPG_TILE_WEIGHTS);
  t.spans[0] = cpg_least(t.spans[0], widest * CPG_TILE_OWN / (CPG_TILE_OWN + 1) + 1);
  t.pitch = body + cpg_divide_up(cpg_tile_padded((int)t.spans[0] - 1), banks) * banks;
  t.spans[1] = cpg_least(CPG_TILE_WEIGHTS / t.spans[0], CPG_TILE_ROOM / t.pitch - width + 1);
  t.spans[1] = t.spans[0] < axes[0].taps ? 1 : cpg_least(t.spans[1], axes[1].taps);
  t.counts[0] = cpg_divide_up(axes[0].outputs, height);
  t.counts[1] = cpg_divide_up(axes[1].outputs, width);
  t.tiles = t.counts[0] * t.counts[1] * axes[2].outputs * axes[3].outputs;
  const int64_t met0 = cpg_least(axes[0].taps, axes[0].length + height - 1);
  const int64_t met1 = cpg_least(axes[1].taps, axes[1].length + width - 1);
  const int64_t stages = cpg_divide_up(met0, t.spans[0]) * cpg_divide_up(met1, t.spans[1]);
  const int64_t loads = (height + t.spans[0] - 1 + COLUMN_COST) * (width + t.spans[1] - 1);
  t.terms = (double)t.tiles * (double)(height * width * met0 * met1);
  t.cost = t.terms + (double)t.tiles * (double)(stages * loads) * LOAD_COST;
  return t;
}

/* A tile is one column, or else is no higher than a team is large. */
static tiling best_tiling(const cpg_convolving *c) {
  tiling best = tile_with(c, __builtin_ctz(CPG_TEAM));
  for (int lane_bits = 0; CPG_TILE_OWN << lane_bits <= CPG_TEAM; lane_bits++) {
    const tiling other = tile_with(c, lane_bits);
    if (other.cost < best.cost) best = other;
  }
  return best;
}

/* Gives whether patches suit: see kernels/routines/typed/filter_patches.h. */
static bool convolve_by_patches(cpg_scope *s, const cpg_convolving *c) {
#define PATCHES(height)                                                                            \
  {                                                                                                \
    CPG_ROUTINE(cpg_convolve_patches_##height##_f32),                                              \
        CPG_ROUTINE(cpg_convolve_patches_##height##_f64)                                           \
  }
  static const cpg_routine routines[][2] = {PATCHES(1), PATCHES(3), PATCHES(5), PATCHES(7)};
#undef PATCHES
  const cpg_convolved_axis *axes = c->axes;
  const int64_t size = axes[0].taps / 2, width = size == 0 ? CPG_TILE_OWN : 2 * size + 1;
  if (cpg_is_complex(c->dtype) || c->filtered ||
      size >= (int64_t)(sizeof routines / sizeof *routines) || axes[1].outputs < CPG_TILE_OWN ||
      axes[1].taps > axes[1].length || width > MOST_WASTE * axes[1].taps)
    return false;
  cpg_word words[CPG_CONVOLVE_WORDS] = {{0}};
  cpg_set_convolving_words(c, words);
  const int64_t count = axes[0].outputs * cpg_divide_up(axes[1].outputs, CPG_TILE_OWN) *
                        axes[2].outputs * axes[3].outputs;
  CPG_IN_ROUTINE(s, &routines[size][c->dtype == CPG_FLOAT64], count, words);
  return true;
}

static cpg_convolving with_operands_swapped(cpg_convolving c) {
  const cpg_convolving given = c;
  c.x = given.kernel;
  c.kernel = given.x;
  for (int k = 0; k < CPG_CONVOLVE_AXES; k++) {
    c.axes[k].length = given.axes[k].taps;
    c.axes[k].taps = given.axes[k].length;
  }
  return c;
}

bool cpg_in_large_convolution(cpg_scope *s, const cpg_convolving *given, bool may_round) {
  const cpg_convolved_axis all = cpg_convolved_volume(given->axes, CPG_CONVOLVE_AXES);
  if (all.length + all.taps > MOST_FOR_TILES) return false;
  const bool swaps = all.taps > all.length && !given->filtered;
  const cpg_convolving chosen = swaps ? with_operands_swapped(*given) : *given, *c = &chosen;
  void *marked = NULL;
  const bool mends = may_round && cpg_in_convolved_spectra(s, c, &marked);
  if (!mends && (cpg_started_backend()->wants_strips || all.outputs < LEAST_FOR_TILES))
    return false;
  if (!mends && !swaps && convolve_by_patches(s, c)) return true;
  const tiling t = best_tiling(c);
  double needed = (double)all.outputs;
  for (int k = 0; k < 2; k++) needed *= (double)cpg_least(c->axes[k].taps, c->axes[k].length);
  if (!mends && t.terms > MOST_WASTE * needed) return false;
  cpg_word words[CPG_CONVOLVE_WORDS] = {
      [CPG_TILE_LANE_BITS].i64 = t.lane_bits, [CPG_TILE_SPAN(0)].i64 = t.spans[0],
      [CPG_TILE_SPAN(1)].i64 = t.spans[1],    [CPG_TILE_PITCH].i64 = t.pitch,
      [CPG_TILE_COUNT(0)].i64 = t.counts[0],  [CPG_TILE_COUNT(1)].i64 = t.counts[1],
      [CPG_CONVOLVE_MARKED].out = marked,     [CPG_TILE_FILTERED].i64 = c->filtered,
      [CPG_TILE_INITIAL].in = c->initial,     [CPG_TILE_SWAPPED].i64 = swaps};
  cpg_set_convolving_words(c, words);
  CPG_RUN_FLOATING(s, cpg_convolve_tile, CPG_TEAM, c->dtype, t.tiles, words);
  return true;
}

static void convolve_in_parts(cpg_scope *s, const cpg_convolving *c, cpg_convolved_axis all) {
  const int64_t parts = cpg_least((int64_t)sqrt((double)all.taps), THREADS_FOR_PARTS / all.outputs);
  cpg_scope in = cpg_open_inside(s);
  cpg_word words[CPG_CONVOLVE_WORDS] = {
      [CPG_CONVOLVE_PARTS].i64 = parts, [CPG_CONVOLVE_COUNT].i64 = all.outputs};
  cpg_set_convolving_words(c, words);
  words[CPG_CONVOLVE_PARTIALS].out = cpg_in_scratch(&in, c->dtype, parts * all.outputs);
  CPG_RUN_FLOATING(&in, cpg_convolve_part, 0, c->dtype, parts * all.outputs, words);
  CPG_RUN_FLOATING(&in, cpg_convolve_total, 0, c->dtype, all.outputs, words);
  s->status = cpg_close_scope(&in, NULL, NULL);
}

static void convolve_block(cpg_scope *s, const cpg_convolving *c, bool adds) {
  const bool wants_strips = cpg_started_backend()->wants_strips;
  const int64_t strip = wants_strips ? CPG_FILTER_STRIP : 1, rows = c->axes[0].outputs;
  const cpg_convolved_axis all = cpg_convolved_volume(c->axes, CPG_CONVOLVE_AXES);
  const bool narrow = !adds && all.length + all.taps < INT32_MAX;
  if (narrow && all.taps >= LEAST_TAPS_FOR_PARTS && all.outputs <= MOST_OUTPUTS_FOR_PARTS) {
    convolve_in_parts(s, c, all);
    return;
  }
  if (narrow && cpg_in_large_convolution(s, c, true)) return;
  cpg_word words[CPG_CONVOLVE_WORDS] = {
      [CPG_CONVOLVE_STRIP].i64 = strip, [CPG_CONVOLVE_ADDS].i64 = adds};
  cpg_set_convolving_words(c, words);
  if (narrow && (!wants_strips || rows < CPG_LEAST_STRIP))
    CPG_RUN_FLOATING(s, cpg_convolve_one, 0, c->dtype, all.outputs, words);
  else
    CPG_RUN_FLOATING(s, cpg_convolve_strip, 0, c->dtype,
                     all.outputs / rows * cpg_divide_up(rows, strip), words);
}

/* Any further axes take a launch for each pair of a block of the result and one of the kernel. */
static void convolve_blocks(cpg_scope *s, const convolution *c, const char *x, const char *kernel,
                            char *out) {
  const cpg_convolved_axis all = cpg_convolved_volume(c->axes, c->rank);
  const cpg_convolved_axis block = cpg_convolved_volume(c->axes, CPG_CONVOLVE_AXES);
  cpg_convolving each = {.dtype = c->dtype, .every_tap = c->every_tap};
  memcpy(each.axes, c->axes, sizeof each.axes);
  const int64_t size = (int64_t)cpg_dtype_size(c->dtype);
  for (int64_t output = 0; output < all.outputs / block.outputs && !cpg_stopped(s); output++) {
    bool adds = false;
    for (int64_t tap = all.taps / block.taps - 1; tap >= 0; tap--) {
      cpg_i64 outputs_left = output, taps_left = tap, at = 0, stride = block.length;
      bool meets = true;
      for (int k = CPG_CONVOLVE_AXES; k < c->rank; k++) {
        const cpg_convolved_axis *axis = &c->axes[k];
        const int64_t place = cpg_filter_digit(&outputs_left, axis->outputs) + axis->skipped -
                              cpg_filter_digit(&taps_left, axis->taps);
        meets = meets && place >= 0 && place < axis->length;
        at += place * stride;
        stride *= axis->length;
      }
      if (!meets) continue;
      each.x = x + at * size;
      each.kernel = kernel + tap * block.taps * size;
      each.out = out + output * block.outputs * size;
      convolve_block(s, &each, adds);
      adds = true;
    }
  }
}

static convolution find_convolution(const cpg_job *job, cpg_shape *shape) {
  const cpg_array *x = job->in[0].array, *kernel = job->in[1].array;
  const cpg_convolution_form *form = job->parameters;
  convolution c = {.dtype = job->in[0].dtype, .every_tap = form->every_tap};
  shape->rank = (int)cpg_greatest(cpg_rank(x), cpg_rank(kernel));
  for (int k = 0; k < shape->rank; k++) {
    const cpg_convolved_axis axis = describe_axis(cpg_dim(x, k), cpg_dim(kernel, k), form);
    shape->dims[k] = axis.outputs;
    add_axis(&c, axis);
  }
  while (c.rank < CPG_CONVOLVE_AXES) c.axes[c.rank++] = (cpg_convolved_axis){1, 1, 1, 0};
  return c;
}

static void describe_convolution(cpg_job *job) {
  job->out[0].dtype = cpg_common_type(job);
  find_convolution(job, &job->out[0].shape);
}

static void run_convolution(cpg_scope *s, const cpg_job *job) {
  const convolution c = find_convolution(job, &job->out[0].shape);
  convolve_blocks(s, &c, job->in[0].data, job->in[1].data, job->out[0].data);
}

static cpg_status record_convolution(cpg_array *x, cpg_array *kernel, cpg_convolution_form form,
                                     cpg_array **out) {
  CPG_PRIMITIVE(convolve, "convolve", sizeof form, 1, describe_convolution, run_convolution,
                .takes_bets = true, .derivative = &cpg_convolution_derivative);
  if (cpg_count(x) == 0 || cpg_count(kernel) == 0)
    return CPG_FAIL(CPG_ERROR_SHAPE, "cannot convolve an empty array");
  CPG_TRY(cpg_accept_filtered(x, x));
  CPG_TRY(cpg_accept_filtered(x, kernel));
  cpg_scope s = cpg_open_scope();
  return cpg_close_scope(&s, CPG_IN_CALL(&s, &convolve, &form, NULL, x, kernel), out);
}

cpg_status cpg_convolve(cpg_array *x, cpg_array *kernel, cpg_convolution part, cpg_array **out) {
  return record_convolution(x, kernel, (cpg_convolution_form){.part = part}, out);
}

cpg_status cpg_convolve_every_tap(cpg_array *x, cpg_array *kernel, cpg_convolution part, bool early,
                                  cpg_array **out) {
  return record_convolution(x, kernel, (cpg_convolution_form){part, true, early}, out);
}
