## B = cp.asfortranarray (A, "dtype", DTYPE)
##
## A with at least one axis.  How an array is stored never shows, so nothing moves.
##
## Example:
##   cp.asfortranarray ([1 2; 3 4])

function b = asfortranarray (a, varargin)
  dtype = read_keywords ("asfortranarray", varargin, "dtype", []);
  b = cp.asarray (a, "dtype", dtype, "ndmin", 1);
endfunction
