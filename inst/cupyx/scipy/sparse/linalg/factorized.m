## SOLVE = cupyx.scipy.sparse.linalg.factorized (A)
##
## A function that solves A * X = B for a vector or matrix B.  The factors of A are
## made once solves would repay them, and are then kept.  A singular matrix gives NaN,
## with a warning.
##
## Example:
##   A = cupyx.scipy.sparse.diags ([-1 3 -1], [-1 0 1], [50 50]);
##   solve = cupyx.scipy.sparse.linalg.factorized (A);
##   x = solve (cp.ones (50));

function solve = factorized (A)
  name = "cupyx.scipy.sparse.linalg.factorized";
  m = sparse_of (name, A);
  if (! issquare (m.engine))
    error ("%s: A must be square, but has the shape %s", name, mat2str (m.shape));
  endif
  solve = @(b) solver_direct (name, m, b);
endfunction
