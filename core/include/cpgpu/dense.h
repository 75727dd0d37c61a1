/* Dense factorisations and solvers. Each is a step of a scope, which owns all its results. Methods
 * are chosen as Octave chooses them. An argument is a matrix that `cpg_in_floating` gave, unless
 * its comment allows pages; those of one call have the same precision. */
#ifndef CPGPU_DENSE_H
#define CPGPU_DENSE_H

#include "scope.h"
#include "types.h"

/* `x` in the precision of the real type `precision`, narrowed, and of rank 2 or more. */
cpg_array *cpg_in_floating(cpg_scope *scope, cpg_array *x, cpg_dtype precision);
/* Transposes each page, and conjugates it if asked. */
cpg_array *cpg_in_transpose(cpg_scope *scope, cpg_array *x, bool conjugate);
/* The first rows and columns of each page, with zeros where there are too few. */
cpg_array *cpg_in_corner(cpg_scope *scope, cpg_array *x, int64_t rows, int64_t columns);
/* Real, in the precision of `like`. */
cpg_array *cpg_in_identity(cpg_scope *scope, int64_t rows, int64_t columns, const cpg_array *like);
/* Whether every element is finite. Waits. */
bool cpg_in_all_finite(cpg_scope *scope, cpg_array *x);

/* Solvers. They wait. */

typedef struct {
  bool zero_pivot;
  bool singular; /* to working precision */
  double rcond;  /* LAPACK's estimate in the 1-norm; set only if `singular`, or if asked for */
} cpg_conditioning;

/* `a \ b`. A matrix that is not square, or that has a zero pivot, gives the least-squares solution
 * of least norm. Only a square one is called singular. */
cpg_array *cpg_in_solve(cpg_scope *scope, cpg_array *a, cpg_array *b, cpg_conditioning *found);
/* If `a` is square and neither is empty, `*rcond` also gets what `cpg_in_rcond` would give. */
cpg_array *cpg_in_solve_with_rcond(cpg_scope *scope, cpg_array *a, cpg_array *b,
                                   cpg_conditioning *found, double *rcond);
/* These take a square matrix that is not empty. */
cpg_array *cpg_in_inverse(cpg_scope *scope, cpg_array *a, bool want_rcond, cpg_conditioning *found);
double cpg_in_rcond(cpg_scope *scope, cpg_array *a);
/* `rcond` may be NULL. As in Octave, it is zero for a triangular matrix. */
cpg_array *cpg_in_determinant(cpg_scope *scope, cpg_array *a, double *rcond);
/* That of the diagonal matrix with this diagonal, for each page. */
cpg_array *cpg_in_diagonal_determinant(cpg_scope *scope, cpg_array *diagonal);

/* Solves by LU for each square page of `a`, or inverts it if `b` is NULL. Pages broadcast. `*rcond`
 * gets each one's exact reciprocal condition in the 1-norm, or 0 if that is not finite. */
cpg_array *cpg_in_solve_pages(cpg_scope *scope, cpg_array *a, cpg_array *b, cpg_array **rcond);

/* By substitution with one triangle of a square `a`, or its adjoint. Neither is empty, and they
 * have the same pages. It checks nothing, and does not wait. */
cpg_array *cpg_in_triangular_solve(cpg_scope *scope, cpg_array *a, bool upper, bool adjoint,
                                   cpg_array *b);

/* Factorisations. */

typedef struct {
  cpg_array *packed;        /* U, with L below its diagonal */
  cpg_array *sources;       /* int64: the row of the matrix that each row of L * U is */
  cpg_array *targets;       /* the inverse of that permutation */
  cpg_array *pivots, *info; /* int32, as LAPACK leaves them; no `info` if there is a NaN */
} cpg_lu;

/* `a` may have pages, and is not empty. With one page, this waits. */
cpg_lu cpg_in_lu(cpg_scope *scope, cpg_array *a);

/* A column for each square page, whose product is its determinant: the pivots of LU, each negated
 * if it took an exchange of rows. `a` is not empty. */
cpg_array *cpg_in_signed_pivots(cpg_scope *scope, cpg_array *a);

/* Likewise not empty. Reads one triangle of each page. If any has `*failed`, as it is not positive
 * definite, the result means nothing. Waits. */
cpg_array *cpg_in_cholesky_pages(cpg_scope *scope, cpg_array *a, bool upper, bool *failed);
/* Reads one triangle. `*failed_at` is 0, or the order of the first leading minor that is not
 * positive: the result is then the factor of the one before. Waits. */
cpg_array *cpg_in_cholesky(cpg_scope *scope, cpg_array *a, bool upper, int64_t *failed_at);
/* `inv (r' * r)`, exactly Hermitian, from the upper triangle of `r`. */
cpg_array *cpg_in_cholesky_inverse(cpg_scope *scope, cpg_array *r);

typedef enum { CPG_NO_VECTORS, CPG_ECONOMY_VECTORS, CPG_ALL_VECTORS } cpg_vectors;

typedef struct {
  cpg_array *q, *r;
} cpg_qr;

/* With no vectors, `r` has the shape of `a`, and the scaled reflectors below its diagonal. `a` may
 * have pages if it is not empty. */
cpg_qr cpg_in_qr(cpg_scope *scope, cpg_array *a, cpg_vectors vectors);
/* The int64 order, as a row, in which QR with pivoting takes the columns. */
cpg_array *cpg_in_pivot_order(cpg_scope *scope, cpg_array *a);

/* The values are a column for each page. */
typedef struct {
  cpg_array *values, *left, *right;
} cpg_spectrum;

/* `a` may have pages. Fails with CPG_ERROR_ARGUMENT unless it is finite and converges. Waits. */
cpg_spectrum cpg_in_svd(cpg_scope *scope, cpg_array *a, cpg_vectors vectors);

typedef struct {
  bool right, left; /* which vectors are wanted; left ones need the right */
  bool unbalanced;
} cpg_eig_options;

/* These refuse what is empty, not square or not finite, and wait. `a` may have pages if all are
 * Hermitian; the values then rise. */
cpg_spectrum cpg_in_eig(cpg_scope *scope, cpg_array *a, cpg_eig_options options);
/* Refuses all but a Hermitian `a` and a positive definite `b`. */
cpg_spectrum cpg_in_definite_eig(cpg_scope *scope, cpg_array *a, cpg_array *b, bool vectors);

/* Functions of a matrix that is not empty. */

/* Singular values below `tolerance` count as zero. A tolerance of 0 asks for Octave's default. */
cpg_array *cpg_in_pseudo_inverse(cpg_scope *scope, cpg_array *a, double tolerance);
/* For a finite `p` above 1. It is an estimate, by Higham's method, unless `p` is 2. */
cpg_array *cpg_in_operator_norm(cpg_scope *scope, cpg_array *a, double p);
/* `a ^ power` for a square `a`, by repeated squaring. */
cpg_array *cpg_in_whole_power(cpg_scope *scope, cpg_array *a, uint32_t power);
/* `base ^ exponent`, where one is a square matrix and the other a scalar, by eigenvectors. */
cpg_array *cpg_in_spectral_power(cpg_scope *scope, cpg_array *base, cpg_array *exponent);

#endif
