/* Sparse matrices as operators on full ones: products and triangular solves. */
#include "core/device/memory.h"
#include "core/graph/product.h"
#include "core/ops/gradients/rules.h"
#include "core/ops/pieces.h"
#include "kernels/routines/sparse.h"
#include "matrix.h"

#include <math.h>

/* A thread for each row beats cuSPARSE while rows are short, so that a warp's reads lie close, and
 * none is long enough to keep the others waiting. A warp that shares a line has only the second
 * problem. */
enum { SHORT_MEAN = 12, SHORT_LONGEST = 256, WARP = 32 };
/* A triangle with fewer is not worth a wait. */
enum { LEAST_LEVELS_FOR_HOST = 512 };

/* The parameters of a call, whose input meets the lines along `axis`. They have been compressed. */
typedef struct {
  cpg_sparse *a;
  int axis;
  const cpg_primitive *primitive; /* for an input of the type of the lines */
} linear_map;

static cpg_compressed *lines_of(const cpg_job *job) {
  const linear_map *map = job->parameters;
  return &map->a->compressed[map->axis];
}

static void hold_matrix(const void *map, int change) {
  cpg_sparse *a = ((const linear_map *)map)->a;
  a->calls += change;
  if (change > 0)
    cpg_sparse_retain(a);
  else
    cpg_sparse_release(a);
}

static void describe_map(cpg_job *job) {
  const cpg_csr *csr = &lines_of(job)->csr;
  if (job->in[0].dtype != CPG_COMPLEX128) job->in[0].dtype = csr->dtype;
  cpg_describe_as_input(job);
  job->out[0].shape.dims[((const linear_map *)job->parameters)->axis] = csr->rows;
}

static bool has_short_lines(const cpg_compressed *lines) {
  return lines->csr.count <= SHORT_MEAN * lines->csr.rows && lines->longest <= SHORT_LONGEST;
}

static void multiply(cpg_scope *s, const cpg_job *job) {
  static const cpg_routine routines[] = {CPG_ROUTINE(cpg_sparse_apply_f64),
                                         CPG_ROUTINE(cpg_sparse_apply_c128)};
  const int axis = ((const linear_map *)job->parameters)->axis;
  cpg_compressed *lines = lines_of(job);
  cpg_csr *csr = &lines->csr;
  const int64_t width = cpg_dim(job->in[0].array, 1 - axis), step = axis == 0 ? 1 : width;
  const cpg_word words[] = {{.in = csr->starts},       {.in = csr->indices},
                            {.in = csr->values},       {.in = job->in[0].data},
                            {.out = job->out[0].data}, {.i64 = csr->rows},
                            {.i64 = csr->columns},     {.i64 = step}};
  if (step < WARP ? has_short_lines(lines) : !cpg_sparse_is_uneven(lines, width))
    CPG_IN_ROUTINE(s, &routines[csr->dtype == CPG_COMPLEX128], csr->rows * width, words);
  else if (width == 1)
    s->status =
        CPG_LAUNCH("sparse product", sparse->multiply(csr, job->in[0].data, job->out[0].data));
  else
    cpg_sparse_multiply_block(s, lines, axis, job);
}

static void solve_columns(cpg_scope *s, void *call, int64_t first, int64_t count) {
  const cpg_job *job = call;
  cpg_csr *csr = &lines_of(job)->csr;
  const bool upper = ((const linear_map *)job->parameters)->a->structure == CPG_STRUCTURE_UPPER;
  const size_t offset = (size_t)(first * csr->rows) * cpg_dtype_size(csr->dtype);
  s->status =
      CPG_LAUNCH("sparse solver", sparse->solve(csr, upper, (const char *)job->in[0].data + offset,
                                                count, (char *)job->out[0].data + offset));
}

/* An H100 takes as long over a level as the host over 700 elements, of which a row counts as four.
 * It must be three times as fast, to repay sending and analysing the matrix. */
int64_t cpg_sparse_most_levels(int64_t rows, int64_t count, int64_t sides) {
  return (int64_t)fmin(((double)count + 4 * (double)rows) * (double)sides / 2000, (double)rows + 1);
}

static cpg_status fetch_rows(cpg_compressed *lines) {
  if (lines->on_host) return CPG_OK;
  const cpg_csr *csr = &lines->csr;
  const size_t values = (size_t)csr->count * cpg_dtype_size(csr->dtype);
  const size_t indices = (size_t)csr->count * sizeof(int32_t),
               starts = (size_t)(csr->rows + 1) * sizeof(int32_t);
  char *block = malloc(values + indices + starts);
  if (!block) return CPG_FAIL_HOST_MEMORY();
  cpg_status status = cpg_read_memory(block, csr->values, values);
  if (status == CPG_OK) status = cpg_read_memory(block + values, csr->indices, indices);
  if (status == CPG_OK) status = cpg_read_memory(block + values + indices, csr->starts, starts);
  if (status == CPG_OK)
    lines->on_host = block;
  else
    free(block);
  return status;
}

static cpg_status solve_on_host(const cpg_job *job) {
  const cpg_sparse *a = ((const linear_map *)job->parameters)->a;
  CPG_TRY(fetch_rows(lines_of(job)));
  cpg_csr csr = lines_of(job)->csr;
  const size_t size = cpg_dtype_size(csr.dtype), bytes = (size_t)cpg_count(job->in[0].array) * size;
  csr.values = lines_of(job)->on_host;
  csr.indices = (const int32_t *)((const char *)csr.values + (size_t)csr.count * size);
  csr.starts = csr.indices + csr.count;
  char *both = malloc(2 * bytes);
  if (!both) return CPG_FAIL_HOST_MEMORY();
  cpg_status status = cpg_read_memory(both, job->in[0].data, bytes);
  if (status == CPG_OK)
    status = cpg_cpu_sparse.solve(&csr, a->structure == CPG_STRUCTURE_UPPER, both,
                                  cpg_dim(job->in[0].array, 1), both + bytes);
  if (status == CPG_OK) status = cpg_write_memory(job->out[0].data, both + bytes, bytes);
  free(both);
  return status;
}

static void solve(cpg_scope *s, const cpg_job *job) {
  const cpg_sparse *a = ((const linear_map *)job->parameters)->a;
  if (a->least_levels >= LEAST_LEVELS_FOR_HOST &&
      a->least_levels >
          cpg_sparse_most_levels(a->rows, cpg_sparse_count(a), cpg_dim(job->in[0].array, 1))) {
    s->status = solve_on_host(job);
    return;
  }
  enum { MOST_COLUMNS = 65535 }; /* the blocks of a grid's second axis */
  cpg_in_pieces(s, solve_columns, (void *)job, cpg_dim(job->in[0].array, 1), MOST_COLUMNS,
                MOST_COLUMNS);
}

CPG_PRIMITIVE(product, "sparse_product", sizeof(linear_map), 1, describe_map, multiply,
              .hold = hold_matrix, CPG_STEP_OF("a sparse product"));
CPG_PRIMITIVE(solution, "sparse_solve", sizeof(linear_map), 1, describe_map, solve,
              .hold = hold_matrix, .library = CPG_SPARSE_SOLVER, CPG_STEP_OF("a sparse solve"));

/* A real matrix acts on the two parts of a complex operand, which are laid side by side. */
static void compose_map(cpg_scope *s, const cpg_job *job, cpg_array **results) {
  const linear_map *map = job->parameters;
  cpg_array *x = job->in[0].array;
  const int across = 1 - map->axis;
  const bool in_parts = lines_of(job)->csr.dtype == CPG_FLOAT64 && cpg_has_parts(x);
  if (in_parts)
    x = cpg_in_joined(s, across, cpg_in_unary(s, CPG_OP_real, x), cpg_in_unary(s, CPG_OP_imag, x));
  results[0] = x = CPG_IN_CALL(s, map->primitive, map, NULL, x);
  if (!in_parts) return;
  const int64_t half = cpg_dim(x, across) / 2;
  cpg_array *real = cpg_in_part(s, x, across, 0, half);
  results[0] = cpg_in_from_parts(s, real, cpg_in_part(s, x, across, half, half));
}

static cpg_array *mapped(cpg_scope *s, linear_map map, cpg_array *x) {
  CPG_PRIMITIVE(any, "sparse_operator", sizeof map, 1, describe_map, .compose = compose_map,
                .hold = hold_matrix, CPG_STEP_OF("a sparse product or solve"));
  CPG_DO(s, cpg_sparse_compress(map.a, map.axis));
  if (cpg_rank(x) != 2) x = cpg_in_reshape(s, x, (cpg_shape){2, {cpg_dim(x, 0), cpg_dim(x, 1)}});
  return CPG_IN_CALL(s, &any, &map, NULL, x);
}

static cpg_status accept_operand(const cpg_sparse *a, const cpg_array *x, int axis) {
  const cpg_dtype dtype = cpg_part_type(x);
  if (dtype != CPG_BOOL && dtype != CPG_FLOAT64)
    return CPG_FAIL(CPG_ERROR_TYPE, "a sparse matrix cannot meet %s", cpg_dtype_name(dtype));
  if (cpg_lines_along(x, 1).outer != 1 || cpg_dim(x, axis) != cpg_sparse_dim(a, 1 - axis))
    return CPG_FAIL(CPG_ERROR_SHAPE, "the matrices do not conform");
  return CPG_OK;
}

/* NULL unless the product can be a fused node. A multiple of another matrix is applied through that
 * one the first time, since it may never be needed again. */
static cpg_array *fused_product(cpg_scope *s, cpg_sparse *a, cpg_array *x, int axis,
                                cpg_shape shape) {
  if (cpg_dtype_of(x) != CPG_FLOAT64 || !cpg_is_settled(x) || (axis == 1 && shape.dims[0] > 1))
    return NULL;
  const cpg_multiple *of = &a->multiple;
  const bool scales = of->base && !of->was_applied && !a->compressed[axis].starts;
  cpg_compressed *lines = &(scales ? of->base : a)->compressed[axis];
  CPG_DO(s, cpg_sparse_compress(scales ? of->base : a, axis));
  if (cpg_stopped(s) || lines->csr.dtype != CPG_FLOAT64 || !has_short_lines(lines)) return NULL;
  a->multiple.was_applied = true;
  const cpg_code code = !scales                           ? CPG_CODE_LINE
                        : of->operation != CPG_OP_rdivide ? CPG_CODE_SCALED_LINE
                                                          : CPG_CODE_DIVIDED_LINE;
  const cpg_sparse_lines fused = {lines->starts, cpg_in_indices_for_product(s, lines),
                                  lines->values, code, of->scale};
  return CPG_IN(s, cpg_line_product, &fused, x, &shape);
}

cpg_status cpg_sparse_apply(cpg_sparse *a, cpg_array *x, int axis, cpg_array **out) {
  if (cpg_is_traced(x) || cpg_is_traced(a->values)) return cpg_taped_sparse_apply(a, x, axis, out);
  CPG_TRY(accept_operand(a, x, axis));
  cpg_shape shape = {2, {cpg_dim(x, 0), cpg_dim(x, 1)}};
  shape.dims[axis] = cpg_sparse_dim(a, axis);
  if (cpg_sparse_count(a) == 0 || cpg_count(x) == 0) return cpg_zeros(CPG_FLOAT64, &shape, out);
  cpg_scope s = cpg_open_scope();
  cpg_array *result = fused_product(&s, a, x, axis, shape);
  if (!result) result = mapped(&s, (linear_map){a, axis, &product}, x);
  return cpg_close_scope(&s, result, out);
}

static cpg_array *how_many(cpg_scope *s, cpg_array *mask) {
  return cpg_in_flatten(s, cpg_in_reduce_all(s, CPG_SUM, cpg_in_numbers(s, mask)));
}

static cpg_status find_structure(cpg_sparse *a) {
  enum { BELOW, ABOVE, FINITE, ADJACENT, QUESTIONS };
  const int64_t count = cpg_sparse_count(a);
  if (a->rows != a->columns || count == 0) return a->structure = CPG_STRUCTURE_OTHER, CPG_OK;
  cpg_scope s = cpg_open_scope();
  cpg_array *offsets = cpg_in_offsets(&s, a), *zero = cpg_in_int64(&s, 0);
  cpg_array *const counts[QUESTIONS] = {
      how_many(&s, cpg_in_binary(&s, CPG_OP_lt, offsets, zero)),
      how_many(&s, cpg_in_binary(&s, CPG_OP_gt, offsets, zero)),
      how_many(&s, cpg_in_unary(&s, CPG_OP_isfinite, cpg_in_numbers(&s, a->values))),
      how_many(&s, cpg_in_with_int(&s, CPG_OP_eq, cpg_in_unary(&s, CPG_OP_abs, offsets), 1))};
  double found[QUESTIONS];
  CPG_TRY(cpg_close_and_read(&s, CPG_IN(&s, cpg_concatenate, 0, QUESTIONS, counts), CPG_FLOAT64,
                             found));
  const int64_t below = (int64_t)found[BELOW], above = (int64_t)found[ABOVE];
  /* Each gap next to the diagonal can end a chain of unknowns that need the one before. */
  a->least_levels = a->rows / cpg_greatest(a->rows - (int64_t)found[ADJACENT], 1);
  if ((below && above) || count - below - above < a->rows || (int64_t)found[FINITE] < count)
    a->structure = CPG_STRUCTURE_OTHER;
  else if (below || above)
    a->structure = below ? CPG_STRUCTURE_LOWER : CPG_STRUCTURE_UPPER;
  else
    a->structure = CPG_STRUCTURE_DIAGONAL;
  return CPG_OK;
}

cpg_status cpg_sparse_solve_triangular(cpg_sparse *a, cpg_array *x, cpg_array **out) {
  if (cpg_is_traced(x) || cpg_is_traced(a->values)) return cpg_taped_sparse_solve(a, x, NULL, out);
  if (a->structure == CPG_STRUCTURE_UNKNOWN) CPG_TRY(find_structure(a));
  if (a->structure == CPG_STRUCTURE_OTHER)
    return CPG_FAIL(CPG_ERROR_ARGUMENT, "the matrix is not a finite, regular triangle");
  CPG_TRY(accept_operand(a, x, 0));
  cpg_scope s = cpg_open_scope();
  if (a->structure != CPG_STRUCTURE_DIAGONAL && cpg_count(x) > 0)
    return cpg_close_scope(&s, mapped(&s, (linear_map){a, 0, &solution}, x), out);
  if (!cpg_is_settled(x)) x = CPG_IN(&s, cpg_narrow_lazily, x);
  cpg_array *diagonal = cpg_in_part(&s, a->values, 0, 0, a->rows);
  return cpg_close_scope(&s, cpg_in_binary(&s, CPG_OP_rdivide, x, diagonal), out);
}
