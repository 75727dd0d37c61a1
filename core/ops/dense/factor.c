/* LU, Cholesky and QR. */
#include <math.h>

#include "core/ops/gradients/rules.h"
#include "kernels/routines/dense.h"
#include "steps.h"

/* cuSOLVER's LU can take a NaN for a zero. This puts each back, with the block of the factors that
 * the first one spoils. */
static cpg_array *with_nans(cpg_scope *outer, cpg_array *a, const cpg_lu *lu) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  cpg_array *row = cpg_in_iota(s, cpg_matrix_shape(cpg_dim(a, 0), 1));
  cpg_array *column = cpg_in_iota(s, cpg_matrix_shape(1, cpg_dim(a, 1)));
  cpg_array *given = cpg_in_unary(s, CPG_OP_isnan, cpg_in_take(s, a, 0, lu->sources));
  cpg_array *steps = cpg_in_select(s, given, cpg_in_binary(s, CPG_OP_max, row, column),
                                   cpg_in_int64(s, INT32_MAX));
  cpg_array *first = cpg_in_reduce_all(s, CPG_MIN, steps);
  cpg_array *later = cpg_in_binary(s, CPG_OP_min, row, column);
  cpg_array *spoilt =
      cpg_in_select(s, cpg_in_side(s, CPG_OP_eq, a), cpg_in_binary(s, CPG_OP_ge, later, first),
                    cpg_in_binary(s, CPG_OP_gt, later, first));
  return cpg_in_result_of(outer, s,
                          cpg_in_select(s, cpg_in_binary(s, CPG_OP_or, given, spoilt),
                                        cpg_in_real_like(s, NAN, a), lu->packed));
}

enum { PIVOTS = CPG_OWN_RESULTS, SOURCES, TARGETS, LU_RESULTS };

static void describe_lu(cpg_job *job) {
  const cpg_array *a = job->in[0].array;
  cpg_describe_copy(job);
  cpg_describe(job, PIVOTS, CPG_INT32,
               cpg_paged_shape(a, cpg_least(cpg_dim(a, 0), cpg_dim(a, 1)), 1));
  for (int k = SOURCES; k <= TARGETS; k++)
    cpg_describe(job, k, CPG_INT64, cpg_paged_shape(a, cpg_dim(a, 0), 1));
}

static void run_lu(cpg_scope *s, const cpg_job *job) {
  const cpg_matrices m = cpg_in_fill_copy(s, job);
  cpg_in_paged(s, (cpg_paged_call){CPG_PAGED_LU, &m, .pivots = job->out[PIVOTS].data,
                                   .info = job->out[CPG_INFO].data});
  const cpg_word words[] = {{.in = job->out[PIVOTS].data},
                            {.u64 = cpg_diagonal_length(&m)},
                            {.i64 = m.rows},
                            {.out = job->out[SOURCES].data},
                            {.out = job->out[TARGETS].data}};
  CPG_RUN(s, cpg_trace_pivots, (int64_t)m.rows * m.pages, words);
}

cpg_factored cpg_in_eliminated_as(cpg_scope *s, cpg_array *a, cpg_scaling scaling) {
  CPG_PRIMITIVE(lu, "lu", sizeof(cpg_scaling), LU_RESULTS, describe_lu, run_lu, CPG_STEP_OF("lu"));
  cpg_array *r[LU_RESULTS];
  cpg_in_factorise(s, &lu, &scaling, a, r);
  return (cpg_factored){CPG_GENERAL,
                        a,
                        {r[CPG_COPY], r[SOURCES], r[TARGETS], r[PIVOTS], r[CPG_INFO]},
                        .factors = r[CPG_FACTORS]};
}

/* LAPACK does not scale for LU, and in real numbers nothing is squared. A library may square to
 * divide complex ones. Scaling columns changes neither the pivots nor L. */
cpg_factored cpg_in_eliminated(cpg_scope *s, cpg_array *a) {
  const bool paged = cpg_has_pages(a), is_complex = cpg_has_parts(a);
  const cpg_scale_kind kind = is_complex && !paged ? cpg_in_scale_kind(s, a) : CPG_ORDINARY;
  const bool has_nan = !paged && (!is_complex || kind == CPG_NOT_FINITE) && cpg_in_any_nan(s, a);
  cpg_factored f = cpg_in_eliminated_as(
      s, a, is_complex && (paged || kind == CPG_EXTREME) ? CPG_BY_COLUMN : CPG_UNSCALED);
  if (has_nan) f.lu.packed = with_nans(s, a, &f.lu), f.lu.info = NULL;
  return f;
}

cpg_lu cpg_in_lu(cpg_scope *s, cpg_array *a) {
  if (cpg_is_traced(a)) return cpg_in_taped_lu(s, a);
  cpg_factored f = cpg_in_eliminated(s, a);
  if (!f.factors) return f.lu;
  cpg_scope in = cpg_open_inside(s);
  cpg_array *upper = cpg_in_unscaled(&in, f.lu.packed, f.factors);
  f.lu.packed = cpg_in_result_of(
      s, &in, cpg_in_select(&in, cpg_in_side(&in, CPG_OP_gt, a), f.lu.packed, upper));
  return f.lu;
}

typedef struct {
  cpg_scaling scaling;
  bool upper;
} cholesky_form;

static void run_cholesky(cpg_scope *s, const cpg_job *job) {
  const cpg_matrices m = cpg_in_fill_copy(s, job);
  const bool upper = ((const cholesky_form *)job->parameters)->upper;
  cpg_in_paged(s, (cpg_paged_call){CPG_PAGED_CHOLESKY, &m, .form.upper = upper,
                                   .info = job->out[CPG_INFO].data});
}

cpg_array *cpg_in_try_cholesky(cpg_scope *s, cpg_array *a, bool upper, cpg_array **info) {
  CPG_PRIMITIVE(cholesky, "chol", sizeof(cholesky_form), CPG_OWN_RESULTS, cpg_describe_copy,
                run_cholesky, CPG_STEP_OF("chol"));
  cpg_array *results[CPG_OWN_RESULTS];
  cpg_in_factorise(s, &cholesky, &(cholesky_form){CPG_UNSCALED, upper}, a, results);
  *info = results[CPG_INFO];
  return results[CPG_COPY];
}

cpg_array *cpg_in_cholesky_pages(cpg_scope *s, cpg_array *a, bool upper, bool *failed) {
  const cpg_bracket bracket = cpg_begin_rule();
  cpg_scope in = cpg_open_inside(s);
  cpg_array *factor = NULL, *info = NULL;
  if (cpg_suits_small_pages(CPG_PAGES_cholesky, a, 0)) {
    const cpg_page_results r = cpg_in_small_pages(&in, CPG_PAGES_cholesky, a, NULL, 0, upper);
    factor = r.parts[0];
    info = r.info;
  } else {
    factor = cpg_in_try_cholesky(&in, upper ? cpg_in_transpose(&in, a, false) : a, false, &info);
    if (upper) factor = cpg_in_transpose(&in, factor, false);
    factor = cpg_in_page_triangle(&in, factor, upper);
  }
  *failed = cpg_in_read_info(&in, info) != 0;
  factor = cpg_in_result_of(s, &in, factor);
  CPG_IN_END_RULE(s, bracket, &cpg_cholesky_derivative, &upper, &factor, a);
  return factor;
}

static cpg_array *leading_cholesky(cpg_scope *s, cpg_array *a, bool upper, int64_t *failed_at) {
  *failed_at = 0;
  /* A failed call promises nothing of what it leaves, so the leading minor is factored anew. */
  while (!cpg_stopped(s) && cpg_count(a) > 0) {
    cpg_scope in = cpg_open_inside(s);
    cpg_array *info = NULL, *factor = cpg_in_try_cholesky(&in, a, upper, &info);
    const int64_t order = cpg_in_read_info(&in, info);
    factor = cpg_in_result_of(s, &in, order > 0 ? a : factor);
    if (order <= 0) return CPG_IN(s, cpg_triangle, factor, upper, 0);
    *failed_at = order;
    a = cpg_in_corner(s, a, order - 1, order - 1);
  }
  return a;
}

cpg_array *cpg_in_cholesky(cpg_scope *s, cpg_array *a, bool upper, int64_t *failed_at) {
  const cpg_bracket bracket = cpg_begin_rule();
  cpg_array *factor = leading_cholesky(s, a, upper, failed_at);
  CPG_IN_END_RULE(s, bracket, &cpg_cholesky_derivative, &upper, &factor, a);
  return factor;
}

cpg_array *cpg_in_cholesky_inverse(cpg_scope *s, cpg_array *r) {
  cpg_array *inverse = cpg_in_triangular_inverse(s, r, true);
  return CPG_IN(s, cpg_gram_product, inverse, false, true);
}

cpg_factored cpg_in_as_triangle(cpg_scope *s, cpg_array *a, cpg_structure structure, bool scaled) {
  cpg_factored f = {.structure = structure, .matrix = a, .lu.packed = a};
  if (scaled) f.lu.packed = cpg_in_rescaled(s, a, CPG_BY_COLUMN, &f.factors);
  return f;
}

cpg_array *cpg_in_times_factors(cpg_scope *s, const cpg_factored *f, cpg_array *x) {
  if (!f->factors) return x;
  return cpg_in_binary(s, CPG_OP_times, x, cpg_in_transpose(s, f->factors, false));
}

cpg_array *cpg_in_unpivoted_solve(cpg_scope *s, const cpg_factored *f, bool adjoint, cpg_array *b) {
  static const cpg_triangle_form cholesky[] = {{.upper = false}, {.adjoint = true}};
  const cpg_triangle_form l = {.unit_diagonal = true, .adjoint = adjoint};
  const cpg_triangle_form u = {.upper = f->structure != CPG_LOWER_TRIANGULAR, .adjoint = adjoint};
  const cpg_triangle_form both[] = {adjoint ? u : l, adjoint ? l : u};
  const cpg_triangle_form *forms = f->structure == CPG_GENERAL ? both : cholesky;
  const bool one = f->structure < CPG_POSITIVE_DEFINITE;
  if (adjoint) b = cpg_in_times_factors(s, f, b);
  b = cpg_in_substitute(s, f->lu.packed, one ? 1 : 2, one ? &u : forms, b);
  return adjoint ? b : cpg_in_times_factors(s, f, b);
}

/* R, with the scaled reflectors below its diagonal unless `scales` is NULL. */
static cpg_array *unpack_r(cpg_scope *outer, cpg_array *packed, cpg_array *factors, int64_t rows,
                           cpg_array *scales) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  const int64_t columns = cpg_dim(packed, 1);
  cpg_array *r = cpg_in_unscaled(s, cpg_in_corner(s, packed, rows, columns), factors);
  if (!scales) return cpg_in_result_of(outer, s, cpg_in_page_triangle(s, r, true));
  cpg_array *below = cpg_in_binary(s, CPG_OP_times, packed, cpg_in_corner(s, scales, 1, columns));
  return cpg_in_result_of(outer, s, cpg_in_select(s, cpg_in_side(s, CPG_OP_gt, packed), below, r));
}

enum { SCALES = CPG_OWN_RESULTS, QR_RESULTS };

static void describe_qr(cpg_job *job) {
  const cpg_array *a = job->in[0].array;
  cpg_describe_copy(job);
  cpg_describe(job, SCALES, job->in[0].dtype,
               cpg_paged_shape(a, 1, cpg_least(cpg_dim(a, 0), cpg_dim(a, 1))));
}

static cpg_matrices one_page(const cpg_matrices *all, int page) {
  return (cpg_matrices){all->dtype, all->rows, all->columns, 1, cpg_page(all, page), false};
}

static void run_qr(cpg_scope *s, const cpg_job *job) {
  const cpg_matrices all = cpg_in_fill_copy(s, job);
  const size_t bytes = cpg_diagonal_length(&all) * cpg_dtype_size(all.dtype);
  for (int page = 0; page < all.pages; page++) {
    const cpg_matrices m = one_page(&all, page);
    CPG_DO(s, CPG_LAUNCH_DENSE(qr(&m, (char *)job->out[SCALES].data + (size_t)page * bytes,
                                  job->out[CPG_INFO].data)));
  }
}

/* The inputs are the reflectors and their scales. */
static void run_forming(cpg_scope *s, const cpg_job *job) {
  const cpg_matrices all = cpg_matrices_of(job->in[0].array, job->in[0].dtype, job->out[0].data);
  const int count = (int)cpg_dim(job->in[1].array, 1);
  const size_t bytes = (size_t)count * cpg_dtype_size(all.dtype);
  int *info = cpg_in_scratch(s, CPG_INT32, 1);
  for (int page = 0; page < all.pages; page++) {
    const cpg_matrices m = one_page(&all, page);
    CPG_DO(s, CPG_LAUNCH_DENSE(
                  form_q(&m, count, (const char *)job->in[1].data + (size_t)page * bytes, info)));
  }
}

/* Scaling columns leaves the reflectors as they are. */
cpg_qr cpg_in_qr(cpg_scope *s, cpg_array *a, cpg_vectors vectors) {
  if (cpg_stopped(s)) return (cpg_qr){0};
  if (cpg_is_traced(a)) return cpg_in_taped_qr(s, a, vectors);
  const int64_t rows = cpg_dim(a, 0), columns = cpg_dim(a, 1), count = cpg_least(rows, columns);
  const int64_t inner = vectors == CPG_ECONOMY_VECTORS ? count : rows;
  if (count == 0)
    return (cpg_qr){cpg_in_identity(s, rows, inner, a), cpg_in_filled(s, 0, inner, columns, a)};
  if (cpg_has_pages(a) && cpg_suits_small_pages(CPG_PAGES_qr, a, inner)) {
    const bool any = vectors != CPG_NO_VECTORS;
    const cpg_page_results r = cpg_in_small_pages(s, CPG_PAGES_qr, a, NULL, inner, any);
    return (cpg_qr){any ? r.parts[0] : NULL, r.parts[1]};
  }
  const cpg_qr tall = vectors == CPG_ECONOMY_VECTORS ? cpg_in_tall_qr(s, a) : (cpg_qr){0};
  if (tall.q) return tall;

  CPG_PRIMITIVE(qr, "qr", sizeof(cpg_scaling), QR_RESULTS, describe_qr, run_qr, CPG_STEP_OF("qr"));
  CPG_PRIMITIVE(form_q, "form_q", 0, 1, cpg_describe_as_copy, run_forming, CPG_STEP_OF("qr"));
  cpg_array *r[QR_RESULTS];
  cpg_in_factorise(s, &qr, &(cpg_scaling){CPG_FOR_REFLECTION}, a, r);
  if (vectors == CPG_NO_VECTORS)
    return (cpg_qr){NULL, unpack_r(s, r[CPG_COPY], r[CPG_FACTORS], rows, r[SCALES])};
  cpg_scope in = cpg_open_inside(s);
  cpg_array *reflectors = cpg_in_corner(&in, r[CPG_COPY], rows, inner);
  CPG_DO(&in, cpg_check_matrix_size(reflectors));
  cpg_array *q =
      cpg_in_result_of(s, &in, CPG_IN_CALL(&in, &form_q, NULL, NULL, reflectors, r[SCALES]));
  return (cpg_qr){q, unpack_r(s, r[CPG_COPY], r[CPG_FACTORS], inner, NULL)};
}

typedef struct {
  cpg_array *order, *rest;
} pivoting;

/* Brings the longest of the columns from `step` on to that place in `order`, by an interchange as
 * LAPACK does, and takes its direction out of all the columns in `rest`. Lets go of both. */
static pivoting take_pivot(cpg_scope *outer, int64_t step, cpg_array *order, cpg_array *rest) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  cpg_array *places = cpg_in_iota(s, cpg_shape_of(order)), *here = cpg_in_int64(s, step);
  cpg_array *lengths = CPG_IN(s, cpg_vector_norm, rest, cpg_one_axis(0), 2);
  lengths = CPG_IN(s, cpg_replace_nan, lengths, 0);
  cpg_array *candidates =
      cpg_in_select(s, cpg_in_binary(s, CPG_OP_ge, places, here), cpg_in_take(s, lengths, 1, order),
                    cpg_in_real_like(s, -1, rest));
  cpg_array *best = cpg_in_reduce(s, CPG_ARGMAX, candidates, 1);
  cpg_array *column = cpg_in_take(s, order, 1, best);
  cpg_array *displaced = cpg_in_select(s, cpg_in_binary(s, CPG_OP_eq, places, best),
                                       cpg_in_take(s, order, 1, here), order);
  cpg_array *next = cpg_in_select(s, cpg_in_binary(s, CPG_OP_eq, places, here), column, displaced);

  cpg_array *length = cpg_in_take(s, lengths, 1, column);
  length =
      cpg_in_select(s, cpg_in_with(s, CPG_OP_gt, length, 0), length, cpg_in_real_like(s, 1, rest));
  cpg_array *direction = cpg_in_binary(s, CPG_OP_rdivide, cpg_in_take(s, rest, 1, column), length);
  cpg_array *shares = cpg_in_product(s, cpg_in_transpose(s, direction, true), rest);
  cpg_scope in = cpg_open_inside(s);
  cpg_array *left = cpg_in_result_of(
      s, &in,
      cpg_in_binary(&in, CPG_OP_minus, rest, cpg_in_binary(&in, CPG_OP_times, direction, shares)));
  CPG_DO(s, cpg_evaluate(next));
  CPG_DO(s, cpg_evaluate(left));
  next = cpg_in_instead(outer, order, cpg_in_also(outer, next));
  return (pivoting){next, cpg_in_instead(outer, rest, cpg_in_result_of(outer, s, left))};
}

/* Modified Gram-Schmidt leaves columns of the same lengths as Householder's method does. */
cpg_array *cpg_in_pivot_order(cpg_scope *s, cpg_array *a) {
  enum { FEWEST_ROWS_TO_SHORTEN = 1024 };
  const cpg_bracket bracket = cpg_begin_rule();
  const int64_t rows = cpg_dim(a, 0), columns = cpg_dim(a, 1);
  if (rows >= FEWEST_ROWS_TO_SHORTEN && rows > 2 * columns) {
    a = cpg_in_corner(s, cpg_in_qr(s, a, CPG_NO_VECTORS).r, columns, columns);
    a = CPG_IN(s, cpg_triangle, a, true, 0);
  }
  pivoting p = {cpg_in_also(s, cpg_in_iota(s, cpg_matrix_shape(1, columns))), cpg_in_also(s, a)};
  for (int64_t step = 0; step < cpg_least(rows, columns - 1) && !cpg_stopped(s); step++)
    p = take_pivot(s, step, p.order, p.rest);
  cpg_end_looking(bracket);
  return cpg_in_instead(s, p.rest, cpg_stopped(s) ? NULL : p.order);
}
