## [X, INFO] = cupyx.scipy.sparse.linalg.bicgstab (A, B, "x0", X0, "rtol", 1e-5, "atol", 0,
##     "maxiter", MAXITER, "M", M, "callback", F)
##
## Solve A * X = B by BiCGSTAB, for any square A.  The arguments are those of
## cupyx.scipy.sparse.linalg.cg.  INFO is -10 or -11 if the method breaks down.
##
## Example:
##   A = cupyx.scipy.sparse.diags ([-1 3 -1], [-1 0 1], [50 50]);
##   [x, info] = cupyx.scipy.sparse.linalg.bicgstab (A, cp.ones (50));

function [x, info] = bicgstab (A, b, varargin)
  if (__cpgpu_tape__ ("recording") && is_traced_system ("bicgstab", A, b))
    [x, info] = solver_traced ("bicgstab", A, b, varargin);
    return;
  endif
  [x, info] = solver_descent ("bicgstab", A, b, varargin);
endfunction
