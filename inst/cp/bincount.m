## N = cp.bincount (X, "weights", W, "minlength", 0)
##
## How often each of 0, 1, 2, ... occurs in a vector of integers, or the float64
## sum of the weights W where it does.
##
## Example:
##   cp.bincount ([0 2 2 1])

function n = bincount (x, varargin)
  [weights, count] = read_keywords ("bincount", varargin, "weights", [], "minlength", 0);
  count = whole_numbers ("bincount", '"minlength"', count, 0, 1);
  x = with_rank ("bincount", as_indices ("bincount", "the values", x), 1, 1);
  if (x.size > 0)
    needed = __cpgpu__ ("count_of_groups", __cpgpu_plain__ (x));
    if (isinf (needed))
      whole_numbers ("bincount", "the values", cp.min (x), 0);
    endif
    count = max (count, needed);
  endif
  if (is_none (weights))
    n = group_sums (x, count);
  elseif (cp.ndim (weights) != 1 || numel (weights) != x.size || iscomplex (weights))
    error ("cp.bincount: there must be one real weight for each value");
  else
    n = group_sums (x, count, cp.astype (weights, "float64"));
  endif
endfunction
