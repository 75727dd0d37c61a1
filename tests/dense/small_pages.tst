## Many small pages at once.  A GPU compiles for the lengths from 4096 pages on.

%!function x = varied (varargin)
%!  k = reshape (1:prod ([varargin{:}]), varargin{:});
%!  x = sin (k .^ 2);
%!endfunction

## Among the pages are some of zeros, of rank one, with a zero row, and with equal values.
%!function x = awkward (m, n, count)
%!  x = varied (m, n, count);
%!  x(:, :, 1:4) = cat (3, zeros (m, n), ones (m, n), x(:, 1, 1) * x(1, :, 1), eye (m, n));
%!  x(1, :, 5) = 0;
%!  x(:, :, 6) .*= 1e-3 .^ mod (1:n, 4);
%!endfunction

%!function x = dominant (n, varargin)
%!  x = varied (n, n, varargin{:}) + n * fliplr (full (eye (n)));
%!endfunction

%!function each_type (check, varargin)
%!  cpgpu.fallback ("error");
%!  for shape = varargin
%!    x = awkward (num2cell (shape{1}){:});
%!    z = x .* exp (1i * (1:rows (x))' .^ 2) + 1i * fliplr (x) .^ 2;
%!    for given = {x, single(x), z, single(z)}
%!      check (given{1});
%!    endfor
%!  endfor
%!endfunction

## Each page is held to its own size.
%!function near (got, want)
%!  got = gather (got);
%!  assert (size (got, 1:2), size (want, 1:2));
%!  bound = 4 * max ([size(want, 1:2), 4]) * eps (class (got)) * pagenorm (want, "fro");
%!  assert (all ((abs (got - want) <= bound)(:)));
%!endfunction

%!function y = times_adjoint (a, b)
%!  y = pagemtimes (gather (a), "none", gather (b), "ctranspose");
%!endfunction

%!function orthonormal (q)
%!  q = pagectranspose (q);
%!  near (times_adjoint (q, q), full (eye (rows (q))));
%!endfunction

## F runs with one wait, beside that of counting.
%!function varargout = at_once (f, x, varargin)
%!  [counts, varargout{1:nargout}] = counted (f, gpuarray (x), varargin{:});
%!  assert (counts.waits <= 2);
%!endfunction

%!function check_svd (x)
%!  near (at_once (@pagesvd, x), pagesvd (x));
%!  for option = {{}, {"econ"}}
%!    [u, s, v] = at_once (@pagesvd, x, option{1}{:});
%!    cellfun (@orthonormal, {u, v});
%!    near (times_adjoint (pagemtimes (u, s), v), x);
%!  endfor
%!endfunction
%!test each_type (@check_svd, [1 1 16], [2 2 16], [7 3 17], [4 9 16], [12 12 16], [40 1 16])

%!function check_eig (x)
%!  x += pagectranspose (x);
%!  near (at_once (@pageeig, x), pageeig (x));
%!  [v, d] = at_once (@pageeig, x);
%!  orthonormal (v);
%!  near (times_adjoint (pagemtimes (v, d), v), x);
%!endfunction
%!test each_type (@check_eig, [1 1 16], [2 2 16], [7 7 17], [12 12 16])

%!function check_qr (x)
%!  for option = {{}, {0}}
%!    [q, r] = at_once (@(x) pagefun (@qr, x, option{1}{:}), x);
%!    orthonormal (q);
%!    near (pagemtimes (q, r), x);
%!    near (r(:, :, 7), nthargout (2, @qr, x(:, :, 7), option{1}{:}));
%!    near (pagefun (@qr, gpuarray (x(:, :, [4 7])), option{1}{:}), pagefun (@qr, x(:, :, [4 7]), option{1}{:}));
%!  endfor
%!endfunction
%!test each_type (@check_qr, [1 1 7], [7 3 7], [2 5 7], [120 50 7])

%!test
%! for scales = {single(10 .^ linspace (-36, 36, 16)), 10 .^ linspace(-300, 300, 16)}
%!   scales = reshape (scales{1}, 1, 1, []);
%!   x = cast (dominant (3, 16) + 1i * varied (3, 3, 16), class (scales));
%!   [a, h] = deal (gpuarray (x .* scales), x + pagectranspose (x));
%!   near (pagesvd (a) ./ scales, pagesvd (x));
%!   near (pageeig (a + pagectranspose (a)) ./ scales, pageeig (h));
%!   near (pageinv (a) .* scales, pageinv (x));
%!   near (nthargout (2, @pagefun, @qr, a) ./ scales, nthargout (2, @pagefun, @qr, x));
%! endfor

## The kernel for given lengths, in registers or shared memory, has the bits of that for any.
%!test
%! for n = [3, 11]
%!   few = awkward (n, n, 16);
%!   few += pagetranspose (few);
%!   [few, picks] = deal (gpuarray (few), 1 + mod (0:4098, 16));
%!   shifted = @(x) x + 3 * n * full (eye (n));
%!   for f = {@pagesvd, @pageeig, @(x) pageinv (shifted (x)), @(x) pagefun (@chol, shifted (x))}
%!     assert (isequal (f{1} (few(:, :, picks)), f{1} (few)(:, :, picks)));
%!   endfor
%! endfor

%!shared close
%! close = {"types", "float", "norm", 64};

%!test
%! whole = @(varargin) round (9 * varied (varargin{:}));
%! assert_as_host (@pagemtimes, {{whole(3, 3, 30000), whole(3, 3, 30000)}, {whole(2, 5, 20), whole(5, 3)}, ...
%!                               {whole(2, 3, 4, 1, 3), whole(3, 1, 1, 5, 3)}, ...
%!                               {whole(2, 2, 2, 1, 2), whole(2, 2, 1, 2, 1, 2)}}, close{:});
%! assert_as_host (@(a, b) pagemtimes (a, "ctranspose", permute (b, [3 2 1]), "none"),
%!                 {{whole(4, 3, 20), whole(20, 2, 4)}}, close{:});

%!test
%! assert_as_host (@pagemrdivide, {{varied(2, 3, 4), dominant(3, 4)}, {varied(1, 33, 1, 2), dominant(33, 2)}, ...
%!                                 {varied(2, 3, 2), dominant(3, 1)}, {varied(2, 2), varied(1, 1, 3)}, ...
%!                                 {varied(2, 3, 2), varied(6, 3, 2)}, {varied(2, 6), varied(3, 6, 2)}, ...
%!                                 {ones(2, 3), ones(2, 2, 2)}, {ones(2, 2, 3), ones(2, 2, 2)}, ...
%!                                 {ones(2, 2, 0), ones(2)}}, close{:}, "each", true);
%! assert_as_host (@pagemldivide, {{cat(3, varied (4, 2), [1 0; 2 0; 3 0; 4 0]), varied(4, 1)}}, close{:});
%! [a, b] = deal (dominant (3, 2), varied (2, 3));
%! assert (pagemrdivide (b, a)(:, :, 2), b / a(:, :, 2), 4 * eps);
%!error <pagemrdivide: pages of 2x2 cannot divide pages of 2x3> pagemrdivide (ones (2, 3), ones (2, 2, 2))
%!warning <singular to machine precision> pagemrdivide ([1 1], gpuarray (ones (2, 2, 2)));

%!test
%! odd = cat (3, [1 NaN; 2 3], [NaN 1; 2 3], [1 2; NaN 3], [1 2; 3 -Inf], 1e30 * [1 2; 3 4]);
%! for x = {awkward(3, 4, 16), varied(1, 4, 2, 2), varied(4, 1, 2), varied(3, 3), zeros(0, 2, 2), odd}
%!   for p = {1, 2, Inf, "fro"}
%!     assert_as_host (@(x) pagenorm (x, p{1}), x, close{:});
%!     assert (pagenorm (x{1}, p{1}), pagefun (@(page) norm (page, p{1}), x{1}), -4 * eps);
%!   endfor
%! endfor
%!error <pagenorm: P must be 1, 2, Inf or "fro"> pagenorm (ones (2), 3)
%!error <pagenorm: X must be a full floating-point array> pagenorm (int8 (1))

## Each is what a call for each page gives, at the cost of one for all.
%!test
%! for n = [4, 80]
%!   x = varied (n, n, 8, 2) / n;
%!   x += pagetranspose (x) + 2 * full (eye (n));
%!   calls = {{@inv}, {@det}, {@chol}, {@chol, "lower"}, {@norm, 1}, {@norm, "fro"}, {@mrdivide, x}};
%!   if (n == 4)
%!     calls = [calls, {{@svd}, {@svd, 0}, {@eig}, {@norm}, {@qr}, {@tril}, {@triu, 1}, {@fliplr}, {@flipud}, ...
%!                      {@rot90}, {@rot90, 3}, {@transpose}, {@exp}, {@isnan}, {@hypot, 2}, {@mldivide, x}}];
%!   endif
%!   for call = calls
%!     [f, options] = deal (call{1}{1}, call{1}(2:end));
%!     [counts, got] = counted (@pagefun, f, gpuarray (x), options{:});
%!     assert (counts.waits <= 2 && counts.fallbacks == 0, func2str (f));
%!     want = pagefun (@(varargin) f (varargin{:}), x, options{:});
%!     assert (gather (got), want, merge (islogical (want), 0, 1e-13 * max (abs (want(:)))));
%!   endfor
%! endfor
%!test
%! assert_as_host (@(x) pagefun (@triu, x, -1), {9 * varied(3, 4, 2), zeros(0, 2, 2)});
%! assert_as_host (@(x) pagefun (@det, x), {dominant(3, 4), cat(3, ones (3), magic (3)), ones(2, 3, 2), ones(0, 0, 2)}, close{:});
%! x = varied (5, 5, 4) + 1i * varied (5, 5, 4) .^ 2;
%! assert_as_host (@(x) pagefun (@det, x), {x + pagectranspose(x) + 20 * full(eye (5))}, "types", "keep", "ulps", 16);
%! assert_as_host (@(x) pagefun (@chol, x), {cat(3, eye (2), ones (2))}, "types", "double");
%! assert_as_host (@(x) pagefun (@chol, x), {cat(3, [4 1i; 7 3], [2 1; 1 2])}, "types", "keep", "ulps", 2, "outputs", 2);

## The pages that the host must see go there together.
%!test
%! setenv ("CPGPU_HOST_WORK", "1");
%! restore = onCleanup (@() setenv ("CPGPU_HOST_WORK", "0"));
%! warning ("off", "Octave:singular-matrix", "local");
%! warning ("off", "Octave:nearly-singular-matrix", "local");
%! assert_as_host (@(x) pagefun (@chol, x, "lower"), {cat(3, eye (2), ones (2))}, "types", "double");
%! singular = @(x) x .* [1; 1; 0];
%! for f = {@pageeig, @(x) pagefun (@pinv, x), @(x) pageinv (singular (x)), @(x) pagemldivide (singular (x), [1; 2; 3])}
%!   assert_as_host (f{1}, {varied(3, 3, 5)}, "types", "double");
%!   waits = @(count) counted (f{1}, gpuarray (varied (3, 3, count))).waits;
%!   assert (waits (40), waits (20));
%! endfor

## Resident arrays reach the same kernels, and give host arrays.
%!test
%! x = dominant (3, 500);
%! for f = {@pageinv, @pagesvd, @pagenorm, @(x) pagemrdivide (x, x), @(x) pagefun (@det, x)}
%!   [counts, got] = automatically (2048, @counted, f{1}, x);
%!   assert (counts.launches > 0 && counts.launches < 10 && ! isgpuarray (got));
%!   assert (gather (got), f{1} (x), 1e-13);
%! endfor
