## The distributions of the statistics package.

%!function done = loaded ()
%!  warning ("off", "Octave:shadowed-function", "local");
%!  pkg load statistics
%!  done = onCleanup (@() pkg ("unload", "statistics"));
%!endfunction

## Every combination of the values, as columns.
%!function given = combined (varargin)
%!  [given{1:nargin}] = ndgrid (varargin{:});
%!  given = cellfun (@vec, given, "UniformOutput", false);
%!endfunction

%!testif ; ! isempty (pkg ("list", "statistics"))
%! ## Each stays on the device with few waits, by its own file or by a method.
%! done = loaded ();
%! p = linspace (0.02, 0.97, 40).';
%! laws = {"norm", {1, 2}; "logn", {0, 1}; "exp", {2}; "unif", {0, 2}; "gam", {2, 3};
%!         "beta", {2, 3}; "chi2", {3}; "t", {4}; "f", {3, 5}; "wbl", {2, 3};
%!         "poiss", {3}; "bino", {10, 0.3}; "geo", {0.3}; "nbin", {3, 0.4}};
%! for k = 1:rows (laws)
%!   for kind = {"pdf", "cdf", "inv"}
%!     f = str2func ([laws{k,1}, kind{1}]);
%!     x = merge (k > 10 && kind{1}(1) != "i", floor (9 * p), p);
%!     assert_as_host (f, {[{x}, laws{k,2}]}, "types", "double", "device", 1, "result", "any",
%!                     "norm", 4096);
%!     counts = counted (f, gpuarray (x), laws{k,2}{:});
%!     assert (counts.waits <= 7, "%s waits %d times", func2str (f), counts.waits);
%!   endfor
%! endfor

%!testif ; ! isempty (pkg ("list", "statistics"))
%! ## Parameters may be arrays, and tails upper ones.
%! done = loaded ();
%! [p, counts, shapes] = deal ([0.01 0.3 0.6 0.98], [0 1 2.5 7 26 60], [0.8 2 5.5 40]);
%! options = {"types", "double", "norm", 4096};
%! ## The package iterates until half the digits agree, and its finv cancels near 0.
%! for f = {@betainv, @gaminv}
%!   assert_as_host (f{1}, {combined(p, shapes, shapes)}, "types", "double", "ulps", 2^20);
%! endfor
%! assert_as_host (@finv, {combined(p(2:end), shapes, shapes)}, "types", "double", "ulps", 2^20);
%! assert_as_host (@tinv, {combined(p, [shapes(2:end), 1, 2e4])}, "types", "double", "ulps", 2^20);
%! assert_as_host (@poissinv, {combined(p, [shapes, 700])}, "types", "double");
%! assert_as_host (@nbininv, {combined(p, shapes, [0.2 0.7])}, "types", "double");
%! assert_as_host (@binoinv, {combined(p, [0 1 7 80], [0 0.2 0.7 1])}, "types", "double");
%! assert_as_host (@binopdf, {combined(counts, [1 7 80], p)}, options{:});
%! assert_as_host (@nbinpdf, {combined(counts, shapes, p)}, options{:});
%! for tail = {{}, {"upper"}}
%!   assert_as_host (@tcdf, {[combined([-9 -1 0 0.5 4], [shapes, 1]), tail{1}]}, options{:});
%!   assert_as_host (@fcdf, {[combined(counts, shapes, shapes), tail{1}]}, options{:});
%!   assert_as_host (@poisscdf, {[combined(counts, shapes), tail{1}]}, options{:});
%!   assert_as_host (@nbincdf, {[combined(counts, shapes, p), tail{1}]}, options{:});
%! endfor
%! assert_as_host (@gaminv, {{p, 2, 3}, {zeros(0, 3), 2, 3}, {0.5, magic(3), 3}}, "types", "single",
%!                 "device", 1, "ulps", 64);

%!testif ; ! isempty (pkg ("list", "statistics")) && strcmp (pkg ("list", "statistics"){1}.version, "1.5.3")
%! ## Limits, and what is outside the domains.  Versions of the package differ here.
%! done = loaded ();
%! [p, x, a] = deal ([-1 0 0.3 1 2 NaN], [-Inf -1 0 1 1.5 Inf NaN], [-1 0 1 2.5 NaN]);
%! options = {"types", "double", "norm", 2^20};
%! assert_as_host (@betainv, {combined(p, a, a)}, options{:});
%! assert_as_host (@gaminv, {combined(p, [a, Inf], [a, Inf])}, options{:});
%! assert_as_host (@finv, {combined(p, [a, Inf], [a, Inf])}, options{:});
%! assert_as_host (@tinv, {combined(p, [a, Inf])}, options{:});
%! assert_as_host (@poissinv, {combined(p, a)}, options{:});
%! assert_as_host (@nbininv, {combined(p, [a, 0.5, Inf], p)}, options{:});
%! assert_as_host (@binopdf, {combined(x, a, p)}, options{:});
%! assert_as_host (@nbinpdf, {combined(x, [a, Inf], p)}, options{:});
%! for tail = {{}, {"upper"}}
%!   assert_as_host (@tcdf, {[combined(x, [a, Inf]), tail{1}]}, options{:});
%!   assert_as_host (@fcdf, {[combined(x(x != 1), [a, Inf], [a, Inf]), tail{1}]}, options{:});
%!   assert_as_host (@poisscdf, {[combined(x, [a, Inf]), tail{1}]}, options{:});
%!   assert_as_host (@nbincdf, {[combined(x, [a, Inf], p(1:5)), tail{1}]}, options{:});
%! endfor

%!testif ; ! isempty (pkg ("list", "statistics"))
%! ## Unusual arguments get the package's results and errors.
%! done = loaded ();
%! assert_as_host (@tcdf, {{1:3, [1; 2]}, {[1i 2], 3}, {1:3, 3, "lower"}}, "types", "keep");
%! assert_as_host (@tcdf, {{1:3, 2.5, "UPPER"}}, "types", "double", "result", "any", "norm", 256);

%!testif ; ! isempty (pkg ("list", "statistics"))
%! ## Resident arrays reach the methods, and scalar parameters are not sent as arrays.
%! done = loaded ();
%! p = linspace (0.01, 0.99, 300);
%! [counts, x] = counted (@(p) automatically (64, @betainv, p, 2, 3), resident (p));
%! assert (! isgpuarray (x) && counts.launches <= 3 && counts.waits <= 2);
%! assert (x, betainv (p, 2, 3), -1e-12);

%!test
%! ## The methods need no package, and are one kernel.
%! p = gpuarray ([0.025 0.5 0.975]);
%! [counts, x] = counted (@(p) tcdf (tinv (p, 7), 7), p);
%! assert (gather (x), gather (p), -1e-13);
%! assert (counts.waits == 1 && (counts.launches == 1 || ! fusion_is_on ()));
%! assert (gather (poissinv (poisscdf (gpuarray (0:12), 3.5), 3.5)), 0:12);
%! assert (gather (poissinv (poisscdf (gpuarray (single (0:12)), 3.5), 3.5)), single (0:12));

%!test
%! f = @(varargin) nthargout (1:nargin + 1, @common_size, varargin{:});
%! assert_as_host (f, {{magic(3), 2, int8(3)}, {1:3, [1; 2], 0}, {[], 1}, {1, 2}, {1:2, "a", 1i}},
%!                 "types", "double", "device", 1, "result", "any");
%! ## A scalar keeps its class, and a large array of it is not uploaded.
%! for n = [1e5 2^17]
%!   x = gpuarray (1:n);
%!   [~, ~, mu] = common_size (x, single (-2));
%!   assert (class (mu), "single");
%!   assert (isequal (mu, repmat (-2, 1, n)));
%! endfor
%! assert (counted (@() nthargout (3, @common_size, x, 2) .* x).bytes_uploaded, 0);
