## Where a slope is easily lost: exact values, dropped zeros, host arrays, texts and bytes.

## These are many small kernels of the usual kinds, so they need not be compiled.
%!test
%! setenv ("CPGPU_INTERPRET", "1");
%! unsetenv ("CPGPU_DUMP_DIR");

%!function y = written (y, value, varargin)
%!  y(varargin{:}) = value;
%!endfunction

%!function assert_refused (f, name)
%!  try
%!    cpgpu.grad (@(x) sum (full (f (x))(:)) + sum (x)) ([0.3 0 1.9]);
%!    problem = struct ("identifier", "", "message", "");
%!  catch problem
%!  end_try_catch
%!  assert (problem.identifier, "cpgpu:gradient");
%!  assert (regexp (problem.message, ['^' name ': the call at line \d+ of .* cannot be']), 1);
%!endfunction

%!function u = displacements (stiffness)
%!  K = sparse (4, 4);
%!  for e = 1:3
%!    K([e, e+1], [e, e+1]) += stiffness(e) * [1 -1; -1 1];
%!  endfor
%!  u = zeros (4, 1);
%!  u(2:4) = K(2:4,2:4) \ sparse ([0; 0; 1]);
%!endfunction

%!function x = quietly (solver, varargin)
%!  [x, ~] = solver (varargin{:});
%!endfunction

## Octave's files write exact values at these points.
%!test
%! for call = {@sind, @cosd, @tand, @cotd, @sinpi, @cospi, @sinc, @(n) bincoeff(n, [2 3]);
%!             [180 -180], [90 270], [0 180], [90 270], [1 3], [0.5 2.5], [0 1], [5 3]}
%!   assert_gradient (call{1}, call(2), "order", 2, "step", 1e-5);
%! endfor
%!test assert_gradient (@(x) sind (written (zeros (1, 2), x, 2)), {180})
%!test assert_gradient (@(x) extractdata (cosd (dlarray (x))), {90})
%!test assert_gradient (@fftfilt, {[1 2], [3 1 4]}, "order", 2)
%!test assert_gradient (@vech, {magic(3)})
%!test assert_gradient (@(x) cupyx.scipy.special.sinc (x) + cp.i0 (x), {[0 1]}, "wrap", @cp.asarray)
%!assert (cpgpu.grad (@(x) cp.sum (cupyx.scipy.special.rgamma (x))) ([0 -1 -2]), [1 -1 2], 1e-12)
%!test assert_gradient (@cp.interp, {[-1 0.4 1.5 7], [0 1 2], [1 4 9]}, "wrap", @cp.asarray)
%!assert (cpgpu.grad (@(x) cp.interp (x, [0 1 2], [1 4 9])) (1), 5)

## Real operands with a complex power.
%!test assert_gradient (@(x, p) (x .^ 0.5 + x .^ p) * (1 + 2i), {[-1.5 2], [0.3 1.5]})
%!test assert_gradient (@(A) A ^ 0.5 * (1 + 2i), {[0.3 0.7; 1.2 0.45]})

## Traced zeros stay in a sparse matrix, and what would drop them raises.
%!test
%! for f = {@(x) sparse(x) * [1; 2], @(x) sparse(x) \ [1; 2], @(x) blkdiag(sparse (x), 1), ...
%!          @(x) spdiags(sparse (x), 0:1, 2, 2), @(x) norm(sparse (x), "fro")}
%!   assert_gradient (f{1}, {[2 0; 1 3]});
%! endfor
%!test assert_gradient (@(x) spfun (@sin, sparse (x)) * nonzeros (x)(1:2), {[2 4; 1 3]})
%!test assert_refused (@nonzeros, "nonzeros")
%!test assert_refused (@(x) spfun (@sin, sparse (x)), "spfun")
%!test assert_refused (@(x) nthargout (3, @find, x), "find")
%!assert (cpgpu.grad (@(x) sum (nthargout (2, 3, @find, x)) * x(1)) ([2 0 1]), [4 0 0])

## Writes into host arrays of every kind.
%!test assert_gradient (@(x) written (eye (2), x, 1, 1), {0.3})
%!test assert_gradient (@(x) written (speye (3), x, 1:2, 2), {[0; 0.3]})
%!test assert_gradient (@(x) written (zeros (2), x, 2, ":"), {[1 2]}, "wrap", @cp.asarray)
%!test assert_gradient (@(x) num2cell (written (zeros (2), x, 2)){2}, {0.3})
%!assert (cpgpu.grad (@(k) displacements (k)(4)) ([1 2 4]), -1 ./ [1 4 16], 1e-12)
%!test
%! ## With no trace they stay host arrays.
%! assert (written (speye (2), gpuarray (3), 2), sparse ([1 0; 3 1]));
%! assert (typeinfo (written (speye (2), gpuarray (3), 2)), "sparse matrix");
%! assert (written (int8 ([1 2]), cp.asarray (3), 2), int8 ([1 3]));

## By way of texts and bytes.
%!test assert_refused (@(x) str2double (num2str (x(1), 17)), "str2double")
%!test assert_refused (@(x) str2num (mat2str (x)), "str2num")
%!test assert_refused (@(x) sscanf (sprintf ("%g ", x), "%f"), "sscanf")
%!test assert_refused (@(x) double (typecast (x, "uint8")), "typecast")
%!assert (cpgpu.grad (@(x) numel (num2str (x)) * str2double ("2") * x) (0.5), 6)

## A rule that lacks a case names the line too.
%!test assert_refused (@(x) gammainc (1, x + 1), "gammainc")

## Iterative solvers, which may come upon the exact answer.
%!test
%! A = [4 1 0; 1 3 1; 0 1 2];
%! for solver = {@qmr, @tfqmr, @bicg, @cgs, @pcr, @minres}
%!   assert_gradient (@(A, b) quietly (solver{1}, A + A', b, 1e-13, 20), {A, [1; 2; 4]},
%!                    "tolerance", 1e-5, "step", 1e-5);
%! endfor
%! for solver = {@cupyx.scipy.sparse.linalg.cg, @cupyx.scipy.sparse.linalg.gmres}
%!   solve = @(A, b) solver{1} (cupyx.scipy.sparse.csr_matrix (A + A'), b, "rtol", 1e-13, "x0", [1 1 1]);
%!   assert_gradient (solve, {A, [1 2 4]}, "wrap", @cp.asarray, "tolerance", 1e-5, "step", 1e-5);
%! endfor

## Commands that have faster ways with no rule.
%!test
%! [x, w] = deal (sin (reshape (1:12, 3, 4) .^ 2), [1 0 3; -2 5 4]);
%! for f = {@cupyx.scipy.ndimage.correlate, @(x, w) cupyx.scipy.ndimage.convolve(x, w, "mode", "wrap"), ...
%!          @(x, w) cupyx.scipy.signal.fftconvolve(x .* 1i, w), @(x, w) cupyx.scipy.signal.hilbert(x), ...
%!          @(x, w) nthargout(3, @cupyx.scipy.signal.stft, x, "nperseg", 3, "nfft", 4)}
%!   assert_gradient (f{1}, {x, w}, "wrap", @cp.asarray);
%! endfor
