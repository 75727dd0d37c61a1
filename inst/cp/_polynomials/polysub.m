## C = cp.polysub (A, B)
##
## The difference of two polynomials, whose highest coefficients come first.
##
## Example:
##   cp.polysub ([1 2], [9 5 4])

function c = polysub (a, b)
  c = joined_polynomials ("polysub", @minus, a, b);
endfunction
