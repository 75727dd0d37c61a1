/* Parallel projections of an image, and the smearing of them back over one. Each result gathers its
 * own terms, in a fixed order. */
#ifndef CPG_TOOLBOXES_PROJECTIONS_H
#define CPG_TOOLBOXES_PROJECTIONS_H

#include "../routines/team.h"
#include "../scalar.h"

/* A pixel is four points, half a unit apart. Each shares its mass between the two bins around its
 * projection. This sums, for one angle, the points that fall from one bin to just before the next:
 * a strip. Along the axis that the strip crosses more steeply it holds at most three of each line.
 *
 * Words: the image, its transpose, its rows and columns, the cosines, the sines, the bins, and the
 * strips' shares for their own bin and for the next. */
CPG_FUNCTION void cpg_project_strip(cpg_i64 index, const cpg_word *words) {
  const cpg_i64 bins = words[6].i64, angle = index / bins, middle = bins / 2;
  const cpg_f64 cosine = ((const cpg_f64 *)words[4].in)[angle];
  const cpg_f64 sine = ((const cpg_f64 *)words[5].in)[angle];
  const cpg_f64 bin = (cpg_f64)(index - angle * bins + 1), centre = (cpg_f64)middle;
  /* Neighbouring strips read neighbouring elements, from the transpose if need be. */
  const int turns = fabs(cosine) > fabs(sine);
  const cpg_f64 *image = (const cpg_f64 *)words[turns].in;
  const int length = (int)(turns ? words[3].i64 : words[2].i64);
  const int lines = (int)(turns ? words[2].i64 : words[3].i64);
  const cpg_f64 steep = turns ? cosine : -sine, shallow = turns ? -sine : cosine;
  const int half_length = (length + 1) / 2, half_lines = (lines + 1) / 2;
  const cpg_f64 first_point = 0.75 - half_length, first_line = 0.75 - half_lines;
  const cpg_f64 edge = bin - centre - 1 + (steep < 0), reach = 1 / steep;
  cpg_f64 own = 0, next = 0;
  for (int line = 0; line < 2 * lines; line++) {
    const cpg_f64 across = shallow * (first_line + 0.5 * line);
    /* A little early, since a point on the strip's edge is decided by rounding. */
    const cpg_f64 entry = ceil(2 * ((edge - across) * reach - first_point) - 0.0625);
    if (!(entry > -3 && entry < 2 * length)) continue;
    const cpg_f64 *pixels = image + (cpg_i64)(line >> 1) * length;
    CPG_UNROLLED
    for (int k = 0; k < 3; k++) {
      const int point = (int)entry + k;
      const cpg_f64 part = steep * (first_point + 0.5 * (entry + k)) + across + centre + 1 - bin;
      const cpg_f64 mass = 0.25 * pixels[cpg_min_i32(cpg_max_i32(point, 0) >> 1, length - 1)];
      if (point < 0 || point >= 2 * length || part < 0 || part >= 1) continue;
      own += mass * (1 - part);
      next += mass * part;
    }
  }
  ((cpg_f64 *)words[7].out)[index] = own;
  ((cpg_f64 *)words[8].out)[index] = next;
}

CPG_FUNCTION void cpg_join_strips(cpg_i64 index, const cpg_word *words) {
  if (index % words[6].i64 > 0)
    ((cpg_f64 *)words[7].out)[index] += ((const cpg_f64 *)words[8].in)[index - 1];
}

/* One pixel of a square. `degree` is 0 or 1 for samples in columns, and 3 for the coefficients of a
 * cubic's pieces, as `mkpp` has them.
 *
 * Words: the projections, the cosines, the sines, the angles, the samples of each, the side, the
 * result, and the value of a pixel that any projection misses. */
CPG_FUNCTION void cpg_smear_pixel(int degree, cpg_i64 index, const cpg_word *words) {
  const cpg_f64 *values = (const cpg_f64 *)words[0].in;
  const cpg_i64 angles = words[3].i64, side = words[5].i64, centre = (side + 1) / 2;
  const int samples = (int)words[4].i64, middle = samples / 2;
  const cpg_i64 column = index / side, row = index - column * side;
  const cpg_f64 x = (cpg_f64)(column - centre + 1), y = (cpg_f64)(side - 1 - row - centre);
  const cpg_f64 lowest = -middle, highest = samples - 1 - middle;
  cpg_f64 sum = 0;
  int is_missed = 0;
  for (cpg_i64 angle = 0; angle < angles; angle++) {
    const cpg_f64 point =
        x * ((const cpg_f64 *)words[1].in)[angle] + y * ((const cpg_f64 *)words[2].in)[angle];
    is_missed |= !(point >= lowest && point <= highest);
    const cpg_f64 node = fmin(fmax(floor(point), lowest), highest - 1), part = point - node;
    const int cell = (int)node + middle;
    const cpg_f64 *near = values + (degree == 3 ? angle + cell * angles : angle * samples + cell);
    const cpg_i64 apart = angles * (samples - 1);
    if (degree == 0) sum += near[part >= 0.5];
    if (degree == 1) sum += (near[1] - near[0]) * part + near[0];
    if (degree == 3)
      sum += ((near[0] * part + near[apart]) * part + near[2 * apart]) * part + near[3 * apart];
  }
  ((cpg_f64 *)words[6].out)[index] =
      is_missed ? words[7].f64 : sum * (CPG_PI / (2. * (cpg_f64)angles));
}

#define CPG_SMEAR_WITH(name, degree)                                                               \
  CPG_FUNCTION void cpg_smear_##name(cpg_i64 index, const cpg_word *words) {                       \
    cpg_smear_pixel(degree, index, words);                                                         \
  }
CPG_SMEAR_WITH(nearest, 0)
CPG_SMEAR_WITH(linear, 1)
CPG_SMEAR_WITH(cubic, 3)
#undef CPG_SMEAR_WITH

#endif
