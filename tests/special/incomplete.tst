## The incomplete gamma and beta functions, their inverses, and the distributions made of them.

%!shared tails, shapes, chances
%! addpath (make_absolute_filename ("tests/special"));
%! tails = {"lower", "upper", "scaledlower", "scaledupper"};
%! shapes = [0.01 0.3 0.5 0.51 0.9 1.5 2.5 7.3 19 19.9 20 20.1 55.5 300 2000];
%! chances = [logspace(-30, -1, 15), 0.2:0.1:0.8, 1 - logspace(-1, -12, 6)];

%!test  # gammainc, over the whole range and across the peak
%! for tail = tails
%!   f = @(x, a) gammainc (x, a, tail{1});
%!   assert_sweep (f, {[logspace(-200, -5, 6), logspace(-4, 4, 90), 1.5, 1.501], shapes}, 2e-12);
%!   assert_sweep (@(r, a) f (r .* a, a), {[0.2:0.05:2.5, 0.31, 0.999], shapes}, 2e-12);
%!   assert_sweep (f, {logspace(-2, 1.2, 30), single([0.5 2.5 30])}, 1e-4);
%! endfor

%!test  # whole shapes, for which the host subtracts from 1, and negative arguments
%! for tail = tails(1:2)
%!   f = @(x, a) gammainc (x, a, tail{1});
%!   assert_sweep (f, {logspace(-3, 2.5, 60), [1:5 18]}, 1e-13, @(x, a) 1);
%!   assert_sweep (f, {-logspace(-3, 0.7, 20), [0.5 1 2 2.5 3 7.5]}, 1e-11, @(x, a) 1);
%! endfor
%! for tail = tails
%!   assert_as_host (@(x, a) gammainc (x, a, tail{1}),
%!                   {{[-2 1], 2.5}, {[-2 1], 3}, {[-2 1], [1 2.5]}},
%!                   "types", "double", "norm", 100);
%! endfor

%!test  # where the host loses its digits; the values are mpmath's
%! G = @gpuarray;
%! assert (gather (gammainc (G (0.1), 18)), 1.4207599984973352e-34, -1e-13);
%! assert (gather (gammainc (G (0.5), 1e-12, "upper")), 5.597735947764542e-13, -1e-13);
%! assert (gather (gammainc (G (1e8 + 1e3), 1e8)), 0.539840936679228, -1e-13);
%! assert (gather (gammainc (G (-26), 150, "scaledlower")), 0.8529858238981508, -1e-13);
%! assert (gather (gammainc (G ([-99 -101]), 2.5, "scaledlower")),
%!         [0.0248718535388934 0.02438669323194717], -1e-14);
%! assert (gather (betainc (G (1 - 2^-17), 3022, 2^-7)), 0.02485707878417524, -1e-12);
%! assert (gather (betainc (G (0.125), 1e-9, 2.5, "upper")), 9.835973517463962e-10, -1e-13);

%!test  # betainc
%! x = [logspace(-100, -2, 12), 0.05:0.05:0.95, 0.99];
%! for tail = tails(1:2)
%!   f = @(x, a, b) betainc (x, a, b, tail{1});
%!   assert_sweep (f, {x, [0.3 1 2 7.3 19.9 20 300], [0.5 1 3 20.1 55.5 1000]}, 1e-11);
%!   assert_sweep (f, {x(12:end), [1e-3 0.01 3], [1e-3 0.01 3]}, 1e-11);
%!   assert_sweep (f, {x(12:end), single([0.5 3]), [1 2.5]}, 1e-4);
%! endfor

%!test  # huge parameters, by the recurrence 8.17.12 of the DLMF, on both sides of the normal law
%! for a = [1e6, 1e10 + 1, 1e12]
%!   x = gpuarray (0.25 + (-4:0.25:4) * sqrt (3 / 64 / a));
%!   mixed = x .* betainc (x, a - 1, 3 * a) + (1 - x) .* betainc (x, a, 3 * a - 1);
%!   assert (gather (betainc (x, a, 3 * a)), gather (mixed), 1e-10);
%! endfor

%!test  # the inverses, where the host's converge
%! for tail = tails(1:2)
%!   assert_sweep (@(p, a) gammaincinv (p, a, tail{1}),
%!                 {[1e-3 0.01 0.1:0.1:0.9 0.999], [1 2 shapes]}, 1e-11);
%!   assert_sweep (@(p, a, b) betaincinv (p, a, b, tail{1}),
%!                 {[0.01 0.1:0.1:0.9], [1.2 2 30], [1.5 3 200]}, 1e-11);
%! endfor

## A value is right if the chance lies between those of its neighbours.
%!function assert_inverts (f, x, p)
%!  around = gather (cat (4, f (x .* (x > realmin) * (1 - 1e-12)), f (x * (1 + 1e-12) + realmin)));
%!  assert (p, max (min (around, [], 4), min (p, max (around, [], 4))), -1e-12);
%!  assert (! any (isnan (around(:))));
%!endfunction
%!test  # and everywhere
%! for tail = tails(1:2)
%!   [p, a] = ndgrid ([1e-200, chances], [1e-3, shapes, 1e6, 1e15]);
%!   assert_inverts (@(x) gammainc (x, a, tail{1}), gammaincinv (gpuarray (p), a, tail{1}), p);
%!   [p, a, b] = ndgrid (chances, [0.2 1 2.5 25 1e4 1e11], [0.2 1 4 1e3 1e12]);
%!   x = betaincinv (gpuarray (p), a, b, tail{1});
%!   assert_inverts (@(x) betainc (merge (x > 1, 1, x), a, b, tail{1}), x, p);
%! endfor

%!test  # limits
%! for tail = tails
%!   [x, a] = ndgrid ([0 Inf NaN], [0 1 2.5 Inf]);
%!   assert_as_host (@(x, a) gammainc (x, a, tail{1}), {{x, a}, {2, [0 Inf]}},
%!                   "types", "double", "ulps", 2);
%! endfor
%! for tail = tails(1:2)
%!   assert_as_host (@(p, a) gammaincinv (p, a, tail{1}), {{[0 1 NaN], 2}, {0.5, [Inf NaN]}},
%!                   "types", "double");
%!   for f = {@betainc, @betaincinv}
%!     assert_as_host (@(x, a, b) f{1} (x, a, b, tail{1}),
%!                     {{[0 1 NaN], 2, 3}, {[0 1], 1, 1}, {0.5, [Inf NaN], 2}},
%!                     "types", "double", "signed_zeros", false);
%!   endfor
%! endfor

%!test  # types, sizes, options and errors
%! assert_as_host (@gammainc, {{[1 2; 3 4], 2}}, "types", {"float", "int32"}, "each", true,
%!                 "norm", 30);
%! assert_as_host (@gammaincinv, {{[0.2 0.7], 2}}, "types", {"float", "uint8"}, "each", true,
%!                 "norm", 30);
%! assert_as_host (@betainc, {{[0.2 0.7], 2, [3 4]}}, "types", {"double", "int8"}, "convert", 2,
%!                 "norm", 30);
%! ## Octave 10 computes this in single, and returns it as a double.
%! both = @(y) {underlyingType(y), single(y)};
%! assert_as_host (@(x, a) both (betainc (x, a, [3 4])), {{[0.2 0.7], single(2)}}, "types", "keep",
%!                 "result", "any", "norm", 30);
%! assert_as_host (@betaincinv, {{[0.2 0.7], 2, [3 4]}}, "types", {"float", "int8"},
%!                 "convert", 3, "norm", 30);
%! for f = {@gammainc, @gammaincinv}
%!   assert_as_host (f{1}, {{0.5, 2, "UPPER"}, {0.5, 2, "middle"}, {[0.5 0.2], [1; 2]}, ...
%!                          {0.5, [1 -1]}, {0.5, -1}, {zeros(0, 3), 2}, {ones(1, 1, 2) / 2, 2}, {0.5}},
%!                   "types", "double", "each", true, "norm", 30);
%! endfor
%! assert_as_host (@gammaincinv, {{[0.5 2], 1}, {0.5, [1 0]}, {0.5, 1, "scaledlower"}},
%!                 "types", "double");
%! for f = {@betainc, @betaincinv}
%!   assert_as_host (f{1}, {{0.5, 2, 3, "Upper"}, {0.5, 2, 3, "scaledlower"}, {[0.5 -1], 2, 3}, ...
%!                          {[0.5 2], 2, 3}, {0.5, [2 0], 3}, {0.5, 2, [3 0]}, ...
%!                          {[0.5 0.2], 2, [1; 2]}, {[], 2, 3}, {0.5, 2}},
%!                   "types", "double", "each", true, "norm", 30);
%! endfor
%! assert_as_host (@(a, b) {beta(a, b), betaln(a, b), psi(2, a)}, {{[0.5 2 9], 3}},
%!                 "types", "double", "norm", 30);

%!testif ; fusion_is_on ()  # a domain is checked once, and only if it is in doubt
%! x = gpuarray (linspace (0, 1, 99));
%! assert (counted (@() gather (sum (gammainc (20 * x, 3)))).launches, 1);
%! launches = arrayfun (@(k) counted (@() gather (sum (betainc (x, 2, 3)))).launches, 1:2);
%! assert (launches, [2 1]);
%! x(3) = 2;
%! fail ("betainc (x, 2, 3)", "X must be in the range");

%!test  # host arrays that are resident
%! x = reshape (1:4900, 70, 70) / 5000;
%! for f = {@(x) gammainc(x, 2.5), @(x) betainc(x, 2, 3), @expint, @(x) besselk(1, x), ...
%!          @(x) legendre(2, x)}
%!   [counts, y] = counted (@(x) gather (f{1} (x)), resident (x));
%!   assert (counts.launches > 0 && counts.fallbacks == 0);
%!   assert (y, f{1} (x), 1e-12 * max (abs (y(:))));
%! endfor

%!testif ; ! isempty (pkg ("list", "statistics"))
%! warning ("off", "Octave:shadowed-function", "local");
%! pkg load statistics;
%! unload = onCleanup (@() pkg ("unload", "statistics"));
%! for f = {@normcdf, @norminv, @(x) gamcdf(x, 2, 3), @(x) tcdf(x, 4), @(x) tcdf(x, 4.5), ...
%!          @(x) betacdf(x, 2, 3), @(x) gaminv(x, 2, 3), @(x) tinv(x, 5), @(x) chi2cdf(x, 3), ...
%!          @(x) poisscdf(9 * x, 2), @(x) binocdf(9 * x, 10, 0.3), @(x) fcdf(x, 3, 4)}
%!   assert_as_host (f{1}, {0.1:0.2:0.9}, "types", "double", "result", "any", "norm", 1000);
%! endfor
