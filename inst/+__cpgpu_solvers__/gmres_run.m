## At most LIMIT steps of GMRES on one right-hand side B of SYSTEM, from X, in cycles of RESTART.
## Octave's gmres ends at a step that gains nothing, although a later one may: that HEEDS_STALLS.

function run = gmres_run (system, b, x, restart, limit, tol, heeds_stalls = true)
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
      if (heeds_stalls && norm (weights - [earlier; 0]) <= rounding * (extent + norm (weights))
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
