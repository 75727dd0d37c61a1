## lsqr and minres.  The oracle for each iterate is the least residual over a Krylov space.

%!shared R, S, b, places
%! R = [gallery("tridiag", 12, 1, 4, 2); sparse(1:5, 2:2:10, 1:5, 5, 12)];
%! S = gallery ("poisson", 4) - 2.5 * speye (16) + spdiags ((1:16)' / 9, 0, 16, 16);
%! b = sin (1:17)';
%! places = {@(x) x, @gpuarray};

%!function x = best_in_space (A, b, apply, start, count, weight = 1)
%!  K = start / norm (start);
%!  for k = 2:count
%!    K = orth ([K, apply(K)])(:,1:k);
%!  endfor
%!  x = K * ((weight * A * K) \ (weight * b));
%!endfunction

%!function y = either_way (x, A, word)
%!  y = merge (strcmp (word, "transp"), {A'}, {A}){1} * x;
%!endfunction

%!test
%! for to = places
%!   for A = {R, full(R + 1i * fliplr (R))}
%!     A = A{1};
%!     [x, flag, relres, iter, resvec, lsvec] = lsqr (to{1} (A), b, 1e-12, 4);
%!     want = best_in_space (A, b, @(x) A' * (A * x), A' * b, 4);
%!     assert ({flag, iter, size(lsvec), isgpuarray(x)}, {1, 4, [4 1], isgpuarray(to{1} (1))});
%!     assert ({gather(x), relres, resvec([1 5])},
%!             {want, norm(b - A * want) / norm(b), [norm(b); norm(b - A * want)]}, 1e-12);
%!     [x, flag] = lsqr (to{1} (A), b, 1e-12, 50);
%!     assert ({gather(x), flag}, {A \ b, 0}, 1e-10);
%!   endfor
%!   [x, flag] = lsqr (R', to{1} (b(1:12)), 1e-12, 50);
%!   assert ({gather(x), flag}, {pinv(full (R')) * b(1:12), 0}, 1e-10);
%!   [x, flag, ~, iter] = lsqr (to{1} (R), b, 1e-10, 5, 2 * speye (12), chol (R' * R), ones (12, 1));
%!   assert ({gather(x), flag, iter}, {R \ b, 0, 1}, 1e-10);
%!   [x, flag] = lsqr (@either_way, to{1} (single (b)), 1e-5, 50, [], [], [], full (R));
%!   assert ({gather(x), flag}, {single(R \ b), 0}, 1e-4);
%!   assert (nthargout (2, @lsqr, to{1} (R), b, [], [], zeros (12)), 2);
%!   assert (nthargout (2, @lsqr, to{1} (R), NaN * b), 4);
%!   assert (nthargout (2, @lsqr, to{1} (R), b, 0, 99) != 1);
%!   assert (gather (nthargout (1, 2, @lsqr, to{1} (R), 0 * b)), zeros (12, 1));
%! endfor

%!test
%! c = b(1:16);
%! M = spdiags (1 + mod (1:16, 3)', 0, 16, 16);
%! for to = places
%!   for A = {S, full(S + 1i * (triu (S, 1) - tril (S, -1)))}
%!     A = A{1};
%!     [x, flag, relres, iter, resvec] = minres (to{1} (A), c, 1e-12, 4);
%!     want = best_in_space (A, c, @(x) A * x, c, 4);
%!     assert ({gather(x), flag, iter, relres * norm(c), resvec(5)},
%!             {want, 1, 4, norm(c - A * want), norm(c - A * want)}, 1e-12);
%!     [~, ~, ~, ~, resvec] = minres (to{1} (A), c, 1e-12, 4, M);
%!     want = best_in_space (A, c, @(x) M \ (A * x), M \ c, 4, inv (sqrt (M)));
%!     assert (resvec(5), norm (c - A * want), 1e-12);
%!     [x, flag] = minres (@(x, A) A * x, to{1} (c), 1e-11, 50, sqrt (M), @(x, ~) sqrt (M) \ x, c, A);
%!     assert ({gather(x), flag}, {A \ c, 0}, 1e-8);
%!   endfor
%!   P = S + 3 * speye (16);
%!   for given = {[], M}
%!     assert (nthargout (6, @minres, to{1} (P), c, 1e-12, 5, given{1}),
%!             nthargout (5, @pcg, P, c, 1e-12, 5, given{1}), 1e-12);
%!   endfor
%!   assert (nthargout (2, @minres, to{1} (S), c, [], [], zeros (16)), 2);
%!   assert (nthargout (2, @minres, to{1} (S), c, 0, 99), 3);
%!   assert (nthargout (2, @minres, to{1} (S), c, [], [], -M), 5);
%!   assert (nthargout (2:4, @minres, to{1} (speye (16)), 1e-200 * c), {0, 0, 1}, 1e-15);
%! endfor

## A singular system with no solution still has a least residual.
%!test
%! A = gallery ("poisson", 4);
%! A -= diag (sum (A, 2));
%! c = b(1:16) + 1;
%! [x, flag, relres] = minres (gpuarray (A), c, 1e-9, 80);
%! assert (flag != 0);
%! assert ([relres, gather(norm (c - A * x)) / norm(c)], [1 1] * sum (c) / 4 / norm (c), 1e-7);

%!test
%! A = gpuarray (gallery ("poisson", 30));
%! c = rand (900, 1, "gpuArray");
%! for solver = {@lsqr, @minres}
%!   [~, ~] = solver{1} (A, c, 1e-12, 1);
%!   [counts, ~, flag] = counted (solver{1}, A, c, 1e-12, 20);
%!   assert (flag == 1 && counts.waits <= 26 && counts.bytes_downloaded < 8 * 900);
%! endfor

%!assert (evalc ("x = minres (eye (2), [1; 0]);"), "minres converged at iteration 1, with relative residual 0\n")
%!assert (strfind (evalc ("x = lsqr (R, b, [], 1);"), "because it reached the most iterations"))
%!error <lsqr: needs at least A and B> lsqr (1)
%!error <lsqr: B must be a numeric column> lsqr (R, b')
%!error <lsqr: A must be a matrix with as many rows> lsqr (R', b)
%!error <lsqr: A must be a matrix or a function> lsqr ({1}, b)
%!error <minres: A must be a square matrix> minres (R, b)
%!error <lsqr: TOL must be> lsqr (R, b, -1)
%!error <lsqr: MAXIT must be> lsqr (R, b, [], 1.5)
%!error <lsqr: M2 must be 12 by 12> lsqr (R, b, [], [], [], 1)
%!error <lsqr: X0 must be a column vector of 12> lsqr (R, b, [], [], [], [], b)
