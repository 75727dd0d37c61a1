## [I, J] = cp.triu_indices (N, "k", 0, "m", N)
##
## The subscripts, in C order, on and above the diagonal "k" of an N by "m" matrix.
##
## Example:
##   [i, j] = cp.triu_indices (3, 1)

function [i, j] = triu_indices (n, varargin)
  [i, j] = triangle_places ("triu_indices", n, varargin);
endfunction
