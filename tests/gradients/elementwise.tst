## The derivatives of the elementwise operations, against central differences.

## These are many small kernels of the usual kinds, so they need not be compiled.
%!test
%! setenv ("CPGPU_INTERPRET", "1");
%! unsetenv ("CPGPU_DUMP_DIR");

%!function check_each (names, args, varargin)
%!  for name = strsplit (names)
%!    assert_gradient (str2func (name{1}), args, varargin{:});
%!  endfor
%!endfunction

%!shared x, y, z, w
%! x = [0.3 0.6 0.15; 0.8 0.45 0.7];
%! y = [1.3 -0.4 2.2; -1.7 0.9 0.35];
%! z = complex (x, y / 2);
%! w = complex (y, fliplr (x));

%!test
%! names = ["abs acos asin asinh atan atanh conj cos cosh dawson erf erfc erfcx erfi exp expm1 " ...
%!          "imag log log10 log1p log2 real sin sinh sqrt tan tanh uminus arg sign"];
%! check_each (names, {x}, "order", 2);
%! check_each (names, {z});
%!test check_each ("cbrt erfinv erfcinv gamma lgamma psi", {x}, "order", 2);
%!test check_each ("cbrt gamma psi abs fix floor ceil round roundb eps", {y});
%!test check_each ("acosh", {x + 1}, "order", 2);
%!test check_each ("acosh abs sign arg exp sqrt", {z}, "order", 2);

## Bets that are lost: these results turn out complex.
%!test check_each ("sqrt log log2 log10 log1p asin acos acosh atanh lgamma", {y});
%!test assert_gradient (@(y) abs (sqrt (y) + 1) .* exp (log (y) * 1i), {y}, "order", 2);
%!test assert_gradient (@power, {y, x});

%!test
%! names = "plus minus times rdivide ldivide hypot";
%! check_each ([names " atan2 complex power"], {x, y}, "order", 2);
%! check_each ([names " power max min"], {z, w});
%! check_each (names, {x, w});
%! check_each (names, {z, y});
%!test check_each ("max min mod rem", {y, x + 0.013});

## Broadcasting.
%!test
%! for other = {2.5, y(1,:), y(:,1), cat(3, y, x), reshape(y, 1, 1, 2, 3)}
%!   assert_gradient (@(a, b) a .* b + a ./ b, {x, other{1}});
%! endfor

%!test
%! for p = [0 1 2 3 -1 -2 0.5 4]
%!   assert_gradient (@(x) x .^ p, {x}, "order", 2);
%!   assert_gradient (@(z) z .^ p, {z});
%! endfor
%!test assert_gradient (@(x, p) x .^ p + 2 .^ x + 1 ./ x, {x, 2}, "order", 2);
%!test assert_gradient (@(x) nthargout (1, 2, @log2, x), {y});
%!test assert_gradient (@(x) psi (2, x), {x});
%!test assert_gradient (@(x, y) merge (x > 0.5, x .* y, sin (y)), {x, y}, "order", 2);
%!test assert_gradient (@(z) z .* conj (z) + sumsq (z(:)), {z}, "order", 2);

## A complex value with no imaginary part narrows, but can still be moved off the real line.
%!test assert_gradient (@(a, b) imag (exp (a + 1i * b) * (1 + 2i)), {x, 0 * x});
%!test assert_gradient (@(a, b) abs (sin (a + 1i * b) + 1i), {x, 0 * x});

%!test
%! names = ["add subtract multiply divide power maximum minimum fmax fmin arctan2 hypot copysign " ...
%!          "logaddexp remainder fmod floor_divide"];
%! for name = strsplit (names)
%!   assert_gradient (str2func (["@(a, b) cp." name{1} " (a, b)"]), {x + 0.013, y(1,:)},
%!                    "wrap", @cp.asarray);
%! endfor
%!test assert_gradient (@(a, b) cp.square (a) .* b .^ a, {z, w}, "wrap", @cp.asarray);

## Precisions.
%!test
%! g = cpgpu.grad (@(a, b) sum (double (single (a) .* b)(:)), [1 2]);
%! [da, db] = g (x, single (y));
%! assert (da, double (single (y)));
%! assert (db, single (x));
%!test
%! g = cpgpu.grad (@(a) cp.sum (a .* a)) (cp.asarray ([1 2 3], "dtype", "float16"));
%! assert (char (g.dtype), "float16");
%! assert (gather (g), single ([2 4 6]));
%!assert (cpgpu.grad (@(x) sum (x .* double (int8 (x)) + x .* (x > 1))) ([0.8 2.2]), [1 3])

## Ties and kinks.
%!assert (cpgpu.grad (@(x) sum (abs (x))) ([-1 0 1]), [-1 1 1])
%!assert (cpgpu.grad (@(x) sum (max (x, 0))) ([-1 0 1]), [0 0.5 1])
%!assert (cpgpu.grad (@(x) sum (min (x, [NaN 2]))) ([1 NaN]), [1 0])
%!assert (cpgpu.grad (@(x) sum (x .^ [0 1 2])) ([0 0 0]), [0 1 0])
%!assert (cpgpu.grad (@(p) sum ([0 0] .^ p)) ([1 2]), [0 0])
%!assert (cpgpu.grad (@(x) sum (sqrt (x) + asin (x))) ([0 1]), [Inf Inf])
%!assert (cpgpu.grad (@(z) sum (abs (z))) (complex ([0 3], [0 4])), [0, 0.6 + 0.8i], eps)
