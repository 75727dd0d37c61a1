## A = cupyx.scipy.sparse.csc_matrix (X, "shape", SHAPE, "dtype", DTYPE)
##
## As cupyx.scipy.sparse.csr_matrix, but it shows its compressed columns.  In {DATA,
## INDICES, INDPTR}, the INDICES are rows.
##
## Example:
##   cupyx.scipy.sparse.csc_matrix (speye (3)).indptr

function A = csc_matrix (arg1, varargin)
  A = sparse_constructed ("csc_matrix", arg1, varargin);
endfunction
