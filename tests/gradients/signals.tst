## Gradients of convolutions, filters, transforms and interpolation.

## These are many small kernels of the usual kinds, so they need not be compiled.
%!test
%! setenv ("CPGPU_INTERPRET", "1");
%! unsetenv ("CPGPU_DUMP_DIR");

%!function x = numbers (is_complex, varargin)
%!  k = reshape (1:prod ([varargin{:}]), varargin{:});
%!  x = sin (k .^ 2 * 0.7 + k);
%!  if (is_complex)
%!    x = complex (x, cos (k .^ 2 * 1.3));
%!  endif
%!endfunction

%!function check (f, sizes, varargin)
%!  for is_complex = [false, true]
%!    args = cellfun (@(n) numbers (is_complex, n), sizes, "UniformOutput", false);
%!    assert_gradient (f, args, varargin{:});
%!  endfor
%!endfunction

%!function y = with_state (varargin)
%!  [y, state] = filter (varargin{:});
%!  y = [y(:); state(:)];
%!endfunction

%!test
%! for part = {"full", "same", "valid"}
%!   check (@(x, k) conv2 (x, k, part{1}), {[5 4], [2 3]}, "order", 2);
%! endfor
%!test check (@(x, k) convn (x, k, "same"), {[3 4 2], [4 2]})
%!test check (@(u, v, x) conv2 (u, v, x, "same"), {[2 1], [1 3], [4 4]})
%!test check (@conv, {[1 3], [1 5]})

%!test
%! check (@(b, a, x, s) with_state (b, [1 0 0] + a / 4, x, s),
%!        {[1 2], [1 3], [5 2], [2 2]}, "order", 2)
%!test check (@(b, x, s) with_state (b, 2, x, s, 2), {[1 4], [2 2], [3 2]})
%!test check (@(x) filter ([1 2], [1 0.5i], x, [], 2), {[2 4 2]})
%!test assert_gradient (@(a) filter (1, a, gpuarray (1:6)), {[1 -0.5]})
%!test check (@(b, x) fftfilt (b, x), {[3 1], [8 1]})

%!test check (@(x) [fft(x); ifft(x, 5); fft2(x); ifftn(x); fft(x, [], 2)] .^ 2, {[4 3]}, "order", 2)
%!test check (@(x) ifft (fft (x) .* [1; 2; 3; 2]), {[4 1]})
%!test
%! for n = [4 5]
%!   assert_gradient (@cp.fft.rfft2, {numbers(false, [3 n])}, "wrap", @cp.asarray);
%!   check (@(x) cp.fft.irfft2 (x, "s", [3 n]), {[3 4]}, "wrap", @cp.asarray);
%! endfor

%!shared nodes, points
%! nodes = [0 0.7 1.5 3 4];
%! points = [0.2 3.3 1.2 2.6];

%!test
%! for method = {"linear", "pchip", "spline", "cubic", "nearest"}
%!   assert_gradient (@(x, v, p) interp1 (x, v, p, method{1}), {nodes, sin(nodes), points});
%! endfor
%!test
%! g = cpgpu.grad (@(v) interp1 (1:5, v, 1.5, "pchip")) ([1 1 1 2 2]);
%! assert (g, [0.5 0.5 0 0 0]);
%!test
%! assert_gradient (@(x, v, p) interp1 (x, v, p, "linear", 0),
%!                  {4:-1:0, exp(1i * nodes), [points, 7]}, "order", 2)
%!test
%! for method = {"linear", "cubic"}
%!   assert_gradient (@(v, p, q) interp2 (v, p, q, method{1}),
%!                    {numbers(false, [5 5]), points + 1, 5 - points});
%! endfor
%!test
%! assert_gradient (@(x, y, v, p, q) interpn (x, y, v, p, q, "linear", 0),
%!                  {nodes, 0:4, numbers(false, [5 5]), [points, 9], [4 - points, 1]}, "order", 2);
%!test
%! p = points / 4 + 1;
%! assert_gradient (@(v, p) interp3 (v, p, 3 - p, p), {numbers(false, [2 3 2]), p});
%!test assert_gradient (@cp.interp, {points, nodes, sin(nodes)}, "wrap", @(x) cp.ravel (cp.asarray (x)))

%!test
%! for f = {@cupyx.scipy.fft.dct, @cupyx.scipy.fft.dst}
%!   for type = 1:4
%!     for scaling = {"backward", "ortho"}
%!       assert_gradient (@(x) f{1} (x, "type", type, "norm", scaling{1}), {numbers(false, [2 5])},
%!                        "wrap", @cp.asarray);
%!     endfor
%!   endfor
%! endfor
%!test
%! for rates = [2 3; 3 1]'
%!   assert_gradient (@(h, x) cupyx.scipy.signal.upfirdn (cp.ravel (h), x, rates(1), rates(2)),
%!                    {numbers(false, [1 4]), numbers(false, [2 5])}, "wrap", @cp.asarray, "order", 2);
%! endfor
%!test
%! assert_gradient (@(x) cupyx.scipy.ndimage.gaussian_filter (x, 0.6), {numbers(false, [4 5])},
%!                  "wrap", @cp.asarray);

%!testif ; ! isempty (pkg ("list", "image"))
%! pkg load image
%! for edge = {0, "replicate", "symmetric", "circular"}
%!   assert_gradient (@(x) imfilter (x, [1 2 0; 4 5 6], edge{1}), {numbers(false, [4 5])});
%! endfor
%! assert_gradient (@imfilter, {numbers(false, [4 5]), numbers(false, [3 2])});

%!testif ; ! isempty (pkg ("list", "signal"))
%! pkg load signal
%! check (@(x) [dct(x); idct(x); filtfilt([1 2], [1 0.3], x); xcorr(x)], {[8 1]});

%!test
%! heights = [0.1 0.7; -0.3 0.2];
%! for f = {@(x) cupyx.scipy.ndimage.grey_erosion(x, "structure", heights), ...
%!          @(x) cupyx.scipy.ndimage.grey_dilation(x, "structure", heights, "mode", "constant"), ...
%!          @(x) cupyx.scipy.ndimage.median_filter(x, "footprint", [1 0 1; 0 1 0])}
%!   assert_gradient (f{1}, {numbers(false, [4 5])}, "wrap", @cp.asarray);
%! endfor

%!testif ; ! isempty (pkg ("list", "image"))
%! pkg load image
%! assert_gradient (@(x) imresize (x, [7 3]) .^ 2, {numbers(false, [4 5 2])}, "order", 2);
%! assert_gradient (@(x) imresize (x, [4 8], "nearest"), {numbers(true, [4 5])});
%! assert (cpgpu.grad (@(x) sum (imdilate (x, true (1, 3)))) ([1 5 5 0]), [0 2 2 0]);
