## A = cupyx.scipy.sparse.block_diag (MATS, "format", FORMAT, "dtype", DTYPE)
##
## The matrix that has those in a cell along its diagonal.
##
## Example:
##   I = cupyx.scipy.sparse.eye (2);
##   cupyx.scipy.sparse.block_diag ({I, [1 2 3]}).toarray ()

function A = block_diag (mats, varargin)
  A = sparse_blocks ("block_diag", mats, varargin);
endfunction
