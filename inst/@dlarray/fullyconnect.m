## Y = fullyconnect (X, WEIGHTS, BIAS)
## Y = fullyconnect (..., "DataFormat", FORMAT)
##
## Multiply the "S", "C" and "U" dimensions of the dlarray X, taken as one column,
## by WEIGHTS, and add BIAS.  The first dimension of WEIGHTS, or its "C" dimension,
## becomes the channels of Y.  The "B" and "T" dimensions stay.
##
## Example:
##   fullyconnect (dlarray (rand (2, 2, 3, 5), "SSCB"), rand (4, 12), zeros (4, 1))
##
## See also: dlarray.

function varargout = fullyconnect (varargin)
  [varargout{1:max (nargout, 1)}] = __cpgpu__ ("fullyconnect", varargin{:});
endfunction
