/* Interpolation by B-splines of orders 0 to 5, in double precision as SciPy's is: the recursive
 * filter that gives the coefficients, and the spline's value at a point. */
#ifndef CPG_TOOLBOXES_SPLINES_H
#define CPG_TOOLBOXES_SPLINES_H

#include "../routines/team.h"
#include "pixels.h"

/* In the order of cpg_spline_mode. */
#define CPG_BEYOND_CONSTANT 0
#define CPG_BEYOND_GRID_CONSTANT 1
#define CPG_BEYOND_NEAREST 2
#define CPG_BEYOND_REFLECT 3
#define CPG_BEYOND_MIRROR 4
#define CPG_BEYOND_WRAP 5
#define CPG_BEYOND_GRID_WRAP 6

/* A pole's influence is below rounding within a margin of 48 places. So a long line is filtered in
 * chunks, each from its own margins. */
#define CPG_SPLINE_CHUNK 32
#define CPG_SPLINE_LONG_LINE 96

/* The filters extend a line in one of three ways: reflect, mirror or grid-wrap. Their words: the
 * lines, the results, the stride, the length, the extension, null or a flag for each line that is
 * not finite, and two that each routine names. */
CPG_FUNCTION cpg_f64 cpg_extended_sample(const cpg_f64 *line, cpg_i64 at, const cpg_word *words) {
  const cpg_i64 length = words[3].i64;
  const int mode = (int)words[4].i64, repeats = mode == CPG_BEYOND_REFLECT;
  if (at < 0) at = mode == CPG_BEYOND_GRID_WRAP ? at + length : -at - repeats;
  if (at >= length) at = mode == CPG_BEYOND_GRID_WRAP ? at - length : 2 * length - 2 + repeats - at;
  return line[at * words[2].i64];
}

/* Words 6 and 7: the pole, and its margin. */
CPG_FUNCTION void cpg_filter_spline_chunk(cpg_i64 index, const cpg_word *words) {
  const cpg_i64 stride = words[2].i64, length = words[3].i64;
  const cpg_i64 chunks = (length - 1) / CPG_SPLINE_CHUNK + 1, rest = index / stride;
  const cpg_i64 inner = index - rest * stride, outer = rest / chunks;
  const cpg_i64 first = (rest - outer * chunks) * CPG_SPLINE_CHUNK;
  const cpg_i64 start = inner + outer * stride * length, last = first + CPG_SPLINE_CHUNK - 1;
  const cpg_f64 *line = (const cpg_f64 *)words[0].in + start;
  const cpg_f64 pole = words[6].f64, gain = (1 - pole) * (1 - 1 / pole);
  cpg_f64 behind = 0, ahead = 0, causal[CPG_SPLINE_CHUNK];
  for (int apart = (int)words[7].i64; apart > 0; apart -= 4) {
    CPG_UNROLLED
    for (int k = 0; k < 4; k++) {
      behind = pole * behind + cpg_extended_sample(line, first - apart + k, words);
      ahead = pole * (ahead + cpg_extended_sample(line, last + apart - k, words));
    }
  }
  CPG_UNROLLED
  for (int k = 0; k < CPG_SPLINE_CHUNK; k++)
    causal[k] = behind = pole * behind + cpg_extended_sample(line, first + k, words);
  cpg_f64 value = (behind + ahead) * (pole / (pole * pole - 1));
  CPG_UNROLLED
  for (int k = CPG_SPLINE_CHUNK - 1; k >= 0; k--) {
    if (k < CPG_SPLINE_CHUNK - 1) value = pole * (value - causal[k]);
    if (first + k < length) ((cpg_f64 *)words[1].out)[start + (first + k) * stride] = gain * value;
  }
  if (!cpg_isfinite_f64(value)) ((cpg_i64 *)words[5].out)[inner + outer * stride] = 1;
}

/* One pole, in place. `power` is its power over the line. */
CPG_FUNCTION void cpg_apply_spline_pole(cpg_f64 *c, cpg_i64 stride, cpg_i64 length, int mode,
                                        cpg_f64 pole, cpg_f64 power) {
  const cpg_i64 end = (length - 1) * stride;
  const int wraps = mode == CPG_BEYOND_GRID_WRAP, mirrors = mode == CPG_BEYOND_MIRROR;
  cpg_f64 weight = pole, value = wraps ? c[0] : c[0] + power * c[end];
  for (cpg_i64 at = stride; at <= end - mirrors; at += stride, weight *= pole)
    value += weight * (wraps ? c[end + stride - at] : c[at] + power * c[end - at]);
  if (wraps)
    value /= 1 - weight;
  else
    value = mirrors ? value / (1 - power * power) : value * (pole / (1 - power * power)) + c[0];
  c[0] = value;
  for (cpg_i64 at = stride; at <= end; at += stride) c[at] = value = c[at] + pole * value;
  if (wraps) {
    weight = pole;
    for (cpg_i64 at = 0; at < end; at += stride, weight *= pole) value += weight * c[at];
    value *= pole / (weight - 1);
  } else if (mirrors) {
    value = (pole * c[end - stride] + value) * pole / (pole * pole - 1);
  } else {
    value *= pole / (pole - 1);
  }
  c[end] = value;
  for (cpg_i64 at = end - stride; at >= 0; at -= stride) c[at] = value = pole * (value - c[at]);
}

/* A whole line: a short one, or one that is flagged, since there Inf and NaN reach every place.
 * Words from 6: the gain, the number of poles, and each with its power. */
CPG_FUNCTION void cpg_filter_spline_line(cpg_i64 index, const cpg_word *words) {
  if (words[5].in && !((const cpg_i64 *)words[5].in)[index]) return;
  const cpg_i64 stride = words[2].i64, length = words[3].i64;
  const cpg_i64 start = index % stride + index / stride * stride * length;
  cpg_f64 *line = (cpg_f64 *)words[1].out + start;
  for (cpg_i64 at = 0; at < length * stride; at += stride)
    line[at] = ((const cpg_f64 *)words[0].in)[start + at] * words[6].f64;
  for (int k = 0; k < (int)words[7].i64; k++)
    cpg_apply_spline_pole(line, stride, length, (int)words[4].i64, words[8 + 2 * k].f64,
                          words[9 + 2 * k].f64);
}

#define CPG_SPLINE_AXES 8
#define CPG_SPLINE_TAPS 6
/* The offset of a tap that has the constant value. Any sum of offsets with it is negative. */
#define CPG_SPLINE_OUTSIDE (-(1LL << 59))

/* Brings a point from outside a line to it, in a mode that repeats the line. */
CPG_FUNCTION_APART cpg_f64 cpg_folded_point(cpg_f64 x, cpg_f64 length, int mode) {
  if (length == 1) return 0;
  const int turns = mode == CPG_BEYOND_REFLECT || mode == CPG_BEYOND_MIRROR;
  const cpg_f64 span = mode == CPG_BEYOND_MIRROR || mode == CPG_BEYOND_WRAP ? length - 1 : length;
  const cpg_f64 period = turns ? 2 * span : span;
  if (x > 0) {
    x -= period * trunc(x / period);
    return turns && x >= length ? period - x - (mode == CPG_BEYOND_REFLECT) : x;
  }
  if (!turns) return x + period * (trunc((mode == CPG_BEYOND_WRAP ? -x : -1 - x) / period) + 1);
  if (mode == CPG_BEYOND_MIRROR || x < -period) x += period * trunc(-x / period);
  if (mode == CPG_BEYOND_MIRROR) return x <= -span ? x + period : -x;
  return x < -span ? x + period : fmax(-x, 1e-15) - 1;
}

CPG_FUNCTION cpg_i64 cpg_spline_offset(cpg_i64 at, cpg_i64 length, cpg_i64 stride, int mode) {
  if (at >= 0 && at < length) return at * stride;
  if (mode == CPG_BEYOND_GRID_CONSTANT) return CPG_SPLINE_OUTSIDE;
  if (mode == CPG_BEYOND_NEAREST) return at < 0 ? 0 : (length - 1) * stride;
  const int repeats = mode == CPG_BEYOND_REFLECT;
  const cpg_i64 period = mode == CPG_BEYOND_GRID_WRAP ? length : 2 * (length - 1 + repeats);
  return cpg_folded_place(at, length, period, period - repeats) * stride;
}

/* `part` is how far the point lies past the middle knot. */
CPG_FUNCTION void cpg_spline_weights(int order, cpg_f64 part, cpg_f64 *weights) {
  const cpg_f64 rest = 1 - part;
  weights[0] = order == 1 ? rest : 1;
  if (order == 3) {
    weights[0] = rest * rest * rest / 6;
    weights[1] = (part * part * (part - 2) * 3 + 4) / 6;
    weights[2] = (rest * rest * (rest - 2) * 3 + 4) / 6;
  } else if (order > 1) {
    /* The recurrence of Cox and de Boor, with its divisions left to the end. */
    const cpg_f64 x = order & 1 ? part : part + 0.5;
    CPG_UNROLLED
    for (int degree = 1; degree <= order; degree++) {
      CPG_UNROLLED
      for (int k = degree; k >= 0; k--)
        weights[k] = (k > 0 ? (x + (degree - k)) * weights[k - 1] : 0) +
                     (k < degree ? (k + 1 - x) * weights[k] : 0);
    }
    CPG_UNROLLED
    for (int k = 0; k < order; k++)
      weights[k] *= order == 2 ? 0.5 : order == 4 ? 1. / 24 : 1. / 120;
  }
  weights[order] = 1;
  CPG_UNROLLED
  for (int k = 0; k < order; k++) weights[order] -= weights[k];
}

/* The taps of a point along one axis. False if the point has the constant value. */
CPG_FUNCTION int cpg_spline_taps(int order, cpg_f64 x, cpg_i64 length, cpg_i64 stride, int mode,
                                 cpg_i64 *offsets, cpg_f64 *weights) {
  if (mode != CPG_BEYOND_GRID_CONSTANT && mode != CPG_BEYOND_NEAREST) {
    if (x < 0 || x > (cpg_f64)(length - 1))
      x = mode == CPG_BEYOND_CONSTANT ? -1 : cpg_folded_point(x, (cpg_f64)length, mode);
    if (!(x > -1)) return 0;
  }
  const cpg_f64 knot = floor(order & 1 ? x : x + 0.5);
  const cpg_i64 first = (cpg_i64)fmin(fmax(knot, -0x1p60), 0x1p60) - order / 2;
  CPG_UNROLLED
  for (int k = 0; k <= order; k++) offsets[k] = cpg_spline_offset(first + k, length, stride, mode);
  cpg_spline_weights(order, x - knot, weights);
  return 1;
}

/* The words of sampling begin with those of the tiles. */
#define CPG_SAMPLE_IN 3
#define CPG_SAMPLE_OUT 4
#define CPG_SAMPLE_OUT_TYPE 5
#define CPG_SAMPLE_MODE 6
#define CPG_SAMPLE_CONSTANT 7
#define CPG_SAMPLE_PADDING 8 /* that the coefficients have on each side */
#define CPG_SAMPLE_POINTS 9  /* null, or each point's coordinates side by side */
#define CPG_SAMPLE_SOURCE 10 /* their type; or else one of these two: */
#define CPG_SAMPLE_AFFINE (-1)
#define CPG_SAMPLE_SCALED (-2)
#define CPG_SAMPLE_AFTER 11 /* what is added after scaling */
#define CPG_SAMPLE_PLANE 12 /* the size of each of the images that lie one after another */
/* The lengths of the image, those of the result, and for each of the former a row of the map: an
 * offset, and a factor for each of the latter. A scaled map has one factor, and shifts first. */
#define CPG_SAMPLE_GEOMETRY 13
#define CPG_SAMPLE_GEOMETRY_WORDS(rank, axes) ((rank) * ((axes) + 2) + (axes))

/* Finds the point of one element of the result, and gives where its image starts. */
CPG_FUNCTION cpg_i64 cpg_locate_sample(int rank, int axes, cpg_i64 row, cpg_i64 column,
                                       const cpg_word *geometry, const cpg_word *words,
                                       cpg_f64 *point) {
  const int source = (int)words[CPG_SAMPLE_SOURCE].i64;
  cpg_f64 subscripts[CPG_SPLINE_AXES] = {(cpg_f64)row};
  cpg_i64 plane = source < 0 ? column : 0;
  CPG_UNROLLED
  for (int axis = 1; axis < axes; axis++) {
    const cpg_i64 length = geometry[rank + axis].i64, above = plane < length ? 0 : plane / length;
    subscripts[axis] = (cpg_f64)(plane - above * length);
    plane = above;
  }
  CPG_UNROLLED
  for (int axis = 0; axis < rank; axis++) {
    const cpg_word *map = geometry + (rank + axes + axis * (axes + 1));
    cpg_f64 x = map[0].f64;
    if (source == CPG_SAMPLE_SCALED) {
      x = (subscripts[axis] + x) * map[1].f64 + words[CPG_SAMPLE_AFTER].f64;
    } else if (source == CPG_SAMPLE_AFFINE) {
      CPG_UNROLLED
      for (int k = 0; k < axes; k++) x += subscripts[k] * map[1 + k].f64;
    } else {
      x = cpg_load_pixel(words[CPG_SAMPLE_POINTS].in, source,
                         (row + column * words[0].i64) * rank + axis);
    }
    point[axis] = x + words[CPG_SAMPLE_PADDING].f64;
  }
  return plane * words[CPG_SAMPLE_PLANE].i64;
}

CPG_FUNCTION cpg_f64 cpg_spline_coefficient(int type, cpg_i64 at, const cpg_word *words) {
  return at < 0 ? words[CPG_SAMPLE_CONSTANT].f64
                : cpg_load_pixel(words[CPG_SAMPLE_IN].in, type, at);
}

/* SciPy rounds to an integer by adding a half, and to a bool by truncating. */
CPG_FUNCTION void cpg_store_sample(cpg_i64 at, cpg_f64 value, const cpg_word *words) {
  const int type = (int)words[CPG_SAMPLE_OUT_TYPE].i64;
  if (type < CPG_PIXEL_F32)
    value = type != CPG_PIXEL_BOOL ? trunc(value + copysign(0.5, value)) : fabs(value) >= 1;
  cpg_store_pixel(words[CPG_SAMPLE_OUT].out, type, at, value);
}

/* For up to 3 axes. With constants for the first arguments, everything stays in registers. A point
 * that `is_interior` has all its taps in the image, and so needs no mode. */
CPG_FUNCTION cpg_f64 cpg_spline_value(int rank, int order, int type, int is_interior,
                                      const cpg_f64 *point, cpg_i64 start, const cpg_word *words) {
  cpg_i64 offsets[3][CPG_SPLINE_TAPS] = {{0}}, stride = 1;
  cpg_f64 weights[3][CPG_SPLINE_TAPS] = {{1}, {1}, {1}}, sum = 0;
  CPG_UNROLLED
  for (int axis = 0; axis < rank; axis++) {
    const cpg_i64 length = words[CPG_SAMPLE_GEOMETRY + axis].i64;
    if (is_interior) {
      const cpg_f64 knot = floor(order & 1 ? point[axis] : point[axis] + 0.5);
      start += ((cpg_i64)knot - order / 2) * stride;
      CPG_UNROLLED
      for (int k = 0; k <= order; k++) offsets[axis][k] = k * stride;
      cpg_spline_weights(order, point[axis] - knot, weights[axis]);
    } else if (!cpg_spline_taps(order, point[axis], length, stride, (int)words[CPG_SAMPLE_MODE].i64,
                                offsets[axis], weights[axis])) {
      return words[CPG_SAMPLE_CONSTANT].f64;
    }
    stride *= length;
  }
  CPG_UNROLLED
  for (int i = 0; i <= order; i++) {
    CPG_UNROLLED
    for (int j = 0; j <= (rank > 1 ? order : 0); j++) {
      CPG_UNROLLED
      for (int k = 0; k <= (rank > 2 ? order : 0); k++) {
        const cpg_i64 at = start + offsets[0][i] + offsets[1][j] + offsets[2][k];
        const cpg_f64 coefficient = is_interior ? cpg_load_pixel(words[CPG_SAMPLE_IN].in, type, at)
                                                : cpg_spline_coefficient(type, at, words);
        sum += coefficient * weights[0][i] * weights[1][j] * weights[2][k];
      }
    }
  }
  return sum;
}

CPG_FUNCTION void cpg_sample_spline(int rank, int order, int type, cpg_i64 index,
                                    const cpg_word *words) {
  const cpg_word *geometry = words + CPG_SAMPLE_GEOMETRY;
  const int margin = order / 2;
  cpg_i64 row = 0, column = 0;
  cpg_f64 point[3];
  if (!cpg_find_pixel(index, words, &row, &column)) return;
  const cpg_i64 start = cpg_locate_sample(rank, rank, row, column, geometry, words, point);
  int is_interior = 1;
  CPG_UNROLLED
  for (int axis = 0; axis < rank; axis++)
    is_interior &=
        point[axis] >= margin && point[axis] < (cpg_f64)(geometry[axis].i64 - 1 - margin);
  const cpg_f64 value = is_interior ? cpg_spline_value(rank, order, type, 1, point, start, words)
                                    : cpg_spline_value(rank, order, type, 0, point, start, words);
  cpg_store_sample(row + column * words[0].i64, value, words);
}

#define CPG_SAMPLER(rank, order, suffix, type)                                                     \
  CPG_FUNCTION void cpg_sample_##rank##d_##order##_##suffix(cpg_i64 index,                         \
                                                            const cpg_word *words) {               \
    cpg_sample_spline(rank, order, type, index, words);                                            \
  }
#define CPG_SAMPLERS(rank, order)                                                                  \
  CPG_SAMPLER(rank, order, f32, CPG_PIXEL_F32) CPG_SAMPLER(rank, order, f64, CPG_PIXEL_F64)
#define CPG_SPLINE_ORDERS(X, rank) X(rank, 0) X(rank, 1) X(rank, 2) X(rank, 3) X(rank, 4) X(rank, 5)
CPG_SPLINE_ORDERS(CPG_SAMPLERS, 1)
CPG_SPLINE_ORDERS(CPG_SAMPLERS, 2)
CPG_SPLINE_ORDERS(CPG_SAMPLERS, 3)
#undef CPG_SAMPLERS
#undef CPG_SAMPLER

/* For more axes. In place of the geometry: its address, the rank, the axes of the result, the order
 * and the type. */
CPG_FUNCTION void cpg_sample_any_spline(cpg_i64 index, const cpg_word *words) {
  const cpg_word *rest = words + CPG_SAMPLE_GEOMETRY, *geometry = (const cpg_word *)rest[0].in;
  const int rank = (int)rest[1].i64, order = (int)rest[3].i64;
  cpg_i64 row = 0, column = 0, stride = 1, offsets[CPG_SPLINE_AXES][CPG_SPLINE_TAPS];
  cpg_f64 point[CPG_SPLINE_AXES], weights[CPG_SPLINE_AXES][CPG_SPLINE_TAPS];
  if (!cpg_find_pixel(index, words, &row, &column)) return;
  const cpg_i64 start =
      cpg_locate_sample(rank, (int)rest[2].i64, row, column, geometry, words, point);
  int is_inside = 1;
  for (int axis = 0; axis < rank && is_inside; stride *= geometry[axis++].i64)
    is_inside = cpg_spline_taps(order, point[axis], geometry[axis].i64, stride,
                                (int)words[CPG_SAMPLE_MODE].i64, offsets[axis], weights[axis]);
  cpg_f64 sum = is_inside ? 0 : words[CPG_SAMPLE_CONSTANT].f64;
  /* Three bits for each axis count its taps, the last axis lowest. */
  for (int taps = 0; is_inside && taps < 1 << 3 * rank;) {
    cpg_i64 at = start;
    for (int axis = 0; axis < rank; axis++) at += offsets[axis][taps >> 3 * (rank - 1 - axis) & 7];
    cpg_f64 term = cpg_spline_coefficient((int)rest[4].i64, at, words);
    for (int axis = 0; axis < rank; axis++)
      term *= weights[axis][taps >> 3 * (rank - 1 - axis) & 7];
    sum += term;
    int bit = 0;
    for (; bit < 3 * rank && (taps >> bit & 7) == order; bit += 3) taps -= order << bit;
    taps += 1 << bit;
  }
  cpg_store_sample(row + column * words[0].i64, sum, words);
}

#endif
