## Y = softmax (X)
## Y = softmax (X, "DataFormat", FORMAT)
##
## Scale the exponentials of the dlarray X so that they sum to 1 along "C".
##
## Example:
##   softmax (dlarray ([1 2; 3 2], "CB"))
##
## See also: dlarray, @dlarray/crossentropy.

function varargout = softmax (varargin)
  [varargout{1:max (nargout, 1)}] = __cpgpu__ ("softmax", varargin{:});
endfunction
