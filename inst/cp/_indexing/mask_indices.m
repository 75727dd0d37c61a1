## [I, J] = cp.mask_indices (N, F, "k", 0)
##
## The subscripts of what F (A, K) keeps of an N by N matrix, where F is such as
## @cp.triu.
##
## Example:
##   [i, j] = cp.mask_indices (3, @(a, k) cp.triu (a, k), 1)

function [i, j] = mask_indices (n, f, varargin)
  k = read_keywords ("mask_indices", varargin, "k", 0);
  n = one_number ("mask_indices", '"n"', n, 0);
  f = as_function ("mask_indices", "F", f);
  [i, j] = cp.nonzero (f (cp.ones ([n, n], "int64"), k));
endfunction
