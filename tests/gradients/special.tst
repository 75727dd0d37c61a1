## Gradients of special functions.

## These are many small kernels of the usual kinds, so they need not be compiled.
%!test
%! setenv ("CPGPU_INTERPRET", "1");
%! unsetenv ("CPGPU_DUMP_DIR");

%!function check_scipy (names, args, varargin)
%!  for name = names
%!    f = str2func (["cupyx.scipy.special.", name{1}]);
%!    assert_gradient (@(x) f (varargin{:}, x), args, "wrap", @cp.asarray);
%!  endfor
%!endfunction

%!function y = outputs (f, count, varargin)
%!  [parts{1:count}] = f (varargin{:});
%!  y = [parts{:}];
%!endfunction

%!shared x, z
%! x = [0.15 0.4 0.85];
%! z = [0.3+0.5i, -1.2-0.4i];

%!test
%! for f = {@besselj, @bessely, @besseli, @besselk, @(n, x, scaled) besselh(n, 2, x, scaled), ...
%!          @(n, x, scaled) airy(1, x, scaled), @(n, x, scaled) airy(2, x, scaled)}
%!   assert_gradient (@(x) f{1} (0.5, x, false), {x}, "order", 2);
%!   assert_gradient (@(x) f{1} (1, x, true), {z});
%! endfor
%!test
%! for tail = {"lower", "upper"}
%!   assert_gradient (@(x) [gammainc(x, 2.5, tail{1}), gammainc(x, 2.5, ["scaled", tail{1}]), ...
%!                          gammaincinv(x, 2.5, tail{1}), betainc(x, 2, 3.5, tail{1}), ...
%!                          betaincinv(x, 2, 3.5, tail{1})], {x});
%! endfor
%!test assert_gradient (@(x) [expint(x), sinint(x), cosint(x), outputs(@ellipj, 3, x, 0.4)], {z})
%!test assert_gradient (@(m) outputs (@ellipke, 2, m), {[x, 0, -2]})
%!test assert_gradient (@(x) [legendre(3, x); legendre(2, x, "sch"); legendre(2, x, "norm")], {x})
%!assert (gather (cpgpu.grad (@(x) legendre (3, x)(1)) (gpuarray (1))), 6, 1e-14)

%!test check_scipy ({"expit", "logit", "ndtr", "ndtri", "log_ndtr", "gammaln", "psi", "i0e", "entr"}, {x})
%!test check_scipy ({"wofz", "loggamma", "erfc", "exp1"}, {z})
%!test check_scipy ({"gammainc", "stdtr", "ive", "betaln", "xlogy"}, {x}, 2.5)
%!test check_scipy ({"betainc", "fdtr"}, {x}, 2.5, 3)
%!test check_scipy ({"softmax", "log_softmax", "logsumexp"}, {x})

%!error <operand 2> cpgpu.grad (@(order) besselj (order, 2)) (gpuarray (0.5))
%!error <operand 2> cpgpu.grad (@(a) gammainc (2, a)) (gpuarray (0.5))
