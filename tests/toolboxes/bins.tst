## histcounts and discretize.

%!function check (x, n, edges, varargin)
%!  [N, E, bin] = histcounts (gpuarray (x), varargin{:});
%!  assert (gather (N), n, 4 * eps);
%!  assert (gather (E), edges, -4 * eps (class (edges)));
%!  E = double (gather (E));
%!  assert (gather (bin), lookup (E(1:end-1), double (x)) .* (x <= E(end)));
%!endfunction

%!test
%! x = 5 * sin ((1:3000) .^ 2);
%! x(1:6) = [NaN, -Inf, Inf, -4, 4, 0.5];
%! for edges = {-4:4, [-Inf, -1, 0.5, 0.5, 2, Inf], [0, 4]}
%!   n = histc (x, edges{1});
%!   check (reshape (x, 30, 10, 10), [n(1:end-2), sum(n(end-1:end))], edges{1}, edges{1}.');
%! endfor
%! [counts, n] = counted (@histcounts, gpuarray (x), -4:4);
%! assert (counts.waits, 1);
%! assert (histcounts (resident (x), -4:4), gather (n));

%!test
%! ## The bins that MATLAB's rules choose.
%! x = [2 3 5 7 11 13 17 19 23 29];
%! check (x, [2 2 2 2 1 1], 4.9 * (0:6), 6);
%! check (x, [4 4 2], 0:10:30, "BinWidth", 10);
%! check (x, [2 2 2 2 1 1], 0:5:30, "BinMethod", "sturges");
%! check (x, [2 2 2 2 1 1], 0:5:30, "BinMethod", "sqrt");
%! check (x + 0.5, [4 4 2], 0:10:30, "BinMethod", "fd");
%! check (x + 0.5, [4 4 2], 0:10:30);
%! check (x, [2 1 1], [3 7 11 12], "BinWidth", 4, "BinLimits", [3 12]);
%! check (x, [3 2], [3 8 13], 2, "BinLimits", [3 13]);
%! check ([1 3 3 NaN Inf], [1 0 2], 0.5:3.5);
%! check (uint8 ([1 3 3 9]), [1 0 2], [1 1.5 2.5 3], "BinLimits", [1 3]);
%! check ([true false true], [1 2], -0.5:1.5);
%! check (single ([0.25 0.25]), 2, single ([0 0.5]));
%! check ([5 5], [0 2], [4.5 5 5.5], 2);
%! check (zeros (0, 3), 0, [0 1]);
%! check ([NaN NaN], [0 0], 0:2, 2);
%! assert (gather (nthargout (2, @histcounts, gpuarray ([0 1e6]), "BinMethod", "integers"))(1:2), [-50 50]);
%! assert (gather (histcounts (gpuarray ([-realmax, realmax]), 2)), [1 1]);

%!test
%! x = [1 2 2 5 NaN];
%! for [n, name] = struct ("probability", [1 3] / 5, "percentage", [20 60], "countdensity", [1/2 3/4],
%!                         "pdf", [1/2 3/4] / 5, "cumcount", [1 4], "cdf", [1 4] / 5)
%!   check (x, n, [0 2 6], "BinEdges", [0 2 6], "Normalization", name);
%! endfor
%! big = intmax ("int64") - [0 1 2 2];
%! assert (gather (histcounts (gpuarray (big), big([3 2 1]))), [2 2]);

%!error <histcounts: the edges must be> histcounts (gpuarray (1:3), [2 1])
%!error <histcounts: the edges must be> histcounts (gpuarray (1:3), [1 NaN])
%!error <histcounts: NumBins must be a whole number> histcounts (gpuarray (1:3), 0)
%!error <histcounts: X must be a real> histcounts (gpuarray (1i))
%!error <histcounts: the bins are given in more> histcounts (gpuarray (1:3), 2, "BinWidth", 1)
%!error <histcounts: an option must be one of> histcounts (gpuarray (1:3), "Bin", 1)

%!test
%! x = gpuarray ([0 1 2; 4 8 NaN; -1 9 3]);
%! assert (gather (discretize (x, [0 2 4 8])), [1 1 2; 3 3 NaN; NaN NaN 2]);
%! assert (gather (discretize (x, [0 2 4 8], "IncludedEdge", "right")), [1 1 1; 2 3 NaN; NaN NaN 2]);
%! assert (gather (discretize (x, [0 2 4 8], int8 ([5 6 7]))), int8 ([5 5 6; 7 7 0; 0 0 6]));
%! assert (gather (discretize (x(2,:), [0 4 8], single ([5 6]), "Inc", "r")), single ([5 6 NaN]));
%! assert (discretize (x(1,:), [0 2 4], {"low", "high"}), {"low", "low", "high"});
%! edges = int8 ([-128 0 127]);
%! assert (gather (discretize (gpuarray (edges), edges, "IncludedEdge", "right")), [1 1 2]);
%! [y, edges] = discretize (gpuarray ([2 11 29]), 6);
%! assert ({gather(y), gather(edges)}, {[1 3 6], 4.9 * (0:6)}, 1e-14);
%! assert (size (discretize (gpuarray (zeros (0, 3)), 1:2)), [0, 3]);
%! assert (counted (@discretize, x, 0:9).waits, 1);

%!error <discretize: VALUES must be a vector> discretize (gpuarray (1:3), 0:3, 1:2)
%!error <discretize: IncludedEdge must be one of> discretize (gpuarray (1:3), 0:3, "IncludedEdge", "up")
