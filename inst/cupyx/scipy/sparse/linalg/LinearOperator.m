## A = cupyx.scipy.sparse.linalg.LinearOperator (SHAPE, MATVEC, "rmatvec", RMATVEC,
##     "matmat", MATMAT, "dtype", DTYPE, "rmatmat", RMATMAT)
##
## A matrix that is known only by its products, for the solvers of this module.  MATVEC
## is a function that multiplies a vector, and RMATVEC does so by the adjoint.  MATMAT
## and RMATMAT take several columns at once.  Without DTYPE, MATVEC is called once to
## learn it.
##
## A has the attributes shape, dtype, T and H, and the methods matvec, rmatvec, matmat,
## rmatmat and dot.  It multiplies arrays, and sums, products and powers of operators
## are operators.
##
## Example:
##   A = cupyx.scipy.sparse.linalg.LinearOperator ([3 3], @(x) cp.cumsum (x));
##   A * cp.ones (3)

function A = LinearOperator (varargin)
  name = "cupyx.scipy.sparse.linalg.LinearOperator";
  [shape, matvec, rmatvec, matmat, dtype, rmatmat] = ...
    read_keywords (name, varargin, "shape", [], "matvec", [], "rmatvec", [], "matmat", [],
                   "dtype", "", "rmatmat", []);
  A = operator_object (operator_from (name, sparse_shape (name, shape), dtype,
                                      {matvec, rmatvec, matmat, rmatmat}, "int8"));
endfunction
