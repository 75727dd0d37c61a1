/* Sobol sequences. */
#include <stdlib.h>

#include "core/device/curand.h"
#include "core/graph/steps.h"
#include "kernels/scalar.h"
#include "kernels/toolboxes/sobol.h"

enum { BITS = CPG_SOBOL_DIRECTION_COUNT };

/* Matousek's scramble: each bit also flips a random choice of the less significant ones. */
static void scramble(cpg_u64 *column, cpg_generator *keys) {
  cpg_u64 images[BITS + 1];
  for (int k = 0; k <= BITS; k++)
    images[k] = (cpg_u64)cpg_random_bits_i64((cpg_i64)keys->counter++, (cpg_i64)keys->key);
  for (int k = 0; k < BITS; k++) images[k] = 1ULL << k | (images[k] & ((1ULL << k) - 1));
  for (int k = 0; k < BITS; k++) {
    cpg_u64 scrambled = 0;
    for (cpg_u64 rest = column[k]; rest != 0; rest &= rest - 1)
      scrambled ^= images[cpg_sobol_lowest_bit(rest)];
    column[k] = scrambled;
  }
  column[CPG_SOBOL_SHIFT] = images[BITS];
}

cpg_status cpg_sobol_directions(int axes, int bits, cpg_random_source *scrambler, cpg_array **out) {
  if (axes < 0 || axes > CPG_MOST_SOBOL_AXES || bits < 1 || bits > BITS)
    return CPG_FAIL(CPG_ERROR_ARGUMENT,
                    "a Sobol sequence has at most %d dimensions, of 1 to %d bits",
                    CPG_MOST_SOBOL_AXES, BITS);
  const unsigned long long *plain = NULL;
  CPG_TRY(cpg_curand_directions(&plain));
  const size_t count = (size_t)axes * CPG_SOBOL_COLUMN;
  cpg_u64 *table = calloc(count + 1, sizeof *table);
  if (!table) return CPG_FAIL_HOST_MEMORY();
  cpg_generator keys = scrambler ? cpg_keys_of(scrambler) : (cpg_generator){0, 0};
  for (cpg_u64 *column = table; column < table + count; column += CPG_SOBOL_COLUMN) {
    for (int k = 0; k < BITS; k++) column[k] = *plain++;
    if (scrambler) scramble(column, &keys);
    for (int k = 0; k < CPG_SOBOL_COLUMN; k++) column[k] &= ~0ULL << (BITS - bits);
  }
  const cpg_status status =
      cpg_upload(CPG_UINT64, &(cpg_shape){2, {CPG_SOBOL_COLUMN, axes}}, table, out);
  free(table);
  if (scrambler && status == CPG_OK) cpg_skip_elements(scrambler, count);
  return status;
}

static void describe_points(cpg_job *job) {
  const cpg_sobol_span *span = job->parameters;
  cpg_describe(job, 0, CPG_FLOAT64, (cpg_shape){2, {span->count, cpg_dim(job->in[0].array, 1)}});
}

static void run_points(cpg_scope *s, const cpg_job *job) {
  const cpg_sobol_span *span = job->parameters;
  const int64_t groups = cpg_divide_up(span->count, (int64_t)CPG_SOBOL_LANES * CPG_SOBOL_ROUNDS);
  const cpg_word words[CPG_SOBOL_WORDS] = {[CPG_SOBOL_OUT].out = job->out[0].data,
                                           [CPG_SOBOL_DIRECTIONS].in = job->in[0].data,
                                           [CPG_SOBOL_PLACES].in =
                                               job->in[1].array ? job->in[1].data : NULL,
                                           [CPG_SOBOL_COUNT].i64 = span->count,
                                           [CPG_SOBOL_GROUPS].i64 = groups,
                                           [CPG_SOBOL_FIRST].u64 = span->first,
                                           [CPG_SOBOL_STEP].u64 = span->step,
                                           [CPG_SOBOL_GRAY].i64 = span->gray};
  CPG_RUN(s, cpg_fill_sobol_points, groups * CPG_SOBOL_LANES * job->out[0].shape.dims[1], words);
}

CPG_PRIMITIVE(points, "Sobol points", sizeof(cpg_sobol_span), 1, describe_points, run_points);

cpg_status cpg_sobol_points(cpg_array *directions, const cpg_sobol_span *span, cpg_array *places,
                            cpg_array **out) {
  if (cpg_dtype_of(directions) != CPG_UINT64 || cpg_rank(directions) > 2 ||
      cpg_dim(directions, 0) != CPG_SOBOL_COLUMN ||
      (places && (cpg_dtype_of(places) != CPG_INT64 || cpg_count(places) != span->count)))
    return CPG_FAIL(CPG_ERROR_ARGUMENT, "these are not the directions and places of a sequence");
  cpg_scope s = cpg_open_scope();
  return cpg_close_scope(&s, CPG_IN_CALL(&s, &points, span, NULL, directions, places), out);
}
