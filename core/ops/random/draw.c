/* Random arrays, composed of the scalar operations in kernels/scalar/random.h. */
#include <math.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

#include "core/graph/steps.h"
#include "engines.h"

/* Places are drawn one by one, and not by shuffling them all, if they are this small a part of a
 * length that is at least this great. */
enum { SPARSE_RATIO = 8, SPARSE_LEAST_LENGTH = 1 << 16 };

cpg_generator cpg_unpredictable_generator(void) {
  cpg_generator generator = {0, 0};
  if (getentropy(&generator.key, sizeof generator.key) == 0) return generator;
  struct timespec now = {0};
  (void)clock_gettime(CLOCK_REALTIME, &now);
  generator.key =
      cpg_mix(cpg_mix(cpg_mix(0, (uint64_t)getpid()), (uint64_t)now.tv_sec), (uint64_t)now.tv_nsec);
  return generator;
}

/* A scope that advances a generator only if it closes well. */
typedef struct {
  cpg_scope scope;
  cpg_random_source state;
} drawing;

/* Philox has more operations than bits and uniform numbers. */
static cpg_array *draw(drawing *d, cpg_operation operation, const cpg_shape *shape) {
  cpg_scope *s = &d->scope;
  cpg_array *x = NULL;
  if (d->state.engine == CPG_PHILOX) {
    const cpg_generator keys = cpg_keys_of(&d->state);
    x = cpg_in_with_int(s, CPG_OP_wrap_plus, cpg_in_iota(s, *shape), (int64_t)keys.counter);
    x = cpg_in_with_int(s, operation, x, (int64_t)keys.key);
  } else {
    const cpg_dtype floating = operation == CPG_OP_uniform ? CPG_FLOAT64 : CPG_FLOAT32;
    x = cpg_in_engine_output(s, &d->state, operation == CPG_OP_random_bits ? CPG_INT64 : floating,
                             shape);
  }
  if (x) cpg_skip_elements(&d->state, (uint64_t)cpg_count(x));
  return x;
}

static cpg_array *draw_normal(drawing *d, bool single, const cpg_shape *shape) {
  cpg_scope *s = &d->scope;
  if (d->state.engine == CPG_PHILOX && !d->state.inverts)
    return draw(d, single ? CPG_OP_normal_single : CPG_OP_normal, shape);
  cpg_array *x = cpg_in_with(s, CPG_OP_times, draw(d, CPG_OP_uniform, shape), 2);
  return cpg_in_with(s, CPG_OP_times, cpg_in_unary(s, CPG_OP_erfcinv, x), -M_SQRT2);
}

static cpg_array *draw_with(drawing *d, cpg_operation operation, cpg_array *parameter,
                            const cpg_shape *shape) {
  return cpg_in_binary(&d->scope, operation, parameter, draw(d, CPG_OP_random_bits, shape));
}

static cpg_status conclude(drawing *d, cpg_array *result, cpg_random_source *source,
                           cpg_array **out) {
  CPG_TRY(cpg_close_scope(&d->scope, result, out));
  *source = d->state;
  return CPG_OK;
}

cpg_status cpg_draw(cpg_random_source *source, cpg_distribution distribution, cpg_array *parameter,
                    cpg_dtype dtype, const cpg_shape *shape, cpg_array **out) {
  if (cpg_dtype_kind(dtype) != CPG_KIND_REAL)
    return CPG_FAIL(CPG_ERROR_TYPE, "random numbers cannot be %s", cpg_dtype_name(dtype));
  if (distribution > CPG_POISSON || (distribution >= CPG_GAMMA) != (parameter != NULL))
    return CPG_FAIL(CPG_ERROR_ARGUMENT, "the parameter does not suit the distribution");
  const bool single = dtype == CPG_FLOAT32;
  drawing d = {cpg_open_scope(), *source};
  cpg_scope *s = &d.scope;
  cpg_array *x = NULL;
  switch (distribution) {
  case CPG_UNIFORM: x = draw(&d, single ? CPG_OP_uniform_single : CPG_OP_uniform, shape); break;
  case CPG_NORMAL: x = draw_normal(&d, single, shape); break;
  case CPG_EXPONENTIAL:
    /* The magnitude, because unlike the negative it is known to have a real root. */
    x = cpg_in_unary(s, CPG_OP_abs, cpg_in_unary(s, CPG_OP_log, draw(&d, CPG_OP_uniform, shape)));
    break;
  case CPG_GAMMA:
  case CPG_POISSON:
    x = cpg_in_cast(s, parameter, CPG_FLOAT64);
    x = CPG_IN(s, cpg_broadcast, x, shape);
    x = draw_with(&d, distribution == CPG_GAMMA ? CPG_OP_random_gamma : CPG_OP_random_poisson, x,
                  shape);
    break;
  }
  return conclude(&d, cpg_in_cast(s, x, dtype), source, out);
}

cpg_status cpg_draw_integers(cpg_random_source *source, int64_t lowest, int64_t highest,
                             const cpg_shape *shape, cpg_array **out) {
  if (highest < lowest) return CPG_FAIL(CPG_ERROR_ARGUMENT, "the range is empty");
  drawing d = {cpg_open_scope(), *source};
  cpg_scope *s = &d.scope;
  cpg_array *range = cpg_in_int64(s, (int64_t)((uint64_t)highest - (uint64_t)lowest + 1));
  cpg_array *x = draw_with(&d, CPG_OP_random_below, range, shape);
  x = cpg_in_binary(s, CPG_OP_wrap_plus, x, cpg_in_int64(s, lowest));
  if (x) cpg_declare_bounds(x, lowest, highest);
  return conclude(&d, x, source, out);
}

/* The first `count` distinct values of more than twice as many draws, or all if there are fewer. */
static cpg_array *distinct_draws(drawing *d, int64_t length, int64_t count) {
  cpg_scope *s = &d->scope;
  const cpg_shape shape = {1, {2 * count + 16}};
  cpg_array *places = NULL, *origins = NULL;
  cpg_array *drawn = CPG_IN(s, cpg_draw_integers, &d->state, 0, length - 1, &shape);
  cpg_array *sorted = cpg_in_sort(s, drawn, 0, false, &origins);
  cpg_array *before = CPG_IN(s, cpg_roll, sorted, 0, 1);
  cpg_array *first = cpg_in_binary(s, CPG_OP_ne, sorted, before);
  cpg_in_sort(s, origins, 0, false, &places);
  first = cpg_in_take(s, first, 0, places);
  return cpg_in_take(s, drawn, 0, CPG_IN(s, cpg_find_some, first, count, false));
}

cpg_status cpg_draw_places(cpg_random_source *source, int64_t length, int64_t count,
                           cpg_array **out) {
  if (count < 0 || count > length)
    return CPG_FAIL(CPG_ERROR_ARGUMENT, "cannot choose %lld of %lld places", (long long)count,
                    (long long)length);
  if (count == 0) return cpg_zeros(CPG_INT64, &(cpg_shape){1, {0}}, out);
  drawing d = {cpg_open_scope(), *source};
  cpg_array *places = NULL;
  if (length < SPARSE_LEAST_LENGTH || count > length / SPARSE_RATIO) {
    cpg_in_sort(&d.scope, draw(&d, CPG_OP_random_bits, &(cpg_shape){1, {length}}), 0, false,
                &places);
    places = CPG_IN(&d.scope, cpg_slice, places, &(cpg_span){0, 1, count});
  } else {
    do places = distinct_draws(&d, length, count);
    while (places && cpg_count(places) < count);
  }
  if (places) cpg_declare_bounds(places, 0, length - 1);
  return conclude(&d, places, source, out);
}

static cpg_random_source source_of(const cpg_generator *generator) {
  return (cpg_random_source){CPG_PHILOX, false, {generator->key, generator->counter}};
}

cpg_status cpg_random(cpg_generator *generator, cpg_distribution distribution, cpg_array *parameter,
                      cpg_dtype dtype, const cpg_shape *shape, cpg_array **out) {
  cpg_random_source source = source_of(generator);
  CPG_TRY(cpg_draw(&source, distribution, parameter, dtype, shape, out));
  *generator = cpg_keys_of(&source);
  return CPG_OK;
}

cpg_status cpg_random_integers(cpg_generator *generator, int64_t lowest, int64_t highest,
                               const cpg_shape *shape, cpg_array **out) {
  cpg_random_source source = source_of(generator);
  CPG_TRY(cpg_draw_integers(&source, lowest, highest, shape, out));
  *generator = cpg_keys_of(&source);
  return CPG_OK;
}

cpg_status cpg_random_places(cpg_generator *generator, int64_t length, int64_t count,
                             cpg_array **out) {
  cpg_random_source source = source_of(generator);
  CPG_TRY(cpg_draw_places(&source, length, count, out));
  *generator = cpg_keys_of(&source);
  return CPG_OK;
}
