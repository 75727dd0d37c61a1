## A = cupyx.scipy.sparse.diags (DIAGONALS, "offsets", 0, "shape", SHAPE,
##                               "format", FORMAT, "dtype", DTYPE)
##
## The matrix with these diagonals, each so far above the main one as its offset says.
## DIAGONALS is one vector, a cell of vectors, the rows of a matrix, or a number for
## each offset.  A number fills its diagonal.  By default the matrix is square, fits
## the first diagonal, and has the format "dia".
##
## Example:
##   cupyx.scipy.sparse.diags ([1 -2 1], [-1 0 1], [4 4]).toarray ()

function A = diags (diagonals, varargin)
  A = sparse_diagonals ("diags", diagonals, varargin);
endfunction
