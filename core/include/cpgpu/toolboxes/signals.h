/* What the signal package and SciPy's modules need beyond filter.h and transform.h. Operands are
 * floating and of one precision. Nothing here waits for the device. */
#ifndef CPGPU_TOOLBOXES_SIGNALS_H
#define CPGPU_TOOLBOXES_SIGNALS_H

#include "../filter.h"

/* As `cpg_convolve`, but a zero of the kernel makes NaN of Inf or NaN. Where CPG_CONVOLVE_SAME has
 * two middles to choose from, `early` takes the first. */
cpg_status cpg_convolve_every_tap(cpg_array *x, cpg_array *kernel, cpg_convolution part, bool early,
                                  cpg_array **out);

/* Of the full convolution of taps with a line that has `up - 1` zeros between its elements, the
 * `outputs` places `first + k * down`. Those past its end are zero. */
typedef struct {
  int64_t up, down, first, outputs;
} cpg_rate_change;

/* `taps` is real, and not empty. */
cpg_status cpg_change_rate(cpg_array *taps, cpg_array *x, int axis, const cpg_rate_change *change,
                           cpg_array **out);

/* A discrete cosine or sine transform as FFTW defines it, times `scale`. */
typedef struct {
  bool sine;
  int type;        /* 1 to 4 */
  bool orthogonal; /* whether the ends are weighted so that its matrix is, but for a factor */
  double scale;
} cpg_wave_form;

/* The axis has at least 1 point, or 2 for the cosine transform of type 1. */
cpg_status cpg_wave_transform(cpg_array *x, int axis, const cpg_wave_form *form, cpg_array **out);

/* The Hilbert transform of the real `x` along its first axis, which is not empty. */
cpg_status cpg_quadrature(cpg_array *x, cpg_array **out);

/* `count` segments, `step` apart, of which the first starts `before` places ahead of its line. */
typedef struct {
  int64_t before, step, count, points;
} cpg_framing;

/* The segments of each column of the real `x`, times the real `window`, as the columns of a page.
 * The lines have zeros past their ends, and so have the segments, up to `points`. */
cpg_status cpg_windowed_segments(cpg_array *x, cpg_array *window, const cpg_framing *framing,
                                 cpg_array **out);

/* Of the full convolution along the axes that are marked in `along`, the middle parts that have the
 * lengths in `shape`, by Fourier transforms. The operands are not empty, and have one rank. Their
 * other axes broadcast. */
cpg_status cpg_convolve_by_transforms(cpg_array *x, cpg_array *y, const bool *along,
                                      const cpg_shape *shape, cpg_array **out);

#endif
