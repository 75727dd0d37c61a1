## [T, X] = cupyx.scipy.signal.istft (ZXX, ...)
##
## The signal X, sampled at the times T, whose short-time Fourier transform is
## nearest to ZXX. The keywords are "fs", "window", "nperseg", "noverlap", "nfft",
## "input_onesided", "boundary", "time_axis", "freq_axis" and "scaling". They
## should be those that cupyx.scipy.signal.stft was given; "boundary" is true or
## false. As in SciPy, T is as long as the first axis of X.
##
## Example:
##   [~, ~, Z] = cupyx.scipy.signal.stft (sin (1:64), "nperseg", 16);
##   [t, x] = cupyx.scipy.signal.istft (Z);

function [T, X] = istft (ZXX, varargin)
  caller = "cupyx.scipy.signal.istft";
  [rate, window, span, overlap, points, half, trims, time, frequency, scaling] = ...
    read_keywords (caller, varargin, "fs", 1, "window", "hann", "nperseg", [], "noverlap", [],
                   "nfft", [], "input_onesided", true, "boundary", true, "time_axis", -1,
                   "freq_axis", -2, "scaling", "spectrum");
  rate = signal_real (caller, '"fs"', rate);
  half = signal_flag (caller, "input_onesided", half);
  trims = ischar (trims) || signal_flag (caller, "boundary", trims);
  a = with_rank (caller, ZXX, 2);
  shape = a.shape;
  axes = [signal_real(caller, '"freq_axis"', frequency), signal_real(caller, '"time_axis"', time)];
  axes = __cpgpu_axes__ (caller, axes, a.ndim) + 1;
  usual = merge (half, 2 * (shape(axes(1)) - 1), shape(axes(1)));
  if (is_none (span))
    span = usual;
  endif
  span = fix (signal_real (caller, '"nperseg"', span));
  count = shape(axes(2));
  if (! (span >= 1 && count >= 1))
    error ("%s: there must be at least one segment, of at least one point", caller);
  endif
  usual += half && span == usual + 1;
  [step, points] = segment_steps (caller, span, overlap, points, 2, usual);
  window = segment_window (caller, window, span);
  if (one_of (caller, "scaling", scaling, {"spectrum", "psd"}) == 1)
    scale = sum (window);
  else
    scale = sqrt (rate * sumsq (window));
  endif

  dtype = cp.result_type (transformed_dtype (a.dtype), "complex64");
  others = find (all ((1:a.ndim) != axes.', 1));
  z = permute (in_precision_of (dtype, __cpgpu_plain__ (a)), [axes, others]);
  z = reshape (z, shape(axes(1)), count, prod (shape(others)));
  if (half)
    x = __cpgpu__ ("real_ifft", z, 1, points);
    dtype = merge (dtype(end) == "4", "float32", "float64");
  else
    x = __cpgpu__ ("ifft_between", cut_or_padded (z, 1, points), 1, 1);
  endif
  x = overlap_added (x(1:span, :, :) .* in_precision_of (dtype, scale * window), step);
  weights = overlap_added (repmat (gpuarray (window .^ 2), 1, count), step);
  margin = trims * floor (span / 2);
  kept = margin + 1:span + (count - 1) * step - margin;
  weights = weights(kept, :);
  if (! all (weights > 1e-10))
    warning ("cpgpu:nola", "%s: the windows leave gaps, in which the signal is lost", caller);
  endif
  x = x(kept, :) ./ in_precision_of (dtype, merge (weights > 1e-10, weights, 1));

  before = nnz (others < axes(2));
  shape = [shape(others(1:before)), numel(kept), shape(others(before + 1:end))];
  x = reshape (x, numel (kept), prod (shape(1:before)), prod (shape(before + 2:end)));
  X = __cpgpu_numpy__ (permute (x, [2 1 3]), shape, dtype);
  T = __cpgpu_numpy__ (gpuarray (0:shape(1) - 1) / rate, shape(1), "float64");
endfunction

## Adds the columns of each page, each STEP later than the last.  The first STEP points of every
## column make one strip, and the next ones another.  Reading the strips as shorter than they are
## delays each by a step more than the one before.
function y = overlap_added (x, step)
  [span, count, lines] = size (x);
  strips = ceil (span / step);
  x = resize (x, strips * step, count + strips, lines);
  x = permute (reshape (x, step, strips, count + strips, lines), [1 3 2 4]);
  n = step * (count + strips - 1);
  x = reshape (x, (n + step) * strips, lines)(1:n * strips, :);
  y = reshape (sum (reshape (x, n, strips, lines), 2), n, lines);
endfunction
