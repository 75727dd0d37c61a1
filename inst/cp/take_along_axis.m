## B = cp.take_along_axis (A, INDICES, "axis", -1)
##
## From each line of A along an axis, the elements that the matching line of
## INDICES names, as cp.argsort gives them.  The other axes broadcast.
##
## Example:
##   a = cp.asarray ([3 1 2; 9 8 7]); cp.take_along_axis (a, cp.argsort (a))

function b = take_along_axis (a, indices, varargin)
  axis = read_keywords ("take_along_axis", varargin, "axis", -1);
  [a, subscripts] = places_along ("take_along_axis", a, indices, axis);
  b = a(subscripts{:});
endfunction
