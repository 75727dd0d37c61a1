## The exponential, trigonometric and elliptic integrals, and Jacobi's and Legendre's functions.

%!shared
%! addpath (make_absolute_filename ("tests/special"));

%!test
%! r = [logspace(-200, -4, 6), logspace(-3, 2.8, 90), 1.5, 1.501, 4, 4.001, 49.9, 50]';
%! turns = exp (1i * pi * [0.01 0.3 0.5 0.7 0.9 0.97 0.999 -0.2 -0.5 -0.95]);
%! for f = {@expint, @(z) 0; @sinint, @(z) 0; @cosint, @(z) min(1, 1 ./ abs(z))}'
%!   envelope = f{2};
%!   assert_sweep (f{1}, {[r; logspace(3, 15, 9)']}, 3e-14, envelope);
%!   assert_sweep (f{1}, {-r}, 3e-14, envelope);
%!   assert_sweep (f{1}, {r * turns}, 1e-13, envelope);
%!   assert_as_host (f{1}, {[1 2; 3 9], [-1 2], zeros(0, 2)}, "norm", 30);
%!   assert_as_host (f{1}, {0, -0, Inf, -Inf, NaN, 1e-320, -1e4, {1, 2}}, "types", "double",
%!                   "ulps", 4);
%!   assert_as_host (f{1}, {complex([-1 -5 -1 -5 0 0], [0 0 -0 -0 3 -6]), complex(-1, -0)},
%!                   "types", "keep", "norm", 30);
%! endfor

%!test  # ellipke
%! m = [-logspace(-20, 2, 40), logspace(-20, -0.01, 40), 1 - logspace(-15, -1, 30)];
%! assert_sweep (@ellipke, {m}, 1e-14);
%! assert_sweep (@(m) nthargout (2, @ellipke, m), {m}, 1e-14);
%! assert_as_host (@ellipke, {[0 1 -Inf 0.5], [0.1 0.2; 0.3 0.4], [], [0.5 2], [0.5 NaN], ...
%!                            {0.5, 1e-12}, {0.5, []}, {0.5, -1}, {0.5, [1 2]}},
%!                 "types", "double", "outputs", 2, "ulps", 4);
%! assert_as_host (@(m) single (ellipke (m)), {[0 0.5]}, "types", {"float", "int8"}, "ulps", 4);
%! assert (underlyingType (ellipke (gpuarray (single (0.5)))), class (ellipke (single (0.5))));
%! ## The host loses this one. The value is mpmath's.
%! assert (gather (ellipke (gpuarray (-1e20))), 2.4412145291060347e-09, -1e-14);

%!test  # ellipj
%! m = [0, logspace(-16, -1, 9), 0.3:0.2:0.9, 0.999, 1];
%! for k = 1:3
%!   f = @(u, m) nthargout (k, @ellipj, u, m);
%!   assert_sweep (f, {[logspace(-100, 2, 30), -9:0.7:9], m}, 1e-12, @(u, m) min (abs (u), 1));
%!   assert_sweep (f, {(-3:0.7:3)' + 1i * (-1.2:0.5:1.4), m}, 1e-12, @(u, m) 1);
%! endfor
%! assert_as_host (@ellipj, {{[1 2; 3 4], 0.5}}, "convert", 1, "outputs", 4, "each", true,
%!                 "norm", 100);
%! assert_as_host (@ellipj, {{[1; 2], [0.1 0.2 0.3]}, {1, [0.1; 0.2]}, {[1 2], [0.1; 0.2]}, ...
%!                           {[], 0.5}, {1, 0.5, 1e-3}, {1}},
%!                 "types", "double", "outputs", 4, "norm", 100);
%! ## The host's approximation for m near 1 fails at large u. The value is mpmath's.
%! assert (gather (ellipj (gpuarray (30), 1 - 2^-40)), 0.460917723557386, -1e-13);

%!test  # the host warns of a parameter out of range, and stops early for a loose tolerance
%! warning ("error", "Octave:ellipj-invalid-m", "local");
%! assert_as_host (@ellipj, {{1, [0 2]}}, "types", "double");
%! assert_as_host (@ellipke, {{0.5, 1}}, "types", "double", "fallback_since", 7);

%!test  # legendre
%! x = [-1, -0.999, -0.9:0.15:0.9, 1e-9, 1 - 1e-9, 1];
%! for kind = {"unnorm", "sch", "NORM"}
%!   for n = [0 1 2 9 60]
%!     want = legendre (n, x, kind{1});
%!     got = gather (legendre (n, gpuarray (x), kind{1}));
%!     assert (got, want, 1e-13 * max (abs (want), [], 2) + 0 * want);
%!   endfor
%! endfor
%! assert_as_host (@legendre, {{2, [0.1; 0.2]}, {2, ones(2, 3) / 3}, {1, zeros(1, 1, 3)}, ...
%!                             {0, ones(2)}, {2, []}, {2, zeros(1, 0)}, {3, NaN}, {2, [0 2]}, ...
%!                             {-1, 0}, {1.5, 0}, {[1 2], 0}, {2, 0, "other"}, {2}},
%!                 "types", "double", "each", true, "norm", 4);
%! assert_as_host (@(x) single (legendre (3, x)), {[0 0.5]}, "types", {"float", "logical"},
%!                 "norm", 4);
%! assert (underlyingType (legendre (2, gpuarray (single (0.5)))),
%!         class (legendre (2, single (0.5))));
