## Y = gcat (X)
## Y = gcat (X, DIM)
## Y = gcat (X, DIM, TARGET)
##
## The older name of spmdCat.
##
## Example:
##   whole = gcat (gpuarray (1:labindex ()))
##
## See also: spmdCat.

function y = gcat (varargin)
  y = __cpgpu_ranks__ ("gcat", varargin{:});
endfunction
