## A = cupyx.scipy.sparse.coo_array (X, "shape", SHAPE, "dtype", DTYPE)
##
## As cupyx.scipy.sparse.coo_matrix, but with the shapes of SciPy's sparse arrays: a
## sum along an axis or an integer subscript drops that axis, and a dense vector keeps
## its one axis.
##
## Example:
##   cupyx.scipy.sparse.coo_array ([1 0; 2 3]).sum (0)

function A = coo_array (arg1, varargin)
  A = sparse_constructed ("coo_array", arg1, varargin);
endfunction
