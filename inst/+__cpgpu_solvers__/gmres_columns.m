## Run gmres on each right-hand side of SYSTEM.  Octave's own function would keep
## the Krylov basis on the host; here only the small Hessenberg matrix is there.

function [x, flag, relres, iter, resvec] = gmres_columns (system, restart, tol, maxit, verbose)
  [n, count] = size (system.b);
  tol = merge (isempty (tol), 1e-6, tol);
  __cpgpu_solvers__.judge_tolerance ("gmres", tol);
  [restart, limit] = iteration_limits (n, restart, maxit);

  x = cell (1, count);
  [flag, relres, iter, resvec] = deal ([]);
  for k = 1:count
    run = solve (system, system.b(:,k), system.x0(:,k), restart, limit, tol);
    if (verbose)
      report (run, restart, n, tol);
    endif
    x{k} = run.x;
    flag(k) = run.flag;
    relres = [relres, run.relres];
    iter(k,:) = run.best;
    resvec(end+1:numel (run.history),1:k-1) = NaN;
    resvec(:,k) = postpad (run.history, max (rows (resvec), numel (run.history)), NaN, 1);
  endfor
  x = horzcat (x{:});
endfunction

## The length of a cycle, and the most steps in all.
function [restart, limit] = iteration_limits (n, restart, maxit)
  if (any ([restart(:); maxit(:)] <= 0))
    error ("gmres: MAXIT and RESTART must be positive integers");
  elseif (restart > n)
    warning ("RESTART is %d but it should be bounded by SIZE(A,2).\n Setting restart to %d. \n",
             restart, n);
    limit = n * max ([maxit, 1]);
  elseif (isempty (maxit))
    limit = min (n, 10 * merge (any (restart < n), restart, 1));
  elseif (isempty (restart))
    if (maxit > n)
      warning ("MAXIT is %d but it should be bounded by SIZE(A,2). \n Setting MAXIT to %d",
               maxit, n);
    endif
    limit = min (maxit, n);
  else
    limit = maxit * merge (restart == n && maxit <= n, 1, restart);
  endif
  restart = min ([restart, n]);
endfunction

function run = solve (system, b, x, restart, limit, tol)
  ## "best" and "last" are each a cycle and a step in it.
  run = struct ("x", b, "flag", 0, "relres", 0, "history", 0, "best", [0 0], "last", [1 0],
                "trivial", ! any (b != 0));
  if (run.trivial)
    return;
  endif
  run.x = x;
  [r, usable] = __cpgpu_solvers__.try_preconditioner (system, b - system.multiply (x));
  if (! usable)
    [run.flag, run.relres, run.history] = deal (2, 1, gather (norm (b)));
    return;
  endif
  residual = gather (norm (r));
  scale = gather (norm (system.precondition (b)));
  run.history = least = double (residual);
  run.flag = 1;
  V = r / residual;
  rounding = 8 * eps (underlyingType (r));
  orthonormalize = @__cpgpu_solvers__.orthonormalize;
  goes_on = limit > 0 && residual > tol * scale;

  ## An iterate is x + V * weights, and is formed only when it is needed.
  while (goes_on)
    [target, H, weights, best] = deal (double (residual), [], zeros (0, 1), []);
    extent = double (gather (norm (x)));
    for k = 1:restart
      if (k > columns (H))
        count = __cpgpu_solvers__.steps_ahead (system, run.history, tol * scale, 0);
        last = k - 1 + min ([count, restart - k + 1, floor(limit) + 1 - numel(run.history)]);
        if (columns (V) <= last)
          V = resize (V, rows (V), min (4 * last, restart + 1));
        endif
        v = V(:,k);
        parts = cell (3, last - k + 1);
        for j = k:last
          v = system.precondition (system.multiply (v));
          [v, parts(:,j-k+1)] = orthonormalize (v, V(:,1:j), []);
          V(:,j+1) = v;
        endfor
        H(1:last+1,k:last) = __cpgpu_solvers__.hessenberg_columns (parts);
      endif
      target(k+1,1) = 0;
      earlier = weights;
      weights = H(1:k+1,1:k) \ target;
      residual = norm (target - H(1:k+1,1:k) * weights);
      if (norm (weights - [earlier; 0]) <= rounding * (extent + norm (weights))
          && __cpgpu_solvers__.has_stalled (moved_by (x, V, weights), moved_by (x, V, earlier)))
        [run.flag, goes_on] = deal (3, false);
        break;
      endif

      run.last(2) = k;
      run.history(end+1,1) = residual;
      if (residual <= least)
        [best, run.best, least] = deal (weights, run.last, residual);
      endif
      goes_on = numel (run.history) <= limit && residual > tol * scale;
      if (! goes_on)
        break;
      endif
    endfor

    if (! isempty (best))
      run.x = moved_by (x, V, best);
    endif
    if (goes_on)
      if (numel (best) == numel (weights))
        x = run.x;
      else
        x = moved_by (x, V, weights);
      endif
      run.last = [run.last(1) + 1, 0];
      r = system.precondition (b - system.multiply (x));
      residual = gather (norm (r));
      V(:,1) = r / residual;
    endif
  endwhile

  run.relres = run.history(end) / scale;
  if (run.flag == 1 && run.relres <= tol)
    run.flag = 0;
  endif
endfunction

function x = moved_by (x, V, weights)
  if (! isempty (weights))
    x += V(:,1:numel (weights)) * weights;
  endif
endfunction

## Octave's messages, to the letter.
function report (run, restart, n, tol)
  if (run.trivial)
    printf ("The right hand side vector is all zero so gmres\n");
    printf ("returned an all zero solution without iterating.\n");
    return;
  endif
  when = merge (run.flag == 0, run.best, run.last);
  verb = merge (run.flag == 0, "converged", "stopped");
  if (restart == n)
    printf ("gmres %s at iteration %d ", verb, when(2));
    number = sprintf ("%d", run.best(2));
    stagnation = "at the desired tolerance %d because it stagnates\n";
  else
    printf ("gmres (%d) %s at outer iteration %d (inner iteration %d) ", restart, verb, when);
    number = sprintf ("%d(%d)", run.best);
    stagnation = "to the desired tolerance %dbecause it stagnates. \n";
  endif
  if (run.flag == 0)
    printf ("to a solution with relative residual %d \n", run.relres);
  else
    because = "to the desired tolerance %d because the ";
    reasons = {[because "maximum number of iterations was reached \n"], ...
               [because "preconditioner matrix is singular \n"], stagnation};
    printf (["without converging " reasons{run.flag}], tol);
    printf ("The iterated returned (number %s) has relative residual %d \n", number, run.relres);
  endif
endfunction
