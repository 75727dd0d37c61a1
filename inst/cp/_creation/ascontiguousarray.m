## B = cp.ascontiguousarray (A, "dtype", DTYPE)
##
## A with at least one axis.  How an array is stored never shows, so nothing moves.
##
## Example:
##   cp.ascontiguousarray ([1 2; 3 4], "float32")

function b = ascontiguousarray (a, varargin)
  dtype = read_keywords ("ascontiguousarray", varargin, "dtype", []);
  b = cp.asarray (a, "dtype", dtype, "ndmin", 1);
endfunction
