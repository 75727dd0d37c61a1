/* The convolution of a network, and its two gradients. They are one primitive, whose derivative is
 * that primitive again. */
#include "sliding.h"

enum {
  /* The library's repeatable gradient shares its work out by weights, so it needs many of them. The
   * routine also cuts each sum, until there are this many teams. */
  MOST_WEIGHTS_FOR_ROUTINE = 1 << 15,
  WANTED_TEAMS = 2048,
  MOST_CHUNKS = 64
};

static void run_planes(cpg_scope *s, const cpg_job *job, bool backward) {
  static const cpg_routine routines[2][2] = {CPG_BY_PRECISION(cpg_channel_outputs, 0),
                                             CPG_BY_PRECISION(cpg_channel_data, 0)};
  cpg_word words[CPG_SLIDE_WORDS];
  cpg_layer_words(job, words);
  const int64_t blocks =
      backward ? CPG_SLIDE_ALL(CPG_SLIDE_LENGTH) * CPG_SLIDE_BLOCKS(CPG_SLIDE_CHANNELS)
               : CPG_SLIDE_ALL(CPG_SLIDE_OUTPUTS) * CPG_SLIDE_BLOCKS(CPG_SLIDE_FILTERS);
  CPG_IN_ROUTINE(s, &routines[backward][job->out[0].dtype == CPG_FLOAT32],
                 blocks * CPG_SLIDE_GROUPS * CPG_SLIDE_BLOCKS(CPG_SLIDE_BATCH), words);
}

static void run_weights(cpg_scope *s, const cpg_job *job, int64_t count) {
  static const cpg_routine sums[] = CPG_BY_PRECISION(cpg_channel_weights, CPG_TEAM);
  static const cpg_routine joins[] = CPG_BY_PRECISION(cpg_channel_chunks, 0);
  const bool single = job->out[0].dtype == CPG_FLOAT32;
  cpg_word words[CPG_SLIDE_WORDS];
  cpg_layer_words(job, words);
  const int64_t squares = CPG_SLIDE_ALL(CPG_SLIDE_TAPS) * CPG_SLIDE_BLOCKS(CPG_SLIDE_CHANNELS) *
                          CPG_SLIDE_BLOCKS(CPG_SLIDE_FILTERS) * CPG_SLIDE_GROUPS;
  const int64_t rounds = cpg_divide_up(CPG_SLIDE_ALL(CPG_SLIDE_OUTPUTS) * CPG_SLIDE_RUNS, CPG_TEAM);
  CPG_SLIDE_CHUNKS =
      cpg_greatest(cpg_least(cpg_least(WANTED_TEAMS / squares, rounds), MOST_CHUNKS), 1);
  if (CPG_SLIDE_CHUNKS > 1)
    CPG_SLIDE_OUT = cpg_in_scratch(s, job->out[0].dtype, count * CPG_SLIDE_CHUNKS);
  CPG_IN_ROUTINE(s, &sums[single], squares * CPG_SLIDE_CHUNKS, words);
  if (CPG_SLIDE_CHUNKS == 1) return;
  CPG_SLIDE_FIRST = CPG_SLIDE_OUT;
  CPG_SLIDE_OUT = job->out[0].data;
  CPG_IN_ROUTINE(s, &joins[single], count, words);
}

static void run_convolution(cpg_scope *s, const cpg_job *job) {
  const cpg_layer_form *form = job->parameters;
  const int64_t count = cpg_shape_count(&form->shape);
  const bool makes_weights = form->layer.work == CPG_LAYER_WEIGHTS;
  if ((!makes_weights || count > MOST_WEIGHTS_FOR_ROUTINE) && cpg_in_library_layer(s, job)) return;
  if (makes_weights)
    run_weights(s, job, count);
  else
    run_planes(s, job, form->layer.work == CPG_LAYER_DATA);
}

/* Which part input 0 or 1 is, when `made` is the result. */
static cpg_sliding_part part_of_input(int k, int made) {
  return (cpg_sliding_part)(k + (k >= made));
}

static void pull_convolution(cpg_scope *s, const cpg_backward *b) {
  const cpg_layer *layer = &((const cpg_layer_form *)b->parameters)->layer;
  const int made = (int)layer->work;
  cpg_array *parts[3];
  parts[made] = cpg_in_real_gradient(s, b);
  for (int k = 0; k < 2; k++) parts[part_of_input(k, made)] = b->in[k];
  for (int k = 0; k < 2; k++) {
    if (!b->wanted[k]) continue;
    const cpg_sliding_part own = part_of_input(k, made);
    const cpg_shape shape = cpg_input_shape(b, k);
    b->gradients[k] = CPG_IN(s, cpg_correlate_channels, &layer->sliding, own,
                             parts[part_of_input(0, own)], parts[part_of_input(1, own)], &shape);
  }
}

static uint64_t save_the_other(const void *parameters, uint32_t traced) {
  (void)parameters;
  return (traced & 1U ? CPG_SAVES_INPUT(1) : 0) | (traced & 2U ? CPG_SAVES_INPUT(0) : 0);
}

CPG_DERIVATIVE(convolution_rule, "dlconv", sizeof(cpg_layer_form), pull_convolution, 0,
               .choose_saves = save_the_other);

cpg_status cpg_correlate_channels(const cpg_sliding *sliding, cpg_sliding_part wanted,
                                  cpg_array *first, cpg_array *second, const cpg_shape *shape,
                                  cpg_array **out) {
  CPG_PRIMITIVE(convolution, "dlconv", sizeof(cpg_layer_form), 1, cpg_describe_layer,
                run_convolution, .derivative = &convolution_rule);
  const cpg_dtype dtype = cpg_part_type(first);
  CPG_TRY(cpg_accept_sliding(sliding));
  CPG_TRY(cpg_accept_part(sliding, part_of_input(0, wanted), first, dtype));
  CPG_TRY(cpg_accept_part(sliding, part_of_input(1, wanted), second, dtype));
  CPG_TRY(cpg_accept_part_shape(sliding, wanted, shape));
  const cpg_layer_form form = {{*sliding, (cpg_layer_work)wanted, .dtype = dtype}, *shape};
  cpg_scope s = cpg_open_scope();
  return cpg_close_scope(&s, CPG_IN_CALL(&s, &convolution, &form, NULL, first, second), out);
}
