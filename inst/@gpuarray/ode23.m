## [T, Y] = ode23 (F, TSPAN, Y0, OPTIONS, ...)
##
## Octave's ode23, with its state on the device.  F is given a gpuarray, and the
## steps are those that the host would take.  T is a host array.
##
## Example:
##   [t, y] = ode23 (@(t, y) -y .* sin (y), [0 0.5 1], gpuarray (linspace (0, 1, 100)));

function varargout = ode23 (varargin)
  [varargout{1:nargout}] = __cpgpu_solvers__.integrate ("ode23", varargin{:});
endfunction
