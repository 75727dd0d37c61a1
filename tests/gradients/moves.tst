## Gradients through subscripts, shapes, reductions and products.

## These are many small kernels of the usual kinds, so they need not be compiled.
%!test
%! setenv ("CPGPU_INTERPRET", "1");
%! unsetenv ("CPGPU_DUMP_DIR");

%!function a = written (a, value, varargin)
%!  a(varargin{:}) = value;
%!endfunction

%!function a = without (a, varargin)
%!  a(varargin{:}) = [];
%!endfunction

%!shared x, z, cube
%! x = reshape (sin (1:20) + 0.1, 4, 5);
%! z = complex (x, cos (x * 7));
%! cube = reshape (cos ((1:24) .^ 2), 2, 3, 4);

%!test
%! subscripts = {{3}, {":"}, {2, ":"}, {2:3, [5 1]}, {4:-2:1, 2:4}, {[1 1 2 1]}, {[2 2], [3 3 1]}, ...
%!               {x > 0}, {gpuarray(x > 0)}, {gpuarray([7 3; 3 20])}, {":", gpuarray([2 2 5])}, {[]}};
%! for k = 1:numel (subscripts)
%!   s = subscripts{k};
%!   value = 2 + cos (x(cellfun (@gather, s, "UniformOutput", false){:}) * 9);
%!   value += reshape (1:numel (value), size (value));
%!   assert_gradient (@(x) x(s{:}) .^ 2, {x}, "order", 2);
%!   assert_gradient (@(x, v) written (x, v, s{:}) .^ 2, {x, value}, "order", 2);
%!   assert_gradient (@(z, v) written (z, v, s{:}) .^ 2, {z, 0.7});
%!   assert_gradient (@(x, v) written (x, v, s{:}) .^ 2, {x, value * 1i});
%! endfor
%!test assert_gradient (@(x, v) written (x, v, 6, 7) .^ 2, {x, 2});
%!test assert_gradient (@(x) written (x, x, ":", ":") .^ 2, {x});
%!test assert_gradient (@(x) written (x, x(1:end-1), 2:20) .^ 2, {x});
%!test assert_gradient (@(x) [without(x, 2, ":")(:); without(x, ":", [1 4])(:)] .^ 2, {x});

%!test
%! moves = {@transpose, @ctranspose, @(x) reshape (x, 2, []), @(x) repmat (x, 2, 3), @fliplr, @rot90, ...
%!          @(x) circshift (x, [1 -2]), @triu, @(x) tril (x, -1), @diag, @(x) diag (x(:,1), 1), ...
%!          @(x) full (diag (x(:,1))), @(x) [x, 2 * x; ones(1, 10)], ...
%!          @(x) cat (3, x, x, x, x, x, 1 - x), ...
%!          @(x) resize (x, 5, 3), @(x) repelem (x, 2, 2), @(x) kron (x(1:2), x), @diff, @fftshift, ...
%!          @(x) toeplitz (x(:,1)), @(x) postpad (x, 7), @(x) linspace (x(1), x(2), 5), ...
%!          @(x) diag (x(:,1)) * x, @(x) trace (x(:,1:4)), @(x) cross (x(1:3), x(4:6))};
%! for k = 1:numel (moves)
%!   assert_gradient (@(x) moves{k} (x) .^ 2, {x});
%!   assert_gradient (moves{k}, {z});
%! endfor
%!test assert_gradient (@(x) written (x, x(:,1,2,:) .^ 2, ":", 2, 1, ":"), {reshape(cube, 2, 3, 2, 2)});
%!test assert_gradient (@(x) permute (x, [3 1 4 2]) .^ 2, {cube}, "order", 2);
%!test assert_gradient (@(x) horzcat (num2cell (repmat (x(:), 10, 1)){:}), {x});

%!test
%! reductions = {@sum, @prod, @mean, @sumsq, @(x, d) max (x, [], d), @(x, d) min (x, [], d), ...
%!               @(x, d) var (x, 0, d), @(x, d) std (x, 1, d), @(x, d) dot (x, x .^ 2, d), ...
%!               @(x, d) nthargout (1, 2, @max, x, [], d)};
%! for k = 1:numel (reductions)
%!   for d = 1:3
%!     assert_gradient (@(x) reductions{k} (x, d), {cube}, "order", 1 + (d == 2));
%!   endfor
%!   assert_gradient (@(z) reductions{k} (z, 2), {z});
%! endfor
%!test assert_gradient (@prod, {[0 0 0 2; 2 0 0 3; 3 4 0 5]}, "order", 2);
%!assert (cpgpu.grad (@max) ([1 3 3 NaN]), [0 0.5 0.5 0])
%!assert (cpgpu.grad (@(x) sum (x(:))) (zeros (0, 3)), zeros (0, 3))

%!test
%! products = {@(a, b) a * b', @(a, b) a.' * b, @(a, b) a(1,:) * b(2,:)', @(a, b) a(:,1) * b(1,:), ...
%!             @(a, b) a * b(1,:).', @(a, b) a(1) * b, @(a, b) a' * a + b.' * b, ...
%!             @(a, b) a * a' + b * b.', @(a, b) a(:,[]) * b(:,[])'};
%! for k = 1:numel (products)
%!   assert_gradient (products{k}, {x, cos(x)}, "order", 2);
%!   assert_gradient (products{k}, {z, cos(z)});
%!   assert_gradient (products{k}, {x, z});
%! endfor
%!test assert_gradient (@pagemtimes, {cube, x(1:3,:)}, "order", 2);
%!test assert_gradient (@pagemtimes, {cube, reshape(z(1:18), 3, 2, 1, 3)});

## Those that fuse: short sums, and a large matrix with few weights.
%!test assert_gradient (@(a, b) tanh (a * b), {sin((1:300)' * (1:3)), cos((1:3)' * (1:256))});

%!function a = written_by_numpy (a, v)
%!  a("::2", [0 0 3]) = v;
%!endfunction

%!test
%! cases = {@(a) a("1:, ::-2"), @(a) a([0 0 2]), @(a) a(a > 0), @(a) cp.sum (a, "axis", 0), ...
%!          @(a) cp.max (a, "axis", 1), @(a) cp.mean (a), @(a) a * a', @(a) cp.reshape (a, [2 10]), ...
%!          @(a) cp.where (a > 0, a, a(0)), @(a) cp.concatenate ({a, a}), @(a) cp.roll (a, 3), ...
%!          @(a) cp.einsum ("ij,kj->ik", a, a), @(a) cp.diagonal (a), @(a) cp.var (a), ...
%!          @(a) cp.lib.stride_tricks.sliding_window_view (a, 2, "axis", 0), ...
%!          @(a) written_by_numpy (a, a(":2, :3") * 3), @(a) cp.clip (a, -0.5, 0.5)};
%! for k = 1:numel (cases)
%!   assert_gradient (@(a) cases{k} (a) .^ 2, {x}, "wrap", @cp.asarray);
%! endfor
