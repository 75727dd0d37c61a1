## pcg, bicgstab and gmres, and their relatives.

%!shared P, N, b, W
%! P = gallery ("poisson", 6);
%! N = P + spdiags (ones (36, 1) / 2, 1, 36, 36);
%! b = sin (1:36)';
%! W = load (file_in_loadpath ("west0479.mat")).west0479;

## The numeric arguments that are not scalars go to the device.
%!function args = on_device (args)
%!  moved = cellfun ("isnumeric", args) & cellfun ("numel", args) > 1;
%!  args(moved) = cellfun (@gpuarray, args(moved), "UniformOutput", false);
%!endfunction

%!function flag = assert_same_run (solver, varargin)
%!  [want{1:5}] = solver (varargin{:});
%!  [got{1:5}] = solver (on_device (varargin){:});
%!  assert (isgpuarray (got{1}));
%!  [x, flag, relres, iter, resvec] = gather (got{:});
%!  assert ({flag, iter}, want([2 4]));
%!  assert (x, want{1}, 1e-9 * norm (want{1}));
%!  assert (relres, want{3}, 1e-9);
%!  assert (resvec, want{5}, 1e-9 * want{5}(1));
%!endfunction

%!function assert_same_message (solver, varargin)
%!  rounded = @(text) regexprep (text, 'residual \S+', "residual");
%!  want = evalc ("x = solver (varargin{:});");
%!  assert (rounded (evalc ("x = solver (on_device (varargin){:});")), rounded (want));
%!  assert (! isempty (want));
%!endfunction

%!function y = device_product (x, A)
%!  assert (isgpuarray (x) && iscolumn (x));
%!  y = A * x;
%!endfunction

%!test
%! L = ichol (P);
%! assert (assert_same_run (@pcg, P, b, 1e-8, 50), 0);
%! assert (assert_same_run (@pcg, full (P), b, 1e-8, 3), 1);
%! assert (assert_same_run (@pcg, P, b * (1 + 2i), 1e-8, 50, L, L', b), 0);
%! assert (assert_same_run (@pcg, @(x) P * x, b, 1e-8, 50, @(x) x / 4), 0);
%! assert (assert_same_run (@pcg, -P, b), 4);
%! assert (assert_same_run (@pcg, P, 0 * b), 0);

%!test
%! [~, ~, ~, ~, resvec, eigest] = pcg (P, b, 1e-8, 50);
%! [~, ~, ~, ~, got, estimate] = pcg (gpuarray (P), b, 1e-8, 50);
%! assert ({gather(got), gather(estimate)}, {resvec, eigest}, 1e-9);

%!test
%! [L, U] = ilu (N);
%! assert (assert_same_run (@bicgstab, N, b, 1e-6, 50), 0);
%! assert (assert_same_run (@bicgstab, N, b, 1e-8, 2), 1);
%! assert (assert_same_run (@bicgstab, N + 1i * speye (36), b, 1e-8, 50, L, U), 0);
%! assert (assert_same_run (@bicgstab, "circshift", [b(1:35); 0], 1e-8, 1, @(x, ~) x, @(x, ~) x, [], 1), 1);

%!test
%! [L, U] = ilu (N);
%! assert (assert_same_run (@gmres, N, b), 1);
%! assert (assert_same_run (@gmres, N, b, [], 1e-8, 36), 0);
%! assert (assert_same_run (@gmres, N, b, 5, 1e-6), 0);
%! assert (assert_same_run (@gmres, N, b, 3, 1e-8, 2, [], [], b), 1);
%! assert (assert_same_run (@gmres, N, b, 36, 1e-8, 4), 1);
%! assert (assert_same_run (@gmres, N + 1i * speye (36), b, 4, 1e-8, 20, L, U), 0);
%! assert (assert_same_run (@gmres, @(x) N * x, b, 6, 1e-8, 20, @(x) L \ x, @(x) U \ x), 0);
%! assert (assert_same_run (@gmres, N, b, [], [], [], @(x) error ("unusable")), 2);
%! assert (assert_same_run (@gmres, speye (4)(:,[2:4 1]), [1; 0; 0; 0], 2), 3);
%! assert (assert_same_run (@gmres, N, 0 * b), 0);

%!test
%! [x, flag] = gmres (gpuarray (single (full (N))), single (b), 10, 1e-4);
%! assert ({underlyingType(x), flag}, {"single", 0});
%! assert (gather (x), single (N \ b), 1e-3);

%!test
%! assert_same_message (@pcg, P, b, 1e-3);
%! assert_same_message (@bicgstab, N, b, 1e-8, 2);
%! for restart = {[], 2}
%!   assert_same_message (@gmres, N, b, restart{1}, 1e-1, 9);
%!   assert_same_message (@gmres, N, b, restart{1}, 1e-8, 2);
%!   assert_same_message (@gmres, N, b, restart{1}, [], [], @(x) error ("unusable"));
%!   assert_same_message (@gmres, speye (4)(:,[2:4 1]), [1; 0; 0; 0], restart{1});
%! endfor
%! assert_same_message (@gmres, N, 0 * b);

## Each way to end, wherever that falls among the steps that were started.
%!test
%! quiet = warning ("off", "all");
%! restore = onCleanup (@() warning (quiet));
%! D = spdiags ([1:35, -1]', 0, 36, 36);
%! for solver = {@pcg, @bicgstab}
%!   runs = [arrayfun(@(k) {P, b, 1e-12, k}, 0:9, "UniformOutput", false), ...
%!           {{D, b, 1e-3, 12}, {P, b, 0.5, 9, [], [], P \ b}, {P, b, [], [], sparse(36, 36)}, ...
%!            {P, b, [], [], [], @(x) error("unusable")}, {speye(36), eye(36)(:,1)}, {P, 0 * b}}];
%!   for run = runs
%!     assert_same_run (solver{1}, run{1}{:});
%!   endfor
%!   for run = runs([3 11:16])
%!     assert_same_message (solver{1}, run{1}{:});
%!   endfor
%!   [x, flag] = solver{1} (gpuarray (P), b, 1e-30, 500);
%!   assert ({gather(x), flag}, {P \ b, 3}, 1e-13);
%!   [want{1:5}] = solver{1} (single (full (P)), b, 1e-3, 4);
%!   [got{1:5}] = solver{1} (gpuarray (single (full (P))), b, 1e-3, 4);
%!   [got{:}] = gather (got{:});
%!   assert (cellfun (@class, got, "UniformOutput", false), cellfun (@class, want, "UniformOutput", false));
%!   assert (got, want, 1e-5);
%!   assert_as_host (solver{1}, {{P, b, 1e-3, 2.5, {1}}, {P(:,2:end), b}}, "types", "keep",
%!                   "outputs", 2);
%! endfor
%! assert (assert_same_run (@pcg, 1e200 * P, b, 1e-6, 50), 0);

%!test
%! for solver = {@bicg, @cgs, @pcr, @qmr, @tfqmr}
%!   assert_same_run (solver{1}, P, b, 1e-6, 8);
%! endfor

%!test
%! A = gpuarray (gallery ("poisson", 30));
%! c = rand (900, 1, "gpuArray");
%! for solver = {@pcg, 120; @bicgstab, 240; @(A, b, varargin) gmres (A, b, [], varargin{:}), 210}'
%!   [~, ~] = solver{1} (A, c, 1e-12, 1);
%!   [counts, ~, flag] = counted (solver{1}, A, c, 1e-12, 20);
%!   assert (flag == 1 && counts.waits <= 10);
%!   assert (counts.launches <= solver{2} || ! fusion_is_on ());
%!   [counts, ~, ~] = counted (solver{1}, @(x) A * x, c, 1e-12, 20);
%!   assert (counts.waits <= 25);
%! endfor

%!warning <not be achievable by pcg> [~, ~] = pcg (gpuarray (P), b, 0, 1);
%!warning <not be achievable by gmres> [~, ~] = gmres (gpuarray (N), b, [], -1, 9);
%!warning <RESTART is 40> [~, ~] = gmres (gpuarray (N), b, 40, 0.5);
%!warning <MAXIT is 40> [~, ~] = gmres (gpuarray (N), b, [], 0.5, 40);
%!error <must be positive integers> gmres (gpuarray (N), b, 0)
%!error <A must be a square matrix> gmres (gpuarray (N(:,2:end)), b)
%!error <M1 must be a square matrix> pcg (gpuarray (P), [b b], [], [], {1})
%!error <not consistent> bicgstab (gpuarray (N), ones (3, 2))
%!error <X0 must have the size of B> pcg (gpuarray (P), [b b], [], [], [], [], b)

## west0479 has zeros on its diagonal, so its preconditioner needs pivoting.
%!test
%! [L, U, Q] = ilu (W, struct ("type", "ilutp", "droptol", 1e-6));
%! [A, rhs] = deal (Q * W, Q * full (sum (W, 2)));
%! for solver = {@bicgstab, @(A, b, varargin) gmres (A, b, [], varargin{:})}
%!   [x, flag] = solver{1} (gpuarray (A), gpuarray (rhs), 1e-12, 20, L, U);
%!   assert (flag, 0);
%!   assert (norm (A * gather (x) - rhs) < 1e-9 * norm (rhs));
%! endfor
%! assert (assert_same_run (@gmres, A, rhs, [], 1e-12, 5), 1);
%!error <zero on the diagonal> ilu (gpuarray (W))

## Each column of several gets what it would get alone.
%!test
%! B = [b, 0 * b, P * (1:36)', 1i * cos(1:36)'];
%! [L, U] = ilu (N);
%! C = ichol (P);
%! runs = {@pcg, P, {1e-7, 50}; @pcg, P, {1e-7, 50, C, C'}; @pcg, P, {1e-7, 3}; @pcg, -P, {};
%!         @bicgstab, N, {1e-7, 50, L, U}; @bicgstab, N, {1e-7, 2}; @gmres, N, {5, 1e-7, 9, L, U}};
%! for run = runs'
%!   [solver, A, options] = run{:};
%!   [X, flag, relres, iter, resvec] = solver (gpuarray (A), B, options{:});
%!   for k = 1:columns (B)
%!     [want{1:5}] = solver (A, B(:,k), options{:});
%!     assert (gather (X(:,k)), want{1}, 1e-9 * norm (want{1}));
%!     assert ({flag(k), relres(k), reshape(iter, 4, [])(k,:)}, want(2:4), 1e-9);
%!     assert (resvec(! isnan (resvec(:,k)),k), want{5}, 1e-9 * want{5}(1));
%!   endfor
%! endfor

%!test
%! A = gpuarray (P);
%! for solver = {@pcg, @bicgstab, @(A, b, varargin) gmres (A, b, [], varargin{:})}
%!   for B = {b, [b, b .^ 2]}
%!     [X, flag] = solver{1} (@device_product, gpuarray (B{1}), 1e-9, 36, @(x, ~) x, @(x, ~) x, [], A);
%!     assert (flag, zeros (1, columns (X)));
%!     assert (gather (X), P \ B{1}, 1e-7);
%!   endfor
%! endfor

## Not even one vector's worth of bytes leaves the device.
%!test
%! A = gpuarray (gallery ("poisson", 50));
%! [L, U] = ilu (A);
%! for solver = {@pcg, @bicgstab, @(A, b, varargin) gmres (A, b, [], varargin{:})}
%!   for width = 1:2
%!     before = cpgpu.stats ();
%!     [~, flag] = solver{1} (A, ones (2500, width, "gpuArray"), 1e-1, 15, L, U);
%!     after = cpgpu.stats ();
%!     assert (flag, zeros (1, width));
%!     assert (after.bytes_downloaded - before.bytes_downloaded < 8 * 2500);
%!     assert (after.bytes_uploaded - before.bytes_uploaded < 2 * 8 * 2500);
%!   endfor
%! endfor
