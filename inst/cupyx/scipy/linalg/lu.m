## [P, L, U] = cupyx.scipy.linalg.lu (A, "permute_l", false, "overwrite_a", false,
##     "check_finite", true, "p_indices", false)
##
## Factor each matrix in the last two axes as P * L * U, where P is a permutation, L is
## lower triangular with ones on its diagonal, and U is upper triangular.  With
## "permute_l" the outputs are P * L and U.  With "p_indices", P is the order in which
## the rows of L make P * L.
##
## Example:
##   [p, l, u] = cupyx.scipy.linalg.lu ([1 2; 3 4])

function varargout = lu (a, varargin)
  name = "cupyx.scipy.linalg.lu";
  [permutes, ~, checks, as_order] = read_keywords (name, varargin, "permute_l", false,
                                                   "overwrite_a", false, "check_finite", true,
                                                   "p_indices", false);
  if (permutes && nargout > 2)
    error ('%s: there are two outputs if "permute_l" is true', name);
  endif
  [packed, pivots, order] = packed_lu (name, a, checks);
  inner = cp.slice (pivots.shape(end));
  [row, column] = deal (iota (packed.shape(end-1), 1), iota (pivots.shape(end)));
  l = cp.where (row > column, packed("...", inner), row == column);
  u = cp.triu (packed("...", inner, ":"));
  if (permutes)
    if (l.size > 0)
      l = cp.take_along_axis (l, order("..., None"), -2);
    endif
    varargout = {l, u};
  elseif (as_order)
    varargout = {cp.astype(order, "int32"), l, u};
  else
    varargout = {cp.astype(order("..., None") == iota (order.shape(end)), l.real.dtype), l, u};
  endif
endfunction
