## [I, J, ...] = cp.diag_indices (N, "ndim", 2)
##
## The subscripts of the main diagonal of an array whose axes all have the length
## N.
##
## Example:
##   [i, j] = cp.diag_indices (3)

function varargout = diag_indices (n, varargin)
  rank = one_number ("diag_indices", '"ndim"', read_keywords ("diag_indices", varargin, "ndim", 2));
  varargout = repmat ({iota(max (one_number ("diag_indices", '"n"', n), 0))}, 1, rank);
endfunction
