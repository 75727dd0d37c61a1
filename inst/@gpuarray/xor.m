## Z = xor (X, Y, ...)
##
## True where an odd number of the arguments are true.  They broadcast.
##
## Example:
##   xor (gpuarray ([1 0 1 0]), [0 0 1 1])

function z = xor (varargin)
  z = __cpgpu__ ("xor", varargin{:});
endfunction
