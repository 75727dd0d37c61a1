## Y = dct (X)
## Y = dct (X, N)
##
## The orthonormal discrete cosine transform of a vector, or of each column of X,
## which is first padded with zeros to N points.  A smaller N drops the elements that
## the signal package's dct does, which are not the last ones.
##
## Example:
##   dct (gpuarray ([1 2 3 4]))

function y = dct (varargin)
  if (nargin == 1 && rows (varargin{1}) > 1)
    varargin{1} = varargin{1}(:, :);
  endif
  [x, n, is_row] = __cpgpu_signals__.wave_arguments (varargin{:});
  if (! isempty (n))
    is_short_cut = isreal (x) && rem (n, 2) == 0;
    if (n < rows (x) && 2 * n > rows (x))
      x = [x(1:rows (x) - n, :); x(n + 1:end, :)];
    elseif (n > rows (x))
      x = resize (x, n, columns (x));
    endif
  endif
  if (isempty (n) || n > rows (x) * merge (is_short_cut, 1, 2))
    y = __cpgpu_fallback__ ("dct", varargin{:});
    return;
  endif

  if (! isfloat (x))
    x = double (x);
  endif
  if (is_short_cut || n == rows (x))
    y = __cpgpu__ ("cosine_transform", x(1:n, :), 1, 2, true, sqrt (0.5 / n));
  else
    y = with_other_weights (x, n);
  endif
  if (is_row)
    y = y.';
  endif
endfunction

## The package transforms all that is left of X, but weights the result as for N points.
function y = with_other_weights (x, n)
  k = gpuarray (0:n - 1).';
  weights = exp (k * (-0.5i * pi / n)) ./ sqrt (n * (2 + 2 * (k == 0)));
  y = weights .* fft ([x; x(end:-1:1, :)], [], 1)(1:n, :);
  if (isreal (x))
    y = real (y);
  endif
endfunction
