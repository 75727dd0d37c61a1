/* Calls of the kernels for small pages, which libraries serve many times more slowly. */
#include <limits.h>

#include "core/ops/gradients/rules.h"
#include "steps.h"

bool cpg_suits_small_pages(cpg_page_method method, const cpg_array *a, int64_t width) {
  /* Past these, a library's batched routine is as fast. */
  static const int64_t most_columns[] = {[CPG_PAGES_solve] = CPG_MOST_SOLVED_ROWS,
                                         [CPG_PAGES_find_pivots] = CPG_MOST_SOLVED_ROWS,
                                         [CPG_PAGES_cholesky] = INT_MAX,
                                         [CPG_PAGES_qr] = INT_MAX,
                                         [CPG_PAGES_svd] = INT_MAX,
                                         [CPG_PAGES_hermitian_eig] = CPG_MOST_JACOBI_ROWS};
  const int64_t rows = cpg_dim(a, 0), columns = cpg_dim(a, 1);
  const bool any_shape = method == CPG_PAGES_qr || method == CPG_PAGES_svd;
  return cpg_count(a) > 0 && (any_shape || rows == columns) && columns <= most_columns[method] &&
         rows <= CPG_MOST_ROOM_BYTES &&
         cpg_page_room(method, rows, columns, width) <=
             CPG_MOST_ROOM_BYTES / (int64_t)cpg_dtype_size(cpg_dtype_of(a));
}

typedef struct {
  cpg_page_method method;
  int width, upper;
} page_call;

enum { PARTS = 3, INFO = PARTS };

static void describe_pages(cpg_job *job) {
  const page_call *call = job->parameters;
  const cpg_array *a = job->in[0].array, *b = job->in[1].array;
  const cpg_dtype dtype = b ? cpg_common_type(job) : job->in[0].dtype;
  const int64_t m = cpg_dim(a, 0), n = cpg_dim(a, 1), width = call->width;
  const struct {
    int64_t rows, columns;
    bool real;
  } parts[][PARTS] = {
      [CPG_PAGES_solve] = {{n, b ? cpg_dim(b, 1) : n, false}, {1, 1, true}},
      [CPG_PAGES_find_pivots] = {{n, 1, false}},
      [CPG_PAGES_cholesky] = {{n, n, false}},
      [CPG_PAGES_qr] = {{m, width, false}, {width, n, false}},
      [CPG_PAGES_svd] = {{n, 1, true}, {m, width, false}, {n, width > 0 ? n : 0, false}},
      [CPG_PAGES_hermitian_eig] = {{n, 1, true}, {n, width, false}}};
  const cpg_array *paged = b && cpg_has_pages(b) ? b : a;
  for (int k = 0; k < PARTS; k++)
    cpg_describe(
        job, k, parts[call->method][k].real ? cpg_real_dtype(dtype) : dtype,
        cpg_paged_shape(paged, parts[call->method][k].rows, parts[call->method][k].columns));
  cpg_describe(job, INFO, CPG_INT32, cpg_paged_shape(paged, 1, 1));
}

static cpg_page_operand whole_pages(const cpg_job_input *in) {
  const cpg_array *x = in->array;
  return (cpg_page_operand){
      .data = in->data, .page_steps = {x && cpg_has_pages(x) ? cpg_dim(x, 0) * cpg_dim(x, 1) : 0}};
}

static void run_pages(cpg_scope *s, const cpg_job *job) {
  const page_call *call = job->parameters;
  const cpg_array *a = job->in[0].array, *b = job->in[1].array;
  const cpg_page_job pages = {.a = whole_pages(&job->in[0]),
                              .b = whole_pages(&job->in[1]),
                              .out = {job->out[0].data, job->out[1].data, job->out[2].data},
                              .info = job->out[INFO].data,
                              .count = cpg_shape_count(&job->out[INFO].shape),
                              .rows = (int)cpg_dim(a, 0),
                              .columns = (int)cpg_dim(a, 1),
                              .width = call->width,
                              .sides = b ? (int)cpg_dim(b, 1) : 0,
                              .upper = call->upper};
  CPG_DO(s, CPG_LAUNCH("small pages", dense->small_pages(call->method, job->in[0].dtype, &pages)));
}

cpg_page_results cpg_in_small_pages(cpg_scope *s, cpg_page_method method, cpg_array *a,
                                    cpg_array *b, int64_t width, bool upper) {
  CPG_PRIMITIVE(pages, "small pages", sizeof(page_call), INFO + 1, describe_pages, run_pages,
                CPG_STEP_OF("a factorisation"));
  const page_call call = {method, (int)width, upper};
  cpg_array *r[INFO + 1];
  if (b) CPG_DO(s, cpg_check_matrix_size(b));
  r[0] = CPG_IN_CALL(s, &pages, &call, r + 1, a, b);
  return (cpg_page_results){{r[0], r[1], r[2]}, r[INFO]};
}

/* Reads a view or a conjugate where it lies. `strides` gets 0 for the axes that are broadcast. */
static cpg_page_operand factor_in_place(cpg_scope *s, cpg_array *x, int64_t *strides) {
  cpg_array *source = cpg_conjugated(x);
  if (!source || cpg_dtype_of(source) != cpg_dtype_of(x)) source = x;
  cpg_page_operand factor = {.conjugate = source != x};
  cpg_in_also(s, source);
  CPG_DO(s, cpg_strided_data(source, &factor.data, strides));
  for (int axis = 0; axis < CPG_MAX_RANK; axis++)
    if (cpg_dim(x, axis) == 1) strides[axis] = 0;
  factor.row_step = strides[0];
  factor.column_step = strides[1];
  return factor;
}

/* A thread reads a whole row and column for one element, so BLAS's tiles win once they are full. A
 * cpu's BLAS wins far sooner. */
static bool is_small_product(int64_t rows, int64_t columns, int64_t inner, int64_t pages) {
  enum { FEWEST_PAGES = 16, MOST_TERMS = 64, MOST_LENGTH = 1024, MOST_CPU_WORK = 64 };
  enum { MOST_ELEMENTS = 255, THIN = 4 };
  if (pages < FEWEST_PAGES || pages > INT_MAX || inner > MOST_TERMS || rows + columns > MOST_LENGTH)
    return false;
  if (cpg_dense_on_cpu()) return rows * columns * inner <= MOST_CPU_WORK;
  return rows * columns <= MOST_ELEMENTS || cpg_least(rows, columns) <= THIN;
}

bool cpg_in_multiply_small_pages(cpg_scope *s, const cpg_job *job) {
  const cpg_shape *shape = &job->out[0].shape;
  const int64_t rows = shape->dims[0], columns = shape->dims[1], count = cpg_shape_count(shape);
  const int64_t inner = cpg_dim(job->in[0].array, 1);
  if (!is_small_product(rows, columns, inner, count / (rows * columns))) return false;
  int64_t a[CPG_MAX_RANK] = {0}, b[CPG_MAX_RANK] = {0};
  cpg_page_job pages = {.a = factor_in_place(s, job->in[0].array, a),
                        .b = factor_in_place(s, job->in[1].array, b),
                        .out = {job->out[0].data},
                        .count = count,
                        .rows = (int)rows,
                        .columns = (int)columns,
                        .width = (int)inner};
  int last = -1;
  for (int axis = 2; axis < shape->rank; axis++) {
    if (shape->dims[axis] == 1) continue;
    if (last < 0 || a[axis] != pages.a.page_steps[last] * pages.page_counts[last] ||
        b[axis] != pages.b.page_steps[last] * pages.page_counts[last]) {
      if (++last == CPG_PAGE_AXES) return false;
      pages.a.page_steps[last] = a[axis];
      pages.b.page_steps[last] = b[axis];
      pages.page_counts[last] = 1;
    }
    pages.page_counts[last] *= (cpg_u32)shape->dims[axis];
  }
  CPG_DO(s, CPG_LAUNCH("matrix product",
                       dense->small_pages(CPG_PAGES_multiply, job->out[0].dtype, &pages)));
  return true;
}
