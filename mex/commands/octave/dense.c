/* The operators that solve, and factorisations, inverses and spectra. */
#include "dense.h"
#include "cpgpu/gradients/algebra.h"
#include "mex/compact_values.h"

#include <math.h>
#include <strings.h>

static void warn_if_singular(cpg_call *call, const cpg_conditioning *found) {
  if (!found->singular) return;
  if (found->rcond == 0)
    cpg_warn(call, "Octave:singular-matrix", "matrix singular to machine precision");
  else
    cpg_warn(call, "Octave:nearly-singular-matrix",
             "matrix singular to machine precision, rcond = %g", found->rcond);
}

/* With the LAPACK of Octave 8 and later, what a matrix with Inf or NaN gives follows no rule. */
static void decline_unless_finite(cpg_call *call, cpg_array *a) {
  if (CPG_SINCE_OCTAVE(8) && cpg_going(call) && !cpg_in_all_finite(&call->scope, a))
    cpg_decline(call);
}

/* Real zeros in the precision of `like`, or doubles if that is NULL. */
static cpg_array *zeros_like(cpg_scope *s, const cpg_array *like, int64_t rows, int64_t columns) {
  const cpg_shape shape = {2, {rows, columns}};
  return CPG_IN(s, cpg_zeros, cpg_real_dtype(cpg_dtype_of(like)), &shape);
}

static cpg_array *real_like(cpg_scope *s, double value, const cpg_array *like) {
  return cpg_in_cast(s, cpg_in_double(s, value), cpg_real_dtype(cpg_dtype_of(like)));
}

/* An estimate of the condition of `a`, which has no derivative. */
static cpg_array *condition_of(cpg_scope *s, double rcond, cpg_array *a) {
  return cpg_in_without_rule(s, real_like(s, rcond, a), a);
}

static bool is_square(cpg_call *call, const cpg_array *x) {
  return x && cpg_going(call) && (cpg_dim(x, 0) == cpg_dim(x, 1) || cpg_decline(call));
}

static cpg_array *operand(cpg_call *call, int k) {
  if (cpg_is_integer(cpg_real_dtype_at(call, k))) cpg_decline(call);
  return cpg_as_matrix(&call->scope, cpg_floating_argument(call, k, 1 - k));
}

/* Whether a complex dividend is real at heart takes a wait to find, and a complex `a` need not
 * know. */
static cpg_array *dividend(cpg_call *call, int k, const cpg_array *a) {
  const cpg_array *b = cpg_value_array(call->arguments[k]);
  if (!b || cpg_kind_at(call, k) != CPG_VALUE_DEVICE || cpg_dtype_of(b) != cpg_dtype_of(a) ||
      !cpg_is_complex(cpg_dtype_of(a)) || cpg_rank(b) < 2)
    return operand(call, k);
  return cpg_as_matrix(&call->scope, cpg_raw_argument(call, k));
}

/* `\` or `/` by a full matrix, which is argument `divisor`. */
static void return_quotient(cpg_call *call, int divisor) {
  cpg_scope *s = &call->scope;
  cpg_array *a = operand(call, divisor), *b = dividend(call, 1 - divisor, a);
  if (divisor == 1) {
    a = cpg_in_transpose(s, a, false);
    b = cpg_in_transpose(s, b, false);
  }
  cpg_conditioning found;
  cpg_array *x = cpg_in_solve(s, a, b, &found);
  if (found.singular) decline_unless_finite(call, a);
  warn_if_singular(call, &found);
  cpg_return(call, divisor == 1 ? cpg_in_transpose(s, x, false) : x);
}

/* `a \ b` and `rcond (a)` from one factorisation, for linsolve. A singular matrix is left to those
 * two, and gives false. */
static void run_solve_with_rcond(cpg_call *call) {
  cpg_scope *s = &call->scope;
  cpg_conditioning found;
  double rcond = 0;
  if (!cpg_expect(call, 2, 2, 2)) return;
  cpg_array *a = operand(call, 0), *b = operand(call, 1);
  cpg_array *x = cpg_in_solve_with_rcond(s, a, b, &found, &rcond);
  if (found.singular || !(rcond > 0))
    cpg_return_bool(call, false);
  else
    cpg_return(call, x);
  cpg_return(call, condition_of(s, rcond, a));
}

static cpg_array *whole_power(cpg_call *call, cpg_array *a, double power) {
  if (power < 0) {
    cpg_conditioning found;
    decline_unless_finite(call, a);
    a = cpg_in_inverse(&call->scope, a, false, &found);
    if (found.zero_pivot)
      cpg_warn(call, "", "inverse: matrix singular to machine precision, rcond = 0");
  }
  return cpg_in_whole_power(&call->scope, a, (uint32_t)fabs(power));
}

/* `^` of a matrix and a scalar, in either order. */
static void return_matrix_power(cpg_call *call) {
  cpg_scope *s = &call->scope;
  cpg_array *base = operand(call, 0), *exponent = operand(call, 1);
  cpg_array *a = cpg_count(exponent) == 1 ? base : exponent;
  if (cpg_count(base) != 1 && cpg_count(exponent) != 1) cpg_decline(call);
  if (cpg_count(a) == 0) cpg_return(call, zeros_like(s, a, 0, 0));
  if (cpg_count(a) == 0 || !is_square(call, a)) return;
  const bool real = a == base && !cpg_is_complex(cpg_dtype_of(exponent));
  const double power = real ? cpg_double_or(call, 1, NAN) : NAN;
  if (power == 0) {
    const cpg_shape line = {1, {cpg_dim(a, 0)}};
    cpg_array *one = real_like(s, 1, a);
    cpg_return_diagonal(call, CPG_IN(s, cpg_broadcast, one, &line), line.dims[0], line.dims[0]);
  } else if (power == trunc(power) && fabs(power) <= INT32_MAX) {
    cpg_return(call, whole_power(call, a, power));
  } else {
    cpg_return(call, cpg_in_spectral_power(s, base, exponent));
  }
}

/* The datum is the place of the dividend. */
static void run_divide(cpg_call *call) {
  if (!cpg_expect(call, 2, 2, 1)) return;
  if (cpg_count_at(call, 1 - call->datum) == 1)
    cpg_return_scaled(call, CPG_OP_rdivide, call->datum);
  else
    return_quotient(call, 1 - call->datum);
}

static void run_mpower(cpg_call *call) {
  if (!cpg_expect(call, 2, 2, 1)) return;
  if (cpg_count_at(call, 0) == 1 && cpg_count_at(call, 1) == 1)
    cpg_return_scaled(call, CPG_OP_power, 0);
  else
    return_matrix_power(call);
}

static cpg_array *matrix_argument(cpg_call *call, int k, int other) {
  cpg_array *x = cpg_floating_argument(call, k, other);
  if (x && cpg_octave_shape(x).rank > 2) cpg_decline(call);
  return cpg_going(call) ? cpg_as_matrix(&call->scope, x) : NULL;
}

/* The first argument. If it is empty, the outputs are `empties` empty doubles, and this is NULL. */
static cpg_array *unless_empty(cpg_call *call, int empties) {
  if (cpg_count_at(call, 0) > 0) return matrix_argument(call, 0, 0);
  for (int k = 0; k < empties; k++) cpg_return(call, zeros_like(&call->scope, NULL, 0, 0));
  return NULL;
}

/* The arguments from `first` on, as a bit for each of `words`, in any case. */
static unsigned read_words(cpg_call *call, int first, int end, const char *const *words) {
  unsigned given = 0;
  char text[sizeof "nobalance"];
  for (int k = first; k < end && cpg_read_text(call, k, text, sizeof text); k++) {
    int choice = 0;
    while (words[choice] && strcasecmp(text, words[choice]) != 0) choice++;
    if (!words[choice]) cpg_decline(call);
    given |= 1U << choice;
  }
  return given;
}

/* As `unless_empty`, for the functions that from Octave 8 refuse a logical matrix. */
static cpg_array *to_invert(cpg_call *call, int most, int outputs) {
  if (CPG_SINCE_OCTAVE(8) && cpg_real_dtype_at(call, 0) == CPG_BOOL) cpg_decline(call);
  return cpg_expect(call, 1, most, outputs) ? unless_empty(call, 1) : NULL;
}

static void run_inv(cpg_call *call) {
  cpg_array *a = to_invert(call, 1, 2);
  if (!is_square(call, a)) return;
  cpg_conditioning found;
  cpg_return(call, cpg_in_inverse(&call->scope, a, call->wanted == 2, &found));
  if (found.singular) decline_unless_finite(call, a);
  if (call->wanted == 2)
    cpg_return(call, condition_of(&call->scope, found.rcond, a));
  else
    warn_if_singular(call, &found);
}

static void run_det(cpg_call *call) {
  if (!cpg_expect(call, 1, 1, 2)) return;
  if (cpg_count_at(call, 0) == 0) {
    cpg_return(call, cpg_in_double(&call->scope, 1));
    return;
  }
  cpg_array *a = matrix_argument(call, 0, 0);
  if (!is_square(call, a)) return;
  decline_unless_finite(call, a);
  double rcond = 0;
  cpg_return(call, cpg_in_determinant(&call->scope, a, call->wanted == 2 ? &rcond : NULL));
  /* Before, a triangular matrix got no estimate. */
  if (CPG_SINCE_OCTAVE(11) && call->wanted == 2 && rcond == 0 && cpg_going(call))
    rcond = cpg_in_rcond(&call->scope, a);
  if (call->wanted == 2) cpg_return(call, condition_of(&call->scope, rcond, a));
}

static void run_rcond(cpg_call *call) {
  cpg_scope *s = &call->scope;
  cpg_array *a = cpg_expect(call, 1, 1, 1) ? matrix_argument(call, 0, 0) : NULL;
  if (is_square(call, a))
    cpg_return(call, real_like(s, cpg_count(a) == 0 ? INFINITY : cpg_in_rcond(s, a), a));
}

static void run_pinv(cpg_call *call) {
  cpg_array *a = to_invert(call, 2, 1);
  if (!a) return;
  const double tolerance = cpg_double_or(call, 1, 0);
  if (!(tolerance >= 0)) cpg_decline(call);
  cpg_return(call, cpg_in_pseudo_inverse(&call->scope, a, tolerance));
}

static cpg_array *as_indices(cpg_scope *s, cpg_array *order, cpg_dtype dtype) {
  return cpg_in_cast(s, cpg_in_binary(s, CPG_OP_plus, order, cpg_in_int64(s, 1)), dtype);
}

static void run_lu(cpg_call *call) {
  cpg_scope *s = &call->scope;
  if (call->count == 2 && !cpg_is_option(call, 1, "vector")) cpg_decline(call);
  cpg_array *a = cpg_expect(call, 1, 2, 3) ? unless_empty(call, 3) : NULL;
  if (!a) return;
  const cpg_lu lu = cpg_in_lu(s, a);
  if (call->wanted < 2) {
    cpg_return(call, lu.packed);
    return;
  }
  const int64_t rows = cpg_dim(a, 0), columns = cpg_dim(a, 1);
  const int64_t inner = rows < columns ? rows : columns;
  cpg_array *left = cpg_in_corner(s, lu.packed, rows, inner);
  cpg_array *top = cpg_in_corner(s, lu.packed, inner, columns);
  left = CPG_IN(s, cpg_triangle, left, false, -1);
  left = cpg_in_binary(s, CPG_OP_plus, left, cpg_in_identity(s, rows, inner, a));
  cpg_return(call, call->wanted == 2 ? cpg_in_take(s, left, 0, lu.targets) : left);
  cpg_return(call, CPG_IN(s, cpg_triangle, top, true, 0));
  if (call->wanted == 3 && call->count == 2)
    cpg_return(call, as_indices(s, lu.sources, CPG_FLOAT64));
  else if (call->wanted == 3)
    cpg_return_permutation(call, lu.sources);
}

static void run_chol(cpg_call *call) {
  static const char *const words[] = {"upper", "lower", NULL};
  bool upper = true;
  for (int k = 1; k < call->count; k++) upper = read_words(call, k, k + 1, words) == 1;
  cpg_array *a = cpg_expect(call, 1, 3, 2) ? unless_empty(call, 1) : NULL;
  if (!is_square(call, a)) return;
  int64_t failed_at = 0;
  cpg_array *r = cpg_in_cholesky(&call->scope, a, upper, &failed_at);
  if (failed_at > 0 && call->wanted < 2)
    cpg_raise(call, "", "chol: input matrix must be positive definite");
  cpg_return(call, r);
  if (call->wanted == 2) cpg_return(call, cpg_in_double(&call->scope, (double)failed_at));
}

/* The datum is whether the argument has yet to be factored. */
static void run_cholinv(cpg_call *call) {
  cpg_array *r = cpg_expect(call, 1, 1, 1) ? unless_empty(call, 1) : NULL;
  if (!is_square(call, r)) return;
  int64_t failed_at = 0;
  if (call->datum) r = cpg_in_cholesky(&call->scope, r, true, &failed_at);
  if (failed_at > 0) cpg_raise(call, "", "cholinv: A must be positive definite");
  cpg_return(call, cpg_in_cholesky_inverse(&call->scope, r));
}

typedef struct {
  bool economy, indices, has_right_side;
} qr_options;

static qr_options read_qr_options(cpg_call *call) {
  static const char *const words[] = {"matrix", "vector", CPG_SINCE_OCTAVE(8) ? "econ" : NULL,
                                      NULL};
  const int last = call->count - 1;
  const bool word = last > 0 && cpg_is_text(call, last);
  const int choice = word ? cpg_option_or(call, last, words, 0) : 0;
  /* Octave truncates the flag. */
  const bool zero = last > 0 && !word && cpg_count_at(call, last) == 1 &&
                    trunc(cpg_double_or(call, last, 1)) == 0;
  const int matrices = call->count - (word || zero);
  if (matrices > 2 || (matrices == 2 && call->wanted > 2)) cpg_decline(call);
  if (choice == 2) return (qr_options){true, !CPG_SINCE_OCTAVE(9), matrices == 2};
  return (qr_options){zero, zero || choice == 1, matrices == 2};
}

static void run_qr(cpg_call *call) {
  cpg_scope *s = &call->scope;
  if (!cpg_expect(call, 1, 3, 3)) return;
  const qr_options options = read_qr_options(call);
  cpg_array *a = matrix_argument(call, 0, 0);
  if (!a) return;
  if (call->wanted < 2) {
    /* Before Octave 11, LAPACK's reflectors are left below the diagonal. */
    cpg_array *r = cpg_in_qr(s, a, CPG_NO_VECTORS).r;
    cpg_return(call, CPG_SINCE_OCTAVE(11) ? CPG_IN(s, cpg_triangle, r, true, 0) : r);
    return;
  }
  const cpg_dtype precision = cpg_real_dtype(cpg_dtype_of(a));
  cpg_array *order = call->wanted == 3 ? cpg_in_pivot_order(s, a) : NULL;
  if (order && cpg_count(a) > 0) a = cpg_in_take(s, a, 1, order);
  cpg_qr qr = cpg_in_qr(s, a, options.economy ? CPG_ECONOMY_VECTORS : CPG_ALL_VECTORS);
  if (options.has_right_side) {
    cpg_array *b = cpg_in_floating(s, matrix_argument(call, 1, 1), precision);
    cpg_array *adjoint = cpg_in_transpose(s, qr.q, true);
    if (b && cpg_dim(b, 0) != cpg_dim(a, 0)) cpg_decline(call);
    qr.q = CPG_IN(s, cpg_matrix_product, adjoint, b);
  }
  cpg_return(call, qr.q);
  cpg_return(call, qr.r);
  if (order && options.indices)
    cpg_return(call, as_indices(s, order, precision));
  else if (order)
    cpg_return_permutation(call, cpg_in_inverse_places(s, cpg_in_cast(s, order, CPG_INT64)));
}

/* Lays each column of `values` along the diagonal of a page, which is compact unless `paged`. */
static void return_on_diagonals(cpg_call *call, cpg_array *values, int64_t rows, int64_t columns,
                                bool paged) {
  cpg_scope *s = &call->scope;
  if (!paged) {
    cpg_return_diagonal(call, values, rows, columns);
    return;
  }
  values = cpg_in_corner(s, values, rows, 1);
  cpg_array *mask = cpg_in_binary(s, CPG_OP_eq, cpg_in_iota(s, (cpg_shape){2, {rows, 1}}),
                                  cpg_in_iota(s, (cpg_shape){2, {1, columns}}));
  cpg_return(call, cpg_in_select(s, mask, values, zeros_like(s, values, 1, 1)));
}

static void return_svd(cpg_call *call, cpg_array *a, bool economy, bool as_vector, bool paged) {
  cpg_scope *s = &call->scope;
  const cpg_vectors vectors = economy ? CPG_ECONOMY_VECTORS : CPG_ALL_VECTORS;
  const cpg_spectrum svd = cpg_in_svd(s, a, call->wanted < 2 ? CPG_NO_VECTORS : vectors);
  if (!cpg_going(call)) return;
  if (call->wanted > 1) cpg_return(call, svd.left);
  if (as_vector || call->wanted < 2)
    cpg_return(call, svd.values);
  else
    return_on_diagonals(call, svd.values, cpg_dim(svd.left, 1), cpg_dim(svd.right, 1), paged);
  if (call->wanted > 2) cpg_return(call, svd.right);
}

static void run_svd(cpg_call *call) {
  cpg_array *a = cpg_expect(call, 1, 2, 3) ? matrix_argument(call, 0, 0) : NULL;
  if (!a) return;
  /* `svd (a, 0)` economises only on a tall matrix. */
  const bool by_number = cpg_count_at(call, 1) == 1 && !cpg_is_text(call, 1);
  return_svd(call, a, call->count == 2 && (!by_number || cpg_dim(a, 0) > cpg_dim(a, 1)), false,
             false);
}

/* pagesvd (x, economy, as_vector) */
static void run_pagesvd(cpg_call *call) {
  if (!cpg_expect(call, 3, 3, 3)) return;
  const bool economy = cpg_double_or(call, 1, 0) != 0, as_vector = cpg_double_or(call, 2, 0) != 0;
  cpg_array *a = cpg_floating_argument(call, 0, 0);
  if (!a) return;
  return_svd(call, a, economy, as_vector, true);
  /* The host's function takes other arguments, so this call cannot be left to it. */
  const cpg_status status = call->scope.status;
  if (status != CPG_ERROR_ARGUMENT && status != CPG_ERROR_LIMIT) return;
  call->scope.status = CPG_OK;
  cpg_check_for(call, call->name, status);
}

enum { VECTOR = 1, MATRIX = 2, BALANCE = 4, NO_BALANCE = 8, CHOLESKY = 16 };

static unsigned read_eig_options(cpg_call *call, int matrices) {
  static const char *const words[] = {"vector", "matrix", "balance", "nobalance", "chol", NULL};
  const unsigned given = read_words(call, matrices, call->count, words);
  const unsigned foreign = matrices == 1 ? CHOLESKY : BALANCE | NO_BALANCE;
  if ((given & foreign) || ((given & VECTOR) && (given & MATRIX)) ||
      ((given & BALANCE) && (given & NO_BALANCE)))
    cpg_decline(call);
  return given;
}

/* The datum is whether the matrix may have pages. Those that the core refuses then give false. */
static void run_eig(cpg_call *call) {
  cpg_scope *s = &call->scope;
  if (!cpg_expect(call, 1, 4, 3)) return;
  const int matrices = call->count > 1 && !cpg_is_text(call, 1) ? 2 : 1;
  for (int k = 0; k < matrices && cpg_count_at(call, 0) > 0; k++) {
    cpg_array *x = cpg_argument(call, k);
    if (x && (cpg_is_text(call, k) || !cpg_is_floating(cpg_dtype_of(x)))) cpg_decline(call);
  }
  cpg_array *a = call->datum ? cpg_floating_argument(call, 0, 0) : unless_empty(call, 2);
  if (!a) return;
  const unsigned given = read_eig_options(call, matrices);
  if (!cpg_going(call)) return;
  const cpg_eig_options options = {call->wanted > 1, call->wanted > 2, (given & NO_BALANCE) != 0};
  const cpg_dtype precision = cpg_real_dtype(cpg_dtype_of(a));
  cpg_array *b = matrices == 2 ? cpg_in_floating(s, matrix_argument(call, 1, 1), precision) : NULL;
  const cpg_spectrum eig =
      b ? cpg_in_definite_eig(s, a, b, options.right) : cpg_in_eig(s, a, options);
  if (call->datum && (s->status == CPG_ERROR_ARGUMENT || s->status == CPG_ERROR_TYPE)) {
    s->status = CPG_OK;
    for (int k = 0; k < 3; k++) cpg_return_bool(call, false);
    return;
  }
  if (options.right) cpg_return(call, eig.right);
  const bool as_matrix = options.right ? !(given & VECTOR) : (given & MATRIX) != 0;
  if (as_matrix)
    return_on_diagonals(call, eig.values, cpg_dim(a, 0), cpg_dim(a, 0), call->datum);
  else
    cpg_return(call, eig.values);
  if (options.left) cpg_return(call, eig.left);
}

/* [x, singular] = try_solve (a, b), which tells instead of warning. */
static void run_try_solve(cpg_call *call) {
  cpg_array *a = cpg_expect(call, 2, 2, 2) ? matrix_argument(call, 0, 1) : NULL;
  cpg_array *b = is_square(call, a) ? matrix_argument(call, 1, 0) : NULL;
  if (!b || (cpg_dim(a, 0) != cpg_dim(b, 0) && !cpg_decline(call))) return;
  cpg_conditioning found = {0};
  cpg_return(call, cpg_in_solve(&call->scope, a, b, &found));
  cpg_return_bool(call, found.zero_pivot || found.singular);
}

const cpg_command cpg_octave_dense_commands[] = {
    {"mrdivide", run_divide, 0, CPG_PLAIN},
    {"mldivide", run_divide, 1, CPG_PLAIN},
    {"mpower", run_mpower, 0, CPG_PLAIN},
    {"inv", run_inv, 0, CPG_PLAIN},
    {"inverse", run_inv, 0, CPG_PLAIN},
    {"det", run_det, 0, CPG_PLAIN},
    {"rcond", run_rcond, 0, CPG_PLAIN},
    {"pinv", run_pinv, 0, CPG_PLAIN},
    {"lu", run_lu, 0, CPG_PLAIN},
    {"chol", run_chol, 0, CPG_PLAIN},
    {"cholinv", run_cholinv, true, CPG_PLAIN},
    {"chol2inv", run_cholinv, false, CPG_PLAIN},
    {"qr", run_qr, 0, CPG_PLAIN},
    {"svd", run_svd, 0, CPG_PLAIN},
    {"eig", run_eig, false, CPG_PLAIN},
    {"pageeig", run_eig, true, CPG_PLAIN},
    {"pagesvd", run_pagesvd, 0, CPG_PLAIN},
    {"solve_with_rcond", run_solve_with_rcond, 0, CPG_PLAIN},
    {"try_solve", run_try_solve, 0, CPG_PLAIN},
    {NULL, NULL, 0, CPG_PLAIN}};
