## X = lsqr (A, B)
## [X, FLAG, RELRES, ITER, RESVEC, LSVEC] = lsqr (A, B, TOL, MAXIT, M1, M2, X0, ...)
##
## Make norm (B - A * X) least, by Paige and Saunders's method, on the host or the
## device.  A may have any shape.  It stops when that norm is at most TOL * norm (B),
## or when the residual is that nearly orthogonal to the columns of A.
##
## TOL is 1e-6 and MAXIT is min ([size(A), 20]), unless given.  The method works on
## A / (M1 * M2), and starts from X0.  A may be a function, where A (X, "notransp") is
## A * X and A (X, "transp") is A' * X.  M1 and M2 may be functions that solve in the
## same way.  Any further arguments are passed to them, before that word.
##
## FLAG is 0 on convergence, 1 after MAXIT iterations, 2 for a singular preconditioner,
## 3 on stagnation, and 4 if a number is not finite.  RELRES is the norm of the residual
## over that of B, and RESVEC has its norm from the start on.  LSVEC has, for each
## iteration, an estimate of norm (A' * (B - A * X)) / norm (A, "fro").
##
## Example:
##
##   A = gpuarray (sparse ([1 0; 1 1; 1 2]));
##   [x, flag] = lsqr (A, [1; 2; 4])
##
## See also: minres, pcg, mldivide.

function [x, flag, relres, iter, resvec, lsvec] = lsqr (varargin)
  problem = iterative_problem ("lsqr", varargin{:});
  scale = gather (norm (problem.b));
  x = zeros (size (problem.x0), "like", real (problem.b));
  flag = relres = iter = resvec = 0;
  lsvec = zeros (0, 1);
  if (scale != 0)
    [x, flag, resvec, lsvec] = iterate (problem, problem.tol * scale);
    iter = numel (lsvec);
    relres = gather (norm (problem.b - problem.multiply (x))) / scale;
  endif
  if (nargout < 2)
    report_iteration ("lsqr", flag, relres, iter, problem.tol);
  endif
endfunction

function [x, flag, resvec, lsvec] = iterate (problem, goal)
  x = problem.x0;
  u = problem.b - problem.multiply (x);
  resvec = phibar = double (gather (norm (u)));
  lsvec = zeros (0, 1);
  flag = 0;
  if (phibar <= goal)
    return;
  endif
  u /= phibar;
  back = struct ("precondition", problem.precondition_back);
  [v, usable] = __cpgpu_solvers__.try_preconditioner (back, problem.multiply_back (u));
  alpha = double (gather (norm (v)));
  if (! usable || ! isfinite (alpha) || alpha == 0)
    flag = merge (usable, 4 * (alpha != 0), 2);
    return;
  endif
  t = __cpgpu_solvers__.lsqr_start (x, u, phibar, v, alpha);
  rounding = eps (underlyingType (v));
  x = u = v = [];
  advance = @__cpgpu_solvers__.lsqr_step;
  [stalls, moved] = deal (0, Inf);

  flag = 1;
  while (flag == 1 && numel (lsvec) < problem.maxit)
    [t, found] = advance (t, problem);
    if (isempty (found))
      flag = 4;
      break;
    endif
    slope = t.alpha * abs (found.c);
    resvec(end+1,1) = t.phibar;
    lsvec(end+1,1) = t.phibar * (slope / t.frobenius);

    ## A step is judged with the next one's numbers, so that there is one wait.
    stalls = (stalls + 1) * (moved < rounding * found.x_norm);
    moved = abs (found.phi / found.rho) * found.w_norm;
    if (t.phibar <= goal || slope <= problem.tol * t.frobenius)
      flag = 0;
    elseif (stalls >= 3)
      flag = 3;
    endif
  endwhile
  x = t.x;
endfunction
