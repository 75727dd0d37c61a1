## LOSS = mse (Y, TARGETS)
## LOSS = mse (Y, TARGETS, "DataFormat", FORMAT)
##
## Give half the sum of the squared errors of the dlarray Y, over the length of its
## "B" dimension.
##
## Example:
##   mse (dlarray ([1 2; 3 4], "CB"), [1 2; 3 6])
##
## See also: dlarray, @dlarray/crossentropy.

function varargout = mse (varargin)
  [varargout{1:max (nargout, 1)}] = __cpgpu__ ("mse", varargin{:});
endfunction
