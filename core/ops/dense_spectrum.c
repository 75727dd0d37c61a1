/* Singular values and eigenvalues. */
#include "dense_steps.h"

static cpg_array *identities(cpg_scope *s, cpg_array *a, int64_t rows, int64_t columns) {
  const cpg_shape shape = cpg_paged_shape(a, rows, columns);
  cpg_array *identity = cpg_in_identity(s, rows, columns, a);
  return CPG_IN(s, cpg_broadcast, identity, &shape);
}

cpg_spectrum cpg_in_svd(cpg_scope *s, cpg_array *a, cpg_vectors vectors) {
  if (cpg_stopped(s)) return (cpg_spectrum){0};
  const int64_t rows = cpg_dim(a, 0), columns = cpg_dim(a, 1);
  if (rows < columns) {
    const cpg_spectrum turned = cpg_in_svd(s, cpg_in_transpose(s, a, true), vectors);
    return (cpg_spectrum){turned.values, turned.right, turned.left};
  }
  const int64_t wanted = vectors == CPG_ALL_VECTORS ? rows : columns;
  if (cpg_count(a) == 0)
    return (cpg_spectrum){identities(s, a, columns, 1), identities(s, a, rows, wanted),
                          identities(s, a, columns, columns)};

  const cpg_dtype dtype = cpg_dtype_of(a);
  cpg_matrices m;
  (void)cpg_in_working_copy(s, a, a, &m);
  const int64_t computed = m.pages > 1 && rows <= CPG_MOST_JACOBI_ROWS ? rows : wanted;
  const cpg_output values = cpg_in_output(s, cpg_real_dtype(dtype), cpg_paged_shape(a, columns, 1));
  const cpg_output info = cpg_in_info(s, a);
  cpg_output left = {0}, right = {0};
  if (vectors != CPG_NO_VECTORS) {
    left = cpg_in_output(s, dtype, cpg_paged_shape(a, rows, computed));
    right = cpg_in_output(s, dtype, cpg_paged_shape(a, columns, columns));
  }
  cpg_svd_outputs outputs = {values.data, left.data, right.data, (int)computed, false};
  CPG_DO(s, cpg_dense_call()->svd(&m, &outputs, info.data));
  if (vectors == CPG_NO_VECTORS) return (cpg_spectrum){values.array, NULL, NULL};
  return (cpg_spectrum){values.array, cpg_in_corner(s, left.array, rows, wanted),
                        outputs.right_adjoint ? cpg_in_transpose(s, right.array, true)
                                              : right.array};
}

/* Refuses what has no eigenvalues, in the same pass. */
static bool is_hermitian(cpg_scope *s, cpg_array *a) {
  enum { HERMITIAN, FINITE, NOT_FINITE };
  if (!cpg_stopped(s) && (cpg_count(a) == 0 || cpg_dim(a, 0) != cpg_dim(a, 1)))
    s->status = CPG_FAIL(CPG_ERROR_SHAPE, "the matrix must be square, and not empty");
  cpg_scope scope = cpg_open_inside(s), *in = &scope;
  cpg_array *differs = cpg_in_binary(in, CPG_OP_ne, a, cpg_in_transpose(in, a, true));
  cpg_array *kinds =
      cpg_in_select(in, cpg_in_unary(in, CPG_OP_isfinite, a), cpg_in_cast(in, differs, CPG_FLOAT64),
                    cpg_in_double(in, NOT_FINITE));
  const double worst = cpg_in_value_of(s, in, cpg_in_reduce_all(in, CPG_MAX, kinds));
  if (worst == NOT_FINITE)
    CPG_DO(s, CPG_FAIL(CPG_ERROR_ARGUMENT, "the matrix must not contain Inf or NaN"));
  return worst == HERMITIAN;
}

static void check_convergence(cpg_scope *s, cpg_array *info) {
  if (cpg_in_read_info(s, info) != 0)
    CPG_DO(s, CPG_FAIL(CPG_ERROR_ARGUMENT, "the eigenvalues failed to converge"));
}

static cpg_spectrum hermitian_eig(cpg_scope *s, cpg_array *a, bool vectors) {
  cpg_matrices m;
  cpg_array *copy = cpg_in_working_copy(s, a, a, &m);
  if (cpg_stopped(s)) return (cpg_spectrum){0};
  const cpg_output values =
      cpg_in_output(s, cpg_real_dtype(m.dtype), cpg_paged_shape(a, m.rows, 1));
  const cpg_output info = cpg_in_info(s, a);
  CPG_DO(s, cpg_dense_call()->hermitian_eig(&m, vectors, values.data, info.data));
  check_convergence(s, info.array);
  return (cpg_spectrum){values.array, vectors ? copy : NULL, vectors ? copy : NULL};
}

/* The first of a conjugate pair has the positive imaginary part. Its column holds the real part of
 * its vector, and the next column the imaginary part. */
static cpg_array *unpack_pairs(cpg_scope *outer, cpg_array *packed, cpg_array *values) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  cpg_array *zero = cpg_in_double(s, 0);
  cpg_array *signs = cpg_in_unary(s, CPG_OP_sign,
                                  cpg_in_unary(s, CPG_OP_imag, cpg_in_transpose(s, values, false)));
  cpg_array *parts[2];
  for (int k = 0; k < 2 && !cpg_stopped(s); k++) {
    cpg_array *moves = cpg_in_binary(s, k == 0 ? CPG_OP_lt : CPG_OP_gt, signs, zero);
    cpg_array *columns = cpg_in_binary(s, k == 0 ? CPG_OP_wrap_minus : CPG_OP_wrap_plus,
                                       cpg_in_iota(s, cpg_matrix_shape(1, cpg_count(values))),
                                       cpg_in_cast(s, moves, CPG_INT64));
    parts[k] = cpg_in_take(s, packed, 1, columns);
  }
  if (cpg_stopped(s)) return cpg_in_result_of(outer, s, NULL);
  cpg_array *imaginary = cpg_in_binary(s, CPG_OP_times, parts[1], signs);
  /* Adding zero leaves no negative zeros in the real vectors. */
  return cpg_in_result_of(
      outer, s,
      cpg_in_binary(s, CPG_OP_complex, parts[0], cpg_in_binary(s, CPG_OP_plus, imaginary, zero)));
}

/* Scales each column to length 1, and turns complex ones so that their largest element is real. */
static cpg_array *normalise_columns(cpg_scope *s, cpg_array *x) {
  x = cpg_in_binary(s, CPG_OP_rdivide, x, CPG_IN(s, cpg_vector_norm, x, cpg_one_axis(0), 2));
  if (cpg_stopped(s) || !cpg_is_complex(cpg_dtype_of(x))) return x;
  cpg_array *largest = cpg_in_reduce(s, CPG_MAX, x, 0);
  cpg_array *is_real =
      cpg_in_binary(s, CPG_OP_eq, cpg_in_unary(s, CPG_OP_imag, largest), cpg_in_double(s, 0));
  cpg_array *turn = cpg_in_unary(s, CPG_OP_conj, cpg_in_unary(s, CPG_OP_sign, largest));
  return cpg_in_select(s, is_real, x, cpg_in_binary(s, CPG_OP_times, x, turn));
}

/* cuSOLVER gives no left vectors. They are the rows of the inverse of the right ones. */
static cpg_array *left_vectors(cpg_scope *s, cpg_array *right) {
  if (cpg_stopped(s)) return NULL;
  const int64_t rows = cpg_dim(right, 0);
  const cpg_factored f = cpg_in_factored(s, right, true);
  /* The vectors of a long Jordan block are parallel to the last bit. */
  if (f.zero_pivot) CPG_DO(s, CPG_FAIL(CPG_ERROR_ARGUMENT, "the eigenvectors are dependent"));
  cpg_array *x = cpg_in_unpivoted_solve(s, &f, true, cpg_in_identity(s, rows, rows, right));
  return cpg_in_take(s, x, 0, f.lu.targets);
}

static cpg_spectrum general_eig(cpg_scope *s, cpg_array *a, cpg_eig_options options) {
  cpg_matrices m;
  (void)cpg_in_working_copy(s, a, a, &m);
  if (m.pages > 1) CPG_DO(s, CPG_FAIL(CPG_ERROR_ARGUMENT, "every page must be Hermitian"));
  if (cpg_stopped(s)) return (cpg_spectrum){0};
  const cpg_output values =
      cpg_in_output(s, cpg_complex_dtype(m.dtype), cpg_matrix_shape(m.rows, 1));
  const cpg_output info = cpg_in_info(s, a);
  cpg_output right = {0};
  if (options.right) right = cpg_in_output(s, m.dtype, cpg_matrix_shape(m.rows, m.rows));
  CPG_DO(s, cpg_dense_call()->general_eig(&m, !options.unbalanced, values.data, right.data,
                                          info.data));
  check_convergence(s, info.array);
  CPG_DO(s, cpg_narrow(values.array));
  cpg_spectrum result = {values.array, NULL, right.array};
  if (cpg_stopped(s) || !options.right) return result;

  /* The inverse of the packed vectors holds the left ones, packed likewise. */
  if (options.left) result.left = left_vectors(s, right.array);
  if (!cpg_is_complex(m.dtype) && cpg_is_complex(cpg_dtype_of(values.array))) {
    result.right = unpack_pairs(s, result.right, result.values);
    if (options.left) result.left = unpack_pairs(s, result.left, result.values);
  }
  if (options.left) result.left = normalise_columns(s, result.left);
  return result;
}

cpg_spectrum cpg_in_eig(cpg_scope *s, cpg_array *a, cpg_eig_options options) {
  return is_hermitian(s, a) ? hermitian_eig(s, a, options.right) : general_eig(s, a, options);
}

/* With b = r' * r, the values are those of r' \ a / r. */
cpg_spectrum cpg_in_definite_eig(cpg_scope *s, cpg_array *a, cpg_array *b, bool vectors) {
  static const cpg_triangle_form plain = {.upper = true},
                                 adjoint = {.upper = true, .adjoint = true};
  int64_t failed_at = 1;
  cpg_array *r = NULL;
  if (is_hermitian(s, a) && is_hermitian(s, b) && !cpg_stopped(s) && cpg_count(a) == cpg_count(b))
    r = cpg_in_cholesky(s, b, true, &failed_at);
  if (failed_at > 0)
    CPG_DO(s, CPG_FAIL(CPG_ERROR_ARGUMENT,
                       "the matrices must be Hermitian, and the second positive definite"));
  cpg_array *half = cpg_in_substitute(s, r, 1, &adjoint, a);
  cpg_array *reduced = cpg_in_substitute(s, r, 1, &adjoint, cpg_in_transpose(s, half, true));
  cpg_spectrum result = hermitian_eig(s, reduced, vectors);
  if (vectors) result.left = result.right = cpg_in_substitute(s, r, 1, &plain, result.right);
  return result;
}
