## A = cupyx.scipy.sparse.dia_array (X, "shape", SHAPE, "dtype", DTYPE)
##
## As cupyx.scipy.sparse.dia_matrix, but with the shapes of SciPy's sparse arrays: a
## sum along an axis or an integer subscript drops that axis.
##
## Example:
##   cupyx.scipy.sparse.dia_array ([1 0; 2 3]).sum (0)

function A = dia_array (arg1, varargin)
  A = sparse_constructed ("dia_array", arg1, varargin);
endfunction
