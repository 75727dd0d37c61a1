## Y = cp.polynomial.polynomial.polyval (X, C, "tensor", true)
##
## The polynomials C, whose lowest coefficients come first along the first axis, at
## X.  With "tensor" each is taken at every element of X; otherwise the two
## broadcast.
##
## Example:
##   cp.polynomial.polynomial.polyval ([0 1 2], [1 0 3])

function y = polyval (x, c, varargin)
  tensor = read_keywords ("polynomial.polynomial.polyval", varargin, "tensor", true);
  c = cp.atleast_1d (c);
  if (isgpuarray (x) || ! isscalar (x))
    x = cp.asarray (x);
  endif
  c = cp.reshape (cp.astype (c, cp.result_type (c, 0.5)), [c.shape, ones(1, tensor * cp.ndim (x))]);
  y = c(-1) + x .* 0;
  for k = c.shape(1) - 2:-1:0
    y = c(k) + y .* x;
  endfor
endfunction
