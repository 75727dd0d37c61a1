## [I, J] = cp.tril_indices (N, "k", 0, "m", N)
##
## The subscripts, in C order, on and below the diagonal "k" of an N by "m" matrix.
##
## Example:
##   [i, j] = cp.tril_indices (3)

function [i, j] = tril_indices (n, varargin)
  [i, j] = triangle_places ("tril_indices", n, varargin);
endfunction
