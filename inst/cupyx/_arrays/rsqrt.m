## Y = cupyx.rsqrt (X, "dtype", DTYPE)
##
## One over the square root of each element.
##
## Example:
##   cupyx.rsqrt ([4 16])

function y = rsqrt (x, varargin)
  y = 1 ./ cp.sqrt (ufunc_operands ("cupyx.rsqrt", "fc", varargin, x));
endfunction
