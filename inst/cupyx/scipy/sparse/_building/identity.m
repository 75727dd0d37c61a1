## A = cupyx.scipy.sparse.identity (N, "dtype", "float64", "format", "dia")
##
## The N by N identity matrix.
##
## Example:
##   cupyx.scipy.sparse.identity (3, "format", "csr")

function A = identity (n, varargin)
  [dtype, format] = read_keywords ("cupyx.scipy.sparse.identity", varargin, "dtype", "float64",
                                   "format", "");
  A = sparse_identity ("identity", n, n, 0, dtype, format);
endfunction
