## A = cupyx.scipy.sparse.vstack (BLOCKS, "format", FORMAT, "dtype", DTYPE)
##
## The matrices in a cell, one below another.
##
## Example:
##   I = cupyx.scipy.sparse.eye (2);
##   cupyx.scipy.sparse.vstack ({I, I}).toarray ()

function A = vstack (blocks, varargin)
  A = sparse_blocks ("vstack", blocks, varargin);
endfunction
