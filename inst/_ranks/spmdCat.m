## Y = spmdCat (X)
## Y = spmdCat (X, DIM)
## Y = spmdCat (X, DIM, TARGET)
##
## Concatenate the X of all ranks, in their order, along dimension DIM, which is 2
## by default.  Every rank gets the result, or only rank TARGET does and the others
## get [].
##
## The ranks must agree on the class and on the lengths of the other dimensions,
## but any may give [].  A cp array with one axis counts as a row.
##
## Example:
##   whole = spmdCat (gpuarray (1:spmdIndex ()))
##
## See also: spmdPlus, spmdAllToAll, spmdReduceScatter.

function y = spmdCat (varargin)
  y = __cpgpu_ranks__ ("spmdCat", varargin{:});
endfunction
