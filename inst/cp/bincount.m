## N = cp.bincount (X, "weights", W, "minlength", 0)
##
## How often each of 0, 1, 2, ... occurs in a vector of integers, or the float64
## sum of the weights W where it does.
##
## Example:
##   cp.bincount ([0 2 2 1])

function n = bincount (x, varargin)
  [weights, count] = __cpgpu_keywords__ ("bincount", varargin, "weights", [], "minlength", 0);
  count = __cpgpu_whole__ ("bincount", '"minlength"', count, 0, 1);
  x = __cpgpu_ranked__ ("bincount", __cpgpu_indices__ ("bincount", "the values", x), 1, 1);
  if (x.size > 0)
    limits = gather (cp.stack ({cp.min(x), cp.max(x)}));
    __cpgpu_whole__ ("bincount", "the values", limits, 0);
    count = max (count, double (limits(2)) + 1);
  endif
  if (__cpgpu_is_none__ (weights))
    n = __cpgpu_group_sums__ (x, count);
  elseif (! isequal (cp.shape (weights), x.shape) || iscomplex (weights))
    error ("cp.bincount: there must be one real weight for each value");
  else
    n = __cpgpu_group_sums__ (x, count, cp.astype (weights, "float64"));
  endif
endfunction
