/* The slopes that keep a cubic monotonic between its nodes (Fritsch and Butland, 1984). */
#include "grids.h"

/* The secants of two neighbouring cells, and their widths. */
typedef struct {
  cpg_array *secants[2], *widths[2];
} cell_pair;

static cpg_array *zero_like(cpg_scope *s, const cpg_array *x) {
  return cpg_in_cast(s, cpg_in_double(s, 0), cpg_dtype_of(x));
}

/* Whether neither is zero and their signs are `alike`, or differ. NaN counts as positive. */
static cpg_array *signs_are(cpg_scope *s, bool alike, cpg_array *a, cpg_array *b) {
  cpg_array *zero = cpg_in_double(s, 0);
  cpg_array *related =
      cpg_in_binary(s, alike ? CPG_OP_eq : CPG_OP_ne, cpg_in_binary(s, CPG_OP_lt, a, zero),
                    cpg_in_binary(s, CPG_OP_lt, b, zero));
  related = cpg_in_binary(s, CPG_OP_and, related, cpg_in_binary(s, CPG_OP_ne, a, zero));
  return cpg_in_binary(s, CPG_OP_and, related, cpg_in_binary(s, CPG_OP_ne, b, zero));
}

static cpg_array *share(cpg_scope *s, cpg_array *part, cpg_array *whole, cpg_array *of) {
  return cpg_in_binary(s, CPG_OP_times, cpg_in_binary(s, CPG_OP_rdivide, part, whole), of);
}

/* A weighted harmonic mean of the secants, or 0 at an extremum. */
static cpg_array *between(cpg_scope *s, const cell_pair *given) {
  cell_pair safe = *given, *c = &safe;
  cpg_array *is_monotonic = signs_are(s, true, c->secants[0], c->secants[1]);
  /* The mean that is not chosen may divide by zero, which would make a gradient NaN. */
  for (int k = 0; k < 2; k++)
    if (cpg_is_traced(c->secants[k])) {
      cpg_array *one = cpg_in_cast(s, cpg_in_double(s, 1), cpg_dtype_of(c->secants[k]));
      c->secants[k] = cpg_in_select(s, is_monotonic, c->secants[k], one);
    }
  cpg_array *width = cpg_in_binary(s, CPG_OP_plus, c->widths[0], c->widths[1]);
  cpg_array *thrice =
      cpg_in_binary(s, CPG_OP_plus, cpg_in_binary(s, CPG_OP_plus, width, width), width);
  cpg_array *left = cpg_in_unary(s, CPG_OP_abs, c->secants[0]);
  cpg_array *right = cpg_in_unary(s, CPG_OP_abs, c->secants[1]);
  cpg_array *steeper = cpg_in_binary(s, CPG_OP_max, left, right), *terms[2];
  for (int k = 0; k < 2; k++)
    terms[k] = share(s, cpg_in_binary(s, CPG_OP_plus, width, c->widths[k]), thrice,
                     cpg_in_binary(s, CPG_OP_rdivide, c->secants[k], steeper));
  cpg_array *slope = cpg_in_binary(s, CPG_OP_rdivide, cpg_in_binary(s, CPG_OP_min, left, right),
                                   cpg_in_binary(s, CPG_OP_plus, terms[0], terms[1]));
  return cpg_in_select(s, is_monotonic, slope, zero_like(s, slope));
}

/* The slope of the parabola through three nodes, limited so as not to overshoot. The first cell is
 * the one at the end. */
static cpg_array *at_end(cpg_scope *s, const cell_pair *c) {
  cpg_array *near = c->secants[0], *far = c->secants[1];
  cpg_array *width = cpg_in_binary(s, CPG_OP_plus, c->widths[0], c->widths[1]);
  cpg_array *slope = share(s, cpg_in_binary(s, CPG_OP_plus, c->widths[0], width), width, near);
  slope = cpg_in_binary(s, CPG_OP_minus, slope, share(s, c->widths[0], width, far));
  cpg_array *limit = cpg_in_binary(s, CPG_OP_times, cpg_in_double(s, 3), near);
  cpg_array *overshoots = cpg_in_binary(s, CPG_OP_gt, cpg_in_unary(s, CPG_OP_abs, slope),
                                        cpg_in_unary(s, CPG_OP_abs, limit));
  overshoots = cpg_in_binary(s, CPG_OP_and, signs_are(s, false, near, far), overshoots);
  return cpg_in_select(s, signs_are(s, true, slope, near),
                       cpg_in_select(s, overshoots, limit, slope), zero_like(s, slope));
}

static cpg_array *differences(cpg_scope *s, cpg_array *x, int axis) {
  cpg_span spans[2] = {{0, 1, cpg_dim(x, 0)}, {0, 1, cpg_dim(x, 1)}};
  spans[axis].count--;
  cpg_array *near = CPG_IN(s, cpg_slice, x, spans);
  spans[axis].start++;
  return cpg_in_binary(s, CPG_OP_minus, CPG_IN(s, cpg_slice, x, spans), near);
}

cpg_array *cpg_in_monotone_slopes(cpg_scope *outer, cpg_array *nodes, cpg_array *values, int axis) {
  const bool single = cpg_dtype_of(nodes) == CPG_FLOAT32 || cpg_dtype_of(values) == CPG_FLOAT32;
  const cpg_dtype dtype = single ? CPG_FLOAT32 : CPG_FLOAT64;
  const int64_t last = cpg_count(nodes) - 1;
  cpg_shape line = {2, {1, 1}};
  line.dims[axis] = last + 1;
  cpg_scope s = cpg_open_within(outer);
  values = cpg_in_reshape(&s, cpg_in_cast(&s, values, dtype),
                          (cpg_shape){2, {cpg_dim(values, 0), cpg_dim(values, 1)}});
  cpg_array *widths =
      differences(&s, cpg_in_reshape(&s, cpg_in_cast(&s, nodes, dtype), line), axis);
  cpg_array *secants = cpg_in_binary(&s, CPG_OP_rdivide, differences(&s, values, axis), widths);
  cpg_array *places = cpg_in_iota(&s, line);
  cpg_array *slopes = cpg_in_take(&s, secants, axis, places);
  /* The middle, and then each end. A pick past an end gets the end. */
  for (int part = 0; part < 3 && last > 1; part++) {
    cpg_scope in = cpg_open_within(&s);
    cell_pair c;
    for (int k = 0; k < 2; k++) {
      cpg_array *cell = part == 0 ? cpg_in_shifted(&in, places, k - 1)
                                  : cpg_in_int64(&in, part == 1 ? k : last - 1 - k);
      c.secants[k] = cpg_in_take(&in, secants, axis, cell);
      c.widths[k] = cpg_in_take(&in, widths, axis, cell);
    }
    cpg_array *edge =
        cpg_in_binary(&in, CPG_OP_eq, places, cpg_in_int64(&in, part == 1 ? 0 : last));
    slopes = cpg_close_into(
        &s, &in, part == 0 ? between(&in, &c) : cpg_in_select(&in, edge, at_end(&in, &c), slopes));
  }
  return cpg_close_into(outer, &s, slopes);
}
