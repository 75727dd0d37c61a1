## Y = relu (X)
##
## Set the negative elements of the dlarray X to 0.  The derivative at 0 is 0.
##
## Example:
##   relu (dlarray ([-1 0 2]))
##
## See also: dlarray, @dlarray/leakyrelu.

function varargout = relu (varargin)
  [varargout{1:max (nargout, 1)}] = __cpgpu__ ("relu", varargin{:});
endfunction
