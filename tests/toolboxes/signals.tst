## The signal package's filters and transforms.

%!function x = noise (varargin)
%!  x = reshape (round (90 * sin ((1:prod ([varargin{:}])) .^ 2)) / 8, varargin{:});
%!endfunction

%!function as_package (f, inputs, varargin)
%!  pkg load signal;
%!  ## Formatting a message of usage would take most of the time.
%!  makeinfo_program ("false", "local");
%!  state = warning ("off", "all");
%!  restore = onCleanup (@() warning (state));
%!  assert_as_host (f, inputs, "device", 1, "norm", 128, "types", "double", varargin{:});
%!endfunction

%!shared sos, b, a, shapes, others
%! sos = [0.4 0.8 0.4 2 -0.8 0.4; 1 2 1 1 -0.5 0.6];
%! [b, a] = deal ([0.1 0.3 0.3 0.1], [1 -0.6 0.4 -0.1]);
%! shapes = {noise(1, 24), noise(25, 1), noise(12, 3), noise(11, 2, 2), 3, zeros(0, 3), []};
%! others = {"single", "complex", "int16"};

## Without the package, which no test has loaded yet.
%!test
%! x = gpuarray (noise (300, 1));
%! mode = cpgpu.fallback ("error");
%! restore = onCleanup (@() cpgpu.fallback (mode));
%! assert (gather (idct (dct (x))), gather (x), 1e-13);
%! assert (gather (real (hilbert (x))), gather (x));
%! assert (gather (xcorr (x, 0)), gather (sumsq (x)), -1e-14);
%! assert (gather (upfirdn (x, b, 1, 1)), gather (conv (x, b)), 1e-14);
%! assert (gather (sosfilt (sos(2, :), x)), filter (sos(2, 1:3), sos(2, 4:6), gather (x)));
%! assert (gather (filtfilt (b, a, 1 + 0 * x)), repmat ((sum (b) / sum (a)) ^ 2, 300, 1), 1e-14);
%! assert (size (specgram (x, 32)), [16 17]);
%! assert (gather (mean (pwelch (x, ones (300, 1), "whole", "none"))), gather (meansq (x)), -1e-14);

%!testif ; ! isempty (pkg ("list", "signal"))
%! as_package (@(x) sosfilt (sos, x), shapes);
%! as_package (@(x) sosfilt (sos, x), shapes(4), "types", others);
%! as_package (@(x) sosfilt (sos, x), {noise(9000, 2), [1 2 NaN 3]});
%! as_package (@(s) sosfilt (s, 1:5), {sos, sos(:, 1:5), [sos; 0 1 1 0 0 1], [1 0 0 1 Inf 0]});

%!testif ; ! isempty (pkg ("list", "signal"))
%! as_package (@(x) filtfilt (b, a, x), shapes);
%! as_package (@(x) filtfilt (b, a, x), shapes(1), "types", others);
%! x = noise (40, 3);
%! x(20, 2) = NaN;
%! as_package (@(x, b, a) filtfilt (b, a, x),
%!             {{x, b, 1}, {x, b', 2 * a}, {x, 3, 2}, {x, 1, [1 -1]}, {x, single(b), a(1:2)}, ...
%!              {noise(9000, 1), b, a}, {x, b, [0 1]}});

%!testif ; ! isempty (pkg ("list", "signal"))
%! as_package (@(x) upfirdn (x, b, 3, 2), shapes);
%! as_package (@(x) upfirdn (x, b, 3, 2), shapes(4), "types", others);
%! x = noise (3000, 2);
%! x(1000) = Inf;
%! as_package (@upfirdn,
%!             {{x, noise(1, 33), 1, 4}, {x, [Inf, b], 1, 5}, {x, noise(400, 1), 160, 147}, ...
%!              {x, 2, 3, 1}, {x, magic(3), 4, 6}, {x, b, 1, 5000}, {x, b, 2}});
%! as_package (@resample, {{noise(1, 50), 3, 2}, {noise(900, 2), 1, 5}, {noise(30, 1), 2, 3, b}},
%!             "types", {"double", "complex"}, "outputs", 2, "result", "any");

%!testif ; ! isempty (pkg ("list", "signal"))
%! for f = {@dct, @idct, @dst, @idst, @dct2, @idct2}
%!   as_package (f{1}, shapes(1:3));
%! endfor
%! for f = {@dct, @idct}
%!   as_package (f{1}, {3, noise(1100, 3), zeros(3, 0), shapes{4}});
%!   as_package (f{1}, {noise(6, 2)}, "types", others);
%!   as_package (f{1}, arrayfun (@(n) {noise(9, 2), n}, 1:12, "UniformOutput", false),
%!               "types", {"double", "complex"});
%! endfor

%!testif ; ! isempty (pkg ("list", "signal"))
%! as_package (@hilbert, shapes(1:5));
%! as_package (@hilbert, shapes(1), "types", others);
%! x = noise (5, 6, 2);
%! as_package (@hilbert, {{x, 8}, {x, [], 2}, {x, 3, 3}, {x, 2, 2}, {x, 4, 4}, {x, 1.5}, ...
%!                        {x(1, :), [], 1}, ones(4, 1), noise(1, 1, 7), [1 NaN 2]});

%!testif ; ! isempty (pkg ("list", "signal"))
%! [x, y] = deal (noise (1, 13), noise (13, 1)(end:-1:1));
%! for scale = {"none", "biased", "unbiased", "coeff"}
%!   as_package (@(varargin) xcorr (varargin{:}, scale{1}),
%!               {x, {x', 3}, {x, y, 15}, {x, y(1:5)}, {noise(7, 3), 2}},
%!               "outputs", 2, "result", "any");
%! endfor
%! as_package (@xcorr, {x, {x, y}}, "types", others);
%! as_package (@xcorr, {{noise(7, 3), "coeff"}}, "types", "complex");
%! pairs = single (noise (4, 2));
%! assert (gather (xcorr (gpuarray (pairs))), xcorr (pairs), 32 * eps (max (sumsq (pairs))));
%! assert (underlyingType (xcorr (gpuarray (pairs))), class (xcorr (pairs)));
%! as_package (@xcorr, {{y(1:4), x}, {x, [], 0}, {x, 1.5}, {x, "other"}, ...
%!                      {magic(3), x}, 3, {x, 2, y}});

%!testif ; ! isempty (pkg ("list", "signal"))
%! x = noise (1, 600);
%! as_package (@specgram, {x}, "types", [{"double"}, others], "outputs", 3, "result", "any");
%! as_package (@specgram, {{x', 33, 100}, {x, 64, 2, 20, 5}, {x, 64, 2, 20}, ...
%!                         {x, 16, 2, hamming(40), -3}, ...
%!                         {x(1:65), 32, 2, 32, 0}, {x(1:256)}, {x, [8 9]}, {x, 8, 2, ones(1, 8)}},
%!             "outputs", 3, "result", "any");

%!testif ; ! isempty (pkg ("list", "signal"))
%! [x, y] = deal (noise (500, 1) + 2, noise (1, 500)(end:-1:1));
%! options = {"outputs", 2, "result", "any"};
%! as_package (@pwelch, {x}, "types", [{"double"}, others], options{:});
%! as_package (@pwelch, {{x, 33, 0.3, 41, 8, "half"}, {x, 20, "shift", "short"}, ...
%!                       {x, y, 32, "cross", "power", "trans", "coher", "ypower", "half"}},
%!             "types", {"double", "complex"}, options{:});
%! as_package (@pwelch, {{x, hanning(50), 0, [], [], "linear", "twosided"}, ...
%!                       {x, 30, "sloppy", "db"}, ...
%!                       {x(1:9), 16, "none"}, {x, [], 0.9}, {x, [], [], [], [], []}, {x, 3}, ...
%!                       {x, -ones(9, 1)}, {x, 16, 0.99}, {x, "other"}, {x, "none", 2}, magic(3), ...
%!                       {x, y(1:9), "cross"}}, options{:});
%! as_package (@pwelch, {x, {x, 25, 0.5, 25, 1, 0.5, "shift"}, {x, 500}, {x, y, "cross"}},
%!             "outputs", 3, "result", "any");
%! for f = {@cpsd, @mscohere, @tfestimate}
%!   as_package (f{1}, {{x, y, 32}}, options{:});
%! endfor

%!testif ; ! isempty (pkg ("list", "signal"))
%! pkg load signal;
%! x = noise (500, 1);
%! unwind_protect
%!   for style = {"R11-", "R12+", "psd"}
%!     pwelch (style{1});
%!     as_package (@pwelch, {x, {x, 64}, {x, 64, 10, 40, 5}, {x, 32, 2, hamming(40), 4}},
%!                 "outputs", 2, "result", "any");
%!     assert (pwelch (style{1}), style{1});
%!   endfor
%! unwind_protect_cleanup
%!   pwelch ([]);
%! end_unwind_protect

%!test
%! x = gpuarray (noise (1e5, 1));
%! counts = counted (@pwelch, x);
%! assert ([counts.waits <= 5, counts.bytes_uploaded, counts.fallbacks], [true, 0, 0]);
%! window = hanning (512);
%! counts = counted (@pwelch, x, window, 0.75, 1024, 8000, "linear");
%! assert (counts.waits <= 5 && counts.bytes_uploaded <= sizeof (window));

## The package's own code for these neither waits much nor uploads a signal.
%!testif ; ! isempty (pkg ("list", "signal"))
%! pkg load signal;
%! x = gpuarray (noise (400, 50));
%! for f = {@(x) resample(x, 3, 2), @dct2, @idct2, @dst, @idst}
%!   counts = counted (f{1}, x);
%!   assert (counts.waits <= 3 && counts.bytes_uploaded < 4096 && counts.fallbacks == 0);
%! endfor

%!testif ; ! isempty (pkg ("list", "signal"))
%! pkg load signal;
%! x = noise (400, 1);
%! for f = {@(x) sosfilt(sos, x), @(x) filtfilt(b, a, x), @(x) upfirdn(x, b, 2, 3), @dct, @idct, ...
%!          @hilbert, @xcorr, @pwelch, @specgram}
%!   expected = f{1} (x);
%!   [counts, y] = counted (@automatically, 16, @(x) f{1} (x), resident (x));
%!   assert (counts.launches > 0 && ! isgpuarray (y));
%!   assert (y, expected, 1e-12 * max (abs (expected(:))));
%! endfor
