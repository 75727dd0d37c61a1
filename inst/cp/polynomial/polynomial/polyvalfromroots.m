## Y = cp.polynomial.polynomial.polyvalfromroots (X, R, "tensor", true)
##
## The monic polynomials whose roots are along the first axis of R, at X.  With
## "tensor" each is taken at every element of X; otherwise the two broadcast.
##
## Example:
##   cp.polynomial.polynomial.polyvalfromroots ([0 3], [1 2])

function y = polyvalfromroots (x, r, varargin)
  name = "polynomial.polynomial.polyvalfromroots";
  tensor = read_keywords (name, varargin, "tensor", true);
  r = cp.atleast_1d (r);
  if (isgpuarray (x) || ! isscalar (x))
    x = cp.asarray (x);
  endif
  if (! tensor && cp.ndim (x) >= r.ndim)
    error ('cp.%s: without "tensor", X must have fewer axes than R', name);
  endif
  r = cp.reshape (cp.astype (r, cp.result_type (r, 0.5)), [r.shape, ones(1, tensor * cp.ndim (x))]);
  y = cp.prod (x - r, 0);
endfunction
