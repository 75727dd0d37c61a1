## The norms of a sparse gpuarray that need no iteration.

function value = norm (x, varargin)
  if (! issparse (x) || ! isnumeric (x) || isempty (x) || nargin > 2)
    value = __cpgpu_fallback__ ("norm", x, varargin{:});
    return;
  endif
  p = gather ([varargin, {2}]{1});
  if (ischar (p) && strcmpi (p, "inf"))
    p = Inf;
  endif
  if (isvector (x) && ! ischar (p))
    value = norm (full (x), p);
  elseif (strcmp (p, "fro") && __cpgpu_tape__ ("traced", x))
    value = norm (nthargout (3, @__cpgpu__, "stored", x));
  elseif (strcmp (p, "fro"))
    value = norm (nonzeros (x));
  elseif (isequal (p, 1))
    value = largest (sum (abs (x), 1));
  elseif (isequal (p, Inf))
    value = largest (sum (abs (x), 2));
  else
    value = __cpgpu_fallback__ ("norm", x, varargin{:});
  endif
endfunction

## A matrix's norm has another rule for NaN than a vector's.
function value = largest (sums)
  value = norm (resize (full (sums(:)), max (numel (sums), 2), 2), Inf);
endfunction
