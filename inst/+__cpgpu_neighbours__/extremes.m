## [B, I] = __cpgpu_neighbours__.extremes (CALLER, A, K, DIM, "ComparisonMethod", METHOD)
##
## maxk or mink, as CALLER says.

function [B, I] = extremes (caller, A, k, varargin)
  if (nargin < 3)
    error ("Octave:invalid-fun-call", "%s: takes an array A and a count K", caller);
  elseif (! (isnumeric (A) || islogical (A)) || issparse (A))
    error ("%s: A must be a full numeric or logical array", caller);
  endif
  k = __cpgpu_statistics__.whole_number (caller, "K", k, 0);
  if (nargin > 3 && ! ischar (varargin{1}))
    dim = __cpgpu_statistics__.whole_number (caller, "DIM", varargin{1}, 1);
    if (k > 0)
      dim = min (dim, ndims (A) + 1);
    endif
    varargin(1) = [];
  else
    dim = [find(size (A) != 1, 1), 1](1);
  endif
  method = merge (isreal (A), "real", "abs");
  if (! isempty (varargin))
    options = __cpgpu_statistics__.options (caller, varargin, "ComparisonMethod",
                                            {"auto", "real", "abs"});
    if (! strcmp (options.ComparisonMethod, "auto"))
      method = options.ComparisonMethod;
    endif
  endif

  greatest = strcmp (caller, "maxk");
  k = min (k, size (A, dim));
  if (isreal (A) && (method(1) == "r" || any (underlyingType (A)(1) == "lu")))
    [B, I] = __cpgpu__ ("extremes", A, k, dim, greatest);
    return;
  elseif (method(1) == "r")
    [first, second] = deal (merge (isnan (A), cast (NaN, underlyingType (A)), real (A)), imag (A));
  elseif (isinteger (A))
    ## The type lacks the magnitude of its least integer, so these keys are negated.
    [first, second, greatest] = deal (min (A, -A), A > 0, ! greatest);
  else
    [first, second] = deal (abs (A), arg (A) .* (A != 0));
  endif
  ## The sorts are stable, so the later key decides first.
  [~, order] = __cpgpu__ ("extremes", gpuarray (second), size (A, dim), dim, greatest);
  [~, I] = __cpgpu__ ("extremes", along (first, order, dim), k, dim, greatest);
  I = along (order, I, dim);
  B = along (A, I, dim);
endfunction

## What each line of A has at its own PLACES.
function B = along (A, places, dim)
  inner = prod (size (A)(1:min (dim - 1, end)));
  outer = prod (size (A)(dim+1:end));
  starts = gpuarray (1:inner).' + reshape (gpuarray (0:outer-1), 1, 1, outer) * inner * size (A, dim);
  at = starts + inner * (reshape (places, inner, size (places, dim), outer) - 1);
  B = reshape (gpuarray (A)(at(:)), size (places));
endfunction
