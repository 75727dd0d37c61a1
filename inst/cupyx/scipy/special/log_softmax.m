## Y = cupyx.scipy.special.log_softmax (X, "axis", AXIS)
##
## The logarithm of softmax (X, "axis", AXIS), which does not underflow.
##
## Example:
##   cupyx.scipy.special.log_softmax ([1 2; 0 1000], "axis", 1)

function Y = log_softmax (varargin)
  [X, top, axis] = softmax_arguments ("cupyx.scipy.special.log_softmax", varargin{:});
  top = cp.where (cp.isfinite (top), top, false);
  total = cp.log (cp.sum (cp.exp (X - top), axis, [], true));
  Y = X - top - total;
endfunction
