## [X, FLAG, RELRES, ITER, RESVEC] = qmr (A, B, TOL, MAXIT, M1, M2, X0, ...)
##
## Octave's qmr, with its vectors on the device.
##
## Example:
##   [x, flag] = qmr (gpuarray (gallery ("poisson", 5)), ones (25, 1));

function varargout = qmr (varargin)
  [varargout{1:nargout}] = __cpgpu_solvers__.with_moved_system ("qmr", varargin{:});
endfunction
