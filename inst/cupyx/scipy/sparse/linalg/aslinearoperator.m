## OP = cupyx.scipy.sparse.linalg.aslinearoperator (A)
##
## A sparse or dense matrix as a LinearOperator.
##
## Example:
##   cupyx.scipy.sparse.linalg.aslinearoperator ([1 2; 3 4]).rmatvec ([1 1])

function op = aslinearoperator (A)
  op = operator_object (operator_of ("cupyx.scipy.sparse.linalg.aslinearoperator", A));
endfunction
