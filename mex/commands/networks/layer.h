/* What the functions of dlarrays share: options, operands, formats and results. */
#ifndef CPG_NETWORKS_LAYER_H
#define CPG_NETWORKS_LAYER_H

#include "cpgpu/toolboxes/networks.h"
#include "mex/gateway.h"
#include "mex/labelled.h"

#include <string.h>

enum { CPG_LAYER_OPTIONS = 8 };

/* A call of such a function. As with any call, steps do nothing once it has stopped. */
typedef struct {
  cpg_call *call;
  cpg_scope *s;
  int count;                   /* of the arguments before the options */
  int at[CPG_LAYER_OPTIONS];   /* where the value of each option is, or -1 */
  bool is_single, is_gpuarray; /* whether any operand so far is */
  cpg_format order;            /* the "DataFormat" of unformatted data, or "" */
} cpg_layer_call;

/* Raises "NAME: ...", and gives false. */
bool cpg_layer_fail(cpg_layer_call *c, const char *format, ...) CPG_PRINTF(2);
/* Finds the `options`, which end with NULL, in any case and by any start that is clear. */
bool cpg_open_layer(cpg_layer_call *c, cpg_call *call, int fewest, int most, int outputs,
                    const char *const *options);
/* Whether argument `k`, which may be -1, is this word in any case. */
bool cpg_layer_says(const cpg_layer_call *c, int k, const char *word);
/* The place of argument `k` among the `words`; 0 if `k` is -1. */
int cpg_layer_choice(cpg_layer_call *c, int k, const char *what, const char *const *words);
/* A host or device number from `lowest` to `highest`; `otherwise` if `k` is -1 or past the end. */
double cpg_layer_number(cpg_layer_call *c, int k, const char *what, double lowest, double highest,
                        double otherwise);

/* Any dlarray or array, which the scope owns. Its `array` is NULL if the call has stopped. */
cpg_labelled cpg_layer_value(cpg_layer_call *c, const cpg_value *value, const char *what);
/* Argument `k`, which must be real. Unless `format_at` is -1, that argument has its labels. */
cpg_labelled cpg_layer_operand(cpg_layer_call *c, int k, const char *what, int format_at);
/* Argument 0, which must have labels of its own or from the first option, "DataFormat". */
cpg_labelled cpg_layer_data(cpg_layer_call *c);
/* Gives `x` the labels in argument `k`, as they are. */
bool cpg_apply_format(cpg_layer_call *c, cpg_labelled *x, int k);
/* In the precision of the operands that have been read. */
cpg_array *cpg_layer_cast(cpg_layer_call *c, cpg_array *x);
cpg_array *cpg_layer_constant(cpg_layer_call *c, double value);
/* A scalar or a vector with an element for each of the channels, which lie along `axis`. */
cpg_array *cpg_per_channel(cpg_layer_call *c, const cpg_labelled *v, const char *what,
                           int64_t channels, int axis);

int cpg_label_count(const cpg_format *format, char label);
/* The first axis with the label, or -1. */
int cpg_label_axis(const cpg_format *format, char label);
/* The product of the lengths of the axes that have any of the `labels`. */
int64_t cpg_labelled_length(const cpg_labelled *x, const char *labels);
/* The labels of `format` that are among `labels`, in the order of those. */
cpg_format cpg_labels_by(const cpg_format *format, const char *labels);
/* With axes for the `wanted` labels. Those of one label keep their order, a missing one has length
 * 1, and one that is left over must have. */
cpg_array *cpg_arranged(cpg_layer_call *c, const cpg_labelled *x, const cpg_format *wanted,
                        const char *what);
/* Adds no node if the size is right. */
cpg_array *cpg_with_size(cpg_scope *s, cpg_array *x, cpg_shape shape);

/* The labels of a result, in the order in which it is returned. */
cpg_format cpg_returned_format(const cpg_layer_call *c, const cpg_format *format);
void cpg_return_labelled(cpg_layer_call *c, cpg_labelled x);
/* A dlarray with these labels, or if the data had none, an unformatted one in the data's order. */
void cpg_return_layer(cpg_layer_call *c, cpg_array *y, const cpg_format *format);

#endif
