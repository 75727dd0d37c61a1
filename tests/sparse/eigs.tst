## eigs and svds.

%!shared S, N, C, H, B
%! n = 24;
%! S = spdiags ([ones(n, 1) / 9, ((1:n)' - 12.3) .* (1 + (1:n)' / 200), ones(n, 1) / 9], -1:1, n, n);
%! N = S + spdiags (ones (n, 1) / 5, 1, n, n);
%! C = N + 1i * spdiags (3 * sin (1:n)', 0, n, n);
%! H = S + 1i * (triu (S, 1) - tril (S, -1));
%! B = full (spdiags (ones (n, 1) * [1 4 1], -1:1, n, n));

## ARPACK starts from random numbers, which decide whether an imaginary part rounds to zero.
%!function as_host (f, inputs, varargin)
%!  rand ("state", 1);
%!  assert_as_host (f, inputs, "types", "keep", "norm", 500, "device", 1, varargin{:});
%!endfunction

%!function assert_pairs (A, B, varargin)
%!  given = [merge(isscalar (B), {{}}, {{B}}){1}, varargin];
%!  [V, D, flag] = eigs (gpuarray (A), given{:});
%!  assert (isgpuarray (V) && isgpuarray (D) && flag == 0);
%!  [V, D] = gather (V, D);
%!  [~, want] = eigs (A, given{:});
%!  assert (typeinfo (D), typeinfo (want));
%!  order = merge (issymmetric (A), @(x) x, @(x) sort (round (1e6 * x)));
%!  assert (order (diag (D)), order (diag (want)), 1e-12);
%!  assert (A * V, B * V * D, 1e-12);
%!  assert (diag (V' * B * V), ones (columns (V), 1), 1e-12);
%!endfunction

%!test
%! as_host (@eigs, {{S}, {S, 3, "LA"}, {S, 3, "sa"}, {S, 3, "be"}, {full(S), 3, "sm"}, {full(S), 2, 3.3}, ...
%!                  {N, 3}, {N, 2, "sr"}, {full(N), 3, 3.3}, {full(N), 2, 1 + 1i}, {C, 3}, {C, 2, "lr"}, ...
%!                  {H, 3, "sr"}, {full(S), B, 3}, {full(N), B, 2, "sm"}, {single(full (S)), 1}, ...
%!                  {full(S), chol(B), 2, "lm", struct("cholB", true)}, {S(1:6,1:6)}, {0 * S, 2}},
%!          "result", "any");

%!test
%! for which = {"lm", "sa"}
%!   assert_pairs (S, 1, 4, which{1});
%! endfor
%! assert_pairs (full (S), B, 3, 0.5);
%! assert_pairs (C, 1, 3);
%! rotations = kron (spdiags ((1:12)', 0, 12, 12), [1 0.3; -0.3 1]);
%! assert_pairs (rotations, 1, 4);
%! assert_pairs (rotations, 1, 2, "li");
%! assert (abs (gather (eigs (gpuarray (1e200 * rotations), 2))), 1e200 * abs (12 + [3.6i; 3.6i]), -1e-13);

## The device is chosen by what the function has captured, or by the start.
%!test
%! A = gpuarray (S);
%! options = struct ("issym", true);
%! [counts, values] = counted (@eigs, @(x) A * x, 24, 3, "sa", options);
%! assert (isgpuarray (values) && counts.fallbacks == 0);
%! assert (gather (values), eigs (S, 3, "sa"), 1e-12);
%! options = struct ("isreal", false, "v0", gpuarray (1:24));
%! values = eigs (@(x) full (C) \ x, 24, 2, "sm", options);
%! assert (isgpuarray (values));
%! assert (gather (values), eigs (C, 2, "sm"), 1e-12);

%!test
%! as_host (@eigs, {{S, 3, "lr"}, {N, 3, "la"}, {S, 3, "no"}, {S, 0}, {S(:,2:end)}, {S, 3, "lm", 1}, ...
%!                  {S, 3, "lm", struct("p", 2)}, {S, 3, "lm", struct("v0", 1)}, {full(S), -B, 3}});

%!warning <of the 4 requested eigenvalues converged>
%! [V, D, flag] = eigs (gpuarray (S), 4, "la", struct ("p", 6, "maxit", 1));
%! assert (flag == 1 && isnan (D(4,4)) && all (isnan (V(:,4))));

## Repeated eigenvalues, also where rounding would never find the second.
%!test
%! assert (gather (eigs (gpuarray (kron (speye (3), S)), 4, "la")), eigs (S, 2, "la")([1 1 1 2]), 1e-12);
%! start = struct ("v0", [ones(24, 1); zeros(24, 1)]);
%! assert (gather (eigs (gpuarray (kron (speye (2), N)), 2, "lr", start)), eigs (N, 1, "lr")([1; 1]), 1e-11);
%! assert (gather (eigs (gpuarray (speye (24)), 3)), ones (3, 1), 1e-14);

## A shift at an eigenvalue, but for rounding, leaves the others their digits.
%!test
%! A = gallery ("poisson", 5) / 3;
%! A -= diag (sum (A, 2));
%! for shift = [1e-13, 1e-8]
%!   assert_pairs (A + diag (sparse (1e-15 * (1:25))), sparse (blkdiag (B, 4)), 4, -shift);
%! endfor

## A positive diagonal does not make a matrix definite.
%!test
%! banded = @(middle) spdiags (ones (24, 1) * [1 middle 1], -1:1, 24, 24);
%! as_host (@eigs, {{S, banded(1.9), 2}, {S, banded(2), 2}}, "result", "any");

## Eigenvalues this close are filtered.
%!test
%! A = gpuarray (gallery ("poisson", 24));
%! line = 2 - 2 * cos ((1:24) * pi / 25);
%! want = sort ((line + line')(:));
%! [counts, V, D] = counted (@eigs, A, 6);
%! assert (gather (diag (D)), want(end:-1:end-5), 1e-13);
%! assert (gather (norm (A * V - V * D, 1)) < 1e-11);
%! assert (counts.waits < 40 && counts.bytes_downloaded < 8 * 576 * 20);
%! assert (gather (eigs (A, 3, "sa")), want(1:3), 1e-13);

%!test
%! rand ("state", 1);
%! first = {eigs(gpuarray (S), 2), rand()};
%! rand ("state", 1);
%! eigs (S, 2);
%! assert (rand (), first{2});
%! assert (gather (eigs (gpuarray (S), 2)), gather (first{1}));

%!test
%! as_host (@svds, {{N, 3}, {full(N(:,1:15)), 2}, {C(1:15,:), 2}});
%! [U, D, V, flag] = svds (gpuarray (N(1:15,:)), 2);
%! assert ({gather(N(1:15,:) * V), flag}, {gather(U * D), false}, 1e-12);
