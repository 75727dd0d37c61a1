/* What must be known of a square matrix to choose its solver, and to know it when it comes again.
 */
#include "system.h"

static cpg_array *whole(cpg_scope *s, cpg_array *x) { return cpg_in_cast(s, x, CPG_INT64); }

/* Mixes every bit of the real numbers `x` into `hashes`. */
static cpg_array *mixed(cpg_scope *s, cpg_array *hashes, cpg_array *x) {
  cpg_array *digits = cpg_in_with(s, CPG_OP_times, cpg_in_unary(s, CPG_OP_significand, x), 0x1p53);
  cpg_array *keys =
      cpg_in_binary(s, CPG_OP_wrap_plus, hashes, whole(s, cpg_in_unary(s, CPG_OP_exponent, x)));
  return cpg_in_binary(s, CPG_OP_random_bits, whole(s, digits), keys);
}

static cpg_array *total(cpg_scope *s, cpg_array *x) {
  return cpg_in_flatten(s, cpg_in_reduce_all(s, CPG_WRAPPING_SUM, whole(s, x)));
}

/* The hash of each element of a matrix with these places and values. */
static cpg_array *hashes_of(cpg_scope *s, cpg_array *of_places, cpg_array *values) {
  cpg_array *hashes = mixed(s, of_places, cpg_in_unary(s, CPG_OP_real, values));
  return cpg_has_parts(values) ? mixed(s, hashes, cpg_in_unary(s, CPG_OP_imag, values)) : hashes;
}

cpg_status cpg_survey_matrix(cpg_sparse *a) {
  if (a->survey.is_known) return CPG_OK;
  enum { PATTERN, VALUES, ADJOINT, FINITE, DIAGONAL, POSITIVE, LOWEST, HIGHEST, QUESTIONS };
  cpg_scope scope = cpg_open_scope(), *s = &scope;
  cpg_array *values = cpg_in_numbers(s, a->values), *key = cpg_in_int64(s, a->rows);
  cpg_array *rows = CPG_IN(s, cpg_sparse_indices, a, 0);
  cpg_array *columns = CPG_IN(s, cpg_sparse_indices, a, 1);
  cpg_array *offsets = cpg_in_binary(s, CPG_OP_wrap_minus, columns, rows);
  cpg_array *own = cpg_in_binary(s, CPG_OP_random_bits, a->places, key);
  cpg_array *mirrored =
      cpg_in_binary(s, CPG_OP_random_bits, cpg_in_place(s, columns, rows, a->rows), key);
  cpg_array *diagonal = cpg_in_with_int(s, CPG_OP_eq, offsets, 0);
  cpg_array *positive = cpg_in_with(s, CPG_OP_gt, cpg_in_unary(s, CPG_OP_real, values), 0);
  /* A sum of hashes does not depend on the order, so the adjoint needs no sort. */
  cpg_array *const answers[QUESTIONS] = {
      total(s, own),
      total(s, hashes_of(s, own, values)),
      total(s, hashes_of(s, mirrored, cpg_in_unary(s, CPG_OP_conj, values))),
      total(s, cpg_in_unary(s, CPG_OP_isfinite, values)),
      total(s, diagonal),
      total(s, cpg_in_binary(s, CPG_OP_and, diagonal, positive)),
      cpg_in_flatten(s, cpg_in_reduce_all(s, CPG_MIN, offsets)),
      cpg_in_flatten(s, cpg_in_reduce_all(s, CPG_MAX, offsets))};
  int64_t found[QUESTIONS];
  CPG_TRY(
      cpg_close_and_read(s, CPG_IN(s, cpg_concatenate, 0, QUESTIONS, answers), CPG_INT64, found));
  const uint64_t sizes = cpg_mix(cpg_mix(cpg_has_parts(a->values), a->rows), cpg_sparse_count(a));
  a->survey = (cpg_sparse_survey){.is_known = true,
                                  .is_finite = found[FINITE] == cpg_sparse_count(a),
                                  .is_hermitian =
                                      found[ADJOINT] == found[VALUES] && found[POSITIVE] == a->rows,
                                  .has_whole_diagonal = found[DIAGONAL] == a->rows,
                                  .below = -found[LOWEST],
                                  .above = found[HIGHEST],
                                  .pattern = cpg_mix(sizes, found[PATTERN]),
                                  .values = cpg_mix(sizes, found[VALUES])};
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
