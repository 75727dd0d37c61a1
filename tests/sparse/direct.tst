## Square sparse systems.  cuDSS factors the large ones where it is installed, and the host the rest.

%!function A = poisson (n)
%!  T = spdiags (ones (n, 1) * [-1 2 -1], -1:1, n, n);
%!  A = kron (speye (n), T) + kron (T, speye (n));
%!endfunction

%!function T = tridiagonal (n, row)
%!  T = spdiags (ones (n, 1) * row, -1:1, n, n);
%!endfunction

%!function x = waves (varargin)
%!  x = reshape (sin (1:prod ([varargin{:}])), varargin{:});
%!endfunction

## Sets a variable of the environment until the result is cleared.
%!function restore = setting (name, value)
%!  before = getenv (name);
%!  setenv (name, value);
%!  restore = onCleanup (@() merge (isempty (before), @() unsetenv (name), @() setenv (name, before)) ());
%!endfunction

## Whatever its size, a matrix is factored at its first solve.
%!function restore = at_once ()
%!  restore = setting ("CPGPU_HOST_WORK", "0");
%!endfunction

%!function as_host (f, inputs, varargin)
%!  assert_as_host (f, inputs, "types", "keep", "signed_zeros", false, varargin{:});
%!endfunction

## Who solved: "octave" needs the matrix, to solve or to factor, kept "factors" only the right side, and the
## "device" nothing.
%!function who = solver (A, b)
%!  [moved, right] = deal (gpuarray (A), gpuarray (b));
%!  [counts, x] = counted (@mldivide, moved, right);
%!  assert ({isgpuarray(x), counts.fallbacks}, {true, 0});
%!  want = A \ b;
%!  assert (gather (x), want, 1e-11 * max (abs (want(:))));
%!  who = {"device", "factors", "octave"}{1 + (counts.bytes_downloaded >= sizeof (b)) ...
%!                                          + (counts.bytes_downloaded >= 16 * nnz (A))};
%!endfunction

%!function list = regular_matrices ()
%!  [P, I] = deal (poisson (9), speye (81));
%!  [U, B] = deal (triu (P, 1), P(1:7:end,:));
%!  list = {P, P - 1.3 * I, P + U / 5, P + I + 0.1i * (U - U'), P + 1i * I, -P, 1e-200 * P, 1e200 * P, ...
%!          [P, B'; B, sparse(12, 12)], P([2:end, 1],:), tridiagonal(81, [-1, 2.5, -1.2]), ...
%!          tridiagonal(81, [1, 3i, -2]), tridiagonal(80, [1, 0, 1]), I | sparse([1 81 40], [81 2 1], true)};
%!endfunction

## Each kind of matrix, by its factors and not by Octave.
%!test
%! restore = at_once ();
%! for A = regular_matrices ()
%!   b = waves (rows (A{1}), 1);
%!   as_host (@mldivide, {{A{1}, b}, {A{1}, [b, 0 * b, 1i + b]}}, "norm", 1024);
%!   moved = gpuarray (A{1});
%!   [counts, x] = counted (@mldivide, moved, gpuarray (b));
%!   assert (counts.bytes_downloaded < 16 * nnz (A{1}));
%!   assert (gather (moved \ b), gather (x));
%! endfor

## Each kind of right side, on either side, and in either place.
%!test
%! restore = at_once ();
%! for A = regular_matrices ()([3 4 11])
%!   sides = {waves(81, 3), 1i * waves(81, 1), sparse([3 80], [1 2], [2 1i], 81, 3), waves(81, 1) > 0, ...
%!            zeros(81, 0), zeros(81, 1)};
%!   as_host (@mldivide, cellfun (@(b) {A{1}, b}, sides, "UniformOutput", false), "norm", 1024, "each", true);
%!   as_host (@mrdivide, cellfun (@(b) {b', A{1}}, sides(1:3), "UniformOutput", false), "norm", 1024);
%!   as_host (@(a, b) a' \ b, {{A{1}, sides{1}}}, "norm", 1024, "each", true);
%! endfor

%!test  # a structure that is declared, and true
%! restore = at_once ();
%! A = regular_matrices (){4};
%! for entry = {A, "POSDEF"; tril(A), "LT"; triu(A), "UT"; tril(A) + triu(A) / 2, "TRANSA"}'
%!   solve = @(a, b) linsolve (a, b, struct (entry{2}, true));
%!   as_host (solve, {{entry{1}, waves(81, 2)}}, "norm", 64);
%! endfor

## Errors, and what is not finite.
%!test
%! restore = at_once ();
%! warning ("off", "Octave:singular-matrix", "local");
%! warning ("off", "Octave:nearly-singular-matrix", "local");
%! [P, b] = deal (poisson (3), waves (9, 1));
%! as_host (@mldivide, {{P, b(1:8)}, {P, b'}, {P, 2}, {P, single(b)}, {P, int8(b)}, {P, {1}}, ...
%!                      {P, [NaN; b(2:end)]}, {P, [Inf; b(2:end)]}, {P + sparse(2, 3, Inf, 9, 9), b}, ...
%!                      {tridiagonal(9, [1 4 1]), [Inf; b(2:end)]}, {sparse([1 2; 3 4]), [1; 2]}});

## Singular and badly conditioned systems get Octave's own answer and warning, every time, also when
## the right side would hide the trouble.
%!test
%! restore = at_once ();
%! [P, T] = deal (poisson (9), tridiagonal (81, [-1 2 -1]));
%! [N, M] = deal (P - diag (sum (P)), T - diag (sum (T)));
%! for A = {N, M, N + 1e-14 * speye(81), P + sparse(1, 1, 1e30, 81, 81), diag([0; ones(80, 1)]) * P, ...
%!          sparse(81, 81), P(:,[1 1:80]), 1i * N}
%!   b = A{1} * waves (81, 1);
%!   moved = gpuarray (A{1});
%!   said = evalc ("want = A{1} \\ b;");
%!   for again = 1:2
%!     heard = evalc ("[counts, x] = counted (@mldivide, moved, b);");
%!     assert ({gather(x), strtok(heard, "\n"), counts.fallbacks}, {want, strtok(said, "\n"), 0});
%!   endfor
%! endfor

%!test  # a rectangular system is a fallback
%! mode = cpgpu.fallback ();
%! restore = onCleanup (@() cpgpu.fallback (mode));
%! cpgpu.fallback ("allow");
%! [A, b] = deal (poisson (3)(:,1:7), waves (9, 1));
%! [counts, x] = counted (@mldivide, gpuarray (A), b);
%! assert ({gather(x), counts.fallbacks}, {A \ b, 1});

## Values that differ in one last bit, or only in their places, have factors of their own.
%!test
%! restore = {at_once(), setting("CPGPU_CUDSS", "0")};
%! [A, b] = deal (poisson (12) + 7 * speye (144) + sparse (1, 2, 0.5, 144, 144), waves (144, 1));
%! B = A;
%! B(1,2) += eps (B(1,2));
%! assert (cellfun (@(a) solver (a, b), {A, A, B, A', A, B}, "UniformOutput", false),
%!         {"octave", "factors", "octave", "octave", "factors", "factors"});

## The host does a first solve, factors at the second, and keeps that until memory is wanted.
%!test
%! restore = setting ("CPGPU_HOST_WORK", "1");
%! [A, b] = deal (poisson (31) + speye (961) / 3, waves (961, 1));
%! assert (gather (gpuarray (A) \ b), A \ b);
%! assert ({solver(A, b), solver(A, b), solver(2 * A, b), solver(A, b)}, {"octave", "factors", "octave", "factors"});
%! reset (gpuDevice ());
%! assert ({solver(A, b), solver(A, b), solver(A, b)}, {"octave", "octave", "factors"});
%! assert (solver (A, waves (961, 65)), "octave");
%! for k = 1:20
%!   gpuarray (A + k * speye (961)) \ b;
%! endfor
%! assert (solver (A, b), "octave");

## A small system is the host's, and a long tridiagonal one the device's.
%!test
%! restore = setting ("CPGPU_HOST_WORK", "1");
%! for k = 1:3
%!   as_host (@mldivide, {{poisson(20), ones(400, 1)}, {tridiagonal(50, [-1 4 -2]), (1:50)'}}, "each", true);
%! endfor
%! assert (solver (tridiagonal (9000, [-1 4 -2]), waves (9000, 2)), "device");
%! assert (solver (tridiagonal (9000, [-1 4i -2]), waves (9000, 1)), "device");

## A host matrix gains too, with a right side on the device or under cpgpu.auto.
%!test
%! restore = setting ("CPGPU_HOST_WORK", "1");
%! b = waves (2500, 1);
%! ways = {@(A, b) A \ gpuarray(b), @(A, b) A \ resident(b), @(A, b) automatically(2048, @mldivide, A, b)};
%! for k = 1:3
%!   A = poisson (50) + k * speye (2500);
%!   [first, x] = counted (ways{k}, A, b);
%!   assert ({first.launches, gather(x)}, {0, A \ b});
%!   for again = 1:3
%!     [counts, x] = counted (ways{k}, A, b);
%!   endfor
%!   assert ({counts.launches > 0, counts.fallbacks, isgpuarray(x)}, {true, 0, k == 1});
%!   assert (counts.bytes_uploaded + counts.bytes_downloaded < 16 * nnz (A));
%!   assert (gather (x), A \ b, 1e-14);
%! endfor

%!test  # with no room for the checks, the host solves
%! [A, b] = deal (poisson (30) + speye (900) / 7, gpuarray (waves (900, 1)));
%! moved = gpuarray (A);
%! want = A \ gather (b);
%! gather (moved \ b);
%! restore = {at_once(), setting("CPGPU_MEMORY_LIMIT", sprintf ("%d", cpgpu.stats ().bytes_in_use + 30000))};
%! assert (gather (moved \ b), want, 1e-13);

## The analysis of a pattern serves its later matrices: definite, indefinite and unsymmetric.
%!testif ; ! isempty (__cpgpu__ ("find_cudss"))
%! restore = at_once ();
%! [P, I, b] = deal (poisson (64), speye (4096), waves (4096, 1));
%! U = triu (P, 1);
%! for A = {P, P + I, P - 0.9 * I, P + 2 * I, P + I + U / 5, P + I + 0.1i * (U - U'), P + 1i * I}
%!   assert (solver (A{1}, b), "device");
%! endfor
%! before = cpgpu.stats ().bytes_in_use;
%! reset (gpuDevice ());
%! assert (cpgpu.stats ().bytes_in_use < before - 12 * nnz (P));
%! assert (solver (P, b), "device");
%! N = P - diag (sum (P));
%! said = evalc ("want = N \\ b;");
%! heard = evalc ("x = gpuarray (N) \\ b;");
%! assert ({gather(x), strtok(heard, "\n")}, {want, strtok(said, "\n")});
%! off = setting ("CPGPU_CUDSS", "0");
%! assert ({solver(P, b), solver(P, b)}, {"octave", "factors"});

%!testif ; ! isempty (__cpgpu__ ("find_cudss")) && fusion_is_on ()  # a large pattern is analysed at its second solve
%! restore = setting ("CPGPU_HOST_WORK", "1");
%! [P, I, b] = deal (poisson (360), speye (360 ^ 2), waves (360 ^ 2, 1));
%! assert ({solver(P + I, b), solver(P + 2 * I, b)}, {"octave", "device"});

## However little memory cuDSS gets, the answer is right.
%!testif ; ! isempty (__cpgpu__ ("find_cudss"))
%! restore = at_once ();
%! for m = 65:70
%!   [A, b] = deal (poisson (m), waves (m ^ 2, 1));
%!   reset (gpuDevice ());
%!   moved = gpuarray (A) * 1;
%!   room = cpgpu.stats ().bytes_in_use + 2e6 * 2 ^ (m - 65);
%!   limit = setting ("CPGPU_MEMORY_LIMIT", sprintf ("%d", room));
%!   assert (gather (moved \ b), A \ b, 1e-11);
%!   clear limit;
%! endfor

%!testif ; canUseGPU () && fusion_is_on ()  # a version whose interface is not known is refused
%! code = "int cudssGetProperty (int which, int *value) { *value = 8 * which; return 0; }";
%! output = in_scratch (["echo '" code "' | cc -shared -fPIC -x c -o libcudss.so.0 -"],
%!                      "cpgpu.doctor; printf ('<%.4f>', sum (gpuarray (gallery ('poisson', 2)) \\ ones (4, 1)))",
%!                      "CPGPU_CUDSS", "@", "CPGPU_HOST_WORK", "0");
%! assert (any (regexp (output, "is version 0.8; correct CPGPU_CUDSS.*<2.0000>")), output);
