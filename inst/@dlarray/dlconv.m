## Y = dlconv (X, WEIGHTS, BIAS)
## Y = dlconv (..., NAME, VALUE, ...)
##
## Slide filters along the 1 to 3 "S" dimensions of the dlarray X, without
## flipping them, and add BIAS.  WEIGHTS is filter size x channels of a group x
## filters of a group x groups.  BIAS is a scalar, or has an element for each
## filter.  Weights whose format has "T" slide along time too.
##
##   "Stride", "DilationFactor"  one number, or one for each dimension; 1
##   "Padding"       likewise, or two rows for the two ends, "same" or "causal"; 0
##   "PaddingValue"  a number, "symmetric-include-edge", "symmetric-exclude-edge"
##                   or "replicate"; 0
##   "DataFormat", "WeightsFormat"  the labels of unformatted arguments
##
## Example:
##   y = dlconv (dlarray (rand (8, 8, 3, 2), "SSCB"), rand (3, 3, 3, 4), 0, "Padding", "same");
##   size (y)
##
## See also: dlarray, @dlarray/dltranspconv.

function varargout = dlconv (varargin)
  [varargout{1:max (nargout, 1)}] = __cpgpu__ ("dlconv", varargin{:});
endfunction
