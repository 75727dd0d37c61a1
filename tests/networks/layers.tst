## The composed layers, the losses and the optimisers, against plain formulas.

%!function x = numbers (varargin)
%!  k = reshape (1:prod ([varargin{:}]), [varargin{:}, 1]);
%!  x = sin (k .^ 2 * 1.3 + k);
%!endfunction

## LAYER takes a dlarray with the FORMAT, and the other ARGS.
%!function check (layer, format, args, expected, order = 2)
%!  f = @(x, varargin) extractdata (layer (dlarray (x, format), varargin{:}));
%!  assert (gather (f (args{:})), expected, 1e-13);
%!  assert_gradient (f, args, "order", order);
%!endfunction

%!test
%! x = numbers (3, 4);
%! check (@relu, "CB", {x}, max (x, 0), 1);
%! check (@leakyrelu, "CB", {x}, max (x, 0.01 * x), 1);
%! check (@(x) leakyrelu (x, 0.3), "CB", {x}, max (x, 0.3 * x), 1);
%! check (@sigmoid, "CB", {[x; zeros(1, 4)]}, 1 ./ (1 + exp (-[x; zeros(1, 4)])));
%! check (@softmax, "CB", {x}, exp (x) ./ sum (exp (x)));
%! check (@(x) softmax (x, "DataFormat", "BC"), "", {x}, exp (x) ./ sum (exp (x), 2), 1);

%!test
%! x = dlarray ([-Inf -1000 0 1000 NaN]);
%! assert (extractdata ([relu(x); sigmoid(x)]), [0 0 0 1000 NaN; 0 0 0.5 1 NaN]);
%! slope = @(f) extractdata (dlfeval (@(v) dlgradient (sum (f (v)), v), x(2:4)));
%! assert ([slope(@relu); slope(@sigmoid)], [0 0 1; 0 0.25 0]);
%! assert (extractdata (softmax (dlarray (single ([1000 1000 -Inf]), "C"))), single ([0.5; 0.5; 0]));
%! assert (size (softmax (dlarray (zeros (0, 2), "CB"))), [0 2]);

%!test
%! [x, w, b] = deal (numbers (2, 3, 4, 2), numbers (5, 6), numbers (5));
%! expected = reshape (w * reshape (x, 6, []) + b, 5, 4, 2);
%! check (@fullyconnect, "SCBT", {x, w, b}, expected);
%! y = fullyconnect (dlarray (x, "SCBT"), dlarray (w', "SC"), b');
%! assert ({dims(y), extractdata(y)}, {"CBT", expected}, 1e-14);
%! y = fullyconnect (dlarray (permute (x, [3 1 2 4])), w, b, "DataFormat", "BSCT");
%! assert (extractdata (y), permute (expected, [2 1 3]), 1e-14);
%! assert (dims (fullyconnect (dlarray (1:6, "C"), w, 0)), "CU");
%!error <has 2 features> fullyconnect (dlarray (ones (2), "CB"), ones (3), 0)

%!test
%! [x, offset, scale] = deal (numbers (4, 3, 5), [1 2 3], [4 5 6]);
%! mu = sum (sum (x), 3) / 20;
%! variance = sum (sum ((x - mu) .^ 2), 3) / 20;
%! check (@batchnorm, "SCB", {x, offset, scale},
%!        (x - mu) ./ sqrt (variance + 1e-5) .* scale + offset);
%! check (@(varargin) batchnorm (varargin{:}, "Epsilon", 0.1), "SCB",
%!        {x, offset, scale, mu + 1, scale},
%!        (x - mu - 1) ./ sqrt (scale + 0.1) .* scale + offset, 1);
%! x = dlarray (x, "SCB");
%! [y, m, v] = batchnorm (x, offset, scale);
%! assert ([m, v], [mu; variance]', 1e-15);
%! [z, m, v] = batchnorm (x, offset, scale, offset, scale, "MeanDecay", 0.25);
%! assert ([m, v], [0.25 * mu + 0.75 * offset; 0.1 * variance + 0.9 * scale]', 1e-14);
%! assert (isequal (y, z));
%!error <a mean needs a variance> batchnorm (dlarray (1, "CB"), 0, 1, 0)
%!error <"C" dimension> batchnorm (dlarray (1, "SB"), 0, 1)
%!error <"Epsilon" cannot be 0> batchnorm (dlarray (1, "CB"), 0, 1, "Epsilon", 0)

%!test
%! [y, t] = deal (0.5 + 0.4 * numbers (3, 4, 2), abs (numbers (4, 6))(:));
%! t = reshape (t, size (y));
%! [terms, mask] = deal (-t .* log (y), y > 0.3);
%! check (@mse, "CBT", {y, t}, sumsq (y(:) - t(:)) / 8);
%! check (@crossentropy, "CBT", {y, t}, sum (terms(:)) / 4);
%! loss = @(varargin) extractdata (crossentropy (dlarray (y, "CBT"), t, varargin{:}));
%! assert (loss ("Reduction", "none", "Mask", mask), terms .* mask, 1e-15);
%! assert (loss ("NormalizationFactor", "all-elements"), sum (terms(:)) / 24, 1e-14);
%! assert (loss (y, "NormalizationFactor", "none"), terms(:)' * y(:), 1e-13);
%! assert (loss ("Mask", mask, "NormalizationFactor", "mask-included"),
%!         sum (sum (sum (terms .* mask), 3) ./ sum (sum (mask), 3)) / 4, 1e-14);
%! assert (loss ([1 2 3], "WeightsFormat", "UC"), sum ((terms .* [1; 2; 3])(:)) / 4, 1e-14);
%! assert (loss (dlarray (1:4, "B")), sum ((terms .* (1:4))(:)) / 4, 1e-14);
%! both = sum ((terms - (1 - t) .* log (1 - y))(:)) / 4;
%! assert ([loss("ClassificationMode", "multilabel"), loss("TargetCategories", "independent")],
%!         [both, both], 1e-13);
%! assert (extractdata (crossentropy (dlarray (single ([0 1]), "C"), [1; 0])),
%!         -log (eps ("single")), 1e-5);
%! assert (extractdata (mse (dlarray ([1 2 3], "BC"), dlarray ([1; 2; 5], "CB"))), 2);
%!test
%! ## A sure mistake still has a gradient.
%! slope = dlfeval (@(x) dlgradient (crossentropy (softmax (x), [1; 0]), x),
%!                  dlarray (single ([0 40]), "C"));
%! assert (extractdata (slope), single ([-1; 1]), 1e-6);
%!error <size of the predictions> mse (dlarray (ones (2, 3), "CB"), ones (2, 1))
%!error <"Reduction" must be "sum" or "none"> crossentropy (dlarray (1, "CB"), 1, "Reduction", "mean")

%!test
%! [w, m, v, u, velocity] = deal (numbers (2, 3), 0, 0, numbers (2, 3), 0);
%! p = q = struct ("a", {{dlarray(w, "CB"), w}}, "b", dlarray (gpuarray (single (w))));
%! [average, squares, state] = deal ([]);
%! for k = 1:3
%!   g = cos (k * w);
%!   gradients = struct ("b", g, "a", {{dlarray(g), g}});
%!   [p, average, squares] = adamupdate (p, gradients, average, squares, k);
%!   [q, state] = sgdmupdate (q, gradients, state);
%!   [m, v, velocity] = deal (0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g .^ 2,
%!                            0.9 * velocity - 0.01 * g);
%!   w -= 0.001 * sqrt (1 - 0.999 ^ k) / (1 - 0.9 ^ k) * m ./ (sqrt (v) + 1e-8);
%!   u += velocity;
%! endfor
%! assert ({extractdata(p.a{1}), p.a{2}, average.a{2}, squares.a{2}, q.a{2}, state.a{2}},
%!         {w, w, m, v, u, velocity}, 1e-14);
%! assert ({dims(p.a{1}), isgpuarray(p.b), underlyingType(p.b)}, {"CB", true, "single"});
%! assert (gather (extractdata (p.b)), single (w), 1e-6);
%! assert (adamupdate (1, 2, 1, 1, 1, 0.5, 0.5, 0.75, 1), 1 - 0.5 * 1.5 / (sqrt (1.75) + 1), 1e-15);
%! assert (sgdmupdate (1i, 2, 1, 0.5, 0.25), 1i - 0.75);
%!error <argument 2 must have the cells and fields> sgdmupdate (struct ("a", 1), struct ("b", 1), [])
%!error <size of its parameter> sgdmupdate ([1 2], [1; 2], [])
%!error <positive integer> adamupdate (1, 1, [], [], 1.5)
