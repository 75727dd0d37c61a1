## [X, FLAG, RELRES, ITER, RESVEC] = pcr (A, B, TOL, MAXIT, M, X0, ...)
##
## Octave's pcr, with its vectors on the device.
##
## Example:
##   [x, flag] = pcr (gpuarray (gallery ("poisson", 5)), ones (25, 1));

function varargout = pcr (varargin)
  [varargout{1:nargout}] = __cpgpu_solvers__.with_moved_system ("pcr", varargin{:});
endfunction
