## [X, INFO] = cupyx.scipy.sparse.linalg.minres (A, B, "x0", X0, "rtol", 1e-5,
##     "shift", 0, "maxiter", MAXITER, "M", M, "callback", F, "show", false, "check", false)
##
## Solve (A - shift * I) * X = B by least residuals, for a Hermitian A that need not be
## definite.  It stops when the residual is at most "rtol" times norm (A) * norm (X),
## or that nearly orthogonal to the columns of A.  M must be positive definite, and
## MAXITER is by default 5 times the length of B.  "check" tests that A and M are
## Hermitian, and "show" prints how it ended.  See cupyx.scipy.sparse.linalg.cg for the
## rest.
##
## Example:
##   A = cupyx.scipy.sparse.diags ([-1 3 -1], [-1 0 1], [50 50]);
##   [x, info] = cupyx.scipy.sparse.linalg.minres (A, cp.ones (50), "shift", 2.5);

function [x, info] = minres (A, b, varargin)
  if (__cpgpu_tape__ ("recording") && is_traced_system ("minres", A, b))
    [x, info] = solver_traced ("minres", A, b, varargin);
    return;
  endif
  name = "cupyx.scipy.sparse.linalg.minres";
  [x0, rtol, shift, maxiter, m, callback, show, check] = ...
    read_keywords (name, varargin, "x0", [], "rtol", 1e-5, "shift", 0, "maxiter", [], "M", [],
                   "callback", [], "show", false, "check", false);
  system = solver_system (name, A, b, x0, m, callback);
  shift = solver_number (name, "shift", shift, -Inf);
  if (shift != 0)
    multiply = system.multiply;
    system.multiply = @(x) multiply (x) - shift * x;
  endif
  rtol = solver_number (name, "rtol", rtol);
  maxiter = solver_count (name, "maxiter", maxiter, 5 * rows (system.b));
  [x, info, steps] = deal (system.b, 0, 0);
  if (system.scale != 0)
    if (check)
      require_hermitian (name, "A", system.multiply, system);
      require_hermitian (name, '"M"', system.precondition, system);
    endif
    [x, info, steps] = iterate (name, system, rtol, maxiter);
  endif
  if (show)
    printf ("minres: info is %d after %d iterations\n", info, steps);
  endif
  x = system.result (x);
endfunction

function require_hermitian (name, what, f, system)
  image = f (system.b);
  both = gather ([image' * image, system.b' * f(image)]);
  if (abs (diff (both)) > abs (both(1)) * cbrt (cp.finfo (system.dtype).eps))
    error ("%s: %s is not Hermitian", name, what);
  endif
endfunction

## The tests are those of Paige and Saunders's own program.
function [x, info, steps] = iterate (name, system, rtol, maxiter)
  [x, info, steps] = deal (system.x0, 0, 0);
  r = system.b - system.multiply (x);
  z = system.precondition (r);
  squared = gather (real (r' * z));
  if (squared < 0)
    error ('%s: "M" is not positive definite', name);
  elseif (squared == 0)
    return;
  endif
  first = sqrt (squared);
  t = __cpgpu_solvers__.minres_start (x, r, z, first, 1);
  r = z = [];
  advance = @__cpgpu_solvers__.minres_step;
  [extent, earlier, pivots] = deal (0, first, [Inf, 0]);
  while (steps < maxiter)
    [t, found] = advance (t, system, @(~) []);
    if (found.flag == 5)
      error ('%s: "M" is not positive definite', name);
    elseif (found.flag)
      [x, info] = deal (NaN (size (x), "gpuArray"), maxiter);
      return;
    endif
    steps++;
    x = t.x;
    if (! isempty (system.callback))
      system.callback (system.result (x));
    endif
    extent = norm ([extent, found.alpha, earlier, found.beta]);
    earlier = found.beta;
    pivots = [min(pivots(1), found.gamma), max(pivots(2), found.gamma)];
    scale = extent * gather (norm (x));
    errors = [t.phibar / scale, hypot(found.gbar, t.dbar) / extent];
    if (found.beta == 0 || any (errors <= rtol) || scale * eps >= first
        || pivots(2) >= pivots(1) * 0.1 / eps)
      return;
    elseif (steps == maxiter)
      info = maxiter;
    elseif (any (1 + errors <= 1))
      return;
    endif
  endwhile
endfunction
