## B = cp.polynomial.polyutils.trimcoef (C, "tol", 0)
##
## The coefficients C without the trailing ones whose size is at most "tol"; or one
## zero.
##
## Example:
##   cp.polynomial.polyutils.trimcoef ([1 2 1e-9], 1e-6)

function b = trimcoef (c, varargin)
  tolerance = read_keywords ("polynomial.polyutils.trimcoef", varargin, "tol", 0);
  if (tolerance < 0)
    error ('cp.polynomial.polyutils.trimcoef: "tol" must be at least 0');
  endif
  c = cp.polynomial.polyutils.as_series ({c}){1};
  b = c(cp.slice (cp.trim_zeros (cp.abs (c) > tolerance, "b").size));
  if (b.size == 0)
    b = c(":1") .* 0;
  endif
endfunction
