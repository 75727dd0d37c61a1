## [S, F, T] = specgram (X, N, FS, WINDOW, OVERLAP)
##
## The short-time Fourier transform of the vector X, as the signal package's specgram
## gives it: a column of S for each segment.  F and T are on the host.  With no output,
## it is drawn.
##
## Example:
##   S = specgram (gpuarray (sin ((1:2000) .^ 2 / 4000)), 128);

function varargout = specgram (varargin)
  [x, n, rate, window, step] = read_arguments (varargin{:});
  if (isempty (step) || nargout > 3)
    [varargout{1:nargout}] = __cpgpu_fallback__ ("specgram", varargin{:});
    return;
  endif
  if (rows (window) > n)
    n = rows (window);
    warning ("specgram fft size adjusted to %d", n);
  endif
  ## The package never uses the last sample.
  x = gpuarray (x)(1:end - 1)(:);
  S = __cpgpu_signals__.spectra (x, window, step, n, isreal (x) && isreal (window), [], true);
  S = S(1:ceil (n / 2), :);
  f = (0:rows (S) - 1) * rate / n;
  t = [1:step:rows(x) + 1 - rows(window)] / rate;
  if (nargout > 0)
    varargout = {S, f, t};
    return;
  endif
  imagesc (t, f, gather (20 * log10 (abs (S))));
  axis ("xy");
  xlabel ("Time");
  ylabel ("Frequency");
endfunction

## STEP is empty unless they are all usual.
function [x, n, rate, window, step] = read_arguments (x, n = min (256, numel (x)), rate = 2,
                                                      window = n, overlap = [], varargin)
  step = [];
  whole = @__cpgpu_signals__.whole_number;
  n = whole (n, 1);
  rate = gather (rate);
  if (nargin > 5 || ! (isnumeric (x) && is_full_vector (x) && isfloat (rate) && isscalar (rate))
      || isempty (n))
    return;
  endif
  ## The package halves the count of a given window's elements, even if that is just its length.
  usual = ceil (merge (nargin < 4, n, numel (window)) / 2);
  if (isscalar (window) && ! isempty (whole (window, 1)))
    window = hanning (gather (window));
  elseif (! (isfloat (window) && is_full_vector (window) && rows (window) > 1))
    return;
  endif
  if (nargin < 5)
    overlap = usual;
  endif
  overlap = whole (overlap, -2 ^ 31);
  if (numel (x) > rows (window) && any (overlap < rows (window)))
    step = rows (window) - overlap;
  endif
endfunction
