## Gradients of sparse products and solves, and of differential equations.

## These are many small kernels of the usual kinds, so they need not be compiled.
%!test
%! setenv ("CPGPU_INTERPRET", "1");
%! unsetenv ("CPGPU_DUMP_DIR");

%!shared A, C, x, z
%! A = sparse ([4 1 0 0; 0 5 2 0; 1 0 6 1; 0 2 0 7]);
%! C = A + 1i * (A .^ 2) / 10;
%! x = sin (reshape (1:8, 4, 2) .^ 2);
%! z = complex (x, cos (3 * x));

%!function y = solved (solver, f, y0, varargin)
%!  options = odeset ("RelTol", 1e-2, "AbsTol", 1e-2, "InitialStep", 0.1, "MaxStep", 0.1);
%!  [~, y] = solver (f, [0 0.15 0.3], y0, options, varargin{:});
%!endfunction

%!function x = quietly (solver, varargin)
%!  [x, ~] = solver (varargin{:});
%!endfunction

%!test
%! for f = {@(A, x) [A * x, A' * x, (x.' * A).', A * x(:,1)], @mldivide, @(A, x) x.' / A, ...
%!          @(A, x) tril(A) \ x, @(A, x) full(A * A), @(A, x) (0.5 * A) * x}
%!   assert_gradient (f{1}, {A, x}, "order", 2);
%!   assert_gradient (f{1}, {C, z});
%! endfor
%!test
%! by_sides = @(A) gather (cpgpu.grad (@(x) sum (A \ x)) (gpuarray ((1:4)')));
%! assert (by_sides (A(:,1:3)), by_sides (full (A(:,1:3))), 1e-14);
%!test assert_gradient (@(x) [A * x, A \ x, C \ real(x)], {z})
%!test assert_gradient (@(v) sparse ([1 2 2 3 3], [1 2 2 3 1], v) \ [1; 2; 3], {[1 2 3 4 5]}, "order", 2)

## Past this size the host's factors serve.
%!test
%! P = gallery ("poisson", 12);
%! b = sin (1:144)';
%! assert_gradient (@(c, b) (P + c * speye (144)) \ b, {0.5, complex(b, 1)});
%! assert_gradient (@(c) (P + c * speye (144)) \ b, {0.5i});

## A stored element that happens to be zero still has a gradient, and still counts as a zero.
%!test assert_gradient (@(c) (A + c * A' + A .* (c * A)) * x, {0})
%!test assert_gradient (@(B) spdiags (B, -1:1, 4, 4) \ x, {[1 4 0] .* ones(4, 1)})
%!test assert_gradient (@(v) sparse ([1 2], [1 2], v) * [3; 4], {[0 2]})
%!test
%! count = @(S) nnz (S) + numel (find (S)) + 0 * full (S(1));
%! assert (gather (cpgpu.vjp (@(v) count (sparse ([1 2], [1 2], v)), gpuarray ([0 2]))), 2);

%!test
%! assert_gradient (@(A, b) quietly (@pcg, A' * A, b, 1e-13, 20), {A, x(:,1)},
%!                  "order", 2, "tolerance", 1e-5);
%! assert_gradient (@(A, b) quietly (@gmres, A, b, [], 1e-13, 4), {C, z(:,1)}, "tolerance", 1e-5);

%!error id=cpgpu:gradient cpgpu.grad (@(A) full (sum (sum (ichol (A))))) (gpuarray (A' * A))

%!test
%! for solver = {@ode45, @ode23}
%!   assert_gradient (@(y0, c) solved (solver{1}, @(t, y) [y(2); -c * sin(y(1))], y0), {[1; 0], 2});
%! endfor
%!test assert_gradient (@(c) solved (@ode23, @(t, y) -c * y, [1; 2]), {0.7}, "order", 2)
