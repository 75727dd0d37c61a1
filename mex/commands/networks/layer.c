/* Reads the arguments of dlarray's functions, and returns their results. Also makes dlarrays. */
#include "layer.h"

#include <stdarg.h>
#include <stdio.h>
#include <strings.h>

enum { WORD_CAPACITY = 64 };

bool cpg_layer_fail(cpg_layer_call *c, const char *format, ...) {
  char cause[CPG_MESSAGE_CAPACITY];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  return cpg_going(c->call) && cpg_raise(c->call, "", "%s: %s", c->call->name, cause);
}

static int find_option(const char *const *options, const char *name) {
  int found = -1, matches = 0;
  for (int k = 0; options[k]; k++) {
    if (strcasecmp(options[k], name) == 0) return k;
    if (strncasecmp(options[k], name, strlen(name)) == 0) found = k, matches++;
  }
  return matches == 1 && *name ? found : -1;
}

bool cpg_open_layer(cpg_layer_call *c, cpg_call *call, int fewest, int most, int outputs,
                    const char *const *options) {
  *c = (cpg_layer_call){.call = call, .s = &call->scope, .count = fewest};
  for (int k = 0; k < CPG_LAYER_OPTIONS; k++) c->at[k] = -1;
  while (c->count < call->count && !(options && cpg_is_text(call, c->count))) c->count++;
  if (call->count < fewest) return cpg_layer_fail(c, "needs %d arguments", fewest);
  if (c->count > most) return cpg_layer_fail(c, "called with too many inputs");
  if (call->wanted > outputs) return cpg_layer_fail(c, "called with too many outputs");
  for (int k = c->count; options && k < call->count; k += 2) {
    char name[WORD_CAPACITY];
    if (k + 1 == call->count || !cpg_value_text(call->arguments[k], name, sizeof name))
      return cpg_layer_fail(c, "options must come as pairs of a name and a value");
    const int option = find_option(options, name);
    if (option < 0) return cpg_layer_fail(c, "there is no option \"%s\"", name);
    c->at[option] = k + 1;
  }
  return true;
}

bool cpg_layer_says(const cpg_layer_call *c, int k, const char *word) {
  char text[WORD_CAPACITY];
  return k >= 0 && cpg_value_text(c->call->arguments[k], text, sizeof text) &&
         strcasecmp(text, word) == 0;
}

int cpg_layer_choice(cpg_layer_call *c, int k, const char *what, const char *const *words) {
  char list[CPG_MESSAGE_CAPACITY / 2] = "";
  for (int i = 0; k >= 0 && words[i]; i++)
    if (cpg_layer_says(c, k, words[i])) return i;
  for (int i = 0; k >= 0 && words[i]; i++) {
    const size_t used = strlen(list);
    const char *joint = words[i + 1] ? ", " : " or ";
    (void)snprintf(list + used, sizeof list - used, "%s\"%s\"", i > 0 ? joint : "", words[i]);
  }
  if (k >= 0) cpg_layer_fail(c, "%s must be %s", what, list);
  return 0;
}

double cpg_layer_number(cpg_layer_call *c, int k, const char *what, double lowest, double highest,
                        double otherwise) {
  double value = otherwise;
  if (k < 0 || k >= c->call->count || !cpg_going(c->call)) return otherwise;
  const cpg_value *given = c->call->arguments[k];
  if (cpg_value_is_dlarray(given) || cpg_value_count(given) != 1 ||
      cpg_value_read(given, &value) != CPG_OK)
    cpg_layer_fail(c, "%s must be a real scalar, and no dlarray", what);
  else if (!(value >= lowest && value <= highest))
    cpg_layer_fail(c, "%s cannot be %g", what, value);
  return cpg_going(c->call) ? value : otherwise;
}

cpg_labelled cpg_layer_value(cpg_layer_call *c, const cpg_value *value, const char *what) {
  cpg_labelled x = {0};
  if (!cpg_going(c->call)) return x;
  const cpg_status status = cpg_value_to_labelled(value, &x);
  if (status == CPG_ERROR_TYPE)
    cpg_layer_fail(c, "%s must be a dlarray or a full numeric array", what);
  x.array = cpg_check(c->call, status) ? cpg_in_adopt(c->s, x.array) : NULL;
  c->is_single |= cpg_real_dtype(cpg_dtype_of(x.array)) == CPG_FLOAT32;
  c->is_gpuarray |= x.is_gpuarray;
  return x;
}

bool cpg_apply_format(cpg_layer_call *c, cpg_labelled *x, int k) {
  char *labels = x->format.text;
  if (!cpg_going(c->call)) return false;
  if (!cpg_value_text(c->call->arguments[k], labels, sizeof x->format.text) ||
      labels[strspn(labels, CPG_LABELS)])
    return cpg_layer_fail(c, "a format must be a string of the labels S, C, B, T and U");
  for (const char *once = "CBT"; *once; once++)
    if (cpg_label_count(&x->format, *once) > 1)
      return cpg_layer_fail(c, "a format can have the label %c only once", *once);
  const int count = (int)strlen(labels);
  const cpg_shape size = cpg_octave_shape(x->array);
  if (count == 1 && size.rank == 2 && (size.dims[0] == 1 || size.dims[1] == 1))
    x->array = cpg_with_size(c->s, x->array, (cpg_shape){2, {cpg_count(x->array), 1}});
  else if (count > 0 && count < size.rank)
    return cpg_layer_fail(c, "the format \"%s\" has too few labels for %d dimensions", labels,
                          size.rank);
  return cpg_going(c->call);
}

cpg_labelled cpg_layer_operand(cpg_layer_call *c, int k, const char *what, int format_at) {
  cpg_labelled x = cpg_layer_value(c, c->call->arguments[k], what);
  CPG_DO(c->s, cpg_narrow(x.array));
  if (cpg_is_complex(cpg_dtype_of(x.array))) cpg_layer_fail(c, "%s must be real", what);
  if (format_at >= 0 && *x.format.text)
    cpg_layer_fail(c, "%s is formatted, so no option can give its format", what);
  if (format_at >= 0) cpg_apply_format(c, &x, format_at);
  return x;
}

cpg_labelled cpg_layer_data(cpg_layer_call *c) {
  const cpg_labelled x = cpg_layer_operand(c, 0, "the data", c->at[0]);
  if (c->at[0] >= 0) c->order = x.format;
  if (!*x.format.text)
    cpg_layer_fail(c, "the data must be a formatted dlarray, or have a \"DataFormat\"");
  return x;
}

cpg_array *cpg_layer_cast(cpg_layer_call *c, cpg_array *x) {
  const cpg_dtype dtype = c->is_single ? CPG_FLOAT32 : CPG_FLOAT64;
  return cpg_real_dtype(cpg_dtype_of(x)) == dtype ? x : cpg_in_cast(c->s, x, dtype);
}

cpg_array *cpg_layer_constant(cpg_layer_call *c, double value) {
  const float single = (float)value;
  const cpg_shape scalar = {0, {0}};
  return c->is_single ? CPG_IN(c->s, cpg_fill, CPG_FLOAT32, &scalar, &single)
                      : cpg_in_double(c->s, value);
}

cpg_array *cpg_per_channel(cpg_layer_call *c, const cpg_labelled *v, const char *what,
                           int64_t channels, int axis) {
  const int64_t count = cpg_count(v->array);
  const bool is_vector = count == 1 || cpg_dim(v->array, cpg_default_axis(v->array)) == count;
  if (!is_vector || (count != 1 && count != channels))
    cpg_layer_fail(c, "%s must be a scalar, or a vector with an element for each of %lld channels",
                   what, (long long)channels);
  cpg_shape shape = {axis + 1, {0}};
  for (int k = 0; k <= axis; k++) shape.dims[k] = k == axis ? count : 1;
  return cpg_layer_cast(c, cpg_with_size(c->s, v->array, shape));
}

int cpg_label_count(const cpg_format *format, char label) {
  int count = 0;
  for (const char *each = format->text; *each; each++) count += *each == label;
  return count;
}

int cpg_label_axis(const cpg_format *format, char label) {
  const char *found = strchr(format->text, label);
  return found ? (int)(found - format->text) : -1;
}

int64_t cpg_labelled_length(const cpg_labelled *x, const char *labels) {
  int64_t length = 1;
  for (int k = 0; x->format.text[k]; k++)
    if (strchr(labels, x->format.text[k])) length *= cpg_dim(x->array, k);
  return length;
}

cpg_format cpg_labels_by(const cpg_format *format, const char *labels) {
  cpg_format sorted = {{0}};
  for (int used = 0; *labels; labels++)
    for (int left = cpg_label_count(format, *labels); left > 0; left--)
      sorted.text[used++] = *labels;
  return sorted;
}

cpg_array *cpg_with_size(cpg_scope *s, cpg_array *x, cpg_shape shape) {
  return cpg_has_size(x, shape) ? x : cpg_in_reshape(s, x, shape);
}

cpg_array *cpg_arranged(cpg_layer_call *c, const cpg_labelled *x, const cpg_format *wanted,
                        const char *what) {
  if (!cpg_going(c->call)) return NULL;
  if (strcmp(x->format.text, wanted->text) == 0) return x->array;
  cpg_format left = x->format;
  cpg_shape shape = {(int)strlen(wanted->text), {0}};
  int order[CPG_MAX_RANK], taken = 0, latest = -1;
  bool moves = false;
  for (int k = 0; k < shape.rank; k++) {
    const int axis = cpg_label_axis(&left, wanted->text[k]);
    shape.dims[k] = axis < 0 ? 1 : cpg_dim(x->array, axis);
    if (axis < 0) continue;
    left.text[axis] = '-';
    order[taken++] = axis;
    moves |= shape.dims[k] != 1 && axis < latest;
    if (shape.dims[k] != 1) latest = axis;
  }
  const int labelled = (int)strlen(left.text);
  for (int axis = 0; axis < labelled || axis < cpg_rank(x->array); axis++) {
    if (axis < labelled && left.text[axis] == '-') continue;
    order[taken++] = axis;
    if (cpg_dim(x->array, axis) != 1)
      cpg_layer_fail(c, "%s, of format %s, cannot fit the format %s", what, x->format.text,
                     wanted->text);
  }
  return cpg_with_size(c->s, moves ? CPG_IN(c->s, cpg_permute, x->array, taken, order) : x->array,
                       shape);
}

void cpg_return_labelled(cpg_layer_call *c, cpg_labelled x) {
  if (!cpg_going(c->call)) return;
  const cpg_shape size = cpg_octave_shape(x.array);
  if (size.rank < cpg_rank(x.array)) x.array = cpg_in_reshape(c->s, x.array, size);
  CPG_DO(c->s, cpg_results_add_labelled(c->call->results, &x));
}

cpg_format cpg_returned_format(const cpg_layer_call *c, const cpg_format *format) {
  cpg_format left = cpg_labels_by(format, CPG_LABELS), ordered = {{0}};
  int used = 0;
  for (const char *label = c->order.text; *label; label++) {
    const int axis = cpg_label_axis(&left, *label);
    if (axis >= 0) ordered.text[used++] = *label, left.text[axis] = '-';
  }
  for (const char *label = left.text; *label; label++)
    if (*label != '-') ordered.text[used++] = *label;
  return ordered;
}

void cpg_return_layer(cpg_layer_call *c, cpg_array *y, const cpg_format *format) {
  const cpg_format returned = cpg_returned_format(c, format), none = {{0}};
  y = cpg_arranged(c, &(cpg_labelled){y, *format, true, false}, &returned, "the result");
  cpg_return_labelled(c, (cpg_labelled){y, *c->order.text ? none : returned, true, c->is_gpuarray});
}

static void run_dlarray(cpg_call *call) {
  cpg_layer_call c;
  if (!cpg_open_layer(&c, call, 1, 2, 1, NULL)) return;
  cpg_labelled x = cpg_layer_value(&c, call->arguments[0], "the data");
  if (cpg_is_integer(cpg_dtype_of(x.array)))
    cpg_layer_fail(&c, "the data must be single, double or logical");
  if (c.count == 1 || cpg_apply_format(&c, &x, 1)) cpg_return_layer(&c, x.array, &x.format);
}

/* Gives its file and "", or "" and the reason why it is not used; then the calls that it served. */
static void run_find_cudnn(cpg_call *call) {
  const char *file = "";
  if (!cpg_expect(call, 0, 0, 3)) return;
  const bool found = cpg_find_cudnn(&file) == CPG_OK;
  cpg_return_text(call, file);
  cpg_return_text(call, found ? "" : cpg_last_error());
  cpg_return_double(call, (double)cpg_cudnn_calls());
}

const cpg_command cpg_networks_layer_commands[] = {{"dlarray", run_dlarray, 0, CPG_PLAIN},
                                                   {"find_cudnn", run_find_cudnn, 0, CPG_PLAIN},
                                                   {NULL, NULL, 0, CPG_PLAIN}};
