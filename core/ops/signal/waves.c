/* Discrete cosine and sine transforms; see kernels/toolboxes/waves.h. */
#include "kernels/toolboxes/waves.h"
#include "convolve.h"
#include "core/device/transform.h"
#include "cpgpu/toolboxes/signals.h"

#include <math.h>

enum { LEAST_LINES_FOR_TABLE = 4, WARP_BITS = 5, LEAST_PLACE_BITS = 3 };

typedef struct {
  cpg_wave_form form;
  int axis;
} wave_call;

static int bits_to_hold(int64_t count) {
  int bits = 0;
  while (bits < CPG_WAVE_TILE_BITS && (int64_t)1 << bits < count) bits++;
  return bits;
}

/* A tile is as many lines wide as lie side by side, up to a warp, or wider if they are short. */
static void run_tiles(cpg_scope *s, const cpg_routine *routine, int64_t length,
                      const cpg_word *given) {
  cpg_word words[CPG_WAVE_WORDS];
  memcpy(words, given, sizeof words);
  const int64_t most = CPG_WAVE_TILE_BITS - cpg_least(bits_to_hold(CPG_WAVE_INNER), WARP_BITS);
  const int64_t place_bits = cpg_greatest(cpg_least(bits_to_hold(length), most), LEAST_PLACE_BITS);
  CPG_WAVE_LINE_BITS = CPG_WAVE_TILE_BITS - place_bits;
  const int64_t tiles = cpg_divide_up(length, (int64_t)1 << place_bits) *
                        cpg_divide_up(CPG_WAVE_LINES, (int64_t)1 << CPG_WAVE_LINE_BITS);
  CPG_IN_ROUTINE(s, routine, tiles, words);
}

static cpg_transform fourier_step(const cpg_wave_form *form, int64_t length) {
  static const cpg_transform_kind kinds[] = {CPG_FROM_REAL, CPG_FROM_REAL, CPG_TO_REAL,
                                             CPG_FORWARD};
  if (form->type == 1) length = 2 * (form->sine ? length + 1 : length - 1);
  return (cpg_transform){.kind = kinds[form->type - 1], .rank = 1, .lengths = {length}, .inner = 1};
}

static void run_waves(cpg_scope *s, const cpg_job *job) {
#define BOTH(name)                                                                                 \
  { CPG_TEAM_ROUTINE(name##_f64, CPG_TEAM), CPG_TEAM_ROUTINE(name##_f32, CPG_TEAM) }
  static const cpg_routine packs[][2] = {BOTH(cpg_wave_pack_1), BOTH(cpg_wave_pack_2),
                                         BOTH(cpg_wave_pack_3), BOTH(cpg_wave_pack_4)};
  static const cpg_routine unpacks[][2] = {BOTH(cpg_wave_unpack_1), BOTH(cpg_wave_unpack_2),
                                           BOTH(cpg_wave_unpack_3), BOTH(cpg_wave_unpack_4)};
#undef BOTH
  static const cpg_routine tables[] = {CPG_ROUTINE(cpg_wave_tabulate_f64),
                                       CPG_ROUTINE(cpg_wave_tabulate_f32)};
  const wave_call *call = job->parameters;
  const cpg_wave_form *form = &call->form;
  const cpg_dtype real = cpg_real_dtype(job->out[0].dtype), pair = cpg_complex_dtype(real);
  cpg_lines lines = cpg_lines_along(job->in[0].array, call->axis);
  /* The parts of a complex line are two real ones. */
  if (job->out[0].dtype == pair) lines.inner *= 2;
  cpg_transform t = fourier_step(form, lines.length);
  t.single = real == CPG_FLOAT32;
  t.outer = lines.inner * lines.outer;

  cpg_word words[CPG_WAVE_WORDS] = {{0}};
  CPG_WAVE_SINE = form->sine;
  CPG_WAVE_ORTHOGONAL = form->orthogonal;
  CPG_WAVE_SCALE = form->scale;
  CPG_WAVE_INNER = lines.inner;
  CPG_WAVE_LENGTH = lines.length;
  CPG_WAVE_LINES = t.outer;
  CPG_WAVE_PACKED = cpg_input_length(&t, 0);
  CPG_WAVE_TRANSFORMED = cpg_output_length(&t, 0);
  void *packed =
      cpg_in_scratch(s, t.kind == CPG_FROM_REAL ? real : pair, CPG_WAVE_PACKED * t.outer);
  void *transformed =
      cpg_in_scratch(s, t.kind == CPG_TO_REAL ? real : pair, CPG_WAVE_TRANSFORMED * t.outer);
  if ((form->type == 2 || form->type == 3) && t.outer >= LEAST_LINES_FOR_TABLE) {
    CPG_WAVE_TURNS = cpg_in_scratch(s, pair, lines.length / 2 + 1);
    CPG_IN_ROUTINE(s, &tables[t.single], lines.length / 2 + 1, words);
  }
  CPG_WAVE_IN = job->in[0].data;
  CPG_WAVE_OUT = packed;
  run_tiles(s, &packs[form->type - 1][t.single], CPG_WAVE_PACKED, words);
  CPG_DO(s, cpg_run_transform(&t, packed, transformed));
  CPG_WAVE_IN = transformed;
  CPG_WAVE_OUT = job->out[0].data;
  run_tiles(s, &unpacks[form->type - 1][t.single], lines.length, words);
}

/* What a transform of type 2, 3 or 4 multiplies a single point by. */
static double lone_factor(const cpg_wave_form *form) {
  if (form->type == 4 || form->orthogonal) return M_SQRT2;
  return form->type == 2 ? 2 : 1;
}

cpg_status cpg_wave_transform(cpg_array *x, int axis, const cpg_wave_form *form, cpg_array **out) {
  CPG_PRIMITIVE(waves, "dct", sizeof(wave_call), 1, cpg_describe_as_input, run_waves,
                .takes_bets = true, .library = CPG_FFT);
  CPG_TRY(cpg_accept_axis(axis));
  CPG_TRY(cpg_accept_filtered(x, x));
  if (form->type < 1 || form->type > 4)
    return CPG_FAIL(CPG_ERROR_ARGUMENT, "the type must be from 1 to 4");
  const int64_t length = cpg_dim(x, axis);
  if (length < (form->type == 1 && !form->sine ? 2 : 1))
    return CPG_FAIL(CPG_ERROR_SHAPE, "the transform has too few points");
  cpg_scope s = cpg_open_scope();
  if (length == 1 && form->type > 1)
    return cpg_close_scope(&s, cpg_in_with(&s, CPG_OP_times, x, form->scale * lone_factor(form)),
                           out);
  const wave_call call = {*form, axis};
  return cpg_close_scope(&s, CPG_IN_CALL(&s, &waves, &call, NULL, x), out);
}
