## Matrix products.  Small whole numbers make every order of summing exact.

%!function x = whole (varargin)
%!  x = reshape (mod (7 * (1:prod ([varargin{:}])), 11) - 5, varargin{:});
%!endfunction

%!function z = whole_complex (varargin)
%!  z = complex (whole (varargin{:}), mod (whole (varargin{:}), 3) + 1);
%!endfunction

%!function on_both (f, varargin)
%!  assert_as_host (f, {varargin}, "types", "keep", "each", true);
%!endfunction

%!function n = launches ()
%!  stats = cpgpu.stats ();
%!  n = stats.launches;
%!endfunction

%!function z = page_by_page (x, y)
%!  pages = max (size (x, 3:4), size (y, 3:4));
%!  for j = 1:pages(1)
%!    for k = 1:pages(2)
%!      z(:,:,j,k) = x(:,:,min (j, end),min (k, end)) * y(:,:,min (j, end),min (k, end));
%!    endfor
%!  endfor
%!endfunction

## Matrices, vectors, and the inner and outer products
%!test
%! for s = [3 4 2; 3 4 1; 1 4 3; 1 4 1; 3 1 2]'
%!   assert_as_host (@mtimes, {{whole(s(1), s(2)), whole(s(2), s(3))}}, "norm", 4,
%!                   "types", {"float", "logical", "int8"});
%! endfor

%!test
%! kinds = {@double, @single, @(x) x > 0, @(x) x + 2i, @(x) single (x - 1i), @int16};
%! for a = kinds
%!   for b = kinds
%!     assert_as_host (@mtimes, {{a{1}(whole (2, 3)), b{1}(whole (3, 2))}}, "types", "keep");
%!   endfor
%! endfor

%!test assert_as_host (@mtimes, {{3, whole(2, 3, 2)}, {whole(2, 3), 3}, {2, 3}}, "each", true)

%!test
%! empties = {{zeros(2, 0), zeros(0, 3)}, {zeros(0, 2), ones(2, 3)}, {ones(2), zeros(2, 0)}, ...
%!            {zeros(1, 0), zeros(0, 1)}, {[], []}, {[], 2}, {zeros(0, 1), 1:3}};
%! assert_as_host (@mtimes, empties);

%!test
%! mismatched = {{ones(2, 3), ones(2, 3)}, {1:3, 1:3}, {[], ones(2)}, {ones(2, 2, 2), ones(2)}, ...
%!               {eye(3), ones(2)}, {ones(2), {1, 2}}};
%! assert_as_host (@mtimes, mismatched, "types", "keep", "each", true);

%!test on_both (@mtimes, whole (2, 2, 2), whole (4, 3))
%!test on_both (@mtimes, whole (3, 2), whole (2, 2, 2))
%!test on_both (@(x) (1:2) * x * "abc".', whole (2, 3))

## Signs of zero, infinities, and results that turn out real or complex
%!test on_both (@mtimes, [-1; 2], [0, 1])
%!test on_both (@mtimes, [-1, -2], [0; 0])
%!test on_both (@mtimes, [Inf 1; NaN 2; 3 4], [0 1; 1 1])
%!test on_both (@mtimes, [1 2; 3 4], [complex(Inf, 1), 1; 2, 1i])
%!test on_both (@mtimes, [complex(1, Inf), 1; 2, 1i], [1 2; 3 4])
%!test on_both (@mtimes, whole (30, 2), whole_complex (2, 30))
%!test on_both (@mtimes, 1i * whole (2, 2), 1i * whole (2, 2))
%!test on_both (@mtimes, [1 1; 2 2], [1i 1; -1i 2])
%!test on_both (@(x, y) sqrt (x) * y, [4 -9; 1 16], [1 2; 3 4])
%!test on_both (@(x, y) sqrt (x)' * y, [4 -9; 1 16], [1 2i; 3 4])
%!test on_both (@(x) sqrt (x)' * sqrt (x), [4; -9; 1])

## Views of either factor
%!test
%! views = {@(x) x(1:3,1:3), @(x) x(2:4,3:5).', @(x) x(1:3,2:4)', @(x) conj (x(1:3,1:3)), ...
%!          @(x) x(1:2:5,3:-1:1), @(x) x(2:4,1:2:5), @(x) repmat (x(1:3,1), 1, 3)};
%! vectors = {@(x) x(1:3,2), @(x) x(2,1:3).', @(x) x(2,1:3)', @(x) x(1:2:5,1), @(x) x(3:-1:1,1)};
%! for x = {whole(5, 6), whole_complex(5, 6)}
%!   for f = views
%!     for g = [views, vectors]
%!       assert_as_host (@(x) f{1} (x) * g{1} (x), x, "types", "keep");
%!     endfor
%!     for g = vectors
%!       assert_as_host (@(x) g{1} (x).' * f{1} (x), x, "types", "keep");
%!     endfor
%!   endfor
%! endfor

%!test
%! for x = {rand(40, 7), single(complex (rand (7, 40), rand (7, 40))), rand(9, 1) + 1i}
%!   for f = {@(x) x' * x, @(x) x * x', @(x) x.' * x, @(x) x * x.'}
%!     assert_as_host (f{1}, x, "types", "keep", "norm", 16);
%!   endfor
%! endfor

## Without fusion a transpose is a copy, and so no longer the same matrix.
%!testif ; fusion_is_on ()
%! for x = {rand(40, 7), single(complex (rand (7, 40), rand (7, 40))), rand(9, 1) + 1i}
%!   for f = {@(g) g, @(g) g + 1, @(g) g(1:2:end,:), @(g) g(2:end,:), @(g) g([3 1 2 5],:)}
%!     g = f{1} (gpuarray (x{1}));
%!     assert (ishermitian (gather (g' * g)) && ishermitian (gather (g * g')));
%!     assert (issymmetric (gather (g.' * g)));
%!     assert (gather (g' * g), gather (g)' * gather (g), 1e-4);
%!   endfor
%! endfor

%!testif ; fusion_is_on ()
%! z = gpuarray (whole_complex (6, 6));
%! r = gpuarray (whole (100, 1));
%! parts = {z(:,1:3), z(2:5,:), z(1:4,2), z(3,:)};
%! assert (cellfun (@iscomplex, parts));  # or each product would first have to look
%! for f = {@() z' * parts{1}, @() parts{2}.' * parts{3}, @() parts{4} * z, @() 2 * (r' * r)}
%!   before = launches ();
%!   y = f{1} ();
%!   wait (gpuDevice ());
%!   assert (launches () - before <= 1 + isscalar (y));
%! endfor

## Diagonal and permutation matrices of the host
%!test
%! x = [Inf 1 2; 3 NaN 4; 5 6 7];
%! for d = {diag(1:3), diag([1i 2 3]), single(diag (1:3)), eye(3)(:,[2 3 1]), eye(3)([2 3 1],:)}
%!   assert_as_host (@(x) d{1} * x, {x}, "types", {"double", "single", "int8"});
%!   assert_as_host (@(x) x * d{1}, {x}, "types", {"double", "single", "int8"});
%!   assert_as_host (@(x) d{1} * x, {whole(3, 2)}, "types", {"complex", "logical"}, "norm", 4);
%! endfor
%! for d = {2 * eye(2, 3), 2 * eye(5, 3)}
%!   assert_as_host (@(x) d{1} * x, {x}, "types", "double");
%!   assert_as_host (@(x) x * d{1}', {x}, "types", "double");
%! endfor

%!test
%! for d = {diag([1 2]), eye(2, 3), eye(3, 2), eye(2)(:,[2 1])}
%!   for f = {@(x) d{1} * x, @(x) x * d{1}, @(x) d{1} / x, @(x) x \ d{1}}
%!     assert_as_host (@(x) full (f{1} (x)), {Inf, 0}, "types", {"double", "single", "int8"});
%!   endfor
%! endfor

%!assert (gather (sum (2 * eye (1e5) * gpuarray (ones (1e5, 1)))), 2e5)

## Division and powers of scalars
%!test assert_as_host (@mrdivide, {{whole(2, 3, 2), 4}, {3, 2}, {[], 2}}, "each", true, "ulps", 4)
%!test assert_as_host (@mldivide, {{4, whole(2, 3)}, {2, 3}}, "each", true, "ulps", 4)
%!test assert_as_host (@mpower, {{3, 2}, {-8, 0.5}, {2, -1}}, "each", true, "norm", 8)
%!test on_both (@mrdivide, ones (2, 3), ones (2))
%!test on_both (@mpower, ones (2, 3), 2)

## Pages
%!test
%! sizes = {[2 3 4], [3 2 4]; [2 3], [3 4 3]; [2 3 3], [3 4]; [2 3 2], [3 2 1 3]; ...
%!          [1 3 2 2], [3 1 2 2]; [3 1 2], [1 2 2]; [1 1 3], [2 2 3]; [2 3 2], [3 1 2]};
%! for s = sizes'
%!   for make = {@whole, @whole_complex}
%!     x = make{1} (s{1});
%!     y = whole (s{2});
%!     assert (pagemtimes (x, y), page_by_page (x, y));
%!     assert_as_host (@pagemtimes, {{x, y}}, "types", "keep", "signed_zeros", false);
%!   endfor
%! endfor

%!test
%! x = whole_complex (3, 3, 2);
%! options = {"none", x; "transpose", cat(3, x(:,:,1).', x(:,:,2).');
%!            "ctranspose", cat(3, x(:,:,1)', x(:,:,2)')};
%! assert ({pagetranspose(x), pagectranspose(x)}, options(2:3,2)');
%! for a = options'
%!   for b = options'
%!     assert (gather (pagemtimes (gpuarray (x), a{1}, x, b{1})), page_by_page (a{2}, b{2}));
%!   endfor
%! endfor

%!test on_both (@(x) pagemtimes (x(:,:,3:-1:1), x(:,:,1:2:5)), whole (2, 2, 5))
%!test on_both (@pagemtimes, zeros (2, 0, 3), zeros (0, 2))
%!test on_both (@pagemtimes, zeros (2, 2, 0), ones (2))
%!test assert_as_host (@pagetranspose, {whole(2, 3, 2), zeros(0, 2)})
%!test assert_as_host (@pagectranspose, {whole(2, 3, 2)})
%!error <pages of 2x3 by pages of 2x3> pagemtimes (gpuarray (ones (2, 3, 2)), ones (2, 3))
%!error <equal or 1> pagemtimes (gpuarray (ones (2, 2, 2)), ones (2, 2, 3))
%!error <floating-point> pagemtimes (gpuarray (int8 (ones (2))), ones (2))
%!error <"none"> pagemtimes (1, "sideways", 1, "none")

%!test
%! blocks = {{whole(2, 3, 2, 2), whole(3, 2, 2, 2)}, {ones(0, 3, 2), ones(3, 2, 2)}, {2, [1 2]}, ...
%!           {ones(2, 2, 2), ones(2)}, {2, ones(2)}};
%! assert_as_host (@blkmm, blocks, "norm", 4);

## However its factor is stored, and with or without fusion, a Gram matrix is one exact product.
%!test
%! x = exp (1i * reshape (1:37 * 29, 37, 29) .^ 2);
%! for part = {@(x) x, @(x) (x + 1)(2:3:end, 2:end), @(x) x', @(x) x.', @(x) conj (x), @(x) single (real (x))}
%!   a = part{1} (gpuarray (x));
%!   h = part{1} (x);
%!   [left, right, plain] = gather (a' * a, a * a', a.' * a);
%!   assert (ishermitian (left) && ishermitian (right) && issymmetric (plain));
%!   assert ({left, right, plain}, {h' * h, h * h', h.' * h}, 1024 * eps (class (h)));
%! endfor

%!test  # a large matrix and a vector, on either side and in either order; whole numbers add exactly
%! for type = {@double, @single}
%!   for dims = {[1100 1000], [9 120000], [120000 9]}
%!     A = type{1} (mod (reshape (1:prod (dims{1}), dims{1}), 7) - 3);
%!     [x, y] = deal (mod (1:columns (A), 5)' - 1, mod (1:rows (A), 3)');
%!     products = @(A, x, y) {A * x, A' * y, y' * (A / 2), -A' * y, 2 * A * x + y};
%!     got = products (gpuarray (A), gpuarray (x), y);
%!     assert (cellfun (@gather, got, "UniformOutput", false), products (A, x, y));
%!   endfor
%! endfor
