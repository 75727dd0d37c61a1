## X = idct (Y)
## X = idct (Y, N)
##
## The inverse of dct, for a vector or each column of Y, which is first padded with
## zeros to N points.
##
## Example:
##   idct (dct (gpuarray ([1 2 3 4])))

function x = idct (varargin)
  [x, n, is_row] = __cpgpu_signals__.wave_arguments (varargin{:});
  ## The package refuses to shorten, and its complex weights refuse integers.
  if (isempty (n) || n < rows (x) || (isinteger (x) && n > 1))
    x = __cpgpu_fallback__ ("idct", varargin{:});
    return;
  elseif (n > rows (x))
    x = resize (x, n, columns (x));
  endif
  if (n > 1)
    if (islogical (x))
      x = double (x);
    endif
    x = __cpgpu__ ("cosine_transform", x, 1, 3, true, sqrt (0.5 / n));
  endif
  if (is_row)
    x = x.';
  endif
endfunction
