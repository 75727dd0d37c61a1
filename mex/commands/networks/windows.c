/* dlconv, dltranspconv, maxpool and avgpool. The data is arranged with the dimensions that the
 * window slides along first, then the channels, and then the rest, which count as observations. */
#include "layer.h"

#include <math.h>

enum { DATA_FORMAT, WINDOW_FORMAT, STRIDE, PADDING, DILATION, PADDING_VALUE };
enum { GIVEN, SAME, CAUSAL };

typedef struct {
  cpg_labelled x;
  int rank; /* how many dimensions it slides along */
  cpg_sliding sliding;
  int padding;
  int64_t after[CPG_SLIDING_AXES];
} window;

static int64_t span_of(const cpg_sliding_axis *axis) {
  return (axis->taps - 1) * axis->dilation + 1;
}
static int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }
static int64_t at_least_zero(int64_t a) { return a > 0 ? a : 0; }

/* Slides along the "S" and "T" dimensions of `format`, or if it is "", along the data's "S". */
static bool arrange_data(cpg_layer_call *c, window *w, cpg_labelled x, const cpg_format *format) {
  const int spatial = cpg_label_count(&x.format, 'S'), timed = cpg_label_count(format, 'T');
  if (!cpg_going(c->call)) return false;
  if (*format->text &&
      (cpg_label_count(format, 'S') != spatial || timed > cpg_label_count(&x.format, 'T')))
    return cpg_layer_fail(c,
                          "the format %s does not fit data of format %s: it needs the same \"S\" "
                          "labels, and can have \"T\" only if the data has",
                          format->text, x.format.text);
  *w = (window){
      .x = x, .rank = spatial + timed, .sliding = {.channels = 1, .filters = 1, .groups = 1}};
  if (w->rank < 1 || w->rank > CPG_SLIDING_AXES)
    return cpg_layer_fail(c,
                          "works along 1 to 3 dimensions, labelled \"S\" or named by a format "
                          "with \"T\", but there are %d",
                          w->rank);
  w->x.format = cpg_labels_by(&x.format, timed ? "STCBU" : CPG_LABELS);
  w->x.array = cpg_layer_cast(c, cpg_arranged(c, &x, &w->x.format, "the data"));
  for (int k = 0; k < CPG_SLIDING_AXES; k++)
    w->sliding.axes[k] =
        (cpg_sliding_axis){k < w->rank ? cpg_dim(w->x.array, k) : 1, 1, 1, 1, 1, 0};
  return cpg_going(c->call);
}

/* Gives how many there are, or 0 if they are not such numbers. */
static int read_whole(cpg_layer_call *c, int k, int lowest, int64_t values[2 * CPG_SLIDING_AXES]) {
  double given[2 * CPG_SLIDING_AXES];
  const int64_t count = cpg_count_at(c->call, k);
  if (count > 2 * (int64_t)CPG_SLIDING_AXES ||
      cpg_value_read(c->call->arguments[k], given) != CPG_OK)
    return 0;
  for (int i = 0; i < count; i++) {
    if (!(given[i] >= lowest && given[i] <= INT32_MAX) || given[i] != floor(given[i])) return 0;
    values[i] = (int64_t)given[i];
  }
  return (int)count;
}

/* A positive number for each dimension. They are 1 if `k` is -1. */
static void read_steps(cpg_layer_call *c, const window *w, int k, const char *what,
                       int64_t *steps) {
  int64_t given[2 * CPG_SLIDING_AXES] = {1};
  const int count = k < 0 ? 1 : read_whole(c, k, 1, given);
  const bool fits = count == 1 || count == w->rank;
  if (!fits)
    cpg_layer_fail(c, "%s must be one positive integer, or one for each of %d dimensions", what,
                   w->rank);
  for (int i = 0; i < w->rank; i++) steps[i] = fits ? given[count == 1 ? 0 : i] : 1;
}

static bool read_window(cpg_layer_call *c, window *w, const char *margin, bool may_be_causal) {
  int64_t strides[CPG_SLIDING_AXES], dilations[CPG_SLIDING_AXES], given[2 * CPG_SLIDING_AXES] = {0};
  const int k = c->at[PADDING];
  read_steps(c, w, c->at[STRIDE], "\"Stride\"", strides);
  read_steps(c, w, c->at[DILATION], "\"DilationFactor\"", dilations);
  if (cpg_layer_says(c, k, "same")) w->padding = SAME;
  if (may_be_causal && w->rank == 1 && cpg_layer_says(c, k, "causal")) w->padding = CAUSAL;
  const int count = k < 0 || w->padding != GIVEN ? 1 : read_whole(c, k, 0, given);
  cpg_shape shape = {0};
  const bool has_ends = count == 2 * w->rank && cpg_value_shape(c->call->arguments[k], &shape) &&
                        (shape.dims[0] == 2 || w->rank == 1);
  if (count != 1 && count != w->rank && !has_ends)
    return cpg_layer_fail(c,
                          "%s must be \"same\", %sor non-negative integers: one, one for each of "
                          "%d dimensions, or two rows of those",
                          margin, may_be_causal ? "\"causal\" along one dimension, " : "", w->rank);
  for (int i = 0; i < w->rank; i++) {
    cpg_sliding_axis *axis = &w->sliding.axes[i];
    const int first = has_ends ? 2 * i : count == 1 ? 0 : i;
    axis->stride = strides[i];
    axis->dilation = dilations[i];
    axis->before = given[first];
    w->after[i] = given[first + has_ends];
    if (axis->taps < 1 || axis->taps > INT32_MAX || axis->length > INT32_MAX)
      return cpg_layer_fail(c, "the window cannot be empty, nor a dimension longer than 2^31");
  }
  return cpg_going(c->call);
}

static bool count_outputs(cpg_layer_call *c, window *w) {
  for (int k = 0; k < w->rank; k++) {
    cpg_sliding_axis *axis = &w->sliding.axes[k];
    const int64_t span = span_of(axis);
    if (w->padding == SAME) {
      const int64_t outputs = (axis->length + axis->stride - 1) / axis->stride;
      const int64_t total = at_least_zero((outputs - 1) * axis->stride + span - axis->length);
      axis->before = total / 2;
      w->after[k] = total - axis->before;
    }
    if (w->padding == CAUSAL) axis->before = span - 1;
    const int64_t padded = axis->before + axis->length + w->after[k];
    if (padded < span)
      return cpg_layer_fail(c, "the window spans %lld places, but the padded data has only %lld",
                            (long long)span, (long long)padded);
    axis->outputs = (padded - span) / axis->stride + 1;
  }
  return true;
}

static cpg_array *with_integer(cpg_scope *s, cpg_operation operation, cpg_array *x, int64_t value) {
  return cpg_in_binary(s, operation, x, cpg_in_int64(s, value));
}

static cpg_array *padded_by_value(cpg_scope *s, cpg_array *x, int axis, int64_t before,
                                  int64_t after, cpg_array *value) {
  cpg_array *parts[3] = {NULL, x, NULL};
  cpg_shape shape = cpg_shape_of(x);
  while (shape.rank <= axis) shape.dims[shape.rank++] = 1;
  shape.dims[axis] = before;
  parts[0] = CPG_IN(s, cpg_broadcast, value, &shape);
  shape.dims[axis] = after;
  parts[2] = CPG_IN(s, cpg_broadcast, value, &shape);
  return CPG_IN(s, cpg_concatenate, axis, 1 + (before > 0) + (after > 0), parts + (before == 0));
}

enum { INCLUDE_EDGE, EXCLUDE_EDGE, REPLICATE };

static cpg_array *padded_by_data(cpg_scope *s, cpg_array *x, int axis, int64_t before,
                                 int64_t after, int how) {
  const int64_t length = cpg_dim(x, axis), period = 2 * length - (how == EXCLUDE_EDGE ? 2 : 0);
  cpg_array *places = cpg_in_iota(s, (cpg_shape){1, {before + length + after}});
  places = with_integer(s, CPG_OP_minus, places, before);
  if (how == REPLICATE || period == 0) {
    places = with_integer(s, CPG_OP_min, with_integer(s, CPG_OP_max, places, 0), length - 1);
  } else {
    places = with_integer(s, CPG_OP_mod, places, period);
    cpg_array *turn = cpg_in_int64(s, period - (how == INCLUDE_EDGE));
    places = cpg_in_binary(s, CPG_OP_min, places, cpg_in_binary(s, CPG_OP_minus, turn, places));
  }
  return cpg_in_take(s, x, axis, places);
}

/* Pads the data itself, with all but zeros that both ends have: only those can cuDNN imply. */
static void pad_data(cpg_layer_call *c, window *w) {
  static const char *const ways[] = {"symmetric-include-edge", "symmetric-exclude-edge",
                                     "replicate", NULL};
  const int at = c->at[PADDING_VALUE];
  const bool copies = at >= 0 && cpg_is_text(c->call, at);
  const int how = cpg_layer_choice(c, copies ? at : -1, "\"PaddingValue\", unless a number,", ways);
  const double value =
      cpg_layer_number(c, copies ? -1 : at, "\"PaddingValue\"", -INFINITY, INFINITY, 0);
  for (int k = 0; k < w->rank; k++) {
    cpg_sliding_axis *axis = &w->sliding.axes[k];
    const int64_t room = axis->length + 2 * axis->before - span_of(axis);
    const bool is_zero = !copies && value == 0;
    if (is_zero && room >= 0 && room / axis->stride + 1 == axis->outputs) continue;
    const int64_t implied = is_zero ? least(axis->before, w->after[k]) : 0;
    const int64_t before = axis->before - implied, after = w->after[k] - implied;
    if (before + after == 0) continue;
    if (copies && axis->length == 0) cpg_layer_fail(c, "there is no data to pad with");
    w->x.array =
        copies ? padded_by_data(c->s, w->x.array, k, before, after, how)
               : padded_by_value(c->s, w->x.array, k, before, after, cpg_layer_constant(c, value));
    axis->length += before + after;
    axis->before = implied;
  }
}

/* Reads the three arrays. `planes` gets the lengths of the weights after those of the window. */
static cpg_array *read_convolution(cpg_layer_call *c, window *w, cpg_labelled *bias,
                                   int64_t planes[3]) {
  const cpg_labelled x = cpg_layer_data(c);
  const cpg_labelled given = cpg_layer_operand(c, 1, "the array of weights", c->at[WINDOW_FORMAT]);
  *bias = cpg_layer_operand(c, 2, "the bias", -1);
  if (!arrange_data(c, w, x, &given.format)) return NULL;
  cpg_format format = w->x.format;
  memcpy(format.text + w->rank, "CUU", sizeof "CUU");
  cpg_array *weights =
      *given.format.text ? cpg_arranged(c, &given, &format, "the array of weights") : given.array;
  if (cpg_octave_shape(weights).rank > w->rank + 3)
    cpg_layer_fail(c, "the weights can have at most %d dimensions", w->rank + 3);
  for (int k = 0; k < w->rank; k++) w->sliding.axes[k].taps = cpg_dim(weights, k);
  for (int k = 0; k < 3; k++) planes[k] = cpg_dim(weights, w->rank + k);
  w->sliding.channels = planes[0];
  w->sliding.filters = planes[1];
  w->sliding.groups = planes[2];
  w->sliding.batch = cpg_labelled_length(&w->x, cpg_label_count(&given.format, 'T') ? "BU" : "BTU");
  return cpg_going(c->call) ? cpg_layer_cast(c, weights) : NULL;
}

/* The shape of the result but for the window's dimensions. Data with no channels is given them. */
static cpg_shape with_channels(cpg_layer_call *c, window *w, int64_t taken, int64_t made) {
  const int64_t channels = cpg_labelled_length(&w->x, "C");
  const int count = (int)strlen(w->x.format.text), lacks = cpg_label_axis(&w->x.format, 'C') < 0;
  cpg_shape shape = {count + lacks, {0}};
  if (channels != taken)
    cpg_layer_fail(c, "the data has %lld channels, but the weights take %lld", (long long)channels,
                   (long long)taken);
  if (shape.rank > CPG_MAX_RANK) cpg_layer_fail(c, "the data has too many dimensions");
  if (!cpg_going(c->call)) return (cpg_shape){0, {0}};
  for (int k = w->rank + 1; k < shape.rank; k++) shape.dims[k] = cpg_dim(w->x.array, k - lacks);
  shape.dims[w->rank] = made;
  char *rest = w->x.format.text + w->rank;
  memmove(rest + lacks, rest, strlen(rest) + 1);
  *rest = 'C';
  return shape;
}

static void return_with_bias(cpg_layer_call *c, const window *w, cpg_array *y,
                             const cpg_labelled *bias) {
  cpg_array *offsets = cpg_per_channel(c, bias, "the bias", cpg_dim(y, w->rank), w->rank);
  cpg_return_layer(c, cpg_in_binary(c->s, CPG_OP_plus, y, offsets), &w->x.format);
}

static void run_dlconv(cpg_call *call) {
  static const char *const options[] = {"DataFormat",     "WeightsFormat", "Stride", "Padding",
                                        "DilationFactor", "PaddingValue",  NULL};
  cpg_layer_call c;
  window w = {0};
  cpg_labelled bias;
  int64_t planes[3];
  if (!cpg_open_layer(&c, call, 3, 3, 1, options)) return;
  cpg_array *weights = read_convolution(&c, &w, &bias, planes);
  if (!weights || !read_window(&c, &w, "\"Padding\"", true) || !count_outputs(&c, &w)) return;
  cpg_shape shape = with_channels(&c, &w, planes[0] * planes[2], planes[1] * planes[2]);
  for (int k = 0; k < w.rank; k++) shape.dims[k] = w.sliding.axes[k].outputs;
  pad_data(&c, &w);
  cpg_array *y = CPG_IN(c.s, cpg_correlate_channels, &w.sliding, CPG_SLIDING_OUTPUTS, w.x.array,
                        weights, &shape);
  return_with_bias(&c, &w, y, &bias);
}

/* A negative amount adds zeros. */
static cpg_array *cropped(cpg_layer_call *c, cpg_array *y, int axis, int64_t before,
                          int64_t after) {
  cpg_span spans[CPG_MAX_RANK];
  for (int k = 0; k < cpg_rank(y); k++) spans[k] = (cpg_span){0, 1, cpg_dim(y, k)};
  spans[axis] = (cpg_span){before, 1, cpg_dim(y, axis) - before - at_least_zero(after)};
  if (before > 0 || after > 0) y = CPG_IN(c->s, cpg_slice, y, spans);
  return after < 0 ? padded_by_value(c->s, y, axis, 0, -after, cpg_layer_constant(c, 0)) : y;
}

/* It is the gradient by the data of the convolution whose outputs are given. */
static void run_dltranspconv(cpg_call *call) {
  static const char *const options[] = {"DataFormat", "WeightsFormat",  "Stride",
                                        "Cropping",   "DilationFactor", NULL};
  cpg_layer_call c;
  window w = {0};
  cpg_labelled bias;
  int64_t planes[3], before[CPG_SLIDING_AXES];
  if (!cpg_open_layer(&c, call, 3, 3, 1, options)) return;
  cpg_array *weights = read_convolution(&c, &w, &bias, planes);
  if (!weights || !read_window(&c, &w, "\"Cropping\"", false)) return;
  cpg_shape shape = with_channels(&c, &w, planes[1] * planes[2], planes[0] * planes[2]);
  for (int k = 0; k < w.rank; k++) {
    cpg_sliding_axis *axis = &w.sliding.axes[k];
    const int64_t full = (axis->length - 1) * axis->stride + span_of(axis);
    if (w.padding == SAME) {
      axis->before = at_least_zero(span_of(axis) - axis->stride) / 2;
      w.after[k] = span_of(axis) - axis->stride - axis->before;
    }
    if (axis->length == 0 || full - axis->before - w.after[k] < 1)
      cpg_layer_fail(&c, "nothing is left along a dimension; crop less");
    const int64_t implied = at_least_zero(least(axis->before, w.after[k]));
    before[k] = axis->before - implied;
    w.after[k] -= implied;
    axis->before = implied;
    axis->outputs = axis->length;
    shape.dims[k] = axis->length = full - 2 * implied;
  }
  cpg_array *y =
      CPG_IN(c.s, cpg_correlate_channels, &w.sliding, CPG_SLIDING_DATA, weights, w.x.array, &shape);
  for (int k = 0; k < w.rank; k++) y = cropped(&c, y, k, before[k], w.after[k]);
  return_with_bias(&c, &w, y, &bias);
}

/* The linear indices in the data as it was given, and its size. */
static void return_places(cpg_layer_call *c, const window *w, cpg_labelled x, cpg_array *y) {
  cpg_array *places = CPG_IN(c->s, cpg_pooled_places, &w->sliding, w->x.array, y);
  const int rank = strlen(x.format.text) < 2 ? 2 : (int)strlen(x.format.text);
  double size[CPG_MAX_RANK];
  for (int k = 0; k < rank; k++) size[k] = (double)cpg_dim(x.array, k);
  x.array = cpg_in_iota(c->s, cpg_shape_of(x.array));
  cpg_array *indices = cpg_in_flatten(c->s, cpg_arranged(c, &x, &w->x.format, "the data"));
  indices = cpg_in_cast(c->s, cpg_in_take(c->s, indices, 0, places), CPG_FLOAT64);
  indices = cpg_in_binary(c->s, CPG_OP_plus, indices, cpg_in_double(c->s, 1));
  cpg_return_layer(c, cpg_in_reshape(c->s, indices, cpg_shape_of(y)), &w->x.format);
  cpg_return_host(c->call, CPG_FLOAT64, &(cpg_shape){2, {1, rank}}, size);
}

static cpg_pooling read_mean(cpg_layer_call *c, int at) {
  if (cpg_layer_says(c, at, "mean")) return CPG_POOL_MEAN_INSIDE;
  if (at >= 0 && (cpg_is_text(c->call, at) ||
                  cpg_layer_number(c, at, "\"PaddingValue\"", -INFINITY, INFINITY, 0) != 0))
    cpg_layer_fail(c, "\"PaddingValue\" must be 0 or \"mean\"");
  return CPG_POOL_MEAN;
}

static void run_pool(cpg_call *call) {
  const bool largest = call->datum == CPG_POOL_LARGEST;
  const char *const options[] = {
      "DataFormat", "PoolFormat", "Stride", "Padding", largest ? NULL : "PaddingValue", NULL};
  cpg_layer_call c;
  window w = {0};
  cpg_format format = {{0}};
  int64_t taps[CPG_SLIDING_AXES];
  if (!cpg_open_layer(&c, call, 2, 2, largest ? 3 : 1, options)) return;
  /* Pooling has no dilation, so its last option lies in that place. */
  const cpg_pooling kind = largest ? CPG_POOL_LARGEST : read_mean(&c, c.at[DILATION]);
  c.at[DILATION] = -1;
  if (c.at[WINDOW_FORMAT] >= 0 &&
      (!cpg_value_text(call->arguments[c.at[WINDOW_FORMAT]], format.text, sizeof format.text) ||
       format.text[strspn(format.text, "ST")]))
    cpg_layer_fail(&c, "\"PoolFormat\" must be a string of the labels S and T");
  const cpg_labelled x = cpg_layer_data(&c);
  if (!arrange_data(&c, &w, x, &format)) return;
  const bool is_global = cpg_layer_says(&c, 1, "global");
  if (is_global && (c.at[STRIDE] >= 0 || c.at[PADDING] >= 0))
    cpg_layer_fail(&c, "global pooling takes no \"Stride\" or \"Padding\"");
  read_steps(&c, &w, is_global ? -1 : 1, "the pool size, unless \"global\",", taps);
  /* The sizes come in the order of the format, in which "T" need not be last. */
  for (int k = 0, spatial = 0; k < w.rank; k++) {
    cpg_sliding_axis *axis = &w.sliding.axes[format.text[k] == 'T' ? w.rank - 1 : spatial++];
    axis->taps = is_global ? axis->length : taps[k];
  }
  if (!read_window(&c, &w, "\"Padding\"", false) || !count_outputs(&c, &w)) return;
  cpg_shape shape = cpg_shape_of(w.x.array);
  while (shape.rank < w.rank) shape.dims[shape.rank++] = 1;
  w.sliding.batch = cpg_labelled_length(&w.x, cpg_label_count(&format, 'T') ? "CBU" : "CBTU");
  for (int k = 0; k < w.rank; k++) {
    const cpg_sliding_axis *axis = &w.sliding.axes[k];
    shape.dims[k] = axis->outputs;
    if (axis->before >= axis->taps || w.after[k] >= axis->taps)
      cpg_layer_fail(&c, "the padding must be smaller than the pool size");
  }
  cpg_array *y = CPG_IN(c.s, cpg_pool, &w.sliding, kind, w.x.array, &shape);
  cpg_return_layer(&c, y, &w.x.format);
  if (call->wanted > 1) return_places(&c, &w, x, y);
}

const cpg_command cpg_networks_windows_commands[] = {
    {"dlconv", run_dlconv, 0, CPG_PLAIN},
    {"dltranspconv", run_dltranspconv, 0, CPG_PLAIN},
    {"maxpool", run_pool, CPG_POOL_LARGEST, CPG_PLAIN},
    {"avgpool", run_pool, CPG_POOL_MEAN, CPG_PLAIN},
    {NULL, NULL, 0, CPG_PLAIN}};
