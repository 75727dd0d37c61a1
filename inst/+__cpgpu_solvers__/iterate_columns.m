## Run pcg or bicgstab on all the right-hand sides of SYSTEM together, so that the
## matrices are read once a step.  A column leaves the work when it stops.
##
## The device runs some steps ahead, and the host then judges them as Octave would
## have.  A method advances the state S, each of whose fields has a column for each
## right-hand side, and gives its iterates X.  The rest have a row for each iterate:
##
##   RESIDUAL  its norm
##   BROKEN    the method broke down before it
##   LAST      the method cannot go on from it
##   CHANGE    two pages: the sums of the squares of its step, and of itself

function [x, flag, relres, iter, resvec] = iterate_columns (name, system, tol, maxit, verbose)
  [n, count] = size (system.b);
  tol = merge (isempty (tol), 1e-6, tol);
  maxit = merge (isempty (maxit), min (n, 20), maxit);
  is_pcg = strcmp (name, "pcg");
  if (is_pcg)
    __cpgpu_solvers__.judge_tolerance (name, tol);
  endif
  advance = merge (is_pcg, @__cpgpu_solvers__.conjugate_steps, @__cpgpu_solvers__.stabilized_steps);
  parts = 2 - is_pcg;

  scale = gather (norm (system.b, "columns"));
  if (count == 1 && scale == 0)
    x = merge (is_pcg, system.b, zeros (n, 1, "gpuArray"));
    [flag, relres, iter, resvec] = deal (0);
    if (verbose)
      printf ("The right hand side vector is all zero so %s \n", name);
      printf ("returned an all zero solution without iterating.\n");
    endif
    return;
  endif
  x = system.x0;
  if (any (scale == 0))
    x(:,scale == 0) = 0;
  endif
  r = system.b - system.multiply (x);
  resvec = least = double (gather (norm (r, "columns")));
  goal = double (tol * scale);
  goes_on = merge (is_pcg, @gt, @ge);
  going = find (goes_on (least, goal) & scale != 0 & maxit > 0);

  flag = double (scale != 0);
  if (! (is_pcg && isempty (going)))
    [z, usable] = __cpgpu_solvers__.try_preconditioner (system, r);
    if (! usable)
      flag *= 2;
      going = [];
    endif
  endif
  if (! isempty (going))
    s = __cpgpu_solvers__.first_state (system, is_pcg, x, r, z, least, going);
    s = only_columns (s, going);
  endif
  precision = underlyingType (r);
  bytes = parts * sizeof (r);
  clear r z;

  iter = zeros (1, count);
  taken = 0;
  while (! isempty (going))
    steps = __cpgpu_solvers__.steps_ahead (system, resvec(1:parts:end,going), goal(going), bytes);
    start = {s.x};
    steps = min (steps, ceil (maxit - taken / parts));
    [s, X, residual, broken, last, change] = advance (s, system, steps, tol);
    ends = ! goes_on (residual, goal(going));
    if (! is_pcg)
      ends(1:2:end,:) = residual(1:2:end,:) <= goal(going);
    endif
    ends(end,:) |= taken + numel (X) >= parts * maxit;
    ## A sum of squares may have left the range, so norms decide.
    doubtful = change(:,:,1) <= 4 * eps ^ 2 * change(:,:,2) + realmin (precision);

    stays = true (size (going));
    resvec(taken+2:taken+1+numel (X),:) = NaN;
    for j = 1:numel (going)
      column = going(j);
      good = numel (X);
      for k = find (broken(:,j) | last(:,j) | ends(:,j) | doubtful(:,j))'
        if (broken(k,j))
          flag(column) = 4;
        elseif (doubtful(k,j)
                && __cpgpu_solvers__.has_stalled (X{k}(:,j), [start, X(:)']{k+1-parts}(:,j)))
          flag(column) = 3;
        elseif (last(k,j))
          flag(column) = 4;
        elseif (! ends(k,j))
          continue;
        endif
        good = k - broken(k,j);
        stays(j) = false;
        break;
      endfor
      resvec(taken+2:taken+1+good,column) = residual(1:good,j);
      lowest = min ([least(column); residual(1:good,j)]);
      best = find (residual(1:good,j) == lowest, 1, "last");
      if (best)
        least(column) = lowest;
        iter(column) = (taken + best) / parts;
        if (count == 1)
          x = X{best};
        else
          x(:,column) = X{best}(:,j);
        endif
      endif
      recorded(column) = taken + good;
    endfor
    taken += numel (X);
    X = [];
    going = going(stays);
    if (! all (stays))
      resvec = resvec(1:max (recorded)+1,:);
    endif
    if (any (stays))
      s = only_columns (s, find (stays));
    endif
  endwhile

  if (count > 1)
    [x, scale] = deal (cast (x, precision), double (scale));
  endif
  relres = merge (scale == 0, 0, least ./ scale);
  if (is_pcg && any (flag == 2))
    relres = double (flag == 2);
  endif
  flag(flag == 1 & relres <= tol) = 0;
  if (verbose && count == 1)
    report (name, flag, (numel (resvec) - 1) / parts, iter, relres, tol);
  elseif (verbose)
    printf ("%s converged for %d of %d right-hand sides; the largest relative residual is %g\n",
            name, nnz (flag == 0), count, max (relres));
  endif
endfunction

function s = only_columns (s, kept)
  if (numel (kept) < columns (s.x))
    s = structfun (@(field) field(:,kept), s, "UniformOutput", false);
  endif
endfunction

## Octave's messages, to the letter.
function report (name, flag, taken, best, relres, tol)
  if (strcmp (name, "pcg"))
    success = "pcg converged at iteration %d with relative residual %d\n";
    failure = ["pcg stopped at iteration %d without converging to the desired tolerance %d ", ...
               "because %s\nThe %s returned (number %d) has relative residual %d%s\n"];
    reasons = {"the maximum number of iteration was reached, ", ...
               "the preconditioned matrix is singular.", "of stagnation. ", ...
               "the (preconditioned) matrix is not positive definite. "};
    [taken, noun, ending] = deal (taken + 1, merge (flag == 4, "iterate", "iterated"),
                                  merge (flag == 3, ".", " "));
  else
    success = "bicgstab converged at iteration %i to a solution with relative residual %e\n";
    failure = ["bicgstab stopped at iteration %i without converging to the desired tolerance ", ...
               "%e\nbecause %s.\nThe %s returned (number %i) has relative residual %e%s"];
    reasons = {"the maximum number of iterations was reached", ...
               "the preconditioner matrix is singular", "the method stagnated", ...
               "the method can't continue"};
    [noun, ending] = deal ("iterate", "\n");
  endif
  if (flag == 0)
    printf (success, best, relres);
  else
    printf (failure, taken, tol, reasons{flag}, noun, best, relres, ending);
  endif
endfunction
