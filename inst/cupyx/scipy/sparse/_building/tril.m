## B = cupyx.scipy.sparse.tril (A, "k", 0, "format", "coo")
##
## The elements of A on and below the diagonal "k".
##
## Example:
##   cupyx.scipy.sparse.tril (magic (3)).toarray ()

function B = tril (A, varargin)
  B = sparse_triangle ("tril", A, varargin);
endfunction
