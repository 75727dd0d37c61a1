/* The distributions of cp.random, most of them as formulas that fuse.
 *
 * With cuRAND, a distribution takes from it just the numbers that CuPy does, so that both stay in
 * step; what CuPy draws with generators of its own comes from the stream's source. Each draw is a
 * statement, since their order decides the numbers. */
#include "mex/distribution.h"

#include <math.h>

typedef const cpg_drawing *drawing;

/* Under Octave's rules, a double parameter does not widen singles. */
static cpg_array *binary(drawing d, cpg_operation operation, cpg_array *a, cpg_array *b) {
  return cpg_in_binary(d->scope, operation, a, b);
}

#define PLUS(a, b) binary(d, CPG_OP_plus, a, b)
#define MINUS(a, b) binary(d, CPG_OP_minus, a, b)
#define TIMES(a, b) binary(d, CPG_OP_times, a, b)
#define OVER(a, b) binary(d, CPG_OP_rdivide, a, b)
#define IS(a, comparison, b) binary(d, CPG_OP_##comparison, a, b)
#define NUMBER(value) cpg_in_double(d->scope, value)
#define GIVEN(k) (d->parameters[k])

/* Under NumPy's rules, a root or a logarithm is real with no bet. */
static cpg_array *unary(drawing d, cpg_operation operation, cpg_array *x) {
  return CPG_IN(d->scope, cpg_unary, &cpg_numpy_rules, operation, x);
}

#define OF(function, x) unary(d, CPG_OP_##function, x)

static cpg_array *root(drawing d, cpg_array *x, cpg_array *degree) {
  cpg_array *exponent = cpg_in_cast(d->scope, OVER(NUMBER(1), degree), d->precision);
  return CPG_IN(d->scope, cpg_numpy_binary, CPG_OP_power, x, exponent);
}

static cpg_array *where(drawing d, cpg_array *mask, cpg_array *a, cpg_array *b) {
  return cpg_in_select(d->scope, mask, a, b);
}

/* From the stream's source. */

static cpg_array *own(drawing d, cpg_distribution distribution, cpg_array *parameter,
                      cpg_dtype dtype) {
  return CPG_IN(d->scope, cpg_draw, &d->stream->source, distribution, parameter, dtype, &d->shape);
}

static cpg_array *sampled(drawing d, cpg_sampler sampler) {
  return CPG_IN(d->scope, cpg_sample, &d->stream->source, sampler, d->parameters, &d->shape);
}

static cpg_array *gamma_of(drawing d, cpg_array *shape) {
  cpg_array *is_fixed = IS(IS(shape, eq, NUMBER(0)), or, IS(shape, eq, NUMBER(INFINITY)));
  return where(d, is_fixed, shape, own(d, CPG_GAMMA, shape, CPG_FLOAT64));
}

/* The logarithm of a gamma number, which itself underflows if the shape is small. */
static cpg_array *log_gamma_of(drawing d, cpg_array *shape) {
  cpg_array *larger = own(d, CPG_GAMMA, PLUS(shape, NUMBER(1)), CPG_FLOAT64);
  return MINUS(OF(log, larger), OVER(own(d, CPG_EXPONENTIAL, NULL, CPG_FLOAT64), shape));
}

static cpg_array *chisquare_of(drawing d, cpg_array *freedom) {
  return TIMES(NUMBER(2), gamma_of(d, OVER(freedom, NUMBER(2))));
}

/* Each event of a Poisson count adds two degrees of freedom. */
static cpg_array *noncentral_of(drawing d, cpg_array *freedom, cpg_array *noncentrality) {
  cpg_array *events = own(d, CPG_POISSON, OVER(noncentrality, NUMBER(2)), CPG_FLOAT64);
  return chisquare_of(d, PLUS(freedom, TIMES(NUMBER(2), events)));
}

/* From cuRAND if the stream has it, and then in C order. */

static cpg_array *from_curand(drawing d, cpg_curand_kind kind, double mean, double deviation) {
  CPG_DO(d->scope, cpg_check_shape(&d->shape));
  if (d->scope->status != CPG_OK) return NULL;
  const cpg_curand_request request = {kind, d->precision, cpg_shape_count(&d->shape), mean,
                                      deviation};
  cpg_array *x = CPG_IN(d->scope, cpg_draw_from_curand, d->stream->curand, &request);
  return CPG_IN(d->scope, cpg_numpy_reshape, x, &d->shape);
}

/* Never 0, but perhaps 1. */
static cpg_array *positive_uniform(drawing d) {
  if (d->stream->curand) return from_curand(d, CPG_CURAND_UNIFORM, 0, 0);
  return own(d, CPG_UNIFORM, NULL, d->precision);
}

static cpg_array *draw_random(drawing d) {
  cpg_array *u = positive_uniform(d);
  return d->stream->curand ? TIMES(u, IS(u, lt, NUMBER(1))) : u;
}

static cpg_array *draw_standard_normal(drawing d) {
  if (d->stream->curand) return from_curand(d, CPG_CURAND_NORMAL, 0, 1);
  return own(d, CPG_NORMAL, NULL, d->precision);
}

static cpg_array *draw_standard_exponential(drawing d) {
  if (d->stream->curand) return OF(abs, OF(log, positive_uniform(d)));
  return own(d, CPG_EXPONENTIAL, NULL, d->precision);
}

/* CuPy hands cuRAND a mean and a deviation as floats, also for doubles. One that is outside their
 * range stays as it is. */
static double as_cupy_passes(drawing d, int k) {
  double value = 0;
  CPG_DO(d->scope, cpg_download(GIVEN(k), CPG_FLOAT64, &value));
  return isnormal((float)value) ? (float)value : value;
}

/* cuRAND applies those that are host scalars itself, with its own rounding. */
static bool curand_applies(drawing d, int k) { return d->stream->curand && d->is_host_scalar[k]; }

/* The distributions. */

static cpg_array *placed(drawing d, cpg_array *x) { return PLUS(GIVEN(0), TIMES(GIVEN(1), x)); }

static cpg_array *draw_normal(drawing d) {
  if (!curand_applies(d, 1)) return placed(d, draw_standard_normal(d));
  const double mean = curand_applies(d, 0) ? as_cupy_passes(d, 0) : 0;
  cpg_array *x = from_curand(d, CPG_CURAND_NORMAL, mean, as_cupy_passes(d, 1));
  return curand_applies(d, 0) ? x : PLUS(GIVEN(0), x);
}

static cpg_array *draw_lognormal(drawing d) {
  if (!curand_applies(d, 0) || !curand_applies(d, 1)) return OF(exp, draw_normal(d));
  return from_curand(d, CPG_CURAND_LOGNORMAL, as_cupy_passes(d, 0), as_cupy_passes(d, 1));
}

static cpg_array *draw_uniform(drawing d) {
  return PLUS(GIVEN(0), TIMES(MINUS(GIVEN(1), GIVEN(0)), draw_random(d)));
}

static cpg_array *has_no_finite_range(drawing d) {
  return OF(not, IS(OF(abs, MINUS(GIVEN(1), GIVEN(0))), lt, NUMBER(INFINITY)));
}

static cpg_array *draw_exponential(drawing d) {
  return TIMES(GIVEN(0), draw_standard_exponential(d));
}

/* The bound is for cuRAND's 1, whose logarithm is 0. */
static cpg_array *draw_gumbel(drawing d) {
  const double least = d->stream->curand && d->precision == CPG_FLOAT32 ? 0x1p-25 : 0x1p-64;
  cpg_array *x = binary(d, CPG_OP_max, draw_standard_exponential(d), NUMBER(least));
  return placed(d, OF(uminus, OF(log, x)));
}

static cpg_array *draw_laplace(drawing d) {
  cpg_array *twice = TIMES(NUMBER(2), positive_uniform(d)), *is_low = IS(twice, le, NUMBER(1));
  cpg_array *x = OF(log, where(d, is_low, twice, MINUS(twice, NUMBER(1))));
  return placed(d, where(d, is_low, x, OF(uminus, x)));
}

static cpg_array *draw_logistic(drawing d) {
  cpg_array *u = own(d, CPG_UNIFORM, NULL, d->precision);
  return placed(d, OF(log, OVER(u, MINUS(NUMBER(1), u))));
}

static cpg_array *draw_pareto(drawing d) {
  return OF(expm1, OVER(draw_standard_exponential(d), GIVEN(0)));
}

static cpg_array *draw_power(drawing d) {
  return root(d, OF(abs, OF(expm1, OF(uminus, draw_standard_exponential(d)))), GIVEN(0));
}

static cpg_array *draw_rayleigh(drawing d) {
  return TIMES(GIVEN(0), OF(sqrt, TIMES(NUMBER(2), draw_standard_exponential(d))));
}

static cpg_array *draw_weibull(drawing d) {
  cpg_array *x = root(d, draw_standard_exponential(d), GIVEN(0));
  return where(d, IS(GIVEN(0), eq, NUMBER(0)), cpg_in_cast(d->scope, NUMBER(0), d->precision), x);
}

static cpg_array *draw_standard_cauchy(drawing d) {
  return OF(tan, TIMES(NUMBER(M_PI), MINUS(draw_random(d), NUMBER(0.5))));
}

static cpg_array *draw_triangular(drawing d) {
  cpg_array *u = draw_random(d), *width = MINUS(GIVEN(2), GIVEN(0));
  cpg_array *rise = MINUS(GIVEN(1), GIVEN(0)), *fall = MINUS(GIVEN(2), GIVEN(1));
  cpg_array *is_left = IS(u, le, OVER(rise, width));
  cpg_array *area = where(d, is_left, TIMES(u, rise), TIMES(MINUS(NUMBER(1), u), fall));
  cpg_array *distance = OF(sqrt, TIMES(area, width));
  return where(d, is_left, PLUS(GIVEN(0), distance), MINUS(GIVEN(2), distance));
}

static cpg_array *is_no_triangle(drawing d) {
  return IS(IS(IS(GIVEN(0), gt, GIVEN(1)), or, IS(GIVEN(1), gt, GIVEN(2))), or,
            IS(GIVEN(0), eq, GIVEN(2)));
}

/* Michael, Schucany and Haas (1976). Their two roots are the mean over and times `ratio`, which is
 * found with no cancellation. */
static cpg_array *draw_wald(drawing d) {
  cpg_array *z = draw_standard_normal(d);
  cpg_array *u = draw_random(d);
  cpg_array *w = TIMES(TIMES(z, z), OVER(GIVEN(0), TIMES(NUMBER(2), GIVEN(1))));
  cpg_array *ratio = PLUS(PLUS(NUMBER(1), w), OF(sqrt, TIMES(w, PLUS(w, NUMBER(2)))));
  cpg_array *is_less = IS(u, le, OVER(ratio, PLUS(ratio, NUMBER(1))));
  return where(d, is_less, OVER(GIVEN(0), ratio), TIMES(GIVEN(0), ratio));
}

static cpg_array *draw_standard_gamma(drawing d) { return gamma_of(d, GIVEN(0)); }

static cpg_array *draw_gamma(drawing d) { return TIMES(GIVEN(1), gamma_of(d, GIVEN(0))); }

static cpg_array *draw_chisquare(drawing d) { return chisquare_of(d, GIVEN(0)); }

static cpg_array *draw_noncentral_chisquare(drawing d) {
  return noncentral_of(d, GIVEN(0), GIVEN(1));
}

static cpg_array *draw_beta(drawing d) {
  cpg_array *second = log_gamma_of(d, GIVEN(1));
  cpg_array *first = log_gamma_of(d, GIVEN(0));
  return OVER(NUMBER(1), PLUS(NUMBER(1), OF(exp, MINUS(second, first))));
}

static cpg_array *variance_ratio(drawing d, cpg_array *numerator) {
  return OVER(TIMES(numerator, GIVEN(1)), TIMES(chisquare_of(d, GIVEN(1)), GIVEN(0)));
}

static cpg_array *draw_f(drawing d) { return variance_ratio(d, chisquare_of(d, GIVEN(0))); }

static cpg_array *draw_noncentral_f(drawing d) {
  return variance_ratio(d, noncentral_of(d, GIVEN(0), GIVEN(2)));
}

static cpg_array *draw_standard_t(drawing d) {
  cpg_array *z = own(d, CPG_NORMAL, NULL, CPG_FLOAT64);
  return TIMES(z, OF(sqrt, OVER(GIVEN(0), chisquare_of(d, GIVEN(0)))));
}

static cpg_array *draw_vonmises(drawing d) { return sampled(d, CPG_VON_MISES); }

static cpg_array *draw_poisson(drawing d) { return own(d, CPG_POISSON, GIVEN(0), CPG_FLOAT64); }

static cpg_array *odds_of_failure(drawing d) { return OVER(MINUS(NUMBER(1), GIVEN(1)), GIVEN(1)); }

static cpg_array *draw_negative_binomial(drawing d) {
  return own(d, CPG_POISSON, TIMES(gamma_of(d, GIVEN(0)), odds_of_failure(d)), CPG_FLOAT64);
}

static cpg_array *has_too_many_failures(drawing d) {
  cpg_array *most = PLUS(GIVEN(0), TIMES(NUMBER(10), OF(sqrt, GIVEN(0))));
  return IS(TIMES(most, odds_of_failure(d)), gt, NUMBER(9.2e18));
}

/* The first trial that succeeds. */
static cpg_array *geometric_of(drawing d, cpg_array *chance) {
  cpg_array *rate = OF(abs, OF(log1p, OF(uminus, chance)));
  return PLUS(OF(floor, OVER(own(d, CPG_EXPONENTIAL, NULL, CPG_FLOAT64), rate)), NUMBER(1));
}

static cpg_array *draw_geometric(drawing d) { return geometric_of(d, GIVEN(0)); }

/* Kemp (1981): geometric, with the chance (1 - p)^u. */
static cpg_array *draw_logseries(drawing d) {
  cpg_array *u = own(d, CPG_UNIFORM, NULL, CPG_FLOAT64);
  return geometric_of(d, OF(exp, TIMES(u, OF(log1p, OF(uminus, GIVEN(0))))));
}

static cpg_array *draw_binomial(drawing d) { return sampled(d, CPG_BINOMIAL); }

static cpg_array *draw_zipf(drawing d) { return sampled(d, CPG_ZIPF); }

static cpg_array *draw_hypergeometric(drawing d) { return sampled(d, CPG_HYPERGEOMETRIC); }

static cpg_array *samples_too_many(drawing d) {
  return IS(OF(floor, GIVEN(2)), gt, PLUS(OF(floor, GIVEN(0)), OF(floor, GIVEN(1))));
}

static cpg_array *over_vectors(drawing d, cpg_reduction reduction, cpg_array *x) {
  return cpg_in_reduce(d->scope, reduction, x, d->shape.rank - 1);
}

static cpg_array *draw_dirichlet(drawing d) {
  cpg_array *logarithms = log_gamma_of(d, GIVEN(0));
  cpg_array *x = OF(exp, MINUS(logarithms, over_vectors(d, CPG_MAX, logarithms)));
  x = OVER(x, over_vectors(d, CPG_SUM, x));
  return where(d, IS(GIVEN(0), eq, NUMBER(0)), NUMBER(0), x);
}

static cpg_array *draw_multinomial(drawing d) {
  return CPG_IN(d->scope, cpg_multinomial, &d->stream->source, GIVEN(0), GIVEN(1), &d->shape);
}

static cpg_array *chances_pass_one(drawing d) {
  const int last = d->shape.rank - 1;
  cpg_span spans[CPG_MAX_RANK];
  for (int axis = 0; axis <= last; axis++)
    spans[axis] = (cpg_span){0, 1, cpg_dim(GIVEN(1), axis) - (axis == last)};
  cpg_array *total = over_vectors(d, CPG_SUM, CPG_IN(d->scope, cpg_slice, GIVEN(1), spans));
  return IS(total, gt, NUMBER(d->has_single_vector ? 1 + 1e-6 : 1 + 1e-12));
}

/* clang-format off */
#define NEEDS(name, domain) {#name, CPG_##domain, false, 0}
#define TAKES(name, domain, usual) {#name, CPG_##domain, true, usual}
#define CENTRE_AND_SCALE {TAKES(loc, ANY_NUMBER, 0), TAKES(scale, NOT_NEGATIVE, 1)}
#define COUNTS CPG_DRAWS_COUNTS

#define DISTRIBUTIONS(X)                                                                           \
  X(beta, draw_beta, .parameters = {NEEDS(a, POSITIVE), NEEDS(b, POSITIVE)})                       \
  X(binomial, draw_binomial, COUNTS, .parameters = {NEEDS(n, TRIALS), NEEDS(p, CHANCE)})           \
  X(chisquare, draw_chisquare, .parameters = {NEEDS(df, POSITIVE)})                                \
  X(dirichlet, draw_dirichlet, CPG_DRAWS_VECTORS, .parameters = {NEEDS(alpha, NOT_NEGATIVE)})      \
  X(exponential, draw_exponential, .parameters = {TAKES(scale, NOT_NEGATIVE, 1)})                  \
  X(f, draw_f, .parameters = {NEEDS(dfnum, POSITIVE), NEEDS(dfden, POSITIVE)})                     \
  X(gamma, draw_gamma, .parameters = {NEEDS(shape, NOT_NEGATIVE), TAKES(scale, NOT_NEGATIVE, 1)})  \
  X(geometric, draw_geometric, COUNTS, .parameters = {NEEDS(p, CHANCE_ABOVE_ZERO)})                \
  X(gumbel, draw_gumbel, .parameters = CENTRE_AND_SCALE)                                           \
  X(hypergeometric, draw_hypergeometric, COUNTS,                                                   \
    {NEEDS(ngood, POPULATION), NEEDS(nbad, POPULATION), NEEDS(nsample, NOT_NEGATIVE_NUMBER)},      \
    samples_too_many, "\"nsample\" must be at most the sum of \"ngood\" and \"nbad\"")             \
  X(laplace, draw_laplace, .parameters = CENTRE_AND_SCALE)                                         \
  X(logistic, draw_logistic, .parameters = CENTRE_AND_SCALE)                                       \
  X(lognormal, draw_lognormal,                                                                     \
    .parameters = {TAKES(mean, ANY_NUMBER, 0), TAKES(sigma, NOT_NEGATIVE, 1)})                     \
  X(logseries, draw_logseries, COUNTS, .parameters = {NEEDS(p, CHANCE_BELOW_ONE)})                 \
  X(multinomial, draw_multinomial, COUNTS | CPG_DRAWS_VECTORS,                                     \
    {NEEDS(n, TRIALS), NEEDS(pvals, CHANCE)},                                                      \
    chances_pass_one, "\"pvals\", without the last, must sum to at most 1")                        \
  X(negative_binomial, draw_negative_binomial, COUNTS,                                             \
    {NEEDS(n, POSITIVE_NUMBER), NEEDS(p, CHANCE_ABOVE_ZERO)},                                      \
    has_too_many_failures, "\"n\" is too large, or \"p\" too small, for counts in int64")          \
  X(noncentral_chisquare, draw_noncentral_chisquare,                                               \
    .parameters = {NEEDS(df, POSITIVE), NEEDS(nonc, NOT_NEGATIVE)})                                \
  X(noncentral_f, draw_noncentral_f,                                                               \
    .parameters = {NEEDS(dfnum, POSITIVE), NEEDS(dfden, POSITIVE), NEEDS(nonc, NOT_NEGATIVE)})     \
  X(normal, draw_normal, .parameters = CENTRE_AND_SCALE)                                           \
  X(pareto, draw_pareto, .parameters = {NEEDS(a, POSITIVE)})                                       \
  X(poisson, draw_poisson, COUNTS, .parameters = {TAKES(lam, POISSON_MEAN, 1)})                    \
  X(power, draw_power, .parameters = {NEEDS(a, POSITIVE)})                                         \
  X(rand, draw_random, .traits = CPG_TAKES_LENGTHS)                                                \
  X(randn, draw_standard_normal, .traits = CPG_TAKES_LENGTHS)                                      \
  X(random, draw_random, .traits = 0)                                                              \
  X(random_sample, draw_random, .traits = 0)                                                       \
  X(ranf, draw_random, .traits = 0)                                                                \
  X(rayleigh, draw_rayleigh, .parameters = {TAKES(scale, NOT_NEGATIVE, 1)})                        \
  X(sample, draw_random, .traits = 0)                                                              \
  X(standard_cauchy, draw_standard_cauchy, .traits = 0)                                            \
  X(standard_exponential, draw_standard_exponential, .traits = CPG_TAKES_METHOD)                   \
  X(standard_gamma, draw_standard_gamma, .parameters = {NEEDS(shape, NOT_NEGATIVE)})               \
  X(standard_normal, draw_standard_normal, .traits = 0)                                            \
  X(standard_t, draw_standard_t, .parameters = {NEEDS(df, POSITIVE)})                              \
  X(triangular, draw_triangular, 0,                                                                \
    {NEEDS(left, ANY_NUMBER), NEEDS(mode, ANY_NUMBER), NEEDS(right, ANY_NUMBER)},                  \
    is_no_triangle, "\"left\" must be below \"right\", and \"mode\" from one to the other")        \
  X(uniform, draw_uniform, 0, {TAKES(low, ANY_NUMBER, 0), TAKES(high, ANY_NUMBER, 1)},             \
    has_no_finite_range, "the range must be finite")                                               \
  X(vonmises, draw_vonmises, .parameters = {NEEDS(mu, ANY_NUMBER), NEEDS(kappa, NOT_NEGATIVE)})    \
  X(wald, draw_wald, .parameters = {NEEDS(mean, POSITIVE), NEEDS(scale, POSITIVE)})                \
  X(weibull, draw_weibull, .parameters = {NEEDS(a, NOT_NEGATIVE)})                                 \
  X(zipf, draw_zipf, COUNTS, .parameters = {NEEDS(a, ABOVE_ONE)})

#define PLACE(name, ...) ROW_OF_##name,
#define ROW(name, ...) {__VA_ARGS__},
#define COMMAND(name, ...) {"cp.random." #name, run_distribution, ROW_OF_##name, CPG_NUMPY},

enum { DISTRIBUTIONS(PLACE) };
static const cpg_distribution_row rows[] = {DISTRIBUTIONS(ROW)};

static void run_distribution(cpg_call *call) { cpg_draw_distribution(call, &rows[call->datum]); }

const cpg_command cpg_toolboxes_distributions_commands[] = {
    DISTRIBUTIONS(COMMAND)
    {NULL, NULL, 0, CPG_PLAIN}};
/* clang-format on */
