## M = blkdiag (A, B, ...)
##
## The matrix with A, B, ... along its diagonal, of which one or more are
## gpuarrays.  It is sparse if any of them is.
##
## Example:
##   blkdiag (gpuarray ([1 2; 3 4]), 5)

function m = blkdiag (varargin)
  m = __cpgpu_package__.block_diagonal (varargin{:});
endfunction
