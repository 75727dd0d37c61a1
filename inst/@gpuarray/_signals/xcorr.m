## [R, LAGS] = xcorr (X, Y, MAXLAG, SCALE)
##
## The cross-correlation of the vectors X and Y, of the vector X with itself, or of
## every pair of columns of the matrix X, as the signal package's xcorr gives it.  Y,
## MAXLAG and SCALE may each be left out.  SCALE is "none", "biased", "unbiased",
## "coeff" or "normalized".  LAGS is on the host.
##
## Example:
##   [r, lags] = xcorr (gpuarray ([1 2 3]), [0 1 0.5])

function [r, lags] = xcorr (varargin)
  [x, y, most, scale] = read_arguments (varargin{:});
  if (isempty (most))
    [r, lags] = __cpgpu_fallback__ ("xcorr", varargin{:});
    return;
  endif
  is_row = rows (x) == 1;
  if (isvector (x))
    x = x(:);
  endif
  n = max (rows (x), rows (y));
  reach = min (most, n - 1);
  r = correlations (x, y, reach, n);
  if (columns (x) > 1)
    r = __cpgpu_signals__.as_stored (r);
  endif
  switch (scale)
    case "biased"
      r /= n;
    case "unbiased"
      r = r ./ (n - abs (gpuarray (-reach:reach).'));
    case {"coeff", "normalized"}
      if (! isempty (y))
        r /= sqrt (sumsq (x) * sumsq (y));
      elseif (columns (x) == 1)
        r /= r(reach + 1);
      else
        norms = sqrt (sumsq (x, 1));
        r = r ./ reshape (norms .* norms.', 1, []);
      endif
  endswitch
  if (most > reach)
    margin = zeros (most - reach, columns (r), "gpuarray");
    r = [margin; r; margin];
  endif
  if (is_row)
    r = r.';
  endif
  if (nargout > 1)
    lags = [-most:most];
  endif
endfunction

## Column (i - 1) * P + j of R has that of columns i and j, of the P in X.
function r = correlations (x, y, reach, n)
  is_real = isreal (x) && isreal (y);
  points = min ([2 3] .* 2 .^ nextpow2 ((n + reach) ./ [2 3]));
  if (is_real)
    transform = @(v) __cpgpu__ ("real_fft", resize (v, points, columns (v)), 1);
  else
    transform = @(v) __cpgpu__ ("fft_between", resize (v, points, columns (v)), 1, 1);
  endif
  first = second = transform (x);
  if (! isempty (y))
    second = transform (y);
  endif
  product = __cpgpu__ ("spectral_product", conj (second), reshape (first, rows (first), 1, []));
  if (is_real)
    r = __cpgpu__ ("real_ifft", product(:, :), 1, points);
  else
    r = __cpgpu__ ("ifft_between", product(:, :), 1, 1);
  endif
  if (isempty (y) && columns (x) == 1)
    r = [conj(r(reach + 1:-1:2, 1)); real(r(1)); r(2:reach + 1, 1)];
  else
    r = [r(points - reach + 1:points, :); r(1:reach + 1, :)];
  endif
endfunction

## MOST is empty unless they are all usual.
function [x, y, most, scale] = read_arguments (x, varargin)
  y = most = [];
  is_scale = cellfun ("isclass", varargin, "char");
  is_lag = cellfun (@isscalar, varargin) & ! is_scale;
  is_other = ! (is_scale | is_lag);
  scale = [varargin(is_scale), {"none"}]{1};
  if (any (is_other))
    y = varargin{1};
  endif
  if (nnz (is_scale) > 1 || nnz (is_lag) > 1 || any (is_other(2:end))
      || ! (__cpgpu_signals__.is_signal (x) && ismatrix (x) && numel (x) > 1)
      || ! any (strcmp (scale, {"none", "biased", "unbiased", "coeff", "normalized"})))
    return;
  endif
  if (isvector (x) && isvector (y) && numel (x) != numel (y) && ! strcmp (scale, "none"))
    return;
  elseif (size_equal (y, []))
    y = [];
  elseif (isvector (x) && is_full_vector (y) && ! isempty (y))
    y = gpuarray (y)(:);
  else
    return;
  endif
  x = gpuarray (x);
  if (any (is_lag))
    most = __cpgpu_signals__.whole_number (varargin{is_lag}, 0);
  else
    most = max (merge (isvector (x), numel (x), rows (x)), rows (y)) - 1;
  endif
endfunction
