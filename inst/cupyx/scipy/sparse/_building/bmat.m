## A = cupyx.scipy.sparse.bmat (BLOCKS, "format", FORMAT, "dtype", DTYPE)
##
## The matrix made of a cell of blocks, where [] is a block of zeros.  BLOCKS has rows
## and columns, or is a cell of rows.
##
## Example:
##   I = cupyx.scipy.sparse.eye (2);
##   cupyx.scipy.sparse.bmat ({I, []; I, I}).toarray ()

function A = bmat (blocks, varargin)
  A = sparse_blocks ("bmat", blocks, varargin);
endfunction
