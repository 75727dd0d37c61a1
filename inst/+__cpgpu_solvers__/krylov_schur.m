## The wanted eigenpairs of the operator of an eigen_problem, by Stewart's Krylov-Schur
## method, which for a Hermitian operator is Lanczos's with thick restarts.  The basis
## is on the device, and each restart waits once.
##
## FOUND has the values that converged, the most wanted first, and their eigenvectors as
## basis * vectors.  It is empty if the operator gave a number that is not finite.
##
## A Krylov space holds only one eigenvector of a repeated eigenvalue, but for rounding.
## So what has converged is locked, and the search begins anew beside it, until that
## finds nothing better.

function found = krylov_schur (problem)
  [n, k, p] = deal (problem.n, problem.k, problem.p);
  found = [];
  orthonormalize = @__cpgpu_solvers__.orthonormalize;
  apply = problem.apply;
  which = problem.which;
  [V, H, kept] = begin (problem, problem.v0);
  may_filter = (problem.hermitian && isempty (problem.weigh) && isempty (problem.sigma)
                && ! problem.is_tuned && ! strcmp (which, "sm"));
  is_filtered = false;
  locked = [];
  draws = 1;
  last_cycle = Inf;

  for cycle = 0:problem.maxit
    while (kept < p)
      v = V(:,kept+1);
      part = cell (3, p - kept);
      for j = kept+1:p
        [v, part(:,j-kept)] = orthonormalize (apply (v), V(:,1:j), problem.weigh);
        V(:,j+1) = v;
      endfor
      [part, is_closed] = __cpgpu_solvers__.hessenberg_columns (part);
      if (! all (isfinite (part(:))))
        return;
      endif
      H(:,kept+1:p) = part;
      closed = find (is_closed, 1);
      kept = [kept + closed, p](1);
      if (closed)
        H(kept+1,kept) = 0;
        V(:,kept+1) = new_direction (problem, V(:,1:kept), ++draws);
      endif
    endwhile

    T = H(1:p,:);
    if (problem.hermitian)
      T = tril (T, -1) + tril (T, -1)' + diag (real (diag (T)));
    endif
    [Y, ritz] = eig (T, "vector");
    order = by_preference (ritz, which, problem);
    [Y, ritz] = deal (Y(:,order), ritz(order));
    errors = abs (H(end,:) * Y)';
    wanted = k + splits_pair (ritz, k, problem);
    ## ARPACK asks more of a small eigenvalue than rounding allows, which shows if restarts are few.
    noise = merge (problem.maxit < 300, problem.tol * eps ^ (2/3),
                   eps * max (abs ([H(end); ritz(1:end * isempty (problem.sigma))])));
    converged = find (errors(1:wanted) <= max (problem.tol * abs (ritz(1:wanted)), noise));
    is_done = numel (converged) == wanted;
    if (is_done || isempty (locked))
      found = struct ("values", ritz(converged), "vectors", Y(:,converged), "basis", V(:,1:p),
                      "is_filtered", is_filtered);
    endif

    is_new = is_done && ! is_locked (ritz(1:k), locked, which, problem);
    if (is_done && (p == n || p < wanted + 4
                    || (! is_new && is_clear (ritz, errors, wanted, which))))
      break;
    elseif (cycle >= last_cycle)
      break;
    elseif (is_done && isinf (last_cycle))
      ## With an operator that is noisier than the tolerance, the search beside them never settles.
      last_cycle = 300 + 10 * k * (cycle + 1);
    endif
    if (may_filter && ! is_done && isempty (locked))
      filtered = __cpgpu_solvers__.chebyshev_filter (apply, ritz, errors, k, which);
      if (! isempty (filtered))
        [V, H, kept] = begin (problem, V(:,1:p) * sum (Y(:,1:k), 2));
        [apply, which, may_filter, is_filtered] = deal (filtered, "la", false, true);
        continue;
      endif
    endif

    kept = merge (is_new, wanted, count_to_keep (wanted, numel (converged), problem));
    [Q, S] = invariant_part (T, Y, ritz, kept, which, problem);
    kept = columns (Q);
    H = [S, zeros(kept, p - kept); H(end,:) * Q * ! is_new, zeros(1, p - kept); zeros(p - kept, p)];
    V = [V(:,1:p) * Q, V(:,p+1), zeros(n, p - kept, "gpuArray")];
    if (is_new)
      locked = ritz(1:k);
      V(:,kept+1) = new_direction (problem, V(:,1:kept), ++draws);
    endif
  endfor

  if (found.is_filtered && ! isempty (found.values))
    found = without_filter (found, problem);
  endif
endfunction

## A shift may lie so near an eigenvalue that the rounding of its part drowns all the others.  So
## each start goes through the operator once, and is then that part, which later vectors lack.
function [V, H, kept] = begin (problem, v)
  if (isempty (v))
    v = scattered (problem.n, 1);
  endif
  v = gpuarray (v);
  v /= norm (v);
  if (! isempty (problem.sigma))
    v = problem.apply (v);
    v /= norm (v);
  endif
  if (! isempty (problem.weigh))
    v /= sqrt (abs (v' * problem.weigh (v)));
  endif
  V = [v, zeros(problem.n, problem.p, "gpuArray")];
  [H, kept] = deal (zeros (problem.p + 1, problem.p), 0);
endfunction

function v = new_direction (problem, basis, seed)
  v = __cpgpu_solvers__.orthonormalize (scattered (problem.n, seed), basis, problem.weigh);
  if (! isempty (problem.sigma))
    v = __cpgpu_solvers__.orthonormalize (problem.apply (v), basis, problem.weigh);
  endif
endfunction

## Numbers with no pattern, the same on every run.
function v = scattered (n, seed)
  modulus = 67108859;
  v = mod ((gpuarray (1):n)' * 48271 + seed * 69621, modulus);
  for round = 1:2
    v = mod (v .* v + seed, modulus);
  endfor
  v = v / modulus - 0.5;
endfunction

function score = merit (values, which, problem)
  switch (which)
    case {"lm", "sm"}
      score = abs (values);
    case {"li", "si"}
      score = merge (strcmp (problem.kind, "real"), abs (imag (values)), imag (values));
    otherwise
      score = real (values);
  endswitch
  score *= merge (which(1) == "s", -1, 1);
endfunction

## The sort is stable, so conjugates stay together.
function order = by_preference (values, which, problem)
  [~, order] = sort (abs (values), "descend");
  [~, within] = sort (merit (values(order), which, problem), "descend");
  order = order(within);
  if (strcmp (which, "be"))
    order = [order, flipud(order)]'(1:numel (order))';
  endif
endfunction

function yes = splits_pair (ritz, count, problem)
  yes = strcmp (problem.kind, "real") && sum (sign (imag (ritz(1:count)))) != 0;
endfunction

## Whether the RITZ values are as good as the LOCKED ones, and no better.
function yes = is_locked (ritz, locked, which, problem)
  yes = (! isempty (locked)
         && all (abs (merit (ritz, which, problem) - merit (locked, which, problem))
                 <= 100 * problem.tol * abs (locked)));
endfunction

## Whether the best of the other values is known well enough to be none of the wanted ones.
function yes = is_clear (ritz, errors, wanted, which)
  others = wanted + (1:1 + strcmp (which, "be"));
  distances = min (abs (ritz(others) - ritz(1:wanted).'), [], 2);
  yes = all (errors(others) <= max (distances / 10, sqrt (eps) * max (abs (ritz(1:wanted)))));
endfunction

## ARPACK keeps more vectors as more converge.  More still are better, but what the user
## has tuned should end as it does on the host.
function count = count_to_keep (wanted, converged, problem)
  room = problem.p - wanted;
  count = wanted + min (max (converged, floor (room / 3) * ! problem.is_tuned), floor (room / 2));
  if (count == 1)
    count = merge (problem.p >= 6, floor (problem.p / 2), min (2, problem.p - 1));
  endif
endfunction

## Orthonormal Q and S, with T * Q = Q * S, for about the COUNT most wanted eigenvalues.
function [Q, S] = invariant_part (T, Y, ritz, count, which, problem)
  if (problem.hermitian)
    [Q, S] = deal (Y(:,1:count), diag (ritz(1:count)));
    return;
  endif
  [Q, S] = schur (T);
  ## ordeig squares its numbers.
  values = ordeig (S / max (norm (S, 1), realmin ()));
  order = by_preference (values, which, problem);
  if (splits_pair (values(order), count, problem))
    count += merge (count + 1 < rows (T), 1, -1);
  endif
  chosen = false (size (order));
  chosen(order(1:count)) = true;
  [Q, S] = ordschur (Q, S, chosen);
  [Q, S] = deal (Q(:,1:count), S(1:count,1:count));
endfunction

## The filter has the operator's eigenvectors, but other values.
function found = without_filter (found, problem)
  found.basis *= found.vectors;
  images = arrayfun (@(k) problem.apply (found.basis(:,k)), 1:columns (found.basis),
                     "UniformOutput", false);
  T = gather (found.basis' * [images{:}]);
  [Y, values] = eig ((T + T') / 2, "vector");
  order = by_preference (values, problem.which, problem);
  [found.values, found.vectors] = deal (values(order), Y(:,order));
endfunction
