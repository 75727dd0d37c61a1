/* Singular values and eigenvalues. */
#include "core/ops/gradients/rules.h"
#include "steps.h"

/* One decomposition, of a matrix that is finite and not empty. It is also the call's parameters. */
typedef struct task {
  cpg_scaling scaling;
  cpg_spectrum (*method)(cpg_scope *s, struct task *t, cpg_array *a);
  cpg_scale_kind kind;
  cpg_vectors vectors;
  cpg_eig_options options;
  bool *right_adjoint; /* set by the call, which runs at once */
  cpg_array *factors, *info;
  bool some_failed; /* of several pages */
} task;

enum { VALUES = CPG_OWN_RESULTS, RIGHT, LEFT, SVD_RESULTS };

static void call_and_check(cpg_scope *s, task *t, const cpg_primitive *primitive, cpg_array *a,
                           cpg_array **results) {
  cpg_in_factorise(s, primitive, t, a, results);
  t->factors = results[CPG_FACTORS];
  t->info = results[CPG_INFO];
  t->some_failed = cpg_in_read_info(s, t->info) != 0;
  if (t->some_failed && cpg_count(t->info) == 1)
    CPG_DO(s, CPG_FAIL(CPG_ERROR_ARGUMENT, "the %s failed to converge", primitive->name));
}

/* No scale suits all the elements of a matrix of a wide range, so a single one is widened. */
static cpg_spectrum run_scaled(cpg_scope *s, task *t, cpg_array *a) {
  t->scaling = t->kind == CPG_ORDINARY  ? CPG_UNSCALED
               : t->kind == CPG_EXTREME ? CPG_FOR_WIDE_SPECTRUM
                                        : CPG_FOR_SPECTRUM;
  if (cpg_stopped(s)) return (cpg_spectrum){0};
  const cpg_spectrum found = t->method(s, t, a);
  const cpg_dtype real = cpg_part_type(a);
  return (cpg_spectrum){cpg_in_precision(s, cpg_in_unscaled(s, found.values, t->factors), real),
                        cpg_in_precision(s, found.left, real),
                        cpg_in_precision(s, found.right, real)};
}

enum { PARTS = 3 };

static void select_page(const cpg_array *x, int64_t page, cpg_span *spans) {
  for (int axis = 0; axis < cpg_rank(x); axis++) {
    const int64_t length = cpg_dim(x, axis);
    spans[axis] = axis < 2 ? (cpg_span){0, 1, length} : (cpg_span){page % length, 1, 1};
    if (axis >= 2) page /= length;
  }
}

static cpg_status redo_page(task t, cpg_array *a, int64_t page, cpg_array **parts[PARTS]) {
  cpg_scope s = cpg_open_scope();
  cpg_span spans[CPG_MAX_RANK];
  select_page(a, page, spans);
  const cpg_spectrum found = run_scaled(&s, &t, CPG_IN(&s, cpg_slice, a, spans));
  cpg_array *const own[PARTS] = {found.values, found.left, found.right};
  for (int k = 0; k < PARTS; k++) {
    if (!*parts[k]) continue;
    select_page(*parts[k], page, spans);
    CPG_DO(&s, cpg_assign(parts[k], spans, own[k]));
  }
  return cpg_close_scope(&s, NULL, NULL);
}

/* A page on which the batched method gave up gets the method for one matrix. */
static cpg_spectrum decompose(cpg_scope *s, task t, cpg_array *a) {
  const cpg_spectrum found = run_scaled(s, &t, a);
  if (cpg_stopped(s) || !t.some_failed) return found;
  const int64_t pages = cpg_count(t.info);
  int32_t *info = calloc((size_t)pages, sizeof *info);
  CPG_DO(s, info ? cpg_download(t.info, CPG_INT32, info) : CPG_FAIL_HOST_MEMORY());
  cpg_array *const batched[PARTS] = {found.values, found.left, found.right}, **parts[PARTS];
  for (int k = 0; k < PARTS; k++) parts[k] = cpg_reference_to(s, cpg_in_also(s, batched[k]));
  for (int64_t page = 0; info && page < pages; page++)
    if (info[page] != 0) CPG_DO(s, redo_page(t, a, page, parts));
  free(info);
  return (cpg_spectrum){*parts[0], *parts[1], *parts[2]};
}

static void describe_svd(cpg_job *job) {
  const cpg_vectors vectors = ((const task *)job->parameters)->vectors;
  const cpg_array *a = job->in[0].array;
  const int64_t rows = cpg_dim(a, 0), columns = cpg_dim(a, 1), any = vectors != CPG_NO_VECTORS;
  const bool all =
      vectors == CPG_ALL_VECTORS || (cpg_count(a) > rows * columns && rows <= CPG_MOST_JACOBI_ROWS);
  cpg_describe_copy(job);
  const cpg_dtype dtype = job->out[CPG_COPY].dtype;
  cpg_describe(job, VALUES, cpg_real_dtype(dtype), cpg_paged_shape(a, columns, 1));
  cpg_describe(job, RIGHT, dtype, cpg_paged_shape(a, columns * any, columns));
  cpg_describe(job, LEFT, dtype, cpg_paged_shape(a, rows * any, all ? rows : columns));
}

static void run_svd(cpg_scope *s, const cpg_job *job) {
  const cpg_matrices m = cpg_in_fill_copy(s, job);
  cpg_svd_outputs outputs = {job->out[VALUES].data, job->out[LEFT].data, job->out[RIGHT].data,
                             (int)job->out[LEFT].shape.dims[1], false};
  cpg_in_paged(
      s, (cpg_paged_call){CPG_PAGED_SVD, &m, .svd = &outputs, .info = job->out[CPG_INFO].data});
  *((const task *)job->parameters)->right_adjoint = outputs.right_adjoint;
}

static cpg_spectrum tall_svd(cpg_scope *s, task *t, cpg_array *a) {
  CPG_PRIMITIVE(svd, "singular values", sizeof *t, SVD_RESULTS, describe_svd, run_svd,
                CPG_STEP_OF("svd"));
  cpg_array *r[SVD_RESULTS];
  bool right_adjoint = false;
  t->right_adjoint = &right_adjoint;
  call_and_check(s, t, &svd, a, r);
  t->right_adjoint = NULL;
  if (t->vectors == CPG_NO_VECTORS) return (cpg_spectrum){r[VALUES], NULL, NULL};
  return (cpg_spectrum){
      r[VALUES],
      cpg_in_corner(s, r[LEFT], cpg_dim(a, 0), cpg_dim(a, t->vectors != CPG_ALL_VECTORS)),
      right_adjoint ? cpg_in_transpose(s, r[RIGHT], true) : r[RIGHT]};
}

static cpg_array *identities(cpg_scope *s, cpg_array *a, int64_t rows, int64_t columns) {
  return cpg_in_with_pages(s, cpg_in_identity(s, rows, columns, a), cpg_shape_of(a));
}

cpg_spectrum cpg_in_svd_of_kind(cpg_scope *s, cpg_array *a, cpg_scale_kind kind,
                                cpg_vectors vectors) {
  /* LAPACK may never return from a NaN. */
  if (kind == CPG_NOT_FINITE)
    CPG_DO(s,
           CPG_FAIL(CPG_ERROR_ARGUMENT, "cannot take SVD of matrix containing Inf or NaN values"));
  if (cpg_stopped(s)) return (cpg_spectrum){0};
  const int64_t rows = cpg_dim(a, 0), columns = cpg_dim(a, 1);
  if (rows < columns) {
    const cpg_spectrum turned = cpg_in_svd_of_kind(s, cpg_in_transpose(s, a, true), kind, vectors);
    return (cpg_spectrum){turned.values, turned.right, turned.left};
  }
  const bool shortens = vectors != CPG_ALL_VECTORS && kind == CPG_ORDINARY;
  const cpg_qr tall = shortens ? cpg_in_tall_qr(s, a) : (cpg_qr){0};
  if (tall.q) {
    cpg_spectrum found = cpg_in_svd_of_kind(s, tall.r, CPG_LARGE, vectors);
    if (found.left) found.left = cpg_in_product(s, tall.q, found.left);
    return found;
  }
  if (cpg_count(a) > 0)
    return decompose(s, (task){.method = tall_svd, .kind = kind, .vectors = vectors}, a);
  return (cpg_spectrum){identities(s, a, columns, 1),
                        identities(s, a, rows, vectors == CPG_ALL_VECTORS ? rows : columns),
                        identities(s, a, columns, columns)};
}

/* Small pages are scaled and checked as they are decomposed. If one is refused, this gives no
 * values, and the libraries' way finds out why. */
static cpg_spectrum by_rotations(cpg_scope *s, cpg_page_method method, cpg_array *a,
                                 int64_t width) {
  CPG_DO(s, cpg_get_backend(&(const cpg_backend *){NULL}));
  if (cpg_stopped(s) || !cpg_has_pages(a) || !cpg_suits_small_pages(method, a, width))
    return (cpg_spectrum){0};
  /* On a cpu LAPACK is faster but for many tiny pages, and its vectors have the host's signs. */
  enum { FEWEST_CPU_PAGES = 16, MOST_CPU_COLUMNS = 12 };
  if (cpg_dense_on_cpu() && (cpg_dim(a, 1) > MOST_CPU_COLUMNS ||
                             cpg_count(a) < FEWEST_CPU_PAGES * cpg_dim(a, 0) * cpg_dim(a, 1)))
    return (cpg_spectrum){0};
  cpg_scope in = cpg_open_inside(s);
  cpg_page_results r = cpg_in_small_pages(&in, method, a, NULL, width, false);
  if (cpg_in_read_info(&in, r.info) != 0 || cpg_stopped(&in)) r = (cpg_page_results){0};
  cpg_array *left = width ? cpg_in_also(s, r.parts[1]) : NULL;
  cpg_array *right = width && method == CPG_PAGES_svd ? cpg_in_also(s, r.parts[2]) : left;
  cpg_array *values = cpg_in_also(s, r.parts[0]);
  const cpg_status status = cpg_close_scope(&in, NULL, NULL);
  CPG_DO(s, status);
  if (cpg_stopped(s)) return (cpg_spectrum){0};
  return (cpg_spectrum){values, left, right};
}

cpg_spectrum cpg_in_svd(cpg_scope *s, cpg_array *a, cpg_vectors vectors) {
  if (cpg_is_traced(a)) return cpg_in_taped_svd(s, a, vectors);
  if (cpg_dim(a, 0) < cpg_dim(a, 1) && cpg_has_pages(a) && !cpg_stopped(s)) {
    const cpg_spectrum turned = cpg_in_svd(s, cpg_in_transpose(s, a, true), vectors);
    return (cpg_spectrum){turned.values, turned.right, turned.left};
  }
  const int64_t width = vectors == CPG_NO_VECTORS ? 0 : cpg_dim(a, vectors != CPG_ALL_VECTORS);
  const cpg_spectrum found = by_rotations(s, CPG_PAGES_svd, a, width);
  if (found.values) return found;
  return cpg_in_svd_of_kind(s, a, cpg_count(a) > 0 ? cpg_in_scale_kind(s, a) : CPG_ORDINARY,
                            vectors);
}

static cpg_array *asymmetries(cpg_scope *s, cpg_array *a) {
  return cpg_in_binary(s, CPG_OP_ne, a, cpg_in_transpose(s, a, true));
}

static void refuse_unless_finite(cpg_scope *s, cpg_scale_kind kind) {
  if (kind == CPG_NOT_FINITE)
    CPG_DO(s, CPG_FAIL(CPG_ERROR_ARGUMENT, "the matrix must not contain Inf or NaN"));
}

/* Finds the kind, and refuses what has no eigenvalues, in the same pass. */
static bool is_hermitian(cpg_scope *s, cpg_array *a, cpg_scale_kind *kind) {
  if (!cpg_stopped(s) && (cpg_count(a) == 0 || cpg_dim(a, 0) != cpg_dim(a, 1)))
    s->status = CPG_FAIL(CPG_ERROR_SHAPE, "the matrix must be square, and not empty");
  bool differs = false;
  cpg_scope in = cpg_open_inside(s);
  *kind = cpg_in_survey(s, &in, a, asymmetries(&in, a), &differs);
  refuse_unless_finite(s, *kind);
  if (*kind < CPG_EXTREME) return !differs;
  in = cpg_open_inside(s);
  return cpg_in_value_of(s, &in, cpg_in_reduce_all(&in, CPG_ANY, asymmetries(&in, a))) == 0;
}

static void describe_hermitian(cpg_job *job) {
  cpg_describe_copy(job);
  cpg_describe(job, VALUES, job->out[CPG_FACTORS].dtype,
               cpg_paged_shape(job->in[0].array, cpg_dim(job->in[0].array, 0), 1));
}

static void run_hermitian(cpg_scope *s, const cpg_job *job) {
  const cpg_matrices m = cpg_in_fill_copy(s, job);
  const bool vectors = ((const task *)job->parameters)->options.right;
  cpg_in_paged(s,
               (cpg_paged_call){CPG_PAGED_HERMITIAN_EIG, &m, .vectors = vectors,
                                .values = job->out[VALUES].data, .info = job->out[CPG_INFO].data});
}

static cpg_spectrum hermitian_eig(cpg_scope *s, task *t, cpg_array *a) {
  CPG_PRIMITIVE(eig, "eigenvalues", sizeof *t, VALUES + 1, describe_hermitian, run_hermitian,
                CPG_STEP_OF("eig"));
  cpg_array *r[VALUES + 1];
  call_and_check(s, t, &eig, a, r);
  return (cpg_spectrum){r[VALUES], NULL, t->options.right ? r[CPG_COPY] : NULL};
}

/* The first of a conjugate pair has the positive imaginary part. Its column holds the real part of
 * its vector, and the next column the imaginary part. */
static cpg_array *unpack_pairs(cpg_scope *outer, cpg_array *packed, cpg_array *values) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  cpg_array *zero = cpg_in_double(s, 0);
  cpg_array *signs = cpg_in_unary(s, CPG_OP_sign,
                                  cpg_in_unary(s, CPG_OP_imag, cpg_in_transpose(s, values, false)));
  cpg_array *parts[2];
  for (int k = 0; k < 2; k++) {
    cpg_array *moves = cpg_in_binary(s, k == 0 ? CPG_OP_lt : CPG_OP_gt, signs, zero);
    cpg_array *columns = cpg_in_binary(s, k == 0 ? CPG_OP_wrap_minus : CPG_OP_wrap_plus,
                                       cpg_in_iota(s, cpg_matrix_shape(1, cpg_count(values))),
                                       cpg_in_cast(s, moves, CPG_INT64));
    parts[k] = cpg_in_take(s, packed, 1, columns);
  }
  cpg_array *imaginary = cpg_in_binary(s, CPG_OP_times, parts[1], signs);
  /* Adding zero leaves no negative zeros in the real vectors. */
  return cpg_in_result_of(
      outer, s,
      cpg_in_binary(s, CPG_OP_complex, parts[0], cpg_in_binary(s, CPG_OP_plus, imaginary, zero)));
}

/* Scales each column to length 1, and turns complex ones so that their largest element is real. */
static cpg_array *normalise_columns(cpg_scope *s, cpg_array *x) {
  x = cpg_in_binary(s, CPG_OP_rdivide, x, CPG_IN(s, cpg_vector_norm, x, cpg_one_axis(0), 2));
  if (cpg_stopped(s) || !cpg_has_parts(x)) return x;
  cpg_array *largest = cpg_in_reduce(s, CPG_MAX, x, 0);
  cpg_array *is_real = cpg_in_with(s, CPG_OP_eq, cpg_in_unary(s, CPG_OP_imag, largest), 0);
  cpg_array *turn = cpg_in_unary(s, CPG_OP_conj, cpg_in_unary(s, CPG_OP_sign, largest));
  return cpg_in_select(s, is_real, x, cpg_in_binary(s, CPG_OP_times, x, turn));
}

/* cuSOLVER gives no left vectors. They are the rows of the inverse of the right ones. */
static cpg_array *left_vectors(cpg_scope *s, cpg_array *right) {
  const int64_t rows = cpg_dim(right, 0);
  const cpg_factored f = cpg_in_factored(s, right, true, false);
  /* The vectors of a long Jordan block are parallel to the last bit. */
  if (f.zero_pivot) CPG_DO(s, CPG_FAIL(CPG_ERROR_ARGUMENT, "the eigenvectors are dependent"));
  cpg_array *x = cpg_in_unpivoted_solve(s, &f, true, cpg_in_identity(s, rows, rows, right));
  return cpg_in_take(s, x, 0, f.lu.targets);
}

static void describe_general(cpg_job *job) {
  const int64_t rows = cpg_dim(job->in[0].array, 0);
  cpg_describe_copy(job);
  const cpg_dtype dtype = job->out[CPG_COPY].dtype;
  cpg_describe(job, VALUES, cpg_complex_dtype(dtype), cpg_matrix_shape(rows, 1));
  cpg_describe(job, RIGHT, dtype,
               cpg_matrix_shape(rows, rows * ((const task *)job->parameters)->options.right));
}

static void run_general(cpg_scope *s, const cpg_job *job) {
  const cpg_matrices m = cpg_in_fill_copy(s, job);
  const bool balance = !((const task *)job->parameters)->options.unbalanced;
  CPG_DO(s, CPG_LAUNCH_DENSE(general_eig(&m, balance, job->out[VALUES].data, job->out[RIGHT].data,
                                         job->out[CPG_INFO].data)));
}

static cpg_spectrum general_eig(cpg_scope *s, task *t, cpg_array *a) {
  CPG_PRIMITIVE(eig, "eigenvalues", sizeof *t, RIGHT + 1, describe_general, run_general,
                CPG_STEP_OF("eig"));
  const cpg_eig_options options = t->options;
  if (cpg_has_pages(a)) CPG_DO(s, CPG_FAIL(CPG_ERROR_ARGUMENT, "every page must be Hermitian"));
  cpg_array *r[RIGHT + 1];
  call_and_check(s, t, &eig, a, r);
  CPG_DO(s, cpg_narrow(r[VALUES]));
  cpg_spectrum result = {r[VALUES], NULL, options.right ? r[RIGHT] : NULL};
  if (cpg_stopped(s) || !options.right) return result;

  /* The inverse of the packed vectors holds the left ones, packed likewise. */
  if (options.left) result.left = left_vectors(s, r[RIGHT]);
  if (!cpg_has_parts(a) && cpg_has_parts(r[VALUES])) {
    result.right = unpack_pairs(s, result.right, result.values);
    if (options.left) result.left = unpack_pairs(s, result.left, result.values);
  }
  if (options.left) result.left = normalise_columns(s, result.left);
  return result;
}

cpg_spectrum cpg_in_eig(cpg_scope *s, cpg_array *a, cpg_eig_options options) {
  if (cpg_is_traced(a)) return cpg_in_taped_eig(s, a, options);
  const cpg_spectrum found =
      by_rotations(s, CPG_PAGES_hermitian_eig, a, options.right ? cpg_dim(a, 0) : 0);
  if (found.values) return found;
  task t = {.options = options};
  t.method = is_hermitian(s, a, &t.kind) ? hermitian_eig : general_eig;
  cpg_spectrum result = decompose(s, t, a);
  if (t.method == hermitian_eig) result.left = result.right;
  return result;
}

static cpg_array *hermitian_part(cpg_scope *s, cpg_array *a) {
  cpg_array *half = cpg_in_with(s, CPG_OP_times, a, 0.5);
  return cpg_in_binary(s, CPG_OP_plus, half, cpg_in_transpose(s, half, true));
}

/* With b = r' * r, the values are those of r' \ a / r. */
cpg_spectrum cpg_in_definite_eig(cpg_scope *s, cpg_array *a, cpg_array *b, bool vectors) {
  static const cpg_triangle_form plain = {.upper = true},
                                 adjoint = {.upper = true, .adjoint = true};
  int64_t failed_at = 1;
  cpg_array *r = NULL;
  cpg_scale_kind kinds[2] = {CPG_ORDINARY, CPG_ORDINARY};
  if (is_hermitian(s, a, &kinds[0]) && is_hermitian(s, b, &kinds[1]) && !cpg_stopped(s) &&
      cpg_count(a) == cpg_count(b))
    r = cpg_in_cholesky(s, b, true, &failed_at);
  if (failed_at > 0)
    CPG_DO(s, CPG_FAIL(CPG_ERROR_ARGUMENT,
                       "the matrices must be Hermitian, and the second positive definite"));
  cpg_array *half = cpg_in_substitute(s, r, 1, &adjoint, a);
  cpg_array *reduced = cpg_in_substitute(s, r, 1, &adjoint, cpg_in_transpose(s, half, true));
  /* A quotient of ordinary matrices may be of any size, but only others can give one out of range.
   */
  task t = {.method = hermitian_eig, .kind = CPG_LARGE, .options.right = vectors};
  if (kinds[0] != CPG_ORDINARY || kinds[1] != CPG_ORDINARY) t.kind = cpg_in_scale_kind(s, reduced);
  refuse_unless_finite(s, t.kind);
  /* The rule is that of a matrix that is exactly Hermitian. */
  cpg_spectrum result = cpg_is_traced(reduced)
                            ? cpg_in_eig(s, hermitian_part(s, reduced), t.options)
                            : decompose(s, t, reduced);
  if (vectors) result.left = result.right = cpg_in_substitute(s, r, 1, &plain, result.right);
  return result;
}
