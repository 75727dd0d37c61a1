## Y = gplus (X)
## Y = gplus (X, TARGET)
##
## The older name of spmdPlus.
##
## Example:
##   gradients = struct ("w", gpuarray ([1 2; 3 4]), "b", gpuarray ([5 6]));
##   total = gplus (gradients)
##
## See also: spmdPlus.

function y = gplus (varargin)
  y = __cpgpu_ranks__ ("gplus", varargin{:});
endfunction
