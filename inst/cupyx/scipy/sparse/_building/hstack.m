## A = cupyx.scipy.sparse.hstack (BLOCKS, "format", FORMAT, "dtype", DTYPE)
##
## The matrices in a cell, side by side.
##
## Example:
##   I = cupyx.scipy.sparse.eye (2);
##   cupyx.scipy.sparse.hstack ({I, I}).toarray ()

function A = hstack (blocks, varargin)
  A = sparse_blocks ("hstack", blocks, varargin);
endfunction
