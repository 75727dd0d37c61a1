## TF = cupyx.scipy.sparse.isspmatrix_dia (X)
##
## Whether X is a dia_matrix.
##
## Example:
##   cupyx.scipy.sparse.isspmatrix_dia (cupyx.scipy.sparse.eye (2))

function tf = isspmatrix_dia (x)
  tf = cupyx.scipy.sparse.isspmatrix (x) && strcmp (x.format, "dia");
endfunction
