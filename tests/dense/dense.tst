## Solvers, factorisations and functions of matrices, against the host.

%!function x = varied (varargin)
%!  k = reshape (1:prod ([varargin{:}]), varargin{:});
%!  x = sin (k .^ 2);
%!endfunction

%!function x = positive (n)
%!  x = varied (n + 3, n);
%!  x = x' * x;
%!endfunction

## The first result and the warning, which is not shown, without its number.
%!function result = warned (f, varargin)
%!  lastwarn ("", "");
%!  evalc ("value = f (varargin{:});");
%!  [message, identifier] = lastwarn ();
%!  result = {value, identifier, strtok(message, ",")};
%!endfunction

%!function result = warning_of (f, varargin)
%!  result = warned (f, varargin{:})(2:3);
%!endfunction

## Signs are free, so factors are compared by their magnitudes.
%!function result = magnitudes (count, f, varargin)
%!  [result{1:count}] = f (varargin{:});
%!  result = cellfun (@(x) abs (full (x)), result, "UniformOutput", false);
%!endfunction

%!function options = unless_finite (a)
%!  options = {"fallback_since", merge(all (isfinite (a(:))), Inf, 8)};
%!endfunction

%!shared close, real_close, squares, empties, broken
%! close = {"types", {"double", "single", "complex", "single complex"}, "norm", 256};
%! real_close = {"types", {"double", "single"}, "norm", 256};
%! squares = {varied(4, 4), triu(varied (4, 4)) + 2 * eye(4), tril(varied (4, 4)) + 2 * eye(4), ...
%!            positive(4), [2 1.9 1.9; 1.9 2 -1.9; 1.9 -1.9 2], [0 1; 1 0], 3};
%! empties = {[], zeros(0, 3), zeros(3, 0)};
%! broken = {[1 NaN; 2 3], [1 Inf; 0 3], [1 NaN; 0 3], zeros(2), [1 1; 1 1], [1 2; 0 0]};

## Division
%!test
%! for a = [squares, {varied(6, 3), varied(3, 6), [1 2 3]}]
%!   assert_as_host (@mldivide, {{a{1}, varied(rows (a{1}), 2)}}, close{:});
%!   assert_as_host (@mrdivide, {{varied(2, columns (a{1})), a{1}}}, close{:});
%! endfor
%!test
%! a = varied (3, 3);
%! b = [1; 2; 3];
%! assert_as_host (@mldivide, {{a, b + 1i}, {a + 1i, b}, {single(a), b}, {a, single(b)}, {magic(3) > 4, b > 1}, ...
%!                             {a(:, 1:2), 1i * b}, {int8(a), b}, {a, int8(b)}, {a, [1; 2]}, {a, 1}, ...
%!                             {cat(3, a, a'), b}}, "types", "keep", "each", true, "norm", 256);
%!test
%! assert_as_host (@mldivide, {{[], zeros(0, 2)}, {zeros(0, 3), zeros(0, 2)}, {zeros(3, 0), ones(3, 2)}, ...
%!                             {magic(3), zeros(3, 0)}, {[1 2; 2 4; 3 6], [1; 2; 3]}, ...
%!                             {[1 2 3; 2 4 6], [1; 2]}, {zeros(3, 2), [1; 2; 3]}, ...
%!                             {[1 NaN; 2 3; 1 1], [1; 2; 3]}, {[1 Inf; 2 3; 1 1], [1; 2; 3]}}, real_close{:});
%!test
%! for a = [broken, {[1 2; 0 1e-20], [1e-20 0; 2 1], [1 1e-20; 1 -1e-20], [1 1e-11; 1e-11 1e-20]}]
%!   since = unless_finite (a{1});
%!   assert_as_host (@(a) warned (@mldivide, a, [1; 2]), a, real_close{:}, since{:});
%!   assert_as_host (@(a) warned (@inv, a), a, real_close{:}, since{:});
%! endfor
%!test
%! for special = {diag([1 0 2]), eye(3)(:, [2 3 1]), 2 * eye(3, 4), 2 * eye(3, 2)}
%!   assert_as_host (@(x) special{1} \ x, {[1 2; Inf 4; 5 6]}, "types", "double");
%!   ## Octave 7 writes out of bounds when it divides by a tall diagonal from the right.
%!   x = [1 Inf 5; 2 4 6];
%!   assert (gather (gpuarray (x) / special{1}'), (special{1} \ x')');
%! endfor

## Equal rows and columns hide a singularity from a vector of ones.
%!test
%! a = positive (30);
%! a([1 2], :) = a([1 1], :);
%! a(:, [1 2]) = a(:, [1 1]);
%! assert (warning_of (@mldivide, gpuarray (a), ones (30, 1)){2}, "matrix singular to machine precision");
%! assert_as_host (@(a) warning_of (@mldivide, a, ones (rows (a), 1)), {hilb(9), hilb(11), hilb(15)}, "types", "double");

## The corner of a large matrix says nothing of the rest.
%!test
%! a = full (eye (1024));
%! a(1000, 3) = a(2, 900) = 2;
%! assert_as_host (@(a) a \ (1:1024)', {a, tril(a), a + fliplr(a) / 8 + rot90(a, 2) / 16 + 1 / 4096}, ...
%!                 "types", "double", "norm", 256);

## Inverses, determinants and condition
%!test assert_as_host (@inv, [squares, empties, {ones(2, 3), ones(2, 2, 2)}], close{:})
%!test
%! for a = [squares, broken, {0, Inf, NaN}]
%!   assert_as_host (@inv, a, real_close{:}, "outputs", 2, unless_finite (a{1}){:});
%! endfor
%!test assert_as_host (@inv, {complex(0, 0), complex(1, Inf), int8([1 2; 3 4]), [true false; true true]}, "types", "keep", "norm", 8)
%!test assert_as_host (@det, [squares, empties, {ones(2, 3)}], close{:})
%!test
%! for a = [squares, broken]
%!   assert_as_host (@det, a, real_close{:}, "outputs", 2, unless_finite (a{1}){:});
%! endfor
%!test assert_as_host (@det, {full(diag ([1e200 1e200 1e-200 1e-200]))(:, [2 1 3 4])}, "types", "double", "ulps", 4)
%!test assert_as_host (@rcond, [squares, empties, {varied(20, 20), ones(2, 3)}], close{:})
%!test assert_as_host (@rcond, [broken, {0, Inf, NaN}], real_close{:})
%!test
%! for p = {1, 2, Inf, "fro"}
%!   assert_as_host (@(a) cond (a, p{1}), squares(1), close{:});
%! endfor
%!test
%! x = varied (7, 4) + 1i * varied (4, 7).';
%! h = gpuarray (x' * x);
%! for y = {inv(h), cholinv(h), chol2inv(chol (h))}
%!   assert (ishermitian (gather (y{1})));
%!   assert (gather (y{1}), inv (x' * x), 1e-14);
%! endfor
%!test assert_as_host (@cholinv, [squares(4:7), empties], real_close{:})
%!test assert_as_host (@chol2inv, [squares([2 4 7]), empties], real_close{:})
%!test assert_as_host (@pinv, [empties, {varied(5, 3), varied(3, 5), zeros(2, 3), 2}], close{:})
%!test assert_as_host (@pinv, {magic(4), {magic(4), 5}, {magic(4), -1}, [1 NaN; 2 3]}, real_close{:})

## Factorisations
%!test
%! for count = 1:3
%!   assert_as_host (@lu, [empties, {varied(4, 4), varied(5, 3), varied(3, 5), 3}], close{:}, "outputs", count);
%! endfor
%! assert_as_host (@(a) lu (a, "vector"), {varied(5, 3), [1 1; 1 1]}, real_close{:}, "outputs", 3);
%!test assert_as_host (@(a) {lu(a), det(a)}, {[1 NaN; 2 3], [4 1 1; 1 4 NaN; 1 1 4]}, real_close{:},
%!                     "fallback_since", 8)
%!error <unrecognized string> lu (gpuarray (1), "other")
%!test
%! inputs = {positive(4), triu(positive (4)), [1 2; 2 1], -1, ones(2, 3)};
%! for count = 1:2
%!   assert_as_host (@chol, inputs, real_close{:}, "outputs", count);
%!   assert_as_host (@(a) chol (a', "LOWER"), inputs, real_close{:}, "outputs", count);
%! endfor
%! assert_as_host (@chol, {[], {1, "vector"}}, "types", "double");
%!test
%! inputs = [empties, {varied(5, 3), varied(3, 5), varied(4, 4), 2}];
%! for count = 1:3
%!   for options = {{}, {0}, {"vector"}}
%!     assert_as_host (@(a) magnitudes (count, @qr, a, options{1}{:}), inputs, ...
%!                     "types", {"single", "complex"}, "norm", 256);
%!   endfor
%! endfor
%! assert_as_host (@(a, b) magnitudes (2, @qr, a, b, 0), {{varied(5, 3), varied(5, 2)}}, real_close{:}, "each", true);
%! assert_as_host (@(a) nthargout (3, @qr, a, 0), {varied(1100, 5), [1 0 0 0; 0 0 2 0], zeros(3)}, "types", "double");
%!test
%! inputs = [empties, {varied(5, 3), varied(3, 5), 2}];
%! assert_as_host (@svd, [inputs, {[1 NaN], ones(2, 2, 2)}], close{:});
%! for options = {{}, {0}, {"econ"}}
%!   assert_as_host (@(a) cellfun (@size, magnitudes (3, @svd, a, options{1}{:}), "UniformOutput", false), ...
%!                   inputs, "types", "double", "result", "any");
%! endfor
%! assert_as_host (@(a) magnitudes (3, @svd, a, "econ"), inputs, close{:});

## Eigenvalues
%!test assert_as_host (@eig, [empties, {positive(4), 3, [1 NaN; 2 3], ones(2, 3)}], real_close{:})
%!test assert_as_host (@eig, {int8([1 2; 2 1]), true(2), {1, "qz"}, {1, "vector", "matrix"}}, "types", "keep")
%!test assert_as_host (@(a) sort (eig (a)), {[1 2; 3 4], [0 1; -2 0]}, real_close{:})
%!test
%! for count = 1:3
%!   for option = {"vector", "matrix", "nobalance"}
%!     assert_as_host (@(a) magnitudes (count, @eig, a, option{1}), {positive(3)}, real_close{:});
%!   endfor
%!   assert_as_host (@(a, b) magnitudes (count, @eig, a, b), {{[1 2; 2 -1], [2 1; 1 3]}, {[1 2; 2 -1], [2 1i; -1i 3]}}, ...
%!                   "types", "keep", "each", true, "norm", 256);
%! endfor
%!test
%! a = gpuarray (positive (40));
%! assert (counted (@eig, a).bytes_downloaded < 32);

## Ranks, subspaces and norms
%!test assert_as_host (@rank, [empties, {magic(4), varied(3, 5), zeros(2), {magic(4), 5}}], real_close{:}, "result", "any")
%!test
%! projector = @(x) x * x' + 1;
%! inputs = {magic(4), varied(3, 5), varied(5, 3), zeros(2)};
%! assert_as_host (@(a) projector (null (a)), inputs, real_close{:}, "result", "any");
%! assert_as_host (@(a) projector (orth (a)), inputs, real_close{:}, "result", "any");
%!test assert_as_host (@norm, {varied(4, 3), varied(3, 4), zeros(2), {magic(3), 0.5}}, close{:})
%!test assert_as_host (@norm, {[1 NaN; 2 3], 1e300 * magic(3), 1e-300 * magic(3)}, "types", "double", "ulps", 16)
%!test
%! for p = [1.5 3 34]
%!   for a = {[1 2; 3 4], varied(5, 4)}
%!     assert (gather (norm (gpuarray (a{1}), p)), norm (a{1}, p), -1e-6);
%!   endfor
%! endfor
%! assert (gather (norm (gpuarray (zeros (2)), 3)), 0);

## Powers and exponentials
%!test
%! for k = [0 1 2 7 -1 -2]
%!   assert_as_host (@mpower, {{varied(3, 3) + eye(3), k}}, close{:}, "convert", 1);
%! endfor
%!test
%! a = [2 1; 1 3];
%! assert_as_host (@mpower, {{a, 0.5}, {a, 1i}, {[1 2; 3 4], 0.5}, {2, a}, {2, [0 1; -1 0]}, {-2, a}, {1i, a}, ...
%!                           {a + [0 1i; 0 0], 1.5}, {a, single(2)}, {a > 1, 2}, {[], 2}, {2, []}, {a, a}, ...
%!                           {ones(2, 3), 2}, {int8(a), 2}, {[1 NaN; 1 1], 0.5}}, ...
%!                 "types", "keep", "each", true, "norm", 256);
%! assert_as_host (@(a) warned (@mpower, a, -1), {[1 2; 2 4]}, "types", "double");
%!test assert_as_host (@expm, {varied(4, 4), 5 * varied(3, 3), [0 1; 0 0], [2 0; 0 3], 2, [], ones(2, 3)}, close{:})
%!test
%! scales = [1; 2^30; 2^-30];
%! a = varied (3, 3);
%! assert (gather (expm (gpuarray (scales .* a ./ scales'))), scales .* expm (a) ./ scales', -1e-12);
%!test
%! a = varied (3, 3) + 2 * eye (3);
%! for options = {struct(), struct("UT", true), struct("LT", true, "TRANSA", true), 1}
%!   assert_as_host (@(a, b) linsolve (a, b, options{1}), {{a, [1; 2; 3]}}, close{:});
%! endfor
%! assert_as_host (@linsolve, {{a, [1; 2; 3]}, {a(:, 1:2), [1; 2; 3]}}, real_close{:}, "outputs", 2, "result", "any");

## The solution and the estimate share a factorisation.
%!test
%! [a, b] = deal (varied (70, 70) + 20 * eye (70), varied (70, 2));
%! for system = {{a, b}, {a' * a, b}, {triu(a), 1i * b}, {single(a + 1i), single(b)}, {a, b(:,[])}}
%!   [g, h] = deal (gpuarray (system{1}{1}), system{1}{2});
%!   [x, r] = linsolve (g, h);
%!   assert ({gather(x), gather(r)}, {gather(g \ h), gather(rcond (g))});
%! endfor
%! [g, singular] = deal (gpuarray (a), gpuarray (a .* (1:70 > 1)));
%! assert (counted (@() nthargout (1:2, @linsolve, g, b)).waits < counted (@() {g \ b, rcond(g)}).waits);
%! fail ("[~, r] = linsolve (singular, b); assert (r == 0)", "warning", "singular");
%! assert_as_host (@(a) linsolve (diag (a), b), {1:70}, "types", "double", "outputs", 2, "ulps", 2, "result", "any");

## What is declared of a matrix is believed, even if it is singular or has no such structure.
%!test
%! [a, b] = deal (varied (3, 3) + 4 * eye (3), [1 4; 2 5; 3 7]);
%! systems = {{a, b}, {[0 1; 0 2], [1; 1]}, {[1 2; 3 0], [1 2; 3 4]}, {[1 5; 3 2], [1; 2]}, {0, [1 2]}, ...
%!            {diag([0 1]), [1; 2]}, {a, [1; 2]}, {[], zeros(0, 2)}, {[2 1; 1 3], [Inf; 1]}};
%! for name = {"UT", "LT", "POSDEF"}
%!   for transposes = [false, true]
%!     options = struct (name{1}, true, "TRANSA", transposes);
%!     solve = @(a, b) warned (@linsolve, a, b, options);
%!     assert_as_host (solve, systems, real_close{:}, "each", true);
%!     assert_as_host (solve, systems(1:3), close{:});
%!     assert_as_host (solve, systems(1:2), close{:}, "convert", 1);
%!     assert_as_host (solve, systems(1:2), close{:}, "convert", 2);
%!     assert_as_host (@(a, b) linsolve (a, b, options), systems(1), close{:}, "outputs", 2, "result", "any");
%!   endfor
%! endfor
%!test
%! for options = {struct("UT", true), struct("LT", true), struct("LT", true, "UT", true, "POSDEF", true)}
%!   solve = @(a) warned (@linsolve, a, [1; 2], options{1});
%!   assert_as_host (solve, {[1 2 3; 4 5 6], [1 1; 1 1e-30]}, real_close{:});
%!   assert_as_host (solve, {[1 2; 3 4]}, "types", "int8", "ulps", 4);
%!   assert_as_host (solve, {[1 NaN; 2 3], [1 2; Inf 3], [0 NaN; NaN 1], [Inf 1; 1 2]}, real_close{:}, "fallback_since", 8);
%! endfor
%! solve = @(a) warned (@linsolve, a, [1; 2], struct ("POSDEF", true));
%! assert_as_host (solve, {[1 2; 2 4], [1 2 3; 4 5 6]}, real_close{:});
%! assert_as_host (solve, {[4 NaN; 1 3], [1 5; 0 1e-30]}, real_close{:}, "fallback_since", 7);
%!test
%! solve = @(name) @(a, b) linsolve (a, b, struct (name, true));
%! [a, kept] = deal (sparse ([4 1; 2 5]), {"types", "keep", "norm", 8, "device", 2});
%! assert_as_host (solve ("UT"), {{triu(a), [1; 2]}}, kept{:});
%! assert_as_host (solve ("LT"), {{tril(a), [1; 2]}}, kept{:});
%! assert_as_host (solve ("POSDEF"), {{triu(a), [1; 2]}, {tril(a), [1; 2]}}, kept{:}, "fallback_since", 7);
%!test
%! systems = {{sparse([4 1; 2 5]), [1; 2]}, {sparse([4 1; 0 5]), [1; 2]}};
%! for name = {"POSDEF", "UT", "TRANSA", "other"}
%!   assert_as_host (@(a, b) linsolve (a, b, struct (name{1}, true)), systems, "types", "keep", "norm", 8,
%!                   "fallback_since", 7);
%! endfor

%!testif ; octave_major () >= 8
%! for outputs = 2:3
%!   assert_as_host (@(a) qr (a, "econ"), {[1 2; 3 4; 5 7]}, real_close{:}, "outputs", outputs);
%! endfor
