## Interpolation.

%!shared x, y, points, z
%! x = [0 1 2.5 3 5 5.5];
%! y = [3 -1 4 4 7 9];
%! points = [-1 0 0.3 1.75 2.5; 2.8 4 5.5 6 NaN];
%! z = sin (reshape (1:20, 4, 5) .^ 2);

%!test
%! tables = {{x, y, points}, {fliplr(x), y, points}, {x([3 1 2 6 4 5]), [y; y .^ 2]', points(1,:)}};
%! for method = {"linear", "nearest", "previous", "next", "pchip", "cubic", "spline"}
%!   assert_as_host (@(x, y, at) interp1 (x, y, at, method{1}), tables, "types", "double", "norm", 16);
%! endfor
%!test  # pchip's cubics take one command
%! wide = [y; y .^ 2]';
%! tables = {{x, y, points}, {-x, wide, -points(1,:)}, {x(1:2), y(1:2), points}, {1:6, wide, 2.5}};
%! assert_as_host (@(x, y, at) interp1 (x, y, at, "pchip", "extrap"), tables, "types", {"double", "single"},
%!                 "norm", 4);
%! assert (counted (@interp1, x, gpuarray (y), points, "pchip").bytes_downloaded, 0);
%!test
%! for options = {{"*linear"}, {"*nearest", 0}, {"linear", "extrap"}, {"spline", "extrap"}, {"bogus"}}
%!   assert_as_host (@(x, y, at) interp1 (x, y, at, options{1}{:}), {{0:5, y, points}},
%!                   "types", "double", "each", true, "norm", 16);
%! endfor
%!test
%! for side = {"left", "right"}
%!   assert_as_host (@(x, y, at) interp1 (x, y, at, side{1}), {{[0 1 1 2], [0 1 5 6], 0:0.5:2}},
%!                   "types", "double");
%! endfor
%!test assert_as_host (@interp1, {{y, [1.5 4 7]}}, "types", "float", "convert", 1, "each", true)
%!test assert_as_host (@(x, y) ppval (interp1 (x, y, "pp"), 0:5), {{x, y}}, "types", "double")

%!test
%! tables = {{x(1:2), y(1:2)}, {x(1:3), y(1:3)}, {x(1:4), y(1:4)}, {x(1:4), y}, {x(1:2), y(1:4)}, ...
%!           {x, [y(1:2), NaN, y(4:6)]}, {x, y(1:5)}, {1, 1}};
%! assert_as_host (@(x, y) spline (x, y, 0:0.7:5), tables, "types", "double", "norm", 64);
%!test assert_as_host (@(y) spline (x, y, 0:0.7:5), {y}, "types", {"single", "complex"}, "norm", 16)
%!test
%! nodes = cumsum (1.1 + sin (1:900));
%! assert_as_host (@(y) spline (nodes, y, nodes + 0.05), {cos([1; 2] * nodes)}, "types", "double",
%!                 "norm", 16);
%!test
%! tables = {{x(1:2), y(1:2)}, {x, y}, {-x, [y; 1 9 8.9 0 0 1]}, {[1 3 2], 1:3}, {x, 1:3}};
%! assert_as_host (@(x, y) pchip (x, y, -5:0.7:5), tables, "types", "double", "norm", 4);
%!test assert_as_host (@(y) pchip (x, y, 0:0.7:5), {y}, "types", {"single", "complex"}, "norm", 4)

%!test
%! calls = {{z}, {z, [0 1.5 2 5], [1; 3.3]}, {x(1:5), -x(1:4), z, [0.5 2 4], [-3; -1.2]}};
%! for method = {"linear", "nearest", "cubic", "spline"}
%!   assert_as_host (@(varargin) interp2 (varargin{:}, method{1}), calls, "types", "double", "norm", 64);
%! endfor
%!test assert_as_host (@(z, u, v) interp2 (z, u, v, "linear", 7), {{z, [0 1.5], [2 2.5]}}, "each", true,
%!                    "types", {"double", "single"})

## Points on nodes, outside and NaN; grids that fall, are meshed, repeat or hold NaN; infinities.
%!test
%! [u, v] = deal ([0.5 1 2.5 NaN; 4 5 5.5 3.3], [1 1 3.5 2; NaN 4 2 1.7]);
%! [across, down] = meshgrid (1:5, 1:4);
%! wild = merge (z > 0.8, Inf, z);
%! calls = {{1:5, 1:4, z, u, v}, {across, down, wild, u, v}, {5:-1:1, (1:4)', z, u(:), v(:)}, ...
%!          {across, 5 - down, z, u(1,:), v(1,:)}, {[1 2 2 4 5], 1:4, z, u, v}, {1:4, 1:4, z, u, v}, ...
%!          {[1 2 3 4 NaN], 1:4, z, u, v}, {across, 1:4, z, u, v}, {1:5, 1:4, z, u, v'}, ...
%!          {1:5, 1:4, z, cat(3, u, v), cat(3, v, u)}, {1:5, 1:4, z, u, v, "linear", -1}, ...
%!          {1:5, 1:4, z, u, v, "linear", [1 2]}, {1:5, 1:4, z, u, v, "linear"}};
%! for singles = {3, 1:5, [1 2], [4 5], 4}
%!   assert_as_host (@interp2, calls, "types", {"double", "single"}, "device", 1:5,
%!                   "convert", singles{1});
%! endfor
%! assert_as_host (@interp2, calls(1:4), "types", "double", "each", true);
%! assert_as_host (@(z) interp2 (1:5, 1:4, z, u, v, "linear", single (2)), {z}, "types", "double");
%! assert (gather (isna (interp2 (1:5, 1:4, gpuarray (single (z)), [0 2], [2 2]))), [true false]);
%! assert (counted (@() interp2 (gpuarray (across), down, z, u, v)).waits, counted (@() 0).waits + 1);

%!test assert_as_host (@interp2, {{z, 2}, {z, -1}, {5}, {z, 1:2, 1:3}}, "types", "double")

%!test
%! v = cat (3, z, z .^ 2, 1 - z);
%! calls = {{z}, {v, [1.5 4 0], [2.2 5 1], [3 1.1 1]}, {x(1:4), x(1:5), z, [0.5 2], [1 2 4.5]}};
%! for method = {"linear", "nearest", "spline"}
%!   assert_as_host (@(varargin) interpn (varargin{:}, method{1}), calls, "types", "double", "norm", 64);
%! endfor
%! assert_as_host (@interp3, {{v, [1.5 4 0], [2.2 4 1], [3 1.1 1]}}, "types", "double", "each", true);
%!test assert_as_host (@(v) interpn (-(1:4), 1:5, v, [-1.5 -4 0], [2 3.3 1], "linear", 9), {z})
%!test assert_as_host (@interpn, {merge(z > 0.7, NaN, z)}, "types", {"double", "single"})

## The points and the results stay on the device.
%!test
%! at = gpuarray (linspace (1, 4, 5000));
%! before = cpgpu.stats ();
%! results = {interp1(x, y, at), interp1(gpuarray (x), y, at, "spline"), interp2(z, at, at), ...
%!            interpn(z, at, at), gradient(at), del2(at)};
%! wait (gpuDevice ());
%! after = cpgpu.stats ();
%! assert (after.bytes_downloaded - before.bytes_downloaded < 1000);
%! assert (after.bytes_uploaded - before.bytes_uploaded < 2000);

%!test
%! for method = {"pchip", "cubic"}
%!   assert_as_host (@(v) interp2 (v, [1.5 2.25 3.5], [2 3.3 1.1], method{1}), {magic(4)},
%!                   "types", {"double", "complex"}, "norm", 16);
%! endfor
