## B = cp.trim_zeros (A, "trim", "fb", "axis", AXIS)
##
## A without the slices of zeros at the front ("f"), the back ("b") or both of each
## of the axes AXIS, or of all.
##
## Example:
##   cp.trim_zeros ([0 0 1 0 2 0])

function b = trim_zeros (a, varargin)
  [ends, axis] = read_keywords ("trim_zeros", varargin, "trim", "fb", "axis", []);
  one_of ("trim_zeros", "trim", lower (ends), {"fb", "bf", "f", "b"});
  b = cp.asarray (a);
  is_set = cp.astype (b, "bool");
  for axis = reduced_axes ("trim_zeros", b, axis)
    n = b.shape(axis + 1);
    used = cp.any (is_set, "axis", [zeros(1, 0), 0:axis-1, axis+1:b.ndim-1]);
    bounds = gather (cp.stack ({cp.min(iota (n), "initial", n, "where", used), ...
                                cp.max(iota (n), "initial", -1, "where", used) + 1}));
    if (bounds(2) > 0)
      bounds = merge (any (lower (ends) == "fb"', 2)', bounds, int64 ([0, n]));
    endif
    b = index_along (b, axis, cp.slice (bounds(1), bounds(2)));
  endfor
endfunction
