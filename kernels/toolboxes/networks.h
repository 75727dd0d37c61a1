/* Convolution and pooling of channels, their gradients, and the step of an optimiser; see
 * cpgpu/toolboxes/networks.h. Every sum has an order that the shapes alone decide. */
#ifndef CPG_TOOLBOXES_NETWORKS_H
#define CPG_TOOLBOXES_NETWORKS_H

#include "../routines/filter.h"

#define CPG_SLIDE_FIRST words[0].in
#define CPG_SLIDE_SECOND words[1].in
#define CPG_SLIDE_THIRD words[2].in
#define CPG_SLIDE_OUT words[3].out
#define CPG_SLIDE_CHANNELS words[4].i64
#define CPG_SLIDE_FILTERS words[5].i64
#define CPG_SLIDE_GROUPS words[6].i64
#define CPG_SLIDE_BATCH words[7].i64
#define CPG_SLIDE_CHUNKS words[8].i64 /* into which the sum for a weight is cut */
#define CPG_SLIDE_INSIDE words[9].i64 /* whether a mean counts only the places in the data */
/* These, and any place that a window reaches, are within 31 bits. */
#define CPG_SLIDE_LENGTH(axis) words[10 + (axis)].i64
#define CPG_SLIDE_OUTPUTS(axis) words[13 + (axis)].i64
#define CPG_SLIDE_TAPS(axis) words[16 + (axis)].i64
#define CPG_SLIDE_STRIDE(axis) words[19 + (axis)].i64
#define CPG_SLIDE_DILATION(axis) words[22 + (axis)].i64
#define CPG_SLIDE_BEFORE(axis) words[25 + (axis)].i64
#define CPG_SLIDE_WORDS 28

#define CPG_SLIDE_ALL(size) (size(0) * size(1) * size(2))
#define CPG_SLIDE_AT(size, i, j, k) ((i) + size(0) * ((j) + size(1) * (k)))

#define CPG_SLIDE_OWN 4 /* a call makes a square of results with this side, and so rereads less */
#define CPG_SLIDE_RUN 8 /* observations that share one calculation of a place */
#define CPG_SLIDE_BLOCKS(count) (((count) + CPG_SLIDE_OWN - 1) / CPG_SLIDE_OWN)
#define CPG_SLIDE_RUNS ((CPG_SLIDE_BATCH + CPG_SLIDE_RUN - 1) / CPG_SLIDE_RUN)

#define CPG_DESCENT_PARAMETER words[0].in
#define CPG_DESCENT_GRADIENT words[1].in
#define CPG_DESCENT_STATE(k) words[2 + (k)].in /* NULL for zeros */
#define CPG_DESCENT_OUT(k) words[4 + (k)].out  /* the last is NULL unless it adapts */
#define CPG_DESCENT_DECAY words[7].f64
#define CPG_DESCENT_GAIN words[8].f64
#define CPG_DESCENT_RATE words[9].f64
#define CPG_DESCENT_SQUARE_DECAY words[10].f64
#define CPG_DESCENT_SQUARE_GAIN words[11].f64
#define CPG_DESCENT_EPSILON words[12].f64
#define CPG_DESCENT_WORDS 13

/* Takes a place in the data, or among the outputs, off the front of `*index`. */
CPG_FUNCTION void cpg_slide_locate(cpg_i64 *index, int in_data, const cpg_word *words, int *place) {
  CPG_UNROLLED
  for (int axis = 0; axis < 3; axis++)
    place[axis] =
        (int)cpg_filter_digit(index, in_data ? CPG_SLIDE_LENGTH(axis) : CPG_SLIDE_OUTPUTS(axis));
}

/* The place in the data that a tap joins to an output, or backward the output that it joins to a
 * place in the data. -1 if there is none. */
CPG_FUNCTION int cpg_slide_partner(int place, int tap, int axis, int backward,
                                   const cpg_word *words) {
  const int stride = (int)CPG_SLIDE_STRIDE(axis);
  const int shift = tap * (int)CPG_SLIDE_DILATION(axis) - (int)CPG_SLIDE_BEFORE(axis);
  if (!backward) {
    const int at = place * stride + shift;
    return at >= 0 && at < (int)CPG_SLIDE_LENGTH(axis) ? at : -1;
  }
  const int start = place - shift, output = stride == 1 ? start : start / stride;
  return start >= 0 && output * stride == start && output < (int)CPG_SLIDE_OUTPUTS(axis) ? output
                                                                                         : -1;
}

/* A box is the first place along each axis, and then the place after the last. */
#define CPG_SLIDE_BOX 6
#define CPG_SLIDE_EACH(box, i, j, k)                                                               \
  for (int k = (box)[2]; k < (box)[5]; k++)                                                        \
    for (int j = (box)[1]; j < (box)[4]; j++)                                                      \
      for (int i = (box)[0]; i < (box)[3]; i++)

/* The places in the data that an output pools. */
CPG_FUNCTION void cpg_slide_window(int i, int j, int k, const cpg_word *words, int *box) {
  const int output[3] = {i, j, k};
  CPG_UNROLLED
  for (int axis = 0; axis < 3; axis++) {
    const int start = output[axis] * (int)CPG_SLIDE_STRIDE(axis) - (int)CPG_SLIDE_BEFORE(axis);
    const int end = start + (int)CPG_SLIDE_TAPS(axis), length = (int)CPG_SLIDE_LENGTH(axis);
    box[axis] = start > 0 ? start : 0;
    box[3 + axis] = end < length ? end : length;
  }
}

/* The outputs that pool a place in the data. */
CPG_FUNCTION void cpg_slide_cover(const int *place, const cpg_word *words, int *box) {
  CPG_UNROLLED
  for (int axis = 0; axis < 3; axis++) {
    const int stride = (int)CPG_SLIDE_STRIDE(axis), taps = (int)CPG_SLIDE_TAPS(axis);
    const int padded = place[axis] + (int)CPG_SLIDE_BEFORE(axis);
    const int end = padded / stride + 1, outputs = (int)CPG_SLIDE_OUTPUTS(axis);
    box[axis] = padded < taps ? 0 : (padded - taps) / stride + 1;
    box[3 + axis] = end < outputs ? end : outputs;
  }
}

CPG_FUNCTION cpg_i64 cpg_slide_divisor(int i, int j, int k, const cpg_word *words) {
  if (!CPG_SLIDE_INSIDE) return CPG_SLIDE_ALL(CPG_SLIDE_TAPS);
  int box[CPG_SLIDE_BOX];
  cpg_slide_window(i, j, k, words, box);
  return (cpg_i64)(box[3] - box[0]) * (box[4] - box[1]) * (box[5] - box[2]);
}

/* The offsets of a block's members, `step` apart. Those past the `left` that exist repeat the
 * first, so that they can be read. */
CPG_FUNCTION void cpg_slide_offsets(cpg_i64 left, cpg_i64 step, cpg_i64 *offsets) {
  CPG_UNROLLED
  for (int k = 0; k < CPG_SLIDE_OWN; k++) offsets[k] = k < left ? k * step : 0;
}

#define SUFFIX f32
#define ROOT sqrtf
#define LOWEST (-0x1.fffffep127f)
#include "typed/network_channels.h"
#include "typed/network_pools.h"
#undef LOWEST
#undef ROOT
#undef SUFFIX
#define SUFFIX f64
#define ROOT sqrt
#define LOWEST (-0x1.fffffffffffffp1023)
#include "typed/network_channels.h"
#include "typed/network_pools.h"
#undef LOWEST
#undef ROOT
#undef SUFFIX

#endif
