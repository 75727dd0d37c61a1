## [Y, SIGN] = cupyx.scipy.special.logsumexp (A, "axis", AXIS, "b", B, "keepdims", false,
##                                           "return_sign", false)
##
## log (sum (B .* exp (A))) over the axes AXIS, or over all.  Nothing overflows,
## and a term whose weight is 0 adds nothing.  A negative sum gives NaN, unless
## "return_sign" asks for the logarithm of its magnitude, and its SIGN.
##
## Example:
##   cupyx.scipy.special.logsumexp ([1000 1000; 0 -50], "axis", 1)

function varargout = logsumexp (varargin)
  [varargout{1:max (nargout, 1)}] = __cpgpu__ ("cupyx.scipy.special.logsumexp", varargin{:});
endfunction
