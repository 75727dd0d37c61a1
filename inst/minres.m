## X = minres (A, B)
## [X, FLAG, RELRES, ITER, RESVEC, RESVECCG] = minres (A, B, TOL, MAXIT, M1, M2, X0, ...)
##
## Solve A * X = B, by Paige and Saunders's method of least residuals, on the host or
## the device.  A is symmetric or Hermitian, and need not be definite.  It stops when
## norm (B - A * X) is at most TOL * norm (B).
##
## TOL is 1e-6 and MAXIT is min (rows (B), 20), unless given.  The preconditioner
## M1 * M2 is positive definite, and X0 is the start.  A may be a function that
## multiplies, and M1 and M2 functions that solve.  Any further arguments are passed
## to them.
##
## FLAG is 0 on convergence, 1 after MAXIT iterations, 2 for a singular preconditioner,
## 3 on stagnation, 4 if a number is not finite, and 5 for a preconditioner that is not
## positive definite.  X is the best iterate, ITER its number, and RELRES the norm of its
## residual over that of B.  RESVEC has the residual's norm from the start on, and
## RESVECCG what that would be with conjugate gradients.
##
## Example:
##
##   A = gpuarray (gallery ("poisson", 10) - speye (100));
##   [x, flag] = minres (A, ones (100, 1), 1e-8, 100);
##
## See also: lsqr, pcg, gmres.

function [x, flag, relres, iter, resvec, resveccg] = minres (varargin)
  problem = iterative_problem ("minres", varargin{:});
  if (nargin <= 7 && isnumeric (varargin{1}) && __cpgpu_tape__ ("traced", varargin{1:2}))
    varargin(end+1:7) = {[]};
    [x, flag, relres, iter, resvec, resveccg] = ...
      __cpgpu_solvers__.iterate_traced ("minres", @minres, varargin{1:2}, varargin(3:4),
                                        varargin(5:6), varargin{7});
    if (nargout < 2)
      report_iteration ("minres", flag, relres, iter, problem.tol);
    endif
    return;
  endif
  scale = gather (norm (problem.b));
  x = zeros (size (problem.x0), "like", real (problem.b));
  flag = relres = iter = resvec = resveccg = 0;
  if (scale != 0)
    [x, flag, iter, resvec, resveccg, safe] = iterate (problem, problem.tol * scale);
    relres = residual_norm (problem, x) / scale;
    for other = {safe.x, problem.x0; safe.iter, 0}
      if (flag != 0 && other{2} < iter && ! (relres <= resvec(other{2}+1) / scale))
        [x, iter] = other{:};
        relres = residual_norm (problem, x) / scale;
      endif
    endfor
  endif
  if (nargout < 2)
    report_iteration ("minres", flag, relres, iter, problem.tol);
  endif
endfunction

function extent = residual_norm (problem, x)
  extent = gather (norm (problem.b - problem.multiply (x)));
endfunction

## The residual r is kept in units of its first norm, so that no square leaves the range.
##
## If there is no solution, the iterates grow without bound once the residual is least, and
## the recurrence does not show it.  SAFE is the one whose residual A shrinks most.
function [best, flag, iter, resvec, resveccg, safe] = iterate (problem, goal)
  best = x = problem.x0;
  safe = struct ("x", x, "iter", 0, "shrinkage", 1);
  r = problem.b - problem.multiply (x);
  resvec = resveccg = unit = double (gather (norm (r)));
  flag = iter = 0;
  if (unit <= goal)
    return;
  endif
  r /= unit;
  [z, usable] = __cpgpu_solvers__.try_preconditioner (problem, r);
  squared = double (gather (real (r' * z)));
  flag = [2 * ! usable, 4 * ! isfinite(squared), 5 * (squared <= 0), 1];
  flag = flag(find (flag, 1));
  t = __cpgpu_solvers__.minres_start (x, r, z, sqrt (squared), unit);
  advance = @__cpgpu_solvers__.minres_step;
  rounding = eps (underlyingType (r));
  progress = [1; 0];
  largest = stalls = 0;

  while (flag == 1 && numel (resvec) <= problem.maxit)
    ## The last step's progress comes with this one's numbers, so that there is one wait.
    if (problem.is_preconditioned)
      also = @(next) [progress; [sumsq(r); real(r' * next); sumsq(next)]];
    else
      also = @(~) progress;
    endif
    phibar = t.phibar;
    cosine = t.c;
    [t, found] = advance (t, problem, also);
    if (found.flag)
      flag = found.flag;
      break;
    endif
    news = found.also;
    largest = max (largest, hypot (found.alpha, found.beta));
    shrinkage = hypot (found.gbar, cosine * found.beta) / largest;
    if (shrinkage < safe.shrinkage)
      safe = struct ("x", x, "iter", numel (resvec) - 1, "shrinkage", shrinkage);
    endif
    if (found.gamma == 0)
      flag = 4;
      break;
    endif
    x = t.x;
    progress = [abs(found.distance) * norm(t.w); norm(x)];
    s = t.s;
    if (problem.is_preconditioned)
      share = phibar * t.c / found.gamma;
      resveccg(end+1,1) = unit * sqrt (news(5)) * phibar / abs (found.gbar);
      resvec(end+1,1) = unit * sqrt (max ([s^4, -2 * s^2 * share, share^2] * news(3:5), 0));
      r = s^2 * r - share * found.next;
    else
      resveccg(end+1,1) = unit * found.beta * phibar / abs (found.gbar);
      resvec(end+1,1) = unit * phibar * s;
    endif

    ## The recurrence goes on falling after the true residual has ceased to.
    if (resvec(end) <= goal)
      resvec(end) = residual_norm (problem, x);
    endif
    if (resvec(end) <= resvec(iter+1))
      [best, iter] = deal (x, numel (resvec) - 1);
    endif
    stalls = (stalls + 1) * (news(1) < rounding * news(2));
    if (resvec(end) <= goal)
      flag = 0;
    elseif (stalls >= 3 || found.beta == 0)
      flag = 3;
    endif
  endwhile
endfunction
