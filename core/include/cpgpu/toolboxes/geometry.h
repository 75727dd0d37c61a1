/* Resampling images: SciPy's splines, the image package's kernels, and projections. The arrays that
 * these take are real. */
#ifndef CPGPU_TOOLBOXES_GEOMETRY_H
#define CPGPU_TOOLBOXES_GEOMETRY_H

#include "../types.h"

enum { CPG_MOST_SPLINE_AXES = 8, CPG_HIGHEST_SPLINE_ORDER = 5 };

/* SciPy's ways to extend an array. */
typedef enum {
  CPG_SPLINE_CONSTANT,
  CPG_SPLINE_GRID_CONSTANT,
  CPG_SPLINE_NEAREST,
  CPG_SPLINE_REFLECT,
  CPG_SPLINE_MIRROR,
  CPG_SPLINE_WRAP,
  CPG_SPLINE_GRID_WRAP
} cpg_spline_mode;

/* The float64 coefficients, along `axis`, of the spline through `x`. */
cpg_status cpg_spline_coefficients(cpg_array *x, int axis, int order, cpg_spline_mode mode,
                                   cpg_array **out);

/* Where each element of a result is taken from. Its subscripts k count from 0. */
typedef struct {
  enum {
    CPG_MAP_POINTS, /* `points`, whose first axis has the coordinates */
    CPG_MAP_AFFINE, /* `offset + matrix * k` */
    CPG_MAP_SCALED  /* `(k + offset) * scale + after`, on each axis */
  } kind;
  int rank;        /* of the image. Later axes of the array hold more images, and are kept. */
  cpg_shape shape; /* of one image's result */
  cpg_array *points;
  double offset[CPG_MOST_SPLINE_AXES], scale[CPG_MOST_SPLINE_AXES], after;
  double matrix[CPG_MOST_SPLINE_AXES][CPG_MOST_SPLINE_AXES];
} cpg_spline_map;

typedef struct {
  int order;
  cpg_spline_mode mode;
  double constant;
  bool prefilters; /* otherwise the array holds the coefficients already */
  cpg_dtype dtype; /* of the result: real, but not float16 */
} cpg_spline_options;

cpg_status cpg_sample_splines(cpg_array *x, const cpg_spline_map *map,
                              const cpg_spline_options *options, cpg_array **out);

typedef enum { CPG_KERNEL_BOX, CPG_KERNEL_TRIANGLE, CPG_KERNEL_CUBIC } cpg_pixel_kernel;

/* What imresize does to each of the first two axes. One whose scale is 1 is left alone. */
typedef struct {
  struct {
    int64_t length, taps; /* of the result; an even number for each of its elements */
    double scale, factor; /* the kernel is `factor * kernel (factor * distance)` */
  } axes[2];
  cpg_pixel_kernel kernel;
} cpg_resizing;

/* Keeps the type, and may be given a complex array. Sums are along the rows first, and in float32
 * for that type and for integers of up to 16 bits. Unless NULL, an axis's `weights` stand for the
 * kernel, and have a column for each tap. */
cpg_status cpg_resize_planes(cpg_array *x, const cpg_resizing *how, cpg_array *const weights[2],
                             cpg_array **out);

/* An affine warp of each plane, in coordinates x (along a row) and y that count from 1. */
typedef struct {
  int64_t rows, columns;
  double first[2], matrix[2][3]; /* [x; y] of the first pixel; what takes [x; y; 1] to the image */
  double outside;
  bool fuses; /* the product with the matrix rounds as a chain of fused multiply-adds does */
  cpg_pixel_kernel kernel;
} cpg_warping;

/* Keeps the type. The planes have at least two rows and columns. */
cpg_status cpg_warp_planes(cpg_array *x, const cpg_warping *how, cpg_array **out);

/* The float64 Radon transform of a matrix, with an odd number of `bins` for each angle. */
cpg_status cpg_project_image(cpg_array *x, cpg_array *cosines, cpg_array *sines, int64_t bins,
                             cpg_array **out);
/* The float64 back-projection onto a square. `degree` is 0 or 1, with a column of samples for each
 * angle; or it is 3, with the coefficients of those columns' cubics as `mkpp` has them. A pixel
 * that any projection does not reach is `missed`. */
cpg_status cpg_smear_projections(cpg_array *projections, int degree, cpg_array *cosines,
                                 cpg_array *sines, int64_t side, double missed, cpg_array **out);

#endif
