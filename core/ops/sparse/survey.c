/* What must be known of a square matrix to choose its solver, and to know it when it comes again.
 */
#include "core/ops/gradients/rules.h"
#include "kernels/routines/sparse_survey.h"
#include "system.h"

static void describe_survey(cpg_job *job) {
  if (job->in[1].dtype == CPG_BOOL) job->in[1].dtype = CPG_FLOAT64;
  const int64_t strips = cpg_divide_up(cpg_count(job->in[0].array), CPG_SURVEY_STRIP);
  cpg_describe(job, 0, CPG_INT64, (cpg_shape){2, {strips, CPG_SURVEY_FINDINGS}});
}

static void run_survey(cpg_scope *s, const cpg_job *job) {
  const int64_t strips = job->out[0].shape.dims[0];
  const cpg_word words[] = {{.in = job->in[0].data},
                            {.in = job->in[1].data},
                            {.i64 = cpg_count(job->in[0].array)},
                            {.i64 = 1 + cpg_is_complex(job->in[1].dtype)},
                            {.i64 = *(const int64_t *)job->parameters},
                            {.i64 = strips},
                            {.out = job->out[0].data}};
  CPG_RUN(s, cpg_survey_strip, strips, words);
}

cpg_status cpg_survey_matrix(cpg_sparse *a) {
  if (a->survey.is_known) return CPG_OK;
  CPG_PRIMITIVE(survey, "sparse_survey", sizeof a->rows, 1, describe_survey, run_survey,
                CPG_STEP_OF("a sparse solve"));
  cpg_scope s = cpg_open_scope();
  cpg_array *strips = CPG_IN_CALL(&s, &survey, &a->rows, NULL, a->places, a->values);
  cpg_array *sums =
      cpg_in_reduce(&s, CPG_WRAPPING_SUM, cpg_in_part(&s, strips, 1, 0, CPG_SURVEY_SUMS), 0);
  cpg_array *reaches = cpg_in_reduce(
      &s, CPG_MAX,
      cpg_in_part(&s, strips, 1, CPG_SURVEY_SUMS, CPG_SURVEY_FINDINGS - CPG_SURVEY_SUMS), 0);
  int64_t found[CPG_SURVEY_FINDINGS];
  CPG_TRY(cpg_close_and_read(&s, cpg_in_joined(&s, 1, sums, reaches), CPG_INT64, found));
  const uint64_t sizes = cpg_mix(cpg_mix(cpg_has_parts(a->values), a->rows), cpg_sparse_count(a));
  a->survey =
      (cpg_sparse_survey){.is_known = true,
                          .is_finite = found[CPG_SURVEY_FINITE] == cpg_sparse_count(a),
                          .is_hermitian = found[CPG_SURVEY_ADJOINT] == found[CPG_SURVEY_VALUES] &&
                                          found[CPG_SURVEY_POSITIVE] == a->rows,
                          .below = found[CPG_SURVEY_BELOW],
                          .above = found[CPG_SURVEY_ABOVE],
                          .pattern = cpg_mix(sizes, found[CPG_SURVEY_PATTERN]),
                          .values = cpg_mix(sizes, found[CPG_SURVEY_VALUES])};
  return CPG_OK;
}

/* The magnitudes of the elements, in a matrix that shares the compressed rows' pattern. */
static cpg_status magnitudes_of(const cpg_sparse *a, cpg_sparse **out) {
  const cpg_compressed *rows = &a->compressed[0];
  cpg_scope s = cpg_open_scope();
  void *data = NULL;
  cpg_array *values =
      cpg_in_own_copy(&s, cpg_in_unary(&s, CPG_OP_abs, rows->values), CPG_FLOAT64, &data);
  const cpg_compressed lines = {.starts = rows->starts,
                                .indices = rows->indices,
                                .values = values,
                                .longest = rows->longest,
                                .csr = {CPG_FLOAT64, a->rows, a->columns, rows->csr.count,
                                        rows->csr.starts, rows->csr.indices, data, NULL}};
  const cpg_sparse fields = {.rows = a->rows, .columns = a->columns, .compressed = {lines}};
  return cpg_close_with_matrix(&s, fields, out);
}

cpg_status cpg_survey_rows(cpg_sparse *a) {
  if (a->survey.row_sizes) return CPG_OK;
  CPG_TRY(cpg_sparse_compress(a, 0));
  cpg_sparse *magnitudes = NULL;
  CPG_TRY(magnitudes_of(a, &magnitudes));
  cpg_scope s = cpg_open_scope();
  cpg_array *ones =
      CPG_IN(&s, cpg_fill, CPG_FLOAT64, (&(cpg_shape){2, {a->rows, 1}}), &(double){1});
  cpg_array *sizes = CPG_IN(&s, cpg_sparse_apply, magnitudes, ones, 0);
  CPG_DO(&s, cpg_evaluate(sizes));
  cpg_sparse_release(magnitudes);
  cpg_array *least = cpg_in_reduce(&s, CPG_MIN, sizes, 0);
  cpg_array *both = cpg_in_joined(&s, 0, least, cpg_in_reduce(&s, CPG_MAX, sizes, 0));
  double range[2] = {0};
  CPG_DO(&s, cpg_download(both, CPG_FLOAT64, range));
  a->survey.least_row = range[0];
  a->survey.greatest_row = range[1];
  return cpg_close_scope(&s, sizes, &a->survey.row_sizes);
}
