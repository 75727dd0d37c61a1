## [Y1, ...] = dlfeval (F, X1, ...)
##
## Call the function F, tracing every dlarray among the arguments, also in cells
## and structs, so that F can call dlgradient.
##
## Example:
##   slope = dlfeval (@(x) dlgradient (sum (sin (x)), x), dlarray ([0 pi]))
##
## See also: dlarray, @dlarray/dlgradient, adamupdate, cpgpu.grad.

function varargout = dlfeval (f, varargin)
  if (nargin < 1 || ! is_function_handle (f))
    error ("dlfeval: the first argument must be a function handle");
  endif
  tape = __cpgpu_tape__ ("open");
  outer = __cpgpu_networks__.current_tape ({tape});
  unwind_protect
    watched = __cpgpu_tape__ ("watch", tape, __cpgpu__ ("dlarray_data", varargin));
    varargin = __cpgpu__ ("with_dlarray_data", varargin, watched);
    [varargout{1:nargout}] = f (varargin{:});
  unwind_protect_cleanup
    __cpgpu_networks__.current_tape (outer);
    __cpgpu_tape__ ("close", tape);
  end_unwind_protect
endfunction
