## Y = spmdReduce (FCN, X)
## Y = spmdReduce (FCN, X, TARGET)
##
## Reduce the X of all ranks with the associative function FCN, as in
## FCN (FCN (X1, X2), X3).  Every rank gets the result, or only rank TARGET does
## and the others get [].
##
## @plus, @times, @max, @min, @and and @or go through cells and structs as
## spmdPlus does, and the ranks must agree on each class and size.  Any other
## function is given whole values, which may differ.
##
## Example:
##   largest = spmdReduce (@max, max (gpuarray ([3 1 4]) * spmdIndex ()))
##
## See also: spmdPlus, spmdCat.

function y = spmdReduce (varargin)
  y = __cpgpu_ranks__ ("spmdReduce", varargin{:});
endfunction
