## Y = gop (FCN, X)
## Y = gop (FCN, X, TARGET)
##
## The older name of spmdReduce.
##
## Example:
##   largest = gop (@max, max (gpuarray ([3 1 4]) * labindex ()))
##
## See also: spmdReduce.

function y = gop (varargin)
  y = __cpgpu_ranks__ ("gop", varargin{:});
endfunction
