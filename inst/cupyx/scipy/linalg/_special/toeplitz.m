## T = cupyx.scipy.linalg.toeplitz (C, "r", R)
##
## The matrix with constant diagonals whose first column is C and first row R, by
## default conj (C).  R(0) is not used.  Axes before the last broadcast.
##
## Example:
##   cupyx.scipy.linalg.toeplitz ([1 2 3], [1 5 6 7])

function T = toeplitz (c, varargin)
  name = "cupyx.scipy.linalg.toeplitz";
  r = read_keywords (name, varargin, "r", []);
  c = cp.atleast_1d (c);
  if (is_none (r))
    r = conjugated (c);
  endif
  r = cp.atleast_1d (r);
  below = iota (c.shape(end), 1) - iota (r.shape(end));
  T = chosen_from_both (name, c, r, cp.where (below >= 0, below, c.shape(end) - below));
endfunction
