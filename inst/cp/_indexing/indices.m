## G = cp.indices (SHAPE, "dtype", "int64")
## [I, J, ...] = cp.indices (SHAPE, "dtype", "int64", "sparse", true)
##
## The subscripts of every element of an array of this SHAPE, stacked along a first
## axis.  With "sparse" there is an output for each axis, which is left to
## broadcast.
##
## Example:
##   cp.indices ([2 3])

function varargout = indices (shape, varargin)
  [dtype, is_sparse] = read_keywords ("indices", varargin, "dtype", "int64", "sparse", false);
  shape = whole_numbers ("indices", "the shape", shape, 0);
  rank = numel (shape);
  varargout = cell (1, rank);
  for k = 1:rank
    varargout{k} = along_axis (cp.astype (iota (shape(k)), dtype), k - 1, rank);
  endfor
  if (! is_sparse)
    grid = cp.zeros ([rank, shape], dtype);
    for k = 1:rank
      grid = cp.where (iota (rank, rank) == k - 1, varargout{k}, grid);
    endfor
    varargout = {grid};
  endif
endfunction
