## C = cp.polymul (A, B)
##
## The product of two polynomials, whose highest coefficients come first.  Leading
## zeros are dropped.
##
## Example:
##   cp.polymul ([1 2], [9 5 4])

function c = polymul (a, b)
  [a, a_is_object] = coefficients_of ("polymul", a);
  [b, b_is_object] = coefficients_of ("polymul", b);
  c = cp.convolve (cp.poly1d (a).coeffs, cp.poly1d (b).coeffs);
  if (a_is_object || b_is_object)
    c = cp.poly1d (c);
  endif
endfunction
