## A = cupyx.scipy.sparse.dia_matrix (X, "shape", SHAPE, "dtype", DTYPE)
##
## As cupyx.scipy.sparse.csr_matrix, but it shows the attributes data and offsets.  A
## cell X is {DATA, OFFSETS}, where DATA(K, J) lies in column J of the diagonal
## OFFSETS(K).
##
## Example:
##   cupyx.scipy.sparse.dia_matrix ({[1 2 3; 4 5 6], [0 1]}, "shape", [3 3]).toarray ()

function A = dia_matrix (arg1, varargin)
  A = sparse_constructed ("dia_matrix", arg1, varargin);
endfunction
