/* The states of the engines, and the output of those that are routines. */
#include "engines.h"

#include "core/graph/node.h"
#include "core/graph/steps.h"
#include "kernels/toolboxes/random_engines.h"

/* A thread's run must repay its skip, and yet there must be threads enough for a large card. */
enum { WANTED_THREADS = 1 << 17, LONGEST_RUN = 1024 };
enum { STREAM_DOUBLINGS = 127, SUBSTREAM_DOUBLINGS = 76, USUAL_TERM = 12345 };

static uint64_t hashed(uint64_t word, uint64_t key) {
  return (uint64_t)cpg_random_bits_i64((cpg_i64)word, (cpg_i64)key);
}

static void skip_outputs(cpg_random_source *source, uint64_t steps, int doublings) {
  cpg_u32 state[CPG_MOST_STATE_WORDS];
  for (int k = 0; k < CPG_MOST_STATE_WORDS; k++) state[k] = (cpg_u32)source->words[k];
  cpg_mrg_skip(state, steps, doublings);
  for (int k = 0; k < CPG_MOST_STATE_WORDS; k++) source->words[k] = state[k];
}

cpg_random_source cpg_start_source(cpg_engine engine, uint64_t seed, uint64_t stream,
                                   uint64_t substream) {
  if (engine == CPG_THREEFRY) return (cpg_random_source){engine, false, {seed, stream, substream}};
  cpg_random_source source = {engine, false, {seed}};
  if (engine == CPG_PHILOX) {
    /* The complement is a value of the counter that the first stream never reaches. */
    if (stream != 0 || substream != 0) source.words[0] = hashed(substream, hashed(~stream, seed));
    return source;
  }
  /* The seed 0 is L'Ecuyer's own start. Others are hashed, since the recurrences are linear. */
  for (int k = 0; k < CPG_MOST_STATE_WORDS; k++)
    source.words[k] =
        seed == 0 ? USUAL_TERM : 1 + hashed((uint64_t)k, seed) % (CPG_MRG_MODULUS(k / 3) - 1);
  skip_outputs(&source, stream, STREAM_DOUBLINGS);
  skip_outputs(&source, substream, SUBSTREAM_DOUBLINGS);
  return source;
}

int cpg_state_words(cpg_engine engine) {
  static const int counts[] = {[CPG_PHILOX] = 2, [CPG_THREEFRY] = 4, [CPG_MRG32K3A] = 6};
  return counts[engine];
}

bool cpg_is_valid_source(const cpg_random_source *source) {
  const uint64_t *terms = source->words;
  for (int part = 0; part < 2 && source->engine == CPG_MRG32K3A; part++, terms += 3) {
    if ((terms[0] | terms[1] | terms[2]) == 0) return false;
    for (int k = 0; k < 3; k++)
      if (terms[k] >= CPG_MRG_MODULUS(part)) return false;
  }
  return true;
}

void cpg_skip_elements(cpg_random_source *source, uint64_t count) {
  if (source->engine == CPG_MRG32K3A)
    skip_outputs(source, count, 1);
  else
    source->words[cpg_state_words(source->engine) - 1] += count;
}

cpg_generator cpg_keys_of(const cpg_random_source *source) {
  if (source->engine == CPG_PHILOX) return (cpg_generator){source->words[0], source->words[1]};
  uint64_t key = source->engine;
  for (int k = 0; k < cpg_state_words(source->engine); k++) key = hashed(source->words[k], key);
  return (cpg_generator){key, 0};
}

typedef struct {
  cpg_random_source source;
  cpg_dtype dtype;
  cpg_shape shape;
} request;

static void describe_output(cpg_job *job) {
  const request *r = job->parameters;
  cpg_describe(job, 0, r->dtype, r->shape);
}

static void run_output(cpg_scope *s, const cpg_job *job) {
  static const cpg_routine mrg = CPG_TEAM_ROUTINE(cpg_fill_from_mrg, CPG_TEAM);
  const request *r = job->parameters;
  const int64_t count = cpg_shape_count(&r->shape);
  const int64_t tiles = cpg_divide_up(count, (int64_t)WANTED_THREADS * CPG_MRG_TILE);
  const int64_t run = cpg_least(tiles * CPG_MRG_TILE, LONGEST_RUN);
  const int floating = r->dtype == CPG_FLOAT64 ? CPG_ENGINE_DOUBLES : CPG_ENGINE_SINGLES;
  cpg_word words[CPG_ENGINE_WORDS] = {[CPG_ENGINE_OUT].out = job->out[0].data,
                                      [CPG_ENGINE_FORM].i64 =
                                          r->dtype == CPG_INT64 ? CPG_ENGINE_BITS : floating,
                                      [CPG_ENGINE_COUNT].i64 = count,
                                      [CPG_ENGINE_RUN].i64 = run};
  for (int k = 0; k < CPG_MOST_STATE_WORDS; k++)
    words[CPG_ENGINE_STATE + k].u64 = r->source.words[k];
  if (r->source.engine == CPG_MRG32K3A)
    CPG_IN_ROUTINE(s, &mrg, cpg_divide_up(count, run * CPG_TEAM), words);
  else
    CPG_RUN(s, cpg_fill_from_threefry, cpg_divide_up(count + (int64_t)(r->source.words[3] & 3), 4),
            words);
}

CPG_PRIMITIVE(engine_output, "random numbers", sizeof(request), 1, describe_output, run_output);

cpg_array *cpg_in_engine_output(cpg_scope *s, const cpg_random_source *source, cpg_dtype dtype,
                                const cpg_shape *shape) {
  const request r = {*source, dtype, *shape};
  CPG_DO(s, cpg_check_shape(shape));
  cpg_array *x = CPG_IN_CALL(s, &engine_output, &r, NULL, NULL);
  if (x && dtype != CPG_INT64) x->facts |= CPG_FACT_NON_NEGATIVE | CPG_FACT_UNIT | CPG_FACT_NO_NAN;
  return x;
}
