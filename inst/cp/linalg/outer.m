## C = cp.linalg.outer (A, B)
##
## The matrix of each element of the vector A times each of the vector B.
##
## Example:
##   cp.linalg.outer ([1 2], [1 10 100])

function c = outer (a, b)
  if (cp.ndim (a) != 1 || cp.ndim (b) != 1)
    error ("cp.linalg.outer: both arrays must have 1 axis");
  endif
  c = cp.outer (a, b);
endfunction
