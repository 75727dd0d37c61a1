## B = cp.compress (CONDITION, A, "axis", AXIS)
##
## The slices along AXIS, or the elements of cp.ravel (A), where the vector
## CONDITION is true.  It may be shorter than the axis.
##
## Example:
##   cp.compress ([false true], [1 2; 3 4], "axis", 0)

function b = compress (condition, a, varargin)
  [a, axis] = one_axis ("compress", a, read_keywords ("compress", varargin, "axis", []));
  b = index_along (a, axis, cp.flatnonzero (with_rank ("compress", condition, 1, 1)));
endfunction
