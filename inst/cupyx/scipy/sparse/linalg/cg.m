## [X, INFO] = cupyx.scipy.sparse.linalg.cg (A, B, "x0", X0, "rtol", 1e-5, "atol", 0,
##     "maxiter", MAXITER, "M", M, "callback", F)
##
## Solve A * X = B by conjugate gradients, for a Hermitian positive definite A.  It
## stops when the norm of the residual is below "atol", or "rtol" times that of B.
## INFO is then 0.  After MAXITER steps, by default 10 times the length of B, it is
## MAXITER.
##
## A, and the preconditioner M, which approximates its inverse, are matrices,
## LinearOperators or functions of a vector.  X0 is the start, which may be "Mb".  F is
## called with each iterate.
##
## Example:
##   A = cupyx.scipy.sparse.diags ([-1 3 -1], [-1 0 1], [50 50]);
##   [x, info] = cupyx.scipy.sparse.linalg.cg (A, cp.ones (50), "rtol", 1e-8);

function [x, info] = cg (A, b, varargin)
  if (__cpgpu_tape__ ("recording") && is_traced_system ("cg", A, b))
    [x, info] = solver_traced ("cg", A, b, varargin);
    return;
  endif
  [x, info] = solver_descent ("cg", A, b, varargin);
endfunction
