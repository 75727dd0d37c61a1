## Y = cupyx.scipy.signal.resample (X, NUM, ...)
## [Y, T] = cupyx.scipy.signal.resample (X, NUM, "t", T, ...)
##
## X resampled to NUM points along "axis", by default 0, by cutting or padding its
## spectrum, so it is taken to be periodic. The keywords are "t", "axis", "window"
## and "domain". "t" has the times of the old samples. "window" weights the
## spectrum: an array, a function of the frequencies, or as for
## cupyx.scipy.signal.get_window. With the "domain" "freq", X is the spectrum.
##
## Example:
##   cupyx.scipy.signal.resample ([0 1 0 -1], 8)

function [Y, T] = resample (X, NUM, varargin)
  caller = "cupyx.scipy.signal.resample";
  [t, axis, window, domain] = read_keywords (caller, varargin, "t", [], "axis", 0, "window", "",
                                             "domain", "time");
  in_time = one_of (caller, "domain", domain, {"time", "freq"}) == 1;
  count = signal_real (caller, "NUM", NUM, 1);
  a = with_rank (caller, X, 1);
  n = a.shape(__cpgpu_axes__ (caller, signal_real (caller, '"axis"', axis), a.ndim) + 1);
  if (n == 0)
    error ("%s: the axis must not be empty", caller);
  elseif (nargout > 1 && is_none (t))
    error ('%s: a second output needs "t"', caller);
  endif
  dtype = transformed_dtype (a.dtype);
  is_real = in_time && dtype(1) == "f";
  [weights, weights_dtype] = spectral_weights (caller, window, n);
  if (! is_real)
    dtype = cp.result_type (dtype, "complex64", weights_dtype);
  elseif (! isscalar (weights))
    weights = (weights + [weights(1); weights(n:-1:2)]) / 2;
  endif
  weights = in_precision_of (dtype, weights * (count / n));
  [x, shape, dimension] = signal_lines (caller, a, axis, dtype);
  x = permute (x, [2 1 3]);
  if (is_real)
    x = real_resampled (x, weights, count);
  elseif (in_time)
    x = from_spectrum (__cpgpu__ ("fft_between", x, 1, 1), weights, count);
  else
    x = from_spectrum (x, weights, count);
  endif
  Y = from_signal_lines (permute (x, [2 1 3]), shape, dimension, dtype);
  if (! is_none (t))
    t = with_rank (caller, t, 1, 1);
    if (t.size < 2)
      error ('%s: "t" must have at least 2 elements', caller);
    endif
    T = t(0) + cp.astype (t(1) - t(0), "float64") .* (n / count) .* iota (count);
  endif
endfunction

## A column in the order of the frequencies of a transform, or 1.
function [w, dtype] = spectral_weights (caller, window, n)
  if (isempty (window))
    [w, dtype] = deal (1, "float32");
  elseif (is_function_handle (window) || is_window_array (window))
    if (is_function_handle (window))
      window = window (cp.fft.fftfreq (n));
    endif
    [w, dtype] = signal_weights (caller, '"window"', window);
    if (rows (w) != n)
      error ('%s: "window" has %d points, but the axis has %d', caller, rows (w), n);
    endif
    w = double (w);
  else
    w = circshift (named_window (caller, window, n, true), floor (n / 2));
    dtype = "float64";
  endif
endfunction

## In an even number of points, the middle frequency stands for its opposite too.
function y = real_resampled (x, weights, count)
  n = rows (x);
  shared = min (n, count);
  kept = 1:floor (shared / 2) + 1;
  if (! isscalar (weights))
    weights = weights(kept);
  endif
  spectrum = __cpgpu__ ("spectral_product", __cpgpu__ ("real_fft", x, 1)(kept, :, :), weights);
  if (rem (shared, 2) == 0 && count != n)
    spectrum = [spectrum(1:end - 1, :, :); spectrum(end, :, :) * merge(count < n, 2, 0.5)];
  endif
  y = __cpgpu__ ("real_ifft", spectrum, 1, count);
endfunction

function y = from_spectrum (z, weights, count)
  z = __cpgpu__ ("spectral_product", z, weights);
  n = rows (z);
  shared = min (n, count);
  paired = ceil (shared / 2) - 1;
  room = [count - 2 * paired - 1, columns(z), size(z, 3)];
  if (count == n)
    middle = z(paired + 2:n - paired, :, :);
  elseif (rem (shared, 2))
    middle = zeros (room, "gpuarray");
  elseif (count < n)
    middle = z(paired + 2, :, :) + z(n - paired, :, :);
  else
    half = z(paired + 2, :, :) / 2;
    middle = [half; zeros(room - [2 0 0], "gpuarray"); half];
  endif
  y = __cpgpu__ ("ifft_between", [z(1:paired + 1, :, :); middle; z(n - paired + 1:n, :, :)], 1, 1);
endfunction
