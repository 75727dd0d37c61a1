## A = cupyx.scipy.sparse.eye (M, "n", N, "k", 0, "dtype", "float64", "format", "dia")
##
## The M by N matrix with ones on the diagonal "k".  N is by default M.
##
## Example:
##   cupyx.scipy.sparse.eye (2, 3, "k", 1).toarray ()

function A = eye (m, varargin)
  [n, k, dtype, format] = read_keywords ("cupyx.scipy.sparse.eye", varargin, "n", [], "k", 0,
                                         "dtype", "float64", "format", "");
  A = sparse_identity ("eye", m, n, k, dtype, format);
endfunction
