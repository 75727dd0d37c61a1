## Convolutions and filters that are large enough for tiles, transforms and parts.

%!function x = noise (varargin)
%!  x = zeros (varargin{:});
%!  x(:) = sin (mod ((1:numel (x)) .^ 2, 100003));
%!endfunction

%!function x = whole (varargin)
%!  x = round (9 * noise (varargin{:}));
%!endfunction

%!function n = launches (f, varargin)
%!  given = cellfun (@gpuarray, varargin, "UniformOutput", false);
%!  n = counted (@() gather (f (given{:}))).launches;
%!endfunction

## Tiles and patches, on a GPU. Whole numbers make sums exact in any order.
%!test
%! image = whole (300, 290);
%! image(150,100) = Inf;
%! pairs = {{image, [1 0 2; 3 -1 0; 2 2 5; 0 1 1]}, {whole(300, 290), [1 Inf; NaN 2]}, ...
%!          {whole(70001, 1), whole(270, 1)}, {[whole(9, 1); Inf], whole(70001, 1)}, {whole(3, 4), image}, {image, whole(1, 40)}, ...
%!          {image, whole(7, 9)}, {whole(24, 3000), whole(17, 13)}, {whole(50, 45, 47), whole(3, 4, 5)}, ...
%!          {whole(30, 20, 13, 14), whole(2, 3, 2, 2)}};
%! for part = {"full", "same", "valid"}
%!   assert_as_host (@(x, k) convn (x, k, part{1}), pairs, "types", "double");
%! endfor
%! assert_as_host (@convn, pairs([3 8 9]), "types", {"single", "complex", "single complex"});

%!test
%! x = noise (260, 130, 2);
%! x([5 7000 9000]) = [NaN Inf -0];
%! x(:,7) = -0;
%! for dim = 1:2
%!   state = noise (18, size (x, 3 - dim), 2);
%!   assert_as_host (@(x, s) filter (abs (noise (1, 19)), 1, x, s, dim), {{x, state}, {x, []}}, "types",
%!                   {"double", "single"}, "outputs", 2, "norm", 8 * (octave_major () >= 11));
%! endfor

## Transforms. Each output must be as near as its own terms allow, however small they are.
%!function assert_near_terms (f, x, k)
%!  [wide, terms] = deal (f (double (x), double (k)), f (double (abs (x)), double (abs (k))));
%!  y = gather (f (gpuarray (x), gpuarray (k)));
%!  assert ({class(y), isreal(y), size(y)}, {class(x), isreal(wide), size(wide)});
%!  assert (all (abs (y - wide)(:) <= 1024 * eps (class (x)) * terms(:)));
%!endfunction

%!test
%! [x, k] = deal (noise (140000, 1), noise (2000, 1));
%! assert (launches (@conv2, x, k), 7);
%! assert (launches (@(x, k) filter (k, 1, x), x, k), 7);
%! assert_near_terms (@conv2, x, k);
%! assert_near_terms (@conv2, single (k), single (x));
%! x(20001:30000) = 0;
%! x(50001:90000) .*= 10 .^ linspace (0, -30, 40000)';
%! x(120000) = 1e20;
%! assert_near_terms (@(x, k) conv (x, k, "same"), abs (x), exp (-linspace (-9, 9, 2000)' .^ 2));
%! assert_near_terms (@(x, k) filter (k, 1, x), x, k);

%!test
%! assert_near_terms (@(x, k) conv2 (x, k, "valid"), noise (300, 310) + 1i, noise (40, 37) * (1 + 2i));
%! assert_near_terms (@conv2, 1i * noise (40000, 1), 1i * noise (2000, 1));
%! assert_near_terms (@(x, k) convn (x, k, "same"), noise (50, 52, 54), noise (15, 14, 13));

## Whole numbers and their halves stay exact, even where they are too large to round.
%!test
%! [x, k] = deal (whole (140000, 1), whole (2000, 1));
%! assert_as_host (@conv2, {{x / 4, k}, {x * 2^35 + 1, k}}, "types", "double");
%! assert_as_host (@conv2, {{abs(x), abs(k)}}, "types", "single");
%! assert_as_host (@(x, s) filter (k, 1, x, s, 2), {{reshape(x, 2, []), whole(1999, 2)}},
%!                 "types", "double", "outputs", 2);
%! x([100 70000 71000]) = [NaN Inf -Inf];
%! assert_as_host (@conv2, {{x, k}}, "types", "double");

## Recursive filters in parts.
%!function a = stable (order)
%!  a = [1, 0.95 * noise(1, order) / sum(abs (noise (1, order)))];
%!endfunction

%!test
%! for order = [1 2 3 8 13 32]
%!   given = {noise(1, order + 1), 3 * stable(order), noise(9001, 2), noise(order, 2)};
%!   assert (launches (@(x) filter (given{1:2}, x), given{3}) > 4);
%!   assert_as_host (@filter, {given}, "types", "double", "device", 3, "outputs", 2, "norm", 256);
%! endfor

%!test
%! x = noise (3, 8200, 2);
%! for a = {[1 -0.9 0.2], [2i, 1 - 1i]}
%!   state = noise (numel (a{1}) - 1, 3, 2);
%!   assert_as_host (@(a, x, s) filter ([0.2 0.3], a, x, s, 2), {{a{1}, x, state}}, "types", "float",
%!                   "convert", 2, "outputs", 2, "norm", 16);
%! endfor

## Slow poles, close poles, and a response that dies away.
%!test
%! for a = {[1 -0.9999], poly([0.99 0.98])}
%!   assert_as_host (@(x) filter (1, a{1}, x), {noise(70000, 1)}, "types", "double", "norm", 2048);
%! endfor
%! impulse = [1; zeros(9999, 1)];
%! assert (gather (filter (1, [1 -0.95], gpuarray (impulse))), filter (1, [1 -0.95], impulse), -1e-13);

%!test
%! x = noise (9000, 6);
%! x(4000,1:4) = [NaN Inf -Inf Inf];
%! x(8000,4) = -Inf;
%! x(3000:3100,5) = realmax;
%! for ba = {{[1 1], [1 -0.5]}, {1, [1 -0.5]}, {[1 1 1 1], [1 -0.3 -0.2 -0.1]}, {[1 -1], [1 0.5]}}
%!   assert_as_host (@(x) filter (ba{1}{:}, x), {x(:,[1:4 6]), x(:,5)}, "types", "double", "outputs", 2,
%!                   "norm", 16);
%! endfor

## A long numerator is applied first.
%!test
%! x = noise (9000, 4);
%! x(5000,1:2) = [NaN Inf];
%! x(3,3) = -Inf;
%! given = {abs(noise (1, 50)), [2 -1 -0.2], x, noise(49, 4)};
%! assert (launches (@(x) filter (given{1:2}, x), x) > 6);
%! assert_as_host (@filter, {given}, "types", {"double", "single"}, "device", 3, "outputs", 2, "norm", 32);

## High orders, which a team shares.
%!test
%! for order = [130 2100]
%!   given = {noise(1, order + 1), stable(order), noise(2, 300), noise(order, 2), 2};
%!   assert_as_host (@filter, {given}, "types", "float", "device", 3, "outputs", 2,
%!                   "norm", 64 * (octave_major () >= 11));
%! endfor

## These are left whole: unstable, on the circle, ill-conditioned, and short.
%!test
%! x = noise (9000, 1);
%! for a = {[1 -1.001], [1 -1], [1 -1.2 1], poly(0.97 * ones (1, 6)), [1 NaN]}
%!   assert (launches (@(x) filter (ones (size (a{1})), a{1}, x), x) <= 3);
%! endfor
%! assert (launches (@(x) filter ([1 1], [1 0.5], x), x(1:8000)) <= 3);

## A GPU leaves a few long whole lines to the host's thread.
%!test
%! x = noise (2, 17000);
%! given = {{[1 2], [1 -1.2 1], x, [1 2; 3 4], 2}, {1, [2 -2], x', [], 1}};
%! assert_as_host (@filter, given, "types", "float", "device", 3, "outputs", 2,
%!                 "norm", 1e4 * (octave_major () >= 11));

%!test
%! x = gpuarray (noise (9000, 1));
%! assert (counted (@() filter (1, single ([2 1]), x)).waits, 1);
