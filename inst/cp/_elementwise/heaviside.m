## Y = cp.heaviside (X, AT_ZERO, "dtype", DTYPE)
##
## 0 where X is negative, 1 where it is positive, and AT_ZERO where it is zero.
## The two broadcast.
##
## Example:
##   cp.heaviside ([-2 0 3], 0.5)

function y = heaviside (x, at_zero, varargin)
  [x, at_zero] = ufunc_operands ("heaviside", "f", varargin, x, at_zero);
  y = cp.where (x == 0, at_zero, cp.where (cp.isnan (x), x, x > 0));
endfunction
