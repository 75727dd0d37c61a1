/* Checks and describes a window that slides. */
#include "sliding.h"

static cpg_shape part_shape(const cpg_sliding *sliding, cpg_sliding_part part) {
  cpg_shape shape = {CPG_SLIDING_AXES + 3, {0}};
  for (int k = 0; k < CPG_SLIDING_AXES; k++) {
    const cpg_sliding_axis *axis = &sliding->axes[k];
    shape.dims[k] = (int64_t[]){axis->length, axis->taps, axis->outputs}[part];
  }
  shape.dims[CPG_SLIDING_AXES] = part == CPG_SLIDING_OUTPUTS ? sliding->filters : sliding->channels;
  shape.dims[CPG_SLIDING_AXES + 1] = sliding->groups;
  shape.dims[CPG_SLIDING_AXES + 2] =
      part == CPG_SLIDING_WEIGHTS ? sliding->filters : sliding->batch;
  return shape;
}

int64_t cpg_part_count(const cpg_sliding *sliding, cpg_sliding_part part) {
  const cpg_shape shape = part_shape(sliding, part);
  return cpg_shape_count(&shape);
}

cpg_status cpg_accept_sliding(const cpg_sliding *sliding) {
  for (int k = 0; k < CPG_SLIDING_AXES; k++) {
    const cpg_sliding_axis *a = &sliding->axes[k];
    if (a->outputs < 1 || a->taps < 1 || a->stride < 1 || a->dilation < 1 || a->before < 0)
      return CPG_FAIL(CPG_ERROR_ARGUMENT, "a window needs an output, a tap, and positive steps");
    const double reach =
        (double)a->outputs * (double)a->stride + (double)a->taps * (double)a->dilation;
    if (reach > INT32_MAX || (double)a->length + (double)a->before >= INT32_MAX)
      return CPG_FAIL(CPG_ERROR_LIMIT,
                      "a window must stay within 2^31 places along each dimension");
  }
  for (int part = CPG_SLIDING_DATA; part <= CPG_SLIDING_OUTPUTS; part++) {
    const cpg_shape shape = part_shape(sliding, (cpg_sliding_part)part);
    CPG_TRY(cpg_check_shape(&shape));
  }
  return CPG_OK;
}

cpg_status cpg_accept_part_shape(const cpg_sliding *sliding, cpg_sliding_part part,
                                 const cpg_shape *shape) {
  CPG_TRY(cpg_check_shape(shape));
  if (cpg_shape_count(shape) == cpg_part_count(sliding, part)) return CPG_OK;
  return CPG_FAIL(CPG_ERROR_SHAPE, "an array does not fit the window");
}

cpg_status cpg_accept_part(const cpg_sliding *sliding, cpg_sliding_part part, cpg_array *x,
                           cpg_dtype dtype) {
  const cpg_shape shape = cpg_shape_of(x);
  CPG_TRY(cpg_narrow(x));
  if (cpg_dtype_of(x) != dtype || (dtype != CPG_FLOAT32 && dtype != CPG_FLOAT64))
    return CPG_FAIL(CPG_ERROR_TYPE, "the arrays must be real, and of one precision");
  return cpg_accept_part_shape(sliding, part, &shape);
}

void cpg_describe_layer(cpg_job *job) {
  const cpg_layer_form *form = job->parameters;
  cpg_describe(job, 0, form->layer.dtype, form->shape);
}

bool cpg_in_library_layer(cpg_scope *s, const cpg_job *job) {
  const cpg_layer_form *form = job->parameters;
  const void *first = job->in[0].data, *last = job->in[job->input_count - 1].data;
  bool served = false;
  if (first && last) CPG_DO(s, cpg_run_layer(&form->layer, first, last, job->out[0].data, &served));
  return served || cpg_stopped(s);
}

void cpg_layer_words(const cpg_job *job, cpg_word *words) {
  const cpg_layer *layer = &((const cpg_layer_form *)job->parameters)->layer;
  memset(words, 0, CPG_SLIDE_WORDS * sizeof *words);
  for (int k = 0; k < job->input_count; k++) words[k].in = job->in[k].data;
  CPG_SLIDE_OUT = job->out[0].data;
  CPG_SLIDE_CHANNELS = layer->sliding.channels;
  CPG_SLIDE_FILTERS = layer->sliding.filters;
  CPG_SLIDE_GROUPS = layer->sliding.groups;
  CPG_SLIDE_BATCH = layer->sliding.batch;
  CPG_SLIDE_INSIDE = layer->pooling == CPG_POOL_MEAN_INSIDE;
  for (int k = 0; k < CPG_SLIDING_AXES; k++) {
    const cpg_sliding_axis *axis = &layer->sliding.axes[k];
    CPG_SLIDE_LENGTH(k) = axis->length;
    CPG_SLIDE_OUTPUTS(k) = axis->outputs;
    CPG_SLIDE_TAPS(k) = axis->taps;
    CPG_SLIDE_STRIDE(k) = axis->stride;
    CPG_SLIDE_DILATION(k) = axis->dilation;
    CPG_SLIDE_BEFORE(k) = axis->before;
  }
}

cpg_array *cpg_in_real_gradient(cpg_scope *s, const cpg_backward *b) {
  const cpg_layer_form *form = b->parameters;
  cpg_array *given = b->given[0];
  CPG_DO(s, cpg_settle(given));
  if (cpg_has_parts(given)) given = cpg_in_unary(s, CPG_OP_real, given);
  return cpg_dtype_of(given) == form->layer.dtype ? given
                                                  : cpg_in_cast(s, given, form->layer.dtype);
}
