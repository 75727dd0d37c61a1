/* Pooling, and its gradients. That of a maximum is never the library's, which does not say how it
 * settles ties. */
#include "sliding.h"

/* With a call for each element of that part. */
static void run_routine(cpg_scope *s, const cpg_job *job, const cpg_routine *routines,
                        cpg_sliding_part part) {
  const cpg_layer *layer = &((const cpg_layer_form *)job->parameters)->layer;
  cpg_word words[CPG_SLIDE_WORDS];
  cpg_layer_words(job, words);
  CPG_IN_ROUTINE(s, &routines[layer->dtype == CPG_FLOAT32], cpg_part_count(&layer->sliding, part),
                 words);
}

static bool overlaps(const cpg_sliding *sliding) {
  for (int k = 0; k < CPG_SLIDING_AXES; k++)
    if (sliding->axes[k].taps > sliding->axes[k].stride && sliding->axes[k].outputs > 1)
      return true;
  return false;
}

static void run_pooling(cpg_scope *s, const cpg_job *job) {
  static const cpg_routine routines[2][2][2] = {
      {CPG_BY_PRECISION(cpg_pool_mean, 0), CPG_BY_PRECISION(cpg_pool_largest, 0)},
      {CPG_BY_PRECISION(cpg_unpool_mean, 0), CPG_BY_PRECISION(cpg_unpool_largest, 0)}};
  static const cpg_routine apart[] = CPG_BY_PRECISION(cpg_unpool_apart, 0);
  static const cpg_routine mends[] = CPG_BY_PRECISION(cpg_mend_largest, 0);
  const cpg_layer *layer = &((const cpg_layer_form *)job->parameters)->layer;
  const bool backward = layer->work == CPG_LAYER_UNPOOL;
  const bool largest = layer->pooling == CPG_POOL_LARGEST;
  if (backward && largest && !overlaps(&layer->sliding))
    run_routine(s, job, apart, CPG_SLIDING_OUTPUTS);
  else if ((backward && largest) || !cpg_in_library_layer(s, job))
    run_routine(s, job, routines[backward][largest],
                backward ? CPG_SLIDING_DATA : CPG_SLIDING_OUTPUTS);
  else if (largest)
    run_routine(s, job, mends, CPG_SLIDING_OUTPUTS);
}

static void pull_pooling(cpg_scope *s, const cpg_backward *b);

static uint64_t save_for_ties(const void *parameters, uint32_t traced) {
  const cpg_layer *layer = &((const cpg_layer_form *)parameters)->layer;
  (void)traced;
  if (layer->pooling != CPG_POOL_LARGEST) return 0;
  return layer->work == CPG_LAYER_POOL ? CPG_SAVES_INPUT(0) | CPG_SAVES_RESULT(0)
                                       : CPG_SAVES_INPUT(1) | CPG_SAVES_INPUT(2);
}

CPG_DERIVATIVE(pooling_rule, "pool", sizeof(cpg_layer_form), pull_pooling, 0,
               .choose_saves = save_for_ties);
/* The gradient of a maximum takes the data and their maxima too. */
CPG_PRIMITIVE(pooling, "pool", sizeof(cpg_layer_form), 1, cpg_describe_layer, run_pooling,
              .derivative = &pooling_rule);

static void pull_pooling(cpg_scope *s, const cpg_backward *b) {
  cpg_layer_form form = {((const cpg_layer_form *)b->parameters)->layer, cpg_input_shape(b, 0)};
  const bool was_backward = form.layer.work == CPG_LAYER_UNPOOL;
  if (!b->wanted[0]) return;
  cpg_array *given = cpg_in_real_gradient(s, b);
  form.layer.work = was_backward ? CPG_LAYER_POOL : CPG_LAYER_UNPOOL;
  if (form.layer.pooling != CPG_POOL_LARGEST) {
    b->gradients[0] = CPG_IN_CALL(s, &pooling, &form, NULL, given);
  } else if (!was_backward) {
    b->gradients[0] = CPG_IN_CALL(s, &pooling, &form, NULL, given, b->in[0], b->out[0]);
  } else {
    cpg_array *places = CPG_IN(s, cpg_pooled_places, &form.layer.sliding, b->in[1], b->in[2]);
    b->gradients[0] = cpg_in_take(s, cpg_in_flatten(s, given), 0, places);
  }
}

static cpg_status accept_pooled(const cpg_sliding *sliding, cpg_array *x) {
  CPG_TRY(cpg_accept_sliding(sliding));
  bool fits = sliding->channels == 1 && sliding->filters == 1 && sliding->groups == 1;
  for (int k = 0; k < CPG_SLIDING_AXES; k++) {
    const cpg_sliding_axis *a = &sliding->axes[k];
    fits = fits && a->dilation == 1 && a->length > 0 && a->before < a->taps &&
           (a->outputs - 1) * a->stride - a->before < a->length;
  }
  if (!fits) return CPG_FAIL(CPG_ERROR_ARGUMENT, "every pooling region must meet the data");
  return cpg_accept_part(sliding, CPG_SLIDING_DATA, x, cpg_part_type(x));
}

cpg_status cpg_pool(const cpg_sliding *sliding, cpg_pooling kind, cpg_array *x,
                    const cpg_shape *shape, cpg_array **out) {
  CPG_TRY(accept_pooled(sliding, x));
  CPG_TRY(cpg_accept_part_shape(sliding, CPG_SLIDING_OUTPUTS, shape));
  const cpg_layer_form form = {{*sliding, CPG_LAYER_POOL, kind, cpg_dtype_of(x), 0}, *shape};
  cpg_scope s = cpg_open_scope();
  return cpg_close_scope(&s, CPG_IN_CALL(&s, &pooling, &form, NULL, x), out);
}

static void describe_places(cpg_job *job) {
  cpg_describe(job, 0, CPG_INT64, ((const cpg_layer_form *)job->parameters)->shape);
}

static void run_places(cpg_scope *s, const cpg_job *job) {
  static const cpg_routine routines[] = CPG_BY_PRECISION(cpg_pool_places, 0);
  run_routine(s, job, routines, CPG_SLIDING_OUTPUTS);
}

cpg_status cpg_pooled_places(const cpg_sliding *sliding, cpg_array *x, cpg_array *largest,
                             cpg_array **out) {
  CPG_PRIMITIVE(places, "maxpool's indices", sizeof(cpg_layer_form), 1, describe_places, run_places,
                .derivative = &cpg_zero_derivative);
  CPG_TRY(accept_pooled(sliding, x));
  CPG_TRY(cpg_accept_part(sliding, CPG_SLIDING_OUTPUTS, largest, cpg_dtype_of(x)));
  const cpg_layer_form form = {{*sliding, CPG_LAYER_POOL, CPG_POOL_LARGEST, cpg_dtype_of(x), 0},
                               cpg_shape_of(largest)};
  cpg_scope s = cpg_open_scope();
  return cpg_close_scope(&s, CPG_IN_CALL(&s, &places, &form, NULL, x, largest), out);
}
