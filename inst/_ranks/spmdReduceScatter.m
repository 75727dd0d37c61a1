## PART = spmdReduceScatter (X)
## PART = spmdReduceScatter (X, DIM)
## PART = spmdReduceScatter (FCN, ...)
##
## Add the X of all ranks, or reduce them with the elementwise function FCN, and
## give each rank one part of the result.
##
## X is split along DIM, which by default is its last dimension whose length is
## not 1.  If the parts cannot be as long, the first ones are longer by 1.  So
## spmdCat (PART, DIM) is the whole.
##
## Example:
##   part = spmdReduceScatter (gpuarray (magic (4)), 2)
##
## See also: spmdPlus, spmdReduce, spmdCat, spmdAllToAll.

function part = spmdReduceScatter (varargin)
  part = __cpgpu_ranks__ ("spmdReduceScatter", varargin{:});
endfunction
