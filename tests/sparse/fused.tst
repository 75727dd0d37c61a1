## A sparse matrix with short rows multiplies inside the kernel that reads the product, and is scaled
## there too. Each sum is added in the host's order.

%!shared S, x
%! S = gallery ("poisson", 20) .* reshape (sin (1:160000), 400, 400);
%! S(7,:) = 0;
%! S(9,1:23) = 1:23;
%! x = cos ((1:400)');

%!function x = relaxed (S, x)
%!  for k = 1:70
%!    x = x - 0.01 * S * x;
%!  endfor
%!  x(1:2:end) = (S * x)(2:2:end);
%!endfunction

%!function y = used_again (S, x)
%!  T = S / 3;
%!  y = {T * x, T * (x + 1), x' * T, 0.5 * T * x, T, nnz(T), T' * x, tril(T)};
%!endfunction

%!function d = curvature (S, p)
%!  q = S * p;
%!  d = gather (p' * q);
%!endfunction

%!test
%! for f = {@mtimes, @(S, x) x' * S, @(S, x) x - 0.1 * S * x, @(S, x) S / 3 * x, @(S, x) -S * x, ...
%!          @(S, x) S * (S * (x + 1)), @(S, x) S * flipud(x), @(S, x) (S * x)([5 9 7 400]), ...
%!          @(S, x) S * [x, 2 * x, -x], @(S, x) S * [x, x + 1](:,2), @(S, x) diff(S * x), ...
%!          @(S, x) S * ones(400, 1), @(S, x) S(1:30,:) * x + x', @(S, x) max(S * [x, -x], [], 2), ...
%!          @relaxed, @used_again}
%!   assert_as_host (f{1}, {{S, x}}, "types", "keep", "result", "any", "signed_zeros", false);
%! endfor

%!test  # many rows and several columns
%! P = gallery ("poisson", 130);
%! X = sin ((1:16900)' * (1:20));
%! assert (gather (0.3 * gpuarray (P) * X + 1), 0.3 * P * X + 1);

%!test  # the first element stands in for those past the end of a row, and must not show
%! assert_as_host (@mtimes, {{S, [Inf; x(2:end)]}, {[sparse(1, 1, NaN, 1, 400); S], x}},
%!                 "types", "keep");

%!test  # a scale that makes values vanish, or zeros NaN
%! T = sparse ([1e-200 0 2; 0 1e200 0; 5e-324 0 NaN]);
%! for scale = [1e-200 1e200 0.5 -1 3]
%!   assert_as_host (@(T, x) {scale * T, T / scale, -T, nnz(scale * T), scale * (scale * T) * x},
%!                   {{T, [Inf; 2; 3]}}, "types", "keep", "result", "any");
%! endfor
%! assert_as_host (@(T) {-(T > 0), 2 * (T > 0), -(1i * T)}, {S}, "types", "keep");

%!testif ; fusion_is_on ()
%! [A, v] = deal (gpuarray (S), gpuarray (x));
%! gather (0.1 * A * v);
%! for f = {@() v - 0.1 * A * v, @() -A * v + 1, @() A / 4 * v, @() norm(v - A * v, 1)}
%!   counts = counted (f{1});
%!   assert (isequal ([counts.launches, counts.waits], [1 1]), func2str (f{1}));
%! endfor
%! assert (counted (@curvature, A, v).launches, 1);

%!testif ; fusion_is_on ()  # a large matrix that lies near its diagonal has narrower indices
%! n = 2^20;
%! v = sin (1:n)';
%! for far = [32767 32768]
%!   T = spdiags (cos ((1:n)' / 7) * (1:5), [-32768 -1 0 2 far], n, n);
%!   T(40000:40100,:) = 0;
%!   [A, u] = deal (gpuarray (T), gpuarray (v));
%!   assert (isequal (gather (A * u), T * v));
%!   assert (isequal (gather (0.5 * A * [u, -u]), 0.5 * T * [v, -v]));
%! endfor
