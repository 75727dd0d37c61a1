## Convolution and pooling, against plain formulas and central differences.  On a GPU each runs on
## cuDNN if that is there, and on the portable routines.

%!function x = numbers (varargin)
%!  k = reshape (1:prod ([varargin{:}]), [varargin{:}, 1]);
%!  x = sin (k .^ 2 * 1.3 + k);
%!endfunction

%!function both_ways (check)
%!  check ();
%!  if (! isempty (__cpgpu__ ("find_cudnn")))
%!    setting = getenv ("CPGPU_CUDNN");
%!    restore = onCleanup (@() setenv ("CPGPU_CUDNN", setting));
%!    setenv ("CPGPU_CUDNN", "0");
%!    check ();
%!  endif
%!endfunction

## Of X, which is S x S x S x C x B, padded by the two rows of PAD: what each tap meets.
%!function met = windows (x, taps, stride, dilation, pad, value)
%!  lengths = size (x, 1:3);
%!  padded = repmat (value, [lengths + sum(pad), size(x, 4:5)]);
%!  inside = arrayfun (@(k) pad(1,k) + (1:lengths(k)), 1:3, "UniformOutput", false);
%!  padded(inside{:},:,:) = x;
%!  last = lengths + sum (pad) - (taps - 1) .* dilation;
%!  met = cell (taps);
%!  for t = 1:numel (met)
%!    [tap(1), tap(2), tap(3)] = ind2sub (taps, t);
%!    at = arrayfun (@(k) (1:stride(k):last(k)) + (tap(k) - 1) * dilation(k), 1:3, "UniformOutput",
%!                   false);
%!    met{t} = padded(at{:},:,:);
%!  endfor
%!endfunction

%!function y = plain_conv (x, w, stride, dilation, pad, value = 0)
%!  met = windows (x, size (w, 1:3), stride, dilation, pad, value);
%!  [channels, filters, groups] = size (w, 4:6);
%!  w = reshape (w, numel (met), channels, filters * groups);
%!  y = zeros ([size(met{1}, 1:3), filters * groups, size(x, 5)]);
%!  for f = 1:filters * groups
%!    own = (ceil (f / filters) - 1) * channels + (1:channels);
%!    for t = 1:numel (met)
%!      y(:,:,:,f,:) += sum (met{t}(:,:,:,own,:) .* reshape (w(t,:,f), 1, 1, 1, []), 4);
%!    endfor
%!  endfor
%!endfunction

## Drops the spatial dimensions past RANK, which have length 1.
%!function x = of_rank (x, rank)
%!  x = reshape (x, size (x, [1:rank, 4:6]));
%!endfunction

%!function check_convolution (rank, lengths, w_size, batch, stride, dilation, pad)
%!  [x, w] = deal (numbers (lengths, w_size(4) * w_size(6), batch), numbers (w_size));
%!  bias = numbers (w_size(5) * w_size(6));
%!  expected = of_rank (plain_conv (x, w, stride, dilation, pad) + reshape (bias, 1, 1, 1, []),
%!                      rank);
%!  [x, w, format] = deal (of_rank (x, rank), of_rank (w, rank), [repmat("S", 1, rank), "CB"]);
%!  steps = {"Stride", stride(1:rank), "DilationFactor", dilation(1:rank)};
%!  conv = @(x, w, b) dlconv (dlarray (x, format), w, b, steps{:}, "Padding", pad(:,1:rank));
%!  assert (dims (conv (x, w, bias)), format);
%!  assert (extractdata (conv (x, w, bias)), expected, 1e-12);
%!  assert (extractdata (conv (single (x), w, bias)), single (expected), 3e-5);
%!  ## The transpose is the adjoint, on the places that a window reaches.
%!  g = numbers (size (expected));
%!  back = @(g, w, b) dltranspconv (dlarray (g, format), w, b, steps{:}, "Cropping",
%!                                  [pad(1,1:rank); zeros(1, rank)]);
%!  spread = extractdata (back (g, w, 0));
%!  common = arrayfun (@(k) 1:min (size (x, k), size (spread, k)), 1:rank + 2, "UniformOutput",
%!                     false);
%!  assert (sum ((spread(common{:}) .* x(common{:}))(:)), g(:)' * extractdata (conv (x, w, 0))(:),
%!          1e-10);
%!  order = 1 + (numel (x) < 600);
%!  assert_gradient (@(x, w, b) extractdata (conv (x, w, b)), {x, w, bias}, "order", order);
%!  assert_gradient (@(g, w) extractdata (back (g, w, 1)), {g, w});
%!endfunction

%!test
%! both_ways (@() check_convolution (1, [11 1 1], [3 1 1 2 3 1], 2,
%!                                   [2 1 1], [2 1 1], [1 0 0; 3 0 0]))
%!test
%! both_ways (@() check_convolution (2, [7 6 1], [3 2 1 3 5 1], 3,
%!                                   [1 1 1], [1 1 1], [1 1 0; 1 1 0]))
%!test
%! both_ways (@() check_convolution (2, [19 18 1], [2 3 1 5 2 2], 9,
%!                                   [2 1 1], [1 2 1], [0 2 0; 0 2 0]))
%!test
%! both_ways (@() check_convolution (2, [5 4 1], [2 2 1 1 2 3], 1,
%!                                   [3 3 1], [1 1 1], [1 0 0; 0 1 0]))
%!test
%! both_ways (@() check_convolution (3, [4 5 6], [2 3 2 2 2 1], 2,
%!                                   [1 2 3], [2 1 1], [1 1 0; 1 1 0]))

%!test
%! ## With this many weights, their gradient too is cuDNN's.
%! [x, w, g] = deal (numbers (3, 3, 64, 2), numbers (3, 3, 64, 64), numbers (1, 1, 64, 2));
%! slopes = @(x, w) dlgradient (sum (dlconv (x, w, 0) .* g, "all"), {x, w});
%! for type = {"double", 1e-12; "single", 1e-5}'
%!   [file, ~, before] = __cpgpu__ ("find_cudnn");
%!   found = dlfeval (slopes, dlarray (cast (x, type{1}), "SSCB"), dlarray (cast (w, type{1})));
%!   assert (double (extractdata (found{1})(:,:)),
%!           reshape (reshape (w, [], 64) * squeeze (g), 3, []), 10 * type{2});
%!   assert (double (extractdata (found{2})(:,:)),
%!           reshape (reshape (x, [], 2) * squeeze (g)', 3, []), type{2});
%!   assert (nthargout (3, @__cpgpu__, "find_cudnn") - before >= 2, ! isempty (file));
%! endfor

%!test
%! ## TF32 would lose the last digits of these.
%! x = single (1 + 2 ^ -20) * ones (16, 16, 32, 8, "single");
%! w = single (reshape (eye (32), 1, 1, 32, 32));
%! assert (extractdata (dlconv (dlarray (x, "SSCB"), w, 0)), x);

%!test
%! [x, pick] = deal (dlarray (1:4, "S"), @(k) double ((1:5)' == k));
%! padded = @(k, varargin) extractdata (dlconv (x, pick (k), 0, "Padding", varargin{:}))';
%! assert ([padded(1, "same"); padded(5, "same"); padded(4, "causal")], [0 0 1 2; 3 4 0 0; 0 1 2 3]);
%! assert (padded (1, 2, "PaddingValue", 7), [7 7 1 2]);
%! for row = {"replicate", [1 1 4 4]; "symmetric-include-edge", [2 1 4 3]; "symmetric-exclude-edge", [3 2 3 2]}'
%!   assert ([padded(1, 2, "PaddingValue", row{1})(1:2), padded(5, 2, "PaddingValue", row{1})(3:4)],
%!           row{2});
%! endfor
%! assert (extractdata (dlconv (x, [1; 10], 0, "padding", "same"))', [21 32 43 4]);
%! assert (extractdata (dlconv (x, [1; 10; 100], 0, Padding="same", Stride=2))', [321 43]);
%! up = @(w) extractdata (dltranspconv (x(1:2,:), w, 0, "Stride", 2, "Cropping", "same"))';
%! assert ([up(1); up([1; 10; 100]); up([1; 10; 100; 1000])],
%!         [1 0 2 0; 1 10 102 20; 10 102 1020 200]);

%!test
%! [x, w] = deal (numbers (6, 2, 3), numbers (3, 2, 4));
%! expected = extractdata (dlconv (dlarray (x, "SCB"), w, 1));
%! y = dlconv (dlarray (x, "TCB"), w, 1, "WeightsFormat", "TCU");
%! assert ({dims(y), extractdata(y)}, {"CBT", permute(expected, [2 3 1])}, 1e-14);
%! assert (extractdata (dlconv (dlarray (x, "TCB"), dlarray (w, "TCU"), 1)), extractdata (y), 1e-14);
%! y = dlconv (permute (x, [3 1 2]), dlarray (w), 1, "DataFormat", "BSC");
%! assert ({isempty(dims (y)), extractdata(y)}, {true, permute(expected, [3 1 2])}, 1e-14);
%! y = dlconv (dlarray (x, "SCT"), w, 1);
%! assert ({dims(y), extractdata(y)}, {"SCT", expected}, 1e-14);
%! y = dlconv (dlarray (x(:,:,1), "SB"), w(:,1,:), 0);
%! assert ({dims(y), size(y)}, {"SCB", [4 4 2]});
%! assert (size (dlconv (dlarray (x(:,:,[]), "SCB"), w, 1)), [4 4 0]);
%! assert (extractdata (dlconv (dlarray (x(:,[],:), "SCB"), w(:,[],:), 1)), ones (4, 4, 3));

%!function check_pooling (rank, lengths, taps, stride, pad)
%!  x = numbers (lengths, 2, 3);
%!  met = @(value) of_rank_stack (windows (x, taps, stride, [1 1 1], pad, value), rank);
%!  [x, format] = deal (of_rank (x, rank), [repmat("S", 1, rank), "CB"]);
%!  pool = @(f, x, varargin) f (dlarray (x, format), taps(1:rank), "Stride", stride(1:rank),
%!                              "Padding", pad(:,1:rank), varargin{:});
%!  [y, indices, input_size] = pool (@maxpool, x);
%!  assert ({extractdata(y), x(extractdata (indices)), input_size},
%!          {max(met (-Inf), [], 6), max(met (-Inf), [], 6), size(x)});
%!  assert (extractdata (pool (@maxpool, single (x))), single (extractdata (y)));
%!  assert (extractdata (pool (@avgpool, x)), sum (met (0), 6) / prod (taps), 1e-14);
%!  assert (extractdata (pool (@avgpool, single (x), "PaddingValue", "mean")),
%!          single (sum (met (0), 6) ./ sum (! isnan (met (NaN)), 6)), 1e-6);
%!  assert_gradient (@(x) extractdata (pool (@maxpool, x) .^ 2), {x}, "order", 2, "step", 1e-7);
%!  assert_gradient (@(x) extractdata (pool (@avgpool, x) .^ 2), {x}, "order", 2);
%!  assert_gradient (@(x) extractdata (pool (@avgpool, x, "PaddingValue", "mean")), {x});
%!endfunction

%!function stack = of_rank_stack (met, rank)
%!  stack = cat (6, cellfun (@(x) of_rank (x, rank), met, "UniformOutput", false){:});
%!endfunction

%!test both_ways (@() check_pooling (1, [9 1 1], [3 1 1], [2 1 1], [2 0 0; 1 0 0]))
%!test both_ways (@() check_pooling (2, [7 6 1], [2 2 1], [2 3 1], zeros (2, 3)))
%!test both_ways (@() check_pooling (3, [8 3 5], [3 4 2], [3 1 3], [2 1 0; 1 0 1]))
%!test both_ways (@() check_pooling (2, [5 6 1], [3 3 1], [1 2 1], [1 1 0; 1 1 0]))
%!test both_ways (@() check_pooling (3, [4 3 5], [2 2 3], [2 1 2], [0 1 1; 0 1 1]))

%!function check_ties ()
%!  x = dlarray ([1 1 0 NaN NaN -Inf -Inf], "S");
%!  [y, indices] = maxpool (x, 2);
%!  assert (extractdata ([y, indices])', [1 1 NaN NaN NaN -Inf; 1 2 4 4 5 6]);
%!  assert (extractdata (dlfeval (@(x) dlgradient (sum (maxpool (x, 2)), x), x))', [1 1 0 2 1 1 0]);
%!endfunction
%!test both_ways (@check_ties)

%!test
%! x = numbers (4, 5, 2, 3);
%! assert (extractdata (avgpool (dlarray (x, "SSCB"), "global")), sum (sum (x), 2) / 20, 1e-15);
%! assert (size (maxpool (dlarray (x, "SSCB"), 2, "Stride", 2, "Padding", "same")), [2 3 2 3]);
%! [y, indices] = maxpool (dlarray (x(:,:,:,1)), "global", "DataFormat", "CTB", "PoolFormat", "T");
%! assert ({extractdata(y), x(extractdata (indices))}, repmat ({max(x(:,:,:,1), [], 2)}, 1, 2));

%!shared x
%! x = dlarray (ones (4, 4, 2), "SSC");
%!error <dlconv: the data must be a formatted dlarray> dlconv (stripdims (x), 1, 0)
%!error <has 2 channels, but the weights take 3> dlconv (x, ones (2, 2, 3), 0)
%!error <the window spans 5 places> dlconv (x, ones (3, 3, 2), 0, "DilationFactor", 2)
%!error <the bias must be a scalar, or a vector> dlconv (x, ones (2, 2, 2, 3), [1 2])
%!error <"Stride" must be one positive integer> dlconv (x, ones (2, 2, 2), 0, "Stride", 0)
%!error <"Padding" must be "same"> dlconv (x, ones (2, 2, 2), 0, "Padding", "causal")
%!test
%! ## A loop that is taken over keeps the names.
%! g = gpuarray (1);
%! for k = 1:100
%!   g = g + 1;
%!   y = maxpool (x, 2, Stride=2);
%! endfor
%! assert (size (y), [2 2 2]);
%!error <cannot share a call with a list> dlconv (x, {ones(2, 2, 2), 0}{:}, Stride=2)
%!error <no option "Cropping"> dlconv (x, ones (2, 2, 2), 0, "Cropping", 1)
%!error <pairs of a name and a value> dlconv (x, ones (2, 2, 2), 0, "Stride")
%!error <must be real> dlconv (x * i, ones (2, 2, 2), 0)
%!error <the window cannot be empty> dlconv (x, ones (0, 2, 2), 0)
%!error <1 to 3 dimensions> dlconv (dlarray (1, "CB"), 1, 0)
%!error <within 2\^31> dlconv (x, ones (1, 1, 2), 0, "Padding", 2 ^ 30)
%!error <crop less> dltranspconv (x, ones (1, 1, 1, 2), 0, "Cropping", 2)
%!error <smaller than the pool size> maxpool (x, 2, "Padding", 2)
%!error <must be 0 or "mean"> avgpool (x, 2, "PaddingValue", 1)
