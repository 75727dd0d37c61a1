## TF = cupyx.scipy.sparse.issparse (X)
##
## Whether X is a sparse matrix or array of this module.  Octave's own are not.
##
## Example:
##   cupyx.scipy.sparse.issparse (cupyx.scipy.sparse.eye (2))

function tf = issparse (x)
  tf = is_sparse_object (x);
endfunction
