/* The layers and losses that are compositions of ordinary operations, so that they fuse. Two have
 * rules, which take fewer launches than their steps would. */
#include "layer.h"

#include <float.h>
#include <math.h>

static cpg_array *with(cpg_layer_call *c, cpg_operation operation, cpg_array *x, double value) {
  return cpg_in_binary(c->s, operation, x, cpg_layer_constant(c, value));
}

/* For `log` and `sqrt`, whose result under NumPy's rules is real with no wait to check it. */
static cpg_array *real_function(cpg_scope *s, cpg_operation operation, cpg_array *x) {
  return CPG_IN(s, cpg_unary, &cpg_numpy_rules, operation, x);
}

static cpg_array *times(cpg_scope *s, cpg_array *a, cpg_array *b) {
  return cpg_in_binary(s, CPG_OP_times, a, b);
}

static cpg_array *minus(cpg_scope *s, cpg_array *a, cpg_array *b) {
  return cpg_in_binary(s, CPG_OP_minus, a, b);
}

static cpg_array *sum_over(cpg_scope *s, cpg_array *x, cpg_axes axes) {
  return CPG_IN(s, cpg_reduce_axes, CPG_SUM, x, axes);
}

static cpg_array *divided(cpg_scope *s, cpg_array *x, double count) {
  return cpg_in_binary(s, CPG_OP_rdivide, x, cpg_in_double(s, count));
}

enum { RELU, LEAKY_RELU, SIGMOID };

static void run_activation(cpg_call *call) {
  cpg_layer_call c;
  if (!cpg_open_layer(&c, call, 1, call->datum == LEAKY_RELU ? 2 : 1, 1, NULL)) return;
  cpg_scope *s = c.s;
  const cpg_labelled given = cpg_layer_operand(&c, 0, "the data", -1);
  cpg_array *x = cpg_layer_cast(&c, given.array), *zero = cpg_layer_constant(&c, 0), *low = zero;
  cpg_array *is_low = cpg_in_binary(s, CPG_OP_le, x, zero);
  if (call->datum == SIGMOID) {
    /* The exponential never overflows, which would make the derivative NaN. */
    cpg_array *one = cpg_layer_constant(&c, 1);
    cpg_array *small =
        cpg_in_unary(s, CPG_OP_exp, cpg_in_select(s, is_low, x, cpg_in_unary(s, CPG_OP_uminus, x)));
    cpg_array *top = cpg_in_select(s, is_low, small, one);
    cpg_return_layer(
        &c, cpg_in_binary(s, CPG_OP_rdivide, top, cpg_in_binary(s, CPG_OP_plus, one, small)),
        &given.format);
    return;
  }
  if (call->datum == LEAKY_RELU)
    low = with(&c, CPG_OP_times, x, cpg_layer_number(&c, 1, "the scale", -DBL_MAX, DBL_MAX, 0.01));
  cpg_return_layer(&c, cpg_in_select(s, is_low, low, x), &given.format);
}

/* Gives -1 if the call has stopped. */
static int channel_axis(cpg_layer_call *c, const cpg_labelled *x) {
  const int axis = cpg_label_axis(&x->format, 'C');
  if (axis < 0) cpg_layer_fail(c, "the data must have a \"C\" dimension");
  return cpg_going(c->call) ? axis : -1;
}

static void pull_softmax(cpg_scope *s, const cpg_backward *b) {
  cpg_array *y = b->out[0], *given = b->given[0];
  cpg_array *mean = sum_over(s, times(s, given, y), *(const cpg_axes *)b->parameters);
  b->gradients[0] = times(s, y, minus(s, given, mean));
}

CPG_DERIVATIVE(softmax_rule, "softmax", sizeof(cpg_axes), pull_softmax, CPG_SAVES_RESULT(0));

static void run_softmax(cpg_call *call) {
  static const char *const options[] = {"DataFormat", NULL};
  cpg_layer_call c;
  if (!cpg_open_layer(&c, call, 1, 1, 1, options)) return;
  cpg_scope *s = c.s;
  const cpg_labelled given = cpg_layer_data(&c);
  const int axis = channel_axis(&c, &given);
  if (axis < 0) return;
  cpg_array *x = cpg_layer_cast(&c, given.array), *y = x;
  if (cpg_count(x) > 0) {
    const cpg_axes axes = cpg_one_axis(axis);
    const cpg_bracket bracket = cpg_begin_rule();
    cpg_array *top = CPG_IN(s, cpg_reduce_axes, CPG_MAX, x, axes);
    y = cpg_in_unary(s, CPG_OP_exp, minus(s, x, top));
    y = cpg_in_binary(s, CPG_OP_rdivide, y, sum_over(s, y, axes));
    CPG_IN_END_RULE(s, bracket, &softmax_rule, &axes, &y, x);
  }
  cpg_return_layer(&c, y, &given.format);
}

static void run_fullyconnect(cpg_call *call) {
  static const char *const options[] = {"DataFormat", NULL};
  cpg_layer_call c;
  if (!cpg_open_layer(&c, call, 3, 3, 1, options)) return;
  const cpg_labelled x = cpg_layer_data(&c), bias = cpg_layer_operand(&c, 2, "the bias", -1);
  cpg_labelled weights = cpg_layer_operand(&c, 1, "the array of weights", -1);
  if (*weights.format.text) {
    const cpg_format format = cpg_labels_by(&weights.format, "CSBTU");
    if (format.text[0] != 'C')
      cpg_layer_fail(&c, "formatted weights need a \"C\" dimension for the outputs");
    weights.array = cpg_arranged(&c, &weights, &format, "the array of weights");
  }
  const int64_t inputs = cpg_labelled_length(&x, "SCU"), outputs = cpg_dim(weights.array, 0);
  if ((double)cpg_count(weights.array) != (double)inputs * (double)outputs)
    cpg_layer_fail(&c,
                   "the data has %lld features, so the weights must have as many for each of their "
                   "%lld outputs",
                   (long long)inputs, (long long)outputs);
  const cpg_format features_first = cpg_labels_by(&x.format, "SCUBT");
  cpg_array *columns = cpg_with_size(c.s, cpg_arranged(&c, &x, &features_first, "the data"),
                                     (cpg_shape){2, {inputs, cpg_labelled_length(&x, "BT")}});
  cpg_array *matrix = cpg_with_size(c.s, weights.array, (cpg_shape){2, {outputs, inputs}});
  matrix = cpg_layer_cast(&c, matrix);
  columns = cpg_layer_cast(&c, columns);
  cpg_array *y = CPG_IN(c.s, cpg_matrix_product, matrix, columns);
  y = cpg_in_binary(c.s, CPG_OP_plus, y, cpg_per_channel(&c, &bias, "the bias", outputs, 0));
  cpg_format format = {"C"};
  cpg_shape shape = {1, {outputs}};
  for (const char *label = "BT"; *label; label++) {
    const int axis = cpg_label_axis(&x.format, *label);
    if (axis < 0) continue;
    format.text[shape.rank] = *label;
    shape.dims[shape.rank++] = cpg_dim(x.array, axis);
  }
  /* In unformatted data with no channels, the outputs come first. */
  if (*c.order.text && cpg_label_axis(&c.order, 'C') < 0) {
    cpg_format order = {"C"};
    for (int k = 0, used = 1; c.order.text[k]; k++)
      if (strchr("BT", c.order.text[k])) order.text[used++] = c.order.text[k];
    c.order = order;
  }
  cpg_return_layer(&c, cpg_with_size(c.s, y, shape), &format);
}

/* A column, which no gradient passes through. It is a dlarray if the `running` one is. */
static void return_statistic(cpg_layer_call *c, cpg_array *x, const cpg_labelled *running,
                             double decay) {
  const cpg_shape column = {2, {cpg_count(x), 1}};
  const cpg_bracket bracket = cpg_begin_rule();
  x = cpg_with_size(c->s, x, column);
  if (running->array) {
    cpg_array *old = cpg_per_channel(c, running, "a running statistic", column.dims[0], 0);
    x = cpg_in_binary(c->s, CPG_OP_plus, with(c, CPG_OP_times, x, decay),
                      with(c, CPG_OP_times, old, 1 - decay));
  }
  cpg_end_looking(bracket);
  if (cpg_is_traced(x)) x = CPG_IN(c->s, cpg_stop_gradient, x);
  cpg_return_labelled(c, (cpg_labelled){x, {{0}}, running->is_dlarray, c->is_gpuarray});
}

/* Its inputs are the data, the scale and the offset. The mean and the reciprocal of the deviation
 * are results too, so that the gradient, which reads them, can be differentiated in its turn. */
static void pull_batchnorm(cpg_scope *s, const cpg_backward *b) {
  const cpg_axes others = *(const cpg_axes *)b->parameters;
  const double count = (double)cpg_reduced_count(b->in[0], others);
  cpg_array *x = b->in[0], *mean = b->out[1], *inverse = b->out[2];
  cpg_array *given = b->given[0] ? b->given[0] : times(s, x, cpg_in_double(s, 0));
  cpg_scope inner = cpg_open_within(s);
  cpg_array *terms = times(&inner, given, times(&inner, minus(&inner, x, mean), inverse));
  b->gradients[1] = cpg_close_into(s, &inner, sum_over(&inner, terms, others));
  b->gradients[2] = sum_over(s, given, others);
  if (!b->wanted[0]) return;
  cpg_array *factor = times(s, b->in[1], inverse);
  cpg_array *slope = times(s, factor, b->gradients[1]), *shift = times(s, factor, b->gradients[2]);
  if (b->given[1]) shift = minus(s, shift, b->given[1]);
  if (b->given[2])
    slope = cpg_in_binary(s, CPG_OP_plus, slope, times(s, b->given[2], times(s, inverse, inverse)));
  slope = divided(s, times(s, slope, inverse), count);
  shift = divided(s, shift, count);
  b->gradients[0] =
      minus(s, minus(s, times(s, given, factor), shift), times(s, minus(s, x, mean), slope));
}

CPG_DERIVATIVE(batchnorm_rule, "batchnorm", sizeof(cpg_axes), pull_batchnorm,
               CPG_SAVES_INPUT(0) | CPG_SAVES_INPUT(1) | CPG_SAVES_RESULT(1) | CPG_SAVES_RESULT(2));

static void run_batchnorm(cpg_call *call) {
  enum { EPSILON = 1, MEAN_DECAY, VARIANCE_DECAY };
  enum { OFFSET, SCALE, MEAN, VARIANCE };
  static const char *const options[] = {"DataFormat", "Epsilon", "MeanDecay", "VarianceDecay",
                                        NULL};
  static const char *const names[] = {"the offset", "the scale factor", "the mean", "the variance"};
  cpg_layer_call c;
  cpg_labelled given[4] = {{0}};
  cpg_array *vectors[4] = {NULL};
  if (!cpg_open_layer(&c, call, 3, 5, 3, options)) return;
  cpg_scope *s = c.s;
  if (c.count == 4) cpg_layer_fail(&c, "a mean needs a variance");
  const cpg_labelled data = cpg_layer_data(&c);
  for (int k = 0; k < c.count - 1; k++) given[k] = cpg_layer_operand(&c, k + 1, names[k], -1);
  const double epsilon = cpg_layer_number(&c, c.at[EPSILON], "\"Epsilon\"", DBL_MIN, DBL_MAX, 1e-5);
  const double mean_decay = cpg_layer_number(&c, c.at[MEAN_DECAY], "\"MeanDecay\"", 0, 1, 0.1);
  const double variance_decay =
      cpg_layer_number(&c, c.at[VARIANCE_DECAY], "\"VarianceDecay\"", 0, 1, 0.1);
  const int axis = channel_axis(&c, &data);
  if (axis < 0) return;
  const bool infers = c.count == 5 && call->wanted <= 1;
  cpg_array *x = cpg_layer_cast(&c, data.array);
  for (int k = 0; k < (infers ? 4 : 2); k++)
    vectors[k] = cpg_per_channel(&c, &given[k], names[k], cpg_dim(x, axis), axis);

  const cpg_axes others = ~cpg_one_axis(axis);
  const double count = (double)cpg_reduced_count(x, others);
  cpg_bracket bracket = {0, 0};
  if (!infers) {
    bracket = cpg_begin_rule();
    vectors[MEAN] = divided(s, sum_over(s, x, others), count);
    cpg_scope inner = cpg_open_within(s);
    cpg_array *squares = cpg_in_unary(&inner, CPG_OP_square, minus(&inner, x, vectors[MEAN]));
    vectors[VARIANCE] =
        cpg_close_into(s, &inner, divided(&inner, sum_over(&inner, squares, others), count));
  }
  cpg_array *deviation =
      real_function(s, CPG_OP_sqrt, with(&c, CPG_OP_plus, vectors[VARIANCE], epsilon));
  cpg_array *inverse = cpg_in_unary(s, CPG_OP_reciprocal, deviation);
  cpg_array *y = times(s, minus(s, x, vectors[MEAN]), times(s, vectors[SCALE], inverse));
  cpg_array *results[] = {cpg_in_binary(s, CPG_OP_plus, y, vectors[OFFSET]), vectors[MEAN],
                          inverse};
  cpg_in_end_rule(s, bracket, &batchnorm_rule, &others, 3, results,
                  CPG_ARRAYS(x, vectors[SCALE], vectors[OFFSET]));
  cpg_return_layer(&c, results[0], &data.format);
  if (call->wanted > 1) return_statistic(&c, vectors[MEAN], &given[MEAN], mean_decay);
  if (call->wanted > 2) return_statistic(&c, vectors[VARIANCE], &given[VARIANCE], variance_decay);
}

/* `x` with its dimensions where the predictions have them. If it `may_expand`, some can be 1. */
static cpg_array *like_predictions(cpg_layer_call *c, const cpg_labelled *x, const cpg_labelled *y,
                                   const char *what, bool may_expand) {
  cpg_array *laid = *x->format.text ? cpg_arranged(c, x, &y->format, what) : x->array;
  may_expand = may_expand && (*x->format.text || cpg_count(laid) == 1);
  for (int k = 0; k < cpg_rank(laid) || k < cpg_rank(y->array); k++)
    if (cpg_dim(laid, k) != cpg_dim(y->array, k) && !(may_expand && cpg_dim(laid, k) == 1))
      cpg_layer_fail(c, "%s must have the size of the predictions%s", what,
                     may_expand ? ", or length 1, in each dimension" : "");
  return cpg_layer_cast(c, laid);
}

static void return_loss(cpg_layer_call *c, cpg_array *loss) {
  cpg_return_labelled(c, (cpg_labelled){loss, {{0}}, true, c->is_gpuarray});
}

static cpg_array *total(cpg_scope *s, cpg_array *terms) {
  return cpg_in_reduce_all(s, CPG_SUM, terms);
}

static void run_mse(cpg_call *call) {
  static const char *const options[] = {"DataFormat", NULL};
  cpg_layer_call c;
  if (!cpg_open_layer(&c, call, 2, 2, 1, options)) return;
  const cpg_labelled y = cpg_layer_data(&c),
                     given = cpg_layer_operand(&c, 1, "the array of targets", -1);
  cpg_array *targets = like_predictions(&c, &given, &y, "the array of targets", false);
  cpg_array *error = minus(c.s, cpg_layer_cast(&c, y.array), targets);
  cpg_array *sum = total(c.s, cpg_in_unary(c.s, CPG_OP_square, error));
  return_loss(&c, with(&c, CPG_OP_rdivide, sum, 2 * (double)cpg_labelled_length(&y, "B")));
}

/* `targets .* log (p)`, where a probability below eps counts as eps. Its gradient is still that of
 * the logarithm for as long as that is finite, or a network could not unlearn a sure mistake. */
static cpg_array *weighted_log(cpg_layer_call *c, cpg_array *targets, cpg_array *p) {
  cpg_scope *s = c->s;
  const double eps = c->is_single ? FLT_EPSILON : DBL_EPSILON;
  cpg_array *tiny = cpg_layer_constant(c, (c->is_single ? FLT_MIN : DBL_MIN) / eps);
  p = cpg_in_select(s, cpg_in_binary(s, CPG_OP_lt, p, tiny), tiny, p);
  cpg_array *logarithm = real_function(s, CPG_OP_log, p);
  const cpg_bracket bracket = cpg_begin_rule();
  cpg_array *lift = with(c, CPG_OP_max, minus(s, cpg_layer_constant(c, log(eps)), logarithm), 0);
  cpg_end_looking(bracket);
  return times(s, targets, cpg_in_binary(s, CPG_OP_plus, logarithm, lift));
}

static void run_crossentropy(cpg_call *call) {
  enum { WEIGHTS_FORMAT = 1, MODE, CATEGORIES, MASK, REDUCTION, FACTOR };
  enum { BATCH_SIZE, ALL_ELEMENTS, MASK_INCLUDED, NO_FACTOR };
  static const char *const options[] = {
      "DataFormat", "WeightsFormat", "ClassificationMode",  "TargetCategories",
      "Mask",       "Reduction",     "NormalizationFactor", NULL};
  static const char *const modes[] = {"single-label", "multilabel", NULL};
  static const char *const categories[] = {"exclusive", "independent", NULL};
  static const char *const reductions[] = {"sum", "none", NULL};
  static const char *const factors[] = {"batch-size", "all-elements", "mask-included", "none",
                                        NULL};
  cpg_layer_call c;
  cpg_labelled weights = {0}, mask = {0};
  if (!cpg_open_layer(&c, call, 2, 3, 1, options)) return;
  cpg_scope *s = c.s;
  const int multilabel = cpg_layer_choice(&c, c.at[MODE], "\"ClassificationMode\"", modes) +
                         cpg_layer_choice(&c, c.at[CATEGORIES], "\"TargetCategories\"", categories);
  const bool sums = cpg_layer_choice(&c, c.at[REDUCTION], "\"Reduction\"", reductions) == 0;
  const int factor = cpg_layer_choice(&c, c.at[FACTOR], "\"NormalizationFactor\"", factors);
  const cpg_labelled y = cpg_layer_data(&c),
                     given = cpg_layer_operand(&c, 1, "the array of targets", -1);
  if (c.count == 3)
    weights = cpg_layer_operand(&c, 2, "the array of weights", c.at[WEIGHTS_FORMAT]);
  if (c.at[MASK] >= 0) mask = cpg_layer_operand(&c, c.at[MASK], "the mask", -1);
  if (factor == MASK_INCLUDED && !mask.array)
    cpg_layer_fail(&c, "\"mask-included\" needs a \"Mask\"");
  cpg_array *p = cpg_layer_cast(&c, y.array);
  cpg_array *targets = like_predictions(&c, &given, &y, "the array of targets", false);
  cpg_array *terms = weighted_log(&c, targets, p);
  if (multilabel) {
    cpg_array *one = cpg_layer_constant(&c, 1), *rest = minus(s, one, targets);
    terms = cpg_in_binary(s, CPG_OP_plus, terms, weighted_log(&c, rest, minus(s, one, p)));
  }
  if (weights.array)
    terms = cpg_in_binary(
        s, CPG_OP_times, terms,
        like_predictions(&c, &weights, &y, "the array of weights, unless it has a format,", true));
  if (mask.array) {
    mask.array = with(&c, CPG_OP_ne, like_predictions(&c, &mask, &y, "the mask", false), 0);
    terms = cpg_in_select(s, mask.array, terms, cpg_layer_constant(&c, 0));
  }
  if (sums && factor == MASK_INCLUDED) {
    const int batch = cpg_label_axis(&y.format, 'B');
    cpg_array *included =
        CPG_IN(s, cpg_count_true, mask.array, batch < 0 ? CPG_ALL_AXES : ~cpg_one_axis(batch));
    terms = cpg_in_binary(s, CPG_OP_rdivide, terms,
                          with(&c, CPG_OP_max, cpg_layer_cast(&c, included), 1));
  }
  const int64_t divisor = !sums || factor == NO_FACTOR ? 1
                          : factor == ALL_ELEMENTS     ? cpg_count(p)
                                                       : cpg_labelled_length(&y, "B");
  return_loss(&c, with(&c, CPG_OP_rdivide, sums ? total(s, terms) : terms, -(double)divisor));
}

const cpg_command cpg_networks_composed_commands[] = {
    {"relu", run_activation, RELU, CPG_PLAIN},
    {"leakyrelu", run_activation, LEAKY_RELU, CPG_PLAIN},
    {"sigmoid", run_activation, SIGMOID, CPG_PLAIN},
    {"softmax", run_softmax, 0, CPG_PLAIN},
    {"fullyconnect", run_fullyconnect, 0, CPG_PLAIN},
    {"batchnorm", run_batchnorm, 0, CPG_PLAIN},
    {"mse", run_mse, 0, CPG_PLAIN},
    {"crossentropy", run_crossentropy, 0, CPG_PLAIN},
    {NULL, NULL, 0, CPG_PLAIN}};
