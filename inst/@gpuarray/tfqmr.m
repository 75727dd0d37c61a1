## [X, FLAG, RELRES, ITER, RESVEC] = tfqmr (A, B, TOL, MAXIT, M1, M2, X0, ...)
##
## Octave's tfqmr, with its vectors on the device.
##
## Example:
##   [x, flag] = tfqmr (gpuarray (gallery ("poisson", 5)), ones (25, 1));

function varargout = tfqmr (varargin)
  [varargout{1:nargout}] = __cpgpu_solvers__.with_moved_system ("tfqmr", varargin{:});
endfunction
