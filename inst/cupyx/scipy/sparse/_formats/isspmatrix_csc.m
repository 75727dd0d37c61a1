## TF = cupyx.scipy.sparse.isspmatrix_csc (X)
##
## Whether X is a csc_matrix.
##
## Example:
##   cupyx.scipy.sparse.isspmatrix_csc (cupyx.scipy.sparse.eye (2))

function tf = isspmatrix_csc (x)
  tf = cupyx.scipy.sparse.isspmatrix (x) && strcmp (x.format, "csc");
endfunction
