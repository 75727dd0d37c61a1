## A = cupyx.scipy.sparse.coo_matrix (X, "shape", SHAPE, "dtype", DTYPE)
##
## As cupyx.scipy.sparse.csr_matrix, but it shows the attributes data, row and col, and
## X cannot be {DATA, INDICES, INDPTR}.
##
## Example:
##   cupyx.scipy.sparse.coo_matrix ([0 5; 7 0]).col

function A = coo_matrix (arg1, varargin)
  A = sparse_constructed ("coo_matrix", arg1, varargin);
endfunction
