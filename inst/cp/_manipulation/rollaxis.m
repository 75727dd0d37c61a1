## B = cp.rollaxis (A, AXIS, "start", 0)
##
## A with AXIS moved to just before the axis "start".
##
## Example:
##   cp.rollaxis (ones (2, 3, 4), 2).shape

function b = rollaxis (a, axis, varargin)
  start = one_number ("rollaxis", '"start"', read_keywords ("rollaxis", varargin, "start", 0));
  a = cp.asarray (a);
  axis = __cpgpu_axes__ ("rollaxis", one_number ("rollaxis", "the axis", axis), a.ndim);
  if (abs (start) > a.ndim)
    error ('cp.rollaxis: "start" must be from %d to %d', -a.ndim, a.ndim);
  endif
  start += a.ndim * (start < 0);
  b = cp.moveaxis (a, axis, start - (axis < start));
endfunction
