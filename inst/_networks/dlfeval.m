## [Y1, ...] = dlfeval (F, X1, ...)
##
## Call the function F, tracing every dlarray among the arguments, also in cells
## and structs, so that F can call dlgradient.
##
## Example:
##   slope = dlfeval (@(x) dlgradient (sum (sin (x)), x), dlarray ([0 pi]))
##
## See also: dlarray, @dlarray/dlgradient, adamupdate, cpgpu.grad.

function varargout = dlfeval (varargin)
  persistent first = size (dlarray ([]));  # the first dlarray installs the function below
  [varargout{1:nargout}] = __cpgpu_dlfeval__ (varargin{:});
endfunction
