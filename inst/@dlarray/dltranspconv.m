## Y = dltranspconv (X, WEIGHTS, BIAS)
## Y = dltranspconv (..., NAME, VALUE, ...)
##
## Upsample the dlarray X by the transpose of dlconv, and add BIAS.  WEIGHTS is
## filter size x filters of a group x channels of a group x groups.
##
## The options are "Stride", "DilationFactor", "DataFormat" and "WeightsFormat" as
## in dlconv, and "Cropping", which is given as its "Padding" is.  With "same",
## Y is "Stride" times as long as X.
##
## Example:
##   y = dltranspconv (dlarray (rand (4, 4, 3), "SSC"), rand (2, 2, 5, 3), 0, "Stride", 2);
##   size (y)
##
## See also: dlarray, @dlarray/dlconv.

function varargout = dltranspconv (varargin)
  [varargout{1:max (nargout, 1)}] = __cpgpu__ ("dltranspconv", varargin{:});
endfunction
