## Fourier transforms.

%!function x = signal (varargin)
%!  x = zeros (varargin{:});
%!  x(:) = 50 + 49 * sin ((1:numel (x)) .^ 2);
%!endfunction

%!function as_host (f, inputs, varargin)
%!  assert_as_host (f, inputs, "types", "float", "norm", 16, varargin{:});
%!endfunction

%!test
%! for f = {@fft, @ifft, @fft2, @ifft2, @fftn, @ifftn}
%!   as_host (f{1}, {signal(1, 8), signal(7, 1), signal(6, 5), signal(3, 4, 5)});
%!   as_host (f{1}, {signal(1, 1, 5), signal(3, 1, 4)}, "types", {"double", "complex"});
%!   as_host (f{1}, {signal(5, 3), 3}, "types", {"logical", "int16", "double"});
%! endfor

%!test
%! for f = {@fft, @ifft, @fft2, @ifft2}
%!   as_host (f{1}, {[], zeros(0, 3), zeros(3, 0), zeros(1, 0)}, "types", {"single", "int8"});
%! endfor
%! as_host (@fftn, {[], zeros(0, 0, 0)});

## Octave 7 divides by zero here.
%!assert (gather (fftn (gpuarray (zeros (0, 3)))), zeros (0, 3))

## More axes than a library takes at once.
%!test as_host (@fftn, {signal(4, 3, 2, 5), signal(3, 2, 2, 3, 1, 2, 3, 2)});
%!test as_host (@ifftn, {signal(4, 3, 2, 5, 3)});

## Long, prime, and more elements than there are indices to visit them.
%!test as_host (@fft, {signal(1009, 2), signal(1, 2^18 + 2)}, "norm", 64);
%!test as_host (@ifft2, {signal(384, 514)}, "types", {"double", "complex"});

%!test
%! for dim = 1:3
%!   for n = {[], 0, 1, 3, 8}
%!     as_host (@(x) fft (x, n{1}, dim), {signal(4, 5, 6)}, "types", {"single", "complex"});
%!   endfor
%!   as_host (@(x) ifft (x, 7, dim), {signal(4, 5, 6)}, "types", {"double", "single complex"});
%! endfor

## Interleaved lines whose length is a power of two, and pages that are transformed one by one.
%!test
%! for n = 2 .^ (4:12)
%!   x = signal (3, n, ceil (11000 / n));
%!   as_host (@(x) fft (x, [], 2), {x});
%!   as_host (@(x) ifft (x, [], 2), {x}, "types", "complex");
%! endfor
%! as_host (@(x) fft (x, [], 2), {signal(601, 64)});
%! g = gpuarray (complex (signal (8, 64, 80), 1));
%! assert (counted (@() fft (g, [], 2)).launches <= 5);
%!test as_host (@(x) fft (x, [], 2), {signal(5300, 100, 2)}, "types", {"single", "complex"});

%!test as_host (@(x) fft (x, 4.4), {5, zeros(0, 3), signal(1, 9)});
%!test as_host (@(x) fft (x, 1), {signal(3, 2), zeros(0, 3)}, "types", {"int8", "logical"});
%!test as_host (@(x) fft2 (x, 3, 8), {signal(5, 4), signal(2, 9, 2)});
%!test as_host (@(x) ifft2 (x, 7), {signal(5, 4)});
%!test as_host (@(x) fftn (x, [2 6 3]), {signal(5, 4, 2), signal(5, 4)});
%!test as_host (@(x, n) fft (x, n), {{signal(5, 2), 8}}, "types", "keep");
%!assert (class (fft (1:4, gpuarray (8))), "double")

%!test
%! for f = {@(x) fft (x, -1), @(x) fft (x, NaN), @(x) fft (x, [], 3), @(x) fft (x, [], 0), ...
%!          @(x) fft (x, 1, 2, 3), @(x) fft2 (x, NaN), @(x) fft2 (x, 2, -1), @(x) fftn (x, 4), ...
%!          @(x) fftn (x, [2 -2]), @(x) fft (x, "symmetric"), @(x) fft (x, {})}
%!   as_host (f{1}, {signal(3, 2)}, "types", "double");
%! endfor

## Views, one of them less aligned than a complex number.
%!test as_host (@(x) fft (x(2:end)), {signal(17, 1)});
%!test as_host (@(x) fft2 (x.'), {signal(4, 6)});
%!test as_host (@(x) fft (sqrt (x - 50)), {signal(6, 2)});

## The input survives.
%!test
%! for x = {signal(6, 8, 3), signal(6, 8) + 1i}
%!   g = gpuarray (x{1});
%!   results = {fftn(g), ifft2(g), fft(g, [], 2), ifftn(g, "symmetric")};
%!   wait (gpuDevice ());
%!   assert (gather (g), x{1});
%! endfor

## What is real in exact arithmetic stays real, however often it is transformed.
%!test
%! for n = [4 7 30 101]
%!   x = signal (n, 6);
%!   g = gpuarray (x);
%!   assert (isreal (ifft (fft (g))));
%!   assert (isreal (ifft (fft (single (g), [], 2) .* fft (g + 1, [], 2), [], 2)));
%!   assert (isreal (ifft (abs (fft (g)) .^ 2)));
%!   assert (isreal (fft (fft (g))));
%!   assert (isreal (ifft (gpuarray (fft (x(:, 1))))));
%!   for pass = 1:3
%!     g = ifft2 (fft2 (g));
%!   endfor
%!   assert (isreal (g));
%!   assert (gather (g), x, 1e-12);
%! endfor

## One element decides, wherever it is.
%!test
%! for n = [100 400]
%!   spectrum = fft2 (gpuarray (signal (n, n)));
%!   assert (isreal (ifft2 (spectrum)) && isreal (fft2 (spectrum)));
%!   for k = [1, n / 2 + 1, n^2 / 2 + 321, n^2]
%!     spoiled = spectrum;
%!     spoiled(k) += 1e-3i;
%!     assert (gather (max (abs (imag (ifft2 (spoiled))(:)))), 1e-3 / n^2, 1e-12);
%!   endfor
%! endfor

%!assert (all (isnan (gather (ifft (gpuarray ([1, NaN, 2, NaN]))))))

## "symmetric" reads only the first half.
%!test
%! for n = [1 2 7 8]
%!   x = signal (n, 3, 2);
%!   spectrum = fft (x, [], 1);
%!   spectrum(floor (n / 2) + 2:end, :) = 99i;
%!   spectrum(1, :) += 5i;
%!   assert (gather (ifft (gpuarray (spectrum), [], 1, "symmetric")), x, 1e-12);
%!   assert (gather (ifft (gpuarray (fft (x, [], 2)), 3, 2, "symmetric")), x, 1e-12);
%!   assert (gather (ifft2 (gpuarray (fft2 (x)), "symmetric")), x, 1e-12);
%!   assert (gather (ifftn (gpuarray (fftn (single (x))), "symmetric")), single (x), 1e-4);
%! endfor
%! assert (gather (ifft (gpuarray ([1 2i]), "nonsymmetric")), ifft ([1 2i]));

%!test
%! g = gpuarray (signal (32, 32) * (1 + 2i));
%! assert (counted (@() ifft2 (g .* fft2 (g))).bytes_downloaded, 0);

%!test
%! g = gpuarray (signal (32, 32) * (1 + 2i));
%! counts = counted (@() ifft2 (fft2 (g)));
%! assert (counts.launches <= 5 && counts.waits <= 2);

## An inverse is the same whether or not its input is known to be real.
%!test
%! for n = [30 20001]
%!   x = signal (n, 1);
%!   y = gather (ifft (gpuarray (x)));
%!   assert (y(2:end), conj (y(end:-1:2)));
%!   assert (gather (ifft (gpuarray (x + 1i) - 1i)), y);
%! endfor

## More plans than the cache holds.
%!test
%! for n = [2:80, 2:5]
%!   assert (gather (fft (gpuarray (1:n))), fft (1:n), 1e-10);
%! endfor

%!test
%! inputs = {{[1 2 3], signal(20, 2)}, {signal(4, 1), signal(1, 33)}, {2, 1:4}, {1:3, 5}};
%! as_host (@fftfilt, inputs, "types", {"double", "single", "complex"});
%! as_host (@(b, x) fftfilt (b, x, 8), inputs, "types", {"double", "complex"}, "each", true);
%! as_host (@fftfilt, {{[1 2] * i, [1:5; (1:5) * i].'}, {1:3, zeros(0, 2)}}, "types", "keep");
%! as_host (@fftfilt, {{ones(2), 1:3}, {1:2, ones(2, 2, 2)}, {1:2, 1:3, 1:2}}, "types", "keep");

%!test
%! inputs = {{1:3, signal(9, 1)}, {signal(5, 1), 1:4}, {2, 1:3}, {ones(2), 1:3}};
%! as_host (@fftconv, inputs, "types", {"double", "complex"}, "each", true);
%! as_host (@(x, y) fftconv (x, y, 4), inputs, "types", "double");
%! as_host (@(x, y) fftconv (x, y, 4), {{1:3, 4:9}}, "types", "single");

%!test as_host (@(x) ifftshift (fftshift (fft2 (x)), 2), {signal(5, 4)});
