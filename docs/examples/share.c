/* Computes the sum of squares of some numbers, and lends the squares out through DLPack. */
#include <cpgpu.h>

#include <stdio.h>

static cpg_status lend(cpg_array *x) {
  cpg_dl_versioned *lent = NULL;
  CPG_TRY(cpg_to_dlpack(x, CPG_STREAM_UNKNOWN, &lent));
  printf("lent %lld elements of %d bits\n", (long long)lent->tensor.shape[0], lent->tensor.bits);
  lent->deleter(lent); /* as the borrower would, when it had finished */
  return CPG_OK;
}

int main(void) {
  const double numbers[] = {1, 2, 3, 4};
  const cpg_shape shape = {1, {4}};
  double total = 0;

  /* A scope owns the arrays that are made in it, and remembers the first failure. */
  cpg_scope s = cpg_open_scope();
  cpg_array *x = CPG_IN(&s, cpg_upload, CPG_FLOAT64, &shape, numbers);
  cpg_array *squares = cpg_in_binary(&s, CPG_OP_times, x, x);
  cpg_array *sum = cpg_in_reduce_all(&s, CPG_SUM, squares);
  CPG_DO(&s, lend(squares));
  if (cpg_close_and_read(&s, sum, CPG_FLOAT64, &total) != CPG_OK) {
    fprintf(stderr, "%s\n", cpg_last_error());
    return 1;
  }
  printf("the sum is %g\n", total);
  return 0;
}
