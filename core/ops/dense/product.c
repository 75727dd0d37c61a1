/* Matrix products. Those with no reuse of data are lazy, and the rest go to BLAS. */
#include <inttypes.h>
#include <math.h>

#include "core/device/product.h"
#include "core/graph/tape/tape.h"
#include "core/ops/pieces.h"
#include "kernels/routines/mirror.h"
#include "steps.h"

enum { FIRST_PAGE_AXIS = 2 };

static cpg_status product_shape(const cpg_array *a, const cpg_array *b, cpg_shape *shape) {
  if (cpg_dim(a, 1) != cpg_dim(b, 0))
    return CPG_FAIL(CPG_ERROR_SHAPE,
                    "cannot multiply a matrix of %" PRId64 " columns by one of %" PRId64 " rows",
                    cpg_dim(a, 1), cpg_dim(b, 0));
  shape->rank = 2;
  shape->dims[0] = cpg_dim(a, 0);
  shape->dims[1] = cpg_dim(b, 1);
  if (cpg_rank(a) <= 2 && cpg_rank(b) <= 2) return CPG_OK;
  const cpg_shape left = cpg_paged_shape(a, shape->dims[0], 1);
  const cpg_shape right = cpg_paged_shape(b, 1, shape->dims[1]);
  return cpg_broadcast_shapes(&left, &right, shape);
}

/* Where the elements of a factor lie. */
typedef struct {
  cpg_array *array;
  const void *data;
  int64_t strides[CPG_MAX_RANK];
  bool conjugate; /* they have yet to be conjugated */
} located;

/* BLAS rounds by how a factor lies. A loop's tiny steps store what would otherwise be a view, so a
 * factor that small must lie as a stored one does. */
static bool is_small_and_askew(const located *x) {
  enum { ALIGNMENT = 16 }; /* the most that the choice of a kernel depends on */
  if (cpg_count(x->array) > CPG_MOST_EXACT || cpg_has_parts(x->array)) return false;
  int64_t stride = 1;
  for (int axis = 0; axis < cpg_rank(x->array); stride *= cpg_dim(x->array, axis++))
    if (x->strides[axis] != stride && cpg_dim(x->array, axis) > 1) return true;
  return (uintptr_t)x->data % ALIGNMENT != 0;
}

/* The scope holds what the result points into. */
static located locate(cpg_scope *s, cpg_array *x) {
  cpg_array *source = cpg_conjugated(x);
  if (!source || cpg_dtype_of(source) != cpg_dtype_of(x)) source = x;
  located place = {.array = x, .conjugate = source != x && cpg_has_parts(x)};
  cpg_in_also(s, source);
  CPG_DO(s, cpg_strided_data(source, &place.data, place.strides));
  if (cpg_stopped(s) || !is_small_and_askew(&place)) return place;
  place.array = cpg_in_own_copy(s, x, cpg_dtype_of(x), &(void *){NULL});
  CPG_DO(s, cpg_strided_data(place.array, &place.data, place.strides));
  if (cpg_stopped(s)) place.array = x;
  return place;
}

static cpg_orientation transposition(const located *x) {
  return x->conjugate ? CPG_CONJUGATE_TRANSPOSED : CPG_TRANSPOSED;
}

/* Finds how BLAS can read a page. It conjugates only what it transposes. */
static bool fit_page(const located *x, cpg_factor *factor) {
  for (int along = x->conjugate; along < 2; along++) {
    const int across = 1 - along;
    const int64_t length = cpg_dim(x->array, along);
    factor->column_step = cpg_dim(x->array, across) == 1 ? length : x->strides[across];
    factor->orientation = along ? transposition(x) : CPG_AS_STORED;
    if ((length == 1 || x->strides[along] == 1) && factor->column_step >= length) return true;
  }
  return false;
}

/* Finds the one step that leads through the pages of `x`, as broadcast to those of `result`. */
static bool fit_page_step(const located *x, const cpg_shape *result, cpg_factor *factor) {
  int64_t pages = 1;
  factor->page_step = 0;
  for (int axis = FIRST_PAGE_AXIS; axis < result->rank; axis++) {
    if (result->dims[axis] == 1) continue;
    const int64_t stride = cpg_dim(x->array, axis) == 1 ? 0 : x->strides[axis];
    if (pages == 1) factor->page_step = stride;
    if (stride < 0 || stride != factor->page_step * pages) return false;
    pages *= result->dims[axis];
  }
  return true;
}

/* Copies what BLAS cannot read where it lies. */
static cpg_factor as_factor(cpg_scope *s, const located *place, const cpg_shape *result) {
  cpg_factor factor = {.data = place->data};
  const bool one_step = fit_page_step(place, result, &factor);
  if (one_step && fit_page(place, &factor)) return factor;

  cpg_array *x = place->array;
  const int64_t rows = cpg_dim(x, 0), columns = cpg_dim(x, 1);
  if (!one_step) x = cpg_in_with_pages(s, x, *result);
  void *copy = NULL;
  cpg_in_own_copy(s, x, cpg_dtype_of(x), &copy);
  const bool one_page = cpg_count(x) == rows * columns;
  return (cpg_factor){copy, CPG_AS_STORED, rows, one_page ? 0 : rows * columns};
}

/* If a matrix that meets its own transpose must be copied, one copy serves as both factors. */
static void find_factors(cpg_scope *s, cpg_array *a, cpg_array *b, const cpg_shape *result,
                         cpg_product *p) {
  const located left = locate(s, a), right = locate(s, b);
  const bool own_transpose = p->pages == 1 && p->rows == p->columns && left.data == right.data &&
                             left.strides[0] == right.strides[1] &&
                             left.strides[1] == right.strides[0];
  const located *first = left.conjugate ? &right : &left, *second = left.conjugate ? &left : &right;
  cpg_factor *first_factor = left.conjugate ? &p->b : &p->a;
  cpg_factor *second_factor = left.conjugate ? &p->a : &p->b;
  *first_factor = as_factor(s, first, result);
  if (own_transpose && !first->conjugate && first_factor->orientation == CPG_AS_STORED) {
    *second_factor = *first_factor;
    second_factor->orientation = transposition(second);
  } else {
    *second_factor = as_factor(s, second, result);
  }
}

static bool is_by_own_transpose(const cpg_product *p) {
  return p->pages == 1 && p->rows == p->columns && p->a.data == p->b.data &&
         p->a.column_step == p->b.column_step &&
         (p->a.orientation == CPG_AS_STORED) != (p->b.orientation == CPG_AS_STORED);
}

static void mirror(cpg_scope *s, const cpg_product *p) {
  const int64_t parts = cpg_is_complex(p->dtype) ? 2 : 1;
  const cpg_word words[] = {{.out = p->out},
                            {.i64 = p->rows},
                            {.i64 = parts},
                            {.i64 = cpg_real_dtype(p->dtype) == CPG_FLOAT64},
                            {.i64 = cpg_conjugates(p)}};
  CPG_RUN(s, cpg_mirror, p->rows * p->rows * parts, words);
}

static cpg_factor transposed(cpg_factor factor) {
  factor.orientation = factor.orientation == CPG_AS_STORED ? CPG_TRANSPOSED : CPG_AS_STORED;
  return factor;
}

static void call_blas(cpg_scope *s, cpg_product p) {
  if (is_by_own_transpose(&p)) {
    CPG_DO(s, CPG_LAUNCH("matrix product", product->by_own_transpose(&p)));
    mirror(s, &p);
    return;
  }
  /* One matrix times pages that lie side by side is one wide product. */
  if (p.a.page_step == 0 && p.b.orientation == CPG_AS_STORED &&
      p.b.page_step == p.columns * p.b.column_step) {
    p.columns *= p.pages;
    p.pages = 1;
  }
  /* A row is stored as its transpose is. */
  if (p.pages == 1 && p.rows == 1 && !cpg_conjugates(&p))
    p = (cpg_product){p.dtype, p.columns, 1, p.inner, 1, transposed(p.b), transposed(p.a), p.out};
  if (p.pages == 1 && p.columns == 1 && p.b.orientation != CPG_CONJUGATE_TRANSPOSED)
    CPG_DO(s, CPG_LAUNCH("matrix product", product->by_vector(&p)));
  else
    CPG_DO(s, CPG_LAUNCH("matrix product", product->general(&p)));
}

/* Pages that no one step leads through are copied for each page of the result, which can take far
 * more memory than the factors and the result. So they are multiplied a slab at a time, along the
 * last axis. BLAS may choose its method by the number of pages, so the shapes alone set the cuts.
 */
enum { MOST_SPREAD_BYTES = 64 << 20 };

typedef struct {
  cpg_array *factors[2];
  cpg_shape shape;
  int axis;
  char *out;
} slabs;

/* How many slabs there must be. */
static int64_t count_slabs(cpg_scope *s, const slabs *job, int64_t pages) {
  double bytes = 0;
  for (int k = 0; k < 2 && pages > 1; k++) {
    const cpg_array *x = job->factors[k];
    const located place = locate(s, job->factors[k]);
    if (!fit_page_step(&place, &job->shape, &(cpg_factor){0}))
      bytes += (double)(cpg_dim(x, 0) * cpg_dim(x, 1)) * (double)cpg_dtype_size(cpg_dtype_of(x));
  }
  return (int64_t)fmin(ceil(bytes * (double)pages / MOST_SPREAD_BYTES), (double)pages);
}

static void multiply_slab(cpg_scope *s, void *whole, int64_t first, int64_t count);

static void multiply(cpg_scope *s, slabs job) {
  const int64_t rows = job.shape.dims[0], columns = job.shape.dims[1];
  cpg_product product = {cpg_dtype_of(job.factors[0]),
                         rows,
                         columns,
                         cpg_dim(job.factors[0], 1),
                         cpg_shape_count(&job.shape) / (rows * columns),
                         .out = job.out};
  const int64_t count = count_slabs(s, &job, product.pages);
  if (count <= 1) {
    find_factors(s, job.factors[0], job.factors[1], &job.shape, &product);
    call_blas(s, product);
    return;
  }
  job.axis = job.shape.rank - 1;
  while (job.shape.dims[job.axis] == 1) job.axis--;
  const int64_t length = job.shape.dims[job.axis], most = cpg_greatest(length / count, 1);
  cpg_in_pieces(s, multiply_slab, &job, length, most, most);
}

static void multiply_slab(cpg_scope *s, void *whole, int64_t first, int64_t count) {
  slabs job = *(const slabs *)whole;
  const int64_t skipped = cpg_shape_count(&job.shape) / job.shape.dims[job.axis] * first;
  job.out += (size_t)skipped * cpg_dtype_size(cpg_dtype_of(job.factors[0]));
  job.shape.dims[job.axis] = count;
  for (int k = 0; k < 2; k++)
    if (cpg_dim(job.factors[k], job.axis) != 1)
      job.factors[k] = cpg_in_part(s, job.factors[k], job.axis, first, count);
  if (!cpg_stopped(s)) multiply(s, job);
}

static void describe_product(cpg_job *job) {
  job->out[0].dtype = cpg_common_type(job);
  (void)product_shape(job->in[0].array, job->in[1].array, &job->out[0].shape);
}

static void run_product(cpg_scope *s, const cpg_job *job) {
  if (cpg_in_multiply_small_pages(s, job)) return;
  multiply(s,
           (slabs){{job->in[0].array, job->in[1].array}, job->out[0].shape, 0, job->out[0].data});
}

CPG_PRIMITIVE(blas_product, "mtimes", 0, 1, describe_product, run_product, .takes_views = true,
              .library = CPG_BLAS);

/* The sums are cut into slices of one length, and what is left over. Each gives a page. */
static void describe_slices(cpg_job *job) {
  const int64_t length = *(const int64_t *)job->parameters;
  describe_product(job);
  job->out[0].shape = cpg_with_length(job->out[0].shape, FIRST_PAGE_AXIS,
                                      cpg_divide_up(cpg_dim(job->in[0].array, 1), length));
}

static void run_slices(cpg_scope *s, const cpg_job *job) {
  cpg_array *a = job->in[0].array, *b = job->in[1].array;
  const int64_t length = *(const int64_t *)job->parameters, inner = cpg_dim(a, 1);
  const cpg_shape shape = {2, {cpg_dim(a, 0), cpg_dim(b, 1)}};
  cpg_product p = {cpg_dtype_of(a),        shape.dims[0], shape.dims[1], inner, 1,
                   .out = job->out[0].data};
  find_factors(s, a, b, &shape, &p);
  p.inner = length;
  p.pages = inner / length;
  p.a.page_step = length * (p.a.orientation == CPG_AS_STORED ? p.a.column_step : 1);
  p.b.page_step = length * (p.b.orientation == CPG_AS_STORED ? 1 : p.b.column_step);
  CPG_DO(s, CPG_LAUNCH("matrix product", product->general(&p)));
  const int64_t skip = p.pages * (int64_t)cpg_dtype_size(p.dtype);
  p.a.data = (const char *)p.a.data + skip * p.a.page_step;
  p.b.data = (const char *)p.b.data + skip * p.b.page_step;
  p.out = (char *)p.out + skip * p.rows * p.columns;
  p.inner = inner % length;
  p.pages = 1;
  if (p.inner > 0) CPG_DO(s, CPG_LAUNCH("matrix product", product->general(&p)));
}

static cpg_array *multiply_slices(cpg_scope *s, cpg_array *a, cpg_array *b, int64_t slices) {
  CPG_PRIMITIVE(sliced, "mtimes", sizeof slices, 1, describe_slices, run_slices,
                .takes_views = true, .library = CPG_BLAS);
  enum { ALIGNMENT = 32 };
  const int64_t length = cpg_divide_up(cpg_dim(a, 1), slices * ALIGNMENT) * ALIGNMENT;
  cpg_array *pages = CPG_IN_CALL(s, &sliced, &length, NULL, a, b);
  return cpg_in_reshape(s, cpg_in_reduce(s, CPG_SUM, pages, FIRST_PAGE_AXIS),
                        (cpg_shape){2, {cpg_dim(a, 0), cpg_dim(b, 1)}});
}

/* A real factor multiplies each part of a complex one. That is half the work of a complex product,
 * and makes no NaN of an infinity times a zero part. */
static cpg_array *multiply_parts(cpg_scope *s, cpg_array *a, cpg_array *b) {
  static const cpg_operation takes[] = {CPG_OP_real, CPG_OP_imag};
  const bool left = cpg_has_parts(a);
  cpg_array *parts[2];
  for (int k = 0; k < 2; k++) {
    cpg_array *part = cpg_in_unary(s, takes[k], left ? a : b);
    parts[k] = CPG_IN_CALL(s, &blas_product, NULL, NULL, left ? part : a, left ? b : part);
  }
  return cpg_in_from_parts(s, parts[0], parts[1]);
}

/* As in Octave, a product with short sums is not worth joining from two. */
static void compose_product(cpg_scope *s, const cpg_job *job, cpg_array **results) {
  cpg_array *a = job->in[0].array, *b = job->in[1].array;
  if ((results[0] = cpg_in_skinny_product(s, a, b))) return;
  const int64_t slices = cpg_count_slices(a, b);
  if (slices > 1) {
    results[0] = multiply_slices(s, a, b, slices);
    return;
  }
  const bool in_parts = cpg_dtype_of(a) != cpg_dtype_of(b) &&
                        cpg_dim(a, 1) > cpg_least(cpg_dim(a, 0), cpg_dim(b, 1)) / 10;
  results[0] = in_parts ? multiply_parts(s, a, b) : CPG_IN_CALL(s, &blas_product, NULL, NULL, a, b);
}

CPG_PRIMITIVE(any_product, "mtimes", 0, 1, describe_product, .compose = compose_product,
              .library = CPG_BLAS);

static cpg_array *outer_product(cpg_scope *s, cpg_array *column, cpg_array *row) {
  cpg_array *terms = cpg_in_binary(s, CPG_OP_times, column, row);
  /* Each element is a sum, which starts from zero and so is never a negative zero. */
  cpg_array *zero = CPG_IN(s, cpg_zeros, cpg_dtype_of(terms), &(cpg_shape){0});
  return cpg_in_binary(s, CPG_OP_plus, terms, zero);
}

static cpg_array *inner_product(cpg_scope *s, cpg_array *row, cpg_array *column) {
  cpg_array *upright = cpg_in_reshape(s, row, cpg_paged_shape(row, cpg_dim(row, 1), 1));
  return cpg_in_reduce(s, CPG_SUM, cpg_in_binary(s, CPG_OP_times, upright, column), 0);
}

static bool scales(const cpg_array *x) { return cpg_dim(x, 0) == 1 && cpg_dim(x, 1) == 1; }

cpg_status cpg_matrix_product(cpg_array *a, cpg_array *b, cpg_array **out) {
  if (scales(a) || scales(b)) return cpg_binary(&cpg_step_rules, CPG_OP_times, a, b, out);
  if (cpg_taping) {
    const cpg_bracket bracket = cpg_pause_tapes();
    return CPG_END_RULE(bracket, cpg_matrix_product(a, b, out), &cpg_product_derivative, NULL, out,
                        a, b);
  }
  if (cpg_is_integer(cpg_dtype_of(a)) || cpg_is_integer(cpg_dtype_of(b)))
    return CPG_FAIL(CPG_ERROR_TYPE, "an integer matrix can be multiplied only by a scalar");
  cpg_shape shape;
  CPG_TRY(product_shape(a, b, &shape));
  CPG_TRY(cpg_check_shape(&shape));
  const cpg_dtype real = cpg_is_single(a) || cpg_is_single(b) ? CPG_FLOAT32 : CPG_FLOAT64;
  const int64_t inner = cpg_dim(a, 1);

  if (inner == 0 || cpg_shape_count(&shape) == 0) return cpg_zeros(real, &shape, out);
  cpg_scope s = cpg_open_scope();
  a = cpg_in_precision(&s, a, real);
  b = cpg_in_precision(&s, b, real);
  cpg_array *result = inner == 1 ? outer_product(&s, a, b)
                      : shape.dims[0] == 1 && shape.dims[1] == 1
                          ? inner_product(&s, a, b)
                          : CPG_IN_CALL(&s, &any_product, NULL, NULL, a, b);
  return cpg_close_scope(&s, result, out);
}

static void describe_gram(cpg_job *job) {
  const int64_t rows =
      cpg_dim(job->in[0].array, ((const cpg_gram_form *)job->parameters)->transpose_first);
  cpg_describe(job, 0, job->in[0].dtype, (cpg_shape){2, {rows, rows}});
}

static void run_gram(cpg_scope *s, const cpg_job *job) {
  const cpg_gram_form *form = job->parameters;
  cpg_array *x = job->in[0].array;
  const located place = locate(s, x);
  cpg_factor plain = as_factor(s, &place, &job->out[0].shape);
  if (plain.orientation != CPG_AS_STORED) {
    plain = (cpg_factor){NULL, CPG_AS_STORED, cpg_dim(x, 0), 0};
    CPG_DO(s, cpg_data(x, &plain.data));
  }
  const int64_t rows = job->out[0].shape.dims[0];
  cpg_product product = {job->in[0].dtype, rows, rows, cpg_count(x) / rows, 1, plain, plain,
                         job->out[0].data};
  (form->transpose_first ? &product.a : &product.b)->orientation =
      form->conjugate && cpg_is_complex(product.dtype) ? CPG_CONJUGATE_TRANSPOSED : CPG_TRANSPOSED;
  call_blas(s, product);
}

cpg_status cpg_gram_product(cpg_array *x, bool transpose_first, bool conjugate, cpg_array **out) {
  CPG_PRIMITIVE(gram, "mtimes", sizeof(cpg_gram_form), 1, describe_gram, run_gram,
                .takes_bets = true, .takes_views = true, .library = CPG_BLAS,
                .derivative = &cpg_gram_derivative);
  if (!cpg_is_floating(cpg_dtype_of(x)) || cpg_count(x) == 0 ||
      cpg_count(x) != cpg_dim(x, 0) * cpg_dim(x, 1))
    return CPG_FAIL(CPG_ERROR_ARGUMENT, "the matrix must be floating, and not empty");
  const cpg_gram_form form = {transpose_first, conjugate};
  cpg_scope s = cpg_open_scope();
  return cpg_close_scope(&s, CPG_IN_CALL(&s, &gram, &form, NULL, x), out);
}
