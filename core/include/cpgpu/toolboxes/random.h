/* Random numbers beyond cpgpu/random.h: other engines and their streams, distributions that loop,
 * cuRAND's generators, and Sobol sequences. */
#ifndef CPGPU_TOOLBOXES_RANDOM_H
#define CPGPU_TOOLBOXES_RANDOM_H

#include "cpgpu.h"

/* Only Philox is a scalar function. The others store their numbers, and what follows fuses. */
typedef enum { CPG_PHILOX, CPG_THREEFRY, CPG_MRG32K3A } cpg_engine;

enum { CPG_MOST_STATE_WORDS = 6 };

/* A generator of any engine. A draw that succeeds advances it, by the same for each element. */
typedef struct {
  cpg_engine engine;
  bool inverts; /* Philox's normal numbers come by inversion, as the others' always do */
  uint64_t words[CPG_MOST_STATE_WORDS]; /* Philox's are the key and the counter */
} cpg_random_source;

/* Streams and substreams count from 0. Those of MRG32k3a lie 2^127 and 2^76 outputs apart, so it
 * has 2^51 substreams; the other engines give each a key of its own. */
cpg_random_source cpg_start_source(cpg_engine engine, uint64_t seed, uint64_t stream,
                                   uint64_t substream);
int cpg_state_words(cpg_engine engine);
bool cpg_is_valid_source(const cpg_random_source *source);
void cpg_skip_elements(cpg_random_source *source, uint64_t count);
/* For elements that each need a sequence of their own, keyed by a value of this generator's
 * counter. Then skip as many elements as values were taken. */
cpg_generator cpg_keys_of(const cpg_random_source *source);

/* As `cpg_random`, `cpg_random_integers` and `cpg_random_places`. */
cpg_status cpg_draw(cpg_random_source *source, cpg_distribution distribution, cpg_array *parameter,
                    cpg_dtype dtype, const cpg_shape *shape, cpg_array **out);
cpg_status cpg_draw_integers(cpg_random_source *source, int64_t lowest, int64_t highest,
                             const cpg_shape *shape, cpg_array **out);
cpg_status cpg_draw_places(cpg_random_source *source, int64_t length, int64_t count,
                           cpg_array **out);

typedef enum {
  CPG_BINOMIAL,       /* int64, of trials and a chance. Waits for trials that are not known */
  CPG_HYPERGEOMETRIC, /* int64, of the good, the bad and the size of the sample */
  CPG_ZIPF,           /* int64, of an exponent */
  CPG_VON_MISES       /* float64, of a centre and a concentration */
} cpg_sampler;

/* The parameters are float64, within their domains, and broadcast to `shape`. */
cpg_status cpg_sample(cpg_random_source *source, cpg_sampler sampler, cpg_array *const *parameters,
                      const cpg_shape *shape, cpg_array **out);
/* int64 counts. The last axis of `shape` and of `chances` is that of the categories, and `trials`
 * broadcasts to the others. The last category takes whatever chance is left. */
cpg_status cpg_multinomial(cpg_random_source *source, cpg_array *trials, cpg_array *chances,
                           const cpg_shape *shape, cpg_array **out);

/* cuRAND is opened on first use. The cpu back end uses its host generators. */

typedef struct cpg_curand cpg_curand;
typedef enum {
  CPG_CURAND_BITS,    /* of an integer type of 32 or 64 bits */
  CPG_CURAND_UNIFORM, /* above 0, and up to 1 */
  CPG_CURAND_NORMAL,
  CPG_CURAND_LOGNORMAL
} cpg_curand_kind;

typedef struct {
  cpg_curand_kind kind;
  cpg_dtype dtype;
  int64_t count;
  double mean, deviation;
} cpg_curand_request;

/* Opens it, and gives the file. */
cpg_status cpg_find_curand(const char **file);
/* `method` is the curandRngType of a pseudorandom generator. */
cpg_status cpg_new_curand(int method, uint64_t seed, cpg_curand **out);
cpg_status cpg_seed_curand(cpg_curand *generator, uint64_t seed);
void cpg_free_curand(cpg_curand *generator);
/* A vector, whose work starts at once. An odd count of normal numbers uses up one more. */
cpg_status cpg_draw_from_curand(cpg_curand *generator, const cpg_curand_request *request,
                                cpg_array **out);

enum { CPG_MOST_SOBOL_AXES = 20000 };

/* What `cpg_sobol_points` needs for coordinates of 1 to 64 bits, from Joe and Kuo's directions in
 * cuRAND. Unless `scrambler` is NULL, it draws a linear matrix scramble and a digital shift. */
cpg_status cpg_sobol_directions(int axes, int bits, cpg_random_source *scrambler, cpg_array **out);

typedef struct {
  uint64_t first, step;
  int64_t count;
  bool gray; /* the order of Gray's code, or the natural one */
} cpg_sobol_span;

/* float64, with a row for each point. Row k is point `first + step * k`; or with int64 `places`,
 * which then has `count` elements, point `first + step * places[k]`. */
cpg_status cpg_sobol_points(cpg_array *directions, const cpg_sobol_span *span, cpg_array *places,
                            cpg_array **out);

#endif
