## A = cupyx.scipy.sparse.csc_array (X, "shape", SHAPE, "dtype", DTYPE)
##
## As cupyx.scipy.sparse.csc_matrix, but with the shapes of SciPy's sparse arrays: a
## sum along an axis or an integer subscript drops that axis.
##
## Example:
##   cupyx.scipy.sparse.csc_array ([1 0; 2 3]).sum (0)

function A = csc_array (arg1, varargin)
  A = sparse_constructed ("csc_array", arg1, varargin);
endfunction
