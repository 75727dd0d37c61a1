## [FRACTION, WHOLE] = cp.modf (X, "dtype", DTYPE)
##
## The fractional and whole parts of each real element, both with its sign.
##
## Example:
##   [f, w] = cp.modf ([2.5 -1.25])

function [fraction, whole] = modf (x, varargin)
  x = ufunc_operands ("modf", "f", varargin, x);
  whole = cp.trunc (x);
  fraction = cp.copysign (cp.where (cp.isinf (x), 0, x - whole), x);
endfunction
