/* What a sparse matrix is made of, and steps of a scope that its operations share. */
#ifndef CPG_SPARSE_MATRIX_H
#define CPG_SPARSE_MATRIX_H

#include "core/device/sparse.h"
#include "core/graph/steps.h"

/* The rows of a matrix or of its transpose, in the form that products and solvers read. */
typedef struct {
  cpg_array *starts, *indices, *values; /* NULL until it is first needed */
  int64_t longest;
  cpg_csr csr;
  void *on_host; /* a copy of the values, indices and starts, for deep triangles */
  bool tried_offsets;
  cpg_array *offsets; /* the indices less their lines, in 16 bits, or NULL */
} cpg_compressed;

typedef enum {
  CPG_STRUCTURE_UNKNOWN,
  CPG_STRUCTURE_DIAGONAL,
  CPG_STRUCTURE_LOWER,
  CPG_STRUCTURE_UPPER,
  CPG_STRUCTURE_OTHER /* also a triangle that is singular or not finite */
} cpg_sparse_structure;

/* A real matrix whose values are those of another, times or over a scalar. */
typedef struct {
  cpg_sparse *base; /* owned, until the matrix has lines of its own; NULL for any other matrix */
  cpg_operation operation;
  double scale;
  bool was_applied;
} cpg_multiple;

/* What solves have learnt of a square matrix. */
typedef struct {
  bool is_known, is_finite, is_hermitian; /* the last only with a positive diagonal */
  int64_t below, above;                   /* how far the elements reach from the diagonal */
  uint64_t pattern, values;               /* hashes; the second includes the first */
  cpg_array *row_sizes, *bands;           /* NULL until they are first needed */
  double least_row, greatest_row;
  enum { CPG_UNTRIED, CPG_SOUND, CPG_UNSOUND } as_tridiagonal;
} cpg_sparse_survey;

struct cpg_sparse {
  int64_t references, rows, columns;
  int64_t calls; /* how many of the references are those of pending calls */
  /* Traced values may be zero, unlike any others. */
  cpg_array *places, *values; /* NULL while there are only compressed rows */
  cpg_multiple multiple;

  /* The rest is worked out on first use. */
  cpg_compressed compressed[2]; /* by rows, and by columns */
  cpg_sparse_survey survey;
  cpg_sparse_structure structure;
  int64_t least_levels;      /* of a triangle */
  double smallest;           /* no magnitude is less; 0 if that is not known */
  cpg_sparse *transposes[2]; /* plain and conjugate */
  cpg_sparse *origin;        /* not owned: the matrix among whose `transposes` this is */
};

/* Makes sure of `a->compressed[axis]`. `a` stores something. */
cpg_status cpg_sparse_compress(cpg_sparse *a, int axis);
/* The indices for a fused product: offsets, for a large matrix whose elements lie near enough to
 * the diagonal. They make an eighth less to read. */
cpg_array *cpg_in_indices_for_product(cpg_scope *s, cpg_compressed *lines);
/* Does that for a multiple whose base has those lines. */
cpg_status cpg_sparse_scale_lines(cpg_sparse *a, int axis);

/* Whether some line is so long that a thread for each element of a product would wait for it. */
bool cpg_sparse_is_uneven(const cpg_compressed *lines, int64_t width);
/* The product with the matrix that is a call's input, which meets the lines along `axis`. */
void cpg_sparse_multiply_block(cpg_scope *s, const cpg_compressed *lines, int axis,
                               const cpg_job *call);

/* Numbers the elements of the columns `chosen` of a matrix, one column after another. */
typedef struct {
  cpg_array *ends, *shifts; /* of each choice: where it ends, and its position less its number */
  int64_t total;
} cpg_column_list;

/* Of each element of a list: which choice it belongs to, and its row and value. */
typedef struct {
  cpg_array *choices, *rows, *values;
} cpg_listed;

/* Waits. */
cpg_column_list cpg_in_list_columns(cpg_scope *s, const cpg_sparse *a, cpg_array *chosen);
cpg_listed cpg_in_expand(cpg_scope *s, const cpg_sparse *a, const cpg_column_list *list);

/* How many entries of the rising `table` are below each of `values`. */
static inline cpg_array *cpg_in_count_below(cpg_scope *s, cpg_array *table, cpg_array *values) {
  cpg_array *previous = cpg_in_with_int(s, CPG_OP_wrap_plus, values, -1);
  return CPG_IN(s, cpg_search, table, previous);
}

/* Each stored element's column less its row. */
static inline cpg_array *cpg_in_offsets(cpg_scope *s, const cpg_sparse *a) {
  cpg_array *rows = CPG_IN(s, cpg_sparse_indices, a, 0);
  return cpg_in_binary(s, CPG_OP_wrap_minus, CPG_IN(s, cpg_sparse_indices, a, 1), rows);
}

/* Logical values count as doubles. */
static inline cpg_array *cpg_in_numbers(cpg_scope *s, cpg_array *x) {
  return cpg_in_cast(s, x, CPG_FLOAT64);
}

typedef struct {
  cpg_array *places, *values;
} cpg_entries;

/* Sorts places below `end`, and makes one of each that repeats, as `cpg_sparse_assemble` does. A
 * sum depends only on its own terms. */
cpg_entries cpg_in_merged(cpg_scope *s, cpg_entries entries, int64_t end, bool add);

/* Closes the scope, and makes a matrix that holds the arrays of `fields`. */
cpg_status cpg_close_with_matrix(cpg_scope *s, cpg_sparse fields, cpg_sparse **out);
/* Closes the scope, and makes a matrix as `cpg_sparse_from_entries` does. */
cpg_status cpg_close_as_sparse(cpg_scope *s, int64_t rows, int64_t columns, cpg_array *places,
                               cpg_array *values, cpg_sparse **out);

#endif
