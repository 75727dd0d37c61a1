## The Bessel, Hankel and Airy functions. At large orders both sides lose digits in proportion.

%!shared kinds, orders, turns
%! addpath (make_absolute_filename ("tests/special"));
%! kinds = {@besselj, @bessely, @besseli, @besselk, @(v, z, s) besselh(v, 1, z, s), ...
%!          @(v, z, s) besselh(v, 2, z, s)};
%! orders = [0 1e-9 0.3 0.5 0.51 1 2 2.5 7 16 17 23.7 60 -0.3 -1 -1.5 -4 -7.25 -17];
%! turns = exp (1i * pi * [0.01 0.2 0.49 0.51 0.8 0.99 -0.01 -0.35 -0.5 -0.7]);

## Where a function oscillates, the next order is large at its zeros.
%!function sweep (f, axes, tolerance)
%!  assert_sweep (f, axes, tolerance, @(v, z) (abs (z) > max (abs (v), 0.8)) .* abs (f (v + 1, z)));
%!endfunction

%!test  # the whole real axis, densely where the methods change
%! x = [logspace(-280, -4, 8), logspace(-3, 3, 100), 1.99, 2, 2.01, 20, 20.1, 40, 40.1, ...
%!      logspace(3.5, 9, 8)];
%! for f = kinds
%!   for scaled = 0:1
%!     sweep (@(v, x) f{1} (v, x, scaled), {orders, x}, 1e-12);
%!     sweep (@(v, x) f{1} (v, x, scaled), {orders, -x(1:3:108)}, 1e-12);
%!   endfor
%! endfor

%!test  # the complex plane
%! z = logspace (-6, 3, 27)' * turns;
%! for f = kinds
%!   for scaled = 0:1
%!     sweep (@(v, z) f{1} (v, z, scaled), {orders, z}, 1e-12);
%!   endfor
%! endfor

%!test  # large orders, on both sides of the turning point
%! for v = [90 160.5 171 512 513.25 3000 -200.3]
%!   z = abs (v) * [0.01 0.1:0.05:0.85 0.9:0.01:1.1 1.15:0.05:2 5]' * [1, 1i, turns([1 3 4 6 7])];
%!   for f = kinds
%!     sweep (@(v, z) f{1} (v, z, 0), {v, z}, 3e-14 * abs (v));
%!   endfor
%! endfor

%!test  # far beyond it the host loses digits; the value is mpmath's
%! assert (gather (besselj (171, gpuarray (8550))), 0.004065659313364011, -1e-13);

%!test  # a small whole order has a kernel of its own, which gives the same bits
%! x = gpuarray ([0, logspace(-3, 2.8, 200)]');
%! for f = kinds(1:4)
%!   v = [0 1 5 -3 16];
%!   alone = arrayfun (@(v) gather (f{1} (v, x, 0)), v, "UniformOutput", false);
%!   assert ([alone{:}], gather (f{1} (v, x, 0)));
%! endfor

%!test  # single is computed in double, and rounded
%! x = single (logspace (-2, 1.8, 60));
%! for f = kinds
%!   y = gather (f{1} (2.5, gpuarray (x), 0));
%!   assert (y, single (f{1} (2.5, double (x), 0)), -2 * eps ("single"));
%!   sweep (@(v, x) f{1} (v, x, 0), {[0 1 2.5], x}, 1e-4);
%! endfor

%!test  # poles, limits and overflows, which are complex, and the error numbers
%! for f = kinds
%!   for v = [0 1 -1 0.3 -0.3 1.5 -1.5]
%!     x = num2cell ([0 Inf -Inf NaN 1e-320 701 720 -800 5e4]);
%!     assert_as_host (@(x) f{1} (v, x, 0), x, "types", "double", "outputs", 2, "ulps", 1e4);
%!   endfor
%!   assert_as_host (@(x) f{1} (0, x, 0), {0, Inf, 1e-37, [0 Inf]}, "types", "single",
%!                   "outputs", 2);
%!   assert_as_host (@(x) nthargout (2, f{1}, [0 300], x, 0), {[1; 84; 3e3; 5e4; 2e9]},
%!                   "types", "double");
%! endfor
%! assert_as_host (@(x) besseli (0, x), {[0 84]}, "types", "single");
%! assert_as_host (@(x) besseli (1, abs (x), 1), {[0 Inf NaN]}, "types", "double");
%! assert_as_host (@(x) besselk (300, x), {[1 1e4]}, "types", "double");

%!test  # negative arguments are complex where the host's are
%! for f = kinds(1:4)
%!   for v = [0 1 2.5]
%!     assert_as_host (@(x) f{1} (v, x, 0), {[-1 0.5], [-5 -9 3]}, "types", "double", "norm", 100);
%!   endfor
%! endfor
%! assert_as_host (@(x) besselk (0.3, complex (x, -0)), {[-1 2]}, "types", "double", "norm", 100);
%! assert_as_host (@(x) besselj (0.3, sqrt (x) - 1i * imag (sqrt (x))), {[1 4], [-1 4]},
%!                 "types", "double", "norm", 100);

%!test  # types, sizes and options
%! assert_as_host (@besselj, {{[0 1 2], [1; 2]}}, "convert", 2, "each", true, "norm", 100,
%!                 "outputs", 2);
%! assert_as_host (@besselj, {{[0 1 2], 2}}, "convert", 1,
%!                 "types", {"single", "logical", "int8"}, "norm", 100);
%! assert_as_host (@besseli, {{1, 2}}, "types", "uint8");
%! pairs = {{1, ones(2, 1, 2)}, {[1 2; 3 4], 2}, {[1 2], [3 4]}, {[], 1}, {zeros(1, 0), [1; 2]}, ...
%!          {[1; 2], [1 2]}, {[1 2], [1 2 3]}, {1, 2, true}, {1, 2, 2}, {1, 2, [0 1]}, {1}, ...
%!          {1, {2}}};
%! assert_as_host (@besselk, pairs, "types", "double", "device", 1:2, "norm", 100);
%! assert_as_host (@besselh, {{1, 2}, {1, 2, 3}, {1, 2, 3, 1}, {1, 3, 3}}, "types", "double",
%!                 "norm", 100);

%!test  # Airy's
%! r = [logspace(-8, 2, 60), 1.41, 1.42, 300, 1000]';
%! for k = 0:3
%!   envelope = @(z) (real (z) < -1 & abs (imag (z)) < 1) .* abs (z) .^ (mod (k, 2) / 2 - 0.25);
%!   for f = {@(z) airy(k, z), @(z) airy(k, z, 1)}
%!     assert_sweep (f{1}, {[r; -r(1:end-2)]}, 1e-12, envelope);
%!     assert_sweep (f{1}, {r(1:end-2) * turns}, 1e-12, envelope);
%!     assert_as_host (f{1}, {[0 1 3], [-3 -5 1], []}, "types", "double", "norm", 100,
%!                     "outputs", 2);
%!   endfor
%!   ## From Octave 8, a real Bi overflows to complex (Inf, Inf).
%!   far = merge (k < 2 || octave_major () < 8, {{200, 2e3}}, {{}}){1};
%!   assert_as_host (@(z) airy (k, z), [{Inf, -Inf, NaN}, far], "types", "double", "outputs", 2,
%!                   "signed_zeros", false);
%! endfor
%! assert (gather (airy (2, gpuarray ([200 2e3]))), [Inf Inf]);
%! assert_as_host (@airy, {[0 1; 2 1]}, "norm", 100);
%! assert_as_host (@airy, {{1, 5, 0}, {4, 2}, {1, 2, 1, 1}}, "types", "double", "norm", 100);

%!testif ; fusion_is_on ()
%! x = abs (gpuarray (linspace (-1, 1, 99)));
%! gather (x);
%! f = @(x) besselj (0, 20 * x) .* besseli (1, x, 1) .* airy (x);
%! counts = counted (@() cp.cuda.array_interface (f (x)));
%! plain = counted (@() cp.cuda.array_interface (sin (x)));
%! assert ([counts.launches, counts.waits], [1, plain.waits]);
%! assert (counted (@() gather (sum (besselk (2.5, x + 1) .* bessely (0, x + 1)))).launches, 1);
