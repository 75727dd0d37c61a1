## Y = cp.float_power (A, B, "dtype", DTYPE)
##
## A .^ B, in float64 or complex128.  A and B broadcast.
##
## Example:
##   cp.float_power (int8 ([2 3]), -1)

function y = float_power (a, b, varargin)
  [dtype, casting, ~] = read_keywords ("float_power", varargin,
    "dtype", cp.result_type (a, b, "float64"), "casting", "same_kind", "order", "K");
  if (! any (strcmp (dtype, {"float64", "complex128"})))
    error ("cp.float_power: cannot give the dtype %s", dtype);
  endif
  y = cp.power (a, b, "dtype", dtype, "casting", casting);
endfunction
