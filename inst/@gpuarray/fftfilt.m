## Y = fftfilt (B, X)
## Y = fftfilt (B, X, N)
##
## Filter each column of X with the coefficients B, by Fourier transforms.  With
## N, a long signal is cut into blocks of about N points, which are transformed
## together, and the result is double, as on the host.
##
## Example:
##   fftfilt ([1 1], gpuarray ([1 2 3 4]))

function y = fftfilt (varargin)
  if (! is_valid (varargin{:}))
    y = __cpgpu_fallback__ ("fftfilt", varargin{:});
    return;
  endif
  b = gpuarray (varargin{1})(:);
  x = gpuarray (varargin{2});
  is_row = rows (x) == 1;
  if (is_row)
    x = x.';
  endif

  whole = 2 ^ nextpow2 (rows (x) + rows (b) - 1);
  points = whole;
  if (nargin == 3)
    points = 2 ^ nextpow2 (max (double (gather (varargin{3})), rows (b)));
  endif
  if (points < whole && points >= max (2, 2 * (rows (b) - 1)))
    y = overlap_add (b, x, points);
  else
    y = ifft (fft (x, whole, 1) .* fft (b, whole, 1), [], 1);
  endif
  if (nargin == 3)
    y = double (y);
  endif
  y = y(1:rows (x), :);
  if (__cpgpu_tape__ ("traced", y))
    y = __cpgpu_package__.modelled (without_rounding_noise (y, b, x), y);
  else
    y = without_rounding_noise (y, b, x);
  endif
  if (is_row)
    y = y.';
  endif
endfunction

function yes = is_valid (b, x, n = 1, varargin)
  is_array = @(v) (isnumeric (v) || islogical (v)) && ! issparse (v);
  yes = (any (nargin == [2 3]) && is_array (b) && isvector (b) && ! isempty (b) && is_array (x)
         && ismatrix (x) && is_array (n) && isscalar (n) && isreal (n));
endfunction

## A block's tail is no longer than a block, so it reaches only the next one.
function y = overlap_add (b, x, points)
  span = points - rows (b) + 1;
  blocks = ceil (rows (x) / span);
  x = reshape (postpad (x, span * blocks, 0, 1), span, blocks, columns (x));
  y = ifft (fft (x, points, 1) .* fft (b, points, 1), [], 1);
  tails = resize (y(span+1:end, 1:end-1, :), span, blocks - 1, size (y, 3));
  y = y(1:span, :, :) + prepad (tails, blocks, 0, 2);
  y = reshape (y, span * blocks, size (y, 3));
endfunction

## A column is real, imaginary or whole if its signal and the filter imply so.
function y = without_rounding_noise (y, b, x)
  is_real = @(v) all (imag (v) == 0, 1);
  is_imaginary = @(v) all (real (v) == 0, 1);
  is_whole = @(v) all (v == fix (v), 1);
  choose = @(by_column, yes, no) merge (repmat (by_column, rows (no), 1), yes, no);
  if (isreal (b) && isreal (x))
    y = real (y);
  else
    y = choose ((is_real (b) & is_real (x)) | (is_imaginary (b) & is_imaginary (x)), real (y), y);
    y = choose ((is_real (b) & is_imaginary (x)) | (is_imaginary (b) & is_real (x)),
                y - real (y), y);
  endif
  y = choose (is_whole (b) & is_whole (x), round (y), y);
endfunction
