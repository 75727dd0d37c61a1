## Y = cp.exp2 (X)
##
## 2 to the power of each element, in a floating dtype.
##
## Example:
##   cp.exp2 ([3 0.5])

function Y = exp2 (X, varargin)
  Y = cp.power (2, ufunc_operands ("exp2", "fc", varargin, X));
endfunction
