## [X, INFO] = solver_descent (NAME, A, B, OPTIONS)
##
## cupyx.scipy.sparse.linalg.cg, or bicgstab.  They take the steps of Octave's solvers, several for
## each wait, and judge them by SciPy's rules: the last iterate stands, and only the residual, the
## count or a division by zero ends the run.

function [x, info] = solver_descent (name, a, b, options)
  caller = ["cupyx.scipy.sparse.linalg." name];
  [x0, rtol, atol, maxiter, m, callback] = ...
    read_keywords (caller, options, "x0", [], "rtol", 1e-5, "atol", 0, "maxiter", [], "M", [],
                   "callback", []);
  system = solver_system (caller, a, b, x0, m, callback);
  goal = max (solver_number (caller, "atol", atol),
              solver_number (caller, "rtol", rtol) * system.scale);
  maxiter = solver_count (caller, "maxiter", maxiter, 10 * rows (system.b));
  [x, info] = deal (system.b, 0);
  if (system.scale != 0)
    [x, info] = iterate (system, strcmp (name, "cg"), max (goal, pow2 (-1074)), maxiter);
  endif
  x = system.result (x);
endfunction

function [x, info] = iterate (system, is_cg, goal, maxiter)
  [x, info] = deal (system.x0, 0);
  r = system.b - system.multiply (x);
  history = gather (norm (r));
  if (history < goal || maxiter == 0)
    return;
  endif
  s = __cpgpu_solvers__.first_state (system, is_cg, x, r, zeros (0, 1), history, 1);
  advance = merge (is_cg, @__cpgpu_solvers__.conjugate_steps, @__cpgpu_solvers__.stabilized_steps);
  parts = 2 - is_cg;
  bytes = parts * sizeof (r);
  r = [];
  info = maxiter;
  while (rows (history) <= maxiter)
    steps = min (__cpgpu_solvers__.steps_ahead (system, history, goal, bytes),
                 maxiter + 1 - rows (history));
    [s, X, residual, broken, last] = advance (s, system, steps, 0);
    history = [history; residual(parts:parts:end)];
    met = residual < goal;
    ## SciPy looks at a residual only as the next step begins.
    met(end) &= rows (history) <= maxiter;
    if (is_cg)
      broken(:) = false;
    endif
    stop = find (met | broken | last | isnan (residual), 1);
    if (! isempty (system.callback))
      for k = parts:parts:[stop, numel(X)](1)
        system.callback (system.result (X{k}));
      endfor
    endif
    if (isempty (stop))
      x = X{end};
      X = [];
      continue;
    endif
    ## A half step that breaks down gives no iterate.
    x = [{x}, X(:)']{stop + 1 - (broken(stop) && mod (stop, 2))};
    if (met(stop))
      info = 0;
    elseif (last(stop) || broken(stop))
      info = merge (last(stop), -10, -11);
    endif
    break;
  endwhile
endfunction
