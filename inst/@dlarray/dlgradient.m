## [DX1, DX2, ...] = dlgradient (Y, X1, X2, ...)
## ... = dlgradient (..., "EnableHigherDerivatives", true)
##
## Inside a function that dlfeval runs, give the gradients of the real scalar
## dlarray Y.  Each X is a traced dlarray, or cells and structs of them, and its
## gradient has its form and its labels.
##
## With "EnableHigherDerivatives" the gradients are traced in their turn, and
## otherwise they are constants.  "RetainData" is accepted, and changes nothing:
## the trace is kept until dlfeval returns.
##
## Example:
##   dlfeval (@(x) dlgradient (sum (x .^ 2), x), dlarray ([1 2 3]))
##
## See also: dlfeval, cpgpu.grad.

function varargout = dlgradient (varargin)
  [varargout{1:max (nargout, 1)}] = __cpgpu_dlgradient__ (varargin{:});
endfunction
