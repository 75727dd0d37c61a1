## B = cupyx.scipy.sparse.triu (A, "k", 0, "format", "coo")
##
## The elements of A on and above the diagonal "k".
##
## Example:
##   cupyx.scipy.sparse.triu (magic (3)).toarray ()

function B = triu (A, varargin)
  B = sparse_triangle ("triu", A, varargin);
endfunction
