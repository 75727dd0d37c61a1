## [A, SUBSCRIPTS] = places_along (NAME, A, INDICES, AXIS)
##
## The subscripts that name, in each line of A along AXIS, the places in the
## matching line of INDICES.  With the AXIS [], A comes back flat.

function [a, subscripts] = places_along (name, a, indices, axis)
  [a, axis] = one_axis (name, a, axis);
  k = as_indices (name, "the indices", indices);
  if (k.ndim != a.ndim || islogical (indices))
    error ("cp.%s: the indices must be integers with as many axes as the array", name);
  endif
  subscripts = arrayfun (@iota, a.shape, a.ndim - 1:-1:0, "UniformOutput", false);
  subscripts{axis + 1} = k;
endfunction
