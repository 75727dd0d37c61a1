## Y = pow2 (X)
## Y = pow2 (X, E)
##
## 2 .^ X, or X .* 2 .^ E, for gpuarrays.  From Octave 8 on, E is truncated.
##
## Example:
##   pow2 (gpuarray ([1 3]), 4)

function y = pow2 (x, varargin)
  if (! since_octave (8))
    y = builtin ("pow2", x, varargin{:});
  elseif (nargin == 1 && isfloat (x) && ! issparse (x))
    y = 2 .^ x;
  elseif (nargin == 2 && can_scale (x, varargin{1}))
    y = scaled (gpuarray (x), gpuarray (varargin{1}));
  else
    y = __cpgpu_fallback__ ("pow2", x, varargin{:});
  endif
endfunction

function yes = can_scale (x, e)
  is_plain = @(a) isfloat (a) && isreal (a) && ! issparse (a);
  yes = is_plain (x) && is_plain (e) && (isscalar (x) || isscalar (e) || size_equal (x, e));
endfunction

## Rounds once.  As on the host, an exponent that is no C int counts as the least of them.
function y = scaled (x, e)
  precision = merge (isa (x, "single") || isa (e, "single"), @single, @double);
  e = double (e);
  [fraction, exponent] = log2 (double (precision (x)));
  e = max (min (merge (abs (e) < 2^31, fix (e), -Inf) + exponent, 2000), -2000);
  half = fix (e / 2);
  y = precision (fraction .* 2 .^ half .* 2 .^ (e - half));
endfunction
