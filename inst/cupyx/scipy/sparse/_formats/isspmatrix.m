## TF = cupyx.scipy.sparse.isspmatrix (X)
##
## Whether X is a sparse matrix of this module, and not one of its arrays.
##
## Example:
##   cupyx.scipy.sparse.isspmatrix (cupyx.scipy.sparse.eye (2))

function tf = isspmatrix (x)
  tf = is_sparse_object (x) && ! state_of (x).is_array;
endfunction
