/* The product of two sparse matrices. Where columns are short, a thread merges each of its own.
 * Otherwise it lists its terms, sorts them by place and adds them, which takes some 80 bytes a
 * term, and so is done in batches of whole columns. */
#include "core/ops/pieces.h"
#include "kernels/routines/sparse_merge.h"
#include "matrix.h"

enum { FEWEST_TERMS = 64, MOST_TERMS = 1 << 25 };

typedef struct {
  const cpg_sparse *a, *b;
  cpg_array *ends; /* of the terms of each element of `b` */
  int64_t terms;
  int64_t done; /* the elements of `b` that batches have taken */
  CPG_LIST(cpg_array *) places, values;
} product;

/* The terms of `a` times the elements of `b` at the positions from `start` to `end - 1`. */
static cpg_entries list_terms(cpg_scope *outer, const cpg_sparse *a, const cpg_sparse *b,
                              int64_t start, int64_t end) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  cpg_array *own = cpg_in_part(s, b->places, 0, start, end - start);
  const cpg_column_list list =
      cpg_in_list_columns(s, a, cpg_in_with_int(s, CPG_OP_floor_modulus, own, b->rows));
  const cpg_listed terms = cpg_in_expand(s, a, &list);
  cpg_array *positions = cpg_in_with_int(s, CPG_OP_wrap_plus, terms.choices, start);
  cpg_array *columns =
      cpg_in_with_int(s, CPG_OP_floor_divide, cpg_in_take(s, b->places, 0, positions), b->rows);
  cpg_array *products =
      cpg_in_binary(s, CPG_OP_times, cpg_in_take(s, b->values, 0, positions), terms.values);
  cpg_array *places = cpg_in_also(outer, cpg_in_place(s, terms.rows, columns, a->rows));
  return (cpg_entries){places, cpg_in_result_of(outer, s, products)};
}

/* The position in `b` that ends the column in which term number `term` arises. */
static int64_t end_of_batch(cpg_scope *outer, const product *p, int64_t term) {
  const cpg_sparse *b = p->b;
  int64_t end = cpg_sparse_count(b);
  if (term >= p->terms) return end;
  cpg_scope s = cpg_open_inside(outer);
  cpg_array *number = cpg_in_int64(&s, term), *rows = cpg_in_int64(&s, b->rows);
  cpg_array *place = cpg_in_take(&s, b->places, 0, CPG_IN(&s, cpg_search, p->ends, number));
  cpg_array *next =
      cpg_in_place(&s, rows, cpg_in_binary(&s, CPG_OP_floor_divide, place, rows), b->rows);
  outer->status = cpg_close_and_read(&s, cpg_in_count_below(&s, b->places, next), CPG_INT64, &end);
  return end;
}

static cpg_status keep_batch(product *p, cpg_array *places, cpg_array *values) {
  if (!CPG_PUSH(p->places, places)) return CPG_FAIL_HOST_MEMORY();
  if (!CPG_PUSH(p->values, values)) return p->places.count--, CPG_FAIL_HOST_MEMORY();
  cpg_retain(places);
  cpg_retain(values);
  return CPG_OK;
}

static void multiply_batch(cpg_scope *s, void *job, int64_t first, int64_t count) {
  product *p = job;
  const int64_t end = end_of_batch(s, p, first + count);
  if (cpg_stopped(s) || end == p->done) return;
  cpg_entries sums = list_terms(s, p->a, p->b, p->done, end);
  sums = cpg_in_merged(s, sums, p->a->rows * p->b->columns, true);
  /* Stored now, or they would keep all the terms alive. */
  CPG_DO(s, cpg_evaluate(sums.places));
  CPG_DO(s, cpg_evaluate(sums.values));
  CPG_DO(s, keep_batch(p, sums.places, sums.values));
  if (!cpg_stopped(s)) p->done = end;
}

/* Lets go of the parts at once, to leave room for the next list. */
static cpg_array *joined(cpg_scope *s, int count, cpg_array **parts) {
  cpg_array *whole = CPG_IN(s, cpg_concatenate, 0, count, parts);
  CPG_DO(s, cpg_evaluate(whole));
  for (int k = 0; k < count; k++) cpg_release(parts[k]);
  free((void *)parts);
  return whole;
}

static cpg_status sort_terms(const cpg_sparse *a, const cpg_sparse *b, cpg_sparse **out) {
  cpg_scope s = cpg_open_scope();
  const cpg_column_list list = cpg_in_list_columns(&s, a, CPG_IN(&s, cpg_sparse_indices, b, 0));
  if (list.total == 0) {
    const cpg_shape none = {1, {0}};
    cpg_array *values = CPG_IN(&s, cpg_zeros, CPG_FLOAT64, &none);
    return cpg_close_as_sparse(&s, a->rows, b->columns, cpg_in_iota(&s, none), values, out);
  }
  product p = {.a = a, .b = b, .terms = list.total};
  CPG_TRY(cpg_close_scope(&s, list.ends, &p.ends));
  s = cpg_open_scope();
  cpg_in_pieces(&s, multiply_batch, &p, p.terms, FEWEST_TERMS, MOST_TERMS);
  cpg_release(p.ends);
  cpg_array *places = joined(&s, p.places.count, p.places.items);
  cpg_array *values = joined(&s, p.values.count, p.values.items);
  return cpg_close_as_sparse(&s, a->rows, b->columns, places, values, out);
}

/* Where a pass of the merge writes. With no `totals`, `places` gets the count of each column. */
typedef struct {
  const void *totals;
  void *places, *values;
  int64_t longest; /* of the columns if they are in tiles, or else 0 */
} merge_output;

static void merge_pass(cpg_scope *s, const cpg_sparse *a, const cpg_sparse *b, merge_output to) {
#define BOTH(types)                                                                                \
  { CPG_ROUTINE(cpg_merge_few_##types), CPG_ROUTINE(cpg_merge_many_##types) }
  static const cpg_routine routines[2][2][2] = {{BOTH(f64_f64), BOTH(f64_c128)},
                                                {BOTH(c128_f64), BOTH(c128_c128)}};
#undef BOTH
  const cpg_csr *x = &a->compressed[1].csr, *y = &b->compressed[1].csr;
  const cpg_word words[] = {{.in = x->starts},  {.in = x->indices}, {.in = x->values},
                            {.in = y->starts},  {.in = y->indices}, {.in = y->values},
                            {.i64 = a->rows},   {.in = to.totals},  {.out = to.places},
                            {.out = to.values}, {.i64 = to.longest}};
  const bool many = b->compressed[1].longest > CPG_FEW_WAYS;
  CPG_IN_ROUTINE(s, &routines[cpg_is_complex(x->dtype)][cpg_is_complex(y->dtype)][many], b->columns,
                 words);
}

static cpg_status merge_through_tiles(const cpg_sparse *a, const cpg_sparse *b, cpg_dtype dtype,
                                      int64_t longest, merge_output to) {
  const int64_t room = cpg_divide_up(b->columns, CPG_TILE_COLUMNS) * CPG_TILE_COLUMNS * longest;
  cpg_scope s = cpg_open_scope();
  merge_output tiles = {.totals = to.totals, .longest = longest};
  tiles.places = cpg_in_scratch(&s, CPG_INT64, room);
  tiles.values = cpg_in_scratch(&s, dtype, room);
  merge_pass(&s, a, b, tiles);
  const cpg_word words[] = {
      {.in = to.totals},    {.i64 = longest},     {.i64 = 1 + cpg_is_complex(dtype)},
      {.in = tiles.places}, {.in = tiles.values}, {.out = to.places},
      {.out = to.values}};
  CPG_RUN(&s, cpg_leave_tiles, b->columns * longest, words);
  return cpg_close_scope(&s, NULL, NULL);
}

static cpg_array *new_list(cpg_scope *s, cpg_dtype dtype, int64_t count, void **data) {
  if (cpg_stopped(s)) return NULL;
  return cpg_scope_keep(s, cpg_new_stored(dtype, &(cpg_shape){1, {count}}, &s->made, data));
}

static cpg_status merge_columns(const cpg_sparse *a, const cpg_sparse *b, cpg_sparse **out) {
  enum { LEAST_TILED = 1 << 16 };
  cpg_scope s = cpg_open_scope();
  merge_output to = {0};
  cpg_array *counts = new_list(&s, CPG_INT64, b->columns, &to.places);
  merge_pass(&s, a, b, to);
  cpg_array *totals = CPG_IN(&s, cpg_scan, CPG_WRAPPING_SUM, counts, 0);
  cpg_array *last = cpg_in_part(&s, totals, 0, b->columns - 1, 1);
  cpg_array *both = cpg_in_joined(&s, 0, last, cpg_in_reduce(&s, CPG_MAX, counts, 0));
  int64_t found[2] = {0};
  CPG_DO(&s, cpg_download(both, CPG_INT64, found));
  const int64_t count = found[0], longest = found[1];

  const cpg_dtype dtype =
      cpg_has_parts(a->values) || cpg_has_parts(b->values) ? CPG_COMPLEX128 : CPG_FLOAT64;
  cpg_sparse fields = {.rows = a->rows, .columns = b->columns};
  fields.places = new_list(&s, CPG_INT64, count, &to.places);
  fields.values = new_list(&s, dtype, count, &to.values);
  CPG_DO(&s, cpg_data(totals, &to.totals));
  /* Tiles change no bit, so it is no matter if there is no room for them. */
  const bool tiled = !cpg_stopped(&s) && count >= LEAST_TILED && longest > 1 &&
                     b->columns * longest <= 2 * count &&
                     merge_through_tiles(a, b, dtype, longest, to) == CPG_OK;
  if (!tiled && count > 0) merge_pass(&s, a, b, to);
  fields.values = CPG_IN(&s, cpg_let_narrow, fields.values);
  CPG_DO(&s, cpg_narrow(fields.values));
  CPG_DO(&s, cpg_evaluate(fields.values));
  return cpg_close_with_matrix(&s, fields, out);
}

/* Compressed columns take memory for the empty ones too. */
static bool suits_columns(const cpg_sparse *a) {
  const int64_t count = cpg_sparse_count(a);
  return count > 0 && a->columns / 4 <= count &&
         cpg_greatest(count, cpg_greatest(a->rows, a->columns)) < INT32_MAX;
}

cpg_status cpg_sparse_product(const cpg_sparse *a, const cpg_sparse *b, cpg_sparse **out) {
  /* The others wait for the thread with the most terms, which a large product can afford. */
  enum { USUAL_TERMS = 1024, ELEMENTS_PER_TERM = 1024 };
  if (a->columns != b->rows) return CPG_FAIL(CPG_ERROR_SHAPE, "the inner lengths differ");
  CPG_TRY(cpg_sparse_check_size(a->rows, b->columns));
  /* Those steps have rules. */
  if (cpg_is_traced(a->values) || cpg_is_traced(b->values)) return sort_terms(a, b, out);
  if (!suits_columns(a) || !suits_columns(b) || cpg_sparse_count(b) > CPG_MANY_WAYS * b->columns)
    return sort_terms(a, b, out);
  /* What a matrix keeps is no part of its value. */
  CPG_TRY(cpg_sparse_compress((cpg_sparse *)b, 1));
  const int64_t ways = b->compressed[1].longest;
  if (ways > CPG_MANY_WAYS) return sort_terms(a, b, out);
  CPG_TRY(cpg_sparse_compress((cpg_sparse *)a, 1));
  const bool is_even =
      ways * a->compressed[1].longest <= USUAL_TERMS + cpg_sparse_count(b) / ELEMENTS_PER_TERM;
  return (is_even ? merge_columns : sort_terms)(a, b, out);
}
