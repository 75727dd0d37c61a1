## A = cupyx.scipy.sparse.diags_array (DIAGONALS, "offsets", 0, "shape", SHAPE, ...)
##
## cupyx.scipy.sparse.diags, as a sparse array.
##
## Example:
##   cupyx.scipy.sparse.diags_array ({[1 2 3], [4 5]}, "offsets", [0 1]).toarray ()

function A = diags_array (diagonals, varargin)
  A = sparse_diagonals ("diags_array", diagonals, varargin);
endfunction
