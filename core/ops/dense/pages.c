/* Calls of the back end on many pages, in pieces that its libraries take. */
#include <limits.h>

#include "core/ops/pieces.h"
#include "steps.h"

static cpg_matrices piece_of(const cpg_matrices *all, int64_t first, int64_t count) {
  cpg_matrices piece = *all;
  piece.data = cpg_page(all, (int)first);
  piece.pages = (int)count;
  return piece;
}

/* Libraries count the elements of a batch, and some its bytes, in an `int`. */
static int64_t most_pages(const cpg_matrices *a, int64_t most) {
  return cpg_greatest(1, cpg_least(most, INT_MAX / (int64_t)cpg_page_bytes(a)));
}

static void run_piece(cpg_scope *s, void *job, int64_t first, int64_t count) {
  const cpg_paged_call *call = job;
  const cpg_matrices a = piece_of(call->a, first, count);
  if (call->entry == CPG_PAGED_LU) {
    int *pivots = call->pivots + (size_t)first * cpg_diagonal_length(&a);
    s->status = CPG_LAUNCH_DENSE(lu(&a, pivots, call->info + first));
  } else if (call->entry == CPG_PAGED_CHOLESKY) {
    s->status = CPG_LAUNCH_DENSE(cholesky(&a, call->form.upper, call->info + first));
  } else if (call->entry == CPG_PAGED_SUBSTITUTE) {
    const cpg_matrices b = piece_of(call->b, first, count);
    s->status = CPG_LAUNCH_DENSE(substitute(&a, call->form, &b));
  } else if (call->entry == CPG_PAGED_SVD) {
    cpg_svd_outputs outputs = cpg_page_svd(&a, *call->svd, (int)first);
    s->status = CPG_LAUNCH_DENSE(svd(&a, &outputs, call->info + first));
    if (!cpg_stopped(s)) call->svd->right_adjoint = outputs.right_adjoint;
  } else {
    void *values = cpg_page_values(&a, call->values, (int)first);
    s->status = CPG_LAUNCH_DENSE(hermitian_eig(&a, call->vectors, values, call->info + first));
  }
}

/* Elimination needs no workspace to speak of. Jacobi's methods want one of their largest size for
 * each page, however small it is. That also keeps a piece within the 65535 blocks of a grid's
 * second axis. */
void cpg_in_paged(cpg_scope *s, cpg_paged_call call) {
  enum { MOST_PAGES = 1 << 20, MOST_WORK_BYTES = 255 << 20 };
  const bool eliminates = call.entry <= CPG_PAGED_SUBSTITUTE;
  const int64_t work =
      (int64_t)cpg_dtype_size(call.a->dtype) * CPG_MOST_JACOBI_ROWS * CPG_MOST_JACOBI_ROWS;
  int64_t most = most_pages(call.a, eliminates ? MOST_PAGES : MOST_WORK_BYTES / work);
  if (call.b) most = most_pages(call.b, most);
  cpg_in_pieces(s, run_piece, &call, call.a->pages, eliminates ? most : 1, most);
}
