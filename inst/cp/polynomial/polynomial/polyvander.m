## V = cp.polynomial.polynomial.polyvander (X, DEGREE)
##
## The powers 0 to DEGREE of each element of X, along a new last axis.
##
## Example:
##   cp.polynomial.polynomial.polyvander ([1 2 3], 2)

function v = polyvander (x, degree)
  count = one_number ("polynomial.polynomial.polyvander", "the degree", degree, 0) + 1;
  x = cp.atleast_1d (x);
  x = cp.astype (x("..., None"), cp.result_type (x, 0.5));
  v = cp.cumprod (cp.where (iota (count) == 0, x .* 0 + 1, x), -1);
endfunction
