## The ordinary calls of interpolation, which find cells by arithmetic where they can.

%!shared grids, wave, z
%! grids = {1:5, 0:0.1:0.4, linspace(3, -2, 5), [1 2.1 2.9 4.2 5], [0 0.1 0.2 3 9], ...
%!          1e15 + (0:4) / 8};
%! wave = @(varargin) reshape (sin ((1:prod ([varargin{:}])) .^ 2), varargin{:});
%! z = wave (5, 5);

## The nodes, their neighbours in floating point, the middles, and what is outside.
%!function points = around (x)
%!  points = [x, x + eps(x), x - eps(x), (x(1:end-1) + x(2:end)) / 2, -Inf, Inf, x(1) * 0.3 + x(2) * 0.7];
%!endfunction

%!function waits = waits_of (f)
%!  waits = counted (f).waits - counted (@() 0).waits;
%!endfunction

## An infinite value shows which cell a point on a node was given.
%!test
%! for options = {{}, {"linear", "extrap"}, {"nearest", "extrap"}, {"previous", 7}, {"next", "extrap"}}
%!   calls = cellfun (@(x) [{x, [3 Inf 1 -4 2], [around(x), NaN]}, options{1}], grids, "uniformoutput", false);
%!   assert_as_host (@interp1, calls, "types", "double", "device", 3);
%! endfor
%! assert_as_host (@interp1, calls(3:5), "types", "double", "device", 1);
%!test
%! x = grids{4};
%! for singles = 1:3
%!   assert_as_host (@interp1, {{x, z(1,:), around(x)}}, "types", "single", "convert", singles);
%! endfor
%! calls = {{x, z, [0 2.5 3]}, {x, z(:,1:3), 2.5}, {z(:,1:2), [1.5; 5], "nearest"}, {z(1,:), 3 + z, "linear", 0}};
%! assert_as_host (@(x, y, at) interp1 (x, y, at), calls(1:2), "types", {"double", "complex"}, "convert", 2);
%! assert_as_host (@interp1, calls(3:4), "types", {"double", "complex"}, "convert", 1);

%!test  # a long linspace is not sent, unless one bit of it differs
%! for n = [70000, 70001]
%!   x = linspace (-0.3, 7, n);
%!   y = gpuarray (wave (1, n));
%!   at = gpuarray (around (x([1:3, floor(n / 2) + (-1:3), n-1:n])));
%!   for change = [0, eps(x(n - 1))]
%!     x(n - 1) += change;
%!     [counts, got] = counted (@() interp1 (x, y, at));
%!     assert (gather (got), interp1 (x, gather (y), gather (at)));
%!     assert (counts.bytes_uploaded, 8 * n * (change != 0));
%!   endfor
%! endfor

%!test  # nor are the nodes of a long range loaded
%! x = 3:-1e-4:-4.00005;
%! assert_as_host (@(y, at) interp1 (x, y, at), {{wave(1, numel (x)), around(x([1 2 9 end-1 end]))}},
%!                 "types", "double");

%!test
%! wild = merge (z > 0.9, Inf, z);
%! for method = {"linear", "nearest"}
%!   calls = cellfun (@(x, y) {x, y, wild, around(x), around(y)', method{1}}, grids, grids([1 4 2 3 6 5]),
%!                    "uniformoutput", false);
%!   assert_as_host (@interp2, calls, "types", "double", "device", 3);
%!   assert_as_host (@interpn, calls, "types", "double", "device", 3);
%! endfor
%! calls = {{z, 3 + z, 3 - 3 * z, "pchip"}, {grids{3}, grids{5}, z, 1:3, [0.15; 4], "pchip", 0}, {z(1:2,:), "pchip"}};
%! assert_as_host (@interp2, calls, "types", "double", "norm", 4);
%! calls = {{z, 3 + z, 3 - 3 * z}, {z, [1.5; 2], [NaN 4 9], "linear", 0}, {z, 2.5, [1 2.5]}, {z, 2, "nearest"}};
%! assert_as_host (@interp2, calls, "types", {"double", "complex"}, "device", 1);

%!test
%! v = wave (3, 4, 2);
%! v(2) = NA;
%! [x, y, w] = deal ([1 2 4 8], [3 2 1], 0:1);
%! [X, Y, W] = meshgrid (x, y, w);
%! at = {3 + 3 * z(1:2,1:3), 2 + z(3:4,1:3), z(1:2,3:5)};
%! calls = {[{x, y, w, v}, at], [{X, Y, W, v}, at, {"linear", 9}], {v, 1:0.5:3, [1 2.5], 1.5}, ...
%!          {v, [1.5 2], 2, 1}, {x, y, w, v, [1.5 7], [1; 2.2; 3], [0 0.6], "nearest"}, {v, 1:2, 1:2}, ...
%!          {v, z, z, z(:,1:2)}};
%! assert_as_host (@interp3, calls, "types", "double");
%! assert_as_host (@interpn, {[{v}, at], {wave(2, 3, 2, 2), 1.5, [1 2.5], 1.2, [1; 2]}},
%!                 "types", {"double", "single"}, "device", 1);

%!test
%! pp = mkpp (grids{4}, z(1:4,1:4));
%! assert_as_host (@(x) ppval (pp, x), {around(grids{4}), cat(3, z, z), []}, "types", {"double", "single"});

%!test  # no waits, and one kernel
%! [v, at] = deal (gpuarray (z), gpuarray (3 + z));
%! calls = {@() interp1(grids{2}, v(:,1), at), @() interp2(v, at, at), @() interpn(v, at, at), ...
%!          @() interp2(grids{3}, grids{4}, v, at, at, "nearest"), @() gradient(v, 0.3), @() del2(v)};
%! assert (cellfun (@waits_of, calls), zeros (size (calls)));
%! if (fusion_is_on ())
%!   assert (cellfun (@(f) counted (f).launches, calls([2 3 5 6])), [1 1 1 1]);
%! endif

%!test  # a grid on the device is looked at once, and again when it has been written
%! [x, y, v, at] = deal (gpuarray (grids{4}), gpuarray (grids{5}), gpuarray (z), gpuarray (3 + z));
%! assert (waits_of (@() interp2 (x, y, v, at, at)), 1);
%! assert (waits_of (@() interp2 (x, y, v, at, at)), double (! fusion_is_on ()));
%! x(2) = 1.1;
%! assert (gather (interp2 (x, y, v, at, at)), interp2 (gather (x), gather (y), z, 3 + z, 3 + z));
%! x(2) = 4;
%! fail ("interp2 (x, y, v, at, at)", "X must be strictly monotonic");
%! y *= -1;
%! assert (gather (interp1 (y, v(:,1), -at)), interp1 (gather (y), z(:,1), -(3 + z)));

%!test  # resident arrays reach the commands, and what those leave
%! at = 3 + 2 * wave (70000, 1);
%! kept = resident (at);
%! for method = {"linear", "spline"}
%!   [counts, got] = counted (@() interp1 (1:5, z(1,:), kept, method{1}));
%!   assert (counts.launches > 0 && counts.bytes_downloaded < 1000 && ! isgpuarray (got));
%!   assert (got, interp1 (1:5, z(1,:), at, method{1}), 16 * eps);
%! endfor

%!test
%! calls = {{z, 0.3}, {z(:,1), grids{5}}, {z(1:2,:), single(2), 1}, {[1 Inf 3; 1e308 -1e308 NaN], 1e-3}};
%! assert_as_host (@gradient, calls, "types", {"double", "single", "int8"}, "device", 1);
%! assert_as_host (@del2, calls([1 3 4]), "types", {"double", "complex"}, "device", 1);
%! assert_as_host (@(x) gradient (@sin, x), {1:3}, "types", "double", "norm", 4);

%!testif ; fusion_is_on ()  # a shift along several axes is index arithmetic, however large
%! x = gpuarray (wave (64, 64, 16));
%! [counts, y] = counted (@() gather (circshift (x, [1 -1 2])));
%! assert ({counts.launches, y}, {1, circshift(gather (x), [1 -1 2])});
%!test assert_as_host (@kron, {{diag([1 2]), eye(2), [1 Inf]}, {eye(2)(:,[2 1]), [1 Inf]}, {1:2}, {1, {}}},
%!                    "types", {"double", "single"})
