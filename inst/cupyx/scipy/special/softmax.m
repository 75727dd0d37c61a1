## Y = cupyx.scipy.special.softmax (X, "axis", AXIS)
##
## exp (X) over its sum along the axes AXIS, or along all.  Nothing overflows.
##
## Example:
##   cupyx.scipy.special.softmax ([1 2; 1000 1000], "axis", 1)

function Y = softmax (varargin)
  [X, top, axis] = softmax_arguments ("cupyx.scipy.special.softmax", varargin{:});
  ## Computing the exponentials twice takes less time than storing them.
  total = cp.sum (cp.exp (X - top), axis, [], true);
  Y = cp.exp (X - top) ./ total;
endfunction
