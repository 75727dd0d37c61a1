## A = cupyx.scipy.linalg.circulant (C)
##
## The matrix whose columns are the vector in the last axis of C, each rolled one place
## further down.
##
## Example:
##   cupyx.scipy.linalg.circulant ([1 2 3])

function A = circulant (c)
  c = cp.atleast_1d (c);
  n = c.shape(end);
  A = c("...", cp.mod (iota (n, 1) - iota (n), max (n, 1)));
endfunction
