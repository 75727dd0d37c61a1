## Convolutions, filters, differences on grids, and typecast.

%!shared wave, parts
%! wave = @(varargin) reshape (mod ((1:prod ([varargin{:}])) * 7919, 41) - 12, varargin{:});
%! parts = {"full", "same", "valid"};

## Whole numbers make sums exact in any order.
%!test
%! pairs = {{wave(7, 6), wave(3, 2)}, {wave(2, 3), wave(5, 4)}, {wave(1, 9), wave(1, 4)}, ...
%!          {wave(3, 5), wave(4, 1)}, {wave(600, 2), wave(300, 1)}, {wave(3, 1), wave(600, 1)}, ...
%!          {2, 3}, {wave(3, 3), 2}, {[], 1}, {wave(2, 2), zeros(0, 3)}, {wave(2, 2, 2), 1}};
%! for part = parts
%!   assert_as_host (@(x, k) conv2 (x, k, part{1}), pairs, "types", {"double", "single complex"});
%! endfor
%!test assert_as_host (@conv2, {{wave(5, 4), wave(2, 3)}}, "types", "all", "convert", 1, "each", true)
%!test assert_as_host (@conv2, {{wave(5, 4), [1 2i]}, {[1i 2i], [1i 3i]}}, "types", "keep")
%!test assert_as_host (@conv2, {{1, 1, "Same"}, {magic(2), 1, 1}, {1}}, "types", "double")
%!test
%! special = {{[1 NaN 2 Inf 3 4], [1 0 1]}, {[1 0 2; 3 4 0], [Inf 1; 0 2]}, {[1 0 2 5 6]', [1 NaN]'}};
%! assert_as_host (@conv2, special, "types", {"double", "single"});
%!test assert_as_host (@conv2, {{sin(wave(40, 9)), cos(wave(5, 5))}}, "types", "float", "norm", 8)
%!test
%! triples = {{1:3, [2; -1], wave(6, 5)}, {1:4, 1:3, wave(2, 2)}, {1:2, 1:7, wave(3, 3)}, ...
%!            {zeros(1, 0), 1, 1}};
%! for part = parts
%!   assert_as_host (@(v, w, x) conv2 (v, w, x, part{1}), triples, "types", {"double", "complex"});
%! endfor
%!test
%! pairs = {{wave(5, 4, 3), wave(2, 3, 2)}, {wave(3, 2, 4), wave(1, 1, 3)}, {wave(4, 3), wave(2, 1, 2)}, ...
%!          {wave(5, 3, 2, 3), wave(2, 2)}, {wave(3, 2, 3, 2, 3, 2), wave(2, 2, 2, 2, 2, 2)}};
%! for part = parts
%!   assert_as_host (@(x, k) convn (x, k, part{1}), pairs, "types", {"double", "single complex"});
%!   assert_as_host (@(x, k) conv (x, k, part{1}), {{1:5, [1; 2]}, {[1; 2], 1:4}}, "each", true);
%!   assert_as_host (@(k, x) filter2 (k, x, part{1}), {{wave(2, 3), wave(5, 4)}}, "each", true);
%! endfor

%!test
%! pairs = {{1:3, [4; 5; 6]}, {[1; 2; 3], 4:6}, {2, [1; 2]}, {[1; 2], 3}, {2, 3}, {1:2, (1:4)'}, ...
%!          {zeros(1, 0), 1:2}, {[1; 2], zeros(0, 1)}, {[], 1}, {magic(2), 1}, {ones(1, 1, 2), 1}};
%! for part = [parts, {"Same", "f", 1}]
%!   assert_as_host (@(x, k) conv (x, k, part{1}), pairs, "types", {"double", "single complex"});
%! endfor
%! assert_as_host (@conv, {{1:3, [4 0]}}, "types", "all", "convert", 1, "each", true);

## Filters round as the host does, before Octave 11.
%!function options = rounding ()
%!  options = {"outputs", 2, "norm", 8 * (octave_major () >= 11)};
%!endfunction
%!test
%! x = {sin(wave(300, 2)), sin(wave(1, 19)), sin(wave(2, 3)), 5, zeros(0, 3), [], [1 NaN 2 -0 Inf 3 4]};
%! for ba = {{0.3, 1}, {[0.1 0.7 -0.3], 1}, {[0.1 0.7 0.2 0.9], 3}, {0.3, [1 -0.7]}, {[1 2 3], [3 0.1]}}
%!   assert_as_host (@(x) filter (ba{1}{:}, x), x, "types", {"double", "single"}, rounding (){:});
%! endfor
%!test
%! for order = 1:10
%!   given = {cos(1:order + 1), [1, sin(1:order) / 9], sin(wave(21, 2)), cos(wave(order, 2))};
%!   assert_as_host (@filter, {given}, "types", "float", "convert", 3, rounding (){:});
%! endfor
%!test
%! x = sin (wave (4, 2, 70));
%! for dim = 1:3
%!   state = cos (wave (3, size (x)([1:dim-1, dim+1:3])(1), size (x)([1:dim-1, dim+1:3])(2)));
%!   for a = {1, [1 0.5]}
%!     assert_as_host (@(x, s) filter ([0.1 0.2 0.3 0.4], a{1}, x, s, dim), {{x, state}, {x, []}},
%!                     "types", {"double", "complex"}, rounding (){:});
%!   endfor
%! endfor
%!test assert_as_host (@filter, {{[1 2 1], [2 1], 1:6, [1 2]}}, "each", true, "outputs", 2, "norm", 4)
%!test
%! invalid = {{1, 0, 1:3}, {1, [0 1], 1:3}, {1:2, 1, 1:3, 1:2}, {1, 1, 1:3, [], 3}, {1, 1}, ...
%!            {1:2, 1, magic(3), [1 2]}, {1:2, 1, ones(1, 1, 3)}};
%! assert_as_host (@filter, invalid, "types", "double", "each", true);

%!test
%! shapes = {5, [], [1 4], [1; 4; 9; 20], wave(3, 4), wave(2, 1, 3)};
%! assert_as_host (@gradient, shapes, "types", {"double", "single complex", "int32", "logical"});
%!test assert_as_host (@gradient, {wave(3, 4, 2), wave(3, 4), 1:3}, "types", "double", "outputs", 3)
%!test
%! spaced = {{wave(3, 4), 0.3}, {wave(3, 4), [1 2 4 9], 0.7}, {wave(3, 4), 1, [0 3 4]}, {1:3, 2, 3}};
%! assert_as_host (@gradient, spaced, "types", "double", "outputs", 2, "each", true);
%!test assert_as_host (@del2, {wave(4, 5), wave(3, 2), 5, []}, "types", {"double", "single", "int32"})
%!test
%! spaced = {{wave(4, 5), 0.3}, {wave(4, 5), [1 2 4 9 11], 0.7}, {wave(3, 2, 4), 1, 2, [0 3 4 9]}, ...
%!           {wave(4, 5), 1:3}, {wave(4, 5), 1, 2, 3}};
%! assert_as_host (@del2, spaced, "types", "double", "each", true);
%!test assert_as_host (@cumtrapz, {wave(4, 3), {[1 2 4], [3 1 2]}, {1:3, wave(2, 3), 2}},
%!                    "types", {"double", "single"})
%!test assert_as_host (@cross, {{1:3, [4 0 2]}, {wave(2, 3), 1 - wave(2, 3) .^ 2}, {1:2, 1:2}},
%!                    "each", true, "types", {"double", "int32"})

%!test
%! for name = {"uint8", "int16", "single", "uint64", "double", "single complex", "logical", "bogus"}
%!   assert_as_host (@(x) typecast (x, name{1}), {1:8, [1; 2; 3], [], zeros(0, 3)});
%! endfor
%!test assert_as_host (@(x) typecast (x(2:9), "double"), {1:12}, "types", {"uint8", "single"})
%!test assert_as_host (@(x) typecast (x - 1i * imag (x), "uint32"), {1:2}, "types", "complex")
%!test assert_as_host (@(x) typecast (x, "char"), {65:67}, "types", "uint8", "result", "host")

## Large images take several outputs to a thread on a GPU.
%!test
%! image = mod (reshape (1:900 * 600, 900, 600) * 7, 11);
%! image(450,300) = Inf;
%! for shape = {"full", "same", "valid"}
%!   assert_as_host (@(a, k) conv2 (a, k, shape{1}), {{image, [1 0 2; 3 -1 0; 2 2 5; 0 1 1]}},
%!                   "types", "double");
%! endfor

## Few outputs of many taps are summed in parts. Whole numbers make the order immaterial.
%!test
%! fill = @(varargin) reshape (mod (7 * (1:prod ([varargin{:}])), 11) - 5, [varargin{:}]);
%! wild = fill (40, 40);
%! wild([1 900]) = [Inf NaN];
%! calls = {{fill(12, 12, 40), fill(8, 8, 40), "valid"}, {fill(3000, 1), fill(2990, 1), "valid"}, ...
%!          {fill(9, 7), fill(50, 41), "same"}, {wild, fill(36, 35), "valid"}, ...
%!          {fill(7, 6, 6, 9, 2), fill(6, 6, 5, 8, 2), "valid"}};
%! assert_as_host (@convn, calls, "types", {"double", "single"}, "device", 1:2);
%! assert_as_host (@(x, k) convn (x * (1 + 2i), k * (3 - 1i), "valid"), {calls{1}(1:2)}, "types", "double");
