## Y = cp.logaddexp2 (A, B, "dtype", DTYPE)
##
## log2 (2 .^ A + 2 .^ B), without overflow.  A and B broadcast.
##
## Example:
##   cp.logaddexp2 ([2000 0], 2000)

function y = logaddexp2 (a, b, varargin)
  [a, b] = ufunc_operands ("logaddexp2", "f", varargin, a, b);
  dtype = a.dtype;
  a = cp.astype (a, cp.result_type (dtype, "float32"));
  y = cp.maximum (a, b) + cp.log1p (cp.power (2, -cp.abs (a - b))) .* log2 (e);
  y = cp.astype (cp.where (a == b, a + 1, y), dtype);
endfunction
