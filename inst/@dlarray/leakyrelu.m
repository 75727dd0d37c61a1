## Y = leakyrelu (X)
## Y = leakyrelu (X, SCALE)
##
## Multiply the negative elements of the dlarray X by SCALE, which is 0.01.
##
## Example:
##   leakyrelu (dlarray ([-1 0 2]), 0.2)
##
## See also: dlarray, @dlarray/relu.

function varargout = leakyrelu (varargin)
  [varargout{1:max (nargout, 1)}] = __cpgpu__ ("leakyrelu", varargin{:});
endfunction
