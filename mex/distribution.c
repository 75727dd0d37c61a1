/* Reads a call of one of the distributions of cp.random, and checks its parameters. */
#include <math.h>

#include "distribution.h"

/* The parameters, "size", "dtype", "method", and NULL. */
enum { MOST_KEYWORDS = CPG_MOST_PARAMETERS + 4 };

static const struct {
  double least, most;
  bool above, below; /* the bound itself is outside */
  const char *rule;
} domains[] = {[CPG_NOT_NEGATIVE] = {0, INFINITY, .rule = "not be negative"},
               [CPG_POSITIVE] = {0, INFINITY, .above = true, .rule = "be positive"},
               [CPG_POSITIVE_NUMBER] = {0, INFINITY, .above = true, .rule = "be positive"},
               [CPG_NOT_NEGATIVE_NUMBER] = {0, INFINITY, .rule = "not be negative or NaN"},
               [CPG_ABOVE_ONE] = {1, INFINITY, .above = true, .rule = "be above 1"},
               [CPG_CHANCE] = {0, 1, .rule = "be from 0 to 1"},
               [CPG_CHANCE_ABOVE_ZERO] = {0, 1, .above = true, .rule = "be above 0, and at most 1"},
               [CPG_CHANCE_BELOW_ONE] = {0, 1, .below = true, .rule = "be from 0 to below 1"},
               [CPG_POISSON_MEAN] = {0, 9.2e18, .rule = "be from 0 to 9.2e18"},
               [CPG_TRIALS] = {0, 0x1p53, .below = true, .rule = "be from 0 to below flintmax"},
               [CPG_POPULATION] = {0, 1e9, .below = true, .rule = "be from 0 to below 1e9"}};

static int parameter_count(const cpg_distribution_row *row) {
  int count = 0;
  while (count < CPG_MOST_PARAMETERS && row->parameters[count].name) count++;
  return count;
}

static cpg_array *in_outside(cpg_scope *s, cpg_array *x, cpg_domain domain) {
  cpg_array *low = cpg_in_binary(s, domains[domain].above ? CPG_OP_le : CPG_OP_lt, x,
                                 cpg_in_double(s, domains[domain].least));
  if (domain < CPG_POSITIVE_NUMBER) return low;
  cpg_array *high = cpg_in_binary(s, domains[domain].below ? CPG_OP_ge : CPG_OP_gt, x,
                                  cpg_in_double(s, domains[domain].most));
  return cpg_in_binary(s, CPG_OP_or, cpg_in_binary(s, CPG_OP_or, low, high),
                       cpg_in_binary(s, CPG_OP_ne, x, x));
}

/* Whether any of the tests from `first` to `last` fails, in one wait, or in none for host scalars.
 * There is a test for each parameter, and then one for all together. */
static bool fails(cpg_call *call, const cpg_distribution_row *row, cpg_drawing d, int first,
                  int last) {
  cpg_scope s = cpg_open_within(&call->scope);
  cpg_array *any = NULL;
  bool failed = false;
  d.scope = &s;
  for (int k = first; k <= last; k++) {
    const bool is_joint = k == CPG_MOST_PARAMETERS;
    if (is_joint ? !row->clash : row->parameters[k].domain == CPG_ANY_NUMBER) continue;
    cpg_array *bad =
        is_joint ? row->clash(&d) : in_outside(&s, d.parameters[k], row->parameters[k].domain);
    if (bad && cpg_count(bad) != 1) bad = cpg_in_reduce_all(&s, CPG_ANY, bad);
    any = any ? cpg_in_binary(&s, CPG_OP_or, any, bad) : bad;
  }
  cpg_check(call,
            any ? cpg_close_and_read(&s, any, CPG_BOOL, &failed) : cpg_close_scope(&s, NULL, NULL));
  return failed;
}

static bool check_parameters(cpg_call *call, const cpg_distribution_row *row,
                             const cpg_drawing *d) {
  if (!fails(call, row, *d, 0, CPG_MOST_PARAMETERS)) return cpg_going(call);
  for (int k = 0; k < parameter_count(row); k++)
    if (fails(call, row, *d, k, k))
      return cpg_refuse(call, "\"%s\" must %s", row->parameters[k].name,
                        domains[row->parameters[k].domain].rule);
  return cpg_refuse(call, "%s", row->rule);
}

static cpg_array *read_parameter(cpg_call *call, int k, const cpg_parameter *parameter) {
  if (k < 0 && !parameter->is_optional) cpg_refuse(call, "needs \"%s\"", parameter->name);
  if (k < 0) return cpg_in_double(&call->scope, parameter->usual);
  cpg_array *x = cpg_numpy_operand(call, k);
  if (x && cpg_is_complex(cpg_dtype_of(x))) cpg_refuse(call, "the parameters must be real numbers");
  return x;
}

/* Sets the shape to that which the parameters broadcast to, without the axis of vectors. */
static bool read_parameters(cpg_call *call, const cpg_distribution_row *row, const int *places,
                            cpg_drawing *d, int64_t *vector_length) {
  const int count = parameter_count(row);
  for (int k = 0; k < count; k++) {
    cpg_array *x = read_parameter(call, places[k], &row->parameters[k]);
    if (!cpg_going(call)) return false;
    cpg_shape own = cpg_shape_of(x);
    cpg_dtype weak = CPG_BOOL;
    d->is_host_scalar[k] = places[k] < 0 || cpg_is_weak(call, places[k], &weak);
    if ((row->traits & CPG_DRAWS_VECTORS) && k == count - 1) {
      /* Octave has no vector of one element. */
      *vector_length = own.rank > 0 ? own.dims[--own.rank] : 1;
      d->has_single_vector = cpg_dtype_of(x) != CPG_FLOAT64;
      if (*vector_length == 0)
        return cpg_refuse(call, "\"%s\" must not be empty", row->parameters[k].name);
    }
    cpg_check(call, cpg_numpy_broadcast_shapes(&d->shape, &own, &d->shape));
    d->parameters[k] = cpg_in_cast(&call->scope, x, CPG_FLOAT64);
  }
  return cpg_going(call);
}

static bool read_lengths(cpg_call *call, int count, cpg_shape *shape) {
  if (count > CPG_MAX_RANK) return cpg_refuse(call, "an array has at most %d axes", CPG_MAX_RANK);
  for (int k = 0; k < count; k++) {
    cpg_shape one = {0};
    if (!cpg_read_tuple(call, k, "a length", &one)) return false;
    if (one.rank != 1) return cpg_refuse(call, "a length must be 1 number");
    if (one.dims[0] < 0) return cpg_refuse(call, "a length must be at least 0");
    shape->dims[shape->rank++] = one.dims[0];
  }
  return true;
}

/* The parameters must broadcast to the size, which then is the shape. */
static bool read_size(cpg_call *call, int k, cpg_shape *shape) {
  cpg_shape asked = {0}, joint = {0};
  if (!cpg_read_tuple(call, k, "\"size\"", &asked)) return false;
  for (int axis = 0; axis < asked.rank; axis++)
    if (asked.dims[axis] < 0) return cpg_refuse(call, "\"size\" must be at least 0");
  if (shape->rank > asked.rank || cpg_numpy_broadcast_shapes(shape, &asked, &joint) != CPG_OK ||
      !cpg_same_shape(&joint, &asked))
    return cpg_refuse(call, "parameters of shape %s do not broadcast to \"size\"",
                      cpg_describe_shape(shape).text);
  *shape = asked;
  return true;
}

/* Gives the parameters the result's rank, so that any rules broadcast them alike. */
static bool align(cpg_call *call, const cpg_distribution_row *row, int64_t vector_length,
                  cpg_drawing *d) {
  const int count = parameter_count(row), rank = d->shape.rank;
  const bool has_vectors = row->traits & CPG_DRAWS_VECTORS;
  if (has_vectors && rank == CPG_MAX_RANK)
    return cpg_refuse(call, "an array has at most %d axes", CPG_MAX_RANK);
  if (has_vectors) d->shape.dims[d->shape.rank++] = vector_length;
  for (int k = 0; k < count; k++) {
    const bool is_vector = has_vectors && k == count - 1;
    if (is_vector || cpg_rank(d->parameters[k]) > 0)
      d->parameters[k] = CPG_IN(&call->scope, cpg_lift, d->parameters[k], rank + is_vector);
    if (!cpg_going(call)) return false;
  }
  return true;
}

/* `places` gets those of the parameters, and then of "size" and "dtype". */
static bool find_arguments(cpg_call *call, const cpg_distribution_row *row, int lengths,
                           int *places) {
  const char *names[MOST_KEYWORDS] = {NULL};
  int count = parameter_count(row);
  for (int k = 0; k < count; k++) names[k] = row->parameters[k].name;
  if (row->traits & CPG_TAKES_LENGTHS)
    *places++ = -1;
  else
    names[count++] = "size";
  names[count++] = "dtype";
  if (!(row->traits & CPG_TAKES_METHOD)) return cpg_find_keywords(call, lengths, names, places);
  names[count] = "method";
  if (!cpg_find_keywords(call, lengths, names, places)) return false;
  const int k = places[count];
  return k < 0 || cpg_is_option(call, k, "inv") || cpg_is_option(call, k, "zig") ||
         cpg_refuse(call, "\"method\" must be \"inv\" or \"zig\"");
}

void cpg_draw_distribution(cpg_call *call, const cpg_distribution_row *row) {
  const bool counts = row->traits & CPG_DRAWS_COUNTS;
  const int count = parameter_count(row);
  cpg_drawing d = {.scope = &call->scope, .stream = cpg_numpy_random_stream()};
  cpg_dtype dtype = counts ? CPG_INT64 : CPG_FLOAT64;
  int places[MOST_KEYWORDS] = {0}, lengths = 0;
  int64_t vector_length = 0;
  if (row->traits & CPG_TAKES_LENGTHS)
    while (lengths < call->count && !cpg_is_text(call, lengths)) lengths++;
  if (!find_arguments(call, row, lengths, places) || !read_lengths(call, lengths, &d.shape) ||
      !cpg_read_dtype(call, places[count + 1], &dtype))
    return;
  if (!counts && dtype != CPG_FLOAT32 && dtype != CPG_FLOAT64)
    cpg_refuse(call, "\"dtype\" must be float32 or float64");
  d.precision = counts ? CPG_FLOAT64 : dtype;
  if (!read_parameters(call, row, places, &d, &vector_length) ||
      (places[count] >= 0 && !read_size(call, places[count], &d.shape)) ||
      !align(call, row, vector_length, &d) || !check_parameters(call, row, &d))
    return;

  cpg_scope s = cpg_open_within(&call->scope);
  d.scope = &s;
  cpg_array *x = cpg_in_cast(&s, row->draw(&d), counts ? CPG_INT64 : dtype);
  x = CPG_IN(&s, cpg_numpy_cast, x, dtype);
  if (x && !cpg_has_shape(x, &d.shape)) x = cpg_in_reshape(&s, x, d.shape);
  cpg_return_numpy(call, cpg_close_into(&call->scope, &s, x));
}
