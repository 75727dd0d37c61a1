## N = cp.size (A, "axis", AXIS)
##
## The number of elements: A.size, or that along the axes AXIS.
##
## Example:
##   cp.size ([1 2; 3 4])

function N = size (A, varargin)
  A = cp.asarray (A);
  N = A.size;
  if (nargin > 1)
    N = prod (A.shape(reduced_axes ("size", A, read_keywords ("size", varargin, "axis", [])) + 1));
  endif
endfunction
