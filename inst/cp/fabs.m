## Y = cp.fabs (X)
##
## The absolute value of each real element, in a floating dtype.
##
## Example:
##   cp.fabs ([-2 3])

function Y = fabs (X, varargin)
  Y = cp.copysign (X, false, varargin{:});
endfunction
