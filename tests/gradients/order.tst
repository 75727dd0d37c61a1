## Gradients of scans, sorts, groups, statistics and moving windows.

## These are many small kernels of the usual kinds, so they need not be compiled.
%!test
%! setenv ("CPGPU_INTERPRET", "1");
%! unsetenv ("CPGPU_DUMP_DIR");

%!shared x, z, labels
%! x = sin (reshape (1:24, 4, 3, 2) .^ 2) + 0.1;
%! z = complex (x, cos (3 * x));
%! labels = [1 3 3 1 2 3]';

%!function g = gradient_of (f, x)
%!  g = gather (cpgpu.grad (f) (gpuarray (x)));
%!endfunction

%!test
%! for f = {@cumsum, @cumprod, @cummax, @cummin, @sort, @(x, dim) sort(x, dim, "descend")}
%!   assert_gradient (@(x) f{1} (x, 2), {x}, "order", 2);
%!   assert_gradient (@(x) f{1} (x, 1), {z});
%! endfor
%!test assert_gradient (@cumprod, {[2 0 3 0 5; 1 2 3 4 0]'}, "order", 2)
%!test assert_gradient (@(x) [median(x, 2)(:); median(x(:)); quantile(x(:), [0.2; 0.7])], {x})
%!test assert_gradient (@(x) [maxk(x(:), 3); mink(x(:), 2); sortrows(x(:,:))(:); unique(x)], {x})
%!test assert_gradient (@(x) [var(x, 0, 2), std(x, 1, 2), mean(x, 2), vecnorm(x, 2, 2)], {z}, "order", 2)
%!test assert_gradient (@(x) [cov(x); corr(x)], {x(:,:,1)})
%!assert (gradient_of (@(x) var (x, "omitnan"), [1 NaN 3]), [-2 0 2])

## Whole numbers take a shorter way, which would lose the trace.
%!assert (gradient_of (@(x) sum (unique (x)), 1:5000), ones (1, 5000))

%!test
%! for f = {@sum, @max, @min, @prod, @mean}
%!   assert_gradient (@(v) accumarray (labels, v, [], f{1}), {x(1:6)'}, "order", 2);
%! endfor
%!test assert_gradient (@(v) accumarray (labels, v), {z(1:6).'})
%!test assert_gradient (@(v) accumdim (labels(1:4), v), {z})
%!assert (gradient_of (@(v) sum (accumarray ([1 1 2]', v, [], @max)), [2; 2; 1]), [0.5; 0.5; 1])

%!test
%! for f = {@movsum, @movmean, @movprod, @movmin, @movmax, @movmedian, @movvar, @movstd, @movmad}
%!   assert_gradient (@(x) f{1} (x, 3), {x(:,:,1)});
%! endfor
%! for ends = {"periodic", "same", 0.5}
%!   assert_gradient (@(x) movmean (x, [1 2], "Endpoints", ends{1}) .^ 2, {z(:)}, "order", 2);
%! endfor

%!test
%! for f = {@cp.cumsum, @cp.cumprod, @cp.sort, @cp.median, @cp.var, @(x) cp.percentile(x, 30), ...
%!          @(x) cp.bincount(cp.arange (24) > 9, "weights", cp.ravel (x)), @cp.nanstd}
%!   assert_gradient (f{1}, {x}, "wrap", @cp.asarray);
%! endfor

%!test
%! for metric = {"euclidean", "cityblock", "chebyshev", "canberra", "cosine", "jensenshannon"}
%!   assert_gradient (@(a, b) cupyx.scipy.spatial.distance.cdist (a, b, metric{1}),
%!                    {x(:,:,1) + 1, x(1:2,:,2) + 1}, "wrap", @cp.asarray);
%! endfor
