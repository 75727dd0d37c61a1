## maxk, mink, pdist2 and knnsearch.

%!function check_extremes (A, k, dim)
%!  for sense = [-1, 1]
%!    ## NaN is last in a rising sort, which is stable.
%!    [~, order] = sort (sense * double (A), dim);
%!    [inner, n] = deal (prod (size (A)(1:dim-1)), size (A, dim));
%!    order = reshape (order, inner, n, [])(:,1:min (k, n),:);
%!    at = (1:inner).' + inner * (order - 1 + n * reshape (0:size (order, 3) - 1, 1, 1, []));
%!    shape = size (A);
%!    shape(dim) = min (k, n);
%!    [counts, B, I] = counted (merge (sense < 0, @maxk, @mink), gpuarray (A), k, dim);
%!    assert (gather (I), reshape (order, shape));
%!    assert (gather (B), reshape (A(at(:)), shape));
%!    assert ([counts.waits, counts.fallbacks], [1, 0]);
%!  endfor
%!endfunction

%!function D = by_rows (f, X, Y)
%!  D = reshape (f (permute (X, [1 3 2]), permute (Y, [3 1 2])), rows (X), rows (Y));
%!endfunction

%!shared X, Y, gaps
%! X = reshape (sin ((1:32) .^ 2), 8, 4);
%! Y = reshape (cos ((1:12) .^ 2), 3, 4);
%! gaps = @(p) @(x, y) sum (abs (x - y) .^ p, 3) .^ (1 / p);

%!test
%! A = [3 NaN 9 -0; 1 9 -Inf 0; 9 NaN Inf 0];
%! check_extremes (A, 2, 1);
%! check_extremes (A, 9, 2);
%! check_extremes (int8 (reshape ([-128 127 5 5 0 -128 127 1], 2, 2, 2)), 1, 3);
%! check_extremes (A > 2, 3, 2);
%! assert (size (maxk (gpuarray (A), 0)), [0, 4]);
%! assert (size (mink (gpuarray (zeros (0, 3)), 2)), [0, 3]);
%! assert (gather (maxk (gpuarray (A), 2, 5)), A);
%! assert (gather (maxk (gpuarray ([1 5 3]), gpuarray (2))), [5 3]);

%!test
%! ## Long lines are narrowed down first.  Ties, NaN and the rest after the last run all count.
%! x = round (1000 * sin ((1:262147).' .^ 2));
%! x([5:900, 7000]) = NaN;
%! x([end, end - 1]) = [2000, -2000];
%! check_extremes (x, 7, 1);
%! check_extremes (single (reshape (x(4:end), 4, 4096, 16)), 3, 2);
%! x(20:end) = NaN;
%! check_extremes (x, 7, 1);

%!test
%! z = [3+4i, NaN, -5, 1i, 3-4i, 5];
%! [B, I] = maxk (gpuarray (z), 6);
%! assert (gather (I), [3 1 6 5 4 2]);
%! assert (gather (B), z(gather (I)));
%! assert (gather (nthargout (2, @mink, gpuarray (z), 4, "ComparisonMethod", "real")), [3 4 5 1]);
%! assert (gather (maxk (gpuarray ([2 -3; -2 1; 1 3]), 2, "comp", "abs")), [-2 -3; 2 3]);
%! assert (gather (maxk (gpuarray (int8 ([127 -128 -127])), 3, "comp", "abs")), int8 ([-128 -127 127]));

%!error <maxk: K must be a whole number> maxk (gpuarray (1:3), 1.5)
%!error <mink: DIM must be a whole number> mink (gpuarray (1:3), 1, 0)
%!error <maxk: ComparisonMethod must be one of> maxk (gpuarray (1:3), 1, "ComparisonMethod", "x")

%!testif ; ! isempty (pkg ("list", "statistics"))
%! warning ("off", "Octave:shadowed-function", "local");
%! pkg load statistics
%! unload = onCleanup (@() pkg ("unload", "statistics"));
%! [P, Q] = deal (abs (X), [abs(Y); 0 0 0 0]);
%! metrics = {"euclidean"};
%! ## Later versions have MATLAB's metrics in place of these.
%! if (compare_versions (pkg ("list", "statistics"){1}.version, "1.6.0", "<"))
%!   metrics = {"euclidean", "sqeuclidean", "L1", "cosine", "emd", "chisq"};
%! endif
%! for metric = metrics
%!   assert_as_host (@pdist2, {{P, Q, metric{1}}}, "types", "double", "norm", 64);
%!   D = pdist2 (single (P), Q, metric{1});
%!   assert (gather (pdist2 (gpuarray (single (P)), Q, metric{1})), D, 1e-5);
%!   assert (underlyingType (pdist2 (gpuarray (single (P)), Q, metric{1})), class (D));
%! endfor
%! assert_as_host (@pdist2, {{[1 NaN; Inf 2; 3 4], [1 2; -1 0]}, {X, Y.'}, {zeros(0, 4), Y}},
%!                 "types", "double", "result", "any", "norm", 64);
%! assert (automatically (8, @pdist2, resident (X), Y), pdist2 (X, Y), 1e-14);

%!test
%! G = gpuarray (X);
%! check = @(D, f, X, Y) assert (gather (D), by_rows (f, X, Y), 1e-13);
%! check (pdist2 (G, Y, "cityblock"), gaps (1), X, Y);
%! check (pdist2 (G, Y, "minkowski", 3), gaps (3), X, Y);
%! check (pdist2 (G, Y, "cheb"), @(x, y) max (abs (x - y), [], 3), X, Y);
%! check (pdist2 (G, Y, "seuclidean"), gaps (2), X ./ std (X), Y ./ std (X));
%! check (pdist2 (G, Y, "seuclidean", 1:4), gaps (2), X ./ (1:4), Y ./ (1:4));
%! check (pdist2 (G, Y, "mahalanobis"), gaps (2), X / chol (cov (X)), Y / chol (cov (X)));
%! check (pdist2 (G, Y, @(y, X) sum (abs (X - y), 2)), gaps (1), X, Y);
%! assert (gather (pdist2 (G, Y, "correlation")), 1 - corr (X.', Y.'), 1e-14);
%! [P, Q] = deal (round (1.4 * X), round (1.4 * Y));
%! assert (gather (pdist2 (gpuarray (P), Q, "spearman")), 1 - spearman (P.', Q.'), 1e-14);
%! check (pdist2 (gpuarray (P), Q, "hamming"), @(x, y) mean (x != y, 3), P, Q);
%! check (pdist2 (gpuarray (P), Q, "jaccard"), @(x, y) sum (x != y, 3) ./ sum (x | y, 3), P, Q);
%! assert (gather (pdist2 (gpuarray ([1 NaN; 1 2]), [0 0], "chebychev")), [NaN; 2]);
%! [D, I] = pdist2 (G, Y, "euclidean", "Largest", 2);
%! [far, order] = sort (by_rows (gaps (2), X, Y), "descend");
%! assert ({gather(D), gather(I)}, {far(1:2,:), order(1:2,:)}, 1e-14);

%!test
%! ## Several tiles and stages, far from the origin, where a product would lose every digit.
%! P = single (1e4 + reshape (sin (1:259 * 19), 259, 19));
%! Q = single (1e4 + reshape (cos (1:131 * 19), 131, 19));
%! for [p, metric] = struct ("euclidean", 2, "cityblock", 1)
%!   assert (gather (pdist2 (gpuarray (P), Q, metric)),
%!           single (by_rows (gaps (p), double (P), double (Q))), -8 * eps ("single"));
%! endfor

%!test
%! [near, order] = sort (by_rows (gaps (2), X, Y));
%! [counts, I, D] = counted (@knnsearch, gpuarray (X), Y, "K", 3);
%! assert ({gather(D), gather(I)}, {near(1:3,:).', order(1:3,:).'}, 1e-14);
%! assert (counts.waits, 1);
%! assert (gather (knnsearch (X, gpuarray (Y))), order(1,:).');
%! assert (size (knnsearch (gpuarray (X), Y, "k", 20)), [3, 8]);
%! assert (size (knnsearch (gpuarray (X), zeros (0, 4), "K", 2)), [0, 2]);
%! [~, order] = sort (by_rows (gaps (3), X, Y));
%! assert (gather (knnsearch (gpuarray (X), Y, "Distance", "minkowski", "P", 3, "K", 2)), order(1:2,:).');
%! assert (knnsearch (resident (X), Y, "Distance", "minkowski", "P", 3), order(1,:).');
%! [I, D] = knnsearch (gpuarray ([1; NaN; -1; 3; 1]), [0; 3], "IncludeTies", true);
%! assert ({I, D}, {{[1 3 5]; 4}, {[1 1 1]; 0}});

%!test
%! ## In blocks of two queries.
%! [P, Q, measure] = __cpgpu_neighbours__.metric (gpuarray (X), gpuarray (Y), "euclidean");
%! [D, I] = __cpgpu_neighbours__.nearest (P, Q, measure, 3, false, false, 2 * 8 * rows (X));
%! [near, order] = sort (by_rows (gaps (2), X, Y));
%! assert ({gather(D), gather(I)}, {near(1:3,:), order(1:3,:)}, 1e-14);

%!error <knnsearch: X and Y must have equal number> knnsearch (gpuarray (X), Y.')
%!error <knnsearch: P is only for> knnsearch (gpuarray (X), Y, "P", 3)
%!error <knnsearch: K must be a whole number> knnsearch (gpuarray (X), Y, "K", 0)
%!error <pdist2: unknown distance METRIC c> pdist2 (gpuarray (X), Y, "c")
%!error <pdist2: the covariance must be> pdist2 (gpuarray (X), Y, "mahalanobis", ones (4))
