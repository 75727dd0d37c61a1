## Sparse matrices: the value, its elements and its elementwise work.

%!shared square, shapes, odd
%! square = {sparse([1 0 -2; 0 0 3; 4 0 0.5]), sparse([0 1i 2; 0 0 -3+1i; 0 0 1]), ...
%!           sparse(logical ([1 0 1; 0 1 0; 0 0 1])), sparse(3, 3)};
%! odd = sparse ([NaN 0 Inf; 0 -Inf 0; 0 0 1]);
%! shapes = [square, {odd, sparse([0 2 0 -1]), sparse([0; 2; 1]), sparse([1 0 2; 0 3 0])}];

%!function as_host (f, inputs, varargin)
%!  assert_as_host (f, inputs, "types", "keep", "signed_zeros", false, varargin{:});
%!endfunction

%!function pairs = all_pairs (first, second)
%!  [i, j] = ndgrid (1:numel (first), 1:numel (second));
%!  pairs = arrayfun (@(i, j) {first{i}, second{j}}, i(:)', j(:)', "UniformOutput", false);
%!endfunction

%!test as_host (@(x) x, [shapes, {sparse(0, 0), sparse(0, 3), sparse(1i)}])
%!assert (find (gather (gpuarray (sparse (2^40, 2, 7)))), 2^41)
%!error <fewer than 2\^62 elements> gpuarray (sparse (2^61, 4))

%!test
%! ask = @(x) {issparse(x), size(x), numel(x), nzmax(x), isreal(x), isnumeric(x), islogical(x), ...
%!             isempty(x), isobject(x), isa(x, "double"), sizeof(x), evalc("x"), evalc("disp (x)")};
%! as_host (ask, [shapes, {sparse(0, 3)}], "result", "host");

%!test
%! S = gpuarray (speye (2));
%! assert ({class(S), underlyingType(S), isa(S, "gpuarray"), isgpuarray(S), whos("S").class},
%!         {"gpuarray", "double", true, true, "gpuarray"});
%! assert (! S(1,2) && S(2,2) && ! (S || false));
%! assert (S, speye (2));
%! S = gpuarray (speye (20000));
%! assert (strtrim (disp (S)), "20000x20000 sparse gpuarray of double, with 20000 nonzero elements");

%!test
%! file = tempname ();
%! remove = onCleanup (@() unlink (file));
%! for format = {"-text", "-binary", "-v7"}
%!   for host = square(1:2)
%!     S = gpuarray (host{1});
%!     save (format{1}, file, "S");
%!     assert (load (file).S, host{1});
%!   endfor
%! endfor

%!test
%! as_host (@sparse, {{[1 2 1], [2 2 2], [1 2 -1]}, {[1 2 1], [2 2 2], 1:3, 3, 3, "unique"}, ...
%!                    {[1 2], 1, 5, 2, 2, 7}, {[], [], [], 2, 3}, {[1 1], [1 1], [true true]}, ...
%!                    {int8([1 2]), single([2 1]), int8([3 4])}, {[1 1], [1 1], [1i -1i]}, ...
%!                    {[1 2], [1 2 3], 1}, {[1 0], 1, 1}, {[1.5 1], 1, 1}, {[1 5], 1, 1, 2, 2}});
%! assert_as_host (@sparse, {[1 0; NaN 2], ones(2, 2, 2), zeros(0, 3)});

%!test
%! for f = {@full, @nnz, @nonzeros, @spones, @transpose, @ctranspose, @uminus, @uplus, @not, ...
%!          @double, @logical, @abs, @real, @imag, @conj, @sign, @round, @isnan, @isfinite, ...
%!          @diag, @(x) diag(x, -1), @(x) diag(x, 7), @tril, @(x) triu(x, 1), @(x) x'', ...
%!          @sum, @(x) sum(x, 2), @(x) sum(x, "native"), @sumsq, @any, @(x) any(x, 2), ...
%!          @(x) find(x, 2, "last"), @(x) reshape(x, 1, []), @(x) [x, x; full(x), x]}
%!   as_host (f{1}, shapes, "ulps", 2);
%! endfor
%! as_host (@find, [shapes, {sparse(1, 1), sparse(0, 0), sparse(1, 0)}], "outputs", 3);
%! as_host (@sum, {sparse(0, 0), sparse(0, 3), sparse(1, 0)});

%!test
%! for f = {@sqrt, @sin, @expm1, @exp, @cos, @(x) x .^ 2, @(x) spfun(@exp, x), ...
%!          @sort, @max, @(x) min(x, [], 2), @cumsum, @prod, @all, @(x) norm(x, 1), ...
%!          @(x) norm(x, "fro")}
%!   as_host (f{1}, square([1 2 4]), "norm", 8);
%! endfor
%! as_host (@(x) x .^ 0.5, square([2 4]), "norm", 8);
%! ## Octave 11 makes NaN of a negative element.
%! assert (gather (gpuarray (square{1}) .^ 0.5), sparse (full (square{1}) .^ 0.5), 8 * eps);
%!testif ; octave_major () < 11
%! as_host (@(x) [norm(x, 1), norm(x, Inf)], {sparse([1 NaN; 1 3]), sparse([1 2; NaN 3])});

%!test
%! for f = {@(x) x(:), @(x) x(2), @(x) x([1 2; 3 1]), @(x) x(:,1), @(x) x(end,:), ...
%!          @(x) x([1 1],end:-1:1), @(x) x([],:), @(x) x(9,9), @(x) x(0)}
%!   as_host (f{1}, shapes);
%! endfor

%!test
%! matrices = [square(1:3), {odd}];
%! others = {magic(3) - 5, full(odd), 2, 0, 1i};
%! for f = {@plus, @minus, @times, @ne}
%!   as_host (f{1}, [all_pairs(matrices, [matrices, others]), all_pairs(others, matrices([1 4]))]);
%! endfor
%! as_host (@gt, all_pairs (matrices([1 3 4]), [matrices([1 3 4]), others(1:4)]));
%! as_host (@plus, {{square{1}, square{2}}, {square{1}, magic(3)}}, "each", true);
%! as_host (@plus, {{odd, eye(3)}, {odd, single(1)}}, "device", 1);
%! as_host (@plus, {{odd, [1 2 3]}}, "device", 1, "fallback_since", 11);
%! for f = {@mtimes, @mrdivide, @rdivide}
%!   as_host (f{1}, all_pairs (matrices([1 3 4]), {2}));
%!   as_host (f{1}, all_pairs (matrices([1 3 4]), {0, NaN}), "fallback_since", 11);
%! endfor

%!test
%! [S, x] = deal (gpuarray (speye (2)), gpuarray (ones (2)));
%! kept = S;
%! S += S;
%! S *= 2;
%! x .*= S;
%! assert ({issparse(x), gather(x), gather(kept)}, {true, 4 * speye(2), speye(2)});

## Functions with no sparse version, among them those that have a method for full arrays.
%!test
%! mode = cpgpu.fallback ();
%! restore = onCleanup (@() cpgpu.fallback (mode));
%! cpgpu.fallback ("allow");
%! for f = {@inv, @(x) x ^ -1, @diff, @(x) circshift(x, 1), @(x) x(:,1:2) \ [1; 2; 3]}
%!   host = sparse ([4 1 0; 1 4 1; 0 1 4]);
%!   [counts, got] = counted (f{1}, gpuarray (host));
%!   want = gather (f{1} (host));
%!   assert (isgpuarray (got) && counts.fallbacks > 0 && issparse (got) == issparse (want));
%!   assert (gather (got), want);
%! endfor

## A full matrix divided by a sparse one, and a sparse value written into a full array.
%!test
%! [a, b] = deal ([1 0 -2 NaN; Inf 0 3 5], sparse ([2 0 0 0; 0 3 NaN Inf]));
%! assert_as_host (@rdivide, {{a, b}, {a + 1i, b}, {a, 2i * b}, {a, b > 0}}, "types", "keep", "each", true);
%! assert_as_host (@rdivide, {{a(1,:), b}}, "types", "keep", "each", true, "fallback_since", 11);
%! assert_as_host (@or, {{a > 0, b > 0}, {b > 0, 2}}, "types", "keep", "each", true);
%!function x = written (x, where, value)
%!  x(where) = value;
%!endfunction
%!test
%! calls = {{magic(3), 2:4, sparse([1 0 2])}, {magic(3), 5, sparse(2i)}, {ones(2, 2, 2), 1:2, sparse([0; 1])}, ...
%!          {[], 1:2, sparse([1 2])}, {magic(3), 1:2, sparse([1 2 3])}};
%! for device = {1, [1 3]}
%!   assert_as_host (@written, calls, "types", "keep", "device", device{1});
%! endfor
