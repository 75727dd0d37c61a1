## Y = avgpool (X, POOLSIZE)
## Y = avgpool (..., NAME, VALUE, ...)
##
## Give the mean of each region of the dlarray X, with the arguments of maxpool.
## Padding counts as zeros, unless "PaddingValue" is "mean": then it is left out.
##
## Example:
##   avgpool (dlarray (magic (4), "SS"), 2, "Stride", 2)
##
## See also: dlarray, @dlarray/maxpool.

function varargout = avgpool (varargin)
  [varargout{1:max (nargout, 1)}] = __cpgpu__ ("avgpool", varargin{:});
endfunction
