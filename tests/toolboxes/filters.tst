## The linear, rank and morphological filters of the image and signal packages.

%!function yes = has (package)
%!  yes = ! isempty (pkg ("list", package));
%!endfunction

## Whole numbers from -20 to 179, with no pattern that a filter could follow.
%!function x = picture (varargin)
%!  shape = [varargin{:}];
%!  x = reshape (mod (mod ((1:prod (shape)) .^ 2 * 31, 10007), 200) - 20, shape);
%!endfunction

%!function check (f, inputs, types, varargin)
%!  assert_as_host (f, inputs, "device", 1, "types", types, varargin{:});
%!endfunction

## Each set of options after each image.
%!function inputs = with_each (images, options)
%!  inputs = {};
%!  for x = images
%!    inputs = [inputs, cellfun(@(more) [x, more], options, "UniformOutput", false)];
%!  endfor
%!endfunction

## With no package.
%!test
%! x = gpuarray (uint8 ([1 9 2; 8 3 7; 4 6 5]));
%! assert (gather (medfilt2 (x, "replicate")), uint8 ([3 3 3; 4 5 5; 4 5 5]));
%! assert (gather (imdilate (x, [1 1])), uint8 ([1 9 9; 8 8 7; 4 6 6]));
%! assert (gather (imfilter (x, [1 0 0.5])), uint8 ([5 2 9; 2 12 3; 3 7 6]));
%! assert (gather (imfill (x)), uint8 ([1 9 2; 8 6 7; 4 6 5]));

%!testif ; has ("image")
%! pkg load image
%! options = {{[2 1]}, {[0 2 1], 7.6, "pre"}, {[9 11], "symmetric"}, {[8; 13], "reflect"}, ...
%!            {[7 1], "post", "circular"}, {3, "Replicate"}, {[0 0]}, {[1 1], NaN}, {-1}, {1, "x"}};
%! check (@padarray, with_each ({picture(3, 4)}, options), {"double", "uint8"});
%! check (@padarray, with_each ({picture(1, 3), picture(2, 3, 2)}, options([1 4 10])), "logical");
%! check (@padarray, {{zeros(0, 2), [1 1], 3}, {picture(2, 3), [1 1], "circular"}}, "complex");

## The weights are multiples of 1/8, so every sum is exact.
%!testif ; has ("image")
%! pkg load image
%! f = (picture (3, 4) - 60) / 8;
%! options = {{f}, {f', "conv", "symmetric"}, {f(1,:), 3.4}, {f(:,1), "circular"}, ...
%!            {single(f), "replicate"}, {int8(f)}, {ones(9, 12) / 8, "symmetric"}};
%! check (@imfilter, with_each ({picture(6, 5)}, options), "real");
%! check (@imfilter, with_each ({picture(70, 75, 3)}, options(1:2)), {"single", "uint8"});
%! options = {{f, "full"}, {f, "full", "conv", "replicate"}, {1i * f + 1}, {ones(33) / 8}};
%! check (@imfilter, with_each ({picture(6, 5, 3)}, options), "double");
%! check (@imfilter, {{[1 Inf 3; NaN 5 6], [0 1 0; 0 0 2]}, {picture(2, 2, 2), 1}, {1, true}},
%!        "double");
%! assert_as_host (@imfilter, {{picture(6, 5), f}}, "types", "double", "each", true);
%! check (@imfilter, {{picture(40, 30), fspecial("gaussian", 7, 2)}},
%!        {"double", "single"}, "norm", 4);

%!test
%! x = picture (9, 8, 2);
%! [down, across] = deal (exp (-(-2:2)' .^ 2 / 2), exp (-(-3:3) .^ 2 / 4.5));
%! kernel = down * across / sum (down) / sum (across);
%! wanted = convn (x([1 1 1:9 9 9],[1 1 1 1:8 8 8 8],:), kernel, "valid");
%! assert (gather (imgaussfilt (gpuarray (x), [1 1.5])), wanted, 1e-12);
%! assert (gather (imgaussfilt (gpuarray (int16 (x)), [1 1.5])), int16 (wanted));
%! assert (gather (imgaussfilt (gpuarray (single (x)), [1 1.5])), single (wanted), 1e-4);
%! assert (gather (imgaussfilt (gpuarray (x), 1, "filtersize", [5 1], "Padding", 2)),
%!         convn (x - 2, down / sum (down), "same") + 2, 1e-12);
%! assert (gather (imgaussfilt (gpuarray (x), "Pad", "circ")),
%!         gather (imgaussfilt (gpuarray (x([9 1:9 1],[8 1:8 1],:)), 0.5))(2:10,2:9,:));
%! assert (size (imgaussfilt (gpuarray (zeros (0, 3)))), [0 3]);
%!error <imgaussfilt: SIGMA must be> imgaussfilt (gpuarray (1), 0)
%!error <imgaussfilt: FilterSize must be odd> imgaussfilt (gpuarray (1), 1, "FilterSize", 4)
%!error <imgaussfilt: Padding must be one of> imgaussfilt (gpuarray (1), "Padding", "reflect")
%!error <imgaussfilt: A must be> imgaussfilt (gpuarray (true))

%!testif ; has ("image")
%! pkg load image
%! x = (picture (6, 7) + 20) / 256;
%! inputs = with_each ({x}, {{}, {"prewitt"}, {"central"}, {"intermediate"}});
%! check (@imgradientxy, inputs, {"double", "single"}, "outputs", 2, "signed_zeros", false);
%! check (@imgradient, {x}, "double", "outputs", 2, "ulps", 8);
%! check (@imgradient, {256 * x}, "uint8");

%!testif ; has ("image")
%! pkg load image
%! options = {{}, {[2 3]}, {[5 5], "symmetric"}, {[7 7], 9}, {"circular", logical([1 0; 1 1])}, ...
%!            {[8 7], "reflect"}, {[1 1]}, {[20 3]}, {{}}, {[2.5 3]}, {[0 3]}};
%! check (@medfilt2, with_each ({picture(9, 8)}, options), {"double", "single", "logical", "int16"});
%! check (@medfilt2, with_each ({picture(70, 75)}, options(1:4)), {"single", "uint8"});
%! check (@medfilt2, {picture(4, 4, 3), [], [Inf -0 -Inf; -0 -0 1; 2 3 Inf]}, "double");
%! options = {{2, true(3)}, {1, 2, "replicate"}, {3, [1 0 2; 0 1 1], [90 1 -2.6; 0 130 -7], 5}, {0, 1}};
%! check (@ordfilt2, with_each ({picture(5, 6)}, options),
%!        {"single", "logical", "uint8", "int64"});
%! check (@ordfiltn, {{picture(5, 6, 4), 9, 3}, {picture(3, 4, 3, 4), 5, true(2, 2, 2, 2)}},
%!        "uint32");

## Where NaN lands in the order is the package's to say.
%!testif ; has ("image")
%! pkg load image
%! assert_as_host (@medfilt2, {[1 2 3; 4 NaN 6; 7 8 9]}, "types", "double", "fallback_since", 0);

%!testif ; has ("signal")
%! pkg load signal
%! x = picture (14, 3);
%! x([3 15:28]) = NaN;
%! options = {{}, {4}, {11, "truncate"}, {2, [], 2, "omitnan"}, {12, "omitnan"}, ...
%!            {6, [], 1, "Truncate", "omitnan"}, {-1}, {3, "x"}};
%! check (@medfilt1, with_each ({x}, options), "double");
%! check (@medfilt1, {picture(1, 9), 5, zeros(0, 3)}, {"single", "int8", "logical"});

%!testif ; has ("image")
%! pkg load image
%! options = {{ones(3)}, {[1 0 1 1; 0 1 0 0]}, {[1 1; 0 1], "full"}, {true(2, 3), "valid"}, ...
%!            {[0 0 1]}, {[]}, {[0 0]}, {strel("diamond", 2)}, ...
%!            {strel("arbitrary", [1 1; 0 1], [90 -2.6; 1 130])}, {[1 2]}, {1, "x"}, ...
%!            {strel("pair", [1 1]), "x"}};
%! larger = {{ones(9, 8)}, {strel("octagon", 3), "full"}, {strel("disk", 5, 0)}, {ones(1, 150)}};
%! for f = {@imerode, @imdilate}
%!   check (f{1}, with_each ({picture(6, 5)}, options),
%!          {"single", "logical", "uint8", "int32", "uint64"});
%!   check (f{1}, with_each ({picture(70, 75, 2) - 50}, larger), {"double", "logical"});
%!   check (f{1}, with_each ({[1 NaN NaN NaN -0; Inf 0 NaN NaN -Inf], zeros(0, 3)},
%!                  options([1 2 5 9])), "double");
%!   check (f{1}, {{picture(5, 6, 4), strel("cube", 3)}}, "int16");
%! endfor

## The package's own files, on top of the methods.
%!testif ; has ("image")
%! pkg load image
%! x = picture (9, 8);
%! for f = {@imopen, @imclose, @imtophat, @imbothat, @mmgradm}
%!   check (f{1}, {{x - 60, strel("diamond", 1)}, {x - 60, ones(2, 3)}}, {"single", "uint8"});
%!   check (f{1}, {{x > 60, ones(2, 3)}}, "keep");
%! endfor
%! for f = {@imregionalmax, @imregionalmin, @imclearborder, @bwperim}
%!   check (f{1}, {max(x, 60) - 60, {max(x, 60) - 60, 4}}, {"double", "uint8", "logical"});
%! endfor
%! for f = {@imhmax, @imhmin, @imextendedmax, @imextendedmin}
%!   check (f{1}, {{x, 30}}, {"double", "uint8"});
%! endfor
%! check (@(x) bwhitmiss (x > 60, [1 -1; 0 1]), {x}, "double");
%! check (@(x) imimposemin (x, eye (9, 8)), {x}, "uint8");

%!testif ; has ("image")
%! pkg load image
%! seeded = @(x, varargin) {x .* (mod (x, 61) == 0) + min(x, 0), x, varargin{:}};
%! x = picture (9, 8);
%! assert_as_host (@imreconstruct, {seeded(x), {x', x'(end:-1:1,:)}}, "types", "real");
%! inputs = {seeded(x, 4), seeded(x, 26), seeded(x, [1; 1; 1]), seeded(x, eye (3)), seeded(x, 5), ...
%!           seeded(x, [0 1 0; 0 1 1; 0 0 0]), seeded(picture (150, 140), 4), {[], []}, ...
%!           seeded(picture (20, 21, 22), 6), seeded(picture (40, 50, 3), 8), ...
%!           seeded(picture (5, 4, 3, 4)), {[1 NaN 0 2 0], [1 2 3 3 Inf]}};
%! assert_as_host (@imreconstruct, inputs, "types", {"single", "uint8"}, "device", 1:2);
%! for k = 1:numel (inputs) - 1
%!   inputs{k}(1:2) = {inputs{k}{1} > 100, inputs{k}{2} > 65};
%! endfor
%! assert_as_host (@imreconstruct, inputs, "types", "keep", "device", 1:2);
%! assert_as_host (@imreconstruct, {{x, single(x)}}, "types", "keep");

%!testif ; has ("image")
%! pkg load image
%! [x, volume] = deal (picture (12, 11), picture (6, 7, 5));
%! check (@imfill, {x / 7, {x, 8}, {x, [1; 1; 1], "holes"}, volume, {volume, 6}, {x, "x"}},
%!        {"double", "uint8", "int16"});
%! options = {{"holes"}, {8, "h"}, {[1; 5; 40]}, {[2 3; 7 7], 8}, {}, {0, 4}};
%! check (@imfill, with_each ({x > 50}, options), "keep");
%! check (@imfill, {{picture(150, 140) > 70, "holes"}, {volume > 10, "holes"}}, "keep");

## A path that winds through the whole image.
%!test
%! path = true (300, 301);
%! path(1:end-1,2:4:end) = path(2:end,4:4:end) = false;
%! [mask, marker] = deal (gpuarray (path), gpuarray (eye (300, 301) & (1:300)' == 1));
%! assert (gather (imreconstruct (marker, mask, 4)), path);
%! work = @(f, varargin) counted (@() gather (f (varargin{:})));
%! counts = work (@imreconstruct, marker, mask, 4);
%! assert (counts.launches <= 5 && counts.waits <= 2 && counts.bytes_uploaded < 500);
%! [i, j] = ndgrid (1:300);
%! hills = gpuarray (single (sin (i / 9) .* cos (j / 14) + i / 200));
%! counts = work (@imreconstruct, hills - 0.5, hills);
%! assert (counts.launches <= 30 && counts.waits <= 4);
%! image = gpuarray (uint8 (picture (64, 64)));
%! for call = {{@medfilt2, image}, {@imfilter, image, ones(3) / 9}, {@imerode, image, ones(3)}}
%!   counts = work (call{1}{:});
%!   assert (counts.launches == 1 && counts.waits <= 2 && counts.bytes_uploaded < 500);
%! endfor

%!testif ; has ("image")
%! pkg load image
%! x = uint8 (picture (64, 64));
%! calls = {@medfilt2, @(x) imerode (x, strel ("diamond", 2)), @(x) imopen (x, ones (3)), ...
%!          @(x) imfilter (x, [1 2 1] / 4), @imfill};
%! for f = calls
%!   assert (f{1} (resident (x)), f{1} (x));
%!   [counts, y] = counted (@() automatically (1000, @() f{1} (x) + 0));
%!   assert (y, f{1} (x));
%!   assert (counts.launches > 0, func2str (f{1}));
%! endfor
