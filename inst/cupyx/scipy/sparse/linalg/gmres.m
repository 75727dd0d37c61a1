## [X, INFO] = cupyx.scipy.sparse.linalg.gmres (A, B, "x0", X0, "rtol", 1e-5, "atol", 0,
##     "restart", 20, "maxiter", MAXITER, "M", M, "callback", F, "callback_type", TYPE)
##
## Solve A * X = B by GMRES, for any square A, in at most MAXITER cycles of "restart"
## steps.  The other arguments and INFO are those of cupyx.scipy.sparse.linalg.cg.
## TYPE says what F is given:
##
##   "x"        the iterate, after each cycle
##   "pr_norm"  the preconditioned residual's norm over that of B, for each step
##   "legacy"   likewise, and MAXITER then counts steps.  This is the default
##
## Example:
##   A = cupyx.scipy.sparse.diags ([-1 3 -1], [-1 0 1], [50 50]);
##   [x, info] = cupyx.scipy.sparse.linalg.gmres (A, cp.ones (50), "restart", 10);

function [x, info] = gmres (A, b, varargin)
  if (__cpgpu_tape__ ("recording") && is_traced_system ("gmres", A, b))
    [x, info] = solver_traced ("gmres", A, b, varargin);
    return;
  endif
  name = "cupyx.scipy.sparse.linalg.gmres";
  [x0, rtol, atol, restart, maxiter, m, callback, type] = ...
    read_keywords (name, varargin, "x0", [], "rtol", 1e-5, "atol", 0, "restart", [], "maxiter", [],
                   "M", [], "callback", [], "callback_type", []);
  system = solver_system (name, A, b, x0, m, callback);
  n = rows (system.b);
  goal = max (solver_number (name, "atol", atol), solver_number (name, "rtol", rtol) * system.scale);
  restart = min (solver_count (name, "restart", restart, 20, 1), n);
  maxiter = solver_count (name, "maxiter", maxiter, 10 * n, 1);
  if (is_none (type))
    type = "legacy";
  endif
  one_of (name, "callback_type", type, {"x", "pr_norm", "legacy"});
  [x, info] = deal (system.b, 0);
  if (system.scale != 0)
    [x, info] = iterate (system, goal, restart, maxiter, merge (isempty (callback), "", type));
  endif
  x = system.result (x);
endfunction

## A cycle makes the preconditioned residual small, but the true one is judged.  So each aims to
## shrink its own by as much as the true one has yet to, and by more if that fell short before.
function [x, info] = iterate (system, goal, restart, maxiter, type)
  x = system.x0;
  r = system.b - system.multiply (x);
  [residual, start, whole] = norms_of (r, system.precondition (r), system.precondition (system.b));
  aim = whole * min (goal / system.scale, 1);
  most = 1;
  steps_left = merge (strcmp (type, "legacy"), maxiter, Inf);
  cycles = 0;
  while (residual > goal && start > 0 && cycles++ < maxiter && steps_left > 0)
    run = __cpgpu_solvers__.gmres_run (system, r, zeros (size (x), "gpuArray"), restart,
                                       min (restart, steps_left),
                                       min (max (aim / start, eps / 2), 1 - eps), false);
    steps_left -= numel (run.history) - 1;
    x += run.x;
    r = system.b - system.multiply (x);
    [residual, start] = norms_of (r, system.precondition (r));
    if (strcmp (type, "x"))
      system.callback (system.result (x));
    elseif (! isempty (type))
      for extent = run.history(2:end)'
        system.callback (extent / system.scale);
      endfor
    endif
    if (run.flag == 2 || isscalar (run.history))
      break;
    endif
    most = merge (run.flag == 0, max (most / 4, eps), min (1.5 * most, 1));
    aim = run.history(end) * min (most, goal / residual);
  endwhile
  info = merge (residual <= goal, 0, maxiter);
  if (isnan (residual))
    x += NaN;
  endif
endfunction

function varargout = norms_of (varargin)
  norms = cellfun (@norm, varargin, "UniformOutput", false);
  varargout = num2cell (__cpgpu__ ("collect", norms{:}));
endfunction
