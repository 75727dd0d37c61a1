/* Between the listed elements of a sparse matrix and its compressed rows or columns. */
#include "kernels/routines/sparse_line.h"
#include "matrix.h"

cpg_status cpg_sparse_compress(cpg_sparse *a, int axis) {
  cpg_compressed *out = &a->compressed[axis];
  if (out->starts) return CPG_OK;
  if (a->multiple.base && a->multiple.base->compressed[axis].starts)
    return cpg_sparse_scale_lines(a, axis);
  CPG_TRY(cpg_sparse_list(a));
  cpg_csr csr = {.dtype = cpg_has_parts(a->values) ? CPG_COMPLEX128 : CPG_FLOAT64,
                 .rows = cpg_sparse_dim(a, axis),
                 .columns = cpg_sparse_dim(a, 1 - axis),
                 .count = cpg_sparse_count(a)};
  if (csr.rows >= INT32_MAX || csr.columns >= INT32_MAX || csr.count > INT32_MAX)
    return CPG_FAIL(CPG_ERROR_LIMIT, "the matrix is too large for 32-bit indices");
  cpg_scope s = cpg_open_scope();
  cpg_array *lines = CPG_IN(&s, cpg_sparse_indices, a, axis), *values = a->values;
  cpg_array *indices = CPG_IN(&s, cpg_sparse_indices, a, 1 - axis);
  if (axis == 0) {
    cpg_array *order = NULL;
    lines = cpg_in_sort(&s, lines, 0, false, &order);
    indices = cpg_in_take(&s, indices, 0, order);
    values = cpg_in_take(&s, values, 0, order);
  }
  cpg_array *starts =
      cpg_in_count_below(&s, lines, cpg_in_iota(&s, (cpg_shape){1, {csr.rows + 1}}));
  cpg_array *lengths = cpg_in_binary(&s, CPG_OP_wrap_minus, cpg_in_part(&s, starts, 0, 1, csr.rows),
                                     cpg_in_part(&s, starts, 0, 0, csr.rows));
  cpg_array *longest = cpg_in_reduce_all(&s, CPG_MAX, lengths);
  CPG_DO(&s, cpg_download(longest, CPG_INT64, &out->longest));

  void *data[3] = {NULL};
  starts = cpg_in_own_copy(&s, starts, CPG_INT32, &data[0]);
  indices = cpg_in_own_copy(&s, indices, CPG_INT32, &data[1]);
  values = cpg_in_own_copy(&s, values, csr.dtype, &data[2]);
  csr.starts = data[0];
  csr.indices = data[1];
  csr.values = data[2];
  if (s.status == CPG_OK)
    *out = (cpg_compressed){cpg_retain(starts), cpg_retain(indices), cpg_retain(values),
                            out->longest, .csr = csr};
  return cpg_close_scope(&s, NULL, NULL);
}

static void describe_offsets(cpg_job *job) {
  cpg_describe(job, 0, CPG_INT16, cpg_shape_of(job->in[1].array));
  cpg_describe(job, 1, CPG_BOOL, cpg_vector_shape(cpg_count(job->in[0].array) - 1));
}

static void run_offsets(cpg_scope *s, const cpg_job *job) {
  const cpg_word words[] = {{.in = job->in[0].data},
                            {.in = job->in[1].data},
                            {.out = job->out[0].data},
                            {.out = job->out[1].data}};
  CPG_RUN(s, cpg_line_offsets, cpg_count(job->in[0].array) - 1, words);
}

cpg_array *cpg_in_indices_for_product(cpg_scope *s, cpg_compressed *lines) {
  CPG_PRIMITIVE(narrow, "sparse_offsets", 0, 2, describe_offsets, run_offsets);
  enum { LEAST_COUNT = 1 << 22 };
  if (lines->csr.count >= LEAST_COUNT && !lines->tried_offsets) {
    lines->tried_offsets = true;
    cpg_scope in = cpg_open_inside(s);
    cpg_array *far = NULL;
    cpg_array *offsets = CPG_IN_CALL(&in, &narrow, NULL, &far, lines->starts, lines->indices);
    bool is_far = true;
    CPG_DO(&in, cpg_download(cpg_in_reduce_all(&in, CPG_ANY, far), CPG_BOOL, &is_far));
    const cpg_status status = cpg_close_scope(&in, offsets, is_far ? NULL : &lines->offsets);
    /* They change no bit, so it is no matter if there is no room for them. */
    if (status != CPG_ERROR_MEMORY) CPG_DO(s, status);
  }
  return lines->offsets ? lines->offsets : lines->indices;
}

static const void *upload_list(cpg_scope *s, cpg_dtype dtype, int64_t count, const void *host,
                               cpg_array **array) {
  const void *memory = NULL;
  *array = CPG_IN(s, cpg_upload, dtype, &(cpg_shape){1, {count}}, host);
  CPG_DO(s, cpg_data(*array, &memory));
  return memory;
}

cpg_status cpg_sparse_upload_rows(cpg_dtype dtype, int64_t rows, int64_t columns,
                                  const int32_t *starts, const int32_t *indices, const void *values,
                                  cpg_sparse **out) {
  CPG_TRY(cpg_sparse_check_size(rows, columns));
  if (cpg_real_dtype(dtype) != CPG_FLOAT64 || starts[rows] < 1)
    return CPG_FAIL(CPG_ERROR_ARGUMENT, "compressed rows must hold some doubles");
  cpg_compressed lines = {
      .csr = {.dtype = dtype, .rows = rows, .columns = columns, .count = starts[rows]}};
  for (int64_t row = 0; row < rows; row++)
    lines.longest = cpg_greatest(lines.longest, starts[row + 1] - starts[row]);
  cpg_scope s = cpg_open_scope();
  lines.csr.starts = upload_list(&s, CPG_INT32, rows + 1, starts, &lines.starts);
  lines.csr.indices = upload_list(&s, CPG_INT32, lines.csr.count, indices, &lines.indices);
  lines.csr.values = upload_list(&s, dtype, lines.csr.count, values, &lines.values);
  const cpg_sparse fields = {.rows = rows, .columns = columns, .compressed = {lines}};
  return cpg_close_with_matrix(&s, fields, out);
}

cpg_status cpg_sparse_list(cpg_sparse *a) {
  if (a->places) return CPG_OK;
  const cpg_compressed *lines = &a->compressed[0];
  cpg_scope s = cpg_open_scope();
  cpg_array *order = NULL;
  cpg_declare_bounds(lines->indices, 0, a->columns - 1);
  cpg_array *columns =
      cpg_in_cast(&s, cpg_in_sort(&s, lines->indices, 0, false, &order), CPG_INT64);
  cpg_array *ends = cpg_in_cast(&s, cpg_in_part(&s, lines->starts, 0, 1, a->rows), CPG_INT64);
  cpg_array *places = cpg_in_place(&s, CPG_IN(&s, cpg_search, ends, order), columns, a->rows);
  cpg_array *values = cpg_in_take(&s, lines->values, 0, order);
  if (cpg_is_complex(lines->csr.dtype)) values = CPG_IN(&s, cpg_keep_complex, values);
  cpg_sparse *listed = NULL;
  CPG_TRY(cpg_close_as_sparse(&s, a->rows, a->columns, places, values, &listed));
  a->places = cpg_retain(listed->places);
  a->values = cpg_retain(listed->values);
  cpg_sparse_release(listed);
  return CPG_OK;
}
