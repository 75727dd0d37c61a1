## Products, triangular solves and incomplete factorizations of sparse matrices.

%!function A = scattered (m, n, every)
%!  A = sparse (reshape ((mod ((1:m*n) .^ 2, 101) - 50) / 8 .* ! mod (1:m*n, every), m, n));
%!endfunction

%!function A = poisson (n)
%!  T = spdiags (ones (n, 1) * [-1 2 -1], -1:1, n, n);
%!  A = kron (speye (n), T) + kron (T, speye (n));
%!endfunction

%!function x = waves (varargin)
%!  x = reshape (sin (1:prod ([varargin{:}])), varargin{:});
%!endfunction

%!function as_host (f, inputs, varargin)
%!  assert_as_host (f, inputs, "types", "keep", "signed_zeros", false, varargin{:});
%!endfunction

%!function pairs = real_and_complex (a, b)
%!  [za, zb] = deal (a + 1i * a .^ 2 / 4, b + 1i * b .^ 2 / 4);
%!  pairs = {{a, b}, {za, b}, {a, zb}, {za, zb}};
%!endfunction

## Short rows are added in the host's order.
%!test as_host (@mtimes, real_and_complex (scattered (9, 7, 4), waves (7, 1)), "each", true)
%!test as_host (@mtimes, real_and_complex (scattered (9, 7, 4), waves (7, 3)))
%!test as_host (@mtimes, real_and_complex (waves (3, 9), scattered (9, 7, 4)), "each", true)
%!test as_host (@mtimes, real_and_complex (waves (1, 9), scattered (9, 7, 4)))
%!test as_host (@mtimes, real_and_complex (waves (40, 90), scattered (90, 7, 2)))
%!test as_host (@(a, x) a' * x, real_and_complex (scattered (9, 7, 4), waves (9, 2)), "norm", 8)
%!test as_host (@(a, x) a.' * x, real_and_complex (scattered (9, 7, 4), waves (9, 2)), "norm", 8)
%!test
%! as_host (@mtimes, {{scattered(4, 3, 2) > 0, [true; false; true]}, {sparse(3, 2), [Inf; 1]}, ...
%!                    {speye(2), [Inf; NaN]}, {sparse(0, 3), ones(3, 2)}, {speye(2), ones(2, 0)}, ...
%!                    {ones(2, 0), sparse(0, 3)}, {sparse(2), [1 2]}, {speye(2), 1i * [0; 0]}, ...
%!                    {speye(2), ones(3, 1)}, {speye(2), single([1; 2])}, {speye(2), int8([1; 2])}});

## Long rows, and one long row among short ones.
%!test
%! uneven = [speye(400); ones(1, 400)];
%! for A = {scattered(30, 400, 3), uneven}
%!   for width = [1 2 5]
%!     as_host (@mtimes, real_and_complex (A{1}, waves (400, width)), "norm", 400);
%!     as_host (@mtimes, real_and_complex (waves (width, 400), A{1}'), "norm", 400);
%!   endfor
%! endfor

## What a matrix keeps from one call serves other operands, and gives the same bits.
%!test
%! A = scattered (200, 200, 3) / 200 + 3 * speye (200);
%! for each = {A, @mtimes; tril(A), @mldivide; triu(A) * (1 + 2i), @mldivide}'
%!   [host, f] = each{:};
%!   device = gpuarray (host);
%!   for width = [1 1 3 3 2 1 3]
%!     x = rand (200, width);
%!     got = gather (f (device, gpuarray (x)));
%!     assert (got, f (host, x), 1e-13);
%!     assert (gather (f (device, gpuarray (x))), got);
%!   endfor
%! endfor

%!test as_host (@mtimes, real_and_complex (scattered (9, 7, 4), scattered (7, 8, 3)), "each", true)
%!test
%! as_host (@mtimes, {{sparse([1 1; 0 2]), sparse([1 0; -1 0])}, {sparse(2, 3), speye(3)}, ...
%!                    {speye(3), sparse(3, 2)}, {sparse(2, 0), sparse(0, 2)}, ...
%!                    {speye(2) > 0, sparse([Inf 0; 0 1])}, {speye(2), speye(3)}});

## Columns of up to 8 and up to 64 elements are merged, and longer ones sorted: all in the host's order.
%!test
%! for ways = [8 9 64 65]
%!   b = [sparse(waves (ways, 1)), scattered(ways, 30, 17), sparse(ways, 2)];
%!   as_host (@mtimes, real_and_complex (scattered (11, ways, 3) / 7, b));
%! endfor
%! [P, R] = deal (poisson (6) / 3, kron (speye (18), [1 2] / 3));
%! as_host (@(a, r) {a * a, a' * a, r * a * r', spdiags((1:36)', 0, 36, 36) * a}, {{P, R}});
%! as_host (@mtimes, {{sparse([1 1; 2 2]), sparse([1 2; -1 -2])}, {1i * P, 1i * P}, {P != 0, P > 0}, ...
%!                    {sparse([Inf 1; 0 NaN]), sparse([1i 0; 2 3])}, {1e-200 * P, 1e-200 * P}, ...
%!                    {sparse(1, 1e6, 2), sparse(1e6, 1, 3)}});

%!test  # a large product is written in tiles, of which the last is not full
%! P = poisson (75) / 3;
%! for each = {P, P; P * (1 + 2i), P; P, P * P}'
%!   assert (isequal (gather (gpuarray (each{1}) * gpuarray (each{2})), each{1} * each{2}));
%! endfor

%!testif ; fusion_is_on ()
%! A = gpuarray (poisson (10));
%! A * A;
%! counts = counted (@mtimes, A, A);
%! assert (counts.launches <= 5 && counts.waits <= 2);

%!test as_host (@(a) {eye(9) * a, a * (2 * eye (7, 5)), eye(9)([2:9 1],:) * a}, {scattered(9, 7, 4)})

%!test
%! A = poisson (5) + scattered (25, 25, 7) / 10;
%! for T = {tril(A), triu(A), diag(diag (A))}
%!   for b = {waves(25, 1), waves(25, 3), scattered(25, 2, 9)}
%!     as_host (@mldivide, real_and_complex (T{1}, b{1}), "norm", 64, "each", true);
%!     as_host (@mrdivide, real_and_complex (b{1}', T{1}), "norm", 64);
%!   endfor
%! endfor

## A singular triangle gets the host's warning.
%!warning <singular>
%! mode = cpgpu.fallback ();
%! restore = onCleanup (@() cpgpu.fallback (mode));
%! cpgpu.fallback ("allow");
%! gpuarray (sparse ([1 1 1; 0 0 1; 0 0 1])) \ [1; 2; 3];

%!test
%! A = poisson (6) + scattered (36, 36, 7) / 10;
%! inputs = {A, A + 1i * tril(A), speye(3), sparse(2), sparse([1 1; 1 1]), sparse([0 1; 1 1])};
%! as_host (@ilu, inputs, "outputs", 2, "norm", 16);
%! as_host (@ilu, inputs, "norm", 16);

%!test
%! A = poisson (6);
%! skew = 0.25i * (tril (A, -1) - triu (A, 1));
%! inputs = {A, A + skew, speye(3), sparse(4), sparse([1 2; 2 1]), sparse([0 1; 1 1]), ...
%!           sparse([1i 0; 0 1]), sparse([1 2i; -2i 1])};
%! as_host (@ichol, inputs, "norm", 16);
%! as_host (@(a) ichol (a, struct ("diagcomp", 0.5, "shape", "upper")), inputs(1:2), "norm", 16);

## A host matrix in a loop is moved once, and is moved again when it changes.
%!test
%! A = poisson (20);
%! x = gpuarray (ones (400, 1));
%! y = A * x;
%! before = cpgpu.stats ().bytes_uploaded;
%! y = A * y;
%! assert (cpgpu.stats ().bytes_uploaded, before);
%! A(1,1) = 7;
%! assert (gather (A * x), A * ones (400, 1));

%!testif ; fusion_is_on ()
%! A = gpuarray (poisson (10));
%! x = A * (A' * gpuarray (ones (100, 1)));
%! wait (gpuDevice ());
%! before = cpgpu.stats ();
%! x = A * (A' * x);
%! wait (gpuDevice ());
%! after = cpgpu.stats ();
%! assert (after.launches - before.launches, 2);
%! assert (after.bytes_downloaded, before.bytes_downloaded);

## A matrix that is only multiplied by takes 12 bytes for each element, and 4 for each row.
%!test
%! A = poisson (60);
%! x = gpuarray (waves (3600, 1));
%! before = cpgpu.stats ().bytes_in_use;
%! S = gpuarray (A);
%! assert (gather (S * x), A * gather (x));
%! assert (cpgpu.stats ().bytes_in_use - before < 13 * nnz (A) + 4 * rows (A));
%! assert (gather (S), A);
