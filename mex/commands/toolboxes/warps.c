/* The work of the methods imresize, imrotate, radon and iradon, which have checked the options. */
#include "cpgpu/toolboxes/geometry.h"
#include "mex/grids.h"

static const char *const kernels[] = {"nearest", "linear", "cubic", NULL};

/* resize_along (image, dim, length, taps, scale, factor, in single, class, kernel or weights) */
static void run_resize_along(cpg_call *call) {
  cpg_array *x = cpg_expect(call, 9, 9, 1) ? cpg_argument(call, 0) : NULL;
  const bool is_named = cpg_is_text(call, 8);
  cpg_class meaning = {0};
  if (!cpg_is_class(call, 7, &meaning)) cpg_decline(call);
  const cpg_resizing how = {.axis = cpg_axis_or(call, 1, 0),
                            .length = cpg_integer_or(call, 2, 0),
                            .taps = cpg_integer_or(call, 3, 0),
                            .scale = cpg_double_or(call, 4, 0),
                            .factor = cpg_double_or(call, 5, 0),
                            .weighs_in_single = cpg_integer_or(call, 6, 0),
                            .dtype = meaning.dtype,
                            .kernel = is_named ? cpg_option_or(call, 8, kernels, 0) : 0};
  cpg_array *weights = is_named ? NULL : cpg_argument(call, 8);
  cpg_return(call, CPG_IN(&call->scope, cpg_resize_along, x, &how, weights));
}

/* warp_planes (image, rows, columns, first, transposed matrix, outside, fuses, kernel) */
static void run_warp_planes(cpg_call *call) {
  cpg_array *x = cpg_expect(call, 8, 8, 1) ? cpg_argument(call, 0) : NULL;
  cpg_warping how = {.rows = cpg_integer_or(call, 1, 0),
                     .columns = cpg_integer_or(call, 2, 0),
                     .outside = cpg_double_or(call, 5, 0),
                     .fuses = cpg_integer_or(call, 6, 0),
                     .kernel = cpg_option_or(call, 7, kernels, 0)};
  double matrix[6] = {0};
  int count = 0;
  cpg_read_doubles(call, 3, 2, how.first, &count);
  cpg_read_doubles(call, 4, 6, matrix, &count);
  for (int k = 0; k < 6; k++) how.matrix[k / 3][k % 3] = matrix[k];
  cpg_return(call, CPG_IN(&call->scope, cpg_warp_planes, x, &how));
}

/* project_image (image, cosines, sines, bins) */
static void run_project_image(cpg_call *call) {
  cpg_array *x = cpg_expect(call, 4, 4, 1) ? cpg_argument(call, 0) : NULL;
  cpg_array *cosines = cpg_argument(call, 1), *sines = cpg_argument(call, 2);
  const int64_t bins = cpg_integer_or(call, 3, 0);
  cpg_return(call, CPG_IN(&call->scope, cpg_project_image, x, cosines, sines, bins));
}

/* smear_projections (projections, cosines, sines, side, degree) */
static void run_smear_projections(cpg_call *call) {
  cpg_array *x = cpg_expect(call, 5, 5, 1) ? cpg_argument(call, 0) : NULL;
  cpg_array *cosines = cpg_argument(call, 1), *sines = cpg_argument(call, 2);
  const int64_t side = cpg_integer_or(call, 3, 0), degree = cpg_integer_or(call, 4, 0);
  cpg_return(call, CPG_IN(&call->scope, cpg_smear_projections, x, (int)degree, cosines, sines, side,
                          cpg_not_available()));
}

const cpg_command cpg_toolboxes_warps_commands[] = {
    {"resize_along", run_resize_along, 0, CPG_PLAIN},
    {"warp_planes", run_warp_planes, 0, CPG_PLAIN},
    {"project_image", run_project_image, 0, CPG_PLAIN},
    {"smear_projections", run_smear_projections, 0, CPG_PLAIN},
    {NULL, NULL, 0, CPG_PLAIN}};
