## TF = cupyx.scipy.sparse.isspmatrix_coo (X)
##
## Whether X is a coo_matrix.
##
## Example:
##   cupyx.scipy.sparse.isspmatrix_coo (cupyx.scipy.sparse.eye (2))

function tf = isspmatrix_coo (x)
  tf = cupyx.scipy.sparse.isspmatrix (x) && strcmp (x.format, "coo");
endfunction
