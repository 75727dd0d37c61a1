## [B, D] = spdiags (A)
## B = spdiags (A, D)
## S = spdiags (B, D, A)
## S = spdiags (B, D, M, N)
##
## Read or replace the diagonals D of a matrix, or make a sparse one from them.
##
## Example:
##   S = spdiags (ones (5, 1, "gpuArray") * [-1 2 -1], -1:1, 5, 5);

function varargout = spdiags (varargin)
  [varargout{1:nargout}] = __cpgpu_solvers__.diagonals (varargin{:});
endfunction
