## A = cupyx.scipy.sparse.eye_array (M, "n", N, "k", 0, "dtype", "float64", "format", "dia")
##
## cupyx.scipy.sparse.eye, as a sparse array.
##
## Example:
##   cupyx.scipy.sparse.eye_array (2, 3, "k", 1).toarray ()

function A = eye_array (m, varargin)
  [n, k, dtype, format] = read_keywords ("cupyx.scipy.sparse.eye_array", varargin, "n", [], "k", 0,
                                         "dtype", "float64", "format", "");
  A = sparse_identity ("eye_array", m, n, k, dtype, format);
endfunction
