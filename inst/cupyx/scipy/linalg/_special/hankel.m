## H = cupyx.scipy.linalg.hankel (C, "r", R)
##
## The matrix with constant antidiagonals whose first column is C and last row R, by
## default zeros.  R(0) is not used.
##
## Example:
##   cupyx.scipy.linalg.hankel ([1 2 3], [3 5 6 7])

function H = hankel (c, varargin)
  name = "cupyx.scipy.linalg.hankel";
  r = read_keywords (name, varargin, "r", []);
  c = cp.ravel (c);
  if (is_none (r))
    r = cp.zeros_like (c);
  endif
  r = cp.ravel (r);
  along = iota (c.size, 1) + iota (r.size);
  H = chosen_from_both (name, c, r, along + (along >= c.size));
endfunction
