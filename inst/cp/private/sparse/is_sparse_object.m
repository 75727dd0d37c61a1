## TF = is_sparse_object (X)
##
## Whether X is a matrix of cupyx.scipy.sparse.

function tf = is_sparse_object (x)
  tf = isa (x, "__cpgpu_objects__.sparse_matrix");
endfunction
