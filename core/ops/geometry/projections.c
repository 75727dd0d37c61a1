/* The Radon transform, and back-projection. The inputs of both calls end with the cosines and the
 * sines of the angles. */
#include "kernels/toolboxes/projections.h"
#include "pixels.h"

enum { LONGEST_SIDE = 1 << 29 };

static void read_as_doubles(cpg_job *job) {
  for (int k = 0; k < job->input_count; k++) job->in[k].dtype = CPG_FLOAT64;
}

static cpg_status accept_operands(cpg_array *x, cpg_array *cosines, cpg_array *sines) {
  CPG_TRY(cpg_accept_real_pixels(x));
  CPG_TRY(cpg_accept_real_pixels(cosines));
  CPG_TRY(cpg_accept_real_pixels(sines));
  if (cpg_count(x) == 0 || cpg_count(cosines) == 0 || cpg_count(cosines) != cpg_count(sines))
    return CPG_FAIL(CPG_ERROR_SHAPE, "there must be data, and a cosine and a sine of each angle");
  return CPG_OK;
}

static void describe_projections(cpg_job *job) {
  read_as_doubles(job);
  cpg_describe(job, 0, CPG_FLOAT64,
               (cpg_shape){2, {*(const int64_t *)job->parameters, cpg_count(job->in[2].array)}});
}

static void run_projections(cpg_scope *s, const cpg_job *job) {
  const int64_t count = cpg_shape_count(&job->out[0].shape);
  const cpg_word words[] = {{.in = job->in[0].data},
                            {.in = job->in[1].data},
                            {.i64 = cpg_dim(job->in[0].array, 0)},
                            {.i64 = cpg_dim(job->in[0].array, 1)},
                            {.in = job->in[2].data},
                            {.in = job->in[3].data},
                            {.i64 = *(const int64_t *)job->parameters},
                            {.out = job->out[0].data},
                            {.out = cpg_in_scratch(s, CPG_FLOAT64, count)}};
  CPG_RUN(s, cpg_project_strip, count, words);
  CPG_RUN(s, cpg_join_strips, count, words);
}

cpg_status cpg_project_image(cpg_array *x, cpg_array *cosines, cpg_array *sines, int64_t bins,
                             cpg_array **out) {
  CPG_PRIMITIVE(project, "radon", sizeof bins, 1, describe_projections, run_projections);
  const int64_t rows = cpg_dim(x, 0), columns = cpg_dim(x, 1);
  CPG_TRY(accept_operands(x, cosines, sines));
  if (cpg_count(x) != rows * columns || cpg_greatest(rows, columns) > LONGEST_SIDE)
    return CPG_FAIL(CPG_ERROR_LIMIT, "the image must have two sides of at most %d", LONGEST_SIDE);
  cpg_scope s = cpg_open_scope();
  cpg_array *turned =
      cpg_in_swapped(&s, x, (cpg_lines){rows, columns, 1}, (cpg_shape){2, {columns, rows}});
  return cpg_close_scope(&s, CPG_IN_CALL(&s, &project, &bins, NULL, x, turned, cosines, sines),
                         out);
}

typedef struct {
  int degree;
  int64_t samples, side;
  double missed;
} smearing;

static void describe_square(cpg_job *job) {
  const int64_t side = ((const smearing *)job->parameters)->side;
  read_as_doubles(job);
  cpg_describe(job, 0, CPG_FLOAT64, (cpg_shape){2, {side, side}});
}

static void run_smearing(cpg_scope *s, const cpg_job *job) {
  static const cpg_routine routines[] = {
      CPG_ROUTINE(cpg_smear_nearest), CPG_ROUTINE(cpg_smear_linear), CPG_ROUTINE(cpg_smear_cubic)};
  const smearing *form = job->parameters;
  const cpg_word words[] = {{.in = job->in[0].data},   {.in = job->in[1].data},
                            {.in = job->in[2].data},   {.i64 = cpg_count(job->in[1].array)},
                            {.i64 = form->samples},    {.i64 = form->side},
                            {.out = job->out[0].data}, {.f64 = form->missed}};
  CPG_IN_ROUTINE(s, &routines[cpg_least(form->degree, 2)], form->side * form->side, words);
}

cpg_status cpg_smear_projections(cpg_array *projections, int degree, cpg_array *cosines,
                                 cpg_array *sines, int64_t side, double missed, cpg_array **out) {
  CPG_PRIMITIVE(smear, "back_project", sizeof(smearing), 1, describe_square, run_smearing);
  CPG_TRY(accept_operands(projections, cosines, sines));
  const int64_t each = cpg_count(projections) / cpg_count(cosines);
  const smearing form = {degree, degree == 3 ? each / 4 + 1 : each, side, missed};
  if ((degree != 0 && degree != 1 && degree != 3) || form.samples < 2 ||
      form.samples > LONGEST_SIDE)
    return CPG_FAIL(CPG_ERROR_ARGUMENT, "each angle needs two samples, and a degree of 0, 1 or 3");
  cpg_scope s = cpg_open_scope();
  return cpg_close_scope(&s, CPG_IN_CALL(&s, &smear, &form, NULL, projections, cosines, sines),
                         out);
}
