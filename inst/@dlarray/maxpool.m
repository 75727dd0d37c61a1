## Y = maxpool (X, POOLSIZE)
## [Y, INDICES, INPUTSIZE] = maxpool (..., NAME, VALUE, ...)
##
## Give the largest element of each region along the "S" dimensions of the dlarray
## X.  POOLSIZE is one number, one for each dimension, or "global".  INDICES are
## the linear indices of those elements in X.  NaN counts as the largest, and of
## equal elements the first.
##
##   "Stride"      one number, or one for each dimension; 1
##   "Padding"     likewise, or two rows for the two ends, or "same"; 0
##   "PoolFormat"  the labels of the pooled dimensions, such as "T"
##   "DataFormat"  the labels of an unformatted X
##
## Example:
##   maxpool (dlarray (magic (4), "SS"), 2, "Stride", 2)
##
## See also: dlarray, @dlarray/avgpool.

function varargout = maxpool (varargin)
  [varargout{1:max (nargout, 1)}] = __cpgpu__ ("maxpool", varargin{:});
endfunction
