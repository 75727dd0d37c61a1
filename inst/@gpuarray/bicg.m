## [X, FLAG, RELRES, ITER, RESVEC] = bicg (A, B, TOL, MAXIT, M1, M2, X0, ...)
##
## Octave's bicg, with its vectors on the device.
##
## Example:
##   [x, flag] = bicg (gpuarray (gallery ("poisson", 5)), ones (25, 1));

function varargout = bicg (varargin)
  [varargout{1:nargout}] = __cpgpu_solvers__.with_moved_system ("bicg", varargin{:});
endfunction
