## TF = cupyx.scipy.sparse.isspmatrix_csr (X)
##
## Whether X is a csr_matrix.
##
## Example:
##   cupyx.scipy.sparse.isspmatrix_csr (cupyx.scipy.sparse.eye (2))

function tf = isspmatrix_csr (x)
  tf = cupyx.scipy.sparse.isspmatrix (x) && strcmp (x.format, "csr");
endfunction
