## M = cp.polynomial.polynomial.polycompanion (C)
##
## The companion matrix of a polynomial whose lowest coefficient comes first.
##
## Example:
##   cp.polynomial.polynomial.polycompanion ([2 -3 1])

function m = polycompanion (c)
  c = cp.polynomial.polyutils.as_series ({c}){1};
  if (c.size < 2)
    error ("cp.polynomial.polynomial.polycompanion: the degree must be at least 1");
  endif
  m = cp.eye (c.size - 1, "k", -1, "dtype", c.dtype);
  m(":, -1") = m(":, -1") - c(":-1") ./ c(-1);
endfunction
