## Elementwise work after a reduction shares its kernel.

%!function x = whole (varargin)
%!  x = reshape (mod ((1:prod ([varargin{:}])) * 37, 11) - 5, varargin{:});
%!endfunction

%!function y = both_kept (x)
%!  s = sum (x, 2);
%!  y = {s + 1, s, 2 * s};
%!  wait (gpuDevice ());
%!endfunction

%!function y = with_stored_operand (x)
%!  d = (x + 1) .* x;
%!  d = d - 3;
%!  y = {sqrt(sum (d, 2)), d};
%!endfunction

%!test  # across a matrix, down it, with one thread for each total and with many
%! shapes = {whole(7, 3), whole(3, 700), whole(9000, 5), whole(40000, 2), whole(5, 40, 3)};
%! for f = {@(x) sum(x, 2) * 3 + 1, @(x) max(x) - min(x), @(x) sum(x(:)) / 4, @both_kept, ...
%!          @(x) sum(x, 2) - x(:,1,:), @(x) nthargout(2, @max, x, [], 2) * 2 > 3}
%!   assert_as_host (f{1}, shapes, "types", "double");
%! endfor

%!test assert_as_host (@(x) sum (x, 2) .* sum (x, 2) + 1, {whole(30, 4)}, "types", "all")

%!test  # a total that is read anywhere else is not yet there
%! for f = {@(x) flipud(sum (x, 2)) + 1, @(x) sum(x, 2)([2 1 3:end]) + sum(x, 2), ...
%!          @(x) sum(x, 2) + sum(x)', @(x) sum(x, 2) - sum(sum (x, 2))}
%!   assert_as_host (f{1}, {whole(300, 300)}, "types", "double");
%! endfor

%!test  # a bet that is lost before the reduction or after it
%! x = whole (20000, 3);
%! for f = {@(x) sqrt(sum (x, 2)), @(x) sum(sqrt (x), 2) + 1, @with_stored_operand, ...
%!          @(x) with_stored_operand(cumsum (x / 4, 2)), @(x) cumsum(sqrt (sum (x, 2)))(1:9)}
%!   assert_as_host (f{1}, {x, abs(x) + 5}, "types", "double", "ulps", 4);
%! endfor

%!testif ; fusion_is_on ()
%! x = gpuarray (whole (1000, 16));
%! for f = {@(x) tanh(sum (x * 2, 2)), @(x) max(x) - min(x), @(x) sum(x(:)) / max(x(:)), @both_kept}
%!   assert (counted (f{1}, x).launches == 1, func2str (f{1}));
%! endfor
%! counts = counted (@(x) gather (exp (sum (x(:)) / 1000)), x);
%! assert ([counts.launches, counts.waits], [1 2]);
