/* Octave's random arrays, from the global stream. */
#include <math.h>

#include "mex/commands/toolboxes/random_streams.h"

static const int64_t GREATEST_WHOLE_DOUBLE = INT64_C(1) << 53;

static cpg_random_source *generator(void) { return &cpg_global_random_stream()->source; }

/* A parameter has one element, or the size of the result. */
static cpg_array *read_parameter(cpg_call *call, int end, cpg_shape *shape) {
  if (end == 0 || cpg_is_text(call, 0)) cpg_decline(call);
  cpg_array *parameter = cpg_argument(call, 0);
  if (!parameter) return NULL;
  *shape = cpg_octave_shape(parameter);
  if (end > 1 && cpg_read_size(call, 1, end, shape) && cpg_count(parameter) != 1 &&
      !cpg_has_size(parameter, *shape))
    cpg_decline(call);
  return cpg_in_unary(&call->scope, CPG_OP_real, parameter);
}

static void run_random(cpg_call *call) {
  const cpg_distribution distribution = (cpg_distribution)call->datum;
  const bool has_parameter = distribution == CPG_GAMMA || distribution == CPG_POISSON;
  cpg_dtype dtype = CPG_FLOAT64;
  cpg_shape shape;
  int end = 0;
  if (!cpg_expect(call, 0, call->count, 1) ||
      !cpg_read_device_class(call, has_parameter && cpg_is_device(call, 0), &dtype, &end))
    return;
  cpg_array *parameter = has_parameter ? read_parameter(call, end, &shape) : NULL;
  if (!has_parameter) cpg_read_size(call, 0, end, &shape);
  cpg_return(call,
             CPG_IN(&call->scope, cpg_draw, generator(), distribution, parameter, dtype, &shape));
}

static void warn_of_truncation(cpg_call *call, cpg_dtype dtype, const int64_t *bounds) {
  const int bits = 8 * (int)cpg_dtype_size(dtype);
  double least = -0x1p24, greatest = 0x1p24;
  if (dtype == CPG_FLOAT64) return;
  if (cpg_is_integer(dtype)) {
    least = cpg_dtype_kind(dtype) == CPG_KIND_SIGNED ? -ldexp(1, bits - 1) : 0;
    greatest = least + ldexp(1, bits) - 1;
  }
  const bool above = (double)bounds[1] > greatest;
  if (above || (double)bounds[0] < least)
    cpg_warn(call, "",
             "randi: integer %s exceeds requested type.  "
             "Values might be truncated to requested type.",
             above ? "IMAX" : "IMIN");
}

static void run_randi(cpg_call *call) {
  cpg_scope *s = &call->scope;
  cpg_dtype dtype = CPG_FLOAT64;
  cpg_shape shape;
  int64_t bounds[2] = {0, 0};
  int end = 0, count = 0;
  if (!cpg_expect(call, 1, call->count, 1) || !cpg_read_device_class(call, false, &dtype, &end) ||
      !cpg_read_integers(call, 0, 2, bounds, &count) || !cpg_read_size(call, 1, end, &shape))
    return;
  if (count == 1) {
    bounds[1] = bounds[0];
    bounds[0] = 1;
  }
  if (count == 0 || dtype == CPG_BOOL || bounds[1] < bounds[0] ||
      bounds[0] <= -GREATEST_WHOLE_DOUBLE || bounds[1] >= GREATEST_WHOLE_DOUBLE ||
      bounds[1] - bounds[0] >= GREATEST_WHOLE_DOUBLE - 1)
    cpg_decline(call);
  warn_of_truncation(call, dtype, bounds);
  cpg_array *x = CPG_IN(s, cpg_draw_integers, generator(), bounds[0], bounds[1], &shape);
  cpg_return(call, cpg_in_cast(s, x, dtype));
}

static void run_randperm(cpg_call *call) {
  cpg_scope *s = &call->scope;
  cpg_dtype dtype = CPG_FLOAT64;
  int64_t length = 0, count = 0;
  int end = 0;
  if (!cpg_expect(call, 1, 4, 1) || !cpg_read_device_class(call, false, &dtype, &end) ||
      !cpg_read_integer(call, 0, &length) || !cpg_read_integer(call, end - 1, &count))
    return;
  if (end > 2 || dtype == CPG_BOOL) cpg_decline(call);
  cpg_array *places = CPG_IN(s, cpg_draw_places, generator(), length, count);
  places = cpg_in_binary(s, CPG_OP_wrap_plus, places, cpg_in_int64(s, 1));
  cpg_return(call, cpg_in_reshape(s, cpg_in_cast(s, places, dtype), (cpg_shape){2, {1, count}}));
}

const cpg_command cpg_octave_random_commands[] = {{"rand", run_random, CPG_UNIFORM, CPG_PLAIN},
                                                  {"randn", run_random, CPG_NORMAL, CPG_PLAIN},
                                                  {"rande", run_random, CPG_EXPONENTIAL, CPG_PLAIN},
                                                  {"randg", run_random, CPG_GAMMA, CPG_PLAIN},
                                                  {"randp", run_random, CPG_POISSON, CPG_PLAIN},
                                                  {"randi", run_randi, 0, CPG_PLAIN},
                                                  {"randperm", run_randperm, 0, CPG_PLAIN},

                                                  {NULL, NULL, 0, CPG_PLAIN}};
