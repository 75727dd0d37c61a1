## [X, FLAG, RELRES, ITER, RESVEC] = cgs (A, B, TOL, MAXIT, M1, M2, X0, ...)
##
## Octave's cgs, with its vectors on the device.
##
## Example:
##   [x, flag] = cgs (gpuarray (gallery ("poisson", 5)), ones (25, 1));

function varargout = cgs (varargin)
  [varargout{1:nargout}] = __cpgpu_solvers__.with_moved_system ("cgs", varargin{:});
endfunction
