## Y = cp.random.permutation (N)
## Y = cp.random.permutation (X, "axis", 0)
##
## The integers from 0 to N - 1 in random order, or X shuffled along an axis.
##
## Example:
##   cp.random.permutation (5)

function y = permutation (varargin)
  name = "random.permutation";
  [x, axis] = read_keywords (name, varargin, "x", {}, "axis", 0);
  if (iscell (x))
    error ('cp.%s: needs "x"', name);
  elseif (cp.ndim (x) > 0)
    y = shuffled (name, x, axis);
  else
    __cpgpu_axes__ (name, whole_numbers (name, '"axis"', axis, -Inf, 1), 1);
    count = whole_numbers (name, "N", x, 0, 1);
    y = __cpgpu_numpy__ (__cpgpu__ ("random_places", count, count), count, "int64");
  endif
endfunction
