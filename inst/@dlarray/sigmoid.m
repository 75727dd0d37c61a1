## Y = sigmoid (X)
##
## Give 1 ./ (1 + exp (-X)) of the dlarray X, with a derivative that is finite.
##
## Example:
##   sigmoid (dlarray ([-1 0 2]))
##
## See also: dlarray, @dlarray/softmax.

function varargout = sigmoid (varargin)
  [varargout{1:max (nargout, 1)}] = __cpgpu__ ("sigmoid", varargin{:});
endfunction
