## C = cp.polyadd (A, B)
##
## The sum of two polynomials, whose highest coefficients come first.
##
## Example:
##   cp.polyadd ([1 2], [9 5 4])

function c = polyadd (a, b)
  c = joined_polynomials ("polyadd", @plus, a, b);
endfunction
