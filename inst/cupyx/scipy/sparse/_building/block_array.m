## A = cupyx.scipy.sparse.block_array (BLOCKS, "format", FORMAT, "dtype", DTYPE)
##
## cupyx.scipy.sparse.bmat, as a sparse array.
##
## Example:
##   I = cupyx.scipy.sparse.eye (2);
##   cupyx.scipy.sparse.block_array ({I, []; I, I}).toarray ()

function A = block_array (blocks, varargin)
  A = sparse_blocks ("block_array", blocks, varargin);
endfunction
