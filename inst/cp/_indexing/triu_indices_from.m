## [I, J] = cp.triu_indices_from (A, "k", 0)
##
## cp.triu_indices for the shape of the matrix A.
##
## Example:
##   [i, j] = cp.triu_indices_from (magic (3))

function [i, j] = triu_indices_from (a, varargin)
  k = read_keywords ("triu_indices_from", varargin, "k", 0);
  shape = with_rank ("triu_indices_from", a, 2, 2).shape;
  [i, j] = triangle_places ("triu_indices_from", shape(1), {k, shape(2)});
endfunction
