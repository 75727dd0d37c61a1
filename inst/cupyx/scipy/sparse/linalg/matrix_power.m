## B = cupyx.scipy.sparse.linalg.matrix_power (A, POWER)
##
## A square sparse matrix to a whole power that is not negative: A ^ POWER.
##
## Example:
##   A = cupyx.scipy.sparse.diags ([-1 3 -1], [-1 0 1], [50 50]);
##   cupyx.scipy.sparse.linalg.matrix_power (A, 3).nnz

function B = matrix_power (A, power)
  B = sparse_object (sparse_of ("cupyx.scipy.sparse.linalg.matrix_power", A)) ^ power;
endfunction
