## imresize, imrotate, radon and iradon, against the image package.

%!shared grey, colour, large
%! rand ("state", 18);
%! grey = 250 * rand (9, 12);
%! colour = 250 * rand (7, 6, 3);
%! large = 250 * rand (75, 61);

## Without the package.
%!test
%! x = gpuarray ([1 2; 3 4]);
%! assert (gather (imresize (x, [2 3], "bilinear")), [1 1.5 2; 3 3.5 4], 1e-14);
%! assert (gather (imrotate (x, 90)), [2 4; 1 3]);
%! assert (gather (sum (radon (x, [0 30]))), [10 10], 1e-14);
%! assert (size (iradon (radon (x), [], [], [], [], 5)), [5 5]);

%!testif ; ! isempty (pkg ("list", "image"))
%! pkg load image
%! for method = {"nearest", "bilinear", "bicubic", {@(h) max (2 - abs (h), 0) / 4, 4}}
%!   for options = {{1.5}, {0.4}, {[20 5]}, {[NaN 7]}, {[9 30]}}
%!     assert_as_host (@(x) imresize (x, options{1}{:}, method{1}), {grey, colour, 1:5},
%!                     "types", {"double", "uint8"});
%!   endfor
%!   for smooths = [false, true]
%!     f = @(x) imresize (x, "Scale", [0.3 1.2], "method", method{1}, "Antialiasing", smooths);
%!     assert_as_host (f, {large}, "types", {"single", "int16"});
%!   endfor
%! endfor
%! assert_as_host (@(x) imresize (x, 0.7), {round(grey / 200), [1 NaN; Inf 2]}, "types", "all");
%! assert_as_host (@(x) imresize (x, 2, "box"), {ones(2, 2, 2, 2), 5});
%! for options = {{1}, {"OutputSize", [3 4]}, {}, {0}, {[NaN NaN]}, {2, "lanczos"}, {1:3}, ...
%!                {2, "Scale", 2}, {2, "Colour", 1}}
%!   assert_as_host (@(x) imresize (x, options{1}{:}), {grey, []}, "types", "keep");
%! endfor

%!testif ; ! isempty (pkg ("list", "image"))
%! pkg load image
%! for method = {"nearest", "bilinear", "bicubic"}
%!   for box = {"loose", "crop"}
%!     for degrees = [0 20 30 45 -60 90 180 630]
%!       assert_as_host (@(x) imrotate (x, degrees, method{1}, box{1}, 7),
%!                       {grey, colour, grey(1:4,1:8)}, "types", {"double", "uint8"});
%!     endfor
%!   endfor
%!   assert_as_host (@(x) imrotate (x, 33, method{1}), {large, [1 NaN 2; 4 0 Inf]}, "outputs", 2,
%!                   "types", {"double", "single", "logical", "int16", "uint32"});
%! endfor
%! assert_as_host (@(x) imrotate (x, 20, "Fourier"), {grey / 250}, "types", "keep", "norm", 64);
%! for options = {{}, {[1 2]}, {5, "spline"}, {5, "nearest", "wide"}}
%!   assert_as_host (@(x) imrotate (x, options{1}{:}), {grey}, "types", "keep");
%! endfor

%!testif ; ! isempty (pkg ("list", "image"))
%! pkg load image
%! assert_as_host (@(x) radon (x, [0 30 45 90 135 200 -70]), {grey, large, 1:4, 3, colour, []},
%!                 "outputs", 2, "norm", 64);
%! assert_as_host (@radon, {grey(1:4,1:3), {grey, [10; 20]}, {[1 NaN; 2 3], 25}, {grey, NaN}},
%!                 "types", "keep", "each", true, "norm", 64);
%! assert_as_host (@radon, {{grey, [10 20]}}, "types", "single", "norm", 64);

%!test
%! image = magic (128);
%! [counts, first] = counted (@() gather (radon (gpuarray (image))));
%! assert (counts.waits <= 5);
%! assert (counts.bytes_uploaded <= sizeof (image));
%! assert (sum (first), repmat (sum (image(:)), 1, 180), -1e-13);
%! assert (gather (radon (gpuarray (image))), first);

%!testif ; ! isempty (pkg ("list", "image"))
%! pkg load image
%! degrees = 0:15:165;
%! R = radon (large(1:20,1:20), degrees);
%! for options = {{}, {15}, {degrees, "nearest", "Hann"}, {[], "spline", "shepp-logan", 0.5}, ...
%!                {[], "pchip", "cosine", [], 40}, {degrees', "Cubic", "hamming", 0.7, 9}, ...
%!                {[], [], "none"}, {1:3}, {[], "next"}, {[], [], "box"}, {[], [], [], 2}}
%!   assert_as_host (@(x) iradon (x, options{1}{:}), {R}, "types", {"double", "single"},
%!                   "outputs", 2, "norm", 256);
%! endfor
%! assert_as_host (@iradon, {R, R(:,1)}, "types", {"int32", "complex"}, "norm", 256);
%! assert (counted (@iradon, gpuarray (R)).waits <= 2);

%!testif ; ! isempty (pkg ("list", "image"))
%! pkg load image
%! assert (imresize (resident (large), 2), imresize (large, 2));
%! assert (imrotate (resident (large), 10), imrotate (large, 10));
