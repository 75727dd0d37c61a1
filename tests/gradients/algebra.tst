## Gradients of dense solves, factorisations and functions of matrices.

## These are many small kernels of the usual kinds, so they need not be compiled.
%!test
%! setenv ("CPGPU_INTERPRET", "1");
%! unsetenv ("CPGPU_DUMP_DIR");
%! ## The differences must come from the same library as the traced call, whose signs may be its own.
%! setenv ("CPGPU_HOST_WORK", "0");

%!function x = numbers (is_complex, varargin)
%!  k = reshape (1:prod ([varargin{:}]), varargin{:});
%!  x = sin (k .^ 2 * 0.7 + k) + 2 * full (eye (varargin{1:2}));
%!  if (is_complex)
%!    x = complex (x, cos (k .^ 2 * 1.3));
%!  endif
%!endfunction

%!function check (f, sizes, varargin)
%!  for is_complex = [false, true]
%!    args = cellfun (@(n) numbers (is_complex, num2cell (n){:}), sizes, "UniformOutput", false);
%!    assert_gradient (f, args, "order", 2, varargin{:});
%!  endfor
%!endfunction

%!function y = outputs (f, count, combine, varargin)
%!  [parts{1:count}] = f (varargin{:});
%!  y = combine (parts{:});
%!endfunction

%!function y = joined (varargin)
%!  y = vertcat (cellfun (@(x) full (x)(:), varargin, "UniformOutput", false){:});
%!endfunction

%!function y = factors (f, count, varargin)
%!  y = outputs (f, count, @joined, varargin{:});
%!endfunction

%!function y = reweighted (u, s, v)
%!  y = [(u * (s .^ 2) * v')(:); abs(u(:,1)) .^ 2];
%!endfunction

%!function g = gradient_of (f, x)
%!  g = gather (cpgpu.grad (f) (gpuarray (x)));
%!endfunction

%!test check (@mldivide, {[3 3], [3 2]})
%!test check (@mldivide, {[4 2], [4 2]})
%!test check (@mldivide, {[2 4], [2 1]})
%!test check (@mrdivide, {[2 3], [3 3]})
%!test check (@(a, b) [triu(a) \ b, (a' * a) \ b], {[3 3], [3 1]})
%!test assert_gradient (@mldivide, {numbers(false, 3, 3), numbers(true, 3, 2)})
%!test check (@(u, v) pinv (u * v), {[4 2], [2 3]})
%!test check (@(a) [inv(a), a ^ -2, a ^ 3, cholinv(a' * a), chol2inv(chol (a' * a))], {[3 3]})
%!test check (@(a) [pinv(a), pinv(a')', pinv(a, 1e-3)], {[4 2]})
%!test check (@det, {[3 3]})
%!test check (@(d) det (diag (d)), {[3 1]})

## A structure that speeds the solve does not narrow the gradient.
%!test assert_gradient (@(a) [inv(a), a \ [1; 2; 3], det(a) * [1; 1; 1]], {triu(magic (3))})
%!test assert_gradient (@(a) [expm(a), sqrtm(a), logm(a)], {full(diag ([1 1 2]))})

%!test assert (gradient_of (@det, [1 2; 2 4]), [4 -2; -2 1], 1e-14)
%!test assert_gradient (@det, {[1 2i 3; 0 0 0; 4 1 1i]})
%!test assert_gradient (@cp.linalg.det, {[1 2 3; 0 0 0; 4 1 1]}, "wrap", @cp.asarray)

%!test check (@(a) [chol(a' * a), chol(a' * a, "lower")], {[3 3]})
%!test assert_gradient (@(a) [chol(a), chol(a, "lower")], {[4 1 0; 2 5 1; 1 0 6]}, "order", 2)
%!test assert_gradient (@(a) outputs (@chol, 2, @(r, p) r, a), {[4 1 0; 1 5 1; 0 1 -6]})
%!test
%! for shape = {[3 3], [4 2], [2 4]}
%!   check (@(a) factors (@lu, 2, flipud (a)), shape);
%!   check (@(a) factors (@qr, 2, a), shape);
%! endfor
%!test check (@(a) [factors(@qr, 2, a, 0); factors(@qr, 3, a, 0); triu(qr (a))(:)], {[4 2]})

%!test check (@(a) eig (a + a'), {[3 3]})
%!test check (@(a) outputs (@eig, 2, @(v, d) v * d .^ 2 * v', a + a'), {[3 3]})
%!test check (@(a) outputs (@eig, 2, @(v, d) sum (abs (v) .^ 2 * d, 2), a), {[3 3]}, "tolerance", 1e-5)
## In an anonymous function b' * b is not exactly Hermitian, on the host either.
%!test check (@(a, b) eig (a + a', b + b' + 8 * eye (3)), {[3 3], [3 3]})
%!test assert (gradient_of (@(a) sumsq (eig (a)), full (eye (3))), 2 * eye (3), 1e-14)
%!test
%! for shape = {[3 3], [4 2], [2 4]}
%!   check (@(a) [svd(a); norm(a); cond(a)], shape);
%!   check (@(a) outputs (@svd, 3, @reweighted, a), shape);
%! endfor
%!test check (@(a) outputs (@svd, 3, @(u, s, v) u(:,3:4) * u(:,3:4)', a), {[4 2]})

%!test check (@(a) [expm(a), sqrtm(a' * a), logm(a' * a), (a' * a) ^ 0.3], {[2 2]})
%!test check (@(a) [norm(a, 1), norm(a, Inf), norm(a, "fro"), norm(a, 3, "columns")], {[3 2]})

%!test check (@pagemldivide, {[3 3 2], [3 2]})
%!test check (@pagemldivide, {[3 3], [3 2 2]})
%!test check (@(a) [pageinv(a), pagesvd(a)], {[3 3 2]})

%!test
%! stack = permute (numbers (false, 3, 3, 2), [3 1 2]);
%! square = @(a) cp.matmul (a, cp.linalg.matrix_transpose (a));
%! for f = {@cp.linalg.det, @cp.linalg.inv, @cp.linalg.pinv, @cp.linalg.eigvalsh, ...
%!          @(a) cp.linalg.cholesky(square (a)), @(a) cp.linalg.solve(square (a), a), ...
%!          @(a) outputs(@cp.linalg.slogdet, 2, @(sign, size) size, a), ...
%!          @(a) outputs(@cp.linalg.qr, 2, @plus, a), @cp.linalg.norm, @cp.linalg.svdvals, ...
%!          @(a) outputs(@cp.linalg.eigh, 2, @(w, v) v .* v, a)}
%!   assert_gradient (f{1}, {stack}, "wrap", @cp.asarray);
%! endfor

%!assert (class (gradient_of (@(a) det (a) + sum (svd (a)), single (magic (3)))), "single")
%!assert (gradient_of (@(x) norm (x), zeros (3, 1)), zeros (3, 1))
%!assert (gradient_of (@(x) norm (x), [3e200; 4e200]), [0.6; 0.8], eps)

%!error <phase>
%! gradient_of (@(a) outputs (@eig, 2, @(v, d) imag (v(2)) + real (v(1)), a), [2 1+1i; 1-1i 3])
%!error <past the last value>
%! gradient_of (@(a) outputs (@svd, 3, @(u, s, v) u(1,4), a), magic (4)(:,1:2))
%!error id=cpgpu:gradient gradient_of (@rcond, magic (3))
%!error id=cpgpu:gradient gradient_of (@(a) outputs (@inv, 2, @(x, rcond) rcond, a), magic (3))
%!error id=cpgpu:gradient gradient_of (@(a) norm (a, 3), magic (3))
