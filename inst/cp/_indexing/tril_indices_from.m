## [I, J] = cp.tril_indices_from (A, "k", 0)
##
## cp.tril_indices for the shape of the matrix A.
##
## Example:
##   [i, j] = cp.tril_indices_from (magic (3))

function [i, j] = tril_indices_from (a, varargin)
  k = read_keywords ("tril_indices_from", varargin, "k", 0);
  shape = with_rank ("tril_indices_from", a, 2, 2).shape;
  [i, j] = triangle_places ("tril_indices_from", shape(1), {k, shape(2)});
endfunction
