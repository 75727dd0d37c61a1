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

function varargout = dlgradient (y, varargin)
  tape = __cpgpu_networks__.current_tape ();
  if (isempty (tape))
    error ("cpgpu:gradient", "dlgradient: must be called in a function that dlfeval runs");
  endif
  how = "keep";
  if (nargin > 2 && ! any (strcmp (class (varargin{end}), {"dlarray", "struct", "cell"})))
    [varargin, how] = __cpgpu_networks__.gradient_options (varargin, __varval__ (".argn"));
  endif
  if (nargout > numel (varargin) || isempty (varargin))
    error ("dlgradient: needs a variable for each gradient");
  elseif (! (isa (y, "dlarray") && __cpgpu_tape__ ("traced", y.data)))
    error ("cpgpu:gradient",
           "dlgradient: the value must be a dlarray computed from those that dlfeval was given");
  elseif (numel (y.data) != 1)
    error ("dlgradient: the value must be a scalar, but has %d elements", numel (y.data));
  endif
  gradients = __cpgpu_tape__ ("gradient", tape{1}, y.data, [],
                              __cpgpu__ ("traced_dlarray_data", varargin), how);
  varargout = __cpgpu__ ("with_dlarray_data", varargin, gradients);
endfunction
