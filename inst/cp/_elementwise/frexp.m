## [FRACTION, EXPONENT] = cp.frexp (X)
##
## Each real element as FRACTION .* 2 .^ EXPONENT, where FRACTION is from 0.5 to
## just below 1 in size, and EXPONENT is int32.
##
## Example:
##   [f, e] = cp.frexp ([1 8 0.3])

function [fraction, exponent] = frexp (x, varargin)
  x = ufunc_operands ("frexp", "f", varargin, x);
  [fraction, exponent] = log2 (__cpgpu_plain__ (x));
  fraction = __cpgpu_numpy__ (fraction, x.shape, x.dtype);
  exponent = cp.where (cp.isfinite (x), __cpgpu_numpy__ (exponent, x.shape, "int32"), 0);
endfunction
