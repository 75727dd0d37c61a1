/* Makes streams, chooses the current ones, and reads and sets their states. The Octave code that
 * calls these has checked what users gave, except for the words of a state. */
#include "random_streams.h"

#include <stdlib.h>
#include <string.h>

/* The index and the substream follow the words of a state, unless both are 0. */
enum { PLACE_WORDS = 2, MOST_WORDS = CPG_MOST_STATE_WORDS + PLACE_WORDS };

static cpg_random_stream *global, *of_numpy;

/* A double holds it, so that it can be shown and given again. */
static uint64_t unpredictable_seed(void) {
  return cpg_unpredictable_generator().key % (UINT64_C(1) << 53);
}

static void restart(cpg_random_stream *stream) {
  const bool inverts = stream->source.inverts;
  stream->source =
      cpg_start_source(stream->source.engine, stream->seed, stream->index, stream->substream);
  stream->source.inverts = inverts;
}

/* Like Octave's own, the first starts differently in each process. It is never freed. */
cpg_random_stream *cpg_global_random_stream(void) {
  static cpg_random_stream first = {.references = 2, .siblings = 1};
  if (global) return global;
  first.seed = unpredictable_seed();
  restart(&first);
  return global = &first;
}

cpg_random_stream *cpg_numpy_random_stream(void) {
  return of_numpy ? of_numpy : cpg_global_random_stream();
}

static void release(void *pointer) {
  cpg_random_stream *stream = pointer;
  if (!stream || --stream->references > 0) return;
  cpg_free_curand(stream->curand);
  free(stream); /* NOLINT(clang-analyzer-unix.Malloc): the static one keeps a reference */
}

static const cpg_capsule_kind stream_kind = {"random stream", release};

cpg_random_stream *cpg_read_random_stream(cpg_call *call, int k) {
  void **place = k < call->count ? cpg_value_capsule(call->arguments[k], &stream_kind) : NULL;
  if (!place) cpg_refuse(call, "the argument is no stream of random numbers");
  return place && cpg_going(call) ? *place : NULL;
}

/* How many elements a host array of uint64 has, or -1 if it is none or has more than `most`. */
static int read_words(const cpg_call *call, int k, int most, uint64_t *words) {
  cpg_dtype dtype = CPG_FLOAT64;
  const int64_t count = cpg_count_at(call, k);
  if (cpg_kind_at(call, k) != CPG_VALUE_FULL || count == 0 || count > most ||
      !cpg_value_dtype(call->arguments[k], &dtype) || dtype != CPG_UINT64)
    return -1;
  memcpy(words, cpg_value_data(call->arguments[k]), (size_t)count * sizeof *words);
  return (int)count;
}

/* A uint64, or anything else for an unpredictable seed. */
static uint64_t read_seed(const cpg_call *call, int k) {
  uint64_t seed = 0;
  return read_words(call, k, 1, &seed) == 1 ? seed : unpredictable_seed();
}

static void return_words(cpg_call *call, const uint64_t *words, int count) {
  cpg_return_host(call, CPG_UINT64, &(cpg_shape){2, {count, 1}}, words);
}

static cpg_random_stream *started(cpg_call *call, cpg_random_stream model) {
  cpg_random_stream *stream = cpg_going(call) ? malloc(sizeof *stream) : NULL;
  cpg_check_memory(call, stream != NULL);
  if (!stream) return NULL;
  *stream = model;
  stream->references = 1;
  restart(stream);
  return stream;
}

/* (ENGINE, SEED, INDEX, SIBLINGS, INVERTS) */
static void run_new_stream(cpg_call *call) {
  static const char *const engines[] = {"philox", "threefry", "mrg32k3a", NULL};
  cpg_random_stream model = {.seed = read_seed(call, 1)};
  model.source.engine = (cpg_engine)cpg_option_or(call, 0, engines, CPG_PHILOX);
  model.index = (uint64_t)cpg_integer_or(call, 2, 0);
  model.siblings = (uint64_t)cpg_integer_or(call, 3, 1);
  model.source.inverts = cpg_integer_or(call, 4, 0) != 0;
  cpg_return_capsule(call, &stream_kind, started(call, model));
}

/* (CALLER, METHOD, SEED) */
static void run_new_curand(cpg_call *call) {
  char caller[64] = "";
  int64_t method = 0;
  if (!cpg_read_text(call, 0, caller, sizeof caller) || !cpg_read_integer(call, 1, &method)) return;
  /* cuRAND may be Philox too, with the seed as its key. So the rest is of another stream. */
  cpg_random_stream *stream =
      started(call, (cpg_random_stream){.seed = read_seed(call, 2), .index = 1, .siblings = 2});
  if (!stream) return;
  cpg_check_for(call, caller, cpg_new_curand((int)method, stream->seed, &stream->curand));
  cpg_return_capsule(call, &stream_kind, stream);
}

enum { GLOBAL, OF_NUMPY };

/* ([STREAM]): gives the current stream, and puts this in its place. For cp.random, [] stands for
 * whichever is the global one. */
static void run_use_stream(cpg_call *call) {
  cpg_random_stream **current = call->datum == GLOBAL ? &global : &of_numpy;
  cpg_random_stream *old = call->datum == GLOBAL ? cpg_global_random_stream() : of_numpy;
  cpg_random_stream *next = call->count == 0 ? old : NULL;
  if (call->count > 0 && (call->datum == GLOBAL || cpg_kind_at(call, 0) != CPG_VALUE_FULL))
    next = cpg_read_random_stream(call, 0);
  if (!cpg_going(call)) return;
  if (next) next->references++;
  *current = next;
  if (old)
    cpg_return_capsule(call, &stream_kind, old);
  else
    cpg_return_host(call, CPG_FLOAT64, &(cpg_shape){2, {0, 0}}, &(double){0});
}

/* (SEED): restarts the stream of cp.random. If that is the global one, a new one takes its place,
 * since the old may be a user's. */
static void run_seed_numpy(cpg_call *call) {
  const uint64_t seed = read_seed(call, 0);
  if (of_numpy) {
    of_numpy->seed = seed;
    restart(of_numpy);
    if (of_numpy->curand)
      cpg_check_for(call, "cp.random.seed", cpg_seed_curand(of_numpy->curand, seed));
    return;
  }
  cpg_random_stream *old = cpg_global_random_stream();
  cpg_random_stream *next =
      started(call, (cpg_random_stream){.source = old->source, .seed = seed, .siblings = 1});
  if (!next) return;
  global = next;
  release(old);
}

/* (STREAM, SUBSTREAM, [SEED]) */
static void run_restart(cpg_call *call) {
  cpg_random_stream *stream = cpg_read_random_stream(call, 0);
  int64_t substream = 0;
  if (!stream || !cpg_read_integer(call, 1, &substream)) return;
  stream->substream = (uint64_t)substream;
  if (call->count > 2) stream->seed = read_seed(call, 2);
  restart(stream);
}

/* (STREAM, STATE): whether that is a state of its engine, which it then has. */
static void run_set_state(cpg_call *call) {
  cpg_random_stream *stream = cpg_read_random_stream(call, 0);
  if (!stream) return;
  uint64_t words[MOST_WORDS] = {0};
  cpg_random_source source = stream->source;
  const int own = cpg_state_words(source.engine), count = read_words(call, 1, MOST_WORDS, words);
  memcpy(source.words, words, (size_t)own * sizeof *words);
  const bool valid = (count == own || count == own + PLACE_WORDS) && cpg_is_valid_source(&source);
  cpg_return_bool(call, valid);
  if (!valid) return;
  stream->source = source;
  stream->index = words[own];
  stream->substream = words[own + 1];
  if (stream->siblings <= stream->index) stream->siblings = stream->index + 1;
}

/* (STREAM, [INVERTS]): gives a struct of its properties, after setting that one. */
static void run_describe(cpg_call *call) {
  cpg_random_stream *stream = cpg_read_random_stream(call, 0);
  if (!stream) return;
  cpg_random_source *source = &stream->source;
  source->inverts = cpg_integer_or(call, 1, source->inverts) != 0;
  uint64_t state[MOST_WORDS];
  const int own = cpg_state_words(source->engine);
  memcpy(state, source->words, sizeof source->words);
  state[own] = stream->index;
  state[own + 1] = stream->substream;
  return_words(call, state, own + (stream->index || stream->substream ? PLACE_WORDS : 0));
  cpg_as_field(call, "state");
  return_words(call, &(uint64_t){(uintptr_t)stream}, 1);
  cpg_as_field(call, "identity");
  cpg_add_field(call, "engine", source->engine + 1);
  cpg_add_field(call, "seed", (double)stream->seed);
  cpg_add_field(call, "index", (double)stream->index + 1);
  cpg_add_field(call, "substream", (double)stream->substream + 1);
  cpg_add_field(call, "siblings", (double)stream->siblings);
  cpg_add_field(call, "inverts", source->inverts || source->engine != CPG_PHILOX);
}

/* ([KEYS]): the global stream's `cpg_keys_of`, as a column. The keys that are then given back, with
 * a later counter, advance it. */
static void run_random_state(cpg_call *call) {
  cpg_random_source *source = &cpg_global_random_stream()->source;
  const cpg_generator old = cpg_keys_of(source);
  uint64_t given[2] = {old.key, old.counter};
  if (call->count > 0 && read_words(call, 0, 2, given) != 2) cpg_decline(call);
  if (!cpg_going(call)) return;
  if (source->engine == CPG_PHILOX) source->words[0] = given[0];
  cpg_skip_elements(source, given[1] - old.counter);
  return_words(call, (uint64_t[]){old.key, old.counter}, 2);
}

static void run_unpredictable_seed(cpg_call *call) {
  cpg_return_double(call, (double)unpredictable_seed());
}

/* Gives cuRAND's file, and why it cannot be opened. One of them is "". */
static void run_find_curand(cpg_call *call) {
  const char *file = "";
  const bool found = cpg_find_curand(&file) == CPG_OK;
  cpg_return_text(call, file);
  cpg_return_text(call, found ? "" : cpg_last_error());
}

const cpg_command cpg_toolboxes_random_streams_commands[] = {
    {"new_random_stream", run_new_stream, 0, CPG_PLAIN},
    {"new_curand_stream", run_new_curand, 0, CPG_PLAIN},
    {"global_random_stream", run_use_stream, GLOBAL, CPG_PLAIN},
    {"numpy_random_stream", run_use_stream, OF_NUMPY, CPG_PLAIN},
    {"seed_numpy_stream", run_seed_numpy, 0, CPG_PLAIN},
    {"restart_random_stream", run_restart, 0, CPG_PLAIN},
    {"set_random_state", run_set_state, 0, CPG_PLAIN},
    {"describe_random_stream", run_describe, 0, CPG_PLAIN},
    {"random_state", run_random_state, 0, CPG_PLAIN},
    {"unpredictable_seed", run_unpredictable_seed, 0, CPG_PLAIN},
    {"find_curand", run_find_curand, 0, CPG_PLAIN},
    {NULL, NULL, 0, CPG_PLAIN}};
