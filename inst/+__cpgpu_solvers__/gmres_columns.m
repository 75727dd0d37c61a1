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
    run = __cpgpu_solvers__.gmres_run (system, system.b(:,k), system.x0(:,k), restart, limit, tol);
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
